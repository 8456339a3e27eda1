//! `/book`.

use axum::extract::{Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use pencilmark_engine::Budget;
use serde_json::json;
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::batch::{Items, Runner, Whole, answer_whole};
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{LinkOptions, Options, Sent, Subject};
use crate::http::settings::Limits;
use crate::http::spec::{Api, EXAMPLE_PUZZLE};
use crate::pictures::BookOptions;

pub fn register(api: Api) -> Api {
    let example = json!({"puzzles": [EXAMPLE_PUZZLE], "per_page": 1, "title": "Monday"});
    api.collection_route::<BookOptions>(routes!(book), example)
}

impl Options for BookOptions {}

/// Print puzzles as a book
///
/// A vector PDF for black-and-white print: each puzzle with its title, band, time and variant
/// rules, and the answers at the back. Every puzzle needs exactly one solution, and the first that
/// fails is the answer's problem. `max_seconds` covers the whole book.
#[utoipa::path(post, path = "/book", tag = "Batches", responses(
    (status = 200, description = "The book.", body = reply::File, content_type = "application/pdf"),
))]
async fn book(State(app): State<App>, request: Request) -> Result<Response, Problem> {
    let file = answer_whole::<BookOptions>(request, app).await?;
    let name = [(header::CONTENT_DISPOSITION, "inline; filename=\"book.pdf\"")];
    Ok((name, reply::with_type("application/pdf", file)).into_response())
}

impl Whole for BookOptions {
    const SUBJECT: Subject = Subject::Puzzles;
    type Parts = Items;
    type Output = Vec<u8>;

    fn split(sent: Sent, _: &str, limits: &Limits, budget: &Budget) -> Result<Items, Problem> {
        Items::split(sent, limits, budget)
    }

    fn make(&self, items: Items, links: &LinkOptions, runner: &Runner) -> Result<Vec<u8>, Problem> {
        let (design, mut puzzles) = (self.design(), Vec::new());
        runner.for_each(
            &items,
            links,
            |puzzle, _, budget| Ok(design.prepare(puzzle.clone(), budget)?),
            |prepared| {
                puzzles.push(prepared.inspect_err(|_| runner.budget.cancel())?);
                Ok(())
            },
        )?;
        runner.compute(|budget| Ok(self.print(&puzzles, budget)?))
    }
}
