//! The `sudoku-spec` request, read strictly: no part of it is ever ignored.

mod ensure;
mod exclude;
mod feasible;
mod frame;
mod givens;
mod level;
mod limits;
mod preset;
mod schema;
mod span;
mod symmetry;
mod target;
mod template;

use std::time::Duration;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use self::exclude::Excluded;
use self::frame::Frame;
pub(super) use self::frame::JigsawPlan;
pub(super) use self::givens::Givens;
use self::limits::SearchLimits;
pub use self::preset::Preset;
pub use self::schema::spec_schema;
pub(super) use self::span::{Interval, Span};
pub(super) use self::symmetry::Symmetry;
use self::symmetry::{Entry, Subject};
pub(super) use self::target::{Extreme, Target, Tolerance};
pub(super) use self::template::{Amount, CageShape, Kind, Outside, Path, Template};
use crate::grade::{Levels, RateOptions};
use pencilmark_core::base::{Error, Rng};
use pencilmark_core::puzzle::fields::{Fields, flag, object, text};
use pencilmark_core::puzzle::{
    Fog, Limits, Object, Puzzle, Under, list_of, require, sorted_text, whole_number,
};

const FORMATS: [&str; 2] = ["sudoku-spec", "pencilmark-spec"];
const KEYS: &str = "format format_version $schema meta board digits rules givens symmetry where \
                    quality levels parameters exclude solution limits fields unknowns layers definitions";

/// The keys that say what the puzzle must be.
const DEFINING_KEYS: &str = "board digits givens rules symmetry where quality levels parameters unknowns layers definitions";

/// A request for puzzles: a `sudoku-spec` document that has been read and checked.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The board with its locked rules and fixed digits.
    pub(crate) frame: Puzzle,
    /// If the boxes are to be drawn.
    pub(super) jigsaw: Option<JigsawPlan>,
    /// In the order that they are drawn.
    pub(crate) templates: Vec<Template>,
    /// Laid over each draft that passes, with as many more lights as it needs.
    pub(super) fog: Option<Fog>,
    pub(super) givens: Givens,
    pub(super) target: Target,
    pub(super) excluded: Excluded,
    pub(super) limits: SearchLimits,
    /// Whether a result states its solution.
    pub(super) has_solution: bool,
    /// Those of the result's card.
    pub(super) options: RateOptions,
    pub(super) meta: Object,
    /// A hash of the defining keys.
    pub(super) digest: String,
    /// The same, with each of them in its usual spelling.
    gist: String,
}

impl Spec {
    /// Reads a `sudoku-spec`. If it names no seed, one is drawn.
    ///
    /// # Errors
    ///
    /// Those of reading a puzzle, and [`Error::GenerationFailed`] if the request is plainly
    /// impossible.
    pub fn read(document: &Value, limits: Limits) -> Result<Self, Error> {
        let mut fields = Fields::of(document).about("not a sudoku-spec document")?;
        let format = fields.get("format", text).about("not a sudoku-spec")?;
        check_format(format).under("format")?;
        let is_known = |key: &str| KEYS.split_whitespace().any(|known| known == key);
        fields.refuse_keys(is_known, "top-level key")?;

        let symmetries = fields.optional("symmetry", |value| list_of(value, Entry::read))?;
        let symmetries = symmetries.unwrap_or_default();
        let Frame {
            mut puzzle,
            jigsaw,
            templates,
            fog,
        } = Frame::read(document, &symmetries, limits)?;
        let symmetry = Symmetry::new(&puzzle, &symmetries, |of| *of == Subject::Givens)?;
        let givens = Givens::read(&mut fields, &mut puzzle, &symmetry, !templates.is_empty())?;
        let mut target = fields.optional("where", Target::read)?.unwrap_or_default();
        let gist = digest(respelt(defining_part(document), &target));
        let levels = fields.optional("levels", deserialized)?;
        if let Some(level) = document["where"]
            .get("level")
            .filter(|level| !level.is_null())
        {
            let read = target.read_level(
                level,
                levels.as_ref(),
                &puzzle,
                &templates,
                !symmetry.is_none(),
            );
            read.under("level").under("where")?;
        }
        let has_solution = fields.optional("solution", flag)?.unwrap_or(true);
        if fog.is_some() && !has_solution {
            let message = "a puzzle with fog cannot be read without its solution";
            return Err(Error::format(message).under("solution"));
        }
        let spec = Self {
            options: card_options(&mut fields, &target, levels)?,
            excluded: (fields.optional("exclude", Excluded::read)?).unwrap_or_default(),
            has_solution,
            gist,
            givens,
            frame: puzzle,
            jigsaw,
            templates,
            fog,
            target,
            limits: SearchLimits::read(document)?,
            meta: (fields.optional("meta", object)?.cloned()).unwrap_or_default(),
            digest: digest(defining_part(document)),
        };
        spec.check_feasible()?;
        Ok(spec)
    }

