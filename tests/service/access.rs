//! Keys, rate limits and caps.

use std::io::Read;

use serde_json::json;

use crate::database::on_each;
use crate::harness::{Service, eventually, run_with};
use crate::jobs::{accepted, rating};
use crate::puzzles::{EASY, endless_count};

#[test]
fn a_key_works_until_it_is_revoked_and_sees_only_its_own_jobs() {
    on_each(|database| {
        let service = Service::with(&[
            database.setting(),
            ("REQUIRE_KEY", "true"),
            ("LOG_LEVEL", "debug"),
        ]);
        let keys = |arguments: &[&str]| {
            run_with(&[database.setting()], &[&["keys"], arguments].concat(), "")
        };
        let [ours, theirs] =
            ["ours", "theirs"].map(|name| keys(&["create", name]).stdout.trim().to_owned());
        let [_, id, secret] = Vec::from_iter(ours.split('_')).try_into().unwrap();
        let bearer = format!("Bearer {ours}");
        let with_ours = |method, path: &str, body: &str| {
            service.send(method, path, &[("Authorization", &bearer)], body)
        };

        let refused = service.post_bytes("/solve", EASY);
        refused.problem(401, "unauthorized");
        assert_eq!(refused.headers["www-authenticate"], "Bearer");
        service.get("/healthz").ok();
        let job = accepted(&with_ours(
            "POST",
            "/jobs",
            &rating(json!([EASY])).to_string(),
        ));
        with_ours("GET", &job, "").ok();
        for (method, path) in [
            ("GET", &job),
            ("DELETE", &job),
            ("GET", &format!("{job}/results")),
        ] {
            service
                .send(method, path, &[("X-API-Key", &theirs)], "")
                .problem(404, "not_found");
        }

        assert_eq!(keys(&["revoke", id]).status, Some(0));
        assert_eq!(keys(&["revoke", "nobody"]).status, Some(1));
        eventually(|| (with_ours("POST", "/solve", EASY).status == 401).then_some(()));
        let listed = keys(&["list"]).stdout;
        assert!(
            listed.starts_with(&format!("{id}\trevoked\t")) && listed.ends_with("\ttheirs\n"),
            "{listed}"
        );
        let in_clear = format!("SELECT COUNT(*) FROM api_keys WHERE secret_hash LIKE '%{secret}%'");
        assert_eq!(database.ask(&in_clear), Some(0));
        assert!(!(listed + &service.whole_log()).contains(secret));
    });
}

#[test]
fn the_rate_limit_follows_forwarded_addresses_only_from_a_trusted_proxy() {
    let statuses = |proxy| {
        let service = Service::with(&[
            ("RATE_LIMIT", "1"),
            ("RATE_BURST", "2"),
            ("TRUSTED_PROXY", proxy),
        ]);
        [
            "192.0.2.1",
            "192.0.2.1",
            "192.0.2.9, 192.0.2.1",
            "192.0.2.2",
        ]
        .map(|client| {
            service.get("/healthz").ok();
            let reply = service.send("POST", "/solve", &[("X-Forwarded-For", client)], EASY);
            assert_eq!(
                reply.headers.contains_key("retry-after"),
                reply.status == 429
            );
            reply.status
        })
    };
    assert_eq!(statuses("127.0.0.0/8"), [200, 200, 429, 200]);
    assert_eq!(statuses("10.0.0.1"), [200, 200, 429, 429]);
}

#[test]
fn a_client_at_its_cap_leaves_room_for_the_rest() {
    let service = Service::with(&[
        ("THREADS", "2"),
        ("MAX_CONCURRENT", "1"),
        ("TRUSTED_PROXY", "127.0.0.1"),
    ]);
    let is_admitted = || (service.post_bytes("/solve", EASY).status == 200).then_some(());
    let hog = service.begin("/count", &endless_count(300.0).to_string());
    eventually(|| (service.metric("busy_cores") == 1.0).then_some(()));
    service
        .post_bytes("/solve", EASY)
        .problem(429, "rate_limited");
    service
        .send("POST", "/solve", &[("X-Forwarded-For", "192.0.2.1")], EASY)
        .ok();
    drop(hog);
    eventually(is_admitted);

    let mut unread_batch = service.begin("/rate/batch?steps", &format!("{EASY}\n").repeat(5000));
    unread_batch.read_exact(&mut [0; 12]).unwrap();
    service
        .post_bytes("/solve", EASY)
        .problem(429, "rate_limited");
    drop(unread_batch);
    eventually(is_admitted);
}
