//! `/count`.

use axum::response::Response;
use pencilmark_engine::{CountOptions, Counted};
use serde_json::json;
use utoipa_axum::routes;

use crate::http::problem::Problem;
use crate::http::request::{Call, Options};
use crate::http::spec::Api;

pub fn register(api: Api) -> Api {
    let example = json!({"puzzle": "1.....2.........", "limit": 100});
    api.puzzle_route::<CountOptions>(routes!(count), example)
}

impl Options for CountOptions {
    fn revealing_option(&self) -> Option<&'static str> {
        self.candidates.then_some("candidates")
    }
}

/// Count a puzzle's solutions
///
/// A puzzle with no solution has the count 0. If `limit` or `max_seconds` cuts the count short,
/// `complete` is false and `count` is a lower bound.
#[utoipa::path(post, path = "/count", tag = "Puzzles", responses(
    (status = 200, description = "The count.", body = Counted,
        example = json!({"count": 12, "complete": true})),
))]
async fn count(call: Call<CountOptions>) -> Result<Response, Problem> {
    call.answer(|read, options, budget| pencilmark_engine::count(&read.puzzle, options, budget))
        .await
}
