//! Spaces the requests to one site.

use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::{Instant, sleep};

use super::FetchError;
use super::sites::Site;
use crate::sync::lock;

/// How many requests may wait for one site.
const LONGEST_LINE: usize = 64;

pub struct Pace {
    pub site: Site,
    places: Semaphore,
    /// One request at a time, in order of asking.
    turn: Semaphore,
    history: Mutex<History>,
}

#[derive(Default)]
struct History {
    last_request: Option<Instant>,
    closed_until: Option<Instant>,
}

/// Leave to make one request. The next gap starts when this is dropped.
pub struct Turn<'a> {
    pace: &'a Pace,
    _permit: SemaphorePermit<'a>,
}

impl Pace {
    pub fn new(site: Site) -> Self {
        Self {
            site,
            places: Semaphore::new(LONGEST_LINE),
            turn: Semaphore::new(1),
            history: Mutex::default(),
        }
    }

    /// Waits for a turn, unless that would clearly take until after `deadline`.
    pub async fn wait(
        &self,
        crawl_delay: Duration,
        deadline: Instant,
    ) -> Result<Turn<'_>, FetchError> {
        let gap = self.site.gap.max(crawl_delay);
        let busy = |wait| FetchError::Busy {
            host: self.site.host,
            wait,
        };
        let _place = self.places.try_acquire().map_err(|_| busy(gap))?;
        let permit = self.turn.acquire().await.map_err(|_| busy(gap))?;
        loop {
            let wait = self.time_to_wait(gap);
            if wait.is_zero() {
                return Ok(Turn {
                    pace: self,
                    _permit: permit,
                });
            }
            if Instant::now() + wait >= deadline {
                return Err(busy(wait));
            }
            sleep(wait).await;
        }
    }

    fn time_to_wait(&self, gap: Duration) -> Duration {
        let history = lock(&self.history);
        let due = (history.last_request.map(|last| last + gap)).max(history.closed_until);
        due.map_or(Duration::ZERO, |due| due - Instant::now())
    }
}

impl Turn<'_> {
    /// Ends the turn. `pause` is the site's `Retry-After`.
    pub fn end(self, pause: Option<Duration>) {
        lock(&self.pace.history).closed_until = pause.map(|pause| Instant::now() + pause);
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        lock(&self.pace.history).last_request = Some(Instant::now());
    }
}
