//! Additions that leave a draft with one solution.
//!
//! Each attempt aims at one solution, and adds whichever clue rules out most of its rivals until
//! none is left. Only the search says when that is so.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::candidates::Census;
use super::clues::names;
use super::palette::{Givens, Palette};
use super::search;
use pencilmark_core::base::english::join_and;
use pencilmark_core::base::{Budget, Cell, CellSet, Digit, Digits, OutOfTime, Rng};
use pencilmark_core::model::{Constraint, Model};
use pencilmark_core::puzzle::{Puzzle, RuleEntry};
use pencilmark_search::{End, Goal, Lister};

const MOST_SUGGESTIONS: usize = 5;
const MOST_ATTEMPTS: usize = 40;
/// How many of them aim at the solution that the draft states.
const STATED_ATTEMPTS: usize = 4;
/// Once there is a suggestion, no attempt begins after this much work: about 0.15 s.
const ALLOWANCE: u64 = 100_000_000;
/// What setting up a search counts as, and drawing and weighing one clue.
const SET_UP_WORK: u64 = 300_000;
const DRAW_WORK: u64 = 50_000;
/// How many clues are drawn for each addition.
const DRAWS: usize = 24;
/// So many rivals are listed, with at most so much work.
const RIVALS: Goal = Goal {
    solutions: 200,
    work: 4_000_000,
};
/// Of more rivals than that, the first listed are much alike. So many random ones stand for them.
const SAMPLES: usize = 8;
const SAMPLE: Goal = Goal {
    solutions: 2,
    work: 1_000_000,
};

/// Additions that together make a draft unique.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Suggestion {
    /// Rules to add to the document's.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<Value>,
    /// Digits to give, by cell.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub givens: BTreeMap<String, u8>,
    /// The additions, as steps would name them.
    pub text: String,
}

#[derive(Clone, PartialEq)]
enum Addition {
    Given(Cell, Digit),
    Rule(Box<RuleEntry>),
}

type Grid = Vec<Digit>;

/// Also returns whether the search came to its end.
pub(super) fn find(
    puzzle: &Puzzle,
    census: &Census,
    palette: Palette,
    budget: &Budget,
) -> (Vec<Suggestion>, bool) {
    let mut finder = Finder {
        puzzle,
        palette,
        rng: Rng::new(0),
        budget,
        work: 0,
        found: Vec::new(),
    };
    let is_whole = finder.run(census).is_ok();
    let shown = |additions: &Vec<Addition>| show(puzzle, census.model, additions);
    (finder.found.iter().map(shown).collect(), is_whole)
}

struct Finder<'a> {
    puzzle: &'a Puzzle,
    palette: Palette,
    rng: Rng,
    budget: &'a Budget,
    work: u64,
    /// The shortest first.
    found: Vec<Vec<Addition>>,
}

