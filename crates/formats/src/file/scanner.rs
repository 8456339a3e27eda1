//! Finds the entries of a file that is not a catalogue: lines, grids and JSON values.

use std::collections::VecDeque;

use serde::de::IgnoredAny;

use super::answers::{self, Unanswered};
use super::cursor::{Cursor, Kind, indent, kind_of, trimmed};
use super::entry::{Entry, Form};
use super::{grids, labels, literal};
use crate::line;

/// The most lines of titles and notes that may stand above a puzzle.
const LONGEST_PREAMBLE: usize = 20;

/// Whether a line has a word or is a short number. One that does not may be a damaged row.
fn has_words(text: &str) -> bool {
    let is_word =
        |word: &str| !word.is_ascii() || word.as_bytes().windows(2).any(|pair| pair[0] != pair[1]);
    text.len() < 4
        || text
            .split(|symbol: char| !symbol.is_alphabetic())
            .any(is_word)
}

/// Whether the line is the likes of `Source: https://…`, right above a grid.
fn credits_grid(text: &str, mut cursor: Cursor) -> bool {
    line::mentioned_link(text).is_some() && {
        cursor.skip_line();
        matches!(cursor.kind(), Some(Kind::Row(_)))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scanner {
    ready: VecDeque<Entry>,
    has_started: bool,
    unanswered: Unanswered,
    /// Up to this line JSON is known to be broken, so values are sought within single lines.
    broken_until: usize,
    /// The line where looking ahead for a puzzle last stopped, and the bytes from there on.
    looked_to: Option<(usize, usize)>,
}

impl Scanner {
    /// The next entry that is not the answer of a puzzle before it, or of the one right after it.
    pub fn next_entry(&mut self, cursor: &mut Cursor) -> Option<Entry> {
        loop {
            self.fill(cursor);
            let entry = self.ready.pop_front()?;
            let Some(full) = answers::full_grid(&entry) else {
                self.unanswered.add(&entry);
                return Some(entry);
            };
            if !self.unanswered.take_answer(&full) {
                self.fill(cursor);
                if !(self.ready.front()).is_some_and(|next| answers::is_answer(&full, next)) {
                    return Some(entry);
                }
            }
        }
    }

    /// Forgets the places that it knows by their distance from the text's end.
    pub fn forget_lookahead(&mut self) {
        self.looked_to = None;
    }

    /// Reads on until an entry is ready, or the file ends.
    fn fill(&mut self, cursor: &mut Cursor) {
        let mut is_progress = false;
        while self.ready.is_empty()
            && let Some(line) = cursor.peek()
        {
            is_progress |= self.has_started && answers::heads_progress(trimmed(line));
            self.cut(line, cursor);
            if is_progress && self.ready.pop_front().is_some() {
                is_progress = false;
            }
        }
        self.has_started = true;
    }

    /// Moves past what starts on this line, and keeps the entries that it holds.
    fn cut(&mut self, line: &str, cursor: &mut Cursor) {
        let (text, kind) = (trimmed(line), kind_of(line));
        let may_have_labels = !matches!(kind, Kind::Blank | Kind::Puzzle);
        if may_have_labels && let Some(entry) = labels::next_grid(cursor) {
            return self.ready.push_back(entry);
        }
        match kind {
            Kind::Row(_) | Kind::Ruler => self.ready.extend(grids::gather(cursor)),
            Kind::Json => {
                let entry = self.bracketed_entry(cursor);
                self.ready.push_back(entry);
            }
            Kind::Blank => cursor.skip_line(),
            Kind::Prose if self.has_started && answers::is_statistic(text) => cursor.skip_line(),
            Kind::Prose if self.is_title(text, *cursor) => cursor.skip_line(),
            Kind::Puzzle if credits_grid(text, *cursor) => cursor.skip_line(),
            Kind::Prose | Kind::Puzzle => {
                self.ready
                    .push_back(Entry::new(cursor.line, text, Form::Line));
                cursor.skip(line);
            }
        }
    }

    /// Prose is a title above a grid or at the head of a file. Between one-line puzzles it may
    /// be a damaged one, so there only the likes of `Puzzle 7` and `Hard:` pass.
    fn is_title(&mut self, text: &str, cursor: Cursor) -> bool {
        if text.ends_with(".json") || text.ends_with(".ipuz") || !has_words(text) {
            return false;
        }
        let is_numbered = text.split_once(' ').is_some_and(|(noun, number)| {
            ["grid", "puzzle", "sudoku"]
                .iter()
                .any(|known| noun.eq_ignore_ascii_case(known))
                && number.trim_start_matches('#').parse::<u32>().is_ok()
        });
        let heads_file = !self.has_started && text.contains(char::is_alphabetic);
        match self.puzzle_below(cursor) {
            Some(Kind::Row(width)) if width != 16 => true,
            Some(_) => heads_file || is_numbered || text.ends_with(':'),
            None => false,
        }
    }

    /// How the next puzzle starts, if that is near. It goes on from where it last stopped, or a
    /// file of prose would be read many times over.
    fn puzzle_below(&mut self, cursor: Cursor) -> Option<Kind> {
        let mut ahead = cursor;
        match self.looked_to.filter(|&(line, _)| line > cursor.line) {
            Some((line, bytes_left)) => {
                ahead.rest = &cursor.rest[cursor.rest.len() - bytes_left..];
                ahead.line = line;
            }
            None => ahead.skip_line(),
        }
        while ahead.line <= cursor.line + LONGEST_PREAMBLE {
            match ahead.kind()? {
                Kind::Blank | Kind::Ruler | Kind::Prose => ahead.skip_line(),
                start => return Some(start),
            }
            self.looked_to = Some((ahead.line, ahead.rest.len()));
        }
        None
    }

    /// One JSON value, on however many lines, or else a program's array.
    fn bracketed_entry(&mut self, cursor: &mut Cursor) -> Entry {
        let start = *cursor;
        let json_end = self.skip_json(cursor);
        // A list on each line is JSON too, but only as far as its first row.
        if let Some((entry, mut end)) = literal::grid(start)
            && json_end.is_none_or(|bytes_left| end.rest.len() < bytes_left)
            && literal::close(&mut end)
        {
            *cursor = end;
            return entry;
        }
        if json_end.is_none() {
            while cursor.rest.starts_with([' ', '\t', '"', '}', ']']) {
                cursor.skip_line();
            }
        }
        let text = &start.rest[..start.rest.len() - cursor.rest.len()];
        Entry::new(start.line, trimmed(text), Form::Json)
    }

    /// Moves past the line on which the value ends, and gives the bytes left after the value.
    /// If it is broken, moves past its first line.
    fn skip_json(&mut self, cursor: &mut Cursor) -> Option<usize> {
        let first_line = cursor.peek().unwrap_or_default();
        let indent = indent(first_line);
        let scope = if cursor.line < self.broken_until {
            first_line
        } else {
            cursor.rest
        };
        let mut values =
            serde_json::Deserializer::from_str(&scope[indent..]).into_iter::<IgnoredAny>();
        let end = if let Some(Err(error)) = values.next() {
            if error.is_eof() && scope.len() == cursor.rest.len() {
                cursor.horizon.reach();
            }
            self.broken_until = self.broken_until.max(cursor.line + error.line());
            None
        } else {
            cursor.advance(indent + values.byte_offset());
            Some(cursor.rest.len())
        };
        // Whatever follows on the line stays with the value, and is reported with it.
        cursor.skip_line();
        end
    }
}
