//! A spec's `exclude`: puzzles that must not come again.

use std::collections::HashSet;

use serde_json::Value;

use pencilmark_core::base::Error;
use pencilmark_core::puzzle::fields::{expected, text};
use pencilmark_core::puzzle::{Puzzle, list_of};

/// Fingerprints and canonical forms.
#[derive(Clone, Debug, Default)]
pub(crate) struct Excluded(HashSet<String>);

impl Excluded {
    pub(super) fn read(value: &Value) -> Result<Self, Error> {
        Ok(Self(list_of(value, read_name)?.into_iter().collect()))
    }

    pub fn contains(&self, puzzle: &Puzzle) -> bool {
        let has = |name: String| self.0.contains(&name);
        !self.0.is_empty() && (has(puzzle.fingerprint()) || puzzle.canonical().is_some_and(has))
    }
}

fn read_name(value: &Value) -> Result<String, Error> {
    let name = text(value)?.trim().to_ascii_lowercase();
    let is_hash = |hash: &str| hash.len() == 64 && hash.bytes().all(|b| b.is_ascii_hexdigit());
    if name.strip_prefix("sha256:").is_some_and(is_hash) {
        return Ok(name);
    }
    if name.len() == 81 && name.bytes().all(|b| b == b'.' || b.is_ascii_digit()) {
        return Ok(name.replace('0', "."));
    }
    Err(expected("a fingerprint or a canonical string", value))
}
