//! The kinds of clue that may be suggested. The generator draws them.

use serde_json::{Value, json};

use crate::generate::Spec;
use crate::generate::clues::Pen;
use crate::generate::draft::Draft;
use pencilmark_core::base::{Budget, CellSet, Digit, Error, Place, Rng};
use pencilmark_core::puzzle::{Layout, Limits, Puzzle, RuleEntry};

/// The keys of a rule that say what kind of clue it is. The last two do so only for a line.
const KIND_KEYS: [&str; 6] = ["type", "kind", "color", "letter", "value", "groups"];
const MOST_KINDS: usize = 12;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Givens {
    Never,
    /// Where no other clue helps.
    AtNeed,
    Freely,
}

pub(super) struct Palette {
    pub givens: Givens,
    /// Each has one template.
    specs: Vec<Spec>,
}

impl Palette {
    /// The kinds that the draft has already, as far as they can be drawn.
    pub fn own(puzzle: &Puzzle) -> Self {
        let document = Value::from(puzzle.to_object());
        let mut kinds: Vec<Value> = Vec::new();
        let mut specs = Vec::new();
        let rules = document["rules"].as_array().into_iter().flatten();
        for (rule, _) in rules
            .zip(puzzle.rules())
            .filter(|(_, rule)| !rule.is_basic())
        {
            let has_parameter =
                |key: &&str| rule["type"] == "line" || !["value", "groups"].contains(key);
            let keys = KIND_KEYS.into_iter().filter(has_parameter);
            let kind: Value = keys
                .filter_map(|key| Some((key, rule.get(key)?.clone())))
                .collect();
            if kinds.len() < MOST_KINDS && !kinds.contains(&kind) {
                let mut template = kind.clone();
                template["style"] = rule.get("style").cloned().unwrap_or(json!({}));
                specs.extend(spec_for(puzzle, &document, template));
                kinds.push(kind);
            }
        }
        let givens = match puzzle.givens.iter().any(|&digit| digit != 0) {
            true => Givens::Freely,
            false => Givens::AtNeed,
        };
        Self { givens, specs }
    }

    pub fn named(puzzle: &Puzzle, templates: &[Value]) -> Result<Self, Error> {
        if !(1..=MOST_KINDS).contains(&templates.len()) {
            let error = Error::format(format!(
                "'templates' must list 1 to {MOST_KINDS} kinds of clue"
            ));
            return Err(error.at(Place::Pointer("/templates".to_owned())));
        }
        let document = Value::from(puzzle.to_object());
        let mut palette = Self {
            givens: Givens::Never,
            specs: Vec::new(),
        };
        for (index, template) in templates.iter().enumerate() {
            if *template == json!({"type": "given"}) {
                palette.givens = Givens::Freely;
                continue;
            }
            let spec = spec_for(puzzle, &document, template.clone());
            palette
                .specs
                .push(spec.map_err(|error| in_template(&error, index))?);
        }
        Ok(palette)
    }

    pub fn has_clues(&self) -> bool {
        !self.specs.is_empty()
    }

    /// Clues that are true of `solution` and fit beside the puzzle's own: at most one with
    /// a cell in each of the `foci`.
    pub fn draw(
        &mut self,
        puzzle: &Puzzle,
        solution: &[Digit],
        foci: &[CellSet],
        rng: &mut Rng,
        budget: &Budget,
    ) -> Vec<RuleEntry> {
        let draft = Draft {
            solution: solution.to_vec(),
            ..Draft::default()
        };
        self.specs
            .iter_mut()
            .for_each(|spec| spec.frame = puzzle.clone());
        let mut clues = Vec::new();
        for (spec, focus) in self.specs.iter().cycle().zip(foci) {
            let rules = Pen::new(spec, &draft, 0, rng, budget).clue(focus);
            for rule in rules.into_iter().flatten() {
                let entry = RuleEntry {
                    style: spec.templates[0].style.clone(),
                    ..rule.into()
                };
                if !clues.contains(&entry) {
                    clues.push(entry);
                }
            }
        }
        clues
    }
}

/// A spec for the puzzle's board with just this template, which is its rule 0.
fn spec_for(puzzle: &Puzzle, document: &Value, mut template: Value) -> Result<Spec, Error> {
    if !template.is_object() || template["type"] == "box" || template["type"] == "box_grid" {
        return Err(Error::format(
            "expected a kind of clue, as in {\"type\": \"cage\"}",
        ));
    }
    if puzzle.has_values() {
        return Err(Error::not_supported(
            "beside a values rule, only givens can be suggested",
        ));
    }
    template["count"] = "auto".into();
    let stated = document["rules"].as_array().into_iter().flatten();
    let houses =
        (stated.zip(puzzle.rules())).filter(|(_, rule)| rule.is_basic() || rule.grid().is_some());
    let rules = Vec::from_iter([&template].into_iter().chain(houses.map(|(json, _)| json)));
    let spec = json!({
        "format": "sudoku-spec",
        "format_version": 1,
        "board": document["board"],
        "digits": document["digits"],
        "givens": document["givens"],
        "rules": rules,
    });
    Spec::read(&spec, Limits::default())
}

fn in_template(error: &Error, index: usize) -> Error {
    let cause = error.to_string();
    let message = match cause.strip_prefix("rule 0") {
        Some(rest) => format!("template {index}{rest}"),
        None => format!("template {index}: {cause}"),
    };
    let error = match error {
        Error::NotSupported { .. } => Error::not_supported(message),
        _ => Error::format(message),
    };
    error.at(Place::Pointer(format!("/templates/{index}")))
}
