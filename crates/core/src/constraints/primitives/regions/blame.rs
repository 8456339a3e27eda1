//! Which candidates a failure rests on, so that a search can learn from it.

use super::bits::Bits;
use super::pieces::Pieces;
use super::{APART, Failure, Regions, TOGETHER};
use crate::base::Digits;

struct Blame<'a, const W: usize> {
    pieces: &'a Pieces<'a, W>,
    /// The widest candidates, less those whose absence has been blamed.
    sets: Vec<Digits>,
}

impl Regions {
    pub(super) fn widened<const W: usize>(
        &self,
        sets: &[Digits],
        widest: &[Digits],
    ) -> Option<Vec<Digits>> {
        let mut pieces = Pieces::<W>::new(self, sets);
        let failure = pieces.infer(&mut |_| {}).err()?;
        let mut blame = Blame {
            pieces: &pieces,
            sets: widest.to_vec(),
        };
        blame.failure(failure);
        Some(blame.sets)
    }
}

impl<const W: usize> Blame<'_, W> {
    fn failure(&mut self, failure: Failure) {
        let (pieces, rule) = (self.pieces, self.pieces.rule);
        match failure {
            Failure::Repeats(cell) => {
                self.variable(cell);
                for holder in self.holders(cell, pieces.sets[cell], cell) {
                    self.variable(holder);
                    self.path(cell, holder);
                }
            }
            Failure::Parted(index) => {
                self.variable(pieces.first.len() + index);
                self.path(rule.links[index][0], rule.links[index][1]);
            }
            Failure::TooLarge(first) => self.piece(first),
            Failure::FewDigits(first) => {
                self.piece(first);
                let cells = pieces.of(first).cells.iter();
                cells.for_each(|cell| self.variable(cell));
            }
            Failure::Cramped(first) => drop(self.reach(first)),
            Failure::Lacks(first, digit) => {
                for cell in self.reach(first).iter() {
                    self.sets[cell] -= digit;
                }
            }
            Failure::Scattered(first) => {
                let reach = self.reach(first);
                self.borders(reach, reach);
            }
            Failure::Leftover(first) => {
                let area = pieces.area(first);
                self.borders(area, pieces.larger[0] - area);
            }
        }
    }

    fn variable(&mut self, variable: usize) {
        self.sets[variable] = self.pieces.sets[variable];
    }

    /// For each of `digits`, a cell that holds it in the piece of `member`, other than `except`.
    fn holders(&self, member: usize, mut digits: Digits, except: usize) -> Vec<usize> {
        let holds = |&cell: &usize| {
            let set = self.pieces.sets[cell];
            let is_holder = cell != except && set.len() == 1 && set.is_subset(digits);
            digits -= if is_holder { set } else { Digits::NONE };
            is_holder
        };
        self.pieces.of(member).cells.iter().filter(holds).collect()
    }

    /// The cells of a piece, nearest to `start` first, each with its link to an earlier one's index.
    fn tree(&self, start: usize) -> Vec<[usize; 3]> {
        let mut tree = vec![[start, 0, 0]];
        let mut met = Bits::<W>::only(start);
        for index in 0..self.pieces.of(start).size {
            for &(other, link) in &self.pieces.rule.linked[tree[index][0]] {
                if self.pieces.sets[link] == TOGETHER && !met.contains(other) {
                    met |= Bits::only(other);
                    tree.push([other, link, index]);
                }
            }
        }
        tree
    }

    /// Why two cells lie in one piece.
    fn path(&mut self, start: usize, end: usize) {
        let tree = self.tree(start);
        let mut index = tree.iter().position(|step| step[0] == end).unwrap_or(0);
        while index > 0 {
            let [_, link, earlier] = tree[index];
            self.variable(link);
            index = earlier;
        }
    }

    fn piece(&mut self, member: usize) {
        for &[_, link, _] in &self.tree(member)[1..] {
            self.variable(link);
        }
    }

    fn borders(&mut self, inside: Bits<W>, outside: Bits<W>) {
        let pieces = self.pieces;
        for (other, link) in inside.iter().flat_map(|cell| pieces.rule.sides(cell)) {
            if outside.contains(other) && pieces.sets[link] == APART {
                self.variable(link);
            }
        }
    }

    /// Why a piece reaches no further. Returns its reach.
    fn reach(&mut self, first: usize) -> Bits<W> {
        let (pieces, piece) = (self.pieces, self.pieces.of(first));
        let welcome = pieces.welcome(first);
        let (mut reach, mut refused) = (piece.cells, Bits::NONE);
        self.piece(first);
        for _ in piece.size..pieces.rule.size {
            let beside = pieces.spread(reach);
            refused |= beside - welcome;
            self.borders(reach, pieces.larger[0] - beside);
            reach = beside & welcome;
        }
        refused.iter().for_each(|cell| self.refusal(first, cell));
        reach
    }

    /// Why a piece cannot take a cell. That it is a piece has been blamed already.
    fn refusal(&mut self, first: usize, cell: usize) {
        let pieces = self.pieces;
        let (own, other) = (pieces.of(first), pieces.of(cell));
        let shared = own.placed & other.placed;
        let is_border = |&(_, (near, link)): &(usize, (usize, usize))| {
            pieces.first[near] == first && pieces.sets[link] == APART
        };
        let links = |far: usize| pieces.rule.linked[far].iter().map(move |&one| (far, one));
        if pieces.sets[cell].is_subset(own.placed) {
            self.variable(cell);
            for holder in self.holders(first, pieces.sets[cell], cell) {
                self.variable(holder);
            }
        } else if let Some((far, (_, link))) = other.cells.iter().flat_map(links).find(is_border) {
            self.variable(link);
            self.path(cell, far);
        } else if let Some(&far) = self.holders(cell, shared, first).first() {
            self.path(cell, far);
            self.variable(far);
            for holder in self.holders(first, pieces.sets[far], far) {
                self.variable(holder);
            }
        } else {
            self.piece(cell);
        }
    }
}
