//! Databases that the releases wrote, each with a key, a finished job and a queued one.

use serde_json::{Value, json};

use super::{RELEASES, Release};
use crate::database::Database;
use crate::harness::{Service, eventually};
use crate::jobs::lines;
use crate::page_keys::create;
use crate::puzzles::EASY;
use crate::storage::charged_bytes;

#[test]
fn a_sqlite_database_opens_whole() {
    for release in &RELEASES {
        let database = Database::sqlite();
        std::fs::write(database.url.trim_start_matches("sqlite://"), "").unwrap();
        database.ask(release.sqlite);
        assert_opens_whole(&database, release, "sqlite");
    }
}

#[test]
fn a_postgres_database_opens_whole() {
    for release in &RELEASES {
        let Some(database) = Database::postgres() else {
            return eprintln!("skipped: PENCILMARK_TEST_POSTGRES is not set");
        };
        database.ask(release.postgres);
        assert_opens_whole(&database, release, "postgres");
    }
}

fn assert_opens_whole(database: &Database, release: &Release, kind: &str) {
    let answers: Value = serde_json::from_str(release.answers).unwrap();
    let (finished, queued) = (&answers[kind]["finished"], &answers[kind]["queued"]);
    let key = ("X-API-Key", answers[kind]["key"].as_str().unwrap());
    // The finished job must not expire, however old the dump grows.
    let service = Service::with(&[
        database.setting(),
        ("REQUIRE_KEY", "true"),
        ("KEEP_JOBS_SECONDS", "1e9"),
    ]);
    let get = |job: &Value, rest: &str, format: &str| {
        let path = format!("/jobs/{}{rest}", job["id"].as_str().unwrap());
        service.send("GET", &path, &[key, ("Accept", format)], "")
    };
    let state = |job| get(job, "", "application/json").ok();
    let items = |job| Value::from(lines(&get(job, "/results", "application/x-ndjson")));

    for (name, value) in finished.as_object().unwrap() {
        assert_eq!(&state(finished)[name], value);
    }
    assert_eq!(items(finished), answers["items"]);
    assert_eq!(get(finished, "/results", "text/csv").text, answers["sheet"]);
    let headers = [key, ("Idempotency-Key", "finished")];
    let repeat = service.send("POST", "/jobs", &headers, answers["request"].to_string());
    assert!(repeat.text.contains(finished["id"].as_str().unwrap()));

    // The queued job has the same request, and a later grader may give other cards.
    eventually(|| (state(queued)["state"] == "done").then_some(()));
    assert_eq!(without_cards(items(queued)), without_cards(items(finished)));
    assert!(charged_bytes(database) > 0);

    // The key keeps every right, from any origin, and keys with limits can stand beside it.
    let from_a_page = [key, ("Origin", "https://puzzles.example")];
    assert!(service.send("POST", "/solve", &from_a_page, EASY).ok()["solution"].is_array());
    assert_eq!(
        service.send("GET", "/jobs", &[key], "").ok()["jobs"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    let limited = create(database, &["--no-solutions"]);
    service
        .send("POST", "/solve", &[("X-API-Key", &limited)], EASY)
        .problem(403, "forbidden");

    // A key that was stored with limits keeps each of them.
    if let Some(limited) = answers[kind]["limited_key"].as_str() {
        let send = |path, origin| {
            let headers = [("X-API-Key", limited), ("Origin", origin)];
            service.send("POST", path, &headers, EASY)
        };
        let own = "https://puzzles.example";
        assert_eq!(send("/hint", own).ok()["status"], "step");
        for (path, origin) in [
            ("/hint", "https://other.example"),
            ("/rate", own),
            ("/solve", own),
        ] {
            send(path, origin).problem(403, "forbidden");
        }
    }
}

fn without_cards(items: Value) -> Vec<Value> {
    let outline = |item: &Value| {
        let keys = ["index", "ok", "line", "columns", "duplicate_of"];
        json!([keys.map(|key| &item[key]), item["error"]["code"]])
    };
    items.as_array().unwrap().iter().map(outline).collect()
}
