//! The choice of a guess.

use super::grid::{Candidate, Grid, HOUSES, PEERS, Plane, Spot, spots};

/// A candidate of an open position to try first in and then out.
#[inline(always)]
pub(super) fn choose(grid: &Grid) -> Candidate {
    let (mut once, mut twice, mut thrice) = (0, 0, 0);
    for plane in grid.planes() {
        thrice |= twice & plane;
        twice |= once & plane;
        once |= plane;
    }
    let pairs = twice & !thrice;
    if pairs == 0 {
        return scarcest_in_house(grid, twice);
    }
    let mut best = 0;
    for spot in spots(pairs) {
        let score = (PEERS[spot] & twice).count_ones() as usize;
        best = best.max(score << 7 | spot);
    }
    let spot = best & 127;
    let plane = planes_holding(grid, spot).trailing_zeros() as usize;
    Candidate { plane, spot }
}

#[inline(always)]
fn planes_holding(grid: &Grid, spot: Spot) -> u32 {
    let cell: Plane = 1 << spot;
    let mut planes = 0;
    for (index, plane) in grid.planes().iter().enumerate() {
        planes |= u32::from(plane & cell != 0) << index;
    }
    planes
}

/// A place of the digit that has the fewest in some house.
#[inline(always)]
fn scarcest_in_house(grid: &Grid, open: Plane) -> Candidate {
    let mut fewest = u32::MAX;
    let mut best = Candidate { plane: 0, spot: 0 };
    for (plane, cells) in grid.planes().iter().enumerate() {
        for house in &HOUSES {
            let places = cells & house & open;
            if places != 0 && places.count_ones() < fewest {
                fewest = places.count_ones();
                let spot = places.trailing_zeros() as Spot;
                best = Candidate { plane, spot };
                if fewest == 2 {
                    return best;
                }
            }
        }
    }
    best
}
