//! The rules that some words suggest, whatever else their sentence says. Only `infer` asks.

use serde_json::Value;

use super::formula::{self, with_numbers};
use super::meaning;
use super::phrases::{Piece, formula_pieces, places};
use super::vocabulary::{Formula, Phrase, Role, VOCABULARY, by_name};
use super::words::{Word, colours, numbers, words};
use crate::links::colour::ColourName;
use crate::links::figure::Clue;
use crate::links::statement::{Modifier, Subject};
use pencilmark_core::base::Digit;

/// Of one sentence.
const MOST_NUMBERS: usize = 4;
const MOST_COMPOSED: usize = 32;

/// A rule without its cells.
pub struct Proposal {
    pub subjects: &'static [Subject],
    pub rule: Value,
    /// Those that its sentence names.
    colours: Vec<ColourName>,
}

impl Proposal {
    /// The lower the likelier; `None` if its sentence speaks of other colours.
    pub fn rank_for(&self, clue: &Clue) -> Option<i32> {
        let distances = self
            .colours
            .iter()
            .filter_map(|name| name.distance(clue.colour));
        distances
            .min()
            .or(self.colours.is_empty().then_some(i32::MAX))
    }
}

pub fn proposals(sentence: &str, digits: Digit) -> Vec<Proposal> {
    let words = words(sentence);
    let mut found = cued(&words, digits);
    found.extend(composed(&words, digits));
    found
        .iter_mut()
        .for_each(|proposal| proposal.colours = colours(&words));
    found
}

/// What drawings with a name such as "green lines" usually mean.
pub fn usual_for(name: &str, digits: Digit) -> Vec<Proposal> {
    let mut words = words(name);
    let text = "DRAWN".to_owned();
    words.insert(
        0,
        Word {
            text,
            ..Word::default()
        },
    );
    cued(&words, digits)
}

/// Those that need no number from a sentence, and then every measure as what a number shows.
pub fn all_proposals() -> Vec<Proposal> {
    const SPANS: [&str; 5] = [
        "",
        "let c = near; ",
        "let c = beside; ",
        "let c = c[1..3]; ",
        "let c = c[1..2]; ",
    ];
    let mut all = Vec::from_iter(VOCABULARY.cues.iter().flat_map(|cue| of_cue(cue, &[])));
    let measures = VOCABULARY
        .phrases
        .iter()
        .filter_map(|phrase| match phrase.role {
            Role::Measure(text) if !text.contains('#') => Some(text),
            _ => None,
        });
    for measure in measures {
        let rules = SPANS.map(|span| formula::rule(&format!("{span}{measure} == n")));
        all.extend(rules.map(|rule| proposal(&VOCABULARY.formulas[0].subjects, rule)));
    }
    all
}

pub fn modifier_in(sentence: &str) -> Option<Modifier> {
    words(sentence).iter().find_map(|word| by_name(&word.text))
}

fn cued(words: &[Word], digits: Digit) -> Vec<Proposal> {
    let places = places(words, digits, 0);
    let is_cued = |cue: &&Phrase| cue.pattern.occurs(&places) && cue.holds_in(&places);
    let cues = VOCABULARY.cues.iter().filter(is_cued);
    cues.flat_map(|cue| of_cue(cue, &numbers(words))).collect()
}

/// A rule with a `#` is proposed with each of the numbers.
fn of_cue(cue: &'static Phrase, numbers: &[u32]) -> Vec<Proposal> {
    let Role::Proposal(Formula { subjects, text, .. }) = &cue.role else {
        return Vec::new();
    };
    let with_number = |&number| formula::rule(&with_numbers(text, &[number]));
    let rules = match meaning::formula(text).and_then(formula::named) {
        Some(rule) => vec![rule],
        None if text.contains('#') => numbers
            .iter()
            .filter(|&&number| number > 1)
            .take(MOST_NUMBERS)
            .map(with_number)
            .collect(),
        None => vec![formula::rule(text)],
    };
    rules
        .into_iter()
        .map(|rule| proposal(subjects, rule))
        .collect()
}

fn proposal(subjects: &'static [Subject], rule: Value) -> Proposal {
    Proposal {
        subjects,
        rule,
        colours: Vec::new(),
    }
}

/// Every formula that one span, one measure and one test of the sentence make.
fn composed(words: &[Word], digits: Digit) -> Vec<Proposal> {
    let pieces = formula_pieces(words, digits);
    let one_or_none = |is_wanted: fn(&Role) -> bool| {
        let wanted = pieces.iter().copied().filter(|piece| is_wanted(piece.role));
        Vec::from_iter(wanted.map(Some).chain([None]))
    };
    let shown = Piece {
        role: &Role::Shown,
        words: &[],
    };
    let mut rules = Vec::new();
    for span in one_or_none(|role| matches!(role, Role::Span(_) | Role::Adjacent)) {
        for measure in one_or_none(|role| matches!(role, Role::Measure(_))) {
            for test in one_or_none(|role| matches!(role, Role::Test(_))) {
                let chosen =
                    Vec::from_iter([span, measure, test.or(Some(shown))].into_iter().flatten());
                rules.extend(formula::compose(&chosen, Subject::Line));
            }
        }
    }
    let subjects = &VOCABULARY.formulas[0].subjects;
    let rules = rules.into_iter().take(MOST_COMPOSED);
    rules.map(|rule| proposal(subjects, rule)).collect()
}
