//! Runs the stages on a source, and gathers what they leave over.

use std::collections::HashSet;

use super::groups::{Group, id_of};
use super::readings::{DECORATION, LinkReading};
use super::source::Source;
use super::statement::{Demand, Subject};
use super::{clues, fog, layout, matching, prose};
use crate::imported::Imported;
use crate::incomplete;
use pencilmark_core::base::{Digit, Error, Unread, UnreadDrawings, english};
use pencilmark_core::puzzle::{Fog, Limits, Puzzle};

/// The most characters of a sentence that a message quotes.
const LONGEST_QUOTE: usize = 300;

const MOST_READINGS: usize = 100;

/// A link as it was read without help, and all that it takes to read it again.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unconfirmed {
    pub source: Source,
    pub draft: Draft,
}

/// A translation that has not been solved yet.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draft {
    pub puzzle: Puzzle,
    pub(super) format: &'static str,
    /// What is left over, in words.
    pub dropped: Vec<String>,
    pub(super) unread: Unread,
    pub(super) groups: Vec<Group>,
    /// The sentences that were not read word for word.
    pub(super) doubtful: Vec<String>,
    /// The source's solution, with 0 where it does not say.
    pub(super) solution: Option<Vec<Digit>>,
    /// It is added last, since it needs the solution.
    pub(super) fog: Option<Fog>,
    /// Whether it rests on more than typed data, so that only a unique solution vouches for it.
    pub(super) must_be_unique: bool,
}

pub(super) fn import(mut source: Source, limits: Limits) -> Result<Imported, Error> {
    source.check_size()?;
    layout::find_grids(&mut source)?;
    incomplete::take_notice(&mut source.puzzle, &mut source.rules_text);
    source.set_meta("rules_text", &source.rules_text.clone());
    let draft = translate(&source, &[], limits)?;
    let mut imported = Imported::new(draft.puzzle.clone(), source.format);
    imported.dropped.clone_from(&draft.dropped);
    imported.unconfirmed = Some(Box::new(Unconfirmed { source, draft }));
    Ok(imported)
}

pub(crate) fn translate(
    source: &Source,
    readings: &[LinkReading],
    limits: Limits,
) -> Result<Draft, Error> {
    if readings.len() > MOST_READINGS {
        return Err(Error::too_large(format!(
            "a link takes no more than {MOST_READINGS} readings"
        )));
    }
    readings.iter().try_for_each(LinkReading::validate)?;
    let mut source = source.clone();
    let prose = read_prose(&mut source, readings);
    limits.check_digits(source.puzzle.digits.into())?;
    let solution = source.enter_digits();
    let is_thermo = |subject| matches!(subject, Subject::Thermo | Subject::Clues);
    let may_have_thermos = prose.sentences.is_empty()
        || prose
            .statements
            .iter()
            .any(|statement| is_thermo(statement.subject));
    clues::find(&mut source, may_have_thermos);
    let matched = matching::match_up(&source, &prose, readings, limits)?;
    limits.check(&matched.puzzle)?;
    matched.puzzle.validate()?;

    let sentence = |index: &usize| prose.sentences[*index].clone();
    let fog = source.fog.map(|fog| Fog {
        told: fog::told(&prose.sentences, &matched.puzzle),
        ..fog
    });
    let mut draft = Draft {
        puzzle: matched.puzzle,
        format: source.format,
        dropped: Vec::new(),
        unread: Unread::default(),
        groups: matched.groups,
        doubtful: prose.doubtful.iter().map(sentence).collect(),
        solution,
        fog,
        must_be_unique: matched.must_be_unique || !prose.doubtful.is_empty(),
    };
    for what in source.untranslated.iter().chain(&matched.untranslated) {
        draft.leave_data(what, readings);
    }
    for (indices, cause) in [
        (&prose.unread, ""),
        (&matched.unapplied, ", which fits no drawing"),
    ] {
        for sentence in indices.iter().map(sentence) {
            draft.dropped.push(quoted(&sentence) + cause);
            draft.unread.sentences.push(sentence);
        }
    }
    draft.leave_drawings();
    for list in [&mut draft.dropped, &mut draft.unread.sentences] {
        let mut seen = HashSet::new();
        list.retain(|part| seen.insert(part.clone()));
    }
    Ok(draft)
}

/// The text may name other digits than the board implies, and is then read again with those.
fn read_prose(source: &mut Source, readings: &[LinkReading]) -> prose::Reading {
    let is_told = |sentence: &str| readings.iter().any(|reading| reading.is_of(sentence));
    let read = |source: &Source| {
        let digits = source.puzzle.digits;
        prose::read(&source.rules_text, digits, source.fog.is_some(), &is_told)
    };
    let (first, before) = (read(source), source.puzzle.digits);
    for statement in &first.statements {
        if let Demand::Digits(lowest, highest) = statement.demand {
            source.set_digits(lowest..=highest);
        }
    }
    if source.puzzle.digits == before {
        first
    } else {
        read(source)
    }
}

pub(super) fn quoted(sentence: &str) -> String {
    let shown = english::shortened(sentence.replace(char::is_control, " "), LONGEST_QUOTE);
    format!("the sentence \"{shown}\"")
}

impl Draft {
    /// Data that is no drawing is listed with the drawings, so that a reading can set it aside.
    fn leave_data(&mut self, what: &str, readings: &[LinkReading]) {
        let id = id_of(what);
        let sets_aside = |reading: &LinkReading| {
            reading.drawings.as_ref() == Some(&id) && reading.meaning == DECORATION
        };
        if readings.iter().any(sets_aside) {
            self.must_be_unique = true;
        } else if let Some(last) = self.unread.drawings.last_mut().filter(|last| last.id == id) {
            last.count += 1;
        } else {
            let mut listing = UnreadDrawings::default();
            (listing.id, listing.name, listing.count) = (id, what.to_owned(), 1);
            self.unread.drawings.push(listing);
            self.dropped.push(what.to_owned());
        }
    }

    fn leave_drawings(&mut self) {
        let board = self.puzzle.board;
        for group in self.groups.iter().filter(|group| group.is_unread()) {
            self.unread.drawings.push(group.listing(board));
            self.dropped
                .extend(group.unread().map(|member| member.clue.describe(board)));
        }
    }
}
