//! Proofs and their checking, over HTTP and on the command line.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::harness::{Service, assert_says, printed, run};
use crate::puzzles::{EASY, EASY_SOLVED, EMPTY_4X4, MEDIUM, digits, document};

#[test]
fn a_proof_from_solve_is_checked_and_a_reordered_one_rejected() {
    let service = Service::start();
    assert_eq!(service.post_bytes("/solve", MEDIUM).ok().get("proof"), None);
    let solved = service.post_bytes("/solve?proof", MEDIUM).ok();
    let mut proof = solved["proof"].clone();
    assert_eq!(proof["format"], "sudoku-proof");
    assert_eq!(proof["solution"], solved["solution"]);
    let verdict = |proof: &Value| {
        let request = json!({"puzzle": MEDIUM, "proof": proof});
        service.post("/verify", request).ok()
    };
    let steps = proof["steps"].as_array().unwrap().len();
    assert_eq!(
        verdict(&proof),
        json!({"verdict": "checked", "rules": 1, "steps": steps, "trusted": 0, "unique": true})
    );
    proof["steps"].as_array_mut().unwrap().reverse();
    assert_eq!(verdict(&proof)["step"], 1);
}

#[test]
fn a_batch_gives_a_proof_for_each_unique_puzzle() {
    let request = json!({"puzzles": [EASY, EMPTY_4X4], "proof": true});
    let results = &Service::start().post("/solve/batch", request).ok()["results"];
    assert_eq!(results[0]["result"]["proof"]["format"], "sudoku-proof");
    assert_eq!(results[1]["error"]["code"], "not_unique");
}

#[test]
fn a_solution_in_any_shape_is_checked_against_every_rule() {
    let service = Service::start();
    let cage = |sum| json!({"type": "cage", "sum": sum, "cells": ["r1c1", "r1c2"]});
    let puzzle = document(EASY, &[cage(9), cage(10), cage(11)]);
    let flat = digits(EASY_SOLVED);
    let rows: Vec<_> = flat.chunks(9).collect();
    for solution in [json!(EASY_SOLVED), json!(flat), json!(rows)] {
        let right = service.post("/verify", json!({"puzzle": EASY, "solution": solution}));
        assert_eq!(right.ok()["verdict"], "checked");
        assert_eq!(right.ok()["unique"], false);
        let wrong = service.post("/verify", json!({"puzzle": puzzle, "solution": solution}));
        assert_eq!(wrong.ok()["broken_rules"], json!([1, 3]));
    }
}

#[test]
fn a_request_without_one_readable_claim_is_refused() {
    let service = Service::start();
    let proof = json!({"format": "sudoku-proof", "format_version": 1, "solution": [], "steps": []});
    for (request, pointer) in [
        (json!({"solution": "123"}), "/solution"),
        (
            json!({"solution": EASY_SOLVED, "proof": proof}),
            "/solution",
        ),
        (json!({"proof": proof}), "/proof/solution"),
        (json!({"proof": {"steps": [7]}}), "/proof/steps/0"),
    ] {
        let mut request = request;
        request["puzzle"] = EASY.into();
        let problem = service
            .post("/verify", request)
            .problem(400, "format_error");
        assert_eq!(problem["pointer"], pointer);
    }
    let problem = service
        .post_bytes("/verify", EASY)
        .problem(400, "format_error");
    assert_says(&problem, "nothing to check");
}

#[test]
fn the_command_verifies_what_solve_prints() {
    let puzzles = format!("{EASY}\n{MEDIUM}\n");
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("proofs.jsonl");
    fs::write(&path, printed(&["solve", "--proof"], &puzzles).join("\n")).unwrap();
    let arguments = ["verify", "--proof", path.to_str().unwrap()];
    let lines = printed(&arguments, &puzzles);
    assert_eq!(lines.len(), 2);
    assert!(lines.iter().all(|line| line.starts_with("checked\tunique")));

    let as_list = fs::read_to_string(&path).unwrap().replace('\n', ",");
    fs::write(&path, format!("[{as_list}]")).unwrap();
    assert_eq!(printed(&arguments, &puzzles), lines);

    let swapped = run(&arguments, &format!("{MEDIUM}\n{EASY}\n"));
    assert_eq!(swapped.status, Some(1));
    assert!(swapped.stdout.starts_with("rejected\t"));
    assert!(swapped.stderr.contains("2 of 2 did not pass"));

    let lines = printed(&["verify", "--json", "--solution", EASY_SOLVED], EASY);
    assert!(lines[0].starts_with(r#"{"line":1,"verdict":"checked""#));
}
