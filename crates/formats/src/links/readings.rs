//! What a caller says that the unread parts of a link mean.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{Limits, Puzzle, excerpt, read_document};

pub(super) const DECORATION: &str = "decoration";

/// What some `drawings` or a `sentence` of a link mean. It has one of those two keys.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct LinkReading {
    /// The `id` of drawings that look alike.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) drawings: Option<String>,
    /// A sentence of the rules text, or "" for what the text leaves unsaid.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) sentence: Option<String>,
    /// Of drawings: a rule without its cells, which is laid on each, or `"decoration"`. Of a
    /// sentence: a list of rules, which is empty if it adds nothing.
    #[serde(rename = "as")]
    pub(super) meaning: Value,
    /// The layers that the rules read, as in a document.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub(super) layers: Option<Value>,
    /// The unknowns that the rules read, as in a document.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Object>))]
    pub(super) unknowns: Option<Value>,
}

impl LinkReading {
    /// Lays `rule` on each of the drawings with this id. The string "decoration" says that they
    /// are no clue.
    pub fn of_drawings(id: &str, rule: Value) -> Self {
        Self {
            drawings: Some(id.to_owned()),
            meaning: rule,
            ..Self::default()
        }
    }

    /// Puts `rules` in place of a sentence.
    pub fn of_sentence(sentence: &str, rules: Vec<Value>) -> Self {
        Self {
            sentence: Some(sentence.to_owned()),
            meaning: rules.into(),
            ..Self::default()
        }
    }

    /// Finds the faults that do not depend on the link.
    pub fn validate(&self) -> Result<(), Error> {
        let fault = match (&self.drawings, &self.sentence, &self.meaning) {
            (Some(_), None, rule) if rule.is_object() || rule == DECORATION => return Ok(()),
            (None, Some(_), Value::Array(_)) => return Ok(()),
            (Some(_), None, _) => "'as' must be a rule or \"decoration\"",
            (None, Some(_), _) => "'as' must be a list of rules",
            _ => "it needs either 'drawings' or 'sentence'",
        };
        Err(self.fault(fault))
    }

    pub(super) fn fault(&self, cause: impl std::fmt::Display) -> Error {
        let subject = self.drawings.iter().chain(&self.sentence).next();
        let subject = subject.map_or_else(String::new, |text| excerpt(text));
        Error::format(format!("the reading of '{subject}': {cause}"))
    }

    /// Spacing does not matter.
    pub(super) fn is_of(&self, sentence: &str) -> bool {
        let own = self.sentence.as_deref();
        own.is_some_and(|own| own.split_whitespace().eq(sentence.split_whitespace()))
    }

    /// Adds its layers and unknowns.
    pub(super) fn declare(&self, puzzle: &mut Puzzle) -> Result<(), Error> {
        let declared = [("layers", &self.layers), ("unknowns", &self.unknowns)];
        for (key, names) in declared.into_iter().filter(|(_, names)| names.is_some()) {
            let mut document = json!(Puzzle::blank(puzzle.board, puzzle.digits));
            document[key] = json!(names);
            let read = read_document(&document, Limits::default());
            let own = read.map_err(|error| self.fault(error))?.hidden;
            puzzle.hidden.layers.extend(own.layers);
            puzzle.hidden.unknowns.extend(own.unknowns);
        }
        Ok(())
    }
}
