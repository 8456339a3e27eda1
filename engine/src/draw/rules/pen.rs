//! What draws one rule, and what it remembers of those before.

use std::collections::{HashMap, HashSet};

use crate::draw::colour::Colour;
use crate::draw::font::{CAP_HEIGHT, Font, Text};
use crate::draw::path::{Bounds, Path, Point, point};
use crate::draw::scene::{Layer, Medium, Scene};
use crate::draw::shape::{Shape, Stroke};
use crate::draw::style::Style;
use pencilmark_core::base::{Cell, CellSet};
use pencilmark_core::puzzle::{
    BoxShape, HouseKind, LineShape, Look, PairOp, Puzzle, RegionLook, sorted,
};

const LABEL_SIZE: f32 = 0.25;
const WIDEST_LABEL: f32 = 2.8;

/// What one rule's drawing depends on in the others: they must not hide or pass for each other.
#[derive(Default)]
pub struct Company<'a> {
    pub has_boxes: bool,
    pub box_shape: Option<BoxShape>,
    pub has_bulbs: bool,
    pub has_edge_sums: bool,
    pub has_several_outside_kinds: bool,
    pub has_several_operators: bool,
    /// For each cell, the number of shaded regions that hold it.
    pub shadings: HashMap<Cell, usize>,
    /// The meaning and the colour of each kind of band so far.
    pub bands: Vec<(String, u32)>,
    pub link_tags: HashMap<&'a PairOp, String>,
    /// For each cell, the number of outlines around it so far.
    pub outlines: HashMap<Cell, usize>,
    /// For each position outside, the number of clues there so far.
    pub outside: HashMap<[i32; 2], usize>,
    pub pastels: usize,
    tags: usize,
    /// For each cell, the width that labels take at its top.
    labels: HashMap<Cell, f32>,
}

impl<'a> Company<'a> {
    pub fn of(puzzle: &'a Puzzle, medium: Medium) -> Self {
        let mut company = Self {
            box_shape: puzzle.grids().iter().find_map(|grid| grid.shape),
            ..Self::default()
        };
        let (mut outside_kinds, mut operators) = (HashSet::new(), HashSet::new());
        for rule in puzzle.rules() {
            match rule.look() {
                Look::Grid(_, Some(_)) | Look::House(HouseKind::Box) => company.has_boxes = true,
                Look::Outside(clue) => outside_kinds.extend(clue.caption),
                Look::Links(op, _) => drop(operators.insert(op)),
                Look::EdgeNumber(PairOp::Sum(_)) => company.has_edge_sums = true,
                Look::Line { look, .. } => {
                    company.has_bulbs |=
                        matches!(look.shape, LineShape::Bulb | LineShape::HollowBulb);
                }
                Look::Region(look) if is_shaded(look, medium) => {
                    for cell in rule.listed_cells() {
                        *company.shadings.entry(cell).or_default() += 1;
                    }
                }
                _ => {}
            }
        }
        company.has_several_outside_kinds = outside_kinds.len() > 1;
        company.has_several_operators = operators.len() > 1;
        company
    }

    pub fn is_crowded(&self) -> bool {
        !self.labels.is_empty() || !self.outlines.is_empty()
    }

    /// A letter that no other rule has: A to Z, then A2 and so on.
    pub fn new_tag(&mut self) -> String {
        let (round, letter) = (self.tags / 26, char::from(b'A' + (self.tags % 26) as u8));
        self.tags += 1;
        match round {
            0 => letter.to_string(),
            _ => format!("{letter}{}", round + 1),
        }
    }
}

/// Whether it is plain grey. On paper, a region that shows nowhere could not be solved.
pub fn is_shaded(look: RegionLook, medium: Medium) -> bool {
    look == RegionLook::Grey || (look, medium) == (RegionLook::GreyOnPaper, Medium::Print)
}

/// What the legend must add to a rule's drawing.
#[derive(Default)]
pub struct Gloss {
    /// Whether the board alone does not tell the rule.
    pub is_needed: bool,
    /// A sample of the rule's look, if it is the first with that look: 1.2 cells long from zero.
    pub sample: Vec<Shape>,
    pub note: Option<String>,
}

pub struct Pen<'p, 'a> {
    pub scene: &'p Scene<'a>,
    pub company: &'p mut Company<'a>,
    pub style: Style,
    pub layer: Layer,
    pub shapes: Vec<Shape>,
    pub gloss: Gloss,
}

impl Pen<'_, '_> {
    pub fn is_print(&self) -> bool {
        self.scene.medium == Medium::Print
    }

    pub fn stroke(&mut self, path: Path, usual: Stroke) {
        let stroke = self.style.stroke(usual);
        self.shapes.push(Shape::stroked(path, stroke));
    }

    /// A shape that is all one colour.
    pub fn fill(&mut self, path: Path, usual: Colour) {
        let colour = self.style.fill.or(self.style.colour).unwrap_or(usual);
        (self.shapes).push(Shape::figure(path, Some(colour), self.style.border()));
    }

