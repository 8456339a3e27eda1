//! Files that are one piece of JSON or XML.

use serde_json::Value;
use serde_json::value::RawValue;

use super::cursor::Cursor;
use super::entry::{Entry, Form};
use crate::formats::arrays;

/// The items of a file that is one JSON list of puzzles.
pub(super) fn json_list(text: &str) -> Option<Vec<Entry>> {
    let items: Vec<&RawValue> = serde_json::from_str(text).ok()?;
    let first: Value = serde_json::from_str(items.first()?.get()).ok()?;
    let entries = (1..)
        .zip(&items)
        .map(|(place, item)| Entry::new(place, item.get(), Form::Json));
    arrays::lists_puzzles(&first, items.len()).then(|| entries.collect())
}

/// The `data` attribute of each `game` element, as OpenSudoku writes them.
pub(super) fn games(mut cursor: Cursor) -> Vec<Entry> {
    let mut entries = Vec::new();
    while let Some(start) = cursor.rest.find('<') {
        cursor.advance(start);
        let closer = if cursor.rest.starts_with("<!--") {
            "-->"
        } else {
            ">"
        };
        let tag = cursor.rest.split(closer).next().unwrap_or_default();
        if tag
            .strip_prefix("<game")
            .is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        {
            entries.push(match data_attribute(tag) {
                Some(data) => Entry::new(cursor.line, data, Form::Line),
                None => {
                    Entry::unreadable(cursor.line, tag, "the game has no 'data' attribute".into())
                }
            });
        }
        cursor.advance(tag.len());
    }
    if entries.is_empty() {
        let message = "the markup holds no OpenSudoku <game data=\"…\"> element";
        entries.push(Entry::unreadable(1, "", message.into()));
    }
    entries
}

fn data_attribute(tag: &str) -> Option<&str> {
    tag.match_indices("data").find_map(|(start, name)| {
        let value = tag[start + name.len()..]
            .trim_start()
            .strip_prefix('=')?
            .trim_start();
        let value = value.strip_prefix(['"', '\''])?.split(['"', '\'']).next()?;
        tag[..start]
            .ends_with(char::is_whitespace)
            .then_some(value.trim())
    })
}
