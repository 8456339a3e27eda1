//! The one way in which routes read "an envelope, or a bare puzzle with options in the query".

mod body;
mod envelope;
mod options;
mod order;
mod table;

use std::time::{Duration, Instant};

use axum::extract::{FromRequest, Request};
use axum::response::Response;
use pencilmark_engine::{Budget, Error, Imported, Importer};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;

pub use self::body::{receive, refuse};
pub use self::envelope::{Subject, URL, open as open_envelope};
pub use self::order::{Order, read_spec};
pub use self::table::{MAX_SECONDS, OptionTable, schemas_used_by};
use super::app::App;
use super::problem::Problem;
use super::reply;
use super::settings::Limits;
use crate::fetch::{Fetched, Wanted};

/// A body up to this size takes less time to open than to hand to another thread.
const SMALL_BODY_BYTES: usize = 16 << 10;

/// A route's options. Their names and types are read from the schema.
pub trait Options: DeserializeOwned + ToSchema + Send + Sync + 'static {
    /// Whether `url` may stand for `puzzle`.
    const TAKES_URL: bool = false;

    /// Finds the faults that do not depend on the puzzle, before any work is queued.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// How the route reads its puzzles.
    fn importer(&self, limits: &Limits) -> Importer {
        Importer::new(limits.for_puzzles())
    }
}

/// The options of a route that has none but `max_seconds`.
#[derive(Deserialize, ToSchema)]
pub struct NoOptions {}

impl Options for NoOptions {}

/// A request's subject, still unread, by where it was found.
pub enum Sent {
    Body(String),
    Member(Box<RawValue>),
    Parameter(String),
}

/// A request whose options have been checked.
pub struct Opened<O> {
    pub sent: Sent,
    /// The name that it was sent under.
    key: &'static str,
    pub options: O,
    pub time_limit: Duration,
}

/// Receives and opens a request. Also returns when its last byte arrived.
pub async fn open<O: Options>(
    request: Request,
    subject: Subject,
    app: &App,
) -> Result<(Opened<O>, Instant), Problem> {
    let limits = app.limits;
    let parser = match subject {
        Subject::Puzzle => &app.puzzle_parser,
        Subject::Puzzles => &app.batch_parser,
    };
    let uri = request.uri().clone();
    let body = receive(request, subject, &limits).await?;
    let arrived = Instant::now();
    let is_small = body.len() <= SMALL_BODY_BYTES;
    let open = move || envelope::open(body, uri.query().unwrap_or_default(), subject, &limits);
    let opened = if is_small {
        open()?
    } else {
        parser.run(open).await?
    };
    Ok((opened, arrived))
}

/// A request about one puzzle, with options of type `O`.
pub struct Call<O> {
    app: App,
    opened: Opened<O>,
    fetched: Option<Fetched>,
    arrived: Instant,
}

impl<O: Options> FromRequest<App> for Call<O> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let (opened, arrived) = open(request, Subject::Puzzle, app).await?;
        let mut fetched = None;
        if let Some(link) = opened.sent.wanted() {
            let time_left = opened.time_limit.saturating_sub(arrived.elapsed());
            let outcome = app.fetcher.fetch(link, time_left).await;
            fetched = Some(outcome.map_err(|error| opened.locate(error.into()))?);
        }
        Ok(Self {
            app: App::clone(app),
            opened,
            fetched,
            arrived,
        })
    }
}

impl<O: Options> Call<O> {
    pub fn options(&self) -> &O {
        &self.opened.options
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
        work: impl FnOnce(Imported, &O, &Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let Self {
            app,
            opened,
            fetched,
            arrived,
        } = self;
        let time_left = opened.time_limit.saturating_sub(arrived.elapsed());
        let importer = opened.options.importer(&app.limits);
        let read_and_work = move |budget: &Budget| {
            let read = match fetched {
                Some(fetched) => fetched.read(importer, budget).map_err(Problem::from),
                None => opened.sent.read(importer, budget),
            };
            work(
                read.map_err(|bad| opened.locate(bad))?,
                &opened.options,
                budget,
            )
        };
        app.compute(time_left, read_and_work).await
    }

    /// Answers with the result of `work` as JSON.
    pub async fn answer<T: Serialize>(
        self,
        work: impl FnOnce(Imported, &O, &Budget) -> Result<T, Error> + Send + 'static,
    ) -> Result<Response, Problem> {
        let json = self.run(|read, options, budget| reply::to_json(&work(read, options, budget)?));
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
    fn wanted(&self) -> Option<Wanted> {
        match self {
            Self::Body(text) | Self::Parameter(text) => Wanted::of(text),
            Self::Member(json) => Wanted::of_json(json.get()),
        }
    }

    fn read(&self, importer: Importer, budget: &Budget) -> Result<Imported, Problem> {
        match self {
            Self::Body(text) | Self::Parameter(text) => Ok(importer.text(text, budget)?),
            Self::Member(json) => read_member(json, importer, budget),
        }
    }
}

/// Reads a puzzle that stands inside a JSON body.
pub fn read_member(
    json: &RawValue,
    importer: Importer,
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
