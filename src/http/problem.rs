//! The table of error codes, and the RFC 9457 problem document that every error is sent as.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::time::Duration;

use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use pencilmark_engine::{Budget, Conflict, Error, Place, Puzzle, Unread, conflict};
use serde::Serialize;
use utoipa::ToSchema;

use crate::fetch::FetchError;
use crate::pictures::PictureError;
use crate::store::StoreError;

pub const CONTENT_TYPE: &str = "application/problem+json";

/// `deploy/haproxy.cfg` looks for these words.
pub const FULL_DISK: &str = "the database's disk is full";

/// What went wrong, for a program to branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
#[serde(rename_all = "snake_case")]
#[schema(as = ProblemCode)]
pub enum Code {
    FormatError,
    Unauthorized,
    NotFound,
    MethodNotAllowed,
    Conflict,
    TooLarge,
    NotSupported,
    NotUnique,
    NoSolution,
    Undecided,
    GenerationFailed,
    FetchRefused,
    RateLimited,
    InternalError,
    FetchFailed,
    Overloaded,
    Unavailable,
    Forbidden,
}

impl Code {
    fn status_and_title(self) -> (u16, &'static str) {
        match self {
            Self::FormatError => (400, "The request or its puzzle is malformed"),
            Self::Unauthorized => (401, "The request needs a valid key"),
            Self::Forbidden => (403, "The key does not allow the request"),
            Self::NotFound => (404, "There is no such resource"),
            Self::MethodNotAllowed => (405, "The route does not take this method"),
            Self::Conflict => (409, "The request clashes with the state of a job"),
            Self::TooLarge => (413, "The request passes a limit"),
            Self::NotSupported => (422, "The puzzle uses something that is not supported"),
            Self::NotUnique => (422, "The puzzle has more than one solution"),
            Self::NoSolution => (422, "The puzzle has no solution"),
            Self::Undecided => (422, "The time ran out before the answer was known"),
            Self::GenerationFailed => (422, "No puzzle was found that meets the request"),
            Self::FetchRefused => (422, "The link may not be fetched"),
            Self::RateLimited => (429, "The client has passed its limits"),
            Self::InternalError => (500, "The service failed"),
            Self::FetchFailed => (502, "The link's site did not give the puzzle"),
            Self::Overloaded => (503, "The service is too busy"),
            Self::Unavailable => (503, "The service cannot do this for now"),
        }
    }

    /// The code as JSON spells it.
    pub fn name(self) -> String {
        let name = serde_json::to_value(self).unwrap_or_default();
        name.as_str().unwrap_or_default().to_owned()
    }
}

/// An error on its way to the client. Boxed, since nearly every result here can hold one.
#[derive(Debug, Serialize)]
#[serde(transparent)]
pub struct Problem(Box<Document>);

/// An error, as an RFC 9457 problem document.
#[derive(Debug, Serialize, ToSchema)]
#[schema(as = Problem)]
pub struct Document {
    /// `urn:pencilmark:problem:` and the `code`.
    r#type: String,
    /// The same for every problem with this `code`.
    title: &'static str,
    /// The HTTP status.
    status: u16,
    code: Code,
    /// The cause, for a person to read.
    detail: String,
    /// Where the fault is in the request's body, as a JSON pointer.
    #[serde(skip_serializing_if = "Option::is_none")]
    pointer: Option<String>,
    /// The query parameter that holds the fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    parameter: Option<String>,
    /// The line of text that holds the fault, from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// `not_unique`: two solutions, each in reading order.
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<Vec<Option<u8>>>>,
    /// `not_unique`: the cells where the two solutions differ. `no_solution`: the cells in
    /// conflict, if they were found in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Vec<String>>,
    /// `no_solution`: the rules in conflict, as indices into the puzzle's `rules`.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<Vec<usize>>,
    /// `no_solution`: the clues that clash, why, and what would mend it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    conflict: Option<Conflict>,
    /// `not_supported`, of a link: what was not understood. `readings` can say what it means.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    unread: Option<Unread>,
    /// `generation_failed`: how many candidates were tried; 0 if the request is impossible.
    #[serde(skip_serializing_if = "Option::is_none")]
    attempts: Option<u64>,
    /// `generation_failed`: how many candidates were rejected for each reason.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<BTreeMap<String, u64>>)]
    rejected: Option<BTreeMap<&'static str, u64>>,
    /// `undecided` and `generation_failed`: the seconds spent.
    #[serde(skip_serializing_if = "Option::is_none")]
    elapsed: Option<f64>,
    #[serde(skip)]
    retry_after: Option<Duration>,
}

