//! Specs for the common requests, from a few words.

use serde::Deserialize;
use serde_json::{Value, json};

use super::target::{band_named, level_number};
use super::{Interval, Span};
use pencilmark_core::base::{Board, Digit, Error, Motion};
use pencilmark_core::puzzle::fields::{expected, unknown};
use pencilmark_core::puzzle::{BoxShape, Under, require, standard_box};
use pencilmark_logic::Band;

const VARIANTS: &str = "classic killer thermo arrow kropki xv whisper renban region-sum sandwich \
                        little-killer greater-than anti-knight diagonal windoku jigsaw samurai";
const SYMMETRIES: &str = "none rot180 rot90 mirror horizontal vertical diagonal antidiagonal";

/// On a larger grid, a killer gets givens and lines fall where they may.
const MOST_DIGITS_OF_SMALL: Digit = 9;

/// A request for a puzzle in a few words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Preset {
    /// From 1 to 5. For one variant and size, each level takes clearly longer than the last.
    pub level: Option<u8>,
    /// `Very Easy`, `Easy`, `Medium`, `Hard`, `Very Hard`, `Expert` or `Extreme`, or several
    /// with commas between them. Any, by default.
    pub band: Option<String>,
    /// The card's difficulty: a number, or a range such as `5-6.5`.
    pub difficulty: Option<String>,
    /// The card's minutes: a number, or a range such as `10-15`.
    pub time: Option<String>,
    /// How many givens: a number, or a range such as `28-32`.
    pub givens: Option<String>,
    /// The number of digits: 4, 6, 8, 9, 10, 12, 14, 15, 16, 20 or 25, and for a jigsaw any from
    /// 4 to 25. The default is 9.
    pub size: Option<u8>,
    /// `classic` (the default), `killer`, `thermo`, `arrow`, `kropki`, `xv`, `whisper`, `renban`,
    /// `region-sum`, `sandwich`, `little-killer`, `greater-than`, `anti-knight`, `diagonal`,
    /// `windoku`, `jigsaw` or `samurai`, or several with commas between them.
    pub variant: Option<String>,
    /// That of the givens, cages, lines and arrows: `none` (the default), `rot180`, `rot90`, or a
    /// mirror's axis: `horizontal`, `vertical` (also `mirror`), `diagonal`, `antidiagonal`.
    pub symmetry: Option<String>,
    /// `false` leaves the solution out of the puzzle.
    pub solution: Option<bool>,
    /// Any text, such as a date. The same request and seed give the same puzzle.
    pub seed: Option<String>,
}

impl Preset {
    /// The `sudoku-spec` document that it stands for.
    pub fn document(&self) -> Result<Value, Error> {
        let names = self.variant.as_deref().unwrap_or("classic");
        let variants = variants(names).under("variant")?;
        let digits = self.size.unwrap_or(9);
        if variants.contains(&"anti-knight") && digits == 4 && self.level.is_some() {
            let message = "every 4×4 anti-knight takes about as long, so it has no levels";
            return Err(Error::format(message).under("level"));
        }
        let (side, mut rules) = houses(&variants, digits).under("size")?;
        rules.extend(clues(&variants, digits, self.level).under("size")?);
        let mut spec = json!({
            "format": "sudoku-spec",
            "format_version": 1,
            "board": {"rows": side, "cols": side},
            "digits": digits,
            "rules": rules,
        });
        self.add_targets(&mut spec)?;
        if let Some(name) = self.symmetry.as_deref().filter(|&name| name != "none") {
            spec["symmetry"] = symmetries(name, &rules, digits).under("symmetry")?;
        }
        if let Some(text) = &self.givens {
            spec["givens"] = json!({"count": range(text, Span::read).under("givens")?});
        } else if self.has_no_givens(&variants, digits, &spec) {
            spec["givens"] = json!({"count": 0});
        }
        if let Some(solution) = self.solution {
            spec["solution"] = solution.into();
        }
        if let Some(seed) = &self.seed {
            spec["limits"] = json!({"seed": seed});
        }
        Ok(spec)
    }

