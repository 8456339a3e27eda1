//! Counts what the service does, and writes it in Prometheus's text format.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use crate::sync::lock;

/// The upper bounds of the latency buckets, in seconds.
const BOUNDS: [f64; 16] = [
    0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0, 10.0, 30.0,
    300.0,
];

#[derive(Default)]
pub struct Counter(AtomicU64);

impl Counter {
    pub fn add_one(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn get(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Requests by route. A route is one of the router's patterns, so there are few, and no client's
/// text becomes a label.
#[derive(Default)]
pub struct Requests(Mutex<BTreeMap<String, Route>>);

#[derive(Clone, Default)]
struct Route {
    by_status: BTreeMap<u16, u64>,
    /// How many took at most each of `BOUNDS`.
    within: [u64; BOUNDS.len()],
    seconds: f64,
}

impl Requests {
    pub fn record(&self, route: &str, status: u16, latency: Duration) {
        let seconds = latency.as_secs_f64();
        let mut routes = lock(&self.0);
        let route = routes.entry(route.to_owned()).or_default();
        *route.by_status.entry(status).or_default() += 1;
        route.seconds += seconds;
        for (count, bound) in route.within.iter_mut().zip(BOUNDS) {
            *count += u64::from(seconds <= bound);
        }
    }

    pub fn write(&self, page: &mut Exposition) {
        let routes = lock(&self.0).clone();
        page.family("requests_total", "counter", "Requests answered.");
        for (name, route) in &routes {
            for (status, count) in &route.by_status {
                page.sample(&format!(r#"{{route="{name}",status="{status}"}}"#), count);
            }
        }
        page.family(
            "request_duration_seconds",
            "histogram",
            "Time until the answer starts.",
        );
        for (name, route) in &routes {
            let total: u64 = route.by_status.values().sum();
            for (count, bound) in route.within.iter().zip(BOUNDS) {
                page.sample(&format!(r#"_bucket{{route="{name}",le="{bound}"}}"#), count);
            }
            page.sample(&format!(r#"_bucket{{route="{name}",le="+Inf"}}"#), total);
            page.sample(&format!(r#"_sum{{route="{name}"}}"#), route.seconds);
            page.sample(&format!(r#"_count{{route="{name}"}}"#), total);
        }
    }
}

#[derive(Default)]
pub struct Exposition {
    pub text: String,
    family: String,
}

impl Exposition {
    pub fn family(&mut self, name: &str, kind: &str, help: &str) -> &mut Self {
        let name = format!("pencilmark_{name}");
        self.text += &format!("# HELP {name} {help}\n# TYPE {name} {kind}\n");
        self.family = name;
        self
    }

    /// `suffix` follows the name of the latest family: its labels, if it has any.
    pub fn sample(&mut self, suffix: &str, value: impl Display) -> &mut Self {
        self.text += &format!("{}{suffix} {value}\n", self.family);
        self
    }
}
