//! Tells one observation once: steps that a solver would make in one breath become one step.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Premises;
use crate::band::Band;
use crate::bounds::any_step::MOST_HOUSES;
use crate::candidate::Candidate;
use crate::deduction::{Deduction, Finding};
use crate::id::{TechniqueId, TechniqueSet};
use crate::pattern::Pattern;
use crate::position::Setting;
use crate::prose::{Prose, Words, join_and, say};
use crate::solver::Step;
use crate::state::State;
use pencilmark_core::base::{CellSet, Digits, OutOfTime};
use pencilmark_core::model::HouseId;
use pencilmark_core::puzzle::Puzzle;

/// How far back a step looks for one to join.
const MOST_PASSED: usize = 24;
/// The most [`weight`] that one step's arguments have together.
const MOST_WEIGHT: usize = 4;

/// How a part of a joined step goes on from those before it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Bond {
    /// The same argument, on another clue of the same kind.
    Alike,
    /// The next thing that a solver sees there, with an argument of its own.
    Onward,
}

/// `steps`, taken from `start`, with those that make one observation joined.
pub fn join(
    puzzle: &Puzzle,
    setting: &Setting,
    mut state: State,
    steps: &[Step],
) -> Result<Vec<Step>, OutOfTime> {
    let mut told = Vec::with_capacity(steps.len());
    let mut groups: Vec<Group> = Vec::new();
    let mut met = TechniqueSet::NONE;
    let last_fact = steps.iter().rposition(is_fact);
    let is_joinable = |step: &Step| step.deduction.placement.is_none() || is_fact(step);
    let last = steps.iter().rposition(is_joinable);
    let (steps, ending) = steps.split_at(last.map_or(0, |last| last + 1));
    for (index, step) in steps.iter().enumerate() {
        if step.deduction.placement.is_some() && Some(index) > last_fact {
            told.extend(groups.drain(..).map(Group::into_step));
            told.push(step.clone());
        } else {
            setting.budget.check()?;
            let is_first_use = !met.contains(step.technique);
            let part = Part::new(step, is_first_use, puzzle, setting, &state);
            add_in_pieces(&mut groups, part, puzzle, setting, &state);
        }
        met = met.with(step.technique);
        step.deduction.apply(&mut state);
    }
    told.extend(groups.into_iter().map(Group::into_step));
    told.extend_from_slice(ending);
    Ok(told)
}

/// A clue's facts come from its kind alone, whatever its length and the digits around it.
fn is_fact(step: &Step) -> bool {
    step.technique == TechniqueId::ClueFacts
}

/// One look along a long clue can rule out candidates all over the board, each by a house or two.
fn add_in_pieces(
    groups: &mut Vec<Group>,
    whole: Part,
    puzzle: &Puzzle,
    setting: &Setting,
    state: &State,
) {
    let Step {
        technique,
        deduction,
    } = &whole.step;
    let lost = &deduction.eliminations;
    let is_divisible = lost.len() > 1 && deduction.exclusions.is_empty();
    if whole.houses.len() <= MOST_HOUSES || technique.band > Band::Medium || !is_divisible {
        return add(groups, whole);
    }
    let half = |lost: &[Candidate], state: &State| {
        let mut step = whole.step.clone();
        step.deduction.eliminations = lost.to_vec();
        Part::new(&step, whole.is_first_use, puzzle, setting, state)
    };
    let (former, latter) = lost.split_at(lost.len() / 2);
    let first = half(former, state);
    let mut between = state.clone();
    first.step.deduction.apply(&mut between);
    let second = half(latter, &between);
    if first.houses.len().max(second.houses.len()) >= whole.houses.len() {
        return add(groups, whole);
    }
    add_in_pieces(groups, first, puzzle, setting, state);
    add_in_pieces(groups, second, puzzle, setting, &between);
}

/// A part may pass the groups that it has nothing to do with. Only a fact may pass a digit.
fn add(groups: &mut Vec<Group>, part: Part) {
    for group in groups.iter_mut().rev().take(MOST_PASSED) {
        if let Some(bond) = group.bond(&part) {
            return group.rest.push((bond, part));
        }
        let is_in_the_way = |other: &Part| {
            let places = other.step.deduction.placement.is_some();
            part.uses(other) || other.uses(&part) || (places && !is_fact(&part.step))
        };
        if part.step.deduction.placement.is_some() || group.parts().any(is_in_the_way) {
            break;
        }
    }
    groups.push(Group {
        first: part,
        rest: Vec::new(),
    });
}

