//! A puzzle lowered to cells, houses and a few kinds of constraint.

mod topology;

use std::sync::Arc;

pub(crate) use topology::{House, HouseId, HouseKind, Seat, Topology};

use crate::base::{Digit, Digits};

/// All that search and logic know of a puzzle.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub topology: Arc<Topology>,
    /// The digits on the board at the start, given or placed; 0 for an empty cell or a gap.
    pub values: Vec<Digit>,
    /// What the puzzle's `candidates` and one-cell rules allow in each cell; nothing in a gap.
    pub allowed: Vec<Digits>,
}
