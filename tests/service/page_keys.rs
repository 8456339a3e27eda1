//! Keys that are limited, so that they are safe in a page.

use serde_json::{Value, json};

use crate::conflicts::two_low_cages;
use crate::database::{Database, on_each};
use crate::harness::{Reply, Service, printed, run};
use crate::jobs::{accepted, rating};
use crate::puzzles::{EASY, EASY_SOLVED, EMPTY_4X4, digits, document};

const SITE: &str = "https://puzzles.example";

pub fn create(database: &Database, flags: &[&str]) -> String {
    let command = ["keys", "create", "page", "--database", &database.url];
    printed(&[&command, flags].concat(), "").remove(0)
}

/// `call` is as in "POST /rate".
fn send(service: &Service, key: &str, call: &str, body: &str) -> Reply {
    let (method, path) = call.split_once(' ').unwrap();
    service.send(method, path, &[("X-API-Key", key)], body)
}

#[test]
fn a_key_keeps_to_its_routes() {
    on_each(|database| {
        let service = Service::with(&[database.setting()]);
        let key = create(database, &["--route", "/rate,jobs"]);
        send(&service, &key, "POST /rate", EASY).ok();
        let job = accepted(&send(
            &service,
            &key,
            "POST /jobs",
            &rating(json!([EASY])).to_string(),
        ));
        send(&service, &key, &format!("GET {job}/results"), "").ok();
        for call in ["POST /rate/batch", "POST /solve", "GET /techniques"] {
            send(&service, &key, call, EASY).problem(403, "forbidden");
        }
        let listed = printed(&["keys", "list", "--database", &database.url], "");
        assert!(
            listed[0].contains("\tpage\t{\"routes\":[\"/rate\",\"/jobs\"]"),
            "{listed:?}"
        );
        // Release 0.1.0 looks a key up by its bare hash.
        let bare = "SELECT COUNT(*) FROM api_keys WHERE length(secret_hash) = 64";
        assert_eq!(database.ask(bare), Some(0));
    });
    for flags in [
        ["--route", "/rtae"],
        ["--origin", "puzzles.example"],
        ["--rate-limit", "0"],
    ] {
        assert_eq!(
            run(&[&["keys", "create"], &flags[..]].concat(), "").status,
            Some(2)
        );
    }
}

#[test]
fn a_key_works_in_the_pages_of_its_site_and_in_their_images() {
    let database = Database::sqlite();
    let service = Service::with(&[database.setting(), ("REQUIRE_KEY", "true")]);
    let key = create(&database, &["--origin", "HTTPS://Puzzles.example:443/"]);
    let allowed = |reply: Reply| reply.headers.get("access-control-allow-origin").cloned();
    let preflight = |origin| {
        let headers = [
            ("Origin", origin),
            ("Access-Control-Request-Method", "POST"),
        ];
        allowed(service.send("OPTIONS", "/hint", &headers, ""))
    };
    assert_eq!(preflight(SITE).as_deref(), Some(SITE));
    assert_eq!(preflight("https://other.example"), None);
    let hint = |origin| {
        service.send(
            "POST",
            "/hint",
            &[("X-API-Key", &key), ("Origin", origin)],
            EASY,
        )
    };
    hint(SITE).ok();
    assert_eq!(allowed(hint(SITE)).as_deref(), Some(SITE));
    hint("https://puzzles.example.other.example").problem(403, "forbidden");
    send(&service, &key, "POST /hint", EASY).problem(403, "forbidden");

    let image = |query: &str, page| {
        service
            .send(
                "GET",
                &format!("/render?{query}puzzle={EASY}"),
                &[("Referer", page)],
                "",
            )
            .status
    };
    let query = format!("key={key}&");
    assert_eq!(image(&query, "https://puzzles.example/daily?day=1"), 200);
    assert_eq!(
        image(&query, "https://other.example/https://puzzles.example/"),
        403
    );
    assert_eq!(image("", "https://puzzles.example/"), 401);
    assert!(!service.whole_log().contains(&key));
}

#[test]
fn a_key_has_its_own_rate_which_in_a_page_is_for_each_visitor() {
    let database = Database::sqlite();
    let service = Service::with(&[database.setting(), ("TRUSTED_PROXY", "127.0.0.1")]);
    let statuses = |flags| {
        let key = create(&database, flags);
        ["192.0.2.1", "192.0.2.1", "192.0.2.1", "192.0.2.2"].map(|visitor| {
            let headers = [
                ("X-API-Key", key.as_str()),
                ("Origin", SITE),
                ("X-Forwarded-For", visitor),
            ];
            service.send("POST", "/describe", &headers, EASY).status
        })
    };
    assert_eq!(statuses(&["--rate-limit", "2"]), [200, 200, 429, 429]);
    assert_eq!(
        statuses(&["--rate-limit", "2", "--origin", SITE]),
        [200, 200, 429, 200]
    );
    assert_eq!(statuses(&[]), [200; 4]);
}

