//! `/book`.

use axum::extract::{Request, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use pencilmark_engine::draw::PerPage;
use pencilmark_engine::{Budget, Error};
use serde::Deserialize;
use serde_json::json;
use serde_json::value::RawValue;
use utoipa_axum::routes;

use crate::http::app::App;
use crate::http::batch::{Items, Runner, Whole, answer_whole};
use crate::http::problem::{Code, Problem};
use crate::http::reply;
use crate::http::request::{CHAPTERS, LinkOptions, Options, Sent, Subject, pointer_of};
use crate::http::settings::Limits;
use crate::http::spec::{Api, EXAMPLE_PUZZLE};
use crate::pictures::book::{self, BookOptions, Part};

const MOST_CHAPTERS: usize = 1000;

pub fn register(api: Api) -> Api {
    let example = json!({"puzzles": [EXAMPLE_PUZZLE], "per_page": 1, "title": "Monday"});
    api.collection_route::<BookOptions>(routes!(book), example)
}

impl Options for BookOptions {
    const EMPTY_IF_NULL: &[&str] = &["caption"];

    fn check(&self) -> Result<(), Error> {
        self.design().validate()
    }
}

/// Print puzzles as a book
///
/// A vector PDF for black-and-white print: each puzzle with its title, level, time and variant
/// rules, and the answers at the back. Every puzzle needs exactly one solution, and the first that
/// fails is the answer's problem. `max_seconds` covers the whole book, so make a long one as a job.
#[utoipa::path(post, path = "/book", tag = "Batches", responses(
    (status = 200, description = "The book.", body = reply::File, content_type = "application/pdf"),
))]
async fn book(State(app): State<App>, request: Request) -> Result<Response, Problem> {
    Ok(as_pdf(answer_whole::<BookOptions>(request, app).await?))
}

pub fn as_pdf(file: Vec<u8>) -> Response {
    let name = [(header::CONTENT_DISPOSITION, "inline; filename=\"book.pdf\"")];
    (name, reply::with_type(reply::PDF, file)).into_response()
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a chapter: {title, puzzles}")]
struct SentChapter {
    title: String,
    puzzles: Box<RawValue>,
    per_page: Option<PerPage>,
}

/// Puzzles, and the pointer to the object that holds them.
pub struct Placed(Items, String);

impl Whole for BookOptions {
    const SUBJECT: Subject = Subject::Book;
    type Parts = Vec<Part<Placed>>;
    type Output = Vec<u8>;

    fn split(
        sent: Sent,
        key: &str,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Self::Parts, Problem> {
        if key != CHAPTERS {
            let items = some_items(sent, limits, budget)?;
            return Ok(vec![Part::untitled(Placed(items, String::new()))]);
        }
        let (mut parts, mut total) = (Vec::new(), 0);
        for (index, chapter) in chapters(&sent)
            .map_err(|bad| bad.under("/chapters"))?
            .into_iter()
            .enumerate()
        {
            let pointer = format!("/chapters/{index}");
            let items = some_items(Sent::Member(chapter.puzzles), limits, budget);
            let items = items.map_err(|bad| bad.under(&pointer))?;
            total += items.sources.len();
            if total > limits.max_batch_puzzles {
                let (what, limit) = ("the number of puzzles", limits.max_batch_puzzles);
                return Err(Problem::too_large(what, limit, "max-batch-puzzles"));
            }
            parts.push(Part {
                title: chapter.title,
                per_page: chapter.per_page,
                puzzles: Placed(items, pointer),
            });
        }
        Ok(parts)
    }

    fn make(
        &self,
        parts: Self::Parts,
        links: &LinkOptions,
        runner: &Runner,
    ) -> Result<Vec<u8>, Problem> {
        let (design, mut prepared) = (self.design(), Vec::new());
        for part in parts {
            let (Placed(items, pointer), mut puzzles) = (&part.puzzles, Vec::new());
            let outcome = runner.for_each(
                items,
                links,
                |puzzle, row, budget| Ok(book::prepare(&design, puzzle.clone(), row, budget)?),
                |puzzle| {
                    // The book is lost, so the puzzles still in work need not be finished.
                    puzzles.push(puzzle.inspect_err(|_| runner.budget.cancel())?);
                    Ok(())
                },
            );
            outcome.map_err(|bad| {
                if pointer.is_empty() {
                    bad
                } else {
                    bad.under(pointer)
                }
            })?;
            prepared.push(part.with(puzzles));
        }
        runner.compute(|budget| Ok(book::print(&design, &prepared, budget)?))
    }
}

fn some_items(sent: Sent, limits: &Limits, budget: &Budget) -> Result<Items, Problem> {
    let items = Items::split(sent, limits, budget)?;
    if items.sources.is_empty() {
        return Err(Problem::format("at least one puzzle is needed").under("/puzzles"));
    }
    Ok(items)
}

fn chapters(sent: &Sent) -> Result<Vec<SentChapter>, Problem> {
    let text = match sent {
        Sent::Member(json) => json.get(),
        Sent::Body(text) | Sent::Parameter(text) => text,
    };
    let mut reader = serde_json::Deserializer::from_str(text);
    let chapters: Vec<SentChapter> =
        serde_path_to_error::deserialize(&mut reader).map_err(|error| {
            let path = pointer_of(error.path());
            Problem::format(format!("'chapters': {}", error.inner())).under(&path)
        })?;
    match chapters.len() {
        0 => Err(Problem::format("a book needs at least one chapter")),
        1..=MOST_CHAPTERS => Ok(chapters),
        _ => Err(Problem::new(
            Code::TooLarge,
            format!("a book may have at most {MOST_CHAPTERS} chapters"),
        )),
    }
}
