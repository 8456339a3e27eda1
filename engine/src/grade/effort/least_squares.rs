//! Gauss-Newton for a handful of unknowns.

use pencilmark_core::base::Budget;

const ROUNDS: usize = 30;
/// The nudge that measures a slope.
const NUDGE: f64 = 1e-5;
/// No unknown moves further in a round, since the slopes hold only nearby.
const LONGEST_STEP: f64 = 0.5;
const SETTLED: f64 = 1e-3;

/// The point near `start` where the squares of `residuals` have their least sum. Every unknown
/// must affect some residual. It stops short once the budget is spent.
pub(super) fn minimise<const N: usize>(
    start: [f64; N],
    budget: &Budget,
    residuals: impl Fn(&[f64; N]) -> Vec<f64>,
) -> [f64; N] {
    let mut point = start;
    let mut here = residuals(&point);
    for _ in (0..ROUNDS).take_while(|_| !budget.is_spent()) {
        let slopes = std::array::from_fn(|unknown| {
            let mut nudged = point;
            nudged[unknown] += NUDGE;
            let pairs = residuals(&nudged).into_iter().zip(&here);
            pairs.map(|(new, old)| (new - old) / NUDGE).collect()
        });
        let step: [f64; N] = linear_step(&slopes, &here);
        let longest = step.iter().fold(SETTLED, |most, part| part.abs().max(most));
        let mut length = longest.min(LONGEST_STEP);
        loop {
            if length <= SETTLED {
                return point;
            }
            let next = std::array::from_fn(|index| point[index] + step[index] * length / longest);
            let there = residuals(&next);
            if dot(&there, &there) < dot(&here, &here) {
                (point, here) = (next, there);
                break;
            }
            length /= 2.0;
        }
    }
    point
}

/// Solves the normal equations by Gauss-Jordan. They are positive definite, so need no pivoting.
fn linear_step<const N: usize>(slopes: &[Vec<f64>; N], residuals: &[f64]) -> [f64; N] {
    let columns = slopes.each_ref();
    let mut matrix = columns.map(|row| columns.map(|column| dot(row, column)));
    let mut sides = columns.map(|row| -dot(row, residuals));
    for pivot in 0..N {
        let pivot_row = matrix[pivot];
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = matrix[row][pivot] / pivot_row[pivot];
            for (entry, above) in matrix[row].iter_mut().zip(pivot_row) {
                *entry -= factor * above;
            }
            sides[row] -= factor * sides[pivot];
        }
    }
    std::array::from_fn(|index| sides[index] / matrix[index][index])
}

fn dot(left: &[f64], right: &[f64]) -> f64 {
    left.iter().zip(right).map(|(a, b)| a * b).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_curved_valley_to_its_bottom() {
        let [x, y] = minimise([-1.2, 1.0], &Budget::unlimited(), |&[x, y]| {
            vec![3.0 * (y - x * x), 1.0 - x]
        });
        assert!((x - 1.0).abs() < 0.01 && (y - 1.0).abs() < 0.01, "{x} {y}");
    }
}
