//! What a source draws, before any of it has a meaning. Lengths are in cells.

use super::colour::Colour;
use pencilmark_core::base::{Board, Cell};

/// Measured from the board's top left corner, so the centre of r1c1 is (0.5, 0.5).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub y: f64,
    pub x: f64,
}

/// How far a clue may stand from its exact place.
const SLACK: f64 = 0.16;

/// What a point is at.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spot {
    Centre(Cell),
    /// Between two cells, in reading order.
    Edge([Cell; 2]),
    /// Amid four cells, in reading order.
    Corner([Cell; 4]),
    Outside,
    Elsewhere,
}

impl Point {
    pub const fn new(y: f64, x: f64) -> Self {
        Self { y, x }
    }

    pub fn centre_of(cell: Cell, board: Board) -> Self {
        Self::new(board.row(cell) as f64 + 0.5, board.col(cell) as f64 + 0.5)
    }

    pub fn moved(self, down: f64, right: f64) -> Self {
        Self::new(self.y + down, self.x + right)
    }

    /// The larger of the distances down and across.
    pub fn distance(self, other: Self) -> f64 {
        (self.y - other.y).abs().max((self.x - other.x).abs())
    }

    /// The point `length` further on, coming from `from`.
    pub fn beyond(self, from: Self, length: f64) -> Self {
        let scale = length / self.distance(from).max(0.001);
        self.moved((self.y - from.y) * scale, (self.x - from.x) * scale)
    }

    pub fn cell(self, board: Board) -> Option<Cell> {
        let index = |at: f64, count: usize| (at >= 0.0 && at < count as f64).then_some(at as usize);
        Some(board.cell(index(self.y, board.rows)?, index(self.x, board.cols)?))
    }

    pub fn spot(self, board: Board) -> Spot {
        if self.cell(board).is_none() {
            return Spot::Outside;
        }
        let on_border = |at: f64| match (at - at.round()).abs() {
            gap if gap <= SLACK => Some(true),
            gap if gap >= 0.5 - SLACK => Some(false),
            _ => None,
        };
        let at = |down, right| self.moved(down, right).cell(board);
        let spot = || {
            Some(match (on_border(self.y)?, on_border(self.x)?) {
                (false, false) => Spot::Centre(at(0.0, 0.0)?),
                (true, false) => Spot::Edge([at(-0.5, 0.0)?, at(0.5, 0.0)?]),
                (false, true) => Spot::Edge([at(0.0, -0.5)?, at(0.0, 0.5)?]),
                (true, true) => Spot::Corner([
                    at(-0.5, -0.5)?,
                    at(-0.5, 0.5)?,
                    at(0.5, -0.5)?,
                    at(0.5, 0.5)?,
                ]),
            })
        };
        spot().unwrap_or(Spot::Elsewhere)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stroke {
    pub points: Vec<Point>,
    pub colour: Colour,
    pub width: f64,
    /// Whether it ends in an arrowhead.
    pub has_head: bool,
}

/// A circle, pill or rectangle, with or without text; or text alone.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Mark {
    pub centre: Point,
    pub width: f64,
    pub height: f64,
    pub is_round: bool,
    /// Clockwise, in degrees.
    pub angle: f64,
    pub fill: Option<Colour>,
    pub border: Option<Colour>,
    pub text: String,
}

impl Mark {
    pub fn text(centre: Point, text: String) -> Self {
        Self {
            centre,
            text,
            ..Self::default()
        }
    }

    /// A shape as high as it is wide.
    pub fn filled(centre: Point, size: f64, is_round: bool, fill: Option<Colour>) -> Self {
        Self {
            centre,
            width: size,
            height: size,
            is_round,
            fill,
            ..Self::default()
        }
    }

    /// The colour that shows: the fill, or the border of a hollow shape.
    pub fn colour(&self) -> Option<Colour> {
        let mut paints = [self.fill, self.border].into_iter().flatten();
        (paints.find(|paint| !paint.is_white())).filter(|_| self.width > 0.0 && self.height > 0.0)
    }

    pub fn is_hollow(&self) -> bool {
        self.fill.is_none_or(Colour::is_white)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Drawing {
    pub strokes: Vec<Stroke>,
    pub marks: Vec<Mark>,
}