#[derive(Clone)]
struct Part {
    step: Step,
    is_first_use: bool,
    premises: Premises,
    /// The cells of its pattern, and those of them that are empty.
    drawn: CellSet,
    cells: CellSet,
    rules: Vec<usize>,
    houses: Vec<HouseId>,
    digits: Digits,
    /// `None` if it cannot share a step.
    weight: Option<usize>,
    likeness: Option<Likeness>,
}

/// What two readings of a clue share if one argument does for both.
#[derive(Clone, PartialEq, Eq)]
struct Likeness {
    demand: String,
    /// What its cells hold and lose, whichever cells those are.
    changes: Vec<(Digits, Digits)>,
}

impl Part {
    fn new(
        step: &Step,
        is_first_use: bool,
        puzzle: &Puzzle,
        setting: &Setting,
        state: &State,
    ) -> Self {
        let pattern = step.pattern(setting, state);
        let cells = pattern.cells.iter();
        Self {
            step: step.clone(),
            is_first_use,
            premises: Premises::of(step, setting, state),
            cells: cells.filter(|&cell| state.value(cell).is_none()).collect(),
            drawn: pattern.cells.clone(),
            digits: pattern.digits,
            weight: weight(step, &pattern),
            likeness: Likeness::of(step, &pattern, puzzle, state),
            houses: pattern.houses,
            rules: pattern.rules,
        }
    }

    fn uses(&self, other: &Self) -> bool {
        let mut losses = other.step.deduction.losses();
        losses.any(|lost| self.premises.include(lost))
    }

    /// Whether it rests on `other`, reads the same cells, or takes the same look at the same house
    /// or digit.
    fn goes_on_from(&self, other: &Self) -> bool {
        let is_same_house = !self.houses.is_empty() && self.houses.first() == other.houses.first();
        let is_same_digit = self.digits.len() == 1 && self.digits == other.digits;
        self.uses(other)
            || self.cells == other.cells
            || (self.step.technique == other.step.technique && (is_same_house || is_same_digit))
    }
}

/// Roughly how many sentences its argument takes. A Medium step on clues argues each loss apart.
fn weight(step: &Step, pattern: &Pattern) -> Option<usize> {
    let (band, deduction) = (step.technique.band, &step.deduction);
    let is_plain = band <= Band::Medium
        && deduction.placement.is_none()
        && deduction.exclusions.is_empty()
        && pattern.sums().next().is_none();
    is_plain.then(|| match band <= Band::Easy || pattern.rules.is_empty() {
        true => 1,
        false => 1 + deduction.eliminations.len().min(2),
    })
}

impl Likeness {
    fn of(step: &Step, pattern: &Pattern, puzzle: &Puzzle, state: &State) -> Option<Self> {
        let rule = &puzzle.rules[*pattern.rules.first()?].rule;
        let mut likeness = Self {
            demand: rule.demand(puzzle.board, puzzle.digit_set()),
            changes: Vec::new(),
        };
        if is_fact(step) {
            return Some(likeness);
        }
        let eliminations = &step.deduction.eliminations;
        let is_within = eliminations.iter().all(|c| pattern.cells.contains(c.cell));
        if pattern.rules.len() > 1 || !is_within {
            return None;
        }
        for cell in &pattern.cells {
            let lost = eliminations.iter().filter(|lost| lost.cell == cell);
            let lost = lost.map(|lost| lost.digit).collect();
            likeness.changes.push((state.options(cell), lost));
        }
        likeness.changes.sort_unstable();
        Some(likeness)
    }
}

struct Group {
    first: Part,
    rest: Vec<(Bond, Part)>,
}

impl Group {
    fn parts(&self) -> impl Iterator<Item = &Part> + Clone {
        std::iter::once(&self.first).chain(self.rest.iter().map(|(_, part)| part))
    }

    /// The first part, and those like it.
    fn opening_parts(&self) -> impl Iterator<Item = &Part> {
        let alike = self.rest.iter().filter(|(bond, _)| *bond == Bond::Alike);
        self.parts().take(1 + alike.count())
    }

    fn bond(&self, part: &Part) -> Option<Bond> {
        let first = &self.first;
        let weight = first.weight? + part.weight?;
        if self.would_hide_a_technique(part) || self.houses_with(part) > MOST_HOUSES {
            return None;
        }
        let onward = self.rest.iter().filter(|(bond, _)| *bond == Bond::Onward);
        let onward: usize = onward.filter_map(|(_, part)| part.weight).sum();
        let is_alike = part.step.technique == first.step.technique
            && part.likeness.is_some()
            && part.likeness == first.likeness;
        if is_alike && onward == 0 {
            return Some(Bond::Alike);
        }
        let goes_on = self.parts().any(|other| part.goes_on_from(other));
        (goes_on && weight + onward <= MOST_WEIGHT).then_some(Bond::Onward)
    }

