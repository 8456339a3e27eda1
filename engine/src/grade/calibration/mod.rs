//! Learning a publisher's scale from a catalogue: levels from its labels, parameters from its times.

mod limits;

use self::limits::Example;
pub use self::limits::LevelFit;
use super::effort::{Effort, Fit, Parameters, Timing, Work};
use super::levels::Measure;
use super::rate::work_of;
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::puzzle::{Puzzle, Under};

/// One puzzle of a catalogue, solved, and what its publisher knows of it.
#[derive(Clone, Debug)]
pub struct CatalogueRecord {
    work: Work,
    label: Option<String>,
    timing: Option<Timing>,
}

impl CatalogueRecord {
    /// Solves `puzzle`, which needs exactly one solution.
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        Ok(Self {
            work: work_of(puzzle, budget)?,
            label: None,
            timing: None,
        })
    }

    /// With the publisher's own grade. Labels that differ only in case are one level.
    pub fn labelled(self, label: &str) -> Self {
        let label = Some(label.trim().to_owned());
        Self { label, ..self }
    }

    /// With people's time, as for a [`Timing`].
    pub fn timed(self, seconds: f64, players: u64, group: &str) -> Result<Self, Error> {
        let timing = Some(Timing::of(self.work.clone(), seconds, players, group)?);
        Ok(Self { timing, ..self })
    }
}

impl Timing {
    /// Solves `puzzle`, over which `players` people typically took `seconds`.
    ///
    /// Each `group` is an audience with a speed of its own.
    pub fn new(
        puzzle: &Puzzle,
        seconds: f64,
        players: u64,
        group: &str,
        budget: &Budget,
    ) -> Result<Self, Error> {
        Self::of(work_of(puzzle, budget)?, seconds, players, group)
    }
}

/// What a catalogue says of its publisher's scale.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Calibration {
    /// If any record has a label. The levels hold under the parameters of `times`, if there are any.
    pub labels: Option<LevelFit>,
    /// If any record has a time. Its predictions are for those that have one, in order.
    pub times: Option<Fit>,
}

/// Learns levels and parameters, starting from `parameters`. Without `by`, the levels go by
/// whichever measure agrees better with the labels.
pub fn calibrate(
    records: &[CatalogueRecord],
    by: Option<Measure>,
    parameters: &Parameters,
    budget: &Budget,
) -> Result<Calibration, Error> {
    parameters.validate().under("parameters")?;
    let timings = Vec::from_iter(records.iter().filter_map(|record| record.timing.clone()));
    let times = (!timings.is_empty()).then(|| parameters.fit_within(&timings, budget));
    let times = times.transpose()?;
    let parameters = times.as_ref().map_or(parameters, |fit| &fit.parameters);
    let mut examples = Vec::new();
    for (index, record) in records.iter().enumerate() {
        budget.check().map_err(|_| Error::undecided(budget))?;
        if let Some(label) = &record.label {
            let effort = Effort::priced(record.work.clone(), parameters);
            examples.push(Example {
                index,
                label,
                difficulty: effort.difficulty(),
                time: effort.minutes(),
            });
        }
    }
    let labels = (!examples.is_empty()).then(|| limits::fit(examples, by));
    Ok(Calibration {
        labels: labels.transpose()?,
        times,
    })
}
