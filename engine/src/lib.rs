//! Grades, solves and generates classic and variant sudoku. No I/O, no async.

mod base;
mod formats;
mod model;
mod puzzle;
mod search;

pub use base::{Budget, Error, Place};
pub use formats::{read_json, read_text};
pub use puzzle::{Description, Limits, Puzzle, document_schema};
pub use search::{CountOptions, Counted, SearchStats, Solved, count, solve};
