//! A quick test that spares the patterns on one digit most of their searches.
//!
//! A *layout* gives a digit one cell in each house, no two of which see each other. A fish or a
//! chain on one digit only ever removes candidates that are in no layout.

use crate::techniques::prelude::*;

/// After so many placements, a digit is left to the patterns themselves.
const MOST_TRIES: usize = 1500;

/// The digits that may have a candidate in no layout.
pub(super) fn vulnerable_digits(position: &Position) -> Digits {
    struct Vulnerable(Digits);
    let is_vulnerable = |&digit: &Digit| {
        let search = || has_stray(position, digit).then_some(());
        let stamp = position.digit_stamp(digit);
        position.memo().unless_fruitless(stamp, search).is_some()
    };
    let digits = position.topology.all_digits().iter();
    (position.view(|_| Vulnerable(digits.filter(is_vulnerable).collect()))).0
}

fn has_stray(state: &State, digit: Digit) -> bool {
    let lacks = |&house: &HouseId| state.missing(house).contains(digit);
    let houses = state.house_ids().filter(lacks);
    let houses: Vec<CellSet> = houses.map(|house| state.spots_in(house, digit)).collect();
    let mut search = LayoutSearch {
        state,
        unseen: state.spots(digit).clone(),
        tries_left: MOST_TRIES,
    };
    while let Some(cell) = search.unseen.first() {
        if !search.place(cell, &houses, CellSet::new(), state.spots(digit)) {
            return true;
        }
    }
    false
}

struct LayoutSearch<'a> {
    state: &'a State<'a>,
    /// The candidates that are in no layout found so far.
    unseen: CellSet,
    tries_left: usize,
}

impl LayoutSearch<'_> {
    /// Whether a layout was found that adds `cell` and some of `free` to `placed`. `houses` has
    /// the digit's places in each house that may still lack it.
    fn place(
        &mut self,
        cell: Cell,
        houses: &[CellSet],
        mut placed: CellSet,
        free: &CellSet,
    ) -> bool {
        let Some(tries_left) = self.tries_left.checked_sub(1) else {
            return false;
        };
        self.tries_left = tries_left;
        placed.insert(cell);
        let Some(next) = houses.iter().position(|house| !house.intersects(&placed)) else {
            self.unseen -= &placed;
            return true;
        };
        let free = free - self.state.topology.peers(cell);
        let places = &free & &houses[next];
        let (unseen, seen) = (&places & &self.unseen, &places - &self.unseen);
        let mut in_order = unseen.iter().chain(&seen);
        in_order.any(|cell| self.place(cell, &houses[next + 1..], placed.clone(), &free))
    }
}
