//! Compact cages, alone or as a tiling.

use super::Pen;
use crate::generate::spec::{CageShape, Kind, Span};
use pencilmark_core::base::{Board, Cell, CellSet, Digits};
use pencilmark_core::puzzle::{Cage, Rule, sorted};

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
    pub(super) fn cage(&mut self, shape: CageShape, focus: &CellSet) -> Option<Vec<Rule>> {
        let free = self.uncaged();
        let mut starts = Vec::from_iter(free.iter().filter(|&cell| focus.contains(cell)));
        self.rng.shuffle(&mut starts);
        let mut grown = starts.into_iter().take(100);
        let cells = grown.find_map(|start| self.fitting_cage(start, &free, shape, Grain::Usual))?;
        Some(self.cages_like(&cells))
    }

    /// A cage of one free cell, if the template allows it.
    pub fn single_cage(&self, cell: Cell) -> Option<Vec<Rule>> {
        let shape = self.cage_shape()?;
        (shape.allowed.contains(1) && self.can_cage(&[cell], &self.uncaged(), shape))
            .then(|| self.cages_like(&[cell]))
    }

    /// The template's cages with the rest of its area covered too. A cell that no cage can take
    /// breaks up a cage beside it.
    pub fn tiling(&mut self, grain: Grain) -> Option<Vec<Vec<Rule>>> {
        let shape = self.cage_shape()?;
        let symmetry = &self.template.symmetry;
        let own = self.own_clues().map(|rules| rules[0].listed_cells());
        let mut cages = Vec::from_iter(own.map(|cells| symmetry.copies(&cells)));
        let mut free = self.uncaged();
        for _ in 0..20 * self.template.area.len() {
            self.budget.check().ok()?;
            let Some(start) = self.most_constrained(&free) else {
                return Some(
                    cages
                        .iter()
                        .map(|copies| self.cages_like(&copies[0]))
                        .collect(),
                );
            };
            if let Some(cage) = self.fitting_cage(start, &free, shape, grain) {
                let copies = symmetry.copies(&cage);
                copies.iter().flatten().for_each(|&cell| free.remove(cell));
                cages.push(copies);
            } else {
                let is_beside = |cell: &Cell| self.beside(start).any(|next| next == *cell);
                let touches = |&index: &usize| cages[index].iter().flatten().any(is_beside);
                let neighbours = (0..cages.len()).filter(touches).collect();
                free.extend(cages.swap_remove(self.any(neighbours)?).concat());
            }
        }
        None
    }

    /// Two of the template's cages as one, if any two that lie mostly in `focus` make a compact cage that it allows.
    pub fn joined_cages(&mut self, focus: &CellSet) -> Option<Vec<Rule>> {
        let shape = self.cage_shape()?;
        let cages = Vec::from_iter(self.own_clues().flatten().map(|rule| rule.listed_cells()));
        let mut choices = Vec::new();
        for (index, first) in cages.iter().enumerate() {
            let border = Vec::from_iter(first.iter().flat_map(|&cell| self.beside(cell)));
            let touches = |second: &&Vec<Cell>| second.iter().any(|cell| border.contains(cell));
            let joined = |second: &Vec<Cell>| {
                (self.template.symmetry).merged([first.as_slice(), second].concat())
            };
            choices.extend(cages[..index].iter().filter(touches).map(joined));
        }
        choices.retain(|cells| {
            cells.len() <= shape.allowed.max
                && 2 * cells.iter().filter(|&&cell| focus.contains(cell)).count() >= cells.len()
                && self.is_compact(cells, cells.len())
                && self.can_cage(cells, &self.template.area, shape)
        });
        self.any(choices).map(|cells| self.cages_like(&cells))
    }

    fn cage_shape(&self) -> Option<CageShape> {
        match self.template.kind {
            Kind::Cage(shape) => Some(shape),
            _ => None,
        }
    }

    fn own_clues(&self) -> impl Iterator<Item = &Vec<Rule>> {
        let own = (self.draft.clues.iter()).filter(|clue| clue.template == self.index);
        own.map(|clue| &clue.rules)
    }

    /// Whether the cells lie close enough together for a cage of `size`.
    fn is_compact(&self, cells: &[Cell], size: usize) -> bool {
        let longest_side = if size < 6 { 3 } else { size.isqrt() + 2 };
        [Board::row, Board::col].iter().all(|line_of| {
            let lines = cells.iter().map(|&cell| line_of(self.frame.board, cell));
            let (first, last) = (lines.clone().min(), lines.max());
            last.unwrap_or(0) - first.unwrap_or(0) < longest_side
        })
    }

    /// Whether the cells and each image of them are `free` and repeat no digit.
    fn is_open(&self, cells: &[Cell], free: &CellSet) -> bool {
        let is_open = |cells: &[Cell]| {
            let digits: Digits = cells.iter().map(|&cell| self.digit(cell)).collect();
            digits.len() == cells.len() && cells.iter().all(|&cell| free.contains(cell))
        };
        is_open(cells) && (self.template.symmetry.images(cells)).all(|image| is_open(&image))
    }

    fn can_cage(&self, cells: &[Cell], free: &CellSet, shape: CageShape) -> bool {
        let has_sum = |cells: &Vec<Cell>| shape.sum.contains(self.total(cells) as usize);
        self.is_open(cells, free) && self.template.symmetry.copies(cells).iter().all(has_sum)
    }

    fn uncaged(&self) -> CellSet {
        &self.template.area - &self.taken(|rule| matches!(rule, Rule::Cage(_)))
    }

    /// The cage on these cells, and its copies.
    fn cages_like(&self, cells: &[Cell]) -> Vec<Rule> {
        let cage = |cells: &Vec<Cell>| {
            Rule::Cage(Cage {
                sum: Some(self.total(cells)),
                cells: sorted(cells),
            })
        };
        self.template
            .symmetry
            .copies(cells)
            .iter()
            .map(cage)
            .collect()
    }

    fn openings(&self, cell: Cell, free: &CellSet) -> usize {
        self.beside(cell)
            .filter(|&next| free.contains(next))
            .count()
    }

    /// A cell on an axis of the symmetry has the fewest cages to choose from, and then an
    /// enclosed one.
    fn most_constrained(&mut self, free: &CellSet) -> Option<Cell> {
        let freedom = |cell: Cell| {
            let images = self
                .template
                .symmetry
                .images(&[cell])
                .filter(|image| image[0] != cell)
                .count();
            (images, self.openings(cell, free))
        };
        let least = free.iter().map(freedom).min()?;
        let cells = free.iter().filter(|&cell| freedom(cell) == least).collect();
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
        let grown = (0..TRIES).find_map(|failures| {
            // Only the larger sizes may reach the sum.
            let draws = if failures < TRIES / 2 { draws } else { 1 };
            let size = (0..draws).map(|_| shape.size.draw(self.rng)).min()?;
            let cage = self.grow(start, Span::new(size, shape.size.max), free);
            (shape.size.contains(cage.len()) && self.can_cage(&cage, free, shape)).then_some(cage)
        });
        // The middle cell of a symmetric board may have no larger cage.
        let symmetry = &self.template.symmetry;
        let is_middle = !symmetry.is_none() && symmetry.copies(&[start]).len() == 1;
        let may_stand_alone = is_middle && shape.allowed.contains(1);
        grown.or_else(|| {
            (may_stand_alone && self.can_cage(&[start], free, shape)).then(|| vec![start])
        })
    }

    /// Grows to the least `size` if it can; only a symmetry makes it larger. It takes first the
    /// cells that it touches most and those that would be left stranded.
    fn grow(&mut self, start: Cell, size: Span, free: &CellSet) -> Vec<Cell> {
        let mut cage = vec![start];
        while cage.len() < size.min {
            let mut choices = Vec::new();
            let around = cage.iter().flat_map(|&cell| self.beside(cell));
            for next in around.filter(|next| free.contains(*next) && !cage.contains(next)) {
                let grown = (self.template.symmetry).merged([&cage[..], &[next]].concat());
                if grown.len() <= size.max
                    && self.is_compact(&grown, size.min.max(grown.len()))
                    && self.is_open(&grown, free)
                {
                    let touching = self.beside(next).filter(|cell| cage.contains(cell)).count();
                    choices.push((3 * touching + 4 - self.openings(next, free), grown));
                }
            }
            let jittered = |(appeal, grown)| (2 * appeal + self.rng.below(5), grown);
            match choices.into_iter().map(jittered).max() {
                Some((_, grown)) => cage = grown,
                None => break,
            }
        }
        cage
    }
}
