//! Fits a board and its rules into a place, at a size that can be printed.

use crate::draw::board::Drawing;
use crate::draw::colour::Colour;
use crate::draw::legend::{Column, Entry, SENTENCE_COLOUR};
use crate::draw::path::{Bounds, Point, point};
use crate::draw::scene::THICK;
use crate::draw::shape::{Figure, Shape};

/// Nothing smaller or thinner is printed.
pub const SMALLEST_TYPE: f32 = 7.0;
const THINNEST_LINE: f32 = 0.5;

/// A box's border must stand out from the thinnest line.
const THINNEST_BORDER: f32 = 1.4;

/// How much a board's smallest text may be enlarged before it crowds its cell.
const MOST_ENLARGEMENT: f32 = 4.0 / 3.0;

/// Larger cells only look childish.
const LARGEST_CELL: f32 = 56.0;

/// In characters.
const LONGEST_TITLE: usize = 300;

/// The room that a board asks for.
#[derive(Clone, Copy, Debug)]
pub struct Footprint {
    /// In cells.
    pub bounds: Bounds,
    pub least_cell: f32,
}

impl Footprint {
    /// Its cells must be at least `least_cell`, and large enough for their text.
    pub fn of(drawing: &Drawing, least_cell: f32) -> Self {
        let shapes = drawing.groups.iter().flat_map(|group| &group.shapes);
        let needs = shapes.filter_map(|shape| match shape {
            Shape::Text(text) => Some(SMALLEST_TYPE / (text.size * MOST_ENLARGEMENT)),
            Shape::Figure(_) => None,
        });
        Self {
            bounds: drawing.bounds,
            least_cell: needs.fold(least_cell, f32::max),
        }
    }

    /// The largest place for it at the top of `room`, centred.
    pub fn fitted(self, room: Bounds) -> Bounds {
        let (own, space) = (self.bounds.size(), room.size());
        let size = own * (space.x / own.x).min(space.y / own.y).min(LARGEST_CELL);
        Bounds::new(room.min + point((space.x - size.x) / 2.0, 0.0), size)
    }

    /// The side of a cell when it fills `place`.
    pub fn cell_in(self, place: Bounds) -> f32 {
        place.size().x / self.bounds.size().x
    }

    pub fn is_legible_in(self, place: Bounds) -> bool {
        self.cell_in(place) >= self.least_cell
    }

    pub fn put(self, drawing: Drawing, place: Bounds) -> impl Iterator<Item = Shape> {
        let scale = self.cell_in(place);
        let shift = place.min - self.bounds.min * scale;
        let shapes = drawing.groups.into_iter().flat_map(|group| group.shapes);
        shapes.map(move |mut shape| {
            if let Shape::Figure(Figure {
                stroke: Some(stroke),
                ..
            }) = &mut shape
                && stroke.width == THICK
                && !stroke.is_round
            {
                stroke.width = THICK.max(THINNEST_BORDER / scale);
            }
            shape.placed(scale, shift)
        })
    }
}

/// Enlarges text that is too small about its centre, and widens a line that is too thin. Sentences
/// turn black, since a press makes grey of dots.
pub fn for_press(mut shape: Shape) -> Shape {
    match &mut shape {
        Shape::Text(text) => {
            if text.colour == SENTENCE_COLOUR {
                text.colour = Colour::BLACK;
            }
            if text.size < SMALLEST_TYPE {
                let Bounds { min, max } = text.bounds();
                text.size = SMALLEST_TYPE;
                *text = text.clone().centred((min + max) * 0.5);
            }
        }
        Shape::Figure(figure) => {
            if let Some(stroke) = &mut figure.stroke {
                stroke.width = stroke.width.max(THINNEST_LINE);
            }
        }
    }
    shape
}

/// No more of a title than any page can show.
pub fn shortened(title: &str) -> &str {
    let end = title.char_indices().nth(LONGEST_TITLE);
    end.map_or(title, |(end, _)| &title[..end])
}

/// Where a board and its rules go.
pub struct Layout {
    pub board: Bounds,
    pub text: Bounds,
    pub column: Column,
}

impl Layout {
    /// The rules go under the board or beside it, whichever leaves it larger, in the largest type
    /// that leaves it legible, or else in the smallest.
    pub fn best(board: Footprint, rules: &[Entry], room: Bounds, type_size: f32) -> Option<Self> {
        let with_type = |size: f32| {
            let under = Self::under(board, rules, room, size);
            let beside = Self::beside(board, rules, room, size).filter(|_| !rules.is_empty());
            let width = |layout: &Self| layout.board.size().x;
            let both = [beside, under].into_iter().flatten();
            both.max_by(|first, second| width(first).total_cmp(&width(second)))
        };
        let sizes = (0..).map(|step| type_size - 0.5 * step as f32);
        let larger = sizes.take_while(|&size| size > SMALLEST_TYPE);
        let mut layouts = larger.filter_map(with_type);
        let legible = layouts.find(|layout| board.is_legible_in(layout.board));
        legible.or_else(|| with_type(SMALLEST_TYPE))
    }

    fn under(board: Footprint, rules: &[Entry], room: Bounds, size: f32) -> Option<Self> {
        let gap = if rules.is_empty() { 0.0 } else { size };
        let with_width = |width: f32| {
            let column = Column::set(rules, width, size);
            let max = room.max - point(0.0, column.height() + gap);
            let board = board.fitted(Bounds { max, ..room });
            let left = room.min.x + (room.size().x - width) / 2.0;
            let corner = point(left, board.max.y + gap);
            let text = Bounds::new(corner, point(width, column.height()));
            let most = if size > SMALLEST_TYPE { 0.42 } else { 0.7 };
            (column.height() <= room.size().y * most).then_some(Self {
                board,
                text,
                column,
            })
        };
        // As wide as the board, if that costs no further line.
        let wide = with_width(room.size().x)?;
        let is_as_short = |narrow: &Self| narrow.column.height() <= wide.column.height();
        let narrow = with_width(wide.board.size().x).filter(is_as_short);
        Some(narrow.unwrap_or(wide))
    }

    fn beside(board: Footprint, rules: &[Entry], room: Bounds, size: f32) -> Option<Self> {
        let (gap, least_width) = (size * 1.6, size * 14.0);
        let max = room.max - point(gap + least_width, 0.0);
        let board = Bounds::new(room.min, board.fitted(Bounds { max, ..room }).size());
        let min = point(board.max.x + gap, room.min.y);
        let text = Bounds { min, ..room };
        let column = Column::set(rules, text.size().x, size);
        (board.size().x > 0.0 && column.height() <= text.size().y).then_some(Self {
            board,
            text,
            column,
        })
    }
}

/// A column's shapes, with its top-left corner at `corner`.
pub fn column_at(column: Column, corner: Point) -> impl Iterator<Item = Shape> {
    let shapes = column.shapes.into_iter();
    shapes.map(move |shape| shape.placed(1.0, corner))
}

/// What is left of `place` under a line of this height.
pub fn below(place: Bounds, height: f32) -> Bounds {
    let min = place.min + point(0.0, height);
    Bounds { min, ..place }
}
