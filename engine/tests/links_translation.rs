//! Each site's data becomes exactly its rules, or is refused.

use std::io::Write;

use base64::Engine;
use pencilmark_engine::{Budget, Error, ImportCheck, Imported, Importer, read_json, read_text};
use serde_json::{Value, json};

const SOLUTION: &str = "1234341221434321";

fn lenient(data: &Value) -> Imported {
    let mut importer = Importer::default();
    importer.lenient = true;
    importer.json(data, &Budget::unlimited()).unwrap()
}

fn merged(mut data: Value, more: Value) -> Value {
    data.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    data
}

fn sudokupad(rules: &str, drawings: Value) -> Value {
    let boxes = (0..4)
        .map(|b| Value::from_iter((0..4).map(|i| json!([b / 2 * 2 + i / 2, b % 2 * 2 + i % 2]))));
    let data = json!({"cells": vec![vec![json!({}); 4]; 4], "regions": Value::from_iter(boxes), "metadata": {"rules": rules}});
    merged(data, drawings)
}

fn fpuzzles(keys: Value) -> Value {
    merged(
        json!({"size": 4, "grid": vec![vec![json!({}); 4]; 4]}),
        keys,
    )
}

/// With all of the solution given but the top row.
fn nearly_solved(mut data: Value) -> Value {
    for (index, digit) in SOLUTION.chars().enumerate().skip(4) {
        data["cells"][index / 4][index % 4] = json!({"value": digit});
    }
    data
}

/// The rules but the first, as bare words.
fn spelt(imported: &Imported) -> Vec<String> {
    assert_eq!(imported.dropped, [""; 0]);
    let words = |rule: &Value| {
        let text = Value::from_iter(rule.as_object().unwrap().values().cloned()).to_string();
        text.replace(['"', '[', ']'], "").replace(',', " ")
    };
    json!(imported.puzzle)["rules"].as_array().unwrap()[1..]
        .iter()
        .map(words)
        .collect()
}

fn refusal(data: &Value) -> String {
    match read_json(data) {
        Err(error @ Error::NotSupported { .. }) => error.to_string(),
        other => panic!("{other:?}"),
    }
}

fn line(colour: &str, points: Value) -> Value {
    json!({"color": colour, "thickness": 10, "wayPoints": points})
}

fn circle(y: f64, x: f64, size: f64, fill: &str, text: &str) -> Value {
    json!({"center": [y, x], "width": size, "height": size, "rounded": true, "backgroundColor": fill, "borderColor": "#888", "text": text})
}

fn text(y: f64, x: f64, text: &str) -> Value {
    json!({"center": [y, x], "width": 0.2, "height": 0.2, "text": text})
}

#[test]
fn without_prose_plain_drawings_take_their_usual_meaning() {
    let drawings = json!({
        "cages": [{"cells": [[3, 0], [3, 1]], "value": 7}],
        "lines": [line("#ccc", json!([[0.5, 2.5], [0.5, 0.5]])), line("#ccc", json!([[0.5, 1.5], [1.5, 1.5]]))],
        "arrows": [line("#ccc", json!([[2.5, 2.8], [2.5, 3.5], [3.7, 3.5]])), line("#000", json!([[-0.4, 1.6], [-0.1, 1.9]]))],
        "underlays": [circle(0.5, 0.5, 0.7, "#ccc", ""), circle(2.5, 2.5, 0.8, "#fff", "")],
        "overlays": [circle(1.5, 3.0, 0.3, "#000", ""), text(2.0, 0.5, "V"), text(-0.5, 1.5, "5"), circle(3.0, 2.0, 0.6, "#fff", "1"), text(3.1, 2.1, "4")],
    });
    assert_eq!(
        spelt(&lenient(&sudokupad("", drawings))),
        [
            "cage 7 r4c1 r4c2",
            "edge kropki black r2c3 r2c4",
            "contains 1 4 r3c2 r3c3 r4c2 r4c3",
            "edge xv V r2c1 r3c1",
            "sum little_killer 5 top r1c3 r2c4",
            "arrow r3c3 r3c4 r4c4",
            "line thermo r1c1 r1c2 r1c3",
            "line thermo r1c1 r1c2 r2c2",
        ]
    );
}

