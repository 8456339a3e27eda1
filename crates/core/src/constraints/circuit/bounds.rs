//! What a gate does to numbers that are only known to lie in a range.

use super::operation::{ONE, ZERO};
use super::{Meanings, Operation, Value, meaning};
use crate::base::Digits;
use crate::expression::Number;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The least and the most that it can be; `None` if it is surely absent.
    pub range: Option<[Number; 2]>,
    pub may_be_absent: bool,
}

impl Bounds {
    pub fn exactly(value: Value) -> Self {
        Self {
            range: value.map(|number| [number; 2]),
            may_be_absent: value.is_none(),
        }
    }

    /// Of a variable that has one of `symbols`.
    pub fn of_symbols(symbols: Digits, meanings: &Meanings) -> Self {
        let each = (1..).zip(meanings.iter());
        let numbers = each.filter(|&(symbol, _)| symbols.contains(symbol));
        let mut numbers = numbers.map(|(_, &number)| number);
        let present = numbers.clone().flatten();
        let range = meaning(present.clone().min()).zip(meaning(present.max()));
        Self {
            range: range.map(Into::into),
            may_be_absent: range.is_none() || numbers.any(|number| number.is_none()),
        }
    }

    /// Its value, if it can have only one.
    pub fn known(&self) -> Option<Value> {
        match self.range {
            None => Some(None),
            Some([least, most]) => {
                (least.into_raw() == most.into_raw() && !self.may_be_absent).then_some(Some(least))
            }
        }
    }

    pub fn may_hold(&self) -> bool {
        self.range.is_some_and(|[_, most]| *most.numer() != 0)
    }

    fn may_fail(&self) -> bool {
        self.may_be_absent || self.range.is_some_and(|[least, _]| *least.numer() == 0)
    }

    fn truth(may_hold: bool, may_fail: bool) -> Self {
        let least = if may_fail { ZERO } else { ONE };
        Self {
            range: Some([least, if may_hold { ONE } else { least }]),
            may_be_absent: false,
        }
    }

    fn or(self, other: Self) -> Self {
        let hull = |(a, b): ([Number; 2], [Number; 2])| [a[0].min(b[0]), a[1].max(b[1])];
        let both = self.range.zip(other.range).map(hull);
        Self {
            range: both.or(self.range).or(other.range),
            may_be_absent: self.may_be_absent || other.may_be_absent,
        }
    }

    /// Exact if the operands are known. `limit` is a size that the result cannot pass.
    pub fn after(operation: Operation, [a, b, c]: [&Self; 3], limit: i128) -> Self {
        if let (Some(a), Some(b), Some(c)) = (a.known(), b.known(), c.known()) {
            return Self::exactly(operation.apply([a, b, c]));
        }
        match operation {
            Operation::Not => Self::truth(a.may_fail(), a.may_hold()),
            Operation::And => {
                Self::truth(a.may_hold() && b.may_hold(), a.may_fail() || b.may_fail())
            }
            Operation::Or => {
                Self::truth(a.may_hold() || b.may_hold(), a.may_fail() && b.may_fail())
            }
            Operation::Defined => Self::truth(a.range.is_some(), a.may_be_absent),
            Operation::If if !a.may_fail() => *b,
            Operation::If if !a.may_hold() => *c,
            Operation::If => b.or(*c),
            Operation::Otherwise if !a.may_be_absent => *a,
            Operation::Otherwise => Self {
                may_be_absent: b.may_be_absent,
                ..a.or(*b)
            },
            _ => Self::after_strict(operation, a, b, limit),
        }
    }

    /// For the operations that an absent operand makes absent, or false.
    fn after_strict(operation: Operation, a: &Self, b: &Self, limit: i128) -> Self {
        let Some((first, second)) = a.range.zip(b.range) else {
            return Self::exactly(operation.apply([None; 3]));
        };
        let may_be_absent = a.may_be_absent || b.may_be_absent;
        if operation.is_test() {
            let (may_hold, may_fail) = compare(operation, first, second);
            return Self::truth(may_hold, may_fail || may_be_absent);
        }
        let is_partial = match operation {
            Operation::Divide | Operation::Quotient | Operation::Remainder => has_zero(second),
            Operation::Power => second != [second[0].floor().max(ZERO); 2],
            _ => false,
        };
        let widest = [-limit, limit].map(Number::from_integer);
        Self {
            range: Some(range(operation, first, second).unwrap_or(widest)),
            may_be_absent: may_be_absent || is_partial,
        }
    }
}

fn has_zero([least, most]: [Number; 2]) -> bool {
    least <= ZERO && ZERO <= most
}

/// Whether the test may hold, and whether it may fail.
fn compare(test: Operation, a: [Number; 2], b: [Number; 2]) -> (bool, bool) {
    let may_equal = a[0] <= b[1] && b[0] <= a[1];
    let may_differ = a[0] != b[1] || a[1] != b[0];
    match test {
        Operation::Equal => (may_equal, may_differ),
        Operation::Differ => (may_differ, may_equal),
        Operation::Less => (a[0] < b[1], a[1] >= b[0]),
        Operation::AtMost => (a[0] <= b[1], a[1] > b[0]),
        _ => (true, true),
    }
}

fn range(operation: Operation, a: [Number; 2], b: [Number; 2]) -> Option<[Number; 2]> {
    use Operation::*;
    let at = |first: usize, second: usize| operation.calculate(a[first], b[second]);
    let corners = || {
        let all = [at(0, 0)?, at(0, 1)?, at(1, 0)?, at(1, 1)?].into_iter();
        Some([all.clone().min()?, all.max()?])
    };
    match operation {
        Add | Min | Max => Some([at(0, 0)?, at(1, 1)?]),
        Subtract => Some([at(0, 1)?, at(1, 0)?]),
        Multiply => corners(),
        Divide | Quotient if !has_zero(b) => corners(),
        Power if a[0] >= ONE => corners(),
        Abs if has_zero(a) => Some([ZERO, corners()?[1]]),
        Abs => corners(),
        Remainder => Some([ZERO, b[1].max(-b[0])]),
        _ => None,
    }
}
