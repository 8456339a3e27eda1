//! `/import` and `/import/batch`.

use axum::response::Response;
use pencilmark_engine::{Budget, Error, ImportCheck, Imported, Importer, LinkReading, Puzzle};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use utoipa::ToSchema;
use utoipa::openapi::Ref;
use utoipa_axum::routes;

use crate::http::batch::{Batch, Operation};
use crate::http::problem::Problem;
use crate::http::request::{Call, Options};
use crate::http::settings::Limits;
use crate::http::spec::{Api, SMALL_EXAMPLE_PUZZLE};

pub fn register(api: Api) -> Api {
    api.puzzle_route::<ImportOptions>(routes!(import), json!({"puzzle": SMALL_EXAMPLE_PUZZLE}))
        .batch_route::<Import>(routes!(import_batch), SMALL_EXAMPLE_PUZZLE, example())
}

#[derive(Deserialize, ToSchema)]
struct ImportOptions {
    /// Keep what is understood of a link, and list the rest in `dropped`.
    lenient: Option<bool>,
}

impl Options for ImportOptions {
    const TAKES_URL: bool = true;
    const SENDS_PUZZLE_BACK: bool = true;

    fn importer(&self, limits: &Limits) -> Importer {
        let mut importer = Importer::new(limits.for_puzzles());
        importer.lenient = self.lenient.unwrap_or(false);
        importer
    }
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
    check: ImportCheck,
    /// The parts of the source that are not in `puzzle`; empty unless `lenient` or `infer`.
    dropped: Vec<String>,
    /// The readings that `infer` proposed and confirmed.
    inferred: Vec<LinkReading>,
}

fn document() -> Ref {
    Ref::from_schema_name("PuzzleDocument")
}

/// Read a puzzle into a document
///
/// Also solves it, to check that it was read as its author meant. A link to SudokuPad, f-puzzles,
/// Penpa+ or SudokuMaker is translated exactly or refused as `not_supported`, with what is
/// `unread`.
#[utoipa::path(post, path = "/import", tag = "Puzzles", responses(
    (status = 200, description = "The document.", body = ImportResult, example = json!(example())),
))]
async fn import(call: Call<ImportOptions>) -> Result<Response, Problem> {
    call.answer(Import::run).await
}

/// Read many puzzles into documents
#[utoipa::path(post, path = "/import/batch", tag = "Batches")]
async fn import_batch(batch: Batch<Import>) -> Batch<Import> {
    batch
}

struct Import;

impl Operation for Import {
    type Options = ImportOptions;
    type Output = ImportResult;

    const FLAGS_DUPLICATES: bool = true;

    fn run(read: Imported, _: &ImportOptions, budget: &Budget) -> Result<ImportResult, Error> {
        Ok(ImportResult {
            check: read.check(budget)?,
            fingerprint: read.puzzle.fingerprint(),
            source_format: read.source_format,
            puzzle: read.puzzle,
            dropped: read.dropped,
            inferred: read.inferred,
        })
    }

    fn columns(_: &ImportOptions) -> Vec<String> {
        let keys = ["check", "source_format", "fingerprint", "puzzle", "dropped"];
        keys.map(str::to_owned).into()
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
        "inferred": [],
    })
}
