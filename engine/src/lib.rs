//! Grades, solves and generates classic and variant sudoku. No I/O, no async.

mod base;
mod model;

pub use base::{Budget, Error, Place};
