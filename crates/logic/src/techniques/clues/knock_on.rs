//! A candidate that, through the clues on its cell, leaves a house no place for some digit or a
//! cell no digit.

use super::failure::Failure;
use super::probe::Probe;
use crate::fillings::Clues;
use crate::fillings::Scene;
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;

/// A clue and a house read together, which is one form of `RUL`.
pub(crate) fn find(position: &Position) -> Option<Deduction> {
    let mut probe = Probe::new(position);
    let clues = Clues::of(position.setting);
    let clued = position
        .empty_cells()
        .filter(|&cell| !clues.at(cell).is_empty());
    clued
        .take_while(|_| !position.is_out_of_time())
        .find_map(|cell| in_cell(position, &mut probe, cell))
}

fn in_cell(position: &Position, probe: &mut Probe, cell: Cell) -> Option<Deduction> {
    let digits = position.candidates(cell).iter();
    let suspects = digits.filter(|&digit| position.may_fail(Candidate::new(cell, digit)));
    let failures = Vec::from_iter(suspects.filter_map(|digit| probe.suppose(&[cell], digit)));
    let lost = Vec::from_iter(failures.iter().map(|failure| failure.decided[0]));
    Deduction::eliminating(lost, || KnockOn(failures))
}

struct KnockOn(Vec<Failure>);

impl Finding for KnockOn {
    fn is_told_by_loss(&self) -> bool {
        true
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        let cell = self.0.first()?.decided[0].cell;
        in_cell(position, &mut Probe::new(position), cell)
    }

    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        for failure in &self.0 {
            failure.draw(state, pattern);
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let failures = self.0.iter().filter(|it| it.is_behind(deduction));
        let rules = words.rules(failures.clone().flat_map(|it| it.rules.iter().copied()));
        let outcome = |failure: &Failure| {
            say!(
                "with {} there, {}",
                words.digit(failure.digit),
                failure.outcome(words)
            )
        };
        let scene = (self.0.iter()).fold(Scene::default(), |scene, failure| {
            failure.add_to(scene, words)
        });
        let each = |told: &dyn Fn(&Failure) -> String| Vec::from_iter(failures.clone().map(told));
        Prose {
            notation: each(&|failure| failure.notation(words)).join(", "),
            because: say!("by {rules}, {}", each(&outcome).join("; ")),
            lesson: Reasons::new(&scene, words).against(&deduction.eliminations),
        }
    }

    fn cases(&self) -> usize {
        self.0.len()
    }
}
