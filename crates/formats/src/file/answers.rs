//! Tells the answers in a file from its puzzles.

use std::collections::VecDeque;

use super::entry::{Entry, Form};
use crate::{grid, line};
use pencilmark_core::base::Digit;
use pencilmark_core::puzzle::Limits;

/// The most puzzles that are kept for a part with their answers, as at the back of a book.
const MOST_WAITING: usize = 10_000;

/// A longer line is a link, which is too costly to read here.
const LONGEST_LINE: usize = 2000;

/// The puzzles whose answers have not come yet.
#[derive(Clone, Debug, Default)]
pub(super) struct Unanswered(VecDeque<Entry>);

impl Unanswered {
    pub fn add(&mut self, puzzle: &Entry) {
        if matches!(puzzle.form, Form::Line | Form::Grid(_)) {
            self.0.truncate(MOST_WAITING - 1);
            self.0.push_back(puzzle.clone());
        }
    }

    /// Whether `full` answers the latest puzzle or the earliest, which then waits no longer.
    pub fn take_answer(&mut self, full: &[Digit]) -> bool {
        let is_answered = |puzzle: &mut Entry| is_answer(full, puzzle);
        self.0.pop_back_if(is_answered).is_some() || self.0.pop_front_if(is_answered).is_some()
    }
}

/// The entry's digits, if it has no blank.
pub(super) fn full_grid(entry: &Entry) -> Option<Vec<Digit>> {
    if matches!(entry.form, Form::Line) && !line::is_full(entry.text()) {
        return None;
    }
    givens(entry).filter(|digits| !digits.contains(&0))
}

/// Any full grid would answer a puzzle with hardly a given.
pub(super) fn is_answer(full: &[Digit], puzzle: &Entry) -> bool {
    givens(puzzle).is_some_and(|givens| {
        let count = givens.iter().filter(|&&given| given != 0).count();
        let agrees = |(&given, &digit): (&Digit, &Digit)| given == 0 || given == digit;
        givens.len() == full.len()
            && (full.len().isqrt()..full.len()).contains(&count)
            && givens.iter().zip(full).all(agrees)
    })
}

fn givens(entry: &Entry) -> Option<Vec<Digit>> {
    let read = match &entry.form {
        Form::Grid(rows) => grid::read(rows, entry.text()),
        Form::Line if entry.text().len() <= LONGEST_LINE && !entry.text().contains("://") => {
            line::read(entry.text(), Limits::default())
        }
        _ => return None,
    };
    Some(read.ok()?.puzzle.givens)
}

/// Whether the line heads what a player or a solver has made of the puzzle above, as in `.sdk`.
pub(super) fn heads_progress(line: &str) -> bool {
    let headers = ["[State]", "[Solution]", "[PencilMarks]"];
    headers
        .iter()
        .any(|header| line.eq_ignore_ascii_case(header))
}

/// Whether the line is what a generator such as qqwing says of a puzzle: `Difficulty: Easy`.
pub(super) fn is_statistic(line: &str) -> bool {
    const PHRASES: [&str; 6] = [
        ". Round: ",
        " to the puzzle",
        " generated in ",
        " solved in ",
        "Puzzle has no solution",
        "Puzzle is not possible",
    ];
    let is_named_value = line.split_once(": ").is_some_and(|(name, value)| {
        let is_name = name.starts_with(char::is_alphabetic) && !name.contains(char::is_numeric);
        is_name && value.len() < line::SHORTEST_DAMAGED && !value.contains('/')
    });
    is_named_value || PHRASES.iter().any(|phrase| line.contains(phrase))
}
