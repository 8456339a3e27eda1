//! Templates.

use std::collections::BTreeSet;

use pencilmark_core::puzzle::LineKind;
use pencilmark_engine::{Budget, Error, read_json, solve};
use serde_json::{Value, json};

use crate::{classic, count, given, is_connected, list, made, mini, places, rules_of};

fn is_needed(result: &Value, type_name: &str) -> bool {
    let mut document = result["puzzle"].clone();
    let rules = document["rules"].as_array_mut().unwrap();
    rules.retain(|rule| rule["type"] != type_name);
    let solved = solve(&read_json(&document).unwrap(), &Budget::unlimited());
    matches!(solved, Err(Error::NotUnique { .. }))
}

#[test]
fn every_template_is_drawn_as_often_as_asked_and_is_needed() {
    let line = |kind: LineKind| json!({"type": "line", "kind": kind.facts().word});
    let mut templates = Vec::from_iter(LineKind::all(6).into_iter().map(line));
    let plain = [
        "cage",
        "arrow",
        "contains",
        "sandwich",
        "xsum",
        "skyscraper",
        "fortress",
    ];
    templates.extend(plain.map(|name| json!({"type": name})));
    templates.extend([
        json!({"type": "edge", "kind": "kropki"}),
        json!({"type": "edge", "kind": "kropki", "color": "black"}),
        json!({"type": "edge", "kind": "xv", "letter": "V"}),
        json!({"type": "edge", "kind": "greater"}),
        json!({"type": "cell", "kind": "odd"}),
        json!({"type": "cell", "kind": "even"}),
        json!({"type": "corner", "kind": "mathrax"}),
        json!({"type": "sum", "kind": "little_killer"}),
    ]);
    for template in templates {
        let mut request = template.clone();
        request["count"] = json!([2, 3]);
        let result = made(&mini(json!({"rules": [request]})));
        let type_name = template["type"].as_str().unwrap();
        let clues = rules_of(&result, type_name);
        assert!((2..=3).contains(&clues.len()), "{template}");
        for (key, value) in template.as_object().unwrap() {
            assert!(clues.iter().all(|clue| clue[key] == *value), "{template}");
        }
        let name = template["kind"].as_str().unwrap_or(type_name);
        assert_eq!(result["info"]["elements"], json!({name: clues.len()}));
        assert!(is_needed(&result, type_name), "{template}");
    }
}

#[test]
fn cages_tile_the_board_in_the_sizes_and_sums_asked_for() {
    let template = json!({"type": "cage", "count": "tile", "size": [2, 4], "sum": [5, 14]});
    let result = made(&mini(json!({"rules": [template], "givens": {"count": 0}})));
    assert_eq!(count(&given(&result)), 0);
    let mut covered = BTreeSet::new();
    for cage in rules_of(&result, "cage") {
        let cells = places(&cage["cells"]);
        assert!((2..=4).contains(&cells.len()) && is_connected(&cells));
        assert!((5..=14).contains(&cage["sum"].as_u64().unwrap()));
        assert!(cells.into_iter().all(|cell| covered.insert(cell)));
    }
    assert_eq!(covered.len(), 36);
}

