//! Finds cells of one house or cage that a point gives less, or more, than different digits can.

use super::cheapest::Distinct;
use super::group::Group;
use super::measure::Measure;
use crate::techniques::prelude::*;

/// A limit that is broken by less than this counts as met.
const NEAR: f64 = 1e-4;
/// With more cells, several masks share a place among the ranges that are remembered.
const MOST_CELLS_KEPT_APART: usize = 9;

/// The empty cells of a house or cage.
pub(super) struct Peers {
    cells: Vec<Cell>,
    options: Distinct,
    /// Some masks of the cells, each with the least and the most that they total.
    ranges: Vec<(u32, [i16; 2])>,
}

impl Peers {
    pub fn of_houses(state: &State) -> Vec<Self> {
        let houses = state.topology.houses.iter();
        (houses.filter_map(|house| Self::new(&house.cells, state))).collect()
    }

    pub fn of_cages(position: &Position) -> Vec<Self> {
        let constraints = position.setting.model.constraints.iter();
        let cages = constraints.filter(|part| part.forbids_repeats());
        let all = cages.filter_map(|cage| Self::new(&cage.cells, position));
        all.filter(|peers| !peers.are_in_a_house(position))
            .collect()
    }

    fn new(cells: &[Cell], state: &State) -> Option<Self> {
        let empty = cells.iter().filter(|&&cell| state.value(cell).is_none());
        let cells: Vec<Cell> = empty.copied().collect();
        (3..=state.size()).contains(&cells.len()).then(|| Self {
            options: Distinct::new(cells.iter().map(|&cell| state.options(cell))),
            ranges: vec![Default::default(); 1 << cells.len().min(MOST_CELLS_KEPT_APART)],
            cells,
        })
    }

    fn are_in_a_house(&self, state: &State) -> bool {
        self.whole().house(state).is_some()
    }

    pub fn whole(&self) -> Group {
        Group::of_peers(self.cells.iter().copied(), 1)
    }

    pub fn whole_range(&self, measure: Measure) -> (i64, i64) {
        self.options.range(measure, self.options.all)
    }

    /// The lowest few cells and the highest few, if `value` puts their total more than `allowed`
    /// outside its range. Each comes with that range.
    pub fn broken(
        &mut self,
        value: impl Fn(Cell) -> f64,
        allowed: f64,
    ) -> impl Iterator<Item = (Group, (i64, i64))> {
        let mut slots = [(0.0, 0); Digits::MAX as usize];
        let sorted = &mut slots[..self.cells.len()];
        for (index, (slot, &cell)) in sorted.iter_mut().zip(&self.cells).enumerate() {
            *slot = (value(cell), index);
        }
        sorted.sort_by(|a, b| a.0.total_cmp(&b.0));
        let low = self.most_broken(sorted.iter(), allowed);
        let high = self.most_broken(sorted.iter().rev(), allowed);
        let masks = low.into_iter().chain(high.filter(|_| high != low));
        masks.map(|mask| {
            let range = self.range(mask);
            let cells = bits(mask).map(|index| self.cells[index]);
            (Group::of_peers(cells, 1), range)
        })
    }

    fn most_broken<'s>(
        &mut self,
        in_order: impl Iterator<Item = &'s (f64, usize)>,
        allowed: f64,
    ) -> Option<u32> {
        let (mut mask, mut sum) = (0, 0.0);
        let (mut worst, mut most) = (None, allowed + NEAR);
        for &(value, index) in in_order {
            mask |= 1 << index;
            sum += value;
            if mask != 1 << index {
                let (least, greatest) = self.range(mask);
                let excess = (least as f64 - sum).max(sum - greatest as f64);
                if excess > most {
                    (worst, most) = (Some(mask), excess + NEAR);
                }
            }
        }
        worst
    }

    #[inline]
    fn range(&mut self, mask: u32) -> (i64, i64) {
        let place = mask as usize & (self.ranges.len() - 1);
        let (known, ends) = &mut self.ranges[place];
        if *known != mask {
            let (least, most) = self.options.range(Measure::Total, mask);
            (*known, *ends) = (mask, [least as i16, most as i16]);
        }
        (ends[0].into(), ends[1].into())
    }
}
