//! Reads one puzzle, whatever its format.

use serde_json::Value;

use super::file::PuzzleFile;
use super::{arrays, grid, ipuz, links, symbols};
use crate::base::{Error, Place};
use crate::puzzle::{Limits, Puzzle, read_document};

/// A puzzle, and the format that it came in.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Imported {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// Such as `sudoku-puzzle`, `plain`, `grid`, `pencil-marks`, `hodoku`, `sudokuwiki`, `ipuz`,
    /// `array`, `sudokupad`, `fpuzzles`, `penpa` or `sudokumaker`.
    pub source_format: &'static str,
    /// The parts of a link that a lenient [`Importer`](crate::Importer) left out, in words.
    pub dropped: Vec<String>,
    pub(crate) unconfirmed: Option<links::Unconfirmed>,
    /// Whether reading the puzzle has already proved it unique.
    pub(crate) is_unique: bool,
}

impl Imported {
    pub(crate) fn new(puzzle: Puzzle, source_format: &'static str) -> Self {
        Self {
            puzzle,
            source_format,
            dropped: Vec::new(),
            unconfirmed: None,
            is_unique: false,
        }
    }
}

impl Limits {
    /// A link comes out unconfirmed.
    pub(crate) fn import_text(self, text: &str) -> Result<Imported, Error> {
        let text = text.trim_start_matches('\u{feff}');
        match symbols::bare_string(text.trim()) {
            Some(puzzle) => self.admit(Imported::new(puzzle, "plain")),
            None if links::recognises_text(text.trim()) => {
                self.admit(links::read_text(text.trim(), self)?)
            }
            None => self.only_entry(text),
        }
    }

    pub(crate) fn import_json(self, value: &Value) -> Result<Imported, Error> {
        let imported = match value {
            Value::String(text) => return self.import_text(text),
            Value::Array(items) => Imported::new(arrays::read(items, self)?, "array"),
            _ if ipuz::recognises(value) => Imported::new(ipuz::read(value, self)?, "ipuz"),
            _ if links::recognises_object(value) => links::read_object(value, self)?,
            _ => Imported::new(read_document(value, self)?, "sudoku-puzzle"),
        };
        self.admit(imported)
    }

    pub(super) fn admit(self, imported: Imported) -> Result<Imported, Error> {
        self.check(&imported.puzzle)?;
        Ok(imported)
    }

    fn only_entry(self, text: &str) -> Result<Imported, Error> {
        let mut entries = PuzzleFile::new(text.to_owned());
        let Some(first) = entries.next() else {
            return Err(Error::format("the text holds no puzzle"));
        };
        match (first.read(self), entries.next()) {
            (Ok(imported), None) => Ok(imported),
            (Ok(_), Some(second)) => {
                second.read(self)?;
                let message = "the text holds more than one puzzle; send it as a batch";
                Err(Error::format(message).at(Place::Line(second.line())))
            }
            (Err(error), _) => match grid::wrapped_string(text) {
                Some(puzzle) => self.admit(Imported::new(puzzle, "plain")),
                None => Err(error),
            },
        }
    }
}
