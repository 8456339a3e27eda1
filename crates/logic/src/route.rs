//! The easiest-first route. On a puzzle with clues, it leaves out case tests that led nowhere.

use super::band::Band;
use super::id::{TechniqueId, TechniqueSet};
use super::position::Position;
use super::solver::{Solver, Step};
use super::state::State;
use pencilmark_core::base::OutOfTime;

/// With more tests than this on the way to one digit, trying to do without each is too slow.
const MOST_TESTS_PRUNED: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Solved,
    /// No allowed technique applies.
    Stuck,
    OutOfTime,
}

#[derive(Clone)]
pub struct Route {
    pub steps: Vec<Step>,
    pub end: End,
    /// The techniques that its steps were chosen from.
    pub allowed: TechniqueSet,
}

impl Route {
    pub fn techniques(&self) -> TechniqueSet {
        self.steps.iter().map(|step| step.technique).collect()
    }

    pub fn tests_cases(&self) -> bool {
        self.steps.iter().any(|step| step.technique.tests_cases())
    }

    /// The band of the hardest step, if the route solves the puzzle.
    pub fn band(&self) -> Option<Band> {
        let hardest = self.steps.iter().map(|step| step.technique).max();
        (self.end == End::Solved).then(|| hardest.map_or(Band::VeryEasy, |id| id.band))
    }
}

impl<'a> Solver<'a> {
    /// Takes the easiest allowed step until none is left.
    pub fn route(&self, allowed: TechniqueSet) -> Route {
        self.route_until(&self.start, allowed, &|_| false)
    }

    /// The same from any board. It also ends as stuck at the first board that `is_over` accepts.
    pub(crate) fn route_until(
        &self,
        start: &State<'a>,
        allowed: TechniqueSet,
        is_over: &dyn Fn(&State) -> bool,
    ) -> Route {
        let mut walk = Walk {
            solver: self,
            allowed,
            start,
            state: start.clone(),
            steps: Vec::new(),
        };
        let end = walk.finish(is_over).unwrap_or(End::OutOfTime);
        Route {
            steps: walk.steps,
            end,
            allowed: walk.allowed,
        }
    }
}

#[derive(Clone)]
struct Walk<'s, 'a> {
    solver: &'s Solver<'a>,
    allowed: TechniqueSet,
    start: &'s State<'a>,
    steps: Vec<Step>,
    /// The board after them.
    state: State<'a>,
}

impl Walk<'_, '_> {
    fn finish(&mut self, is_over: &dyn Fn(&State) -> bool) -> Result<End, OutOfTime> {
        let has_clues = self.solver.applicable.contains(TechniqueId::KeyCase);
        while !self.state.is_solved() {
            if is_over(&self.state) {
                return Ok(End::Stuck);
            }
            let Some(step) = self.solver.next_step(&self.state, self.allowed)? else {
                return Ok(End::Stuck);
            };
            if has_clues {
                self.take_sparingly(step)?;
            } else {
                self.take(step);
            }
        }
        Ok(End::Solved)
    }

    fn take(&mut self, step: Step) {
        step.deduction.apply(&mut self.state);
        self.steps.push(step);
    }

    /// Takes a step, or goes back on the tests that it shows to have been of no use.
    fn take_sparingly(&mut self, step: Step) -> Result<(), OutOfTime> {
        let lesser = self.tests_outdone_by(step.technique);
        if !lesser.is_empty() {
            self.allowed = self.allowed - lesser;
            self.go_back_to(
                self.steps
                    .iter()
                    .position(is_test)
                    .unwrap_or(self.steps.len()),
            );
            return Ok(());
        }
        let tests = self.tests_since_last_digit();
        if let (TechniqueId::TrialAndError, Some(&first)) = (step.technique, tests.first()) {
            return self.search_from(first);
        }
        let places_a_digit = step.deduction.placement.is_some();
        self.take(step);
        if places_a_digit && tests.len() <= MOST_TESTS_PRUNED {
            for &test in tests.iter().rev() {
                self.try_without(test, tests[0])?;
            }
        }
        Ok(())
    }

    /// Short tests are there to avoid a long one. Once that has failed, the most fruitful ones of
    /// any length take their place, if the route is sure to end with those.
    fn tests_outdone_by(&self, taken: TechniqueId) -> TechniqueSet {
        let is_outdone = taken.band == Band::Extreme
            && taken.tests_cases()
            && self.allowed.contains(TechniqueId::ForcingNets)
            && self.allowed.contains(TechniqueId::TrialAndError);
        if !is_outdone {
            return TechniqueSet::NONE;
        }
        (self.allowed).filter(|id| id.tests_cases() && id < TechniqueId::ForcingNets)
    }

    /// Indices into `steps`, in order.
    fn tests_since_last_digit(&self) -> Vec<usize> {
        let last = (self.steps.iter()).rposition(|step| step.deduction.placement.is_some());
        let since = last.map_or(0, |last| last + 1)..self.steps.len();
        since.filter(|&index| is_test(&self.steps[index])).collect()
    }

    fn go_back_to(&mut self, index: usize) {
        self.steps.truncate(index);
        self.state = self.start.clone();
        for step in &self.steps {
            step.deduction.apply(&mut self.state);
        }
    }

    /// Trial and error takes the place of the tests that gave no digit and did not avoid it.
    fn search_from(&mut self, index: usize) -> Result<(), OutOfTime> {
        self.go_back_to(index);
        let only_search = TechniqueSet::NONE.with(TechniqueId::TrialAndError);
        if let Some(step) = self.solver.next_step(&self.state, only_search)? {
            self.take(step);
        }
        Ok(())
    }

    /// Leaves out one of the tests since `first`, if those after it still lead to a digit. Between
    /// them come easy steps, and those of the kinds that have been of use since `first`.
    fn try_without(&mut self, test: usize, first: usize) -> Result<(), OutOfTime> {
        let mut later = self.steps[test + 1..]
            .iter()
            .filter(|step| is_test(step))
            .peekable();
        if later.peek().is_none() {
            return Ok(());
        }
        let used: TechniqueSet = self.steps[first..]
            .iter()
            .map(|step| step.technique)
            .collect();
        let is_at_hand = |id: TechniqueId| id.band <= Band::Easy || used.contains(id);
        let between = self
            .allowed
            .filter(|id| is_at_hand(id) && !id.tests_cases());
        let mut shorter = self.clone();
        shorter.go_back_to(test);
        let mut next = later.find_map(|step| shorter.again(step));
        while let Some(step) = next {
            let places_a_digit = step.deduction.placement.is_some();
            shorter.take(step);
            if places_a_digit {
                *self = shorter;
                break;
            }
            next = self.solver.next_step(&shorter.state, between)?;
            next = next.or_else(|| later.find_map(|step| shorter.again(step)));
        }
        Ok(())
    }

    fn again(&self, step: &Step) -> Option<Step> {
        let position = Position::new(&self.state, &self.solver.setting);
        Some(Step {
            technique: step.technique,
            deduction: step.deduction.finding.again(&position, &|| None)?,
        })
    }
}

fn is_test(step: &Step) -> bool {
    step.technique.tests_cases()
}
