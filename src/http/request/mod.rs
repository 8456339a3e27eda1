//! The one way in which routes read "an envelope, or a bare puzzle with options in the query".

mod body;
mod envelope;
mod generate;
mod links;
mod options;
mod slot;
mod table;

use std::time::Instant;

use axum::extract::{FromRequest, Request};
use axum::response::Response;
use pencilmark_engine::{Budget, Error, GuidedImporter, Imported};
use serde::Serialize;
use serde_json::value::RawValue;

pub use self::body::refuse;
use self::body::{SMALL_BODY_BYTES, receive};
pub use self::envelope::{CHAPTERS, Opened, Sent, Subject, URL, open as open_envelope};
pub use self::generate::{GenerateRequest, read_spec};
pub use self::links::LinkOptions;
use self::options::query_of;
pub use self::options::{NoOptions, Options, flag, pointer_of};
pub use self::slot::Slot;
pub use self::table::{MAX_SECONDS, OptionTable, schemas_used_by};
use super::access::Secrecy;
use super::app::App;
use super::problem::Problem;
use super::reply;
use crate::fetch::{Fetched, LinkToFetch};

/// Receives and opens a request about one puzzle. Also returns when its last byte arrived.
async fn open<O: Options>(request: Request, app: &App) -> Result<(Opened<O>, Instant), Problem> {
    let (limits, query) = (app.limits, query_of(&request));
    let body = receive(request, Subject::Puzzle, &limits).await?;
    let arrived = Instant::now();
    // A small workbook may unpack to much more.
    let is_small = body.len() <= SMALL_BODY_BYTES && !body.starts_with(b"PK");
    let open = move || envelope::open(body, &query, Subject::Puzzle, &limits);
    let opened = if is_small {
        open()?
    } else {
        app.parser.run(open).await?
    };
    Ok((opened, arrived))
}

/// Receives and opens a request about many puzzles. Also returns when its last byte arrived.
pub async fn open_batch<O: Options>(
    request: Request,
    subject: Subject,
    app: &App,
) -> Result<(Opened<O>, Instant, Slot), Problem> {
    let (limits, query) = (app.limits, query_of(&request));
    let (slot, body) = Slot::for_batch(request, subject, app).await?;
    let arrived = Instant::now();
    let open = move |_: &Budget| envelope::open(body, &query, subject, &limits);
    Ok((slot.run(Budget::unlimited(), open).await?, arrived, slot))
}

/// A request about one puzzle, with options of type `O`.
pub struct Call<O> {
    app: App,
    opened: Opened<O>,
    fetched: Option<Fetched>,
    secrecy: Secrecy,
    arrived: Instant,
}

impl<O: Options> FromRequest<App> for Call<O> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let secrecy = Secrecy::of(&request);
        let (opened, arrived) = open(request, app).await?;
        secrecy.check(&opened.options)?;
        let mut fetched = None;
        if let Some(link) = opened.sent.link_to_fetch() {
            let time_left = opened.time_limit.saturating_sub(arrived.elapsed());
            let outcome = app.fetcher.fetch(link, time_left).await;
            fetched = Some(outcome.map_err(|error| opened.locate(error.into()))?);
        }
        Ok(Self {
            app: App::clone(app),
            opened,
            fetched,
            secrecy,
            arrived,
        })
    }
}

impl<O: Options> Call<O> {
    pub fn options(&self) -> &O {
        &self.opened.options
    }

    pub fn link_options(&self) -> &LinkOptions {
        &self.opened.links
    }

    /// All that the puzzle is read from: how it was sent, its text, and what that led to.
    pub fn source(&self) -> [&str; 3] {
        let fetched = self.fetched.as_ref().map_or("", |fetched| &fetched.body);
        match &self.opened.sent {
            Sent::Body(text) | Sent::Parameter(text) => ["text", text, fetched],
            Sent::Member(json) => ["json", json.get(), fetched],
        }
    }

    /// The JSON pointer to the puzzle in the body.
    pub fn pointer(&self) -> String {
        match self.opened.sent {
            Sent::Member(_) => format!("/{}", self.opened.key),
            Sent::Body(_) | Sent::Parameter(_) => String::new(),
        }
    }

    /// Reads the puzzle and runs `work` on it, on the pool and within the request's time limit.
    pub async fn run<T: Send + 'static>(
        self,
        work: impl Fn(Imported, &O, &Budget) -> Result<T, Problem> + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let Self {
            app,
            opened,
            fetched,
            secrecy,
            arrived,
        } = self;
        let time_left = opened.time_limit.saturating_sub(arrived.elapsed());
        let importer = opened.options.importer(&app.limits);
        let read_and_work = move |budget: &Budget| {
            let importer = opened.links.guide(importer);
            let read = match &fetched {
                Some(fetched) => fetched.read(importer, budget).map_err(Problem::from),
                None => opened.sent.read(importer, budget),
            };
            let read = secrecy.screen_input::<O>(read.map_err(|bad| opened.locate(bad))?)?;
            let puzzle = read.puzzle.clone();
            work(read, &opened.options, budget).map_err(|bad| bad.explained(&puzzle, budget))
        };
        let outcome = app.compute(time_left, read_and_work).await;
        outcome.map_err(|problem| secrecy.screen_problem(problem))
    }

    /// Answers with the result of `work` as JSON.
    pub async fn answer<T: Serialize>(
        self,
        work: impl Fn(Imported, &O, &Budget) -> Result<T, Error> + Send + Sync + 'static,
    ) -> Result<Response, Problem> {
        let json =
            self.run(move |read, options, budget| reply::to_json(&work(read, options, budget)?));
        Ok(reply::with_type(reply::JSON, json.await?))
    }
}

impl<O> Opened<O> {
    /// Places a fault of the subject where that was sent.
    fn locate(&self, problem: Problem) -> Problem {
        match self.sent {
            Sent::Body(_) => problem,
            Sent::Member(_) => problem.under(&format!("/{}", self.key)),
            Sent::Parameter(_) => problem.in_parameter(self.key),
        }
    }
}

impl Sent {
    fn link_to_fetch(&self) -> Option<LinkToFetch> {
        match self {
            Self::Body(text) | Self::Parameter(text) => LinkToFetch::of(text),
            Self::Member(json) => LinkToFetch::of_json(json.get()),
        }
    }

    fn read(&self, importer: GuidedImporter, budget: &Budget) -> Result<Imported, Problem> {
        match self {
            Self::Body(text) | Self::Parameter(text) => Ok(importer.text(text, budget)?),
            Self::Member(json) => read_member(json, importer, budget),
        }
    }
}

/// Reads a puzzle that stands inside a JSON body.
pub fn read_member(
    json: &RawValue,
    importer: GuidedImporter,
    budget: &Budget,
) -> Result<Imported, Problem> {
    // Parsed here, an object would lose a repeated key, and a run of digits whose quotes were
    // forgotten would be rounded away.
    if json.get().starts_with('{') || json.get().bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(importer.text(json.get(), budget)?);
    }
    let value = serde_json::from_str(json.get())
        .map_err(|error| Problem::format(format!("the puzzle is not readable JSON: {error}")))?;
    Ok(importer.json(&value, budget)?)
}
