//! A spec's `symmetry`: the turns and mirrors that keep its givens, or its clues, in place.

use serde_json::Value;

use super::ensure::ensure;
use pencilmark_core::base::{Cell, Error, Motion};
use pencilmark_core::puzzle::fields::{Fields, expected, text, unknown};
use pencilmark_core::puzzle::{Puzzle, Under, sorted};

/// Some motions of the board, and all that they make in combination.
#[derive(Clone, Debug, Default)]
pub(crate) struct Symmetry {
    /// For each motion, where it takes each position.
    maps: Vec<Vec<Cell>>,
}

/// One entry of the list.
pub(super) struct Entry {
    motion: Motion,
    pub of: Subject,
}

#[derive(PartialEq)]
pub(super) enum Subject {
    Givens,
    /// The clues of every template.
    Rules,
    Template {
        type_name: String,
        kind: Option<String>,
    },
}

impl Symmetry {
    /// That of the entries whose subject `is_meant`.
    pub(super) fn new(
        frame: &Puzzle,
        entries: &[Entry],
        is_meant: impl Fn(&Subject) -> bool,
    ) -> Result<Self, Error> {
        let is_named = |motion: &Motion| {
            (entries.iter()).any(|entry| entry.motion == *motion && is_meant(&entry.of))
        };
        let motions = Motion::ALL.into_iter().filter(is_named);
        let motions: Result<Vec<_>, _> = motions.map(|motion| map_of(motion, frame)).collect();
        let motions = motions?;
        let mut maps = vec![Vec::from_iter(frame.board.positions())];
        let mut done = 0;
        while done < maps.len() {
            for motion in &motions {
                let both = Vec::from_iter(maps[done].iter().map(|&cell| motion[cell]));
                if !maps.contains(&both) {
                    maps.push(both);
                }
            }
            done += 1;
        }
        maps.remove(0);
        Ok(Self { maps })
    }

    pub fn is_none(&self) -> bool {
        self.maps.is_empty()
    }

    /// Where each motion takes the cells, in their order.
    pub fn images(&self, cells: &[Cell]) -> impl Iterator<Item = Vec<Cell>> {
        (self.maps.iter()).map(|map| cells.iter().map(|&cell| map[cell]).collect())
    }

    /// The shape itself, and then each image of it that has other cells.
    pub fn copies(&self, cells: &[Cell]) -> Vec<Vec<Cell>> {
        let mut copies = vec![cells.to_vec()];
        for image in self.images(cells) {
            if !copies.iter().any(|copy| sorted(copy) == sorted(&image)) {
                copies.push(image);
            }
        }
        copies
    }

    /// The shape joined with every image that it overlaps, so that its copies lie apart.
    pub fn merged(&self, mut cells: Vec<Cell>) -> Vec<Cell> {
        loop {
            let is_ours = |cell: &Cell| cells.contains(cell);
            let overlaps =
                |image: &Vec<Cell>| image.iter().any(is_ours) && !image.iter().all(is_ours);
            let Some(mut image) = self.images(&cells).find(overlaps) else {
                return cells;
            };
            image.retain(|cell| !is_ours(cell));
            cells.extend(image);
        }
    }
}

fn map_of(motion: Motion, frame: &Puzzle) -> Result<Vec<Cell>, Error> {
    let image = |cell| {
        let image = motion.image(frame.board, cell);
        image.filter(|&image| frame.exists(image) == frame.exists(cell))
    };
    let map = Vec::from_iter(frame.board.positions().filter_map(image));
    ensure!(
        map.len() == frame.board.area(),
        "the board itself lacks the symmetry '{}'",
        motion.axis().unwrap_or(motion.kind())
    );
    Ok(map)
}

impl Entry {
    pub fn read(value: &Value) -> Result<Self, Error> {
        let mut fields = Fields::of(value)?;
        let kind = fields.get("kind", |value| match text(value)? {
            kind @ ("rot180" | "rot90" | "mirror") => Ok(kind),
            kind => Err(unknown("kind", kind, "rot180 rot90 mirror")),
        })?;
        let axis = fields.optional("axis", text)?;
        let of = fields.optional("of", Subject::read)?;
        fields.finish()?;
        let is_meant = |motion: &Motion| (motion.kind(), motion.axis()) == (kind, axis);
        let motion = Motion::ALL.into_iter().find(is_meant).ok_or_else(|| {
            let message = "a mirror, and only a mirror, has an 'axis': horizontal, vertical, \
                           diagonal or antidiagonal";
            Error::format(message).under("axis")
        })?;
        let of = of.unwrap_or(Subject::Givens);
        Ok(Self { motion, of })
    }
}

impl Subject {
    fn read(value: &Value) -> Result<Self, Error> {
        match value {
            _ if value == "givens" => Ok(Self::Givens),
            _ if value == "rules" => Ok(Self::Rules),
            _ if value == "all" => Err(Error::not_supported(
                "\"all\" is not supported; give one entry for \"givens\" and one for \"rules\"",
            )),
            Value::Object(_) => {
                let mut fields = Fields::of(value)?;
                let type_name = fields.get("type", text)?.to_owned();
                let kind = fields.optional("kind", text)?.map(str::to_owned);
                fields.finish()?;
                Ok(Self::Template { type_name, kind })
            }
            _ => Err(expected("\"givens\", \"rules\" or {type, kind}", value)),
        }
    }

    /// Whether it speaks of the clues of this template, as the spec writes it.
    pub fn covers(&self, template: &Value) -> bool {
        match self {
            Self::Givens => false,
            Self::Rules => true,
            Self::Template { type_name, kind } => {
                template["type"] == *type_name
                    && kind.as_ref().is_none_or(|kind| template["kind"] == *kind)
            }
        }
    }
}
