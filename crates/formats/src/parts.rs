//! A puzzle as the simpler formats see it: one grid, with boxes, regions and cages.

use std::collections::{BTreeMap, BTreeSet};

use pencilmark_core::base::{Cell, Error};
use pencilmark_core::puzzle::{
    BoxShape, Cage, Grid, HouseKind, HouseRule, Placement, Puzzle, Region, RegionKind, Rule,
    require, sorted, standard_box,
};

/// All cell lists are in reading order.
pub(super) struct Parts {
    /// The box, if the boxes are the standard ones.
    pub standard: Option<BoxShape>,
    pub boxes: Vec<Vec<Cell>>,
    pub regions: BTreeSet<Vec<Cell>>,
    pub cages: Vec<(Option<u32>, Vec<Cell>)>,
    format: &'static str,
}

impl Parts {
    /// Refuses, in the name of `format`, a puzzle with anything more.
    pub fn of(puzzle: &Puzzle, format: &'static str) -> Result<Self, Error> {
        let mut boxes = puzzle.boxes();
        boxes.sort_unstable();
        let mut parts = Self {
            standard: None,
            boxes,
            regions: BTreeSet::new(),
            cages: Vec::new(),
            format,
        };
        parts.refuse_if(puzzle.numbering.is_some(), "other digits than 1 to n")?;
        parts.refuse_if(!puzzle.hidden.is_empty(), "unknowns or layers")?;
        let folded = puzzle.with_folded_houses();
        parts.refuse_if(
            !folded.is_one_square() || folded.grids().is_empty(),
            "a board that is not one square grid",
        )?;
        let origin = Cell::new(0);
        parts.standard = standard_box(puzzle.digits)
            .filter(|&shape| puzzle.grid_boxes(origin, shape) == parts.boxes);
        let lines = puzzle.houses_of(&Rule::Grid(Grid {
            origin,
            shape: None,
        }));
        for rule in folded.rules() {
            match rule {
                Rule::Grid(_)
                | Rule::House(HouseRule {
                    kind: HouseKind::Box,
                    ..
                }) => {}
                Rule::House(HouseRule { kind, cells })
                    if lines.contains(&(*kind, sorted(cells))) => {}
                Rule::Region(Region { cells, .. }) => parts.regions.extend([sorted(cells)]),
                Rule::Cage(Cage { sum, cells }) => parts.cages.push((*sum, sorted(cells))),
                _ => return Err(parts.refusal(&format!("the {}", rule.name()))),
            }
        }
        Ok(parts)
    }

    /// Whether the boxes divide the grid into as many equal pieces as it has digits.
    pub fn boxes_tile(&self, puzzle: &Puzzle) -> bool {
        let is_full = |cells: &Vec<Cell>| cells.len() == usize::from(puzzle.digits);
        self.boxes.iter().all(is_full)
            && sorted(&self.boxes.concat()).into_iter().eq(puzzle.cells())
    }

    pub fn refuse_if(&self, condition: bool, what: &str) -> Result<(), Error> {
        if condition {
            Err(self.refusal(what))
        } else {
            Ok(())
        }
    }

    pub fn refusal(&self, what: &str) -> Error {
        Error::not_supported(format!("the {} format cannot hold {what}", self.format))
    }
}

/// A placement's regions on a puzzle that is one grid.
pub(super) fn regions_of(placement: Placement, puzzle: &Puzzle) -> Vec<Vec<Cell>> {
    placement.regions(puzzle, Cell::new(0), standard_box(puzzle.digits))
}

/// Adds those of a placement's regions that the puzzle lacks.
pub(super) fn add_regions(puzzle: &mut Puzzle, placement: Placement, kind: RegionKind) {
    for cells in regions_of(placement, puzzle) {
        let region = Rule::Region(Region { kind, cells });
        if !puzzle.rules().any(|rule| *rule == region) {
            puzzle.add_rule(region);
        }
    }
}

/// Replaces a classic's boxes with a jigsaw's, given as a label for each cell.
pub(super) fn set_boxes(puzzle: &mut Puzzle, labels: &[impl Ord]) -> Result<(), Error> {
    let side = usize::from(puzzle.digits);
    let mut boxes: BTreeMap<_, Vec<Cell>> = BTreeMap::new();
    for (cell, label) in puzzle.cells().zip(labels) {
        boxes.entry(label).or_default().push(cell);
    }
    require!(
        labels.len() == side * side && boxes.values().all(|cells| cells.len() == side),
        "a box of the jigsaw does not hold {side} cells"
    );
    let (origin, kind) = (Cell::new(0), HouseKind::Box);
    let lines = Rule::Grid(Grid {
        origin,
        shape: None,
    });
    let boxes = boxes.into_values();
    let boxes = boxes.map(|cells| Rule::House(HouseRule { kind, cells }));
    let houses = [lines].into_iter().chain(boxes).map(Into::into);
    puzzle.rules.splice(..1, houses);
    Ok(())
}
