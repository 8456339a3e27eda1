//! The least and the most that cells which all differ can come to.

use super::measure::Measure;
use crate::techniques::matching::Matching;
use crate::techniques::prelude::*;

const SLOTS: usize = Digits::MAX as usize + 1;

/// The candidates of some cells that all differ. A mask stands for some of the cells.
pub(super) struct Distinct {
    /// By digit.
    places: [u32; SLOTS],
    digits: Digits,
    pub all: u32,
}

impl Distinct {
    pub fn new(cells: impl IntoIterator<Item = Digits>) -> Self {
        let (mut places, mut digits, mut all) = ([0; SLOTS], Digits::NONE, 0);
        for (index, options) in (0..u32::BITS).zip(cells) {
            for digit in options {
                places[usize::from(digit)] |= 1 << index;
            }
            digits |= options;
            all |= 1 << index;
        }
        Self {
            places,
            digits,
            all,
        }
    }

    /// The different digits, one for each of `cells`, with which `sign` times their measure is
    /// least. The sets that fit the cells form a matroid, so the cheapest digit that still fits is
    /// always right.
    pub fn cheapest(&self, measure: Measure, sign: i64, cells: u32) -> Option<Digits> {
        let mut matching = Matching::new(cells, |digit| self.places[digit]);
        let (mut left, mut taken) = (self.digits, Digits::NONE);
        while !matching.is_full() {
            let digit = measure.cheapest_of(sign, left)?;
            left = left.without(digit);
            if matching.add(digit.into()) {
                taken |= Digits::only(digit);
            }
        }
        Some(taken)
    }

    pub fn range(&self, measure: Measure, cells: u32) -> (i64, i64) {
        let end = |sign| measure.of_all(self.cheapest(measure, sign, cells).unwrap_or_default());
        (end(1), end(-1))
    }
}
