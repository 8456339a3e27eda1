//! A clue with one empty cell, which only one digit can complete.

use super::arithmetic::Detail;
use super::total::Total;
use crate::derived::Basis;
use crate::position::Setting;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Primitive};

pub(crate) const LAST_CELL: Technique = Technique {
    code: "CSI",
    name: "Last cell of a cage / line",
    band: Band::VeryEasy,
    se: None,
    special_case_of: &[],
    nature: Nature::Single,
    applies: |model| model.constraints.iter().any(can_fix_a_cell),
    summary: "When all but one of a clue's cells are filled, the clue may leave one digit for \
              the last.",
    spot: "After each placement, see whether it leaves a cage, arrow or line with one empty cell.",
    find,
    example: Example {
        grid: "12.... ...... ...... ...... ...... ......",
        rules: r#"{"type": "cage", "sum": 8, "cells": ["r1c1", "r1c2", "r2c2"]}"#,
        struck: "",
        finds: "r2c2=5",
    },
};

/// A longer clue that is not a sum is too slow to try digit by digit after every placement.
const LONGEST_TRIED: usize = 32;

/// Outside clues are left out: their line is a house, whose last cell needs no clue.
fn can_fix_a_cell(constraint: &Constraint) -> bool {
    match constraint.primitive {
        Primitive::Sum(_) => true,
        Primitive::Pair(_) => constraint.total().is_some(),
        Primitive::Distinct => false,
        _ => !constraint.traits.assumes_house && constraint.cells.len() <= LONGEST_TRIED,
    }
}

/// Indices into the model's constraints.
struct Eligible(Vec<usize>);

fn eligible(setting: &Setting) -> Eligible {
    let constraints = &setting.model.constraints;
    let indices = 0..constraints.len();
    Eligible(
        indices
            .filter(|&index| can_fix_a_cell(&constraints[index]))
            .collect(),
    )
}

fn find(position: &Position) -> Option<Deduction> {
    position.setting.view(eligible).0.iter().find_map(|&index| {
        let constraint = &position.setting.model.constraints[index];
        let mut empty = constraint
            .cells
            .iter()
            .filter(|&&cell| position.value(cell).is_none());
        let &cell = empty
            .next()
            .filter(|first| empty.all(|other| other == *first))?;
        let digit = completing_digit(position, constraint)?;
        let placement = Candidate::new(cell, digit);
        let is_on_board = position.candidates(cell).contains(digit);
        is_on_board.then(|| {
            Deduction::placing(
                placement,
                LastCell {
                    constraint: index,
                    cells: constraint.cells.iter().collect(),
                },
            )
        })
    })
}

fn completing_digit(state: &State, constraint: &Constraint) -> Option<Digit> {
    let mut digits = vec![0; constraint.cells.len()];
    let mut fitting = state.topology.all_digits().iter().filter(|&last| {
        for (digit, &cell) in digits.iter_mut().zip(&constraint.cells) {
            *digit = state.value(cell).unwrap_or(last);
        }
        constraint.holds(&digits)
    });
    fitting.next().filter(|_| fitting.next().is_none())
}

struct LastCell {
    constraint: usize,
    cells: CellSet,
}

impl Finding for LastCell {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::default().and_digits_in(&self.cells))
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        let constraint = &pattern.model.constraints[self.constraint];
        pattern.add_rule(constraint.rule);
        pattern.add_cells(constraint.cells.iter().copied());
        pattern.add_digits(deduction.placement.map(|placed| placed.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let model = words.setting.model;
        let constraint = &model.constraints[self.constraint];
        let (clue, result) = (words.constraint(constraint), words.result(deduction));
        let mut filled = constraint.cells.clone();
        filled.retain(|&cell| words.value(cell).is_some());
        let others = match filled.is_empty() {
            true => say!("It has only this cell"),
            false => say!(
                "It already holds {}",
                words.all_marked(filled.iter().copied())
            ),
        };
        let because = match constraint.equation() {
            Some(_) if filled.is_empty() => say!("it is the only cell of {clue}"),
            Some(_) => {
                let addends = vec![(Basis::Constraint(self.constraint), 1)];
                Total::new(model, words, addends).derivation(words, Detail::Brief)
            }
            None => {
                say!("it is the last empty cell of {clue}, and no other digit completes that")
            }
        };
        Prose {
            notation: say!("last cell of {clue}"),
            because,
            lesson: say!(
                "Take {}. {others}, and just one digit completes it: {result}.",
                words.quoted(constraint)
            ),
        }
    }
}
