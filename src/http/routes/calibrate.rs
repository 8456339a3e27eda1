//! `/calibrate`.

use axum::extract::{Request, State};
use axum::response::Response;
use pencilmark_engine::{Budget, Measure, Parameters};
use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::calibration::{Calibration, MOST_RECORDS, Record};
use crate::http::app::App;
use crate::http::batch::{Items, Runner, Whole, answer_whole};
use crate::http::problem::{Code, Problem};
use crate::http::reply;
use crate::http::request::{LinkOptions, Options, Sent, Subject};
use crate::http::settings::Limits;
use crate::http::spec::{Api, EXAMPLE_PUZZLE, SMALL_EXAMPLE_PUZZLE};

pub fn register(api: Api) -> Api {
    let example = json!({"records": [
        {"puzzle": SMALL_EXAMPLE_PUZZLE, "label": "Gentle"},
        {"puzzle": EXAMPLE_PUZZLE, "label": "Tough"},
    ]});
    api.collection_route::<CalibrateOptions>(routes!(calibrate), example)
}

#[derive(Deserialize, ToSchema)]
pub struct CalibrateOptions {
    /// What the levels go by; by default, whichever agrees better with the labels.
    by: Option<Measure>,
    /// The parameters to start from, such as those of an earlier calibration.
    parameters: Option<Parameters>,
}

impl Options for CalibrateOptions {}

/// Learn a publisher's own scale
///
/// From labelled puzzles it finds `levels`, and the puzzles that are misgraded. From players' times
/// it finds `parameters`. Nothing is stored: send either with later requests. `max_seconds` covers
/// the whole calibration.
#[utoipa::path(post, path = "/calibrate", tag = "Batches", responses(
    (status = 200, description = "The scale.", body = Calibration),
))]
async fn calibrate(State(app): State<App>, request: Request) -> Result<Response, Problem> {
    let calibration = answer_whole::<CalibrateOptions>(request, app).await?;
    Ok(reply::with_type(reply::JSON, reply::to_json(&calibration)?))
}

impl Whole for CalibrateOptions {
    const SUBJECT: Subject = Subject::Records;
    type Parts = Items;
    type Output = Calibration;

    fn split(sent: Sent, _: &str, limits: &Limits, budget: &Budget) -> Result<Items, Problem> {
        // A list of records is itself a file of them.
        let file = match sent {
            Sent::Member(json) => {
                Sent::Body(serde_json::from_str(json.get()).unwrap_or_else(|_| json.to_string()))
            }
            file => file,
        };
        let items = Items::split(file, limits, budget)?;
        if items.sources.len() > MOST_RECORDS {
            let detail = format!("a calibration takes at most {MOST_RECORDS} records");
            return Err(Problem::new(Code::TooLarge, detail));
        }
        Ok(items)
    }

    fn make(
        &self,
        items: Items,
        links: &LinkOptions,
        runner: &Runner,
    ) -> Result<Calibration, Problem> {
        let mut outcomes = Vec::new();
        runner.for_each(
            &items,
            links,
            |puzzle, row, budget| Ok(Record::new(puzzle, row, budget)?),
            |outcome| {
                outcomes.push(outcome.map_err(|problem| json!(problem)));
                Ok(())
            },
        )?;
        let parameters = self.parameters.as_ref().unwrap_or(Parameters::in_use());
        runner.compute(|budget| Ok(Calibration::of(outcomes, self.by, parameters, budget)?))
    }
}
