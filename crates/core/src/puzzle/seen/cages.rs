//! What shows of a cage, and the shapes that the fog leaves room for.

use std::collections::HashMap;
use std::rc::Rc;

use super::{Purpose, View};
use crate::base::{Cell, CellSet};
use crate::puzzle::{Cage, Rule, RuleEntry};

/// A player goes through no more shapes than these, on no more cells.
const MOST_SHAPES: usize = 24;
const MOST_CELLS: usize = 10;

/// The cells that are seen to lie in some cage, by whether their piece shows its total.
#[derive(Default)]
pub(super) struct Caged {
    with_total: CellSet,
    without_total: HashMap<Cell, Rc<CellSet>>,
}

impl View<'_> {
    pub(super) fn cage_pieces(&self, cage: &Cage) -> Vec<RuleEntry> {
        let entries = |piece: CellSet| {
            let (sum, cells) = (self.total_in(cage, &piece), Vec::from_iter(&piece));
            match sum.filter(|_| self.purpose == Purpose::Logic) {
                Some(sum) => self.up_to_total(cage, &piece, sum),
                None => Vec::from_iter(
                    (cells.len() > 1).then(|| Rule::Cage(Cage { sum, cells }).into()),
                ),
            }
        };
        self.outlined(cage).into_iter().flat_map(entries).collect()
    }

    /// A cage's outline is open towards the fogged cells that it goes on into, and two parts that
    /// go on into the same cell are one.
    fn outlined(&self, cage: &Cage) -> Vec<CellSet> {
        let own = CellSet::from_iter(&cage.cells);
        let (mut left, mut pieces) = (&own & self.lit, Vec::new());
        while let Some(first) = left.first() {
            let (mut piece, mut waiting) = (CellSet::from_iter([first]), vec![first]);
            while let Some(cell) = waiting.pop() {
                for next in self.whole.geometry().beside(cell) {
                    let is_seen = self.shows(&cell) || self.shows(&next);
                    if is_seen && own.contains(next) && !piece.contains(next) {
                        piece.insert(next);
                        waiting.push(next);
                    }
                }
            }
            left -= &piece;
            pieces.push(piece);
        }
        pieces
    }

    /// The total stands in the cage's first cell.
    fn total_in(&self, cage: &Cage, piece: &CellSet) -> Option<u32> {
        let first = cage.cells.iter().min()?;
        cage.sum
            .filter(|_| self.shows(first) && piece.contains(*first))
    }

    fn caged(&self) -> &Caged {
        self.caged.get_or_init(|| {
            let mut caged = Caged::default();
            for rule in self.whole.rules() {
                let Rule::Cage(cage) = rule else { continue };
                for piece in self.outlined(cage) {
                    match self.total_in(cage, &piece) {
                        Some(_) => caged.with_total |= &piece,
                        None => {
                            let piece = Rc::new(piece);
                            let cells = piece.iter().map(|cell| (cell, Rc::clone(&piece)));
                            caged.without_total.extend(cells);
                        }
                    }
                }
            }
            caged
        })
    }

    fn up_to_total(&self, cage: &Cage, piece: &CellSet, sum: u32) -> Vec<RuleEntry> {
        let rule = Rule::Cage(cage.clone());
        // A cage that is not among them has gaps or overlaps another, so shapes say nothing here.
        let own = CellSet::from_iter(&cage.cells);
        let shapes = self
            .shapes(piece, sum)
            .filter(|shapes| shapes.contains(&own));
        if shapes.as_ref().is_some_and(|shapes| shapes.len() == 1) {
            return vec![rule.into()];
        }
        let holds = format!("all_different(c) and sum(c) <= {sum}");
        let demand = format!("the digits differ and total at most {sum}");
        let bound = self.fact(&rule, &Vec::from_iter(piece), &holds, &demand);
        let choice = shapes.and_then(|shapes| self.one_of(&rule, &shapes, sum));
        bound.into_iter().chain(choice).collect()
    }

    fn one_of(&self, rule: &Rule, shapes: &[CellSet], sum: u32) -> Option<RuleEntry> {
        let cells = Vec::from_iter(&CellSet::from_iter(shapes.iter().flatten()));
        let is_cage = |shape: &CellSet| {
            let member = |cell| format!("c[{}]", cells.partition_point(|&other| other <= cell));
            let list = Vec::from_iter(shape.iter().map(member)).join(", ");
            format!("sum([{list}]) == {sum} and all_different([{list}])")
        };
        let holds = Vec::from_iter(shapes.iter().map(is_cage)).join(" or ");
        let demand = format!("it totals {sum} in one of the shapes that the fog can hide");
        (cells.len() <= MOST_CELLS).then(|| self.fact(rule, &cells, &holds, &demand))?
    }

    /// All that the piece can grow to and make its total, unless that is too much to go through.
    fn shapes(&self, piece: &CellSet, sum: u32) -> Option<Vec<CellSet>> {
        let digits = Vec::from_iter(self.whole.digit_set().all().map(u32::from));
        let most = digits.len().min(self.told.cage_size.unwrap_or(usize::MAX));
        let fits = |size: usize| size <= most && digits[..size].iter().sum::<u32>() <= sum;
        let (mut all, mut grown) = (vec![piece.clone()], 0);
        while let Some(shape) = all
            .get(grown)
            .filter(|shape| fits(shape.len() + 1))
            .cloned()
        {
            for cell in &self.ways_on(&shape) {
                let mut larger: CellSet = shape.iter().chain([cell]).collect();
                if let Some(joined) = self.caged().without_total.get(&cell) {
                    larger |= &**joined;
                }
                if fits(larger.len()) && larger.first() == piece.first() && !all.contains(&larger) {
                    all.push(larger);
                }
            }
            (all.len() <= MOST_SHAPES).then_some(())?;
            grown += 1;
        }
        all.retain(|shape| digits.iter().rev().take(shape.len()).sum::<u32>() >= sum);
        all.retain(|shape| self.told.cage_size.is_none_or(|size| shape.len() == size));
        Some(all)
    }

    /// The fogged cells that the shape may take next. None lies beyond a closed side of it.
    fn ways_on(&self, shape: &CellSet) -> CellSet {
        let geometry = self.whole.geometry();
        let is_walled_off = |cell| {
            geometry
                .beside(cell)
                .any(|other| self.shows(&other) && shape.contains(other))
        };
        let is_free = |&cell: &Cell| {
            let is_taken = shape.contains(cell) || self.caged().with_total.contains(cell);
            !(self.shows(&cell) || is_taken || is_walled_off(cell))
        };
        let fogged = shape.iter().filter(|cell| !self.shows(cell));
        fogged
            .flat_map(|cell| geometry.beside(cell))
            .filter(is_free)
            .collect()
    }
}
