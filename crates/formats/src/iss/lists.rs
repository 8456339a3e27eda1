//! The rules on lists of cells.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::board::{Spot, names};
use super::items::{Item, number};
use super::reader::{Read, Reader};
use pencilmark_core::puzzle::require;

const ENDS: &str =
    "let low = min(c[1], c[len(c)]), high = max(c[1], c[len(c)]), inner = c[2..len(c) - 1];";

impl Reader<'_> {
    /// False if the item is of another type.
    pub(super) fn list_rule(&mut self, item: &Item) -> Read<bool> {
        Ok(self.line_rule(item)? || self.sum_rule(item)? || self.counting_rule(item)?)
    }

    fn line_rule(&mut self, item: &Item) -> Read<bool> {
        let (value, from) = match item.name.as_str() {
            "Whisper" if self.board.parse(item.argument(0)).is_ok() => (Some(5), 0),
            "Whisper" | "Modular" | "Lockout" => (Some(item.number(0)?), 1),
            _ => (None, 0),
        };
        let n = value.unwrap_or(0);
        let steps =
            |test: &str| format!("all(let a = c[i - 1], b = c[i]; {test} for i in {{2..len(c)}})");
        let apart = |span: i64, class: &str| {
            let (own, other) = (class.replace('x', "c[i]"), class);
            format!(
                "all(all({own} != {other} for x in c[i - {span} + 1..i - 1]) for i in {{1..len(c)}})"
            )
        };
        let (kind, holds) = match item.name.as_str() {
            "Thermo" => ("thermo", steps("a < b")),
            "Whisper" => ("whisper", steps(&format!("abs(a - b) >= {n}"))),
            "Palindrome" => ("palindrome", "c == reverse(c)".into()),
            "Renban" => (
                "renban",
                "all_different(c) and max(c) - min(c) < len(c)".into(),
            ),
            "Modular" => ("modular", apart(n, &format!("x mod {n}"))),
            "Entropic" => ("entropic", apart(3, "(x - 1) div 3")),
            "Between" => (
                "between",
                format!("{ENDS} all(low < x and x < high for x in inner)"),
            ),
            "Lockout" => (
                "lockout",
                format!(
                    "{ENDS} high - low >= {} and all(x < low or x > high for x in inner)",
                    n.max(1)
                ),
            ),
            "DoubleArrow" => (
                "double_arrow",
                "c[1] + c[len(c)] == sum(c[2..len(c) - 1])".into(),
            ),
            "Zipper" => {
                let total = "if odd(len(c)) then c[(len(c) + 1) div 2] else c[1] + c[len(c)]";
                (
                    "zipper",
                    format!(
                        "let total = {total}; all(c[i] + c[len(c) + 1 - i] == total for i in {{1..len(c) div 2}})"
                    ),
                )
            }
            _ => return self.dots(item),
        };
        let mut spots = self.spots(item.from(from))?;
        require!(
            kind != "entropic" || self.board.values() == (1..=9),
            "it needs the values 1 to 9"
        );
        let mut rule = json!({"type": "line", "kind": kind});
        if let Some(value) = value {
            rule["value"] = value.into();
        }
        if kind == "renban" {
            spots = once_each(&spots);
        }
        if !self.usual(&spots, rule) {
            self.custom(&format!("{} line", kind.replace('_', " ")), &spots, &holds);
        }
        Ok(true)
    }

    fn dots(&mut self, item: &Item) -> Read<bool> {
        let (rule, label, holds) = match item.name.as_str() {
            "WhiteDot" => (
                json!({"kind": "kropki", "color": "white"}),
                "white dot",
                "abs(c[1] - c[2]) == 1",
            ),
            "BlackDot" => (
                json!({"kind": "kropki", "color": "black"}),
                "black dot",
                "c[1] == 2 * c[2] or c[2] == 2 * c[1]",
            ),
            "X" => (json!({"kind": "xv", "letter": "X"}), "X", "sum(c) == 10"),
            "V" => (json!({"kind": "xv", "letter": "V"}), "V", "sum(c) == 5"),
            "GreaterThan" => (json!({"kind": "greater"}), "greater than", "c[1] > c[2]"),
            _ => return Ok(false),
        };
        let spots = self.spots(&item.arguments)?;
        self.spend(spots.len().pow(2) / 4)?;
        let pairs = touching_pairs(&spots);
        require!(!pairs.is_empty(), "no two of its cells share a side");
        for pair in pairs {
            let mut rule = rule.clone();
            rule["type"] = "edge".into();
            self.usual_or(&pair, rule, label, holds);
        }
        Ok(true)
    }

    pub(super) fn usual_or(&mut self, spots: &[Spot], rule: Value, label: &str, holds: &str) {
        if !self.usual(spots, rule) {
            self.custom(label, spots, holds);
        }
    }

    fn counting_rule(&mut self, item: &Item) -> Read<bool> {
        let all = |reader: &Self| reader.spots(&item.arguments);
        match item.name.as_str() {
            "ContainAtLeast" => {
                self.contains(&self.spots(item.from(1))?, &self.values(item.argument(0))?)
            }
            "ContainExact" => self.counts(
                &self.spots(item.from(1))?,
                tally(&self.values(item.argument(0))?),
            ),
            "Quad" => {
                let block = self.board.rectangle(self.spot(item.argument(0))?, [2, 2]);
                require!(block.is_some(), "its cell is the corner of no block");
                self.contains(
                    &block.unwrap_or_default(),
                    &self.values(&item.from(1).join("_"))?,
                );
            }
            "LookAndSay" => {
                let figures = item
                    .argument(0)
                    .chars()
                    .map(|figure| number(&figure.to_string()));
                let figures = Result::<Vec<_>, _>::from_iter(figures)?;
                require!(
                    figures.len() % 2 == 0,
                    "its clue is not made of pairs of figures"
                );
                self.counts(
                    &self.spots(item.from(1))?,
                    figures.chunks(2).map(|pair| (pair[1], pair[0])).collect(),
                );
            }
            "SameValues" => {
                self.same_values(&self.spots(item.from(1))?, item.number(0)?.max(0) as usize)?
            }
            "CountingCircles" => {
                let holds = format!(
                    "all(x > 0 for x in c) and all(count(x == d for x in c) in [0, d] for d in {})",
                    self.range()
                );
                self.usual_or(
                    &all(self)?,
                    json!({"type": "count", "kind": "circles"}),
                    "counting circles",
                    &holds,
                );
            }
            "CountDistinct" => {
                let holds = format!(
                    "count(any(x == d for x in c[2..len(c)]) for d in {}) == c[1]",
                    self.range()
                );
                self.custom("count of different digits", &all(self)?, &holds);
            }
            "EqualityCage" => {
                let (spots, middle) = (all(self)?, self.board.low + self.board.high);
                let halves = [
                    "odd(x)".to_owned(),
                    format!("2 * x < {middle}"),
                    format!("2 * x > {middle}"),
                ];
                let halves = halves.map(|test| format!("2 * count({test} for x in c) == len(c)"));
                self.different(&spots);
                self.custom("equality cage", &spots, &halves.join(" and "));
            }
            "ValueIndexing" => {
                let holds = "c[3..len(c)][c[2]] == c[1]";
                self.custom("value indexing", &all(self)?, holds);
            }
            "Indexing" => self.indexing(item)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// All the values, in an expression.
    pub(super) fn range(&self) -> String {
        format!("{{{}..{}}}", self.board.low, self.board.high)
    }

    fn contains(&mut self, spots: &[Spot], values: &[i64]) {
        if !self.usual(spots, json!({"type": "contains", "digits": values})) {
            for (value, times) in tally(values) {
                self.custom(
                    &format!("contains {value}"),
                    spots,
                    &format!("count(x == {value} for x in c) >= {times}"),
                );
            }
        }
    }

    fn counts(&mut self, spots: &[Spot], counts: Vec<(i64, i64)>) {
        if !self.usual(spots, json!({"type": "count", "counts": counts})) {
            for (value, times) in counts {
                self.custom(
                    &format!("count of {value}"),
                    spots,
                    &format!("count(x == {value} for x in c) == {times}"),
                );
            }
        }
    }

    fn same_values(&mut self, spots: &[Spot], parts: usize) -> Read {
        require!(
            parts > 0 && spots.len().is_multiple_of(parts),
            "its cells do not make {parts} equal parts"
        );
        let parts = Vec::from_iter(spots.chunks(spots.len() / parts));
        if parts[0].len() == 1 && self.same_region(spots)? {
            return Ok(());
        }
        let lists = Vec::from_iter(parts.iter().map(|part| names(part)));
        if parts[0].len() == 1
            && self.usual_as_it_is(spots, json!({"type": "clone", "regions": lists}))
        {
            return Ok(());
        }
        let holds = match parts[0].len() {
            1 => "a == b".to_owned(),
            _ => format!(
                "all(count(x == d for x in a) == count(x == d for x in b) for d in {})",
                self.range()
            ),
        };
        for [a, b] in parts.array_windows() {
            self.custom_on("same digits", &[("a", a), ("b", b)], &holds);
        }
        Ok(())
    }

    fn indexing(&mut self, item: &Item) -> Read {
        for spot in self.spots(item.from(1))? {
            require!(spot.is_on_grid(), "its cells must lie on the grid");
            let (line, own) = match item.argument(0) {
                "C" => (self.board.row(spot.row), spot.col + 1),
                "R" => (self.board.column(spot.col), spot.row + 1),
                _ => return Err(pencilmark_core::base::Error::format("expected 'C' or 'R'")),
            };
            self.custom("indexing cell", &line, &points_to(own, own as i64));
        }
        Ok(())
    }
}

/// That the digit at this position of `c` says where `value` is.
pub(super) fn points_to(position: usize, value: i64) -> String {
    format!("c[c[{position}]] == {value}")
}

pub(super) fn once_each(spots: &[Spot]) -> Vec<Spot> {
    let mut seen = std::collections::BTreeSet::new();
    spots
        .iter()
        .copied()
        .filter(|&spot| seen.insert(spot))
        .collect()
}

fn tally(values: &[i64]) -> Vec<(i64, i64)> {
    let mut counts = BTreeMap::new();
    values
        .iter()
        .for_each(|&value| *counts.entry(value).or_insert(0) += 1);
    counts.into_iter().collect()
}

/// Each in the order of the list.
pub(super) fn touching_pairs(spots: &[Spot]) -> Vec<[Spot; 2]> {
    let later = |(index, &first): (usize, &Spot)| {
        spots[index + 1..]
            .iter()
            .map(move |&second| [first, second])
    };
    let pairs = spots.iter().enumerate().flat_map(later);
    pairs.filter(|[a, b]| a.steps_to(*b) == Some(1)).collect()
}
