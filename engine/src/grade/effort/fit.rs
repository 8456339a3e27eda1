//! Fitting the parameters to players' times.

use std::collections::BTreeMap;

use super::least_squares::minimise;
use super::parameters::{ClueTimes, Fitted, Parameters, Priors};
use super::prices::Parts;
use super::work::Work;
use super::{Effort, prices};
use pencilmark_core::base::{Budget, Error, Rng};

const FOLDS: usize = 10;
const FEWEST_PUZZLES: usize = 2 * FOLDS;
const FEWEST_OF_A_KIND: usize = FOLDS;

/// Where every fit starts, and what it stays near where the times say little. The priors of the
/// difficulty scale were set under these values.
const START: Fitted = Fitted {
    stray_luck: 0.15,
    line_single: 0.4,
    naked_single: 0.05,
    search_weight: 1.0,
    entry: 0.015,
    pattern_time: 0.3,
    growth: 0.6,
    minutes: 1.0,
    clues: ClueTimes {
        time: 2.0,
        growth: 0.3,
        direct_digit: 0.1,
        new_technique: 0.1,
    },
};

/// Moving a parameter from [`START`] by a factor of e costs as much as missing one puzzle's time
/// by this, in logarithms.
const PULL: f64 = 0.5;

/// A miss beyond this, in logarithms, counts in proportion and not by its square: timings hold
/// players who walked away, and players who had seen the puzzle before.
const ORDINARY_MISS: f64 = 0.25;

/// A puzzle, and how long people took over it.
#[derive(Clone, Debug)]
pub struct Timing {
    work: Work,
    seconds: f64,
    players: f64,
    group: String,
}

impl Timing {
    pub(in crate::grade) fn of(
        work: Work,
        seconds: f64,
        players: u64,
        group: &str,
    ) -> Result<Self, Error> {
        if !(seconds.is_normal() && seconds > 0.0) || players == 0 {
            return Err(Error::format("seconds and players must be above 0"));
        }
        if work.blanks == 0 {
            return Err(Error::format("the puzzle has no empty cell"));
        }
        Ok(Self {
            work,
            seconds,
            players: players as f64,
            group: group.to_owned(),
        })
    }

    /// The inverse of the error to expect, which is less where more people played.
    fn precision(&self, priors: &Priors) -> f64 {
        let spread = priors.spread(&self.work);
        let (players, model) = (spread.sigma_players, spread.sigma_model);
        model * model / (model * model + players * players / self.players)
    }
}

/// Parameters fitted to all the timings, and a test of them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Fit {
    /// Its times are those of the group with the most timings.
    pub parameters: Parameters,
    /// For each timing, what a fit to the other nine tenths of them says about it.
    pub held_out: Vec<Prediction>,
}

/// What a fit says about a timing that it has not seen.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Prediction {
    /// As on a card.
    pub difficulty: f64,
    /// As on a card, at the speed of the timing's group.
    pub minutes: f64,
    /// From the number of empty cells alone.
    pub baseline_minutes: f64,
}

impl Parameters {
    /// Fits the parameters that players' times can settle, and keeps the priors of `self`.
    ///
    /// Puzzles with clues, and puzzles without, keep their grades unless at least ten of the
    /// timings are of their kind.
    pub fn fit(&self, timings: &[Timing]) -> Result<Fit, Error> {
        self.fit_within(timings, &Budget::unlimited())
    }

    pub(in crate::grade) fn fit_within(
        &self,
        timings: &[Timing],
        budget: &Budget,
    ) -> Result<Fit, Error> {
        let folds = folds(timings, &self.priors)?;
        let coverage = Coverage::of(timings);
        let mut held_out = vec![Prediction::default(); timings.len()];
        for fold in 0..FOLDS {
            let (tested, seen): (Vec<_>, Vec<_>) =
                (0..timings.len()).partition(|&index| folds[index] == fold);
            let seen = seen.iter().map(|&index| &timings[index]);
            let trained = Trained::on(seen, self, coverage, budget)?;
            for index in tested {
                held_out[index] = trained.predict(&timings[index]);
            }
        }
        let parameters = Trained::on(timings.iter(), self, coverage, budget)?.parameters;
        parameters.validate()?;
        Ok(Fit {
            parameters,
            held_out,
        })
    }
}

/// The kinds of puzzle that have enough timings to be fitted.
#[derive(Clone, Copy, PartialEq)]
enum Coverage {
    Plain,
    Variants,
    Both,
}

impl Coverage {
    fn of(timings: &[Timing]) -> Self {
        let plain = timings.iter().filter(|timing| timing.work.has_only_houses);
        match plain.count() {
            ..FEWEST_OF_A_KIND => Self::Variants,
            plain if timings.len() - plain < FEWEST_OF_A_KIND => Self::Plain,
            _ => Self::Both,
        }
    }

