//! What a rule must say about itself, and the tools that it says it with.

mod checks;
mod compile;
mod geometry;
mod hidden;
mod layout;
mod look;
mod lowering;
mod names;
mod operator;
pub mod prelude;
mod rule;

pub use checks::Checks;
pub use compile::{Argument, Compiler, Inputs, ValueRule};
pub use geometry::{Area, BoxShape, Geometry, GroupIndex, HouseKind, Side, Step, sorted};
pub use hidden::{Hidden, Layer, check_spelling, values_in_words};
pub use layout::{Family, Layout};
pub use look::{
    BAND_OPACITY, Drawing, EndMark, LineLook, LineShape, Look, MarkShape, OutsideNumber, RegionLook,
};
pub use lowering::{Knowledge, Lowered, Lowering, Totals};
pub use names::CellNames;
pub use operator::PairOp;
pub use rule::{Anchor, Form, Scale, SiteKey};
