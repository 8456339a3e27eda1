//! The `conflict` of a puzzle without a solution, wherever that is an error.

use serde_json::{Value, json};

use crate::harness::{Service, printed, run};
use crate::puzzles::{CLASH, EASY, document};

pub fn cage(sum: u32, cells: &[&str]) -> Value {
    json!({"type": "cage", "sum": sum, "cells": cells})
}

/// A 9×9 with these rules, and these givens by position.
pub fn draft(givens: &[(usize, char)], rules: &[Value]) -> Value {
    let mut grid = ['.'; 81];
    givens.iter().for_each(|&(at, digit)| grid[at] = digit);
    document(&String::from_iter(grid), rules)
}

pub fn two_low_cages() -> Value {
    let cages = [
        cage(3, &["r1c1", "r1c2"]),
        cage(9, &["r5c5", "r5c6"]),
        cage(4, &["r1c4", "r1c5"]),
    ];
    draft(&[(80, '5')], &cages)
}

const TWO_LOW_CAGES: &str =
    "4 cage at r1c4 clashes with the 3 cage at r1c1: its cells can then total no less than 7";

#[test]
fn every_route_names_the_clues_and_the_repairs() {
    let (service, puzzle) = (Service::start(), two_low_cages());
    let expected = json!({
        "rules": [1, 3],
        "cells": ["r1c1", "r1c2", "r1c4", "r1c5"],
        "text": format!("The {TWO_LOW_CAGES}."),
        "repairs": {"rules": [1, 3], "givens": []},
        "complete": true,
    });
    let many = json!({"puzzles": [puzzle]});
    let mut problems = vec![
        service
            .post("/book", many.clone())
            .problem(422, "no_solution"),
    ];
    for path in ["/rate", "/solve", "/hint", "/render?solution"] {
        problems.push(
            service
                .post(path, puzzle.clone())
                .problem(422, "no_solution"),
        );
    }
    for path in ["/rate/batch", "/solve/batch"] {
        problems.push(service.post(path, many.clone()).ok()["results"][0]["error"].take());
    }
    for problem in problems {
        assert_eq!(problem["conflict"], expected);
        let detail = format!("the puzzle has no solution: the {TWO_LOW_CAGES}");
        assert_eq!(problem["detail"], detail);
        assert_eq!(problem["rules"], json!([0, 1, 3]));
    }
}

#[test]
fn the_text_says_why() {
    let thermo = json!({"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2", "r1c3"]});
    let knight = json!({"type": "neighbours", "kind": "antiknight"});
    let cases = [
        (json!(CLASH), "r1c1 and r1c2 both hold 1 in box 1."),
        (json!("12....3........4"), "leave no"),
        (
            draft(&[], &[cage(18, &["r1c1", "r1c2"])]),
            "The 18 cage at r1c1 cannot be met: its cells can total no more than 17.",
        ),
        (
            draft(&[(0, '8'), (40, '1')], &[thermo]),
            "clashes with the 8 in r1c1: it needs r1c1 to be 1 to 7.",
        ),
        (
            draft(&[(2, '5'), (13, '5')], &[knight]),
            "r1c3 and r2c5 both hold 5, against the anti-knight rule.",
        ),
        (
            document(EASY, &[cage(9, &["r1c1", "r1c2"])]),
            "givens: its cells can then total ",
        ),
    ];
    let service = Service::start();
    for (puzzle, words) in cases {
        let problem = service.post("/solve", json!({"puzzle": puzzle}));
        let text = problem.problem(422, "no_solution")["conflict"]["text"].take();
        assert!(text.as_str().unwrap().contains(words), "{text}");
    }
}

#[test]
fn the_command_line_has_it_wherever_there_is_room() {
    let input = two_low_cages().to_string();
    assert_eq!(printed(&["solve"], &input), ["no solution"]);
    let line: Value = serde_json::from_str(&printed(&["solve", "--json"], &input)[0]).unwrap();
    assert_eq!(line["error"], "no solution");
    assert_eq!(line["conflict"]["rules"], json!([1, 3]));
    for form in ["--report", "--csv"] {
        assert!(printed(&["rate", form], &input)[1].contains(TWO_LOW_CAGES));
    }
    let drawn = run(&["draw", "--solution"], &input);
    assert!(drawn.stderr.contains(TWO_LOW_CAGES), "{}", drawn.stderr);
}
