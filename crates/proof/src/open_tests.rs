//! The tests that open rules need besides expressions: cases, automata and connection.

use std::rc::Rc;

use super::condition::{Condition, Test};
use super::scene::Meter;
use pencilmark_core::base::{Cell, Digit, Digits, OutOfTime};

/// A test is taken to be able to fail while it has more fillings than this.
const MOST_FILLINGS: usize = 128;

/// Conditions that all hold, each with the places of its cells among those of the whole.
#[derive(Clone, Debug)]
pub(super) struct Case<'a>(Vec<(Vec<usize>, Test<'a>)>);

impl<'a> Case<'a> {
    /// Also returns all their cells, each once.
    pub fn of_all(cases: Vec<Vec<Condition<'a>>>) -> (Vec<Cell>, Vec<Self>) {
        let mut all = Vec::from_iter(cases.iter().flatten().flat_map(|one| one.cells.clone()));
        all.sort_unstable();
        all.dedup();
        let place = |cell: &Cell| all.partition_point(|other| other < cell);
        let placed = |Condition { cells, test }| (cells.iter().map(place).collect(), test);
        let case = |conditions: Vec<_>| Self(conditions.into_iter().map(placed).collect());
        let cases = cases.into_iter().map(case).collect();
        (all, cases)
    }

    pub fn may_hold(&self, sets: &[Digits]) -> bool {
        self.parts(sets)
            .all(|(sets, test)| test.may_hold(&sets, &[]))
    }

    /// Narrows by each of its conditions once. False if one cannot hold.
    pub fn narrow(&self, sets: &mut [Digits], meter: &mut Meter) -> Result<bool, OutOfTime> {
        for (places, test) in &self.0 {
            let mut own = Vec::from_iter(places.iter().map(|&place| sets[place]));
            if !test.narrow(&mut own, &[], meter)? {
                return Ok(false);
            }
            for (&place, set) in places.iter().zip(own) {
                sets[place] &= set;
                if sets[place].is_empty() {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    pub fn may_fail(&self, sets: &[Digits]) -> bool {
        self.parts(sets).any(|(mut sets, test)| {
            let fillings = sets
                .iter()
                .map(|set| set.len())
                .fold(1, usize::saturating_mul);
            fillings > MOST_FILLINGS || has_failure(test, &mut sets)
        })
    }

    pub fn cost(&self) -> u64 {
        self.0
            .iter()
            .map(|(places, test)| 32 + test.cost(places.len()))
            .sum()
    }

    fn parts(&self, sets: &[Digits]) -> impl Iterator<Item = (Vec<Digits>, &Test<'a>)> {
        let own = |places: &[usize]| places.iter().map(|&place| sets[place]).collect();
        self.0.iter().map(move |(places, test)| (own(places), test))
    }
}

fn has_failure(test: &Test, sets: &mut [Digits]) -> bool {
    let Some(open) = sets.iter().position(|set| set.len() > 1) else {
        return !test.may_hold(sets, &[]);
    };
    let all = sets[open];
    let has_failure = all.iter().any(|digit| {
        sets[open] = Digits::only(digit);
        has_failure(test, sets)
    });
    sets[open] = all;
    has_failure
}

#[derive(Debug)]
pub(super) struct Machine {
    pub start: u32,
    /// In rising order, as are the moves and each list of values.
    pub accept: Rc<[u32]>,
    pub moves: Rc<[(u32, i64, u32)]>,
    /// By place, the number of each symbol.
    pub values: Vec<Vec<i64>>,
}

impl Machine {
    /// Keeps the symbols on some path to an accepting state. False if there is no path.
    pub fn narrow(&self, sets: &mut [Digits]) -> bool {
        // By place, the moves from the states that can be reached there.
        let (mut layers, mut states) = (Vec::new(), vec![self.start]);
        for (&set, values) in sets.iter().zip(&self.values) {
            let mut layer = Vec::new();
            for &(from, number, to) in states.iter().flat_map(|&state| self.moves_from(state)) {
                let symbol = values
                    .binary_search(&number)
                    .map(|index| index as Digit + 1);
                if let Some(symbol) = symbol.ok().filter(|&symbol| set.contains(symbol)) {
                    layer.push((from, symbol, to));
                }
            }
            states = Vec::from_iter(layer.iter().map(|&(_, _, to)| to));
            states.sort_unstable();
            states.dedup();
            layers.push(layer);
        }
        states.retain(|state| self.accept.binary_search(state).is_ok());
        for (set, mut layer) in sets.iter_mut().zip(layers).rev() {
            layer.retain(|(_, _, to)| states.binary_search(to).is_ok());
            *set = layer.iter().map(|&(_, symbol, _)| symbol).collect();
            states = Vec::from_iter(layer.iter().map(|&(from, ..)| from));
            states.dedup();
        }
        !states.is_empty()
    }

    fn moves_from(&self, state: u32) -> impl Iterator<Item = &(u32, i64, u32)> {
        let first = self.moves.partition_point(|&(from, ..)| from < state);
        self.moves[first..]
            .iter()
            .take_while(move |one| one.0 == state)
    }
}

/// The cells with one of `members` form so many groups.
#[derive(Debug)]
pub(super) struct Groups {
    pub members: Digits,
    pub count: usize,
    /// By place, the places that it touches.
    pub touching: Vec<Vec<usize>>,
}

impl Groups {
    pub fn may_form(&self, sets: &[Digits]) -> bool {
        let is_sure = |place: usize| sets[place].is_subset(self.members);
        let is_possible = |place: usize| sets[place].intersects(self.members);
        let open = (0..sets.len()).filter(|&place| is_possible(place) && !is_sure(place));
        self.count_groups(is_sure, is_possible) <= self.count
            && self.count <= self.count_groups(is_sure, is_sure) + open.count()
    }

    /// The groups of cells that `joins` accepts in which there is one that `counts` accepts.
    fn count_groups(&self, counts: impl Fn(usize) -> bool, joins: impl Fn(usize) -> bool) -> usize {
        let (mut is_reached, mut groups) = (vec![false; self.touching.len()], 0);
        for first in (0..self.touching.len()).filter(|&place| counts(place)) {
            groups += usize::from(!is_reached[first]);
            let mut waiting = vec![first];
            while let Some(place) = waiting.pop() {
                if joins(place) && !std::mem::replace(&mut is_reached[place], true) {
                    waiting.extend(&self.touching[place]);
                }
            }
        }
        groups
    }
}
