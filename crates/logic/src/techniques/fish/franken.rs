//! Fish that use boxes or extra regions as well as lines.

use super::finding::Fish;
use crate::bounds::patterns::LARGEST_FRANKEN_FISH;
use crate::techniques::layouts::vulnerable_digits;
use crate::techniques::prelude::*;

pub(crate) const FRANKEN_FISH: Technique = Technique {
    code: "FRK",
    name: "Franken Fish",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "A fish in which boxes or extra regions stand in for some of the lines.",
    spot: "When a digit's places in a box use only the lines of a fish that is one line \
           short, let the box be that line.",
    find,
    example: Example {
        grid: "8..2..7.9.19.7....7.5948.1.....2..671..739..5.724.6.....13.7...697..43.23.8..2.71",
        rules: "",
        struck: "r4c4#5 r5c2#4 r8c4#5",
        finds: "r2c68,r7c58,r9c5<>5",
    },
};

/// Bounds the search on a large board, in bases tried for one digit, size and direction.
const MOST_BASES: usize = 3000;

fn find(position: &Position) -> Option<Deduction> {
    (2..=LARGEST_FRANKEN_FISH).find_map(|size| {
        vulnerable_digits(position).iter().find_map(|digit| {
            let key = (size, position.digit_stamp(digit));
            (position.memo()).unless_fruitless(key, || search(position, digit, size))
        })
    })
}

fn search(position: &Position, digit: Digit, size: usize) -> Option<Deduction> {
    let directions = [HouseKind::Row, HouseKind::Column];
    directions.into_iter().find_map(|direction| {
        let mut search = FrankenSearch {
            state: position,
            digit,
            size,
            direction,
            base: Vec::new(),
            tries_left: MOST_BASES,
        };
        (!position.is_out_of_time())
            .then(|| search.grow_base(0, &CellSet::new(), &[Cover::default()]))?
    })
}

struct FrankenSearch<'a> {
    state: &'a State<'a>,
    digit: Digit,
    size: usize,
    /// The lines that may be in the base. The others may be in the cover.
    direction: HouseKind,
    base: Vec<HouseId>,
    tries_left: usize,
}

/// Houses that cover the base so far.
#[derive(Clone, Default)]
struct Cover {
    houses: [HouseId; LARGEST_FRANKEN_FISH],
    used: usize,
    cells: CellSet,
}

impl Cover {
    fn houses(&self) -> &[HouseId] {
        &self.houses[..self.used]
    }
}

impl FrankenSearch<'_> {
    /// `covers` are all those of the base so far, which has the digit at `places`.
    fn grow_base(
        &mut self,
        first: HouseId,
        places: &CellSet,
        covers: &[Cover],
    ) -> Option<Deduction> {
        let state = self.state;
        let mut wider = Vec::new();
        for house in first..state.house_ids().end {
            let is_crossing =
                state.house(house).is_line() && state.house(house).kind != self.direction;
            if is_crossing || state.places(house, self.digit).count_ones() < 2 {
                continue;
            }
            if places.intersects(&state.house(house).set) {
                continue;
            }
            self.tries_left = self.tries_left.checked_sub(1)?;
            self.base.push(house);
            let all = state.spots_in(house, self.digit) | places;
            wider.clear();
            for cover in covers
                .iter()
                .filter(|cover| !cover.houses().contains(&house))
            {
                self.widen(cover, &all, &mut wider);
            }
            let found = match self.base.len() == self.size {
                true => self.deduce_first(&all, &wider),
                false if wider.is_empty() => None,
                false => self.grow_base(house + 1, &all, &wider),
            };
            self.base.pop();
            if found.is_some() {
                return found;
            }
        }
        None
    }

    /// Adds to `wider` each way to cover `places` that starts with `cover`.
    fn widen(&self, cover: &Cover, places: &CellSet, wider: &mut Vec<Cover>) {
        if places.is_subset(&cover.cells) {
            return wider.push(cover.clone());
        }
        let bare = (cover.used < self.size).then(|| (places - &cover.cells).first());
        for membership in bare
            .flatten()
            .into_iter()
            .flat_map(|cell| self.state.topology.memberships(cell))
        {
            let house = self.state.house(membership.house);
            if house.kind != self.direction && !self.base.contains(&membership.house) {
                let mut next = Cover {
                    cells: &cover.cells | &house.set,
                    used: cover.used + 1,
                    houses: cover.houses,
                };
                next.houses[cover.used] = membership.house;
                self.widen(&next, places, wider);
            }
        }
    }

    /// If the base has covers, takes them afresh from its first cell, which is how they are told.
    fn deduce_first(&self, places: &CellSet, covers: &[Cover]) -> Option<Deduction> {
        covers.first()?;
        let mut in_order = Vec::new();
        self.widen(&Cover::default(), places, &mut in_order);
        in_order
            .iter()
            .find_map(|cover| self.deduce(cover.houses()))
    }

    fn deduce(&self, cover: &[HouseId]) -> Option<Deduction> {
        let fish = Fish {
            digit: self.digit,
            base: self.base.clone(),
            cover: cover.to_vec(),
        };
        (cover.len() == self.size).then(|| fish.deduce(self.state))?
    }
}
