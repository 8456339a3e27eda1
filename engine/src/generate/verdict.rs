//! How near a draft comes to the request.

use pencilmark_core::base::CellSet;

/// Why a draft is not the result, from the furthest miss to the nearest. The tests run in this
/// order too, which is roughly that of their cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reason {
    NoGrid,
    NoRoom,
    SlowToGrade,
    Isomorph,
    Excluded,
    NotUnique,
    TooHard,
    TooManyGivens,
    TooManyClues,
    UnneededClues,
    TooEasy,
    Ladder,
    Se,
    Contains,
    Difficulty,
    Time,
    Issues,
    TooFewGivens,
    /// It meets the request, but is no better than an earlier one.
    NotBest,
}

impl Reason {
    /// Its key in the tally of rejections.
    pub const fn name(self) -> &'static str {
        match self {
            Self::NoGrid => "no_grid",
            Self::NoRoom => "no_room_for_clues",
            Self::SlowToGrade => "slow_to_grade",
            Self::Isomorph => "isomorph",
            Self::Excluded => "excluded",
            Self::NotUnique => "not_unique",
            Self::TooHard => "too_hard",
            Self::TooManyGivens => "too_many_givens",
            Self::TooManyClues => "too_many_clues",
            Self::UnneededClues => "unneeded_clues",
            Self::TooEasy => "too_easy",
            Self::Ladder => "ladder",
            Self::Se => "se",
            Self::Contains => "techniques",
            Self::Difficulty => "difficulty",
            Self::Time => "time",
            Self::Issues => "issues",
            Self::TooFewGivens => "too_few_givens",
            Self::NotBest => "not_best",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Miss {
    pub reason: Reason,
    /// Comparable between misses of one reason; the lower is the nearer.
    pub distance: i64,
    pub pull: Pull,
    /// Where a change would help; empty if that is not known.
    pub focus: CellSet,
}

/// The way that a draft should change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Pull {
    Easier,
    Harder,
    Either,
}

impl Miss {
    pub fn new(reason: Reason, distance: usize, pull: Pull) -> Self {
        Self {
            reason,
            distance: distance as i64,
            pull,
            focus: CellSet::new(),
        }
    }

    /// Its rank across rounds. A repeat met the rest of the request, though it is no draft to go
    /// on from.
    pub fn merit(&self) -> (bool, (Reason, i64)) {
        let is_repeat = matches!(self.reason, Reason::Isomorph | Reason::Excluded);
        (is_repeat, self.rank())
    }

    /// The higher is the nearer.
    pub fn rank(&self) -> (Reason, i64) {
        // A draft with two solutions may be one change from solving, and a unique one far from it.
        match self.reason {
            Reason::NotUnique => (Reason::TooHard, -self.distance),
            reason => (reason, -self.distance),
        }
    }
}
