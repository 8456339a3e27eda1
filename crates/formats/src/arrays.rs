//! Classic puzzles as JSON arrays: all cells in one, or one for each row.

use serde_json::Value;

use super::{alphabet, symbols};
use pencilmark_core::base::{Digit, Error};
use pencilmark_core::puzzle::{Limits, Puzzle, Under, excerpt, whole_number};

pub(super) fn read(items: &[Value], limits: Limits) -> Result<Puzzle, Error> {
    let side = if is_rows(items) {
        items.len()
    } else {
        items.len().isqrt()
    };
    limits.check_digits(side)?;
    if let Some(givens) = in_other_alphabet(items, side)? {
        return Ok(Puzzle::classic(
            symbols::shape_or_error(givens.len())?,
            givens,
        ));
    }
    let cells = |values: &[Value]| -> Result<Vec<Digit>, Error> {
        values
            .iter()
            .enumerate()
            .map(|(index, value)| cell(value, side).under(index))
            .collect()
    };
    if !is_rows(items) {
        return Ok(Puzzle::classic(
            symbols::shape_or_error(items.len())?,
            cells(items)?,
        ));
    }
    let mut givens = Vec::new();
    for (index, row) in items.iter().enumerate() {
        let row = match row {
            Value::Array(values) => cells(values),
            Value::String(text) => cells(&Vec::from_iter(
                text.chars()
                    .take(side + 1)
                    .map(|symbol| symbol.to_string().into()),
            )),
            _ => Ok(Vec::new()),
        };
        let row = row.under(index)?;
        if row.len() != side {
            let message = format!(
                "row {} must have {side} cells, as there are {side} rows",
                index + 1
            );
            return Err(Error::format(message).under(index));
        }
        givens.extend(row);
    }
    Ok(Puzzle::classic(
        symbols::shape_or_error(givens.len())?,
        givens,
    ))
}

/// `None` also for an array of the wrong shape, whose fault is found later.
fn in_other_alphabet(items: &[Value], side: usize) -> Result<Option<Vec<Digit>>, Error> {
    let text = |cell: &Value| {
        cell.as_str()
            .map_or_else(|| cell.to_string(), str::to_owned)
    };
    let row = |row: &Value| match row {
        Value::Array(cells) if cells.len() == side => cells.iter().map(text).collect(),
        Value::String(cells) if cells.len() == side => cells.chars().map(String::from).collect(),
        _ => Vec::new(),
    };
    let cells: Vec<String> = match is_rows(items) {
        true => items.iter().flat_map(row).collect(),
        false => items.iter().map(text).collect(),
    };
    if cells.len() != side * side {
        return Ok(None);
    }
    alphabet::givens(&Vec::from_iter(cells.iter().map(String::as_str)))
}

fn is_rows(items: &[Value]) -> bool {
    items
        .first()
        .is_some_and(|first| first.is_array() || first.as_str().is_some_and(|text| text.len() >= 4))
}

fn cell(value: &Value, side: usize) -> Result<Digit, Error> {
    let digit = match value {
        Value::Null => Some(0),
        Value::String(text) => match text.trim() {
            "" => Some(0),
            text => text
                .parse()
                .ok()
                .or_else(|| symbols::value(text.parse().ok()?).map(usize::from)),
        },
        _ => whole_number(value).ok(),
    };
    digit
        .filter(|&digit| digit <= side)
        .map(|digit| digit as Digit)
        .ok_or_else(|| {
            let found = excerpt(&value.to_string());
            Error::format(format!(
                "expected a digit from 1 to {side}, or 0 or null for a blank, found {found}"
            ))
        })
}
