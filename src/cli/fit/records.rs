//! Reading and solving a file of timed puzzles.

use std::io::{self, Write};

use pencilmark_engine::{Timing, decode_text, read_json};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Map, Value};

use crate::cli::input::{Input, TimeLimit};
use crate::ordered;

#[derive(Deserialize)]
struct Line {
    puzzle: Value,
    seconds: f64,
    /// A data frame writes a count as `3.0`.
    players: Option<f64>,
    group: Option<String>,
    #[serde(flatten)]
    others: Map<String, Value>,
}

/// What the report needs of a line.
pub struct Record {
    pub minutes: f64,
    pub group: String,
    /// The number under the key of `--compare`.
    pub compared: Option<f64>,
}

/// The lines that can be used, in order. Each of the others is named on standard error.
pub fn read(
    input: &Input,
    time: &TimeLimit,
    compare: Option<&str>,
) -> io::Result<(Vec<Timing>, Vec<Record>)> {
    let bytes = input.read().map_err(|error| input.unreadable(error))?;
    let text = decode_text(&bytes).map_err(|error| input.unreadable(error))?;
    let text = text.replace("\r\n", "\n");
    let (unit, lines) = split(&text).map_err(|error| input.unreadable(error))?;
    let lines = lines.into_iter().zip(1_usize..);
    let lines = lines.filter(|(line, _)| !line.trim().is_empty());
    let (mut timings, mut records) = (Vec::new(), Vec::new());
    let solve = |(line, number)| (number, read_line(line, time, compare));
    ordered::for_each(lines, input.threads(), solve, |outcome| match outcome {
        (_, Ok((timing, record))) => {
            timings.push(timing);
            records.push(record);
            Ok(())
        }
        (number, Err(cause)) => {
            let cause = cause.replace(char::is_control, " ");
            writeln!(io::stderr(), "{unit} {number} is left out: {cause}")
        }
    })?;
    Ok((timings, records))
}

/// The lines of a file or the records of one JSON list, and the word for those.
fn split(text: &str) -> Result<(&'static str, Vec<&str>), String> {
    if !text.trim_start().starts_with('[') {
        return Ok(("line", text.split(['\n', '\r']).collect()));
    }
    let list: Vec<&RawValue> =
        serde_json::from_str(text).map_err(|error| format!("it is not valid JSON: {error}"))?;
    Ok(("record", list.into_iter().map(RawValue::get).collect()))
}

fn read_line(
    text: &str,
    time: &TimeLimit,
    compare: Option<&str>,
) -> Result<(Timing, Record), String> {
    let json: Value = serde_json::from_str(text).map_err(|_| "it is not JSON")?;
    let line: Line = serde_path_to_error::deserialize(json).map_err(|error| error.to_string())?;
    let players = match line.players.unwrap_or(1.0) {
        count if count.fract() == 0.0 => count as u64,
        count => return Err(format!("players: {count} is not a whole number")),
    };
    let group = line.group.unwrap_or_default();
    let timing = read_json(&line.puzzle)
        .and_then(|puzzle| Timing::new(&puzzle, line.seconds, players, &group, &time.budget()))
        .map_err(|error| error.to_string())?;
    let record = Record {
        minutes: line.seconds / 60.0,
        group,
        compared: compare.and_then(|key| line.others.get(key)?.as_f64()),
    };
    Ok((timing, record))
}