    fn add_targets(&self, spec: &mut Value) -> Result<(), Error> {
        let names = self.band.iter().flat_map(|names| names.split(','));
        let bands: Result<Vec<Band>, Error> = names.map(band_named).collect();
        match bands.under("band")?.as_slice() {
            [] => {}
            [band] => spec["where"]["band"] = json!(band),
            bands => spec["where"]["band"] = json!(bands),
        }
        if let Some(level) = self.level {
            spec["where"]["level"] = level_number(&level.into()).under("level")?.into();
        }
        for (key, text) in [("difficulty", &self.difficulty), ("time", &self.time)] {
            if let Some(text) = text {
                spec["where"][key] = range(text, Interval::read).under(key)?;
            }
        }
        Ok(())
    }

    /// A killer of up to nine digits has none, unless the rest of `spec` may call for some.
    fn has_no_givens(&self, variants: &[&str], digits: Digit, spec: &Value) -> bool {
        let is_killer = variants.contains(&"killer") && !variants.contains(&"samurai");
        let has_number = self.time.is_some() || self.difficulty.is_some();
        let is_newspaper = variants == ["killer"] && digits == 9;
        let is_rare = self.level.is_some()
            || spec["where"]["band"] == Band::Hard.name()
            || (digits == 4 && !spec["symmetry"].is_null());
        is_killer && digits <= MOST_DIGITS_OF_SMALL && !has_number && (is_newspaper || !is_rare)
    }
}

/// In a fixed order, so that the order of the words does not change the puzzle.
fn variants(names: &str) -> Result<Vec<&'static str>, Error> {
    let spelt = |name: &str| name.trim().to_lowercase().replace([' ', '_'], "-");
    let names = Vec::from_iter(names.split(',').map(spelt));
    let known = VARIANTS.split_whitespace();
    if let Some(name) = (names.iter()).find(|name| !known.clone().any(|known| known == *name)) {
        return Err(unknown("variant", name, VARIANTS));
    }
    let is_named = |known: &&str| *known != "classic" && names.iter().any(|name| name == known);
    let variants = Vec::from_iter(known.filter(is_named));
    let of_one_grid = ["sandwich", "little-killer", "diagonal", "windoku", "jigsaw"];
    for name in of_one_grid {
        require!(
            !(variants.contains(&"samurai") && variants.contains(&name)),
            "'{name}' needs a single grid, so it cannot go with 'samurai'"
        );
    }
    Ok(variants)
}

/// `7`, `5-9` or `5-`, as a spec writes it. `read` is the spec's reader, which checks it.
fn range<T>(text: &str, read: fn(&Value) -> Result<T, Error>) -> Result<Value, Error> {
    let number = |part: &str| {
        let number = part.trim().parse().map(Value::Number);
        number.map_err(|_| expected("a number or a range such as 5-9", &text.into()))
    };
    let range = match text.split_once('-') {
        None => number(text)?,
        Some((low, "")) => json!([number(low)?, null]),
        Some((low, high)) => json!([number(low)?, number(high)?]),
    };
    read(&range).map(|_| range)
}

/// The board's side, and its grids and boxes.
fn houses(variants: &[&str], digits: Digit) -> Result<(usize, Vec<Value>), Error> {
    let side = usize::from(digits);
    if variants.contains(&"jigsaw") {
        require!((4..=25).contains(&side), "a jigsaw's size is 4 to 25");
        let grid = json!({"type": "grid", "origin": "r1c1"});
        return Ok((side, vec![grid, json!({"type": "box", "count": side})]));
    }
    let BoxShape { height, width } = box_shape(digits)?;
    let grid = |(row, col): (usize, usize)| {
        let origin = format!("r{}c{}", row + 1, col + 1);
        json!({"type": "box_grid", "origin": origin, "box": [height, width]})
    };
    if !variants.contains(&"samurai") {
        return Ok((side, vec![grid((0, 0))]));
    }
    require!(
        [9, 16].contains(&side),
        "a samurai's size is 9 or 16: its grids overlap in square boxes"
    );
    let (middle, far) = (side - width, 2 * (side - width));
    let origins = [(0, 0), (0, far), (middle, middle), (far, 0), (far, far)];
    Ok((far + side, origins.map(grid).into()))
}

fn box_shape(digits: Digit) -> Result<BoxShape, Error> {
    let sizes = "4 6 8 9 10 12 14 15 16 20 25";
    standard_box(digits).ok_or_else(|| unknown("size", &digits.to_string(), sizes))
}

