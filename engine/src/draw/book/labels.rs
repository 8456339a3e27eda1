//! The words that a book prints, renamed, translated or hidden.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::draw::legend::Entry;
use pencilmark_core::base::Error;

const LONGEST_LABEL: usize = 1000;

/// What to print in place of our English words: `{"Answers": "Lösungen", "min": null}`.
///
/// A key is a text as it would be printed, in any case. The sentence under a heading also goes by
/// the heading and `text`, as in `Killer text`. Null or an empty label hides the text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Option<String>>))]
#[serde(try_from = "BTreeMap<String, Option<String>>")]
pub struct Labels(BTreeMap<String, String>);

impl TryFrom<BTreeMap<String, Option<String>>> for Labels {
    type Error = Error;

    fn try_from(labels: BTreeMap<String, Option<String>>) -> Result<Self, Error> {
        let checked = |(text, label): (String, Option<String>)| {
            let label = label.unwrap_or_default();
            if label.chars().count() > LONGEST_LABEL {
                let message = format!("a label may have at most {LONGEST_LABEL} characters");
                return Err(Error::format(message));
            }
            Ok((key_of(&text), label))
        };
        let labels: Result<_, _> = labels.into_iter().map(checked).collect();
        labels.map(Self)
    }
}

fn key_of(text: &str) -> String {
    text.trim().to_lowercase().replace('_', " ")
}

impl Labels {
    fn find(&self, text: &str) -> Option<&str> {
        self.0.get(&key_of(text)).map(String::as_str)
    }

    pub(super) fn word<'a>(&'a self, text: &'a str) -> &'a str {
        self.find(text).unwrap_or(text)
    }

    /// `word` and what it introduces, or nothing if it is hidden.
    pub(super) fn before(&self, word: &str, rest: &str) -> String {
        match self.word(word) {
            "" => String::new(),
            word => format!("{word} {rest}"),
        }
    }

    pub(super) fn sentence<'a>(&'a self, heading: &str, sentence: &'a str) -> &'a str {
        let by_heading = || self.find(&format!("{heading} text"));
        self.find(sentence).or_else(by_heading).unwrap_or(sentence)
    }

    pub(super) fn entry(&self, mut entry: Entry) -> Entry {
        entry.sentence = self.sentence(&entry.heading, &entry.sentence).to_owned();
        entry.heading = self.word(&entry.heading).to_owned();
        entry
    }
}
