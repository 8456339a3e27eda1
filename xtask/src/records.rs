//! Reads the puzzles of a data set.

use std::fs;
use std::path::Path;

use pencilmark_engine::{Budget, Error, Importer, Puzzle, decode_text, read_file, read_json};
use serde_json::Value;

use crate::Fallible;

pub struct Record {
    /// The record's `id`, or else its line number.
    pub name: String,
    pub puzzle: Result<Puzzle, Error>,
}

/// Reads JSON Lines whose records have a `puzzle` key, or any file that the engine reads.
pub fn read(path: &Path) -> Fallible<Vec<Record>> {
    let bytes = fs::read(path).map_err(|error| format!("{}: {error}", path.display()))?;
    if let Some(records) = json_lines(&decode_text(&bytes)?) {
        return Ok(records);
    }
    let records = read_file(bytes)?.map(|entry| Record {
        name: entry.line().to_string(),
        puzzle: Importer::default()
            .entry(&entry, &Budget::unlimited())
            .map(|read| read.puzzle),
    });
    Ok(records.collect())
}

fn json_lines(text: &str) -> Option<Vec<Record>> {
    let record = |(line, number): (&str, usize)| {
        let json: Value = serde_json::from_str(line).ok()?;
        let is_ipuz = json.get("version").is_some() && json.get("kind").is_some();
        let puzzle = json.get("puzzle").filter(|_| !is_ipuz)?;
        Some(Record {
            name: (json["id"].as_str()).map_or_else(|| number.to_string(), str::to_owned),
            puzzle: read_json(puzzle),
        })
    };
    let lines = text.lines().zip(1..);
    let lines = lines.filter(|(line, _)| !line.trim().is_empty());
    lines.map(record).collect()
}
