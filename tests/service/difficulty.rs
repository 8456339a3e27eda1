//! The difficulty scale, the times, and fitting them.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Service, assert_says, printed, run};
use crate::puzzles::{CLASH, EASY, EASY_SOLVED, MEDIUM, digits, document, transposed};

fn scratch(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"))
}

fn card(puzzle: &str, flags: &[&str]) -> Value {
    let lines = printed(&[&["rate", "--json"], flags].concat(), puzzle);
    lines[0].parse().unwrap()
}

/// The difficulty and the time.
fn grade(puzzle: &str) -> (f64, f64) {
    let card = card(puzzle, &[]);
    let number = |key: &str| card[key].as_f64().unwrap_or_else(|| panic!("{card}"));
    (number("difficulty"), number("time"))
}

/// [`EASY`] with its first cells filled in.
fn started(cells: usize) -> String {
    format!("{}{}", &EASY_SOLVED[..cells], &EASY[cells..])
}

/// A board of separate copies of a classic, so many to a side.
fn tiled(classic: &str, copies: usize) -> String {
    let (givens, side) = (digits(classic), 9 * copies);
    let mut board = document(classic, &[]);
    board["board"] = json!({"rows": side, "cols": side});
    board["givens"] = (0..side * side)
        .map(|cell| givens[cell / side % 9 * 9 + cell % 9])
        .collect();
    let origin = |grid: usize| format!("r{}c{}", grid / copies * 9 + 1, grid % copies * 9 + 1);
    board["rules"] = (0..copies * copies)
        .map(|grid| json!({"type": "box_grid", "origin": origin(grid), "box": [3, 3]}))
        .collect();
    board.to_string()
}

#[test]
fn the_scale_runs_from_a_full_grid_upwards() {
    for trivial in [EASY_SOLVED, &started(72), "1.3..4.22.4..3.1"] {
        let (difficulty, time) = grade(trivial);
        assert!((0.1..=0.4).contains(&difficulty), "{trivial}: {difficulty}");
        assert!(time > 0.0 && time < 2.0, "{trivial}: {time}");
    }
    let (half, easy, medium) = (grade(&started(30)), grade(EASY), grade(MEDIUM));
    assert!(half.0 < easy.0 && easy.0 < 4.6, "{half:?} {easy:?}");
    assert!((5.0..=7.2).contains(&medium.0), "{medium:?}");
    assert!(half.1 < easy.1 && easy.1 < medium.1);
}

#[test]
fn a_large_board_of_easy_steps_is_easy_but_long() {
    let (difficulty, time) = grade(EASY);
    for copies in [2, 7] {
        let large = grade(&tiled(EASY, copies));
        let times_longer = large.1 / time / (copies * copies) as f64;
        assert!(
            (large.0 - difficulty).abs() <= 0.8,
            "{difficulty} {large:?}"
        );
        assert!((0.7..1.4).contains(&times_longer), "{time} {large:?}");
    }
}

#[test]
fn a_disguise_changes_nothing() {
    let relabelled = MEDIUM.replace('1', "x").replace('9', "1").replace('x', "9");
    let shuffled = format!("{}{}", &relabelled[27..], &relabelled[..27]);
    assert_eq!(grade(&transposed(&shuffled)), grade(MEDIUM));
}

