//! The JSON in which jobs are stored. Later releases must go on reading it.

use pencilmark_engine::Dialect;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::http::problem::Problem;

pub const RATE: &str = "rate";
pub const REVIEW: &str = "review";
pub const GENERATE: &str = "generate";
pub const BOOK: &str = "book";
pub const CALIBRATE: &str = "calibrate";

/// What all of a job's items share.
#[derive(Serialize, Deserialize)]
pub struct Plan {
    /// The options of the cards or the reviews; or the spec, with its seed.
    pub request: Value,
    /// For each item.
    pub max_seconds: f64,
    /// The names of a catalogue's other columns.
    #[serde(default)]
    pub header: Vec<String>,
    /// How the catalogue was written.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub dialect: Option<Dialect>,
}

/// What is particular to one item. A `generate` job's are empty.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Input {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub puzzle: Option<Box<RawValue>>,
    /// The whole request of a book or a calibration.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub request: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Empty ones at the end may be left out.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub columns: Vec<String>,
    /// A problem that was found when the job was sent.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Value>,
}

/// Reads what we wrote, so a failure is a bug.
pub fn stored<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T, Problem> {
    serde_json::from_str(json).map_err(|error| {
        tracing::error!(%error, "a stored job is unreadable");
        Problem::internal()
    })
}
