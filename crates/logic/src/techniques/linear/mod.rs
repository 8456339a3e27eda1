//! Arguments that add and subtract houses and clues, and weigh the cells that are left.
//!
//! They are all linear, so one search finds them: set theory with sums, degrees of freedom, and
//! counting a digit or a class of digits. A linear program proposes how often to take each house
//! and clue, and the [`Argument`](argument::Argument) is then worked out in whole numbers.

pub(super) mod counts;
pub(super) mod totals;

mod argument;
mod balancing;
mod cheapest;
mod drawing;
mod group;
mod measure;
mod peers;
mod relaxation;
mod search;
mod simplex;
mod telling;
#[cfg(test)]
mod tests;
