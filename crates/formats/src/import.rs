//! Reads one puzzle, whatever its format.

use serde_json::Value;

use super::file::{Entry, Form, PuzzleFile, Record};
use super::imported::Imported;
use super::{arrays, grid, ipuz, iss, json, line, links, symbols};
use pencilmark_core::base::{Budget, Error, Place};
use pencilmark_core::puzzle::{Limits, read_document};

/// A link comes out unconfirmed.
pub fn import_text(text: &str, limits: Limits) -> Result<Imported, Error> {
    let text = text.trim_start_matches('\u{feff}');
    match symbols::bare_string(text.trim()) {
        Some(puzzle) => within_limits(Imported::new(puzzle, "plain"), limits),
        None if line::mentioned_link(text.trim()).is_some() => only_entry(text, limits),
        None if iss::recognises(text.trim()) => iss::read(text.trim(), limits),
        None if links::recognises_text(text.trim()) => {
            within_limits(links::read_text(text.trim(), limits)?, limits)
        }
        None => only_entry(text, limits),
    }
}

pub(crate) fn import_json(value: &Value, limits: Limits) -> Result<Imported, Error> {
    let may_be_record = value.is_object() && value.get("format_version").is_none();
    if may_be_record && let Some(record) = Record::of_json(&value.to_string()) {
        record.check()?;
        return import_text(&record.puzzle, limits);
    }
    let imported = match value {
        Value::String(text) => return import_text(text, limits),
        Value::Array(items) => Imported::new(arrays::read(items, limits)?, "array"),
        _ if ipuz::recognises(value) => Imported::new(ipuz::read(value, limits)?, "ipuz"),
        _ if links::recognises_object(value) => links::read_object(value, limits)?,
        _ => Imported::new(read_document(value, limits)?, "sudoku-puzzle"),
    };
    within_limits(imported, limits)
}

pub(crate) fn import_entry(entry: &Entry, limits: Limits) -> Result<Imported, Error> {
    let imported = match &entry.form {
        Form::Line => line::read(entry.text(), limits),
        Form::Json => json_entry(entry, limits),
        Form::Cell => cell_entry(entry, limits),
        Form::Grid(rows) => grid::read(rows, entry.text()),
        Form::Unreadable(error) => Err(error.clone()),
    };
    match &imported {
        Ok(read) => limits.check(&read.puzzle)?,
        Err(error) => return Err(error.clone().at(Place::Line(entry.line()))),
    }
    imported
}

fn json_entry(entry: &Entry, limits: Limits) -> Result<Imported, Error> {
    let value = json::parse(entry.text()).map_err(|error| {
        let place = Place::Line(entry.line() + error.line().saturating_sub(1));
        let message = error.to_string();
        let cause = message.split(" at line ").next().unwrap_or_default();
        Error::format(format!(
            "not valid JSON: {cause} at column {}",
            error.column()
        ))
        .at(place)
    })?;
    import_json(&value, limits)
}

fn cell_entry(entry: &Entry, limits: Limits) -> Result<Imported, Error> {
    let text = entry.text();
    line::refuse_spreadsheet_damage(text)?;
    if text.is_empty() {
        Err(Error::format("the row's puzzle column is empty"))
    } else if text.starts_with('{') {
        json_entry(entry, limits)
    } else if text.starts_with('[') || text.contains('\n') {
        // The lines within the cell are not the file's.
        only_entry(text, limits).map_err(|error| match error {
            Error::Format { .. } => Error::format(error.to_string()),
            other => other,
        })
    } else {
        line::read(text, limits)
    }
}

fn within_limits(imported: Imported, limits: Limits) -> Result<Imported, Error> {
    limits.check(&imported.puzzle)?;
    Ok(imported)
}

fn only_entry(text: &str, limits: Limits) -> Result<Imported, Error> {
    let mut entries = PuzzleFile::new(text.to_owned(), Budget::unlimited());
    let Some(first) = entries.next() else {
        return Err(Error::format("the text holds no puzzle"));
    };
    match (import_entry(&first, limits), entries.next()) {
        (Ok(imported), None) => Ok(imported),
        (Ok(_), Some(second)) => {
            import_entry(&second, limits)?;
            let message = "the text holds more than one puzzle; send it as a batch";
            Err(Error::format(message).at(Place::Line(second.line())))
        }
        (Err(error), _) => match grid::wrapped_string(text) {
            Some(puzzle) => within_limits(Imported::new(puzzle, "plain"), limits),
            None => Err(error),
        },
    }
}
