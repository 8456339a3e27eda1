//! `/review`, held against `/count`.

use serde_json::{Value, json};

use crate::conflicts::{cage, draft, two_low_cages};
use crate::harness::{Service, assert_says, eventually, printed, run};
use crate::jobs::accepted;
use crate::puzzles::{EASY, EASY_SOLVED, EMPTY_4X4, MEDIUM, digits, document};

/// A generated 6×6 with these kinds of clue.
fn made(service: &Service, variant: &str, seed: u32) -> Value {
    let path = format!("/generate?size=6&variant={variant}&seed={seed}");
    service.get(&path).ok()["puzzle"].take()
}

fn count(service: &Service, puzzle: &Value) -> u64 {
    let counted = service.post("/count?limit=100000", puzzle.clone()).ok();
    counted["count"].as_u64().unwrap()
}

fn list(value: &Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_default()
}

fn review(service: &Service, puzzle: &Value, options: &str) -> Value {
    let path = format!("/review?max_seconds=30&{options}");
    let review = service.post(&path, puzzle.clone()).ok();
    assert_eq!(review["cut_short"], json!([]));
    review
}

fn with_given(puzzle: &Value, cell: &str, digit: Value) -> Value {
    let (row, col) = cell[1..].split_once('c').unwrap();
    let [row, col] = [row, col].map(|number| number.parse::<u64>().unwrap() - 1);
    let mut puzzle = puzzle.clone();
    let index = row * puzzle["board"]["cols"].as_u64().unwrap() + col;
    puzzle["givens"][index as usize] = digit;
    puzzle
}

fn without_rule(puzzle: &Value, index: usize) -> Value {
    let mut puzzle = puzzle.clone();
    puzzle["rules"].as_array_mut().unwrap().remove(index);
    puzzle
}

/// `{rules, givens}`: those without which the number of solutions passes the test.
fn removals(service: &Service, puzzle: &Value, passes: fn(u64) -> bool) -> Value {
    let passes = |puzzle| {
        passes(
            service.post("/count?limit=2", puzzle).ok()["count"]
                .as_u64()
                .unwrap(),
        )
    };
    let rules = (1..list(&puzzle["rules"]).len()).filter(|&at| passes(without_rule(puzzle, at)));
    let givens = (0..36).filter(|&at| puzzle["givens"][at] != 0);
    let cells = givens.map(|at| format!("r{}c{}", at / 6 + 1, at % 6 + 1));
    let cells = cells.filter(|cell| passes(with_given(puzzle, cell, json!(0))));
    json!({"rules": Vec::from_iter(rules), "givens": Vec::from_iter(cells)})
}

fn open_drafts(service: &Service) -> Vec<Value> {
    let loosened = |variant| {
        let mut puzzle = made(service, variant, 1);
        while count(service, &puzzle) < 8 {
            puzzle = without_rule(&puzzle, 1);
        }
        puzzle
    };
    ["killer", "thermo", "arrow"].map(loosened).into()
}

#[test]
fn each_candidate_has_the_count_that_giving_it_would() {
    let service = Service::start();
    let puzzle = open_drafts(&service).remove(1);
    let [whole, capped] =
        [100_000, 3].map(|limit| review(&service, &puzzle, &format!("limit={limit}")));
    assert_eq!(
        (&whole["count"], &whole["complete"]),
        (&json!(count(&service, &puzzle)), &json!(true))
    );
    assert_eq!(
        (&capped["count"], &capped["complete"]),
        (&json!(3), &json!(false))
    );
    assert_eq!(whole["candidates"].as_object().unwrap().len(), 36);
    for (cell, counts) in whole["candidates"].as_object().unwrap() {
        let counts = counts.as_object().unwrap();
        assert_eq!(
            json!(counts.values().filter_map(Value::as_u64).sum::<u64>()),
            whole["count"]
        );
        assert_eq!(
            capped["candidates"][cell].as_object().unwrap().len(),
            counts.len()
        );
        for (digit, stated) in counts {
            let real = count(&service, &with_given(&puzzle, cell, digit.parse().unwrap()));
            assert_eq!(
                (stated, &capped["candidates"][cell][digit]),
                (&json!(real), &json!(real.min(3)))
            );
        }
    }
}

