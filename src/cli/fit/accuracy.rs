//! How well the held-out predictions match the measured times.

use std::collections::BTreeMap;

use pencilmark_engine::Prediction;

use super::records::Record;

pub type Outcome = (Record, Prediction);

/// A table for each group, since times are comparable only within one.
pub fn report(outcomes: &[Outcome], compare: Option<&str>) -> String {
    let mut groups: BTreeMap<&str, Vec<&Outcome>> = BTreeMap::new();
    for outcome in outcomes {
        groups.entry(&outcome.0.group).or_default().push(outcome);
    }
    let mut text =
        "Cross-validated: each puzzle is predicted by a fit that has not seen it.\n".to_owned();
    for (group, outcomes) in groups {
        text += &table(group, &outcomes, compare);
    }
    text
}

fn table(group: &str, outcomes: &[&Outcome], compare: Option<&str>) -> String {
    let title = match group {
        "" => format!("{} timings", outcomes.len()),
        _ => format!("{} timings of group {group:?}", outcomes.len()),
    };
    let mut text = format!("\n{title:<48}{:>7}{:>13}\n", "model", "empty cells");
    let mut add = |name: &str, statistic: Statistic, measured: Measured, predicted: Predicted| {
        let figure = |predicted: Predicted| {
            let pairs = outcomes.iter().filter_map(|(record, prediction)| {
                Some((measured(record)?, predicted(prediction)))
            });
            let (measured, predicted): (Vec<_>, Vec<_>) = pairs.unzip();
            statistic(&measured, &predicted).map_or("-".to_owned(), |value| format!("{value:.3}"))
        };
        let (model, baseline) = (figure(predicted), figure(|p| p.baseline_minutes));
        text += &format!("{name:<48}{model:>7}{baseline:>13}\n");
    };
    let minutes: Measured = |record| Some(record.minutes);
    add("Spearman, seconds and time", spearman, minutes, |p| {
        p.minutes
    });
    add("Spearman, seconds and difficulty", spearman, minutes, |p| {
        p.difficulty
    });
    if let Some(key) = compare {
        let count = outcomes
            .iter()
            .filter_map(|(record, _)| record.compared)
            .count();
        let name = format!("Spearman, {key} and difficulty ({count})");
        add(&name, spearman, |record| record.compared, |p| p.difficulty);
    }
    add(
        "Median |ln(measured / predicted)|",
        median_miss,
        minutes,
        |p| p.minutes,
    );
    add(
        "Root mean square of the same",
        root_mean_square_miss,
        minutes,
        |p| p.minutes,
    );
    text
}

type Statistic = fn(&[f64], &[f64]) -> Option<f64>;
type Measured = fn(&Record) -> Option<f64>;
type Predicted = fn(&Prediction) -> f64;

/// `None` unless both lists vary.
fn spearman(left: &[f64], right: &[f64]) -> Option<f64> {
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

fn median_miss(measured: &[f64], predicted: &[f64]) -> Option<f64> {
    let mut misses = misses(measured, predicted);
    misses.sort_by(f64::total_cmp);
    misses.get(misses.len() / 2).copied()
}

fn root_mean_square_miss(measured: &[f64], predicted: &[f64]) -> Option<f64> {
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
