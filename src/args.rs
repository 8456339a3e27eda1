//! Kinds of value that both the service's settings and the commands' flags take.

use std::error::Error;
use std::fs;
use std::time::Duration;

use clap::builder::RangedU64ValueParser;
use pencilmark_engine::decode_text;
use serde::de::{DeserializeOwned, IntoDeserializer};

/// Far beyond any use, and far below what would overflow a clock.
const MAX_SECONDS: f64 = 1e9;

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds > 0.0 && seconds <= MAX_SECONDS => {
            Ok(Duration::from_secs_f64(seconds))
        }
        _ => Err("expected a positive number of seconds"),
    }
}

pub fn thread_count() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..=1024)
}

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Reads a flag's value as the service reads the option's.
pub fn keyword<T: DeserializeOwned>(word: &str) -> Result<T, serde::de::value::Error> {
    T::deserialize(word.into_deserializer())
}

/// Reads the JSON file that a flag names.
pub fn json_file<T: DeserializeOwned>(path: &str) -> Result<T, Box<dyn Error + Send + Sync>> {
    Ok(serde_json::from_str(&decode_text(&fs::read(path)?)?)?)
}
