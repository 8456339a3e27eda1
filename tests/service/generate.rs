//! `/generate`, its batch and its command.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::{Service, assert_says, printed, run};

fn spec(limits: Value) -> Value {
    json!({
        "format": "sudoku-spec",
        "format_version": 1,
        "board": {"rows": 9, "cols": 9},
        "digits": 9,
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [3, 3]}],
        "where": {"band": "Medium"},
        "limits": limits,
    })
}

fn hopeless(limits: Value) -> Value {
    let mut spec = spec(limits);
    spec["where"] = json!({"band": "Extreme"});
    spec["givens"] = json!({"count": 17});
    spec
}

#[test]
fn a_result_has_the_card_that_rating_it_gives() {
    let service = Service::start();
    let made = service.post("/generate", spec(json!({"seed": 7.0}))).ok();
    assert_eq!(made["card"]["band"], "Medium");
    assert_eq!(made["info"]["seed"], "7");
    assert_eq!(
        service.post("/rate", made["puzzle"].clone()).ok(),
        made["card"]
    );
    let by_url = service.get("/generate?band=Medium&seed=7").ok();
    assert_eq!(by_url["puzzle"], made["puzzle"]);
}

#[test]
fn only_a_seeded_url_may_be_cached() {
    let service = Service::start();
    let daily = service.get("/generate?size=6&variant=killer&band=Easy&seed=2030-01-01");
    assert_eq!(daily.headers["cache-control"], "max-age=3600");
    assert_eq!(daily.ok()["puzzle"]["rules"][1]["type"], "cage");
    assert_eq!(
        service.get("/generate").headers["cache-control"],
        "no-store"
    );
}

#[test]
fn a_url_and_the_command_take_ranges_and_can_leave_out_the_solution() {
    let query = "level=2&difficulty=2-5.5&time=4-5&givens=30&solution=false&seed=1";
    let made = Service::start().get(&format!("/generate?{query}")).ok();
    assert_eq!(made["info"]["givens"], 30);
    assert!((4.0..=5.0).contains(&made["card"]["time"].as_f64().unwrap()));
    assert!((2.0..=5.5).contains(&made["card"]["difficulty"].as_f64().unwrap()));
    assert!(made["puzzle"].get("solution").is_none());
    let flags = "generate --level 2 --difficulty 2-5.5 --minutes 4-5 --givens 30 --no-solution \
                 --seed 1 --result";
    let printed = printed(&Vec::from_iter(flags.split(' ')), "");
    assert_eq!(
        printed[0].parse::<Value>().unwrap()["puzzle"],
        made["puzzle"]
    );
}

#[test]
fn the_command_reads_what_to_exclude() {
    let flags = ["generate", "--size", "6", "--seed", "1", "--to", "plain"];
    let first = run(&flags, "").stdout;
    let fingerprints = printed(&["fingerprint"], &first).join("\r\n");
    let next = run(&[&flags[..], &["--exclude", "-"]].concat(), &fingerprints);
    assert_eq!(next.status, Some(0));
    assert_ne!(first, next.stdout);
}

#[test]
fn a_bad_parameter_is_named() {
    let service = Service::start();
    for query in [
        "band=Tough",
        "size=7",
        "variant=x",
        "symmetry=spiral",
        "level=6",
        "time=soon",
        "givens=30-20",
        "variant=samurai,jigsaw",
        "bnad=Easy",
    ] {
        let problem = service
            .get(&format!("/generate?{query}"))
            .problem(400, "format_error");
        assert_eq!(problem["parameter"], query.split('=').next().unwrap());
    }
}

