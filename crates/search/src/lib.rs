//! Solving and counting. `docs/search.md` explains the design.

mod answers;
mod backtracking;
mod clash;
pub mod classic;
mod grids;
mod learning;
mod lists;
mod narrower;
mod network;
mod pointing;
mod propagation;
mod scores;
mod solver;
mod spread;
#[cfg(test)]
mod tests;
mod trail;
mod trials;

pub use answers::{CountOptions, Counted, SearchStats, Solved, count, solution_digits, solve};
pub use answers::{unique_solution, unique_solution_of, unique_solution_with_hidden};
pub use solver::{End, Goal, Lister, Outcome, Solver};
pub use trials::{Clue, Subset, Trials};

use pencilmark_core::base::OutOfTime;
use propagation::Propagation;

/// A search that can be paused, so that two can take turns.
trait Strategy {
    /// Goes on to the next solution, or until the propagation's work reaches `until`.
    fn advance(&mut self, until: u64) -> Result<Progress, OutOfTime>;

    fn propagation(&self) -> &Propagation<'_>;

    fn guesses(&self) -> u64;
}

enum Progress {
    /// Every cell has one candidate.
    Solution,
    Exhausted,
    Paused,
}
