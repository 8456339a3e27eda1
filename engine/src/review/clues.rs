//! The parts of a draft that a setter may take away.

use serde::Serialize;

use pencilmark_core::base::{Budget, Cell};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{Puzzle, Rule};
use pencilmark_logic::{Setting, State, Words};
use pencilmark_search::Clue;

/// The bound on the work for one clue, in each round of [`sift`].
const SIFTING_WORK: [u64; 4] = [3_000_000, 30_000_000, 300_000_000, u64::MAX];

/// Some of a puzzle's rules and givens.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Clues {
    /// Indices into the puzzle's `rules`.
    pub rules: Vec<usize>,
    /// Cells, in reading order.
    pub givens: Vec<String>,
}

impl Clues {
    pub(super) fn of(puzzle: &Puzzle, clues: &[Clue]) -> Self {
        let mut clues = clues.to_vec();
        clues.sort_unstable();
        Self {
            rules: clues.iter().filter_map(|clue| clue.rule()).collect(),
            givens: (puzzle.board).names(clues.iter().filter_map(|clue| clue.given())),
        }
    }
}

/// The rules that say what the board and its digits are, and then all that stands on it.
pub(super) fn frame_and_clues(puzzle: &Puzzle) -> (Vec<Clue>, Vec<Clue>) {
    let is_frame = |rule: &Rule| {
        rule.is_basic() || matches!(rule, Rule::Chaos(_) | Rule::Values(_) | Rule::Fog(_))
    };
    let all = Clue::all_of(puzzle).into_iter();
    all.partition(|clue| (clue.rule()).is_some_and(|index| is_frame(&puzzle.rules[index].rule)))
}

/// None for a rule of the whole board.
pub(super) fn cells_of(puzzle: &Puzzle, clue: Clue) -> Vec<Cell> {
    match clue {
        Clue::Given(cell) => vec![cell],
        Clue::Rule(index) => puzzle.rules[index].rule.listed_cells(),
    }
}

/// The puzzle with a rule deleted from its document, unless another rule needs that one. A
/// negative constraint then holds where the rule stood.
pub(super) fn without_rule(puzzle: &Puzzle, index: usize) -> Option<Puzzle> {
    let mut rest = puzzle.clone();
    rest.rules.remove(index);
    rest.validate().is_ok().then_some(rest)
}

/// The clues that pass a test, which is given a bound on its work, and whether all were decided.
/// An undecided one is tried again with more, so that it does not keep the easy ones waiting.
pub(super) fn sift(
    mut open: Vec<Clue>,
    budget: &Budget,
    mut test: impl FnMut(Clue, u64) -> Option<bool>,
) -> (Vec<Clue>, bool) {
    let mut passed = Vec::new();
    for work in SIFTING_WORK {
        open.retain(|&clue| {
            let verdict = budget.check().ok().and_then(|()| test(clue, work));
            passed.extend((verdict == Some(true)).then_some(clue));
            verdict.is_none()
        });
    }
    passed.sort_unstable();
    (passed, open.is_empty())
}

/// What steps call these rules. `model` need only have the puzzle's board.
pub(super) fn names(
    puzzle: &Puzzle,
    model: &Model,
    rules: impl Iterator<Item = usize>,
) -> Vec<String> {
    let (budget, state) = (Budget::unlimited(), State::at_start(model));
    let setting = Setting::without_solution(model, &budget);
    let words = Words::new(puzzle, &setting, &state);
    rules.map(|index| words.rule(index)).collect()
}
