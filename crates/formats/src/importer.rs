//! Reads a puzzle in any format, and confirms by solving it that a link was translated exactly.

use serde::Serialize;
use serde_json::Value;

use crate::file::Entry;
use crate::import::{import_entry, import_json, import_text};
use crate::imported::Imported;
use crate::links::{self, LinkReading, recognises_text as is_link};
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::puzzle::{Limits, Puzzle};
use pencilmark_search::solve;

/// Reads one puzzle from text in any format, JSON and links included, within the default [`Limits`].
///
/// Confirming a link takes as long as solving it; an [`Importer`] can limit that time.
pub fn read_text(text: &str) -> Result<Puzzle, Error> {
    Ok(Importer::default().text(text, &Budget::unlimited())?.puzzle)
}

/// Reads one puzzle from a document, an ipuz or f-puzzles object, an array of cells or of rows, or
/// a string in any text format, within the default [`Limits`].
pub fn read_json(value: &Value) -> Result<Puzzle, Error> {
    Ok(Importer::default()
        .json(value, &Budget::unlimited())?
        .puzzle)
}

/// Reads puzzles in any format. It does no I/O: see [`RemoteLink`](crate::RemoteLink) for the links
/// that need some.
///
/// A link is translated exactly or refused with [`Error::NotSupported`]. It must agree with the
/// solution that it states, and if its rules were read from drawings or prose it must have just
/// one, or it is [`Error::NotUnique`]. That takes solving it, so the budget's end is
/// [`Error::Undecided`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Importer {
    /// The largest puzzle to accept.
    pub limits: Limits,
    /// Keep what is understood of a link, and list the rest in [`Imported::dropped`].
    pub lenient: bool,
    /// Propose readings for what a link leaves unread, and keep them in [`Imported::inferred`] if
    /// they give one solution, which must be the source's own if it states one.
    pub infer: bool,
    /// Take a link that is understood whole however many solutions it has. A solution that breaks
    /// its rules, and fog without a solution, go to [`Imported::dropped`].
    pub draft: bool,
}

/// An [`Importer`] that has been told what parts of a link mean.
#[derive(Clone, Copy, Debug)]
pub struct GuidedImporter<'a> {
    importer: Importer,
    readings: &'a [LinkReading],
}

/// What solving a puzzle showed. `verified`: it has one solution, which its source states too.
/// `unique`: it has one solution, and its source states none or a different one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ImportCheck {
    /// One solution, the stated one.
    Verified,
    /// One solution.
    Unique,
    /// Several solutions.
    NotUnique,
    /// No solution.
    NoSolution,
    /// The budget ended first.
    Undecided,
}

impl Importer {
    /// A strict importer.
    pub fn new(limits: Limits) -> Self {
        Self {
            limits,
            ..Self::default()
        }
    }

    /// The same importer, with readings. Those that name nothing in a link are not used on it.
    pub fn with_readings(self, readings: &[LinkReading]) -> GuidedImporter<'_> {
        GuidedImporter {
            importer: self,
            readings,
        }
    }

    /// Like [`read_text`], with the name of the format.
    pub fn text(self, text: &str, budget: &Budget) -> Result<Imported, Error> {
        self.with_readings(&[]).text(text, budget)
    }

    /// Like [`read_json`], with the name of the format.
    pub fn json(self, value: &Value, budget: &Budget) -> Result<Imported, Error> {
        self.with_readings(&[]).json(value, budget)
    }

    /// Reads one puzzle of a file.
    pub fn entry(self, entry: &Entry, budget: &Budget) -> Result<Imported, Error> {
        self.with_readings(&[]).entry(entry, budget)
    }

    /// Reads what fetching `link` led to: SudokuPad's data, or a link that holds its puzzle.
    /// `link` is kept as the puzzle's `meta.url`.
    pub fn fetched(self, link: &str, body: &str, budget: &Budget) -> Result<Imported, Error> {
        self.with_readings(&[]).fetched(link, body, budget)
    }
}

impl GuidedImporter<'_> {
    /// Like [`Importer::text`].
    pub fn text(self, text: &str, budget: &Budget) -> Result<Imported, Error> {
        self.confirm(import_text(text, self.importer.limits)?, budget)
    }

    /// Like [`Importer::json`].
    pub fn json(self, value: &Value, budget: &Budget) -> Result<Imported, Error> {
        self.confirm(import_json(value, self.importer.limits)?, budget)
    }

    /// Like [`Importer::entry`].
    pub fn entry(self, entry: &Entry, budget: &Budget) -> Result<Imported, Error> {
        // A puzzle is large enough for each move to show in the time of an easy classic.
        match import_entry(entry, self.importer.limits) {
            Ok(link) if link.unconfirmed.is_some() => self.confirm(link, budget),
            other => other,
        }
    }

    /// Like [`Importer::fetched`].
    pub fn fetched(self, link: &str, body: &str, budget: &Budget) -> Result<Imported, Error> {
        let body = body.trim_start_matches('\u{feff}').trim();
        if !body.starts_with('{') && !is_link(body) {
            return Err(Error::format("the site's answer is not a puzzle"));
        }
        let mut imported = self.text(body, budget)?;
        imported
            .puzzle
            .meta
            .insert("url".to_owned(), link.trim().into());
        Ok(imported)
    }

    fn confirm(self, mut imported: Imported, budget: &Budget) -> Result<Imported, Error> {
        let Some(link) = imported.unconfirmed.take() else {
            return Ok(imported);
        };
        let Importer {
            limits,
            lenient,
            infer,
            draft,
        } = self.importer;
        let mut link = *link;
        link.source.puzzle.meta.extend(imported.puzzle.meta.clone());
        link.draft.puzzle.meta = imported.puzzle.meta;
        if !self.readings.is_empty() {
            link.draft = links::translate(&link.source, self.readings, limits)?;
        }
        if infer {
            match links::infer(&link, self.readings, limits, budget) {
                Err(Error::NotSupported { .. } | Error::NotUnique { .. }) if lenient => {}
                outcome => return outcome,
            }
        }
        let lenient = lenient || draft && link.draft.dropped.is_empty();
        link.draft.confirm(lenient, budget)
    }
}

impl Imported {
    /// Solves the puzzle, unless reading it did, and compares the result with the solution that
    /// it states.
    pub fn check(&self, budget: &Budget) -> Result<ImportCheck, Error> {
        let stated = self.puzzle.stated_solution();
        match stated {
            Some(_) if self.is_unique => return Ok(ImportCheck::Verified),
            None if self.is_unique => return Ok(ImportCheck::Unique),
            _ => {}
        }
        match solve(&self.puzzle, budget) {
            Ok(solved) if stated.as_ref() == Some(&solved.solution) => Ok(ImportCheck::Verified),
            Ok(_) => Ok(ImportCheck::Unique),
            Err(Error::NotUnique { .. }) => Ok(ImportCheck::NotUnique),
            Err(Error::NoSolution { .. }) => Ok(ImportCheck::NoSolution),
            Err(Error::Undecided { .. }) => Ok(ImportCheck::Undecided),
            Err(other) => Err(other),
        }
    }
}
