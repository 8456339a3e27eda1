//! The numbers behind difficulty and time, and which set of them this process grades with by default.

use std::ops::RangeInclusive;
use std::sync::{LazyLock, OnceLock};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::work::Work;
use pencilmark_core::base::{Error, Place};

/// Raise it whenever any card may change.
pub(in crate::grade) const VERSION: &str = "2";

const FORMAT_VERSION: u32 = 1;

/// Within these, every difficulty and time is finite.
const USUAL_RANGE: RangeInclusive<f64> = 1e-6..=1e6;
const EXPONENT_RANGE: RangeInclusive<f64> = 1e-6..=5.0;

static BUILT_IN: LazyLock<Parameters> = LazyLock::new(|| {
    Parameters::read(include_str!("parameters.json")).expect("every test of a card reads this file")
});

/// With the grader's version under them.
static IN_USE: OnceLock<(Parameters, String)> = OnceLock::new();

/// The numbers behind a card's `difficulty` and `time`. It serialises as a parameter file.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Parameters {
    format: Format,
    format_version: u32,
    pub(super) fitted: Fitted,
    /// Stands in for `fitted` on puzzles with clues, so that times of one kind of puzzle alone
    /// leave the other kind as it was.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) variants: Option<Fitted>,
    pub(super) priors: Priors,
}

#[cfg(feature = "openapi")]
impl utoipa::PartialSchema for Parameters {
    fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
        utoipa::openapi::ObjectBuilder::new()
            .description(Some("A parameter file. Send it back as it was given."))
            .additional_properties(Some(
                utoipa::openapi::schema::AdditionalProperties::FreeForm(true),
            ))
            .into()
    }
}

#[cfg(feature = "openapi")]
impl utoipa::ToSchema for Parameters {}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "pencilmark-parameters")]
    Parameters,
}

/// What players' times settle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Fitted {
    /// What a search finds by other means, in box singles on offer.
    pub stray_luck: f64,
    /// How readily a hidden single outside a box is seen, where one in a box is 1.
    pub line_single: f64,
    pub naked_single: f64,
    /// The weight of searching in the difficulty, which keeps a refit on the same scale.
    pub search_weight: f64,
    /// The effort of writing one digit.
    pub entry: f64,
    /// The weight of patterns in the time.
    pub pattern_time: f64,
    /// Time grows as this power of effort.
    pub growth: f64,
    /// The time of a 9×9 puzzle with an effort of 1.
    pub minutes: f64,
    #[serde(default = "built_in_clue_times")]
    pub clues: ClueTimes,
}

/// How long clues take. Times are in units of [`Fitted::minutes`].
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ClueTimes {
    /// The time of steps on clues that have an effort of 1.
    pub time: f64,
    /// That time grows as this power of their effort.
    pub growth: f64,
    /// How much of that effort each digit that comes straight from a clue makes up for.
    pub direct_digit: f64,
    /// What each technique of a variant's route adds.
    pub new_technique: f64,
}

// A file may leave out the numbers for clues, as those of release 0.1 do.
fn built_in_clue_times() -> ClueTimes {
    BUILT_IN.fitted.clues
}

fn built_in_clue_prices() -> CluePrices {
    BUILT_IN.priors.clues
}

/// What a fit keeps, so that published puzzles stay where the scale has them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Priors {
    /// The effort of a step of size 1.
    pub pattern: f64,
    pub sizes: Sizes,
    /// Sizes and numbers of cases level off towards this.
    pub largest_size: f64,
    /// The effort of writing such notes in a whole empty 9×9 grid.
    pub some_notes: f64,
    pub all_notes: f64,
    #[serde(default = "built_in_clue_prices")]
    pub clues: CluePrices,
    /// What clues add to `stray_luck`, where they give a step for every empty cell.
    pub clue_guidance: f64,
    /// The time to take in a variant's rules, in units of [`Fitted::minutes`].
    pub reading_rules: f64,
    /// Points of difficulty for each factor of e in effort.
    pub scale_slope: f64,
    /// The effort below which the scale flattens out.
    pub scale_knee: f64,
    pub classic_spread: Spread,
    pub variant_spread: Spread,
}

