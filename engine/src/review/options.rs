//! What a caller can ask of a review.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::grade::{RateOptions, explanations, names};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{Puzzle, Under, require};
use pencilmark_logic::TechniqueId;
use pencilmark_search::CountOptions;

/// The solutions are kept, so `limit` times the board's area may not pass this.
const MOST_DIGITS_KEPT: u64 = 1 << 23;

/// The options of a review.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ReviewOptions {
    /// Count no further than this, in all and for each candidate.
    #[cfg_attr(feature = "openapi", schema(minimum = 1, default = 1000))]
    pub limit: u64,
    /// The only parts to work out, besides the count.
    pub fields: Option<Vec<ReviewPart>>,
    /// The kinds of clue to suggest, in place of the draft's own. Each is a template as in a spec,
    /// with no need of a `count`, or `{"type": "given"}`.
    pub templates: Option<Vec<Value>>,
    /// The levels of explanation for the steps: `notation`, `short`, `teach`. All by default.
    #[serde(deserialize_with = "explanations")]
    pub explain: Option<Vec<String>>,
    /// The only technique codes to try; by default, all that test no cases. Trial and error, and
    /// those that assume uniqueness, are never tried.
    #[serde(deserialize_with = "names")]
    pub techniques: Option<Vec<String>>,
    /// What the parts share, once it is known whether there is just one solution.
    #[serde(skip)]
    pub time: Duration,
}

/// A part of a review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ReviewPart {
    Count,
    Candidates,
    Steps,
    Suggestions,
    Redundant,
    Conflict,
}

impl Default for ReviewOptions {
    fn default() -> Self {
        Self {
            limit: CountOptions::default().limit,
            fields: None,
            templates: None,
            explain: None,
            techniques: None,
            time: Duration::from_secs(2),
        }
    }
}

impl ReviewOptions {
    /// The error that [`review`](crate::review) would give for these options, whatever the puzzle.
    pub fn validate(&self) -> Result<(), Error> {
        self.check_limit().under("limit")?;
        self.for_steps().validate()
    }

    pub(super) fn validate_for(&self, puzzle: &Puzzle) -> Result<(), Error> {
        let most = MOST_DIGITS_KEPT / puzzle.board.area() as u64;
        if self.limit > most {
            let message = format!("on this board, a review's 'limit' can be at most {most}");
            return Err(Error::too_large(message));
        }
        self.validate()
    }

    fn check_limit(&self) -> Result<(), Error> {
        require!(self.limit > 0, "'limit' must be at least 1");
        Ok(())
    }

    pub(super) fn wants(&self, part: ReviewPart) -> bool {
        self.fields
            .as_ref()
            .is_none_or(|parts| parts.contains(&part))
    }

    pub(super) fn for_steps(&self) -> RateOptions {
        let direct = TechniqueId::all().filter(|id| !id.tests_cases());
        let direct = || direct.map(|id| id.code.to_owned()).collect();
        RateOptions {
            steps: true,
            explain: self.explain.clone(),
            techniques: Some(self.techniques.clone().unwrap_or_else(direct)),
            ..RateOptions::default()
        }
    }
}
