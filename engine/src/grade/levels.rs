//! A publisher's own scale: named ranges of difficulty or of time.

use std::ops::Bound;

use serde::{Deserialize, Serialize};

use pencilmark_core::base::Error;

pub(super) const MOST_LEVELS: usize = 50;
const LONGEST_NAME: usize = 200;

/// Named levels, the easiest first. Every graded puzzle falls in exactly one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(try_from = "Unchecked")]
pub struct Levels {
    by: Measure,
    /// Their limits rise, and only the last has none.
    levels: Vec<Level>,
}

/// The number on a card that decides its level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Measure {
    Difficulty,
    /// In minutes.
    Time,
}

/// One level of a publisher's scale.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(deny_unknown_fields)]
pub struct Level {
    pub name: String,
    /// The highest difficulty or time that is still of this level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub up_to: Option<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "an object with 'by' and 'levels'")]
struct Unchecked {
    by: Measure,
    levels: Vec<Level>,
}

impl TryFrom<Unchecked> for Levels {
    type Error = Error;

    fn try_from(Unchecked { by, levels }: Unchecked) -> Result<Self, Error> {
        Self::new(by, levels)
    }
}

impl Levels {
    /// Fails unless the names differ, the limits rise, and only the last level has no limit.
    pub fn new(by: Measure, levels: Vec<Level>) -> Result<Self, Error> {
        if !(1..=MOST_LEVELS).contains(&levels.len()) {
            let message = format!("there must be from 1 to {MOST_LEVELS} levels");
            return Err(Error::format(message));
        }
        for (index, level) in levels.iter().enumerate() {
            if let Some(fault) = level.fault(&levels[..index], index + 1 == levels.len()) {
                return Err(Error::format(format!("level {} {fault}", index + 1)));
            }
        }
        Ok(Self { by, levels })
    }

    pub fn by(&self) -> Measure {
        self.by
    }

    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The name of the level that holds this difficulty or time.
    pub fn name_of(&self, value: f64) -> &str {
        let is_below = |level: &Level| level.up_to.is_some_and(|limit| limit < value);
        &self.levels[self.levels.partition_point(is_below)].name
    }

    /// The difficulties or times of the level with this name.
    pub fn range_of(&self, name: &str) -> Option<(Bound<f64>, Bound<f64>)> {
        let index = self.levels.iter().position(|level| level.name == name)?;
        let above = self.levels[..index].last().and_then(|level| level.up_to);
        Some((
            above.map_or(Bound::Unbounded, Bound::Excluded),
            (self.levels[index].up_to).map_or(Bound::Unbounded, Bound::Included),
        ))
    }
}

impl Level {
    fn fault(&self, earlier: &[Self], is_last: bool) -> Option<String> {
        if self.name.trim().is_empty() || self.name.chars().count() > LONGEST_NAME {
            return Some(format!("needs a name of 1 to {LONGEST_NAME} characters"));
        }
        if earlier.iter().any(|level| level.name == self.name) {
            return Some("has the name of an earlier one".to_owned());
        }
        let floor = earlier.last().and_then(|level| level.up_to).unwrap_or(0.0);
        match self.up_to {
            None if is_last => None,
            Some(_) if is_last => Some("is the last, so it must have no 'up_to'".to_owned()),
            Some(limit) if limit > floor && limit.is_finite() => None,
            _ => Some(format!("needs an 'up_to' above {floor}")),
        }
    }
}
