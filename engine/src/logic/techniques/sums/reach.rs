//! The totals that a few cells can make, and the digits that each total leaves them.

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;

use crate::logic::fillings::{Equation, Scene};
use crate::logic::techniques::prelude::*;
use crate::model::{Primitive, Scratch, Sum};

/// The most cells that a reach is worked out for.
pub(super) const LARGEST_PART: usize = 25;
/// Bounds the memory of known reaches, in sets of digits.
const MOST_REMEMBERED: usize = 1 << 20;

/// It may list a total or a digit that cannot really be had, but it omits none that can.
#[derive(Default)]
pub(super) struct Reach {
    /// Rising.
    pub totals: Vec<i64>,
    /// For each total, the digits of each cell.
    supports: Vec<Digits>,
}

#[derive(Default)]
struct Memory {
    reaches: HashMap<Vec<(Digits, u32)>, Rc<Reach>>,
    size: usize,
}

impl Reach {
    /// By the cells' candidates and by which of them see each other.
    pub fn of(position: &Position, cells: &[Cell]) -> Rc<Self> {
        let peers = |cell: Cell| {
            let seen = cells
                .iter()
                .map(|&other| position.topology.sees(cell, other));
            seen.rfold(0, |mask, sees| mask << 1 | u32::from(sees))
        };
        let key: Vec<(Digits, u32)> = cells
            .iter()
            .map(|&c| (position.options(c), peers(c)))
            .collect();
        let memory = position.setting.view(|_| RefCell::new(Memory::default()));
        let mut memory = memory.borrow_mut();
        if let Some(known) = memory.reaches.get(&key) {
            return Rc::clone(known);
        }
        if memory.size > MOST_REMEMBERED {
            *memory = Memory::default();
        }
        let reach = Rc::new(Self::new(&key));
        memory.size += 16 + reach.supports.len();
        memory.reaches.insert(key, Rc::clone(&reach));
        reach
    }

    fn new(cells: &[(Digits, u32)]) -> Self {
        let options: Vec<Digits> = cells.iter().map(|&(digits, _)| digits).collect();
        let sum = Sum::new(vec![1; cells.len()], 0).knowing(|a, b| cells[a].1 >> b & 1 != 0);
        let (mut primitive, mut scratch) = (Primitive::Sum(sum), Scratch::default());
        let (mut reach, mut kept) = (Self::default(), options.clone());
        for total in span(&options) {
            if let Primitive::Sum(sum) = &mut primitive {
                sum.total = total;
            }
            kept.copy_from_slice(&options);
            if primitive.narrow(&mut kept, &mut scratch).is_some() {
                reach.totals.push(total);
                reach.supports.extend(&kept);
            }
        }
        reach
    }

    /// In the fillings of a clue that holds all the cells.
    pub fn within(position: &Position, cells: &[Cell], clue: &Scene) -> Rc<Self> {
        let mut reach = Self::default();
        for &total in &Self::of(position, cells).totals {
            let terms = cells.iter().map(|&cell| (cell, 1)).collect();
            let scene = clue.clone().with_equation(Equation { terms, total });
            let fillings = scene.fillings(position);
            if !fillings.are_none() {
                reach.totals.push(total);
                reach
                    .supports
                    .extend(cells.iter().map(|&cell| fillings.supports(cell)));
            }
        }
        Rc::new(reach)
    }

    /// The candidates of `cells`, whose reach this is, that go with no total that is `allowed`.
    /// Those that go with no total at all are not its business.
    pub fn lost(&self, cells: &[Cell], allowed: impl Fn(i64) -> bool) -> Vec<Candidate> {
        let mut lost = Vec::new();
        for (index, &cell) in cells.iter().enumerate() {
            let (mut kept, mut dropped) = (Digits::NONE, Digits::NONE);
            for (&total, digits) in self.totals.iter().zip(self.supports.chunks(cells.len())) {
                *if allowed(total) {
                    &mut kept
                } else {
                    &mut dropped
                } |= digits[index];
            }
            lost.extend(
                (dropped - kept)
                    .iter()
                    .map(|digit| Candidate::new(cell, digit)),
            );
        }
        lost
    }
}

/// The totals from all the lowest digits to all the highest; none if a cell has no digit.
fn span(options: &[Digits]) -> std::ops::Range<i64> {
    let total = |end: fn(Digits) -> Option<Digit>| -> Option<i64> {
        options
            .iter()
            .map(|&digits| end(digits).map(i64::from))
            .sum()
    };
    total(Digits::lowest).unwrap_or(0)..total(Digits::highest).map_or(0, |most| most + 1)
}
