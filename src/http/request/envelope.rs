//! Tells an envelope from a bare puzzle by content, and splits either into subject and options.

use std::fmt;
use std::time::Duration;

use pencilmark_engine::{decode_file, holds_records};
use serde::Deserializer;
use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde_json::value::RawValue;

use super::links::LinkOptions;
use super::options::{Options, RawOptions, given_twice, pointer_to};
use super::table::OptionTable;
use crate::http::problem::Problem;
use crate::http::settings::Limits;

/// A JSON object with one of these is a puzzle: ours, or one of ipuz, f-puzzles, SudokuPad or
/// SudokuMaker.
const PUZZLE_KEYS: [&str; 5] = ["board", "version", "grid", "cells", "formatVersion"];

/// An object with one of these, where it is no option, is a record such as `{id, puzzle, solution}`
/// or an answer of ours.
const RECORD_KEYS: [&str; 12] = [
    "id",
    "name",
    "title",
    "date",
    "solution",
    "answer",
    "difficulty",
    "rating",
    "card",
    "fingerprint",
    "index",
    "line",
];

/// More than any envelope or puzzle has, so that a flood of keys is not held in memory.
const MAX_MEMBERS: usize = 256;

/// Another name for `puzzle`, on the routes that take it.
pub const URL: &str = "url";

pub const CHAPTERS: &str = "chapters";

type Members<'a> = Vec<(String, &'a RawValue)>;

/// What a request is about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    Puzzle,
    Puzzles,
    /// Puzzles, or `chapters` of them.
    Book,
    /// Puzzles with labels or times.
    Records,
}

impl Subject {
    pub fn takes_url<O: Options>(self) -> bool {
        self == Self::Puzzle && O::TAKES_URL
    }

    /// Its key in an envelope.
    pub fn key(self) -> &'static str {
        match self {
            Self::Puzzle => "puzzle",
            Self::Puzzles | Self::Book => "puzzles",
            Self::Records => "records",
        }
    }

    /// The key that may stand in its place.
    fn other_key<O: Options>(self) -> Option<&'static str> {
        match self {
            Self::Book => Some(CHAPTERS),
            _ => self.takes_url::<O>().then_some(URL),
        }
    }
}

/// A request's subject, still unread, by where it was found.
pub enum Sent {
    Body(String),
    Member(Box<RawValue>),
    Parameter(String),
}

/// A request whose options have been checked.
pub struct Opened<O> {
    pub sent: Sent,
    /// The name that it was sent under.
    pub key: &'static str,
    pub options: O,
    pub links: LinkOptions,
    pub time_limit: Duration,
}

pub fn open<O: Options>(
    body: Vec<u8>,
    query: &str,
    subject: Subject,
    limits: &Limits,
) -> Result<Opened<O>, Problem> {
    let key = subject.key();
    let table = OptionTable::with_links::<O>();
    let mut gathered = RawOptions::new(&table, Some(key));
    let mut sent = Vec::new();
    let keys = [Some(key), subject.other_key::<O>()];
    let as_key = |name: &str| keys.into_iter().flatten().find(|key| *key == name);
    for (name, value) in form_urlencoded::parse(query.as_bytes()) {
        if let Some(key) = as_key(&name) {
            sent.push((key, Sent::Parameter(value.into_owned())));
        } else {
            gathered.add_parameter(&name, &value)?;
        }
    }
    let text = decode_file(&body)?;
    let content = text.trim_start_matches('\u{feff}').trim();
    if let Some(mut members) = envelope_members(content, subject)? {
        let names_link = subject.takes_url::<O>() && members.iter().all(|(name, _)| name == URL);
        if !names_link && is_record(content, &members, subject, &gathered) {
            sent.push((key, Sent::Body(content.to_owned())));
            let is_option = |name: &str| gathered.knows(name) || gathered.is_misspelt(name);
            members.retain(|(name, _)| subject == Subject::Puzzle && is_option(name));
        }
        for (name, json) in members {
            if let Some(key) = as_key(&name) {
                let is_unset = subject.other_key::<O>().is_some() && json.get() == "null";
                sent.extend((!is_unset).then(|| (key, Sent::Member(json.to_owned()))));
            } else if json.get().len() > limits.max_body_bytes {
                let what = "an option's size in bytes";
                let problem = Problem::too_large(what, limits.max_body_bytes, "max-body-bytes");
                return Err(problem.under(&pointer_to(&name)));
            } else if json.get() == "null" && O::EMPTY_IF_NULL.contains(&name.as_str()) {
                gathered.add_member(&name, "\"\"")?;
            } else {
                gathered.add_member(&name, json.get())?;
            }
        }
    } else if !content.is_empty() {
        sent.push((key, Sent::Body(text.into_owned())));
    }
    let links = gathered.take_link_options()?;
    let (options, time_limit) = gathered.finish(limits)?;
    match (sent.pop(), sent.is_empty()) {
        (Some((key, sent)), true) => Ok(Opened {
            sent,
            key,
            options,
            links,
            time_limit,
        }),
        (Some(_), false) => Err(given_twice(key)),
        (None, _) => Err(Problem::format(format!(
            "missing '{key}': send {{\"{key}\": …}}, or the {key} alone as the body"
        ))),
    }
}

