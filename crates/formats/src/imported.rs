//! What every reader gives.

use pencilmark_core::base::Digit;
use pencilmark_core::puzzle::{Fog, Puzzle};

/// A puzzle, and the format that it came in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Such as `sudoku-puzzle`, `plain`, `grid`, `pencil-marks`, `hodoku`, `sudokuwiki`, `ipuz`,
    /// `array`, `sudokupad`, `fpuzzles`, `penpa`, `sudokumaker`, `iss`, `solo` or
    /// `sudoku.coach`.
    pub source_format: &'static str,
    /// The parts of a link that a lenient [`Importer`](crate::Importer) left out, in words.
    pub dropped: Vec<String>,
    pub(crate) unconfirmed: Option<Unconfirmed>,
    /// Whether reading the puzzle has already proved it unique.
    pub(crate) is_unique: bool,
}

impl Imported {
    pub(crate) fn new(puzzle: Puzzle, source_format: &'static str) -> Self {
        Self {
            puzzle,
            source_format,
            dropped: Vec::new(),
            unconfirmed: None,
            is_unique: false,
        }
    }
}

/// What a translated puzzle must still be checked against.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Unconfirmed {
    /// The source's solution, with 0 where it does not say.
    pub solution: Option<Vec<Digit>>,
    /// It is added last, since it needs the solution.
    pub fog: Option<Fog>,
    /// Whether it was read from drawings or prose, so that only a unique solution vouches for it.
    pub is_inferred: bool,
}
