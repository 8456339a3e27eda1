//! Some cells of a house that have too few digits among them.

use super::all_but;
use crate::techniques::matching::can_deal;
use crate::techniques::prelude::*;

/// Every set of the digits that a house lacks is tried, so they must be few.
const MOST_MISSING: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Crowd {
    pub house: HouseId,
    /// A mask of positions in the house.
    positions: u32,
    /// The mask of the digits that are left to those cells.
    digits: u32,
}

impl Crowd {
    /// The crowds of a house whose cells have only `left`, the plainest first.
    pub fn all_in(state: &State, house: HouseId, left: impl Fn(Cell) -> Digits) -> Vec<Self> {
        let (missing, cells) = (state.missing(house), &state.house(house).cells);
        let open = cells.iter().enumerate();
        let open = open.filter(|&(_, &cell)| state.value(cell).is_none());
        let open = open.map(|(at, &cell)| (at, left(cell)));
        let mut sets = [Digits::NONE; MOST_MISSING];
        for (slot, (_, set)) in sets.iter_mut().zip(open.clone()) {
            *slot = set;
        }
        if sets.get(..missing.len()).is_none_or(can_deal) {
            return Vec::new();
        }
        let open = Vec::from_iter(open);
        let mut subsets = vec![Digits::NONE];
        for digit in missing {
            let with_it = subsets.iter().map(|&set| set | Digits::only(digit));
            subsets.extend(Vec::from_iter(with_it));
        }
        let crowd = |digits: Digits| {
            let inside = open.iter().filter(|(_, set)| set.is_subset(digits));
            let inside = inside.take(digits.len() + 1);
            let positions: u32 = inside.map(|&(at, _)| 1 << at).sum();
            (positions.count_ones() as usize > digits.len()).then_some(Self {
                house,
                positions,
                digits: digits.0,
            })
        };
        let mut crowds = Vec::from_iter(subsets.into_iter().skip(1).filter_map(crowd));
        crowds.sort_by_key(|crowd| crowd.digits().len().min(crowd.others(state).len()));
        crowds
    }

    fn digits(self) -> Digits {
        Digits(self.digits)
    }

    /// The digits that are left too few places.
    fn others(self, state: &State) -> Digits {
        state.missing(self.house) - self.digits()
    }

    pub fn cells(self, state: &State) -> Vec<Cell> {
        state.cells_at(self.house, self.positions).collect()
    }

    /// The candidates that the cells have lost, to be crowded.
    pub fn losses(self, state: &State) -> Vec<Candidate> {
        let cells = self.cells(state).into_iter();
        Vec::from_iter(cells.flat_map(|cell| all_but(state, cell, self.digits())))
    }

    /// "only 8 and 9 for three cells of row 1, r1c1, r1c2 and r1c3", or the same of the other digits.
    pub fn told(self, words: &Words) -> String {
        let (house, cells) = (words.house(self.house), self.cells(words));
        let others = self.others(words);
        let rest = words.state.house(self.house).cells.iter().copied();
        let rest = rest.filter(|&cell| words.value(cell).is_none() && !cells.contains(&cell));
        let rest = Vec::from_iter(rest);
        if others.len() < cells.len() && !rest.is_empty() {
            let (digits, places) = (words.digits(others), words.cells(rest));
            return say!("only {places} for the {digits} of {house}");
        }
        let (digits, count) = (words.digits(self.digits()), number(cells.len()));
        say!(
            "only {digits} for {count} cells of {house}, {}",
            words.cells(cells)
        )
    }
}
