//! Links to puzzle sites, and the objects that those sites serve.

use serde_json::Value;

use super::Imported;
use crate::base::Error;
use crate::puzzle::Limits;

pub(super) fn recognises_text(text: &str) -> bool {
    let starts = [
        "http://",
        "https://",
        "www.",
        "sudokupad.app/",
        "f-puzzles.com/",
    ];
    let payloads = ["fpuz", "scl", "ctc"];
    let is_payload = text.len() > 40 && !text.contains(' ');
    starts.iter().any(|start| text.starts_with(start))
        || is_payload && payloads.iter().any(|start| text.starts_with(start))
}

pub(super) fn recognises_object(value: &Value) -> bool {
    let is_document = value.get("format").is_some() || value.get("board").is_some();
    !is_document && (value["grid"].is_array() || value["cells"].is_array())
}

pub(super) fn read_text(_text: &str, _limits: Limits) -> Result<Imported, Error> {
    Err(Error::not_supported(
        "links to puzzle sites are not supported",
    ))
}

pub(super) fn read_object(_value: &Value, _limits: Limits) -> Result<Imported, Error> {
    Err(Error::not_supported(
        "f-puzzles and SudokuPad objects are not supported",
    ))
}
