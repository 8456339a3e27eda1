//! Grids as programs print them or their source code has them: NumPy's arrays, Python's lists,
//! the braces of C and Java, or a list on each line.

use super::cursor::{Cursor, indent, trimmed};
use super::entry::{Entry, Form};
use crate::symbols::{number, shape_of_area, shape_of_side};

const OPENING: [char; 3] = ['[', '{', '('];
const CLOSING: [char; 3] = [']', '}', ')'];

/// The most bytes in one list of cells, and between two lists.
const LONGEST_LIST: usize = 8000;
const LONGEST_GAP: usize = 400;

/// How far past the cursor the next list is sought.
pub(super) const FARTHEST_LOOK: usize = LONGEST_GAP + LONGEST_LIST;

/// Whether an array starts within the line, as in `board = np.array([`.
pub(super) fn opens_in_code(line: &str) -> bool {
    let (code, array) = line.split_at(opening(line).unwrap_or(0));
    let items = array.trim_start_matches(|symbol| OPENING.contains(&symbol) || symbol == ' ');
    let starts_with_cell =
        items.starts_with(|symbol: char| symbol.is_ascii_digit() || "'\"Nn".contains(symbol));
    let is_code =
        code.len() < 100 && !code.contains('/') && (code.contains('=') || code.ends_with('('));
    is_code && (items.is_empty() || starts_with_cell)
}

/// The first bracket after an assignment. Java names the type on both sides: `int[][] a = new int[][]{`.
fn opening(line: &str) -> Option<usize> {
    let is_assignment =
        |&sign: &usize| !line.starts_with(OPENING) && line[sign..].contains(['[', '{']);
    let value = &line[line.find('=').filter(is_assignment).unwrap_or(0)..];
    let array = value[value.find(['[', '{'])?..].trim_start_matches("[]");
    Some(line.len() - array.len())
}

/// The grid whose brackets open on the cursor's line, and the cursor at the end of its last cell.
pub(super) fn grid<'a>(start: Cursor<'a>) -> Option<(Entry, Cursor<'a>)> {
    let line = start.peek()?;
    let opening = indent(line) + opening(trimmed(line))?;
    let mut cursor = start;
    cursor.advance(opening);
    let first = next_list(&mut cursor)?;
    let side = first.len();
    let mut rows = vec![(cursor.line, first)];
    let mut end = cursor;
    while shape_of_side(side).is_some()
        && rows.len() < side
        && let Some(row) = next_list(&mut end)
    {
        rows.push((end.line, row));
        cursor = end;
    }
    let cells = || rows.iter().flat_map(|(_, row)| row);
    let are_small_puzzles = side == 16 && cells().all(|cell| number(cell) <= Some(4));
    if are_small_puzzles || rows.len() == 1 {
        return whole_grid(start, opening);
    }
    let rows = Vec::from_iter(rows.iter().map(|(line, row)| (*line, row.join(","))));
    Some((entry(start.line, rows, side), cursor))
}

/// One list of all the cells, or of the rows as strings.
fn whole_grid<'a>(start: Cursor<'a>, opening: usize) -> Option<(Entry, Cursor<'a>)> {
    let mut cursor = start;
    cursor.advance(opening);
    let items = next_list(&mut cursor)?;
    let rows: Vec<String> = match shape_of_area(items.len()) {
        _ if items.iter().all(|item| item.len() == items.len()) => {
            items.iter().map(|row| (*row).to_owned()).collect()
        }
        Some(shape) => items
            .chunks(shape.area())
            .map(|row| row.join(","))
            .collect(),
        None => return None,
    };
    let side = rows.len();
    let rows = rows.into_iter().map(|row| (start.line, row)).collect();
    Some((entry(start.line, rows, side), cursor))
}

fn entry(line: usize, rows: Vec<(usize, String)>, side: usize) -> Entry {
    let text = Vec::from_iter(rows.iter().map(|(_, row)| row.as_str())).join("\n");
    match rows.len() {
        count if count == side => Entry::new(line, &text, Form::Grid(rows)),
        count => Entry::lacking_rows(line, &text, side, count),
    }
}

/// The items of the next innermost list. The cursor moves to its closing bracket.
fn next_list<'a>(cursor: &mut Cursor<'a>) -> Option<Vec<&'a str>> {
    let is_bracket = |symbol| OPENING.contains(&symbol) || CLOSING.contains(&symbol);
    let is_filler = |symbol: char| is_bracket(symbol) || symbol.is_whitespace() || symbol == ',';
    let near = |text: &'a str, bytes| &text[..text.floor_char_boundary(bytes)];
    let gap = near(cursor.rest, LONGEST_GAP).find(|symbol| !is_filler(symbol))?;
    let start = cursor.rest[..gap].trim_end().strip_suffix(OPENING)?.len() + 1;
    let list = near(&cursor.rest[start..], LONGEST_LIST);
    let length = list
        .find(is_bracket)
        .filter(|&end| list[end..].starts_with(CLOSING))?;
    let items: Vec<&str> = match list[..length].contains(',') {
        true => list[..length]
            .trim_end()
            .split_terminator([',', ';'])
            .collect(),
        false => list[..length].split_whitespace().collect(),
    };
    let items = Vec::from_iter(items.into_iter().map(item));
    let is_cells = |item: &&str| number(item).is_some() || item.len() == items.len();
    cursor.advance(start + length);
    (items.len() >= 4 && items.iter().all(is_cells)).then_some(items)
}

/// Without quotes, or the point that NumPy puts after a whole number.
fn item(text: &str) -> &str {
    let text = text.trim().trim_end_matches(';');
    let whole = text
        .strip_suffix('.')
        .filter(|whole| whole.parse::<u8>().is_ok());
    match whole.unwrap_or(text).trim_matches(['\'', '"', ' ']) {
        "" => ".",
        cell => cell,
    }
}

/// Moves past the rest of the line on which a grid ends, and the lines that only close brackets.
/// `false`, without moving, if more lists follow on that line.
pub(super) fn close(cursor: &mut Cursor) -> bool {
    if cursor
        .peek()
        .is_some_and(|rest| rest.replace("[/", "").contains(OPENING))
    {
        return false;
    }
    let is_closing = |line: &str| trimmed(line).starts_with(CLOSING) && !line.contains(OPENING);
    cursor.skip_line();
    while cursor.peek().is_some_and(is_closing) {
        cursor.skip_line();
    }
    true
}
