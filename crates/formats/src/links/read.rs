//! Reads a link, or the data that a site serves.

use serde_json::Value;

use super::address::Address;
use super::{carried, classic, codec, sites, translate};
use crate::imported::Imported;
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{Limits, read_document};

pub(crate) fn recognises_text(text: &str) -> bool {
    Address::of(text).is_some()
}

pub(crate) fn recognises_object(value: &Value) -> bool {
    let is_document = value.get("format").is_some() || value.get("board").is_some();
    !is_document
        && (value["grid"].is_array()
            || value["cells"].is_array()
            || value.get("formatVersion").is_some())
}

pub(crate) fn read_text(text: &str, limits: Limits) -> Result<Imported, Error> {
    let address = Address::of(text).ok_or_else(|| Error::format("the text is not a link"))?;
    let mut imported = match address {
        Address::SudokuPad(payload)
        | Address::FPuzzles(payload)
        | Address::SudokuMaker(payload) => read_object(&codec::unpack(&payload)?, limits)?,
        Address::SudokuPadText(text) => return read_object(&codec::parse(&text)?, limits),
        Address::Compact(data) => Imported::new(sites::scf::read(&data)?, "sudokupad"),
        Address::Penpa { problem, answer } => {
            let problem = codec::penpa::expand(&codec::penpa::inflate(&problem)?)?;
            let answer = answer.as_deref().map(codec::penpa::inflate).transpose()?;
            translate::import(
                sites::penpa::read(&problem, answer.as_deref(), limits)?,
                limits,
            )?
        }
        Address::Classic(site, url) => site.read(&url)?,
        Address::CoachCode(code) => Imported::new(classic::read_coach_code(&code)?, "sudoku.coach"),
        Address::Solo(id) => Imported::new(crate::solo::read(&id)?, "solo"),
        Address::Remote(_) => {
            return Err(Error::not_supported(
                "the link only names its puzzle, which must be fetched; send the long link, or \
                 the data that the site serves for it",
            ));
        }
        Address::UnknownSite(host) => {
            return Err(Error::not_supported(format!(
                "'{host}' is not a known puzzle site (known: SudokuPad, f-puzzles, Penpa+, \
                 SudokuMaker, Sudocle, Logic Masters Deutschland, sudokuwiki, sudoku.coach, \
                 Sudoku Exchange, puzz.link)"
            )));
        }
        Address::Unusable(error) => return Err(error),
    };
    if text.contains('.') {
        imported.puzzle.meta.insert("url".to_owned(), text.into());
    }
    Ok(imported)
}

pub(crate) fn read_object(data: &Value, limits: Limits) -> Result<Imported, Error> {
    if let Some(document) = carried::document(data) {
        return Ok(Imported::new(read_document(document, limits)?, "sudokupad"));
    }
    let source = if data.get("grid").is_some() {
        sites::fpuzzles::read(data, limits)?
    } else if data.get("puzzle").is_some() {
        sites::sudokumaker::read(data, limits)?
    } else {
        sites::sudokupad::read(data, limits)?
    };
    translate::import(source, limits)
}
