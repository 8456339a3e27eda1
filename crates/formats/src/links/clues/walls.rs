//! Strokes along the cells' borders: the grid drawn again, or the only record of its boxes.

use std::collections::BTreeSet;

use crate::links::colour::Colour;
use crate::links::drawing::{Point, Spot, Stroke};
use crate::links::figure::Figure;
use crate::links::source::Source;
use crate::links::statement::Subject;
use pencilmark_core::base::{Board, Cell, CellSet};

/// Up to this width a stroke is an ordinary grid line.
const HAIRLINE: f64 = 0.032;

/// Returns the other strokes. A wall inside a box may be a clue, so it is kept.
pub fn remove_from(strokes: Vec<Stroke>, source: &mut Source) -> Vec<Stroke> {
    let board = source.board();
    let (borders, others): (Vec<_>, Vec<_>) = strokes.into_iter().partition(follows_borders);
    let bold = borders
        .iter()
        .filter(|stroke| stroke.width > HAIRLINE || !stroke.colour.is_neutral());
    let segments = bold.flat_map(|stroke| stroke.points.windows(2));
    let walls: BTreeSet<[Cell; 2]> = segments
        .flat_map(|ends| edges(ends[0], ends[1], board))
        .collect();
    if source.boxes.is_empty() {
        let cells = Vec::from_iter(board.positions());
        let rooms = components(&cells, board, |pair| !walls.contains(&pair));
        if rooms
            .iter()
            .all(|room| room.len() == usize::from(source.puzzle.digits))
        {
            source.boxes = rooms;
        }
    }
    let mut box_of = vec![None; board.area()];
    for (index, cells) in source.boxes.iter().enumerate() {
        cells.iter().for_each(|&cell| box_of[cell] = Some(index));
    }
    for [a, b] in walls {
        if box_of[a] == box_of[b] && source.puzzle.exists(a) {
            let wall = Figure::other(Subject::Wall, "wall", vec![a, b], "");
            source.add_typed(wall, Colour::BLACK, &[]);
        }
    }
    others
}

/// Splits cells into sets joined by shared sides that are `open`, each in reading order.
pub fn components(
    cells: &[Cell],
    board: Board,
    open: impl Fn([Cell; 2]) -> bool,
) -> Vec<Vec<Cell>> {
    let mut unvisited: CellSet = cells.iter().collect();
    let mut found = Vec::new();
    while let Some(first) = unvisited.first() {
        unvisited.remove(first);
        let (mut members, mut waiting) = (Vec::new(), vec![first]);
        while let Some(cell) = waiting.pop() {
            members.push(cell);
            let steps = [(0, 1), (1, 0), (0, -1), (-1, 0)].into_iter();
            for next in steps.filter_map(|(down, right)| board.offset(cell, down, right)) {
                if unvisited.contains(next) && open([cell.min(next), cell.max(next)]) {
                    unvisited.remove(next);
                    waiting.push(next);
                }
            }
        }
        members.sort_unstable();
        found.push(members);
    }
    found
}

fn follows_borders(stroke: &Stroke) -> bool {
    let share_border =
        |a: f64, b: f64| (a - a.round()).abs() < 0.07 && (b - a.round()).abs() < 0.07;
    let follows =
        |ends: &[Point]| share_border(ends[0].y, ends[1].y) || share_border(ends[0].x, ends[1].x);
    !stroke.has_head && stroke.points.windows(2).all(follows)
}

/// The inner edges that a straight stretch of border covers.
fn edges(from: Point, to: Point, board: Board) -> Vec<[Cell; 2]> {
    let is_level = (from.y - to.y).abs() < (from.x - to.x).abs();
    let (start, end) = if is_level {
        (from.x, to.x)
    } else {
        (from.y, to.y)
    };
    let middles = (0..board.rows.max(board.cols)).map(|index| index as f64 + 0.5);
    let covered = middles.filter(|at| (start.min(end)..=start.max(end)).contains(at));
    let points = covered.map(|at| {
        if is_level {
            Point::new(from.y, at)
        } else {
            Point::new(at, from.x)
        }
    });
    let edge = |point: Point| match point.spot(board) {
        Spot::Edge(cells) => Some(cells),
        _ => None,
    };
    points.filter_map(edge).collect()
}
