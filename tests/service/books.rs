//! `/book` and `pencilmark book`.

use std::collections::HashSet;
use std::fs;

use pencilmark_testing::RULE_MATRIX;
use serde_json::{Value, json};

use crate::harness::{Service, assert_says, run};
use crate::jobs::{accepted, ended, results_as};
use crate::pdf::{self, Page};
use crate::puzzles::{EASY, EASY_SOLVED, EMPTY_4X4, MEDIUM, digits, document};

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

    let chapters = |second: Value| json!({"chapters": [{"title": "A", "puzzles": [EASY]}, second]});
    for (second, code, pointer) in [
        (
            json!({"title": "B", "puzzles": [EASY, EMPTY_4X4]}),
            "not_unique",
            "/chapters/1/puzzles/1",
        ),
        (
            json!({"title": "B", "puzzles": []}),
            "format_error",
            "/chapters/1/puzzles",
        ),
        (
            json!({"title": "B", "puzzles": [EASY], "per_page": 5}),
            "format_error",
            "/chapters/1/per_page",
        ),
    ] {
        let reply = service.post("/book", chapters(second));
        assert_eq!(reply.problem(reply.status, code)["pointer"], pointer);
    }
    let long = service.post(
        "/book",
        chapters(json!({"title": "B", "puzzles": vec![EASY; 3]})),
    );
    long.problem(413, "too_large");

    let many = service.post("/book", json!({"puzzles": vec![EASY; 4]}));
    assert_says(&many.problem(413, "too_large"), "max-batch-puzzles");
    for request in [
        json!({"puzzles": []}),
        json!({"puzzles": [EASY], "per_page": 3}),
        json!({"puzzles": [EASY], "paper": "a0"}),
        json!({"puzzles": [EASY], "paper": {"width": 1, "height": 9}}),
        json!({"puzzles": [EASY], "gutter": 18}),
        json!({"puzzles": [EASY], "caption": "{stars}"}),
        json!({"puzzles": [EASY], "chapters": [{"title": "", "puzzles": [EASY]}]}),
        json!({"chapters": []}),
    ] {
        service.post("/book", request).problem(400, "format_error");
    }
}

