//! What `teach` says, on puzzles whose opening every solver knows.

use expect_test::expect;
use pencilmark_core::base::Rng;
use pencilmark_engine::{Budget, rate, read_json};
use pencilmark_testing::{Kind, Sample};
use serde_json::{Value, json};

fn steps(grid: &str, mut rules: Vec<Value>) -> Vec<Value> {
    let givens: Vec<u32> = grid.chars().map(|c| c.to_digit(10).unwrap_or(0)).collect();
    rules.insert(
        0,
        json!({"type": "box_grid", "origin": "r1c1", "box": [3, 3]}),
    );
    let puzzle = read_json(&json!({
        "format": "sudoku-puzzle", "format_version": 1,
        "board": {"rows": 9, "cols": 9}, "digits": 9, "givens": givens, "rules": rules,
    }));
    let options = serde_json::from_value(json!({"steps": true})).unwrap();
    let card = json!(rate(&puzzle.unwrap(), &options, &Budget::unlimited()).unwrap());
    card["steps"].as_array().unwrap().clone()
}

fn teach(step: &Value) -> &str {
    step["explanation"]["teach"].as_str().unwrap()
}

fn apart(kind: &str) -> Value {
    json!({"type": "neighbours", "kind": kind})
}

#[test]
fn a_single_names_and_draws_the_digit_that_clears_its_rivals() {
    let grid = format!("{:.>39}{:.>13}{:.>29}", 1, 2, "");
    let steps = steps(
        &grid,
        ["antiknight", "antiking", "nonconsecutive"]
            .map(apart)
            .to_vec(),
    );
    let first = steps
        .iter()
        .find(|step| step["placement"].is_string())
        .unwrap();
    expect!["r5c1 is 2. The 2 in r6c7 rules out r5c7–r5c9, and r5c6 by the anti-king rule, and r5c5 by the anti-knight rule. By the non-consecutive rule (digits side by side are not consecutive), r5c3 is 1, so r5c2 is not 2. By the non-consecutive rule, r5c3 is 1, so r5c4 is not 2. That leaves r5c1 as the only place for 2 in row 5. After placing a digit on a dot or a line, ask at once what its neighbour can be."].assert_eq(teach(first));
    expect![[r#"["r5c1","r5c2","r5c3","r5c4","r6c7"]"#]]
        .assert_eq(&first["pattern"]["cells"].to_string());
}

/// The cards, with steps, of some random 9×9 puzzles with `count` clues of one kind.
fn cards(kind: Kind, count: usize) -> Vec<Value> {
    let options = serde_json::from_value(json!({"steps": true})).unwrap();
    let mut rng = Rng::new(1);
    let card = |_| {
        let sample = Sample::new(9, &[kind], count, &mut rng)?.made_unique(&mut rng);
        Some(json!(
            rate(&sample.puzzle, &options, &Budget::unlimited()).unwrap()
        ))
    };
    (0..4).filter_map(card).collect()
}

fn lessons(card: &Value) -> Vec<&str> {
    card["steps"]
        .as_array()
        .unwrap()
        .iter()
        .map(teach)
        .collect()
}

#[test]
fn a_rule_is_explained_once_in_a_solve() {
    for card in cards(Kind::Renban, 10) {
        let lessons = lessons(&card).join(" ");
        assert!(lessons.matches("renban line").count() > 2);
        assert_eq!(lessons.matches("consecutive numbers").count(), 1);
    }
}
