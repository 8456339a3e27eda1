//! Cuts a file into the entries of its puzzles.

mod answers;
mod column;
mod csv;
mod cursor;
mod decoder;
mod entry;
mod grids;
mod labels;
mod list;
mod literal;
mod opensudoku;
mod record;
mod scanner;
mod sheet;
mod stream;
mod workbook;

use std::borrow::Cow;

use memchr::{memchr, memchr2};
use serde::de::IgnoredAny;

use self::cursor::{Cursor, Horizon, Kind};
pub use self::entry::Entry;
pub(crate) use self::entry::Form;
use self::record::Keys;
pub(crate) use self::record::Record;
use self::scanner::Scanner;
pub use self::sheet::Dialect;
use self::sheet::Sheet;
pub use self::stream::PuzzleStream;
use crate::encoding::decode_text;
use pencilmark_core::base::{Budget, Error};

const BYTE_ORDER_MARK: char = '\u{feff}';

/// Opens a file of one or many puzzles in any format.
///
/// Only an unknown encoding or an unreadable workbook fails the whole file. Whatever else cannot be read is an entry
/// with an error of its own.
pub fn read_file(bytes: Vec<u8>) -> Result<PuzzleFile, Error> {
    read_file_within(bytes, &Budget::unlimited())
}

/// Like [`read_file`]. If the budget ends before the file does, the last entry is
/// [`Error::Undecided`].
pub fn read_file_within(bytes: Vec<u8>, budget: &Budget) -> Result<PuzzleFile, Error> {
    let text = decode_file(&bytes)?.into_owned();
    drop(bytes);
    Ok(PuzzleFile::new(text, budget.clone()))
}

/// Like [`decode_text`], but a byte-order mark stays, and an xlsx workbook becomes CSV.
#[doc(hidden)]
pub fn decode_file(bytes: &[u8]) -> Result<Cow<'_, str>, Error> {
    if workbook::is_archive(bytes) {
        return Ok(workbook::to_csv(bytes)?.into());
    }
    let text = decode_text(bytes)?;
    Ok(match encoding_rs::Encoding::for_bom(bytes) {
        Some(_) => format!("{BYTE_ORDER_MARK}{text}").into(),
        None => text,
    })
}

/// Whether a JSON object has a puzzle, or a list of them, under one of its keys.
#[doc(hidden)]
pub fn holds_records(json: &str) -> bool {
    record::wrapped_list(json).is_some() || Record::of_json(json).is_some()
}

/// The entries of a file, in order.
#[derive(Clone, Debug)]
pub struct PuzzleFile {
    text: String,
    /// The byte and the line at which the next entry is sought.
    offset: usize,
    line: usize,
    layout: Layout,
    /// `None` if the file can hold no record.
    keys: Option<Keys>,
    budget: Budget,
}

#[derive(Clone, Debug)]
enum Layout {
    Lines(Scanner),
    Sheet(Box<Sheet>),
    JsonList,
    Games,
    /// Nothing more is read.
    Stopped,
}

impl Layout {
    fn takes_records(&self) -> bool {
        matches!(self, Self::Lines(_) | Self::JsonList)
    }

    fn next_entry(&mut self, cursor: &mut Cursor) -> Option<Entry> {
        match self {
            Self::Lines(scanner) => scanner.next_entry(cursor),
            Self::Sheet(sheet) => sheet.next_entry(cursor),
            Self::JsonList => list::next_item(cursor),
            Self::Games => opensudoku::next_game(cursor),
            Self::Stopped => None,
        }
    }
}

impl PuzzleFile {
    pub(super) fn new(text: String, budget: Budget) -> Self {
        let horizon = Horizon::default();
        let mut file = Self::without_keys(with_newlines(text), budget, &horizon);
        let start = Cursor {
            rest: &file.text[file.offset..],
            line: file.line,
            budget: &file.budget,
            horizon: &horizon,
        };
        file.keys = keys_of(&file.layout, start);
        file
    }

    fn without_keys(mut text: String, budget: Budget, horizon: &Horizon) -> Self {
        let has_byte_order_mark = text.starts_with(BYTE_ORDER_MARK);
        if has_byte_order_mark {
            text.remove(0);
        }
        // The ipuz standard wraps its JSON in a call.
        if let Some(call) = text.trim().strip_prefix("ipuz(") {
            horizon.reach();
            if let Some(json) = call.strip_suffix(')') {
                text = json.to_owned();
            }
        }
        let (mut layout, start) = detect(Cursor {
            rest: &text,
            line: 1,
            budget: &budget,
            horizon,
        });
        if let Layout::Sheet(sheet) = &mut layout {
            sheet.dialect.has_byte_order_mark = has_byte_order_mark;
        }
        let (offset, line) = (text.len() - start.rest.len(), start.line);
        Self {
            text,
            offset,
            line,
            layout,
            keys: None,
            budget,
        }
    }

