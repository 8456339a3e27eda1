//! `/describe`.

use axum::response::Response;
use pencilmark_engine::{Description, Puzzle};
use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::problem::Problem;
use crate::http::request::{Call, NoOptions};
use crate::http::spec::Api;

pub fn register(api: Api) -> Api {
    api.puzzle_route::<NoOptions>(routes!(describe), json!({}))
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
    (status = 200, description = "The description.", body = Described),
))]
async fn describe(call: Call<NoOptions>) -> Result<Response, Problem> {
    call.answer(|read, _, _| Ok(Described::of(&read.puzzle)))
        .await
}
