//! The size of a page, and the places on it. Lengths are in points.

use serde::Deserialize;

use crate::draw::path::{Bounds, Point, point};
use pencilmark_core::base::Error;

pub(super) const INCH: f32 = 72.0;

/// Between two places.
pub(super) const GAP: f32 = 24.0;

/// The height of the running head and of the foot, inside the margins.
const HEAD: f32 = 30.0;
const FOOT: f32 = 12.0;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    #[default]
    #[serde(alias = "A4")]
    A4,
    #[serde(alias = "Letter")]
    Letter,
    #[serde(alias = "A5")]
    A5,
    /// In inches.
    #[serde(rename = "6x9")]
    SixByNine,
}

/// The size of a finished page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TrimSize(pub(super) Point);

impl TrimSize {
    /// Each side must be from 4 to 24 inches.
    pub fn inches(width: f32, height: f32) -> Result<Self, Error> {
        if [width, height]
            .iter()
            .all(|side| (4.0..=24.0).contains(side))
        {
            return Ok(Self(point(width, height) * INCH));
        }
        Err(Error::format("a page's sides must be from 4 to 24 inches"))
    }
}

impl From<Paper> for TrimSize {
    fn from(paper: Paper) -> Self {
        Self(match paper {
            Paper::A4 => point(595.28, 841.89),
            Paper::Letter => point(612.0, 792.0),
            Paper::A5 => point(419.53, 595.28),
            Paper::SixByNine => point(432.0, 648.0),
        })
    }
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u64")]
#[non_exhaustive]
pub enum PerPage {
    One,
    Two,
    #[default]
    Four,
    Six,
}

impl TryFrom<u64> for PerPage {
    type Error = &'static str;

    fn try_from(count: u64) -> Result<Self, Self::Error> {
        match count {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            4 => Ok(Self::Four),
            6 => Ok(Self::Six),
            _ => Err("expected 1, 2, 4 or 6 puzzles a page"),
        }
    }
}

/// Equal places on an upright page.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Places {
    columns: usize,
    rows: usize,
    /// The size of the type in which rules are set, if there is room.
    pub type_size: f32,
}

impl Places {
    pub const WHOLE_PAGE: Self = Self::new(1, 1, 10.5);

    /// From the most to the fewest.
    pub const ALL: &[Self] = &[
        Self::new(3, 4, 7.0),
        Self::new(2, 3, 7.0),
        Self::new(2, 2, 7.5),
        Self::new(1, 2, 9.0),
        Self::WHOLE_PAGE,
    ];

    const fn new(columns: usize, rows: usize, type_size: f32) -> Self {
        Self {
            columns,
            rows,
            type_size,
        }
    }

    /// Those for so many puzzles, and then those with more room.
    pub fn at_most(per_page: PerPage) -> &'static [Self] {
        match per_page {
            PerPage::Six => &Self::ALL[1..],
            PerPage::Four => &Self::ALL[2..],
            PerPage::Two => &Self::ALL[3..],
            PerPage::One => &Self::ALL[4..],
        }
    }

    pub fn count(self) -> usize {
        self.columns * self.rows
    }

    pub fn place(self, body: Bounds, index: usize) -> Bounds {
        let room = body.size() + point(GAP, GAP);
        let (columns, rows) = match room.x > room.y * 1.1 {
            true => (self.rows, self.columns),
            false => (self.columns, self.rows),
        };
        let pitch = point(room.x / columns as f32, room.y / rows as f32);
        let (column, row) = ((index % columns) as f32, (index / columns) as f32);
        let min = body.min + point(pitch.x * column, pitch.y * row);
        Bounds::new(min, pitch - point(GAP, GAP))
    }
}

/// What the margins leave of a page.
#[derive(Clone, Copy)]
pub(super) struct Frame(pub Bounds);

impl Frame {
    /// An odd page is on the right, so it is bound on its left.
    pub fn of_page(number: usize, TrimSize(size): TrimSize, gutter: f32) -> Self {
        let margin = if size.x < 8.0 * INCH { 36.0 } else { 42.0 };
        let left = margin + if number % 2 == 1 { gutter } else { 0.0 };
        let extent = size - point(2.0 * margin + gutter, 2.0 * margin);
        Self(Bounds::new(point(left, margin), extent))
    }

    /// Between the running head and the foot.
    pub fn body(self) -> Bounds {
        Bounds {
            min: self.0.min + point(0.0, HEAD),
            max: self.0.max - point(0.0, FOOT),
        }
    }
}