    /// The names of a catalogue's columns other than the puzzle's, or the other keys of a file's
    /// records; empty for other files.
    /// A catalogue without a header row has an empty name for each.
    pub fn header(&self) -> &[String] {
        match &self.layout {
            Layout::Sheet(sheet) => &sheet.header,
            _ => self.keys.as_ref().map_or(&[], |keys| &keys.names),
        }
    }

    /// How the file was written, if it is a catalogue.
    pub fn dialect(&self) -> Option<&Dialect> {
        match &self.layout {
            Layout::Sheet(sheet) => Some(&sheet.dialect),
            _ => None,
        }
    }

    /// The next entry, with a record still in one piece.
    fn next_bare(&mut self, horizon: &Horizon) -> Option<Entry> {
        let mut cursor = Cursor {
            rest: &self.text[self.offset..],
            line: self.line,
            budget: &self.budget,
            horizon,
        };
        let entry = self.layout.next_entry(&mut cursor);
        (self.offset, self.line) = (self.text.len() - cursor.rest.len(), cursor.line);
        entry
    }

    fn as_row(&self, entry: Entry) -> Entry {
        match &self.keys {
            Some(keys) => keys.row(entry),
            None => entry,
        }
    }

    fn drop_passed_text(&mut self) {
        self.text.drain(..self.offset);
        self.offset = 0;
        if let Layout::Lines(scanner) = &mut self.layout {
            scanner.forget_lookahead();
        }
    }
}

impl Iterator for PuzzleFile {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        if matches!(self.layout, Layout::Stopped) {
            return None;
        }
        let line = self.line;
        let entry = self.next_bare(&Horizon::default());
        // What was cut out in the meantime may be cut short.
        if self.budget.is_spent() {
            self.layout = Layout::Stopped;
            let error = Error::undecided(&self.budget);
            return Some(Entry::new(line, "", Form::Unreadable(error)));
        }
        entry.map(|entry| self.as_row(entry))
    }
}

fn with_newlines(text: String) -> String {
    if memchr(b'\r', text.as_bytes()).is_none() {
        return text;
    }
    let (mut rest, mut replaced) = (&text[..], String::with_capacity(text.len()));
    while let Some(end) = memchr(b'\r', rest.as_bytes()) {
        replaced.extend([&rest[..end], "\n"]);
        rest = &rest[end + 1..];
        rest = rest.strip_prefix('\n').unwrap_or(rest);
    }
    replaced + rest
}

fn may_hold_records(text: &str) -> bool {
    memchr2(b'{', b'/', text.as_bytes()).is_some()
}

/// Reads through the file once, since any record may bring a new key.
fn keys_of(layout: &Layout, mut cursor: Cursor) -> Option<Keys> {
    if !layout.takes_records() || !may_hold_records(cursor.rest) {
        return None;
    }
    let (mut layout, mut keys) = (layout.clone(), Keys::default());
    while !cursor.budget.is_spent()
        && let Some(entry) = layout.next_entry(&mut cursor)
    {
        keys.add(&entry);
    }
    Some(keys)
}

/// Whether the text is one JSON value, or the start of one.
fn may_be_one_value(text: &str) -> bool {
    let error = serde_json::from_str::<IgnoredAny>(text).err();
    error.is_none_or(|error| error.is_eof())
}

/// A file's layout, and where its puzzles start.
fn detect(start: Cursor) -> (Layout, Cursor) {
    let lines = (Layout::Lines(Scanner::default()), start);
    let mut content = start;
    content.skip_while(|kind| kind == Kind::Blank);
    // A list pasted from a chat ends with the fence around it.
    let unfenced = content.rest.trim_end().trim_end_matches('`');
    let first = content.rest.trim_start().chars().next();
    if first == Some('<') || matches!(first, Some('{' | '[')) && may_be_one_value(unfenced) {
        start.horizon.reach();
    }
    match first {
        Some('{') => {
            match record::wrapped_list(unfenced).and_then(|list| content.rest.find(list)) {
                Some(list) => {
                    content.advance(list);
                    (Layout::JsonList, Cursor { line: 1, ..content })
                }
                None => lines,
            }
        }
        Some('[') if list::is_json_list(unfenced) => {
            (Layout::JsonList, Cursor { line: 1, ..content })
        }
        Some('<') if start.rest.contains("<game") => (Layout::Games, start),
        _ => {
            Sheet::detect(start).map_or(lines, |(sheet, rows)| (Layout::Sheet(sheet.into()), rows))
        }
    }
}
