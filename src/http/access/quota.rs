//! Each client's rate and requests in flight, on this replica.

use std::collections::HashMap;
use std::net::IpAddr;
use std::num::NonZeroU32;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::settings::AccessSettings;
use crate::http::problem::{Code, Problem};
use crate::sync::lock;

const MAX_CLIENTS: usize = 100_000;
const PRUNE_INTERVAL: Duration = Duration::from_secs(10);

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Client {
    Key(String),
    /// One of those who use a key in its site's pages.
    Visitor(String, IpAddr),
    Address(IpAddr),
    /// All the addresses that came while the table was full.
    Crowd,
}

pub struct Quotas {
    rate: Option<Rate>,
    most_in_flight: Option<u32>,
    table: Mutex<Table>,
}

#[derive(Clone, Copy)]
struct Rate {
    /// What one request costs.
    interval: Duration,
    /// How far ahead of the clock a client may spend.
    credit: Duration,
}

impl Rate {
    fn new(a_minute: NonZeroU32, burst: Option<NonZeroU32>) -> Self {
        let interval = Duration::from_secs(60) / a_minute.get();
        let credit = interval * (burst.unwrap_or(a_minute).get() - 1);
        Self { interval, credit }
    }
}

struct Table {
    usage: HashMap<Client, Usage>,
    pruned: Instant,
}

struct Usage {
    spent_until: Instant,
    in_flight: u32,
}

/// A request in flight.
pub struct InFlight {
    quotas: Arc<Quotas>,
    client: Client,
}

impl Quotas {
    pub fn new(settings: &AccessSettings) -> Self {
        let rate = (settings.rate_limit).map(|a_minute| Rate::new(a_minute, settings.rate_burst));
        Self {
            rate,
            most_in_flight: settings.max_concurrent.map(u32::from),
            table: Mutex::new(Table {
                usage: HashMap::new(),
                pruned: Instant::now(),
            }),
        }
    }

    /// `None` if there are no limits to keep track of. A key's `own_rate` replaces the service's.
    pub fn enter(
        self: &Arc<Self>,
        client: Client,
        own_rate: Option<NonZeroU32>,
    ) -> Result<Option<InFlight>, Problem> {
        let rate = own_rate
            .map(|a_minute| Rate::new(a_minute, None))
            .or(self.rate);
        if rate.is_none() && self.most_in_flight.is_none() {
            return Ok(None);
        }
        let now = Instant::now();
        let mut table = lock(&self.table);
        let client = table.place_for(client, now);
        let usage = table.usage.entry(client.clone()).or_insert(Usage {
            spent_until: now,
            in_flight: 0,
        });
        if let Some(most) = self.most_in_flight.filter(|&most| usage.in_flight >= most) {
            let detail = format!(
                "a client may have {most} requests in flight (the setting --max-concurrent)"
            );
            return Err(Problem::new(Code::RateLimited, detail));
        }
        if let Some(Rate { interval, credit }) = rate {
            let debt = usage.spent_until - now;
            if debt > credit {
                let detail = match own_rate {
                    Some(_) => "too many requests for this key",
                    None => "too many requests (the setting --rate-limit)",
                };
                return Err(Problem::new(Code::RateLimited, detail).retry_after(debt - credit));
            }
            usage.spent_until = now + debt + interval;
        }
        usage.in_flight += 1;
        let quotas = Arc::clone(self);
        Ok(Some(InFlight { quotas, client }))
    }
}

impl Table {
    fn place_for(&mut self, client: Client, now: Instant) -> Client {
        if now - self.pruned > PRUNE_INTERVAL {
            (self.usage).retain(|_, usage| usage.in_flight > 0 || usage.spent_until > now);
            self.pruned = now;
        }
        let is_full = self.usage.len() >= MAX_CLIENTS;
        match client {
            Client::Address(_) if is_full && !self.usage.contains_key(&client) => Client::Crowd,
            Client::Visitor(ref key, _) if is_full && !self.usage.contains_key(&client) => {
                Client::Key(key.clone())
            }
            client => client,
        }
    }
}

impl Drop for InFlight {
    fn drop(&mut self) {
        if let Some(usage) = lock(&self.quotas.table).usage.get_mut(&self.client) {
            usage.in_flight -= 1;
        }
    }
}
