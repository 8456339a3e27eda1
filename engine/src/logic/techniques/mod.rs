//! The techniques, by family, and the registry that lists them.

mod basic;
mod forcing;
mod locked;
mod prelude;

use super::technique::Technique;

/// One line for each technique. Its band and study order decide when it is tried; the order of
/// these lines only breaks ties.
pub(super) const REGISTRY: &[&Technique] = &[
    // Singles, intersections and subsets
    &basic::singles::FULL_HOUSE,
    &basic::singles::HIDDEN_SINGLE,
    &basic::singles::NAKED_SINGLE,
    &basic::pointing::POINTING,
    &basic::in_the_head::SNYDER,
    &basic::in_the_head::SUBSET_IN_THE_HEAD,
    &basic::subsets::NAKED_PAIR,
    &basic::subsets::HIDDEN_PAIR,
    &basic::subsets::NAKED_TRIPLE,
    &basic::subsets::HIDDEN_TRIPLE,
    &basic::subsets::NAKED_QUAD,
    &basic::subsets::HIDDEN_QUAD,
    // Fish

    // Wings and small patterns

    // Uniqueness

    // Colouring and chains

    // Almost locked sets

    // Set theory

    // Sums

    // Pairs, lines and other clues

    // Case splits and forcing
    &forcing::case_splits::CASE_ANALYSIS,
    &forcing::case_splits::EITHER_WAY,
    &forcing::case_splits::WHAT_IF,
    &forcing::case_splits::SHORT_TRIAL,
    &forcing::forcing_chains::FORCING_CHAINS,
    &forcing::forcing_chains::NISHIO,
    &forcing::overlay::PATTERN_OVERLAY,
    &forcing::forcing_chains::FORCING_NETS,
    &forcing::forcing_chains::NESTED_FORCING_CHAINS,
    &forcing::trial_and_error::TRIAL_AND_ERROR,
];
