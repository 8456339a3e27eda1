//! Doublers and their like: one cell of each house counts as something else than its digit.

use serde_json::json;

use crate::links::readings::LinkReading;
use crate::links::statement::Modifier;
use pencilmark_core::puzzle::Puzzle;

/// Each digit is modified once.
pub fn reading(modifier: Modifier, sentence: &str, puzzle: &Puzzle) -> LinkReading {
    let (name, value) = match modifier {
        Modifier::Doubler => ("doubler", "x * 2"),
        Modifier::Tripler => ("tripler", "x * 3"),
        Modifier::Halver => ("halver", "x / 2"),
        Modifier::Negator => ("negator", "-x"),
        Modifier::Nullifier => ("nullifier", "0"),
    };
    let board = puzzle.board;
    let houses = puzzle.houses().into_iter();
    let mut rules = vec![
        json!({
            "type": "custom", "kind": "values",
            "value": format!("if {name}(x) == 1 then {value} else x"),
        }),
        json!({
            "type": "custom", "label": format!("one {name} in each row, column and box"),
            "holds": format!("sum({name}(x) for x in house) == 1"), "each": "house",
            "cells": {"house": Vec::from_iter(houses.map(|house| board.names(house.cells)))},
        }),
    ];
    // An unknown for the modified digit of each row is far quicker to solve than a count per digit.
    let unknowns = Vec::from_iter((1..=board.rows).map(|row| format!("{name}_row{row}")));
    for (row, unknown) in unknowns.iter().enumerate() {
        rules.push(json!({
            "type": "custom", "label": format!("{unknown} is the digit in the {name} of row {}", row + 1),
            "holds": format!("all({name}(x) == 0 or x == {unknown} for x in cells)"),
            "cells": {"cells": board.names(puzzle.rectangle(board.cell(row, 0), 1, board.cols))},
        }));
    }
    rules.push(json!({
        "type": "custom", "label": format!("the {name}s hold different digits"),
        "holds": format!("all_different([{}])", unknowns.join(", ")),
    }));
    let digits = json!({"values": puzzle.digit_values()});
    let mut reading = LinkReading::of_sentence(sentence, rules);
    reading.layers = Some(json!({name: {"values": [0, 1]}}));
    reading.unknowns = Some(
        unknowns
            .iter()
            .map(|unknown| (unknown, digits.clone()))
            .collect(),
    );
    reading
}
