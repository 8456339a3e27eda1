//! Strokes become diagonals, signs, arrows, thermometers and lines.

use std::collections::{BTreeMap, BTreeSet};

use super::marks::Marks;
use super::paths::{grow, networks, reversed, trace};
use crate::links::colour::Colour;
use crate::links::drawing::{Point, Spot, Stroke};
use crate::links::figure::{Clue, Figure, Shape};
use crate::links::source::Source;
use pencilmark_core::base::{Board, Cell};

/// From this width on, a line is as thick as a thermometer rather than as thin as an arrow.
const THICK: f64 = 0.1;

/// Bounds the work of fitting strokes together; those past it are left over.
const MOST_TRACED_CELLS: usize = 10_000;

#[derive(Default)]
struct StrokesByKind {
    traced_cells: usize,
    /// By colour, slope and offset.
    diagonals: BTreeMap<(Colour, bool, usize), BTreeSet<Cell>>,
    arrows: BTreeMap<Colour, Vec<Vec<Cell>>>,
    /// By colour, and whether they are thick.
    lines: BTreeMap<(Colour, bool), Vec<Vec<Cell>>>,
    /// The lines drawn off the cells' centres, which is how setters keep two from touching.
    apart: BTreeSet<Vec<Cell>>,
}

pub fn read(strokes: Vec<Stroke>, marks: &mut Marks, may_have_thermos: bool, source: &mut Source) {
    let mut sorted = StrokesByKind::default();
    for stroke in strokes.iter().filter(|stroke| stroke.points.len() > 1) {
        if sorted.add(stroke, marks, source).is_none() {
            let noun = if stroke.has_head {
                "stray arrow"
            } else {
                "stray line"
            };
            let cells = Vec::from_iter(stroke.points[0].cell(source.board()));
            source.add_picture(noun, cells, stroke.colour);
        }
    }
    for ((colour, ..), cells) in sorted.diagonals {
        source.clues.push(Clue::drawn(
            Figure::Diagonal(cells.into_iter().collect()),
            colour,
        ));
    }
    for (colour, shafts) in sorted.arrows {
        let thin_lines = sorted.lines.entry((colour, false)).or_default();
        read_arrows(colour, shafts, thin_lines, marks, source);
    }
    for ((colour, _), mut paths) in sorted.lines {
        if may_have_thermos {
            read_thermos(colour, &mut paths, marks, source);
        }
        let (apart, touching): (Vec<_>, Vec<_>) = paths
            .into_iter()
            .partition(|path| sorted.apart.contains(path));
        let lines = networks(touching)
            .into_iter()
            .map(Figure::Line)
            .chain(apart.into_iter().map(Figure::line));
        source
            .clues
            .extend(lines.map(|line| Clue::drawn(line, colour)));
    }
}

impl StrokesByKind {
    fn trace(&mut self, stroke: &Stroke, board: Board) -> Option<Vec<Cell>> {
        let path = trace(&stroke.points, board)?;
        self.traced_cells += path.len();
        (self.traced_cells <= MOST_TRACED_CELLS).then_some(path)
    }

    /// `None` if the stroke is none of the known kinds.
    fn add(&mut self, stroke: &Stroke, marks: &mut Marks, source: &mut Source) -> Option<()> {
        let (board, colour) = (source.board(), stroke.colour);
        if stroke.has_head {
            match pointer(stroke, marks, board).or_else(|| ray(stroke, board)) {
                Some(figure) => source.clues.push(Clue::drawn(figure, colour)),
                None => {
                    let shaft = self.trace(stroke, board)?;
                    self.arrows.entry(colour).or_default().push(shaft);
                }
            }
        } else if let Some(figure) = chevron(stroke, board) {
            source.clues.push(Clue::drawn(figure, colour));
        } else if let Some(crossed) = diagonal_cells(stroke, board) {
            for (is_rising, cell) in crossed {
                let col = if is_rising {
                    board.col(cell)
                } else {
                    board.cols - board.col(cell)
                };
                let key = (colour, is_rising, board.row(cell) + col);
                self.diagonals.entry(key).or_default().insert(cell);
            }
        } else {
            let path = self.trace(stroke, board)?;
            let is_off_centre = |point: &Point| {
                point.distance(Point::new(point.y.floor() + 0.5, point.x.floor() + 0.5)) > 0.12
            };
            let ends = [stroke.points.first(), stroke.points.last()];
            if ends.into_iter().flatten().all(is_off_centre) {
                self.apart.insert(path.clone());
            }
            let paths = self
                .lines
                .entry((colour, stroke.width >= THICK))
                .or_default();
            if !paths.contains(&path) && !paths.contains(&reversed(&path)) {
                paths.push(path);
            }
        }
        Some(())
    }
}

/// A little killer's arrow, with the number beside it.
fn pointer(stroke: &Stroke, marks: &mut Marks, board: Board) -> Option<Figure> {
    let (&tail, &head) = (stroke.points.first()?, stroke.points.last()?);
    let (down, right) = (head.y - tail.y, head.x - tail.x);
    let from = tail.beyond(head, -0.05);
    let is_diagonal = down.abs().min(right.abs()) > 0.6 * tail.distance(head);
    if !is_diagonal || from.spot(board) != Spot::Outside {
        return None;
    }
    let step = [down.signum() as isize, right.signum() as isize];
    Figure::pointer(
        from,
        step,
        marks.take_outside_text(tail.beyond(head, 0.15))?,
        board,
    )
}

