//! Sets of cells on a board of any size.

use std::fmt;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use super::Cell;

const WORD: usize = u128::BITS as usize;

/// A bit set of cells. Boards of up to 128 positions fit in `head` and never allocate.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct CellSet {
    head: u128,
    /// The further words. It is never empty and never ends in zero, so equal sets compare equal.
    tail: Option<Box<[u128]>>,
}

impl CellSet {
    #[inline]
    pub const fn new() -> Self {
        Self::small(0)
    }

    #[inline]
    const fn small(head: u128) -> Self {
        Self { head, tail: None }
    }

    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        let word = match cell.index() / WORD {
            0 => self.head,
            index => self.tail_word(index - 1),
        };
        word & bit(cell) != 0
    }

    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        match cell.index() / WORD {
            0 => self.head |= bit(cell),
            index => self.edit_tail(index, |words| words[index - 1] |= bit(cell)),
        }
    }

    #[inline]
    pub fn remove(&mut self, cell: Cell) {
        match cell.index() / WORD {
            0 => self.head &= !bit(cell),
            index if index <= self.tail().len() => {
                self.edit_tail(index, |words| words[index - 1] &= !bit(cell));
            }
            _ => {}
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.head == 0 && self.tail.is_none()
    }

    #[inline]
    pub fn len(&self) -> usize {
        let head = self.head.count_ones() as usize;
        head + self.tail.as_deref().map_or(0, count_ones)
    }

    /// Whether it has at least two cells, which is quicker to see than how many.
    #[inline]
    pub fn has_several(&self) -> bool {
        self.head & self.head.wrapping_sub(1) != 0 || (self.tail.is_some() && self.len() > 1)
    }

    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.head & other.head != 0 || (self.tail.is_some() && self.tails_have(other, u128::bitand))
    }

    #[inline]
    pub fn is_subset(&self, other: &Self) -> bool {
        self.head & !other.head == 0 && (self.tail.is_none() || !self.tails_have(other, and_not))
    }

    /// The cell that both sets have, if there is just one.
    #[inline]
    pub fn only_shared(&self, other: &Self) -> Option<Cell> {
        let shared = self & other;
        (!shared.has_several()).then(|| shared.first())?
    }

    /// The bits of positions 0 to 127, of 128 to 255, and so on as far as there are cells.
    #[inline]
    pub fn words(&self) -> impl Iterator<Item = u128> {
        std::iter::once(self.head).chain(self.tail().iter().copied())
    }

    #[inline]
    pub fn first(&self) -> Option<Cell> {
        self.iter().next()
    }

    #[inline]
    pub fn last(&self) -> Option<Cell> {
        let word = self.tail().last().unwrap_or(&self.head);
        let start = self.tail().len() * WORD;
        Some(Cell::new(start + word.checked_ilog2()? as usize))
    }

    /// The cells in reading order.
    #[inline]
    pub fn iter(&self) -> CellIter<'_> {
        CellIter {
            word: self.head,
            start: 0,
            rest: self.tail(),
        }
    }

    #[inline]
    fn tail(&self) -> &[u128] {
        self.tail.as_deref().unwrap_or_default()
    }

    #[inline]
    fn tail_word(&self, index: usize) -> u128 {
        self.tail().get(index).copied().unwrap_or(0)
    }

    // What follows is out of line, to keep the small-board path of each operation short.

    /// Lets `edit` change the tail, which it sees with at least `length` words.
    #[inline(never)]
    fn edit_tail(&mut self, length: usize, edit: impl FnOnce(&mut [u128])) {
        let mut words = self.tail.take().unwrap_or_default().into_vec();
        words.reserve_exact(length.saturating_sub(words.len()));
        words.resize(length.max(words.len()), 0);
        edit(&mut words);
        while words.last() == Some(&0) {
            words.pop();
        }
        self.tail = (!words.is_empty()).then(|| words.into_boxed_slice());
    }

    #[inline(never)]
    fn tails_have(&self, other: &Self, combine: impl Fn(u128, u128) -> u128) -> bool {
        let mut words = self.tail().iter().enumerate();
        words.any(|(index, &word)| combine(word, other.tail_word(index)) != 0)
    }

    #[inline(never)]
    fn combined_tail(
        &self,
        other: &Self,
        combine: impl Fn(u128, u128) -> u128,
    ) -> Option<Box<[u128]>> {
        let word = |index| combine(self.tail_word(index), other.tail_word(index));
        let longest = self.tail().len().max(other.tail().len());
        let last = (0..longest).rfind(|&index| word(index) != 0)?;
        Some((0..last + 1).map(word).collect())
    }
}

