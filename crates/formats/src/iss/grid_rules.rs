//! The rules over the whole grid.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::board::{Form, Spot, names, region};
use super::items::Item;
use super::lists::touching_pairs;
use super::reader::{Read, Reader};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{PairOp, Relation, Rule, excerpt, require};

impl Reader<'_> {
    /// False if the item is of another type.
    pub(super) fn grid_rule(&mut self, item: &Item) -> Read<bool> {
        let (board, name) = (self.board, item.name.as_str());
        let neighbours = |kind| json!({"type": "neighbours", "kind": kind});
        let needs_square = ["Diagonal", "DisjointSets", "Windoku"].contains(&name);
        require!(
            !needs_square || board.rows == board.cols,
            "it needs a square grid"
        );
        let needs_nine = ["GlobalEntropy", "DutchFlatmates"].contains(&name);
        require!(
            !needs_nine || board.values() == (1..=9),
            "it needs the values 1 to 9"
        );
        self.spend(16 * board.area())?;
        match name {
            "Diagonal" => self.add(match item.number(0)? {
                1 => region("diagonal", &board.ray(Spot::at(board.rows - 1, 0), [-1, 1])),
                _ => region("diagonal", &board.ray(Spot::at(0, 0), [1, 1])),
            }),
            "DisjointSets" => self.disjoint_sets(),
            "Windoku" => self.windows(),
            "AntiKnight" => self.add(neighbours("antiknight")),
            "AntiKing" => self.add(neighbours("antiking")),
            "AntiConsecutive" => self.add(neighbours("nonconsecutive")),
            "AntiTaxicab" => self.taxicab(),
            "StrictKropki" => self.strict(["WhiteDot", "BlackDot"], "kropki")?,
            "StrictXV" => self.strict(["X", "V"], "xv")?,
            "GlobalEntropy" => self.add(json!({"type": "global_entropy"})),
            "GlobalMod" => self.add(json!({
                "type": "custom",
                "holds": "c => all(any(x mod 3 == k for x in c) for k in {0..2})",
                "scope": {"windows": [2, 2]},
                "label": "every remainder of 3 in each 2x2 block",
            })),
            "DutchFlatmates" => self.flatmates(),
            "RegionSameValues" => self.same_values_in_regions(),
            "Doppelganger" => self.doppelganger()?,
            "ConnectedValues" => self.connected(item)?,
            "FullRankTies" => match item.argument(0) {
                "none" => self.no_ties()?,
                "any" | "only-unclued" => {}
                other => {
                    return Err(Error::format(format!(
                        "unknown setting '{}'",
                        excerpt(other)
                    )));
                }
            },
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn disjoint_sets(&mut self) {
        let boxes = self.board.tiles();
        for position in 0..boxes.first().map_or(0, Vec::len) {
            let set = Vec::from_iter(boxes.iter().map(|spots| spots[position]));
            self.add(region("disjoint", &set));
        }
    }

    fn windows(&mut self) {
        let board = self.board;
        let Some(shape @ [height, width]) =
            board.box_shape(board.region_size.unwrap_or(board.value_count()))
        else {
            return;
        };
        let starts = |length: usize| (1..board.rows.saturating_sub(length)).step_by(length + 1);
        for corner in
            starts(height).flat_map(|row| starts(width).map(move |col| Spot::at(row, col)))
        {
            self.add(region(
                "window",
                &board.rectangle(corner, shape).unwrap_or_default(),
            ));
        }
    }

    /// Each pair of the grid's spots obeys a test on its values. False if the format refuses that.
    pub(super) fn relation(
        &mut self,
        pairs: &[[Spot; 2]],
        test: impl Fn(i64, i64) -> bool,
    ) -> bool {
        let values = self.board.values();
        let all = values
            .clone()
            .flat_map(|a| values.clone().map(move |b| [a, b]));
        let allowed = all.filter(|&[a, b]| test(a, b));
        let relation = Relation {
            op: PairOp::Allowed(allowed.map(|pair| pair.map(|value| value as u8)).collect()),
            pairs: pairs
                .iter()
                .map(|pair| pair.map(|spot| self.cell(spot)))
                .collect(),
        };
        self.add_if_valid(Rule::Relation(relation).into())
    }

    fn taxicab(&mut self) {
        let spots = Vec::from_iter(self.board.spots(0));
        let mut by_distance = vec![Vec::new(); self.board.rows + self.board.cols];
        for (index, &a) in spots.iter().enumerate() {
            for &b in &spots[index + 1..] {
                if self.board.is_raw || a.row != b.row && a.col != b.col {
                    by_distance[a.steps_to(b).unwrap_or(0)].push([a, b]);
                }
            }
        }
        for (digit, pairs) in (0..=self.board.high).zip(by_distance) {
            if !pairs.is_empty() {
                self.relation(&pairs, |a, b| a != digit || b != digit);
            }
        }
    }

    /// The marks themselves have become edges wherever the format has such an edge.
    fn strict(&mut self, marks: [&str; 2], family: &str) -> Read {
        let mut marked = BTreeSet::new();
        let mut waiting = Vec::from_iter(self.items.iter().map(|item| (item, false)));
        let mut is_replicated = false;
        while let Some((item, is_optional)) = waiting.pop() {
            waiting.extend(
                item.block
                    .iter()
                    .map(|inner| (inner, is_optional || item.name == "Or")),
            );
            is_replicated |= item.name == "Replicate";
            if marks.contains(&item.name.as_str()) {
                require!(!is_optional, "its marks cannot stand under an 'Or'");
                self.spend(item.arguments.len().pow(2) / 4)?;
                let pairs = touching_pairs(&self.spots(&item.arguments)?);
                marked.extend(pairs.into_iter().map(|[a, b]| [a.min(b), a.max(b)]));
            }
        }
        let has_edges = family == "kropki" || self.board.high > 5;
        if has_edges || is_replicated {
            require!(
                has_edges,
                "with so few values, its marks cannot be replicated"
            );
            self.add(json!({"type": "negative", "of": family}));
        } else {
            let mut pairs = touching_pairs(&Vec::from_iter(self.board.spots(0)));
            pairs.retain(|pair| !marked.contains(pair));
            self.relation(&pairs, |a, b| a + b != 5 && a + b != 10);
        }
        Ok(())
    }

    fn flatmates(&mut self) {
        for spot in self.board.spots(0) {
            let mates = [([-1, 0], 1), ([1, 0], 9)].into_iter();
            let mates =
                mates.filter_map(|(step, digit)| Some((self.board.moved(spot, step)?, digit)));
            let (mut spots, mut holds) = (vec![spot], "c[1] != 5".to_owned());
            for (mate, digit) in mates {
                spots.push(mate);
                holds += &format!(" or c[{}] == {digit}", spots.len());
            }
            self.custom("Dutch flatmates", &spots, &holds);
        }
    }

    fn same_values_in_regions(&mut self) {
        let board = self.board;
        let mut houses = [board.lines(), board.boxes(), board.pieces.clone()].concat();
        let size = houses.iter().map(Vec::len).max().unwrap_or(0);
        houses.retain(|house| house.len() == size);
        if size == board.value_count() {
            return;
        }
        let houses = Vec::from_iter(houses.iter().map(|house| names(house)));
        let (mut flags, label) = (Vec::new(), "every house has the same digits");
        for digit in board.values() {
            let flag = self.flag(&format!("uses_{digit}"));
            let holds = format!("count(x == {digit} for x in c) == {flag}");
            self.add(json!({"type": "custom", "holds": holds, "cells": {"c": houses}, "each": "c", "label": label}));
            flags.push(flag);
        }
        self.custom_on(label, &[], &format!("{} == {size}", flags.join(" + ")));
    }

    fn doppelganger(&mut self) -> Read {
        let (board, side) = (self.board, self.board.cols);
        let mut rows = board.lines();
        let kinds = [
            ("DGR", rows.split_off(board.rows)),
            ("DGC", rows),
            ("DGB", board.regions()),
        ];
        let fits = board.values() == (0..=side as i64)
            && kinds
                .iter()
                .all(|(_, houses)| houses.is_empty() || houses.len() == side);
        require!(
            fits,
            "it needs a square grid of side n, with the values 0 to n"
        );
        let mut lacking = vec![Vec::new(); board.area()];
        for (group, houses) in kinds.into_iter().filter(|(_, houses)| !houses.is_empty()) {
            let missing = Vec::from_iter(board.spots(board.group(group).unwrap_or(0)));
            for (house, &missing) in houses.iter().zip(&missing) {
                let all = [&house[..], &[missing]].concat();
                self.custom(
                    "the digit that a house lacks",
                    &all,
                    "c[len(c)] > 0 and all_different(c)",
                );
                house
                    .iter()
                    .for_each(|spot| lacking[spot.row * side + spot.col].push(missing));
            }
            self.custom("houses lack different digits", &missing, "all_different(c)");
        }
        for (spot, missing) in board.spots(0).zip(lacking) {
            let holds = "c[1] != 0 or all_different(m)";
            self.custom_on(
                "the houses of a 0 lack different digits",
                &[("c", &[spot]), ("m", &missing)],
                holds,
            );
        }
        Ok(())
    }

    fn connected(&mut self, item: &Item) -> Read {
        let (board, name) = (self.board, item.argument(0));
        let values = self.values(item.argument(1))?;
        let unknown = || Error::format(format!("'{}' is not a group of cells", excerpt(name)));
        let group = board.group(name).ok_or_else(unknown)?;
        let mut rule = json!({"type": "connected", "values": values});
        match board.groups[group].form {
            Form::Grid => {}
            Form::Layer => {
                rule["layer"] = name.into();
                self.blank_out(group);
            }
            _ => {
                return Err(Error::not_supported(
                    "only a group of 'Var' cells that fits on the grid can be connected",
                ));
            }
        }
        self.add(rule);
        if !item.argument(2).is_empty() {
            let holds = format!("count(x in {values:?} for x in c) == {}", item.number(2)?);
            self.custom(
                "size of the connected area",
                &Vec::from_iter(board.spots(group)),
                &holds,
            );
        }
        Ok(())
    }

    /// Where a layer is larger than its group, it gets a value that no rule speaks of.
    fn blank_out(&mut self, group: usize) {
        let (board, blank) = (self.board, self.board.high + 1);
        let is_beyond = |&spot: &Spot| board.moved(Spot { group, ..spot }, [0, 0]).is_none();
        let given = Value::from_iter(
            board
                .spots(0)
                .filter(is_beyond)
                .map(|spot| (spot.cell(), blank)),
        );
        if board.groups[group].count < board.area() {
            self.layers[&board.groups[group].name] =
                json!({"range": [board.low, blank], "given": given});
            self.custom(
                "extra cells hold digits",
                &Vec::from_iter(board.spots(group)),
                &format!("all(x < {blank} for x in c)"),
            );
        }
    }
}
