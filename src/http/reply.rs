//! Successful responses.

use axum::http::header;
use axum::response::{IntoResponse, Response};
use serde::Serialize;

use super::problem::Problem;

pub const PDF: &str = "application/pdf";
pub const JSON: &str = "application/json";
pub const TEXT: &str = "text/plain; charset=utf-8";

/// A body that is not text, as the spec describes it.
#[derive(utoipa::ToSchema)]
#[schema(value_type = String, format = Binary, description = "The bytes of a file.")]
pub struct File(#[expect(dead_code, reason = "only its schema is used")] Vec<u8>);

pub fn to_json(value: &impl Serialize) -> Result<Vec<u8>, Problem> {
    serde_json::to_vec(value).map_err(|error| {
        tracing::error!(%error, "a result cannot be written as JSON");
        Problem::internal()
    })
}

pub fn with_type(content_type: &'static str, body: impl IntoResponse) -> Response {
    ([(header::CONTENT_TYPE, content_type)], body).into_response()
}