    fn covers(self, timing: &Timing) -> bool {
        self == Self::Both || timing.work.has_only_houses == (self == Self::Plain)
    }
}

/// Deals the timings out at random, but all those of one puzzle together: a fit must not be
/// tested on a puzzle that it has seen.
fn folds(timings: &[Timing], priors: &Priors) -> Result<Vec<usize>, Error> {
    let signature = |timing: &Timing| {
        let effort = prices::searching(&timing.work, &START, priors);
        (timing.work.blanks, effort.to_bits())
    };
    let signatures: Vec<_> = timings.iter().map(signature).collect();
    let mut distinct = signatures.clone();
    distinct.sort_unstable();
    distinct.dedup();
    if distinct.len() < FEWEST_PUZZLES {
        return Err(Error::format(format!(
            "a fit needs at least {FEWEST_PUZZLES} timed puzzles, and there are {}",
            distinct.len()
        )));
    }
    Rng::new(0).shuffle(&mut distinct);
    let places: BTreeMap<_, _> = distinct.into_iter().zip(0..).collect();
    Ok(signatures.iter().map(|key| places[key] % FOLDS).collect())
}

/// The timings that one fit sees.
struct Sample<'a> {
    priors: Priors,
    budget: &'a Budget,
    rows: Vec<Row<'a>>,
}

struct Row<'a> {
    timing: &'a Timing,
    log_minutes: f64,
    weight: f64,
    parts: Parts,
}

/// How much slower than a model each group is, in logarithms.
struct Speeds<'a> {
    by_group: BTreeMap<&'a str, f64>,
    of_largest_group: f64,
}

impl Speeds<'_> {
    fn of(&self, timing: &Timing) -> f64 {
        let known = self.by_group.get(timing.group.as_str());
        known.copied().unwrap_or(self.of_largest_group)
    }
}

impl<'a> Sample<'a> {
    fn new(
        timings: impl Iterator<Item = &'a Timing>,
        fitted: &Fitted,
        priors: &Priors,
        budget: &'a Budget,
    ) -> Self {
        let rows = timings.map(|timing| Row {
            timing,
            log_minutes: libm::log(timing.seconds / 60.0),
            weight: timing.precision(priors),
            parts: Parts::of(&timing.work, fitted, priors),
        });
        let rows = rows.collect();
        Self {
            priors: *priors,
            budget,
            rows,
        }
    }

    /// Fits the logarithms of `start`, and then each group's speed.
    fn fit<const N: usize>(
        &self,
        start: [f64; N],
        minutes: impl Fn([f64; N], &Row) -> f64,
    ) -> ([f64; N], Speeds<'a>) {
        let start = start.map(libm::log);
        let misses = |logs: &[f64; N]| -> Vec<f64> {
            let values = logs.map(libm::exp);
            let miss = |row: &Row| row.log_minutes - libm::log(minutes(values, row));
            self.rows.iter().map(miss).collect()
        };
        let best = minimise(start, self.budget, |logs| {
            let misses = misses(logs);
            let speeds = self.speeds(&misses);
            let residuals = (self.rows.iter().zip(misses))
                .map(|(row, miss)| row.weight.sqrt() * softened(miss - speeds.of(row.timing)));
            let pulls = (logs.iter().zip(start)).map(|(log, start)| PULL * (log - start));
            residuals.chain(pulls).collect()
        });
        (best.map(libm::exp), self.speeds(&misses(&best)))
    }

    /// The numbers that concern singles and patterns.
    fn fit_houses(&self) -> Fitted {
        let (values, _) = self.fit(free_values(&START), |values, row| {
            let (work, fitted) = (&row.timing.work, with_free_values(values));
            let searching = prices::searching(work, &fitted, &self.priors);
            let parts = Parts {
                searching,
                ..row.parts
            };
            prices::minutes(work, parts, &fitted, &self.priors)
        });
        let mut fitted = with_free_values(values.map(to_three_figures));
        fitted.search_weight = to_three_figures(self.search_weight(&fitted));
        fitted
    }

    /// Adds the numbers that concern clues to `fitted`, under which the sample was priced.
    fn fit_clues(&self, fitted: Fitted) -> (Fitted, Speeds<'a>) {
        let with = |[time, growth, direct_digit, new_technique]: [f64; 4]| {
            let clues = ClueTimes {
                time,
                growth,
                direct_digit,
                new_technique,
            };
            Fitted { clues, ..fitted }
        };
        let ClueTimes {
            time,
            growth,
            direct_digit,
            new_technique,
        } = START.clues;
        let start = [time, growth, direct_digit, new_technique];
        let (values, speeds) = self.fit(start, |values, row| {
            prices::minutes(&row.timing.work, row.parts, &with(values), &self.priors)
        });
        (with(values.map(to_three_figures)), speeds)
    }

