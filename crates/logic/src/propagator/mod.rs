//! Draws the consequences of assumptions, and keeps the reason for each on a trail.
//!
//! A [`Propagator`] works on a [`Network`]: the whole board, or a few clues cut out of it. Its
//! callers differ only in their schedule. [`Propagator::settle`] runs to a fixpoint; a forcing
//! chain goes round by round; a probe follows one digit at a time.

mod fixpoint;
mod network;
mod trail;
#[cfg(test)]
mod verify;

use crate::state::State;
pub(crate) use network::{Constraint, Network, Relation};
use network::{Houses, WORD};
use pencilmark_core::base::{Digit, Digits, bits};
use pencilmark_core::model::{HouseId, Model, Narrowed, Scratch, is_fixed};
use trail::Trail;
pub(crate) use trail::{Change, Event, Reason};
#[cfg(test)]
pub(crate) use verify::verify_on_this_thread;

/// An index into a network's variables.
pub(crate) type Variable = usize;

/// Which singles are placed as soon as they arise.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Singles {
    /// A conflict is then only counted, and stops nothing.
    None,
    /// Last places only, and a placement leaves the other digits of its variable alone.
    OfOneDigit,
    /// Only where there were two options at the start, so that losses never add up.
    AlongLinks,
    All,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Conflict {
    NoDigit(Variable),
    NoPlace(HouseId, Digit),
    PlacedAndRemoved(Variable, Digit),
    /// An index into the network's constraints.
    Broken(usize),
}

pub(crate) type Progress = Result<(), Conflict>;

pub(crate) struct Propagator<'a> {
    model: &'a Model,
    pub network: &'a Network,
    pub singles: Singles,
    /// A count of simple operations, the same on every machine.
    pub work: u64,
    /// How often a domain, or a digit's places in a house, has been emptied.
    pub conflicts: usize,
    /// A placed digit stays in its domain.
    domains: Vec<Digits>,
    /// By variable; 0 for none.
    placed: Vec<Digit>,
    /// By house and digit, as a mask of positions. A digit placed since the start keeps its place.
    places: Vec<u32>,
    /// The domains, and then the places, that had at most two options at the start.
    links: Vec<bool>,
    trail: Trail,
    /// Sets of constraints: those to be narrowed again, and those that never are.
    due: Vec<u64>,
    set_aside: Vec<u64>,
    sets: Vec<Digits>,
    scratch: Scratch,
}

impl<'a> Propagator<'a> {
    /// `placed` has each variable's digit or 0. A placed digit must have left its peers' domains.
    pub fn new(
        model: &'a Model,
        network: &'a Network,
        domains: Vec<Digits>,
        placed: Vec<Digit>,
    ) -> Self {
        let words = network.constraints.len().div_ceil(WORD);
        Self {
            model,
            network,
            singles: Singles::All,
            work: 0,
            conflicts: 0,
            trail: Trail::new(domains.len()),
            domains,
            placed,
            places: Vec::new(),
            links: Vec::new(),
            due: vec![0; words],
            set_aside: Vec::new(),
            sets: Vec::new(),
            scratch: Scratch::default(),
        }
    }

    /// Starts from `state`, with a variable for each cell, and the hidden ones if the network has them.
    pub fn of_board(model: &'a Model, network: &'a Network, state: &State) -> Self {
        let cells = state.topology.board.positions();
        let mut domains = Vec::from_iter(cells.clone().map(|cell| state.options(cell)));
        let mut placed = Vec::from_iter(cells.map(|cell| state.value(cell).unwrap_or(0)));
        let hidden = &state.hidden()[..network.peers.len() - domains.len()];
        domains.extend(hidden);
        placed.extend(hidden.iter().map(|domain| domain.single().unwrap_or(0)));
        let mut board = Self::new(model, network, domains, placed);
        board.places = state.all_places().to_vec();
        let masks = board.domains.iter().map(|domain| &domain.0);
        let masks = masks.chain(&board.places);
        board.links = masks.map(|mask| mask.count_ones() <= 2).collect();
        board
    }

    pub fn domains(&self) -> &[Digits] {
        &self.domains
    }

    pub fn domain(&self, variable: Variable) -> Digits {
        self.domains[variable]
    }

    pub fn placed(&self, variable: Variable) -> Option<Digit> {
        Some(self.placed[variable]).filter(|&digit| digit != 0)
    }

