//! Sets of a grid's cells, in a fixed number of words, so that a flood takes a few shifts.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Bits<const W: usize>([u64; W]);

impl<const W: usize> Bits<W> {
    pub const NONE: Self = Self([0; W]);

    pub fn only(cell: usize) -> Self {
        Self::only_if(cell, true)
    }

    pub fn only_if(cell: usize, is_member: bool) -> Self {
        Self(from_fn(|word| {
            u64::from(is_member & (word == cell / 64)) << (cell % 64)
        }))
    }

    pub fn contains(self, cell: usize) -> bool {
        self.0[cell / 64] >> (cell % 64) & 1 == 1
    }

    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn first(self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    pub fn has_several(self) -> bool {
        let (mut any, mut several) = (false, false);
        for word in self.0 {
            several |= (word & word.wrapping_sub(1) != 0) | (any & (word != 0));
            any |= word != 0;
        }
        several
    }

    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let cell = self.first()?;
            self = self - Self::only(cell);
            Some(cell)
        })
    }

    /// Each cell moved on in reading order, by 1 to 63 places.
    pub fn later(self, by: usize) -> Self {
        let carry = |word: usize| word.checked_sub(1).map_or(0, |lower| self.0[lower]);
        Self(from_fn(|word| {
            self.0[word] << by | carry(word) >> (64 - by)
        }))
    }

    pub fn earlier(self, by: usize) -> Self {
        let carry = |word: usize| self.0.get(word + 1).copied().unwrap_or(0);
        Self(from_fn(|word| {
            self.0[word] >> by | carry(word) << (64 - by)
        }))
    }
}

impl<const W: usize> BitOr for Bits<W> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}

impl<const W: usize> BitOrAssign for Bits<W> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<const W: usize> BitAnd for Bits<W> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }
}

impl<const W: usize> Sub for Bits<W> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & !other.0[word]))
    }
}
