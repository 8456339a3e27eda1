//! Turns the engine's pictures into files, for the service and the command line alike.

pub mod book;
mod error;
mod pdf;
mod raster;
mod render;

pub use self::error::PictureError;
pub use self::render::{PictureFormat, RenderOptions, StepsOptions};
