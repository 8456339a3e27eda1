//! Gathers a request's options from its query string and its envelope, and checks them.

use std::time::Duration;

use axum::extract::Request;
use pencilmark_engine::{Error, Importer};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use serde_path_to_error::{Path, Segment};
use utoipa::ToSchema;

use super::links::LinkOptions;
use super::table::{MAX_SECONDS, OptionTable};
use crate::http::problem::Problem;
use crate::http::settings::Limits;

/// The most of an unknown name that is compared and quoted.
const MAX_NAME_LENGTH: usize = 60;

/// A route's options. Their names and types are read from the schema.
pub trait Options: DeserializeOwned + ToSchema + Send + Sync + 'static {
    /// Whether `url` may stand for `puzzle`.
    const TAKES_URL: bool = false;

    /// The texts that null hides. It leaves any other option unset.
    const EMPTY_IF_NULL: &[&str] = &[];

    /// Whether the answer holds the puzzle, and so any solution that it states.
    const SENDS_PUZZLE_BACK: bool = false;

    /// An option that is set, and would give digits of the solution away.
    fn revealing_option(&self) -> Option<&'static str> {
        None
    }

    /// Finds the faults that do not depend on the puzzle, before any work is queued.
    fn check(&self) -> Result<(), Error> {
        Ok(())
    }

    /// How the route reads its puzzles.
    fn importer(&self, limits: &Limits) -> Importer {
        Importer::new(limits.for_puzzles())
    }

    /// Called if the request gives `max_seconds`.
    fn note_time_limit(&mut self, _stated: Duration) {}
}

/// The options of a route that has none but `max_seconds`.
#[derive(Deserialize, ToSchema)]
pub struct NoOptions {}

impl Options for NoOptions {}

pub struct RawOptions<'a> {
    table: &'a OptionTable,
    /// The envelope's key for what the request is about, which a typo may have been meant for.
    subject: Option<&'static str>,
    values: Map<String, Value>,
    from_query: Vec<String>,
}

impl<'a> RawOptions<'a> {
    pub fn new(table: &'a OptionTable, subject: Option<&'static str>) -> Self {
        Self {
            table,
            subject,
            values: Map::new(),
            from_query: Vec::new(),
        }
    }

    pub fn add_parameter(&mut self, name: &str, text: &str) -> Result<(), Problem> {
        let here = |problem: Problem| problem.in_parameter(name);
        self.check_known(name).map_err(here)?;
        let value = self.typed(name, text);
        match (self.values.get_mut(name), value) {
            (Some(Value::Array(earlier)), Value::Array(more)) => earlier.extend(more),
            (Some(_), _) => return Err(here(given_twice(name))),
            (None, value) => {
                self.values.insert(name.to_owned(), value);
                self.from_query.push(name.to_owned());
            }
        }
        Ok(())
    }

