//! Which candidates of a scene are in no filling.
//!
//! Most are in one, so the work is to find a witness for each. Witnesses from earlier positions
//! are tried first, then swaps of two digits in a known one, and only then a search.

use super::backtracking::{Assumption, Backtracker, Domains, MOST_DEAD_ENDS, Outcome, padded};
use super::layout::{Variables, each};
use crate::candidate::Candidate;
use crate::propagator::Variable;
use crate::state::State;
use pencilmark_core::base::{Digits, bits};

/// With more empty cells than this, dead ends cost much, and no step goes through many.
const WIDE_SCENE: usize = 18;
const MOST_DEAD_ENDS_WHEN_WIDE: usize = 12;

/// The candidates that a search shows to be in no filling, in order.
pub(super) fn unsupported(search: &mut Backtracker, state: &State) -> Vec<Candidate> {
    let layout = search.layout;
    search.preferred = padded(search.domains());
    let mut supports = Supports {
        search,
        witnesses: Vec::new(),
        sets: Vec::new(),
    };
    supports.reuse();
    let has_fillings = supports.seek_the_rest();
    layout.witnesses.replace(supports.witnesses);
    let lost_in = |variable: Variable| {
        let cell = layout.cells[variable];
        let kept = match has_fillings {
            true => search.domains()[variable],
            false => Digits::NONE,
        };
        let lost = (state.options(cell) - kept).iter();
        lost.map(move |digit| Candidate::new(cell, digit))
    };
    each(search.open).flat_map(lost_in).collect()
}

struct Supports<'s, 'a> {
    /// Its preferred digits are those that have no witness yet.
    search: &'s mut Backtracker<'a>,
    /// Fillings, end to end.
    witnesses: Vec<Digits>,
    sets: Vec<Digits>,
}

impl Supports<'_, '_> {
    fn size(&self) -> usize {
        self.search.layout.cells.len()
    }

    fn wanted(&self, variable: Variable) -> Digits {
        self.search.preferred[variable] & self.search.domains()[variable]
    }

    fn reuse(&mut self) {
        let (size, earlier) = (self.size().max(1), self.search.witnesses());
        self.witnesses.reserve(earlier.capacity());
        earlier.chunks(size).for_each(|known| self.accept(known));
        for known in earlier.chunks(size) {
            if !self.vary(padded(known)) {
                return;
            }
        }
    }

    /// Removes each wanted digit that is in no filling. False if that leaves none at all.
    fn seek_the_rest(&mut self) -> bool {
        let most_dead_ends = match self.search.open.count_ones() as usize > WIDE_SCENE {
            true => MOST_DEAD_ENDS_WHEN_WIDE,
            false => MOST_DEAD_ENDS,
        };
        for variable in each(self.search.open) {
            while let Some(digit) = self.wanted(variable).lowest() {
                let only = Digits::only(digit);
                self.search.preferred[variable] -= only;
                match (self.search).find(Assumption::Holds(variable, digit), most_dead_ends) {
                    Outcome::Found => {
                        let filling = self.search.filling;
                        self.accept(&filling[..self.size()]);
                        self.vary(filling);
                    }
                    Outcome::Impossible => {
                        if !self.search.assume(Assumption::Lack(1 << variable, only)) {
                            return false;
                        }
                    }
                    Outcome::GaveUp => {}
                }
            }
        }
        true
    }

    fn accept(&mut self, filling: &[Digits]) {
        for (preferred, &digit) in self.search.preferred.iter_mut().zip(filling) {
            *preferred -= digit;
        }
        self.witnesses.extend(filling);
    }

    /// Walks from a filling to others that have a wanted digit, each one swap from the last.
    /// False if none was wanted.
    fn vary(&mut self, mut filling: Domains) -> bool {
        let wanting = each(self.search.open).filter(|&variable| !self.wanted(variable).is_empty());
        let wanting = wanting.fold(0, |all, variable| all | 1 << variable);
        if wanting == 0 {
            return false;
        }
        let index = |digit: Digits| digit.0.trailing_zeros() as usize % 32;
        let mut holders: [Variables; 32] = [0; 32];
        for variable in each(self.search.open) {
            holders[index(filling[variable])] |= 1 << variable;
        }
        for variable in each(wanting) {
            for other in bits(self.wanted(variable).0) {
                let own = index(filling[variable]);
                let pair = Digits(1 << own | 1 << other);
                let is_wanted = self.wanted(variable).0 >> other & 1 != 0;
                if is_wanted
                    && let Some(chain) = self.chain(variable, pair, holders[own] | holders[other])
                    && self.swap(&mut filling, chain, pair)
                {
                    holders[own] ^= chain;
                    holders[other] ^= chain;
                    self.accept(&filling[..self.size()]);
                }
            }
        }
        true
    }

    /// The `holders` of two digits that must change if `start` does, for peers still to differ:
    /// its Kempe chain. `None` if one of them cannot take the other digit.
    fn chain(&self, start: Variable, pair: Digits, holders: Variables) -> Option<Variables> {
        let (mut chain, mut waiting): (Variables, Variables) = (0, 1 << start);
        while let Some(member) = each(waiting).next() {
            if !pair.is_subset(self.search.domains()[member]) {
                return None;
            }
            chain |= 1 << member;
            waiting = (waiting | self.search.layout.peers[member] & holders) & !chain;
        }
        Some(chain)
    }

    /// Swaps two digits along a chain, unless that breaks a clue.
    fn swap(&mut self, filling: &mut Domains, chain: Variables, pair: Digits) -> bool {
        let flip =
            |filling: &mut Domains| each(chain).for_each(|at| filling[at] = pair - filling[at]);
        flip(filling);
        let layout = self.search.layout;
        let mut touched = layout.clues.iter().filter(|(_, scope)| scope & chain != 0);
        let is_filling = touched.all(|&(clue, _)| {
            let variables = layout.network.constraints[clue].variables.iter();
            self.sets.clear();
            self.sets
                .extend(variables.map(|&variable| filling[variable]));
            (self.search.propagator.narrow(clue, &mut self.sets)).is_some()
        });
        if !is_filling {
            flip(filling);
        }
        is_filling
    }
}
