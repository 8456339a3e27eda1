//! Boards, locked rules and givens.

use serde_json::{Value, json};

use crate::{
    classic, count, given, is_connected, list, made, mini, places, preset, rules_of, spec,
};

#[test]
fn any_box_shape_works() {
    for shape in [[2, 2], [3, 2], [1, 5], [4, 2], [4, 3]] {
        let result = made(&spec(shape, json!({"where": {"band": "Very Easy"}})));
        assert_eq!(result["card"]["band"], "Very Easy");
        assert_eq!(result["puzzle"]["rules"][0]["box"], json!(shape));
    }
}

#[test]
fn every_preset_is_the_variant_that_it_names() {
    for (variant, name) in [
        ("classic", "Mini Sudoku"),
        ("killer", "Killer"),
        ("thermo", "Thermo"),
        ("arrow", "Arrow"),
        ("xv", "XV"),
        ("whisper", "Whispers"),
        ("renban", "Renban"),
        ("diagonal", "X"),
        ("jigsaw", "Jigsaw"),
        ("sandwich", "Sandwich"),
        ("little-killer", "Little Killer"),
        ("anti-knight", "Knight"),
        ("greater-than", "Greater"),
        ("region-sum", "Region Sum"),
    ] {
        let mut spec = preset(json!({"variant": variant, "size": 6}));
        spec["fields"] = json!(["describe"]);
        let found = made(&spec)["card"]["describe"]["type"].to_string();
        assert!(found.contains(name), "{found}");
    }
    let mixed = made(&preset(json!({"variant": "thermo, Killer", "size": 6})));
    assert!(!rules_of(&mixed, "line").is_empty() && !rules_of(&mixed, "cage").is_empty());
    let mut windoku = preset(json!({"variant": "windoku"}));
    windoku["fields"] = json!(["describe"]);
    assert_eq!(made(&windoku)["card"]["describe"]["type"], "Windoku Sudoku");
}

#[test]
fn a_jigsaw_has_connected_boxes_and_the_displacement_asked_for() {
    for size in [5, 7, 9, 10, 16] {
        let mut spec = preset(json!({"variant": "jigsaw", "size": size, "band": "very-easy"}));
        spec["rules"][1]["displaced"] = json!([size, size + 4]);
        let result = made(&spec);
        let boxes = rules_of(&result, "box");
        let boxes = Vec::from_iter(boxes.iter().map(|rule| places(&rule["cells"])));
        assert_eq!(boxes.len(), size);
        assert!(
            boxes
                .iter()
                .all(|cells| cells.len() == size && is_connected(cells))
        );
        let away = |cells: &Vec<(i32, i32)>| {
            let home = |cell: &(i32, i32)| (cell.0 / 3, cell.1 / 3);
            let mates = |cell| {
                cells
                    .iter()
                    .filter(|other| home(other) == home(cell))
                    .count()
            };
            size - cells.iter().map(mates).max().unwrap()
        };
        assert!(size != 9 || (9..=13).contains(&boxes.iter().map(away).sum::<usize>()));
    }
}

#[test]
fn grids_that_overlap_have_gaps_and_their_own_counts() {
    let result = made(&spec(
        [2, 2],
        json!({
            "board": {"rows": 6, "cols": 6},
            "rules": [{"type": "box_grid", "origin": "r3c3", "box": [2, 2]}],
            "givens": {"grids": [4, [7, 8]]},
        }),
    ));
    let nulls = list(&result["puzzle"]["givens"])
        .iter()
        .filter(|v| v.is_null());
    assert_eq!(nulls.count(), 8);
    let given = given(&result);
    let in_grid = |at: usize| {
        count(&Vec::from_iter(
            (0..16).map(|i| given[at + i / 4 * 6 + i % 4]),
        ))
    };
    assert_eq!(in_grid(0), 4);
    assert!((7..=8).contains(&in_grid(14)));
}

#[test]
fn locked_rules_are_copied() {
    let rules = json!([
        {"type": "neighbours", "kind": "antiknight"},
        {"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2", "r1c3", "r2c3"], "id": "mine"},
        {"type": "cage", "sum": 7, "cells": ["r6c5", "r6c6"]},
    ]);
    let result = made(&mini(json!({"rules": rules})));
    assert_eq!(&list(&result["puzzle"]["rules"])[1..], list(&rules));
}

#[test]
fn every_symmetry_holds_alone_and_together() {
    let mirror = |axis| json!({"kind": "mirror", "axis": axis, "of": "givens"});
    let turn = |kind| json!({"kind": kind, "of": "givens"});
    let mut requests = vec![vec![mirror("vertical"), mirror("horizontal")]];
    requests.extend(["rot180", "rot90"].map(|kind| vec![turn(kind)]));
    let axes = ["horizontal", "vertical", "diagonal", "antidiagonal"];
    requests.extend(axes.map(|axis| vec![mirror(axis)]));
    for symmetry in requests {
        let result = made(&classic(
            json!({"symmetry": symmetry, "fields": ["symmetry"]}),
        ));
        let found = list(&result["card"]["symmetry"]);
        assert!(
            symmetry.iter().all(|entry| found.contains(entry)),
            "{found:?}"
        );
    }
}

#[test]
fn the_count_of_givens_is_exact() {
    for wanted in [22, 23, 30, 31, 60] {
        let more = json!({"givens": {"count": wanted}, "symmetry": [{"kind": "rot180"}]});
        assert_eq!(count(&given(&made(&classic(more)))), wanted);
    }
}

#[test]
fn without_a_count_no_given_can_be_spared() {
    let result = made(&mini(json!({})));
    for cell in (0..36).filter(|&cell| given(&result)[cell]) {
        let mut document = result["puzzle"].clone();
        document["givens"][cell] = 0.into();
        let puzzle = pencilmark_engine::read_json(&document).unwrap();
        assert!(
            pencilmark_engine::solve(&puzzle, &pencilmark_engine::Budget::unlimited()).is_err()
        );
    }
}

#[test]
fn a_mask_and_fixed_digits_hold() {
    let pattern =
        ".xx...xx.x..x.x..xx...x...xx...x...x.x.....x...x...x..x..x.x..x.x..x..x...x.x.x..";
    let mask = Vec::from_iter(pattern.chars().map(|mark| mark == 'x'));
    let mut entries = Vec::from_iter(mask.iter().map(|&flag| json!(u8::from(flag))));
    let givens = json!({"mask": entries, "values": {"r1c2": 7}});
    let result = made(&classic(json!({"givens": givens})));
    assert_eq!(given(&result), mask);
    assert_eq!(result["puzzle"]["givens"][1], 7);

    entries[9..].fill(Value::Null);
    let result = made(&classic(json!({"givens": {"mask": entries}})));
    assert_eq!(given(&result)[..9], mask[..9]);
}

#[test]
fn a_flat_list_is_all_the_givens_if_clues_can_complete_it() {
    let mut givens = vec![0; 36];
    givens[7] = 5;
    let tiled = json!([{"type": "cage", "count": "tile"}]);
    let result = made(&mini(json!({"givens": givens, "rules": tiled})));
    assert_eq!(result["puzzle"]["givens"], json!(givens));
    assert_eq!(
        made(&mini(json!({"givens": givens})))["puzzle"]["givens"][7],
        5
    );
}