    pub fn add_member(&mut self, name: &str, json: &str) -> Result<(), Problem> {
        let here = |problem: Problem| problem.under(&pointer_to(name));
        self.check_known(name).map_err(here)?;
        let value: Value = serde_json::from_str(json)
            .map_err(|error| here(Problem::format(format!("option '{name}': {error}"))))?;
        // Generated clients send null for an option that was left unset.
        if !value.is_null() && self.values.insert(name.to_owned(), value).is_some() {
            return Err(here(given_twice(name)));
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.values.contains_key(name)
    }

    pub fn take_link_options(&mut self) -> Result<LinkOptions, Problem> {
        LinkOptions::take(&mut self.values).map_err(|problem| self.locate(problem))
    }

    /// The route's own options, and the time limit.
    pub fn finish<O: Options>(mut self, limits: &Limits) -> Result<(O, Duration), Problem> {
        let mut values = std::mem::take(&mut self.values);
        let states_time = values.contains_key(MAX_SECONDS);
        let time = time_limit(values.shift_remove(MAX_SECONDS), limits)
            .map_err(|problem| self.locate(problem.under(&pointer_to(MAX_SECONDS))))?;
        let mut options: O = serde_path_to_error::deserialize(Value::Object(values))
            .map_err(|error| self.locate(mistyped(&error)))?;
        if states_time {
            options.note_time_limit(time);
        }
        options.check().map_err(|error| self.locate(error.into()))?;
        Ok((options, time))
    }

    /// Moves a problem that points at an option to the query, if that is where the option was.
    fn locate(&self, problem: Problem) -> Problem {
        let option = problem
            .pointer()
            .and_then(|pointer| pointer.split('/').nth(1));
        match self
            .from_query
            .iter()
            .find(|name| Some(name.as_str()) == option)
        {
            Some(name) => problem.in_parameter(name),
            None => problem,
        }
    }

    pub fn knows(&self, name: &str) -> bool {
        self.table.options.contains_key(name)
    }

    /// Whether an unknown name is so like a known one that it is a slip.
    pub fn is_misspelt(&self, name: &str) -> bool {
        let mut known = (self.table.options.keys().map(String::as_str)).chain(self.subject);
        name.len() <= MAX_NAME_LENGTH
            && known.any(|known| known != name && strsim::osa_distance(name, known) <= 1)
    }

    fn check_known(&self, name: &str) -> Result<(), Problem> {
        if self.knows(name) {
            return Ok(());
        }
        let name: String = name.chars().take(MAX_NAME_LENGTH).collect();
        let likeness = |known: &str| strsim::jaro_winkler(&name.to_lowercase(), known);
        let options = self.table.options.keys().map(String::as_str);
        let known: Vec<&str> = self.subject.into_iter().chain(options).collect();
        let nearest = known
            .iter()
            .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        Err(Problem::format(format!(
            "unknown option '{name}'; did you mean '{}'? This route takes: {}",
            nearest.unwrap_or(&MAX_SECONDS),
            known.join(", ")
        )))
    }

    /// Reads a parameter's text as the type that its option takes. Text that fits none stays a
    /// string, for the options type to refuse in its own words.
    fn typed(&self, name: &str, text: &str) -> Value {
        let takes = |kind| self.table.takes(name, kind);
        match (flag(text), serde_json::from_str(text)) {
            (Some(flag), _) if takes("boolean") => flag.into(),
            (_, Ok(number @ Value::Number(_))) if takes("number") || takes("integer") => number,
            (_, Ok(object @ Value::Object(_))) if self.table.takes_object(name) => object,
            (_, Ok(array @ Value::Array(_))) if takes("array") => array,
            _ if self.table.takes_words(name) => text.split(',').map(str::trim).collect(),
            _ => text.into(),
        }
    }
}

pub fn query_of(request: &Request) -> String {
    request.uri().query().unwrap_or_default().to_owned()
}

/// A boolean as a query string has it.
pub fn flag(text: &str) -> Option<bool> {
    match text {
        "" | "1" | "true" | "True" => Some(true),
        "0" | "false" | "False" => Some(false),
        _ => None,
    }
}

pub fn mistyped(error: &serde_path_to_error::Error<serde_json::Error>) -> Problem {
    let pointer = pointer_of(error.path());
    Problem::format(format!("option '{}': {}", error.path(), error.inner())).under(&pointer)
}

fn time_limit(given: Option<Value>, limits: &Limits) -> Result<Duration, Problem> {
    let Some(given) = given else {
        return Ok(limits.default_seconds.min(limits.max_seconds));
    };
    let most = limits.max_seconds.as_secs_f64();
    match given.as_f64() {
        Some(seconds) if seconds > 0.0 && seconds <= most => Ok(Duration::from_secs_f64(seconds)),
        _ => Err(Problem::format(format!(
            "option '{MAX_SECONDS}' must be a number above 0 and at most {most}"
        ))),
    }
}

pub fn given_twice(name: &str) -> Problem {
    Problem::format(format!("'{name}' is given twice"))
}

pub fn pointer_to(key: &str) -> String {
    format!("/{}", key.replace('~', "~0").replace('/', "~1"))
}

pub fn pointer_of(path: &Path) -> String {
    path.iter().map(pointer_step).collect()
}

fn pointer_step(segment: &Segment) -> String {
    match segment {
        Segment::Seq { index } => format!("/{index}"),
        Segment::Map { key } => pointer_to(key),
        Segment::Enum { .. } | Segment::Unknown => String::new(),
    }
}
