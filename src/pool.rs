//! Runs requests' engine work off the async threads, on a bounded number of cores behind a bounded
//! queue.
//!
//! A thread goes from one task straight to the next, so the cores stay busy however far behind the
//! async threads are. A task that turns out long takes its thread away with it, to
//! [take turns](crate::scheduler), and a new thread serves the queue.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{io, mem, thread};

use pencilmark_engine::Budget;
use tokio::sync::{OwnedSemaphorePermit as Permit, Semaphore, oneshot};
use tokio::time::{timeout, timeout_at};

use crate::ordered::STACK_BYTES;
use crate::outbox::Outbox;
use crate::scheduler::{CancelOnDrop, Cores, LONG_TASKS_PER_CORE};
use crate::sync::lock;

/// How long past its deadline work may take to hand in a partial result.
pub const GRACE: Duration = Duration::from_millis(80);

/// While there is no slot for another long task, a task may run for this long. Then it is stopped,
/// and starts afresh when there is one.
const TRIAL_TIME: Duration = Duration::from_millis(100);

/// Says whether its thread still serves the queue.
type Task = Box<dyn FnOnce(&Arc<Pool>) -> bool + Send>;

pub struct Pool {
    threads: usize,
    capacity: usize,
    /// One permit for each request that runs or waits.
    admissions: Arc<Semaphore>,
    queue: Mutex<Queue>,
    task_added: Condvar,
    long_slots: Arc<Semaphore>,
    long_cores: Arc<Cores>,
    outbox: Arc<Outbox>,
}

#[derive(Default)]
struct Queue {
    /// By rising ticket.
    waiting: VecDeque<(u64, Task)>,
    tickets: u64,
    /// Long tasks are not counted.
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

/// How far a running task has come.
enum Stage {
    /// With its slot, if it is known to be long.
    Short(Option<Permit>),
    Long {
        _slot: Permit,
    },
    Stopped,
}

/// A place in the queue, given up when dropped.
struct Ticket<'a> {
    pool: &'a Pool,
    number: u64,
    /// Whether there was no core for it when it came.
    had_to_wait: bool,
}

impl Ticket<'_> {
    /// Whether the task had yet to start.
    fn withdraw(&self) -> bool {
        let waiting = &mut lock(&self.pool.queue).waiting;
        let position = waiting.binary_search_by_key(&self.number, |(number, _)| *number);
        position.is_ok_and(|position| waiting.remove(position).is_some())
    }
}

impl Drop for Ticket<'_> {
    fn drop(&mut self) {
        self.withdraw();
    }
}

impl Pool {
    pub fn start(threads: usize, queue: usize) -> io::Result<Arc<Self>> {
        let pool = Arc::new(Self {
            threads,
            capacity: threads + queue,
            admissions: Semaphore::new(threads + queue).into(),
            queue: Mutex::default(),
            task_added: Condvar::new(),
            long_slots: Semaphore::new(threads * LONG_TASKS_PER_CORE).into(),
            long_cores: Cores::new(threads),
            outbox: Outbox::start(),
        });
        for _ in 0..threads {
            pool.add_thread()?;
        }
        Ok(pool)
    }

    pub fn running(&self) -> usize {
        lock(&self.queue).running + self.long_cores.busy()
    }

    /// Tasks that have yet to start, or are paused.
    pub fn waiting(&self) -> usize {
        let admitted = self.capacity - self.admissions.available_permits();
        admitted.saturating_sub(self.running().max(self.threads))
    }

