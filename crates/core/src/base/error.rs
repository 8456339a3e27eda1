//! Everything that can go wrong.

use std::collections::BTreeMap;
use std::time::Duration;

use super::Unread;

/// Where in the input a fault lies.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A JSON pointer into the document.
    Pointer(String),
    /// A line of text, from 1.
    Line(usize),
}

/// Why a call has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input is malformed.
    #[error("{message}")]
    #[non_exhaustive]
    Format {
        message: String,
        place: Option<Place>,
    },
    /// The input is valid, but asks for something that the engine cannot do.
    #[error("{message}")]
    #[non_exhaustive]
    NotSupported {
        message: String,
        place: Option<Place>,
        /// Of a link: what was not understood.
        unread: Option<Box<Unread>>,
    },
    /// The input passes a limit, which the message names.
    #[error("{message}")]
    #[non_exhaustive]
    TooLarge { message: String },
    /// The puzzle has several solutions.
    #[error("the puzzle has more than one solution: two of them differ in {}", cells.join(", "))]
    #[non_exhaustive]
    NotUnique {
        /// Two solutions in reading order, `None` where the board has no cell.
        solutions: [Vec<Option<u8>>; 2],
        /// The cells where the two differ.
        cells: Vec<String>,
    },
    /// The puzzle has no solution.
    #[error("{message}")]
    #[non_exhaustive]
    NoSolution {
        message: String,
        /// Cells whose givens or candidates clash, if they were found in time.
        cells: Vec<String>,
        /// The rules that they clash under, as indices into the puzzle's `rules`.
        rules: Vec<usize>,
    },
    /// The budget ran out before the answer was known.
    #[error("no answer after {:.3} s", spent.as_secs_f64())]
    #[non_exhaustive]
    Undecided { spent: Duration },
    /// No puzzle was found that meets a spec. With no attempts, it may be that none can.
    #[error("{message}")]
    #[non_exhaustive]
    GenerationFailed {
        message: String,
        /// The number of candidates that were tried.
        attempts: u64,
        /// How many of them were rejected for each reason.
        rejected: BTreeMap<&'static str, u64>,
        spent: Duration,
    },
}

impl Error {
    #[doc(hidden)]
    pub fn format(message: impl Into<String>) -> Self {
        Self::Format {
            message: message.into(),
            place: None,
        }
    }

    #[doc(hidden)]
    pub fn not_supported(message: impl Into<String>) -> Self {
        Self::NotSupported {
            message: message.into(),
            place: None,
            unread: None,
        }
    }

    #[doc(hidden)]
    pub fn unread(message: String, unread: Unread) -> Self {
        Self::NotSupported {
            message,
            place: None,
            unread: Some(Box::new(unread)),
        }
    }

    #[doc(hidden)]
    pub fn too_large(message: impl Into<String>) -> Self {
        Self::TooLarge {
            message: message.into(),
        }
    }

    #[doc(hidden)]
    pub fn not_unique(solutions: [Vec<Option<u8>>; 2], cells: Vec<String>) -> Self {
        Self::NotUnique { solutions, cells }
    }

    #[doc(hidden)]
    pub fn no_solution(message: String, cells: Vec<String>, rules: Vec<usize>) -> Self {
        Self::NoSolution {
            message,
            cells,
            rules,
        }
    }

    #[doc(hidden)]
    pub fn generation_failed(
        message: String,
        attempts: u64,
        rejected: BTreeMap<&'static str, u64>,
        spent: Duration,
    ) -> Self {
        Self::GenerationFailed {
            message,
            attempts,
            rejected,
            spent,
        }
    }

    /// The failure of a spec that no puzzle can meet.
    #[doc(hidden)]
    pub fn impossible(reason: impl std::fmt::Display) -> Self {
        Self::GenerationFailed {
            message: format!("the request is impossible: {reason}"),
            attempts: 0,
            rejected: BTreeMap::new(),
            spent: Duration::ZERO,
        }
    }

    #[doc(hidden)]
    pub fn undecided(budget: &super::Budget) -> Self {
        Self::Undecided {
            spent: budget.elapsed(),
        }
    }

    /// The same error, at `new_place` unless it has a place already.
    #[doc(hidden)]
    pub fn at(mut self, new_place: Place) -> Self {
        if let Self::Format { place, .. } | Self::NotSupported { place, .. } = &mut self {
            place.get_or_insert(new_place);
        }
        self
    }

    /// Where in the input the fault lies, if there is such a place.
    pub fn place(&self) -> Option<&Place> {
        match self {
            Self::Format { place, .. } | Self::NotSupported { place, .. } => place.as_ref(),
            _ => None,
        }
    }
}
