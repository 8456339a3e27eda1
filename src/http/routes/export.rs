//! `/export`.

use axum::response::Response;
use pencilmark_engine::ExportFormat;
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{Call, Options};
use crate::http::spec::{Api, EXAMPLE_PUZZLE};

pub fn register(api: Api) -> Api {
    api.puzzle_route::<ExportOptions>(
        routes!(export),
        json!({"puzzle": EXAMPLE_PUZZLE, "to": "plain"}),
    )
}

#[derive(Deserialize, ToSchema)]
struct ExportOptions {
    /// The format to write; `sudoku-puzzle` by default.
    to: Option<ExportFormat>,
}

impl Options for ExportOptions {
    const SENDS_PUZZLE_BACK: bool = true;
}

/// Write a puzzle in another format
///
/// A format that cannot hold the whole puzzle is `not_supported`: no rule is ever dropped.
#[utoipa::path(post, path = "/export", tag = "Puzzles", responses(
    (status = 200, description = "JSON for `sudoku-puzzle`, `pencilmark-puzzle` and `ipuz`, else text.", content(
        (String = "text/plain", example = json!(EXAMPLE_PUZZLE)),
        (Object = "application/json"),
    )),
))]
async fn export(call: Call<ExportOptions>) -> Result<Response, Problem> {
    let exported = call.run(|read, options, _| {
        let format = options.to.unwrap_or(ExportFormat::Document);
        Ok(pencilmark_engine::export(&read.puzzle, format)?)
    });
    let text = exported.await?;
    let is_json = text.starts_with('{');
    let content_type = if is_json { reply::JSON } else { reply::TEXT };
    Ok(reply::with_type(content_type, text))
}
