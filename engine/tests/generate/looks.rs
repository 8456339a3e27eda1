//! What makes a puzzle look set by hand: symmetric clues, real jigsaws, and no givens.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{classic, count, given, is_connected, made, mini, places, preset, rules_of};

type Place = (i32, i32);

fn shapes(result: &Value, type_name: &str) -> Vec<Vec<Place>> {
    let shape = |rule: &Value| match type_name {
        "arrow" => [places(&rule["bulb"]), places(&rule["lines"][0])].concat(),
        _ => places(&rule["cells"]),
    };
    rules_of(result, type_name).into_iter().map(shape).collect()
}

#[track_caller]
fn assert_symmetric(shapes: &[Vec<Place>], image: impl Fn(Place) -> Place) {
    let sets = BTreeSet::from_iter(
        shapes
            .iter()
            .map(|shape| BTreeSet::from_iter(shape.clone())),
    );
    assert!(!sets.is_empty());
    for set in &sets {
        let moved = BTreeSet::from_iter(set.iter().map(|&place| image(place)));
        assert!(sets.contains(&moved), "{set:?}");
    }
}

#[test]
fn a_killers_cages_have_the_symmetry_asked_for() {
    type Image = fn(Place, i32) -> Place;
    let symmetries: [(&str, Image); 4] = [
        ("rot180", |(row, col), last| (last - row, last - col)),
        ("rot90", |(row, col), last| (col, last - row)),
        ("vertical", |(row, col), last| (row, last - col)),
        ("diagonal", |(row, col), _| (col, row)),
    ];
    for (name, image) in symmetries {
        for size in [6, 9] {
            let words =
                json!({"variant": "killer", "size": size, "symmetry": name, "band": "easy"});
            let cages = shapes(&made(&preset(words)), "cage");
            assert_symmetric(&cages, |place| image(place, size - 1));
            assert!(cages.iter().all(|cage| is_connected(cage)));
            assert_eq!(cages.concat().len() as i32, size * size);
        }
    }
}

#[test]
fn every_kind_of_clue_can_be_symmetric() {
    for template in [
        json!({"type": "line", "kind": "thermo"}),
        json!({"type": "line", "kind": "region_sum"}),
        json!({"type": "arrow"}),
        json!({"type": "cage"}),
        json!({"type": "edge", "kind": "kropki"}),
        json!({"type": "edge", "kind": "greater"}),
        json!({"type": "contains"}),
        json!({"type": "sandwich"}),
        json!({"type": "sum", "kind": "little_killer"}),
    ] {
        let mut rule = template.clone();
        rule["count"] = json!([2, 6]);
        let symmetry = json!([{"kind": "rot180", "of": "rules"}]);
        let result = made(&mini(json!({"rules": [rule], "symmetry": symmetry})));
        let shapes = shapes(&result, template["type"].as_str().unwrap());
        assert_symmetric(&shapes, |(row, col)| (5 - row, 5 - col));
        assert!((2..=6).contains(&shapes.len()), "{template}");
    }
}

#[test]
fn a_jigsaw_keeps_no_plain_box_and_can_be_symmetric() {
    for (size, [height, width]) in [(6, [2, 3]), (9, [3, 3]), (12, [3, 4])] {
        let words =
            json!({"variant": "jigsaw", "size": size, "band": "very-easy", "symmetry": "rot180"});
        let boxes = shapes(&made(&preset(words)), "box");
        let home = |&(row, col): &Place| (row / height, col / width);
        assert!(
            boxes
                .iter()
                .all(|cells| cells.iter().any(|cell| home(cell) != home(&cells[0])))
        );
        if size <= 9 {
            assert_symmetric(&boxes, |(row, col)| (size - 1 - row, size - 1 - col));
        }
    }
}

#[test]
fn clues_alone_can_make_a_puzzle() {
    let thermos = json!({"type": "line", "kind": "thermo", "count": "auto"});
    let arrows = json!({"type": "arrow", "count": "auto"});
    let signs = json!({"type": "edge", "kind": "greater", "count": "all"});
    let bare = |rule: &Value| json!({"rules": [rule], "givens": {"count": 0}});
    for request in [classic(bare(&thermos)), mini(bare(&arrows))] {
        assert_eq!(count(&given(&made(&request))), 0);
    }
    let edges = shapes(&made(&classic(bare(&signs))), "edge");
    let home = |(row, col): Place| (row / 3, col / 3);
    assert_eq!(edges.len(), 108);
    assert!(edges.iter().all(|edge| home(edge[0]) == home(edge[1])));
}

#[test]
fn sandwiches_need_one_given() {
    let rules = json!([{"type": "sandwich", "count": "auto"}]);
    let result = made(&mini(json!({"rules": rules, "givens": {"count": [0, 1]}})));
    assert_eq!(count(&given(&result)), 1);
}

#[test]
fn the_easiest_killer_needs_no_givens() {
    let result = made(&preset(json!({"variant": "killer", "band": "Very Easy"})));
    assert_eq!(result["card"]["band"], "Very Easy");
    assert_eq!(count(&given(&result)), 0);
}
