//! `pencilmark generate`.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use pencilmark_engine::{
    Budget, ExportFormat, Generated, Limits, Preset, Series, Spec, decode_text, export,
};
use serde_json::Value;

use crate::args::{cores, seconds, thread_count};
use crate::ordered;

/// For each puzzle, if neither the spec nor a flag sets a limit.
const DEFAULT_TIME: Duration = Duration::from_secs(120);

#[derive(Args)]
pub struct Generate {
    /// A sudoku-spec file; none or `-` is standard input
    #[arg(conflicts_with = "PresetFlags")]
    spec: Option<PathBuf>,

    #[command(flatten)]
    preset_flags: Option<PresetFlags>,

    /// Any text; the same request and seed give the same puzzle [default: the spec's, or a fresh one]
    #[arg(long, value_name = "TEXT", allow_negative_numbers = true)]
    seed: Option<String>,

    /// The most time to spend on each puzzle [default: the spec's, or 120]
    #[arg(long, value_name = "S", value_parser = seconds)]
    time: Option<Duration>,

    /// How many puzzles to make, no two of them isomorphic [default: the spec's, or 1]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// Leave the solution out of each puzzle
    #[arg(long)]
    no_solution: bool,

    /// A file of puzzles that must not come again: a fingerprint or a canonical string on each line
    #[arg(long, value_name = "FILE")]
    exclude: Option<PathBuf>,

    /// Print the whole result on one line: the puzzle, its card, and what it took to find
    #[arg(long, conflicts_with = "to")]
    result: bool,

    /// The format to write, as for `export` [default: sudoku-puzzle]
    #[arg(long, value_name = "FORMAT")]
    to: Option<ExportFormat>,

    /// How many puzzles to work on at once; the results are the same [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = thread_count())]
    jobs: Option<usize>,
}

#[derive(Args)]
struct PresetFlags {
    /// In place of a spec: from 1 to 5, each clearly longer to solve than the last
    #[arg(long, value_name = "N")]
    level: Option<u8>,

    /// In place of a spec: the band, or several with commas between them
    #[arg(long, value_name = "NAME")]
    band: Option<String>,

    /// In place of a spec: the difficulty, as a number or a range such as 5-6.5
    #[arg(long, value_name = "RANGE")]
    difficulty: Option<String>,

    /// In place of a spec: the time to solve it, as a number or a range such as 10-15
    #[arg(long, value_name = "RANGE")]
    minutes: Option<String>,

    /// In place of a spec: how many givens, as a number or a range such as 28-32
    #[arg(long, value_name = "RANGE")]
    givens: Option<String>,

    /// In place of a spec: the number of digits
    #[arg(long, value_name = "N")]
    size: Option<u8>,

    /// In place of a spec: classic, killer, thermo, arrow, kropki, xv, whisper, renban, region-sum,
    /// sandwich, little-killer, greater-than, anti-knight, diagonal, windoku, jigsaw or samurai, or
    /// several with commas between them
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,

    /// In place of a spec: none, rot180, rot90, horizontal, vertical, diagonal or antidiagonal
    #[arg(long, value_name = "NAME")]
    symmetry: Option<String>,
}

impl Generate {
    pub fn run(self) -> io::Result<()> {
        let spec = Spec::read(&self.document()?, Limits::default()).map_err(io::Error::other)?;
        let budget = || Budget::within(spec.time_limit().unwrap_or(DEFAULT_TIME));
        let mut series = Series::default();
        ordered::for_each(
            0..spec.results(),
            self.jobs.unwrap_or_else(cores).min(spec.results()),
            |index| (index, Series::propose(&spec, index, &budget())),
            |(index, proposal)| {
                let made = proposal.and_then(|proposal| match series.admit(proposal) {
                    Some(admitted) => Ok(admitted),
                    None => series.replace(&spec, index, &budget()),
                });
                self.print(&made.map_err(io::Error::other)?, &spec)
            },
        )
    }

    /// The spec, with the flags written over it.
    fn document(&self) -> io::Result<Value> {
        let mut document = match &self.preset_flags {
            Some(preset_flags) => preset_flags.preset().document().map_err(io::Error::other)?,
            None => self.read_spec()?,
        };
        let time = self.time.map(|time| time.as_secs_f64());
        let flags = [
            ("seed", Value::from(self.seed.clone())),
            ("time", time.into()),
            ("results", self.count.into()),
        ];
        // A document of another shape is left for its reader to refuse.
        if document.is_object() && (document["limits"].is_object() || document["limits"].is_null())
        {
            for (key, value) in flags.into_iter().filter(|(_, value)| !value.is_null()) {
                document["limits"][key] = value;
            }
            if time.is_some() {
                document["limits"]["seconds"] = Value::Null;
            }
        }
        if document.is_object() && self.no_solution {
            document["solution"] = false.into();
        }
        if let Some(path) = self.exclude.as_deref().filter(|_| document.is_object()) {
            let text = read_text(Some(path))?;
            let lines = text.lines().filter(|line| !line.trim().is_empty());
            match &mut document["exclude"] {
                Value::Array(names) => names.extend(lines.map(Value::from)),
                unset @ Value::Null => *unset = lines.collect(),
                _ => {}
            }
        }
        Ok(document)
    }

    fn read_spec(&self) -> io::Result<Value> {
        let text = read_text(self.spec.as_deref())?;
        serde_json::from_str(&text)
            .map_err(|error| io::Error::other(format!("the spec is not valid JSON: {error}")))
    }

    fn print(&self, made: &Generated, spec: &Spec) -> io::Result<()> {
        if self.result {
            return writeln!(io::stdout(), "{}", serde_json::to_string(made)?);
        }
        let format = match self.to {
            Some(format) => format,
            None if spec.results() == 1 => ExportFormat::PrettyDocument,
            None => ExportFormat::Document,
        };
        let text = export(&made.puzzle, format).map_err(io::Error::other)?;
        writeln!(io::stdout(), "{}", text.trim_end())?;
        let card = &made.card;
        let parts = [
            card.band.map(|band| band.name().to_owned()),
            (card.difficulty.flatten()).map(|number| format!("difficulty {number:.1}")),
            (card.time.flatten()).map(|minutes| format!("time {minutes:.1} min")),
            (!spec.states_seed()).then(|| format!("seed {}", made.info.seed)),
        ];
        let line = Vec::from_iter(parts.into_iter().flatten()).join("  ");
        writeln!(io::stderr(), "{line}")
    }
}

/// No path, or `-`, is standard input.
fn read_text(path: Option<&Path>) -> io::Result<String> {
    let mut bytes = Vec::new();
    match path.filter(|path| *path != "-") {
        Some(path) => {
            let named = |error| io::Error::other(format!("{}: {error}", path.display()));
            bytes = fs::read(path).map_err(named)?;
        }
        None => drop(io::stdin().read_to_end(&mut bytes)?),
    }
    Ok(decode_text(&bytes).map_err(io::Error::other)?.into())
}

impl PresetFlags {
    fn preset(&self) -> Preset {
        let mut preset = Preset::default();
        preset.level = self.level;
        preset.band.clone_from(&self.band);
        preset.difficulty.clone_from(&self.difficulty);
        preset.time.clone_from(&self.minutes);
        preset.givens.clone_from(&self.givens);
        preset.size = self.size;
        preset.variant.clone_from(&self.variant);
        preset.symmetry.clone_from(&self.symmetry);
        preset
    }
}