#[test]
fn the_steps_so_far_hold_in_every_solution_and_can_be_pictured() {
    let service = Service::start();
    let classic = document(&format!("{}...", &MEDIUM[..78]), &[]);
    for puzzle in open_drafts(&service).into_iter().chain([classic]) {
        let review = review(&service, &puzzle, "fields=steps,candidates");
        let steps = list(&review["steps"]);
        assert!(review["check"] == "not_unique" && !steps.is_empty());
        for step in &steps {
            for lost in list(&step["eliminations"]) {
                let (cell, digit) = lost.as_str().unwrap().split_once('#').unwrap();
                assert!(review["candidates"][cell][digit].is_null(), "{step}");
            }
            if let Some((cell, digit)) =
                step["placement"].as_str().and_then(|it| it.split_once('='))
            {
                assert_eq!(review["candidates"][cell], json!({digit: review["count"]}));
            }
        }
        let last = steps.len().to_string();
        let picture = service.post(&format!("/render?step={last}"), puzzle.clone());
        assert_eq!(
            picture.text,
            run(&["draw", "--step", &last], &puzzle.to_string()).stdout
        );
        assert!(
            picture.text.contains("\"eliminations\"") || picture.text.contains("\"placement\"")
        );
        let beyond = service.post(&format!("/render?step={}", steps.len() + 1), puzzle);
        assert_says(
            &beyond.problem(400, "format_error"),
            &format!("the last is step {last}"),
        );
    }
}

#[test]
fn no_step_assumes_uniqueness_even_where_it_holds() {
    let service = Service::start();
    let spec = json!({
        "format": "sudoku-spec", "format_version": 1, "board": {"rows": 9, "cols": 9}, "digits": 9,
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [3, 3]}],
        "where": {"contains": {"codes": ["URC"], "strict": true}}, "limits": {"seed": 1},
    });
    let puzzle = service.post("/generate", spec).ok()["puzzle"].take();
    let steps = list(&review(&service, &puzzle, "fields=steps")["steps"]);
    assert!(!steps.is_empty() && steps.iter().all(|step| step["code"] != "URC"));
    let beyond = service.post("/render?review&step=999", puzzle);
    assert_says(
        &beyond.problem(400, "format_error"),
        &format!("is step {}", steps.len()),
    );
}

/// The types of clue in the suggestions, each of which must work.
fn suggested(service: &Service, puzzle: &Value, options: &str) -> Vec<String> {
    let suggestions = list(&review(service, puzzle, options)["suggestions"]);
    let (mut types, mut sizes) = (Vec::new(), Vec::new());
    for suggestion in &suggestions {
        let (mut mended, rules) = (puzzle.clone(), list(&suggestion["rules"]));
        let givens = suggestion["givens"]
            .as_object()
            .cloned()
            .unwrap_or_default();
        types.extend(
            rules
                .iter()
                .map(|rule| rule["type"].as_str().unwrap().to_owned()),
        );
        types.extend(givens.keys().map(|_| "given".to_owned()));
        sizes.push(rules.len() + givens.len());
        mended["rules"].as_array_mut().unwrap().extend(rules);
        for (cell, digit) in givens {
            mended = with_given(&mended, &cell, digit);
        }
        assert_eq!(count(service, &mended), 1, "{suggestion}");
    }
    assert!(!sizes.is_empty() && sizes.is_sorted());
    types.sort();
    types.dedup();
    types
}

#[test]
fn each_suggestion_makes_the_draft_unique_with_clues_of_the_right_kinds() {
    let service = Service::start();
    for (puzzle, own) in open_drafts(&service).iter().zip(["cage", "line", "arrow"]) {
        let types = suggested(&service, puzzle, "fields=suggestions");
        assert!(
            types.iter().all(|it| it == own || it == "given"),
            "{types:?}"
        );
        for name in ["sandwich", "given"] {
            let options = format!("templates=[%7B%22type%22:%22{name}%22%7D]");
            assert_eq!(suggested(&service, puzzle, &options), [name]);
        }
    }
    assert_eq!(
        suggested(&service, &draft(&[], &[]), "fields=suggestions"),
        ["given"]
    );
    let request = json!({"puzzle": EMPTY_4X4, "templates": [{"type": "given"}, {"type": "clone"}]});
    let refusal = service
        .post("/review", request)
        .problem(422, "not_supported");
    assert_eq!(refusal["pointer"], "/templates/1");
    assert_says(&refusal, "template 1 ('clone')");
}

#[test]
fn the_redundant_clues_and_the_repairs_are_all_that_there_are() {
    let service = Service::start();
    for variant in ["killer", "thermo", "kropki"] {
        let mut puzzle = made(&service, variant, 2);
        let at = (0..36).find(|&at| puzzle["givens"][at] == 0).unwrap();
        let right = puzzle["solution"][at].as_u64().unwrap();
        puzzle["givens"][at] = right.into();
        let padded = review(&service, &puzzle, "");
        assert_eq!(padded["check"], "verified");
        assert_eq!(
            padded["redundant"],
            removals(&service, &puzzle, |count| count == 1)
        );

        puzzle["givens"][at] = (right % 6 + 1).into();
        let broken = review(&service, &puzzle, "");
        assert_eq!(broken["check"], "no_solution");
        assert_eq!(
            broken["conflict"]["repairs"],
            removals(&service, &puzzle, |count| count > 0)
        );
    }
}

