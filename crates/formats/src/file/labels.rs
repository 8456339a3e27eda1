//! Grids with labels on their rows, their columns or both, such as a data frame's index.

use std::iter::successors;

use super::cursor::{Cursor, Kind, trimmed};
use super::entry::{Entry, Form};
use crate::symbols::{bare_string, is_spacer, shape_of_side};
use crate::{bars, grid};

/// Enough for the largest grid, its labels and what follows, with a ruler and a gap for each row.
const MOST_LINES: usize = 90;
const LONGEST_HEADER: usize = 1000;

/// Solvers skip `i`, which looks like a 1.
const ALPHABETS: [&str; 4] = [
    "abcdefghijklmnopqrstuvwxy",
    "abcdefghjklmnopqrstuvwxyz",
    "0123456789abcdefghijklmno",
    "123456789abcdefghijklmnop",
];

/// A line that is neither empty nor a ruler.
#[derive(Clone, Copy)]
struct Line<'a> {
    start: Cursor<'a>,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn end(self) -> Cursor<'a> {
        let mut end = self.start;
        end.skip_line();
        end
    }

    fn is_row(self) -> bool {
        matches!(self.start.kind(), Some(Kind::Row(_)))
    }

    /// Whether more rows follow with no gap.
    fn goes_on(self) -> bool {
        let mut next = self.end();
        next.skip_while(|kind| kind == Kind::Ruler);
        let is_other = |line| grid::is_empty_row(line) || header_length(line).is_some();
        matches!(next.kind(), Some(Kind::Row(_))) && !next.peek().is_some_and(is_other)
    }
}

/// The labelled grid that starts at the cursor, which moves only if there is one.
pub(super) fn next_grid(cursor: &mut Cursor) -> Option<Entry> {
    let first = lines(*cursor).next()?;
    let header = header_length(first.text);
    let label = |place| Some(split_label(lines(*cursor).nth(place)?.text)?.0);
    if header.is_none() && !is_sequence(&[label(0)?, label(1)?]) {
        return None;
    }
    let lines = Vec::from_iter(lines(*cursor));
    let below = lines.get(1..)?;
    let under_header = header.and_then(|side| labelled_rows(below).or_else(|| rows(below, side)));
    let (skipped, rows) = match under_header {
        Some(rows) => (1, rows),
        None => (0, labelled_rows(&lines)?),
    };
    let (last, after) = (
        lines[skipped + rows.len() - 1],
        lines.get(skipped + rows.len()),
    );
    let text = &first.start.rest[..first.start.rest.len() - last.end().rest.len()];
    let is_footer = |line: &&Line| header_length(line.text) == Some(rows.len()) && !line.goes_on();
    *cursor = after.filter(is_footer).unwrap_or(&last).end();
    Some(Entry::new(
        first.start.line,
        text.trim_end_matches('\n'),
        Form::Grid(rows),
    ))
}

fn lines(cursor: Cursor) -> impl Iterator<Item = Line> {
    let at = |start| {
        Some(Line {
            start,
            text: start.peek()?,
        })
    };
    let lines = successors(at(cursor), move |line| at(line.end())).take(MOST_LINES);
    let lines = lines.filter(|line| !trimmed(line.text).is_empty() && !bars::is_ruler(line.text));
    lines.skip_while(|line| grid::is_empty_row(line.text))
}

/// Rows without labels. Under a header there is one line more than a grid has.
fn rows(lines: &[Line], side: usize) -> Option<Vec<(usize, String)>> {
    let (rows, after) = lines.split_at_checked(side)?;
    let is_last =
        (after.first()).is_none_or(|next| !next.is_row() || header_length(next.text).is_some());
    let fits = |row: &Line| row.start.kind() == Some(Kind::Row(side));
    let numbered = rows.iter().map(|row| (row.start.line, row.text.to_owned()));
    (is_last && rows.iter().all(fits)).then(|| numbered.collect())
}

/// The rows without their labels, if there are as many as most have cells.
fn labelled_rows(lines: &[Line]) -> Option<Vec<(usize, String)>> {
    let split = lines.iter().map_while(|line| split_label(line.text));
    let (labels, rests): (Vec<&str>, Vec<&str>) = split.take(26).unzip();
    let side = (1..=labels.len()).rfind(|&count| is_sequence(&labels[..count]))?;
    shape_of_side(side)?;
    let fits = |row: &&str| grid::row_cells(row).is_some_and(|cells| cells.len() == side);
    let rows = Vec::from_iter(labels.iter().zip(rests).take(side).map(|(label, rest)| {
        let without_repeat = rest.trim_end_matches(is_spacer).strip_suffix(label);
        without_repeat
            .filter(|row| !fits(&rest) && fits(row))
            .unwrap_or(rest)
    }));
    let is_grid = rows.iter().copied().filter(fits).count() * 2 > side;
    let is_numbered_list = rows.iter().all(|row| bare_string(row.trim()).is_some());
    let numbered = lines
        .iter()
        .zip(&rows)
        .map(|(line, row)| (line.start.line, (*row).to_owned()));
    (is_grid && !is_numbered_list && !lines[side - 1].goes_on()).then(|| numbered.collect())
}

/// A row's first word, and what follows it and its separator.
fn split_label(line: &str) -> Option<(&str, &str)> {
    let line = line.trim_start_matches(|symbol| is_spacer(symbol) || "\"[*".contains(symbol));
    let line = line.strip_prefix("Row ").unwrap_or(line);
    let (label, rest) = line.split_at(line.find(|symbol: char| !symbol.is_ascii_alphanumeric())?);
    let mut marks = [",]", "]", "**", "\"", ":", ")", ". "].iter();
    let marked = marks.find_map(|mark| rest.strip_prefix(mark));
    let separated = marked.unwrap_or(rest).strip_prefix([',', ';', '\t']);
    let spaced = Some(rest).filter(|rest| rest.starts_with(is_spacer));
    Some((label, separated.or(marked).or(spaced)?))
}

/// How many columns the line labels. A word may stand in the corner.
fn header_length(line: &str) -> Option<usize> {
    let line = Some(line).filter(|line| line.len() <= LONGEST_HEADER)?;
    let is_filler = |symbol| is_spacer(symbol) || ",;\"[]*".contains(symbol);
    let words = Vec::from_iter(line.split(is_filler).filter(|word| !word.is_empty()));
    let symbols = Vec::from_iter(words.iter().flat_map(|word| word.split_inclusive(|_| true)));
    let labels = [&words, words.get(1..)?, &symbols].into_iter();
    let lengths = labels.filter(|labels| is_sequence(labels)).map(<[_]>::len);
    lengths
        .into_iter()
        .find(|&length| shape_of_side(length).is_some())
}

/// Whether the labels count up from 0, 1 or A. Numbers may have a prefix, as in `r1` or `col1`.
fn is_sequence(labels: &[&str]) -> bool {
    let number = |label: &str| {
        let digits =
            label.trim_start_matches(|symbol: char| symbol.is_alphabetic() || symbol == '_');
        digits.parse::<usize>().ok()
    };
    let counts_from =
        |first| (labels.iter().zip(first..)).all(|(label, place)| number(label) == Some(place));
    let spells = |alphabet: &&str| {
        let letters = alphabet.split_inclusive(|_| true);
        labels.len() <= alphabet.len()
            && labels
                .iter()
                .zip(letters)
                .all(|(label, letter)| label.eq_ignore_ascii_case(letter))
    };
    counts_from(0) || counts_from(1) || ALPHABETS.iter().any(spells)
}
