//! What the puzzle commands share: a file in, and a line out for each of its puzzles, in order.

use std::fs;
use std::io::{self, BufWriter, IsTerminal, Read, Stdout, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::Args;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use pencilmark_engine::{
    Budget, Entry, GuidedImporter, Imported, Importer, LinkReading, Puzzle, PuzzleStream,
    decode_text,
};
use serde::Serialize;
use serde_json::Value;

use super::failure::{Failure, explained};
use super::links::Links;
use super::source::{self, Source};
use crate::args::{cores, seconds, thread_count};
use crate::fetch::{FetchSettings, LinkToFetch};
use crate::http::distinct_names;
use crate::ordered;

/// A run shows its progress bar once it has taken this long.
const LONG_RUN: Duration = Duration::from_millis(500);

/// Results that come faster than this are written together.
const FLUSH_INTERVAL: Duration = Duration::from_millis(20);
const OUTPUT_BYTES: usize = 64 << 10;

type Entries = PuzzleStream<Box<dyn Source>>;

#[derive(Args)]
pub struct Input {
    /// A file of puzzles in any format; none or `-` is standard input
    pub file: Option<PathBuf>,

    /// How many puzzles to work on at once; the order is kept [default: the number of cores]
    #[arg(short, long, value_name = "N", value_parser = thread_count())]
    jobs: Option<usize>,

    /// Propose readings for what a link leaves unread, and keep them if its solution is then unique
    #[arg(long)]
    pub infer: bool,

    /// A JSON file that lists what the unread sentences and drawings of links mean
    #[arg(long, value_name = "FILE")]
    readings: Option<PathBuf>,

    #[command(flatten)]
    fetch: FetchSettings,
}

#[derive(Args)]
pub struct TimeLimit {
    /// The most time to spend on each puzzle [default: no limit]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub max_seconds: Option<Duration>,
}

impl TimeLimit {
    pub fn budget(&self) -> Budget {
        (self.max_seconds).map_or_else(Budget::unlimited, Budget::within)
    }
}

/// What is printed for a puzzle.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Json,
    Report,
    /// It has no room for why there is no solution, so that goes to a terminal's standard error.
    Line,
}

/// `result` as a JSON object with `"line"` first.
pub fn json_line(line: usize, result: &impl Serialize) -> Result<String, Failure> {
    #[derive(Serialize)]
    struct Numbered<T> {
        line: usize,
        #[serde(flatten)]
        result: T,
    }
    Ok(serde_json::to_string(&Numbered { line, result })?)
}

impl Input {
    /// Prints what `work` makes of each puzzle and its line number. `json` is for the failures.
    pub fn print_each(
        &self,
        json: bool,
        work: impl Fn(Puzzle, usize) -> Result<String, Failure> + Sync,
    ) -> io::Result<()> {
        let no_limit = TimeLimit { max_seconds: None };
        self.print_each_within(json, &no_limit, |puzzle, line, _| work(puzzle, line))
    }

    /// The same, with one budget for reading a puzzle and working on it: a link is solved as it
    /// is read.
    pub fn print_each_within(
        &self,
        json: bool,
        time: &TimeLimit,
        work: impl Fn(Puzzle, usize, &Budget) -> Result<String, Failure> + Sync,
    ) -> io::Result<()> {
        self.print_imported(json, Importer::default(), time, |read, line, budget| {
            work(read.puzzle, line, budget)
        })
    }

    /// The same, with all that `importer` knows of each puzzle.
    pub fn print_imported(
        &self,
        json: bool,
        importer: Importer,
        time: &TimeLimit,
        work: impl Fn(Imported, usize, &Budget) -> Result<String, Failure> + Sync,
    ) -> io::Result<()> {
        let failed = |failure: &Failure, line| match json {
            true => failure.as_json(line),
            false => failure.as_text(line),
        };
        let form = if json { Form::Json } else { Form::Line };
        self.print_with(form, importer, time, work, failed)
    }

