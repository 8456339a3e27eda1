//! Turns the engine's pictures into files, for the service and the command line alike.

mod raster;
mod render;

use std::time::Duration;

use pencilmark_engine::{Budget, Error};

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

fn check_time(budget: &Budget) -> Result<(), Fault> {
    if budget.is_spent() {
        return Err(Fault::OutOfTime(budget.elapsed()));
    }
    Ok(())
}
