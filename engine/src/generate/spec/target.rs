//! A spec's `where`: what the card must say.

use std::ops::Bound;

use serde_json::{Value, json};

use super::ensure::ensure;
use super::level::{self, LEVELS};
use super::{Interval, Span, Template};
use crate::grade::{Levels, Measure, RateOptions};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::fields::{Fields, expected, flag, text};
use pencilmark_core::puzzle::{Puzzle, excerpt, list_of, require, whole_number};
use pencilmark_logic::{Band, Nature, TechniqueId, TechniqueSet};

#[derive(Clone, Debug, Default)]
pub(crate) struct Target {
    /// The minutes of a built-in level, which go by the built-in parameters.
    pub level: Option<Interval>,
    /// Ascending; empty if any will do.
    pub bands: Vec<Band>,
    pub difficulty: Option<Interval>,
    pub extreme: Option<Extreme>,
    /// Whether the difficulty must be a usual one for the band.
    pub is_typical: bool,
    pub minutes: Option<Interval>,
    /// The Sudoku Explainer rating.
    pub se: Option<Interval>,
    pub contains: Contains,
    pub not_contains: TechniqueSet,
    /// All that the card may list besides singles.
    pub only: Option<TechniqueSet>,
    pub ladder: Option<Ladder>,
    pub issues: Option<Tolerance>,
    pub most_clues: Option<usize>,
}

/// The end of the scale of difficulty to search towards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Extreme {
    Hardest,
    Easiest,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Contains {
    pub codes: TechniqueSet,
    /// Whether an alternative in a chip is not enough.
    pub is_strict: bool,
    /// How many steps use each code.
    pub uses: Option<Span>,
    is_all: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Ladder {
    pub fails_with: TechniqueSet,
    pub solves_with: TechniqueSet,
}

/// The issues that a card may have.
#[derive(Clone, Debug)]
pub(crate) enum Tolerance {
    Warnings,
    Codes(Vec<String>),
}

impl Target {
    pub(super) fn read(value: &Value) -> Result<Self, Error> {
        let mut fields = Fields::of(value)?;
        let mut target = Self {
            bands: fields.optional("band", bands)?.unwrap_or_default(),
            minutes: fields.optional("time", Interval::read)?,
            se: fields.optional("se", Interval::read)?,
            contains: fields.optional("contains", contains)?.unwrap_or_default(),
            not_contains: fields.optional("not_contains", codes)?.unwrap_or_default(),
            only: fields.optional("only", codes)?,
            ladder: fields.optional("ladder", ladder)?,
            issues: fields.optional("issues", tolerance)?,
            most_clues: fields.optional("elements", most_clues)?,
            ..Self::default()
        };
        fields.optional("difficulty", |value| target.read_difficulty(value))?;
        fields.optional("level", Ok)?;
        fields.optional("areas", |_| refuse("per-area targets are not supported"))?;
        fields.finish()?;
        if target.contains.is_all {
            let codes = target.contains.codes;
            target.only = Some(target.only.map_or(codes, |only| only & codes));
        }
        Ok(target)
    }

    /// Narrows the other targets to those of `where.level`. Without `levels`, it is a built-in one.
    pub(super) fn read_level(
        &mut self,
        level: &Value,
        levels: Option<&Levels>,
        frame: &Puzzle,
        templates: &[Template],
        is_symmetric: bool,
    ) -> Result<(), Error> {
        if let Some(levels) = levels {
            let range = house_level(level, levels)?;
            let asked = match levels.by() {
                Measure::Time => &mut self.minutes,
                _ => &mut self.difficulty,
            };
            let narrowed = asked.map_or(range, |asked| asked.within(range));
            ensure!(
                narrowed.holds_a_tenth(),
                "no puzzle of the level {level} has that difficulty or time"
            );
            *asked = Some(narrowed);
            return Ok(());
        }
        let (minutes, band) = level::built_in(level_number(level)?, frame, templates, is_symmetric);
        self.level = Some(minutes);
        if self.bands.is_empty() {
            let highest = band.max(self.lowest_band());
            self.bands = Vec::from_iter(Band::ALL.into_iter().filter(|&band| band <= highest));
        }
        Ok(())
    }

    fn read_difficulty(&mut self, value: &Value) -> Result<(), Error> {
        match value.as_str() {
            None => self.difficulty = Some(Interval::read(value)?),
            Some("max") => self.extreme = Some(Extreme::Hardest),
            Some("min") => self.extreme = Some(Extreme::Easiest),
            Some("typical") => self.is_typical = true,
            Some(_) => {
                let forms = "[min, max], \"max\", \"min\" or \"typical\"";
                return Err(expected(forms, value));
            }
        }
        Ok(())
    }

    /// The lowest band that a result can have, by the bands and the techniques asked for.
    pub fn lowest_band(&self) -> Band {
        let lowest = *self.bands.first().unwrap_or(&Band::VeryEasy);
        let asked = self.contains.codes.iter().map(|id| id.band);
        asked.fold(lowest, Band::max)
    }

    /// The hardest of the techniques asked for, if it must have a step of its own. One that
    /// tests cases is never listed as an alternative.
    pub fn hunted(&self) -> Option<TechniqueId> {
        let hardest = self.contains.codes.iter().last();
        let needs_step = |id: &TechniqueId| self.contains.is_strict || id.tests_cases();
        hardest.filter(|id| needs_step(id) && id.nature != Nature::Single)
    }

    /// The techniques of every band up to the highest allowed.
    fn up_to_highest_band(&self) -> TechniqueSet {
        let highest = self.bands.last().unwrap_or(&Band::Extreme);
        TechniqueSet::up_to(*highest)
    }

    /// The techniques that the card may list.
    pub fn listable(&self) -> TechniqueSet {
        let is_single = |id: TechniqueId| id.nature == Nature::Single;
        let is_named = |id| is_single(id) || self.only.is_none_or(|only| only.contains(id));
        self.up_to_highest_band().filter(is_named) - self.not_contains
    }

    /// The techniques that must be enough to solve the puzzle.
    pub fn sufficient(&self) -> TechniqueSet {
        let listable = self.listable();
        (self.ladder).map_or(listable, |ladder| listable & ladder.solves_with)
    }
}

fn refuse(message: &str) -> Result<(), Error> {
    Err(Error::not_supported(message))
}

/// A band's name in any case, with any or no mark between its words.
pub(super) fn band_named(name: &str) -> Result<Band, Error> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '_', '-'], "");
    let is_meant = |band: &Band| letters(band.name()) == letters(name);
    Band::ALL.into_iter().find(is_meant).ok_or_else(|| {
        let (name, known) = (excerpt(name), Band::ALL.map(Band::name).join(", "));
        Error::format(format!("unknown band '{name}' (known: {known})"))
    })
}

