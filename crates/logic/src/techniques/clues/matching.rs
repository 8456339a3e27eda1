//! Deals a set of digits out to as many cells.

use pencilmark_core::base::{Digit, Digits};

const SLOTS: usize = Digits::MAX as usize + 1;

/// Some digits, each given to a set of its own.
#[derive(Default)]
struct Deal {
    dealt: Digits,
    /// By digit.
    holders: [u8; SLOTS],
}

impl Deal {
    /// One that gives every set a digit.
    fn of(sets: &[Digits]) -> Option<Self> {
        let mut deal = Self::default();
        let is_whole = (0..sets.len()).all(|set| deal.serve(set, sets, &mut Digits::default()));
        is_whole.then_some(deal)
    }

    /// Finds `set` a digit, moving other sets to other digits if need be.
    fn serve(&mut self, set: usize, sets: &[Digits], tried: &mut Digits) -> bool {
        let free = (sets[set] - self.dealt).lowest();
        let Some(digit) = free.or_else(|| self.vacate(sets[set], sets, tried)) else {
            return false;
        };
        self.dealt |= Digits::only(digit);
        self.holders[usize::from(digit)] = set as u8;
        true
    }

    /// One of `digits` whose holder has been given another.
    fn vacate(&mut self, digits: Digits, sets: &[Digits], tried: &mut Digits) -> Option<Digit> {
        loop {
            let digit = (digits - *tried).lowest()?;
            *tried |= Digits::only(digit);
            if self.serve(self.holder(digit), sets, tried) {
                return Some(digit);
            }
        }
    }

    fn holder(&self, digit: Digit) -> usize {
        self.holders[usize::from(digit)].into()
    }
}

/// Whether each of `sets` can have a digit of its own.
pub(super) fn can_deal(sets: &[Digits]) -> bool {
    Deal::of(sets).is_some()
}

/// Leaves each of `sets` the digits that it gets in some deal of one digit to each set, where
/// there are as many digits among them as sets. False if there is no deal.
pub(super) fn deal(sets: &mut [Digits]) -> bool {
    let Some(deal) = Deal::of(sets) else {
        return false;
    };
    let digits: Digits = sets.iter().copied().collect();
    let held = || deal.dealt.iter().map(|digit| (digit, deal.holder(digit)));
    // A set may take another's digit if a chain of swaps leads from that digit to its own.
    let mut reach = [Digits::NONE; SLOTS];
    for (digit, holder) in held() {
        reach[usize::from(digit)] = sets[holder];
    }
    for via in digits {
        let onward = reach[usize::from(via)];
        for digit in digits {
            if reach[usize::from(digit)].contains(via) {
                reach[usize::from(digit)] |= onward;
            }
        }
    }
    for (own, holder) in held() {
        let leads_back = |&digit: &Digit| reach[usize::from(digit)].contains(own);
        sets[holder] = sets[holder].iter().filter(leads_back).collect();
    }
    true
}
