//! The last resort.

use super::choice::Choice;
use super::trial::{Fact, Trial};
use crate::techniques::prelude::*;

pub(crate) const TRIAL_AND_ERROR: Technique = Technique {
    code: "TRL",
    name: "Trial and error",
    band: Band::Extreme,
    se: None,
    special_case_of: &[],
    nature: Nature::Trial,
    applies: always,
    summary: "No technique applies, but an exhaustive search shows that a candidate leads nowhere.",
    spot: "There is no pattern to spot. Choose a cell with few candidates, follow one of them \
           through every branch, and be ready to go back.",
    find,
    example: Example {
        grid: "..98..4358.5.4.921134295876.8.95.3..59...6.84.1..8..59..85......4.1..59..51.7....",
        rules: "",
        struck: "",
        finds: "r4c8<>6",
    },
};

/// Cells are weighed, those with the fewest candidates first, until this much work is done.
const MOST_WORK: u64 = 300_000;
const ROUNDS_WEIGHED: usize = 4;

/// Where the solution is known, the search that proved it unique has already refuted every false
/// candidate, so all that is left is to choose a cell. The best is one whose every digit forces a
/// lot: the true one then opens the puzzle up, and the searches that refute the others are short.
fn find(position: &Position) -> Option<Deduction> {
    let mut trial = Trial::new(position);
    let mut best = None;
    for choice in Choice::all(position, position.size()) {
        let Choice::Digit(cell) = choice else {
            continue;
        };
        let options = choice.options(position).into_iter();
        let gains = options.map(|option| trial.gain(&[Fact::Placed(option)], ROUNDS_WEIGHED));
        // The sum of reciprocals stands for the size of the search below the cell.
        let size: usize = gains.map(|gain| (1 << 20) / gain).sum();
        if best.is_none_or(|(least, _)| size < least) {
            best = Some((size, cell));
        }
        if trial.work() >= MOST_WORK || position.is_out_of_time() {
            break;
        }
    }
    let (_, cell) = best?;
    let options = Choice::Digit(cell).options(position).into_iter();
    let fails = |&option: &Candidate| match position.is_in_solution(option) {
        Some(is_true) => !is_true,
        None => trial.exhausts(option),
    };
    let refuted: Vec<Candidate> = options.filter(fails).collect();
    let digits = refuted.iter().map(|lost| lost.digit).collect();
    Deduction::eliminating(refuted, || Refuted { cell, digits })
}

struct Refuted {
    cell: Cell,
    digits: Digits,
}

impl Finding for Refuted {
    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_cells([self.cell]);
        pattern.add_digits(self.digits);
        for house in state.house_ids() {
            if !state.missing(house).is_empty() {
                pattern.add_house(house);
            }
        }
        let is_empty = |&cell: &Cell| state.value(cell).is_none();
        for constraint in &pattern.model.constraints {
            if constraint.cells.iter().any(is_empty) {
                pattern.add_rule(constraint.rule);
            }
        }
        for constraint in &pattern.model.hidden.constraints {
            pattern.add_rule(constraint.rule);
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let digits = words.digits_or(self.digits);
        let (cell, list) = (words.cell(self.cell), words.digit_list(self.digits));
        Prose {
            notation: say!("{cell}={list} has no solution"),
            because: say!("a search finds no way to finish the grid with {digits} there"),
            lesson: say!(
                "Suppose that {} is {digits}. Trying every way to go on from there, each one \
                 breaks a rule before the grid is full.",
                words.marked(self.cell)
            ),
        }
    }

    fn cases(&self) -> usize {
        self.digits.len()
    }
}
