//! Jobs on one replica.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::database::on_each;
use crate::harness::{Reply, Service, eventually};
use crate::puzzles::{CLASH, EASY, MEDIUM, transposed};

pub fn rating(puzzles: Value) -> Value {
    json!({"kind": "rate", "request": {"puzzles": puzzles}})
}

/// The path of the job that was accepted.
#[track_caller]
pub fn accepted(reply: &Reply) -> String {
    assert_eq!(reply.status, 202, "{}", reply.text);
    let job: Value = serde_json::from_str(&reply.text).unwrap();
    assert_eq!(
        reply.headers["location"],
        format!("/jobs/{}", job["id"].as_str().unwrap())
    );
    reply.headers["location"].clone()
}

pub fn ended(service: &Service, path: &str) -> Value {
    eventually(|| {
        Some(service.get(path).ok())
            .filter(|job| job["state"] != "queued" && job["state"] != "running")
    })
}

pub fn results_as(service: &Service, path: &str, format: &str) -> Reply {
    service.send("GET", &format!("{path}/results"), &[("Accept", format)], "")
}

pub fn lines(reply: &Reply) -> Vec<Value> {
    assert_eq!(reply.status, 200, "{}", reply.text);
    reply
        .text
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn generating(results: usize) -> Value {
    json!({"kind": "generate", "request": {
        "format": "sudoku-spec",
        "format_version": 1,
        "board": {"rows": 4, "cols": 4},
        "digits": 4,
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [2, 2]}],
        "limits": {"results": results},
    }})
}

#[test]
fn a_rate_job_gives_what_a_batch_gives_in_every_format() {
    let catalogue = format!(
        "name,puzzle\n=a'; --,{EASY}\nb,{CLASH}\nc,1.2E+80\nd,{}\ne,{MEDIUM}\n",
        transposed(EASY)
    );
    let request = json!({"puzzles": catalogue, "fields": ["band"]});
    on_each(|database| {
        let service = Service::with(&[database.setting()]);
        let path = accepted(&service.post("/jobs", json!({"kind": "rate", "request": request})));
        let job = ended(&service, &path);
        assert_eq!(
            json!([job["state"], job["done"], job["failed"], job["total"]]),
            json!(["done", 5, 2, 5])
        );

        let batch_as = |format| {
            service.send(
                "POST",
                "/rate/batch",
                &[("Accept", format)],
                request.to_string(),
            )
        };
        assert_eq!(
            results_as(&service, &path, "text/csv").text,
            batch_as("text/csv").text
        );
        let items = lines(&batch_as("application/x-ndjson"));
        assert_eq!(items[3]["duplicate_of"], 0);
        assert_eq!(
            lines(&results_as(&service, &path, "application/x-ndjson")),
            items
        );
        let page = |query| service.get(&format!("{path}/results?{query}")).ok();
        assert_eq!(
            page("limit=3"),
            json!({"results": items[..3], "next_offset": 3})
        );
        assert_eq!(
            page("offset=3&limit=2"),
            json!({"results": items[3..], "next_offset": null})
        );

        let path = accepted(&service.post("/jobs", rating(json!(["\0"]))));
        assert_eq!(ended(&service, &path)["state"], "failed");
    });
}

#[test]
fn a_generate_job_makes_no_puzzle_twice_even_when_there_are_too_few() {
    on_each(|database| {
        let service = Service::with(&[database.setting()]);
        let mut request = generating(30);
        request["request"]["givens"] = json!({"count": 4});
        let path = accepted(&service.post("/jobs", request));
        let job = ended(&service, &path);
        let items = lines(&results_as(&service, &path, "application/x-ndjson"));
        let (made, failed): (Vec<_>, Vec<_>) = items.iter().partition(|item| item["ok"] == true);
        let givens: HashSet<_> = made
            .iter()
            .map(|item| &item["result"]["puzzle"]["givens"])
            .collect();
        let seeds: HashSet<_> = made
            .iter()
            .map(|item| &item["result"]["info"]["seed"])
            .collect();
        assert_eq!(
            (items.len(), givens.len(), seeds.len()),
            (30, made.len(), 1)
        );
        // There are 13 essentially different 4×4 puzzles with four givens.
        assert!((2..=13).contains(&made.len()), "{job}");
        assert_eq!(failed[0]["error"]["code"], "generation_failed");
        assert_eq!(
            results_as(&service, &path, "text/csv").text.lines().count(),
            31
        );
    });
}

#[test]
fn an_idempotency_key_starts_one_job() {
    on_each(|database| {
        let service = Service::with(&[database.setting()]);
        let send = |puzzle| {
            service.send(
                "POST",
                "/jobs",
                &[("Idempotency-Key", "a'b")],
                rating(json!([puzzle])).to_string(),
            )
        };
        let paths = std::thread::scope(|scope| {
            [(); 4]
                .map(|()| scope.spawn(|| accepted(&send(EASY))))
                .map(|sent| sent.join().unwrap())
        });
        assert_eq!(HashSet::from(paths).len(), 1);
        send(MEDIUM).problem(409, "conflict");
        assert_eq!(database.ask("SELECT COUNT(*) FROM jobs"), Some(1));
    });
}

#[test]
fn unfinished_jobs_are_bounded_and_can_be_cancelled() {
    on_each(|database| {
        let service = Service::with(&[database.setting(), ("JOB_THREADS", "0"), ("MAX_JOBS", "1")]);
        let path = accepted(&service.post("/jobs", rating(json!([EASY]))));
        service
            .post("/jobs", generating(1))
            .problem(503, "overloaded");
        let page = || service.get(&format!("{path}/results")).ok();
        assert_eq!(page(), json!({"results": [], "next_offset": 0}));
        results_as(&service, &path, "text/csv").problem(409, "conflict");

        assert_eq!(
            service.send("DELETE", &path, &[], "").ok()["state"],
            "cancelled"
        );
        assert_eq!(page(), json!({"results": [], "next_offset": null}));
        assert_eq!(database.ask("SELECT COUNT(*) FROM job_chunks"), Some(0));
        accepted(&service.post("/jobs", generating(1)));
    });
}

#[test]
fn an_ended_job_expires_with_its_results() {
    on_each(|database| {
        let service = Service::with(&[database.setting(), ("KEEP_JOBS_SECONDS", "0.01")]);
        let path = accepted(&service.post("/jobs", rating(json!([EASY]))));
        eventually(|| (service.get(&path).status == 404).then_some(()));
        assert_eq!(database.ask("SELECT COUNT(*) FROM job_results"), Some(0));
    });
}

#[test]
fn a_bad_request_is_refused_with_its_place() {
    let service = Service::start();
    for (body, pointer) in [
        (json!({"kind": "bake", "request": {}}), "/kind"),
        (rating(json!([])), "/request/puzzles"),
        (
            json!({"kind": "rate", "request": {"puzzles": [EASY], "step": 1}}),
            "/request/step",
        ),
        (json!({"kind": "rate", "request": [EASY]}), "/request"),
        (generating(0), "/request/limits/results"),
    ] {
        assert_eq!(
            service.post("/jobs", body).problem(400, "format_error")["pointer"],
            pointer
        );
    }
    service
        .post("/jobs", generating(100_001))
        .problem(413, "too_large");
    service.get("/jobs/%00%ff").problem(404, "not_found");
    service
        .get("/jobs/ab/results?limit=0")
        .problem(400, "format_error");
}
