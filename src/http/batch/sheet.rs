//! A batch's results as CSV that a spreadsheet opens without running or rounding anything.

use std::borrow::Cow;
use std::io;
use std::marker::PhantomData;

use pencilmark_engine::{Dialect, ExportFormat, export, read_json};
use serde_json::Value;

use super::items::distinct_names;
use super::operation::{Operation, plain_cell};

/// A spreadsheet rounds a number with more digits than this.
const EXACT_DIGITS: usize = 15;

pub struct Sheet<'a, Op> {
    catalogue: &'a [String],
    /// If there is one, the sheet is the catalogue as it came, with the results added.
    dialect: Option<&'a Dialect>,
    keys: Vec<String>,
    operation: PhantomData<fn() -> Op>,
}

impl<'a, Op: Operation> Sheet<'a, Op> {
    pub fn new(
        catalogue: &'a [String],
        dialect: Option<&'a Dialect>,
        options: &Op::Options,
    ) -> Self {
        Self {
            catalogue,
            dialect,
            keys: Op::columns(options),
            operation: PhantomData,
        }
    }

    pub fn heading(&self) -> io::Result<Vec<u8>> {
        let mut results = self.keys.clone();
        results.extend(Op::FLAGS_DUPLICATES.then(|| "duplicate_of".to_owned()));
        results.extend(["error".to_owned(), "detail".to_owned()]);
        match self.dialect {
            Some(dialect) => heading_like(dialect, results),
            None => usual_heading(self.catalogue, &results),
        }
    }

    pub fn write(&self, row: &SheetRow) -> io::Result<Vec<u8>> {
        let mut cells = row.columns.to_vec();
        cells.resize(self.catalogue.len(), String::new());
        if let Some(dialect) = self.dialect {
            cells.insert(dialect.puzzle_column, one_line(row.input));
        } else {
            cells.insert(0, row.index.to_string());
            cells.push(one_line(row.input));
        }
        cells.extend(self.keys.iter().map(|key| Op::cell(key, &row.result[key])));
        if Op::FLAGS_DUPLICATES {
            cells.push(plain_cell(&row.duplicate_of.into()));
        }
        cells.extend(error_cells(row.error));
        record(
            &cells,
            self.dialect.map_or(',', |dialect| dialect.separator),
        )
    }
}

/// Programs look our columns up by name, so it is the catalogue's that give way.
fn usual_heading(catalogue: &[String], results: &[String]) -> io::Result<Vec<u8>> {
    let [index, input] = ["index", "input"].map(String::from);
    let is_ours = |name: &String| *name == index || *name == input || results.contains(name);
    let theirs = Vec::from_iter(catalogue.iter().map(|name| match is_ours(name) {
        true => format!("input_{name}"),
        false => name.clone(),
    }));
    let names = [&[index][..], &theirs, &[input], results].concat();
    record(&distinct_names(&names), ',')
}

/// Here the catalogue keeps its names, and ours give way.
fn heading_like(dialect: &Dialect, results: Vec<String>) -> io::Result<Vec<u8>> {
    let mut names = dialect.names.clone();
    for mut name in results {
        while names.contains(&name) {
            name = format!("result_{name}");
        }
        names.push(name);
    }
    let mark = if dialect.has_byte_order_mark {
        "\u{feff}"
    } else {
        ""
    };
    Ok([mark.as_bytes(), &record(&names, dialect.separator)?].concat())
}

/// A row with its outcome as JSON: one of `result` and `error` is null.
pub struct SheetRow<'a> {
    pub index: usize,
    pub columns: &'a [String],
    pub input: &'a str,
    pub duplicate_of: Option<usize>,
    pub result: &'a Value,
    pub error: &'a Value,
}

/// The sheet of a spec's results, whose cards are shown as `Rating` shows them.
pub struct SeriesSheet<Rating> {
    keys: Vec<String>,
    rating: PhantomData<fn() -> Rating>,
}

impl<Rating: Operation> SeriesSheet<Rating> {
    pub fn new(keys: Vec<String>) -> Self {
        let rating = PhantomData;
        Self { keys, rating }
    }

    pub fn heading(&self) -> io::Result<Vec<u8>> {
        let before = ["index", "puzzle", "givens"].map(String::from);
        let after = ["seed", "error", "detail"].map(String::from);
        record(&[&before, self.keys.as_slice(), &after].concat(), ',')
    }

    /// `item` is as the batch's JSON has it.
    pub fn row(&self, item: &Value) -> io::Result<Vec<u8>> {
        let [puzzle, card, info] = ["puzzle", "card", "info"].map(|key| &item["result"][key]);
        let plain = read_json(puzzle).and_then(|puzzle| export(&puzzle, ExportFormat::Plain));
        let mut cells = vec![
            plain_cell(&item["index"]),
            plain.unwrap_or_else(|_| plain_cell(puzzle)),
            plain_cell(&info["givens"]),
        ];
        cells.extend(self.keys.iter().map(|key| Rating::cell(key, &card[key])));
        cells.push(plain_cell(&info["seed"]));
        cells.extend(error_cells(&item["error"]));
        record(&cells, ',')
    }
}

fn error_cells(problem: &Value) -> [String; 2] {
    ["code", "detail"].map(|key| plain_cell(&problem[key]))
}

/// A puzzle as it was sent, without a JSON string's quotes or a document's layout.
fn one_line(text: &str) -> String {
    // The tree of a larger one, refused for its size, could take a hundred times that.
    const MAX_PARSED_BYTES: usize = 2 << 20;
    if text.len() > MAX_PARSED_BYTES {
        return text.trim().to_owned();
    }
    match serde_json::from_str(text) {
        Ok(Value::Number(_)) | Err(_) => text.trim().to_owned(),
        Ok(json) => plain_cell(&json),
    }
}

fn record(cells: &[String], separator: char) -> io::Result<Vec<u8>> {
    let mut writer = csv::WriterBuilder::new()
        .delimiter(separator as u8)
        .terminator(csv::Terminator::CRLF)
        .buffer_capacity(512)
        .from_writer(Vec::new());
    for cell in cells {
        writer.write_field(as_text(cell).as_bytes())?;
    }
    writer.write_record(None::<&[u8]>)?;
    writer.into_inner().map_err(|error| error.into_error())
}

/// Puts an apostrophe before what a spreadsheet would run as a formula or round as a number.
fn as_text(cell: &str) -> Cow<'_, str> {
    let is_number = cell.parse::<f64>().is_ok_and(f64::is_finite);
    let is_changed = if is_number {
        let digits = cell.bytes().filter(u8::is_ascii_digit);
        cell.starts_with('+') || digits.count() > EXACT_DIGITS
    } else {
        cell.starts_with(['\t', '\r', '\n'])
            || cell.trim_start().starts_with(['=', '+', '-', '@'])
            || cell.len() > EXACT_DIGITS && cell.bytes().all(|byte| byte.is_ascii_digit())
    };
    if is_changed {
        format!("'{cell}").into()
    } else {
        cell.into()
    }
}
