//! Finds a point that keeps some linear sums within their ranges, or the sums that conflict.
//!
//! This is the simplex method without an objective, as SMT solvers use it. The rows of the basis
//! may stand anywhere in their ranges, so a change to one range is mended in a few pivots.
//!
//! It only proposes multipliers, which are then checked in integers. It uses the four basic
//! operations alone, so it proposes the same on every machine.

use std::cmp::Reverse;

use crate::lists::Lists;

/// Less than this counts as nothing.
const TINY: f64 = 1e-7;

/// A variable and its coefficient.
pub(super) type Term = (usize, f64);

/// The row's terms add up to a value within the range.
pub(super) struct Row {
    pub range: (f64, f64),
    /// The range is widened by this times the tolerance, so that a costly row conflicts less.
    pub cost: f64,
}

#[inline]
pub(super) fn value(terms: &[Term], point: &[f64]) -> f64 {
    let mut value = 0.0;
    for &(variable, by) in terms {
        value += by * point[variable];
    }
    value
}

/// Multiples of rows that add up to nothing, though their ranges do not allow that.
pub(super) struct Conflict {
    /// A row's least is meant if its multiplier is positive, else its most.
    pub multipliers: Vec<(usize, f64)>,
    /// The tolerance at which they would no longer conflict.
    pub tolerance: f64,
}

pub(super) enum Outcome {
    Met,
    Conflict(Conflict),
    GaveUp,
}

pub(super) struct Simplex {
    /// The first are the variables themselves.
    pub rows: Vec<Row>,
    /// By row.
    pub terms: Lists<Term>,
    pub point: Vec<f64>,
    pub tolerance: f64,
    /// As many rows as there are variables, which together fix the point. Each has a *slot*.
    basis: Vec<usize>,
    /// The other rows, in order.
    others: Vec<usize>,
    /// By variable, then slot: how the variable moves if that row rises by one and the rest of
    /// the basis stays.
    moves: Vec<f64>,
    /// By slot: how the entering row then moves.
    effects: Vec<f64>,
    /// The rows of the basis that affect the entering row.
    levers: Vec<Lever>,
}

#[derive(Clone, Copy)]
struct Lever {
    slot: usize,
    /// What raising it by one does to the entering row.
    effect: f64,
    /// How far it can bring the entering row towards its range.
    reach: f64,
}

impl Simplex {
    pub fn new(ranges: &[(f64, f64)], point: Vec<f64>) -> Self {
        let size = ranges.len();
        let mut simplex = Self {
            rows: Vec::with_capacity(3 * size),
            terms: Lists::with_capacity(3 * size, 8 * size),
            basis: (0..size).collect(),
            others: Vec::with_capacity(2 * size),
            moves: Vec::new(),
            effects: vec![0.0; size],
            levers: Vec::new(),
            tolerance: 0.0,
            point,
        };
        for (variable, &range) in ranges.iter().enumerate() {
            simplex.add(&[(variable, 1.0)], Row { range, cost: 0.0 });
        }
        simplex.others.clear();
        simplex
    }

    pub fn add(&mut self, terms: &[Term], row: Row) {
        self.others.push(self.rows.len());
        self.rows.push(row);
        terms.iter().for_each(|&term| self.terms.push(term));
        self.terms.end_list();
    }

    /// Moves the point until it meets every row, in at most `most_pivots`.
    pub fn solve(&mut self, most_pivots: usize) -> Outcome {
        self.settle_basis();
        for _ in 0..most_pivots {
            let Some((index, side, violation)) = self.most_violated() else {
                return Outcome::Met;
            };
            let row = self.others[index];
            self.find_levers(row, side);
            let reach: f64 = self.levers.iter().map(|lever| lever.reach).sum();
            if reach < violation - TINY {
                return Outcome::Conflict(self.conflict(row, side, violation - reach));
            }
            let leaver = self.pull_levers(side, violation);
            self.pivot(index, leaver);
        }
        Outcome::GaveUp
    }

    /// With the tolerance.
    pub fn range(&self, row: usize) -> (f64, f64) {
        let row = &self.rows[row];
        let give = row.cost * self.tolerance;
        (row.range.0 - give, row.range.1 + give)
    }

    fn shift(&mut self, slot: usize, amount: f64) {
        let by_variable = self.moves.chunks_exact(self.basis.len());
        for (variable, moves) in self.point.iter_mut().zip(by_variable) {
            *variable += amount * moves[slot];
        }
    }

