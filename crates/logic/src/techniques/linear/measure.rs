//! What an argument adds up.

use crate::derived::Derived;
use crate::techniques::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    /// The digits themselves.
    Total,
    /// One for each cell that holds one of these digits.
    Count(Digits),
}

/// By digit, its measure.
pub(super) type Amounts = [u8; u32::BITS as usize];

impl Measure {
    #[inline]
    pub fn of(self, digit: Digit) -> i64 {
        match self {
            Self::Total => digit.into(),
            Self::Count(class) => class.contains(digit).into(),
        }
    }

    #[inline]
    pub fn by_digit(self) -> Amounts {
        std::array::from_fn(|digit| match self {
            Self::Total => digit as u8,
            Self::Count(class) => (class.0 << 1 >> digit & 1) as u8,
        })
    }

    /// Of one of each of `digits`.
    pub fn of_all(self, digits: Digits) -> i64 {
        match self {
            Self::Total => digits.iter().map(i64::from).sum(),
            Self::Count(class) => (digits & class).len() as i64,
        }
    }

    /// What the equation's cells come to, if it holds in this measure.
    pub fn of_derived(self, derived: &Derived, position: &Position) -> Option<i64> {
        match self {
            Self::Total => Some(derived.equation.total),
            Self::Count(class) => {
                Some(derived.surplus(position.setting.model)? * class.len() as i64)
            }
        }
    }

    /// The most by which two digits differ.
    pub fn widest(self, state: &State) -> i64 {
        let (least, most) = self.range(state.topology.all_digits());
        most - least
    }

    /// The least and the most of one cell.
    #[inline]
    pub fn range(self, options: Digits) -> (i64, i64) {
        match self {
            Self::Total => {
                let ends = [options.lowest(), options.highest()];
                ends.map(|end| i64::from(end.unwrap_or(0))).into()
            }
            Self::Count(class) => (
                options.is_subset(class).into(),
                options.intersects(class).into(),
            ),
        }
    }

    /// The one of `digits` for which `sign` times the measure is least.
    pub fn cheapest_of(self, sign: i64, digits: Digits) -> Option<Digit> {
        match (self, sign > 0) {
            (Self::Total, true) => digits.lowest(),
            (Self::Total, false) => digits.highest(),
            (Self::Count(class), true) => (digits - class).lowest().or(digits.lowest()),
            (Self::Count(class), false) => (digits & class).lowest().or(digits.lowest()),
        }
    }
}

/// The sets of digits that people count: each digit, the highest and the lowest few, odd digits,
/// the middle third, the two ends and the remainders by three.
pub(super) fn classes(highest: Digit) -> Vec<Digits> {
    let all = Digits::up_to(highest);
    let those = |test: &dyn Fn(Digit) -> bool| all.iter().filter(|&digit| test(digit)).collect();
    let mut classes: Vec<Digits> = all.iter().map(Digits::only).collect();
    for count in 2..=highest / 2 {
        classes.push(Digits::up_to(count));
        classes.push(all - Digits::up_to(highest - count));
    }
    classes.push(those(&|digit| digit % 2 == 0));
    classes.push(those(&|digit| (digit - 1) * 3 / highest == 1));
    classes.push(those(&|digit| digit == 1 || digit == highest));
    classes.extend((0..3).map(|rest| those(&|digit| digit % 3 == rest)));
    let mut seen = vec![Digits::NONE, all];
    classes.retain(|&class| {
        let is_new = !seen.contains(&class);
        seen.extend([class, all - class]);
        is_new
    });
    classes
}
