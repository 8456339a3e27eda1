//! `/describe`.

use axum::response::Response;
use pencilmark_engine::{Description, Puzzle};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::problem::Problem;
use crate::http::request::{Call, NoOptions};
use crate::http::spec::{Api, EXAMPLE_PUZZLE};

pub fn register(api: Api) -> Api {
    api.puzzle_route::<NoOptions>(routes!(describe), json!({"puzzle": EXAMPLE_PUZZLE}))
}

/// What a puzzle is, in words and as identifiers.
#[derive(Serialize, ToSchema)]
struct Described {
    #[serde(flatten)]
    description: Description,
    /// A hash of the puzzle that ignores how it was written.
    fingerprint: String,
    /// For a 9×9 classic: one string shared by all relabelled, transposed and line-permuted copies.
    #[serde(skip_serializing_if = "Option::is_none")]
    canonical: Option<String>,
}

impl Described {
    fn of(puzzle: &Puzzle) -> Self {
        Self {
            description: puzzle.describe(),
            fingerprint: puzzle.fingerprint(),
            canonical: puzzle.canonical(),
        }
    }
}

/// Describe a puzzle
///
/// Names its type and states its rules, without solving it.
#[utoipa::path(post, path = "/describe", tag = "Puzzles", responses(
    (status = 200, description = "The description.", body = Described, example = json!({
        "type": "Sudoku",
        "rules": {
            "Sudoku": "Fill every cell with a digit from 1 to 9, repeating none in a row, column or box.",
        },
        "fingerprint": "sha256:e2ed0f0faf46409bbf4ec619227aebf0c40be4dfd3c2ad835e4db405da2e675a",
        "canonical": "........1.....2....34.5..6......3..73.27...5.5..2.6.3......7..578..6.9..9...8.1.4",
    })),
))]
async fn describe(call: Call<NoOptions>) -> Result<Response, Problem> {
    call.answer(|read, _, _| Ok(Described::of(&read.puzzle)))
        .await
}
