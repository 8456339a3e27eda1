//! Going through the combinations of one clue or derived total.

use std::rc::Rc;

use super::accounts;
use super::arithmetic::collections;
use super::bounds::{bound, cliques};
use super::subject::Subject;
use crate::bounds::one_clue::{FEW_COMBINATIONS, MANY_COMBINATIONS, MOST_REPEATING_CELLS};
use crate::fillings::Combination;
use crate::techniques::prelude::*;

/// The plainest argument from a subject alone: a short list, else bounds, else a longer list.
pub(super) fn weigh(position: &Position, subject: &Rc<Subject>) -> Option<Deduction> {
    let open = subject.open_count(position);
    let all_differ = || {
        let cells: Vec<Cell> = subject.open_cells(position).iter().collect();
        position.topology.all_differ(&cells)
    };
    if open == 0 || (open > MOST_REPEATING_CELLS && !all_differ()) {
        return None;
    }
    if subject.scene.fillings(position).lost().is_empty() {
        return None;
    }
    let by_bounds = || {
        let equation = subject.total(position.setting.model, position)?.equation;
        let parts = cliques(position, &equation.terms);
        (parts.len() > 1).then(|| bound(position, subject, &equation, &parts))?
    };
    by_combinations(position, subject, FEW_COMBINATIONS)
        .or_else(by_bounds)
        .or_else(|| by_combinations(position, subject, MANY_COMBINATIONS))
}

pub(super) fn by_combinations(
    position: &Position,
    subject: &Rc<Subject>,
    most: usize,
) -> Option<Deduction> {
    let fillings = subject.scene.fillings(position);
    fillings.cases_within(most)?;
    let combinations = fillings.combinations()?;
    Deduction::eliminating(fillings.lost().iter().copied(), || Weighing {
        subject: Rc::clone(subject),
        combinations: combinations.to_vec(),
    })
}

struct Weighing {
    subject: Rc<Subject>,
    combinations: Vec<Combination>,
}

impl Weighing {
    fn used_digits(&self) -> Digits {
        let placed = self.combinations.iter().flatten();
        placed.map(|placed| placed.digit).collect()
    }
}

impl Finding for Weighing {
    fn is_told_by_loss(&self) -> bool {
        self.combinations.len() > 2
    }

    fn premises(&self, state: &State) -> Option<Premises> {
        Some(self.subject.premises(state))
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        weigh(position, &self.subject)
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        self.subject.draw(&deduction.eliminations, state, pattern);
        pattern.add_digits(self.used_digits());
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let (subject, open) = (&self.subject, self.subject.open_cells(words));
        let listed = collections(&self.combinations, words).join("|");
        let (because, lesson) =
            accounts::of(subject, &self.combinations, &deduction.eliminations, words);
        Prose {
            notation: format!(
                "{}, {} = {listed}",
                subject.notation(words),
                words.packed(&open)
            ),
            because,
            lesson,
        }
    }

    fn cases(&self) -> usize {
        self.combinations.len()
    }
}
