//! Runs engine work off the async threads, on a bounded number of cores behind a bounded queue.

use std::sync::Arc;
use std::time::Duration;

use pencilmark_engine::Budget;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

/// How long past its deadline work may take to hand in a partial result.
const GRACE: Duration = Duration::from_millis(80);

pub struct Pool {
    cores: Arc<Semaphore>,
    /// One for each piece of work that is running or waiting.
    places: Arc<Semaphore>,
    threads: usize,
    queue: usize,
}

/// Why work has no result.
#[derive(Debug, PartialEq, Eq)]
pub enum Failure {
    QueueFull,
    /// The time limit passed before a core came free.
    NeverStarted,
    /// The work was still running well after the time limit.
    Overran,
    Panicked,
}

/// Cancels a budget when whoever waits for the result goes away.
pub struct CancelOnDrop(pub Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

impl Pool {
    pub fn new(threads: usize, queue: usize) -> Self {
        Self {
            cores: Arc::new(Semaphore::new(threads)),
            places: Arc::new(Semaphore::new(threads + queue)),
            threads,
            queue,
        }
    }

    pub fn running(&self) -> usize {
        self.threads - self.cores.available_permits()
    }

    pub fn waiting(&self) -> usize {
        let admitted = self.threads + self.queue - self.places.available_permits();
        admitted.saturating_sub(self.running())
    }

    /// Runs `work` when a core is free, first come first served. Its budget ends `limit` from now,
    /// or when this future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let deadline = Instant::now() + limit;
        let budget = Budget::within(limit);
        let _cancel = CancelOnDrop(budget.clone());
        let permits = self.wait_for_core(deadline).await?;
        let task = tokio::task::spawn_blocking(move || {
            // Held by the work and not by its caller, so a core counts as free only when it is.
            let _permits = permits;
            work(&budget)
        });
        match timeout_at(deadline + GRACE, task).await {
            Ok(Ok(result)) => Ok(result),
            Ok(Err(_)) => Err(Failure::Panicked),
            Err(_) => Err(Failure::Overran),
        }
    }

    async fn wait_for_core(&self, deadline: Instant) -> Result<[OwnedSemaphorePermit; 2], Failure> {
        let place = Arc::clone(&self.places)
            .try_acquire_owned()
            .map_err(|_| Failure::QueueFull)?;
        match timeout_at(deadline, Arc::clone(&self.cores).acquire_owned()).await {
            Ok(Ok(core)) => Ok([core, place]),
            _ => Err(Failure::NeverStarted),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    const LONG: Duration = Duration::from_secs(60);
    const SHORT: Duration = Duration::from_millis(10);

    #[tokio::test]
    async fn a_panic_costs_one_piece_of_work() {
        let pool = Pool::new(1, 0);
        let panicked = pool.run(LONG, |_| -> u8 { panic!("on purpose") }).await;
        assert_eq!(panicked, Err(Failure::Panicked));
        assert_eq!(pool.run(LONG, |_| 7).await, Ok(7));
    }

    #[tokio::test]
    async fn work_that_ignores_its_budget_is_answered_for_but_keeps_its_core() {
        let pool = Pool::new(1, 1);
        let (release, held) = mpsc::channel::<()>();
        let stuck = pool.run(SHORT, move |_| held.recv().is_ok()).await;
        assert_eq!(stuck, Err(Failure::Overran));
        assert_eq!(pool.run(SHORT, |_| 7).await, Err(Failure::NeverStarted));
        drop(release);
        assert_eq!(pool.run(LONG, |_| 7).await, Ok(7));
    }
}
