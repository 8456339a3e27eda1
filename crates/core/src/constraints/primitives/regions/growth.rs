//! Where a piece can grow, and what follows if that is little.

use super::bits::Bits;
use super::pieces::{Pieces, Report};
use super::{Failure, RegionIdea, TOGETHER};
use crate::base::{Digits, bits};

impl<const W: usize> Pieces<'_, W> {
    pub fn tell_growth(&mut self, report: Report) -> Result<(), Failure> {
        for (cell, set) in self.sets[..self.first.len()].iter().enumerate() {
            for digit in bits(set.0) {
                self.places[digit] |= Bits::only(cell);
            }
        }
        for first in self.firsts.iter() {
            self.tell_reach(first, report)?;
        }
        let mut left = self.firsts;
        while let Some(first) = left.first() {
            let area = self.area(first);
            if !area.len().is_multiple_of(self.rule.size) {
                return Err(Failure::Leftover(first));
            }
            left = left - area;
        }
        Ok(())
    }

    /// The cells, and those beside them that no border keeps away.
    pub fn spread(&self, cells: Bits<W>) -> Bits<W> {
        let ([right, down], width) = (self.open, self.rule.size);
        let across = (cells & right).later(1) | cells.earlier(1) & right;
        cells | across | (cells & down).later(width) | cells.earlier(width) & down
    }

    /// What so many steps lead to, without leaving `within`.
    fn flood(&self, mut cells: Bits<W>, within: Bits<W>, steps: usize) -> Bits<W> {
        for _ in 0..steps {
            let more = self.spread(cells) & within;
            if more == cells {
                break;
            }
            cells = more;
        }
        cells
    }

    /// All that can be reached from a cell without crossing a border.
    pub fn area(&self, cell: usize) -> Bits<W> {
        let all = self.larger[0];
        self.flood(Bits::only(cell), all, usize::MAX)
    }

    /// The piece's cells, and those that nothing keeps from joining it.
    pub fn welcome(&self, first: usize) -> Bits<W> {
        let piece = self.of(first);
        let mut useful = Bits::NONE;
        let mut barred = piece.rivals | self.larger[self.rule.size - piece.size];
        bits(self.lacking(first).0).for_each(|digit| useful |= self.places[digit]);
        bits(piece.placed.0).for_each(|digit| barred |= self.having[digit]);
        (useful - barred) | piece.cells
    }

    fn lacking(&self, first: usize) -> Digits {
        Digits::up_to(self.rule.size as u8) - self.of(first).placed
    }

    fn tell_reach(&self, first: usize, report: Report) -> Result<(), Failure> {
        let (piece, size) = (self.of(first), self.rule.size);
        let welcome = self.welcome(first);
        let reach = self.flood(piece.cells, welcome, size - piece.size);
        let count = reach.len();
        if count < size {
            return Err(Failure::Cramped(first));
        }
        if !(piece.cells & self.cornered).is_empty()
            && !(piece.cells - self.flood(Bits::only(first), reach, usize::MAX)).is_empty()
        {
            return Err(Failure::Scattered(first));
        }
        let exits = (self.spread(piece.cells) & welcome) - piece.cells;
        let takes_all = |exit| (exits - self.of(exit).cells).is_empty();
        if exits.first().is_some_and(takes_all) {
            self.join(first, exits, RegionIdea::OnlyExit, report);
        }
        if count == size {
            self.join(first, exits, RegionIdea::NeedsAll, report);
        }
        for digit in bits(self.lacking(first).0) {
            let (places, digit) = (reach & self.places[digit], Digits(1 << digit));
            if !places.has_several() {
                let cell = places.first().ok_or(Failure::Lacks(first, digit))?;
                self.tell(report, RegionIdea::OnlyPlace, first, (cell, digit));
                let towards = exits & self.of(cell).cells;
                self.join(first, towards, RegionIdea::OnlyPlace, report);
            }
        }
        Ok(())
    }

    /// Reports that the piece takes these cells beside it.
    fn join(&self, first: usize, cells: Bits<W>, idea: RegionIdea, report: Report) {
        for (own, link) in cells.iter().flat_map(|cell| self.rule.sides(cell)) {
            if self.first[own] == first {
                self.tell(report, idea, first, (link, TOGETHER));
            }
        }
    }
}