    fn houses_with(&self, part: &Part) -> usize {
        let houses = self.parts().chain([part]).flat_map(|part| &part.houses);
        houses.collect::<BTreeSet<_>>().len()
    }

    /// A joined step has the name of its hardest part, and every technique must be named once.
    fn would_hide_a_technique(&self, part: &Part) -> bool {
        let mut parts = self.parts().chain([part]);
        let hardest = parts.clone().map(|part| part.step.technique).max();
        parts.any(|part| part.is_first_use && Some(part.step.technique) != hardest)
    }

    /// The names of the clues to which the first part's argument applies too.
    fn others(&self, words: &Words) -> String {
        let (mut drawn, mut names) = (Vec::new(), Vec::new());
        for part in self.opening_parts().skip(1) {
            for &rule in &part.rules {
                match words.is_everywhere(rule) && !is_fact(&part.step) {
                    true => names.push(say!(
                        "{} on {}",
                        words.rule(rule),
                        words.packed(&part.drawn)
                    )),
                    false => drawn.push(rule),
                }
            }
        }
        names.extend((!drawn.is_empty()).then(|| words.rules(drawn)));
        join_and(names)
    }

    fn into_step(self) -> Step {
        if self.rest.is_empty() {
            return self.first.step;
        }
        let hardest = self.parts().map(|part| part.step.technique).max();
        let all = (self.parts()).flat_map(|part| &part.step.deduction.eliminations);
        let mut eliminations = Vec::from_iter(all.copied());
        eliminations.sort_unstable();
        Step {
            technique: hardest.unwrap_or(self.first.step.technique),
            deduction: Deduction {
                placement: None,
                eliminations,
                exclusions: Vec::new(),
                finding: Rc::new(self),
            },
        }
    }
}

impl Finding for Group {
    fn opening(&self, _: &Deduction, state: &State) -> Vec<Candidate> {
        let first = &self.first.step.deduction;
        first.finding.opening(first, state)
    }

    fn halves(&self) -> Option<[Step; 2]> {
        let alike = self.opening_parts().count() - 1;
        let at = match alike < self.rest.len() {
            true => alike.max(self.rest.len() / 2),
            false => alike / 2,
        };
        let (before, after) = self.rest.split_at(at);
        let ((_, next), after) = after.split_first()?;
        let half = |(first, rest): (&Part, &[(Bond, Part)])| {
            let (first, rest) = (first.clone(), rest.to_vec());
            Self { first, rest }.into_step()
        };
        Some([(&self.first, before), (next, after)].map(half))
    }

    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        let mut state = state.clone();
        for Part { step, .. } in self.parts() {
            (step.deduction.finding).draw(&step.deduction, &state, pattern);
            step.deduction.apply(&mut state);
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let first = &self.first.step.deduction;
        let mut prose = first.finding.explain(first, words);
        let (mut state, mut familiar) = (words.state.clone(), words.familiar.clone());
        let mut learn = |step: &Step, state: &State, lesson: &str| {
            let pattern = step.pattern(words.setting, state);
            familiar.learn(step.technique, &pattern, lesson, words);
            familiar.clone()
        };
        let mut known = learn(&self.first.step, &state, &prose.lesson);
        first.apply(&mut state);
        let others = self.others(words);
        if !others.is_empty() {
            prose.because = say!("{}, and likewise for {others}", prose.because);
            prose.lesson = say!("{} The same goes for {others}.", prose.lesson);
        }
        for (bond, Part { step, rules, .. }) in &self.rest {
            let (technique, deduction) = (step.technique, &step.deduction);
            let words = Words {
                state: &state,
                familiar: &known,
                ..*words
            };
            let next = deduction.finding.explain(deduction, &words);
            prose.notation = format!("{}; {}", prose.notation, next.notation);
            if *bond == Bond::Onward {
                let (losses, because) = (words.removal(&deduction.eliminations), next.because);
                prose.lesson = match technique.band == Band::Easy && rules.is_empty() {
                    true => say!("{} Then remove {losses}: {because}.", prose.lesson),
                    false => say!("{} Then remove {losses}. {}", prose.lesson, next.lesson),
                };
                prose.because = say!("{}; then remove {losses}: {because}", prose.because);
                known = learn(step, &state, &next.lesson);
            }
            deduction.apply(&mut state);
        }
        prose
    }

    fn cases(&self) -> usize {
        let cases = self.parts().map(|part| part.step.deduction.finding.cases());
        cases.max().unwrap_or(1)
    }
}