#[test]
fn time_runs_out_with_a_tally_under_either_name() {
    let service = Service::start();
    for (path, limits) in [
        ("/generate", json!({"time": 0.1})),
        ("/generate?max_seconds=0.1", json!({})),
    ] {
        let problem = service
            .post(path, hopeless(limits))
            .problem(422, "generation_failed");
        let tally = problem["rejected"].as_object().unwrap().values();
        assert_eq!(
            problem["attempts"],
            tally.filter_map(Value::as_u64).sum::<u64>()
        );
    }
    let both = service.post("/generate?max_seconds=2", spec(json!({"time": 1})));
    assert_says(&both.problem(400, "format_error"), "one setting");
    let long = service.post("/generate", spec(json!({"time": 301})));
    assert_eq!(long.problem(400, "format_error")["pointer"], "/limits/time");
}

#[test]
fn a_batch_is_the_same_on_any_number_of_threads_and_on_the_command_line() {
    let request = spec(json!({"seed": "week", "results": 6}));
    let puzzles = |threads| {
        let service = Service::with(&[("THREADS", threads)]);
        let batch = service.post("/generate/batch", request.clone()).ok();
        assert_eq!(batch["summary"]["bands"], json!({"Medium": 6}));
        let items = batch["results"].as_array().unwrap().iter();
        Vec::from_iter(items.map(|item| item["result"]["puzzle"].to_string()))
    };
    let alone = puzzles("1");
    assert_eq!(BTreeSet::from_iter(&alone).len(), 6);
    assert_eq!(alone, puzzles("3"));
    let command = run(&["generate", "-j", "2"], &request.to_string());
    let exported = printed(&["export"], &alone.join("\n"));
    assert_eq!(Vec::from_iter(command.stdout.lines()), exported);
}

#[test]
fn a_batch_has_its_own_route_limit_and_formats() {
    let service = Service::with(&[("MAX_BATCH_PUZZLES", "2")]);
    let two = spec(json!({"results": 2, "seed": "=1+1"}));
    let single = service.post("/generate", two.clone());
    assert_says(&single.problem(400, "format_error"), "/generate/batch");
    let three = service.post("/generate/batch", spec(json!({"results": 3})));
    three.problem(413, "too_large");

    let accept = [("Accept", "text/csv")];
    let sheet = service
        .send("POST", "/generate/batch", &accept, two.to_string())
        .text;
    let rows = Vec::from_iter(sheet.lines().map(|row| Vec::from_iter(row.split(','))));
    assert_eq!(rows[0][..4], ["index", "puzzle", "givens", "band"]);
    assert_eq!(
        (rows.len(), rows[2].len(), rows[2][1].len()),
        (3, rows[0].len(), 81)
    );
    assert!(rows[2].contains(&"'=1+1"));

    let failing = hopeless(json!({"results": 2, "attempts": 5}));
    let batch = service.post("/generate/batch", failing).ok();
    assert_eq!(batch["summary"], json!({"total": 2, "failed": 2}));
    assert_eq!(batch["results"][1]["error"]["attempts"], 5);
}

#[test]
fn the_command_prints_a_document_and_its_grade() {
    let request = spec(json!({"seed": 1})).to_string();
    let pretty = run(&["generate", "--seed", "5"], &request);
    assert!(
        pretty.stderr.starts_with("Medium  difficulty "),
        "{}",
        pretty.stderr
    );
    let whole = printed(
        &["generate", "--band", "medium", "--seed", "5", "--result"],
        "",
    );
    let whole: Value = whole[0].parse().unwrap();
    let exported: Value = printed(&["export"], &whole["puzzle"].to_string())[0]
        .parse()
        .unwrap();
    assert_eq!(exported, pretty.stdout.parse::<Value>().unwrap());

    let unmet = run(
        &["generate", "--time", "0.05"],
        &hopeless(json!({})).to_string(),
    );
    assert_eq!((unmet.status, unmet.stdout.as_str()), (Some(1), ""));
    assert!(unmet.stderr.contains("no puzzle met the request"));
    assert_eq!(run(&["generate"], "[]").status, Some(1));
    assert_eq!(
        run(&["generate", "spec.json", "--band", "Easy"], "").status,
        Some(2)
    );
}
