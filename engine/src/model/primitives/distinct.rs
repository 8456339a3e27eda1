//! Cells whose digits all differ: short regions and renban lines.

use super::{Narrowed, fixed_digits, is_fixed};
use crate::base::{Digit, Digits};

pub(crate) fn narrow_distinct(candidates: &mut [Digits]) -> Option<Narrowed> {
    let mut taken = Digits::NONE;
    for &set in candidates.iter().filter(|&&set| is_fixed(set)) {
        if taken.intersects(set) {
            return None;
        }
        taken |= set;
    }
    for set in candidates.iter_mut().filter(|set| !is_fixed(**set)) {
        *set -= taken;
    }
    let union: Digits = candidates.iter().copied().collect();
    if union.len() == candidates.len() {
        place_hidden(union, candidates);
        return Some(Narrowed::requiring(union));
    }
    (union.len() > candidates.len()).then_some(Narrowed::ROUGH)
}

pub(crate) fn narrow_run(candidates: &mut [Digits]) -> Option<Narrowed> {
    narrow_distinct(candidates)?;
    let union: Digits = candidates.iter().copied().collect();
    let fixed = fixed_digits(candidates);
    let (mut possible, mut required) = (Digits::NONE, union);
    let lowest_run = Digits::up_to(candidates.len() as Digit);
    for start in 0..=usize::from(union.highest()?).checked_sub(candidates.len())? {
        let run = Digits(lowest_run.0 << start);
        let is_available = run.is_subset(union) && fixed.is_subset(run);
        if is_available && candidates.iter().all(|set| set.intersects(run)) {
            possible |= run;
            required &= run;
        }
    }
    for set in candidates.iter_mut() {
        *set &= possible;
    }
    place_hidden(required, candidates);
    Some(Narrowed::requiring(required))
}

/// Gives each digit of `required` that has one place left to that cell.
fn place_hidden(required: Digits, candidates: &mut [Digits]) {
    let (mut once, mut twice) = (Digits::NONE, Digits::NONE);
    for &set in candidates.iter() {
        twice |= once & set;
        once |= set;
    }
    let hidden = required - twice;
    for set in candidates.iter_mut().filter(|set| set.intersects(hidden)) {
        *set &= hidden;
    }
}
