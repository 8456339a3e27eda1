//! Catalogues: CSV or TSV with a puzzle in one column.

use serde::{Deserialize, Serialize};

use super::answers;
use super::column::{self, Evidence, weight};
use super::csv::Csv;
use super::cursor::{Cursor, trimmed};
use super::entry::{Entry, Form};
use crate::{bars, grid, iss, solo};

/// How many records decide whether a file is a catalogue.
const SAMPLE: usize = 30;

/// How a catalogue was written, so that its results can be written alike.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Dialect {
    /// What parts the columns.
    pub separator: char,
    /// Whether the file starts with a byte-order mark.
    pub has_byte_order_mark: bool,
    /// The names of all columns; empty strings if the file has no header.
    pub names: Vec<String>,
    /// The place of the puzzles among them, from 0.
    pub puzzle_column: usize,
}

#[derive(Clone, Debug)]
pub(super) struct Sheet {
    csv: Csv,
    pub dialect: Dialect,
    /// The names of the other columns; empty strings if the file has no header.
    pub header: Vec<String>,
}

struct Record<'a> {
    fields: Vec<String>,
    start: Cursor<'a>,
    end: Cursor<'a>,
}

impl Sheet {
    /// The catalogue's layout and the place of its first row, if the file is one.
    pub fn detect(start: Cursor) -> Option<(Self, Cursor)> {
        let mut end = start;
        (0..SAMPLE).for_each(|_| end.skip_line());
        let first_lines = &start.rest[..start.rest.len() - end.rest.len()];
        let is_used = |&delimiter: &char| first_lines.contains(delimiter);
        let mut delimiters = ['\t', ',', ';', '|'].into_iter().filter(is_used);
        delimiters.find_map(|delimiter| Self::detect_with(start, delimiter))
    }

    fn detect_with(mut cursor: Cursor, delimiter: char) -> Option<(Self, Cursor)> {
        let mut csv = Csv::new(delimiter);
        let records = std::iter::from_fn(|| next_record(&mut cursor, &mut csv));
        let mut records: Vec<Record> = records.take(SAMPLE).collect();
        let is_json = |record: &Record| record.start.rest.trim_start().starts_with(['{', '[']);
        records.retain(|record| !is_json(record));
        let width = records.iter().map(|record| record.fields.len()).max()?;
        let column = puzzle_column(&records, width).filter(|_| width > 1)?;

        let has_puzzle = |record: &Record| record.fields.iter().any(|field| weight(field) > 0);
        let preamble = &records[..records.iter().position(has_puzzle).unwrap_or(records.len())];
        let is_named = |record: &&Record| record.fields.len() > 1 && names_puzzles(record, column);
        let is_full =
            |record: &&Record| record.fields.iter().filter(|name| !name.is_empty()).count() > 1;
        let header = preamble
            .iter()
            .rfind(is_named)
            .or(preamble.last().filter(is_full));
        let rows = &records[preamble.len()..];
        let is_listing = |record: &&Record| record.fields.len() > 1 && has_puzzle(record);
        let in_columns = rows.iter().filter(is_listing).count();
        let is_whole = |record: &Record| record.start.peek().is_some_and(has_own_separators);
        if header.is_none() && (in_columns * 2 <= rows.len() || rows.iter().any(is_whole)) {
            return None;
        }
        let mut names = header
            .map(|record| record.fields.clone())
            .unwrap_or_default();
        names.resize(width, String::new());
        let dialect = Dialect {
            separator: delimiter,
            has_byte_order_mark: false,
            names: names.clone(),
            puzzle_column: column,
        };
        names.remove(column);
        let first_row = header
            .map(|record| record.end)
            .or(rows.first().map(|record| record.start))?;
        Some((
            Self {
                csv,
                dialect,
                header: names,
            },
            first_row,
        ))
    }

    pub fn next_entry(&mut self, cursor: &mut Cursor) -> Option<Entry> {
        let Record {
            mut fields, start, ..
        } = next_record(cursor, &mut self.csv)?;
        // A row without separators is a puzzle alone, or else an error of its own.
        let column = if fields.len() == 1 {
            0
        } else {
            self.dialect.puzzle_column
        };
        let text = match column < fields.len() {
            true => fields.remove(column),
            false => String::new(),
        };
        let width = self.header.len();
        if fields.len() > width {
            let overflow = fields.split_off(width - 1);
            fields.push(overflow.join(&self.csv.delimiter.to_string()));
        }
        Some(Entry::new(start.line, &text, Form::Cell).with_columns(&fields, width))
    }
}

/// The column that looks most like puzzles, or else the one that is named so.
fn puzzle_column(records: &[Record], width: usize) -> Option<usize> {
    let mut columns = vec![Evidence::default(); width];
    for record in records {
        for (column, field) in columns.iter_mut().zip(&record.fields) {
            column.add_field(field);
            if record.fields.len() > 1 {
                column.add_name(field);
            }
        }
    }
    let is_grid = || {
        records
            .iter()
            .any(|record| record.start.peek().and_then(grid::row_cells).is_some())
    };
    let best = column::best(&columns)?;
    (columns[best].weight > 0 || columns[best].is_named() && !is_grid()).then_some(best)
}

fn names_puzzles(record: &Record, column: usize) -> bool {
    (record.fields.get(column)).is_some_and(|name| column::is_puzzle_name(name))
}

/// Whether the separators in a line may belong to its puzzle, as in a killer's link.
fn has_own_separators(line: &str) -> bool {
    line.split_whitespace().any(|word| {
        let is_killer = word.contains("bd=") && word.to_ascii_lowercase().contains("killer");
        let id = word.rsplit_once("solo.html#").map_or(word, |(_, id)| id);
        let is_link = is_killer || word.contains("/scf") || iss::is_link(word);
        word.contains([',', ';', '|']) && (is_link || solo::recognises(id))
    })
}

/// The next record that is neither empty nor a comment.
fn next_record<'a>(cursor: &mut Cursor<'a>, csv: &mut Csv) -> Option<Record<'a>> {
    loop {
        let line = trimmed(cursor.peek()?);
        // `#` also heads a column of numbers, and starts each of them or an error such as `#N/A`.
        let is_in_value = |symbol: char| symbol.is_ascii_graphic() && !symbol.is_lowercase();
        let is_value = |rest: &str| {
            rest.split_once(csv.delimiter)
                .is_some_and(|(id, _)| id.len() < 9 && id.chars().all(is_in_value))
        };
        let is_comment = line.strip_prefix('#').is_some_and(|rest| !is_value(rest));
        if line.is_empty() || is_comment || line.starts_with("```") || bars::is_ruler(line) {
            cursor.skip_line();
            continue;
        }
        let start = *cursor;
        let fields = csv.fields(cursor);
        let is_statistic = matches!(&fields[..], [text] if answers::is_statistic(text));
        if !is_statistic && fields.iter().any(|field| !field.is_empty()) {
            return Some(Record {
                fields,
                start,
                end: *cursor,
            });
        }
    }
}
