//! What the generator hands back.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;
use serde_json::Value;

use super::draft::Draft;
use super::judge::Pass;
use super::likeness::likeness;
use super::spec::Spec;
use crate::grade::{Card, Contained};
use pencilmark_core::puzzle::{Object, Puzzle};

/// A puzzle that meets a spec.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Generated {
    /// With its solution, unless the spec leaves that out.
    #[cfg_attr(feature = "openapi", schema(schema_with = puzzle_schema))]
    pub puzzle: Puzzle,
    /// What rating the puzzle gives, with the spec's `fields` and `quality`.
    pub card: Card,
    pub info: GenerationInfo,
    #[serde(skip)]
    pub(super) likeness: u64,
}

/// What a generated puzzle holds, and what it took to find.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GenerationInfo {
    /// The number of givens.
    pub givens: usize,
    /// The number of clues drawn for each template, by its `kind` or else its `type`.
    pub elements: BTreeMap<String, usize>,
    /// The codes of `where.contains` that no step uses, each with the code on the card to which
    /// it is only an alternative. Absent if every one has its own step.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, String>, required = false))]
    pub only_as_alternative: BTreeMap<&'static str, &'static str>,
    /// The number of candidates that were tried, this one included.
    pub attempts: u64,
    /// Wall-clock seconds.
    pub seconds: f64,
    /// How many candidates were rejected for each reason.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, u64>))]
    pub rejected: BTreeMap<&'static str, u64>,
    /// With the same request, it gives this puzzle again.
    pub seed: String,
    /// Always true: no puzzle is returned before a search has proved it unique.
    pub unique_verified: bool,
    /// `first` for the first candidate that met the request; `best` for the best that was found.
    pub mode: &'static str,
}

impl Generated {
    /// A number that isomorphic results of one spec share, on every machine.
    pub fn likeness(&self) -> u64 {
        self.likeness
    }

    /// `effort` is the attempts, the tally of rejections and the time.
    pub(super) fn new(
        spec: &Spec,
        draft: &Draft,
        pass: Pass,
        effort: (u64, BTreeMap<&'static str, u64>, Duration),
    ) -> Self {
        let (attempts, rejected, spent) = effort;
        let mut elements = BTreeMap::new();
        for (index, template) in spec.templates.iter().enumerate() {
            *elements.entry(template.name.clone()).or_default() += draft.count_of(index);
        }
        let givens = pass.puzzle.givens.iter().filter(|&&digit| digit != 0);
        let info = GenerationInfo {
            givens: givens.count(),
            elements,
            only_as_alternative: only_as_alternative(spec, &pass.whole_card),
            attempts,
            seconds: spent.as_micros() as f64 / 1e6,
            rejected,
            seed: spec.limits.seed.clone(),
            unique_verified: true,
            mode: if spec.seeks_best() { "best" } else { "first" },
        };
        let mut generated = Self {
            likeness: likeness(&pass.puzzle, &draft.solution),
            puzzle: pass.puzzle,
            card: pass.card,
            info,
        };
        generated.puzzle.solution = spec.has_solution.then(|| draft.solution.clone());
        generated.puzzle.meta = generated.meta(spec, &pass.whole_card);
        generated
    }

    /// The spec's `meta`, with the parts that it leaves to the generator filled in.
    fn meta(&self, spec: &Spec, card: &Card) -> Object {
        let mut meta = spec.meta.clone();
        if !meta.is_empty() {
            self.fill_in(&mut meta, card);
        }
        meta.insert("generated_from".into(), spec.digest.clone().into());
        meta
    }

    fn fill_in(&self, meta: &mut Object, card: &Card) {
        let description = self.puzzle.describe();
        let rules = description.rules.iter();
        let variants = Vec::from_iter(rules.clone().skip(1).map(|(name, _)| name.as_str()));
        let sentences = Vec::from_iter(rules.map(|(name, sentence)| format!("{name}: {sentence}")));
        let number =
            |number: Option<Option<f64>>| format!("{:.1}", number.flatten().unwrap_or(0.0));
        let placeholders = [
            ("{type}", description.name.clone()),
            ("{variants}", variants.join(", ")),
            ("{size}", format!("{0}x{0}", self.puzzle.digits)),
            ("{band}", card.band.map_or("", |band| band.name()).into()),
            ("{difficulty}", number(card.difficulty)),
            ("{time}", number(card.time)),
            ("{givens}", self.info.givens.to_string()),
            ("{seed}", self.info.seed.clone()),
        ];
        for (key, value) in meta {
            *value = match (key.as_str(), &*value) {
                ("type", Value::Bool(true)) => description.name.clone().into(),
                ("variants", Value::Bool(true)) => variants.clone().into(),
                ("rules_text", Value::Bool(true)) => sentences.join("\n").into(),
                ("fingerprint", Value::Bool(true)) => self.puzzle.fingerprint().into(),
                ("title" | "subtitle", Value::String(text)) if text.len() <= LONGEST_PATTERN => {
                    let fill =
                        |text: String, (name, value): &(&str, String)| text.replace(name, value);
                    placeholders.iter().fold(text.clone(), fill).into()
                }
                _ => continue,
            };
        }
    }
}

fn only_as_alternative(spec: &Spec, card: &Card) -> BTreeMap<&'static str, &'static str> {
    let entries = || card.contains.iter().flatten();
    let with_entry = |code| {
        let offers = |entry: &&Contained| entry.alternatives.iter().flatten().any(|&c| c == code);
        Some((code, entries().find(offers)?.code))
    };
    let wanted = spec.target.contains.codes.iter().map(|id| id.code);
    let unused = wanted.filter(|&code| entries().all(|entry| entry.code != code));
    unused.filter_map(with_entry).collect()
}

/// A longer title is copied as it is, since filling it in could make it a hundred times longer.
const LONGEST_PATTERN: usize = 1000;

#[cfg(feature = "openapi")]
fn puzzle_schema() -> utoipa::openapi::Ref {
    utoipa::openapi::Ref::from_schema_name("PuzzleDocument")
}
