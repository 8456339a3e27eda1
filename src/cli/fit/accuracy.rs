//! How well the held-out predictions match the measured times.

use std::collections::BTreeMap;

use pencilmark_engine::Prediction;

use super::records::Record;
use crate::calibration::statistics::{median_miss, root_mean_square_miss, spearman};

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
