//! The options for reading links, which every route that takes a puzzle has.

use pencilmark_engine::{GuidedImporter, Importer, LinkReading};
use serde::Deserialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::http::problem::Problem;

#[derive(Debug, Default, Deserialize, ToSchema)]
pub struct LinkOptions {
    /// Propose readings for what a link leaves unread. They count only if the result has one
    /// solution, which is the link's own if it states one.
    infer: Option<bool>,
    /// What the sentences and drawings mean that a refusal lists as `unread`.
    readings: Option<Vec<LinkReading>>,
}

impl LinkOptions {
    /// Takes them out of a request's options.
    pub fn take(options: &mut Map<String, Value>) -> Result<Self, Problem> {
        let own = ["infer", "readings"].map(|name| options.shift_remove_entry(name));
        let own: Self =
            serde_path_to_error::deserialize(Value::from_iter(own.into_iter().flatten()))
                .map_err(|error| super::options::mistyped(&error))?;
        for (index, reading) in own.readings.iter().flatten().enumerate() {
            let here = |error| Problem::from(error).under(&format!("/readings/{index}"));
            reading.validate().map_err(here)?;
        }
        Ok(own)
    }

    pub fn guide(&self, mut importer: Importer) -> GuidedImporter<'_> {
        importer.infer = self.infer.unwrap_or(false);
        importer.with_readings(self.readings.as_deref().unwrap_or_default())
    }
}