#[test]
fn a_key_without_solutions_is_refused_whatever_would_give_one() {
    let database = Database::sqlite();
    let service = Service::with(&[database.setting()]);
    let (key, full) = (
        create(&database, &["--no-solutions"]),
        create(&database, &[]),
    );
    for path in [
        "/solve",
        "/solve/batch",
        "/review",
        "/review/batch",
        "/book",
        "/count?candidates",
        "/rate?steps",
        "/rate?explain=short",
        "/rate?fields=band,outline",
        "/rate?quality=",
        "/rate/batch?fields=steps",
        "/render?solution",
        "/render?step=50",
        "/render/steps?from=50",
    ] {
        // First, so that a cache would have the answer.
        assert_eq!(
            send(&service, &full, &format!("POST {path}"), EASY).status,
            200,
            "{path}"
        );
        send(&service, &key, &format!("POST {path}"), EASY).problem(403, "forbidden");
    }
    let mut foggy = document(EASY, &[json!({"type": "fog", "lit": []})]);
    foggy["solution"] = json!(digits(EASY_SOLVED));
    for call in [
        "POST /jobs",
        "POST /generate",
        "POST /generate/batch",
        "POST /import",
        "POST /export",
    ] {
        send(&service, &key, call, &foggy.to_string()).problem(403, "forbidden");
    }
    for path in [
        "/rate",
        "/rate/batch",
        "/count",
        "/hint",
        "/render",
        "/describe",
    ] {
        assert_eq!(
            send(&service, &key, &format!("POST {path}"), EASY).status,
            200,
            "{path}"
        );
    }
}

#[test]
fn a_key_without_solutions_gets_none_in_a_document_or_an_error() {
    let database = Database::sqlite();
    let service = Service::with(&[database.setting()]);
    let (key, full) = (
        create(&database, &["--no-solutions"]),
        create(&database, &[]),
    );
    let mut solved = document(EASY, &[]);
    solved["solution"] = json!(digits(EASY_SOLVED));
    let link = printed(&["export", "--to", "sudokupad"], &solved.to_string()).remove(0);
    let broken = two_low_cages().to_string();
    for (call, body, secret) in [
        ("GET /generate?size=4&seed=1", "", "\"solution\""),
        ("POST /import", &link, "\"solution\""),
        ("POST /import/batch", &link, "\"solution\""),
        ("POST /export?to=ipuz", &link, "\"solution\""),
        ("POST /rate", EMPTY_4X4, "\"solutions\""),
        ("POST /rate/batch", EMPTY_4X4, "\"solutions\""),
        ("POST /hint", &broken, "no less than"),
        ("POST /rate/batch", &broken, "no less than"),
    ] {
        let [ours, theirs] = [&key, &full].map(|key| send(&service, key, call, body));
        assert!(
            theirs.text.contains(secret) && !ours.text.contains(secret),
            "{call}"
        );
        assert_eq!(ours.status, theirs.status);
        assert!(theirs.headers["vary"].contains("x-api-key"));
    }
}

#[test]
fn a_key_lists_its_own_jobs_the_newest_first() {
    on_each(|database| {
        let service = Service::with(&[database.setting()]);
        let (ours, theirs) = (create(database, &[]), create(database, &[]));
        let submit = |key, count| {
            let request = rating(json!(vec![EASY; count])).to_string();
            accepted(&send(&service, key, "POST /jobs", &request));
        };
        for (key, count) in [(&ours, 1), (&ours, 2), (&theirs, 4), (&ours, 3)] {
            submit(key, count);
        }
        database.ask("UPDATE jobs SET created_at = total * 1000");
        let page = |query: &str| {
            let page = send(&service, &ours, &format!("GET /jobs?{query}"), "").ok();
            let jobs = page["jobs"].as_array().unwrap().iter();
            (
                Value::from_iter(jobs.map(|job| job["created_at"].clone())),
                page["next_offset"].clone(),
            )
        };
        assert_eq!(page("limit=2"), (json!([3, 2]), json!(2)));
        assert_eq!(page("offset=2"), (json!([1]), Value::Null));
        service.get("/jobs").problem(401, "unauthorized");
    });
}
