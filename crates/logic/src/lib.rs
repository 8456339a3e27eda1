//! Solving as a person would: one named deduction at a time, the easiest first.

mod band;
mod bounds;
mod candidate;
mod deduction;
mod derived;
mod fillings;
mod hidden;
mod id;
mod lists;
mod memo;
mod orientation;
mod pattern;
mod position;
mod propagator;
mod prose;
mod registry;
mod round;
mod route;
mod solver;
mod state;
mod story;
mod technique;
mod techniques;
#[cfg(test)]
mod tests;

pub use band::Band;
pub use candidate::Candidate;
pub use deduction::Deduction;
pub use fillings::combination_counts;
pub use hidden::{Outcome, outcomes};
pub use id::{TechniqueId, TechniqueSet};
pub use orientation::Orientation;
pub use pattern::{Addend, Node, Origin, Pattern, Tally, TallyGroup};
pub use position::{Position, Setting};
pub use prose::{Familiar, Prose, Words, join_and};
pub use round::Round;
pub use route::{End, Route};
pub use solver::{Solver, Step};
pub use state::State;
pub use story::{Chapter, in_pieces, join, nudge, outline, slice, way_to_a_digit};
pub use technique::Nature;
