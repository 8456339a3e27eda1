//! What a batch does to each puzzle, and what it adds up.

use std::collections::BTreeMap;

use pencilmark_engine::{Budget, Error, Imported};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::http::request::Options;

pub trait Operation: 'static {
    type Options: Options;
    type Output: Serialize + ToSchema + Send;

    /// Whether to flag repeated puzzles, which can cost more than a quick operation itself.
    const FLAGS_DUPLICATES: bool;

    fn run(read: Imported, options: &Self::Options, budget: &Budget)
    -> Result<Self::Output, Error>;

    /// The keys of the output that a sheet has columns for.
    fn columns(options: &Self::Options) -> Vec<String>;

    /// How a sheet shows the value of one of those keys.
    fn cell(_key: &str, value: &Value) -> String {
        plain_cell(value)
    }

    /// Adds what is particular to this operation to the batch's summary.
    fn tally(_output: &Self::Output, _summary: &mut Summary) {}
}

/// The totals of a batch.
#[derive(Default, Serialize, ToSchema)]
#[schema(as = BatchSummary)]
pub struct Summary {
    /// The number of puzzles.
    pub total: u64,
    /// How many of them have an error in place of a result.
    pub failed: u64,
    /// How many cards fall in each band, by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bands: Option<BTreeMap<String, u64>>,
    /// With the option `levels`, how many cards fall in each, by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub levels: Option<BTreeMap<String, u64>>,
    /// How many cards list each technique in `contains`, by its name.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub techniques: Option<BTreeMap<String, u64>>,
}

/// Text as it is, nothing for null, and anything else as JSON.
pub fn plain_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}
