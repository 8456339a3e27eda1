//! Hands results to the async threads, several at a time while work is waiting.
//!
//! Where an async thread shares a core with the engine, waking it for each easy card costs a good
//! part of what the card does.

use std::mem;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::timeout;

use crate::sync::lock;

/// How long a result may wait for others.
const LONGEST_HOLD: Duration = Duration::from_millis(4);

type Delivery = Box<dyn FnOnce() + Send>;

#[derive(Default)]
pub struct Outbox {
    held: Mutex<Held>,
    changed: Notify,
}

#[derive(Default)]
struct Held {
    deliveries: Vec<Delivery>,
    is_due: bool,
}

impl Outbox {
    pub fn start() -> Arc<Self> {
        let outbox = Arc::<Self>::default();
        tokio::spawn(Arc::clone(&outbox).deliver_held());
        outbox
    }

    /// Calls `deliver` now or soon. `backlog` tasks are waiting for a core. Fewer results than that
    /// are held back, so the cores have work until those clients send more.
    pub fn send(&self, backlog: usize, deliver: impl FnOnce() + Send + 'static) {
        let mut held = lock(&self.held);
        let is_first = held.deliveries.is_empty();
        let is_due = held.deliveries.len() + 1 >= backlog;
        if is_first && is_due {
            drop(held);
            return deliver();
        }
        held.deliveries.push(Box::new(deliver));
        held.is_due |= is_due;
        drop(held);
        if is_first || is_due {
            self.changed.notify_one();
        }
    }

    async fn deliver_held(self: Arc<Self>) {
        loop {
            self.changed.notified().await;
            let until_due = async {
                while !lock(&self.held).is_due {
                    self.changed.notified().await;
                }
            };
            timeout(LONGEST_HOLD, until_due).await.unwrap_or_default();
            let held = mem::take(&mut *lock(&self.held));
            held.deliveries.into_iter().for_each(|deliver| deliver());
        }
    }
}

#[cfg(test)]
mod tests {
    use tokio::sync::oneshot;

    use super::*;

    #[tokio::test]
    async fn a_result_is_held_only_behind_a_backlog_and_needs_no_other_to_follow() {
        let outbox = Outbox::start();
        let send = |backlog| {
            let (sender, receiver) = oneshot::channel();
            outbox.send(backlog, move || sender.send(backlog).unwrap());
            receiver
        };
        assert_eq!(send(0).try_recv(), Ok(0));
        for _ in 0..3 {
            let mut held = send(100);
            assert!(held.try_recv().is_err());
            assert_eq!(held.await, Ok(100));
        }
    }
}
