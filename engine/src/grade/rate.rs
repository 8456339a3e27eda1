//! Putting a card together.

use std::time::Duration;

use super::alternatives::Alternatives;
use super::canonical::standardise;
use super::card::{Card, CardBand, Grader};
use super::checks::{Issue, Review, Severity};
use super::contains::contains;
use super::effort::{Effort, Work};
use super::options::{CHECK_FIELDS, Field, RateOptions, Request};
use super::outline::OutlineEntry;
use super::rounds::{FogReport, Progress, has_rounds};
use super::steps::Presenter;
use super::story::Story;
use super::symmetry::symmetries;
use super::times::TimeDistribution;
use pencilmark_core::base::{Budget, Digit, Error, OutOfTime};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::{
    self as logic, End, Route, Setting, Solver, State, Words, in_pieces, join, outline, slice,
};
use pencilmark_se as se;
use pencilmark_search::unique_solution_of;

/// How long the steps that were found may take to write once the budget is spent.
pub(super) const GRACE: Duration = Duration::from_millis(50);

/// Grades a puzzle that has exactly one solution.
///
/// If the budget runs out before that is proved, the error is [`Error::Undecided`]. If it runs
/// out later, the card says what is known, with `completed` false.
pub fn rate(puzzle: &Puzzle, options: &RateOptions, budget: &Budget) -> Result<Card, Error> {
    grade(puzzle, options, budget).map(|(card, _)| card)
}

/// What the puzzle's difficulty and time are worked out from.
pub(super) fn work_of(puzzle: &Puzzle, budget: &Budget) -> Result<Work, Error> {
    let options = RateOptions {
        fields: Some(vec!["time".to_owned()]),
        ..RateOptions::default()
    };
    let (card, work) = grade(puzzle, &options, budget)?;
    work.ok_or_else(|| {
        card.reason
            .map_or_else(|| Error::undecided(budget), Error::not_supported)
    })
}

fn grade(
    puzzle: &Puzzle,
    options: &RateOptions,
    budget: &Budget,
) -> Result<(Card, Option<Work>), Error> {
    let request = Request::new(options)?;
    let mut model = Model::new(puzzle, budget)?;
    let solution = unique_solution_of(puzzle, &model, budget)?;
    let mut grading = Grading {
        puzzle,
        request: &request,
        review: (request.wants_any(&CHECK_FIELDS))
            .then(|| Review::new(puzzle, &solution, &request.quality)),
        card: Card::default(),
        work: None,
    };
    grading.card.grader = Grader::with(&request.parameters);
    grading.card.inferred = pencilmark_formats::is_inferred(puzzle);
    if request.needs_route() && has_rounds(puzzle, &model) {
        grading.follow_rounds(&model, &solution, budget)?;
    } else if request.needs_route() {
        let mut solution = solution.clone();
        let orientation = standardise(puzzle, &mut model, &mut solution);
        let mut setting = Setting::new(&model, &solution, budget);
        setting.orientation = orientation;
        let end = grading.follow_route(&Solver::new(setting));
        grading.card.fog = puzzle.fog().map(|_| FogReport {
            lit_start: puzzle.cells().count(),
            rounds: 1,
            solved: end == End::Solved,
            ..FogReport::default()
        });
    }
    if request.wants(Field::Se) {
        let rating = se::rate(puzzle, &solution, f64::INFINITY, budget);
        grading.card.completed &=
            !(rating.is_some_and(|rating| rating.ceiling) && budget.is_spent());
        grading.card.se = Some(rating);
    }
    let work = grading.work.take();
    Ok((grading.finish(budget), work))
}

struct Grading<'a> {
    puzzle: &'a Puzzle,
    request: &'a Request,
    review: Option<Review<'a>>,
    card: Card,
    work: Option<Work>,
}

