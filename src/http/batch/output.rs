//! Writes a batch's results piece by piece, in the format that the client accepts.

use std::io;

use axum::http::{HeaderMap, header};
use serde::Serialize;
use serde_json::{Map, Value};

use super::items::{Items, Source};
use super::operation::{Operation, Summary};
use super::sheet::{Sheet, SheetRow};
use crate::http::problem::Problem;
use crate::http::reply::JSON;

pub const NDJSON: &str = "application/x-ndjson";
pub const CSV: &str = "text/csv";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Ndjson,
    /// `like_input` is `Accept: text/csv; dialect=input`.
    Csv {
        like_input: bool,
    },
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
            CSV => Self::Csv {
                like_input: parts
                    .clone()
                    .any(|part| part.eq_ignore_ascii_case("dialect=input")),
            },
            _ => return None,
        };
        let weight = parts.find_map(|part| part.strip_prefix("q=")?.parse().ok());
        Some((format, weight.unwrap_or(1.0)))
    }

    pub fn is_like_input(self) -> bool {
        self == Self::Csv { like_input: true }
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Json => JSON,
            Self::Ndjson => NDJSON,
            Self::Csv { .. } => "text/csv; charset=utf-8; header=present",
        }
    }

    pub fn opening(self, heading: impl FnOnce() -> io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
        match self {
            Self::Json => Ok(br#"{"results":["#.into()),
            Self::Ndjson => Ok(Vec::new()),
            Self::Csv { .. } => heading(),
        }
    }

    pub fn row(
        self,
        item: &Item<impl Serialize>,
        in_sheet: impl FnOnce() -> io::Result<Vec<u8>>,
    ) -> io::Result<Vec<u8>> {
        match self {
            Self::Json if item.index == 0 => wrapped("", item, ""),
            Self::Json => wrapped(",", item, ""),
            Self::Ndjson => wrapped("", item, "\n"),
            Self::Csv { .. } => in_sheet(),
        }
    }

    pub fn closing(self, summary: &Summary) -> io::Result<Vec<u8>> {
        match self {
            Self::Json => wrapped(r#"],"summary":"#, summary, "}"),
            Self::Ndjson | Self::Csv { .. } => Ok(Vec::new()),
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
pub struct Item<'a, T> {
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

impl<'a, T> Item<'a, T> {
    pub fn new(index: usize, outcome: &'a Result<T, Problem>) -> Self {
        Self {
            index,
            ok: outcome.is_ok(),
            line: None,
            columns: Map::new(),
            duplicate_of: None,
            result: outcome.as_ref().ok(),
            error: outcome.as_ref().err(),
        }
    }
}

pub struct Writer<'a, Op> {
    format: Format,
    header: &'a [String],
    sheet: Sheet<'a, Op>,
}

impl<'a, Op: Operation> Writer<'a, Op> {
    pub fn new(format: Format, items: &'a Items, options: &Op::Options) -> Self {
        let dialect = items.dialect.as_ref().filter(|_| format.is_like_input());
        Self {
            format,
            header: &items.header,
            sheet: Sheet::new(&items.header, dialect, options),
        }
    }

    pub fn opening(&self) -> io::Result<Vec<u8>> {
        self.format.opening(|| self.sheet.heading())
    }

    pub fn row(&self, row: &Row<Op::Output>) -> io::Result<Vec<u8>> {
        let values = row.source.columns().into_iter().map(Value::from);
        let item = Item {
            line: row.source.line(),
            columns: self.header.iter().cloned().zip(values).collect(),
            duplicate_of: row.duplicate_of,
            ..Item::new(row.index, row.outcome)
        };
        self.format.row(&item, || self.sheet_row(row))
    }

    fn sheet_row(&self, row: &Row<Op::Output>) -> io::Result<Vec<u8>> {
        self.sheet.write(&SheetRow {
            index: row.index,
            columns: &row.source.columns(),
            input: row.source.text(),
            duplicate_of: row.duplicate_of,
            result: &serde_json::to_value(row.outcome.as_ref().ok())?,
            error: &serde_json::to_value(row.outcome.as_ref().err())?,
        })
    }
}

fn wrapped(before: &str, value: &impl Serialize, after: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(1024);
    bytes.extend_from_slice(before.as_bytes());
    serde_json::to_writer(&mut bytes, value)?;
    bytes.extend_from_slice(after.as_bytes());
    Ok(bytes)
}