    /// A shape with a line around it.
    pub fn ring(&mut self, path: Path, inside: Option<Colour>, usual: Stroke) {
        let stroke = self.style.border().unwrap_or(self.style.stroke(usual));
        let fill = self.style.fill.or(inside);
        self.shapes.push(Shape::figure(path, fill, Some(stroke)));
    }

    pub fn text(&self, content: &str, size: f32) -> Text {
        let colour = self.style.colour.filter(|colour| colour.alpha > 0);
        let size = size.max(self.scene.least_type);
        Text::new(content, Font::Regular, size).coloured(colour.unwrap_or(self.scene.ink))
    }

    /// Writes on a patch that hides the lines beneath.
    pub fn write_clear(&mut self, text: Text, margin: f32) {
        let patch = text.bounds().grown(margin).path();
        self.shapes.push(Shape::filled(patch, self.scene.paper));
        self.shapes.push(text.into());
    }

    /// Lines of small text in a circle, or in a pill if they are too wide for one.
    pub fn bubble(&mut self, centre: Point, diameter: f32, lines: &[String], size: f32) {
        let texts = Vec::from_iter(lines.iter().map(|line| self.text(line, size)));
        let widest = texts.iter().map(Text::width).fold(0.0, f32::max);
        let height: f32 = texts.iter().map(|text| text.size).sum();
        let diameter = diameter.max(height * 1.27);
        let extent = point(diameter.max(widest + 0.12), diameter);
        let border = Bounds::around(centre, extent).rounded(point(diameter, diameter) * 0.5);
        let stroke = Stroke::round(self.scene.ink, 0.018);
        self.ring(border, Some(self.scene.paper), stroke);
        self.write_lines(centre, texts);
    }

    /// One under another, around `centre`.
    pub fn write_lines(&mut self, centre: Point, texts: Vec<Text>) {
        let middle = (texts.len() as f32 - 1.0) / 2.0;
        for (row, text) in texts.into_iter().enumerate() {
            let down = (row as f32 - middle) * text.size * 0.98;
            (self.shapes).push(text.centred(centre + point(0.0, down)).into());
        }
    }

    /// Writes in the corner of the style's `label_cell`, or else of the first of `cells`.
    pub fn label(&mut self, cells: &[Cell], content: &str) {
        if let Some(cell) = self.style.label_cell.or(cells.iter().min().copied()) {
            self.label_in(cell, content);
        }
    }

    /// Writes in a cell's top-left corner, after any labels that are there.
    pub fn label_in(&mut self, cell: Cell, content: &str) {
        if self.scene.is_printed_answer {
            return;
        }
        let text = self.text(content, LABEL_SIZE).cut_to(WIDEST_LABEL);
        let taken = self.company.labels.entry(cell).or_default();
        let inset = point(0.06 + *taken, 0.07 + CAP_HEIGHT * text.size);
        *taken = (*taken + text.width() + 0.09).min(WIDEST_LABEL);
        let origin = self.scene.centre(cell) - point(0.5, 0.5) + inset;
        if self.layer == Layer::Shading {
            self.shapes.push(text.at(origin).into());
        } else {
            self.write_clear(text.at(origin), 0.025);
        }
    }

    /// Has the legend say this after the rule's sentence.
    pub fn note(&mut self, note: String) {
        self.gloss.is_needed = true;
        self.gloss.note = Some(note);
    }

    /// A straight run of three or more is given by its ends.
    pub fn names(&self, cells: &[Cell]) -> String {
        if let [first, _, .., last] = *cells
            && self.is_run(cells)
        {
            return [first, last]
                .map(|cell| self.scene.puzzle.board.name(cell))
                .join("–");
        }
        let names = self.scene.puzzle.board.names(cells.iter().copied());
        names.join(" ")
    }

    /// Whether each cell touches the one before it, all in one direction.
    pub fn is_run(&self, cells: &[Cell]) -> bool {
        let centres = self.scene.centres(cells);
        let steps = Vec::from_iter(centres.windows(2).map(|pair| pair[1] - pair[0]));
        steps
            .iter()
            .all(|&step| step == steps[0] && step.length() < 1.5)
    }

    /// Whether a run of two or more cells goes on until there is no further cell.
    pub fn ends_at_an_edge(&self, run: &[Cell]) -> bool {
        let [.., before, last] = *run else {
            return false;
        };
        let step = self.scene.centre(last) - self.scene.centre(before);
        let onwards = [step.y as isize, step.x as isize];
        self.scene.puzzle.step(last, onwards).is_none()
    }

    /// The first cell, in reading order, of each piece that `cells` fall into.
    pub fn pieces(&self, cells: &[Cell]) -> Vec<Cell> {
        let mut left: CellSet = cells.iter().collect();
        let mut firsts = sorted(cells);
        firsts.retain(|&first| {
            let is_new = left.contains(first);
            let mut reached = vec![first];
            while let Some(cell) = reached.pop() {
                if left.contains(cell) {
                    left.remove(cell);
                    reached.extend(self.beside(cell));
                }
            }
            is_new
        });
        firsts
    }

    pub fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.scene.puzzle.geometry().beside(cell)
    }
}
