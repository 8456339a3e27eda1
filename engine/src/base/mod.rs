//! The vocabulary that every other module speaks. It imports none of them.

mod board;
mod budget;
mod cell_set;
mod digits;
mod error;
mod motion;
mod pattern;
mod rng;

pub(crate) use board::{BadCell, Board, Cell};
pub use budget::Budget;
pub(crate) use budget::OutOfTime;
pub(crate) use cell_set::CellSet;
pub(crate) use digits::{Digit, Digits, bits};
pub use error::{Error, Place};
pub(crate) use motion::Motion;
pub use pattern::{Addend, Link, LinkEnd, NamedHouse, Pattern};
pub(crate) use rng::Rng;
