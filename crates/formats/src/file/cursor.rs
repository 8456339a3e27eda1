//! A place in a file's text, and what kind of line stands there.

use super::literal;
use crate::{bars, grid, line, links, symbols};
use pencilmark_core::base::Budget;

/// A longer line is not searched for a puzzle, but taken for one.
pub(super) const LONGEST_SEARCHED: usize = 1 << 16;

/// Copying it is how the scanner looks ahead.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    pub rest: &'a str,
    pub line: usize,
    pub budget: &'a Budget,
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
        self.rest.lines().next().filter(|_| !self.budget.is_spent())
    }

    pub fn advance(&mut self, bytes: usize) {
        let (passed, rest) = self.rest.split_at(bytes);
        self.line += passed.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
    }

    pub fn skip_line(&mut self) {
        self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest);
        self.line += 1;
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
    let is_padding =
        |symbol: char| symbol.is_whitespace() || matches!(symbol, '\u{feff}' | '\u{1a}');
    grid::untagged(line.trim_matches(is_padding)).trim()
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

fn kind_of(untrimmed: &str) -> Kind {
    let line = trimmed(untrimmed);
    if line.len() == 81
        && line
            .bytes()
            .all(|byte| byte == b'.' || byte.is_ascii_digit())
    {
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
