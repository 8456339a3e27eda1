//! `/solve` and `/count`.

use serde_json::json;

use crate::harness::Service;
use crate::puzzles::{CLASH, EASY, EASY_SOLVED, EMPTY_4X4, digits, document};

#[test]
fn a_solution_comes_flat_and_as_rows() {
    let solved = Service::start().post_bytes("/solve", EASY).ok();
    assert_eq!(solved["solution"], json!(digits(EASY_SOLVED)));
    assert_eq!(solved["rows"][8], json!(digits(&EASY_SOLVED[72..])));
    assert!(solved["stats"]["guesses"].is_u64());
}

#[test]
fn not_unique_shows_two_solutions_and_where_they_differ() {
    let problem = Service::start()
        .post_bytes("/solve", EMPTY_4X4)
        .problem(422, "not_unique");
    let differing: Vec<String> = (0..16)
        .filter(|&cell| problem["solutions"][0][cell] != problem["solutions"][1][cell])
        .map(|cell| format!("r{}c{}", cell / 4 + 1, cell % 4 + 1))
        .collect();
    assert!(!differing.is_empty());
    assert_eq!(problem["cells"], json!(differing));
}

#[test]
fn no_solution_names_what_clashes() {
    let service = Service::start();
    let problem = service
        .post_bytes("/solve", CLASH)
        .problem(422, "no_solution");
    assert_eq!(problem["cells"], json!(["r1c1", "r1c2"]));

    let cage = json!({"type": "cage", "sum": 3, "cells": ["r1c7", "r1c8"]});
    let problem = service
        .post("/solve", document(EASY, &[cage]))
        .problem(422, "no_solution");
    assert!(
        problem["rules"].as_array().unwrap().contains(&json!(1)),
        "{problem}"
    );
}

#[test]
fn counts_are_exact_and_may_come_with_candidates() {
    let service = Service::start();
    for (puzzle, count) in [(EMPTY_4X4, 288), (EASY, 1), (CLASH, 0)] {
        let counted = service.post_bytes("/count", puzzle).ok();
        assert_eq!(counted, json!({"count": count, "complete": true}));
    }
    let counted = service
        .post_bytes("/count?candidates", "123.............")
        .ok();
    assert_eq!(counted["candidates"][3], json!([4]));
    assert_eq!(counted["candidates"][4], json!([3, 4]));
}
