//! Splits a batch's input into its puzzles, without reading them yet.

use std::fmt;
use std::time::Duration;

use pencilmark_engine::{
    Budget, Dialect, Entry, GuidedImporter, Imported, holds_records, read_file_within,
};
use serde::Deserializer;
use serde::de::{IgnoredAny, SeqAccess, Visitor};
use serde_json::value::RawValue;
use tokio::runtime::Handle;

use crate::fetch::{FetchError, Fetched, LinkToFetch};
use crate::http::app::App;
use crate::http::problem::Problem;
use crate::http::request::{Sent, read_member};
use crate::http::settings::Limits;
use crate::scheduler;

pub struct Items {
    /// The names of a catalogue's other columns, or the other keys of records.
    pub header: Vec<String>,
    pub dialect: Option<Dialect>,
    pub sources: Vec<Source>,
}

/// One puzzle, as it was sent.
pub enum Source {
    Listed(Box<RawValue>),
    InFile(Entry),
}

impl Items {
    pub fn split(sent: Sent, limits: &Limits, budget: &Budget) -> Result<Self, Problem> {
        let one_too_many = limits.max_batch_puzzles.saturating_add(1);
        let items = match sent {
            Sent::Body(text) | Sent::Parameter(text) => Self::of_file(text, one_too_many, budget)?,
            Sent::Member(json) => {
                Self::of_member(&json, one_too_many, budget).map_err(|bad| bad.under("/puzzles"))?
            }
        };
        if budget.is_spent() {
            return Err(Problem::undecided(budget.elapsed()));
        }
        if items.sources.len() == one_too_many {
            let (what, limit) = ("the number of puzzles", limits.max_batch_puzzles);
            return Err(Problem::too_large(what, limit, "max-batch-puzzles"));
        }
        Ok(items)
    }

    fn of_file(text: String, most: usize, budget: &Budget) -> Result<Self, Problem> {
        let file = read_file_within(text.into_bytes(), budget)?;
        Ok(Self {
            header: distinct_names(file.header()),
            dialect: file.dialect().cloned(),
            sources: file.take(most).map(Source::InFile).collect(),
        })
    }

    fn of_member(json: &RawValue, most: usize, budget: &Budget) -> Result<Self, Problem> {
        if let Ok(file) = serde_json::from_str(json.get()) {
            return Self::of_file(file, most, budget);
        }
        let sources = json.deserialize_seq(FirstItems(most)).map_err(|_| {
            Problem::format("'puzzles' must be a list of puzzles, or a file's text as one string")
        })?;
        if sources
            .first()
            .is_some_and(|first| holds_records(first.text()))
        {
            return Self::of_file(json.get().to_owned(), most, budget);
        }
        Ok(Self {
            header: Vec::new(),
            dialect: None,
            sources,
        })
    }
}

impl Source {
    /// Fetches the puzzle if this only names it. It blocks, so call it while holding no core.
    /// It gives up, with `None`, once `budget` is spent.
    pub fn fetch(
        &self,
        app: &App,
        limit: Duration,
        budget: &Budget,
        runtime: &Handle,
    ) -> Option<Result<Fetched, FetchError>> {
        let link = match self {
            Self::Listed(json) => LinkToFetch::of_json(json.get()),
            Self::InFile(entry) => LinkToFetch::of(entry.text()),
        }?;
        runtime.block_on(async {
            tokio::select! {
                biased;
                outcome = app.fetcher.fetch(link, limit) => Some(outcome),
                () = scheduler::until_spent(budget) => None,
            }
        })
    }

    /// `fetched` is what `fetch` gave.
    pub fn read(
        &self,
        index: usize,
        limits: &Limits,
        importer: GuidedImporter,
        fetched: Option<Result<Fetched, FetchError>>,
        budget: &Budget,
    ) -> Result<Imported, Problem> {
        let most = limits.max_body_bytes;
        let read = match (self, fetched) {
            (_, Some(Ok(fetched))) => fetched.read(importer, budget).map_err(Problem::from),
            (_, Some(Err(error))) => Err(error.into()),
            _ if self.text().len() > most => {
                let what = "the puzzle's size in bytes";
                Err(Problem::too_large(what, most, "max-body-bytes"))
            }
            (Self::Listed(json), None) => read_member(json, importer, budget),
            (Self::InFile(entry), None) => importer.entry(entry, budget).map_err(Problem::from),
        };
        read.map_err(|problem| self.locate(index, problem))
    }

    /// Places a problem of this puzzle where the puzzle was sent.
    pub fn locate(&self, index: usize, problem: Problem) -> Problem {
        match self {
            Self::Listed(_) => problem.under(&format!("/puzzles/{index}")),
            Self::InFile(entry) => problem.on_line(entry.line()),
        }
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Listed(json) => json.get(),
            Self::InFile(entry) => entry.text(),
        }
    }

    pub fn line(&self) -> Option<usize> {
        match self {
            Self::Listed(_) => None,
            Self::InFile(entry) => Some(entry.line()),
        }
    }

    /// The values of a catalogue's other columns.
    pub fn columns(&self) -> Vec<String> {
        match self {
            Self::Listed(_) => Vec::new(),
            Self::InFile(entry) => entry.column_values().map(str::to_owned).collect(),
        }
    }
}

/// A name for every column, none twice, so that none is lost as a key of a JSON object.
pub fn distinct_names(header: &[String]) -> Vec<String> {
    let mut taken = std::collections::HashSet::new();
    let distinct = |(index, name): (usize, &String)| {
        let mut name = match name.as_str() {
            "" => format!("column_{}", index + 1),
            name => name.to_owned(),
        };
        while !taken.insert(name.clone()) {
            name = format!("{name}_{}", index + 1);
        }
        name
    };
    header.iter().enumerate().map(distinct).collect()
}

/// Keeps so many items of a list and skips the rest.
struct FirstItems(usize);

impl<'de> Visitor<'de> for FirstItems {
    type Value = Vec<Source>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut items = Vec::new();
        while let Some(item) = list.next_element()? {
            items.push(Source::Listed(item));
            if items.len() == self.0 {
                while list.next_element::<IgnoredAny>()?.is_some() {}
                break;
            }
        }
        Ok(items)
    }
}
