//! Regions that the solver has to find, and the clues about them.

use serde_json::json;

use super::board::{Form, Spot, names};
use super::items::Item;
use super::lists::once_each;
use super::reader::{Read, Reader};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::require;

const RAYS: [(&str, [isize; 2]); 4] = [
    ("up", [-1, 0]),
    ("down", [1, 0]),
    ("left", [0, -1]),
    ("right", [0, 1]),
];

impl Reader<'_> {
    /// False if the item is of another type.
    pub(super) fn chaos_rule(&mut self, item: &Item) -> Read<bool> {
        let board = self.board;
        if item.name == "ChaosConstruction" {
            if !board.is_latin() || board.region_cells() != board.cols {
                return Err(Error::not_supported(
                    "rows, columns and regions must all hold every value",
                ));
            }
            self.add(json!({"type": "chaos"}));
        } else if item.name == "ChaosArrow" || item.name == "ChaosCount" {
            require!(board.group("CC").is_some(), "it needs 'ChaosConstruction'");
            let clue = self.spot(item.argument(0))?;
            let offset = if item.argument(1).is_empty() {
                0
            } else {
                item.number(1)?
            };
            require!(
                clue.is_on_grid() || !item.from(2).is_empty(),
                "it names no cells to count"
            );
            match item.name.as_str() {
                "ChaosArrow" => self.sight(clue, offset, item.from(2))?,
                _ => self.region_count(clue, offset, item.from(2))?,
            }
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The grid's cells whose labels these are.
    fn labelled(&self, texts: &[String]) -> Read<Vec<Spot>> {
        let cells = self.cells_of_labels(&self.spots(texts)?);
        cells.ok_or_else(|| Error::format("it must list 'CC' cells"))
    }

    fn cells_of_labels(&self, spots: &[Spot]) -> Option<Vec<Spot>> {
        let is_label = |spot: &Spot| self.board.groups[spot.group].form == Form::Regions;
        let cell = |spot: &Spot| is_label(spot).then_some(Spot::at(spot.row, spot.col));
        spots.iter().map(cell).collect()
    }

    /// False unless the spots are labels. Each cell is tied to one that is near, since cells that
    /// touch can be compared long before the regions have their numbers.
    pub(super) fn same_region(&mut self, spots: &[Spot]) -> Read<bool> {
        let Some(mut left) = self.cells_of_labels(&once_each(spots)) else {
            return Ok(false);
        };
        self.spend(left.len().pow(3) / 64)?;
        let mut tied = Vec::from_iter(left.pop());
        let distance =
            |a: Spot, b: Spot| a.row.abs_diff(b.row).pow(2) + a.col.abs_diff(b.col).pow(2);
        loop {
            let pairs = (0..left.len()).flat_map(|at| tied.iter().map(move |&other| (at, other)));
            let Some((at, other)) = pairs.min_by_key(|&(at, other)| distance(left[at], other))
            else {
                return Ok(true);
            };
            self.add(json!({"type": "same_region", "cells": names(&[other, left[at]])}));
            tied.push(left.swap_remove(at));
        }
    }

    /// False unless the spots are labels.
    pub(super) fn different_regions(&mut self, spots: &[Spot]) -> bool {
        let holds = "all(all(region(c[i]) != region(x) for x in c[1..i - 1]) for i in {1..len(c)})";
        let cells = self.cells_of_labels(spots);
        cells
            .map(|cells| self.custom("different regions", &cells, holds))
            .is_some()
    }

    fn sight(&mut self, clue: Spot, offset: i64, texts: &[String]) -> Read {
        let rays = RAYS.map(|(name, step)| (name, self.board.ray(clue, step)));
        let mut arms = Vec::from_iter(rays.iter().map(|(_, ray)| ray.clone()));
        if !texts.is_empty() {
            arms = Result::from_iter(
                texts
                    .split(|text| text == "-")
                    .map(|arm| self.labelled(arm)),
            )?;
        }
        arms.retain(|arm| arm.len() > 1);
        // A direction in which there is nothing to see may as well be listed.
        let seen = rays
            .iter()
            .filter(|(_, ray)| ray.len() == 1 || arms.contains(ray));
        let directions = Vec::from_iter(seen.clone().map(|(name, _)| name));
        let are_rays =
            !arms.is_empty() && seen.filter(|(_, ray)| ray.len() > 1).count() == arms.len();
        if clue.is_on_grid() && are_rays && (0..=1).contains(&offset) {
            self.add(json!({"type": "region_sight", "cells": [clue.cell()], "directions": directions, "self": offset == 0}));
            return Ok(());
        }
        let names = Vec::from_iter((1..=arms.len()).map(|number| format!("arm{number}")));
        let lengths = names.iter().map(|arm| {
            format!(" + len(take_while({{2..len({arm})}}, i => region({arm}[i]) == region({arm}[i - 1])))")
        });
        let holds = format!("c[1] + {offset} == 1{}", String::from_iter(lengths));
        let clue = [clue];
        let mut lists = vec![("c", &clue[..])];
        lists.extend(
            names
                .iter()
                .zip(&arms)
                .map(|(name, arm)| (name.as_str(), arm.as_slice())),
        );
        self.custom_on("cells of its region along the arrows", &lists, &holds);
        Ok(())
    }

    fn region_count(&mut self, clue: Spot, offset: i64, texts: &[String]) -> Read {
        let steps = [0, -1, 1]
            .into_iter()
            .flat_map(|down| [0, -1, 1].map(|right| [down, right]));
        let counted = match texts.is_empty() {
            true => steps
                .filter_map(|step| self.board.moved(clue, step))
                .collect(),
            false => self.labelled(texts)?,
        };
        let holds = format!(
            "c[1] + {offset} == 1 + count(region(x) == region(near[1]) for x in near[2..len(near)])"
        );
        self.custom_on(
            "cells in its region",
            &[("c", &[clue]), ("near", &counted)],
            &holds,
        );
        Ok(())
    }
}
