//! Matches cells with digits, one to one.

use pencilmark_core::base::{Digit, Digits, bits};

const SLOTS: usize = Digits::MAX as usize + 1;

/// Items that are each given a slot of their own: cells a digit, or digits a cell.
pub(super) struct Matching<Options> {
    /// The slots that an item can take, as a mask.
    options: Options,
    slots: u32,
    free: u32,
    /// By slot.
    holders: [u8; u32::BITS as usize],
}

impl<Options: Fn(usize) -> u32> Matching<Options> {
    #[inline]
    pub fn new(slots: u32, options: Options) -> Self {
        Self {
            options,
            slots,
            free: slots,
            holders: [0; _],
        }
    }

    pub fn is_full(&self) -> bool {
        self.free == 0
    }

    /// Finds the item a slot, moving other items on if need be. False if there is no room for it.
    #[inline]
    pub fn add(&mut self, item: usize) -> bool {
        self.seat(item, &mut { self.slots })
    }

    #[inline]
    fn seat(&mut self, item: usize, untried: &mut u32) -> bool {
        let options = (self.options)(item);
        let free = bits(options & self.free).next();
        let Some(slot) = free.or_else(|| self.vacate(options, untried)) else {
            return false;
        };
        self.free &= !(1 << slot);
        self.holders[slot] = item as u8;
        true
    }

    /// One of `options` whose holder has been given another slot.
    fn vacate(&mut self, options: u32, untried: &mut u32) -> Option<usize> {
        loop {
            let slot = bits(options & *untried).next()?;
            *untried &= !(1 << slot);
            if self.seat(self.holders[slot].into(), untried) {
                return Some(slot);
            }
        }
    }
}

/// The digits of a deal that gives each of `sets` one of its own, each with the index of its set.
fn some_deal(sets: &[Digits]) -> Option<impl Iterator<Item = (Digit, usize)> + Clone + use<>> {
    let mut matching = Matching::new(Digits::ALL.0, |set| sets[set].0);
    (0..sets.len()).all(|set| matching.add(set)).then_some(())?;
    let (dealt, holders) = (Digits::ALL - Digits(matching.free), matching.holders);
    let with_set = move |digit: Digit| (digit, holders[usize::from(digit) - 1].into());
    Some(dealt.iter().map(with_set))
}

/// Whether each of `sets` can have a digit of its own.
pub(super) fn can_deal(sets: &[Digits]) -> bool {
    some_deal(sets).is_some()
}

/// Leaves each of `sets` the digits that it gets in some deal of one digit to each set, where
/// there are as many digits among them as sets. False if there is no deal.
pub(super) fn deal(sets: &mut [Digits]) -> bool {
    let Some(held) = some_deal(sets) else {
        return false;
    };
    let digits: Digits = sets.iter().copied().collect();
    // A set may take another's digit if a chain of swaps leads from that digit to its own.
    let mut reach = [Digits::NONE; SLOTS];
    for (digit, holder) in held.clone() {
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
    for (own, holder) in held {
        let leads_back = |&digit: &Digit| reach[usize::from(digit)].contains(own);
        sets[holder] = sets[holder].iter().filter(leads_back).collect();
    }
    true
}