impl Problem {
    pub fn new(code: Code, detail: impl Into<String>) -> Self {
        let (status, title) = code.status_and_title();
        Self(Box::new(Document {
            r#type: format!("urn:pencilmark:problem:{}", code.name()),
            title,
            status,
            code,
            detail: detail.into(),
            pointer: None,
            parameter: None,
            line: None,
            solutions: None,
            cells: None,
            rules: None,
            conflict: None,
            unread: None,
            attempts: None,
            rejected: None,
            elapsed: None,
            retry_after: matches!(status, 429 | 503).then_some(Duration::from_secs(1)),
        }))
    }

    pub fn format(detail: impl Into<String>) -> Self {
        Self::new(Code::FormatError, detail)
    }

    /// `what` is over `limit`, which the operator sets with `flag`.
    pub fn too_large(what: &str, limit: impl Display, flag: &str) -> Self {
        let detail = format!("{what} is over the limit of {limit} (the setting --{flag})");
        Self::new(Code::TooLarge, detail)
    }

    pub fn no_route(path: &str) -> Self {
        let detail = format!("there is no route {path}; /docs lists them");
        Self::new(Code::NotFound, detail)
    }

    pub fn undecided(spent: Duration) -> Self {
        let seconds = spent.as_millis() as f64 / 1000.0;
        let detail = format!("no answer after {seconds} s; a higher max_seconds may give one");
        let mut problem = Self::new(Code::Undecided, detail);
        problem.0.elapsed = Some(seconds);
        problem
    }

    /// A bug of ours. Its cause goes to the log and not to the client.
    pub fn internal() -> Self {
        Self::new(
            Code::InternalError,
            "a bug stopped this request; please report it with its puzzle and X-Request-Id",
        )
    }

    /// Places the problem inside the part of the body that `pointer` points to.
    pub fn under(mut self, pointer: &str) -> Self {
        let inner = self.0.pointer.take().unwrap_or_default();
        self.0.pointer = Some(format!("{pointer}{inner}"));
        self
    }

    /// Places the problem in a query parameter.
    pub fn in_parameter(mut self, name: &str) -> Self {
        self.0.pointer = None;
        self.0.parameter = Some(name.to_owned());
        self
    }

    /// Places the problem on a line, unless it has one already.
    pub fn on_line(mut self, line: usize) -> Self {
        self.0.line.get_or_insert(line);
        self
    }

    /// Places the problem on a line of a file, wherever it was before.
    pub fn moved_to_line(mut self, line: usize) -> Self {
        self.0.pointer = None;
        self.0.line = Some(line);
        self
    }

    /// Adds the conflict, if the problem is that `puzzle` has no solution.
    pub fn explained(mut self, puzzle: &Puzzle, budget: &Budget) -> Self {
        if self.code() == Code::NoSolution
            && let Some(conflict) = conflict(puzzle, budget)
        {
            self.0.detail = conflict.to_string();
            self.0.conflict = Some(conflict);
        }
        self
    }

    /// Leaves out what tells digits of a solution.
    pub fn without_digits(mut self) -> Self {
        self.0.solutions = None;
        if self.0.conflict.take().is_some() {
            self.0.detail = "the puzzle has no solution".to_owned();
        }
        self
    }

