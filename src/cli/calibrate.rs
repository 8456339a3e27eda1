//! `pencilmark calibrate`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use pencilmark_engine::{Budget, Entry, Imported, Importer, Measure, Parameters};
use serde::Serialize;

use super::input::{Input, TimeLimit};
use super::output::write_file;
use crate::args::keyword;
use crate::calibration::{Calibration, Record};
use crate::catalogue::Row;

#[derive(Args)]
#[command(mut_arg("file", |file| file.help(FILE_HELP)))]
pub struct Calibrate {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    /// What the levels go by: difficulty or time [default: whichever agrees better]
    #[arg(long, value_name = "MEASURE", value_parser = keyword::<Measure>)]
    by: Option<Measure>,

    /// Write the levels to this file, for use with --levels
    #[arg(long, value_name = "FILE")]
    save_levels: Option<PathBuf>,

    /// Write the parameters to this file, for use with --parameters
    #[arg(long, value_name = "FILE")]
    save_parameters: Option<PathBuf>,

    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

const FILE_HELP: &str = "A sheet or JSON records with `puzzle`, and `label` or `seconds`; none or \
                         `-` is standard input";

impl Calibrate {
    pub fn run(self) -> io::Result<()> {
        let Self { input, time, .. } = &self;
        let file = input.open()?;
        let header = file.header().to_vec();
        let solve = |read: Imported, entry: &Entry, budget: &Budget| {
            let row = Row::new(&header, entry.column_values());
            Ok(Record::new(&read.puzzle, &row, budget)?)
        };
        let (mut outcomes, mut lines) = (Vec::new(), Vec::new());
        input.run_entries(file, Importer::default(), time, solve, |entry, outcome| {
            lines.push(entry.line());
            outcomes.push(outcome.map_err(|failure| failure.as_problem()));
            Ok(())
        })?;
        let result = Calibration::of(
            outcomes,
            self.by,
            Parameters::in_use(),
            &Budget::unlimited(),
        )
        .map_err(io::Error::other)?;
        if let Some(path) = &self.save_levels {
            save(path, result.levels.as_ref(), "label")?;
        }
        if let Some(path) = &self.save_parameters {
            save(path, result.parameters.as_ref(), "seconds")?;
        }
        if self.json {
            return writeln!(io::stdout(), "{}", serde_json::to_string(&result)?);
        }
        // A label or a message may hold any character of the input.
        let print =
            |line: &String| writeln!(io::stdout(), "{}", line.replace(char::is_control, " "));
        report(&result, &lines).iter().try_for_each(print)
    }
}

fn save(path: &Path, content: Option<&impl Serialize>, column: &str) -> io::Result<()> {
    let content = content.ok_or_else(|| {
        let path = path.display();
        io::Error::other(format!(
            "nothing to write to {path}: no record has '{column}'"
        ))
    })?;
    let text = serde_json::to_string_pretty(content)? + "\n";
    write_file(Some(path), text.as_bytes())
}

/// `lines` has each record's line in the file.
fn report(result: &Calibration, lines: &[usize]) -> Vec<String> {
    let mut report = Vec::new();
    if let (Some(levels), Some(agreement)) = (&result.levels, result.agreement) {
        let unit = match levels.by() {
            Measure::Time => "minutes",
            _ => "difficulty",
        };
        report.extend(levels.levels().iter().map(|level| match level.up_to {
            Some(limit) => format!("{}: {unit} up to {limit:.1}", level.name),
            None => format!("{}: the rest", level.name),
        }));
        let percent = agreement * 100.0;
        report.push(format!(
            "Cross-validated, they give back {percent:.0}% of the labels."
        ));
    }
    if let Some(accuracy) = &result.accuracy {
        let figure = |value: Option<f64>| value.map_or("-".to_owned(), |value| value.to_string());
        report.push(format!(
            "Cross-validated on {} timings: Spearman {}, median |ln(measured / predicted)| {}.",
            accuracy.timings,
            figure(accuracy.spearman),
            figure(accuracy.median_miss)
        ));
    }
    for one in result.misgraded.iter().flatten() {
        let line = lines[one.index];
        report.push(format!(
            "line {line} is labelled {}, but is {}",
            one.label, one.level
        ));
    }
    for one in &result.skipped {
        report.push(format!(
            "line {} is left out: {}",
            lines[one.index],
            one.cause()
        ));
    }
    report
}
