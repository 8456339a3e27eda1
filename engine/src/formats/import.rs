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
    /// Such as `sudoku-puzzle`, `plain`, `grid`, `pencil-marks`, `hodoku`, `sudokuwiki`, `ipuz`
    /// or `array`.
    pub source_format: &'static str,
}

impl Imported {
    pub(crate) fn new(puzzle: Puzzle, source_format: &'static str) -> Self {
        Self {
            puzzle,
            source_format,
        }
    }
}

/// Reads one puzzle from text in any format, JSON included, within the default [`Limits`].
pub fn read_text(text: &str) -> Result<Puzzle, Error> {
    Ok(Limits::default().import_text(text)?.puzzle)
}

/// Reads one puzzle from a document, an ipuz object, an array of cells or of rows, or a string
/// in any text format, within the default [`Limits`].
pub fn read_json(value: &Value) -> Result<Puzzle, Error> {
    Ok(Limits::default().import_json(value)?.puzzle)
}

impl Limits {
    /// Like [`read_text`], within these limits and with the name of the format.
    pub fn import_text(self, text: &str) -> Result<Imported, Error> {
        let text = text.trim_start_matches('\u{feff}');
        match symbols::bare_string(text.trim()) {
            Some(puzzle) => self.admit(Imported::new(puzzle, "plain")),
            None => self.only_entry(text),
        }
    }

    /// Like [`read_json`], within these limits and with the name of the format.
    pub fn import_json(self, value: &Value) -> Result<Imported, Error> {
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
