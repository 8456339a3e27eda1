//! Puzzles with something beside them: JSON objects such as `{id, puzzle, solution}`, and links
//! with a label. They come out like the rows of a catalogue.

use std::collections::HashMap;

use serde_json::value::RawValue;
use serde_json::{Map, Value};

use super::column::{self, Evidence};
use super::entry::{Entry, Form};
use super::list;
use crate::{json, line, links};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::excerpt;

/// The keys that hold a record or a list of them, as in a batch's answer.
const WRAPPERS: [&str; 8] = [
    "puzzles", "results", "result", "data", "sudokus", "boards", "grids", "newboard",
];
const DEEPEST: usize = 3;

/// A key that has one of these in its name would make the grid beside it a variant.
const RULE_WORDS: [&str; 11] = [
    "rules",
    "constraint",
    "cage",
    "regions",
    "zones",
    "thermo",
    "arrow",
    "diagonal",
    "variant",
    "jigsaw",
    "killer",
];
const NO_RULES: [&str; 9] = [
    "", "null", "false", "[]", "{}", "classic", "standard", "normal", "sudoku",
];

/// Further keys stay together in one more column.
const MOST_KEYS: usize = 100;
const FURTHER_KEYS: &str = "other_keys";

type Members<'a> = [(String, &'a RawValue)];

pub(crate) struct Record {
    /// A string's content, or JSON.
    pub puzzle: String,
    others: Vec<(String, String)>,
}

impl Record {
    /// `None` if the text is no object, holds no puzzle, or is one itself.
    pub fn of_json(text: &str) -> Option<Self> {
        Self::within(text, DEEPEST)
    }

    fn of_entry(entry: &Entry) -> Option<Self> {
        match entry.form {
            Form::Json => Self::of_json(entry.text()),
            Form::Line => {
                let mention =
                    line::mentioned_link(entry.text()).filter(|mention| mention.is_alone)?;
                let label = Some(mention.label).filter(|label| !label.is_empty());
                Some(Self {
                    puzzle: mention.link.to_owned(),
                    others: Vec::from_iter(label.map(|label| ("label".to_owned(), label))),
                })
            }
            _ => None,
        }
    }

    fn within(text: &str, depth: usize) -> Option<Self> {
        let members = json::members(text).filter(|members| !is_puzzle_itself(members))?;
        let mut others = Vec::from_iter(
            members
                .iter()
                .map(|(key, json)| (key.clone(), content(json))),
        );
        let (key, mut puzzle) = others.remove(puzzle_key(&members, &others)?);
        if let Some(inner) = depth
            .checked_sub(1)
            .and_then(|depth| Self::within(&puzzle, depth))
        {
            let prefixed = inner.others.into_iter();
            others.extend(prefixed.map(|(name, value)| (format!("{key}.{name}"), value)));
            puzzle = inner.puzzle;
        }
        Some(Self { puzzle, others })
    }

    /// Refuses a bare grid with rules beside it, which would be read as a classic.
    pub fn check(&self) -> Result<(), Error> {
        let states_rules = |(key, value): &&(String, String)| {
            let name = key.to_ascii_lowercase();
            RULE_WORDS.iter().any(|word| name.contains(word))
                && !NO_RULES.iter().any(|none| value.eq_ignore_ascii_case(none))
        };
        let is_bare = !self.puzzle.starts_with('{') && !links::recognises_text(&self.puzzle);
        match self.others.iter().find(states_rules).filter(|_| is_bare) {
            Some((key, _)) => Err(Error::not_supported(format!(
                "the record's '{}' may hold rules, which are not read; send a variant as a \
                 sudoku-puzzle document, or remove the key",
                excerpt(key)
            ))),
            None => Ok(()),
        }
    }
}

/// The place of the key that holds the puzzle. `contents` are the members' own.
fn puzzle_key(members: &Members, contents: &[(String, String)]) -> Option<usize> {
    let evidence = Vec::from_iter(contents.iter().map(evidence_of));
    let likeliest = column::best(&evidence).filter(|&best| evidence[best].weight > 0);
    let named = |starts: &[char]| {
        (members.iter())
            .position(|(key, json)| column::is_puzzle_name(key) && json.get().starts_with(starts))
    };
    let is_wrapper = |(key, json): &(String, &RawValue)| {
        WRAPPERS.contains(&key.as_str()) && json.get().starts_with('{')
    };
    // An object may have rules, which a bare grid beside it would lack.
    (named(&['{']).filter(|&place| members[place].0 == "puzzle"))
        .or(likeliest.filter(|&place| evidence[place].is_named()))
        .or_else(|| named(&['{']))
        .or_else(|| members.iter().position(is_wrapper))
        .or(likeliest)
        .or_else(|| named(&['[', '"']))
}

