//! What is left of a rule once it is lowered: cells, a primitive, and where it came from.

use std::sync::Arc;

use super::circuit::Formula;
use super::primitives::{
    self, Automaton, Connected, Count, Either, Ends, Narrowed, PairTable, Regions, Scratch,
    Stretch, Sum,
};
use super::{Topology, Traits};
use crate::base::{Cell, Digit, Digits};

#[derive(Clone, Debug)]
pub enum Primitive {
    /// No digit repeats. A cage with a sum is this and a [`Primitive::Sum`].
    Distinct,
    /// The two cells hold one of the table's pairs.
    Pair(Arc<PairTable>),
    Sum(Sum),
    Count(Count),
    /// The cells, read in order, spell a word that the automaton accepts.
    Automaton(Arc<Automaton>),
    Stretch(Stretch),
    Ends(Ends),
    /// The digits are distinct and form one unbroken run.
    Run,
    /// A digit that occurs says how often it occurs.
    Circles,
    /// One relabelling of the digits turns the first half of the cells into the second.
    Isomorphic,
    /// Exactly so many different digits occur.
    Variety(usize),
    Connected(Arc<Connected>),
    Regions(Arc<Regions>),
    Either(Arc<Either>),
    /// The cells break this primitive.
    Not(Arc<Primitive>),
    /// An expression that is too large for an automaton.
    Predicate(Arc<Formula>),
}

/// A primitive laid on cells. It may take for granted that the topology's peers differ.
#[derive(Clone, Debug)]
pub struct Constraint {
    /// The index of the puzzle's rule that it comes from.
    pub rule: usize,
    pub traits: Traits,
    /// In the rule's order. A pair, sum, run or distinct group lists no cell twice; the others
    /// may, where a line crosses itself.
    pub cells: Vec<Cell>,
    pub primitive: Primitive,
}

/// A limit on the digits of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Restriction {
    pub cell: Cell,
    pub digits: Digits,
    /// The index of the rule that sets it, or `None` for the puzzle's `candidates`.
    pub rule: Option<usize>,
}

impl Constraint {
    /// Whether `digits`, one for each of `cells`, satisfy the constraint.
    pub fn holds(&self, digits: &[Digit]) -> bool {
        match &self.primitive {
            Primitive::Pair(table) => table.allows(digits[0], digits[1]),
            Primitive::Sum(sum) => sum.holds(digits),
            Primitive::Automaton(automaton) => automaton.accepts(digits),
            _ => {
                let mut sets: Vec<Digits> = digits.iter().copied().map(Digits::only).collect();
                self.narrow(&mut sets).is_some()
            }
        }
    }

    /// See [`Primitive::narrow`].
    pub fn narrow(&self, candidates: &mut [Digits]) -> Option<Narrowed> {
        self.primitive.narrow(candidates, &mut Scratch::default())
    }

    /// What the cells add up to, if the constraint fixes that: a cage, a little killer, an X.
    pub fn total(&self) -> Option<i64> {
        match &self.primitive {
            Primitive::Pair(table) => table.total(),
            Primitive::Sum(sum) => sum.is_plain().then_some(sum.total),
            _ => None,
        }
    }

    /// Lets a sum use the knowledge of which of its cells differ.
    pub(crate) fn learn_peers(&mut self, topology: &Topology) {
        if let Primitive::Sum(sum) = &mut self.primitive {
            sum.learn_peers(&self.cells, topology);
        }
    }
}

impl Primitive {
    /// Removes candidates that occur in no filling; `None` if it finds that there is no filling.
    ///
    /// `candidates` has one set for each cell, none of them empty. Some unusable candidates may
    /// stay, but with one digit in every cell the verdict is exact.
    #[inline]
    pub fn narrow(&self, candidates: &mut [Digits], scratch: &mut Scratch) -> Option<Narrowed> {
        let narrowed = match self {
            Self::Distinct => primitives::narrow_distinct(candidates),
            Self::Pair(table) => table.narrow(candidates),
            Self::Sum(sum) => sum.narrow(candidates),
            Self::Count(count) => count.narrow(candidates),
            Self::Automaton(automaton) => automaton.narrow(candidates, scratch),
            Self::Stretch(stretch) => stretch.narrow(candidates),
            Self::Ends(ends) => ends.narrow(candidates),
            Self::Run => primitives::narrow_run(candidates),
            Self::Circles => primitives::narrow_circles(candidates),
            Self::Isomorphic => primitives::narrow_isomorphic(candidates),
            Self::Variety(wanted) => primitives::narrow_variety(*wanted, candidates),
            Self::Connected(connected) => connected.narrow(candidates),
            Self::Regions(regions) => regions.narrow(candidates),
            Self::Either(either) => either.narrow(candidates, scratch),
            Self::Not(denied) => primitives::narrow_denial(denied, candidates, scratch),
            Self::Predicate(formula) => formula.narrow(candidates),
        };
        narrowed.filter(|_| !candidates.contains(&Digits::NONE))
    }

    /// Roughly how many simple operations narrowing `cells` cells takes.
    pub fn cost(&self, cells: usize, digits: Digit) -> usize {
        let digits = usize::from(digits);
        match self {
            Self::Distinct | Self::Pair(_) | Self::Variety(_) => cells,
            Self::Sum(_) => 4 * cells,
            Self::Count(count) => cells * count.quotas.len(),
            Self::Automaton(automaton) => automaton.cost(cells),
            Self::Stretch(_) => cells * cells * cells,
            Self::Ends(_) => cells * digits * digits / 2,
            Self::Run | Self::Circles | Self::Isomorphic => cells * digits,
            Self::Connected(_) => 16 * cells,
            Self::Regions(_) => 12 * cells,
            Self::Either(either) => either.cost(),
            Self::Not(denied) => denied.cost(cells, digits as Digit).saturating_mul(2),
            Self::Predicate(formula) => formula.cost(cells),
        }
    }
}