    pub fn retry_after(mut self, wait: Duration) -> Self {
        self.0.retry_after = Some(wait);
        self
    }

    pub fn code(&self) -> Code {
        self.0.code
    }

    pub fn pointer(&self) -> Option<&str> {
        self.0.pointer.as_deref()
    }
}

impl From<PictureError> for Problem {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Puzzle(error) => error.into(),
            PictureError::Option { name, .. } => {
                Self::format(error.to_string()).under(&format!("/{name}"))
            }
            PictureError::TooLarge(message) => Self::new(Code::TooLarge, message),
            PictureError::OutOfTime(spent) => Self::undecided(spent),
            PictureError::Encoding(error) => {
                tracing::error!(%error, "a picture cannot be written");
                Self::internal()
            }
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Format { .. } => Code::FormatError,
            Error::NotSupported { .. } => Code::NotSupported,
            Error::TooLarge { .. } => Code::TooLarge,
            Error::NotUnique { .. } => Code::NotUnique,
            Error::NoSolution { .. } => Code::NoSolution,
            Error::GenerationFailed { .. } => Code::GenerationFailed,
            Error::Undecided { spent, .. } => return Self::undecided(spent),
            _ => Code::InternalError,
        };
        let mut problem = Self::new(code, error.to_string());
        let document = &mut problem.0;
        match error.place() {
            Some(Place::Pointer(pointer)) => document.pointer = Some(pointer.clone()),
            Some(Place::Line(line)) => document.line = Some(*line),
            _ => {}
        }
        match error {
            Error::NotUnique {
                solutions, cells, ..
            } => {
                document.solutions = Some(solutions.into());
                document.cells = Some(cells);
            }
            Error::NotSupported { unread, .. } => document.unread = unread.map(|unread| *unread),
            Error::NoSolution { cells, rules, .. } => {
                document.cells = Some(cells);
                document.rules = Some(rules);
            }
            Error::GenerationFailed {
                attempts,
                rejected,
                spent,
                ..
            } => {
                document.attempts = Some(attempts);
                document.rejected = Some(rejected);
                document.elapsed = Some(spent.as_millis() as f64 / 1000.0);
            }
            _ => {}
        }
        problem
    }
}

impl From<FetchError> for Problem {
    fn from(error: FetchError) -> Self {
        let with_code = |code| Self::new(code, error.to_string());
        match error {
            FetchError::Refused(_) => with_code(Code::FetchRefused),
            FetchError::Failed(_) => with_code(Code::FetchFailed),
            FetchError::Busy { wait, .. } => with_code(Code::FetchFailed).retry_after(wait),
            FetchError::TooLarge(_) => with_code(Code::TooLarge),
            FetchError::Unreadable(error) => error.into(),
        }
    }
}

impl From<StoreError> for Problem {
    fn from(error: StoreError) -> Self {
        tracing::warn!(%error, "a request needed the database");
        let detail = match error.is_full_disk() {
            true => FULL_DISK,
            false => "the database is away or locked; try again shortly",
        };
        Self::new(Code::Unavailable, detail)
    }
}

impl IntoResponse for Problem {
    fn into_response(self) -> Response {
        let status = StatusCode::from_u16(self.0.status).unwrap_or(StatusCode::BAD_REQUEST);
        let content_type = [(header::CONTENT_TYPE, CONTENT_TYPE)];
        let mut response = (status, content_type, axum::Json(&self)).into_response();
        if let Some(wait) = self.0.retry_after {
            let seconds = HeaderValue::from(wait.as_secs_f64().ceil() as u64);
            response.headers_mut().insert(header::RETRY_AFTER, seconds);
        }
        if self.code() == Code::Unauthorized {
            let challenge = HeaderValue::from_static("Bearer");
            response
                .headers_mut()
                .insert(header::WWW_AUTHENTICATE, challenge);
        }
        // For the request's log line.
        response.extensions_mut().insert(self.code());
        response
    }
}
