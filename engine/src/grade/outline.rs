//! A card's outline.

use serde::Serialize;

use pencilmark_logic::Chapter;

/// A stretch of the solve, as a person would write it up.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct OutlineEntry {
    /// The `n` of its first step.
    pub from: usize,
    /// The `n` of its last step.
    pub to: usize,
    /// One to three sentences.
    pub text: String,
    /// Present and true on the few entries that open the puzzle.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub break_in: bool,
}

impl OutlineEntry {
    /// In a route that has so many steps before its own. Once a puzzle is open, nothing opens it.
    pub(super) fn after(self, steps: usize, is_open: bool) -> Self {
        Self {
            from: self.from + steps,
            to: self.to + steps,
            break_in: self.break_in && !is_open,
            ..self
        }
    }

    pub(super) fn of(chapter: Chapter) -> Self {
        Self {
            from: chapter.steps.start + 1,
            to: chapter.steps.end,
            text: chapter.text,
            break_in: chapter.is_break_in,
        }
    }
}
