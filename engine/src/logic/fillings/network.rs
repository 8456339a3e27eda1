//! A scene in the form that is searched: numbered slots, who differs from whom, and primitives.

use std::borrow::Cow;

use super::Scene;
use crate::base::{Cell, Digit, Digits};
use crate::logic::state::State;
use crate::model::{Model, Primitive, Scratch, Sum, is_fixed};

pub(super) const MOST_SLOTS: usize = u64::BITS as usize;
/// How many dead ends a search for one filling may meet.
pub(super) const PATIENCE: usize = 48;
/// What all the searches of one network may cost, in the units of [`Primitive::cost`].
const MOST_WORK: usize = 3_000_000;

/// What each slot may hold. Slots are the scene's cells in reading order.
pub(super) type Domains = [Digits; MOST_SLOTS];

pub(super) enum Outcome {
    /// It is in [`Network::filling`].
    Found,
    Impossible,
    GaveUp,
}

struct Part<'a> {
    primitive: Cow<'a, Primitive>,
    slots: Vec<u8>,
    mask: u64,
    cost: usize,
}

pub(super) struct Network<'a> {
    pub cells: Vec<Cell>,
    pub start: Domains,
    /// The slots of the empty cells.
    pub open: u64,
    pub differs: Vec<u64>,
    /// The digits that a search tries first in each slot.
    pub preferred: Domains,
    /// How many dead ends the last search met.
    pub dead_ends: usize,
    /// What the last successful search found.
    pub filling: Domains,
    parts: Vec<Part<'a>>,
    digits: Digit,
    work: usize,
    scratch: Scratch,
    buffer: Vec<Digits>,
}

pub(super) fn slots(mut mask: u64) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let slot = (mask != 0).then(|| mask.trailing_zeros() as usize);
        mask &= mask.wrapping_sub(1);
        slot
    })
}

pub(super) fn digits_in(mask: u64, domains: &Domains) -> Digits {
    slots(mask).map(|slot| domains[slot]).collect()
}

impl<'a> Network<'a> {
    /// `None` if the scene has too many cells.
    pub fn new(scene: &Scene, model: &'a Model, state: &State) -> Option<Self> {
        let cells: Vec<Cell> = scene.cells.iter().collect();
        if cells.len() > MOST_SLOTS {
            return None;
        }
        let mut network = Self {
            cells,
            start: [Digits::NONE; MOST_SLOTS],
            open: 0,
            differs: Vec::new(),
            preferred: [Digits::NONE; MOST_SLOTS],
            dead_ends: 0,
            filling: [Digits::NONE; MOST_SLOTS],
            parts: Vec::new(),
            digits: state.topology.digits,
            work: 0,
            scratch: Scratch::default(),
            buffer: Vec::new(),
        };
        for (slot, &cell) in network.cells.iter().enumerate() {
            network.start[slot] = state.options(cell);
            network.open |= u64::from(state.value(cell).is_none()) << slot;
        }
        let peers = |&cell: &Cell| network.mask(|other| state.topology.sees(cell, other));
        network.differs = network.cells.iter().map(peers).collect();
        network.add_parts(scene, model, state);
        Some(network)
    }

    fn add_parts(&mut self, scene: &Scene, model: &'a Model, state: &State) {
        for &index in &scene.constraints {
            let constraint = &model.constraints[index];
            self.add(Cow::Borrowed(&constraint.primitive), &constraint.cells);
        }
        for equation in &scene.equations {
            let (cells, weights): (Vec<Cell>, Vec<i64>) = equation.terms.iter().copied().unzip();
            let mut sum = Sum::new(weights, equation.total);
            sum.learn_peers(&cells, state.topology);
            self.add(Cow::Owned(Primitive::Sum(sum)), &cells);
        }
        for &house in &scene.houses {
            let mut cells = state.house(house).cells.clone();
            cells.retain(|&cell| state.value(cell).is_none());
            self.add(Cow::Owned(Primitive::Distinct), &cells);
        }
    }

    fn add(&mut self, primitive: Cow<'a, Primitive>, cells: &[Cell]) {
        let slots: Vec<u8> = cells.iter().map(|&cell| self.slot(cell) as u8).collect();
        self.parts.push(Part {
            cost: primitive.cost(cells.len(), self.digits).max(cells.len()),
            mask: slots.iter().fold(0, |mask, slot| mask | 1 << slot),
            primitive,
            slots,
        });
    }

    /// The slot of one of the scene's cells.
    pub fn slot(&self, cell: Cell) -> usize {
        self.cells.partition_point(|&other| other < cell)
    }

    /// The slots whose cells pass `test`.
    pub fn mask(&self, test: impl Fn(Cell) -> bool) -> u64 {
        let cells = self.cells.iter().enumerate();
        cells.fold(0, |mask, (slot, &cell)| {
            mask | u64::from(test(cell)) << slot
        })
    }

