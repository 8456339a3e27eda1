//! Help for a player: where to look, and the way to one more digit.

use std::cmp::Reverse;

use super::slicing::slice_to_digits;
use crate::band::Band;
use crate::candidate::Candidate;
use crate::id::TechniqueSet;
use crate::pattern::Pattern;
use crate::prose::{Words, say};
use crate::solver::{Solver, Step};
use crate::state::State;
use crate::techniques::plain_single;
use pencilmark_core::base::{CellSet, OutOfTime};

/// After the first digit, so many more eliminations are tried for one with a shorter way.
const MOST_FURTHER_STEPS: usize = 24;

/// The fewest steps of the lowest band that were found to place a digit. The last one places it,
/// and rests on the others. `None` if the allowed techniques place none.
pub fn way_to_a_digit<'a>(
    solver: &'a Solver<'a>,
    start: &State<'a>,
    allowed: TechniqueSet,
) -> Result<Option<Vec<Step>>, OutOfTime> {
    let mut search = Search {
        solver,
        start,
        allowed,
        state: start.clone(),
        eliminations: Vec::new(),
        reached: CellSet::new(),
        best: None,
    };
    let mut further = 0;
    while further <= MOST_FURTHER_STEPS && search.advance()? {
        further += usize::from(search.best.is_some());
    }
    Ok(search.best)
}

/// Makes the easiest eliminations one after another, and places no digit.
struct Search<'a, 's> {
    solver: &'a Solver<'a>,
    start: &'s State<'a>,
    allowed: TechniqueSet,
    state: State<'a>,
    eliminations: Vec<Step>,
    /// The cells to which a way is known.
    reached: CellSet,
    best: Option<Vec<Step>>,
}

impl Search<'_, '_> {
    /// Returns whether a better way may still be found.
    fn advance(&mut self) -> Result<bool, OutOfTime> {
        let mut allowed = self.allowed;
        if let Some(best) = &self.best {
            let hardest = band_of(best).clamp(Band::Easy, Band::Medium);
            allowed = allowed.filter(|id| id.band <= hardest);
        }
        while let Some(step) = self.solver.next_step(&self.state, allowed)? {
            if step.deduction.placement.is_none() {
                step.deduction.apply(&mut self.state);
                self.eliminations.push(step);
                return Ok(true);
            }
            allowed = allowed.without(step.technique);
            let is_first = self.best.is_none();
            self.compare(step)?;
            if self.best.as_ref().is_some_and(|best| best.len() <= 2) {
                break;
            }
            self.compare_singles()?;
            if is_first {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A finder gives only the first single that it sees.
    fn compare_singles(&mut self) -> Result<(), OutOfTime> {
        let state = &self.state;
        let cells = state.empty_cells().filter(|&c| !self.reached.contains(c));
        let candidates = cells.flat_map(|cell| Candidate::all_in(cell, state.candidates(cell)));
        let singles = candidates.filter_map(|placed| plain_single(state, placed, self.allowed));
        let singles: Vec<Step> = singles.collect();
        singles.into_iter().try_for_each(|step| self.compare(step))
    }

    fn compare(&mut self, last: Step) -> Result<(), OutOfTime> {
        let placed = last.deduction.placement;
        let Some(placed) = placed.filter(|placed| !self.reached.contains(placed.cell)) else {
            return Ok(());
        };
        self.reached.insert(placed.cell);
        let steps = [&self.eliminations[..], &[last]].concat();
        let way = slice_to_digits(&self.solver.setting, self.start.clone(), &steps)?;
        let effort = |way: &[Step]| (band_of(way), way.len());
        if (self.best.as_deref()).is_none_or(|best| effort(&way) < effort(best)) {
            self.best = Some(way);
        }
        Ok(())
    }
}

fn band_of(steps: &[Step]) -> Band {
    let bands = steps.iter().map(|step| step.technique.band);
    bands.max().unwrap_or(Band::VeryEasy)
}

/// Where the result of the last step lies, and where the first one starts if that is elsewhere.
/// `words` has the board before the steps.
pub fn nudge(steps: &[Step], words: &Words) -> String {
    let Some((last, earlier)) = steps.split_last() else {
        return String::new();
    };
    let mut state = words.state.clone();
    (earlier.iter()).for_each(|step| step.deduction.apply(&mut state));
    let deduction = &last.deduction;
    let changed = deduction.placement.iter().chain(&deduction.eliminations);
    let changed: CellSet = changed.map(|candidate| candidate.cell).collect();
    let place = place_of(&changed, &last.pattern(words.setting, &state), words);
    let look = match deduction.placement {
        Some(_) => say!("Look for a digit in {place}."),
        None => say!("Look for candidates to remove in {place}."),
    };
    let opening = steps[0].pattern(words.setting, words);
    match source_of(&opening, words) {
        Some(source) if source != place => say!("{look} Start from {source}."),
        _ => look,
    }
}

/// The clue or house that a step starts from, by name.
pub(super) fn source_of(pattern: &Pattern, words: &Words) -> Option<String> {
    let house = || Some(words.house(*pattern.houses.first()?).to_owned());
    let is_read = |rule: &&usize| cells_of(**rule, words).intersects(&pattern.cells);
    let rule = pattern.rules.iter().find(is_read);
    let clue = || Some(words.rule(*rule.or(pattern.rules.first())?));
    match pattern.sums().next().is_some() || rule.is_none() {
        true => house().or_else(clue),
        false => clue(),
    }
}

/// The clue or house with the most of `cells`: among equals, one of the pattern's.
fn place_of(cells: &CellSet, pattern: &Pattern, words: &Words) -> String {
    let rules = pattern.rules.iter();
    let clues = rules.map(|&rule| (cells_of(rule, words), words.rule(rule)));
    let around = cells.iter().flat_map(|c| words.topology.memberships(c));
    let houses = (pattern.houses.iter().copied()).chain(around.map(|member| member.house));
    let houses = houses.map(|id| (words.state.house(id).set.clone(), words.house(id).into()));
    let places = clues.chain(houses);
    let counted = places.map(|(own, name)| (Reverse((own & cells).len()), name));
    match counted.min_by_key(|(count, _)| *count) {
        Some((Reverse(1..), name)) => name,
        _ => say!("the cells of the clues"),
    }
}

/// No cells for a rule that holds all over the board.
fn cells_of(rule: usize, words: &Words) -> CellSet {
    let cells = words.puzzle.rules[rule].rule.listed_cells();
    cells.into_iter().collect()
}