#[inline(never)]
fn count_ones(words: &[u128]) -> usize {
    words.iter().map(|word| word.count_ones() as usize).sum()
}

#[inline]
fn bit(cell: Cell) -> u128 {
    1 << (cell.index() % WORD)
}

#[inline]
fn and_not(ours: u128, theirs: u128) -> u128 {
    ours & !theirs
}

macro_rules! set_operator {
    ($operator:ident $method:ident, $assign:ident $assign_method:ident, $combine:expr) => {
        impl $assign<&CellSet> for CellSet {
            #[inline]
            fn $assign_method(&mut self, other: &CellSet) {
                self.head = $combine(self.head, other.head);
                if self.tail.is_some() || other.tail.is_some() {
                    self.tail = self.combined_tail(other, $combine);
                }
            }
        }

        impl $operator<&CellSet> for CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(mut self, other: &CellSet) -> CellSet {
                self.$assign_method(other);
                self
            }
        }

        impl $operator<&CellSet> for &CellSet {
            type Output = CellSet;

            #[inline]
            fn $method(self, other: &CellSet) -> CellSet {
                let mut result = CellSet::small($combine(self.head, other.head));
                if self.tail.is_some() || other.tail.is_some() {
                    result.tail = self.combined_tail(other, $combine);
                }
                result
            }
        }
    };
}
set_operator!(BitAnd bitand, BitAndAssign bitand_assign, u128::bitand);
set_operator!(BitOr bitor, BitOrAssign bitor_assign, u128::bitor);
set_operator!(Sub sub, SubAssign sub_assign, and_not);

#[derive(Clone)]
pub struct CellIter<'a> {
    word: u128,
    start: usize,
    rest: &'a [u128],
}

impl Iterator for CellIter<'_> {
    type Item = Cell;

    #[inline]
    fn next(&mut self) -> Option<Cell> {
        while self.word == 0 {
            self.word = *self.rest.split_off_first()?;
            self.start += WORD;
        }
        let index = self.start + self.word.trailing_zeros() as usize;
        self.word &= self.word - 1;
        Some(Cell::new(index))
    }
}

impl<'a> IntoIterator for &'a CellSet {
    type Item = Cell;
    type IntoIter = CellIter<'a>;

    #[inline]
    fn into_iter(self) -> CellIter<'a> {
        self.iter()
    }
}

impl Extend<Cell> for CellSet {
    #[inline]
    fn extend<I: IntoIterator<Item = Cell>>(&mut self, cells: I) {
        for cell in cells {
            self.insert(cell);
        }
    }
}

impl FromIterator<Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Cell>>(cells: I) -> Self {
        let mut set = Self::new();
        set.extend(cells);
        set
    }
}

impl<'a> FromIterator<&'a Cell> for CellSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = &'a Cell>>(cells: I) -> Self {
        cells.into_iter().copied().collect()
    }
}

impl fmt::Debug for CellSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let indices = self.iter().map(Cell::index);
        formatter.debug_set().entries(indices).finish()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::base::Rng;

    #[test]
    fn operators_agree_with_a_tree_set() {
        let mut rng = Rng::new(1);
        let mut draw = || -> BTreeSet<Cell> {
            let area = [81, 200, 625][rng.below(3)];
            let size = rng.below(12);
            (0..size).map(|_| Cell::new(rng.below(area))).collect()
        };
        for _ in 0..2000 {
            let (left, right) = (draw(), draw());
            let a: CellSet = left.iter().collect();
            let b: CellSet = right.iter().collect();
            assert!(a.iter().eq(left.iter().copied()));
            assert_eq!(&a & &b, left.intersection(&right).collect());
            assert_eq!(&a | &b, left.union(&right).collect());
            assert_eq!(&a - &b, left.difference(&right).collect());
            assert_eq!(a.intersects(&b), !left.is_disjoint(&right));
            assert_eq!(a.is_subset(&b), left.is_subset(&right));
            assert_eq!(a.len(), left.len());
            assert_eq!(a.has_several(), left.len() > 1);
            assert_eq!(a.last(), left.last().copied());
        }
    }
}
