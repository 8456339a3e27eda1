//! Solving and counting.

pub(crate) mod classic;
