//! Unknown digits followed as letters, and the cells that are thereby equal.

mod grid;
mod results;
mod telling;

use super::is_variant;
use crate::bounds::any_step::MOST_HOUSES;
use crate::bounds::letters::MOST_MOVES;
use crate::techniques::prelude::*;
use grid::{Grid, Holders};
use results::Reader;

pub(crate) const EQUAL_CELLS: Technique = Technique {
    code: "EQD",
    name: "Equal cells (same digit)",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: is_variant,
    summary: "If whatever one cell holds has a single place in some house, the two cells keep only \
              their common candidates.",
    spot: "Pick a cell that sees most of a house, and ask where its digit goes there.",
    find: equal_cells,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "cage", "cells": ["r1c3", "r1c4", "r2c4", "r2c5"]}"#,
        struck: "r1c3#12",
        finds: "r2c6<>1,2",
    },
};

pub(crate) const EQUAL_DIGIT_COLOURING: Technique = Technique {
    code: "CAL",
    name: "Equal-digit colouring",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: is_variant,
    summary: "One unknown digit is followed from house to house, and a digit that does not suit \
              all of its cells at once is ruled out.",
    spot: "Give a cell a colour, and place that colour in other houses as if it were a digit.",
    find: |position| {
        let grids = position
            .empty_cells()
            .map(|cell| Grid::of_cell(position, cell));
        shortest(position, grids)
    },
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "cage", "cells": ["r1c3", "r1c4", "r2c4", "r2c5"]},
                  {"type": "cage", "cells": ["r2c6", "r3c5", "r3c4", "r4c4"]}"#,
        struck: "r4c5#1 r2c6#2",
        finds: "r1c3<>1,2, r2c6<>1",
    },
};

pub(crate) const LETTERS: Technique = Technique {
    code: "LET",
    name: "Letters for digits",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: is_variant,
    summary: "The cells of one house get a letter each, the letters are placed elsewhere like \
              digits, and the clues that they land on say what they can be.",
    spot: "When few digits are known but many cells see each other, letter a box and solve for \
           the letters first.",
    find: |position| {
        let houses = position
            .house_ids()
            .filter(|&house| position.missing(house).len() > 1);
        shortest(
            position,
            houses.map(|house| Grid::of_house(position, house)),
        )
    },
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "clone", "regions": [["r1c1", "r1c2"], ["r4c4", "r4c5"]]},
                  {"type": "edge", "kind": "kropki", "color": "black", "cells": ["r1c1", "r1c2"]},
                  {"type": "edge", "kind": "kropki", "color": "white", "cells": ["r4c4", "r4c5"]}"#,
        struck: "",
        finds: "r1c12,r4c45<>3,4,5,6",
    },
};

fn equal_cells(position: &Position) -> Option<Deduction> {
    let holders = position.view(Holders::new);
    let has_unlike_twin = |&cell: &Cell| {
        let (spots, houses) = (holders.like(cell, position), &position.topology.houses);
        let mut twins = (houses.iter()).filter_map(|house| spots.only_shared(&house.set));
        twins.any(|twin| position.options(twin) != position.options(cell))
    };
    let mut cells = position.empty_cells().filter(has_unlike_twin);
    cells.find_map(|cell| {
        let mut grid = Grid::of_cell(position, cell);
        grid.most_moves = 1;
        grid.place_singles();
        results::of_equal_cells(&grid)?.deduction(&grid)
    })
}

/// The step with the fewest moves on any of the grids.
fn shortest<'a>(
    position: &'a Position,
    grids: impl Iterator<Item = Grid<'a>>,
) -> Option<Deduction> {
    let mut reader = Reader::new(position);
    let (mut best, mut most_moves) = (None, MOST_MOVES);
    for mut grid in grids.take_while(|_| !position.is_out_of_time()) {
        grid.most_moves = most_moves;
        let mut is_first = true;
        while grid.advance() || std::mem::take(&mut is_first) {
            let mut results = reader.results(&grid);
            results.retain(|result| result.length() <= most_moves);
            results.sort_by_key(results::Outcome::length);
            let step = |result: &results::Outcome| {
                let is_small = |step: &Deduction| position.houses_in(step) <= MOST_HOUSES;
                let alone = result.deduction(&grid).filter(is_small)?;
                let together = result.together_with(&grid, &results).filter(is_small);
                Some((result.length(), together.unwrap_or(alone)))
            };
            if let Some((length, step)) = results.iter().take(MOST_TRIED).find_map(step) {
                if length <= 1 {
                    return Some(step);
                }
                (best, most_moves) = (Some(step), length - 1);
                break;
            }
        }
    }
    best
}

/// Only so many results of one grid are drawn to see whether they rest on few enough houses.
const MOST_TRIED: usize = 4;