    /// Brings the rows of the basis into their ranges, which may have changed.
    fn settle_basis(&mut self) {
        let size = self.basis.len();
        if self.moves.is_empty() {
            self.moves = vec![0.0; size * size];
            let diagonal = self.moves.iter_mut().step_by(size + 1);
            diagonal.for_each(|entry| *entry = 1.0);
        }
        for slot in 0..size {
            let row = self.basis[slot];
            let ((least, most), value) = (self.range(row), value(&self.terms[row], &self.point));
            let amount = value.max(least).min(most) - value;
            if amount != 0.0 {
                self.shift(slot, amount);
            }
        }
    }

    /// Its index in `others`, 1 if it must rise or -1 if it must fall, and by how much.
    fn most_violated(&self) -> Option<(usize, f64, f64)> {
        let (mut worst, mut worst_score) = (None, 0.0);
        for (index, &row) in self.others.iter().enumerate() {
            let (terms, row) = (&self.terms[row], &self.rows[row]);
            let value = value(terms, &self.point);
            let (below, above) = (row.range.0 - value, value - row.range.1);
            let violation = (if below > above { below } else { above }) - row.cost * self.tolerance;
            if violation > 10.0 * TINY {
                let score = violation * violation / terms.len() as f64;
                if score > worst_score {
                    let side = if below > above { 1.0 } else { -1.0 };
                    (worst, worst_score) = (Some((index, side, violation)), score);
                }
            }
        }
        worst
    }

    fn find_levers(&mut self, row: usize, side: f64) {
        let size = self.basis.len();
        self.effects.fill(0.0);
        for &(variable, by) in &self.terms[row] {
            add_scaled(&mut self.effects, &self.moves[variable * size..], by);
        }
        self.levers.clear();
        for slot in 0..size {
            let effect = self.effects[slot];
            if effect.abs() <= TINY {
                self.effects[slot] = 0.0;
                continue;
            }
            let own = self.basis[slot];
            let (least, most) = self.range(own);
            let end = if effect * side > 0.0 { most } else { least };
            self.levers.push(Lever {
                slot,
                effect,
                reach: side * effect * (end - value(&self.terms[own], &self.point)),
            });
        }
    }

    /// Pulls the longest levers until the entering row is met. Returns the longest, to leave.
    fn pull_levers(&mut self, side: f64, mut violation: f64) -> Lever {
        for index in 0..self.levers.len() {
            let levers = &self.levers;
            let rank = |index: usize| (levers[index].reach, Reverse(levers[index].slot));
            let longer = |best: usize, next: usize| match rank(next) > rank(best) {
                true => next,
                false => best,
            };
            let longest = (index + 1..levers.len()).fold(index, longer);
            self.levers.swap(index, longest);
            let lever = self.levers[index];
            let pull = lever.reach.min(violation);
            self.shift(lever.slot, side * pull / lever.effect);
            violation -= pull;
            if violation < TINY {
                break;
            }
        }
        self.levers[0]
    }

    /// Swaps the leaver with one of `others`.
    fn pivot(&mut self, index: usize, Lever { slot, effect, .. }: Lever) {
        let scale = 1.0 / effect;
        for moves in self.moves.chunks_exact_mut(self.basis.len()) {
            if moves[slot] != 0.0 {
                let own = moves[slot] * scale;
                add_scaled(moves, &self.effects, -own);
                moves[slot] = own;
            }
        }
        let left = std::mem::replace(&mut self.basis[slot], self.others.remove(index));
        let place = self.others.partition_point(|&row| row < left);
        self.others.insert(place, left);
    }

    fn conflict(&self, row: usize, side: f64, shortfall: f64) -> Conflict {
        let others = (self.levers.iter()).map(|it| (self.basis[it.slot], -side * it.effect));
        let multipliers: Vec<(usize, f64)> = others.chain([(row, side)]).collect();
        let cost = |&(row, multiplier): &(usize, f64)| multiplier.abs() * self.rows[row].cost;
        let cost: f64 = multipliers.iter().map(cost).sum();
        Conflict {
            tolerance: self.tolerance + shortfall / cost.max(TINY),
            multipliers,
        }
    }
}

#[inline]
fn add_scaled(sum: &mut [f64], addend: &[f64], factor: f64) {
    for (entry, added) in sum.iter_mut().zip(addend) {
        *entry += factor * added;
    }
}
