//! `/book`.

use std::time::Instant;

use axum::extract::{Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use pencilmark_engine::Budget;
use pencilmark_engine::draw::{Book, BookPuzzle};
use serde_json::json;
use tokio::runtime::Handle;
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::batch::{Items, Source};
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{self, LinkOptions, Options};
use crate::http::spec::{Api, EXAMPLE_PUZZLE};
use crate::ordered;
use crate::pictures::BookOptions;
use crate::pool::GRACE;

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
    let (opened, arrived, slot) = request::open_batch::<BookOptions>(request, &app).await?;
    let deadline = arrived + opened.time_limit;
    let budget = Budget::within(deadline.saturating_duration_since(Instant::now()));
    let printer = BookPrinter {
        app: App::clone(&app),
        runtime: Handle::current(),
        options: opened.options,
        links: opened.links,
        deadline,
        budget: budget.clone(),
    };
    let task = slot.run(budget, move |budget| {
        printer.print(&Items::split(opened.sent, &printer.app.limits, budget)?.sources)
    });
    let outcome = tokio::time::timeout_at((deadline + GRACE).into(), task).await;
    if Instant::now() >= deadline {
        app.metrics.timeouts.inc();
    }
    let file = outcome.map_err(|_| Problem::undecided(opened.time_limit))??;
    let name = [(header::CONTENT_DISPOSITION, "inline; filename=\"book.pdf\"")];
    Ok((name, reply::with_type("application/pdf", file)).into_response())
}

/// Makes one book on the batches' cores.
struct BookPrinter {
    app: App,
    runtime: Handle,
    options: BookOptions,
    links: LinkOptions,
    deadline: Instant,
    budget: Budget,
}

impl BookPrinter {
    fn print(&self, sources: &[Source]) -> Result<Vec<u8>, Problem> {
        let design = self.options.design();
        let mut puzzles = Vec::new();
        ordered::for_each(
            sources.iter().enumerate(),
            self.app.batch_scheduler.cores().min(sources.len()),
            |(index, source)| self.prepare(&design, index, source),
            |prepared| {
                // The book is lost, so the puzzles still in work need not be finished.
                puzzles.push(prepared.inspect_err(|_| self.budget.cancel())?);
                Ok::<(), Problem>(())
            },
        )?;
        self.app.compute_in_batch(&self.budget, |budget| {
            Ok(self.options.print(&puzzles, budget)?)
        })
    }

    fn prepare(&self, design: &Book, index: usize, source: &Source) -> Result<BookPuzzle, Problem> {
        let Self { app, budget, .. } = self;
        let time_left = self.deadline.saturating_duration_since(Instant::now());
        let fetched = source.fetch(app, time_left, budget, &self.runtime);
        app.compute_in_batch(budget, |budget| {
            let importer = self.links.guide(self.options.importer(&app.limits));
            let read = source.read(index, &app.limits, importer, fetched, budget)?;
            let prepared = design.prepare(read.puzzle.clone(), budget);
            prepared.map_err(|bad| {
                source
                    .locate(index, bad.into())
                    .explained(&read.puzzle, budget)
            })
        })
    }
}