fn house_level(value: &Value, levels: &Levels) -> Result<Interval, Error> {
    let name = match value {
        Value::Number(number) => number.to_string(),
        _ => text(value)?.to_owned(),
    };
    let unknown = || Error::format(format!("'levels' has no level '{}'", excerpt(&name)));
    let (above, up_to) = levels.range_of(&name).ok_or_else(unknown)?;
    Ok(Interval {
        min: match above {
            Bound::Excluded(limit) => limit.next_up(),
            _ => 0.0,
        },
        max: match up_to {
            Bound::Included(limit) => limit,
            _ => f64::INFINITY,
        },
    })
}

pub(super) fn level_number(value: &Value) -> Result<usize, Error> {
    let number = whole_number(value).ok();
    let number = number.filter(|number| (1..=LEVELS).contains(number));
    number.ok_or_else(|| expected("a level from 1 to 5", value))
}

fn bands(value: &Value) -> Result<Vec<Band>, Error> {
    let band = |value| band_named(text(value)?);
    let mut bands = match value {
        Value::Array(_) => list_of(value, band)?,
        _ => vec![band(value)?],
    };
    require!(!bands.is_empty(), "the list names no band");
    bands.sort_unstable();
    bands.dedup();
    Ok(bands)
}

fn codes(value: &Value) -> Result<TechniqueSet, Error> {
    let ids = list_of(value, |code| {
        let code = text(code)?;
        let unknown = || Error::format(format!("unknown technique code '{}'", excerpt(code)));
        TechniqueId::of(code).ok_or_else(unknown)
    })?;
    Ok(ids.into_iter().collect())
}

fn contains(value: &Value) -> Result<Contains, Error> {
    if value.is_array() {
        return Ok(Contains {
            codes: codes(value)?,
            ..Contains::default()
        });
    }
    let mut fields = Fields::of(value)?;
    let contains = Contains {
        codes: fields.get("codes", codes)?,
        is_strict: fields.optional("strict", flag)?.unwrap_or_default(),
        uses: fields.optional("uses", Span::read)?,
        is_all: fields.optional("only", flag)?.unwrap_or_default(),
    };
    fields.finish()?;
    Ok(contains)
}

fn ladder(value: &Value) -> Result<Ladder, Error> {
    let mut fields = Fields::of(value)?;
    let ladder = Ladder {
        fails_with: fields.get("fails_with", codes)?,
        solves_with: fields.get("solves_with", codes)?,
    };
    fields.finish()?;
    Ok(ladder)
}

fn tolerance(value: &Value) -> Result<Tolerance, Error> {
    match value {
        _ if value == "none" => Ok(Tolerance::Codes(Vec::new())),
        _ if value == "no_reject" => Ok(Tolerance::Warnings),
        Value::Array(_) => list_of(value, check_code).map(Tolerance::Codes),
        _ => Err(expected(
            "\"none\", \"no_reject\" or a list of codes",
            value,
        )),
    }
}

fn check_code(value: &Value) -> Result<String, Error> {
    let code = text(value)?;
    let options = RateOptions {
        quality: Some(json!({code: {"severity": "off"}})),
        ..RateOptions::default()
    };
    require!(
        options.validate().is_ok(),
        "unknown publishing check '{}'",
        excerpt(code)
    );
    Ok(code.to_owned())
}

fn most_clues(value: &Value) -> Result<usize, Error> {
    let mut fields = Fields::of(value)?;
    let most = fields.get("max", whole_number)?;
    fields.finish()?;
    Ok(most)
}
