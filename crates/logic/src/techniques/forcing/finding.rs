//! An argument as the finding of a step.

use super::argument::Argument;
use super::search::Method;
use super::trial::Fact;
use super::{drawing, telling};
use crate::techniques::prelude::*;

pub(super) struct Test {
    pub argument: Argument,
    /// What it shows.
    pub facts: Vec<Fact>,
    /// How it was found.
    pub method: Method,
}

impl Test {
    /// The placement among its facts, or else all that they strike.
    pub fn conclude(self) -> Option<Deduction> {
        let mut eliminations = Vec::new();
        for &fact in &self.facts {
            match fact {
                Fact::Placed(placed) => return Some(Deduction::placing(placed, self)),
                Fact::Struck(struck) => eliminations.push(struck),
            }
        }
        Deduction::eliminating(eliminations, || self)
    }
}

impl Finding for Test {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        drawing::draw(&self.argument, deduction, state, pattern);
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        telling::tell(&self.argument, deduction, words)
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        self.method.repeat(position, self)
    }

    fn is_told_by_loss(&self) -> bool {
        self.argument.choice.is_none() && self.argument.branches.len() > 1
    }

    fn cases(&self) -> usize {
        let branches = self.argument.branches.iter();
        branches.map(|branch| branch.assumptions()).sum()
    }
}
