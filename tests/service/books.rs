//! `/book` and `pencilmark book`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Service, assert_says, run};
use crate::pdf::{self, Page};
use crate::puzzles::{EASY, EASY_SOLVED, EMPTY_4X4, MEDIUM, document};

#[track_caller]
fn book(service: &Service, request: Value) -> Vec<Page> {
    let reply = service.post("/book", request);
    assert_eq!(reply.status, 200, "{}", reply.text);
    assert_eq!(reply.headers["content-type"], "application/pdf");
    pdf::pages(&reply.bytes)
}

#[test]
fn pages_hold_the_number_of_puzzles_asked_for() {
    let service = Service::start();
    let puzzles = [EASY; 13];
    for (per_page, puzzle_pages) in [(1, 13), (2, 7), (4, 4), (6, 3)] {
        let pages = book(&service, json!({"puzzles": puzzles, "per_page": per_page}));
        assert_eq!(pages.len(), puzzle_pages + 2);
        let grades = pages[0].texts.iter().filter(|text| text.ends_with(" min"));
        assert_eq!(grades.count(), per_page);
        assert!(pages[puzzle_pages].texts.contains(&"Answers 1–12".into()));
        assert_eq!(pages[0].media_box, "0 0 595.28 841.89");
    }
    let request = json!({"puzzles": puzzles, "paper": "letter", "answers": false});
    let pages = book(&service, request);
    assert_eq!(pages.len(), 4);
    assert_eq!(pages[3].media_box, "0 0 612 792");
}

#[test]
fn a_puzzle_has_its_title_grade_rules_and_answer_in_black_and_white() {
    let service = Service::start();
    let whisper = json!({"type": "line", "kind": "whisper", "cells": ["r1c1", "r1c2"]});
    let mut puzzle = document(EASY, &[whisper]);
    let title = "Früh (<b>) \\ Утро";
    puzzle["meta"] = json!({"title": title, "author": "Anon"});
    let card = service.post("/rate", json!({"puzzle": puzzle})).ok();
    let request = json!({"puzzles": [puzzle], "per_page": 1, "title": "May) Tj"});
    let pages = book(&service, request);

    let minutes = card["time"].as_f64().unwrap().round();
    let grade = format!("{} · {minutes} min", card["band"].as_str().unwrap());
    let front = pages[0].texts.join(" ");
    for expected in [title, &grade, "May) Tj", "differ by at least 5", "By Anon"] {
        assert!(front.contains(expected), "{expected} in {front}");
    }
    let digits_where = |is_given: bool| {
        let cells = EASY.chars().zip(EASY_SOLVED.chars());
        let kept = cells.filter(|&(given, _)| (given != '.') == is_given);
        String::from_iter(kept.map(|(_, digit)| digit))
    };
    let (givens, rest) = (digits_where(true), digits_where(false));
    assert!(pages[0].texts.concat().contains(&givens));
    assert!(!pages[0].texts.concat().contains(&rest));
    assert!(pages[1].texts.concat().contains(&(givens + &rest)));
    let is_colour = |line: &str| line.ends_with(" rg") || line.ends_with(" RG");
    assert!(
        !pages
            .iter()
            .any(|page| page.operators.lines().any(is_colour))
    );
}

#[test]
fn a_book_is_whole_or_not_made() {
    let service = Service::with(&[("MAX_BATCH_PUZZLES", "3")]);
    let listed = service.post("/book", json!({"puzzles": [EASY, EMPTY_4X4]}));
    assert_eq!(listed.problem(422, "not_unique")["pointer"], "/puzzles/1");
    let file = service.post_bytes("/book", format!("{EASY}\n\n{EMPTY_4X4}\n"));
    assert_eq!(file.problem(422, "not_unique")["line"], 3);

    let many = service.post("/book", json!({"puzzles": vec![EASY; 4]}));
    assert_says(&many.problem(413, "too_large"), "max-batch-puzzles");
    for request in [
        json!({"puzzles": []}),
        json!({"puzzles": [EASY], "per_page": 3}),
        json!({"puzzles": [EASY], "paper": "a0"}),
    ] {
        service.post("/book", request).problem(400, "format_error");
    }
}

#[test]
fn rules_are_never_cut_to_fit() {
    let table = json!({"type": "table", "cells": ["r1c1", "r1c2"], "allowed": [[8, 2], [1, 3]]});
    let puzzles = [document(EASY, &vec![table; 100])];
    let service = Service::start();
    let crowded = service.post("/book", json!({"puzzles": puzzles, "per_page": 6}));
    assert_says(
        &crowded.problem(413, "too_large"),
        "fewer puzzles on a page",
    );
    let pages = book(&service, json!({"puzzles": puzzles, "per_page": 1}));
    assert_eq!(pages[0].texts.join(" ").matches("8-2, 1-3").count(), 100);
}

#[test]
fn the_time_limit_covers_the_whole_book() {
    let request = json!({"puzzles": vec![MEDIUM; 20_000], "max_seconds": 0.05});
    let reply = Service::start().post("/book", request);
    reply.problem(422, "undecided");
}

#[test]
fn the_command_prints_what_the_service_does() {
    let file = format!("{EASY}\n{MEDIUM}\n");
    let served = Service::start().post_bytes("/book?per_page=2&title=May", file.as_str());
    let path = format!("{}/{}.pdf", env!("CARGO_TARGET_TMPDIR"), std::process::id());
    let arguments = ["book", "--per-page", "2", "--title", "May", "-o", &path];
    assert_eq!(run(&arguments, &file).status, Some(0));
    assert!(fs::read(&path).unwrap() == served.bytes);
    fs::remove_file(&path).unwrap();

    let failed = run(&arguments, &format!("{file}{EMPTY_4X4}\n"));
    assert_eq!(failed.stderr, "pencilmark: line 3: not unique\n");
    assert_eq!(failed.status, Some(1));
    assert!(!fs::exists(&path).unwrap());
}
