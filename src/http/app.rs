//! The state that every handler shares.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use pencilmark_engine::Budget;
use tokio::sync::{Notify, Semaphore};

use super::access::Gate;
use super::cards::Cards;
use super::metrics::Metrics;
use super::problem::{Code, Problem};
use super::settings::{JobSettings, Limits, Settings};
use super::shedding::{BodyMemory, Refusals};
use crate::fetch::Fetcher;
use crate::pool::{Failure, Pool};
use crate::scheduler::Scheduler;
use crate::store::Store;

/// The bodies of single requests may together be as large as this many of the largest.
const FULL_SIZE_BODIES: usize = 32;

pub type App = Arc<State>;

pub struct State {
    pub limits: Limits,
    pub jobs: JobSettings,
    pub store: Store,
    pub gate: Gate,
    pub cards: Cards,
    pub fetcher: Fetcher,
    pub new_job: Arc<Notify>,
    pub is_draining: AtomicBool,
    pub metrics: Metrics,
    /// Apart from the pool, so that a single request never waits behind a batch's puzzles.
    pub batch_scheduler: Scheduler,
    pub batch_slots: Arc<Semaphore>,
    pub submission_slots: Arc<Semaphore>,
    pub batch_memory: Arc<BodyMemory>,
    pub pool: Arc<Pool>,
    pub body_memory: Arc<BodyMemory>,
    refusals: Refusals,
    pub parser: Parser,
}

impl State {
    pub fn new(settings: &Settings, store: Store) -> io::Result<App> {
        let (threads, limits) = (settings.threads(), settings.limits);
        let metrics = Metrics::new().map_err(io::Error::other)?;
        Ok(Arc::new(Self {
            limits,
            batch_scheduler: Scheduler::new(threads),
            batch_slots: Semaphore::new(limits.max_batches).into(),
            submission_slots: Semaphore::new(limits.max_batches).into(),
            batch_memory: BodyMemory::new(limits.max_batches, limits.max_batch_bytes),
            jobs: settings.jobs,
            gate: Gate::new(&settings.access, store.clone()),
            cards: Cards::new(settings.cache, store.clone(), metrics.clone()),
            fetcher: Fetcher::new(&settings.fetch, Some(store.clone())),
            store,
            new_job: Arc::default(),
            is_draining: AtomicBool::default(),
            metrics,
            pool: Pool::start(threads, limits.max_queue)?,
            body_memory: BodyMemory::new(FULL_SIZE_BODIES, limits.max_body_bytes),
            refusals: Refusals::new(threads),
            parser: Parser::new(threads),
        }))
    }

    /// Runs engine work on the pool, within `limit` from now.
    pub async fn compute<T: Send + 'static>(
        &self,
        limit: Duration,
        work: impl Fn(&Budget) -> Result<T, Problem> + Send + Sync + 'static,
    ) -> Result<T, Problem> {
        let started = Instant::now();
        let outcome = self.pool.run(limit, work).await;
        if matches!(outcome, Err(Failure::QueueFull)) {
            self.refusals.take_turn(limit).await;
        } else if started.elapsed() >= limit {
            self.metrics.timeouts.inc();
        }
        outcome.map_err(|failure| match failure {
            Failure::QueueFull => Problem::new(
                Code::Overloaded,
                "every core is busy and the queue is full; try again shortly",
            ),
            Failure::NeverStarted => Problem::new(
                Code::Overloaded,
                "max_seconds passed before a core came free; try again shortly",
            ),
            Failure::Overran => {
                tracing::warn!(?limit, "work ran past its time limit");
                Problem::undecided(limit)
            }
            Failure::Panicked => Problem::internal(),
        })?
    }
}

/// Blocks until one of the scheduler's cores is free, and does `work` on it.
pub fn compute_on<T>(
    scheduler: &Scheduler,
    budget: &Budget,
    work: impl FnOnce(&Budget) -> Result<T, Problem>,
) -> Result<T, Problem> {
    let run = AssertUnwindSafe(|| scheduler.run(budget, work));
    let outcome = catch_unwind(run).map_err(|_| Problem::internal())?;
    outcome.ok_or_else(|| Problem::undecided(budget.elapsed()))?
}

/// Parses the big bodies of single requests off the async threads, a few at a time. They cannot wait in the pool, since
/// how long they may wait is written inside them.
pub struct Parser(Arc<Semaphore>);

impl Parser {
    fn new(threads: usize) -> Self {
        Self(Arc::new(Semaphore::new(threads)))
    }

    pub async fn run<T: Send + 'static>(
        &self,
        work: impl FnOnce() -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let permit = Arc::clone(&self.0).acquire_owned().await;
        let task = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            work()
        });
        task.await.map_err(|_| Problem::internal())?
    }
}