    /// Where `digit` can go in a house of the board, as a mask of positions.
    pub fn places(&self, house: HouseId, digit: Digit) -> u32 {
        self.places[slot(house, digit, self.network.digits)]
    }

    /// All that has happened since the start, in order. Its length marks a moment to undo to.
    pub fn events(&self) -> &[Event] {
        self.trail.events()
    }

    pub fn mark(&self) -> usize {
        self.events().len()
    }

    /// The events on one variable, each with its index, the latest first.
    pub fn history(&self, variable: Variable) -> impl Iterator<Item = (usize, Event)> {
        self.trail.history(variable)
    }

    /// The index of the event that took `digit` from the variable.
    pub fn removal(&self, variable: Variable, digit: Digit) -> Option<usize> {
        let mut history = self.history(variable);
        let found = history.find(|(_, event)| event.removed().contains(digit));
        found.map(|(index, _)| index)
    }

    /// The index of the event that placed the variable's digit.
    pub fn placement(&self, variable: Variable) -> Option<usize> {
        let mut history = self.history(variable);
        let found = history.find(|(_, event)| event.is_placement());
        found.map(|(index, _)| index)
    }

    pub fn undo(&mut self, mark: usize) {
        let (domains, placed) = (&mut self.domains[..], &mut self.placed[..]);
        let mut restore = |event: Event| {
            domains[event.variable()] |= event.removed();
            placed[event.variable()] ^= event.placed;
        };
        let Some(houses) = &self.network.houses else {
            return self.trail.truncate(mark, restore);
        };
        let (places, digits) = (&mut self.places[..], self.network.digits);
        self.trail.truncate(mark, |event| {
            restore(event);
            if let Some(digit) = event.removed().lowest() {
                for member in &houses.members[event.variable()] {
                    places[slot(member.house as usize, digit, digits)] |= member.bit;
                }
            }
        });
    }

    #[inline(always)]
    fn record(&mut self, variable: Variable, change: Change, reason: Reason) {
        self.work += 1;
        self.trail.push(variable, change, reason);
    }

    /// A second digit for one variable is passed over: spreading the first will find the conflict.
    #[inline]
    pub fn place(&mut self, variable: Variable, digit: Digit, reason: Reason) {
        if self.placed[variable] == 0 {
            self.placed[variable] = digit;
            self.record(variable, Change::Placed(digit), reason);
        }
    }

    /// Takes away those of `digits` that the variable has, and places the singles that this leaves.
    #[inline]
    pub fn remove(&mut self, variable: Variable, digits: Digits, reason: Reason) -> Progress {
        let lost = self.domains[variable] & digits;
        if lost.is_empty() {
            return Ok(());
        }
        match &self.network.houses {
            // Each digit is an event of its own, since each can leave a single in a house.
            Some(houses) => {
                let mut lost = lost.iter();
                lost.try_for_each(|digit| self.remove_in_houses(houses, variable, digit, reason))
            }
            None => self.shrink(variable, lost, reason),
        }
    }

    #[inline(always)]
    fn shrink(&mut self, variable: Variable, lost: Digits, reason: Reason) -> Progress {
        self.record(variable, Change::Removed(lost), reason);
        let left = self.domains[variable] - lost;
        self.domains[variable] = left;
        match is_fixed(left) {
            true => self.take_last_digit(variable, left.lowest()),
            false => Ok(()),
        }
    }

    #[inline(always)]
    fn remove_in_houses(
        &mut self,
        houses: &Houses,
        variable: Variable,
        digit: Digit,
        reason: Reason,
    ) -> Progress {
        self.shrink(variable, Digits::only(digit), reason)?;
        for member in &houses.members[variable] {
            let house = member.house as usize;
            let places = &mut self.places[slot(house, digit, self.network.digits)];
            *places &= !member.bit;
            if *places & places.wrapping_sub(1) == 0 {
                self.take_last_place(houses, house, digit)?;
            }
        }
        if self.placed[variable] == digit && self.singles != Singles::None {
            return Err(Conflict::PlacedAndRemoved(variable, digit));
        }
        Ok(())
    }

    #[inline]
    fn take_last_digit(&mut self, variable: Variable, last: Option<Digit>) -> Progress {
        self.conflicts += usize::from(last.is_none());
        let is_read = match self.singles {
            Singles::All => true,
            Singles::AlongLinks => self.links[variable],
            Singles::None | Singles::OfOneDigit => false,
        };
        if is_read {
            let digit = last.ok_or(Conflict::NoDigit(variable))?;
            self.place(variable, digit, Reason::LastDigit);
        }
        Ok(())
    }

