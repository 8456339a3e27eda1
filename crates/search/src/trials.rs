//! Searches on parts of a puzzle, within an allowance of work.

use super::{Goal, Solver};
use pencilmark_core::base::{Budget, Cell, Digits};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;

/// The work that one trial may take on top of twice that of the first proof.
const TRIAL_WORK: u64 = 300_000;
/// What setting up a trial counts as, for each position and each constraint.
const SET_UP_WORK: u64 = 1000;

/// Something that a puzzle states.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Clue {
    /// A cell's digit or candidates.
    Given(Cell),
    /// An index into the puzzle's rules.
    Rule(usize),
}

impl Clue {
    /// The givens, and then the rules.
    pub fn all_of(puzzle: &Puzzle) -> Vec<Self> {
        let values = puzzle.start_values();
        let is_stated = |cell: &Cell| values[*cell] != 0 || puzzle.candidates.contains_key(cell);
        let givens = puzzle.cells().filter(is_stated).map(Self::Given);
        let rules = (0..puzzle.rules.len()).map(Self::Rule);
        givens.chain(rules).collect()
    }

    pub fn given(self) -> Option<Cell> {
        match self {
            Self::Given(cell) => Some(cell),
            Self::Rule(_) => None,
        }
    }

    pub fn rule(self) -> Option<usize> {
        match self {
            Self::Given(_) => None,
            Self::Rule(index) => Some(index),
        }
    }
}

/// Some of a puzzle's rules, set up for trials with any of its givens.
pub struct Subset {
    pub model: Model,
    rules: Vec<usize>,
    solver: Solver,
}

impl Subset {
    /// What each position may hold if these are the only givens.
    pub fn start(&self, clues: &[Clue]) -> Vec<Digits> {
        let model = &self.model;
        let mut start = vec![model.topology.all_digits(); model.values.len()];
        for limit in model.restrictions.iter().filter(|it| it.rule.is_some()) {
            start[limit.cell] &= limit.digits;
        }
        for cell in clues.iter().filter_map(|clue| clue.given()) {
            start[cell] = model.start_candidates(cell);
        }
        start
    }
}

pub struct Trials<'a> {
    budget: &'a Budget,
    /// The most work that one trial may take.
    each: u64,
    left: u64,
    /// False once a trial has been left undecided.
    pub is_complete: bool,
}

impl<'a> Trials<'a> {
    /// `total` is for all trials together, and no one gets more than `each`.
    pub fn new(each: u64, total: u64, budget: &'a Budget) -> Self {
        Self {
            budget,
            each: each.min(total),
            left: total,
            is_complete: true,
        }
    }

    /// For a puzzle that took the work `proof` to refute.
    pub fn after(proof: u64, total: u64, budget: &'a Budget) -> Self {
        let each = proof.saturating_mul(2).saturating_add(TRIAL_WORK);
        Self::new(each, total, budget)
    }

    pub fn may_go_on(&mut self) -> bool {
        let may = self.left > 0 && !self.budget.is_spent();
        self.is_complete &= may;
        may
    }

    /// Sets up the rules among `clues`.
    pub fn set_up(&mut self, puzzle: &Puzzle, clues: &[Clue]) -> Option<Subset> {
        if !self.may_go_on() {
            return None;
        }
        let rules = rules_among(clues);
        let keep = |rule| rules.binary_search(&rule).is_ok();
        let model = Model::of_rules(puzzle, keep, self.budget).ok();
        let solver = (model.as_ref()).and_then(|model| Solver::new(model, self.budget).ok());
        self.is_complete &= solver.is_some();
        let (model, solver) = model.zip(solver)?;
        let size = model.values.len() + model.constraints.len() + model.hidden.constraints.len();
        self.left = self.left.saturating_sub(SET_UP_WORK * size as u64);
        Some(Subset {
            model,
            rules,
            solver,
        })
    }

    /// Whether there is a solution within `start`, if that can be decided.
    pub fn run(&mut self, subset: &Subset, start: &[Digits]) -> Option<bool> {
        if !self.may_go_on() {
            return None;
        }
        let goal = Goal {
            solutions: 1,
            work: self.each,
        };
        let outcome = subset.solver.run(start, goal, self.budget);
        let work = outcome.work + 20 * start.len() as u64;
        self.left = self.left.saturating_sub(work);
        let is_decided = outcome.count > 0 || outcome.is_impossible();
        self.is_complete &= is_decided;
        is_decided.then_some(outcome.count > 0)
    }

    /// Whether these clues can hold together, if that can be decided.
    pub fn can_hold(&mut self, puzzle: &Puzzle, clues: &[Clue]) -> Option<bool> {
        let subset = self.set_up(puzzle, clues)?;
        self.run(&subset, &subset.start(clues))
    }

    /// Drops ever smaller runs of `clues`, the earlier first, for as long as the rest cannot hold
    /// together with those that are `fixed`.
    pub fn shrink(&mut self, puzzle: &Puzzle, fixed: &[Clue], mut clues: Vec<Clue>) -> Vec<Clue> {
        let mut subset: Option<Subset> = None;
        let mut run = clues.len();
        while run > 0 {
            let mut start = 0;
            while start < clues.len() {
                let end = clues.len().min(start + run);
                let rest = [fixed, &clues[..start], &clues[end..]].concat();
                subset = (subset.filter(|last| last.rules == rules_among(&rest)))
                    .or_else(|| self.set_up(puzzle, &rest));
                let Some(subset) = subset.as_ref().filter(|_| self.may_go_on()) else {
                    return clues;
                };
                match self.run(subset, &subset.start(&rest)) {
                    Some(false) => drop(clues.drain(start..end)),
                    _ => start = end,
                }
            }
            run = if run == 1 { 0 } else { run.div_ceil(2) };
        }
        clues
    }
}

fn rules_among(clues: &[Clue]) -> Vec<usize> {
    let mut rules = Vec::from_iter(clues.iter().filter_map(|clue| clue.rule()));
    rules.sort_unstable();
    rules
}
