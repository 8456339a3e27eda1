//! The constraint strings and links of Interactive Sudoku Solver.
//!
//! An item becomes one of the usual rules where that means exactly the same, and otherwise an
//! expression or an automaton.

mod board;
mod chaos;
mod grid_rules;
mod items;
mod lists;
mod machine;
mod nfa;
mod outside;
mod rank;
mod reader;
mod regex;
mod sums;

use crate::imported::Imported;
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::Limits;

const SITE: &str = "sigh.github.io/Interactive-Sudoku-Solver";

pub(crate) fn recognises(text: &str) -> bool {
    is_link(text) || items::look_like_items(text)
}

pub(crate) fn is_link(text: &str) -> bool {
    let mut schemes = ["https://", "http://"].iter();
    let address = schemes.find_map(|scheme| text.strip_prefix(scheme));
    address.unwrap_or(text).starts_with(SITE)
}

pub(crate) fn read(text: &str, limits: Limits) -> Result<Imported, Error> {
    let query = is_link(text).then(|| query(text)).transpose()?;
    let string = query.as_deref().unwrap_or(text);
    if !items::look_like_items(string) {
        let plain = crate::symbols::bare_string(string.trim());
        let refusal =
            || Error::not_supported("the link's 'q' is neither a constraint string nor a grid");
        return Ok(Imported::new(plain.ok_or_else(refusal)?, "iss"));
    }
    let mut puzzle = reader::puzzle(&items::parse(string)?, limits)?;
    if query.is_some() {
        puzzle.meta.insert("url".to_owned(), text.into());
    }
    Ok(Imported::new(puzzle, "iss"))
}

fn query(link: &str) -> Result<String, Error> {
    let after = link.split_once('?').map_or("", |(_, rest)| rest);
    let query = after.split('#').next().unwrap_or_default();
    let found = url::form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == "q");
    let missing = || Error::format("the link holds no puzzle: it has no 'q'");
    Ok(found.ok_or_else(missing)?.1.into_owned())
}

/// The document's faults point into a document that the user never wrote.
fn cannot_state(error: Error) -> Error {
    match error {
        Error::TooLarge { .. } => Error::too_large(error.to_string()),
        _ => Error::not_supported(format!("cannot translate the constraint string: {error}")),
    }
}
