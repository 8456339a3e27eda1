//! `/healthz`.

use axum::Json;
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_axum::routes;

use crate::http::spec::Api;

pub fn register(api: Api) -> Api {
    api.route(routes!(health))
}

#[derive(Serialize, ToSchema)]
struct Health {
    /// Always `ok`.
    #[schema(example = "ok")]
    status: &'static str,
    /// The version of the service.
    version: &'static str,
}

/// Check that the service is alive
///
/// Needs no core, so it answers however busy they are.
#[utoipa::path(get, path = "/healthz", tag = "Service", responses(
    (status = 200, description = "The service is alive.", body = Health),
))]
async fn health() -> Json<Health> {
    Json(Health {
        status: "ok",
        version: env!("CARGO_PKG_VERSION"),
    })
}
