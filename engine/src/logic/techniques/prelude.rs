//! What nearly every technique's file uses.

pub(super) use crate::base::{Cell, CellSet, Digit, Digits, bits};
pub(super) use crate::logic::band::Band;
pub(super) use crate::logic::deduction::{Candidate, Deduction, Finding};
pub(super) use crate::logic::pattern::{Node, Pattern};
pub(super) use crate::logic::position::Position;
pub(super) use crate::logic::prose::{
    Prose, Words, capitalised, join_and, join_or, number, plural,
};
pub(super) use crate::logic::state::State;
pub(super) use crate::logic::technique::{Example, Nature, Technique, always};
pub(super) use crate::model::{HouseId, HouseKind, Model};
