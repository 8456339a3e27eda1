//! Putting a card together.

use super::canonical::standardise;
use super::card::{Card, CardBand};
use super::contains::contains;
use super::effort::Effort;
use super::options::{Field, RateOptions, Request};
use super::steps::Presenter;
use super::symmetry::symmetries;
use super::trim::Trimmer;
use crate::base::{Budget, Error};
use crate::logic::{End, Setting, Solver};
use crate::model::Model;
use crate::puzzle::Puzzle;
use crate::search::unique_solution_of;

const FROM_THE_ROUTE: [Field; 7] = [
    Field::Difficulty,
    Field::Time,
    Field::Band,
    Field::BandIndex,
    Field::Contains,
    Field::StoppedAtStep,
    Field::Steps,
];

/// Grades a puzzle that has exactly one solution.
///
/// If the budget runs out before that is proved, the error is [`Error::Undecided`]. If it runs
/// out later, the card says what is known, with `completed` false.
pub fn rate(puzzle: &Puzzle, options: &RateOptions, budget: &Budget) -> Result<Card, Error> {
    let request = Request::new(options)?;
    let mut model = Model::new(puzzle, budget)?;
    let mut solution = unique_solution_of(puzzle, &model, budget)?;
    let mut card = Card::default();
    if request.wants_any(&FROM_THE_ROUTE) {
        let orientation = standardise(puzzle, &mut model, &mut solution);
        let mut setting = Setting::new(&model, &solution, budget);
        setting.orientation = orientation;
        let solver = Solver::new(setting);
        add_grade(&mut card, puzzle, &solver, &request);
    }
    if request.wants(Field::Symmetry) {
        card.symmetry = Some(symmetries(puzzle));
    }
    if request.wants(Field::Elapsed) {
        card.elapsed = Some(budget.elapsed().as_micros() as f64 / 1e6);
    }
    Ok(card)
}

fn add_grade(card: &mut Card, puzzle: &Puzzle, solver: &Solver, request: &Request) {
    let mut route = solver.route(request.allowed);
    let band = route.band();
    card.completed = route.end != End::OutOfTime;
    if request.wants(Field::Band) {
        card.band = Some(band.map_or(CardBand::Unknown, CardBand::Known));
    }
    if request.wants(Field::BandIndex) {
        card.band_index = Some(band.map(|band| band.index()));
    }
    if request.wants_any(&[Field::Difficulty, Field::Time]) {
        let effort = band.map(|_| Effort::of(solver, &route));
        let difficulty = effort.map(|effort| effort.difficulty());
        card.difficulty = request.wants(Field::Difficulty).then_some(difficulty);
        let minutes = effort.map(|effort| effort.minutes());
        card.time = request.wants(Field::Time).then_some(minutes);
    }
    if route.end == End::Stuck && request.wants_any(&[Field::Contains, Field::StoppedAtStep]) {
        card.stopped_at_step = Some(route.steps.len() + 1);
    }
    if request.wants(Field::Contains) {
        let mut trimmer = Trimmer::new(solver, request.allowed, route);
        card.completed &= trimmer.trim().is_ok();
        let (entries, is_whole) = contains(&trimmer, request.alternatives);
        card.contains = Some(entries);
        card.completed &= is_whole;
        route = trimmer.route;
    }
    if request.wants(Field::Steps) {
        let presenter = Presenter::new(puzzle, &solver.setting, &request.levels);
        card.steps = Some(presenter.route(&route));
    }
}