fn evidence_of((key, content): &(String, String)) -> Evidence {
    let mut evidence = Evidence::default();
    evidence.add_name(key);
    // An array of digits may be anything, so it needs its name.
    if evidence.is_named() || !content.starts_with('[') {
        evidence.add_field(content);
    }
    evidence
}

/// A string without its quotes, nothing for null, and other values as JSON on one line.
fn content(json: &RawValue) -> String {
    match serde_json::from_str::<Option<String>>(json.get()) {
        Ok(text) => text
            .unwrap_or_default()
            .replace("\r\n", "\n")
            .replace('\r', "\n"),
        Err(_) => json.get().lines().map(str::trim).collect(),
    }
}

/// Whether the object is a document of ours, ipuz, or a site's data.
fn is_puzzle_itself(members: &Members) -> bool {
    members
        .iter()
        .any(|(key, json)| match (key.as_str(), json.get()) {
            ("format_version" | "formatVersion", _) => true,
            ("format", name) => name.ends_with("-puzzle\""),
            ("version" | "kind", name) => name.contains("ipuz"),
            ("board", board) => board.contains("\"rows\""),
            ("grid" | "cells", cells) => {
                let has_digits = cells.contains(|symbol: char| symbol.is_ascii_digit());
                cells.starts_with('[') && (cells.contains('{') || !has_digits)
            }
            _ => false,
        })
}

/// The list of puzzles in an object such as `{"puzzles": […]}` or a batch's answer.
pub(super) fn wrapped_list(text: &str) -> Option<&str> {
    let mut inner = text;
    for _ in 0..DEEPEST {
        let members = json::members(inner).filter(|members| !is_puzzle_itself(members))?;
        let is_wrapper = |(key, json): &&(String, &RawValue)| {
            WRAPPERS.contains(&key.as_str()) && json.get().starts_with(['[', '{'])
        };
        let has_own = members.iter().any(|(key, _)| key == "puzzle");
        inner = members
            .iter()
            .find(is_wrapper)
            .filter(|_| !has_own)?
            .1
            .get();
        if list::is_json_list(inner) {
            return Some(inner);
        }
    }
    None
}

/// The keys of all of a file's records, in the order in which they first appear.
#[derive(Clone, Debug, Default)]
pub(super) struct Keys {
    pub names: Vec<String>,
    places: HashMap<String, usize>,
}

impl Keys {
    pub fn add(&mut self, entry: &Entry) {
        for (key, _) in Record::of_entry(entry)
            .into_iter()
            .flat_map(|record| record.others)
        {
            if self.places.contains_key(&key) {
                continue;
            }
            if self.names.len() < MOST_KEYS {
                self.places.insert(key.clone(), self.names.len());
                self.names.push(key);
            } else if self.names.len() == MOST_KEYS {
                self.names.push(FURTHER_KEYS.to_owned());
            }
        }
    }

    /// The entry with a column for each key, and with the puzzle alone as its text.
    pub fn row(&self, entry: Entry) -> Entry {
        let Some(record) = Record::of_entry(&entry) else {
            return entry.with_columns(&[], self.names.len());
        };
        let form = record
            .check()
            .map_or_else(Form::Unreadable, |()| Form::Cell);
        let (mut columns, mut further) = (vec![String::new(); self.places.len()], Map::new());
        for (key, value) in record.others {
            match self.places.get(&key) {
                Some(&place) => columns[place] = value,
                None => drop(further.insert(key, value.into())),
            }
        }
        columns.extend((!further.is_empty()).then(|| Value::from(further).to_string()));
        // A refusal must follow from the text alone, which is all that a job keeps.
        let text = match form {
            Form::Cell => record.puzzle.trim(),
            _ => entry.text(),
        };
        Entry::new(entry.line(), text, form).with_columns(&columns, self.names.len())
    }
}
