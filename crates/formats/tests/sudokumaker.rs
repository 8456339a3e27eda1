//! SudokuMaker's constraints mean here what they mean to its own solver.

use pencilmark_core::base::Error;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_formats::{read_json, read_text};
use pencilmark_testing::naive;
use serde_json::{Value, json};

type Grid = Vec<u8>;

fn read(header: Value, constraints: Value) -> Result<Puzzle, Error> {
    let mut all = vec![
        json!({"type": 0}),
        json!({"type": 1}),
        json!({"type": 2003}),
    ];
    all.extend(constraints.as_array().unwrap().clone());
    let mut puzzle = header;
    (puzzle["cells"], puzzle["constraints"]) = (json!([]), all.into());
    read_json(&json!({"formatVersion": "1.5.0", "puzzle": puzzle}))
}

#[track_caller]
fn assert_means(constraints: Value, holds: impl Fn(&Grid) -> bool) {
    let mut expected = naive::solutions(&read_text("................").unwrap());
    expected.retain(holds);
    let puzzle = read(json!({"size": 4}), constraints.clone()).unwrap();
    assert_eq!(naive::solutions(&puzzle), expected, "{constraints}");
}

#[test]
fn strokes_that_share_a_cell_are_one_renban() {
    let is_run = |grid: &Grid, cells: &[usize]| {
        let mut digits = Vec::from_iter(cells.iter().map(|&cell| grid[cell]));
        digits.sort_unstable();
        digits.windows(2).all(|pair| pair[0] + 1 == pair[1])
    };
    for (lines, cells) in [
        (json!([[5, 6], [6, 10]]), &[5, 6, 10][..]),
        (json!([[4, 5, 6], [5, 9]]), &[4, 5, 6, 9]),
    ] {
        assert_means(json!([{"type": 400, "lines": lines}]), |grid| {
            is_run(grid, cells)
        });
    }
    let apart = json!([{"type": 400, "lines": [[5, 6]]}, {"type": 400, "lines": [[6, 10]]}]);
    assert_means(apart, |grid| {
        is_run(grid, &[5, 6]) && is_run(grid, &[6, 10])
    });
}

#[test]
fn strokes_that_share_a_cell_are_one_region_sum_line() {
    let line = |lines: Value| json!([{"type": 404, "lines": lines}]);
    assert_means(line(json!([[0, 1], [1, 2]])), |grid| {
        grid[0] + grid[1] == grid[2]
    });
    assert_means(line(json!([[4, 5, 6], [5, 9]])), |grid| {
        grid[4] + grid[5] == grid[6] && grid[6] == grid[9]
    });
}

#[test]
fn the_ends_of_a_lockout_line_differ_by_half_the_digits() {
    assert_means(json!([{"type": 407, "lines": [[0, 1, 2]]}]), |grid| {
        let (low, high) = (grid[0].min(grid[2]), grid[0].max(grid[2]));
        high - low >= 2 && !(low..=high).contains(&grid[1])
    });
}

#[test]
fn each_set_of_counting_circles_counts_itself() {
    let counts = |grid: &Grid, cells: &[usize]| {
        let times = |digit| cells.iter().filter(|&&cell| grid[cell] == digit).count();
        (cells.iter()).all(|&cell| times(grid[cell]) == usize::from(grid[cell]))
    };
    let sets = json!([{"type": 306, "cells": [0, 1, 6]}, {"type": 306, "cells": [15]}]);
    assert_means(sets, |grid| counts(grid, &[0, 1, 6]) && counts(grid, &[15]));
}

#[test]
fn a_custom_puzzle_has_nine_digits_unless_it_says_otherwise() {
    let mut header = json!({"type": "custom", "width": 4, "height": 4});
    assert_eq!(read(header.clone(), json!([])).unwrap().digits(), 9);
    header["maxDigit"] = 4.into();
    assert_eq!(read(header, json!([])).unwrap().digits(), 4);
}

#[test]
fn a_dot_lifts_the_other_colours_negative_only_if_it_overrides() {
    // A 4×4 has no solution with these negatives, so the rules are compared.
    let spared = |dot: Value, negative: Value| {
        let puzzle = read(json!({"size": 9}), json!([dot, negative])).unwrap();
        let last = puzzle.rules().last().unwrap();
        // 1 and 2 are both consecutive and in ratio; no other neighbours here are either.
        let mut grid = Vec::from_iter((0..81).map(|cell| [5, 9][cell % 2]));
        (grid[0], grid[1]) = (1, 2);
        naive::obeys(&puzzle, last, &grid)
    };
    let on_first_edge = |value| json!([{"edge": 1, "value": value}]);
    for overrides in [true, false] {
        let white =
            json!({"type": 200, "clues": on_first_edge(1), "overrideNegativeRatios": overrides});
        assert_eq!(
            spared(white, json!({"type": 201, "negative": [2]})),
            overrides
        );
        let black = json!({"type": 201, "clues": on_first_edge(2), "overrideNegativeDifferences": overrides});
        assert_eq!(
            spared(black.clone(), json!({"type": 200, "negative": [1]})),
            overrides
        );
        assert_eq!(spared(black, json!({"type": 15})), overrides);
    }
}
