//! The rules that need neither words nor drawings, but must list their cells.

use serde_json::{Value, json};

use crate::links::figure::diagonals;
use pencilmark_core::base::Cell;
use pencilmark_core::puzzle::Puzzle;

/// The cells at one position in their boxes differ.
pub fn disjoint_groups(puzzle: &Puzzle) -> Vec<Value> {
    let boxes = puzzle.boxes();
    let group = |at: usize| {
        boxes
            .iter()
            .filter_map(|cells| cells.get(at).copied())
            .collect()
    };
    (0..boxes.len())
        .map(|at| region("disjoint", group(at), puzzle))
        .collect()
}

pub fn both_diagonals(puzzle: &Puzzle) -> Vec<Value> {
    diagonals(puzzle.board)
        .map(|cells| region("diagonal", cells, puzzle))
        .into()
}

fn region(kind: &str, cells: Vec<Cell>, puzzle: &Puzzle) -> Value {
    json!({"type": "region", "kind": kind, "cells": puzzle.board.names(cells)})
}

/// The nth digit of each row, or of each column, says where n stands in it: one rule for each n.
pub fn indexing(puzzle: &Puzzle) -> Vec<Value> {
    let board = puzzle.board;
    let rows = (0..board.rows).map(|row| puzzle.rectangle(board.cell(row, 0), 1, board.cols));
    let columns = (0..board.cols).map(|col| puzzle.rectangle(board.cell(0, col), board.rows, 1));
    let mut rules = Vec::new();
    for (houses, across) in [
        (Vec::from_iter(rows), "column"),
        (Vec::from_iter(columns), "row"),
    ] {
        let houses = Vec::from_iter(houses.into_iter().map(|cells| board.names(cells)));
        rules.extend((1..=puzzle.digits).map(|n| {
            json!({
                "type": "custom", "label": format!("{across} {n} indexes the digit {n}"),
                "holds": format!("c[c[{n}]] == {n}"), "each": "c", "cells": {"c": houses},
            })
        }));
    }
    rules
}
