//! Ranges of whole numbers and of measures, as a spec writes them.

use serde_json::Value;

use pencilmark_core::base::{Error, Rng};
use pencilmark_core::puzzle::fields::{Fields, array_of, expected};
use pencilmark_core::puzzle::{Under, require, whole_number};

/// Far above any count on a board, and low enough to add and multiply freely.
const OPEN: usize = 1 << 15;

/// Whole numbers from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub min: usize,
    pub max: usize,
}

impl Span {
    pub const ANY: Self = Self::new(0, OPEN);

    pub const fn new(min: usize, max: usize) -> Self {
        Self { min, max }
    }

    pub const fn at_least(min: usize) -> Self {
        Self::new(min, OPEN)
    }

    /// `n`, or `[min, max]` with `null` for no maximum.
    pub fn read(value: &Value) -> Result<Self, Error> {
        let (min, max) = match value {
            Value::Number(_) => (whole_number(value)?, whole_number(value)?),
            Value::Array(_) => {
                let [min, max] = array_of(value, Ok)?;
                let max = (!max.is_null()).then(|| whole_number(max).under(1));
                let min = whole_number(min).under(0)?;
                (min, max.transpose()?.unwrap_or(usize::MAX))
            }
            _ => return Err(expected("a number or [min, max]", value)),
        };
        require!(min <= max, "the minimum {min} is above the maximum {max}");
        Ok(Self::new(min.min(OPEN), max.min(OPEN)))
    }

    pub const fn is_open(self) -> bool {
        self.max == OPEN
    }

    pub const fn is_empty(self) -> bool {
        self.min > self.max
    }

    pub const fn contains(self, number: usize) -> bool {
        self.min <= number && number <= self.max
    }

    pub fn within(self, other: Self) -> Self {
        Self::new(self.min.max(other.min), self.max.min(other.max))
    }

    pub fn nearest(self, number: usize) -> usize {
        number.min(self.max).max(self.min)
    }

    pub fn draw(self, rng: &mut Rng) -> usize {
        self.min + rng.below((self.max + 1).saturating_sub(self.min))
    }
}

/// Measures from `min` to `max`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Interval {
    pub min: f64,
    pub max: f64,
}

impl Interval {
    /// A number, `[min, max]` or `{"min", "max"}`; a bound that is absent or `null` is open.
    pub fn read(value: &Value) -> Result<Self, Error> {
        let bound = |value: &Value| (!value.is_null()).then(|| measure(value)).transpose();
        let [min, max] = match value {
            Value::Number(_) => [bound(value)?; 2],
            Value::Array(_) => array_of(value, bound)?,
            Value::Object(_) => {
                let mut fields = Fields::of(value)?;
                let min = fields.optional("min", measure)?;
                let max = fields.optional("max", measure)?;
                fields.finish()?;
                [min, max]
            }
            _ => return Err(expected("[min, max]", value)),
        };
        let (min, max) = (min.unwrap_or(0.0), max.unwrap_or(f64::INFINITY));
        let is_ordered = min <= max;
        require!(is_ordered, "the minimum {min} is above the maximum {max}");
        Ok(Self { min, max })
    }

    pub fn within(self, other: Self) -> Self {
        Self {
            min: self.min.max(other.min),
            max: self.max.min(other.max),
        }
    }

    /// Whether a card, whose numbers are positive and have one decimal, can fall inside.
    pub fn holds_a_tenth(self) -> bool {
        let tenths = (self.min * 10.0).floor().max(1.0);
        let near = [tenths / 10.0, (tenths + 1.0) / 10.0];
        (near.iter()).any(|number| (self.min..=self.max).contains(number))
    }
}

fn measure(value: &Value) -> Result<f64, Error> {
    let number = value.as_f64().filter(|&number| number >= 0.0);
    number.ok_or_else(|| expected("a number, 0 or more", value))
}
