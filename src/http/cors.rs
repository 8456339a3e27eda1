//! Lets pages call the service: those of the operator's origins, and those that a key is for.

use std::time::Duration;

use axum::http::{HeaderMap, HeaderValue, Method, header};
use tower_http::cors::{AllowHeaders, AllowMethods, AllowOrigin, CorsLayer};

use super::app::App;
use super::middleware::REQUEST_ID;

pub struct Cors {
    of_operator: Option<CorsLayer>,
    of_keys: CorsLayer,
}

impl Cors {
    pub fn new(origins: &[HeaderValue]) -> Self {
        let allowed = match origins.iter().any(|origin| origin == "*") {
            true => AllowOrigin::any(),
            false => AllowOrigin::list(origins.iter().cloned()),
        };
        Self {
            of_operator: (!origins.is_empty()).then(|| allowing(allowed)),
            of_keys: allowing(AllowOrigin::mirror_request()),
        }
    }

    pub async fn layer_for(
        &self,
        app: &App,
        method: &Method,
        headers: &HeaderMap,
    ) -> Option<&CorsLayer> {
        let is_preflight = method == Method::OPTIONS;
        match headers.get(header::ORIGIN) {
            Some(origin) if app.gate.keys.has_origin(origin, is_preflight).await => {
                Some(&self.of_keys)
            }
            _ => self.of_operator.as_ref(),
        }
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
