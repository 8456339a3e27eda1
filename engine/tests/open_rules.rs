//! Open rules, one point at a time. A brute-force checker counted the solutions in the matrices.

use pencilmark_engine::draw::{self, Legend, View};
use pencilmark_engine::*;
use serde_json::{Value, json};

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
}

fn matrix() -> impl Iterator<Item = Value> {
    cases(pencilmark_testing::OPEN_MATRIX)
}

fn solutions(puzzle: &Puzzle) -> u64 {
    let mut options = CountOptions::default();
    options.limit = 10_000;
    count(puzzle, &options, &Budget::unlimited()).unwrap().count
}

fn card_with_steps(puzzle: &Puzzle) -> Card {
    let options = json!({"steps": true, "explain": ["notation", "short", "teach"]});
    rate(
        puzzle,
        &serde_json::from_value(options).unwrap(),
        &Budget::unlimited(),
    )
    .unwrap()
}

fn assert_none(faults: impl Iterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn documents_are_counted_or_refused() {
    assert_none(matrix().filter_map(|case| {
        let found = read_json(&case["puzzle"]).map(|puzzle| solutions(&puzzle));
        let is_right = match (&found, case["error_contains"].as_str()) {
            (Err(error), Some(fragment)) => error.to_string().contains(fragment),
            (Ok(count), None) => case["solutions"] == *count,
            _ => false,
        };
        (!is_right).then(|| format!("{}: {found:?}", case["id"]))
    }));
}

#[test]
fn documents_read_back_as_they_are_written() {
    for puzzle in matrix().filter_map(|case| read_json(&case["puzzle"]).ok()) {
        let again = read_json(&json!(puzzle)).unwrap();
        assert_eq!(
            again.fingerprint(),
            puzzle.fingerprint(),
            "{}",
            json!(puzzle)
        );
    }
}

#[test]
fn unique_puzzles_are_graded_drawn_and_proved() {
    let budget = Budget::unlimited();
    let unique = matrix().filter(|case| case["solutions"] == 1);
    assert_none(unique.filter_map(|case| {
        let puzzle = read_json(&case["puzzle"]).unwrap();
        let card = card_with_steps(&puzzle);
        assert!(
            matches!(card.band, Some(CardBand::Known(_))),
            "{}",
            case["id"]
        );
        let steps = card.steps.unwrap();
        let is_true = |claim: &String, mark| {
            let (cell, digit) = claim[1..].split_once(mark).unwrap();
            let (row, col) = cell.split_once('c').unwrap();
            let [row, col] = [row, col].map(|line| line.parse::<usize>().unwrap() - 1);
            case["solution"][row * puzzle.cols() + col] == digit.parse::<u8>().unwrap()
        };
        for step in &steps {
            let is_sound = step.placement.iter().all(|one| is_true(one, '='))
                && !step.eliminations.iter().any(|one| is_true(one, '#'));
            assert!(is_sound, "{}: {step:?}", case["id"]);
        }
        let last = steps
            .split_last()
            .map(|(step, earlier)| View::Step { earlier, step });
        for view in [View::Puzzle, View::Solution].into_iter().chain(last) {
            draw::draw(&puzzle, view, Legend::Full, &budget).unwrap();
        }
        let verdict = solve_with_proof(&puzzle, &budget).and_then(|solved| {
            assert_eq!(json!(solved.solution), case["solution"]);
            verify(&puzzle, &solved.proof.unwrap(), &budget)
        });
        let is_proved = matches!(verdict, Ok(Verdict::Checked { unique: true, .. }));
        (!is_proved).then(|| format!("{}: {verdict:?}", case["id"]))
    }));
}

#[test]
fn constraint_strings_are_counted_as_their_own_solver_does() {
    assert_none(cases(pencilmark_testing::ISS_MATRIX).filter_map(|case| {
        let found = read_json(&case["text"]).map(|puzzle| solutions(&puzzle));
        let is_right = match &found {
            Ok(count) => case["solutions"] == *count,
            Err(error) => error.to_string().contains("must all hold every value"),
        };
        (!is_right).then(|| {
            format!(
                "{}: {found:?}, not {}: {}",
                case["id"], case["solutions"], case["text"]
            )
        })
    }));
}

#[test]
fn a_link_and_a_commented_string_read_like_the_bare_string() {
    let bare = read_text(".Shape~4x4.Cage~7~R1C1~R1C2.~R3C3_2").unwrap();
    for text in [
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.Cage~7~R1C1~R1C2.~R3C3_2&x=1",
        "# A killer\r\n.Shape~4x4\r\n.Cage~7~r1c1~r1c2\r\n  .~R3C3_2\r\n",
    ] {
        assert_eq!(read_text(text).unwrap().fingerprint(), bare.fingerprint());
    }
}

#[test]
fn a_bad_constraint_string_is_refused_by_the_name_of_its_item() {
    for (text, fragment) in [
        (
            ".Shape~4x4.Knapsack~R1C1",
            "'Knapsack': unknown constraint type",
        ),
        (
            ".Shape~4x4.Thermo~R1C1~R5C1",
            "'Thermo': 'R5C1' is not a cell",
        ),
        (".Shape~4x4.Or.~R1C1_1", "no 'End'"),
        (".Shape~4x4.Replicate~__8.~R1C2_1.End", "moved off its grid"),
        (".Shape~4x4.Regex~KDEyezk5OTl9KXs5OTk5fQ~R1C1", "limit"),
        (".Shape~4x4.NFA~_w~R1C1", "'NFA': its data ends early"),
    ] {
        let error = read_text(text).unwrap_err().to_string();
        assert!(error.contains(fragment), "{text}: {error}");
    }
}

/// An empty square grid with these rules, and these other keys of a document.
fn square(side: usize, rules: Value, keys: Value) -> Puzzle {
    let mut document = json!({
        "format": "sudoku-puzzle", "format_version": 1, "board": {"rows": side, "cols": side},
        "digits": side, "givens": vec![0; side * side], "rules": rules,
    });
    for (key, value) in keys.as_object().unwrap() {
        document[key] = value.clone();
    }
    read_json(&document).unwrap()
}

/// The lessons of the steps with this code, once only the named techniques are allowed.
fn lessons(puzzle: &Puzzle, code: &str, techniques: &str) -> String {
    let techniques = Vec::from_iter(techniques.split(' '));
    let options = json!({"explain": ["teach"], "techniques": techniques, "allow_guessing": true});
    let options = serde_json::from_value(options).unwrap();
    let card = rate(puzzle, &options, &Budget::unlimited()).unwrap();
    let steps = card.steps.unwrap().into_iter();
    let own = steps.filter(|step| step.code == code);
    own.map(|step| step.explanation.unwrap().teach.unwrap())
        .collect()
}

/// With one solution, whose first box is 1 2 over 3 4, and whose lower half is given, as is r1c3.
fn with_lower_half(rules: Value, mut keys: Value) -> Puzzle {
    keys["givens"] = json!([0, 0, 3, 0, 0, 0, 0, 0, 2, 1, 4, 3, 4, 3, 2, 1]);
    let mut all = vec![json!({"type": "box_grid", "box": [2, 2]})];
    all.extend(rules.as_array().unwrap().clone());
    square(4, all.into(), keys)
}

#[test]
fn a_cage_whose_doublers_are_known_is_an_ordinary_cage() {
    let rules = json!([
        {"type": "custom", "kind": "values", "value": "x * dbl(x)"},
        {"type": "custom", "label": "one doubler", "holds": "count(dbl(x) == 2 for x in c) == 1",
         "cells": {"c": ["r1c1", "r1c2", "r2c1", "r2c2"]}},
        {"type": "cage", "sum": 2, "cells": ["r1c1"]},
        {"type": "cage", "sum": 9, "cells": ["r1c2", "r2c1", "r2c2"]},
        {"type": "cage", "sum": 7, "cells": ["r2c1", "r2c2"]}]);
    let layers = json!({"layers": {"dbl": {"values": [1, 2]}}});
    let puzzle = with_lower_half(rules, layers);
    let marks = lessons(&puzzle, "ONE", "ONE HDV CGC");
    assert!(
        marks.contains("the rule “one doubler” at r1c1, box 1 has one cell where dbl is 2"),
        "{marks}"
    );
    assert!(lessons(&puzzle, "CGC", "ONE HDV CGC").contains("cage"));
}

#[test]
fn an_unknown_that_is_found_becomes_a_total() {
    let sum = |cells: Value| json!({"type": "custom", "label": "X", "holds": "sum(c) == X", "cells": {"c": cells}});
    let rules = json!([
        sum(json!(["r3c1", "r3c2", "r3c4"])),
        sum(json!(["r1c1", "r1c2", "r2c1"]))
    ]);
    let puzzle = with_lower_half(rules, json!({"unknowns": {"X": {"range": [1, 45]}}}));
    assert!(
        lessons(&puzzle, "HDV", "HDV IOU").contains("because r3c1 is 2, r3c2 is 1 and r3c4 is 3")
    );
    let innie = lessons(&puzzle, "IOU", "HDV IOU");
    assert!(innie.contains("r2c2 is 4. By now X is 6."), "{innie}");
}

#[test]
fn the_one_true_clue_of_several_is_an_ordinary_clue() {
    let cage = |sum| json!({"type": "cage", "sum": sum, "cells": ["r1c1", "r1c2", "r2c1"]});
    let rules = json!([{"type": "any_of", "label": "off by two", "rules": [cage(11), cage(6)]}]);
    let puzzle = with_lower_half(rules, json!({}));
    let verdict = lessons(&puzzle, "LIE", "LIE IOU");
    assert!(
        verdict.contains("“off by two”") && verdict.contains("So the 6 cage at r1c1 is true"),
        "{verdict}"
    );
    assert!(lessons(&puzzle, "IOU", "LIE IOU").contains("6 cage at r1c1"));
}

#[test]
fn a_complete_region_is_a_house() {
    let rules = json!([{"type": "chaos"}, {"type": "same_region", "cells": ["r1c1", "r1c2", "r2c2", "r2c1"]},
        {"type": "cage", "sum": 6, "cells": ["r1c1", "r1c2", "r2c1"]}]);
    let givens = json!([0, 0, 3, 0, 0, 0, 0, 0, 2, 1, 4, 3, 4, 3, 2, 1]);
    let puzzle = square(4, rules, json!({"givens": givens}));
    assert!(lessons(&puzzle, "IOU", "HDV RGS IOU").contains("he region at r1c1"));
}

#[test]
fn other_digits_are_generated_and_added_up() {
    let spec = json!({
        "format": "sudoku-spec", "format_version": 1, "board": {"rows": 6, "cols": 6},
        "digits": {"values": [0, 1, 2, 3, 4, 5]}, "givens": {"count": 0},
        "rules": [{"type": "box_grid", "box": [2, 3]}, {"type": "cage", "count": "tile"}],
        "limits": {"seed": 1, "attempts": 5000},
    });
    let spec = Spec::read(&spec, Limits::default()).unwrap();
    let made = generate(&spec, &Budget::unlimited()).unwrap();
    let puzzle = read_json(&json!(made.puzzle)).unwrap();
    assert_eq!(solutions(&puzzle), 1);
    let innies = lessons(&puzzle, "IOD", "IOD");
    assert!(innies.contains(" total 15, and those of "), "{innies}");
}
