//! A place in a file's text, and what kind of line stands there.

use std::cell::Cell;

use memchr::memchr;

use super::literal;
use crate::{bars, grid, line, links, symbols};
use pencilmark_core::base::Budget;

/// A longer line is not searched for a puzzle, but taken for one.
pub(super) const LONGEST_SEARCHED: usize = 1 << 16;

/// Notes whether a reader has looked as far as the end of the text. If that is only a
/// [window](super::stream) on a file, what it found may be wrong.
#[derive(Default)]
pub(super) struct Horizon(Cell<bool>);

impl Horizon {
    pub fn reach(&self) {
        self.0.set(true);
    }

    pub fn is_reached(&self) -> bool {
        self.0.get()
    }
}

/// Copying it is how the scanner looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub line: usize,
    pub budget: &'a Budget,
    /// Moving keeps it true. A reader that looks far into `rest` by other means must do so itself.
    pub horizon: &'a Horizon,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Empty, or a comment.
    Blank,
    Ruler,
    /// A grid's row of so many cells.
    Row(usize),
    Puzzle,
    /// It opens a bracket, as JSON or a program's array does.
    Json,
    Prose,
}

impl<'a> Cursor<'a> {
    /// The current line without its end. It is `None` after the last, and once the budget is
    /// spent, which ends every loop over lines.
    pub fn peek(self) -> Option<&'a str> {
        let end = memchr(b'\n', self.rest.as_bytes()).unwrap_or(self.rest.len());
        (!self.rest.is_empty() && !self.budget.is_spent()).then(|| &self.rest[..end])
    }

    pub fn advance(&mut self, bytes: usize) {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.move_to(rest);
    }

    pub fn skip_line(&mut self) {
        self.move_to(self.rest.split_once('\n').map_or("", |(_, rest)| rest));
        self.line += 1;
    }

    /// Like [`Self::skip_line`], for the line that [`Self::peek`] gave.
    pub fn skip(&mut self, line: &str) {
        self.move_to(self.rest.get(line.len() + 1..).unwrap_or_default());
        self.line += 1;
    }

    fn move_to(&mut self, rest: &'a str) {
        self.rest = rest;
        if rest.len() <= literal::FARTHEST_LOOK {
            self.horizon.reach();
        }
    }

    pub fn kind(self) -> Option<Kind> {
        self.peek().map(kind_of)
    }

    pub fn skip_while(&mut self, skips: impl Fn(Kind) -> bool) {
        while self.kind().is_some_and(&skips) {
            self.skip_line();
        }
    }
}

/// Files joined end to end keep their byte-order marks, and old ones end in Ctrl-Z.
pub(super) fn trimmed(line: &str) -> &str {
    let is_cell = |byte: &u8| matches!(byte, b'.' | b'0'..=b'9');
    if let [first, .., last] = line.as_bytes()
        && is_cell(first)
        && is_cell(last)
    {
        return line;
    }
    let is_padding =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{1a}');
    grid::untagged(line.trim_matches(is_padding)).trim()
}

/// Where [`trimmed`] starts in the line.
pub(super) fn indent(line: &str) -> usize {
    trimmed(line).as_ptr().addr() - line.as_ptr().addr()
}

/// Such as `[Puzzle]`, but not an array that starts with a blank.
fn is_section(line: &str) -> bool {
    line.strip_prefix('[').is_some_and(|rest| {
        let is_blank = ["null", "None", "nan"]
            .iter()
            .any(|word| rest.starts_with(word));
        rest.starts_with(char::is_alphabetic) && !is_blank
    })
}

pub(super) fn kind_of(untrimmed: &str) -> Kind {
    let line = trimmed(untrimmed);
    if line::is_plain_classic(line) {
        return Kind::Puzzle;
    }
    if line.starts_with('[') && line.contains("](http") && !line.starts_with("[{") {
        return match line::mentioned_link(line) {
            Some(_) => Kind::Puzzle,
            None => Kind::Prose,
        };
    }
    let is_comment = ["#", "//", "```"]
        .iter()
        .any(|start| line.starts_with(start));
    if is_comment || is_section(line) && line::mentioned_link(line).is_none() {
        return Kind::Blank;
    }
    if is_section(line) || line.starts_with('{') && links::recognises_text(line) {
        return Kind::Puzzle;
    }
    if line.starts_with(['{', '[']) || literal::opens_in_code(line) {
        return Kind::Json;
    }
    if line.len() > LONGEST_SEARCHED {
        return Kind::Puzzle;
    }
    if bars::is_ruler(line) {
        return Kind::Ruler;
    }
    match grid::row_cells(untrimmed).map(|cells| cells.len()) {
        Some(width) if width <= 25 && !line.contains(['e', 'E']) => Kind::Row(width),
        Some(width) if symbols::shape_of_side(width).is_some() => Kind::Row(width),
        _ if line.trim_matches([',', ' ']).is_empty() || line.starts_with(';') => Kind::Blank,
        _ if line::recognises(line) => Kind::Puzzle,
        Some(width) => Kind::Row(width),
        None => Kind::Prose,
    }
}
