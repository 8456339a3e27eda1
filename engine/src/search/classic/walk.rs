//! The depth-first walk over guesses.

use super::Outcome;
use super::branch::choose;
use super::grid::Grid;
use super::lanes::Lanes;
use super::propagate::{Verdict, propagate};
use crate::base::Budget;

const GUESSES_BETWEEN_POLLS: u64 = 1024;

/// Counts solutions up to `limit`, holding the nine planes in `N` vectors.
#[inline(always)]
pub(super) fn walk<V: Lanes, const N: usize>(start: &Grid, limit: u64, budget: &Budget) -> Outcome {
    let mut outcome = Outcome {
        count: 0,
        guesses: 0,
        out_of_time: false,
        first_two: [[0; 81]; 2],
    };
    let mut untried = Vec::new();
    let mut grid = *start;
    while outcome.count < limit {
        match propagate::<V, N>(&mut grid) {
            Verdict::Open => {
                outcome.guesses += 1;
                if outcome.guesses.is_multiple_of(GUESSES_BETWEEN_POLLS) && budget.is_spent() {
                    outcome.out_of_time = true;
                    break;
                }
                let guess = choose(&grid);
                let mut other = grid;
                other.bar(guess);
                untried.push(other);
                grid.place(guess);
                continue;
            }
            Verdict::Solved => {
                if outcome.count < 2 {
                    outcome.first_two[outcome.count as usize] = grid.digits();
                }
                outcome.count += 1;
            }
            Verdict::Broken => {}
        }
        let Some(next) = untried.pop() else { break };
        grid = next;
    }
    outcome
}
