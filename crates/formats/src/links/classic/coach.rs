//! sudoku.coach: a link ends in the cells, or in a code that is Base32 of deflated JSON.

use std::io::Read;

use data_encoding::BASE32HEX_NOPAD;
use flate2::read::ZlibDecoder;
use serde_json::{Map, Value};
use url::Url;

use super::no_puzzle;
use crate::links::address::decode;
use crate::{parts, symbols};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{Puzzle, excerpt};

const PREFIX: &str = "SCv7_32_";

/// Several times what a grid with all its marks and colours takes.
const MOST_UNPACKED: u64 = 1 << 18;

const READ_KEYS: [&str; 3] = ["gridSize", "givenDigits", "regions"];

pub fn read(url: &Url) -> Result<Puzzle, Error> {
    let code = code_in(url).ok_or_else(|| no_puzzle(url))?;
    if url.path().contains("/s/") {
        return Err(Error::not_supported(
            "a sudoku.coach link with '/s/' only names its puzzle; send the link that holds its grid",
        ));
    }
    if is_code(&code) {
        return read_code(&code);
    }
    symbols::read_string(&code)
}

/// The last part of the path, unless that is the name of a page.
pub fn code_in(url: &Url) -> Option<String> {
    let last = decode(url.path_segments()?.rfind(|part| !part.is_empty())?);
    let has_digits = last.contains(|symbol: char| symbol.is_ascii_digit());
    (url.path().contains("/s/") || has_digits && last.len() >= 16).then_some(last)
}

pub fn is_code(text: &str) -> bool {
    matches!(text.as_bytes(), [b'S', b'C', b'v', b'0'..=b'9', b'_', ..])
}

pub fn read_code(code: &str) -> Result<Puzzle, Error> {
    let packed = code.strip_prefix(PREFIX).ok_or_else(|| {
        Error::not_supported(format!(
            "of sudoku.coach's codes, only '{PREFIX}…' can be read"
        ))
    })?;
    let data = unpack(packed)
        .ok_or_else(|| Error::format("the sudoku.coach code is damaged or cut short"))?;
    if let Some((key, _)) = data.iter().find(|(key, value)| may_hold_rules(key, value)) {
        return Err(Error::not_supported(format!(
            "cannot translate '{}' of the sudoku.coach code; only givens and boxes are read",
            excerpt(key)
        )));
    }
    let cells = data.get("givenDigits").and_then(Value::as_str);
    let mut puzzle = symbols::read_string(cells.unwrap_or_default())?;
    match data.get("regions").and_then(Value::as_array) {
        Some(labels) => {
            parts::set_boxes(
                &mut puzzle,
                &Vec::from_iter(labels.iter().map(Value::as_i64)),
            )?;
        }
        None if [4, 6, 8, 9].contains(&puzzle.digits) => {}
        None => {
            return Err(Error::not_supported(
                "the code does not say what its boxes are",
            ));
        }
    }
    Ok(puzzle)
}

fn unpack(packed: &str) -> Option<Map<String, Value>> {
    // The site leaves the last group of eight short. Whatever fills it lies beyond the stream's end.
    let filling = "0".repeat(packed.len().next_multiple_of(8) - packed.len());
    let padded = packed.to_ascii_uppercase() + &filling;
    let bytes = BASE32HEX_NOPAD.decode(padded.as_bytes()).ok()?;
    let mut json = Vec::new();
    let mut stream = ZlibDecoder::new(bytes.as_slice()).take(MOST_UNPACKED);
    stream.read_to_end(&mut json).ok()?;
    serde_json::from_slice(&json).ok()
}

/// Keys that start with `user` hold a player's progress, and `colours` is only a palette.
fn may_hold_rules(key: &str, value: &Value) -> bool {
    let is_empty = match value {
        Value::Array(items) => items.is_empty(),
        Value::String(text) => text.trim_matches(',').is_empty(),
        other => other.is_null(),
    };
    !(is_empty || READ_KEYS.contains(&key) || key.starts_with("user") || key == "colours")
}
