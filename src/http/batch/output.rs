//! Writes a batch's results piece by piece, in the format that the client accepts.

use std::io;

use axum::http::{HeaderMap, header};
use serde::Serialize;
use serde_json::{Map, Value};

use super::items::Source;
use super::sheet::Sheet;
use super::{Operation, Summary};
use crate::http::problem::Problem;
use crate::http::reply::JSON;

pub const NDJSON: &str = "application/x-ndjson";
pub const CSV: &str = "text/csv";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Ndjson,
    Csv,
}

impl Format {
    /// The first of the formats that `Accept` weighs highest; JSON if it names none.
    pub fn accepted(headers: &HeaderMap) -> Self {
        let values = headers.get_all(header::ACCEPT).into_iter();
        let ranges = values.flat_map(|value| value.to_str().unwrap_or_default().split(','));
        let mut best = (Self::Json, 0.0);
        for (format, weight) in ranges.filter_map(Self::weighed) {
            if weight > best.1 {
                best = (format, weight);
            }
        }
        best.0
    }

    fn weighed(range: &str) -> Option<(Self, f32)> {
        let mut parts = range.split(';').map(str::trim);
        let format = match parts.next()?.to_ascii_lowercase().as_str() {
            JSON => Self::Json,
            NDJSON => Self::Ndjson,
            CSV => Self::Csv,
            _ => return None,
        };
        let weight = parts.find_map(|part| part.strip_prefix("q=")?.parse().ok());
        Some((format, weight.unwrap_or(1.0)))
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => JSON,
            Self::Ndjson => NDJSON,
            Self::Csv => "text/csv; charset=utf-8; header=present",
        }
    }
}

/// One puzzle's place in the results.
pub struct Row<'a, T> {
    pub index: usize,
    pub source: &'a Source,
    pub duplicate_of: Option<usize>,
    pub outcome: &'a Result<T, Problem>,
}

/// A row as JSON. `spec::batch` describes it.
#[derive(Serialize)]
struct Item<'a, T> {
    index: usize,
    ok: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Map::is_empty")]
    columns: Map<String, Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    duplicate_of: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'a T>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a Problem>,
}

pub struct Writer<'a, Op> {
    format: Format,
    header: &'a [String],
    sheet: Sheet<'a, Op>,
}

impl<'a, Op: Operation> Writer<'a, Op> {
    pub fn new(format: Format, header: &'a [String], options: &Op::Options) -> Self {
        Self {
            format,
            header,
            sheet: Sheet::new(header, options),
        }
    }

    pub fn opening(&self) -> io::Result<Vec<u8>> {
        match self.format {
            Format::Json => Ok(br#"{"results":["#.into()),
            Format::Ndjson => Ok(Vec::new()),
            Format::Csv => self.sheet.heading(),
        }
    }

    pub fn row(&self, row: &Row<Op::Output>) -> io::Result<Vec<u8>> {
        let (before, after) = match self.format {
            Format::Json if row.index == 0 => ("", ""),
            Format::Json => (",", ""),
            Format::Ndjson => ("", "\n"),
            Format::Csv => return self.sheet.row(row),
        };
        wrapped(before, &self.item(row), after)
    }

    pub fn closing(&self, summary: &Summary) -> io::Result<Vec<u8>> {
        match self.format {
            Format::Json => wrapped(r#"],"summary":"#, summary, "}"),
            Format::Ndjson | Format::Csv => Ok(Vec::new()),
        }
    }

    fn item<'r>(&self, row: &Row<'r, Op::Output>) -> Item<'r, Op::Output> {
        let values = row.source.columns().iter().cloned().map(Value::from);
        Item {
            index: row.index,
            ok: row.outcome.is_ok(),
            line: row.source.line(),
            columns: self.header.iter().cloned().zip(values).collect(),
            duplicate_of: row.duplicate_of,
            result: row.outcome.as_ref().ok(),
            error: row.outcome.as_ref().err(),
        }
    }
}

fn wrapped(before: &str, value: &impl Serialize, after: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(1024);
    bytes.extend_from_slice(before.as_bytes());
    serde_json::to_writer(&mut bytes, value)?;
    bytes.extend_from_slice(after.as_bytes());
    Ok(bytes)
}