#[test]
fn the_prose_decides_what_a_drawing_means() {
    let lines = json!({"lines": [line("#f067f0", json!([[0.5, 0.5], [0.5, 1.5]])), line("#67f067", json!([[3.5, 0.5], [3.5, 1.5]]))]});
    let outside = json!({"overlays": [text(0.5, 4.5, "3")]});
    let cage = json!({"cages": [{"cells": [[1, 1], [2, 2]], "value": "4"}]});
    let dot = json!({"overlays": [circle(0.5, 1.0, 0.3, "#fff", "")]});
    let shading = json!({"underlays": [{"center": [0.5, 0.5], "width": 1, "height": 1, "backgroundColor": "#ccc"}]});
    for (rules, drawings, expected) in [
        (
            "Green lines are renbans. On pink lines neighbours are 2 or more apart.",
            &lines,
            &["line renban r4c1 r4c2", "line whisper 2 r1c1 r1c2"][..],
        ),
        (
            "Renban and German whispers rules apply.",
            &lines,
            &["line whisper 2 r4c1 r4c2", "line renban r1c1 r1c2"],
        ),
        (
            "Outside clues total the digits between 1 and 4.",
            &outside,
            &["sandwich 3 right r1c4 r1c3 r1c2 r1c1"],
        ),
        (
            "Skyscraper rules apply.",
            &outside,
            &["skyscraper 3 right r1c4 r1c3 r1c2 r1c1"],
        ),
        ("A cage totals its clue.", &cage, &["cage 4 r2c2 r3c3"]),
        (
            "A cage totals its clue, and digits can repeat.",
            &cage,
            &["sum group 4 r2c2 r3c3"],
        ),
        (
            "Across a dot digits differ by 2.",
            &dot,
            &["edge difference 2 r1c1 r1c2"],
        ),
        (
            "A white dot is between consecutive digits. All dots are shown.",
            &dot,
            &["edge kropki white r1c1 r1c2", "negative kropki white"],
        ),
        (
            "Shaded cells are larger than their neighbours.",
            &shading,
            &["fortress maximum r1c1"],
        ),
    ] {
        assert_eq!(
            spelt(&lenient(&sudokupad(rules, drawings.clone()))),
            expected,
            "{rules}"
        );
    }
}

#[test]
fn a_margin_around_the_regions_is_outside() {
    let mut data = sudokupad(
        "X-sum rules apply.",
        json!({"cells": vec![vec![json!({}); 5]; 5]}),
    );
    let pairs = data["regions"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .flat_map(|cells| cells.as_array_mut().unwrap());
    pairs.for_each(|pair| {
        *pair = json!([pair[0].as_u64().unwrap() + 1, pair[1].as_u64().unwrap() + 1])
    });
    data["cells"][0][1] = json!({"value": 6});
    assert_eq!(spelt(&lenient(&data)), ["xsum 6 top r1c1 r2c1 r3c1 r4c1"]);
}

#[test]
fn whatever_is_left_over_is_named_though_the_puzzle_solves_without_it() {
    let stroke = json!({"lines": [line("#00f", json!([[0.5, 0.5], [0.5, 1.5]]))]});
    for (rules, drawings, named) in [
        (
            "Classic sudoku. The moon is odd.",
            json!({}),
            "the sentence \"The moon is odd.\"",
        ),
        ("", stroke, "the blue line at r1c1"),
        (
            "Classic sudoku.",
            json!({"cages": [{"cells": [[0, 0]], "value": 1}]}),
            "the cage '1' at r1c1",
        ),
        (
            "Thermometers increase from the bulb.",
            json!({}),
            "fits no drawing",
        ),
        (
            "",
            json!({"overlays": [text(0.5, 0.5, "★")]}),
            "the text '★' at r1c1",
        ),
        ("", json!({"foglink": [1]}), "fog"),
        ("", json!({"spells": [1]}), "the key 'spells'"),
    ] {
        let data = nearly_solved(sudokupad(rules, drawings));
        assert!(refusal(&data).contains(named), "{}", refusal(&data));
        assert!(lenient(&data).dropped.concat().contains(named));
    }
}

#[test]
fn a_translation_must_be_unique_and_agree_with_the_source() {
    let with_solution = |solution: &str| {
        nearly_solved(sudokupad(
            "",
            json!({"metadata": {"solution": solution, "title": "Tide"}}),
        ))
    };
    let read = Importer::default()
        .json(&with_solution(SOLUTION), &Budget::unlimited())
        .unwrap();
    assert_eq!(read.check(&Budget::unlimited()), Ok(ImportCheck::Verified));
    assert_eq!(json!(read.puzzle)["meta"]["title"], "Tide");
    assert!(refusal(&with_solution("2???????????????")).contains("its own solution"));
    let draft = read_json(&sudokupad("", json!({})));
    assert!(matches!(draft, Err(Error::NotUnique { .. })));
}

#[test]
fn a_typed_draft_imports_until_its_prose_adds_a_rule() {
    let keys = json!({
        "arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R1C2", "R1C3"]]}],
        "whispers": [{"lines": [["R4C1", "R4C2"]]}],
        "line": [{"lines": [["R4C1", "R4C2"]], "outlineC": "#67F067", "fromConstraint": "Whispers"}],
        "ruleset": "Arrows sum to the circle.",
    });
    let read = Importer::default()
        .json(&fpuzzles(keys.clone()), &Budget::unlimited())
        .unwrap();
    assert_eq!(
        spelt(&read),
        ["arrow r1c1 r1c2 r1c3", "line whisper 2 r4c1 r4c2"]
    );
    assert_eq!(read.check(&Budget::unlimited()), Ok(ImportCheck::NotUnique));
    let unsure = fpuzzles(merged(keys, json!({"ruleset": "Anti-knight"})));
    assert!(matches!(read_json(&unsure), Err(Error::NotUnique { .. })));
}

