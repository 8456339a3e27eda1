//! The classes that players sort digits into.

use crate::logic::techniques::prelude::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Class {
    pub digits: Digits,
    /// "odd" or "low", if there is a word for it.
    pub name: Option<&'static str>,
}

impl Class {
    pub fn named(name: &'static str, digits: Digits) -> Self {
        Self {
            digits,
            name: Some(name),
        }
    }

    /// "odd", "low (1, 2 or 3)" or "1, 4 or 7", to follow "is".
    pub fn told(self, words: &Words) -> String {
        let digits = words.digits_or(self.digits);
        match self.name {
            Some(name @ ("odd" | "even")) => name.to_string(),
            Some(name) => format!("{name} ({digits})"),
            None => digits,
        }
    }
}

/// The two halves of the digits. A middle digit is in neither.
pub(super) fn low_and_high(highest: Digit) -> [Digits; 2] {
    let high = Digits::up_to(highest) - Digits::up_to(highest.div_ceil(2));
    [Digits::up_to(highest / 2), high]
}

pub(super) fn odd_and_even(highest: Digit) -> [Class; 2] {
    let odd: Digits = (1..=highest).step_by(2).collect();
    let even = Digits::up_to(highest) - odd;
    [Class::named("odd", odd), Class::named("even", even)]
}
