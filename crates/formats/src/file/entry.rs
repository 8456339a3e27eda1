//! One puzzle's share of a file, cut out but not yet read.

use std::iter::repeat;
use std::sync::OnceLock;

use pencilmark_core::base::Error;

/// Parts a row's columns. A file's line ends have become `\n`, so no column holds one.
const SEPARATOR: &str = "\r";

/// The text of one puzzle in a file. [`Importer::entry`](crate::Importer::entry) reads it,
/// which is the costly part, and may happen on any thread.
#[derive(Clone, Debug)]
pub struct Entry {
    line: usize,
    text: String,
    pub(crate) form: Form,
    /// Only those that the row has, in one string, so that it takes no more room than its text.
    columns: String,
    width: usize,
    padded_columns: OnceLock<Vec<String>>,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Line,
    Json,
    /// A catalogue's puzzle cell, or a record's puzzle.
    Cell,
    /// Each row with its line number.
    Grid(Vec<(usize, String)>),
    Unreadable(Error),
}

impl Entry {
    pub(super) fn new(line: usize, text: &str, form: Form) -> Self {
        Self {
            line,
            text: text.to_owned(),
            form,
            columns: String::new(),
            width: 0,
            padded_columns: OnceLock::new(),
        }
    }

    /// As a row of a catalogue that has `width` columns beside the puzzle's.
    pub(super) fn with_columns(self, columns: &[String], width: usize) -> Self {
        Self {
            columns: columns.join(SEPARATOR),
            width,
            ..self
        }
    }

    pub(super) fn lacking_rows(line: usize, text: &str, side: usize, rows: usize) -> Self {
        let message =
            format!("a grid with {side} cells in a row needs {side} rows, but there are {rows}");
        Self::unreadable(line, text, message)
    }

    pub(super) fn unreadable(line: usize, text: &str, message: String) -> Self {
        Self::new(line, text, Form::Unreadable(Error::format(message)))
    }

    /// The line where the puzzle starts, from 1; in a file that is one JSON list, its place there.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The puzzle as the file has it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// A catalogue's other columns or a record's other keys, one for each name of [`PuzzleFile::header`](super::PuzzleFile::header).
    pub fn columns(&self) -> &[String] {
        self.padded_columns
            .get_or_init(|| self.column_values().map(str::to_owned).collect())
    }

    /// The same without making the list, which the entry would keep.
    pub fn column_values(&self) -> impl Iterator<Item = &str> {
        let present = self.columns.split(SEPARATOR);
        present.chain(repeat("")).take(self.width)
    }
}
