//! The clues that a puzzle with one solution can do without.

use super::clues::{Clues, frame_and_clues, sift, without_rule};
use super::search;
use pencilmark_core::base::{Budget, Cell, Digit};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_search::{Clue, End, Goal, Outcome, Solver};

/// Also returns whether every clue was decided.
pub(super) fn find(
    puzzle: &Puzzle,
    model: &Model,
    solution: &[Digit],
    budget: &Budget,
) -> (Clues, bool) {
    let Ok(solver) = Solver::new(model, budget) else {
        return (Clues::default(), false);
    };
    let is_spare_given = |cell: Cell, work| {
        let mut start = model.start();
        start[cell] = model.allowed[cell].without(solution[cell]);
        let outcome = solver.run(&start, Goal { solutions: 1, work }, budget);
        is_decided(&outcome).then_some(outcome.count == 0)
    };
    let is_spare_rule = |index, work| {
        let Some(rest) = without_rule(puzzle, index) else {
            return Some(false);
        };
        let goal = Goal { solutions: 2, work };
        let outcome = search(&Model::new(&rest, budget).ok()?, goal, budget)?;
        is_decided(&outcome).then(|| outcome.solutions == [solution])
    };
    let (_, mut clues) = frame_and_clues(puzzle);
    clues.retain(|clue| clue.given().is_none_or(|cell| puzzle.givens[cell] != 0));
    let (spare, is_whole) = sift(clues, budget, |clue, work| match clue {
        Clue::Given(cell) => is_spare_given(cell, work),
        Clue::Rule(index) => is_spare_rule(index, work),
    });
    (Clues::of(puzzle, &spare), is_whole)
}

fn is_decided(outcome: &Outcome) -> bool {
    matches!(outcome.end, End::Enough | End::Exhausted)
}
