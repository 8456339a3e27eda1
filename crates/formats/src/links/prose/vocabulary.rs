//! Loads the text files beside this one. The head of `vocabulary.txt` describes their notation.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;
use serde::de::IntoDeserializer;
use serde::de::value::{Error as NameError, StrDeserializer};

use super::pattern::{Lexicon, Pattern};
use crate::links::statement::Subject;

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    let text = concat!(
        include_str!("vocabulary.txt"),
        include_str!("formulas.txt"),
        include_str!("gists.txt"),
        include_str!("proposals.txt")
    );
    Vocabulary::load(text).unwrap_or_else(|line| panic!("the vocabulary has a bad line: {line}"))
});

#[derive(Default)]
pub struct Vocabulary {
    /// From a word or a run of words to what stands for it: nothing, for a silent word.
    pub spellings: HashMap<&'static str, &'static str>,
    pub lexicon: Lexicon,
    pub phrases: Vec<Phrase>,
    /// The phrases that stand for a whole clause.
    pub gists: Vec<Phrase>,
    /// The phrases that suggest a rule wherever they occur.
    pub cues: Vec<Phrase>,
    pub formulas: Vec<Formula>,
}

/// A rule without its cells, or just its expression.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Formula {
    pub key: &'static str,
    pub subjects: Vec<Subject>,
    pub text: &'static str,
}

pub struct Phrase {
    pub role: Role,
    pub pattern: Pattern,
    /// Each must match somewhere within the phrase.
    pub needs: Vec<Pattern>,
    /// None may match anywhere in the clause.
    pub bars: Vec<Pattern>,
}

/// What a phrase does in a sentence. A key names a demand.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Subject(Subject),
    Demand(&'static str),
    /// A subject and its demand at once.
    Rule(Subject, &'static str),
    /// The name of a rule.
    Name(Subject, &'static str),
    /// Says that all dots or letters are given.
    AllGiven,
    Adjacent,
    /// Adds nothing, provided that one of these demands has been made.
    Aside(Vec<&'static str>),
    /// Adds nothing, provided that its sentence says something.
    Filler,
    Harmless,
    /// Illustrates a rule that has been stated.
    Example,
    /// A number that some digits make, as an expression.
    Measure(&'static str),
    /// What is asked of the measure, or else of each digit.
    Test(&'static str),
    /// Which digits the measure is of.
    Span(&'static str),
    /// Stands for the clue's own number.
    Shown,
    /// Denies the test.
    Not,
    /// A clause that states this rule, or explains it.
    Gist(Subject, &'static str),
    /// A clause that adds nothing, provided that one of these demands has been made, if any is listed.
    Gloss(Vec<&'static str>),
    Proposal(Formula),
}

impl Role {
    pub fn key(&self) -> Option<&'static str> {
        match self {
            Self::Demand(key) | Self::Rule(_, key) | Self::Name(_, key) => Some(key),
            _ => None,
        }
    }

    pub fn is_part_of_formula(&self) -> bool {
        matches!(
            self,
            Self::Measure(_) | Self::Test(_) | Self::Span(_) | Self::Shown | Self::Not
        )
    }

    fn of(header: &[&'static str], text: &'static str) -> Option<Self> {
        Some(match *header {
            ["subject", subject] => Self::Subject(by_name(subject)?),
            ["demand" | "formula", key, ..] => Self::Demand(key),
            ["rule", subject, key] => Self::Rule(by_name(subject)?, key),
            ["name", subject, key] => Self::Name(by_name(subject)?, key),
            ["all_given"] => Self::AllGiven,
            ["adjacent"] => Self::Adjacent,
            ["aside", ref keys @ ..] => Self::Aside(keys.to_vec()),
            ["filler"] => Self::Filler,
            ["harmless"] => Self::Harmless,
            ["example"] => Self::Example,
            ["measure"] => Self::Measure(text),
            ["test"] => Self::Test(text),
            ["span"] => Self::Span(text),
            ["shown"] => Self::Shown,
            ["not"] => Self::Not,
            ["gist", subject, key] => Self::Gist(by_name(subject)?, key),
            ["gloss", ref keys @ ..] => Self::Gloss(keys.to_vec()),
            ["proposal", ref subjects @ ..] => Self::Proposal(Formula::new("", subjects, text)?),
            _ => return None,
        })
    }
}

impl Formula {
    fn new(key: &'static str, subjects: &[&str], text: &'static str) -> Option<Self> {
        Some(Self {
            key,
            subjects: subjects
                .iter()
                .map(|name| by_name(name))
                .collect::<Option<_>>()?,
            text,
        })
    }
}

/// The variant of an enum that has this name in snake case.
pub fn by_name<'a, T: Deserialize<'a>>(name: &'a str) -> Option<T> {
    let name: StrDeserializer<NameError> = name.into_deserializer();
    T::deserialize(name).ok()
}

impl Vocabulary {
    /// The error is the line at fault.
    fn load(text: &'static str) -> Result<Self, &'static str> {
        let mut vocabulary = Self::default();
        let (mut header, mut value) = (Vec::new(), "");
        for line in text.lines().map(str::trim) {
            if let Some(inner) = line.strip_prefix('[') {
                let inner = inner.strip_suffix(']').ok_or(line)?;
                let words;
                (words, value) = inner.split_once(" = ").unwrap_or((inner, ""));
                header = words.split(' ').collect();
                if let ["formula", key, ref subjects @ ..] = header[..] {
                    vocabulary
                        .formulas
                        .push(Formula::new(key, subjects, value).ok_or(line)?);
                }
            } else if !line.is_empty() && !line.starts_with("//") {
                vocabulary.add(&header, value, line).ok_or(line)?;
            }
        }
        Ok(vocabulary)
    }

    fn add(
        &mut self,
        header: &[&'static str],
        value: &'static str,
        line: &'static str,
    ) -> Option<()> {
        match header {
            ["silent"] => self
                .spellings
                .extend(line.split(", ").map(|word| (word, ""))),
            ["spelling"] => {
                let (standard, variants) = line.split_once(": ")?;
                self.spellings
                    .extend(variants.split(", ").map(|variant| (variant, standard)));
            }
            ["parts"] => {
                let (name, pattern) = line.split_once(" = ")?;
                let pattern = self.lexicon.compile(pattern)?;
                let pattern = match self.lexicon.parts.remove(name) {
                    Some(earlier) => Pattern::Choice(vec![earlier, pattern]),
                    None => pattern,
                };
                self.lexicon.parts.insert(name, pattern);
            }
            _ => {
                let (bars, patterns): (Vec<_>, Vec<_>) =
                    line.split(" & ").partition(|text| text.starts_with('!'));
                let mut compile = |texts: Vec<&'static str>| {
                    let texts = texts.into_iter().map(|text| text.trim_start_matches('!'));
                    Option::<Vec<_>>::from_iter(texts.map(|text| self.lexicon.compile(text)))
                };
                let (mut needs, bars) = (compile(patterns)?, compile(bars)?);
                let role = Role::of(header, value)?;
                let list = match role {
                    Role::Gist(..) | Role::Gloss(_) => &mut self.gists,
                    Role::Proposal(_) => &mut self.cues,
                    _ => &mut self.phrases,
                };
                list.push(Phrase {
                    role,
                    pattern: (!needs.is_empty()).then(|| needs.remove(0))?,
                    needs,
                    bars,
                });
            }
        }
        Some(())
    }
}
