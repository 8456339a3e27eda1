//! The playground's files and headers. `tests/browser` drives the page itself.

use std::fs;

use serde_json::{Value, json};

use crate::harness::Service;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web");

#[test]
fn every_file_is_served_without_a_key_under_a_strict_policy() {
    let service = Service::with(&[("REQUIRE_KEY", "true")]);
    service.get("/techniques").problem(401, "unauthorized");
    for entry in fs::read_dir(FOLDER).unwrap() {
        let file = entry.unwrap().path();
        let name = file.file_name().unwrap().to_str().unwrap();
        let asset = format!("/playground/{name}");
        let (path, media_type) = match name.rsplit('.').next().unwrap() {
            "html" => ("/", "text/html; charset=utf-8"),
            "css" => (&*asset, "text/css; charset=utf-8"),
            "js" => (&*asset, "text/javascript; charset=utf-8"),
            "json" => (&*asset, "application/json"),
            "svg" => (&*asset, "image/svg+xml"),
            _ => continue,
        };
        let reply = service.get(path);
        assert_eq!(reply.status, 200, "{path}");
        assert_eq!(reply.text, fs::read_to_string(&file).unwrap(), "{path}");
        assert_eq!(reply.headers["content-type"], media_type);
        assert_eq!(reply.headers["x-content-type-options"], "nosniff");
        assert_is_strict(&reply.headers["content-security-policy"]);
    }
    service
        .get("/playground/missing.js")
        .problem(404, "not_found");
}

fn assert_is_strict(policy: &str) {
    for closed in ["default-src", "base-uri", "form-action", "frame-ancestors"] {
        assert!(policy.contains(&format!("{closed} 'none'")), "{policy}");
    }
    // Only the page's own scripts can make a blob.
    for directive in policy.replace("img-src 'self' blob:", "").split(';') {
        for source in directive.split_whitespace().skip(1) {
            assert!(["'self'", "'none'"].contains(&source), "{policy}");
        }
    }
}

#[test]
fn every_example_is_unique_but_the_one_that_is_meant_not_to_be() {
    let service = Service::start();
    let examples = service.get("/playground/examples.json").ok();
    let is_flawed = |example: &&Value| {
        let read = service.post("/import", json!({"puzzle": example["puzzle"]}));
        !matches!(read.ok()["check"].as_str(), Some("unique" | "verified"))
    };
    let flawed = examples.as_array().unwrap().iter().filter(is_flawed);
    let names: Vec<_> = flawed.map(|example| &example["name"]).collect();
    assert_eq!(names, ["Not unique"]);
}
