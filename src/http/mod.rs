//! The HTTP service.

mod app;
mod batch;
mod middleware;
mod problem;
mod reply;
mod request;
mod routes;
mod server;
mod settings;
mod spec;

pub use routes::openapi;
pub use server::serve;
pub use settings::{DEFAULT_LISTEN, Settings};
