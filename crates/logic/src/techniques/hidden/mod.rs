//! Techniques for rules that read more than digits: unknowns, layers, shading and regions.

mod argument;
pub(super) mod liar;
pub(super) mod marks;
pub(super) mod one_rule;
pub(super) mod other_digits;
pub(super) mod pockets;
pub(super) mod regions;
pub(super) mod shading;
pub(super) mod supposing;
mod ways;
mod why;

use crate::story::Premises;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Method, Primitive};
use pencilmark_core::puzzle::Rule;

/// By its index in a network that has the hidden constraints after the others.
fn constraint_at(model: &Model, index: usize) -> &Constraint {
    let on_cells = model.constraints.get(index);
    on_cells.unwrap_or_else(|| &model.hidden.constraints[index - model.constraints.len()])
}

/// What each of the constraint's variables may be.
fn domains(state: &State, constraint: &Constraint) -> Vec<Digits> {
    let variables = constraint.cells.iter();
    variables.map(|&one| state.domain(one)).collect()
}

/// The symbols that the constraint's variables have, but do not keep.
fn all_but(state: &State, constraint: &Constraint, kept: &[Digits]) -> Vec<Candidate> {
    let lost = |(&one, &kept)| Candidate::all_in(one, state.domain(one) - kept);
    constraint.cells.iter().zip(kept).flat_map(lost).collect()
}

/// The cells where the variables lie. An unknown lies nowhere.
fn places(model: &Model, variables: impl IntoIterator<Item = Cell>) -> CellSet {
    let place = |variable| match model.hidden.variables.get(variable) {
        Some(hidden) => hidden.cells.clone(),
        None => vec![variable],
    };
    variables.into_iter().flat_map(place).collect()
}

/// For a step that may read any cell and any hidden variable.
fn everything(state: &State) -> Premises {
    let count = state.all_candidates().len() + state.hidden().len();
    Premises::cells((0..count).map(Cell::new)).and_digits_in(&state.topology.cells)
}

/// The cells that a step concludes something about.
fn targets(model: &Model, deduction: &Deduction) -> CellSet {
    places(model, deduction.losses().map(|one| one.cell))
}

/// The rule's name, and where this part of it lies if the rule is all over the board.
fn named(words: &Words, constraint: &Constraint) -> String {
    let cells = places(words.setting.model, constraint.cells.iter().copied());
    let entry = &words.puzzle.rules[constraint.rule];
    let is_large = cells.len() > crate::bounds::clues::MOST_CELLS_READ_WHOLE;
    let own = constraint.cells.iter().copied();
    let digits = Vec::from_iter(own.filter(|&id| words.topology.cells.contains(id)));
    match (&entry.rule, &constraint.primitive, constraint.traits.method) {
        (_, _, Method::Blocks) => say!("the ban on a uniform block in {}", words.packed(&cells)),
        (_, _, Method::Checkerboard) => {
            say!("the ban on a checkerboard in {}", words.packed(&cells))
        }
        (_, _, Method::Border) => say!("the rule that each colour meets the border once"),
        (Rule::YinYang(_), ..) => say!("the rule that each colour is connected"),
        (Rule::AreaClue(_), ..) if digits.len() == 1 => {
            say!("the {} at {}", entry.noun(), words.cell(digits[0]))
        }
        (Rule::Custom(_), ..) if is_large => say!("the {}", entry.noun()),
        (_, Primitive::Regions(_) | Primitive::Connected(_), _) => words.rule(constraint.rule),
        _ if cells.is_empty() || is_large => words.rule(constraint.rule),
        _ => words.constraint(&Constraint {
            cells: cells.iter().collect(),
            ..constraint.clone()
        }),
    }
}

/// [`named`], with what the rule demands.
fn quoted(words: &Words, constraint: &Constraint) -> String {
    let cells = Vec::from_iter(&places(words.setting.model, constraint.cells.clone()));
    words.glossed_on(named(words, constraint), constraint.rule, &cells)
}
