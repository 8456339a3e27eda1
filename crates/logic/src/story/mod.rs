//! From the easiest-first route to what is told: only the steps that matter, each observation
//! once, an outline of them, and hints.

mod hints;
mod joining;
mod outline;
mod pieces;
mod premises;
mod slicing;

pub use hints::{nudge, way_to_a_digit};
pub use joining::join;
pub use outline::{Chapter, outline};
pub use pieces::in_pieces;
pub use premises::Premises;
pub use slicing::slice;