#[test]
fn times_spread_lognormally_around_the_median() {
    let service = Service::start();
    let fields = [
        "time",
        "time_mean",
        "time_p1",
        "time_p50",
        "time_p80",
        "time_dist",
    ];
    let rate = |puzzle: Value| service.post("/rate", json!({"puzzle": puzzle, "fields": fields}));
    let card = rate(json!(MEDIUM)).ok();
    let spread = json!({"type": "lognormal", "sigma_players": 0.79, "sigma_model": 0.33});
    assert_eq!(card["time_dist"], spread);
    let median = card["time"].as_f64().unwrap();
    let factors = [
        ("time_mean", 1.3662),
        ("time_p1", 0.1592),
        ("time_p50", 1.0),
        ("time_p80", 1.9443),
    ];
    for (key, factor) in factors {
        assert!(
            (card[key].as_f64().unwrap() - median * factor).abs() < 0.06,
            "{key}"
        );
    }
    assert_eq!(
        printed(&["rate", "--format", "%p"], MEDIUM),
        [card["time_p80"].to_string()]
    );

    let cage = json!({"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 10});
    assert_eq!(
        rate(document(EASY, &[cage])).ok()["time_dist"]["sigma_players"],
        0.62
    );

    let stuck = json!({"puzzle": MEDIUM, "fields": fields, "techniques": ["HSI"]});
    let stuck = service.post("/rate", stuck).ok();
    assert!(
        fields
            .iter()
            .all(|key| stuck.get(key) == Some(&Value::Null)),
        "{stuck}"
    );

    let beyond = service.post("/rate", json!({"puzzle": EASY, "fields": ["time_p100"]}));
    assert_says(
        &beyond.problem(400, "format_error"),
        "unknown field 'time_p100'",
    );
}

/// Players who take three times as long as the built-in model says.
fn slow_timings() -> String {
    let puzzles: Vec<String> = (0..60).map(started).collect();
    let minutes = printed(&["rate", "--format", "%m"], &puzzles.join("\n"));
    let line = |(puzzle, minutes): (&String, &String)| {
        let seconds = 180.0 * minutes.parse::<f64>().unwrap();
        format!(
            "{}\n",
            json!({"puzzle": puzzle, "seconds": seconds, "stars": -seconds})
        )
    };
    puzzles.iter().zip(&minutes).map(line).collect()
}

#[test]
fn a_site_fits_its_own_players_and_grades_with_the_result() {
    let (file, plot) = (scratch("slow.json"), scratch("slow.svg"));
    let command = ["fit", "-o", &file, "--plot", &plot, "--compare", "stars"];
    let report = printed(&command, &slow_timings());
    let figure = |name: &str| -> f64 {
        let line = report.iter().find(|line| line.starts_with(name)).unwrap();
        line.split_whitespace()
            .rev()
            .nth(1)
            .unwrap()
            .parse()
            .unwrap()
    };
    assert!(report[2].starts_with("60 timings") && report[2].ends_with("empty cells"));
    assert!(figure("Spearman, seconds and time") > 0.95 && figure("Median") < 0.1);
    assert!(figure("Spearman, stars") < -0.8);
    assert!(fs::read_to_string(plot).unwrap().matches("h0").count() > 10);

    let (usual, fitted) = (card(EASY, &[]), card(EASY, &["--parameters", &file]));
    let change = |key: &str| fitted[key].as_f64().unwrap() / usual[key].as_f64().unwrap();
    assert!((2.5..3.5).contains(&change("time")), "{fitted}");
    assert!((0.9..1.1).contains(&change("difficulty")), "{fitted}");
    assert_ne!(fitted["grader"]["version"], usual["grader"]["version"]);

    let service = Service::with(&[("PARAMETERS", &file)]);
    let served = service.post("/rate", json!({"puzzle": EASY})).ok();
    assert_eq!(
        (&served["grader"], &served["time"]),
        (&fitted["grader"], &fitted["time"])
    );
}

#[test]
fn a_fit_reads_its_records_as_other_programs_save_them() {
    let timings = slow_timings();
    let report = printed(&["fit"], &timings);
    for saved in [
        timings.replace('\n', "\r"),
        timings.replace('}', r#","players":1.0}"#),
        format!("[\r\n{}]", timings.trim().replace('\n', ",\r\n")),
    ] {
        assert_eq!(printed(&["fit"], &saved), report);
    }
}

#[test]
fn a_fit_names_each_line_that_it_leaves_out() {
    let lines = [
        (
            json!({"puzzle": EASY}).to_string(),
            "missing field `seconds`",
        ),
        (json!({"puzzle": EASY, "seconds": 0}).to_string(), "above 0"),
        (
            json!({"puzzle": EASY, "seconds": 9, "players": -1}).to_string(),
            "players",
        ),
        (json!({"puzzle": CLASH, "seconds": 9}).to_string(), ""),
        (
            json!({"puzzle": EASY_SOLVED, "seconds": 9}).to_string(),
            "no empty cell",
        ),
        (EASY.to_owned(), "not JSON"),
    ];
    let input: String = lines.iter().map(|(line, _)| format!("{line}\n")).collect();
    let outcome = run(&["fit"], &input);
    assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
    for (((_, cause), said), number) in lines.iter().zip(outcome.stderr.lines()).zip(1..) {
        assert!(
            said.starts_with(&format!("line {number} is left out")),
            "{said}"
        );
        assert!(said.contains(cause), "{said}");
    }
    assert!(outcome.stderr.contains("at least 20 timed puzzles"));
}

#[test]
fn a_faulty_parameter_file_stops_the_command() {
    let built_in = include_str!("../../engine/src/grade/effort/parameters.json");
    let file = scratch("faulty.json");
    for (good, bad, cause) in [
        ("\"growth\": ", "\"growth\": -", "/fitted/growth"),
        ("\"entry\"", "\"entries\"", "unknown field `entries`"),
        (
            "\"format_version\": 1",
            "\"format_version\": 2",
            "format_version",
        ),
        (
            "pencilmark-parameters",
            "sudoku-puzzle",
            "pencilmark-parameters",
        ),
    ] {
        fs::write(&file, built_in.replace(good, bad)).unwrap();
        let outcome = run(&["rate", "--parameters", &file], EASY);
        assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), ""));
        assert!(outcome.stderr.contains(cause), "{}", outcome.stderr);
    }
}