/// An arrow that stays within one cell.
fn ray(stroke: &Stroke, board: Board) -> Option<Figure> {
    let (&tail, &head) = (stroke.points.first()?, stroke.points.last()?);
    let (cell, length) = (tail.cell(board)?, tail.distance(head));
    let step = [head.y - tail.y, head.x - tail.x].map(|gap| (gap / length).round() as isize);
    let stays = (stroke.points.iter()).all(|point| point.cell(board) == Some(cell));
    let steps = vec![step];
    (stays && length > 0.01).then_some(Figure::Rays { cell, steps })
}

/// A small open angle across an edge.
fn chevron(stroke: &Stroke, board: Board) -> Option<Figure> {
    let &[first, tip, last] = stroke.points.as_slice() else {
        return None;
    };
    let mouth = Point::new(first.y.midpoint(last.y), first.x.midpoint(last.x));
    let middle = Point::new(mouth.y.midpoint(tip.y), mouth.x.midpoint(tip.x));
    let is_small = first.distance(last) < 0.5 && mouth.distance(tip) < 0.5;
    let cells = [
        middle.beyond(tip, 0.4).cell(board)?,
        middle.beyond(mouth, 0.4).cell(board)?,
    ];
    let is_across = middle.spot(board) == Spot::Edge(Figure::edge(cells.to_vec(), board)?);
    (is_small && is_across).then_some(Figure::Inequality(cells))
}

/// The cells that a stroke crosses from corner to corner, each with whether it rises there.
fn diagonal_cells(stroke: &Stroke, board: Board) -> Option<Vec<(bool, Cell)>> {
    let vertex = |point: Point| {
        let nearest = Point::new(point.y.round(), point.x.round());
        (point.distance(nearest) < 0.12).then_some(nearest)
    };
    let mut crossed = Vec::new();
    for ends in stroke.points.windows(2) {
        let (from, to) = (vertex(ends[0])?, vertex(ends[1])?);
        let (down, right) = (to.y - from.y, to.x - from.x);
        if down.abs() != right.abs() {
            return None;
        }
        for step in 0..down.abs() as usize {
            let along = step as f64 + 0.5;
            let centre = from.moved(along * down.signum(), along * right.signum());
            crossed.push((down * right < 0.0, centre.cell(board)?));
        }
    }
    Some(crossed)
}

/// A shaft starts in a circle, on another shaft, or on a plain line that leads from a circle.
fn read_arrows(
    colour: Colour,
    mut loose: Vec<Vec<Cell>>,
    lines: &mut Vec<Vec<Cell>>,
    marks: &mut Marks,
    source: &mut Source,
) {
    let starts_in_circle = |path: &mut Vec<Cell>| marks.bulb_at(path[0]).is_some();
    let mut roots: Vec<Vec<Cell>> = loose.extract_if(.., starts_in_circle).collect();
    let tips: Vec<Cell> = roots
        .iter()
        .chain(&loose)
        .filter_map(|path| path.last().copied())
        .collect();
    lines.retain(|line| {
        let leads_on = |line: &Vec<Cell>| {
            marks.bulb_at(line[0]).is_some()
                && loose.iter().any(|shaft| line.last() == shaft.first())
        };
        let stem = [line.clone(), reversed(line)].into_iter().find(leads_on);
        let stays = stem.is_none();
        roots.extend(stem);
        stays
    });
    let mut arrows: BTreeMap<Vec<Cell>, Vec<Vec<Cell>>> = BTreeMap::new();
    for path in grow(roots, &mut loose, false) {
        match marks.bulb_at(path[0]) {
            Some(bulb) if path.last().is_some_and(|tip| tips.contains(tip)) => {
                let shaft = path
                    .iter()
                    .copied()
                    .skip_while(|cell| bulb.contains(cell))
                    .collect();
                arrows.entry(bulb).or_default().push(shaft);
            }
            _ => loose.push(path),
        }
    }
    for (bulb, shafts) in arrows {
        marks.use_bulb(&bulb);
        source
            .clues
            .push(Clue::drawn(Figure::Arrow { bulb, shafts }, colour));
    }
    for path in loose {
        source.add_picture("bare arrow", path, colour);
    }
}

fn read_thermos(
    colour: Colour,
    paths: &mut Vec<Vec<Cell>>,
    marks: &mut Marks,
    source: &mut Source,
) {
    let bulbs = marks.cells_with(Shape::Disc, colour);
    let is_bulb = |cell: &Cell| bulbs.contains(cell);
    let mut roots = Vec::new();
    paths.retain(|path| {
        match path.iter().position(is_bulb) {
            Some(0) => roots.push(path.clone()),
            _ if path.last().is_some_and(is_bulb) => roots.push(reversed(path)),
            Some(middle) => roots.extend([reversed(&path[..=middle]), path[middle..].to_vec()]),
            None => return true,
        }
        false
    });
    let mut thermos: BTreeMap<Cell, Vec<Vec<Cell>>> = BTreeMap::new();
    for path in grow(roots, paths, true) {
        thermos.entry(path[0]).or_default().push(path);
    }
    for (bulb, paths) in thermos {
        marks.use_disc(bulb, colour);
        source
            .clues
            .push(Clue::drawn(Figure::Thermo(paths), colour));
    }
}
