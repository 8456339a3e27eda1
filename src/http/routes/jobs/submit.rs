//! Checks a request for a job, and cuts it into chunks.

use std::collections::BTreeMap;
use std::time::Duration;

use pencilmark_engine::{Budget, Importer, RateOptions, ReviewOptions, decode_text};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

use super::plan::{BOOK, CALIBRATE, GENERATE, Input, Plan, RATE, REVIEW};
use super::whole;
use crate::http::batch::{Items, Source};
use crate::http::problem::{Code, Problem};
use crate::http::request::{self, MAX_SECONDS, Options, Subject};
use crate::http::routes::calibrate::CalibrateOptions;
use crate::http::settings::Limits;
use crate::pictures::book::BookOptions;
use crate::store::NewJob;

/// Enough chunks for every core of many replicas, each small enough to do again after a crash.
const TARGET_CHUNKS: usize = 256;
const MAX_CHUNK_ITEMS: usize = 100;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Submission<'a> {
    kind: String,
    #[serde(borrow)]
    request: &'a RawValue,
}

/// Made one at a time, since as values they take many times the room of their text.
type Inputs = Box<dyn ExactSizeIterator<Item = Input>>;

pub fn read(body: &[u8], limits: &Limits, budget: &Budget) -> Result<NewJob, Problem> {
    let text = decode_text(body)?;
    let Submission { kind, request } = serde_json::from_str(&text).map_err(|error| {
        let detail = format!("the body must be {{\"kind\": …, \"request\": …}}: {error}");
        Problem::format(detail).on_line(error.line())
    })?;
    let (kind, planned) = match kind.as_str() {
        RATE => (
            RATE,
            plan_each::<RateOptions>(request.get(), limits, budget),
        ),
        REVIEW => (
            REVIEW,
            plan_each::<ReviewOptions>(request.get(), limits, budget),
        ),
        GENERATE => (GENERATE, plan_generating(request.get(), limits)),
        BOOK => (
            BOOK,
            whole::plan::<BookOptions>(request, limits, budget).map(alone),
        ),
        CALIBRATE => (
            CALIBRATE,
            whole::plan::<CalibrateOptions>(request, limits, budget).map(alone),
        ),
        _ => {
            let detail = "'kind' must be 'rate', 'review', 'generate', 'book' or 'calibrate'";
            return Err(Problem::format(detail).under("/kind"));
        }
    };
    let (plan, mut inputs) = planned.map_err(|problem| problem.under("/request"))?;
    let total = inputs.len();
    let size = (total / TARGET_CHUNKS).clamp(1, MAX_CHUNK_ITEMS);
    let chunk = |first| {
        if budget.is_spent() {
            return Err(Problem::undecided(budget.elapsed()));
        }
        Ok((first, to_text(&Vec::from_iter(inputs.by_ref().take(size)))?))
    };
    Ok(NewJob {
        kind,
        request_hash: format!(
            "{:x}",
            Sha256::new_with_prefix(kind)
                .chain_update(request.get())
                .finalize()
        ),
        plan: to_text(&plan)?,
        total,
        chunks: (0..total)
            .step_by(size)
            .map(chunk)
            .collect::<Result<_, Problem>>()?,
    })
}

fn alone((plan, input): (Plan, Input)) -> (Plan, Inputs) {
    (plan, Box::new(std::iter::once(input)))
}

fn to_text(value: &impl Serialize) -> Result<String, Problem> {
    serde_json::to_string(value).map_err(|_| Problem::internal())
}

/// A job with an item for each puzzle.
fn plan_each<O: Options>(
    request: &str,
    limits: &Limits,
    budget: &Budget,
) -> Result<(Plan, Inputs), Problem> {
    let opened = request::open_envelope::<O>(request.into(), "", Subject::Puzzles, limits)?;
    if !matches!(opened.sent, request::Sent::Member(_)) {
        return Err(Problem::format(
            "this job's request is {\"puzzles\": …} with its options",
        ));
    }
    let Items {
        header,
        dialect,
        sources,
    } = Items::split(opened.sent, limits, budget)?;
    if sources.is_empty() {
        return Err(Problem::format("a job needs at least one puzzle").under("/puzzles"));
    }
    let plan = Plan {
        request: options_in(request).map_err(|_| Problem::internal())?.into(),
        max_seconds: opened.time_limit.as_secs_f64(),
        header,
        dialect,
    };
    let limits = *limits;
    let inputs = sources
        .into_iter()
        .map(move |source| input_of(source, &limits));
    Ok((plan, Box::new(inputs)))
}

fn options_in(envelope: &str) -> serde_json::Result<Map<String, Value>> {
    let members: BTreeMap<String, &RawValue> = serde_json::from_str(envelope)?;
    let mut options = Map::new();
    for (name, json) in members {
        if name != Subject::Puzzles.key() && name != MAX_SECONDS && json.get() != "null" {
            options.insert(name, serde_json::from_str(json.get())?);
        }
    }
    Ok(options)
}

fn input_of(source: Source, limits: &Limits) -> Input {
    let mut columns = source.columns();
    while columns.pop_if(|value| value.is_empty()).is_some() {}
    Input {
        request: None,
        line: source.line(),
        columns,
        error: fault_in_file(&source, limits).map(|problem| json!(problem)),
        puzzle: match source {
            Source::Listed(json) => Some(json),
            Source::InFile(entry) => to_raw_value(entry.text()).ok(),
        },
    }
}

/// Only an entry's text is stored, and some faults show only in its place in its file.
fn fault_in_file(source: &Source, limits: &Limits) -> Option<Problem> {
    let is_link = source.text().contains("://") && !source.text().contains('{');
    if source.line().is_none() || is_link {
        return None;
    }
    let importer = Importer::new(limits.for_puzzles()).with_readings(&[]);
    let read = source.read(0, limits, importer, None, &Budget::within(Duration::ZERO));
    read.err()
        .filter(|problem| problem.code() == Code::FormatError)
}

fn plan_generating(request: &str, limits: &Limits) -> Result<(Plan, Inputs), Problem> {
    if request.len() > limits.max_body_bytes {
        return Err(Problem::too_large(
            "the spec's size in bytes",
            limits.max_body_bytes,
            "max-body-bytes",
        ));
    }
    let (spec, time_limit) = request::read_spec(request.as_bytes(), "", limits)?;
    limits.admit_results(spec.results())?;
    let mut document: Map<String, Value> =
        serde_json::from_str(request).map_err(|_| Problem::internal())?;
    document.shift_remove(MAX_SECONDS);
    if !spec.states_seed() {
        // Every replica, and every attempt, must draw from one seed.
        let seed = getrandom::u32().map_err(|_| Problem::internal())?;
        document.entry("limits").or_insert(Value::Null)["seed"] = seed.into();
    }
    let plan = Plan {
        request: document.into(),
        max_seconds: time_limit.as_secs_f64(),
        header: Vec::new(),
        dialect: None,
    };
    Ok((
        plan,
        Box::new((0..spec.results()).map(|_| Input::default())),
    ))
}
