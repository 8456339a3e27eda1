//! The clues that leave a puzzle without a solution, and the removals that would mend it.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::cause::cause;
use super::clues::{Clues, cells_of, frame_and_clues, sift, without_rule};
use super::search;
use pencilmark_core::base::{Budget, Cell, CellSet};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_search::{Clue, Goal, Trials};

/// The work for each stage of a conflict that comes with an error: about 50 ms.
const QUICK_WORK: u64 = 30_000_000;
/// The same for a review, where only the clock ends the search for repairs.
const THOROUGH_WORK: u64 = 150_000_000;
/// Around how many suspects a review looks for a smaller conflict.
const MOST_CENTRES: usize = 3;

/// Why a puzzle has no solution. It displays as the message of an error.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Conflict {
    /// Clues that cannot all hold, as indices into the puzzle's `rules`. None of them can be left
    /// out. Rows, columns and boxes are taken for granted.
    pub rules: Vec<usize>,
    /// The cells of those clues, and the givens that have a part in the conflict.
    pub cells: Vec<String>,
    /// The clues by name, and why they clash.
    pub text: String,
    /// Each clue whose removal alone gives a solution.
    pub repairs: Clues,
    /// False if the search was cut short: some of `rules` may then have no part in the conflict,
    /// and some repairs may be missing.
    pub complete: bool,
    /// `text` as a clause.
    #[serde(skip)]
    cause: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "the puzzle has no solution: {}", self.cause)
    }
}

/// Explains [`Error::NoSolution`](crate::Error::NoSolution), with a small and fixed amount of work
/// on top of the proof. `None` if the puzzle has a solution, or the budget ends before the proof.
pub fn conflict(puzzle: &Puzzle, budget: &Budget) -> Option<Conflict> {
    let model = Model::new(puzzle, budget).ok()?;
    let proof = search(&model, Goal::solutions(1), budget)?;
    let inquiry = Inquiry {
        puzzle,
        model: &model,
        proof: proof.work,
        time: None,
        budget,
    };
    proof.is_impossible().then(|| inquiry.conflict())
}

pub(super) struct Inquiry<'a> {
    pub puzzle: &'a Puzzle,
    pub model: &'a Model,
    /// The work that it took to show that there is no solution.
    pub proof: u64,
    /// That of a review, which is thorough. Without it, little work is done.
    pub time: Option<Duration>,
    pub budget: &'a Budget,
}

impl Inquiry<'_> {
    pub fn conflict(&self) -> Conflict {
        let puzzle = self.puzzle;
        let (frame, all) = frame_and_clues(puzzle);
        let budget = self.share(2);
        let mut trials = Trials::after(self.proof, QUICK_WORK, &budget);
        let mut clash = trials.shrink(puzzle, &frame, all.clone());
        let mut is_minimal = trials.is_complete;
        // A repair is a member of every conflict, so no other clue need be tried.
        let (repairs, has_all_repairs) = self.repairs(&clash);

        if !is_minimal && self.time.is_some() {
            let budget = self.share(3);
            let mut trials = Trials::new(THOROUGH_WORK, u64::MAX, &budget);
            clash = trials.shrink(puzzle, &frame, clash);
            is_minimal = trials.is_complete;
        }
        let budget = self.share(3);
        let mut trials = self.trials(&budget);
        let most = self.time.map_or(1, |_| MOST_CENTRES);
        let suspects = if repairs.is_empty() { &clash } else { &repairs };
        let centres = suspects.iter().rev().copied();
        for centre in Vec::from_iter(centres.take(most)) {
            if is_minimal && clash.len() <= repairs.len().max(2) {
                break;
            }
            trials.is_complete = true;
            let other = trials.shrink(puzzle, &frame, self.towards(centre, &all));
            if (!trials.is_complete, other.len()) < (!is_minimal, clash.len()) {
                (clash, is_minimal) = (other, trials.is_complete);
            }
        }
        clash.sort_unstable();

        let cause = cause(self, &frame, &clash, &repairs);
        let cells = clash.iter().flat_map(|&clue| cells_of(puzzle, clue));
        Conflict {
            rules: Clues::of(puzzle, &clash).rules,
            cells: puzzle.board.names(&CellSet::from_iter(cells)),
            text: sentence(&cause),
            repairs: Clues::of(puzzle, &repairs),
            complete: is_minimal && has_all_repairs,
            cause,
        }
    }

    pub fn trials<'a>(&self, budget: &'a Budget) -> Trials<'a> {
        match self.time {
            Some(_) => Trials::after(self.proof.max(QUICK_WORK / 8), THOROUGH_WORK, budget),
            None => Trials::after(self.proof, QUICK_WORK, budget),
        }
    }

    /// So many sixths of the time that a review has left.
    fn share(&self, sixths: u32) -> Budget {
        let left = self
            .time
            .map(|time| time.saturating_sub(self.budget.elapsed()));
        left.map_or_else(
            || self.budget.clone(),
            |left| self.budget.share(left / 6 * sixths),
        )
    }

    /// Also returns whether every suspect was decided.
    fn repairs(&self, suspects: &[Clue]) -> (Vec<Clue>, bool) {
        let budget = self.share(4);
        if self.time.is_some() {
            return sift(suspects.to_vec(), &budget, |clue, work| {
                self.is_repair(clue, &mut Trials::new(work, u64::MAX, &budget))
            });
        }
        let mut trials = self.trials(&budget);
        let is_repair = |&clue: &Clue| self.is_repair(clue, &mut trials) == Some(true);
        let repairs = suspects.iter().copied().filter(is_repair).collect();
        (repairs, trials.is_complete)
    }

    fn is_repair(&self, clue: Clue, trials: &mut Trials) -> Option<bool> {
        if !trials.may_go_on() {
            return None;
        }
        if let Clue::Rule(index) = clue {
            let rest = without_rule(self.puzzle, index);
            return rest.map_or(Some(false), |it| trials.can_hold(&it, &Clue::all_of(&it)));
        }
        let mut rest = Clue::all_of(self.puzzle);
        rest.retain(|&other| other != clue);
        trials.can_hold(self.puzzle, &rest)
    }

    /// The clues in the order to drop them, so that those nearest to `centre` stay.
    fn towards(&self, centre: Clue, clues: &[Clue]) -> Vec<Clue> {
        let (board, topology) = (self.puzzle.board, &self.model.topology);
        let middle = CellSet::from_iter(cells_of(self.puzzle, centre));
        let gap = |cell: Cell, other: Cell| {
            let steps = board.row(cell).abs_diff(board.row(other))
                + board.col(cell).abs_diff(board.col(other));
            (cell != other && !topology.sees(cell, other), steps)
        };
        let distance = |clue: &Clue| {
            let cells = cells_of(self.puzzle, *clue).into_iter().take(board.rows);
            let gaps = cells.flat_map(|cell| {
                middle
                    .iter()
                    .take(board.rows)
                    .map(move |other| gap(cell, other))
            });
            Reverse((*clue != centre, gaps.min()))
        };
        let mut clues = clues.to_vec();
        clues.sort_by_cached_key(distance);
        clues
    }
}

/// A cell's name stays in lower case.
fn sentence(clause: &str) -> String {
    match clause.split_once(' ') {
        Some(("the", rest)) => format!("The {rest}."),
        _ => format!("{clause}."),
    }
}
