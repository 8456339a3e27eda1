//! The second stage: sentences become statements, by the phrases of the vocabulary.

mod formula;
mod meaning;
mod pattern;
mod phrases;
mod proposals;
mod reader;
mod sentence;
mod vocabulary;
mod words;

pub(super) use self::proposals::{Proposal, all_proposals, modifier_in, proposals, usual_for};
use self::reader::Reader;
pub(super) use self::words::words;
use super::statement::{Demand, Statement, Subject};
use pencilmark_core::base::{Digit, english};

/// Real rules are far shorter. These bound the work of reading.
const LONGEST_TEXT: usize = 20_000;
const MOST_SENTENCES: usize = 200;
const MOST_READ_LOOSELY: usize = 24;

/// The most characters that are kept of the text beyond the limit.
const LONGEST_TAIL: usize = 300;

#[derive(Default)]
pub(super) struct Reading {
    pub sentences: Vec<String>,
    pub statements: Vec<Statement>,
    /// The sentences that have no reading.
    pub unread: Vec<usize>,
    /// The sentences that have one, but not word for word.
    pub doubtful: Vec<usize>,
}

/// The sentences whose meaning `is_told` are passed over.
pub(super) fn read(
    text: &str,
    digits: Digit,
    has_fog: bool,
    is_told: &dyn Fn(&str) -> bool,
) -> Reading {
    let (head, tail) = text.split_at(text.floor_char_boundary(LONGEST_TEXT));
    // Some editors store a line break as its escape.
    let head = head.replace("\\n", "\n");
    let mut reading = Reading::default();
    reading
        .sentences
        .extend(words::sentences(&head).into_iter().map(str::to_owned));
    let readable = reading.sentences.iter().take(MOST_SENTENCES);
    let words = Vec::from_iter(readable.map(|sentence| words::words(sentence)));
    if !tail.is_empty() {
        reading
            .sentences
            .push(english::shortened(tail.to_owned(), LONGEST_TAIL));
    }
    let mut reader = Reader::new(&words, digits, has_fog);
    for (index, sentence) in reading.sentences.iter().enumerate() {
        let stated = reader.statements.len();
        let may_be_loose = reading.doubtful.len() + reading.unread.len() < MOST_READ_LOOSELY;
        match words.get(index) {
            _ if is_told(sentence) => reader.forget_topic(),
            Some(words) if reader.read_word_for_word(words) => {}
            Some(words) if may_be_loose && reader.read_loosely(words) => {
                reading.doubtful.push(index)
            }
            _ => {
                reading.unread.push(index);
                reader.forget_topic();
            }
        }
        for statement in &mut reader.statements[stated..] {
            statement.sentence = Some(index);
            // Steps quote the setter's own words.
            if let Some(rule) = statement
                .rule
                .as_mut()
                .filter(|rule| rule["type"] == "custom")
            {
                rule["label"] = sentence.trim_end_matches(['.', ';']).into();
            }
        }
    }
    reading.statements = without_explained_names(reader.statements);
    reading
}

/// A bare name, as in a heading, gives way to the sentence that says what and where it is.
fn without_explained_names(all: Vec<Statement>) -> Vec<Statement> {
    let is_explained = |(index, name): &(usize, &Statement)| {
        let explains = |(at, other): (usize, &Statement)| {
            let is_same_rule = other.demand.is_like(name.demand)
                || (name.subject, name.demand) == (Subject::Line, Demand::Usual);
            let is_repeated = at < *index && other.demand == name.demand;
            other.subject == name.subject
                && (is_same_rule && (!other.is_named || other.colour.is_some()) || is_repeated)
        };
        name.is_named && name.colour.is_none() && all.iter().enumerate().any(explains)
    };
    let mut kept: Vec<Statement> = Vec::new();
    for (_, statement) in all.iter().enumerate().filter(|entry| !is_explained(entry)) {
        let is_restated = |other: &Statement| {
            (other.subject, other.colour, other.demand)
                == (statement.subject, statement.colour, statement.demand)
        };
        if formula::named(statement.demand).is_none() || !kept.iter().any(is_restated) {
            kept.push(statement.clone());
        }
    }
    kept
}

#[cfg(test)]
mod tests;
