//! Files that are one JSON list.

use serde::de::IgnoredAny;
use serde_json::Deserializer;

use super::cursor::Cursor;
use super::entry::{Entry, Form};

/// Whether the whole text is one JSON list of puzzles, rather than one puzzle's cells or rows.
/// It builds no value, since any item may be as large as the file.
pub(super) fn is_json_list<'a>(text: &'a str) -> bool {
    let length_of = |list| serde_json::from_str::<Vec<IgnoredAny>>(list).map(|items| items.len());
    let Ok(length) = length_of(text) else {
        return false;
    };
    let inside = |list: &'a str| list.trim_start().strip_prefix('[').map(str::trim_start);
    let items = inside(text).unwrap_or_default();
    if items.starts_with('{') || inside(items).is_some_and(|rows| rows.starts_with('[')) {
        return true;
    }
    let (first, _) = split_item(text).unwrap_or_default();
    match (serde_json::from_str::<String>(first), length_of(first)) {
        (Ok(text), _) => text.len() > 25 || text.len() > 2 && text.len() != length,
        (_, Ok(cells)) => cells > 25 || cells == 16 && length != 16,
        _ => false,
    }
}

/// The item after the `[` or `,` that starts `text`, and what follows it.
fn split_item(text: &str) -> Option<(&str, &str)> {
    let rest = text.trim_start().strip_prefix(['[', ','])?.trim_start();
    let mut values = Deserializer::from_str(rest).into_iter::<IgnoredAny>();
    values.next()?.ok()?;
    Some(rest.split_at(values.byte_offset()))
}

/// The next item of a list. The cursor's line counts items.
pub(super) fn next_item(cursor: &mut Cursor) -> Option<Entry> {
    let (item, rest) = split_item(cursor.rest)?;
    let entry = Entry::new(cursor.line, item, Form::Json);
    (cursor.rest, cursor.line) = (rest, cursor.line + 1);
    Some(entry)
}
