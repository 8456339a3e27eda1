//! A candidate that, through the clues on its cell, leaves cells of a house too few digits.

use super::failure::Failure;
use super::probe::Probe;
use crate::bounds::any_step::MOST_HOUSES;
use crate::bounds::probing::{MOST_DIGITS, MOST_LIMITS};
use crate::fillings::Clues;
use crate::prose::ClueNames;
use crate::techniques::prelude::*;
use crate::techniques::sums::has_clues;
use pencilmark_core::model::Extent;

pub(crate) const CLUE_AGAINST_A_HOUSE: Technique = Technique {
    code: "CVH",
    name: "Clue against a house",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "A candidate goes if the clues on its cell would then leave some cells of a house too \
              few digits among them.",
    spot: "Push a thermometer or an arrow to one extreme, and count the high or low digits that \
           it then needs in each house.",
    find,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "line", "kind": "thermo", "cells": ["r1c1", "r2c2", "r3c3", "r3c4"]}"#,
        struck: "r1c1#456 r2c2#156 r3c3#126 r3c4#123 r3c5#123 r3c6#123",
        finds: "r1c1<>2,3",
    },
};

fn find(position: &Position) -> Option<Deduction> {
    let mut probe = Probe::new(position);
    probe.is_thorough = true;
    let clues = Clues::of(position.setting);
    let clued = position
        .empty_cells()
        .filter(|&cell| !clues.at(cell).is_empty());
    clued
        .take_while(|_| !position.is_out_of_time())
        .find_map(|cell| in_cell(position, &mut probe, cell))
}

fn in_cell(position: &Position, probe: &mut Probe, cell: Cell) -> Option<Deduction> {
    let (mut failures, mut limits) = (Vec::new(), 0);
    let digits = position.candidates(cell).iter();
    for digit in digits.filter(|&digit| position.may_fail(Candidate::new(cell, digit))) {
        if let Some(failure) = probe.suppose(&[cell], digit)
            && failures.len() < MOST_DIGITS
            && limits + failure.effects.len() <= MOST_LIMITS
        {
            limits += failure.effects.len();
            failures.push(failure);
        }
    }
    let lost = Vec::from_iter(failures.iter().map(|failure| failure.decided[0]));
    let deduction = Deduction::eliminating(lost, || Overfilled(failures))?;
    (position.houses_in(&deduction) <= MOST_HOUSES).then_some(deduction)
}

struct Overfilled(Vec<Failure>);

impl Overfilled {
    fn rules(&self) -> impl Iterator<Item = usize> + Clone {
        self.0.iter().flat_map(|it| it.rules.iter().copied())
    }
}

impl Finding for Overfilled {
    fn is_told_by_loss(&self) -> bool {
        true
    }

    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        for failure in &self.0 {
            failure.draw(state, pattern);
        }
        // A limit that is handed along a line rests on the cells that it passes.
        for constraint in &pattern.model.constraints {
            let is_drawn = constraint.traits.extent != Extent::Board;
            if is_drawn && self.rules().any(|rule| rule == constraint.rule) {
                pattern.add_cells(constraint.cells.iter().copied());
            }
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let failures = self.0.iter().filter(|it| it.is_behind(deduction));
        let each = |told: &dyn Fn(&Failure) -> String| Vec::from_iter(failures.clone().map(told));
        let outcomes = each(&|it| {
            say!(
                "with {} there, {}",
                words.digit(it.digit),
                it.outcome(words)
            )
        });
        let mut names = ClueNames::new(words, self.rules());
        let lessons = Vec::from_iter(failures.clone().map(|it| {
            let supposed = words.placings(&it.decided[..1]);
            say!("With {supposed}, {}", it.told(&mut names, words))
        }));
        Prose {
            notation: each(&|it| it.notation(words)).join(", "),
            because: say!("by {}, {}", words.rules(self.rules()), outcomes.join("; ")),
            lesson: lessons.join(" "),
        }
    }

    fn cases(&self) -> usize {
        self.0.len()
    }
}
