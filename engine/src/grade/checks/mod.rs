//! Whether a puzzle is fit to publish.

mod families;
mod quality;
mod shape;
mod usage;
mod usual;

use serde::Serialize;
use serde_json::Value;

use self::quality::Check;
pub(crate) use self::quality::Quality;
pub use self::quality::Severity;
pub(crate) use self::usual::usual_difficulty;
use super::effort::Effort;
use pencilmark_core::base::{Digit, OutOfTime};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::{Route, Solver};

/// Something that an editor should know before publishing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Issue {
    /// The check that raised it.
    pub code: &'static str,
    pub severity: Severity,
    pub text: String,
    /// The rules that it is about, as indices into the puzzle's `rules`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rules: Vec<usize>,
    /// The `id` of each of those rules that has one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub ids: Vec<Value>,
}

/// The issues found so far in one puzzle.
pub(super) struct Review<'a> {
    puzzle: &'a Puzzle,
    quality: &'a Quality,
    pub issues: Vec<Issue>,
}

impl<'a> Review<'a> {
    /// Starts with the checks that need no route.
    pub fn new(puzzle: &'a Puzzle, solution: &[Digit], quality: &'a Quality) -> Self {
        let mut review = Self {
            puzzle,
            quality,
            issues: Vec::new(),
        };
        review.check_stated_solution(solution);
        review.check_givens();
        review
    }

    /// The checks on a route that solves the puzzle.
    pub fn check_route(
        &mut self,
        solver: &Solver,
        route: &Route,
        effort: &Effort,
    ) -> Result<(), OutOfTime> {
        self.check_steps(solver.setting.model, route, effort);
        self.check_families(solver, route)
    }

    /// Those of [`Self::check_route`] that need not replay it.
    pub fn check_steps(&mut self, model: &Model, route: &Route, effort: &Effort) {
        self.check_effort(model, route, effort);
        self.check_techniques(route);
    }

    fn raise(&mut self, check: Check, text: String) {
        self.raise_about(check, self.quality.severity(check), text, &[]);
    }

    fn raise_about(
        &mut self,
        check: Check,
        severity: Option<Severity>,
        text: String,
        rules: &[usize],
    ) {
        let ids = rules
            .iter()
            .filter_map(|&rule| self.puzzle.rules[rule].id.clone());
        self.issues.extend(severity.map(|severity| Issue {
            code: check.code(),
            severity,
            text,
            rules: rules.to_vec(),
            ids: ids.collect(),
        }));
    }
}