/// The prices of steps that read clues.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct CluePrices {
    /// The effort for each house that a step rests on.
    pub step: f64,
    /// What a unit of its size counts for, where a house is 1.
    pub detail: f64,
    /// How much sooner steps are found for each foothold on a 9×9 grid.
    pub foothold: f64,
}

/// What each thing adds to the size of a step, where an empty cell adds 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Sizes {
    pub digit: f64,
    pub house: f64,
    pub rule: f64,
    pub link: f64,
    pub addend: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::grade) struct Spread {
    pub sigma_players: f64,
    pub sigma_model: f64,
}

impl Priors {
    pub fn spread(&self, work: &Work) -> Spread {
        if work.has_only_houses {
            self.classic_spread
        } else {
            self.variant_spread
        }
    }
}

impl Parameters {
    /// Reads the text of a parameter file.
    pub fn read(text: &str) -> Result<Self, Error> {
        let parameters: Self =
            serde_json::from_str(text).map_err(|error| Error::format(error.to_string()))?;
        parameters.validate().map(|()| parameters)
    }

    pub(crate) fn built_in() -> &'static Self {
        &BUILT_IN
    }

    /// The installed parameters, or else the built-in ones.
    pub fn in_use() -> &'static Self {
        &in_use().0
    }

    /// Makes these the parameters of every card in this process, generated ones included,
    /// unless its [options](crate::RateOptions::parameters) name others.
    ///
    /// It is an error once anything has been graded with others, so a process has one grader.
    pub fn install(self) -> Result<(), Error> {
        self.validate()?;
        let (installed, _) = IN_USE.get_or_init(|| (self, self.version()));
        if *installed != self {
            return Err(Error::not_supported("other parameters are already in use"));
        }
        Ok(())
    }

    fn version(&self) -> String {
        (self.hash()).map_or_else(|| VERSION.to_owned(), |hash| format!("{VERSION}+{hash}"))
    }

    /// The built-in parameters have none.
    pub(in crate::grade) fn hash(&self) -> Option<String> {
        let digest = || Sha256::digest(serde_json::to_string(self).unwrap_or_default());
        (*self != *BUILT_IN).then(|| format!("{:.12x}", digest()))
    }

    pub(super) fn for_variants(&self) -> &Fitted {
        self.variants.as_ref().unwrap_or(&self.fitted)
    }

    pub(super) fn fitted_for(&self, work: &Work) -> &Fitted {
        if work.has_only_houses {
            &self.fitted
        } else {
            self.for_variants()
        }
    }

    pub(in crate::grade) fn validate(&self) -> Result<(), Error> {
        if self.format_version != FORMAT_VERSION {
            return Err(Error::format(format!(
                "format_version must be {FORMAT_VERSION}"
            )));
        }
        check_numbers(&json!(self.fitted), "/fitted")?;
        check_numbers(&json!(self.for_variants()), "/variants")?;
        check_numbers(&json!(self.priors), "/priors")
    }
}

fn check_numbers(value: &Value, pointer: &str) -> Result<(), Error> {
    if let Value::Object(entries) = value {
        let mut entries = entries.iter();
        return entries
            .try_for_each(|(key, value)| check_numbers(value, &format!("{pointer}/{key}")));
    }
    let is_exponent = pointer.ends_with("/growth") || pointer.contains("/sigma_");
    let range = if is_exponent {
        EXPONENT_RANGE
    } else {
        USUAL_RANGE
    };
    if value.as_f64().is_some_and(|number| range.contains(&number)) {
        return Ok(());
    }
    let message = format!(
        "{pointer} must be a number from {} to {}",
        range.start(),
        range.end()
    );
    Err(Error::format(message).at(Place::Pointer(pointer.to_owned())))
}

fn in_use() -> &'static (Parameters, String) {
    IN_USE.get_or_init(|| (*BUILT_IN, BUILT_IN.version()))
}

/// Changes whenever any card may change. Numbers are comparable only within one version.
///
/// Under [installed](Parameters::install) parameters it ends in `+` and a hash of them.
pub fn grader_version() -> &'static str {
    &in_use().1
}
