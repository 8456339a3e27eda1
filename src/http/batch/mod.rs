//! Runs a single-puzzle operation over many puzzles and streams the results in input order.

mod items;
mod operation;
mod output;
mod run;
mod sender;
mod series;
mod sheet;
mod whole;

pub use self::items::{Items, Source, distinct_names};
pub use self::operation::{Operation, Summary, plain_cell};
pub use self::output::{CSV, Format, NDJSON};
pub use self::run::{Batch, identity_of};
pub use self::series::SeriesBatch;
pub use self::sheet::{SeriesSheet, Sheet, SheetRow};
pub use self::whole::{Runner, Whole, answer_whole};
