//! `pencilmark import`.

use std::io;

use clap::Args;
use pencilmark_engine::{ImportCheck, Importer, LinkReading, Puzzle};
use serde::Serialize;

use super::input::{Input, TimeLimit, json_line};

#[derive(Args)]
pub struct Import {
    #[command(flatten)]
    input: Input,

    #[command(flatten)]
    time: TimeLimit,

    /// Keep what is understood of a link, and list the rest in `dropped`; implies --json
    #[arg(long)]
    lenient: bool,

    /// Print each document inside a line of JSON, with its check and fingerprint
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    puzzle: &'a Puzzle,
    fingerprint: String,
    source_format: &'a str,
    check: ImportCheck,
    dropped: &'a [String],
    inferred: &'a [LinkReading],
}

impl Import {
    pub fn run(self) -> io::Result<()> {
        let mut importer = Importer::default();
        importer.lenient = self.lenient;
        // A bare document has nowhere to say what was dropped.
        let json = self.json || self.lenient || self.input.infer;
        self.input
            .print_imported(json, importer, &self.time, |read, line, budget| {
                if !json {
                    return Ok(serde_json::to_string(&read.puzzle)?);
                }
                let report = Report {
                    puzzle: &read.puzzle,
                    fingerprint: read.puzzle.fingerprint(),
                    source_format: read.source_format,
                    check: read.check(budget)?,
                    dropped: &read.dropped,
                    inferred: &read.inferred,
                };
                json_line(line, &report)
            })
    }
}
