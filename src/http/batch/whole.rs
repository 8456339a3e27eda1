//! Makes one thing of many puzzles, such as a book, for a request or for a job.

use std::time::{Duration, Instant};

use axum::extract::Request;
use pencilmark_engine::{Budget, Importer, Puzzle};
use tokio::runtime::Handle;

use super::items::Items;
use crate::catalogue::Row;
use crate::http::app::{App, compute_on};
use crate::http::problem::Problem;
use crate::http::request::{self, LinkOptions, Opened, Options, Sent, Subject};
use crate::http::settings::Limits;
use crate::ordered;
use crate::pool::GRACE;
use crate::scheduler::Scheduler;

/// The options of such a thing, and how it is made.
pub trait Whole: Options {
    const SUBJECT: Subject;
    /// The request's puzzles, cut out but not yet read.
    type Parts;
    type Output: Send + 'static;

    /// `key` is the name that the subject was sent under.
    fn split(
        sent: Sent,
        key: &str,
        limits: &Limits,
        budget: &Budget,
    ) -> Result<Self::Parts, Problem>;

    fn make(
        &self,
        parts: Self::Parts,
        links: &LinkOptions,
        runner: &Runner,
    ) -> Result<Self::Output, Problem>;
}

/// The cores and the time that the work has.
pub struct Runner<'a> {
    pub app: &'a App,
    pub runtime: &'a Handle,
    pub scheduler: &'a Scheduler,
    pub threads: usize,
    /// For all of the work.
    pub budget: &'a Budget,
    /// For each puzzle.
    pub time_limit: Duration,
}

impl Runner<'_> {
    pub fn make<W: Whole>(&self, opened: Opened<W>) -> Result<W::Output, Problem> {
        let parts = W::split(opened.sent, opened.key, &self.app.limits, self.budget)?;
        opened.options.make(parts, &opened.links, self)
    }

    /// Blocks until a core is free, and does `work` on it.
    pub fn compute<T>(
        &self,
        work: impl FnOnce(&Budget) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        compute_on(self.scheduler, self.budget, work)
    }

    /// Hands `deliver` what `work` makes of each puzzle, in order, until it gives an error.
    pub fn for_each<T: Send>(
        &self,
        items: &Items,
        links: &LinkOptions,
        work: impl Fn(&Puzzle, &Row, &Budget) -> Result<T, Problem> + Sync,
        deliver: impl FnMut(Result<T, Problem>) -> Result<(), Problem> + Send,
    ) -> Result<(), Problem> {
        let limits = &self.app.limits;
        let importer = links.guide(Importer::new(limits.for_puzzles()));
        ordered::for_each(
            items.sources.iter().enumerate(),
            self.threads.min(items.sources.len()),
            |(index, source)| {
                let fetched = source.fetch(self.app, self.time_limit, self.budget, self.runtime);
                self.compute(|budget| {
                    let budget = &budget.share(self.time_limit);
                    let read = source.read(index, limits, importer, fetched, budget)?;
                    let columns = source.columns();
                    let row = Row::new(&items.header, columns.iter().map(String::as_str));
                    let placed = |bad| source.locate(index, bad).explained(&read.puzzle, budget);
                    work(&read.puzzle, &row, budget).map_err(placed)
                })
            },
            deliver,
        )
    }
}

/// Answers a request, whose `max_seconds` covers all of it.
pub async fn answer_whole<W: Whole>(request: Request, app: App) -> Result<W::Output, Problem> {
    let (opened, arrived, slot) = request::open_batch::<W>(request, W::SUBJECT, &app).await?;
    let time_limit = opened.time_limit;
    let deadline = arrived + time_limit;
    let budget = Budget::within(deadline.saturating_duration_since(Instant::now()));
    let (own_app, runtime) = (App::clone(&app), Handle::current());
    let task = slot.run(budget, move |budget| {
        let runner = Runner {
            app: &own_app,
            runtime: &runtime,
            scheduler: &own_app.batch_scheduler,
            threads: own_app.batch_scheduler.cores(),
            budget,
            time_limit,
        };
        runner.make(opened)
    });
    let outcome = tokio::time::timeout_at((deadline + GRACE).into(), task).await;
    if Instant::now() >= deadline {
        app.metrics.timeouts.inc();
    }
    outcome.map_err(|_| Problem::undecided(time_limit))?
}