    /// Starts `work` when a core is free, first come first served. Its budget ends `limit` from
    /// now, or when this future is dropped. In an overload it may be cut short and called again.
    pub async fn run<T: Send + 'static>(
        &self,
        limit: Duration,
        work: impl Fn(&Budget) -> T + Send + Sync + 'static,
    ) -> Result<T, Failure> {
        let admission = Arc::clone(&self.admissions).try_acquire_owned();
        let work = Arc::new((work, admission.map_err(|_| Failure::QueueFull)?));
        let deadline = Instant::now() + limit;
        let budget = Budget::within(limit);
        if let Some(result) = self.attempt(&work, budget, deadline, None).await? {
            return Ok(result);
        }
        let slot = Arc::clone(&self.long_slots).acquire_owned();
        let Ok(Ok(slot)) = timeout_at(deadline.into(), slot).await else {
            return Err(Failure::NeverStarted);
        };
        let budget = Budget::within(deadline.saturating_duration_since(Instant::now()));
        let result = self.attempt(&work, budget, deadline, Some(slot)).await?;
        result.ok_or(Failure::NeverStarted)
    }

    /// `None` if the task was stopped for want of a slot.
    async fn attempt<T: Send + 'static>(
        &self,
        admitted: &Arc<(impl Fn(&Budget) -> T + Send + Sync + 'static, Permit)>,
        budget: Budget,
        deadline: Instant,
        slot: Option<Permit>,
    ) -> Result<Option<T>, Failure> {
        let _cancel = CancelOnDrop(budget.clone());
        let (sender, mut receiver) = oneshot::channel();
        let admitted = Arc::clone(admitted);
        let ticket = self.enqueue(Box::new(move |pool| {
            let (result, stage) = pool.execute(&admitted.0, &budget, slot);
            let is_long = matches!(stage, Stage::Long { .. });
            let result = (!matches!(stage, Stage::Stopped)).then_some(result);
            // First, so that a client that has its answer finds the core free.
            drop((admitted, stage));
            let deliver = move || drop(sender.send(result.transpose()));
            match is_long {
                true => deliver(),
                false => pool.outbox.send(pool.free_core(), deliver),
            }
            !is_long
        }));
        let outcome = match timeout_at(deadline.into(), &mut receiver).await {
            Ok(outcome) => outcome,
            Err(_) if ticket.had_to_wait && ticket.withdraw() => return Err(Failure::NeverStarted),
            Err(_) => (timeout(GRACE, receiver).await).map_err(|_| Failure::Overran)?,
        };
        outcome.ok().and_then(Result::ok).ok_or(Failure::Panicked)
    }

    fn execute<T>(
        self: &Arc<Self>,
        work: impl FnOnce(&Budget) -> T,
        budget: &Budget,
        slot: Option<Permit>,
    ) -> (thread::Result<T>, Stage) {
        let stage = Arc::new(Mutex::new(Stage::Short(slot)));
        let may_pause = {
            let (pool, stage, budget) = (Arc::clone(self), Arc::clone(&stage), budget.clone());
            move |run_time| pool.advance(&mut lock(&stage), run_time, &budget)
        };
        let budget = self.long_cores.take_turns(budget, may_pause);
        let result = catch_unwind(AssertUnwindSafe(|| work(&budget)));
        (result, mem::replace(&mut lock(&stage), Stage::Stopped))
    }

    /// Moves a task on at the end of a time slice, and says whether it is long.
    fn advance(self: &Arc<Self>, stage: &mut Stage, run_time: Duration, budget: &Budget) -> bool {
        if let Stage::Short(reserved) = stage
            && !budget.is_spent()
        {
            let free_slot = || Arc::clone(&self.long_slots).try_acquire_owned().ok();
            if let Some(slot) = reserved.take().or_else(free_slot)
                && self.replace_this_thread().is_ok()
            {
                *stage = Stage::Long { _slot: slot };
            } else if run_time >= TRIAL_TIME {
                *stage = Stage::Stopped;
                budget.cancel();
            }
        }
        matches!(stage, Stage::Long { .. })
    }

    fn replace_this_thread(self: &Arc<Self>) -> io::Result<()> {
        // Locked first, so that the count is right before the new thread can take a task.
        let mut queue = lock(&self.queue);
        self.add_thread()?;
        queue.running -= 1;
        Ok(())
    }

    fn add_thread(self: &Arc<Self>) -> io::Result<()> {
        let pool = Arc::clone(self);
        thread::Builder::new()
            .name("engine".to_owned())
            .stack_size(STACK_BYTES)
            .spawn(move || while pool.next_task()(&pool) {})
            .map(drop)
    }

    fn enqueue(&self, task: Task) -> Ticket<'_> {
        let mut queue = lock(&self.queue);
        let ahead = queue.waiting.len() + queue.running;
        queue.tickets += 1;
        let number = queue.tickets;
        queue.waiting.push_back((number, task));
        let has_idle_thread = queue.running < self.threads;
        drop(queue);
        if has_idle_thread {
            self.task_added.notify_one();
        }
        Ticket {
            pool: self,
            number,
            had_to_wait: ahead >= self.threads,
        }
    }

    /// Returns how many tasks are waiting.
    fn free_core(&self) -> usize {
        let mut queue = lock(&self.queue);
        queue.running -= 1;
        queue.waiting.len()
    }

    fn next_task(&self) -> Task {
        let mut queue = lock(&self.queue);
        loop {
            if let Some((_, task)) = queue.waiting.pop_front() {
                queue.running += 1;
                return task;
            }
            queue = (self.task_added.wait(queue)).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::sync::mpsc;

    use futures_util::FutureExt;
    use futures_util::future::join_all;

    use super::*;

    const LONG: Duration = Duration::from_secs(60);
    const SHORT: Duration = Duration::from_millis(10);

    fn until_cancelled(budget: &Budget) {
        while !budget.is_spent() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[tokio::test]
    async fn long_work_past_the_bound_starts_afresh_and_keeps_no_short_work_out() {
        let pool = Pool::start(1, 100).unwrap();
        let endless = (0..LONG_TASKS_PER_CORE).map(|_| pool.run(LONG, until_cancelled));
        let mut endless = Box::pin(join_all(endless));
        assert!((&mut endless).now_or_never().is_none());

        let calls = AtomicUsize::new(0);
        let mut extra = Box::pin(pool.run(LONG, move |budget| {
            let earlier_calls = calls.fetch_add(1, Ordering::Relaxed);
            if earlier_calls == 0 {
                until_cancelled(budget);
            }
            (earlier_calls, budget.is_spent())
        }));
        assert!((&mut extra).now_or_never().is_none());
        assert_eq!(pool.run(LONG, |_| 7).await, Ok(7));
        assert!((&mut extra).now_or_never().is_none());
        drop(endless);
        assert_eq!(extra.await, Ok((1, false)));
    }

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
        let held = Mutex::new(held);
        let (start, started) = mpsc::channel();
        let stuck = pool.run(SHORT, move |_| {
            start.send(()).is_ok() && lock(&held).recv().is_ok()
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
        let (release, held) = mpsc::channel::<()>();
        let held = Mutex::new(held);
        let first = pool.run(LONG, move |_| lock(&held).recv().is_err());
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