#[test]
fn rules_are_never_cut_to_fit() {
    let table = json!({"type": "table", "cells": ["r1c1", "r1c2"], "allowed": [[8, 2], [1, 3]]});
    let with_tables =
        |count| json!({"puzzles": [document(EASY, &vec![table.clone(); count])], "per_page": 6});
    let service = Service::start();
    let crowded = service.post("/book", with_tables(900));
    assert_says(&crowded.problem(413, "too_large"), "larger paper");
    let pages = book(&service, with_tables(100));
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

/// [`EASY_SOLVED`] with its first row left to three cages.
fn killer() -> Value {
    let cage = |first: usize| {
        let sum: u32 = digits(&EASY_SOLVED[first..first + 3]).iter().sum();
        let cells = [1, 2, 3].map(|column| format!("r1c{}", first + column));
        json!({"type": "cage", "cells": cells, "sum": sum})
    };
    document(
        &format!(".........{}", &EASY_SOLVED[9..]),
        &[0, 3, 6].map(cage),
    )
}

fn in_chapters() -> Value {
    json!({
        "title": "Cages", "subtitle": "Volume 2", "paper": "6x9", "gutter": 0.25, "front": true,
        "first_number": 101,
        "chapters": [
            {"title": "Gentle", "puzzles": vec![killer(); 3]},
            {"title": "Tough", "puzzles": vec![killer(); 2], "per_page": 1},
        ],
    })
}

#[test]
fn a_book_has_a_front_and_chapters_that_its_contents_find() {
    let pages = book(&Service::start(), in_chapters());
    assert_eq!(pages[0].media_box, "0 0 432 648");
    assert_eq!(pages[0].texts, ["Cages", "Volume 2"]);
    assert!(pages[1].texts.is_empty());
    let contents =
        "How to play|4|Gentle|Puzzles 101–103|5|Tough|Puzzles 104–105|7|Answers|9|Contents|3";
    assert_eq!(pages[2].texts.join("|"), contents);
    for (page, title, range) in [
        (5, "Gentle", "Puzzles 101–102"),
        (6, "Cages", "Puzzle 103"),
        (7, "Tough", "Puzzle 104"),
        (9, "Answers", "Answers 101–105"),
    ] {
        let texts = [title, range, &page.to_string()];
        assert!(
            texts.iter().all(|text| pages[page - 1].has(text)),
            "{:?}",
            pages[page - 1].texts
        );
    }
    let rule = "The digits of a cage all differ and add up to its number.";
    let stating = (pages.iter().zip(1..)).filter(|(page, _)| page.texts.join(" ").contains(rule));
    assert_eq!(Vec::from_iter(stating.map(|(_, number)| number)), [4]);
}

#[test]
fn the_gutter_is_on_the_bound_side() {
    let request = json!({"puzzles": [EASY, EASY], "per_page": 1, "gutter": 0.5, "paper": {"width": 5.5, "height": 8.5}});
    let pages = book(&Service::start(), request);
    assert_eq!(pages[0].media_box, "0 0 396 612");
    let margins = |page: &Page| {
        let points =
            (page.operators.lines()).filter(|line| line.ends_with(" m") || line.ends_with(" l"));
        let across = Vec::from_iter(
            points.map(|line| line.split(' ').next().unwrap().parse::<f64>().unwrap()),
        );
        let [left, right] =
            [f64::min, f64::max].map(|pick| across.iter().copied().reduce(pick).unwrap());
        [left, 396.0 - right]
    };
    assert_eq!(
        [margins(&pages[0]), margins(&pages[1])],
        [[72.0, 36.0], [36.0, 72.0]]
    );
}

#[test]
fn no_type_is_under_seven_points_and_no_line_under_half_a_point() {
    let service = Service::start();
    let cases = RULE_MATRIX
        .lines()
        .map(|line| line.parse::<Value>().unwrap());
    let (mut puzzles, mut rules) = (vec![killer()], HashSet::new());
    for case in cases.filter(|case| rules.insert(case["rule"].to_string())) {
        // With one of its solutions given, any puzzle is unique, and quick to grade.
        let mut puzzle = case["puzzle"].clone();
        let reply = service.post("/solve", json!({"puzzle": puzzle})).text;
        let reply: Value = reply.parse().unwrap();
        if let Some(solution) = reply.get("solution").or(reply["solutions"].get(0)) {
            puzzle["givens"] = solution.clone();
            puzzle["meta"] = json!({"title": "A title that is too long for its place ".repeat(3)});
            puzzles.push(puzzle);
        }
    }
    assert!(puzzles.len() > 40, "{}", puzzles.len());
    for paper in ["a4", "a5"] {
        let request = json!({"puzzles": puzzles, "paper": paper, "per_page": 6, "front": true});
        let pages = book(&service, request);
        let least =
            |operator| (pages.iter().flat_map(|page| page.operands(operator))).reduce(f64::min);
        assert_eq!((least("Tf"), least("w")), (Some(7.0), Some(0.5)));
    }
}

#[test]
fn a_puzzle_that_would_be_too_small_gets_more_room() {
    let service = Service::start();
    let puzzles = [vec![json!(EASY); 4], vec![killer(); 4]].concat();
    let request = json!({"puzzles": puzzles, "paper": "6x9", "per_page": 4, "answers": false});
    let pages = book(&service, request);
    let ranges = ["Puzzles 1–4", "Puzzles 5–6", "Puzzles 7–8"];
    assert!(
        pages.len() == 3
            && pages
                .iter()
                .zip(ranges)
                .all(|(page, range)| page.has(range))
    );
}

#[test]
fn captions_and_labels_are_renamed_translated_or_hidden() {
    let service = Service::start();
    let texts = |mut request: Value| {
        request["puzzles"] = json!([killer()]);
        let pages = book(&service, request)
            .into_iter()
            .flat_map(|page| page.texts);
        Vec::from_iter(pages.filter(|text| text.contains(char::is_alphabetic))).join("|")
    };
    let labels = json!({
        "contents": "Inhalt", "how_to_play": "Regeln", "How to play text": "Viel Spaß.",
        "Sudoku text": "Jede Ziffer einmal.", "Killer": "Käfige", "Killer text": "Summen.",
        "Killer Sudoku": "Summendoku", "Very Easy": "Leicht", "min": null, "Example": null,
        "Puzzles": "Rätsel", "Answers": "Lösungen",
    });
    assert_eq!(
        texts(json!({"title": "Mai", "front": true, "labels": labels})),
        "Mai|Regeln|Rätsel 1|Lösungen|Inhalt|Viel Spaß.|Sudoku|Jede Ziffer einmal.|Käfige|Summen.|\
         Regeln|Summendoku|Leicht|Mai|Rätsel 1|Lösungen|Lösungen 1"
    );
    let captioned = texts(json!({"caption": "{size} {variants}: {band}, {givens} givens"}));
    assert!(
        captioned.starts_with("9x9 Killer: Very Easy, 72 givens|"),
        "{captioned}"
    );
    assert!(texts(json!({"caption": null})).starts_with("Killer|The digits"));
    let levels =
        json!({"by": "time", "levels": [{"name": "Snack", "up_to": 99}, {"name": "Meal"}]});
    assert!(texts(json!({"levels": levels})).contains("|Snack · "));
}

#[test]
fn a_catalogues_titles_and_levels_reach_the_page() {
    let sheet = format!("Title,puzzle,Level\nDawn,{EASY},Mild\n,{MEDIUM},\n");
    let pages = pdf::pages(&Service::start().post_bytes("/book", sheet).bytes);
    let page = pages[0].texts.join("|");
    assert!(
        page.contains("1|Dawn|Mild · ") && page.contains("2|Sudoku|Medium · "),
        "{page}"
    );
}

fn scratch(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, content).unwrap();
    path
}

