//! How large the numerator and the denominator of a gate's number can get.

use super::{Bounds, Operation, Value};
use crate::expression::LARGEST_NUMBER;

/// Up to here a test for a prime takes a microsecond or two.
const LARGEST_PRIME_TEST: u128 = 10_u128.pow(10);

#[derive(Clone, Copy, Debug)]
pub(super) struct Size {
    /// Without its sign. It also bounds the number itself.
    pub numerator: u128,
    denominator: u128,
}

impl Size {
    const TRUTH: Self = Self::integer(1);

    pub const fn integer(numerator: u128) -> Self {
        Self {
            numerator,
            denominator: 1,
        }
    }

    pub fn of(value: Value) -> Self {
        value.map_or(Self::TRUTH, |number| Self {
            numerator: number.numer().unsigned_abs(),
            denominator: number.denom().unsigned_abs(),
        })
    }

    pub fn is_integer(self) -> bool {
        self.denominator == 1
    }

    /// `None` if the result, or a number on the way to it, could pass the limit. `second` are
    /// the bounds of the second operand.
    pub fn after(operation: Operation, [a, b, c]: [Self; 3], second: &Bounds) -> Option<Self> {
        use Operation::*;
        let wider = |a: Self, b: Self| {
            (
                a.numerator.max(b.numerator),
                a.denominator.max(b.denominator),
            )
        };
        let crossed = || {
            let x = within_limit(a.numerator.checked_mul(b.denominator))?;
            let y = within_limit(b.numerator.checked_mul(a.denominator))?;
            Some((x, y, a.denominator.checked_mul(b.denominator)?))
        };
        let (numerator, denominator) = match operation {
            Prime if a.numerator > LARGEST_PRIME_TEST => return None,
            _ if operation.is_test() => return Some(Self::TRUTH),
            If => wider(b, c),
            Otherwise => wider(a, b),
            Add | Subtract => crossed().map(|(x, y, both)| (x + y, both))?,
            Multiply => (a.numerator.checked_mul(b.numerator)?, crossed()?.2),
            Divide => crossed().map(|(x, y, _)| (x, y.max(1)))?,
            Quotient => (crossed()?.0 + 1, 1),
            Remainder => crossed().map(|(_, y, both)| (y, both))?,
            Power => crossed().and(a.raised(second))?,
            _ => crossed().map(|_| wider(a, b))?,
        };
        Some(Self {
            numerator: within_limit(Some(numerator))?,
            denominator: within_limit(Some(denominator))?,
        })
    }

    fn raised(self, exponent: &Bounds) -> Option<(u128, u128)> {
        let [least, most] = exponent
            .range
            .unwrap_or_default()
            .map(|end| end.to_integer());
        let raise = |base: u128, times: i128| {
            let times = u32::try_from(times.max(0)).unwrap_or(u32::MAX);
            base.max(1).checked_pow(times)
        };
        let (above, below) = (self.numerator, self.denominator);
        Some((
            raise(above, most)?.max(raise(below, -least)?),
            raise(below, most)?.max(raise(above, -least)?),
        ))
    }
}

fn within_limit(number: Option<u128>) -> Option<u128> {
    number.filter(|&number| number <= LARGEST_NUMBER)
}
