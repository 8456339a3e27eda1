//! `/import` and `/import/batch`.

use axum::response::Response;
use pencilmark_engine::{Budget, Error, Imported, Puzzle, solve};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::Ref;
use utoipa_axum::routes;

use crate::http::batch::{Batch, Operation};
use crate::http::problem::Problem;
use crate::http::request::{Call, NoOptions};
use crate::http::spec::{Api, SMALL_EXAMPLE_PUZZLE};

pub fn register(api: Api) -> Api {
    api.puzzle_route::<NoOptions>(routes!(import), json!({"puzzle": SMALL_EXAMPLE_PUZZLE}))
        .batch_route::<Import>(routes!(import_batch), SMALL_EXAMPLE_PUZZLE, example())
}

/// A puzzle as a `sudoku-puzzle` document.
#[derive(Serialize, ToSchema)]
struct ImportResult {
    #[schema(schema_with = document)]
    puzzle: Puzzle,
    /// A hash of the puzzle that ignores how it was written.
    fingerprint: String,
    /// The format that the puzzle was read from.
    source_format: &'static str,
    check: Check,
    /// The parts of the source that are not in `puzzle`.
    dropped: Vec<String>,
}

fn document() -> Ref {
    Ref::from_schema_name("PuzzleDocument")
}

/// What solving the puzzle showed. `verified`: it has one solution, which its source states too.
/// `unique`: it has one solution, and its source states none or a different one.
#[derive(Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ImportCheck)]
enum Check {
    Verified,
    Unique,
    NotUnique,
    NoSolution,
    Undecided,
}

/// Read a puzzle into a document
///
/// Also solves it, to check that it was read as its author meant.
#[utoipa::path(post, path = "/import", tag = "Puzzles", responses(
    (status = 200, description = "The document.", body = ImportResult, example = json!(example())),
))]
async fn import(call: Call<NoOptions>) -> Result<Response, Problem> {
    call.answer(Import::run).await
}

/// Read many puzzles into documents
#[utoipa::path(post, path = "/import/batch", tag = "Batches")]
async fn import_batch(batch: Batch<Import>) -> Batch<Import> {
    batch
}

struct Import;

impl Operation for Import {
    type Options = NoOptions;
    type Output = ImportResult;

    const FLAGS_DUPLICATES: bool = true;

    fn run(read: Imported, _: &NoOptions, budget: &Budget) -> Result<ImportResult, Error> {
        Ok(ImportResult {
            check: check(&read.puzzle, budget)?,
            fingerprint: read.puzzle.fingerprint(),
            source_format: read.source_format,
            puzzle: read.puzzle,
            // Every reader translates all of its source or refuses it.
            dropped: Vec::new(),
        })
    }

    fn columns(_: &NoOptions) -> Vec<String> {
        let keys = ["check", "source_format", "fingerprint", "puzzle"];
        keys.map(str::to_owned).into()
    }
}

fn check(puzzle: &Puzzle, budget: &Budget) -> Result<Check, Error> {
    match solve(puzzle, budget) {
        Ok(solved) if puzzle.stated_solution().as_ref() == Some(&solved.solution) => {
            Ok(Check::Verified)
        }
        Ok(_) => Ok(Check::Unique),
        Err(Error::NotUnique { .. }) => Ok(Check::NotUnique),
        Err(Error::NoSolution { .. }) => Ok(Check::NoSolution),
        Err(Error::Undecided { .. }) => Ok(Check::Undecided),
        Err(other) => Err(other),
    }
}

fn example() -> Value {
    json!({
        "puzzle": {
            "format": "sudoku-puzzle",
            "format_version": 1,
            "board": {"rows": 4, "cols": 4},
            "digits": 4,
            "givens": [1, 0, 0, 0, 0, 0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 4],
            "rules": [{"type": "box_grid", "box": [2, 2], "origin": "r1c1"}],
        },
        "fingerprint": "sha256:d7cb027f98f1e109e613c3243b4ed41810f8339bb3aa5358f0237d7843e738e1",
        "source_format": "plain",
        "check": "unique",
        "dropped": [],
    })
}
