//! The propagators that work on a copy of their cells' candidates, and so can be tried out.

use std::sync::Arc;

use super::spread::Spread;
use pencilmark_core::base::{Cell, Digits};
use pencilmark_core::model::{Automaton, Narrowed, Primitive, Scratch, Topology};

#[derive(Clone, Debug)]
pub(super) enum Narrower {
    Primitive(Primitive),
    /// An automaton whose cells all differ.
    DistinctPaths(Arc<Automaton>),
    Spread(Spread),
}

impl Narrower {
    pub fn new(primitive: Primitive, cells: &[Cell], topology: &Topology) -> Self {
        let sees_later = |(index, &cell): (usize, &Cell)| {
            let mut later = cells[index + 1..].iter();
            later.all(|&other| topology.sees_directly(cell, other))
        };
        match primitive {
            Primitive::Automaton(automaton) if cells.iter().enumerate().all(sees_later) => {
                Self::DistinctPaths(automaton)
            }
            _ => Self::Primitive(primitive),
        }
    }

    #[inline]
    pub fn narrow(&self, candidates: &mut [Digits], scratch: &mut Scratch) -> Option<Narrowed> {
        match self {
            Self::Primitive(primitive) => primitive.narrow(candidates, scratch),
            Self::DistinctPaths(automaton) => automaton.narrow_distinct(candidates, scratch),
            Self::Spread(spread) => spread.narrow(candidates, scratch),
        }
    }

    /// Puts back into `sets` what it can of `widest`, so that they still allow no filling. False,
    /// with no change, if it cannot tell at once why they allow none.
    pub fn widen(&self, sets: &mut [Digits], widest: &[Digits], scratch: &mut Scratch) -> bool {
        match self {
            Self::Primitive(Primitive::Automaton(automaton)) | Self::DistinctPaths(automaton) => {
                automaton.widen(sets, widest, scratch)
            }
            Self::Primitive(Primitive::Regions(regions)) => regions.widen(sets, widest),
            _ => false,
        }
    }
}
