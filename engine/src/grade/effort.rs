//! Difficulty and time, from how much looking each step takes.

use crate::logic::{Route, Solver, State};
use crate::model::HouseKind;

#[derive(Clone, Debug)]
pub(super) struct Effort {
    /// By step: the empty cells to scan for each easy move on offer.
    costs: Vec<f64>,
    cells: usize,
}

impl Effort {
    pub fn of(solver: &Solver, route: &Route) -> Self {
        let mut state = solver.start();
        let cells = state.topology.cells.len();
        let mut costs = Vec::with_capacity(route.steps.len());
        for step in &route.steps {
            costs.push(state.empty_count() as f64 / (0.3 + singles_on_offer(&state)));
            step.deduction.apply(&mut state);
        }
        Self { costs, cells }
    }

    fn total(&self) -> f64 {
        self.costs.iter().sum()
    }

    pub fn share_of_costliest(&self, steps: usize) -> f64 {
        let mut costs = self.costs.clone();
        costs.sort_by(|a, b| b.total_cmp(a));
        costs.iter().take(steps).sum::<f64>() / self.total()
    }

    pub fn difficulty(&self) -> f64 {
        tenths(2.3 * libm::log1p(self.total() / self.cells as f64)).max(0.1)
    }

    pub fn minutes(&self) -> f64 {
        tenths(0.35 * self.total().sqrt()).max(0.1)
    }
}

/// Weighted by how readily each kind is seen.
fn singles_on_offer(state: &State) -> f64 {
    let mut offer = 0.0;
    for house in state.house_ids() {
        let digits = state.missing(house).iter();
        let singles = digits.filter(|&digit| state.places(house, digit).is_power_of_two());
        let is_box = state.house(house).kind == HouseKind::Box;
        offer += singles.count() as f64 * if is_box { 1.0 } else { 0.3 };
    }
    let naked = state.all_candidates().iter().filter(|set| set.len() == 1);
    offer + 0.1 * naked.count() as f64
}

fn tenths(value: f64) -> f64 {
    (value * 10.0).round() / 10.0
}
