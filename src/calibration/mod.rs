//! A calibration as the service and the command line give it.

mod record;
pub mod statistics;

use std::collections::BTreeMap;

use pencilmark_engine::{Budget, Error, Levels, Measure, Parameters, Prediction, calibrate};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa::openapi::Ref;

use self::record::Facts;
pub use self::record::Record;
use self::statistics::{median_miss, spearman};

/// Every record's solve is held in memory.
pub const MOST_RECORDS: usize = 20_000;

/// A publisher's own scale.
#[derive(Default, Serialize, ToSchema)]
pub struct Calibration {
    /// From labels. They hold under `parameters`, if there are any.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<Levels>,
    /// The share of the labels that levels fitted to the other records give back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub agreement: Option<f64>,
    /// The records whose label is not their level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub misgraded: Option<Vec<Misgraded>>,
    /// From times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub parameters: Option<Parameters>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Accuracy>,
    /// The records that could not be used.
    pub skipped: Vec<SkippedRecord>,
}

#[derive(Serialize, ToSchema)]
pub struct Misgraded {
    /// The record's place in the input, from 0.
    pub index: usize,
    pub label: String,
    pub level: String,
}

#[derive(Serialize, ToSchema)]
pub struct SkippedRecord {
    /// The record's place in the input, from 0.
    pub index: usize,
    #[schema(schema_with = problem_schema)]
    pub error: Value,
}

fn problem_schema() -> Ref {
    Ref::from_schema_name("Problem")
}

/// How well the largest group's times are predicted by fits that have not seen them.
#[derive(Serialize, ToSchema)]
pub struct Accuracy {
    /// The number of its records.
    pub timings: usize,
    /// The rank correlation of measured and predicted times.
    pub spearman: Option<f64>,
    /// The median of |ln(measured / predicted)|.
    pub median_miss: Option<f64>,
    /// As `spearman`, for a model that knows only the number of empty cells.
    pub baseline_spearman: Option<f64>,
    /// As `median_miss`, for that model.
    pub baseline_median_miss: Option<f64>,
}

impl Calibration {
    /// `outcomes` has each record in order, or the problem that it has.
    pub fn of(
        outcomes: Vec<Result<Record, Value>>,
        by: Option<Measure>,
        parameters: &Parameters,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut result = Self::default();
        let (mut records, mut known) = (Vec::new(), Vec::new());
        for (index, outcome) in outcomes.into_iter().enumerate() {
            match outcome {
                Ok(Record { solved, facts }) => {
                    records.push(solved);
                    known.push((index, facts));
                }
                Err(error) => result.skipped.push(SkippedRecord { index, error }),
            }
        }
        if records.is_empty() {
            let message = "a calibration needs puzzles with a 'label' or 'seconds'";
            return Err(result.explain(Error::format(message)));
        }
        let learnt = calibrate(&records, by, parameters, budget);
        let learnt = learnt.map_err(|error| result.explain(error))?;
        if let Some(fit) = learnt.labels {
            let misgraded = fit.misgraded.into_iter().map(|(place, level)| Misgraded {
                index: known[place].0,
                label: known[place].1.label.clone().unwrap_or_default(),
                level,
            });
            result.misgraded = Some(misgraded.collect());
            result.agreement = Some(rounded(fit.agreement));
            result.levels = Some(fit.levels);
        }
        if let Some(fit) = learnt.times {
            let facts = known.iter().map(|(_, facts)| facts);
            result.accuracy = Some(Accuracy::of(facts, fit.held_out));
            result.parameters = Some(fit.parameters);
        }
        Ok(result)
    }

    /// Too little may be left because of the records that were skipped.
    fn explain(&self, error: Error) -> Error {
        let (Error::Format { .. }, Some(first)) = (&error, self.skipped.first()) else {
            return error;
        };
        let (count, index, cause) = (self.skipped.len(), first.index, first.cause());
        Error::format(format!(
            "{error}; {count} could not be used, the first at index {index}: {cause}"
        ))
    }
}

impl SkippedRecord {
    pub fn cause(&self) -> &str {
        let detail = self.error["detail"].as_str();
        detail.or(self.error["code"].as_str()).unwrap_or_default()
    }
}

impl Accuracy {
    fn of<'a>(facts: impl Iterator<Item = &'a Facts>, held_out: Vec<Prediction>) -> Self {
        let timed = facts.filter_map(|facts| Some((facts.group.as_str(), facts.seconds?)));
        let mut groups: BTreeMap<&str, [Vec<f64>; 3]> = BTreeMap::new();
        for ((group, seconds), prediction) in timed.zip(held_out) {
            let [measured, predicted, baseline] = groups.entry(group).or_default();
            measured.push(seconds / 60.0);
            predicted.push(prediction.minutes);
            baseline.push(prediction.baseline_minutes);
        }
        let largest = groups.into_values().max_by_key(|lists| lists[0].len());
        let [measured, predicted, baseline] = largest.unwrap_or_default();
        Self {
            timings: measured.len(),
            spearman: spearman(&measured, &predicted).map(rounded),
            median_miss: median_miss(&measured, &predicted).map(rounded),
            baseline_spearman: spearman(&measured, &baseline).map(rounded),
            baseline_median_miss: median_miss(&measured, &baseline).map(rounded),
        }
    }
}

fn rounded(figure: f64) -> f64 {
    (figure * 1000.0).round() / 1000.0
}
