//! A board being drawn, in cells from its top-left corner.

use super::colour::Colour;
use super::path::{self, Bounds, Path, Point, point};
use super::picture::{Group, Role};
use super::shape::{Shape, Stroke};
use super::style::Style;
use pencilmark_core::base::{Budget, Cell, CellSet, Error};
use pencilmark_core::puzzle::{Puzzle, Step};

/// The most segments, dashes, letters and cell names in one picture.
const MOST_STROKES: usize = 500_000;

pub const THICK: f32 = 0.06;
const THIN: f32 = 0.016;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    Screen,
    /// No default drawing may rest on colour.
    Print,
}

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Paper,
    Shading,
    Highlights,
    CellMarks,
    Bands,
    Lines,
    Cages,
    Fog,
    Grid,
    Borders,
    Clues,
    Overlay,
    Digits,
}

pub struct Scene<'a> {
    pub puzzle: &'a Puzzle,
    pub medium: Medium,
    pub ink: Colour,
    pub paper: Colour,
    /// Whether cells hold outlines or labels that candidates must keep clear of.
    pub is_crowded: bool,
    /// Clues are written at least this large.
    pub least_type: f32,
    /// A printed answer is small, so it leaves out the clues that are written.
    pub is_printed_answer: bool,
    /// Under fog: for each rule that is drawn, the index of the one that it is a part of.
    pub origins: &'a [usize],
    pub fogged: CellSet,
    budget: &'a Budget,
    groups: Vec<(Layer, Group)>,
    strokes: usize,
}

impl<'a> Scene<'a> {
    /// With the cells and the grid.
    pub fn new(puzzle: &'a Puzzle, medium: Medium, budget: &'a Budget) -> Result<Self, Error> {
        let style = Style::read(&puzzle.style, puzzle)?;
        let mut scene = Self {
            puzzle,
            medium,
            ink: style.colour.unwrap_or(Colour::BLACK),
            paper: style.fill.unwrap_or(Colour::WHITE),
            is_crowded: false,
            least_type: 0.0,
            is_printed_answer: false,
            origins: &[],
            fogged: CellSet::new(),
            budget,
            groups: Vec::new(),
            strokes: 0,
        };
        let border = scene.outline(&Vec::from_iter(puzzle.cells()), 0.0);
        let paper = vec![Shape::filled(border.clone(), scene.paper)];
        scene.add(Layer::Paper, Group::part("paper", paper))?;
        let grid = vec![
            Shape::stroked(scene.grid(), Stroke::sharp(scene.ink.paled(0.3), THIN)),
            Shape::stroked(border, Stroke::sharp(scene.ink, THICK)),
        ];
        scene.add(Layer::Grid, Group::part("grid", grid))?;
        Ok(scene)
    }

    /// Adds the squares by which a page finds the cells, above all shading and fog.
    pub fn name_cells(&mut self) {
        for cell in self.puzzle.cells() {
            let square = Shape::figure(path::square(self.centre(cell), 1.0), None, None);
            let role = Role::Cell(self.puzzle.board.name(cell));
            let shapes = vec![square];
            let layer = match self.fogged.contains(cell) {
                true => Layer::Fog,
                false => Layer::Highlights,
            };
            self.groups.push((layer, Group { role, shapes }));
        }
    }

    pub fn add(&mut self, layer: Layer, group: Group) -> Result<(), Error> {
        let cells = match &group.role {
            Role::Rule { cells, .. } => cells.len(),
            _ => 0,
        };
        self.count(cells + group.shapes.iter().map(Shape::strokes).sum::<usize>())?;
        self.groups.push((layer, group));
        Ok(())
    }

    /// Takes note of work, and refuses to go on past the time or the size limit.
    pub fn count(&mut self, strokes: usize) -> Result<(), Error> {
        self.strokes += strokes;
        if self.strokes > MOST_STROKES {
            return Err(Error::too_large(format!(
                "the picture is over the limit of {MOST_STROKES} lines, dashes and letters"
            )));
        }
        (self.budget.check()).map_err(|_| Error::undecided(self.budget))
    }

