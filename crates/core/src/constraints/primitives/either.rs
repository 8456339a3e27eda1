//! Constraints that need not hold: one of several cases, and the denial of one primitive.

use super::{Narrowed, Scratch, is_fixed};
use crate::base::{Cell, Digit, Digits};
use crate::constraints::Primitive;

/// How often a case's parts are narrowed in turn. Its caller goes on if more is to be had.
const MOST_ROUNDS: usize = 8;
/// A denial narrows only once it has so few fillings that it can try each.
const MOST_FILLINGS: usize = 100;

/// In at least one of the cases, every part holds.
#[derive(Debug)]
pub struct Either {
    cases: Vec<Vec<Part>>,
    cost: usize,
}

#[derive(Debug)]
struct Part {
    /// Indices into the cells of the whole.
    places: Vec<usize>,
    primitive: Primitive,
}

impl Either {
    /// Also returns its cells, each once.
    pub fn new(cases: Vec<Vec<(Vec<Cell>, Primitive)>>, digits: Digit) -> (Vec<Cell>, Self) {
        let named = cases.iter().flatten().flat_map(|(cells, _)| cells);
        let mut all: Vec<Cell> = named.copied().collect();
        all.sort_unstable();
        all.dedup();
        let mut cost = cases.len() * all.len();
        let mut part = |(cells, primitive): (Vec<Cell>, Primitive)| {
            cost = cost.saturating_add(2 * primitive.cost(cells.len(), digits));
            let place = |cell| all.partition_point(|other| other < cell);
            let places = cells.iter().map(place).collect();
            Part { places, primitive }
        };
        let cases = cases.into_iter();
        let cases = Vec::from_iter(cases.map(|case| case.into_iter().map(&mut part).collect()));
        (all, Self { cases, cost })
    }

    pub fn cost(&self) -> usize {
        self.cost
    }

    /// For each case, the places of a part that cannot hold, if it has one.
    pub fn faults(&self, candidates: &[Digits]) -> impl Iterator<Item = Option<&[usize]>> {
        let (mut sets, mut scratch) = Default::default();
        self.cases.iter().map(move |case| {
            let broken = narrow_case(case, &mut candidates.to_vec(), &mut sets, &mut scratch);
            broken.err().map(|part| &part.places[..])
        })
    }

    /// Keeps what any case leaves.
    pub fn narrow(&self, candidates: &mut [Digits], scratch: &mut Scratch) -> Option<Narrowed> {
        let [mut kept, mut left, mut sets] =
            [(); 3].map(|()| scratch.lists.pop().unwrap_or_default());
        kept.clear();
        kept.resize(candidates.len(), Digits::NONE);
        let mut is_possible = false;
        for case in &self.cases {
            left.clear();
            left.extend_from_slice(candidates);
            if narrow_case(case, &mut left, &mut sets, scratch).is_ok() {
                is_possible = true;
                kept.iter_mut()
                    .zip(&left)
                    .for_each(|(set, &more)| *set |= more);
                if kept == candidates {
                    break;
                }
            }
        }
        candidates.copy_from_slice(&kept);
        scratch.lists.extend([kept, left, sets]);
        is_possible.then_some(Narrowed::ROUGH)
    }
}

/// The error is the part that is broken.
fn narrow_case<'a>(
    parts: &'a [Part],
    candidates: &mut [Digits],
    sets: &mut Vec<Digits>,
    scratch: &mut Scratch,
) -> Result<(), &'a Part> {
    for _ in 0..MOST_ROUNDS {
        let mut has_changed = false;
        for part in parts {
            sets.clear();
            sets.extend(part.places.iter().map(|&place| candidates[place]));
            part.primitive.narrow(sets, scratch).ok_or(part)?;
            for (&place, &set) in part.places.iter().zip(sets.iter()) {
                has_changed |= !candidates[place].is_subset(set);
                candidates[place] &= set;
                (!candidates[place].is_empty()).then_some(()).ok_or(part)?;
            }
        }
        if !has_changed || parts.len() == 1 {
            break;
        }
    }
    Ok(())
}

/// Keeps the candidates of the fillings that break `denied`.
pub fn narrow_denial(
    denied: &Primitive,
    candidates: &mut [Digits],
    scratch: &mut Scratch,
) -> Option<Narrowed> {
    let mut sizes = candidates.iter().map(|set| set.len());
    let few = |so_far: usize, size| Some(so_far * size).filter(|&all| all <= MOST_FILLINGS);
    let Some(fillings) = sizes.try_fold(1, few) else {
        return Some(Narrowed::ROUGH);
    };
    let mut kept = vec![Digits::NONE; candidates.len()];
    let mut is_possible = false;
    for number in 0..fillings {
        let filling = filling(candidates, number);
        if denied.narrow(&mut filling.clone(), scratch).is_none() {
            is_possible = true;
            kept.iter_mut()
                .zip(filling)
                .for_each(|(set, one)| *set |= one);
            if kept == candidates {
                break;
            }
        }
    }
    candidates.copy_from_slice(&kept);
    is_possible.then_some(Narrowed::EXACT)
}

/// One candidate of each set. Every number below the product of their sizes gives another.
fn filling(candidates: &[Digits], mut number: usize) -> Vec<Digits> {
    let pick = |&set: &Digits| {
        if is_fixed(set) {
            return set;
        }
        let digit = set.iter().nth(number % set.len());
        number /= set.len();
        digit.into_iter().collect()
    };
    candidates.iter().map(pick).collect()
}
