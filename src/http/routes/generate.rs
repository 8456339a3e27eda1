//! `/generate` and `/generate/batch`.

use axum::Extension;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use pencilmark_engine::Generated;
use serde_json::{Value, json};
use utoipa_axum::routes;

use super::rate::{Rate, example_card};
use crate::http::access::Secrecy;
use crate::http::batch::SeriesBatch;
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::GenerateRequest;
use crate::http::spec::{Api, EXAMPLE_PUZZLE};

pub fn register(api: Api) -> Api {
    api.generate_routes(
        routes!(generate, generate_by_url),
        routes!(generate_batch),
        &example_result(),
    )
}

/// Make a puzzle to order
///
/// The result has exactly one solution, meets the whole spec, and comes with the card that
/// `/rate` gives it. The same spec and seed give the same puzzle.
#[utoipa::path(post, path = "/generate", tag = "Puzzles", responses(
    (status = 200, description = "The puzzle.", body = Generated, example = json!(example_result())),
))]
async fn generate(
    Extension(secrecy): Extension<Secrecy>,
    request: GenerateRequest,
) -> Result<Response, Problem> {
    if request.spec.results() > 1 {
        let detail =
            "/generate makes one puzzle; for more results, post the spec to /generate/batch";
        return Err(Problem::format(detail).under("/limits/results"));
    }
    let GenerateRequest {
        app,
        spec,
        time_limit,
        arrived,
    } = request;
    let time_left = time_limit.saturating_sub(arrived.elapsed());
    let work = move |budget: &_| {
        let mut made = pencilmark_engine::generate(&spec, budget)?;
        secrecy.screen_puzzle(&mut made.puzzle)?;
        reply::to_json(&made)
    };
    let json = app.compute(time_left, work).await?;
    Ok(reply::with_type(reply::JSON, json))
}

/// Make a puzzle from a few words
///
/// With a date as the seed, this is a daily puzzle.
#[utoipa::path(get, path = "/generate", tag = "Puzzles", responses(
    (status = 200, description = "The puzzle.", body = Generated),
))]
async fn generate_by_url(
    secrecy: Extension<Secrecy>,
    request: GenerateRequest,
) -> Result<Response, Problem> {
    let caching = match request.spec.states_seed() {
        true => "max-age=3600",
        false => "no-store",
    };
    let made = generate(secrecy, request).await?;
    Ok(([(header::CACHE_CONTROL, caching)], made).into_response())
}

/// Make many puzzles
///
/// Makes `limits.results` puzzles, no two of them isomorphic. The limits on time and attempts
/// are for each.
#[utoipa::path(post, path = "/generate/batch", tag = "Batches")]
async fn generate_batch(batch: SeriesBatch<Rate>) -> SeriesBatch<Rate> {
    batch
}

fn example_result() -> Value {
    let digit = |symbol: char| symbol.to_digit(10).unwrap_or_default();
    let givens = Vec::from_iter(EXAMPLE_PUZZLE.chars().map(digit));
    json!({
        "puzzle": {
            "format": "sudoku-puzzle",
            "format_version": 1,
            "board": {"rows": 9, "cols": 9},
            "digits": 9,
            "givens": givens,
            "rules": [{"type": "box_grid", "origin": "r1c1", "box": [3, 3]}],
        },
        "card": example_card(),
        "info": {
            "givens": givens.iter().filter(|&&digit| digit != 0).count(),
            "elements": {},
            "attempts": 4,
            "seconds": 0.002,
            "rejected": {"too_easy": 3},
            "seed": "2030-01-01",
            "unique_verified": true,
            "mode": "first",
        },
    })
}
