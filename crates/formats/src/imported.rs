//! What every reader gives.

use crate::links::{LinkReading, Unconfirmed};
use pencilmark_core::puzzle::Puzzle;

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
    /// The parts of a link that a lenient [`Importer`](crate::Importer) left out, and the
    /// sentences that `infer` passed over, in words.
    pub dropped: Vec<String>,
    /// The readings that `infer` proposed and confirmed.
    pub inferred: Vec<LinkReading>,
    pub(crate) unconfirmed: Option<Box<Unconfirmed>>,
    /// Whether reading the puzzle has already proved it unique.
    pub(crate) is_unique: bool,
}

impl Imported {
    pub(crate) fn new(puzzle: Puzzle, source_format: &'static str) -> Self {
        Self {
            puzzle,
            source_format,
            dropped: Vec::new(),
            inferred: Vec::new(),
            unconfirmed: None,
            is_unique: false,
        }
    }
}
