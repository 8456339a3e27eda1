//! Holds a request to the routes and origins of its key.

use axum::extract::{MatchedPath, Request};
use axum::http::{HeaderMap, header};

use super::secrecy;
use crate::http::problem::{Code, Problem};
use crate::store::KeyLimits;

pub fn check(limits: &KeyLimits, request: &Request) -> Result<(), Problem> {
    let forbidden = |detail: String| Err(Problem::new(Code::Forbidden, detail));
    let is_own = |origin: &str| limits.origins.iter().any(|own| own == origin);
    if !limits.origins.is_empty() && !origin_of(request.headers()).is_some_and(is_own) {
        return forbidden("this key works only in the pages of its own sites".to_owned());
    }
    // A path that is no route gets its usual answer.
    let Some(path) = request.extensions().get::<MatchedPath>() else {
        return Ok(());
    };
    let path = path.as_str();
    if !limits.routes.is_empty() && !limits.routes.iter().any(|route| covers(route, path)) {
        let routes = limits.routes.join(", ");
        return forbidden(format!("this key may only call {routes}"));
    }
    if limits.no_solutions && !secrecy::can_withhold(request.method(), path) {
        return Err(secrecy::refusal(&format!("{} {path}", request.method())));
    }
    Ok(())
}

/// `/jobs` covers the routes of each job, but `/rate` does not cover its batch.
fn covers(route: &str, path: &str) -> bool {
    let rest = path.strip_prefix(route);
    rest.is_some_and(|rest| rest.is_empty() || rest.starts_with("/{"))
}

/// A browser sends no `Origin` for an image, or with a GET to the page's own site.
fn origin_of(headers: &HeaderMap) -> Option<&str> {
    if let Some(origin) = headers.get(header::ORIGIN) {
        return origin.to_str().ok();
    }
    let page = headers.get(header::REFERER)?.to_str().ok()?;
    let path = page.match_indices('/').nth(2);
    Some(path.map_or(page, |(start, _)| &page[..start]))
}
