//! Full rank: where a row or column stands among them all, read both ways as numbers.
//!
//! On each side just one line starts with each digit. So a rank gives the first digit, and says how
//! many of the three other lines that start with it are smaller.

use std::rc::Rc;

use serde_json::{Value, json};

use super::board::{Spot, names};
use super::machine::Machine;
use super::outside::SIDES;
use super::reader::{Read, Reader};
use pencilmark_core::puzzle::{Input, require};

const LABEL: &str = "full rank";

/// How far two lines have been compared. The first field says whether the second must be smaller.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Comparison {
    Start,
    /// Their digits so far are equal. It also says whether there have been any.
    Level(bool, bool),
    /// The same, and then the first line has this digit.
    Holding(bool, bool, i64),
    Done,
}

impl Reader<'_> {
    pub(super) fn full_rank(&mut self, line: &[Spot], side: usize, rank: i64) -> Read {
        self.require_latin()?;
        require!(
            (1..=4 * self.board.rows as i64).contains(&rank),
            "no line has the rank {rank}"
        );
        let (machine, mut flags) = (self.comparison()?, Vec::new());
        for other in (0..SIDES.len()).filter(|&other| other != side) {
            let flag = self.flag(&format!("{}_below_rank_{rank}", SIDES[other]));
            for rival in self.rivals(other, (rank - 1) / 4) {
                let pairs = line.iter().zip(rival).flat_map(|(&own, its)| [own, its]);
                let mut inputs = vec![Input::Hidden(flag.clone())];
                inputs.extend(self.variables(&Vec::from_iter(pairs))?);
                self.run(&machine, LABEL, inputs)?;
            }
            flags.push(flag);
        }
        let (first, below) = (self.board.low + (rank - 1) / 4, (rank - 1) % 4);
        let holds = format!("c[1] == {first} and {} == {below}", flags.join(" + "));
        self.custom(&format!("rank {rank}"), &line[..1], &holds);
        Ok(())
    }

    /// Notes the clues that surely hold, which spare the others most comparisons.
    pub(super) fn note_ranks(&mut self) {
        for item in self.items.iter().filter(|item| item.name == "FullRank") {
            for end in item.ends() {
                if let (Ok((line, side)), Ok(rank)) =
                    (self.line(item.argument(0), end == 2), item.number(end))
                {
                    self.ranks.insert((side, line[0]), rank);
                }
            }
        }
    }

    /// The lines from a side that may start with the digit that has this index.
    fn rivals(&self, side: usize, digit: i64) -> Vec<Vec<Spot>> {
        let first = |line: &Vec<Spot>| self.ranks.get(&(side, line[0])).map(|rank| (rank - 1) / 4);
        let mut lines = Vec::from_iter((0..self.board.rows).map(|at| self.seen_from(side, at)));
        let wanted = lines.iter().filter_map(first).find(|&own| own == digit);
        lines.retain(|line| first(line) == wanted);
        lines
    }

    /// It reads a flag, and then two lines by turns. If they start alike, the flag must say whether
    /// the second is smaller.
    fn comparison(&mut self) -> Read<Rc<Machine>> {
        use Comparison::*;
        let (items, high) = (self.items, self.board.high);
        let step = |state, value| match state {
            Start => (value <= 1).then_some(Level(value == 1, false)),
            Level(is_smaller, has_begun) => Some(Holding(is_smaller, has_begun, value)),
            Holding(is_smaller, _, own) if value == own => Some(Level(is_smaller, true)),
            Holding(is_smaller, true, own) => (is_smaller == (value < own)).then_some(Done),
            Holding(..) | Done => Some(Done),
        };
        let low = self.board.low;
        let step = |state, value| step(state, value).filter(|_| value >= low || state == Start);
        self.make(LABEL.into(), || {
            let mut settings = items.iter().filter(|item| item.name == "FullRankTies");
            let may_tie = settings.any(|item| item.argument(0) == "any");
            let accepts = |state| state == Done || may_tie && state == Level(false, true);
            Machine::explore(0..=high, [Start], step, accepts)
        })
    }

    pub(super) fn no_ties(&mut self) -> Read {
        self.require_latin()?;
        let all_from = |side| -> Value {
            let lines = (0..self.board.rows).map(|index| self.seen_from(side, index));
            lines.map(|line| names(&line)).collect()
        };
        let lines = Vec::from_iter((0..SIDES.len()).map(all_from));
        for (side, x) in lines.iter().enumerate() {
            for y in &lines[..side] {
                let (cells, holds) = (json!({"x": x, "y": y}), "all(x != other for other in y)");
                self.add(json!({"type": "custom", "holds": holds, "cells": cells, "each": "x", "label": "no two lines tie"}));
            }
        }
        Ok(())
    }

    fn require_latin(&self) -> Read {
        require!(
            self.board.is_latin(),
            "it needs a square grid with as many values as rows"
        );
        Ok(())
    }
}