#[test]
fn a_job_and_the_command_print_the_same_chapters() {
    let service = Service::start();
    let served = service.post("/book", in_chapters()).bytes;
    let path = accepted(&service.post("/jobs", json!({"kind": "book", "request": in_chapters()})));
    assert_eq!(ended(&service, &path)["state"], "done");
    assert!(results_as(&service, &path, "application/pdf").bytes == served);

    let line = format!("{}\n", killer());
    let gentle = format!("Gentle={}", scratch("gentle.jsonl", line.repeat(3)));
    let tough = format!("Tough={}:1", scratch("tough.jsonl", line.repeat(2)));
    let output = scratch("chapters.pdf", "");
    let design = "book --title Cages --paper 6x9 --gutter 0.25 --front --first-number 101";
    let mut arguments = Vec::from_iter(design.split(' '));
    arguments.extend([
        "--subtitle",
        "Volume 2",
        "--chapter",
        &gentle,
        "--chapter",
        &tough,
        "-o",
        &output,
    ]);
    assert_eq!(run(&arguments, "").stderr, "");
    assert!(fs::read(output).unwrap() == served);
}

#[test]
fn a_book_job_says_why_it_failed() {
    let service = Service::start();
    let job = |request: Value| service.post("/jobs", json!({"kind": "book", "request": request}));
    let refused = job(json!({"puzzles": [EASY], "gutter": -1}));
    assert_eq!(
        refused.problem(400, "format_error")["pointer"],
        "/request/gutter"
    );

    let path = accepted(&job(json!({"puzzles": [EASY, EMPTY_4X4]})));
    assert_eq!(ended(&service, &path)["state"], "failed");
    results_as(&service, &path, "application/pdf").problem(409, "conflict");
    let page = results_as(&service, &path, "application/json").ok();
    assert_eq!(page["results"][0]["error"]["pointer"], "/request/puzzles/1");
}

#[test]
fn a_named_font_sets_what_the_built_in_one_lacks() {
    // Of the DejaVu fonts, only the serif has the italic letters of mathematics.
    let request = json!({"puzzles": [EASY], "title": "May 𝐴𝐵"});
    let title = |service: &Service| book(service, request.clone())[0].texts.concat();
    assert!(title(&Service::start()).contains("May \u{fffd}\u{fffd}"));
    let font = scratch("serif.ttf", dejavu::serif::regular());
    assert!(title(&Service::with(&[("FONT", &font)])).contains("May 𝐴𝐵"));

    let refused = run(&["book", "--font", &scratch("no-font.ttf", EASY)], EASY);
    assert!(refused.stderr.contains("no TrueType or OpenType font"));
}
