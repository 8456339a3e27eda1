//! Solving as a person would: one named deduction at a time, the easiest first.

mod band;
mod deduction;
mod fillings;
mod orientation;
mod pattern;
mod position;
mod prose;
mod registry;
mod solver;
mod state;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;

pub use band::Band;
pub(crate) use deduction::{Candidate, Deduction};
pub(crate) use orientation::Orientation;
pub(crate) use pattern::{Addend, Node, Origin, Pattern};
pub(crate) use position::{Position, Setting};
pub(crate) use prose::{Words, join_and};
pub(crate) use registry::{TechniqueId, TechniqueSet};
pub(crate) use solver::{End, Route, Solver, Step};
pub(crate) use state::State;
pub(crate) use technique::Nature;
