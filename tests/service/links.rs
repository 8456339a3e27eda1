//! Links, over HTTP and on the command line.

use serde_json::{Value, json};

use crate::harness::{Service, assert_says, printed};
use crate::puzzles::{EASY, EASY_SOLVED, digits};

fn with_unknown_rule() -> Value {
    json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], "ruleset": "Sevens are shy."})
}

#[test]
fn an_exported_link_is_a_puzzle_everywhere() {
    let service = Service::start();
    for format in ["fpuzzles", "sudokupad"] {
        let link = printed(&["export", "--to", format], EASY).remove(0);
        let imported = service.post("/import", json!({"puzzle": link})).ok();
        assert_eq!(imported["source_format"], "fpuzzles");
        assert_eq!(imported["puzzle"]["meta"]["url"], link);
        assert_eq!(
            service.post_bytes("/solve", link.clone()).ok()["solution"],
            json!(digits(EASY_SOLVED))
        );
        assert_eq!(printed(&["solve"], &link), [EASY_SOLVED]);
        assert_eq!(
            printed(&["import"], &link),
            [imported["puzzle"].to_string()]
        );
    }
}

#[test]
fn a_payload_may_be_the_whole_body() {
    let solved = Service::start()
        .post_bytes("/solve", "{id:'x',ce:[[{v:2},],[,]]}")
        .ok();
    assert_eq!(solved["solution"], json!([2, 1, 1, 2]));
}

#[test]
fn only_a_lenient_import_lets_a_sentence_go() {
    let service = Service::start();
    for path in ["/import", "/count"] {
        let problem = service
            .post(path, with_unknown_rule())
            .problem(422, "not_supported");
        assert_says(&problem, "Sevens are shy.");
    }
    let dropped = json!(["the sentence \"Sevens are shy.\""]);
    let single = service
        .post("/import?lenient=true", with_unknown_rule())
        .ok();
    assert_eq!(
        (&single["dropped"], &single["check"]),
        (&dropped, &json!("not_unique"))
    );
    let batch = service
        .post(
            "/import/batch",
            json!({"puzzles": [with_unknown_rule()], "lenient": true}),
        )
        .ok();
    assert_eq!(batch["results"][0]["result"]["dropped"], dropped);
    let line = printed(&["import", "--lenient"], &with_unknown_rule().to_string()).remove(0);
    assert_eq!(
        serde_json::from_str::<Value>(&line).unwrap()["dropped"],
        dropped
    );
}

#[test]
fn a_sudokumaker_file_is_a_body_and_no_envelope() {
    let renban = json!({"type": 400, "lines": [[5, 6], [6, 10]]});
    let puzzle = json!({"size": 4, "cells": [], "constraints": [{"type": 1}, renban]});
    let file = json!({"formatVersion": "1.5.0", "puzzle": puzzle});
    assert_eq!(Service::start().post("/count", file).ok()["count"], 108);
}

#[test]
fn readings_and_infer_reach_every_route_and_command() {
    let service = Service::start();
    let mut link = with_unknown_rule();
    for (at, digit) in "123434122143".char_indices() {
        link["grid"][at / 4][at % 4] = json!({"value": digit, "given": true});
    }
    let unread = json!({"sentences": ["Sevens are shy."], "drawings": []});
    let refusal = service.post("/rate", json!({"puzzle": link}));
    assert_eq!(refusal.problem(422, "not_supported")["unread"], unread);
    let failure: Value = printed(&["solve", "--json"], &link.to_string())[0]
        .parse()
        .unwrap();
    assert_eq!(failure["unread"], unread);

    let readings = json!([{"sentence": "Sevens are shy.", "as": []}]);
    let told = service.post("/rate", json!({"puzzle": link, "readings": readings}));
    assert!(told.ok().get("inferred").is_none());
    let guessed = json!({"puzzle": link, "infer": true});
    assert_eq!(
        service.post("/rate", guessed.clone()).ok()["inferred"],
        true
    );
    assert_eq!(service.post("/import", guessed).ok()["inferred"], readings);
    let batch = service.post("/rate/batch", json!({"puzzles": [link], "infer": true}));
    assert_eq!(batch.ok()["results"][0]["result"]["inferred"], true);
    assert_eq!(
        printed(&["solve", "--infer"], &link.to_string()),
        ["1234341221434321"]
    );
    // No card that was made with help is kept for a request without.
    service
        .post("/rate", json!({"puzzle": link}))
        .problem(422, "not_supported");

    let faulty = service.post("/solve", json!({"puzzle": link, "readings": [{"as": []}]}));
    assert_eq!(
        faulty.problem(400, "format_error")["pointer"],
        "/readings/0"
    );
}