    #[inline]
    fn take_last_place(&mut self, houses: &Houses, house: HouseId, digit: Digit) -> Progress {
        let slot = slot(house, digit, self.network.digits);
        let last = bits(self.places[slot]).next();
        self.conflicts += usize::from(last.is_none());
        let is_read = match self.singles {
            Singles::All | Singles::OfOneDigit => true,
            Singles::AlongLinks => self.links[self.domains.len() + slot],
            Singles::None => false,
        };
        if is_read {
            let position = last.ok_or(Conflict::NoPlace(house, digit))?;
            let reason = Reason::LastPlace(house as u32);
            self.place(houses.variables[house][position], digit, reason);
        }
        Ok(())
    }

    /// If the event at `index` is a placement, removes what it excludes.
    #[inline]
    pub fn spread(&mut self, index: usize) -> Progress {
        let event = self.events()[index];
        let Change::Placed(digit) = event.change() else {
            return Ok(());
        };
        let (variable, reason) = (event.variable(), Reason::Excluded(index as u32));
        if self.singles != Singles::OfOneDigit {
            self.remove(variable, self.domains[variable].without(digit), reason)?;
        }
        let network = self.network;
        if let Some(houses) = &network.houses {
            for member in &houses.members[variable] {
                let house = member.house as usize;
                let variables = &houses.variables[house];
                for position in bits(self.places(house, digit) & !member.bit) {
                    let peer = variables[position];
                    self.remove_in_houses(houses, peer, digit, reason)?;
                }
            }
        }
        // Which peers have the digit is hard to predict, so it is found out without a branch.
        for peers in network.peers[variable].chunks(u32::BITS as usize) {
            let has_it = |&peer: &Variable| u32::from(self.domains[peer].contains(digit));
            let holders = (peers.iter().map(has_it)).rfold(0, |later, has| later << 1 | has);
            for holder in bits(holders) {
                match &network.houses {
                    Some(_) => self.remove(peers[holder], Digits::only(digit), reason)?,
                    None => self.shrink(peers[holder], Digits::only(digit), reason)?,
                }
            }
        }
        Ok(())
    }

    /// Makes the constraints on a variable due, but for the one that has just narrowed it.
    #[inline]
    pub fn wake(&mut self, variable: Variable, except: Option<usize>) {
        let (word, bit) = except.map_or((0, 0), |index| (index / WORD, 1 << (index % WORD)));
        for watch in &self.network.watchers[variable] {
            let spared = if watch.word == word { bit } else { 0 };
            self.due[watch.word] |= watch.mask & !spared;
        }
    }

    /// Moves all the due constraints to `list`, in order.
    pub fn take_all_due(&mut self, list: &mut Vec<usize>) {
        list.clear();
        for word in 0..self.due.len() {
            list.extend(std::iter::from_fn(|| self.take_due_in(word)));
        }
    }

    #[inline]
    fn take_due_in(&mut self, word: usize) -> Option<usize> {
        let mask = self.due[word] & !self.set_aside.get(word).unwrap_or(&0);
        self.due[word] = mask & mask.wrapping_sub(1);
        (mask != 0).then(|| word * WORD + mask.trailing_zeros() as usize)
    }

    /// Narrows `sets`, one for each variable of a constraint. `None` if it cannot be met.
    #[inline]
    pub fn narrow(&mut self, constraint: usize, sets: &mut [Digits]) -> Option<Narrowed> {
        let constraint = &self.network.constraints[constraint];
        self.work += constraint.cost;
        let primitive = constraint.relation.primitive(self.model);
        primitive.narrow(sets, &mut self.scratch)
    }

    /// Fills `sets` with what a constraint leaves of its variables' domains.
    #[inline]
    pub fn read(
        &mut self,
        constraint: usize,
        sets: &mut Vec<Digits>,
    ) -> Result<Narrowed, Conflict> {
        let variables = &self.network.constraints[constraint].variables;
        sets.clear();
        sets.extend(variables.iter().map(|&variable| self.domains[variable]));
        let narrowed = self.narrow(constraint, sets);
        narrowed.ok_or(Conflict::Broken(constraint))
    }
}

/// An index by house and digit.
#[inline]
fn slot(house: HouseId, digit: Digit, digits: Digit) -> usize {
    house * usize::from(digits) + usize::from(digit) - 1
}
