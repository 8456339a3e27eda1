//! Totals and equations in words.

use super::say;
use super::words::Words;
use pencilmark_core::base::english::join_or;
use pencilmark_core::base::{Cell, Digit, Digits};
use pencilmark_core::model::Equation;

/// A shorter run of numbers is listed in full.
const SHORTEST_RANGE: usize = 4;

/// The items of a list of rising numbers: "3 to 6", "8", "9".
pub(super) fn ranges(numbers: &[i64]) -> Vec<String> {
    let items = |run: &[i64]| match run {
        [first, .., last] if run.len() >= SHORTEST_RANGE => vec![say!("{first} to {last}")],
        _ => run.iter().map(i64::to_string).collect(),
    };
    numbers
        .chunk_by(|a, b| a + 1 == *b)
        .flat_map(items)
        .collect()
}

/// "3 to 6, 8 or 9"
pub(crate) fn amounts(totals: &[i64]) -> String {
    join_or(ranges(totals))
}

pub(crate) fn spare(slack: i64) -> String {
    match slack {
        0 => say!("nothing to spare"),
        _ => say!("{slack} to spare"),
    }
}

/// "1-2-4"
pub(crate) fn dashed(digits: impl IntoIterator<Item = Digit>) -> String {
    let names: Vec<String> = digits.into_iter().map(|digit| digit.to_string()).collect();
    names.join("-")
}

/// "45 - 2×r1c1", from items and their factors.
pub(crate) fn signed_sum(mut items: Vec<(String, i64)>) -> String {
    items.sort_by_key(|&(_, factor)| factor < 0);
    let mut text = String::new();
    for (item, factor) in items {
        text += match (text.is_empty(), factor < 0) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        if factor.abs() != 1 {
            text += &format!("{}×", factor.abs());
        }
        text += &item;
    }
    text
}

impl Words<'_> {
    /// "1-2-3 or 3-4-5", or "a run within 1 to 7" for all those of a stretch.
    pub fn runs(&self, runs: &[Digits]) -> String {
        let reach: Digits = runs.iter().copied().collect();
        let is_unbroken = runs.windows(2).all(|pair| pair[0].0 << 1 == pair[1].0);
        match runs.len() > 2 && is_unbroken {
            true => say!("a run within {}", self.digits(reach)),
            false => join_or(runs.iter().map(|&run| dashed(self.numbers(run)))),
        }
    }

    /// "r1c1 + r1c2 - r4c1"
    pub fn expression(&self, terms: &[(Cell, i64)]) -> String {
        let named = terms
            .iter()
            .map(|&(cell, weight)| (self.cell(cell), weight));
        signed_sum(named.collect())
    }

    /// "r1c2 + r1c3 = r1c1 - 2"
    pub fn equation(&self, equation: &Equation) -> String {
        equation_of(equation, |side| self.expression(side))
    }
}

/// The equation without minus signs on its cells, given how to write the terms of one side.
pub(crate) fn equation_of(equation: &Equation, write: impl Fn(&[(Cell, i64)]) -> String) -> String {
    let side = |sign: i64| -> Vec<(Cell, i64)> {
        let signed = equation.terms.iter().map(|&(cell, w)| (cell, sign * w));
        signed.filter(|&(_, weight)| weight > 0).collect()
    };
    let (left, right) = (side(1), side(-1));
    match equation.total {
        total if left.is_empty() && right.is_empty() => format!("0 = {total}"),
        total if right.is_empty() => format!("{} = {total}", write(&left)),
        total if left.is_empty() => format!("{} = {}", write(&right), -total),
        0 => format!("{} = {}", write(&left), write(&right)),
        total if total < 0 => format!("{} = {} - {}", write(&left), write(&right), -total),
        total => format!("{} = {} + {total}", write(&left), write(&right)),
    }
}
