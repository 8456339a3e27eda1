//! The questions that callers ask of the search: solve, count, prove unique.

use serde::{Deserialize, Serialize};

use super::solver::from_classic;
use super::{End, Goal, Outcome, Solver, clash, classic};
use pencilmark_core::base::{Board, Budget, Digit, DigitSet, Digits, Error, OutOfTime, Place, Rng};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_proof::Proof;

/// A puzzle's only solution.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Solved {
    /// The digits in reading order, like `givens`: null where the board has no cell.
    pub solution: Vec<Option<u8>>,
    /// The same digits, row by row.
    pub rows: Vec<Vec<Option<u8>>>,
    /// What the search took.
    pub stats: SearchStats,
    /// Steps that force every cell, for anyone to check. Present only if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub proof: Option<Proof>,
}

/// The effort of a search. It is the same on every machine, and says nothing of how hard a
/// person finds the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct SearchStats {
    /// How often the search tried a digit, in finding the solution and in proving it the only one.
    pub guesses: u64,
}

/// How far to count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct CountOptions {
    /// Count no further than this.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, default = 1000))]
    pub limit: u64,
    /// Also list, for each cell, the digits that occur in some solution.
    pub candidates: bool,
}

impl Default for CountOptions {
    fn default() -> Self {
        Self {
            limit: 1000,
            candidates: false,
        }
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Counted {
    /// The solutions found, at most `limit`.
    pub count: u64,
    /// False if the limit or the clock cut the count short.
    pub complete: bool,
    /// For each cell in reading order, the digits that occur in some solution, however many
    /// solutions there are; null where the board has no cell. Absent unless it was asked for and
    /// found in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub candidates: Option<Vec<Option<Vec<u8>>>>,
}

/// Finds the puzzle's solution and proves that it is the only one.
///
/// # Errors
///
/// [`Error::NotUnique`], [`Error::NoSolution`], [`Error::Undecided`] if the budget ends first, and
/// [`Error::TooLarge`] if the rules expand past the engine's limit.
pub fn solve(puzzle: &Puzzle, budget: &Budget) -> Result<Solved, Error> {
    let outcome = search_unique(puzzle, budget)?;
    let solution = puzzle.spell(&outcome.solutions[0]);
    Ok(Solved {
        rows: solution.chunks(puzzle.cols()).map(Vec::from).collect(),
        solution,
        stats: SearchStats {
            guesses: outcome.guesses,
        },
        proof: None,
    })
}

/// Only the digits of [`solve`], without the gaps. The rest takes longer to build than an easy
/// classic does to solve.
pub fn solution_digits(puzzle: &Puzzle, budget: &Budget) -> Result<Vec<u8>, Error> {
    let mut digits = search_unique(puzzle, budget)?.solutions.swap_remove(0);
    if digits.contains(&0) {
        digits.retain(|&symbol| symbol != 0);
    }
    let digit_set = puzzle.digit_set();
    if !digit_set.is_plain() {
        (digits.iter_mut()).for_each(|digit| *digit = digit_set.number(*digit));
    }
    Ok(digits)
}

fn search_unique(puzzle: &Puzzle, budget: &Budget) -> Result<Outcome, Error> {
    let outcome = search(puzzle, Goal::solutions(2), budget)?;
    if outcome.count != 1 || outcome.end != End::Exhausted {
        let clash = || match Model::new(puzzle, budget) {
            Ok(model) => clash::explain(&model, Some(puzzle), outcome.work, budget),
            Err(error) => error,
        };
        return Err(why_not_unique(
            puzzle.board,
            puzzle.digit_set(),
            &outcome,
            clash,
            budget,
        ));
    }
    Ok(outcome)
}

/// Counts the puzzle's solutions. Running out of time is no error: the count is then incomplete.
///
/// # Errors
///
/// [`Error::Format`] for a limit of 0, and [`Error::TooLarge`] if the rules expand past the
/// engine's limit.
pub fn count(puzzle: &Puzzle, options: &CountOptions, budget: &Budget) -> Result<Counted, Error> {
    if options.limit == 0 {
        let error = Error::format("'limit' must be at least 1");
        return Err(error.at(Place::Pointer("/limit".into())));
    }
    let mut count = Counted {
        count: 0,
        complete: false,
        candidates: None,
    };
    match count_into(&mut count, puzzle, options, budget) {
        Ok(()) | Err(Error::Undecided { .. }) => Ok(count),
        Err(error) => Err(error),
    }
}

/// The model's solution, with 0 in a gap, or why it has not just one.
pub fn unique_solution(model: &Model, budget: &Budget) -> Result<Vec<Digit>, Error> {
    Ok(prove_unique(model, None, budget)?.solutions.swap_remove(0))
}

/// The same for a model of `puzzle`, which lets "no solution" narrow down the rules that clash.
pub fn unique_solution_of(
    puzzle: &Puzzle,
    model: &Model,
    budget: &Budget,
) -> Result<Vec<Digit>, Error> {
    Ok(prove_unique(model, Some(puzzle), budget)?
        .solutions
        .swap_remove(0))
}

/// The same, followed by symbols for the hidden variables that suit it.
pub fn unique_solution_with_hidden(
    puzzle: &Puzzle,
    model: &Model,
    budget: &Budget,
) -> Result<Vec<Digit>, Error> {
    let outcome = prove_unique(model, Some(puzzle), budget)?;
    Ok([&outcome.solutions[0][..], &outcome.witness].concat())
}

fn prove_unique(model: &Model, puzzle: Option<&Puzzle>, budget: &Budget) -> Result<Outcome, Error> {
    let outcome = search_model(model, Goal::solutions(2), budget)?;
    match (outcome.count, outcome.end) {
        (1, End::Exhausted) => Ok(outcome),
        _ => {
            let clash = || clash::explain(model, puzzle, outcome.work, budget);
            Err(why_not_unique(
                model.topology.board,
                model.digit_set,
                &outcome,
                clash,
                budget,
            ))
        }
    }
}

fn search(puzzle: &Puzzle, goal: Goal, budget: &Budget) -> Result<Outcome, Error> {
    match puzzle.plain_classic() {
        Some(givens) => {
            let found = classic::from_givens(givens, goal.solutions, budget);
            Ok(from_classic(&found, goal))
        }
        _ => search_model(&Model::new(puzzle, budget)?, goal, budget),
    }
}

fn search_model(model: &Model, goal: Goal, budget: &Budget) -> Result<Outcome, Error> {
    let solver = Solver::new(model, budget).map_err(|_| Error::undecided(budget))?;
    Ok(solver.run(&model.start(), goal, budget))
}

fn why_not_unique(
    board: Board,
    digits: DigitSet,
    outcome: &Outcome,
    clash: impl FnOnce() -> Error,
    budget: &Budget,
) -> Error {
    match outcome.solutions.as_slice() {
        [first, second] => Error::not_unique(
            [first, second].map(|solution| {
                let number = |&symbol: &Digit| (symbol != 0).then(|| digits.number(symbol));
                solution.iter().map(number).collect()
            }),
            board.names(board.positions().filter(|&c| first[c] != second[c])),
        ),
        [] if outcome.is_impossible() => clash(),
        _ => Error::undecided(budget),
    }
}

fn count_into(
    count: &mut Counted,
    puzzle: &Puzzle,
    options: &CountOptions,
    budget: &Budget,
) -> Result<(), Error> {
    // One more than the limit tells a count that just reaches it from one that is cut short.
    let outcome = search(
        puzzle,
        Goal::solutions(options.limit.saturating_add(1)),
        budget,
    )?;
    count.count = outcome.count.min(options.limit);
    count.complete = outcome.end == End::Exhausted;
    if options.candidates && outcome.end != End::OutOfTime {
        let model = Model::new(puzzle, budget)?;
        let found = true_candidates(&model, &outcome, budget);
        count.candidates = found.ok().map(|sets| spell(&model, &sets));
    }
    Ok(())
}

/// Asks of each cell for a solution with a digit not yet seen there, until there is none.
fn true_candidates(
    model: &Model,
    counted: &Outcome,
    budget: &Budget,
) -> Result<Vec<Digits>, OutOfTime> {
    let mut possible = model.start();
    let mut seen = vec![Digits::NONE; possible.len()];
    record(&counted.solutions, &mut seen);
    if counted.end == End::Exhausted && counted.count <= 2 {
        return Ok(seen);
    }
    let solver = Solver::new(model, budget)?;
    // Random solutions bring more new digits each than ones found in a fixed order.
    let mut rng = Rng::new(0);
    for cell in &model.topology.cells {
        while seen[cell] != possible[cell] {
            budget.check()?;
            let mut start = possible.clone();
            start[cell] -= seen[cell];
            let outcome = solver.random_solution(&start, u64::MAX, &mut rng, budget);
            record(&outcome.solutions, &mut seen);
            match outcome.end {
                End::Exhausted => possible[cell] = seen[cell],
                End::Enough => {}
                End::OutOfWork | End::OutOfTime => return Err(OutOfTime),
            }
        }
    }
    Ok(seen)
}

fn record(solutions: &[Vec<Digit>], seen: &mut [Digits]) {
    for solution in solutions {
        for (set, &digit) in seen.iter_mut().zip(solution).filter(|entry| *entry.1 != 0) {
            *set |= Digits::only(digit);
        }
    }
}

fn spell(model: &Model, sets: &[Digits]) -> Vec<Option<Vec<u8>>> {
    let topology = &model.topology;
    let digits = |cell| {
        topology
            .cells
            .contains(cell)
            .then(|| model.digit_set.numbers(sets[cell]).collect())
    };
    topology.board.positions().map(digits).collect()
}
