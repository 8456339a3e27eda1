//! What a setter wants to know of a draft. `docs/review.md` explains the methods.

mod candidates;
mod cause;
mod clues;
mod conflict;
mod options;
mod palette;
mod redundant;
mod suggestions;

use std::collections::BTreeMap;
use std::time::Duration;

use serde::Serialize;

use self::candidates::Census;
pub use self::clues::Clues;
use self::conflict::Inquiry;
pub use self::conflict::{Conflict, conflict};
pub use self::options::{ReviewOptions, ReviewPart};
use self::palette::Palette;
pub use self::suggestions::Suggestion;
use crate::grade::{Step, steps_so_far};
use pencilmark_core::base::{Budget, Digit, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_formats::ImportCheck;
use pencilmark_search::{End, Goal, Outcome, Solver};

/// The state of a draft. A part that does not apply, or was not asked for, is absent.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Review {
    pub check: ImportCheck,
    /// The solutions found, at most `limit`.
    pub count: u64,
    /// False if the limit or the clock cut the count short.
    pub complete: bool,
    /// For each cell, the number of solutions with each digit there, up to `limit`. A digit with a
    /// 1 would make the puzzle unique. If time ran out, only the cells that were finished.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(
        value_type = Option<BTreeMap<String, BTreeMap<String, u64>>>, nullable = false,
    ))]
    pub candidates: Option<BTreeMap<String, BTreeMap<u8, u64>>>,
    /// What follows by logic so far. No step assumes that the solution is unique.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub steps: Option<Vec<Step>>,
    /// With several solutions: ways to leave just one, the fewest additions first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub suggestions: Option<Vec<Suggestion>>,
    /// With one solution: each clue without which it would still be the only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub redundant: Option<Clues>,
    /// With no solution: why.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub conflict: Option<Conflict>,
    /// What steps call each rule of `redundant` and `conflict`, by its index.
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, String>))]
    pub rule_names: BTreeMap<usize, String>,
    /// The parts that time cut short. What they hold is true, but there may be more.
    pub cut_short: Vec<ReviewPart>,
    /// The parts of a link that were left out, such as a solution that the draft has outgrown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dropped: Vec<String>,
}

/// Reviews a draft with any number of solutions. Running out of time is no error: the `check` is
/// then undecided, or some parts are listed as cut short.
///
/// # Errors
///
/// [`Error::Format`] or [`Error::NotSupported`] for a bad option, and [`Error::TooLarge`] if the
/// rules, or `limit` times the board's area, pass the engine's limits.
pub fn review(puzzle: &Puzzle, options: &ReviewOptions, budget: &Budget) -> Result<Review, Error> {
    options.validate_for(puzzle)?;
    let named = (options.templates.as_ref()).map(|templates| Palette::named(puzzle, templates));
    let palette = named.transpose()?;
    let mut review = Review {
        check: ImportCheck::Undecided,
        count: 0,
        complete: false,
        candidates: None,
        steps: None,
        suggestions: None,
        redundant: None,
        conflict: None,
        rule_names: BTreeMap::new(),
        cut_short: Vec::new(),
        dropped: Vec::new(),
    };
    let model = match Model::new(puzzle, budget) {
        Err(Error::Undecided { .. }) => None,
        model => Some(model?),
    };
    let outcome = model
        .as_ref()
        .and_then(|it| search(it, Goal::solutions(2), budget));
    review.count = outcome.as_ref().map_or(0, |it| it.count.min(options.limit));
    let is_decided = |outcome: &Outcome| outcome.end != End::OutOfTime;
    let Some((model, outcome)) = model.zip(outcome.filter(is_decided)) else {
        review.cut_short.push(ReviewPart::Count);
        return Ok(review);
    };
    let mut reviewer = Reviewer {
        puzzle,
        model: &model,
        options,
        whole: budget,
        budget: budget.share(options.time),
        review,
    };
    match &outcome.solutions[..] {
        [] => reviewer.broken(outcome.work),
        [only] => reviewer.unique(only)?,
        [first, ..] => reviewer.open(first, outcome.solutions.clone(), palette)?,
    }
    Ok(reviewer.review)
}

/// `None` if the time runs out before the search begins.
fn search(model: &Model, goal: Goal, budget: &Budget) -> Option<Outcome> {
    let solver = Solver::new(model, budget).ok()?;
    Some(solver.run(&model.start(), goal, budget))
}

