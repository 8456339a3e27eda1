//! The last resort.

use crate::logic::techniques::prelude::*;

pub(crate) const TRIAL_AND_ERROR: Technique = Technique {
    code: "TRL",
    name: "Trial and error",
    band: Band::Extreme,
    order: 9.0,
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
        finds: "r4c9<>7",
    },
};

/// The search that proved the solution unique has already refuted every other candidate, so
/// all that is left is to choose: the cell with the fewest, and of those the most connected.
fn find(position: &Position) -> Option<Deduction> {
    let neighbours_affected = |cell: Cell| -> usize {
        let digits = position.candidates(cell).iter();
        digits
            .map(|digit| position.spots_seeing(digit, [cell]).len())
            .sum()
    };
    let cell = (position.empty_cells())
        .filter(|&cell| position.candidates(cell).len() > 1)
        .min_by_key(|&cell| {
            let choices = position.candidates(cell).len();
            (choices, std::cmp::Reverse(neighbours_affected(cell)))
        })?;
    let refuted = (position.candidates(cell).iter())
        .map(|digit| Candidate::new(cell, digit))
        .find(|&candidate| position.is_refutable(candidate))?;
    Deduction::eliminating([refuted], || Refuted(refuted))
}

struct Refuted(Candidate);

impl Finding for Refuted {
    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_cells([self.0.cell]);
        pattern.add_digits([self.0.digit]);
        for house in state.house_ids() {
            if !state.missing(house).is_empty() {
                pattern.add_house(house);
            }
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let (cell, digit) = (words.cell(self.0.cell), words.digit(self.0.digit));
        Prose {
            notation: format!("{cell}={digit} has no solution"),
            because: format!("a search finds no way to finish the grid with {digit} there"),
            lesson: format!(
                "Suppose that {} is {digit}. Trying every way to go on from there, each one \
                 breaks a rule before the grid is full.",
                words.marked(self.0.cell)
            ),
        }
    }
}
