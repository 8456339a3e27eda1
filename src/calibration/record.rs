//! What a catalogue's columns say of a puzzle.

use pencilmark_engine::{Budget, CatalogueRecord, Error, Puzzle};

use crate::catalogue::Row;

/// The first of these that a row has filled is its label.
const LABEL_COLUMNS: [&str; 4] = ["label", "level", "grade", "difficulty"];

pub struct Record {
    pub(super) solved: CatalogueRecord,
    pub(super) facts: Facts,
}

pub(super) struct Facts {
    pub label: Option<String>,
    pub seconds: Option<f64>,
    pub group: String,
}

impl Record {
    pub fn new(puzzle: &Puzzle, row: &Row, budget: &Budget) -> Result<Self, Error> {
        let label = LABEL_COLUMNS.iter().find_map(|name| row.get(name));
        let seconds = row.get("seconds").map(seconds).transpose()?;
        let players = row.get("players").map_or(Ok(1), players)?;
        let group = row.get("group").unwrap_or_default();
        if label.is_none() && seconds.is_none() {
            return Err(Error::format("it has neither a 'label' nor 'seconds'"));
        }
        let mut solved = CatalogueRecord::new(puzzle, budget)?;
        if let Some(label) = label {
            solved = solved.labelled(label);
        }
        if let Some(seconds) = seconds {
            solved = solved.timed(seconds, players, group)?;
        }
        let facts = Facts {
            label: label.map(str::to_owned),
            seconds,
            group: group.to_owned(),
        };
        Ok(Self { solved, facts })
    }
}

/// A sheet may hold `312.5`, `312,5` or `5:12`.
fn seconds(text: &str) -> Result<f64, Error> {
    let add = |total: f64, part: &str| Some(total * 60.0 + number(part)?);
    let total = text.split(':').try_fold(0.0, add);
    total.ok_or_else(|| Error::format("'seconds' must be a number, or a time such as 5:12"))
}

fn players(text: &str) -> Result<u64, Error> {
    let count = number(text).filter(|count| count.fract() == 0.0);
    let count = count.ok_or_else(|| Error::format("'players' must be a whole number"))?;
    Ok(count as u64)
}

/// A comma before three digits parts thousands, and any other is a decimal point.
fn number(text: &str) -> Option<f64> {
    let parts_thousands = text
        .split_once(',')
        .is_some_and(|(_, after)| after.len() >= 3);
    let plain = text.replace(',', if parts_thousands { "" } else { "." });
    plain.parse().ok().filter(|&number| number >= 0.0)
}
