//! `/techniques`.

use axum::Json;
use pencilmark_engine::TechniqueInfo;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::spec::Api;

pub fn register(api: Api) -> Api {
    api.route(routes!(techniques))
}

#[derive(Serialize, ToSchema)]
struct Techniques {
    /// By band, and within a band in study order.
    techniques: Vec<TechniqueInfo>,
}

/// List the techniques
///
/// These are the codes that cards, steps and the option `techniques` use.
#[utoipa::path(get, path = "/techniques", tag = "Service", responses(
    (status = 200, description = "Every technique that the grader knows.", body = Techniques),
))]
async fn techniques() -> Json<Techniques> {
    let techniques = pencilmark_engine::techniques();
    Json(Techniques { techniques })
}
