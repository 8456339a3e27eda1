//! Difficulty and time, from how much looking each step takes.
//!
//! A route becomes [`Work`], which is only counts; `prices` turns those into effort under the
//! [`Parameters`]. `docs/time-model.md` describes the model.

mod fit;
mod least_squares;
mod moves;
mod parameters;
mod player;
mod prices;
#[cfg(test)]
mod tests;
mod work;

pub use fit::{Fit, Prediction, Timing};
pub(super) use moves::Moves;
pub use parameters::{Parameters, grader_version};
pub(super) use parameters::{Spread, VERSION};
pub(super) use work::Work;

use self::parameters::{Fitted, Priors};
use self::player::Totals;
use self::prices::Parts;
use super::levels::Measure;
use pencilmark_core::base::OutOfTime;
use pencilmark_core::model::Model;
use pencilmark_logic::{Route, Solver, State};

#[derive(Clone, Debug)]
pub(super) struct Effort<'a> {
    work: Work,
    fitted: &'a Fitted,
    priors: &'a Priors,
    parts: Parts,
}

impl<'a> Effort<'a> {
    /// The effort of a sliced route that solves its puzzle.
    pub fn of(
        solver: &Solver,
        route: &Route,
        parameters: &'a Parameters,
    ) -> Result<Self, OutOfTime> {
        Ok(Self::priced(Work::of(solver, route)?, parameters))
    }

    /// The same for a route that was found in rounds, each on a part of the model.
    pub fn of_rounds(
        model: &Model,
        route: &Route,
        moves: Moves,
        parameters: &'a Parameters,
    ) -> Self {
        let work = Work::with_moves(
            model,
            &Totals::default(),
            State::at_start(model),
            route,
            moves,
        );
        Self::priced(work, parameters)
    }

    pub fn priced(work: Work, parameters: &'a Parameters) -> Self {
        let (fitted, priors) = (parameters.fitted_for(&work), &parameters.priors);
        Self {
            parts: Parts::of(&work, fitted, priors),
            work,
            fitted,
            priors,
        }
    }

    pub fn into_work(self) -> Work {
        self.work
    }

    pub fn measure(&self, measure: Measure) -> f64 {
        match measure {
            Measure::Difficulty => self.difficulty(),
            Measure::Time => self.minutes(),
        }
    }

    pub fn difficulty(&self) -> f64 {
        let Self { fitted, priors, .. } = *self;
        let effort = self.parts.total(fitted);
        shown(prices::difficulty(&self.work, effort, priors))
    }

    pub fn minutes(&self) -> f64 {
        let Self { fitted, priors, .. } = *self;
        shown(prices::minutes(&self.work, self.parts, fitted, priors))
    }

    pub fn spread(&self) -> Spread {
        self.priors.spread(&self.work)
    }

    /// The share of the effort that the costliest few steps hold. Notes belong to no step.
    pub fn share_of_costliest(&self, steps: usize) -> f64 {
        let Self { fitted, priors, .. } = *self;
        let price = prices::look_price(&self.work, fitted, priors);
        let mut costs = vec![0.0; self.work.blanks + 1];
        for look in &self.work.looks {
            costs[look.empty as usize] += fitted.search_weight * price(look);
        }
        costs.extend(
            (self.work.moves.iter()).map(|step| prices::move_price(step, &self.work, priors)),
        );
        costs.sort_by(|a, b| b.total_cmp(a));
        let total = self.parts.total(fitted);
        costs.iter().take(steps).sum::<f64>() / total.max(f64::MIN_POSITIVE)
    }
}

/// As a card has it: positive, with one decimal.
pub(super) fn shown(value: f64) -> f64 {
    (value * 10.0).round().max(1.0) / 10.0
}
