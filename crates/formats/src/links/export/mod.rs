//! Writes a puzzle as a playable link, which is read back as the same puzzle.

mod captions;
mod fpuzzles;
mod fpuzzles_grid;
mod shapes;
mod sudokupad;

use serde_json::Value;

use super::codec::{limits, lz_string};
use super::read::read_object;
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{Limits, Puzzle};

/// Each becomes a few values of JSON, so they are counted before any is built.
const MOST_CELLS_DRAWN: usize = 50_000;

pub(crate) fn fpuzzles_link(puzzle: &Puzzle) -> Result<String, Error> {
    check_cells(puzzle)?;
    let payload = pack(&typed_data(puzzle)?)?;
    Ok(format!("https://www.f-puzzles.com/?load={payload}"))
}

/// SudokuPad checks typed rules as one plays, so they are preferred to drawings.
pub(crate) fn sudokupad_link(puzzle: &Puzzle) -> Result<String, Error> {
    check_cells(puzzle)?;
    let (prefix, data) = match typed_data(puzzle) {
        Ok(data) if !has_short_region(&data) => ("fpuzzles", data),
        _ => ("scl", sudokupad::write(puzzle)),
    };
    Ok(format!("https://sudokupad.app/{prefix}{}", pack(&data)?))
}

/// SudokuPad takes an `extraregion` of n cells to hold 1 to n.
fn has_short_region(data: &Value) -> bool {
    let mut regions = data["extraregion"].as_array().into_iter().flatten();
    regions.any(|region| data["size"] != region["cells"].as_array().map_or(0, Vec::len))
}

/// Its rules text and its colours must say what its types do, which reading it back shows.
fn typed_data(puzzle: &Puzzle) -> Result<Value, Error> {
    let data = fpuzzles::write(puzzle)?;
    let read = read_object(&data, Limits::default())?;
    let is_typed = read
        .unconfirmed
        .is_some_and(|read| !read.draft.must_be_unique);
    if !is_typed || !read.dropped.is_empty() {
        return Err(fpuzzles_grid::refusal(
            "these clues so that they can be told apart",
        ));
    }
    Ok(data)
}

fn check_cells(puzzle: &Puzzle) -> Result<(), Error> {
    let in_houses: usize = puzzle.houses().iter().map(|house| house.cells.len()).sum();
    let in_clues: usize = puzzle.rules().map(|rule| rule.listed_cells().len()).sum();
    let cells = in_houses + in_clues;
    if cells > MOST_CELLS_DRAWN {
        return Err(Error::too_large(format!(
            "the puzzle's houses and clues cover {cells} cells in all; the limit for a link is \
             {MOST_CELLS_DRAWN}"
        )));
    }
    Ok(())
}

fn pack(data: &Value) -> Result<String, Error> {
    let text = data.to_string();
    limits::check_size(&text).map_err(|_| {
        Error::too_large(format!(
            "the puzzle is too large for a link, which holds {} MiB and {} values",
            limits::MAX_DECODED >> 20,
            limits::MAX_VALUES
        ))
    })?;
    Ok(lz_string::compress(&text))
}

#[cfg(test)]
mod tests;
