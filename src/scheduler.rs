//! Lets short work pass long work.
//!
//! Work starts on one set of cores. If it outlasts a time slice, it moves to a second set, where it
//! takes turns with the other long work. Both happen when it polls its budget. While both sets are
//! busy, the operating system shares the machine between them.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};

use pencilmark_engine::Budget;

use crate::sync::lock;

const TIME_SLICE: Duration = Duration::from_millis(10);

/// How often a paused thread looks whether its budget is spent.
const WAKE_INTERVAL: Duration = Duration::from_millis(20);

/// How many pieces of long work may share a core. Each keeps its thread and its memory meanwhile.
pub const LONG_TASKS_PER_CORE: usize = 8;

/// Cancels a budget when whoever waits for the result goes away.
pub struct CancelOnDrop(pub Budget);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}

pub async fn until_spent(budget: &Budget) {
    while !budget.is_spent() {
        tokio::time::sleep(WAKE_INTERVAL).await;
    }
}

/// Both sets of cores, for work that has a thread of its own.
pub struct Scheduler {
    short: Arc<Cores>,
    long: Arc<Cores>,
}

impl Scheduler {
    pub fn new(cores: usize) -> Self {
        Self {
            short: Cores::new(cores),
            long: Cores::new(cores),
        }
    }

    pub fn cores(&self) -> usize {
        self.short.count
    }

    /// Blocks until a core is free, and does `work` on it. `None` if `budget` is spent before.
    pub fn run<T>(&self, budget: &Budget, work: impl FnOnce(&Budget) -> T) -> Option<T> {
        budget.check().ok()?;
        let mut first_core = Some(self.short.acquire(budget)?);
        let move_on = move |_| {
            first_core.take();
            true
        };
        Some(work(&self.long.take_turns(budget, move_on)))
    }
}

/// A semaphore for threads: first come, first served.
pub struct Cores {
    count: usize,
    queue: Mutex<Queue>,
}

#[derive(Default)]
struct Queue {
    busy: usize,
    /// A thread that is taken off this has been given a core.
    waiting: VecDeque<Thread>,
}

/// Passes to the next thread when dropped.
struct Core(Arc<Cores>);

impl Cores {
    pub fn new(count: usize) -> Arc<Self> {
        let queue = Mutex::default();
        Arc::new(Self { count, queue })
    }

    pub fn busy(&self) -> usize {
        lock(&self.queue).busy
    }

    /// `budget` for work that takes turns on these cores once its first slice is over.
    ///
    /// `may_pause` is asked after each slice, with the time that the work has run. The limit of a
    /// share of the new budget counts only that time; the deadline of `budget` itself stays.
    pub fn take_turns(
        self: &Arc<Self>,
        budget: &Budget,
        may_pause: impl FnMut(Duration) -> bool + Send + 'static,
    ) -> Budget {
        let started = Instant::now();
        let first_slice_end = started + TIME_SLICE;
        let turns = Mutex::new(Turns {
            cores: Arc::clone(self),
            core: None,
            budget: budget.clone(),
            may_pause,
            started,
            slice_end: first_slice_end,
            paused: Duration::ZERO,
        });
        // Most work ends in its first slice, and so never takes the lock.
        budget.with_clock(move || match Instant::now() {
            now if now < first_slice_end => now,
            now => lock(&turns).poll(now),
        })
    }

    /// `None` if `budget` is spent before a core comes free.
    fn acquire(self: &Arc<Self>, budget: &Budget) -> Option<Core> {
        let mut queue = lock(&self.queue);
        if queue.busy < self.count {
            queue.busy += 1;
            return Some(Core(Arc::clone(self)));
        }
        queue.waiting.push_back(thread::current());
        let this = thread::current().id();
        while let Some(position) = (queue.waiting.iter()).rposition(|other| other.id() == this) {
            if budget.is_spent() {
                queue.waiting.remove(position);
                return None;
            }
            drop(queue);
            thread::park_timeout(WAKE_INTERVAL);
            queue = lock(&self.queue);
        }
        Some(Core(Arc::clone(self)))
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        let mut queue = lock(&self.0.queue);
        match queue.waiting.pop_front() {
            Some(next) => next.unpark(),
            None => queue.busy -= 1,
        }
    }
}

/// The clock of one piece of work.
struct Turns<F> {
    cores: Arc<Cores>,
    core: Option<Core>,
    budget: Budget,
    may_pause: F,
    started: Instant,
    slice_end: Instant,
    paused: Duration,
}

impl<F: FnMut(Duration) -> bool> Turns<F> {
    fn poll(&mut self, now: Instant) -> Instant {
        if now < self.slice_end {
            return now - self.paused;
        }
        if (self.may_pause)(now - self.paused - self.started) {
            self.core.take();
            // Work whose budget is spent goes on without a core, to hand in what it has.
            self.core = self.cores.acquire(&self.budget);
        }
        let resumed = Instant::now();
        self.slice_end = resumed + TIME_SLICE;
        self.paused = match self.budget.is_spent() {
            true => Duration::ZERO,
            false => self.paused + (resumed - now),
        };
        resumed - self.paused
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    fn poll_until_spent(budget: &Budget) {
        while !budget.is_spent() {
            thread::sleep(Duration::from_millis(1));
        }
    }

    #[test]
    fn endless_work_lets_both_short_and_long_work_finish() {
        let (scheduler, budget) = (Scheduler::new(1), Budget::unlimited());
        let (start, started) = mpsc::channel();
        thread::scope(|scope| {
            let _cancel = CancelOnDrop(budget.clone());
            scope.spawn(|| {
                let endless = |budget: &Budget| start.send(()).map(|()| poll_until_spent(budget));
                scheduler.run(&budget, endless)
            });
            started.recv().unwrap();
            assert_eq!(scheduler.run(&budget, |_| 7), Some(7));
            let long = |budget: &Budget| poll_until_spent(&budget.share(5 * TIME_SLICE));
            assert_eq!(scheduler.run(&budget, long), Some(()));
        });
        assert_eq!([scheduler.short.busy(), scheduler.long.busy()], [0, 0]);
    }

    #[test]
    fn a_pause_does_not_count_against_a_share() {
        let (cores, whole) = (Cores::new(1), Budget::unlimited());
        let taken = cores.acquire(&whole);
        let budget = cores.take_turns(&whole, |_| true);
        thread::sleep(TIME_SLICE);
        let pause = 10 * TIME_SLICE;
        thread::scope(|scope| {
            scope.spawn(|| {
                while lock(&cores.queue).waiting.is_empty() {
                    thread::sleep(TIME_SLICE);
                }
                thread::sleep(pause);
                drop(taken);
            });
            assert!(!budget.is_spent());
        });
        let counted = budget.elapsed();
        let uncounted = whole.elapsed() - counted;
        assert!(uncounted >= pause);
    }

    #[test]
    fn paused_work_wakes_at_its_deadline() {
        let cores = Cores::new(1);
        let _taken = cores.acquire(&Budget::unlimited());
        poll_until_spent(&cores.take_turns(&Budget::within(5 * TIME_SLICE), |_| true));
        assert!(lock(&cores.queue).waiting.is_empty());
    }
}
