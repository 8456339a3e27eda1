//! What a picture is made of.

use super::colour::Colour;
use super::font::Text;
use super::path::{Bounds, Path, Point, Segment};

/// One thing to paint.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    Figure(Figure),
    Text(Text),
}

/// A path, filled by the non-zero rule and then stroked.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Figure {
    pub path: Vec<Segment>,
    pub fill: Option<Colour>,
    pub stroke: Option<Stroke>,
}

/// How a path's line is painted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The lengths of a dash and of a gap.
    pub dash: Option<[f32; 2]>,
    /// Round ends and corners, or else flat ends and mitred corners.
    pub is_round: bool,
}

impl Stroke {
    pub(super) const fn round(colour: Colour, width: f32) -> Self {
        Self {
            colour,
            width,
            dash: None,
            is_round: true,
        }
    }

    pub(super) const fn sharp(colour: Colour, width: f32) -> Self {
        Self {
            is_round: false,
            ..Self::round(colour, width)
        }
    }

    pub(super) const fn dashed(self, dash: f32, gap: f32) -> Self {
        let dash = Some([dash, gap]);
        Self { dash, ..self }
    }
}

impl From<Text> for Shape {
    fn from(text: Text) -> Self {
        Self::Text(text)
    }
}

impl Shape {
    pub(super) fn figure(path: Path, fill: Option<Colour>, stroke: Option<Stroke>) -> Self {
        Self::Figure(Figure {
            path,
            fill: fill.filter(|colour| colour.alpha > 0),
            stroke: stroke.filter(|stroke| stroke.colour.alpha > 0 && stroke.width > 0.0),
        })
    }

    pub(super) fn filled(path: Path, colour: Colour) -> Self {
        Self::figure(path, Some(colour), None)
    }

    pub(super) fn stroked(path: Path, stroke: Stroke) -> Self {
        Self::figure(path, None, Some(stroke))
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        match self {
            Self::Text(text) => Some(text.bounds()),
            Self::Figure(Figure { path, stroke, .. }) => {
                let bounds = Bounds::of(path.iter().flat_map(Segment::points).copied())?;
                Some(bounds.grown(stroke.map_or(0.0, |stroke| stroke.width / 2.0)))
            }
        }
    }

    /// Scaled about zero, then shifted.
    pub(super) fn placed(mut self, scale: f32, shift: Point) -> Self {
        let place = |point: Point| point * scale + shift;
        match &mut self {
            Self::Text(text) => (text.origin, text.size) = (place(text.origin), text.size * scale),
            Self::Figure(Figure { path, stroke, .. }) => {
                for segment in path {
                    *segment = segment.map(place);
                }
                if let Some(stroke) = stroke {
                    stroke.width *= scale;
                    stroke.dash = stroke.dash.map(|dash| dash.map(|length| length * scale));
                }
            }
        }
        self
    }

    pub(super) fn recolour(&mut self, change: impl Fn(Colour) -> Colour) {
        match self {
            Self::Text(text) => text.colour = change(text.colour),
            Self::Figure(Figure { fill, stroke, .. }) => {
                *fill = fill.map(&change);
                if let Some(stroke) = stroke {
                    stroke.colour = change(stroke.colour);
                }
            }
        }
    }

    /// The number of its letters, or of its segments and dashes.
    pub(super) fn strokes(&self) -> usize {
        match self {
            Self::Text(text) => text.content.len(),
            Self::Figure(Figure { path, stroke, .. }) => {
                let dash = stroke.and_then(|stroke| stroke.dash);
                path.len() + dash.map_or(0, |[dash, gap]| (length(path) / (dash + gap)) as usize)
            }
        }
    }
}

/// Roughly: a move counts like a line.
fn length(path: &[Segment]) -> f32 {
    let points = path.iter().flat_map(Segment::points);
    let steps = points.clone().zip(points.skip(1));
    steps.map(|(&from, &to)| (to - from).length()).sum()
}