    /// Takes out each drawing so far that has text in it.
    pub fn drop_written_clues(&mut self) {
        let is_figure = |shape: &Shape| matches!(shape, Shape::Figure(_));
        (self.groups).retain(|(_, group)| group.shapes.iter().all(is_figure));
    }

    /// Makes lines and cell marks recede behind small digits, except those of these rules.
    pub fn pale_lines(&mut self, except: &[usize]) {
        for (layer, group) in &mut self.groups {
            let is_kept = matches!(group.role, Role::Rule { index, .. } if except.contains(&index));
            let is_cage = self.is_printed_answer && *layer == Layer::Cages;
            if is_cage || (Layer::CellMarks..=Layer::Lines).contains(layer) {
                let share = if is_kept { 0.15 } else { 0.5 };
                for shape in &mut group.shapes {
                    shape.recolour(|colour| colour.paled(share));
                }
            }
        }
    }

    /// The groups from the bottom up, and the room that they take: the same at every step.
    pub fn finish(mut self) -> (Vec<Group>, Bounds) {
        self.groups.sort_by_key(|&(layer, _)| layer);
        let fixed = (self.groups.iter()).filter(|&&(layer, _)| layer != Layer::Digits);
        let shapes = fixed.flat_map(|(_, group)| &group.shapes);
        let bounds = (shapes.filter_map(Shape::bounds)).fold(self.board(), Bounds::union);
        let groups = self.groups.into_iter().map(|(_, group)| group);
        (groups.collect(), bounds)
    }

    /// The rules that are drawn for the one with this index: itself, unless there is fog.
    pub fn parts_of(&self, index: usize) -> std::ops::Range<usize> {
        let first_from = |index| self.origins.partition_point(|&origin| origin < index);
        match self.origins.is_empty() {
            true => index..index + 1,
            false => first_from(index)..first_from(index + 1),
        }
    }

    pub fn board(&self) -> Bounds {
        let size = point(self.puzzle.cols() as f32, self.puzzle.rows() as f32);
        Bounds::new(Point::default(), size)
    }

    pub fn centre(&self, cell: Cell) -> Point {
        let [x, y] = self.square(cell);
        point(x as f32 + 0.5, y as f32 + 0.5)
    }

    pub fn centres(&self, cells: &[Cell]) -> Vec<Point> {
        cells.iter().map(|&cell| self.centre(cell)).collect()
    }

    pub fn middle(&self, cells: &[Cell]) -> Point {
        let centres = cells.iter().map(|&cell| self.centre(cell));
        centres.fold(Point::default(), |sum, centre| sum + centre) * (cells.len() as f32).recip()
    }

    pub fn outline(&self, cells: &[Cell], inset: f32) -> Path {
        let squares = Vec::from_iter(cells.iter().map(|&cell| self.square(cell)));
        path::outline(&squares, inset)
    }

    fn square(&self, cell: Cell) -> [i32; 2] {
        let board = self.puzzle.board;
        [board.col(cell) as i32, board.row(cell) as i32]
    }

    /// The sides between cells, each straight run as one line.
    fn grid(&self) -> Path {
        let mut sides = Vec::new();
        for [first, second] in self.puzzle.pairs(Step::Orthogonal) {
            let ([_, first_y], [x, y]) = (self.square(first), self.square(second));
            sides.push(if first_y == y {
                (true, x, y)
            } else {
                (false, y, x)
            });
        }
        sides.sort_unstable();
        let runs =
            sides.chunk_by(|&(is_upright, line, at), &next| next == (is_upright, line, at + 1));
        let line_along = |run: &[(bool, i32, i32)]| {
            let (is_upright, line, start) = run[0];
            let ends = [start, start + run.len() as i32].map(|at| match is_upright {
                true => point(line as f32, at as f32),
                false => point(at as f32, line as f32),
            });
            path::polyline(&ends)
        };
        runs.flat_map(line_along).collect()
    }
}
