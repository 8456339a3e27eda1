//! An automaton that reads the digits of a sequence of cells.

use std::collections::VecDeque;
use std::hash::Hash;

use foldhash::HashMap;

use super::Scratch;
use crate::base::{Digit, Digits};

/// An index of a state. Reading starts in state 0.
pub(super) type State = u32;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub digits: Digits,
    pub to: State,
}

#[derive(Clone, Debug, Default)]
pub struct Automaton {
    /// Each state's edges end where the next state's begin.
    edge_ends: Vec<u32>,
    edges: Vec<Edge>,
    pub(super) accepting: Vec<bool>,
    /// Whether one digit may lead from one state to several.
    has_choices: bool,
}

impl Automaton {
    /// Explores every state that `step` can reach from `start`.
    pub fn explore<S: Copy + Eq + Hash>(
        digits: Digit,
        start: S,
        step: impl Fn(S, Digit) -> Option<S>,
        accepts: impl Fn(S) -> bool,
    ) -> Self {
        let mut automaton = Self::default();
        let mut states = vec![start];
        let mut ids = HashMap::from_iter([(start, 0)]);
        while let Some(&state) = states.get(automaton.accepting.len()) {
            let first_edge = automaton.edges.len();
            for digit in 1..=digits {
                let Some(next) = step(state, digit) else {
                    continue;
                };
                let to = *ids.entry(next).or_insert_with(|| {
                    states.push(next);
                    states.len() as State - 1
                });
                let digits = Digits::only(digit);
                let edges = &mut automaton.edges;
                match edges[first_edge..].iter_mut().find(|edge| edge.to == to) {
                    Some(edge) => edge.digits |= digits,
                    None => edges.push(Edge { digits, to }),
                }
            }
            automaton.edge_ends.push(automaton.edges.len() as u32);
            automaton.accepting.push(accepts(state));
        }
        automaton
    }

    /// From a state, on any of some digits, to a state. States may have any numbers.
    pub fn of_moves(
        start: u32,
        accepting: &[u32],
        moves: impl Iterator<Item = (u32, Digits, u32)>,
    ) -> Self {
        let mut ids = HashMap::from_iter([(start, 0)]);
        let mut id = |state| {
            let next = ids.len() as State;
            *ids.entry(state).or_insert(next)
        };
        let mut moves = Vec::from_iter(moves.map(|(from, digits, to)| (id(from), id(to), digits)));
        moves.sort_unstable();
        let mut automaton = Self {
            edge_ends: vec![0; ids.len()],
            edges: Vec::new(),
            accepting: vec![false; ids.len()],
            has_choices: true,
        };
        for alike in moves.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
            let (from, to, _) = alike[0];
            let digits = alike.iter().map(|&(_, _, digits)| digits).collect();
            automaton.edges.push(Edge { digits, to });
            automaton.edge_ends[from as usize] += 1;
        }
        for state in 1..ids.len() {
            automaton.edge_ends[state] += automaton.edge_ends[state - 1];
        }
        for &state in accepting.iter().filter_map(|state| ids.get(state)) {
            automaton.accepting[state as usize] = true;
        }
        automaton
    }

    /// Accepts exactly `words`, which all have one length.
    pub fn of_words(words: &[Vec<Digit>]) -> Self {
        let mut words: Vec<&[Digit]> = words.iter().map(Vec::as_slice).collect();
        words.sort_unstable();
        let mut automaton = Self::default();
        // A state is the words that share the digits read so far.
        let mut waiting = VecDeque::from([(0, words.as_slice())]);
        while let Some((read, words)) = waiting.pop_front() {
            let is_end = words.first().is_some_and(|word| word.len() == read);
            automaton.accepting.push(is_end);
            let unfinished = if is_end { &[] } else { words };
            for branch in unfinished.chunk_by(|a, b| a[read] == b[read]) {
                automaton.edges.push(Edge {
                    digits: Digits::only(branch[0][read]),
                    to: (automaton.accepting.len() + waiting.len()) as State,
                });
                waiting.push_back((read + 1, branch));
            }
            automaton.edge_ends.push(automaton.edges.len() as u32);
        }
        automaton
    }

    /// Accepts the words of three digits that `allows` does.
    pub fn of_triples(digits: Digit, allows: impl Fn(Digit, Digit, Digit) -> bool) -> Self {
        #[derive(Clone, Copy, PartialEq, Eq, Hash)]
        enum Read {
            Nothing,
            First(Digit),
            /// What the third cell may hold.
            Two(Digits),
            All,
        }
        let step = |read, digit| match read {
            Read::Nothing => Some(Read::First(digit)),
            Read::First(first) => {
                let thirds = (1..=digits).filter(|&third| allows(first, digit, third));
                Some(Read::Two(thirds.collect()))
            }
            Read::Two(thirds) => thirds.contains(digit).then_some(Read::All),
            Read::All => None,
        };
        Self::explore(digits, Read::Nothing, step, |end| end == Read::All)
    }

    pub fn accepts(&self, digits: &[Digit]) -> bool {
        if self.has_choices {
            let mut sets = Vec::from_iter(digits.iter().copied().map(Digits::only));
            return self.narrow(&mut sets, &mut Scratch::default()).is_some();
        }
        let step = |state, &digit| {
            let mut edges = self.edges(state).iter();
            Some(edges.find(|edge| edge.digits.contains(digit))?.to)
        };
        let end = digits.iter().try_fold(0, step);
        end.is_some_and(|state| self.accepting[state as usize])
    }

    pub fn cost(&self, cells: usize) -> usize {
        self.edges.len() + cells * self.edges.len().min(64)
    }

    #[inline]
    pub(super) fn edges(&self, state: State) -> &[Edge] {
        let state = state as usize;
        let start = state.checked_sub(1).map_or(0, |last| self.edge_ends[last]);
        &self.edges[start as usize..self.edge_ends[state] as usize]
    }
}
