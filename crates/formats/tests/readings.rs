//! What a refusal lists, what readings make of it, and what prose makes of open rules.

use pencilmark_core::base::{Budget, Error, Unread};
use pencilmark_formats::{ImportCheck, Imported, Importer, LinkReading, is_inferred, read_text};
use pencilmark_testing::naive;
use serde_json::{Value, json};

const SOLUTION: &str = "1234341221434321";

fn link(rules: &str, drawings: Value) -> Value {
    let mut data = json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4], "ruleset": rules});
    let members = drawings.as_object().unwrap().clone();
    data.as_object_mut().unwrap().extend(members);
    data
}

fn with_givens(mut data: Value, givens: &str) -> Value {
    for (at, digit) in givens.char_indices().filter(|(_, digit)| *digit != '.') {
        data["grid"][at / 4][at % 4] = json!({"value": digit, "given": true});
    }
    data
}

fn green(lines: Value) -> Value {
    json!({"line": [{"lines": lines, "outlineC": "#3FBF3F", "width": 0.3}]})
}

fn circle(cells: &[&str], size: f64, fill: &str) -> Value {
    json!({"cells": cells, "width": size, "height": size, "baseC": fill, "outlineC": "#000"})
}

fn import(data: &Value, [lenient, infer]: [bool; 2], readings: Value) -> Result<Imported, Error> {
    let readings: Vec<LinkReading> = serde_json::from_value(readings).unwrap();
    let mut importer = Importer::default();
    (importer.lenient, importer.infer) = (lenient, infer);
    importer
        .with_readings(&readings)
        .json(data, &Budget::unlimited())
}

const EXACT: [bool; 2] = [false, false];
const LENIENT: [bool; 2] = [true, false];
const INFER: [bool; 2] = [false, true];

fn unread(data: &Value) -> Unread {
    match import(data, EXACT, json!([])) {
        Err(Error::NotSupported { unread, .. }) => *unread.unwrap(),
        other => panic!("{other:?}"),
    }
}

/// The link has just the 4×4 grids that pass the test, and some do not.
#[track_caller]
fn assert_means(data: &Value, readings: Value, holds: impl Fn(&[u8]) -> bool) {
    let imported = import(data, LENIENT, readings).unwrap();
    assert_eq!(imported.dropped, [""; 0]);
    let mut expected = naive::solutions(&read_text(&".".repeat(16)).unwrap());
    expected.retain(|grid| holds(grid));
    assert!((1..288).contains(&expected.len()));
    assert_eq!(naive::solutions(&imported.puzzle), expected);
}

#[test]
fn a_rule_that_is_both_typed_and_written_is_kept_once() {
    let text = "Adjacent cells must not sum to 5 or 10.";
    let data = link(text, json!({"negative": ["xv"]}));
    let puzzle = json!(import(&data, LENIENT, json!([])).unwrap().puzzle);
    let rules = puzzle["rules"].as_array().unwrap();
    let types = Vec::from_iter(rules.iter().map(|rule| &rule["type"]));
    assert_eq!(types, ["box_grid", "neighbours", "neighbours"]);
}

#[test]
fn a_refusal_lists_drawings_that_look_alike_together() {
    let mut data = link(
        "The vines are ticklish.",
        green(json!([["R1C1", "R1C2"], ["R4C1", "R4C2"]])),
    );
    data["text"] = json!([{"cells": ["R2C2"], "value": "★"}]);
    assert_eq!(
        json!(unread(&data)),
        json!({"sentences": ["The vines are ticklish."], "drawings": [
            {"id": "green-lines", "name": "green lines", "count": 2, "cells": ["r1c1", "r1c2", "r4c1", "r4c2"]},
            {"id": "texts-u2605", "name": "texts '★'", "count": 1, "cells": ["r2c2"]},
        ]})
    );
}

#[test]
fn a_reading_is_laid_with_each_drawings_own_number() {
    let cages = json!({"cage": [{"cells": ["R1C1", "R1C2"], "value": "4"}, {"cells": ["R4C4"], "value": "3"}]});
    let told = |rule| json!([{"sentence": "Boo.", "as": []}, {"drawings": "cages", "as": rule}]);
    let data = link("Boo.", cages);
    assert_means(&data, told(json!({"type": "cage"})), |g| {
        g[0] + g[1] == 4 && g[15] == 3
    });
    let product = json!({"type": "custom", "holds": "product(c) == n"});
    assert_means(&data, told(product.clone()), |g| {
        g[0] * g[1] == 4 && g[15] == 3
    });
    let lie = json!({"type": "not", "rule": product});
    assert_means(&data, told(lie), |g| g[0] * g[1] != 4 && g[15] != 3);

    let outside = link("", json!({"text": [{"cells": ["R1C5"], "value": "4"}]}));
    let told = json!([{"drawings": "outside-clues", "as": {"type": "skyscraper"}}]);
    assert_means(&outside, told, |g| g[..4] == [4, 3, 2, 1]);
}

