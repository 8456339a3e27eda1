//! The `sudoku-puzzle` document: its types, its geometry, and its reading and writing as JSON.

mod document;
mod geometry;
mod isomorph;
mod kinds;
mod names;
mod operator;
mod rule;

pub use document::Puzzle;
pub(crate) use document::{Object, RuleEntry, standard_box};
pub(crate) use geometry::{Grid, House};
pub(crate) use isomorph::{Isomorphism, Minlex};
pub(crate) use kinds::{
    CellKind, CornerKind, CountKind, Direction, Dot, EdgeKind, Letter, LineKind, NegativeOf,
    RegionKind, Side, Step, SumKind, Within, Word,
};
pub(crate) use operator::PairOp;
pub(crate) use rule::{Area, BoxShape, HouseKind, Neighbours, Rule, TableScope};
