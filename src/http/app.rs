//! The state that every handler shares.

use std::io;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use pencilmark_engine::Budget;
use tokio::sync::{Notify, Semaphore};

use super::access::Gate;
use super::batch::Lane;
use super::cards::Cards;
use super::metrics::{Counter, Requests};
use super::problem::{Code, Problem};
use super::settings::{JobSettings, Limits, Settings};
use super::shedding::{BodyRoom, Refusals};
use crate::fetch::Fetcher;
use crate::pool::{Failure, Pool};
use crate::store::Store;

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
    pub requests: Requests,
    pub timeouts: Counter,
    pub job_items: Counter,
    pub batches: Lane,
    pub pool: Arc<Pool>,
    pub body_room: Arc<BodyRoom>,
    refusals: Refusals,
    pub puzzle_parser: Parser,
    /// Apart, so that a single request does not wait while a huge batch is split.
    pub batch_parser: Parser,
}

impl State {
    pub fn new(settings: &Settings, store: Store) -> io::Result<App> {
        let (threads, limits) = (settings.threads(), settings.limits);
        Ok(Arc::new(Self {
            limits,
            batches: Lane::new(threads, limits.max_batches),
            jobs: settings.jobs,
            gate: Gate::new(&settings.access, store.clone()),
            cards: Cards::new(settings.cache, store.clone()),
            fetcher: Fetcher::new(&settings.fetch, Some(store.clone())),
            store,
            new_job: Arc::default(),
            is_draining: AtomicBool::default(),
            requests: Requests::default(),
            timeouts: Counter::default(),
            job_items: Counter::default(),
            pool: Pool::start(threads, limits.max_queue)?,
            body_room: BodyRoom::new(limits.max_body_bytes),
            refusals: Refusals::new(threads),
            puzzle_parser: Parser::new(threads),
            batch_parser: Parser::new(threads),
        }))
    }

    /// Runs engine work on the pool, within `limit` from now.
    pub async fn compute<T: Send + 'static>(
        &self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> Result<T, Problem> + Send + 'static,
    ) -> Result<T, Problem> {
        let started = Instant::now();
        let outcome = self.pool.run(limit, work).await;
        if matches!(outcome, Err(Failure::QueueFull)) {
            self.refusals.take_turn(limit).await;
        } else if started.elapsed() >= limit {
            self.timeouts.add_one();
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

/// Parses big bodies off the async threads, a few at a time. They cannot wait in the pool, since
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
