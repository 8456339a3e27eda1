//! The vocabulary that every other module speaks. It imports none of them.

mod board;
mod budget;
mod cell_set;
mod digit_set;
mod digits;
pub mod english;
mod error;
mod motion;
mod pattern;
mod rng;
mod unread;

pub use board::{BadCell, Board, Cell};
pub use budget::Budget;
pub use budget::OutOfTime;
pub use cell_set::CellSet;
pub use digit_set::DigitSet;
pub use digits::{Digit, Digits, bits, total};
pub use error::{Error, Place};
pub use motion::Motion;
pub use pattern::{Addend, Link, LinkEnd, NamedHouse, Pattern, Tally, TallyGroup};
pub use rng::Rng;
pub use unread::{Unread, UnreadDrawings};
