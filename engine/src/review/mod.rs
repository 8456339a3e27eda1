//! What a setter wants to know of a draft. `docs/review.md` explains the methods.

mod cause;
mod clues;
mod conflict;

pub use clues::Clues;
pub use conflict::{Conflict, conflict};