/// Whether an object is the subject itself. A slip in an envelope must still be named.
fn is_record(text: &str, members: &Members, subject: Subject, options: &RawOptions) -> bool {
    let names = || members.iter().map(|(name, _)| name.as_str());
    let is_marked = names().any(|name| RECORD_KEYS.contains(&name) && !options.knows(name));
    let is_foreign = |name| !options.knows(name) && !options.is_misspelt(name);
    let is_subject = |name| name == subject.key() || (name, subject) == (CHAPTERS, Subject::Book);
    let may_be = match (names().any(is_subject), subject) {
        (true, Subject::Puzzle) => is_marked,
        (true, _) => false,
        (false, _) => is_marked || names().all(is_foreign),
    };
    may_be && holds_records(text)
}

/// The members of `text` if it is an envelope or a record.
fn envelope_members(text: &str, subject: Subject) -> Result<Option<Members<'_>>, Problem> {
    // SudokuPad's shortened notation and the arrays of C only look like JSON.
    let is_lookalike = |inside: &str| {
        let is_array = inside
            .trim_start()
            .starts_with(|next: char| next == '{' || next.is_ascii_digit());
        is_array || inside.starts_with("id:") || inside.starts_with("ce:")
    };
    if text.strip_prefix('{').is_none_or(is_lookalike) {
        return Ok(None);
    }
    let mut reader = serde_json::Deserializer::from_str(text);
    let members = reader.deserialize_map(MembersVisitor);
    let is_puzzle = |(name, _): &(String, _)| PUZZLE_KEYS.contains(&name.as_str());
    let is_document_tag = |(name, _): &(String, _)| name == "format_version";
    match members.and_then(|members| reader.end().map(|()| members)) {
        Ok(members) if members.iter().any(is_puzzle) => Ok(None),
        Ok(members) if members.iter().any(is_document_tag) => Err(Problem::format(
            "missing key 'board': a sudoku-puzzle document needs one",
        )),
        Ok(members) => Ok(Some(members)),
        // Not one JSON value, and no sign of an envelope: a file with a document on each line.
        Err(_)
            if subject != Subject::Puzzle && !text.contains(&format!("\"{}\"", subject.key())) =>
        {
            Ok(None)
        }
        Err(error) => {
            let problem = Problem::format(format!("the body is not valid JSON: {error}"));
            Err(problem.on_line(error.line()))
        }
    }
}

/// Leaves the values unparsed: as a tree, a batch would take some forty times its size.
struct MembersVisitor;

impl<'de> Visitor<'de> for MembersVisitor {
    type Value = Members<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut members = Vec::new();
        while let Some(member) = map.next_entry()? {
            members.push(member);
            if members.len() == MAX_MEMBERS {
                // So many hold an unknown key, which gets the request refused.
                while map.next_entry::<IgnoredAny, IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(members)
    }
}
