//! From a spec to a puzzle. `docs/generator-internals.md` explains the method.

mod advice;
mod climb;
pub(crate) mod clues;
pub(crate) mod draft;
mod fog;
mod gauge;
mod hunt;
mod judge;
mod likeness;
mod probe;
mod result;
mod spec;
mod verdict;
mod workshop;

use std::collections::HashSet;

pub use result::{Generated, GenerationInfo};
pub use spec::{Preset, Spec, spec_schema};

use pencilmark_core::base::{Budget, Error};

/// Makes a puzzle with exactly one solution that meets the whole spec.
///
/// The spec's own time limit applies as well as the budget.
///
/// # Errors
///
/// [`Error::GenerationFailed`] if the time or the attempts run out, or the locked rules have no
/// solution.
pub fn generate(spec: &Spec, budget: &Budget) -> Result<Generated, Error> {
    Series::propose(spec, 0, budget)
}

/// The results of a spec that asks for several, no two of them isomorphic.
///
/// Results can be proposed on any threads. Admitted in the order of their indices, they are the
/// same for a seed whatever the threads did.
#[derive(Clone, Debug, Default)]
pub struct Series {
    likenesses: HashSet<u64>,
}

impl Series {
    /// The result at `index`, unless it turns out to be a copy of an earlier one.
    pub fn propose(spec: &Spec, index: usize, budget: &Budget) -> Result<Generated, Error> {
        climb::search(spec, index, &HashSet::new(), budget)
    }

    /// Takes a proposal into the series, unless it is a copy.
    pub fn admit(&mut self, proposal: Generated) -> Option<Generated> {
        (self.likenesses.insert(proposal.likeness)).then_some(proposal)
    }

    /// The result at `index` in place of a proposal that was a copy.
    pub fn replace(
        &mut self,
        spec: &Spec,
        index: usize,
        budget: &Budget,
    ) -> Result<Generated, Error> {
        let made = climb::search(spec, index, &self.likenesses, budget)?;
        self.likenesses.insert(made.likeness);
        Ok(made)
    }
}
