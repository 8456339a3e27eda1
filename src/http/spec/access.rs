//! The spec's account of keys and rate limits.

use serde_json::{Value, json};

use super::input::problem_response;
use super::parts::merge;
use crate::http::access::is_open;

pub fn describe(spec: &mut Value) {
    spec["components"]["securitySchemes"] = json!({
        "bearer": {"type": "http", "scheme": "bearer", "description": "An API key."},
        "header": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
        "query": {"type": "apiKey", "in": "query", "name": "key", "description": "Only in a GET, as for an image."},
    });
    spec["security"] = json!([{}, {"bearer": []}, {"header": []}]);
    let open = json!({"security": []});
    let guarded = json!({
        "responses": {
            "401": problem_response("`unauthorized`: the key is wrong, or the operator requires one."),
            "403": problem_response("`forbidden`: the key is not for this route or origin, or gets no solutions."),
            "429": problem_response("`rate_limited`: try again after `Retry-After` seconds."),
        },
    });
    let paths = spec["paths"].as_object_mut().into_iter().flatten();
    for (path, item) in paths {
        let members = if is_open(path) { &open } else { &guarded };
        for (method, operation) in item.as_object_mut().into_iter().flatten() {
            merge(operation, members.clone());
            if method == "get" && !is_open(path) {
                operation["security"] = json!([{}, {"bearer": []}, {"header": []}, {"query": []}]);
            }
        }
    }
}
