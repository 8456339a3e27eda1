//! Singles, intersections and subsets, and the last resort.

pub(super) mod in_the_head;
pub(super) mod pointing;
pub(super) mod singles;
pub(super) mod subsets;
pub(super) mod trial_and_error;