#[test]
fn lines_and_arrows_neither_meet_nor_cross_nor_double_back() {
    let rules = json!([
        {"type": "arrow", "count": 4, "length": [2, 3]},
        {"type": "line", "kind": "whisper", "count": 4, "length": [4, 6], "turns": [1, 2]},
    ]);
    let result = made(&classic(json!({"rules": rules, "where": {"band": "Easy"}})));
    assert!(is_needed(&result, "arrow") && is_needed(&result, "line"));
    let arrow = |rule: &&Value| [places(&rule["bulb"]), places(&rule["lines"][0])].concat();
    let arrows = Vec::from_iter(rules_of(&result, "arrow").iter().map(arrow));
    let lines = Vec::from_iter(
        rules_of(&result, "line")
            .iter()
            .map(|r| places(&r["cells"])),
    );
    let (mut cells, mut midpoints) = (BTreeSet::new(), BTreeSet::new());
    for (index, stroke) in arrows.iter().chain(&lines).enumerate() {
        assert!(stroke.iter().all(|&cell| cells.insert(cell)));
        let pairs = stroke.windows(2).map(|pair| (pair[0], pair[1]));
        assert!((pairs.clone()).all(|(a, b)| midpoints.insert((a.0 + b.0, a.1 + b.1))));
        let steps = Vec::from_iter(pairs.map(|(a, b)| (b.0 - a.0, b.1 - a.1)));
        assert!((steps.windows(2)).all(|two| two[0].0 * two[1].0 + two[0].1 * two[1].1 >= 0));
        let turns = steps.windows(2).filter(|two| two[0] != two[1]).count();
        if index < arrows.len() {
            assert!((2..=3).contains(&steps.len()));
        } else {
            assert!((4..=6).contains(&stroke.len()) && (1..=2).contains(&turns));
        }
    }
}

#[test]
fn a_line_that_no_grid_holds_by_chance_is_drawn_first() {
    let template = json!({"type": "line", "kind": "thermo", "count": 2, "length": 8, "turns": 0});
    let result = made(&classic(
        json!({"rules": [template], "where": {"band": "Easy"}}),
    ));
    let lines = rules_of(&result, "line");
    assert!(lines.len() == 2 && lines.iter().all(|line| list(&line["cells"]).len() == 8));
}

#[test]
fn all_dots_come_with_their_negative() {
    let result = made(&mini(
        json!({"rules": [{"type": "edge", "kind": "kropki", "count": "all"}]}),
    ));
    assert_eq!(
        rules_of(&result, "negative"),
        [&json!({"type": "negative", "of": "kropki"})]
    );
    assert_eq!(
        result["info"]["elements"]["kropki"],
        rules_of(&result, "edge").len()
    );
}

#[test]
fn no_dot_of_a_minimal_set_can_be_spared() {
    let rules = json!([{"type": "edge", "kind": "kropki", "count": "min"}]);
    let result = made(&mini(json!({"rules": rules, "where": {"band": "Easy"}})));
    for index in 1..list(&result["puzzle"]["rules"]).len() {
        let mut fewer = result.clone();
        fewer["puzzle"]["rules"]
            .as_array_mut()
            .unwrap()
            .remove(index);
        let puzzle = read_json(&fewer["puzzle"]).unwrap();
        let card = pencilmark_engine::rate(&puzzle, &Default::default(), &Budget::unlimited());
        assert!(card.is_err() || json!(card.unwrap())["band"] != "Easy");
    }
}

#[test]
fn clues_keep_to_their_area_and_their_total() {
    let area = Vec::from_iter((0..18).map(|i| format!("r{}c{}", i / 6 + 1, i % 6 + 1)));
    let rules = json!([
        {"type": "cell", "kind": "parity", "count": [2, null], "area": area},
        {"type": "edge", "kind": "xv", "count": [1, null]},
    ]);
    let result = made(&mini(
        json!({"rules": rules, "where": {"elements": {"max": 4}}}),
    ));
    let marks = rules_of(&result, "cell");
    assert!(marks.len() >= 2 && marks.iter().all(|mark| places(&mark["cells"])[0].0 < 3));
    assert!(marks.len() + rules_of(&result, "edge").len() <= 4);
}

#[test]
fn the_most_clues_are_sought_until_the_attempts_run_out() {
    let rules = json!([{"type": "arrow", "count": "max"}]);
    let arrows = |attempts: usize| {
        let limits = json!({"seed": 1, "attempts": attempts});
        let result = made(&mini(json!({"rules": rules, "limits": limits})));
        assert_eq!(result["info"]["attempts"], attempts);
        rules_of(&result, "arrow").len()
    };
    assert!(arrows(1) < arrows(300));
}