fn clues(variants: &[&str], digits: Digit, level: Option<u8>) -> Result<Vec<Value>, Error> {
    let side = usize::from(digits);
    // Variants that are mixed share the board.
    let at_least = |count: usize| json!([count.div_ceil(variants.len()), null]);
    let (strokes, marks) = ((side - 1) / 2, side - 2);
    // Signs and sandwiches are all printed, unless that leaves no room for another variant or
    // for the levels.
    let shows_all = variants.len() == 1 && level.is_none_or(|level| level < 5 && side > 4);
    let all_or_some = |all: Value| if shows_all { all } else { at_least(side) };
    let mut rules = Vec::new();
    for &variant in variants {
        let kind = variant.replace('-', "_");
        rules.extend(match variant {
            "killer" => vec![json!({"type": "cage", "count": "tile"})],
            "arrow" => vec![json!({"type": "arrow", "count": at_least(strokes)})],
            "thermo" | "whisper" | "renban" | "region-sum" => {
                vec![json!({"type": "line", "kind": kind, "count": at_least(strokes)})]
            }
            "kropki" | "xv" => {
                vec![json!({"type": "edge", "kind": kind, "count": at_least(marks)})]
            }
            "greater-than" => {
                let count = all_or_some("all".into());
                vec![json!({"type": "edge", "kind": "greater", "count": count})]
            }
            "sandwich" => {
                vec![json!({"type": "sandwich", "count": all_or_some((2 * side).into())})]
            }
            "little-killer" => vec![json!({"type": "sum", "kind": kind, "count": at_least(side)})],
            "anti-knight" => vec![json!({"type": "neighbours", "kind": "antiknight"})],
            "diagonal" => diagonals(side),
            "windoku" => windows(digits)?,
            _ => Vec::new(),
        });
    }
    Ok(rules)
}

fn region(kind: &str, side: usize, place: impl Fn(usize) -> (usize, usize)) -> Value {
    let board = Board::square(side);
    let cells = (0..side).map(place).map(|(row, col)| board.cell(row, col));
    json!({"type": "region", "kind": kind, "cells": board.names(cells)})
}

fn diagonals(side: usize) -> Vec<Value> {
    vec![
        region("diagonal", side, |row| (row, row)),
        region("diagonal", side, |row| (row, side - 1 - row)),
    ]
}

/// Box-shaped regions, with one line of cells between and around them.
fn windows(digits: Digit) -> Result<Vec<Value>, Error> {
    require!(
        [4, 9, 16].contains(&digits),
        "a windoku's size is 4, 9 or 16"
    );
    let side = usize::from(digits);
    let width = side.isqrt();
    let starts = || (1..side - width).step_by(width + 1);
    let window = |top, left| region("window", side, |i| (top + i / width, left + i % width));
    let windows = starts().flat_map(|top| starts().map(move |left| window(top, left)));
    Ok(windows.collect())
}

/// The symmetry of the givens, and of each template that can have it.
fn symmetries(name: &str, rules: &[Value], digits: Digit) -> Result<Value, Error> {
    let name = if name == "mirror" { "vertical" } else { name };
    let is_meant = |motion: &Motion| motion.axis().unwrap_or(motion.kind()) == name;
    let motion = Motion::ALL.into_iter().find(is_meant);
    let motion = motion.ok_or_else(|| unknown("symmetry", name, SYMMETRIES))?;
    let entry = |of: Value| {
        let mut entry = json!({"kind": motion.kind(), "of": of});
        if let Some(axis) = motion.axis() {
            entry["axis"] = axis.into();
        }
        entry
    };
    let types: &[&str] = match digits {
        4 => &["cage", "line", "arrow"],
        5..=MOST_DIGITS_OF_SMALL => &["cage", "line", "arrow", "box"],
        _ => &["cage"],
    };
    let is_drawn = |name: &&&str| rules.iter().any(|rule| rule["type"] == **name);
    let drawn = types
        .iter()
        .filter(is_drawn)
        .map(|name| json!({"type": name}));
    Ok(std::iter::once("givens".into())
        .chain(drawn)
        .map(entry)
        .collect())
}