impl Grading<'_> {
    /// All but the band and the alternatives follow the sliced route, which has the same band.
    fn follow_route<'s>(&mut self, solver: &'s Solver<'s>) -> End {
        let (request, setting) = (self.request, &solver.setting);
        let route = solver.route(request.allowed);
        self.card.completed = route.end != End::OutOfTime;
        let wants_effort = request.needs_effort() || self.review.is_some();
        let shows_route = request.wants_any(&[Field::Contains, Field::Steps, Field::Outline]);
        if !wants_effort && !shows_route {
            self.add_grade(&route, None);
            return route.end;
        }
        let sliced = self.reworked(&route, |steps| slice(setting, solver.start(), steps));
        let can_price = route.end == End::Solved && self.card.completed;
        let effort =
            (wants_effort && can_price).then(|| Effort::of(solver, &sliced, &request.parameters));
        self.card.completed &= !matches!(effort, Some(Err(OutOfTime)));
        let effort = effort.and_then(Result::ok);
        self.add_grade(&route, effort.as_ref());
        self.add_times(effort.as_ref());
        if let (Some(review), Some(effort)) = (&mut self.review, &effort) {
            self.card.completed &= review.check_route(solver, &sliced, effort).is_ok();
        }
        self.work = effort.map(Effort::into_work);
        if !shows_route {
            return route.end;
        }
        let puzzle = self.puzzle;
        let told = self.reworked(&sliced, |s| join(puzzle, setting, solver.start(), s));
        if request.wants(Field::Contains) {
            let search = Alternatives::new(solver, &route, &told);
            let (entries, is_whole) = contains(&told, search.filter(|_| request.alternatives));
            self.card.contains = Some(entries);
            self.card.completed &= is_whole;
        }
        if request.wants_any(&[Field::Steps, Field::Outline]) {
            self.show(solver, &told);
        }
        route.end
    }

    fn show(&mut self, solver: &Solver, told: &Route) {
        let start = solver.start();
        let words = Words::new(self.puzzle, &solver.setting, &start);
        let shown = self.reworked(told, |steps| in_pieces(steps, &words));
        if self.request.wants(Field::Steps) {
            self.add_steps(&solver.setting, &shown);
        }
        if self.request.wants(Field::Outline) {
            let chapters = outline(&shown.steps, &words);
            self.card.completed &= chapters.is_ok();
            let chapters = chapters.unwrap_or_default().into_iter();
            self.card.outline = Some(chapters.map(OutlineEntry::of).collect());
        }
    }

    /// Each round has other clues, so it looks for no alternatives, and no family's use is checked.
    fn follow_rounds(
        &mut self,
        model: &Model,
        solution: &[Digit],
        budget: &Budget,
    ) -> Result<(), Error> {
        let (puzzle, request) = (self.puzzle, self.request);
        let (mut progress, mut story) = (Progress::at_start(puzzle), Story::default());
        let (route, report) = progress.solve(solution, request.allowed, budget, |round| {
            story.add(puzzle, request, round)
        })?;
        self.card.outline = request.give(Field::Outline, || story.outline());
        let effort = (report.solved)
            .then(|| Effort::of_rounds(model, &route, story.moves, &request.parameters));
        if let (Some(review), Some(effort)) = (&mut self.review, &effort) {
            review.check_steps(model, &route, effort);
        }
        let told = Route {
            steps: story.told,
            ..route
        };
        self.add_grade(&told, effort.as_ref());
        self.add_times(effort.as_ref());
        self.work = effort.map(Effort::into_work);
        let card = &mut self.card;
        card.completed = route.end != End::OutOfTime;
        card.contains = request.give(Field::Contains, || contains(&told, None).0);
        card.steps = request.give(Field::Steps, || story.steps);
        card.stopped_at_step = (card.stopped_at_step).map(|n| n.max(story.shown.len() + 1));
        let stall = "the solve stalls: no technique applies to what shows through the fog";
        card.reason = (route.end == End::Stuck && !progress.is_clear()).then(|| stall.to_owned());
        card.fog = puzzle.fog().map(|_| report);
        Ok(())
    }

    /// A route that stops short stays as it is, and so does one for which time runs out.
    fn reworked(
        &mut self,
        route: &Route,
        rework: impl FnOnce(&[logic::Step]) -> Result<Vec<logic::Step>, OutOfTime>,
    ) -> Route {
        let steps = (route.end == End::Solved).then(|| rework(&route.steps));
        self.card.completed &= !matches!(steps, Some(Err(OutOfTime)));
        Route {
            steps: (steps.and_then(Result::ok)).unwrap_or_else(|| route.steps.clone()),
            ..*route
        }
    }

    fn add_steps(&mut self, setting: &Setting, route: &Route) {
        let mut steps = Vec::with_capacity(route.steps.len());
        let mut write = |setting: &Setting| {
            let presenter = Presenter::new(self.puzzle, setting, &self.request.levels);
            presenter.extend(&mut steps, State::at_start(setting.model), &route.steps)
        };
        let written = write(setting).or_else(|OutOfTime| {
            let grace = Budget::within(GRACE);
            let mut late = Setting::without_solution(setting.model, &grace);
            late.orientation = setting.orientation.clone();
            write(&late)
        });
        self.card.completed &= written.is_ok();
        self.card.steps = Some(steps);
    }

    fn add_grade(&mut self, route: &Route, effort: Option<&Effort>) {
        let (card, request, band) = (&mut self.card, self.request, route.band());
        card.band = request.give(Field::Band, || {
            band.map_or(CardBand::Unknown, CardBand::Known)
        });
        card.band_index = request.give(Field::BandIndex, || band.map(|band| band.index()));
        card.difficulty = request.give(Field::Difficulty, || effort.map(Effort::difficulty));
        card.level = request.scale.as_ref().map(|levels| {
            effort.map(|effort| levels.name_of(effort.measure(levels.by())).to_owned())
        });
        card.upper_bound = route.tests_cases() && self.puzzle.is_variant();
        if route.end == End::Stuck && request.wants_any(&[Field::Contains, Field::StoppedAtStep]) {
            card.stopped_at_step = Some(route.steps.len() + 1);
        }
    }

    fn add_times(&mut self, effort: Option<&Effort>) {
        let (card, request) = (&mut self.card, self.request);
        let times =
            effort.map(|effort| (effort.minutes(), TimeDistribution::from(effort.spread())));
        card.time = request.give(Field::Time, || times.map(|(median, _)| median));
        card.time_mean = request.give(Field::TimeMean, || {
            times.map(|(median, spread)| spread.mean(median))
        });
        card.time_dist = request.give(Field::TimeDist, || times.map(|(_, spread)| spread));
        for percent in request.percentiles() {
            let minutes = || times.map(|(median, spread)| spread.percentile(median, percent));
            card.time_percentiles.entry(percent).or_insert_with(minutes);
        }
    }

    fn finish(self, budget: &Budget) -> Card {
        let (mut card, request) = (self.card, self.request);
        let issues = self.review.map(|review| review.issues).unwrap_or_default();
        let has = |severity| {
            issues
                .iter()
                .any(|issue: &Issue| issue.severity == severity)
        };
        card.reject = request.give(Field::Reject, || has(Severity::Reject));
        card.warning = request.give(Field::Warning, || has(Severity::Warning));
        card.issues = request.give(Field::Issues, || issues);
        card.describe = request.give(Field::Describe, || self.puzzle.describe());
        card.symmetry = request.give(Field::Symmetry, || symmetries(self.puzzle));
        card.elapsed = request.give(Field::Elapsed, || budget.elapsed().as_micros() as f64 / 1e6);
        card
    }
}