impl Finder<'_> {
    fn run(&mut self, census: &Census) -> Result<(), OutOfTime> {
        let rivals = match census.has_all {
            true => census.solutions.clone(),
            false => self.solutions(&[], &census.solutions[0])?,
        };
        let is_free = self.palette.givens == Givens::Freely;
        for (index, target) in self.targets(census, &rivals).iter().enumerate() {
            if self.longest_wanted() == 0 || self.work > ALLOWANCE && !self.found.is_empty() {
                break;
            }
            let prefers_givens = !self.palette.has_clues() || is_free && index % 2 == 1;
            if let Some(additions) = self.attempt(target, rivals.clone(), prefers_givens)? {
                self.keep(additions);
            }
        }
        if is_free || !self.palette.has_clues() {
            census
                .lone_candidates()
                .take(MOST_SUGGESTIONS)
                .for_each(|(cell, digit)| {
                    self.keep(vec![Addition::Given(cell, digit)]);
                });
        }
        Ok(())
    }

    /// The solution that the draft states goes first, if it is one.
    fn targets(&mut self, census: &Census, rivals: &[Grid]) -> Vec<Grid> {
        let mut targets = rivals.to_vec();
        self.rng.shuffle(&mut targets);
        let is_solution = |stated: &&Grid| {
            let mut filled = census.model.clone();
            filled.values = (*stated).clone();
            let mut pairs = census.model.values.iter().zip(*stated);
            pairs.all(|(&given, &digit)| given == 0 || given == digit)
                && search(&filled, Goal::solutions(1), self.budget).is_some_and(|it| it.count == 1)
        };
        let stated = self.puzzle.solution.iter().filter(is_solution);
        let all = stated
            .flat_map(|stated| [stated; STATED_ATTEMPTS])
            .chain(targets.iter().cycle());
        all.take(MOST_ATTEMPTS).cloned().collect()
    }

    /// The most additions with which a suggestion would still be kept.
    fn longest_wanted(&self) -> usize {
        match self.found.get(MOST_SUGGESTIONS - 1) {
            Some(last) => last.len() - 1,
            None => usize::MAX,
        }
    }

    fn keep(&mut self, additions: Vec<Addition>) {
        let is_within =
            |all: &[Addition], part: &[Addition]| part.iter().all(|it| all.contains(it));
        if !self
            .found
            .iter()
            .any(|earlier| is_within(&additions, earlier))
        {
            self.found.push(additions);
            self.found.sort_by_key(Vec::len);
            self.found.truncate(MOST_SUGGESTIONS);
        }
    }

    fn attempt(
        &mut self,
        target: &Grid,
        mut rivals: Vec<Grid>,
        prefers_givens: bool,
    ) -> Result<Option<Vec<Addition>>, OutOfTime> {
        let mut additions = Vec::new();
        while rivals != std::slice::from_ref(target) {
            rivals.retain(|rival| rival != target);
            if rivals.is_empty() {
                return Ok(None);
            }
            let best = self.best_addition(&additions, target, &rivals, prefers_givens)?;
            let Some((addition, survivors)) = best else {
                return Ok(None);
            };
            additions.push(addition);
            if additions.len() + survivors.min(1) > self.longest_wanted() {
                return Ok(None);
            }
            rivals = self.solutions(&additions, target)?;
        }
        self.prune(&mut additions, target)?;
        Ok(Some(additions))
    }

    /// Drops the additions that later ones have made needless.
    fn prune(&mut self, additions: &mut Vec<Addition>, target: &Grid) -> Result<(), OutOfTime> {
        for index in (0..additions.len() - 1).rev() {
            let rest = [&additions[..index], &additions[index + 1..]].concat();
            let goal = Goal {
                solutions: 2,
                work: ALLOWANCE / 4,
            };
            let outcome = search(&self.model(&rest)?, goal, self.budget).ok_or(OutOfTime)?;
            self.work += outcome.work;
            if outcome.end == End::Exhausted && outcome.solutions == std::slice::from_ref(target) {
                *additions = rest;
            }
        }
        Ok(())
    }

    fn model(&mut self, additions: &[Addition]) -> Result<Model, OutOfTime> {
        self.work += SET_UP_WORK;
        Model::new(&with(self.puzzle, additions), self.budget).map_err(|_| OutOfTime)
    }

    /// All the solutions with these additions, or at least two that stand for them. One is `known`.
    fn solutions(&mut self, additions: &[Addition], known: &Grid) -> Result<Vec<Grid>, OutOfTime> {
        let model = self.model(additions)?;
        let (lister, start) = (Lister::new(&model, self.budget)?, model.start());
        let mut run = |start: &[Digits], goal, seed| {
            let outcome = lister.run(start, goal, seed, self.budget);
            self.work += outcome.work;
            self.budget.check().map(|()| outcome)
        };
        let listed = run(&start, RIVALS, None)?;
        if listed.end == End::Exhausted {
            return Ok(listed.solutions);
        }
        let mut samples = vec![known.clone()];
        samples.extend(listed.solutions.into_iter().take(2));
        for _ in 0..SAMPLES {
            // Where solutions are hard to find at all, they are easy to find near a known one.
            let start = match listed.count {
                0 => near(known, &start, &mut self.rng),
                _ => start.clone(),
            };
            samples.extend(run(&start, SAMPLE, Some(self.rng.next_u64()))?.solutions);
        }
        if samples.iter().all(|sample| sample == known) {
            return Ok(run(&start, Goal::solutions(2), None)?.solutions);
        }
        Ok(samples)
    }

    /// With the number of rivals that survive it, which is fewer than all.
    fn best_addition(
        &mut self,
        earlier: &[Addition],
        target: &Grid,
        rivals: &[Grid],
        prefers_givens: bool,
    ) -> Result<Option<(Addition, usize)>, OutOfTime> {
        let mut puzzle = with(self.puzzle, earlier);
        let differences = |rival: &Grid| -> CellSet {
            puzzle
                .cells()
                .filter(|&cell| rival[cell] != target[cell])
                .collect()
        };
        let foci =
            Vec::from_iter((0..DRAWS).map(|_| differences(&rivals[self.rng.below(rivals.len())])));
        let mut choices = Vec::new();
        if !prefers_givens {
            self.work += DRAW_WORK * DRAWS as u64;
            for clue in self
                .palette
                .draw(&puzzle, target, &foci, &mut self.rng, self.budget)
            {
                let survivors = survivors(&mut puzzle, &clue, target, rivals, self.budget);
                let survivors = survivors.filter(|&count| count < rivals.len());
                choices.extend(survivors.map(|count| (Addition::Rule(clue.into()), count)));
            }
        }
        if choices.is_empty() && self.palette.givens != Givens::Never {
            choices.extend(foci[0].iter().map(|cell| {
                let agreeing = rivals.iter().filter(|rival| rival[cell] == target[cell]);
                (Addition::Given(cell, target[cell]), agreeing.count())
            }));
            self.rng.shuffle(&mut choices);
        }
        self.budget.check()?;
        Ok(choices.into_iter().min_by_key(|&(_, survivors)| survivors))
    }
}

