//! Every filling of a small scene, so that what is left of it under some condition is a mask.

use std::ops::{BitAnd, BitOr, Sub};
use std::rc::Rc;

use super::Scene;
use super::backtracking::Backtracker;
use super::layout::each;
use crate::memo::Footprint;
use crate::position::Position;
use pencilmark_core::base::{Cell, Digit};

const WORD: usize = u64::BITS as usize;
const WORDS: usize = 4;
const MOST_ROWS: usize = WORDS * WORD;

/// Some of a table's fillings.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Rows([u64; WORDS]);

pub(crate) struct Table {
    /// The scene's empty cells. A *column* is an index into them.
    pub cells: Vec<Cell>,
    pub all: Rows,
    digits: usize,
    /// By column, then digit.
    holding: Vec<Rows>,
}

impl Footprint for Option<Rc<Table>> {
    fn bytes(&self) -> usize {
        (self.as_ref()).map_or(0, |table| size_of_val(&table.holding[..]))
    }
}

impl Scene {
    /// `None` if there are too many fillings, or none.
    pub fn table(&self, position: &Position) -> Option<Rc<Table>> {
        let list = || Table::new(self, position).map(Rc::new);
        Option::clone(&position.memo().recall(self.stamp(position), list))
    }
}

impl Table {
    fn new(scene: &Scene, position: &Position) -> Option<Self> {
        let layout = scene.layout(position)?;
        let mut search = Backtracker::new(&layout, position.setting.model, position);
        let (open, digits) = (search.open, position.size());
        let cells: Vec<Cell> = each(open).map(|variable| layout.cells[variable]).collect();
        let mut holding = vec![Rows::default(); cells.len() * digits];
        let (mut all, size) = (Rows::default(), layout.cells.len());
        let fillings = search.start().then(|| search.list(MOST_ROWS))??;
        for (row, filling) in fillings.chunks(size.max(1)).enumerate() {
            for (column, variable) in each(open).enumerate() {
                let digit = filling[variable].0.trailing_zeros() as usize;
                holding[column * digits + digit].insert(row);
            }
            all.insert(row);
        }
        (!all.is_empty()).then_some(Self {
            cells,
            all,
            digits,
            holding,
        })
    }

    pub fn column(&self, cell: Cell) -> Option<usize> {
        self.cells.iter().position(|&own| own == cell)
    }

    /// The fillings that have `digit` in the column's cell.
    #[inline]
    pub fn holding(&self, column: usize, digit: Digit) -> Rows {
        self.holding[column * self.digits + usize::from(digit) - 1]
    }

    /// The fillings that have `digit` in a cell that passes `test`.
    pub fn holding_where(&self, digit: Digit, test: impl Fn(Cell) -> bool) -> Rows {
        let columns = (0..self.cells.len()).filter(|&column| test(self.cells[column]));
        columns.fold(Rows::default(), |rows, column| {
            rows | self.holding(column, digit)
        })
    }
}

impl Rows {
    fn insert(&mut self, row: usize) {
        self.0[row / WORD] |= 1 << (row % WORD);
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    fn combine(self, other: Self, words: impl Fn(u64, u64) -> u64) -> Self {
        Self(std::array::from_fn(|at| words(self.0[at], other.0[at])))
    }
}

impl BitAnd for Rows {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        self.combine(other, |own, other| own & other)
    }
}

impl BitOr for Rows {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        self.combine(other, |own, other| own | other)
    }
}

impl Sub for Rows {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self.combine(other, |own, other| own & !other)
    }
}