struct Reviewer<'a> {
    puzzle: &'a Puzzle,
    model: &'a Model,
    options: &'a ReviewOptions,
    /// The caller's.
    whole: &'a Budget,
    /// For all parts together.
    budget: Budget,
    review: Review,
}

impl Reviewer<'_> {
    fn broken(&mut self, proof: u64) {
        (self.review.check, self.review.complete) = (ImportCheck::NoSolution, true);
        if !self.options.wants(ReviewPart::Conflict) {
            return;
        }
        let inquiry = Inquiry {
            puzzle: self.puzzle,
            model: self.model,
            proof,
            time: Some(self.options.time),
            budget: &self.budget,
        };
        let conflict = inquiry.conflict();
        self.note(ReviewPart::Conflict, conflict.complete);
        self.name(&[&conflict.rules[..], &conflict.repairs.rules].concat());
        self.review.conflict = Some(conflict);
    }

    fn unique(&mut self, solution: &[Digit]) -> Result<(), Error> {
        self.review.complete = true;
        self.review.check = match self.puzzle.solution.as_deref() == Some(solution) {
            true => ImportCheck::Verified,
            false => ImportCheck::Unique,
        };
        if self.options.wants(ReviewPart::Candidates) {
            let census = Census::of_all(self.model, self.options.limit, vec![solution.to_vec()]);
            self.review.candidates = Some(census.by_cell());
        }
        self.add_steps(solution, &[ReviewPart::Redundant])?;
        if self.options.wants(ReviewPart::Redundant) {
            let (clues, is_whole) =
                redundant::find(self.puzzle, self.model, solution, &self.budget);
            self.note(ReviewPart::Redundant, is_whole);
            self.name(&clues.rules);
            self.review.redundant = Some(clues);
        }
        Ok(())
    }

    fn open(
        &mut self,
        solution: &[Digit],
        known: Vec<Vec<Digit>>,
        palette: Option<Palette>,
    ) -> Result<(), Error> {
        use ReviewPart::{Candidates, Count, Steps, Suggestions};
        let (puzzle, limit) = (self.puzzle, self.options.limit);
        let mut census = Census::take(self.model, limit, known, &self.share(&[Steps, Suggestions]));
        self.review.check = ImportCheck::NotUnique;
        (self.review.count, self.review.complete) = (census.count(), census.has_all);
        self.note(Count, census.is_counted);
        self.add_steps(solution, &[Suggestions, Candidates])?;
        if self.options.wants(Candidates) {
            let is_whole = census.complete(&self.share(&[Suggestions])).is_ok();
            self.review.candidates = Some(census.by_cell());
            self.note(Candidates, is_whole);
        }
        if self.options.wants(Suggestions) {
            let palette = palette.unwrap_or_else(|| Palette::own(puzzle));
            let (suggestions, is_whole) = suggestions::find(puzzle, &census, palette, &self.budget);
            self.review.suggestions = Some(suggestions);
            self.note(Suggestions, is_whole);
        }
        Ok(())
    }

    fn add_steps(&mut self, solution: &[Digit], later: &[ReviewPart]) -> Result<(), Error> {
        if self.options.wants(ReviewPart::Steps) {
            let (options, finding) = (self.options.for_steps(), self.share(later));
            let (steps, is_whole) =
                steps_so_far(self.puzzle, solution, &options, [&finding, self.whole])?;
            self.review.steps = Some(steps);
            self.note(ReviewPart::Steps, is_whole);
        }
        Ok(())
    }

    /// An equal share of the time that is left, with those of the `later` parts that are wanted.
    fn share(&self, later: &[ReviewPart]) -> Budget {
        let parts = 1 + later.iter().filter(|&&it| self.options.wants(it)).count();
        let left: Duration = self.options.time.saturating_sub(self.budget.elapsed());
        self.budget.share(left / parts as u32)
    }

    fn note(&mut self, part: ReviewPart, is_whole: bool) {
        self.review.cut_short.extend((!is_whole).then_some(part));
    }

    fn name(&mut self, rules: &[usize]) {
        let names = clues::names(self.puzzle, self.model, rules.iter().copied());
        self.review.rule_names = rules.iter().copied().zip(names).collect();
    }
}