    /// The same, with what `failed` makes of each failure and its line number.
    pub fn print_with(
        &self,
        form: Form,
        importer: Importer,
        time: &TimeLimit,
        work: impl Fn(Imported, usize, &Budget) -> Result<String, Failure> + Sync,
        failed: impl Fn(&Failure, usize) -> String + Sync,
    ) -> io::Result<()> {
        let mut file = self.open()?;
        let mut printer = Printer::new();
        let names = distinct_names(file.header());
        let (json, is_watched) = (form == Form::Json, io::stderr().is_terminal());
        if is_watched {
            (printer.progress).set_length(self.count(&mut file, usize::MAX)? as u64);
        }
        let work = |read, line, budget: &Budget| match form == Form::Line && !is_watched {
            true => work(read, line, budget),
            false => explained(read, budget, |read| work(read, line, budget)),
        };
        let work = |read, entry: &Entry, budget: &Budget| work(read, entry.line(), budget);
        self.run_entries(file, importer, time, work, |entry, outcome| {
            if let Err(broken @ Failure::Broken(_)) = &outcome
                && is_watched
                && form == Form::Line
            {
                printer.remark(&broken.as_error(entry.line()))?;
            }
            let text = outcome.unwrap_or_else(|failure| failed(&failure, entry.line()));
            match text.strip_suffix('}').filter(|_| json && !names.is_empty()) {
                Some(members) => {
                    let columns = names.iter().cloned().zip(entry.column_values());
                    printer.print(&format!(
                        r#"{members},"columns":{}}}"#,
                        Value::from_iter(columns)
                    ))
                }
                None => printer.print(&text),
            }
        })?;
        printer.out.flush()
    }

    /// Hands `deliver` each puzzle's line number and what `work` makes of it, in order.
    pub fn run_all<T: Send>(
        &self,
        file: Entries,
        importer: Importer,
        time: &TimeLimit,
        work: impl Fn(Imported, usize, &Budget) -> Result<T, Failure> + Sync,
        mut deliver: impl FnMut(usize, Result<T, Failure>) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let work =
            |read, line, budget: &Budget| explained(read, budget, |read| work(read, line, budget));
        let work = |read, entry: &Entry, budget: &Budget| work(read, entry.line(), budget);
        self.run_entries(file, importer, time, work, |entry, outcome| {
            deliver(entry.line(), outcome)
        })
    }

    pub fn open(&self) -> io::Result<Entries> {
        let file = source::open(self.path()).and_then(PuzzleStream::open);
        file.map_err(|error| self.unreadable(error))
    }

    /// Counts the entries up to `limit`, and goes back to the first.
    pub fn count(&self, file: &mut Entries, limit: usize) -> io::Result<usize> {
        let count = file.take(limit).map_while(Result::ok).count();
        file.rewind().map_err(|error| self.unreadable(error))?;
        Ok(count)
    }

