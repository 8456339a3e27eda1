//! Clues: drawings placed on cells, edges and corners, with no meaning yet.

use crate::links::colour::Colour;
use crate::links::drawing::{Point, Spot};
use crate::links::statement::{Demand, Subject};
use pencilmark_core::base::{Board, Cell, Digit};
use pencilmark_core::puzzle::{Side, Word, excerpt, sorted};

#[derive(Clone, Debug, PartialEq)]
pub struct Clue {
    pub figure: Figure,
    pub colour: Colour,
    /// What the source's own data says of it; nothing for a mere drawing.
    pub typed: Vec<Demand>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Figure {
    Cage {
        cells: Vec<Cell>,
        label: String,
    },
    /// Paths that touch. A loop ends on its first cell.
    Line(Vec<Vec<Cell>>),
    /// The paths from one bulb to each of its tips.
    Thermo(Vec<Vec<Cell>>),
    Arrow {
        bulb: Vec<Cell>,
        shafts: Vec<Vec<Cell>>,
    },
    Diagonal(Vec<Cell>),
    /// A number outside the grid, and the diagonal that its arrow points along.
    Pointer(Sightline),
    /// A number outside the grid, and its row or column.
    Outside(Sightline),
    Dot {
        cells: [Cell; 2],
        label: String,
    },
    X([Cell; 2]),
    V([Cell; 2]),
    /// The sign points at the second cell.
    Inequality([Cell; 2]),
    Quad {
        cells: Vec<Cell>,
        digits: Vec<Digit>,
    },
    /// Cells that each bear the shape.
    Marked(Shape, Vec<Cell>),
    Clones(Vec<Vec<Cell>>),
    /// Cells that belong together though nothing shows it.
    Group(Vec<Cell>),
    /// Small arrows within a cell, each as its step down and right.
    Rays {
        cell: Cell,
        steps: Vec<[isize; 2]>,
    },
    /// A shape or text of no usual kind, and the cells that it touches.
    Other {
        subject: Subject,
        noun: &'static str,
        cells: Vec<Cell>,
        label: String,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sightline {
    pub side: Side,
    /// From the clue inwards.
    pub cells: Vec<Cell>,
    pub label: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Disc,
    Ring,
    Square,
    Diamond,
    Shading,
}

/// The falling diagonal and the rising one, each in reading order.
pub fn diagonals(board: Board) -> [Vec<Cell>; 2] {
    let rows = 0..board.rows.min(board.cols);
    [
        rows.clone().map(|row| board.cell(row, row)).collect(),
        rows.map(|row| board.cell(row, board.cols - 1 - row))
            .collect(),
    ]
}

/// The value of a Roman numeral that two digits can sum to.
pub fn roman(text: &str) -> Option<u32> {
    const FROM_THREE: &str = "III IV V VI VII VIII IX X XI XII XIII XIV XV XVI XVII";
    let mut numerals = FROM_THREE.split(' ').zip(3..);
    numerals.find_map(|(numeral, value)| numeral.eq_ignore_ascii_case(text).then_some(value))
}

impl Figure {
    pub fn line(cells: Vec<Cell>) -> Self {
        Self::Line(vec![cells])
    }

    pub fn other(subject: Subject, noun: &'static str, cells: Vec<Cell>, label: &str) -> Self {
        Self::Other {
            subject,
            noun,
            cells,
            label: label.to_owned(),
        }
    }

    pub fn group(cells: Vec<Cell>, board: Board) -> Self {
        let cells = sorted(&cells);
        if diagonals(board).contains(&cells) {
            Self::Diagonal(cells)
        } else {
            Self::Group(cells)
        }
    }

    /// The cells in reading order, if they are two that share a side.
    pub fn edge(cells: Vec<Cell>, board: Board) -> Option<[Cell; 2]> {
        let [first, second] = <[Cell; 2]>::try_from(cells)
            .ok()?
            .map(|cell| Point::centre_of(cell, board));
        match first
            .moved((second.y - first.y) / 2.0, (second.x - first.x) / 2.0)
            .spot(board)
        {
            Spot::Edge(cells) if first.distance(second) < 1.5 => Some(cells),
            _ => None,
        }
    }

    /// The clue at `from`, which looks straight into the grid.
    pub fn outside(from: Point, label: String, board: Board) -> Option<Self> {
        let side = side_of(from, board)?;
        let step = side.outwards().map(|step| -step);
        let nearest = |at: f64, count: usize, step: isize| match step {
            0 => at,
            _ => at.clamp(-0.5, count as f64 + 0.5),
        };
        let from = Point::new(
            nearest(from.y, board.rows, step[0]),
            nearest(from.x, board.cols, step[1]),
        );
        Sightline::new(from, step, label, board).map(Self::Outside)
    }

    /// The clue at `from`, whose arrow takes the diagonal `step`.
    pub fn pointer(from: Point, step: [isize; 2], label: String, board: Board) -> Option<Self> {
        Sightline::new(from, step, label, board).map(Self::Pointer)
    }

    pub fn is_line(&self) -> bool {
        matches!(self, Self::Line(_) | Self::Thermo(_))
    }

    pub fn subject(&self) -> Subject {
        match self {
            Self::Cage { .. } => Subject::Cage,
            Self::Line(_) => Subject::Line,
            Self::Thermo(_) => Subject::Thermo,
            Self::Arrow { .. } => Subject::Arrow,
            Self::Diagonal(_) => Subject::Diagonal,
            Self::Pointer(_) => Subject::Pointer,
            Self::Outside(_) => Subject::Outside,
            Self::Dot { .. } => Subject::Dot,
            Self::X(_) => Subject::X,
            Self::V(_) => Subject::V,
            Self::Inequality(_) => Subject::Inequality,
            Self::Quad { .. } => Subject::Quad,
            Self::Marked(Shape::Disc | Shape::Ring, _) => Subject::Circle,
            Self::Marked(Shape::Square | Shape::Diamond, _) => Subject::Square,
            Self::Marked(Shape::Shading, _) | Self::Clones(_) => Subject::Shading,
            Self::Group(_) => Subject::Group,
            Self::Rays { .. } => Subject::Rays,
            Self::Other { subject, .. } => *subject,
        }
    }

    /// What is written on it.
    pub fn label(&self) -> String {
        match self {
            Self::Cage { label, .. } | Self::Dot { label, .. } | Self::Other { label, .. } => {
                label.clone()
            }
            Self::Pointer(line) | Self::Outside(line) => line.label.clone(),
            Self::Quad { digits, .. } => digits.iter().map(Digit::to_string).collect(),
            _ => String::new(),
        }
    }

    pub fn number(&self) -> Option<u32> {
        self.label().trim().parse().ok()
    }

    /// Every cell that it touches, with repeats.
    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Cage { cells, .. }
            | Self::Diagonal(cells)
            | Self::Quad { cells, .. }
            | Self::Marked(_, cells)
            | Self::Other { cells, .. }
            | Self::Group(cells) => cells.clone(),
            Self::Rays { cell, .. } => vec![*cell],
            Self::Pointer(line) | Self::Outside(line) => line.cells.clone(),
            Self::Line(lists) | Self::Thermo(lists) | Self::Clones(lists) => lists.concat(),
            Self::Arrow { bulb, shafts } => [bulb.clone(), shafts.concat()].concat(),
            Self::Dot { cells, .. } | Self::X(cells) | Self::V(cells) | Self::Inequality(cells) => {
                cells.to_vec()
            }
        }
    }
}

impl Clue {
    pub fn drawn(figure: Figure, colour: Colour) -> Self {
        Self {
            figure,
            colour,
            typed: Vec::new(),
        }
    }

