//! The few kinds of constraint that every rule lowers to, and how each narrows candidates.
//!
//! A primitive knows nothing of the board: it works on a slice with one set of candidates for
//! each of its cells. It may empty a set, which `Primitive::narrow` reports as a contradiction.

mod automaton;
mod combinations;
mod connected;
mod count;
mod distinct;
mod either;
mod ends;
mod isomorphic;
mod pair;
mod paths;
mod predicate;
mod regions;
mod stretch;
mod sum;
mod sum_cage;
mod sum_exact;

pub use automaton::Automaton;
pub use connected::Connected;
pub use count::{Count, Quota};
pub(super) use count::{narrow_circles, narrow_variety};
pub(super) use distinct::{narrow_distinct, narrow_run};
pub use either::Either;
pub(super) use either::narrow_denial;
pub use ends::Ends;
pub(super) use isomorphic::narrow_isomorphic;
pub use pair::PairTable;
pub use paths::Scratch;
pub use regions::{Inference, RegionIdea, Regions};
pub use stretch::Stretch;
pub use sum::Sum;

use crate::base::Digits;

/// What a primitive learnt besides the candidates that it removed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Narrowed {
    /// Digits that every filling holds somewhere; not always all such digits.
    pub required: Digits,
    /// Every candidate left occurs in a filling, so that narrowing again would find nothing.
    pub exact: bool,
}

impl Narrowed {
    const ROUGH: Self = Self::requiring(Digits::NONE);
    const EXACT: Self = Self {
        required: Digits::NONE,
        exact: true,
    };

    const fn requiring(required: Digits) -> Self {
        Self {
            required,
            exact: false,
        }
    }
}

/// Whether a set that is not empty has just one digit.
#[inline]
pub fn is_fixed(candidates: Digits) -> bool {
    candidates.0 & candidates.0.wrapping_sub(1) == 0
}

/// The lowest digit of a set that is not empty.
#[inline]
fn low(candidates: Digits) -> i64 {
    i64::from(candidates.0.trailing_zeros()) + 1
}

/// The highest digit of a set that is not empty.
#[inline]
fn high(candidates: Digits) -> i64 {
    i64::from(u32::BITS - candidates.0.leading_zeros())
}

/// The digits from `least` to `most`; either may lie outside the range of digits.
#[inline]
fn span(least: i64, most: i64) -> Digits {
    let up_to = |digit: i64| Digits((1 << digit.clamp(0, 31)) - 1);
    up_to(most) - up_to(least - 1)
}

/// The digits of the cells that have just one.
fn fixed_digits(candidates: &[Digits]) -> Digits {
    let sets = candidates.iter().copied();
    sets.filter(|&set| is_fixed(set)).collect()
}