/// How many rivals obey the clue; `None` if it does not suit the puzzle or its target.
fn survivors(
    puzzle: &mut Puzzle,
    clue: &RuleEntry,
    target: &Grid,
    rivals: &[Grid],
    budget: &Budget,
) -> Option<usize> {
    if !puzzle.accepts(clue) {
        return None;
    }
    let own = puzzle.rules.len();
    puzzle.rules.push(clue.clone());
    let model = Model::of_rules(
        puzzle,
        |it| it == own || puzzle.rules[it].rule.is_basic(),
        budget,
    );
    puzzle.rules.pop();
    let model = model.ok()?;
    let obeys = |grid: &&Grid| {
        let holds = |part: &Constraint| {
            part.holds(&Vec::from_iter(part.cells.iter().map(|&cell| grid[cell])))
        };
        model
            .restrictions
            .iter()
            .all(|it| it.digits.contains(grid[it.cell]))
            && model.constraints.iter().all(holds)
    };
    obeys(&target).then(|| rivals.iter().filter(obeys).count())
}

/// `start`, with about a quarter of the cells fixed as in `grid`.
fn near(grid: &Grid, start: &[Digits], rng: &mut Rng) -> Vec<Digits> {
    let fixed = |(&digit, &set): (&Digit, &Digits)| match digit != 0 && rng.below(4) == 0 {
        true => set & Digits::only(digit),
        false => set,
    };
    grid.iter().zip(start).map(fixed).collect()
}

fn with(puzzle: &Puzzle, additions: &[Addition]) -> Puzzle {
    let mut puzzle = puzzle.clone();
    for addition in additions {
        match addition {
            Addition::Given(cell, digit) => puzzle.givens[*cell] = *digit,
            Addition::Rule(entry) => puzzle.rules.push((**entry).clone()),
        }
    }
    puzzle
}

fn show(draft: &Puzzle, model: &Model, additions: &[Addition]) -> Suggestion {
    let (puzzle, first) = (with(draft, additions), draft.rules.len());
    let new_cells = draft
        .cells()
        .filter(|&cell| puzzle.givens[cell] != draft.givens[cell]);
    let number = |cell: Cell| draft.digit_set().number(puzzle.givens[cell]);
    let givens = Vec::from_iter(new_cells.map(|cell| (draft.board.name(cell), number(cell))));
    let digits = givens
        .iter()
        .map(|(cell, digit)| format!("the {digit} in {cell}"));
    let rules = puzzle.to_object()["rules"].as_array().cloned();
    Suggestion {
        rules: rules.unwrap_or_default().split_off(first),
        text: join_and(
            names(&puzzle, model, first..puzzle.rules.len())
                .into_iter()
                .chain(digits),
        ),
        givens: givens.into_iter().collect(),
    }
}
