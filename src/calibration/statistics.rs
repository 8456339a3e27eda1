//! How well predictions match measurements.

/// `None` unless both lists vary.
pub fn spearman(left: &[f64], right: &[f64]) -> Option<f64> {
    let (left, right) = (centred_ranks(left), centred_ranks(right));
    let dot = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    let correlation = dot(&left, &right) / (dot(&left, &left) * dot(&right, &right)).sqrt();
    correlation.is_finite().then_some(correlation)
}

/// For each value, how many are below it less how many are above it.
fn centred_ranks(values: &[f64]) -> Vec<f64> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f64::total_cmp);
    let rank = |value: &f64| {
        let below = sorted.partition_point(|other| other < value);
        let above = sorted.len() - sorted.partition_point(|other| other <= value);
        below as f64 - above as f64
    };
    values.iter().map(rank).collect()
}

fn misses(measured: &[f64], predicted: &[f64]) -> Vec<f64> {
    let pairs = measured.iter().zip(predicted);
    pairs.map(|(a, b)| (a / b).ln().abs()).collect()
}

pub fn median_miss(measured: &[f64], predicted: &[f64]) -> Option<f64> {
    let mut misses = misses(measured, predicted);
    misses.sort_by(f64::total_cmp);
    misses.get(misses.len() / 2).copied()
}

pub fn root_mean_square_miss(measured: &[f64], predicted: &[f64]) -> Option<f64> {
    let squares: f64 = (misses(measured, predicted).iter())
        .map(|miss| miss * miss)
        .sum();
    (!measured.is_empty()).then(|| (squares / measured.len() as f64).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spearman_averages_tied_ranks() {
        let tied = spearman(&[1.0, 2.0, 3.0, 4.0, 5.0], &[5.0, 6.0, 7.0, 8.0, 7.0]);
        assert!((tied.unwrap() - 0.820783).abs() < 1e-6);
        assert_eq!(spearman(&[1.0, 2.0, 30.0], &[9.0, 8.0, 1.0]), Some(-1.0));
        assert_eq!(spearman(&[1.0, 2.0], &[3.0, 3.0]), None);
    }
}
