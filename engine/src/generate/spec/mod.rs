//! The `sudoku-spec` request, read strictly: no part of it is ever ignored.

mod ensure;
mod feasible;
mod frame;
mod givens;
mod limits;
mod preset;
mod schema;
mod span;
mod target;
mod template;

use std::time::Duration;

use serde_json::Value;
use sha2::{Digest, Sha256};

use self::frame::Frame;
pub(super) use self::givens::Givens;
use self::limits::SearchLimits;
pub use self::preset::Preset;
pub use self::schema::spec_schema;
pub(super) use self::span::{Interval, Span};
pub(super) use self::target::{Extreme, Target, Tolerance};
pub(super) use self::template::{Amount, CageShape, Kind, Outside, Path, Template};
use crate::grade::RateOptions;
use pencilmark_core::base::{Error, Rng};
use pencilmark_core::puzzle::fields::{Fields, object, text};
use pencilmark_core::puzzle::{Fog, Limits, Object, Puzzle, Under, list_of, require, sorted_text};

const FORMATS: [&str; 2] = ["sudoku-spec", "pencilmark-spec"];
const KEYS: &str = "format format_version $schema meta board digits rules givens symmetry where \
                    quality limits fields unknowns layers definitions";

/// The keys that say what the puzzle must be.
const DEFINING_KEYS: &str =
    "board digits givens rules symmetry where quality unknowns layers definitions";

/// A request for puzzles: a `sudoku-spec` document that has been read and checked.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The board with its locked rules and fixed digits.
    pub(crate) frame: Puzzle,
    /// How many cells leave their regular box, if the boxes are to be drawn.
    pub(super) jigsaw: Option<Span>,
    /// In the order that they are drawn.
    pub(crate) templates: Vec<Template>,
    /// Laid over each draft that passes, with as many more lights as it needs.
    pub(super) fog: Option<Fog>,
    pub(super) givens: Givens,
    pub(super) target: Target,
    pub(super) limits: SearchLimits,
    /// Those of the result's card.
    pub(super) options: RateOptions,
    pub(super) meta: Object,
    /// A hash of the defining keys.
    pub(super) digest: String,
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

        let Frame {
            mut puzzle,
            jigsaw,
            templates,
            fog,
        } = Frame::read(document, limits)?;
        let givens = Givens::read(&mut fields, &mut puzzle, !templates.is_empty())?;
        let target = fields.optional("where", Target::read)?.unwrap_or_default();
        let spec = Self {
            options: card_options(&mut fields, &target)?,
            givens,
            frame: puzzle,
            jigsaw,
            templates,
            fog,
            target,
            limits: SearchLimits::read(document)?,
            meta: (fields.optional("meta", object)?.cloned()).unwrap_or_default(),
            digest: digest(document),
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
        let hash = Sha256::digest(format!("{} {index} {}", self.digest, self.limits.seed));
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

fn card_options(fields: &mut Fields, target: &Target) -> Result<RateOptions, Error> {
    let name = |value| text(value).map(str::to_owned);
    let names = fields.optional("fields", |value| list_of(value, name))?;
    let options = RateOptions {
        se: target.se.is_some() && names.is_none(),
        fields: names,
        quality: fields.optional("quality", Ok)?.cloned(),
        ..RateOptions::default()
    };
    options.validate()?;
    Ok(options)
}

fn digest(document: &Value) -> String {
    let entry = |key: &str| Some((key.to_owned(), document.get(key)?.clone()));
    let defining: Value = DEFINING_KEYS.split(' ').filter_map(entry).collect();
    format!("sha256:{:x}", Sha256::digest(sorted_text(defining)))
}