#[test]
fn a_conflict_has_no_clue_to_spare() {
    let service = Service::start();
    let mut puzzle = made(&service, "killer", 3);
    puzzle["rules"][4]["sum"] = (puzzle["rules"][4]["sum"].as_u64().unwrap() + 1).into();
    let rules = list(&review(&service, &puzzle, "")["conflict"]["rules"]);
    assert!(rules.contains(&json!(4)));
    let kept = [json!(0)].into_iter().chain(rules.clone());
    puzzle["rules"] = kept
        .map(|at| puzzle["rules"][at.as_u64().unwrap() as usize].clone())
        .collect();
    assert_eq!(count(&service, &puzzle), 0);
    let mending = removals(&service, &puzzle, |count| count > 0);
    assert_eq!(list(&mending["rules"]).len(), rules.len());
}

#[test]
fn fog_hides_clues_from_the_steps_and_open_rules_can_clash() {
    let service = Service::start();
    let fog = json!({"type": "fog", "lit": ["r1c1", "r1c2"]});
    let mut puzzle = document(EASY, &[fog]);
    puzzle["solution"] = json!(digits(EASY_SOLVED));
    let foggy = review(&service, &puzzle, "");
    assert_eq!(
        (&foggy["check"], &foggy["steps"]),
        (&json!("verified"), &json!([]))
    );

    let custom =
        json!({"type": "custom", "label": "big", "holds": "a > 5", "cells": {"a": ["r1c1"]}});
    let puzzle = draft(&[], &[cage(3, &["r1c1", "r1c2"]), custom]);
    let broken = review(&service, &puzzle, "");
    assert_eq!(broken["conflict"]["rules"], json!([1, 2]));
    assert_eq!(broken["rule_names"]["1"], "the 3 cage at r1c1");
}

#[test]
fn a_link_may_have_any_number_of_solutions() {
    let service = Service::start();
    let source = |rules: &str| {
        let grid = vec![vec![json!({}); 4]; 4];
        json!({"size": 4, "grid": grid, "ruleset": rules})
    };
    let knight = source("Cells a knight's move apart cannot contain the same digit.");
    service
        .post("/import", knight.clone())
        .problem(422, "not_unique");
    assert_eq!(review(&service, &knight, "")["count"], 24);
    let unread = service.post("/review", source("The moon is odd."));
    unread.problem(422, "not_supported");
}

#[test]
fn what_time_cuts_short_is_marked() {
    let request = json!({"puzzle": ".".repeat(625), "max_seconds": 1});
    let review = Service::start().post("/review", request).ok();
    let cut = list(&review["cut_short"]);
    assert!(
        cut.contains(&json!("candidates")) || review["check"] == "undecided",
        "{cut:?}"
    );
}

#[test]
fn a_job_reviews_a_catalogue_and_a_rating_job_names_its_conflicts() {
    let service = Service::start();
    let sheet = |kind| {
        let request = json!({"puzzles": [two_low_cages()], "infer": false});
        let job = accepted(&service.post("/jobs", json!({"kind": kind, "request": request})));
        let results = || {
            service.send(
                "GET",
                &format!("{job}/results"),
                &[("Accept", "text/csv")],
                "",
            )
        };
        eventually(|| Some(results()).filter(|reply| reply.status != 409)).text
    };
    let [reviews, cards] = ["review", "rate"].map(sheet);
    assert!(
        reviews.starts_with("index,input,check,count,complete,"),
        "{reviews}"
    );
    assert!(
        [reviews, cards]
            .iter()
            .all(|text| text.contains("clashes with the 3 cage"))
    );
}

#[test]
fn a_batch_and_the_command_give_the_same_review() {
    let (service, puzzle) = (Service::start(), two_low_cages());
    let single = review(&service, &puzzle, "");
    let batch = service
        .post("/review/batch", json!({"puzzles": [puzzle]}))
        .ok();
    assert_eq!(batch["results"][0]["result"], single);
    let input = puzzle.to_string();
    let line: Value = serde_json::from_str(&printed(&["review", "--json"], &input)[0]).unwrap();
    assert_eq!(line["conflict"], single["conflict"]);
    let report = printed(&["review"], &input);
    assert_eq!(report[0], "#1  no solution");
    assert_eq!(report[3], "     the 3 cage at r1c1 (rule 1)");
    let report = printed(&["review", "-vv"], "123.............");
    assert_eq!(report[0], "#1  12 solutions");
    assert!(
        report[2].contains("1. ") && report[2].contains("r1c4"),
        "{report:?}"
    );
}
