//! Times the generator on a file of requests.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;
use pencilmark_engine::{Budget, Limits, Preset, Spec, generate};
use serde_json::Value;

use crate::Fallible;
use crate::bench::{milliseconds, seconds};

#[derive(Args)]
pub struct Generate {
    /// JSON Lines. Each has a `name`, perhaps a `preset`, and keys of a spec that replace the
    /// preset's; its `rules` are added
    #[arg(default_value = "xtask/requests.jsonl")]
    file: PathBuf,

    /// Only the requests whose name holds this text
    #[arg(long, default_value = "")]
    only: String,

    /// How many seeds to run for each request
    #[arg(long, default_value_t = 21, value_parser = clap::value_parser!(u32).range(1..))]
    seeds: u32,

    /// The time limit for each puzzle
    #[arg(long, default_value = "20", value_parser = seconds)]
    max_seconds: Duration,
}

impl Generate {
    pub fn run(self) -> Fallible<()> {
        for line in fs::read_to_string(&self.file)?.lines() {
            let (name, document) = read_request(line)?;
            if name.contains(&self.only) {
                writeln!(io::stdout(), "{name}\t{}", self.measure(document)?)?;
            }
        }
        Ok(())
    }

    fn measure(&self, mut document: Value) -> Fallible<String> {
        let (mut times, mut attempts, mut givens) = (Vec::new(), 0, 0);
        let mut failures = Vec::new();
        for seed in 0..self.seeds {
            document["limits"]["seed"] = seed.into();
            let started = Instant::now();
            let spec = Spec::read(&document, Limits::default())?;
            match generate(&spec, &Budget::within(self.max_seconds)) {
                Ok(made) => {
                    attempts += made.info.attempts;
                    givens += made.info.givens;
                }
                Err(error) => failures.push(error),
            }
            times.push(started.elapsed());
        }
        times.sort();
        let [median, max] = [times.len() / 2, times.len() - 1].map(|at| milliseconds(times[at]));
        let made = (times.len() - failures.len()).max(1);
        let mut report = format!(
            "ms: median {median:.1}  max {max:.1}\tmean attempts {}  givens {}",
            attempts / made as u64,
            givens / made
        );
        if let Some(first) = failures.first() {
            report += &format!("\t{} failed: {first}", failures.len());
        }
        Ok(report)
    }
}

fn read_request(line: &str) -> Fallible<(String, Value)> {
    let mut request: serde_json::Map<String, Value> = serde_json::from_str(line)?;
    let name = serde_json::from_value(request.remove("name").unwrap_or_default())?;
    let preset: Option<Preset> = serde_json::from_value(request.remove("preset").into())?;
    let mut document = preset.unwrap_or_default().document()?;
    for (key, value) in request {
        match (&mut document[&key], value) {
            (Value::Array(rules), Value::Array(more)) if key == "rules" => rules.extend(more),
            (entry, value) => *entry = value,
        }
    }
    Ok((name, document))
}
