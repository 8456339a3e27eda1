//! The HTTP service.

mod access;
mod app;
mod batch;
mod cards;
mod connections;
mod cors;
mod logs;
mod metrics;
mod middleware;
mod problem;
mod reply;
mod request;
mod routes;
mod server;
mod settings;
mod shedding;
mod spec;
mod upkeep;

pub use batch::{Sheet, SheetRow, distinct_names, identity_of};
pub use routes::{Rate as RateOperation, guarded_routes, openapi};
pub use server::serve;
pub use settings::{DEFAULT_LISTEN, Settings};
