//! The clues outside the grid.

use serde_json::json;

use super::board::Spot;
use super::items::{Item, number};
use super::lists::points_to;
use super::machine::Machine;
use super::reader::{Read, Reader};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{excerpt, require};

const TWO_ENDED: [&str; 5] = [
    "XSum",
    "Skyscraper",
    "HiddenSkyscraper",
    "NumberedRoom",
    "FullRank",
];
pub(super) const SIDES: [&str; 4] = ["left", "right", "top", "bottom"];

impl Item {
    /// The places where its clues stand. A later clue of one type in one place replaces an earlier.
    pub(super) fn places(&self) -> Vec<String> {
        let place = |at: usize, end: usize| {
            format!("{} {} {end}", self.name, self.argument(at).to_uppercase())
        };
        match self.name.as_str() {
            "Quad" => vec![place(0, 0)],
            "Sandwich" | "LittleKiller" => vec![place(1, 0)],
            name if TWO_ENDED.contains(&name) => self.ends().map(|end| place(0, end)).collect(),
            _ => Vec::new(),
        }
    }

    /// The indices of the arguments that hold a clue.
    pub(super) fn ends(&self) -> impl Iterator<Item = usize> {
        (1..=2).filter(|&end| !self.argument(end).is_empty())
    }
}

impl Reader<'_> {
    /// False if the item is of another type.
    pub(super) fn outside_rule(&mut self, item: &Item, in_force: &[bool]) -> Read<bool> {
        let name = item.name.as_str();
        if !TWO_ENDED.contains(&name) && name != "Sandwich" && name != "LittleKiller" {
            return Ok(false);
        }
        require!(!self.board.is_raw, "it needs a grid with rows and columns");
        require!(!self.is_moved(), "it cannot be replicated");
        match name {
            "LittleKiller" => self.little_killer(self.spot(item.argument(1))?, item.number(0)?)?,
            "Sandwich" => {
                let ((line, side), total) = (self.line(item.argument(1), false)?, item.number(0)?);
                let rule = json!({"type": "sandwich", "side": SIDES[side], "sum": total});
                if line.len() < self.board.value_count() || !self.usual(&line, rule) {
                    self.lunchbox(&line, total)?;
                }
            }
            _ => {
                for (end, _) in item.ends().zip(in_force).filter(|(_, is_last)| **is_last) {
                    let (line, side) = self.line(item.argument(0), end == 2)?;
                    self.clue(name, &line, side, item.number(end)?)?;
                }
            }
        }
        Ok(true)
    }

    /// Its cells from the clue inwards, and the clue's side.
    pub(super) fn line(&self, text: &str, is_reversed: bool) -> Read<(Vec<Spot>, usize)> {
        let (kind, figures) = text.split_at_checked(1).unwrap_or_default();
        let (side, count) = match kind {
            "R" | "r" => (0, self.board.rows),
            "C" | "c" => (2, self.board.cols),
            _ => (0, 0),
        };
        let index = number(figures)
            .ok()
            .filter(|&index| (1..=count as i64).contains(&index));
        let index = index
            .ok_or_else(|| Error::format(format!("'{}' is not a row or column", excerpt(text))))?;
        let side = side + usize::from(is_reversed);
        Ok((self.seen_from(side, index as usize - 1), side))
    }

    pub(super) fn seen_from(&self, side: usize, index: usize) -> Vec<Spot> {
        let mut line = if side < 2 {
            self.board.row(index)
        } else {
            self.board.column(index)
        };
        if side % 2 == 1 {
            line.reverse();
        }
        line
    }

    fn clue(&mut self, name: &str, line: &[Spot], side: usize, clue: i64) -> Read {
        let (label, holds) = match name {
            "FullRank" => return self.full_rank(line, side, clue),
            "XSum"
                if clue > 0
                    && self.usual(
                        line,
                        json!({"type": "xsum", "side": SIDES[side], "sum": clue}),
                    ) =>
            {
                return Ok(());
            }
            "XSum" => (
                "X-sum",
                format!("any(c[1] == i and sum(c[1..i]) == {clue} for i in {{1..len(c)}})"),
            ),
            "Skyscraper"
                if self.board.low == 1
                    && self.usual(
                        line,
                        json!({"type": "skyscraper", "side": SIDES[side], "value": clue}),
                    ) =>
            {
                return Ok(());
            }
            "Skyscraper" => return self.skyscrapers(line, clue),
            "NumberedRoom" => ("numbered room", points_to(1, clue)),
            _ => return self.hidden_skyscraper(line, clue),
        };
        self.custom(&format!("{label} {clue}"), line, &holds);
        Ok(())
    }

    /// A 0 is never seen.
    fn skyscrapers(&mut self, line: &[Spot], clue: i64) -> Read {
        let (label, values) = (format!("skyscrapers {clue}"), self.board.values());
        let step = |(tallest, seen), value| match value > tallest {
            true => (seen < clue).then_some((value, seen + 1)),
            false => (value < tallest || value == 0).then_some((tallest, seen)),
        };
        let machine = self.make(label.clone(), || {
            Machine::explore(values, [(0, 0)], step, |(_, seen)| seen == clue)
        })?;
        self.run_on(&machine, &label, line)
    }

    /// A state is the last digit, until the clue has been read. No digit repeats in the line.
    fn hidden_skyscraper(&mut self, line: &[Spot], clue: i64) -> Read {
        let (label, values) = (format!("hidden skyscraper {clue}"), self.board.values());
        let step = |last: Option<i64>, value| match last {
            Some(last) if value == clue => (value < last).then_some(None),
            Some(last) => (value > last).then_some(Some(value)),
            None => (value != clue).then_some(None),
        };
        let machine = self.make(label.clone(), || {
            Machine::explore(values, [Some(-1)], step, |last| last.is_none())
        })?;
        self.run_on(&machine, &label, line)
    }

    fn little_killer(&mut self, first: Spot, total: i64) -> Read {
        let (step, side) = match first {
            Spot { group: 1.., .. } => return Err(Error::format("its cell must lie on the grid")),
            Spot { col: 0, row, .. } if row + 1 < self.board.rows => ([1, 1], "left"),
            Spot { row: 0, .. } => ([1, -1], "top"),
            Spot { col, .. } if col + 1 == self.board.cols => ([-1, -1], "right"),
            Spot { row, .. } if row + 1 == self.board.rows => ([-1, 1], "bottom"),
            _ => return Err(Error::format("its cell must lie on the border")),
        };
        let rule = json!({"type": "sum", "kind": "little_killer", "side": side, "sum": total});
        let diagonal = self.board.ray(first, step);
        self.usual_or(
            &diagonal,
            rule,
            "little killer",
            &format!("sum(c) == {total}"),
        );
        Ok(())
    }
}