    /// Each group's typical miss.
    fn speeds(&self, misses: &[f64]) -> Speeds<'a> {
        let mut groups: BTreeMap<&str, Vec<f64>> = BTreeMap::new();
        for (row, &miss) in self.rows.iter().zip(misses) {
            groups.entry(&row.timing.group).or_default().push(miss);
        }
        let largest = groups.values().max_by_key(|misses| misses.len());
        Speeds {
            of_largest_group: largest.map_or(0.0, |misses| middle(misses.clone())),
            by_group: (groups.into_iter())
                .map(|(group, misses)| (group, middle(misses)))
                .collect(),
        }
    }

    /// What keeps the sample's difficulties, on the whole, where [`START`] has them.
    fn search_weight(&self, fitted: &Fitted) -> f64 {
        let total = |fitted| -> f64 {
            let works = self.rows.iter().map(|row| &row.timing.work);
            works
                .map(|work| prices::searching(work, fitted, &self.priors))
                .sum()
        };
        let ratio = total(&START) / total(fitted);
        if ratio.is_normal() { ratio } else { 1.0 }
    }
}

/// The mean of the middle half: as deaf to outliers as a median, but with smoother slopes.
fn middle(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    let quarter = values.len() / 4;
    let half = &values[quarter..values.len() - quarter];
    half.iter().sum::<f64>() / half.len() as f64
}

/// The signed root of the pseudo-Huber loss.
fn softened(miss: f64) -> f64 {
    let excess = miss / ORDINARY_MISS;
    miss * (2.0 / (1.0 + (1.0 + excess * excess).sqrt())).sqrt()
}

/// The model and the baseline, fitted to one sample.
struct Trained<'a> {
    parameters: Parameters,
    coverage: Coverage,
    speeds: Speeds<'a>,
    baseline_growth: f64,
    baseline_speeds: Speeds<'a>,
}

impl<'a> Trained<'a> {
    /// Puzzles without clues come first and alone, so that no variant bends their prices.
    fn on(
        timings: impl Iterator<Item = &'a Timing> + Clone,
        given: &Parameters,
        coverage: Coverage,
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let timings = timings.filter(move |timing| coverage.covers(timing));
        let plain = timings.clone().filter(|timing| timing.work.has_only_houses);
        let fitted = match coverage {
            // The speeds that are found are those of a model whose unit is a minute.
            Coverage::Variants => Fitted {
                minutes: START.minutes,
                ..*given.for_variants()
            },
            _ => Sample::new(plain, &START, &given.priors, budget).fit_houses(),
        };
        let sample = Sample::new(timings, &fitted, &given.priors, budget);
        let (mut fitted, speeds) = sample.fit_clues(fitted);
        fitted.minutes = to_three_figures(libm::exp(speeds.of_largest_group));
        let ([baseline_growth], baseline_speeds) =
            sample.fit([1.0], |[growth], row| baseline(row.timing, growth));
        budget.check().map_err(|_| Error::undecided(budget))?;
        let mut parameters = *given;
        (parameters.fitted, parameters.variants) = match coverage {
            Coverage::Plain => (fitted, Some(*given.for_variants())),
            Coverage::Variants => (given.fitted, Some(fitted)),
            Coverage::Both => (fitted, None),
        };
        Ok(Self {
            parameters,
            coverage,
            speeds,
            baseline_growth,
            baseline_speeds,
        })
    }

    fn predict(&self, timing: &Timing) -> Prediction {
        let mut parameters = self.parameters;
        if self.coverage.covers(timing) {
            parameters.fitted = *parameters.fitted_for(&timing.work);
            parameters.fitted.minutes = libm::exp(self.speeds.of(timing));
            parameters.variants = None;
        }
        let effort = Effort::priced(timing.work.clone(), &parameters);
        let baseline_speed = libm::exp(self.baseline_speeds.of(timing));
        Prediction {
            difficulty: effort.difficulty(),
            minutes: effort.minutes(),
            baseline_minutes: baseline_speed * baseline(timing, self.baseline_growth),
        }
    }
}

fn baseline(timing: &Timing, growth: f64) -> f64 {
    libm::pow(timing.work.blanks as f64, growth)
}

fn free_values(fitted: &Fitted) -> [f64; 6] {
    [
        fitted.stray_luck,
        fitted.line_single,
        fitted.naked_single,
        fitted.entry,
        fitted.pattern_time,
        fitted.growth,
    ]
}

fn with_free_values(values: [f64; 6]) -> Fitted {
    let [
        stray_luck,
        line_single,
        naked_single,
        entry,
        pattern_time,
        growth,
    ] = values;
    Fitted {
        stray_luck,
        line_single,
        naked_single,
        entry,
        pattern_time,
        growth,
        ..START
    }
}

fn to_three_figures(value: f64) -> f64 {
    format!("{value:.2e}").parse().unwrap_or(value)
}
