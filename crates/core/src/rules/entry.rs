//! A rule with the keys that any rule may have, whether it stands in `rules` or in another rule.

use super::{READERS, Reader, Reading, Rule, type_of_kind};
use crate::definition::Area;
use crate::definition::prelude::*;
use crate::json::fields::free_object;
use crate::json::{Object, excerpt};

pub(crate) const COMMON_KEYS: &str = "type id label style on";
/// The values of `on`.
pub(crate) const READINGS: &str = "digits values";

/// A step quotes no more of a label than so many characters.
const LONGEST_LABEL: usize = 120;

/// A step quotes no longer demand of an open rule than so many characters. Its name must do then.
const LONGEST_DEMAND: usize = 70;

/// How steps speak of an expression that stands for what shows of a clue under fog.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Wording {
    pub name: &'static str,
    pub noun: String,
    pub demand: String,
}

/// A rule with the notes that a file may attach to it. Only `is_on_digits` has meaning.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RuleEntry {
    pub rule: Rule,
    pub id: Option<Value>,
    pub label: Option<Value>,
    pub style: Object,
    /// Whether it is marked to read digits, where cells have other values.
    pub is_on_digits: bool,
    /// No document has one.
    pub wording: Option<Box<Wording>>,
}

impl From<Rule> for RuleEntry {
    fn from(rule: Rule) -> Self {
        Self {
            rule,
            id: None,
            label: None,
            style: Object::new(),
            is_on_digits: false,
            wording: None,
        }
    }
}

impl RuleEntry {
    pub(crate) fn read(value: &Value, size: Size) -> Result<Self, Error> {
        let mut fields = Fields::of(value)?;
        let name = fields.get("type", text)?;
        let (reader, form) = form_of(name, &fields).ok_or_else(|| unknown_type(name))?;
        // First, so that a misspelt key is named rather than the one it leaves missing.
        let known = [COMMON_KEYS, form.required, form.optional].map(str::split_whitespace);
        fields.refuse_keys(
            |key| known.clone().into_iter().flatten().any(|k| k == key),
            "key",
        )?;
        let is_marked = fields.optional("on", is_digits)?.unwrap_or(false);
        let rule = (reader.read)(name, &mut fields, size)?;
        let entry = Self {
            is_on_digits: is_marked && rule.reading() != Reading::Digits,
            rule,
            id: fields.optional("id", Ok)?.cloned(),
            label: fields.optional("label", Ok)?.cloned(),
            style: free_object(&mut fields, "style")?,
            wording: None,
        };
        fields.finish().about("not a parameter of this kind")?;
        Ok(entry)
    }

    /// Its keys, in no particular order. A fingerprint sees none of its notes.
    pub(crate) fn write(&self, names: CellNames) -> Object {
        let rule = &self.rule;
        let area = rule.area().map(|area| match area {
            _ if names.is_hashed => {
                json!({"cells": names.set(&names.geometry.area_cells(Some(area)))})
            }
            Area::Cells(cells) => json!({"area": names.list(cells)}),
            Area::Grid(origin) => json!({"area": names.cell(*origin)}),
        });
        let common = json!({
            "type": rule.type_name(),
            "side": rule.side().map(Word::word),
            "on": (self.is_on_digits && names.has_values).then_some("digits"),
        });
        let style = (!self.style.is_empty()).then_some(&self.style);
        let notes =
            (!names.is_hashed).then(|| json!({"id": self.id, "label": self.label, "style": style}));
        match merged([rule.write(names), common, area.into(), notes.into()]) {
            Value::Object(object) => object,
            _ => Object::new(),
        }
    }

    pub(crate) fn check(&self, outer: &Checks) -> Result<(), Error> {
        let checks = Checks {
            is_on_values: outer.has_values && self.reads_values(),
            ..*outer
        };
        checks.exist(&self.rule.listed_cells())?;
        if let Some(area) = self.rule.area() {
            checks.area(area).under("area")?;
        }
        if checks.has_values && self.rule.reading() == Reading::MarkedDigits && !self.is_on_digits {
            return Err(Error::not_supported(format!(
                "beside a values rule, this {} can only read digits: mark it \"on\": \"digits\"",
                self.rule.name()
            )));
        }
        self.rule.check(&checks)
    }

    pub(crate) fn lower(&self, out: &mut Lowering) {
        out.reading(
            self.reads_values(),
            || self.rule.listed_cells(),
            |out| self.rule.lower(out),
        );
    }

    /// Whether it reads what cells count as, where that is not their digit.
    pub fn reads_values(&self) -> bool {
        !self.is_on_digits && self.rule.reading() == Reading::Values
    }

    /// The setter's words for an open rule, which has no name of its own.
    pub fn title(&self) -> Option<String> {
        let label = self.label.as_ref().filter(|_| self.rule.is_open())?;
        let text = label
            .as_str()
            .map_or_else(|| label.to_string(), str::to_owned);
        let line = Vec::from_iter(text.split_whitespace()).join(" ");
        (!line.is_empty()).then(|| english::shortened(line, LONGEST_LABEL))
    }

    /// What a step calls it after "the".
    pub fn noun(&self) -> String {
        match (&self.wording, self.title()) {
            (Some(wording), _) => wording.noun.clone(),
            (None, Some(title)) => format!("rule “{title}”"),
            (None, None) => self.rule.noun(),
        }
    }

    /// What a step calls it at a second mention.
    pub fn name(&self) -> &'static str {
        (self.wording.as_ref()).map_or(self.rule.name(), |wording| wording.name)
    }

    /// What a step quotes after its name, if anything. `cells` are those of one constraint.
    pub fn quotation(
        &self,
        cells: Option<&[Cell]>,
        board: Board,
        digits: DigitSet,
    ) -> Option<String> {
        let rule = &self.rule;
        match (&self.wording, cells) {
            (Some(wording), _) => Some(wording.demand.clone()),
            _ if rule.is_open() => (rule.demand_on(cells.unwrap_or_default(), board, digits))
                .filter(|demand| demand.chars().count() <= LONGEST_DEMAND),
            (None, Some(cells)) => rule.demand_on(cells, board, digits),
            (None, None) => Some(rule.demand(board, digits)),
        }
    }
}

/// Of the forms of one type, a rule with a `kind` has the one that requires it.
fn form_of(name: &str, fields: &Fields) -> Option<(&'static Reader, &'static Form)> {
    let all = READERS
        .iter()
        .flat_map(|reader| reader.forms.iter().map(move |form| (reader, form)));
    let of_type = all.filter(|(_, form)| form.type_name == name);
    of_type.min_by_key(|(_, form)| form.required.starts_with("kind") != fields.has("kind"))
}

fn is_digits(on: &Value) -> Result<bool, Error> {
    match text(on)? {
        word @ ("digits" | "values") => Ok(word == "digits"),
        other => Err(unknown("value", other, READINGS)),
    }
}

/// Why the engine cannot play a type that is valid in a document.
pub(crate) fn refusal_of(type_name: &str) -> Option<Error> {
    (type_name.contains(':')).then(|| Error::not_supported("vendor rules are not supported"))
}

fn unknown_type(name: &str) -> Error {
    if let Some(refusal) = refusal_of(name) {
        return refusal.about(format_args!("'{}'", excerpt(name)));
    }
    let message = match type_of_kind(name) {
        Some(type_name) => format!("unknown rule type (it is a kind of '{type_name}')"),
        None => "unknown rule type".to_owned(),
    };
    Error::format(message).under("type")
}