#[test]
fn a_sentence_may_bring_rules_and_unknowns() {
    let rule = json!({"type": "custom", "holds": "a == 2 * K", "cells": {"a": ["r1c1"]}});
    let told = json!([{"sentence": "Boo.", "as": [rule], "unknowns": {"K": {"range": [1, 9]}}}]);
    assert_means(&link("Boo.", json!({})), told, |g| g[0] % 2 == 0);
}

#[test]
fn a_faulty_reading_is_named() {
    let data = link("", green(json!([["R1C1", "R1C2"]])));
    for (meaning, cause) in [
        (json!("ornament"), "must be a rule"),
        (json!({"type": "line", "kind": "vine"}), "vine"),
        (
            json!({"type": "custom", "holds": "sum(c) == n"}),
            "no number",
        ),
    ] {
        let error = import(
            &data,
            EXACT,
            json!([{"drawings": "green-lines", "as": meaning}]),
        );
        let message = error.unwrap_err().to_string();
        assert!(
            message.contains("'green-lines'") && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn infer_keeps_what_the_solution_bears_out() {
    let mut data = link(
        "Vines are renbans, unless the moon is full. Boo.",
        green(json!([["R1C1", "R1C2"]])),
    );
    data["solution"] = SOLUTION.into();
    let data = with_givens(data, ".2.434122.4.4321");
    assert_eq!(unread(&data).sentences.len(), 2);
    let imported = import(&data, INFER, json!([])).unwrap();
    assert_eq!(
        imported.check(&Budget::unlimited()),
        Ok(ImportCheck::Verified)
    );
    let renban = json!({"type": "line", "kind": "renban"});
    assert!(
        imported
            .inferred
            .contains(&LinkReading::of_drawings("green-lines", renban))
    );
    assert_eq!(imported.dropped, ["the sentence \"Boo.\""]);
    assert!(is_inferred(&imported.puzzle));

    let again = import(&data, EXACT, json!(imported.inferred)).unwrap();
    assert_eq!(again.puzzle.fingerprint(), imported.puzzle.fingerprint());
    assert!(!is_inferred(&again.puzzle));
}

#[test]
fn infer_accepts_only_one_solution() {
    let data = link("Vines are renbans.", green(json!([["R1C1", "R1C2"]])));
    let error = import(&data, INFER, json!([]));
    assert!(
        matches!(error, Err(Error::NotSupported { .. })),
        "{error:?}"
    );
}

#[test]
fn a_draft_that_is_understood_is_not_unique() {
    let data = link(
        "Digits on a green line are consecutive.",
        green(json!([["R1C1", "R1C2"]])),
    );
    let error = import(&data, EXACT, json!([]));
    assert!(matches!(&error, Err(Error::NotUnique { cells, .. }) if !cells.is_empty()));
}

#[test]
fn measures_spans_and_tests_combine() {
    let line = green(json!([["R1C1", "R1C2", "R2C3"]]));
    let means = |rules, drawings: &Value, holds: fn(&[u8]) -> bool| {
        assert_means(&link(rules, drawings.clone()), json!([]), holds);
    };
    means("The product of the digits on a line is 12.", &line, |g| {
        g[0] * g[1] * g[6] == 12
    });
    means(
        "Digits on a line do not sum to a multiple of 3.",
        &line,
        |g| (g[0] + g[1] + g[6]) % 3 != 0,
    );
    means(
        "Neighbouring digits on a line sum to at most 4.",
        &line,
        |g| g[0].max(g[6]) + g[1] <= 4,
    );
    let outside = json!({"text": [{"cells": ["R0C1"], "value": "6"}]});
    means(
        "Outside clues give the product of the first two digits.",
        &outside,
        |g| g[0] * g[4] == 6,
    );
    let cage = json!({"cage": [{"cells": ["R1C1", "R1C2"], "value": "2"}]});
    means("A cage shows how many odd digits it has.", &cage, |g| {
        g[0] % 2 + g[1] % 2 == 2
    });
    let corner = json!({"circle": [circle(&["R1C1"], 0.8, "#fff")]});
    means(
        "A digit in a circle counts the odd digits around it.",
        &corner,
        |g| [1, 4, 5].iter().filter(|&&at| g[at] % 2 == 1).count() == usize::from(g[0]),
    );
}

#[test]
fn lines_may_be_read_from_their_marks() {
    let mut data = green(json!([["R2C1", "R2C2", "R2C3", "R2C4"]]));
    data["circle"] = json!([circle(&["R2C4"], 0.8, "#fff")]);
    assert_means(
        &link("Green lines are index lines.", data),
        json!([]),
        |g| {
            let at = |place: u8| g[8 - usize::from(place)];
            (1..=4).all(|place| at(at(place)) == place)
        },
    );
    let mut data = green(json!([["R1C1", "R1C2", "R2C2", "R2C3", "R3C3", "R3C4"]]));
    data["circle"] = json!([
        circle(&["R1C1"], 0.8, "#fff"),
        circle(&["R3C4"], 0.8, "#fff")
    ]);
    assert_means(
        &link("Green lines are split pea lines.", data),
        json!([]),
        |g| [10 * g[0] + g[11], 10 * g[11] + g[0]].contains(&(g[1] + g[5] + g[6] + g[10])),
    );
}

#[test]
fn clues_may_be_ambiguous_or_lie() {
    let dot = json!({"circle": [circle(&["R1C1", "R1C2"], 0.3, "#999")]});
    let rules = "Digits joined by a grey dot are consecutive or in a 1:2 ratio.";
    assert_means(&link(rules, dot), json!([]), |g| {
        ![3, 4].contains(&(g[0] * g[1]))
    });
    let rules = "Digits along a line increase from one end to the other.";
    assert_means(
        &link(rules, green(json!([["R1C1", "R1C2", "R1C3"]]))),
        json!([]),
        |g| (g[0] < g[1]) == (g[1] < g[2]),
    );
    let cages = json!({"cage": [{"cells": ["R1C1", "R1C2"], "value": "3"}, {"cells": ["R4C1", "R4C2"], "value": "5"}]});
    let rules = "Cages show their sums. Exactly one cage is lying.";
    assert_means(&link(rules, cages), json!([]), |g| {
        (g[0] + g[1] == 3) != (g[12] + g[13] == 5)
    });
}

#[test]
fn a_doubler_counts_twice() {
    let rules = "Each row, column and box has one doubler, which counts as double its digit. Each digit \
                 is in exactly one doubler. Cages show their sums.";
    let cage = json!({"cage": [{"cells": ["R1C1"], "value": "6"}]});
    let imported = import(&link(rules, cage), LENIENT, json!([])).unwrap();
    let mut options = pencilmark_search::CountOptions::default();
    options.candidates = true;
    let counted = pencilmark_search::count(&imported.puzzle, &options, &Budget::unlimited());
    assert_eq!(counted.unwrap().candidates.unwrap()[0], Some(vec![3]));
}

#[test]
fn regions_and_shading_may_be_left_to_the_solver() {
    let yin_yang = "Shade some cells so that the shaded cells are orthogonally connected, as are the unshaded \
                    cells. No 2x2 area is entirely shaded or unshaded.";
    let chaos = "Divide the grid into regions of orthogonally connected cells.";
    for (rules, type_name) in [(yin_yang, "yin_yang"), (chaos, "chaos")] {
        let data = link(
            rules,
            json!({"grid": vec![vec![json!({"region": null}); 4]; 4]}),
        );
        let imported = import(&data, LENIENT, json!([])).unwrap();
        assert_eq!(imported.dropped, [""; 0]);
        assert_eq!(json!(imported.puzzle)["rules"][1]["type"], type_name);
    }
}

#[test]
fn the_text_may_name_other_digits() {
    let rules = "Place the digits 0 to 4 in each row, column and box.";
    let data = with_givens(link(rules, json!({})), "0");
    let document = json!(import(&data, LENIENT, json!([])).unwrap().puzzle);
    assert_eq!(document["digits"], json!({"values": [0, 1, 2, 3, 4]}));
    assert_eq!([&document["givens"][0], &document["givens"][1]], [0, -1]);
}

#[test]
fn a_board_may_be_oblong_or_several_grids() {
    let rules_of = |[rows, cols]: [usize; 2], boxes: &[[usize; 2]]| {
        let cells = |&[top, left]: &[usize; 2]| {
            Value::from_iter((0..4).map(|at| json!([top + at / 2, left + at % 2])))
        };
        let data = json!({"cells": vec![vec![json!({}); cols]; rows], "regions": Value::from_iter(boxes.iter().map(cells))});
        json!(import(&data, LENIENT, json!([])).unwrap().puzzle)
    };
    let two = rules_of(
        [6, 6],
        &[[0, 0], [0, 2], [2, 0], [2, 2], [2, 4], [4, 2], [4, 4]],
    );
    let grid = |origin| json!({"type": "box_grid", "box": [2, 2], "origin": origin});
    assert_eq!(two["rules"], json!([grid("r1c1"), grid("r3c3")]));
    assert!(two["givens"][5].is_null());
    let oblong = rules_of([2, 4], &[[0, 0], [0, 2]]);
    assert_eq!(oblong["digits"], 4);
    assert_eq!(oblong["rules"].as_array().unwrap().len(), 2 + 4 + 2);
}

#[test]
fn a_cage_may_name_the_cells_that_it_lights() {
    let cages = json!({"cage": [{"value": "foglight: r1c1r1c2"}, {"cells": ["R4C4"], "value": "Foglight"}]});
    let rules = "The grid is covered in fog. Placing correct digits reveals clues in the surrounding 3x3 area.";
    let data = with_givens(link(rules, cages), &SOLUTION[..15]);
    let imported = import(&data, EXACT, json!([])).unwrap();
    assert_eq!(
        json!(imported.puzzle)["rules"][1]["lit"],
        json!(["r1c1", "r1c2", "r4c4"])
    );
}
