//! What a step concludes about hidden variables, in their own values.

use std::rc::Rc;

use crate::candidate::Candidate;
use crate::deduction::{Deduction, Finding};
use crate::state::State;
use pencilmark_core::base::{Cell, Digit, Digits};
use pencilmark_core::model::{Model, Variable};

pub struct Outcome<'a> {
    pub variable: &'a Variable,
    /// Whether `values` is what it is. Otherwise it is what it is not.
    pub is_decided: bool,
    pub values: Vec<i64>,
}

impl<'a> Outcome<'a> {
    /// `None` if the symbol sends the value to another part.
    pub(crate) fn decided(variable: &'a Variable, symbol: Digit) -> Option<Self> {
        Some(Self {
            variable,
            is_decided: true,
            values: vec![variable.value(symbol)?],
        })
    }
}

/// One for each unknown, or cell of a layer, that loses a value. `state` is the board before.
pub fn outcomes<'a>(model: &'a Model, state: &State, deduction: &Deduction) -> Vec<Outcome<'a>> {
    let variables = &*model.hidden.variables;
    let value = |one: Candidate| variables[one.cell].value(one.digit);
    let is_same = |a: &Candidate, b: &Candidate| variables[a.cell].name == variables[b.cell].name;
    let outcome = |lost: &[Candidate]| {
        let variable = &variables[lost[0].cell];
        let parts = variable.parts();
        let before = parts.flat_map(|part| Candidate::all_in(part, state.domain(part)));
        let left = Vec::from_iter(before.filter(|one| !lost.contains(one)).filter_map(value));
        Outcome {
            variable,
            is_decided: left.len() == 1,
            values: match left.len() {
                1 => left,
                _ => lost.iter().copied().filter_map(value).collect(),
            },
        }
    };
    deduction
        .exclusions
        .chunk_by(is_same)
        .map(outcome)
        .collect()
}

impl Deduction {
    /// [`Self::eliminating`], for symbols of cells and of hidden variables alike.
    pub(crate) fn excluding<F: Finding + 'static>(
        model: &Model,
        state: &State,
        lost: impl IntoIterator<Item = Candidate>,
        finding: impl FnOnce() -> F,
    ) -> Option<Self> {
        let mut lost = Vec::from_iter(lost);
        let variables = &model.hidden.variables;
        let touched = Vec::from_iter(lost.iter().map(|one| one.cell));
        for unknown in variables.split_among(touched.iter()) {
            settle_parts(model, state, unknown, &mut lost);
        }
        lost.sort_unstable();
        lost.dedup();
        let on_board = lost.partition_point(|one| variables.get(one.cell).is_none());
        (!lost.is_empty()).then(|| Self {
            placement: None,
            exclusions: lost.split_off(on_board),
            eliminations: lost,
            finding: Rc::new(finding()),
        })
    }
}

/// A part of an unknown loses "in another part" just when the other parts lose their last value.
/// So no step is about that symbol alone, which has no spelling.
fn settle_parts(model: &Model, state: &State, unknown: &Variable, lost: &mut Vec<Candidate>) {
    let variables = &model.hidden.variables;
    let valued = |part: Cell| state.domain(part) & variables[part].symbols(|_| true);
    let elsewhere = |part: Cell| Candidate::all_in(part, state.domain(part) - valued(part));
    let is_chosen = |&part: &Cell| elsewhere(part).any(|one| lost.contains(&one));
    if let Some(chosen) = unknown.parts().find(is_chosen) {
        let others = unknown.parts().filter(|&part| part != chosen);
        lost.extend(others.flat_map(|part| Candidate::all_in(part, valued(part))));
    }
    let gone = |part| {
        Digits::from_iter(
            lost.iter()
                .filter(|one| one.cell == part)
                .map(|one| one.digit),
        )
    };
    let live = Vec::from_iter(
        unknown
            .parts()
            .filter(|&part| !valued(part).is_subset(gone(part))),
    );
    if let [only] = live[..] {
        lost.extend(elsewhere(only));
    }
}