    /// The same with each puzzle's entry.
    pub fn run_entries<T: Send>(
        &self,
        file: Entries,
        mut importer: Importer,
        time: &TimeLimit,
        work: impl Fn(Imported, &Entry, &Budget) -> Result<T, Failure> + Sync,
        deliver: impl FnMut(&Entry, Result<T, Failure>) -> io::Result<()> + Send,
    ) -> io::Result<()> {
        let mut entries = file.peekable();
        if entries.peek().is_none() {
            return Err(self.unreadable("it holds no puzzle"));
        }
        importer.infer = self.infer;
        let readings = self.readings()?;
        let importer = importer.with_readings(&readings);
        let links = Links::new(&self.fetch);
        let outcome_of = |entry: &Entry| {
            let budget = time.budget();
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                let read = match LinkToFetch::of(entry.text()) {
                    Some(link) => links
                        .fetch(link, time.max_seconds)?
                        .read(importer, &budget)?,
                    None => read_entry(entry, importer, &budget)?,
                };
                work(read, entry, &budget)
            }));
            outcome.unwrap_or_else(|_| Err(Failure::internal()))
        };
        let mut failure = None;
        let entries = entries.map_while(|entry| entry.map_err(|error| failure = Some(error)).ok());
        ordered::for_each_batched(entries, self.threads(), outcome_of, deliver)?;
        failure.map_or(Ok(()), |error| Err(self.unreadable(error)))
    }

    fn readings(&self) -> io::Result<Vec<LinkReading>> {
        let Some(path) = &self.readings else {
            return Ok(Vec::new());
        };
        let read = || -> Result<_, Box<dyn std::error::Error>> {
            let readings: Vec<LinkReading> = serde_json::from_str(&decode_text(&fs::read(path)?)?)?;
            readings.iter().try_for_each(LinkReading::validate)?;
            Ok(readings)
        };
        read().map_err(|cause| io::Error::other(format!("cannot read {}: {cause}", path.display())))
    }

    pub fn threads(&self) -> usize {
        self.jobs.unwrap_or_else(cores)
    }

    fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|path| *path != "-")
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        if let Some(path) = self.path() {
            return fs::read(path);
        }
        let mut bytes = Vec::new();
        io::stdin().read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn unreadable(&self, cause: impl std::fmt::Display) -> io::Error {
        let name = self.path().unwrap_or(Path::new("standard input"));
        io::Error::other(format!("cannot read {}: {cause}", name.display()))
    }
}

/// Here, and never over HTTP, a line may be the path of a JSON file.
fn read_entry(
    entry: &Entry,
    importer: GuidedImporter,
    budget: &Budget,
) -> Result<Imported, Failure> {
    let text = entry.text().trim();
    if !(text.ends_with(".json") || text.ends_with(".ipuz")) || text.contains("://") {
        return Ok(importer.entry(entry, budget)?);
    }
    match fs::read(text) {
        Ok(bytes) => decode_text(&bytes)
            .and_then(|content| importer.text(&content, budget))
            .map_err(|error| Failure::from(error).in_file(text)),
        // A puzzle may be followed by the name of the file that it came from.
        Err(error) => (importer.entry(entry, budget))
            .map_err(|_| Failure::unreadable(format!("cannot read {text}: {error}"))),
    }
}

struct Printer {
    out: BufWriter<Stdout>,
    to_terminal: bool,
    printed: u64,
    flushed: Option<Instant>,
    /// Hidden until the run proves long, and for good unless standard error is a terminal.
    progress: ProgressBar,
}

impl Printer {
    fn new() -> Self {
        let progress = ProgressBar::hidden();
        let template = "{wide_bar} {human_pos}/{human_len} puzzles, {eta} left";
        if let Ok(style) = ProgressStyle::with_template(template) {
            progress.set_style(style);
        }
        Self {
            out: BufWriter::with_capacity(OUTPUT_BYTES, io::stdout()),
            to_terminal: io::stdout().is_terminal(),
            printed: 0,
            flushed: None,
            progress,
        }
    }

    fn remark(&self, remark: &io::Error) -> io::Result<()> {
        let text = format!("pencilmark: {remark}\n");
        (self.progress).suspend(|| io::stderr().write_all(text.as_bytes()))
    }

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.out.write_all(text.trim_end_matches('\n').as_bytes())?;
        self.out.write_all(b"\n")?;
        self.printed += 1;
        let is_due = (self.flushed).is_none_or(|flushed| flushed.elapsed() > FLUSH_INTERVAL);
        if self.to_terminal {
            self.progress.suspend(|| self.out.flush())?;
        } else if is_due {
            self.out.flush()?;
        }
        if is_due {
            self.flushed = Some(Instant::now());
            self.progress.set_position(self.printed);
            if self.progress.is_hidden() && self.progress.elapsed() > LONG_RUN {
                self.progress.set_draw_target(ProgressDrawTarget::stderr());
            }
        }
        Ok(())
    }
}
