//! What a caller can ask of a card.

use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::checks::Quality;
use super::effort::Parameters;
use super::levels::Levels;
use super::look_up::look_up;
use super::times::percent_of;
use pencilmark_core::base::{Error, Place};
use pencilmark_core::puzzle::Under;
use pencilmark_logic::{TechniqueId, TechniqueSet};

/// The options of a card. The time limit is not among them: it is the [`Budget`](crate::Budget).
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct RateOptions {
    /// The keys to work out, in place of `difficulty`, `time`, `band` and `contains`.
    #[serde(deserialize_with = "names")]
    pub fields: Option<Vec<String>>,
    /// Adds `steps`, with every level of explanation unless `explain` names some.
    pub steps: bool,
    /// Adds `se`, the Sudoku Explainer rating.
    pub se: bool,
    /// Adds `steps` with these levels of explanation: `notation`, `short`, `teach`.
    /// `true` stands for all three.
    #[serde(deserialize_with = "explanations")]
    pub explain: Option<Vec<String>>,
    /// Changes to the publishing checks, as in `{"trivial": {"limit": 0.5}}` or
    /// `"trivial.limit=0.5,trial.severity=off"`. Adds `issues`, `reject` and `warning` unless
    /// `fields` are named.
    pub quality: Option<Value>,
    /// Where no technique applies, stop with the band `Unknown` in place of trial and error.
    pub allow_guessing: bool,
    /// Whether to look for techniques that can stand in for those of `contains`.
    pub alternatives: bool,
    /// The only technique codes to try.
    #[serde(deserialize_with = "names")]
    pub techniques: Option<Vec<String>>,
    /// `human` or `computer`. Both give the same card.
    pub mode: Option<String>,
    /// Your own levels. Adds `level`.
    pub levels: Option<Levels>,
    /// The numbers behind `difficulty` and `time`, as a calibration gives them.
    pub parameters: Option<Parameters>,
}

impl Default for RateOptions {
    fn default() -> Self {
        Self {
            fields: None,
            steps: false,
            se: false,
            explain: None,
            quality: None,
            allow_guessing: false,
            alternatives: true,
            techniques: None,
            mode: None,
            levels: None,
            parameters: None,
        }
    }
}

