//! The digits and candidates in the cells.

use super::colour::Colour;
use super::font::{Font, Text};
use super::path::{Bounds, Point, point};
use super::picture::Group;
use super::scene::{Layer, Medium, Scene};
use super::shape::Shape;
use pencilmark_core::base::{Cell, Digit, Error};

/// A digit that is not a given.
pub const ENTERED: Colour = Colour::hex(0x0b5cad);
const CANDIDATE: Colour = Colour::hex(0x383838);

pub fn large(scene: &Scene, cell: Cell, digit: Digit, font: Font) -> Text {
    let size = if scene.puzzle.has_wide_digits() {
        0.52
    } else {
        0.66
    };
    // A little lower, a digit keeps clear of the labels above it.
    let (size, drop) = match scene.is_crowded {
        true => (size * 0.88, 0.045),
        false => (size, 0.0),
    };
    Text::new(&scene.puzzle.shown_digit(digit), font, size)
        .centred(scene.centre(cell) + point(0.0, drop))
}

/// `values` has 0 for an empty cell. Without colour, weight sets the givens apart.
pub fn draw_values(scene: &mut Scene, values: &[Digit]) -> Result<(), Error> {
    let puzzle = scene.puzzle;
    let (given_font, entered_colour) = match scene.medium {
        Medium::Print if values != puzzle.givens => (Font::Bold, Colour::BLACK),
        _ => (Font::Regular, ENTERED),
    };
    let (mut givens, mut entered) = (Vec::new(), Vec::new());
    for cell in puzzle.cells().filter(|&cell| values[cell] != 0) {
        let (list, font, colour) = match puzzle.givens[cell] {
            0 => (&mut entered, Font::Regular, entered_colour),
            _ => (&mut givens, given_font, scene.ink),
        };
        list.push(
            large(scene, cell, values[cell], font)
                .coloured(colour)
                .into(),
        );
    }
    scene.add(Layer::Digits, Group::part("givens", givens))?;
    scene.add(Layer::Digits, Group::part("entries", entered))
}

pub fn draw_candidates(
    scene: &mut Scene,
    candidates: impl Iterator<Item = (Cell, Digit)>,
) -> Result<(), Error> {
    let keypad = Keypad::of(scene);
    let mark = |(cell, digit)| keypad.text(scene, cell, digit, Font::Regular);
    let shapes = candidates.map(|candidate| Shape::from(mark(candidate).coloured(CANDIDATE)));
    let shapes = shapes.collect();
    scene.add(Layer::Digits, Group::part("candidates", shapes))
}

/// Where in a cell each candidate stands.
#[derive(Clone, Copy)]
pub struct Keypad {
    /// From the cell's centre to the first place.
    first: Point,
    pitch: Point,
    columns: Digit,
    size: f32,
}

impl Keypad {
    pub fn of(scene: &Scene) -> Self {
        let digits = scene.puzzle.digits;
        let columns = (1..digits)
            .find(|side| side * side >= digits)
            .unwrap_or(digits);
        let room = match scene.is_crowded {
            true => Bounds::new(point(-0.39, -0.24), point(0.78, 0.65)),
            false => Bounds::around(Point::default(), point(0.88, 0.88)),
        };
        let rows = digits.div_ceil(columns);
        let pitch = point(
            room.size().x / f32::from(columns),
            room.size().y / f32::from(rows),
        );
        let widest = if scene.puzzle.has_wide_digits() {
            0.7
        } else {
            1.0
        };
        Self {
            first: room.min + pitch * 0.5,
            pitch,
            columns,
            size: (pitch.y * 0.98).min(pitch.x * widest).min(0.26),
        }
    }

    pub fn centre(self, scene: &Scene, cell: Cell, digit: Digit) -> Point {
        let (row, column) = ((digit - 1) / self.columns, (digit - 1) % self.columns);
        let step = point(
            self.pitch.x * f32::from(column),
            self.pitch.y * f32::from(row),
        );
        scene.centre(cell) + self.first + step
    }

    /// Of a disc that holds one candidate.
    pub fn diameter(self) -> f32 {
        (self.pitch.y * 1.05).max(self.pitch.x * 0.9).min(0.3)
    }

    pub fn text(self, scene: &Scene, cell: Cell, digit: Digit, font: Font) -> Text {
        Text::new(&scene.puzzle.shown_digit(digit), font, self.size)
            .centred(self.centre(scene, cell, digit))
    }
}
