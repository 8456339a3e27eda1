//! A quick way to see that a linear program has a point, which most have.
//!
//! It moves the point onto each row in turn, as matrix balancing does. Where that comes to rest,
//! the simplex would have found no conflict either, and is spared.

use super::simplex::{Simplex, value};

const MOST_SWEEPS: usize = 24;
/// A row that is mended is overshot by so much, which saves sweeps.
const OVERSHOOT: f64 = 1.3;

/// Whether a point was found that meets every row. The variables are shares, from 0 to 1.
pub(super) fn balances(program: &Simplex) -> bool {
    let mut point = program.point.clone();
    for (variable, row) in point.iter_mut().zip(&program.rows) {
        *variable = within(*variable, row.range);
    }
    (0..MOST_SWEEPS).any(|_| sweep(program, &mut point))
}

/// Returns whether no row needed mending.
fn sweep(program: &Simplex, point: &mut [f64]) -> bool {
    let mut is_met = true;
    for row in point.len()..program.rows.len() {
        let (terms, (least, most)) = (&program.terms[row], program.range(row));
        let value = value(terms, point);
        if (least..=most).contains(&value) {
            continue;
        }
        is_met = false;
        let margin = ((most - least) / 2.0).min(0.05);
        let gap = within(value, (least + margin, most - margin)) - value;
        // A share moves less the nearer it is to an end.
        let ease = |share: f64| share * (1.0 - share);
        let eases = terms.iter().map(|&(at, by)| by * by * ease(point[at]));
        let step = OVERSHOOT * gap / eases.sum::<f64>();
        for &(at, by) in terms {
            let moved = point[at] + step * by * ease(point[at]);
            point[at] = within(moved, program.rows[at].range);
        }
    }
    is_met
}

#[inline]
fn within(value: f64, (least, most): (f64, f64)) -> f64 {
    let raised = if value > least { value } else { least };
    if raised < most { raised } else { most }
}
