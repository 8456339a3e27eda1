//! A parallel map that keeps its input's order in bounded memory.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};
use std::{iter, thread};

use crate::sync::lock;

/// The stack of every thread that runs the engine, whose searches recurse once per guess.
pub const STACK_BYTES: usize = 16 << 20;

/// How far, per thread, work may run ahead of a slow item whose result is due first.
const LOOKAHEAD_PER_THREAD: usize = 256;

/// A batch that takes longer than this gains nothing from its size.
const LONGEST_BATCH: Duration = Duration::from_micros(200);
const MOST_IN_BATCH: usize = 32;

/// Like [`for_each`], for items that may be done in less time than a thread takes to get one. While
/// they are, each thread takes several at once, so a result may wait for a few items after it.
pub fn for_each_batched<T: Send, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(&T) -> R + Sync,
    mut deliver: impl FnMut(&T, R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (mut items, size) = (items.fuse(), AtomicUsize::new(1));
    let batches = iter::from_fn(|| {
        let size = size.load(Ordering::Relaxed);
        let mut batch = Vec::with_capacity(size);
        batch.extend(items.by_ref().take(size));
        (!batch.is_empty()).then_some(batch)
    });
    let work_on_batch = |batch: Vec<T>| {
        let started = Instant::now();
        let results = Vec::from_iter(batch.iter().map(&work));
        let next_size = match started.elapsed() < LONGEST_BATCH {
            true => MOST_IN_BATCH.min(batch.len() + 1),
            false => batch.len().div_ceil(4),
        };
        size.store(next_size, Ordering::Relaxed);
        (batch, results)
    };
    for_each(batches, threads, work_on_batch, |(batch, results)| {
        (batch.iter().zip(results)).try_for_each(|(item, result)| deliver(item, result))
    })
}

/// Calls `work` on each item from `threads` threads, and `deliver` on each result in the items'
/// order. Stops at the first error from `deliver` and returns it.
pub fn for_each<T, R: Send, E: Send>(
    items: impl Iterator<Item = T> + Send,
    threads: usize,
    work: impl Fn(T) -> R + Sync,
    deliver: impl FnMut(R) -> Result<(), E> + Send,
) -> Result<(), E> {
    let line = Line {
        items: Mutex::new(items.fuse().enumerate()),
        output: Mutex::new(Output {
            deliver,
            delivered: 0,
            waiting: VecDeque::new(),
            sleepers: 0,
            error: None,
            stopped: false,
        }),
        advanced: Condvar::new(),
        lead: threads.saturating_mul(LOOKAHEAD_PER_THREAD),
    };
    thread::scope(|scope| {
        for _ in 1..threads {
            let helper = thread::Builder::new().stack_size(STACK_BYTES);
            // If the system has no thread to spare, those that did start do all the work.
            let _ = helper.spawn_scoped(scope, || line.run_all(&work));
        }
        line.run_all(&work);
    });
    lock(&line.output).error.take().map_or(Ok(()), Err)
}

struct Line<I, D, R, E> {
    items: Mutex<I>,
    output: Mutex<Output<D, R, E>>,
    advanced: Condvar,
    lead: usize,
}

struct Output<D, R, E> {
    deliver: D,
    delivered: usize,
    /// The results from index `delivered` on; `None` where one is still being worked out.
    waiting: VecDeque<Option<R>>,
    sleepers: usize,
    error: Option<E>,
    stopped: bool,
}

impl<T, I, D, R, E> Line<I, D, R, E>
where
    I: Iterator<Item = (usize, T)>,
    D: FnMut(R) -> Result<(), E>,
{
    fn run_all(&self, work: impl Fn(T) -> R) {
        // Without this, the others would wait for ever for a panicked thread's result.
        let _stop_others = OnPanic(|| {
            lock(&self.output).stopped = true;
            self.advanced.notify_all();
        });
        while let Some((index, item)) = self.next_item() {
            if !self.submit_result(index, work(item)) {
                break;
            }
        }
    }

    fn next_item(&self) -> Option<(usize, T)> {
        lock(&self.items).next()
    }

    /// Waits while too many results are held back. Returns whether to go on.
    fn submit_result(&self, index: usize, result: R) -> bool {
        let mut output = lock(&self.output);
        output.accept(index, result);
        if output.sleepers > 0 {
            self.advanced.notify_all();
        }
        while output.waiting.len() > self.lead && !output.stopped {
            output.sleepers += 1;
            output = (self.advanced.wait(output)).unwrap_or_else(PoisonError::into_inner);
            output.sleepers -= 1;
        }
        !output.stopped
    }
}

impl<D: FnMut(R) -> Result<(), E>, R, E> Output<D, R, E> {
    fn accept(&mut self, index: usize, result: R) {
        let slot = index - self.delivered;
        if self.waiting.len() <= slot {
            self.waiting.resize_with(slot + 1, || None);
        }
        self.waiting[slot] = Some(result);
        while !self.stopped
            && let Some(due) = self.waiting.front_mut().and_then(Option::take)
        {
            self.waiting.pop_front();
            self.delivered += 1;
            self.error = (self.deliver)(due).err();
            self.stopped = self.error.is_some();
        }
    }
}

struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if thread::panicking() {
            (self.0)();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slow_item_keeps_its_place_and_bounds_the_work_done_ahead() {
        let started = AtomicUsize::new(0);
        let mut results = Vec::new();
        let work = |item: usize| {
            started.fetch_add(1, Ordering::SeqCst);
            if item == 0 {
                thread::sleep(Duration::from_millis(50));
                assert!(started.load(Ordering::SeqCst) <= 3 * LOOKAHEAD_PER_THREAD + 3);
            }
            item
        };
        let outcome: Result<(), ()> = for_each(0..5000, 3, work, |item| {
            results.push(item);
            Ok(())
        });
        assert_eq!(outcome, Ok(()));
        assert_eq!(results, Vec::from_iter(0..5000));
    }

    #[test]
    fn an_error_in_delivery_ends_an_endless_input() {
        let deliver = |item: u64| if item < 100 { Ok(()) } else { Err(item) };
        assert_eq!(for_each(0.., 3, |item| item, deliver), Err(100));
    }

    #[test]
    #[should_panic]
    fn a_panic_ends_every_thread() {
        let _ = for_each(0_u64.., 3, |item| assert_ne!(item, 5), Ok::<(), ()>);
    }
}
