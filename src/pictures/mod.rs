//! Turns the engine's pictures into files, for the service and the command line alike.

mod book;
mod pdf;
mod raster;
mod render;

use std::time::Duration;

use pencilmark_engine::{Budget, Error};
use serde::de::{DeserializeOwned, IntoDeserializer};

pub use self::book::BookOptions;
pub use self::render::{PictureFormat, RenderOptions};

/// Why there is no file.
#[derive(Debug, thiserror::Error)]
pub enum Fault {
    #[error(transparent)]
    Puzzle(#[from] Error),
    #[error("option '{name}': {message}")]
    Option { name: &'static str, message: String },
    #[error("{0}")]
    TooLarge(String),
    #[error("no answer in time")]
    OutOfTime(Duration),
    /// A bug of ours.
    #[error("{0}")]
    Encoding(String),
}

impl Fault {
    fn option(name: &'static str, message: impl Into<String>) -> Self {
        let message = message.into();
        Self::Option { name, message }
    }

    fn encoding(cause: impl ToString) -> Self {
        Self::Encoding(cause.to_string())
    }
}

/// Reads a flag's value as the service reads the option's.
fn word<T: DeserializeOwned>(word: &str) -> Result<T, serde::de::value::Error> {
    T::deserialize(word.into_deserializer())
}

fn check_time(budget: &Budget) -> Result<(), Fault> {
    if budget.is_spent() {
        return Err(Fault::OutOfTime(budget.elapsed()));
    }
    Ok(())
}
