//! What a gate does to numbers that are known.

use super::Value;
use crate::expression::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operation {
    Add,
    Subtract,
    Multiply,
    Divide,
    Quotient,
    Remainder,
    Power,
    Min,
    Max,
    Abs,
    Equal,
    Differ,
    Less,
    AtMost,
    IsInteger,
    Odd,
    Even,
    Prime,
    Defined,
    Not,
    And,
    Or,
    /// The first, or the second if the first is absent.
    Otherwise,
    If,
}

/// As much of a gate's value as it takes to see that another gate is needless.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Known {
    Nothing,
    Absent,
    Zero,
    One,
    Other,
}

impl Known {
    pub fn of(value: Value) -> Self {
        match value.map(Number::into_raw) {
            None => Self::Absent,
            Some((0, _)) => Self::Zero,
            Some((1, 1)) => Self::One,
            Some(_) => Self::Other,
        }
    }
}

pub(super) const ZERO: Number = Number::new_raw(0, 1);
pub(super) const ONE: Number = Number::new_raw(1, 1);

pub(super) fn is_true(value: Value) -> bool {
    value.is_some_and(|number| *number.numer() != 0)
}

impl Operation {
    /// Whether it gives a condition, which is never absent.
    pub(super) fn is_test(self) -> bool {
        use Operation::*;
        matches!(
            self,
            Equal | Differ | Less | AtMost | IsInteger | Odd | Even | Prime
        ) || matches!(self, Defined | Not | And | Or)
    }

    pub(super) fn apply(self, [a, b, c]: [Value; 3]) -> Value {
        let both = a.zip(b);
        let integer = a.filter(Number::is_integer).map(|a| *a.numer());
        let holds = match self {
            Self::Equal => both.is_some_and(|(a, b)| a.into_raw() == b.into_raw()),
            Self::Differ => both.is_some_and(|(a, b)| a.into_raw() != b.into_raw()),
            Self::Less => both.is_some_and(|(a, b)| a < b),
            Self::AtMost => both.is_some_and(|(a, b)| a <= b),
            Self::IsInteger => integer.is_some(),
            Self::Odd => integer.is_some_and(|integer| integer & 1 == 1),
            Self::Even => integer.is_some_and(|integer| integer & 1 == 0),
            Self::Prime => integer.is_some_and(is_prime),
            Self::Defined => a.is_some(),
            Self::Not => !is_true(a),
            Self::And => is_true(a) && is_true(b),
            Self::Or => is_true(a) || is_true(b),
            Self::Otherwise => return a.or(b),
            Self::If => return if is_true(a) { b } else { c },
            _ => return both.and_then(|(a, b)| self.calculate(a, b)),
        };
        Some(if holds { ONE } else { ZERO })
    }

    pub(super) fn calculate(self, a: Number, b: Number) -> Value {
        // Over one denominator. Nearly all numbers are integers, which need no reducing.
        let (x, y) = (a.numer() * b.denom(), b.numer() * a.denom());
        let over_both = |numerator| match a.denom() * b.denom() {
            1 => Number::from_integer(numerator),
            denominator => Number::new(numerator, denominator),
        };
        Some(match self {
            Self::Add => over_both(x + y),
            Self::Subtract => over_both(x - y),
            Self::Multiply => over_both(a.numer() * b.numer()),
            Self::Divide | Self::Quotient | Self::Remainder if y == 0 => return None,
            Self::Divide => Number::new(x, y),
            Self::Quotient => Number::from_integer((x * y.signum()).div_euclid(y.abs())),
            Self::Remainder => over_both(x.rem_euclid(y)),
            Self::Power => return power(a, b),
            Self::Min => a.min(b),
            Self::Max => a.max(b),
            Self::Abs => a.max(-a),
            _ => return None,
        })
    }

    /// The operand that is the result, if what is known of the first two leaves just one that matters.
    #[inline]
    pub(super) fn shortcut(self, first: Known, second: Known) -> Option<usize> {
        use Known::*;
        match (self, first, second) {
            (Self::If | Self::Otherwise, Nothing, _) => None,
            (Self::If, Absent | Zero, _) => Some(2),
            (Self::If, ..) | (Self::Otherwise, Absent, _) => Some(1),
            (Self::Otherwise, ..) | (Self::And, Zero, _) | (Self::Or, One, _) => Some(0),
            (Self::And, _, Zero) | (Self::Or, _, One) => Some(1),
            (Self::And | Self::Multiply, _, One) | (Self::Or | Self::Add, _, Zero) => Some(0),
            (Self::And | Self::Multiply, One, _) | (Self::Or | Self::Add, Zero, _) => Some(1),
            _ => None,
        }
    }
}

fn power(base: Number, exponent: Number) -> Value {
    let times = exponent.is_integer().then(|| *exponent.numer())?;
    // Only 0, 1 and -1 get so far with a large exponent, and only its sign and parity matter.
    let times = i32::try_from(times).unwrap_or((times.signum() * 2 + times % 2) as i32);
    (base != ZERO || times >= 0).then(|| base.pow(times))
}

fn is_prime(integer: i128) -> bool {
    u64::try_from(integer).is_ok_and(primal_check::miller_rabin)
}
