//! Gathers rows into grids.

use super::cursor::{Cursor, Kind, trimmed};
use super::entry::{Entry, Form};
use crate::{grid, line, symbols};

/// Bounds the rows held at once. Every standard side divides it, so no grid is cut.
const LONGEST_BLOCK: usize = 25_200;

struct Row<'a> {
    line: usize,
    text: &'a str,
    /// The file from this row on.
    rest: &'a str,
    width: usize,
    /// Only dashes: a ruler, unless the grid writes its blanks so.
    is_dashes: bool,
}

impl Row<'_> {
    /// A spreadsheet's empty row, which may be a row of blanks or just a gap.
    fn is_empty(&self) -> bool {
        grid::is_empty_row(self.text)
    }

    fn is_small_puzzle(&self) -> bool {
        self.width == 16 && line::read(trimmed(self.text), Default::default()).is_ok()
    }

    fn as_line(&self) -> Entry {
        Entry::new(self.line, trimmed(self.text), Form::Line)
    }
}

/// The entries that the rows from `cursor` on make up.
pub(super) fn gather(cursor: &mut Cursor) -> Vec<Entry> {
    let mut rows = block(cursor);
    if rows.iter().all(Row::is_empty) {
        return Vec::new();
    }
    // A line of 16 cells is a 4x4 puzzle, unless its neighbours show it to be part of a 16x16.
    let small_puzzles = rows.iter().filter(|row| row.is_small_puzzle()).count();
    if small_puzzles * 2 > rows.len() && !(rows.len() == 16 && small_puzzles < 16) {
        return rows.iter().map(Row::as_line).collect();
    }
    let side = usual_width(&rows);
    if symbols::shape_of_side(side).is_none() {
        return rows.iter().map(Row::as_line).collect();
    }
    let is_empty_header = |rows: &[Row]| rows[0].is_empty() && rows[1].line > rows[0].line + 1;
    if rows.len() > side
        && rows.len() % side == 1
        && (rows[0].width != side || is_empty_header(&rows))
    {
        // A title made of digits, such as a date, or the header that a Markdown table must have.
        rows.remove(0);
    }
    join_bands(&mut rows, side, cursor);
    if !rows.len().is_multiple_of(side) {
        drop_gaps(&mut rows, side);
    }
    if !rows.len().is_multiple_of(side) {
        return vec![incomplete(&rows, side)];
    }
    rows.chunks(side).map(grid_entry).collect()
}

/// The rows up to the next line that is neither a row nor a ruler.
fn block<'a>(cursor: &mut Cursor<'a>) -> Vec<Row<'a>> {
    let mut rows = Vec::new();
    let mut sure_rows = 0;
    while let Some((text, kind)) = cursor.peek().zip(cursor.kind())
        && sure_rows < LONGEST_BLOCK
        && rows.len() < 4 * LONGEST_BLOCK
    {
        let (line, rest) = (cursor.line, cursor.rest);
        sure_rows += usize::from(kind != Kind::Ruler);
        match kind {
            Kind::Row(width) => rows.push(Row {
                line,
                text,
                rest,
                width,
                is_dashes: false,
            }),
            Kind::Ruler if text.contains(['+', '=']) => {}
            Kind::Ruler => {
                let width = grid::row_cells(text).map_or(0, |cells| cells.len());
                rows.push(Row {
                    line,
                    text,
                    rest,
                    width,
                    is_dashes: true,
                });
            }
            _ => break,
        }
        cursor.skip_line();
    }
    let dashed = rows
        .iter()
        .find(|row| !row.is_dashes && row.text.contains('-'));
    let dashed_width = dashed.map(|row| row.width);
    rows.retain(|row| !row.is_dashes || dashed_width == Some(row.width));
    rows
}

fn usual_width(rows: &[Row]) -> usize {
    let mut widths: Vec<usize> = rows.iter().map(|row| row.width).collect();
    widths.sort_unstable();
    widths[widths.len() / 2]
}

/// Reads on past blank lines for as long as the rows there can complete a grid.
fn join_bands<'a>(rows: &mut Vec<Row<'a>>, side: usize, cursor: &mut Cursor<'a>) {
    while !rows.len().is_multiple_of(side) {
        let mut ahead = *cursor;
        ahead.skip_while(|kind| kind == Kind::Blank);
        let before = ahead.line;
        let band = block(&mut ahead);
        let total = rows.len() % side + band.len();
        if ahead.line == before || total > side && !total.is_multiple_of(side) {
            return;
        }
        rows.extend(band);
        *cursor = ahead;
    }
}

/// Drops a spreadsheet's empty rows, if that leaves whole grids.
fn drop_gaps(rows: &mut Vec<Row>, side: usize) {
    if rows
        .iter()
        .filter(|row| !row.is_empty())
        .count()
        .is_multiple_of(side)
    {
        rows.retain(|row| !row.is_empty());
    }
}

/// The rows with whatever stands between them.
fn span<'a>(rows: &[Row<'a>]) -> &'a str {
    let (first, last) = (&rows[0], &rows[rows.len() - 1]);
    &first.rest[..first.rest.len() - last.rest.len() + last.text.len()]
}

fn grid_entry(rows: &[Row]) -> Entry {
    let numbered = rows.iter().map(|row| (row.line, row.text.to_owned()));
    Entry::new(rows[0].line, span(rows), Form::Grid(numbered.collect()))
}

fn incomplete(rows: &[Row], side: usize) -> Entry {
    match rows {
        [only] => only.as_line(),
        _ => Entry::lacking_rows(rows[0].line, span(rows), side, rows.len()),
    }
}
