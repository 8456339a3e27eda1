//! OpenSudoku's XML: its collections to download, and the games that the app exports.

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::cursor::Cursor;
use super::entry::{Entry, Form};

const CELLS: usize = 81;

/// The puzzle of the next `game` element.
pub(super) fn next_game(cursor: &mut Cursor) -> Option<Entry> {
    let mut reader = Reader::from_str(cursor.rest);
    // It starts among open elements, and people type a bare `&` into names.
    let config = reader.config_mut();
    config.check_end_names = false;
    config.allow_unmatched_ends = true;
    config.allow_dangling_amp = true;
    while !cursor.budget.is_spent() {
        let line = cursor.line;
        match reader.read_event() {
            Ok(Event::Eof) => break,
            Ok(event) => {
                cursor.advance(cursor.rest.len() - reader.get_ref().len());
                if let Event::Start(tag) | Event::Empty(tag) = event
                    && tag.name().as_ref() == "game"
                {
                    return Some(game(line, &tag));
                }
            }
            Err(cause) => {
                cursor.rest = "";
                let message = format!("the XML cannot be read from here on: {cause}");
                return Some(Entry::unreadable(line, "", message));
            }
        }
    }
    None
}

fn game(line: usize, tag: &BytesStart) -> Entry {
    let named = |name| tag.try_get_attribute(name).ok().flatten();
    let attribute = named("data").or_else(|| named("cells_data"));
    let data = attribute.and_then(|data| data.normalized_value(XmlVersion::Implicit1_0).ok());
    let fault = match data {
        Some(data) if !data.contains('|') => return Entry::new(line, data.trim(), Form::Line),
        Some(data) => match givens_of_saved(&data) {
            Some(givens) => return Entry::new(line, &givens, Form::Line),
            None => "the saved game does not hold 81 cells",
        },
        None => "the game has no readable 'data' attribute",
    };
    Entry::unreadable(line, tag, fault.into())
}

/// After `version: N`, each cell has three to five fields. The first is its digit, and the last is
/// 0 for a given and 1 for a cell that the player may change.
fn givens_of_saved(data: &str) -> Option<String> {
    let cells = data.split_whitespace().last()?;
    let fields = cells.split('|').filter(|field| !field.is_empty());
    let fields = Vec::from_iter(fields.take(5 * CELLS + 1));
    let width = (3..=5).find(|width| width * CELLS == fields.len())?;
    let given = |cell: &[&str]| match *cell {
        [digit, .., "0"] => digit.parse::<char>().ok(),
        [.., "1"] => Some('0'),
        _ => None,
    };
    fields.chunks(width).map(given).collect()
}
