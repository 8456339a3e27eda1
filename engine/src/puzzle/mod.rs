//! The `sudoku-puzzle` document: its types, its geometry, and its reading and writing as JSON.

mod describe;
mod document;
mod fault;
mod fingerprint;
mod fold;
mod geometry;
mod isomorph;
mod keys;
mod kinds;
mod limits;
mod names;
mod operator;
mod pretty;
mod read;
mod rule;
mod schema;
mod validate;
mod write;

pub use describe::Description;
pub(crate) use describe::Placement;
pub use document::Puzzle;
pub(crate) use document::{Object, RuleEntry, standard_box};
pub(crate) use fault::{Under, excerpt, require};
pub(crate) use fingerprint::sorted_text;
pub(crate) use geometry::{Grid, sorted};
pub(crate) use kinds::{
    CellKind, CornerKind, CountKind, Direction, Dot, EdgeKind, Letter, LineKind, NegativeOf,
    RegionKind, Side, Step, SumKind, Within, Word,
};
pub use limits::Limits;
pub(crate) use operator::PairOp;
pub(crate) use read::{fields, list_of, read_document, read_line_kind, whole_number};
pub(crate) use rule::{Area, BoxShape, HouseKind, Neighbours, Rule, TableScope};
pub use schema::document_schema;
pub(crate) use validate::check_parameters;
