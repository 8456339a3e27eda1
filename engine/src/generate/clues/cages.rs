//! Compact cages, alone or as a tiling.

use super::{Pen, SIDES};
use crate::base::{Cell, CellSet, Digits};
use crate::generate::spec::{CageShape, Kind};
use crate::puzzle::{Rule, sorted};

/// How often to grow a cage from one cell before giving it up.
const TRIES: usize = 6;

/// Which of the allowed sizes a tiling favours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grain {
    Fine,
    Usual,
    Coarse,
}

impl Pen<'_> {
    pub(super) fn cage(&mut self, shape: CageShape, focus: &CellSet) -> Option<Rule> {
        let free = self.uncaged();
        let mut starts = Vec::from_iter(free.iter().filter(|&cell| focus.contains(cell)));
        self.rng.shuffle(&mut starts);
        let mut grown = starts.into_iter().take(100);
        let cells = grown.find_map(|start| self.fitting_cage(start, &free, shape, Grain::Usual))?;
        Some(self.cage_of(&cells))
    }

    /// The template's cages with the rest of its area covered too. A cell that no cage can take
    /// breaks up a cage beside it.
    pub fn tiling(&mut self, grain: Grain) -> Option<Vec<Rule>> {
        let Kind::Cage(shape) = self.template.kind else {
            return None;
        };
        let own = (self.draft.clues.iter()).filter(|clue| clue.template == self.index);
        let mut cages = Vec::from_iter(own.map(|clue| clue.rule.listed_cells()));
        let mut free = self.uncaged();
        for _ in 0..20 * self.template.area.len() {
            self.budget.check().ok()?;
            let Some(start) = self.most_enclosed(&free) else {
                return Some(cages.iter().map(|cells| self.cage_of(cells)).collect());
            };
            if let Some(cage) = self.fitting_cage(start, &free, shape, grain) {
                cage.iter().for_each(|&cell| free.remove(cell));
                cages.push(cage);
            } else {
                let touches = |&cage: &usize| self.beside(start).any(|c| cages[cage].contains(&c));
                let neighbours = (0..cages.len()).filter(touches).collect();
                free.extend(cages.swap_remove(self.any(neighbours)?));
            }
        }
        None
    }

    fn uncaged(&self) -> CellSet {
        &self.template.area - &self.taken(|rule| matches!(rule, Rule::Cage { .. }))
    }

    fn cage_of(&self, cells: &[Cell]) -> Rule {
        Rule::Cage {
            sum: Some(self.total(cells)),
            cells: sorted(cells),
        }
    }

    fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (SIDES.into_iter()).filter_map(move |side| self.frame.step(cell, side))
    }

    fn openings(&self, cell: Cell, free: &CellSet) -> usize {
        self.beside(cell)
            .filter(|&next| free.contains(next))
            .count()
    }

    fn most_enclosed(&mut self, free: &CellSet) -> Option<Cell> {
        let fewest = free.iter().map(|cell| self.openings(cell, free)).min()?;
        let cells = free.iter().filter(|&c| self.openings(c, free) == fewest);
        let cells = cells.collect();
        self.any(cells)
    }

    fn fitting_cage(
        &mut self,
        start: Cell,
        free: &CellSet,
        shape: CageShape,
        grain: Grain,
    ) -> Option<Vec<Cell>> {
        let draws = match grain {
            Grain::Fine => 5,
            Grain::Usual => 2,
            Grain::Coarse => 1,
        };
        (0..TRIES).find_map(|failures| {
            // Only the larger sizes may reach the sum.
            let draws = if failures < TRIES / 2 { draws } else { 1 };
            let size = (0..draws).map(|_| shape.size.draw(self.rng)).min()?;
            let cage = self.grow(start, size, free);
            let total = self.total(&cage) as usize;
            (shape.size.contains(cage.len()) && shape.sum.contains(total)).then_some(cage)
        })
    }

    /// Up to `size` cells with different digits. It takes first the cells that it touches most
    /// and those that would be left stranded.
    fn grow(&mut self, start: Cell, size: usize, free: &CellSet) -> Vec<Cell> {
        let (board, longest_side) = (self.frame.board, size.isqrt() + 2 - usize::from(size < 6));
        let longest_side = longest_side.max(3);
        let mut cage = vec![start];
        while cage.len() < size {
            let used: Digits = cage.iter().map(|&cell| self.digit(cell)).collect();
            let is_close = |next: Cell, cell: Cell| {
                board.row(next).abs_diff(board.row(cell)) < longest_side
                    && board.col(next).abs_diff(board.col(cell)) < longest_side
            };
            let fits = |&next: &Cell| {
                free.contains(next)
                    && !used.contains(self.digit(next))
                    && cage.iter().all(|&cell| is_close(next, cell))
            };
            let appeal = |next: Cell| {
                let touching = self.beside(next).filter(|cell| cage.contains(cell)).count();
                (3 * touching + 4 - self.openings(next, free), next)
            };
            let around = cage.iter().flat_map(|&cell| self.beside(cell));
            let choices = Vec::from_iter(around.filter(fits).map(appeal));
            let jittered = |(appeal, next)| (2 * appeal + self.rng.below(5), next);
            match choices.into_iter().map(jittered).max() {
                Some((_, next)) => cage.push(next),
                None => break,
            }
        }
        cage
    }
}
