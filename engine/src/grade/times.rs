//! How players' times spread around the median.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::effort::{Spread, shown};

/// The distribution of solving times, whose median is the card's `time`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct TimeDistribution {
    /// Always `lognormal`.
    #[serde(rename = "type")]
    pub kind: &'static str,
    /// The standard deviation of the logarithm of the time, from player to player.
    pub sigma_players: f64,
    /// The standard deviation of the logarithm of the error in `time` itself.
    pub sigma_model: f64,
}

impl From<Spread> for TimeDistribution {
    fn from(spread: Spread) -> Self {
        Self {
            kind: "lognormal",
            sigma_players: spread.sigma_players,
            sigma_model: spread.sigma_model,
        }
    }
}

impl TimeDistribution {
    pub(super) fn mean(self, median: f64) -> f64 {
        shown(median * libm::exp(self.sigma_players * self.sigma_players / 2.0))
    }

    /// The minutes within which `percent` of players finish.
    pub(super) fn percentile(self, median: f64, percent: u8) -> f64 {
        let deviations = normal_quantile(f64::from(percent) / 100.0);
        shown(median * libm::exp(self.sigma_players * deviations))
    }
}

/// By Newton's method, which from 0 closes in on the answer from one side.
fn normal_quantile(share: f64) -> f64 {
    use std::f64::consts::{SQRT_2, TAU};
    (0..10).fold(0.0, |z: f64, _| {
        let below = (1.0 + libm::erf(z / SQRT_2)) / 2.0;
        let density = libm::exp(-z * z / 2.0) / TAU.sqrt();
        z + (share - below) / density
    })
}

const PERCENTILE_PREFIX: &str = "time_p";

/// The percentage of a key from `time_p1` to `time_p99`.
pub(super) fn percent_of(key: &str) -> Option<u8> {
    let digits = key.strip_prefix(PERCENTILE_PREFIX)?;
    let percent = digits.parse().ok().filter(|n| (1..=99).contains(n));
    percent.filter(|_| !digits.starts_with(['0', '+']))
}

pub(super) fn as_percentile_keys<S: Serializer>(
    minutes: &BTreeMap<u8, Option<f64>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let entries = minutes.iter();
    serializer.collect_map(
        entries.map(|(percent, minutes)| (format!("{PERCENTILE_PREFIX}{percent}"), minutes)),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quantiles_match_the_tables() {
        for (share, z) in [
            (0.01, -2.326348),
            (0.5, 0.0),
            (0.8, 0.841621),
            (0.99, 2.326348),
        ] {
            assert!((normal_quantile(share) - z).abs() < 1e-6, "{share}");
        }
    }

    #[test]
    fn a_percentile_has_one_spelling() {
        assert_eq!(["time_p1", "time_p99"].map(percent_of), [Some(1), Some(99)]);
        for key in [
            "time_p0",
            "time_p100",
            "time_p08",
            "time_p+8",
            "time_p",
            "time_p5.5",
        ] {
            assert_eq!(percent_of(key), None, "{key}");
        }
    }
}