impl RateOptions {
    /// The error that [`rate`](crate::rate) would give for these options, whatever the puzzle.
    pub fn validate(&self) -> Result<(), Error> {
        Request::new(self).map(|_| ())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Field {
    /// A key that every card has.
    Constant,
    Difficulty,
    Time,
    TimeMean,
    TimePercentile(u8),
    TimeDist,
    Band,
    BandIndex,
    Level,
    UpperBound,
    Contains,
    StoppedAtStep,
    Issues,
    Reject,
    Warning,
    Describe,
    Se,
    Symmetry,
    Steps,
    Outline,
    Elapsed,
}

const FIELDS: &[(&str, Field)] = &[
    ("format", Field::Constant),
    ("format_version", Field::Constant),
    ("grader", Field::Constant),
    ("completed", Field::Constant),
    ("difficulty", Field::Difficulty),
    ("time", Field::Time),
    ("time_mean", Field::TimeMean),
    // The others are read by `field_named`. This one is here to be suggested for a misspelling.
    ("time_p80", Field::TimePercentile(80)),
    ("time_dist", Field::TimeDist),
    ("band", Field::Band),
    ("band_index", Field::BandIndex),
    ("level", Field::Level),
    ("upper_bound", Field::UpperBound),
    ("contains", Field::Contains),
    ("stopped_at_step", Field::StoppedAtStep),
    ("issues", Field::Issues),
    ("reject", Field::Reject),
    ("warning", Field::Warning),
    ("describe", Field::Describe),
    ("se", Field::Se),
    ("symmetry", Field::Symmetry),
    ("steps", Field::Steps),
    ("outline", Field::Outline),
    ("elapsed", Field::Elapsed),
];

pub(super) const CHECK_FIELDS: [Field; 3] = [Field::Issues, Field::Reject, Field::Warning];
const DEFAULT_FIELDS: [Field; 4] = [Field::Difficulty, Field::Time, Field::Band, Field::Contains];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Level {
    Notation,
    Short,
    Teach,
}

impl Level {
    pub const ALL: [Self; 3] = [Self::Notation, Self::Short, Self::Teach];
}

const LEVELS: &[(&str, Level)] = &[
    ("notation", Level::Notation),
    ("short", Level::Short),
    ("teach", Level::Teach),
];

/// [`RateOptions`] with every name looked up.
pub(super) struct Request {
    fields: Vec<Field>,
    pub levels: Vec<Level>,
    pub allowed: TechniqueSet,
    pub alternatives: bool,
    pub quality: Quality,
    pub scale: Option<Levels>,
    pub parameters: Parameters,
}

impl Request {
    pub fn new(options: &RateOptions) -> Result<Self, Error> {
        if let Some(mode) = &options.mode {
            look_up("mode", "mode", mode, &[("human", ()), ("computer", ())])?;
        }
        let mut fields = match &options.fields {
            Some(names) => names
                .iter()
                .map(|name| field_named(name))
                .collect::<Result<_, _>>()?,
            None if options.quality.is_some() => [&DEFAULT_FIELDS[..], &CHECK_FIELDS].concat(),
            None => DEFAULT_FIELDS.to_vec(),
        };
        let levels = match &options.explain {
            Some(names) => look_up_all("explain", "level", names, LEVELS)?,
            None if options.steps => Level::ALL.to_vec(),
            None => Vec::new(),
        };
        if options.steps || !levels.is_empty() {
            fields.push(Field::Steps);
        }
        if options.se {
            fields.push(Field::Se);
        }
        if options.levels.is_some() {
            fields.push(Field::Level);
        } else if fields.contains(&Field::Level) {
            let error = Error::format("the field 'level' needs the option 'levels'");
            return Err(error.at(Place::Pointer("/fields".to_owned())));
        }
        if let Some(parameters) = &options.parameters {
            parameters.validate().under("parameters")?;
        }
        let mut allowed = allowed_techniques(options.techniques.as_deref())?;
        if options.allow_guessing {
            allowed = allowed.without(TechniqueId::TrialAndError);
        }
        let quality = options.quality.as_ref().map(Quality::read);
        Ok(Self {
            fields,
            levels,
            allowed,
            alternatives: options.alternatives,
            quality: quality.transpose()?.unwrap_or_default(),
            scale: options.levels.clone(),
            parameters: (options.parameters).unwrap_or_else(|| *Parameters::in_use()),
        })
    }

    pub fn wants(&self, field: Field) -> bool {
        self.fields.contains(&field)
    }

    /// A key's value, worked out only if it is wanted.
    pub fn give<T>(&self, field: Field, value: impl FnOnce() -> T) -> Option<T> {
        self.wants(field).then(value)
    }

    /// The percentages of the `time_pNN` keys that are wanted.
    pub fn percentiles(&self) -> impl Iterator<Item = u8> {
        self.fields.iter().filter_map(|field| match field {
            Field::TimePercentile(percent) => Some(*percent),
            _ => None,
        })
    }

    pub fn needs_effort(&self) -> bool {
        let priced = [
            Field::Difficulty,
            Field::Time,
            Field::TimeMean,
            Field::TimeDist,
            Field::Level,
        ];
        self.wants_any(&priced) || self.percentiles().next().is_some()
    }

    pub fn needs_route(&self) -> bool {
        let without_route = [
            Field::Se,
            Field::Constant,
            Field::Describe,
            Field::Symmetry,
            Field::Elapsed,
        ];
        self.fields
            .iter()
            .any(|field| !without_route.contains(field))
    }

    pub fn wants_any(&self, fields: &[Field]) -> bool {
        fields.iter().any(|&field| self.wants(field))
    }
}

fn field_named(name: &str) -> Result<Field, Error> {
    match percent_of(name) {
        Some(percent) => Ok(Field::TimePercentile(percent)),
        None => look_up("fields", "field", name, FIELDS),
    }
}

pub(super) fn allowed_techniques(codes: Option<&[String]>) -> Result<TechniqueSet, Error> {
    let Some(codes) = codes else {
        return Ok(TechniqueSet::all());
    };
    let known = TechniqueId::all().map(|id| (id.technique().code, id));
    let known: Vec<_> = known.collect();
    let ids = look_up_all("techniques", "technique code", codes, &known)?;
    Ok(ids.into_iter().collect())
}

fn look_up_all<T: Copy>(
    option: &str,
    noun: &str,
    names: &[String],
    known: &[(&str, T)],
) -> Result<Vec<T>, Error> {
    let found = names.iter().map(|name| look_up(option, noun, name, known));
    found.collect()
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a list of names, or names with commas between them"
)]
enum Names {
    List(Vec<String>),
    Text(String),
}

impl From<Names> for Vec<String> {
    fn from(names: Names) -> Self {
        match names {
            Names::List(list) => list,
            Names::Text(text) => {
                let names = text.split(',').map(str::trim);
                let names = names.filter(|name| !name.is_empty());
                names.map(String::from).collect()
            }
        }
    }
}

pub(crate) fn names<'de, D: Deserializer<'de>>(input: D) -> Result<Option<Vec<String>>, D::Error> {
    Ok(Option::<Names>::deserialize(input)?.map(Vec::from))
}

pub(crate) fn explanations<'de, D: Deserializer<'de>>(
    input: D,
) -> Result<Option<Vec<String>>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a level, a list of levels, true or false"
    )]
    enum Asked {
        Flag(bool),
        Named(Names),
    }

    let all = || LEVELS.iter().map(|(name, _)| name.to_string()).collect();
    let resolve = |levels| {
        let names = match levels {
            Asked::Flag(flag) => vec![flag.to_string()],
            Asked::Named(names) => Vec::from(names),
        };
        // A query string can only spell a flag as a word.
        match names.as_slice() {
            [word] if word == "true" => all(),
            [word] if word == "false" => Vec::new(),
            _ => names,
        }
    };
    Ok(Option::<Asked>::deserialize(input)?.map(resolve))
}
