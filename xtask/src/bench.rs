//! `cargo xtask bench`.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::{Args, ValueEnum};
use pencilmark_engine::{
    Budget, Error, Puzzle, RateOptions, Verdict, rate, solve, solve_with_proof, verify,
};

use crate::Fallible;
use crate::records::{self, Record};

#[derive(Args)]
pub struct Bench {
    task: Task,

    /// Any file of puzzles, or JSON Lines with a `puzzle` key
    file: PathBuf,

    /// Take at most this many puzzles, spread evenly over the file
    #[arg(long, value_name = "N")]
    limit: Option<usize>,

    /// Take only the puzzles whose `id` holds this text
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    only: String,

    /// The time limit for each puzzle
    #[arg(long, value_name = "S", default_value = "10", value_parser = seconds)]
    max_seconds: Duration,

    /// Start no further puzzle after this long
    #[arg(long, value_name = "S", value_parser = seconds)]
    total_seconds: Option<Duration>,

    /// The options of `rate`, as JSON
    #[arg(long, value_name = "JSON", default_value = "{}")]
    options: String,

    /// Also print each puzzle's id or line, milliseconds and outcome
    #[arg(long)]
    each: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Task {
    /// Make a card
    Rate,
    /// Solve, and prove the solution unique
    Solve,
    /// Solve, and write the proof
    Prove,
    /// Read a proof's JSON and replay it; making the proof is not timed
    Verify,
}

impl Bench {
    pub fn run(self) -> Fallible<()> {
        let options: RateOptions = serde_json::from_str(&self.options)?;
        let mut records = records::read(&self.file)?;
        records.retain(|record| record.name.contains(&self.only));
        let mut out = io::stdout().lock();
        let mut times = Vec::new();
        let mut outcomes = BTreeMap::<String, usize>::new();
        let started = Instant::now();
        for record in spread(&records, self.limit) {
            if (self.total_seconds).is_some_and(|total| started.elapsed() > total) {
                break;
            }
            let (time, outcome) = match &record.puzzle {
                Ok(puzzle) => self.measure(puzzle, &options),
                Err(_) => (None, "unreadable".to_owned()),
            };
            if self.each {
                let ms = time.map_or(f64::NAN, milliseconds);
                writeln!(out, "{}\t{ms:.4}\t{outcome}", record.name)?;
            }
            times.extend(time);
            *outcomes.entry(outcome).or_default() += 1;
        }
        let outcomes = outcomes.iter().map(|(name, n)| format!("{name} {n}"));
        writeln!(out, "{}", Vec::from_iter(outcomes).join(", "))?;
        let summary = summary(times).ok_or("there is no readable puzzle to time")?;
        Ok(writeln!(out, "{summary}")?)
    }

    /// The time taken, and the band or the reason for having none.
    fn measure(&self, puzzle: &Puzzle, options: &RateOptions) -> (Option<Duration>, String) {
        let budget = Budget::within(self.max_seconds);
        let started = Instant::now();
        let card = match self.task {
            Task::Rate => black_box(rate(puzzle, options, &budget)).map(Some),
            Task::Solve => black_box(solve(puzzle, &budget)).map(|_| None),
            Task::Prove => black_box(solve_with_proof(puzzle, &budget)).map(|_| None),
            Task::Verify => return self.measure_check(puzzle),
        };
        let time = started.elapsed();
        let outcome = match card.map(|card| serde_json::json!(card)) {
            Ok(card) if card["completed"] == false => "cut short".to_owned(),
            Ok(card) => card["band"].as_str().unwrap_or("solved").to_owned(),
            Err(Error::NotUnique { .. }) => "not unique".to_owned(),
            Err(Error::NoSolution { .. }) => "no solution".to_owned(),
            Err(Error::Undecided { .. }) => "undecided".to_owned(),
            Err(_) => "refused".to_owned(),
        };
        (Some(time), outcome)
    }

    fn measure_check(&self, puzzle: &Puzzle) -> (Option<Duration>, String) {
        let solved = solve_with_proof(puzzle, &Budget::within(self.max_seconds));
        let Some(proof) = solved.ok().and_then(|solved| solved.proof) else {
            return (None, "no proof".to_owned());
        };
        let text = serde_json::json!(proof).to_string();
        let budget = Budget::within(self.max_seconds);
        let started = Instant::now();
        let verdict = serde_json::from_str(&text).map(|proof| verify(puzzle, &proof, &budget));
        let time = started.elapsed();
        let outcome = match verdict {
            Ok(Ok(Verdict::Checked { unique: true, .. })) => "unique",
            Ok(Ok(Verdict::Checked { .. })) => "trusted",
            Ok(Err(Error::Undecided { .. })) => "undecided",
            _ => "rejected",
        };
        (Some(time), outcome.to_owned())
    }
}

fn spread(records: &[Record], limit: Option<usize>) -> impl Iterator<Item = &Record> {
    let taken = limit.map_or(records.len(), |limit| limit.min(records.len()));
    (0..taken).map(move |index| &records[index * records.len() / taken])
}

fn summary(mut times: Vec<Duration>) -> Option<String> {
    times.sort();
    let max = milliseconds(*times.last()?);
    let count = times.len();
    let mean = milliseconds(times.iter().sum()) / count as f64;
    let [median, p90, p99] = [50, 90, 99].map(|percent| milliseconds(times[count * percent / 100]));
    Some(format!(
        "{count} puzzles, ms: mean {mean:.4}  median {median:.4}  p90 {p90:.4}  p99 {p99:.4}  \
         max {max:.4}"
    ))
}

pub fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1000.0
}

pub fn seconds(text: &str) -> Result<Duration, String> {
    let seconds = text.parse::<f64>().map_err(|error| error.to_string())?;
    Duration::try_from_secs_f64(seconds).map_err(|error| error.to_string())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_summary_gives_the_quantiles() {
        let times = (0..200).rev().map(Duration::from_millis).collect();
        let expected = "200 puzzles, ms: mean 99.5000  median 100.0000  p90 180.0000  \
                        p99 198.0000  max 199.0000";
        assert_eq!(summary(times).as_deref(), Some(expected));
        assert_eq!(summary(Vec::new()), None);
    }
}
