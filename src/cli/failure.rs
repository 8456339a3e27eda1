//! How a puzzle without a result is printed.

use pencilmark_engine::{Budget, Conflict, Error, Imported, Place, Unread, conflict};
use serde_json::{Value, json};

use crate::fetch::FetchError;
use crate::pictures::PictureError;

const NO_SOLUTION: &str = "no solution";

pub enum Failure {
    /// The puzzle was read, but has not exactly one solution that could be found in time.
    Unsolved(&'static str),
    /// The puzzle has no solution, for this reason.
    Broken(Box<Conflict>),
    /// The puzzle could not be read or worked on.
    Unusable { kind: &'static str, message: String },
    /// The puzzle's text has a fault on this line, which need not be its first.
    Malformed { line: usize, message: String },
    /// A link was refused.
    Unread {
        message: String,
        unread: Box<Unread>,
    },
}

impl Failure {
    pub fn unreadable(message: String) -> Self {
        let kind = "FormatError";
        Self::Unusable { kind, message }
    }

    pub fn internal() -> Self {
        Self::Unusable {
            kind: "InternalError",
            message: "a bug stopped this puzzle; please report it".to_owned(),
        }
    }

    /// For a puzzle that was read from another file than the input.
    pub fn in_file(self, path: &str) -> Self {
        match self {
            Self::Malformed { line, message } => {
                Self::unreadable(format!("{message} (line {line} of {path})"))
            }
            other => other,
        }
    }

    /// The word for a puzzle that was read, but not solved.
    pub fn verdict(&self) -> Option<&'static str> {
        match self {
            Self::Unsolved(verdict) => Some(verdict),
            Self::Broken(_) => Some(NO_SOLUTION),
            _ => None,
        }
    }

    pub fn as_text(&self, line: usize) -> String {
        if let Some(verdict) = self.verdict() {
            return verdict.to_owned();
        }
        // A message may quote the input, and must stay one field of one line.
        let reason = self.reason().replace(char::is_control, " ");
        format!("error\t{}\t{reason}", self.line_or(line))
    }

    pub fn as_json(&self, line: usize) -> String {
        let reason = self.verdict().map_or_else(|| self.reason(), str::to_owned);
        let mut failure = json!({"line": self.line_or(line), "error": reason});
        match self {
            Self::Unread { unread, .. } => failure["unread"] = json!(unread),
            Self::Broken(conflict) => failure["conflict"] = json!(conflict),
            _ => {}
        }
        failure.to_string()
    }

    /// For a command that cannot go on without this puzzle.
    pub fn as_error(&self, line: usize) -> std::io::Error {
        let reason = self.reason().replace(char::is_control, " ");
        std::io::Error::other(format!("line {}: {reason}", self.line_or(line)))
    }

    /// With the service's `code` and `detail`.
    pub fn as_problem(&self) -> Value {
        let (kind, detail) = match self {
            Self::Unsolved(verdict) => return json!({"code": verdict.replace(' ', "_")}),
            Self::Broken(_) => return json!({"code": "no_solution", "detail": self.reason()}),
            Self::Unusable { kind, message } => (*kind, message),
            Self::Malformed { message, .. } => ("FormatError", message),
            Self::Unread { message, .. } => ("NotSupportedError", message),
        };
        let code = match kind {
            "FormatError" => "format_error",
            "NotSupportedError" => "not_supported",
            "TooLargeError" => "too_large",
            "FetchError" => "fetch_failed",
            _ => "internal_error",
        };
        json!({"code": code, "detail": detail})
    }

    fn line_or(&self, start: usize) -> usize {
        match self {
            Self::Malformed { line, .. } => *line,
            _ => start,
        }
    }

    fn reason(&self) -> String {
        match self {
            Self::Unsolved(verdict) => (*verdict).to_owned(),
            Self::Broken(conflict) => conflict.to_string(),
            Self::Unusable { kind, message } => format!("{kind}: {message}"),
            Self::Malformed { message, .. } => format!("FormatError: {message}"),
            Self::Unread { message, .. } => format!("NotSupportedError: {message}"),
        }
    }
}

/// Runs `work`, and adds the conflict if it fails because the puzzle has no solution.
pub fn explained<T>(
    read: Imported,
    budget: &Budget,
    work: impl FnOnce(Imported) -> Result<T, Failure>,
) -> Result<T, Failure> {
    let puzzle = read.puzzle.clone();
    work(read).map_err(|failure| match failure {
        Failure::Unsolved(NO_SOLUTION) => {
            conflict(&puzzle, budget).map_or(failure, |found| Failure::Broken(found.into()))
        }
        other => other,
    })
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        if let (Error::Format { .. }, Some(&Place::Line(line))) = (&error, error.place()) {
            return Self::Malformed { line, message };
        }
        let kind = match error {
            Error::NotUnique { .. } => return Self::Unsolved("not unique"),
            Error::NoSolution { .. } => return Self::Unsolved(NO_SOLUTION),
            Error::Undecided { .. } => return Self::Unsolved("undecided"),
            Error::NotSupported {
                message,
                unread: Some(unread),
                ..
            } => return Self::Unread { message, unread },
            Error::NotSupported { .. } => "NotSupportedError",
            Error::TooLarge { .. } => "TooLargeError",
            _ => "FormatError",
        };
        Self::Unusable { kind, message }
    }
}

impl From<FetchError> for Failure {
    fn from(error: FetchError) -> Self {
        match error {
            FetchError::Unreadable(error) => error.into(),
            other => Self::Unusable {
                kind: "FetchError",
                message: other.to_string(),
            },
        }
    }
}

impl From<PictureError> for Failure {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Puzzle(error) => error.into(),
            PictureError::Option { .. } => Self::unreadable(error.to_string()),
            PictureError::TooLarge(message) => Self::Unusable {
                kind: "TooLargeError",
                message,
            },
            PictureError::OutOfTime(_) => Self::Unsolved("undecided"),
            PictureError::Encoding(_) => Self::internal(),
        }
    }
}

impl From<serde_json::Error> for Failure {
    fn from(_: serde_json::Error) -> Self {
        Self::internal()
    }
}
