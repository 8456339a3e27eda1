//! Works through a batch on its own threads.

use std::collections::HashMap;
use std::io;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, Request};
use axum::response::{IntoResponse, Response};
use pencilmark_engine::{Budget, Puzzle};

use super::items::{Items, Source};
use super::operation::{Operation, Summary};
use super::output::{Format, Row, Writer};
use super::sender::{self, ResultSender};
use crate::http::access::Secrecy;
use crate::http::app::App;
use crate::http::problem::Problem;
use crate::http::reply;
use crate::http::request::{self, LinkOptions, Opened, Options, Slot, Subject};
use crate::ordered;

/// A request to run `Op` on many puzzles. As a response, it runs.
pub struct Batch<Op: Operation> {
    app: App,
    items: Items,
    options: Op::Options,
    links: LinkOptions,
    time_limit: Duration,
    format: Format,
    secrecy: Secrecy,
    _slot: Slot,
}

impl<Op: Operation> FromRequest<App> for Batch<Op> {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let format = Format::accepted(request.headers());
        let secrecy = Secrecy::of(&request);
        let (opened, _, slot) = request::open_batch(request, Subject::Puzzles, app).await?;
        secrecy.check(&opened.options)?;
        let Opened {
            sent,
            options,
            links,
            time_limit,
            ..
        } = opened;
        let limits = app.limits;
        let split = move |budget: &Budget| Items::split(sent, &limits, budget);
        Ok(Self {
            app: App::clone(app),
            items: slot.run(Budget::unlimited(), split).await?,
            options,
            links,
            time_limit,
            format,
            secrecy,
            _slot: slot,
        })
    }
}

impl<Op: Operation> IntoResponse for Batch<Op> {
    fn into_response(self) -> Response {
        let (app, content_type) = (App::clone(&self.app), self.format.content_type());
        let stream = sender::start(app, move |sender| self.run_all(sender));
        reply::with_type(content_type, Body::from_stream(stream))
    }
}

struct FinishedItem<'a, T> {
    index: usize,
    source: &'a Source,
    identity: Option<String>,
    outcome: Result<T, Problem>,
}

impl<Op: Operation> Batch<Op> {
    fn run_all(&self, sender: &ResultSender) -> io::Result<()> {
        let Self { items, options, .. } = self;
        let writer = Writer::<Op>::new(self.format, items, options);
        let mut summary = Summary::default();
        let mut first_with = HashMap::new();
        sender.send(writer.opening()?)?;
        ordered::for_each(
            items.sources.iter().enumerate(),
            self.app.batch_scheduler.cores().min(items.sources.len()),
            |(index, source)| self.work_on(index, source, sender),
            |done| {
                summary.total += 1;
                match &done.outcome {
                    Ok(output) => Op::tally(output, &mut summary),
                    Err(_) => summary.failed += 1,
                }
                let first = (done.identity).map(|key| *first_with.entry(key).or_insert(done.index));
                sender.send(writer.row(&Row {
                    index: done.index,
                    source: done.source,
                    duplicate_of: first.filter(|&first| first != done.index),
                    outcome: &done.outcome,
                })?)
            },
        )?;
        sender.send(self.format.closing(&summary)?)
    }

    fn work_on<'a>(
        &self,
        index: usize,
        source: &'a Source,
        sender: &ResultSender,
    ) -> FinishedItem<'a, Op::Output> {
        let Self { app, options, .. } = self;
        let fetched = source.fetch(app, self.time_limit, &sender.budget, &sender.runtime);
        let mut identity = None;
        let outcome = sender.run_item(self.time_limit, |budget| {
            let read = source.read(
                index,
                &app.limits,
                self.links.guide(options.importer(&app.limits)),
                fetched,
                budget,
            )?;
            let read = self.secrecy.screen_input::<Op::Options>(read)?;
            identity = Op::FLAGS_DUPLICATES.then(|| identity_of(&read.puzzle));
            let puzzle = read.puzzle.clone();
            Op::run(read, options, budget)
                .map_err(|bad| Problem::from(bad).explained(&puzzle, budget))
        });
        FinishedItem {
            index,
            source,
            identity,
            outcome: outcome.map_err(|problem| self.secrecy.screen_problem(problem)),
        }
    }
}

/// Equal for copies of one puzzle, and for a 9×9 classic's disguised copies too.
pub fn identity_of(puzzle: &Puzzle) -> String {
    puzzle.canonical().unwrap_or_else(|| puzzle.fingerprint())
}
