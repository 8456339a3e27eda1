//! Runs engine work off the async threads, on a bounded number of cores behind a bounded queue.
//!
//! A thread goes from one piece of work straight to the next, so the cores stay busy however far
//! behind the async threads are.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;
use std::{io, thread};

use pencilmark_engine::Budget;
use tokio::sync::oneshot;
use tokio::time::timeout;

use crate::ordered::STACK_BYTES;
use crate::sync::lock;

/// How long past its deadline work may take to hand in a partial result.
pub const GRACE: Duration = Duration::from_millis(80);

type Task = Box<dyn FnOnce() -> Delivery + Send>;

/// Gives a result to whoever waits for it.
type Delivery = Box<dyn FnOnce()>;

pub struct Pool {
    threads: usize,
    queue: usize,
    line: Mutex<Line>,
    task_came: Condvar,
}

#[derive(Default)]
struct Line {
    /// By rising ticket.
    waiting: VecDeque<(u64, Task)>,
    tickets: u64,
    running: usize,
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

/// A place in the queue, given up when dropped.
struct Place<'a> {
    pool: &'a Pool,
    ticket: u64,
    /// Whether there was no core for it when it came.
    had_to_wait: bool,
}

impl Place<'_> {
    /// Whether the task had yet to start.
    fn leave(&self) -> bool {
        let waiting = &mut lock(&self.pool.line).waiting;
        let position = waiting.binary_search_by_key(&self.ticket, |(ticket, _)| *ticket);
        position.is_ok_and(|position| waiting.remove(position).is_some())
    }
}

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.leave();
    }
}

impl Pool {
    /// The threads last as long as the process.
    pub fn start(threads: usize, queue: usize) -> io::Result<Arc<Self>> {
        let pool = Arc::new(Self {
            threads,
            queue,
            line: Mutex::default(),
            task_came: Condvar::new(),
        });
        for _ in 0..threads {
            let pool = Arc::clone(&pool);
            thread::Builder::new()
                .name("engine".to_owned())
                .stack_size(STACK_BYTES)
                .spawn(move || pool.work())?;
        }
        Ok(pool)
    }

    pub fn running(&self) -> usize {
        lock(&self.line).running
    }

    pub fn waiting(&self) -> usize {
        let line = lock(&self.line);
        (line.waiting.len() + line.running).saturating_sub(self.threads)
    }

    /// Runs `work` when a core is free, first come first served. Its budget ends `limit` from now,
    /// or when this future is dropped.
    pub async fn run<T: Send + 'static>(
        &self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> T + Send + 'static,
    ) -> Result<T, Failure> {
        let budget = Budget::within(limit);
        let _cancel = CancelOnDrop(budget.clone());
        let (sender, mut receiver) = oneshot::channel();
        let place = self.enter(Box::new(move || {
            let result = catch_unwind(AssertUnwindSafe(|| work(&budget)));
            Box::new(move || drop(sender.send(result)))
        }))?;
        let outcome = match timeout(limit, &mut receiver).await {
            Ok(outcome) => outcome,
            Err(_) if place.had_to_wait && place.leave() => return Err(Failure::NeverStarted),
            Err(_) => (timeout(GRACE, receiver).await).map_err(|_| Failure::Overran)?,
        };
        outcome.ok().and_then(Result::ok).ok_or(Failure::Panicked)
    }

    fn enter(&self, task: Task) -> Result<Place<'_>, Failure> {
        let mut line = lock(&self.line);
        let ahead = line.waiting.len() + line.running;
        if ahead >= self.threads + self.queue {
            return Err(Failure::QueueFull);
        }
        line.tickets += 1;
        let ticket = line.tickets;
        line.waiting.push_back((ticket, task));
        let has_idle_thread = line.running < self.threads;
        drop(line);
        if has_idle_thread {
            self.task_came.notify_one();
        }
        Ok(Place {
            pool: self,
            ticket,
            had_to_wait: ahead >= self.threads,
        })
    }

    fn work(&self) {
        loop {
            let deliver = self.next_task()();
            // First, so that a client that has its answer finds the core free.
            lock(&self.line).running -= 1;
            deliver();
        }
    }

    fn next_task(&self) -> Task {
        let mut line = lock(&self.line);
        loop {
            if let Some((_, task)) = line.waiting.pop_front() {
                line.running += 1;
                return task;
            }
            line = (self.task_came.wait(line)).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    const LONG: Duration = Duration::from_secs(60);
    const SHORT: Duration = Duration::from_millis(10);

    #[tokio::test]
    async fn a_panic_costs_one_piece_of_work() {
        let pool = Pool::start(1, 0).unwrap();
        let panicked = pool.run(LONG, |_| -> u8 { panic!("on purpose") }).await;
        assert_eq!(panicked, Err(Failure::Panicked));
        assert_eq!(pool.run(LONG, |_| 7).await, Ok(7));
    }

    #[tokio::test]
    async fn work_that_ignores_its_budget_is_answered_for_but_keeps_its_core() {
        let pool = Pool::start(1, 1).unwrap();
        let (release, held) = mpsc::channel::<()>();
        let (start, started) = mpsc::channel();
        let stuck = pool.run(SHORT, move |_| {
            start.send(()).is_ok() && held.recv().is_ok()
        });
        let mut stuck = Box::pin(stuck);
        assert!((&mut stuck).now_or_never().is_none() && started.recv().is_ok());
        assert_eq!(stuck.await, Err(Failure::Overran));
        assert_eq!(pool.run(SHORT, |_| 7).await, Err(Failure::NeverStarted));
        drop(release);
        assert_eq!(pool.run(LONG, |_| 7).await, Ok(7));
    }

    #[tokio::test]
    async fn work_starts_in_order_and_leaves_the_queue_when_dropped() {
        let pool = Pool::start(1, 3).unwrap();
        let until_cancelled = |budget: &Budget| {
            while !budget.is_spent() {
                thread::sleep(SHORT);
            }
        };
        let (release, held) = mpsc::channel::<()>();
        let first = pool.run(LONG, move |_| held.recv().is_err());
        let rest = join_all((0..3).map(|_| pool.run(LONG, until_cancelled)));
        let (mut first, mut rest) = (Box::pin(first), Box::pin(rest));
        assert!((&mut first).now_or_never().is_none() && (&mut rest).now_or_never().is_none());
        assert_eq!(pool.run(LONG, |_| ()).await, Err(Failure::QueueFull));
        drop(release);
        assert_eq!(first.await, Ok(true));
        assert_eq!(pool.waiting(), 2);
        drop(rest);
        assert_eq!(pool.waiting(), 0);
    }
}