    /// How many puzzles it asks for: `limits.results`, or 1.
    pub fn results(&self) -> usize {
        self.limits.results
    }

    /// The time for each puzzle, if it sets one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.limits.time
    }

    /// Whether the document names its seed, so that reading it again gives the same puzzles.
    pub fn states_seed(&self) -> bool {
        self.limits.states_seed
    }

    /// The options with which [`rate`](crate::rate) gives a result's card.
    pub fn card_options(&self) -> &RateOptions {
        &self.options
    }

    /// The random numbers of one result. They depend on the request too, so that one seed does
    /// not give a week of puzzles with the same solution.
    pub(super) fn rng(&self, index: usize) -> Rng {
        let hash = Sha256::digest(format!("{} {index} {}", self.gist, self.limits.seed));
        let bytes = hash.iter().take(8);
        Rng::new(bytes.fold(0, |seed, &byte| seed << 8 | u64::from(byte)))
    }

    /// Whether it asks for a classic so small that a search costs less than any logic.
    pub(super) fn is_small_classic(&self) -> bool {
        self.is_classic() && self.frame.digits <= 9
    }

    /// Whether it asks for a 9×9 classic with the usual boxes.
    pub(super) fn is_plain_classic(&self) -> bool {
        self.is_classic() && self.frame.plain_classic().is_some()
    }

    /// Whether it asks for cages that cover the board, and for nothing else to be given.
    pub(super) fn is_bare_killer(&self) -> bool {
        let is_tiling = matches!(&self.templates[..], [only] if only.amount == Amount::Tile);
        is_tiling && self.givens.orbits.is_empty()
    }

    fn is_classic(&self) -> bool {
        self.templates.is_empty() && self.frame.classic_shape().is_some()
    }

    /// Whether it asks for the best puzzle that can be found, and not the first.
    pub(super) fn seeks_best(&self) -> bool {
        let wants_most = |template: &Template| template.amount == Amount::Most;
        self.target.extreme.is_some() || self.templates.iter().any(wants_most)
    }
}

fn check_format(format: &str) -> Result<(), Error> {
    require!(
        FORMATS.contains(&format),
        "not a sudoku-spec document: its format is '{}'",
        pencilmark_core::puzzle::excerpt(format)
    );
    Ok(())
}

fn card_options(
    fields: &mut Fields,
    target: &Target,
    levels: Option<Levels>,
) -> Result<RateOptions, Error> {
    let name = |value| text(value).map(str::to_owned);
    let names = fields.optional("fields", |value| list_of(value, name))?;
    let quality = fields.optional("quality", Ok)?.cloned();
    let options = RateOptions {
        se: target.se.is_some() && names.is_none(),
        fields: names,
        quality: quality.or_else(|| target.level.map(|_| json!({}))),
        levels,
        parameters: fields.optional("parameters", deserialized)?,
        ..RateOptions::default()
    };
    options.validate()?;
    Ok(options)
}

fn deserialized<T: DeserializeOwned>(value: &Value) -> Result<T, Error> {
    T::deserialize(value).map_err(|error| Error::format(error.to_string()))
}

fn defining_part(document: &Value) -> Value {
    let entry = |key: &str| Some((key.to_owned(), document.get(key)?.clone()));
    DEFINING_KEYS.split(' ').filter_map(entry).collect()
}

fn digest(defining: Value) -> String {
    format!("sha256:{:x}", Sha256::digest(sorted_text(defining)))
}

/// The keys without the differences that mean nothing, such as `easy` for `Easy`.
fn respelt(mut defining: Value, target: &Target) -> Value {
    match target.bands.as_slice() {
        [] => {}
        [band] => defining["where"]["band"] = json!(band),
        bands => defining["where"]["band"] = json!(bands),
    }
    tidy(&mut defining);
    defining
}

/// Writes whole numbers as such, and drops the keys that are null.
fn tidy(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(tidy);
        }
        _ => {
            if let Ok(whole) = whole_number(value) {
                *value = whole.into();
            }
        }
    }
}
