//! Dots, lines, outside clues and every other rule that is not a plain sum.

pub(super) mod against_a_house;
pub(super) mod classes;
pub(super) mod clique;
pub(super) mod dominoes;
pub(super) mod facts;
pub(super) mod hidden_houses;
pub(super) mod in_a_house;
pub(super) mod knock_on;
pub(super) mod letters;
pub(super) mod line_single;
pub(super) mod lines;
pub(super) mod one_clue;
pub(super) mod pairs;
pub(super) mod shape;
pub(super) mod stretches;

mod carry;
mod chains;
mod crowd;
mod details;
mod dot_chains;
mod failure;
mod lone_partners;
mod probe;
mod reading;
mod ties;
mod wording;

use crate::techniques::prelude::*;
use pencilmark_core::model::{Method, Primitive};

fn has_method(model: &Model, wanted: impl Fn(Method) -> bool) -> bool {
    let mut constraints = model.constraints.iter();
    constraints.any(|constraint| wanted(constraint.traits.method))
}

/// Whether the two ends of some line limit the cells between them.
fn has_ends(model: &Model) -> bool {
    let mut constraints = model.constraints.iter();
    constraints.any(|part| matches!(part.primitive, Primitive::Ends(_)))
}

/// Whether some rule ties two cells by more than that they differ.
fn has_ties(model: &Model) -> bool {
    let mut primitives = model.constraints.iter().map(|part| &part.primitive);
    primitives
        .any(|primitive| matches!(primitive, Primitive::Pair(table) if !table.is_difference()))
}

fn is_variant(model: &Model) -> bool {
    !model.is_classic()
}

/// The cell's candidates that are not among `kept`.
fn all_but(state: &State, cell: Cell, kept: Digits) -> impl Iterator<Item = Candidate> + use<> {
    let lost = state.candidates(cell) - kept;
    lost.iter().map(move |digit| Candidate::new(cell, digit))
}
