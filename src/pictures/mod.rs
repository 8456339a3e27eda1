//! Turns the engine's pictures into files, for the service and the command line alike.

mod png;
mod render;

pub use self::render::{Format, RenderOptions, RenderError};
