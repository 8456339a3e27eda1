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

#[cfg(test)]
mod tests {
    use super::*;
    use pencilmark_core::base::Rng;
    use pencilmark_testing::Sample;

    /// The candidates of all the ways to add the digit to each of `houses` that lacks it.
    fn in_layouts(state: &State, digit: Digit, houses: &[HouseId]) -> Option<CellSet> {
        let Some((&house, later)) = houses.split_first() else {
            return Some(CellSet::new());
        };
        if !state.missing(house).contains(digit) {
            return in_layouts(state, digit, later);
        }
        let with = |cell: Cell| {
            let mut next = state.clone();
            next.place(cell, digit);
            Some(in_layouts(&next, digit, later)? | &CellSet::from_iter([cell]))
        };
        let places = state.spots_in(house, digit);
        places
            .iter()
            .filter_map(with)
            .reduce(|all, more| all | &more)
    }

    #[test]
    fn a_digit_has_a_stray_candidate_exactly_if_its_layouts_miss_one() {
        let (mut rng, mut answers) = (Rng::new(4), [0; 2]);
        for _ in 0..40 {
            let sample = Sample::new(6, &[], 0, &mut rng).unwrap();
            let model = sample.with_blanks(26, &mut rng).model();
            let state = State::at_start(&model);
            for digit in model.topology.all_digits() {
                let used = in_layouts(&state, digit, &Vec::from_iter(state.house_ids()));
                let is_missed = used.as_ref() != Some(state.spots(digit));
                assert_eq!(has_stray(&state, digit), is_missed);
                answers[usize::from(is_missed)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 20), "{answers:?}");
    }
}