    /// Starts afresh, with only these slots bound to differ.
    pub fn set_differs(&mut self, differs: Vec<u64>) {
        for part in &mut self.parts {
            if let Primitive::Sum(sum) = part.primitive.as_ref() {
                let slot = |term: usize| usize::from(part.slots[term]);
                let differ = |a: usize, b: usize| differs[slot(a)] >> slot(b) & 1 != 0;
                let sum = Sum::new(sum.weights.clone(), sum.total).knowing(differ);
                part.primitive = Cow::Owned(Primitive::Sum(sum));
            }
        }
        self.differs = differs;
        self.work = 0;
    }

    /// The start, less what the primitives rule out unaided. `None` if that leaves no filling.
    pub fn settled(&mut self) -> Option<Domains> {
        let mut domains = self.start;
        let all = self.mask(|_| true);
        self.settle(&mut domains, all).then_some(domains)
    }

    /// Looks for a filling of `domains`, which were settled until the slots in `changed` shrank.
    pub fn find(&mut self, domains: &Domains, changed: u64, patience: usize) -> Outcome {
        let mut found = None;
        let is_finished = self.visit(domains, changed, patience, &mut |filling| {
            found = Some(*filling);
            false
        });
        match found {
            Some(filling) => {
                self.filling = filling;
                Outcome::Found
            }
            None if is_finished => Outcome::Impossible,
            None => Outcome::GaveUp,
        }
    }

    /// Shows `accept` each filling until it returns false or `patience` dead ends have been met.
    /// Returns whether it came to the end.
    pub fn visit(
        &mut self,
        domains: &Domains,
        changed: u64,
        patience: usize,
        accept: &mut dyn FnMut(&Domains) -> bool,
    ) -> bool {
        self.dead_ends = 0;
        self.descend(*domains, changed, patience, accept)
    }

    fn descend(
        &mut self,
        mut domains: Domains,
        changed: u64,
        patience: usize,
        accept: &mut dyn FnMut(&Domains) -> bool,
    ) -> bool {
        if self.work > MOST_WORK || self.dead_ends >= patience {
            return false;
        }
        if !self.settle(&mut domains, changed) {
            self.dead_ends += 1;
            return true;
        }
        let undecided = slots(self.open).filter(|&slot| !is_fixed(domains[slot]));
        let Some(slot) = undecided.min_by_key(|&slot| domains[slot].len()) else {
            return accept(&domains);
        };
        let (digits, preferred) = (domains[slot], self.preferred[slot]);
        let mut in_order = (digits & preferred).iter().chain(digits - preferred);
        in_order.all(|digit| {
            domains[slot] = Digits::only(digit);
            self.descend(domains, 1 << slot, patience, accept)
        })
    }

    fn settle(&mut self, domains: &mut Domains, mut changed: u64) -> bool {
        if slots(changed).any(|slot| domains[slot].is_empty()) {
            return false;
        }
        // The part that made the only changes of a round, if it can add nothing to them.
        let mut finished = None;
        while changed != 0 {
            let Some(stale) = self.strike_peers(domains, changed) else {
                return false;
            };
            let skipped = finished.take().filter(|_| stale == changed);
            changed = 0;
            for index in 0..self.parts.len() {
                let mask = self.parts[index].mask;
                if mask & changed == 0 && (mask & stale == 0 || skipped == Some(index)) {
                    continue;
                }
                let Some((shrunk, is_exact)) = self.narrow(index, domains) else {
                    return false;
                };
                if shrunk != 0 {
                    finished = (changed == 0 && is_exact).then_some(index);
                    changed |= shrunk;
                }
            }
        }
        true
    }

    /// Takes each decided digit from the slots that see it. Returns all the slots that changed.
    fn strike_peers(&self, domains: &mut Domains, mut changed: u64) -> Option<u64> {
        let mut waiting = changed;
        while let Some(slot) = slots(waiting).next() {
            waiting &= waiting - 1;
            let digit = domains[slot];
            if !is_fixed(digit) {
                continue;
            }
            for peer in slots(self.differs[slot]) {
                if domains[peer] == digit {
                    return None;
                }
                let is_struck = u64::from(domains[peer].intersects(digit));
                domains[peer] -= digit;
                changed |= is_struck << peer;
                waiting |= is_struck << peer;
            }
        }
        Some(changed)
    }

    /// Returns the slots that shrank, and whether narrowing again would be in vain.
    fn narrow(&mut self, index: usize, domains: &mut Domains) -> Option<(u64, bool)> {
        let part = &self.parts[index];
        self.work += part.cost;
        self.buffer.clear();
        let sets = part.slots.iter().map(|&slot| domains[usize::from(slot)]);
        self.buffer.extend(sets);
        let narrowed = part.primitive.narrow(&mut self.buffer, &mut self.scratch)?;
        let mut shrunk = 0;
        for (&slot, &kept) in part.slots.iter().zip(&self.buffer) {
            let domain = &mut domains[usize::from(slot)];
            shrunk |= u64::from(!domain.is_subset(kept)) << slot;
            *domain &= kept;
            if domain.is_empty() {
                return None;
            }
        }
        let has_no_repeats = part.mask.count_ones() as usize == part.slots.len();
        Some((shrunk, narrowed.exact && has_no_repeats))
    }
}
