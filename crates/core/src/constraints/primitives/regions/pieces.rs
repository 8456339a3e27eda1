//! The pieces that the links make, and what follows from their sizes and digits.

use super::bits::Bits;
use super::{APART, Failure, Inference, RegionIdea, Regions, TOGETHER};
use crate::base::{Digits, bits};
use crate::constraints::primitives::{is_fixed, narrow_distinct};

const DIGITS: usize = Digits::MAX as usize;

pub(super) type Report<'a> = &'a mut dyn FnMut(Inference);

pub(super) struct Pieces<'a, const W: usize> {
    pub rule: &'a Regions,
    pub sets: &'a [Digits],
    /// By cell, the first cell of its piece.
    pub first: Vec<usize>,
    /// By first cell.
    pieces: Vec<Piece<W>>,
    pub firsts: Bits<W>,
    /// The cells with no border to their right, and those with none below them.
    pub open: [Bits<W>; 2],
    /// The cells that a link at a corner puts in their piece.
    pub cornered: Bits<W>,
    /// By digit, from 0: the cells that may hold it, and the cells of the pieces that have it.
    pub places: [Bits<W>; DIGITS],
    pub having: [Bits<W>; DIGITS],
    /// By number: the cells of the pieces that are larger.
    pub larger: [Bits<W>; DIGITS],
}

#[derive(Clone, Copy)]
pub(super) struct Piece<const W: usize> {
    pub cells: Bits<W>,
    /// The cells of the pieces that a border parts it from.
    pub rivals: Bits<W>,
    pub size: usize,
    pub placed: Digits,
}

impl<'a, const W: usize> Pieces<'a, W> {
    pub fn new(rule: &'a Regions, sets: &'a [Digits]) -> Self {
        let count = rule.linked.len();
        let empty = Piece {
            cells: Bits::NONE,
            rivals: Bits::NONE,
            size: 0,
            placed: Digits::NONE,
        };
        let mut pieces = Self {
            rule,
            sets,
            first: (0..count).collect(),
            pieces: vec![empty; count],
            firsts: Bits::NONE,
            open: [Bits::NONE; 2],
            cornered: Bits::NONE,
            places: [Bits::NONE; DIGITS],
            having: [Bits::NONE; DIGITS],
            larger: [Bits::NONE; DIGITS],
        };
        for (index, [a, b], _) in pieces.links().filter(|link| link.2 == TOGETHER) {
            pieces.cornered |= Bits::only_if(a, index >= rule.side_count);
            let [a, b] = [a, b].map(|cell| pieces.root(cell));
            pieces.first[a.max(b)] = a.min(b);
        }
        (0..count).for_each(|cell| pieces.add(cell));
        pieces
    }

    pub fn of(&self, cell: usize) -> &Piece<W> {
        &self.pieces[self.first[cell]]
    }

    /// Each link's index, cells and candidates.
    pub fn links(&self) -> impl Iterator<Item = (usize, [usize; 2], Digits)> + use<'a, W> {
        let sets = &self.sets[self.first.len()..];
        let links = self.rule.links.iter().zip(sets).enumerate();
        links.map(|(index, (&pair, &set))| (index, pair, set))
    }

    fn root(&self, mut cell: usize) -> usize {
        while self.first[cell] != cell {
            cell = self.first[cell];
        }
        cell
    }

    /// Cells come in order, so an earlier one knows its piece.
    fn add(&mut self, cell: usize) {
        let (first, set) = (self.first[self.first[cell]], self.sets[cell]);
        self.first[cell] = first;
        self.firsts |= Bits::only(first);
        let piece = &mut self.pieces[first];
        piece.cells |= Bits::only(cell);
        piece.size += 1;
        piece.placed |= if is_fixed(set) { set } else { Digits::NONE };
    }

    pub fn infer(&mut self, report: Report) -> Result<(), Failure> {
        self.note_borders()?;
        for first in self.firsts.iter() {
            self.note_piece(first, report)?;
        }
        for size in (1..self.rule.size).rev() {
            self.larger[size - 1] |= self.larger[size];
        }
        self.tell_links(report);
        self.tell_growth(report)
    }

    pub fn tell(&self, report: Report, idea: RegionIdea, piece: usize, claim: (usize, Digits)) {
        let (pieces, (variable, kept)) = ([piece; 2], claim);
        if !self.sets[variable].is_subset(kept) {
            report(Inference {
                idea,
                pieces,
                variable,
                kept,
            });
        }
    }

    fn note_borders(&mut self) -> Result<(), Failure> {
        for (index, [a, b], set) in self.links() {
            if set == APART {
                let [a, b] = [self.first[a], self.first[b]];
                if a == b {
                    return Err(Failure::Parted(index));
                }
                let cells = [self.pieces[a].cells, self.pieces[b].cells];
                self.pieces[a].rivals |= cells[1];
                self.pieces[b].rivals |= cells[0];
            } else if index < self.rule.side_count {
                self.open[usize::from(b > a + 1)] |= Bits::only(a);
            }
        }
        Ok(())
    }

    fn note_piece(&mut self, first: usize, report: Report) -> Result<(), Failure> {
        let piece = self.pieces[first];
        if piece.size > 1 {
            self.tell_digits(first, report)?;
        }
        self.larger[piece.size - 1] |= piece.cells;
        for digit in bits(piece.placed.0) {
            self.having[digit] |= piece.cells;
        }
        Ok(())
    }

    fn tell_digits(&self, first: usize, report: Report) -> Result<(), Failure> {
        let piece = &self.pieces[first];
        let (mut met, mut sets) = (Digits::NONE, [Digits::NONE; DIGITS]);
        for (cell, own) in piece.cells.iter().zip(&mut sets) {
            *own = self.sets[cell];
            if own.is_subset(if is_fixed(*own) { met } else { piece.placed }) {
                return Err(Failure::Repeats(cell));
            }
            met |= if is_fixed(*own) { *own } else { Digits::NONE };
        }
        if piece.size > self.rule.size {
            return Err(Failure::TooLarge(first));
        }
        narrow_distinct(&mut sets[..piece.size]).ok_or(Failure::FewDigits(first))?;
        for claim in piece.cells.iter().zip(sets) {
            self.tell(report, RegionIdea::Distinct, first, claim);
        }
        Ok(())
    }

    fn tell_links(&self, report: Report) {
        for (index, [a, b], _) in self.links().filter(|link| !is_fixed(link.2)) {
            let (one, other) = (self.of(a), self.of(b));
            let firsts = [self.first[a], self.first[b]];
            let both = [firsts[0].min(firsts[1]), firsts[0].max(firsts[1])];
            let (idea, pieces, kept) = if firsts[0] == firsts[1] {
                (RegionIdea::Joined, both, TOGETHER)
            } else if one.size + other.size > self.rule.size {
                (RegionIdea::TooLarge, both, APART)
            } else if one.placed.intersects(other.placed) {
                (RegionIdea::SameDigit, both, APART)
            } else if one.rivals.contains(b) {
                (RegionIdea::Bordered, both, APART)
            } else if self.sets[b].is_subset(one.placed) {
                (RegionIdea::Distinct, [firsts[0]; 2], APART)
            } else if self.sets[a].is_subset(other.placed) {
                (RegionIdea::Distinct, [firsts[1]; 2], APART)
            } else {
                continue;
            };
            report(Inference {
                idea,
                pieces,
                variable: self.first.len() + index,
                kept,
            });
        }
    }
}
