//! Replicas that share a database, and what happens when they or it fail.

use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::database::{Cable, Database, on_each};
use crate::harness::{Service, assert_says, eventually, run_with};
use crate::jobs::{accepted, ended, lines, rating, results_as};
use crate::puzzles::EASY;
use crate::site::{PAYLOAD, Site, page, status};

const SHORT_LEASE: (&str, &str) = ("LEASE_SECONDS", "1");
const LONG_LEASE: (&str, &str) = ("LEASE_SECONDS", "3600");
const SHORT_LINK: &str = "https://sudokupad.app/one";

/// Its first `hangs` requests get no answer, which holds a worker in mid-chunk.
fn hanging_site(hangs: usize) -> Site {
    Site::start(move |address, earlier| match address {
        "sudokupad.app/robots.txt" if earlier < hangs => loop {
            thread::park();
        },
        "sudokupad.app/robots.txt" => status(404),
        _ => page(PAYLOAD),
    })
}

/// Waits for a worker to hang, and frees the site's slot, which would take 11 s to lapse.
fn await_hang(site: &Site, number: usize, database: &Database) {
    eventually(|| (site.visits().len() == number).then_some(()));
    database.ask("DELETE FROM fetch_slots");
}

/// A job of several puzzles a chunk, with a link at index 301.
fn job_with_link() -> Value {
    let mut puzzles = vec![EASY; 600];
    puzzles[301] = SHORT_LINK;
    rating(json!(puzzles))
}

/// The items without a result, of a job that must have each of its 600 once.
#[track_caller]
fn failures(service: &Service, path: &str) -> Vec<Value> {
    let job = ended(service, path);
    assert_eq!(json!([job["state"], job["done"]]), json!(["done", 600]));
    let mut items = lines(&results_as(service, path, "application/x-ndjson"));
    assert!(
        items
            .iter()
            .map(|item| item["index"].as_u64().unwrap())
            .eq(0..600)
    );
    items.retain(|item| item["ok"] == false);
    items
}

#[test]
fn replicas_start_together_and_a_newer_schema_is_refused() {
    on_each(|database| {
        thread::scope(|scope| {
            for _ in 0..4 {
                scope.spawn(|| Service::with(&[database.setting()]).get("/readyz").ok());
            }
        });
        assert_eq!(
            database.ask("SELECT COUNT(*) - MAX(version) FROM schema_versions"),
            Some(0)
        );
        database.ask("INSERT INTO schema_versions VALUES (9999, 0)");
        let refused = run_with(
            &[database.setting()],
            &["serve", "--listen", "127.0.0.1:0"],
            "",
        );
        assert_eq!(refused.status, Some(1));
        assert!(
            refused.stderr.contains("schema version 9999"),
            "{}",
            refused.stderr
        );
    });
}

#[test]
fn a_running_replica_outlasts_a_later_migration_and_leaves_jobs_to_the_later_release() {
    on_each(|database| {
        let service = Service::with(&[database.setting()]);
        let earlier = accepted(&service.post("/jobs", rating(json!([EASY]))));
        ended(&service, &earlier);
        database.ask("ALTER TABLE jobs ADD COLUMN later TEXT");
        database.ask("INSERT INTO schema_versions VALUES (9999, 0)");
        service.get(&earlier).ok();
        let later = accepted(&service.post("/jobs", rating(json!([EASY]))));
        thread::sleep(Duration::from_secs(1));
        assert_eq!(service.get(&later).ok()["state"], "queued");
        database.ask("DELETE FROM schema_versions WHERE version = 9999");
        assert_eq!(ended(&service, &later)["state"], "done");
    });
}

#[test]
fn killing_one_of_two_replicas_in_mid_job_loses_and_repeats_nothing() {
    on_each(|database| {
        let site = hanging_site(1);
        let doomed = site.service(&[database.setting(), SHORT_LEASE]);
        let path = accepted(&doomed.post("/jobs", job_with_link()));
        await_hang(&site, 1, database);
        let survivor = site.service(&[database.setting(), SHORT_LEASE]);
        let so_far = survivor.get(&format!("{path}/results?limit=1000")).ok();
        assert!(so_far["next_offset"].as_u64().unwrap() <= 301);
        drop(doomed);
        assert!(failures(&survivor, &path).is_empty());
    });
}

#[test]
fn an_item_that_keeps_killing_its_worker_fails_alone() {
    on_each(|database| {
        let site = hanging_site(usize::MAX);
        let start = || site.service(&[database.setting(), LONG_LEASE]);
        let mut service = start();
        let path = accepted(&service.post("/jobs", job_with_link()));
        for death in 1..=5 {
            await_hang(&site, death, database);
            drop(service);
            database.ask("UPDATE job_chunks SET leased_until = 0");
            service = start();
        }
        let [failure] = failures(&service, &path).try_into().unwrap();
        assert_eq!(failure["index"], 301);
        assert_says(&failure["error"], "given up");
    });
}

#[cfg(unix)]
#[test]
fn a_stopping_replica_gives_its_chunk_back() {
    on_each(|database| {
        let site = hanging_site(1);
        let mut service = site.service(&[database.setting(), LONG_LEASE]);
        accepted(&service.post("/jobs", rating(json!([SHORT_LINK]))));
        await_hang(&site, 1, database);
        service.terminate();
        assert!(service.exit_status().success());
        assert_eq!(
            database.ask("SELECT strikes + leased_until FROM job_chunks"),
            Some(0)
        );
    });
}

#[test]
fn replicas_share_pages_and_pace() {
    on_each(|database| {
        let site = hanging_site(0);
        let replicas = [(); 2].map(|()| site.service(&[database.setting()]));
        replicas[0].post_bytes("/solve", SHORT_LINK).ok();
        replicas[1].post_bytes("/solve", SHORT_LINK).ok();
        replicas[1]
            .post_bytes("/solve", "https://sudokupad.app/two")
            .ok();
        assert_eq!(site.visits().len(), 3);
        site.assert_gaps("sudokupad.app", 1000);
    });
}

#[test]
fn without_postgres_puzzles_are_answered_and_the_rest_recovers() {
    let Some(database) = Database::postgres() else {
        return eprintln!("skipped: PENCILMARK_TEST_POSTGRES is not set");
    };
    let key = run_with(&[database.setting()], &["keys", "create"], "").stdout;
    let cable = Cable::to(&database);
    let settings = [("DATABASE", cable.url.as_str()), SHORT_LEASE];
    let service = Service::with(&settings);
    let path = accepted(&service.post("/jobs", rating(json!(vec![EASY; 600]))));
    cable.cut();
    service.logged("the database is away");

    for route in ["/rate", "/solve"] {
        service
            .send("POST", route, &[("X-API-Key", key.trim())], EASY)
            .ok();
    }
    service.get("/generate?size=4").ok();
    assert_eq!(service.get("/readyz").ok()["status"], "degraded");
    service.get(&path).problem(503, "unavailable");
    let latecomer = Service::with(&settings);
    latecomer.get("/readyz").problem(503, "unavailable");

    cable.mend();
    service.logged("the database is back");
    assert!(failures(&service, &path).is_empty());
    eventually(|| (latecomer.get("/readyz").status == 200).then_some(()));
}
