//! The `sudoku-grade` document.

use std::collections::BTreeMap;

use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::checks::Issue;
use super::contains::Contained;
use super::effort::{Parameters, VERSION, grader_version};
use super::outline::OutlineEntry;
use super::rounds::FogReport;
use super::steps::Step;
use super::symmetry::Symmetry;
use super::times::{TimeDistribution, as_percentile_keys};
use pencilmark_core::puzzle::Description;
use pencilmark_logic::Band;
use pencilmark_se::SeRating;

/// How hard a puzzle is, how long it takes and what it needs.
///
/// A key is present only if it was asked for, or is a default and no `fields` were named.
/// The keys `time_p1` to `time_p99` hold the minutes within which that percentage of players
/// finish, or null if the band is `Unknown`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Card {
    /// Always `sudoku-grade`.
    pub format: &'static str,
    /// Always 1.
    pub format_version: u32,
    pub grader: Grader,
    /// How hard the steps are to find, whatever the board's size. Null if the band is `Unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub difficulty: Option<Option<f64>>,
    /// The median solver's minutes. Null if the band is `Unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<Option<f64>>,
    /// The mean of players' minutes. Null if the band is `Unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time_mean: Option<Option<f64>>,
    /// By percentage: the keys `time_p1` to `time_p99`.
    #[serde(flatten, serialize_with = "as_percentile_keys")]
    #[cfg_attr(feature = "openapi", schema(value_type = BTreeMap<String, Option<f64>>))]
    pub time_percentiles: BTreeMap<u8, Option<f64>>,
    /// Null if the band is `Unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<TimeDistribution>))]
    pub time_dist: Option<Option<TimeDistribution>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(schema_with = band_schema))]
    pub band: Option<CardBand>,
    /// The band as a number from 0 to 6. Null if it is `Unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub band_index: Option<Option<usize>>,
    /// With the option `levels`, the name of the puzzle's level. Null if the band is `Unknown`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<Option<String>>,
    /// Present and true on a variant whose route tests cases: a cleaner idea may exist, so it may
    /// be easier than graded. It comes with any key that is worked out from the route.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub upper_bound: bool,
    /// Present and true if some of the puzzle's rules were proposed by `infer`, and not read exactly.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(feature = "openapi", schema(required = false))]
    pub inferred: bool,
    /// The techniques that a solver meets, the easiest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub contains: Option<Vec<Contained>>,
    /// The number of the step that no allowed technique could make.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub stopped_at_step: Option<usize>,
    /// How the solve went, if the puzzle has fog. It comes with any key that is worked out from
    /// the route.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub fog: Option<FogReport>,
    /// Why a puzzle with fog has no grade.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub reason: Option<String>,
    /// False if time ran out before everything that was asked for was worked out.
    pub completed: bool,
    /// What the publishing checks found.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub issues: Option<Vec<Issue>>,
    /// Whether any issue is a reject.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub reject: Option<bool>,
    /// Whether any issue is a warning.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub warning: Option<bool>,
    /// The puzzle's type and its rules in words.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub describe: Option<Description>,
    /// The Sudoku Explainer 1.2.1 rating. Null unless the puzzle is a 9x9 classic.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub se: Option<Option<SeRating>>,
    /// Every symmetry of the givens' positions.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub symmetry: Option<Vec<Symmetry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub steps: Option<Vec<Step>>,
    /// The solve as a person would write it up. Its entries cover the `steps` in order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub outline: Option<Vec<OutlineEntry>>,
    /// Wall-clock seconds: the one key that differs between two runs.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub elapsed: Option<f64>,
}

impl Default for Card {
    fn default() -> Self {
        Self {
            format: "sudoku-grade",
            format_version: 1,
            grader: Grader::with(Parameters::in_use()),
            difficulty: None,
            time: None,
            time_mean: None,
            time_percentiles: BTreeMap::new(),
            time_dist: None,
            band: None,
            band_index: None,
            level: None,
            upper_bound: false,
            inferred: false,
            contains: None,
            stopped_at_step: None,
            fog: None,
            reason: None,
            completed: true,
            issues: None,
            reject: None,
            warning: None,
            describe: None,
            se: None,
            symmetry: None,
            steps: None,
            outline: None,
            elapsed: None,
        }
    }
}

/// Whose model the numbers come from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Grader {
    pub name: &'static str,
    pub version: &'static str,
    /// A hash of the card's own parameters, if they are not those of the process. In JSON it ends
    /// `version`, after a `+`.
    #[cfg_attr(feature = "openapi", schema(ignore))]
    pub parameters_hash: Option<String>,
}

impl Grader {
    pub(super) fn with(parameters: &Parameters) -> Self {
        let (version, parameters_hash) = if parameters == Parameters::in_use() {
            (grader_version(), None)
        } else {
            (VERSION, parameters.hash())
        };
        Self {
            name: "pencilmark-rs",
            version,
            parameters_hash,
        }
    }
}

impl Serialize for Grader {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = serializer.serialize_struct("Grader", 2)?;
        keys.serialize_field("name", self.name)?;
        match &self.parameters_hash {
            Some(hash) => keys.serialize_field("version", &format!("{}+{hash}", self.version))?,
            None => keys.serialize_field("version", self.version)?,
        }
        keys.end()
    }
}

/// A puzzle's band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardBand {
    Known(Band),
    /// The time or the allowed techniques ran out before the grid was full.
    Unknown,
}

impl CardBand {
    /// The name on a card.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Known(band) => band.name(),
            Self::Unknown => "Unknown",
        }
    }
}

impl Serialize for CardBand {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

#[cfg(feature = "openapi")]
fn band_schema() -> utoipa::openapi::Object {
    let known = Band::ALL.map(CardBand::Known).into_iter();
    let names = known.chain([CardBand::Unknown]).map(CardBand::name);
    utoipa::openapi::ObjectBuilder::new()
        .schema_type(utoipa::openapi::Type::String)
        .description(Some(
            "What a solver must know: the band of the hardest step.",
        ))
        .enum_values(Some(names))
        .build()
}