    /// Such as "green line".
    pub fn noun(&self) -> String {
        let coloured = |noun: &str| format!("{} {noun}", self.colour.word());
        match &self.figure {
            Figure::Cage { .. } => "cage".to_owned(),
            Figure::Line(_) => coloured("line"),
            Figure::Thermo(_) => "thermometer".to_owned(),
            Figure::Arrow { .. } => "arrow".to_owned(),
            Figure::Diagonal(_) => "diagonal line".to_owned(),
            Figure::Pointer(_) => "diagonal clue".to_owned(),
            Figure::Outside(_) => "outside clue".to_owned(),
            Figure::Dot { .. } => coloured("dot"),
            Figure::X(_) => "X sign".to_owned(),
            Figure::V(_) => "V sign".to_owned(),
            Figure::Inequality(_) => "inequality sign".to_owned(),
            Figure::Quad { .. } => "corner circle".to_owned(),
            Figure::Marked(Shape::Disc | Shape::Ring, _) => coloured("circle"),
            Figure::Marked(Shape::Square, _) => coloured("square"),
            Figure::Marked(Shape::Diamond, _) => coloured("diamond"),
            Figure::Marked(Shape::Shading, _) | Figure::Clones(_) => coloured("shading"),
            Figure::Group(_) => "hidden group".to_owned(),
            Figure::Rays { .. } => "small arrow".to_owned(),
            Figure::Other { noun, subject, .. }
                if self.colour == Colour::BLACK && *subject != Subject::Quad =>
            {
                (*noun).to_owned()
            }
            Figure::Other { noun, .. } => coloured(noun),
        }
    }

    /// Such as "the green line at r1c1".
    pub fn describe(&self, board: Board) -> String {
        let noun = match &self.figure {
            Figure::Outside(line) => format!("{} clue", line.side.word()),
            _ => self.noun(),
        };
        let label = match self.figure.label() {
            label if label.is_empty() => label,
            label => format!(" '{}'", excerpt(&label)),
        };
        match self.figure.cells().first() {
            Some(&cell) => format!("the {noun}{label} at {}", board.name(cell)),
            None => format!("the {noun}{label} on no cell"),
        }
    }
}

impl Sightline {
    fn new(from: Point, [down, right]: [isize; 2], label: String, board: Board) -> Option<Self> {
        let side = side_of(from, board)?;
        let centre = Point::new(from.y.floor() + 0.5, from.x.floor() + 0.5);
        let first = centre.moved(down as f64, right as f64).cell(board)?;
        let cells = std::iter::successors(Some(first), |&cell| board.offset(cell, down, right));
        Some(Self {
            side,
            cells: cells.collect(),
            label,
        })
    }
}

fn side_of(point: Point, board: Board) -> Option<Side> {
    let sides = [
        (Side::Top, point.y < 0.0),
        (Side::Bottom, point.y >= board.rows as f64),
        (Side::Left, point.x < 0.0),
        (Side::Right, point.x >= board.cols as f64),
    ];
    sides
        .into_iter()
        .find_map(|(side, is_beyond)| is_beyond.then_some(side))
}