#[test]
fn indexers_mean_what_they_say() {
    let mut data = fpuzzles(json!({"columnindexer": [{"cells": ["R1C1"]}]}));
    data["grid"][0][0] = json!({"value": 3, "given": true});
    let mut options = pencilmark_engine::CountOptions::default();
    options.candidates = true;
    let counted =
        pencilmark_engine::count(&read_json(&data).unwrap(), &options, &Budget::unlimited());
    assert_eq!(counted.unwrap().candidates.unwrap()[2], Some(vec![1]));
}

#[test]
fn sudokumaker_gives_its_types_and_never_its_code() {
    let file = |constraint: Value| {
        let constraints =
            json!([{"type": 0}, {"type": 1}, constraint, {"type": 13, "disabled": true}]);
        json!({"formatVersion": "1.5.0", "puzzle": {"size": 4, "cells": [], "constraints": constraints}})
    };
    let dots = json!({"type": 200, "clues": [{"edge": 1, "value": 1}, {"edge": 4, "value": 2}], "negative": []});
    assert_eq!(
        spelt(&lenient(&file(dots))),
        ["edge kropki white r1c1 r1c2", "edge difference 2 r1c1 r2c1"]
    );
    let little_killer =
        json!({"type": 500, "clues": [{"outerCell": 3, "diagonal": 1, "value": 5}]});
    assert_eq!(
        spelt(&lenient(&file(little_killer))),
        ["sum little_killer 5 top r1c2 r2c1"]
    );
    assert!(refusal(&file(json!({"type": 1000}))).contains("program code"));
}

#[test]
fn penpa_boxes_come_from_bold_edges() {
    let point = |row: usize, col: usize| (row + 2) * 8 + col + 2;
    let vertex = |row: usize, col: usize| 64 + point(row, col) - 9;
    let walls = (0..4).flat_map(|at| {
        [
            (vertex(2, at), vertex(2, at + 1)),
            (vertex(at, 2), vertex(at + 1, 2)),
        ]
    });
    let givens = SOLUTION.chars().enumerate().skip(4);
    let layers = json!({
        "lineE": Value::from_iter(walls.map(|(from, to)| (format!("{from},{to}"), 2))),
        "number": Value::from_iter(givens.map(|(at, digit)| (point(at / 4, at % 4).to_string(), json!([digit, 1, "1"])))),
        "thermo": [[point(0, 0), point(0, 1)]],
        "killercages": [[], [point(0, 2), point(0, 3)]],
        "numberS": {(256 + 4 * point(0, 2)).to_string(): [" 7", 1]},
    });
    let layers = layers.to_string().replace("\"thermo\"", "zT");
    let text = format!(
        "square,4,4,38,0,1,1,0,0,0,0,0,0,0,0,Title: Ebb%2C flow,Author: ,,\n[0,0,0,0]\n\n{layers}"
    );
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    let payload = base64::engine::general_purpose::STANDARD.encode(encoder.finish().unwrap());
    let link = format!("https://penpa.test/penpa-edit/#m=solve&p={payload}");
    let read = Importer::default()
        .text(&link, &Budget::unlimited())
        .unwrap();
    assert_eq!(spelt(&read), ["line thermo r1c1 r1c2", "cage 7 r1c3 r1c4"]);
    let document = json!(read.puzzle);
    assert_eq!(document["rules"][0]["type"], "box_grid");
    assert_eq!(document["meta"], json!({"title": "Ebb, flow", "url": link}));
}

#[test]
fn the_shortened_notation_is_a_puzzle() {
    let puzzle =
        read_text("{id:'x',ce:[[{v:1},],[,]],ca:[{v:'rules: Latin square rules apply.'},]}")
            .unwrap();
    assert_eq!(puzzle.givens(), [1, 0, 0, 0].map(Some));
}

#[test]
fn damaged_data_is_an_error_or_a_valid_document() {
    let whole = [
        sudokupad(
            "Renban",
            json!({"lines": [line("#f0f", json!([[0.5, 0.5], [2.5, 2.5]]))], "overlays": [circle(1.0, 1.0, 0.6, "#fff", "12")]}),
        ),
        fpuzzles(
            json!({"arrow": [{"cells": ["R1C1"], "lines": [["R1C1", "R1C2"]]}], "sandwichsum": [{"cell": "R0C1", "value": "2"}]}),
        ),
    ];
    let mut importer = Importer::default();
    importer.lenient = true;
    for text in whole.map(|data| data.to_string()) {
        for (index, _) in text.match_indices(|symbol: char| symbol.is_ascii_digit()) {
            for number in ["", "0", "-1", "9", "1e300"] {
                let damaged = format!("{}{number}{}", &text[..index], &text[index + 1..]);
                if let Ok(read) = importer.text(&damaged, &Budget::unlimited()) {
                    assert_eq!(
                        read_json(&json!(read.puzzle)).unwrap().fingerprint(),
                        read.puzzle.fingerprint()
                    );
                }
            }
        }
    }
}
