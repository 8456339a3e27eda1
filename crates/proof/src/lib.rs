//! The checker. It imports only `base` and the document, so a fault in the model, the search or a
//! technique cannot hide behind itself. `docs/proofs.md` defines what it accepts.

mod checker;
mod condition;
mod division;
mod document;
mod expression;
mod judge;
mod narrowing;
mod notation;
mod open_tests;
mod refutation;
mod rulebook;
mod scene;
mod sums;
mod tally;
mod totals;

pub use checker::Checker;
pub use document::{Proof, ProofStep, Verdict};
pub use judge::{verify, verify_solution};
pub use rulebook::Rulebook;

use pencilmark_core::base::OutOfTime;

/// Why a replay ends without accepting its step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The step is wrong, for this reason.
    Fault(String),
    /// The search for a contradiction ran out of its allowance.
    TooBig,
    OutOfTime,
}

impl From<OutOfTime> for Halt {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

fn fault<T>(reason: impl Into<String>) -> Result<T, Halt> {
    Err(Halt::Fault(reason.into()))
}
