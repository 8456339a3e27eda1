//! The words of explanations.

mod clue;
mod familiar;
mod hidden;
mod losses;
mod mentions;
mod numbers;
mod sights;
mod template;
mod words;

pub use familiar::Familiar;
pub(crate) use mentions::{ClueNames, several};
pub(crate) use numbers::{amounts, dashed, equation_of, signed_sum, spare};
pub use pencilmark_core::base::english::{join_and, join_or, number, plural};
pub(crate) use pencilmark_say::say;
pub(crate) use template::{arguments, fill};
pub use words::{Words, capitalised};

/// A finding's share of the three levels of explanation. The step's name, its result and the
/// advice on spotting it are put around these.
#[derive(Default)]
pub struct Prose {
    /// The pattern in forum style, as between "Naked Pair: " and " => r4c8<>2".
    pub notation: String,
    /// One clause that completes "Remove 2 from r4c8: ", with no full stop.
    pub because: String,
    /// Whole sentences that name the cells with their candidates and justify each link.
    pub lesson: String,
}
