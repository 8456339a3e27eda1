//! Claims the chunks of jobs and sees each through, whatever happens to this process or another.

use std::ops::Range;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use pencilmark_engine::Budget;
use serde_json::value::RawValue;
use tokio::sync::{Notify, Semaphore, oneshot};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use crate::ordered::STACK_BYTES;
use crate::pool::CancelOnDrop;
use crate::store::{Chunk, Completion, Lease, NewResult, Store};

/// How often to look for work that another replica took in or left, and to retry the database.
const POLL: Duration = Duration::from_millis(500);

/// After so many workers have died holding a chunk, its items run one by one and with nothing
/// beside them, so that the blame falls on the right one.
const SUSPECT_STRIKES: i64 = 2;
const MOST_STRIKES: i64 = 5;

/// What the items of jobs mean.
pub trait Work: Send + Sync + 'static {
    /// `round` counts the earlier results for this item that repeated another's puzzle.
    fn run(&self, item: &Item, round: u32, budget: &Budget) -> NewResult;

    /// The result of an item that cannot be run.
    fn give_up(&self, item: &Item) -> NewResult;

    fn wants_distinct_puzzles(&self, chunk: &Chunk) -> bool;
}

pub struct Item<'a> {
    pub chunk: &'a Chunk,
    pub index: i64,
    pub input: &'a RawValue,
}

pub struct Worker<W> {
    pub store: Store,
    pub work: W,
    pub threads: u32,
    pub lease_time: Duration,
    /// Told of each new job.
    pub wake: Arc<Notify>,
    pub stop: CancellationToken,
}

impl<W: Work> Worker<W> {
    /// Works until told to stop, then gives its chunks back.
    pub async fn run(self) {
        let worker = Arc::new(self);
        let slots = Arc::new(Semaphore::new(worker.threads as usize));
        while let Ok(slot) = Arc::clone(&slots).acquire_owned().await
            && let Some(chunk) = worker.next_chunk().await
        {
            let worker = Arc::clone(&worker);
            if chunk.strikes < SUSPECT_STRIKES {
                tokio::spawn(async move {
                    worker
                        .hold(&chunk.lease.clone(), worker.finish(chunk))
                        .await;
                    drop(slot);
                });
                continue;
            }
            let lease = chunk.lease.clone();
            let alone = async {
                let _others = slots.acquire_many(worker.threads - 1).await;
                worker.finish(chunk).await;
            };
            worker.hold(&lease, alone).await;
        }
        drop(slots.acquire_many(worker.threads).await);
    }

    /// `None` once it is time to stop.
    async fn next_chunk(&self) -> Option<Chunk> {
        while !self.stop.is_cancelled() {
            if self.store.is_up() {
                match self.store.claim_chunk(self.lease_time).await {
                    Ok(None) => {}
                    Ok(chunk) => return chunk,
                    Err(error) => tracing::warn!(%error, "cannot claim a chunk"),
                }
            }
            tokio::select! {
                () = sleep(POLL) => {}
                () = self.wake.notified() => {}
                () = self.stop.cancelled() => {}
            }
        }
        None
    }

    /// Keeps the lease while `work` runs, and drops `work` if the lease is lost.
    async fn hold(&self, lease: &Lease, work: impl Future<Output = ()>) {
        let heartbeat = async {
            loop {
                sleep((self.lease_time / 4).min(4 * POLL)).await;
                // In an outage, go on: the lease holds unless someone else claims the chunk.
                if let Ok(false) = self.store.renew_lease(lease, self.lease_time).await {
                    break;
                }
            }
        };
        tokio::select! {
            () = work => return,
            () = heartbeat => return,
            () = self.stop.cancelled() => {}
        }
        if let Err(error) = self.store.release_chunk(lease).await {
            tracing::warn!(%error, "a chunk is left to its lease");
        }
    }

    async fn finish(self: &Arc<Self>, chunk: Chunk) {
        let size = inputs_of(&chunk).len();
        if chunk.strikes >= SUSPECT_STRIKES && size > 1 {
            self.split(&chunk).await;
        } else if self.work_through(Arc::new(chunk), size).await.is_none() {
            tracing::error!("a job's thread failed; its chunk is left to its lease");
        }
    }

    async fn work_through(self: &Arc<Self>, chunk: Arc<Chunk>, size: usize) -> Option<()> {
        let distinct = self.work.wants_distinct_puzzles(&chunk);
        let mut results = self.compute(&chunk, 0..size, 0).await?;
        let mut rounds = vec![0; size];
        while let Completion::Duplicate(at) = self.hand_in(&chunk.lease, &results, distinct).await {
            rounds[at] += 1;
            results[at] = self.compute(&chunk, at..at + 1, rounds[at]).await?.pop()?;
        }
        Some(())
    }

    async fn split(&self, chunk: &Chunk) {
        let singles = Vec::from_iter(inputs_of(chunk).iter().map(|input| format!("[{input}]")));
        if let Err(error) = self.store.split_chunk(&chunk.lease, &singles).await {
            tracing::warn!(%error, "cannot split a chunk");
        }
    }

    /// Dropping this future cancels the work, so results that were cut short reach no one.
    async fn compute(
        self: &Arc<Self>,
        chunk: &Arc<Chunk>,
        part: Range<usize>,
        round: u32,
    ) -> Option<Vec<NewResult>> {
        let budget = Budget::unlimited();
        let _cancel = CancelOnDrop(budget.clone());
        let (sender, results) = oneshot::channel();
        let (worker, chunk) = (Arc::clone(self), Arc::clone(chunk));
        let thread = thread::Builder::new()
            .name("job".to_owned())
            .stack_size(STACK_BYTES);
        let work = move || {
            lower_priority();
            drop(sender.send(worker.results_of(&chunk, part, round, &budget)));
        };
        thread.spawn(work).ok()?;
        results.await.ok()
    }

    fn results_of(
        &self,
        chunk: &Chunk,
        part: Range<usize>,
        round: u32,
        budget: &Budget,
    ) -> Vec<NewResult> {
        let result_of = |(index, input)| {
            let item = Item {
                chunk,
                index,
                input,
            };
            if chunk.strikes < MOST_STRIKES {
                return self.work.run(&item, round, budget);
            }
            tracing::error!(
                job = chunk.lease.job_id,
                index,
                "gave up an item that kills its workers"
            );
            self.work.give_up(&item)
        };
        let items = (chunk.lease.first_index..).zip(inputs_of(chunk));
        let items = items.take(part.end).skip(part.start);
        items
            .take_while(|_| !budget.is_spent())
            .map(result_of)
            .collect()
    }

    /// Outlasts an outage. A fault of any other kind leaves the chunk to its lease and a strike.
    async fn hand_in(&self, lease: &Lease, results: &[NewResult], distinct: bool) -> Completion {
        loop {
            match self.store.complete_chunk(lease, results, distinct).await {
                Ok(completion) => return completion,
                Err(error) if error.is_outage() => sleep(POLL).await,
                Err(error) => {
                    tracing::warn!(%error, job = lease.job_id, "cannot store a chunk's results");
                    return Completion::LeaseLost;
                }
            }
        }
    }
}

fn inputs_of(chunk: &Chunk) -> Vec<&RawValue> {
    serde_json::from_str(&chunk.inputs).unwrap_or_default()
}

/// Leaves this thread about a tenth of a core that a request wants too. Only on Linux is a
/// priority the thread's and not the process's.
fn lower_priority() {
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
}
