//! Lets pages call the service: those of the operator's origins, and those that a key is for.

use std::time::Duration;

use axum::extract::{Request, State};
use axum::http::{HeaderValue, Method, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};
use tower_layer::Layer;
use tower_service::Service;

use super::app::App;
use super::middleware::REQUEST_ID;

#[derive(Clone)]
pub struct Cors {
    app: App,
    of_operator: Option<CorsLayer>,
    of_keys: CorsLayer,
}

impl Cors {
    pub fn new(app: &App, origins: &[HeaderValue]) -> Self {
        let allowed = match origins.iter().any(|origin| origin == "*") {
            true => AllowOrigin::any(),
            false => AllowOrigin::list(origins.iter().cloned()),
        };
        Self {
            app: App::clone(app),
            of_operator: (!origins.is_empty()).then(|| allowing(allowed)),
            of_keys: allowing(AllowOrigin::mirror_request()),
        }
    }
}

pub async fn apply(State(cors): State<Cors>, request: Request, next: Next) -> Response {
    let is_preflight = request.method() == Method::OPTIONS;
    let layer = match request.headers().get(header::ORIGIN) {
        Some(origin) if cors.app.gate.keys.has_origin(origin, is_preflight).await => {
            Some(cors.of_keys)
        }
        _ => cors.of_operator,
    };
    match layer {
        Some(layer) => layer.layer(next).call(request).await.into_response(),
        None => next.run(request).await,
    }
}

fn allowing(origins: AllowOrigin) -> CorsLayer {
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods(AllowMethods::mirror_request())
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([
            header::ETAG,
            header::LOCATION,
            header::RETRY_AFTER,
            REQUEST_ID,
        ])
        .max_age(Duration::from_secs(3600))
}
