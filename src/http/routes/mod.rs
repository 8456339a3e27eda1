//! The routes: one file a resource, and one line each in `api`.

mod book;
mod calibrate;
mod count;
mod describe;
mod docs;
mod export;
mod generate;
mod health;
mod hint;
mod import;
mod jobs;
mod metrics;
mod playground;
mod rate;
mod render;
mod review;
mod solve;
mod techniques;
mod verify;

pub use self::rate::Rate;
use axum::Router;
use axum::http::{Method, Uri};
use serde_json::Value;

pub use self::jobs::JobWork;
use super::access::is_open;
use super::app::App;
use super::problem::{Code, Problem};
use super::spec::Api;

fn api() -> Api {
    let resources = [
        rate::register,
        solve::register,
        count::register,
        review::register,
        generate::register,
        verify::register,
        hint::register,
        describe::register,
        import::register,
        export::register,
        render::register,
        calibrate::register,
        book::register,
        jobs::register,
        techniques::register,
        health::register,
        metrics::register,
    ];
    (resources.into_iter()).fold(Api::new(), |api, register| register(api))
}

pub fn router() -> Router<App> {
    let (router, spec) = api().finish();
    router
        .merge(docs::router(&spec))
        .merge(playground::router())
        .fallback(not_found)
        .method_not_allowed_fallback(method_not_allowed)
}

/// The OpenAPI spec.
pub fn openapi() -> Value {
    api().finish().1
}

/// The paths that a key can be limited to.
pub fn guarded_routes() -> Vec<String> {
    let spec = openapi();
    let paths = spec["paths"]
        .as_object()
        .into_iter()
        .flat_map(|paths| paths.keys());
    paths
        .filter(|path| !is_open(path) && !path.contains('{'))
        .cloned()
        .collect()
}

async fn not_found(uri: Uri) -> Problem {
    Problem::no_route(uri.path())
}

async fn method_not_allowed(method: Method, uri: Uri) -> Problem {
    let path = uri.path();
    let detail = format!("{path} does not take {method}; the Allow header lists what it takes");
    Problem::new(Code::MethodNotAllowed, detail)
}
