//! An expression with its lists unrolled: gates that each work out one number.
//!
//! A condition is 1 or 0. A circuit refuses any gate whose number could grow past the limit, so
//! the arithmetic on its gates cannot overflow.

mod bounds;
mod builder;
mod diagram;
mod formula;
mod operation;
mod size;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) use bounds::Bounds;
pub use builder::{Circuit, Excess};
pub use formula::Formula;
pub use operation::Operation;

use crate::base::Cell;
use crate::expression::Number;

/// `None` is absent.
pub type Value = Option<Number>;

/// What each symbol of a variable stands for, from symbol 1.
pub type Meanings = Arc<[Option<i64>]>;

/// The output of a gate: its index, which is above those of its operands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Wire(u32);

impl Wire {
    /// Every circuit starts with these three constants.
    pub const ABSENT: Self = Self(0);
    pub const ZERO: Self = Self(1);
    pub const ONE: Self = Self(2);
    pub const FALSE: Self = Self::ZERO;
    pub const TRUE: Self = Self::ONE;

    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Gate {
    Constant(Value),
    Input(Cell, Meanings),
    /// An operation with fewer than three operands has [`Wire::ZERO`] for the rest.
    Apply(Operation, [Wire; 3]),
}

/// A fraction's own hash divides, and an input's meanings are long.
impl Hash for Gate {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Constant(value) => value.map(Number::into_raw).hash(state),
            Self::Input(variable, _) => variable.hash(state),
            Self::Apply(operation, [a, b, c]) => (*operation as u8, a.0, b.0, c.0).hash(state),
        }
    }
}

fn meaning(number: Option<i64>) -> Value {
    number.map(|number| Number::from_integer(number.into()))
}
