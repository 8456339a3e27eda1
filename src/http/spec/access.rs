//! The spec's account of keys and rate limits.

use serde_json::{Value, json};

use super::input::problem_response;
use super::merge;
use crate::http::access::is_open;

pub fn describe(spec: &mut Value) {
    spec["components"]["securitySchemes"] = json!({
        "bearer": {"type": "http", "scheme": "bearer", "description": "An API key."},
        "header": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
    });
    let members = json!({
        "security": [{}, {"bearer": []}, {"header": []}],
        "responses": {
            "401": problem_response("`unauthorized`: the key is wrong, or the operator requires one."),
            "429": problem_response("`rate_limited`: try again after `Retry-After` seconds."),
        },
    });
    let paths = spec["paths"].as_object_mut().into_iter().flatten();
    let guarded = paths.filter(|(path, _)| !is_open(path));
    for (_, operation) in guarded
        .filter_map(|(_, item)| item.as_object_mut())
        .flatten()
    {
        merge(operation, members.clone());
    }
}
