//! Writes a job's stored results: a page of them, or all.

use std::sync::Arc;
use std::{io, iter};

use axum::body::Body;
use futures_util::{StreamExt, stream};
use pencilmark_engine::{Dialect, Limits, Spec};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::plan::{GENERATE, Input, Plan, RATE, REVIEW, stored};
use crate::http::app::App;
use crate::http::batch::{Format, Operation, SeriesSheet, Sheet, SheetRow};
use crate::http::problem::Problem;
use crate::http::request::LinkOptions;
use crate::http::routes::rate::Rate;
use crate::http::routes::review::ReviewDraft;
use crate::store::{Job, Store, StoredResult};

/// How many results are read from the database at once.
const RESULTS_PER_QUERY: i64 = 100;

/// A page ends early once it is this large.
const PAGE_BYTES: usize = 8 << 20;

/// `{results, next_offset}`. `job` was read first, so if it has ended, no result is still to come.
pub async fn page(
    store: &Store,
    job: &Job,
    mut offset: i64,
    mut limit: i64,
) -> Result<String, Problem> {
    let Plan { header, .. } = stored(&job.plan)?;
    let mut items = String::new();
    let mut has_more = true;
    while has_more && limit > 0 && items.len() < PAGE_BYTES {
        let results = store
            .job_results(job, offset, limit.min(RESULTS_PER_QUERY))
            .await?;
        has_more = !results.is_empty();
        limit -= results.len() as i64;
        for result in &results {
            items += if items.is_empty() { "" } else { "," };
            items += &item_of(result, &header)?;
            offset = result.index + 1;
        }
    }
    let goes_on = offset < job.total && (has_more || !job.state.has_ended());
    let next_offset = json!(goes_on.then_some(offset));
    Ok(format!(
        r#"{{"results":[{items}],"next_offset":{next_offset}}}"#
    ))
}

fn item_of(result: &StoredResult, header: &[String]) -> Result<String, Problem> {
    if result.duplicate_of.is_none() && header.is_empty() {
        return Ok(result.item.clone());
    }
    let mut item: Value = stored(&result.item)?;
    let Input { columns, .. } = stored(&result.input)?;
    let values = columns.into_iter().chain(iter::repeat(String::new()));
    let named = header.iter().cloned().zip(values);
    let columns = Map::from_iter(named.map(|(name, value)| (name, value.into())));
    if !columns.is_empty() {
        item["columns"] = columns.into();
    }
    if let Some(first) = result.duplicate_of {
        item["duplicate_of"] = first.into();
    }
    Ok(item.to_string())
}

/// A body that cannot be finished ends in an error, so that no client takes a part for the whole.
pub fn everything(app: App, job: Job, format: Format) -> Result<Body, Problem> {
    let writer = Writer::new(&job, format)?;
    let heading = stream::iter([writer.heading()]);
    let shared = Arc::new((app, job, writer));
    let rows = stream::try_unfold((0, 0), move |(offset, written)| {
        let shared = Arc::clone(&shared);
        async move {
            let (app, job, writer) = &*shared;
            let results = app
                .store
                .job_results(job, offset, RESULTS_PER_QUERY)
                .await?;
            let Some(last) = results.last() else {
                let is_whole = written >= job.done;
                return is_whole
                    .then_some(None)
                    .ok_or_else(|| io::Error::other("the job was deleted"));
            };
            let rows: io::Result<Vec<_>> =
                results.iter().map(|result| writer.row(result)).collect();
            Ok(Some((
                rows?.concat(),
                (last.index + 1, written + results.len() as i64),
            )))
        }
    });
    Ok(Body::from_stream(heading.chain(rows)))
}

enum Writer {
    Lines { header: Vec<String> },
    Cards(Catalogue<Rate>),
    Reviews(Catalogue<ReviewDraft>),
    Puzzles(SeriesSheet<Rate>),
}

impl Writer {
    fn new(job: &Job, format: Format) -> Result<Self, Problem> {
        let Plan {
            request,
            header,
            dialect,
            ..
        } = stored(&job.plan)?;
        if !matches!(format, Format::Csv { .. }) {
            return Ok(Self::Lines { header });
        }
        if job.kind == GENERATE {
            let spec = Spec::read(&request, Limits::default())?;
            return Ok(Self::Puzzles(SeriesSheet::new(Rate::columns(
                spec.card_options(),
            ))));
        }
        let dialect = dialect.filter(|_| format.is_like_input());
        match job.kind.as_str() {
            RATE => Catalogue::new(header, dialect, request).map(Self::Cards),
            REVIEW => Catalogue::new(header, dialect, request).map(Self::Reviews),
            kind => Err(Problem::format(format!("a {kind} job gives no sheet"))),
        }
    }

    fn heading(&self) -> io::Result<Vec<u8>> {
        match self {
            Self::Lines { .. } => Ok(Vec::new()),
            Self::Cards(catalogue) => catalogue.sheet().heading(),
            Self::Reviews(catalogue) => catalogue.sheet().heading(),
            Self::Puzzles(sheet) => sheet.heading(),
        }
    }

    fn row(&self, result: &StoredResult) -> io::Result<Vec<u8>> {
        match self {
            Self::Lines { header } => {
                let item = item_of(result, header).map_err(|_| io::ErrorKind::InvalidData)?;
                Ok((item + "\n").into())
            }
            Self::Cards(catalogue) => catalogue.row(result),
            Self::Reviews(catalogue) => catalogue.row(result),
            Self::Puzzles(sheet) => sheet.row(&serde_json::from_str(&result.item)?),
        }
    }
}

/// The sheet of a job that ran `Op` on each puzzle.
struct Catalogue<Op: Operation> {
    header: Vec<String>,
    dialect: Option<Dialect>,
    options: Box<Op::Options>,
}

impl<Op: Operation> Catalogue<Op> {
    fn new(
        header: Vec<String>,
        dialect: Option<Dialect>,
        mut request: Value,
    ) -> Result<Self, Problem> {
        if let Some(options) = request.as_object_mut() {
            LinkOptions::take(options)?;
        }
        let options = Box::deserialize(request).map_err(|_| Problem::internal())?;
        Ok(Self {
            header,
            dialect,
            options,
        })
    }

    fn sheet(&self) -> Sheet<'_, Op> {
        Sheet::new(&self.header, self.dialect.as_ref(), &*self.options)
    }

    fn row(&self, result: &StoredResult) -> io::Result<Vec<u8>> {
        let input: Input = serde_json::from_str(&result.input)?;
        let item: Value = serde_json::from_str(&result.item)?;
        self.sheet().write(&SheetRow {
            index: result.index as usize,
            columns: &input.columns,
            input: input.puzzle.as_ref().map_or("null", |puzzle| puzzle.get()),
            duplicate_of: result.duplicate_of.map(|first| first as usize),
            result: &item["result"],
            error: &item["error"],
        })
    }
}
