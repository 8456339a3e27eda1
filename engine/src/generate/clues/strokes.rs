//! The shapes of lines and arrows: mostly straight, never sharper than a right angle, and clear
//! of each other.

use super::Pen;
use crate::generate::spec::{Kind, Path};
use pencilmark_core::base::{Cell, CellSet};
use pencilmark_core::puzzle::{Arrow, FilledLine, GroupIndex, Line, LineShape, Rule};

/// Clockwise, with the sides at the even places.
const HEADINGS: [[isize; 2]; 8] = [
    [0, 1],
    [1, 1],
    [1, 0],
    [1, -1],
    [0, -1],
    [-1, -1],
    [-1, 0],
    [-1, 1],
];

/// How many shapes of one length to try before a shorter one.
const TRIES: usize = 1500;

/// Where strokes may go.
struct Room {
    free: CellSet,
    taken: CellSet,
    starts: Vec<Cell>,
    /// Only for a line that they cut.
    boxes: Option<GroupIndex>,
}

impl Pen<'_> {
    pub(super) fn true_stroke(&mut self, path: Path, focus: &CellSet) -> Option<Vec<Rule>> {
        let room = self.room(focus);
        let longest = self.long_length(path);
        let mut cells = Vec::new();
        for length in (path.length.min..=longest).rev() {
            self.budget.check().ok()?;
            for _ in 0..TRIES {
                if self.sketch(&mut cells, length, path, &room)
                    && self.is_true(&cells, &room)
                    && let Some(rules) = self.with_copies(&cells, &room, Self::is_true)
                {
                    return Some(rules);
                }
            }
        }
        None
    }

    /// A stroke that the solution need not obey.
    pub fn any_stroke(&mut self, focus: &CellSet) -> Option<Vec<Rule>> {
        let (Kind::Arrow(path) | Kind::Line(_, path)) = self.template.kind else {
            return None;
        };
        let room = self.room(focus);
        let mut cells = Vec::new();
        for _ in 0..TRIES {
            let length = self.long_length(path);
            if self.sketch(&mut cells, length, path, &room)
                && let Some(rules) = self.with_copies(&cells, &room, Self::may_be_true)
            {
                return Some(rules);
            }
        }
        None
    }

    fn long_length(&mut self, path: Path) -> usize {
        path.length.draw(self.rng).max(path.length.draw(self.rng))
    }

    /// The stroke and its copies, if each of them `fits` and they keep clear of each other.
    fn with_copies(
        &mut self,
        cells: &[Cell],
        room: &Room,
        fits: impl Fn(&Self, &[Cell], &Room) -> bool,
    ) -> Option<Vec<Rule>> {
        let symmetry = &self.template.symmetry;
        let has_bulb = match self.template.kind {
            Kind::Line(kind, _) => matches!(
                kind.facts().look.shape,
                LineShape::Bulb | LineShape::HollowBulb
            ),
            _ => true,
        };
        let is_itself =
            |image: &[Cell]| image == cells || (!has_bulb && image.iter().rev().eq(cells));
        let is_apart = |image: &[Cell]| !image.iter().any(|cell| cells.contains(cell));
        if !(symmetry.images(cells)).all(|image| is_itself(&image) || is_apart(&image)) {
            return None;
        }
        let mut copies = symmetry.copies(cells);
        // If every bulb faced a bulb and nothing were given, the solution's image would be another.
        for copy in &mut copies[1..] {
            if !self.has_givens && self.rng.below(2) == 0 {
                copy.reverse();
            }
        }
        let mut inked = room.taken.clone();
        inked.extend(copies.concat());
        let is_clear = |copy: &Vec<Cell>| {
            copy.iter().all(|&cell| room.free.contains(cell))
                && !(copy.windows(2)).any(|step| self.crosses(step[0], step[1], &inked))
        };
        let all_fit = (copies.iter()).all(|copy| fits(self, copy, room) && is_clear(copy));
        all_fit.then(|| {
            copies
                .into_iter()
                .map(|copy| self.stroke_of(copy))
                .collect()
        })
    }

    /// Whether a step goes slantwise between two `inked` cells.
    fn crosses(&self, from: Cell, to: Cell, inked: &CellSet) -> bool {
        let board = self.frame.board;
        let corner = |a, b| board.cell(board.row(a), board.col(b));
        let corners = [corner(from, to), corner(to, from)];
        !corners.contains(&from) && corners.iter().all(|&cell| inked.contains(cell))
    }

    fn room(&self, focus: &CellSet) -> Room {
        let taken = self.taken(|rule| matches!(rule, Rule::Line(_) | Rule::Arrow(_)));
        let free = &self.template.area - &taken;
        let is_cut =
            matches!(self.template.kind, Kind::Line(kind, _) if kind.facts().is_cut_by_boxes);
        let boxes = is_cut.then(|| GroupIndex::new(self.frame.board, &self.boxes()));
        Room {
            starts: (&free & focus).iter().collect(),
            boxes,
            free,
            taken,
        }
    }

    /// Writes a random shape into `cells`. False if it runs into something.
    fn sketch(&mut self, cells: &mut Vec<Cell>, length: usize, path: Path, room: &Room) -> bool {
        let length = length + usize::from(matches!(self.template.kind, Kind::Arrow(_)));
        let Some(&start) = room.starts.get(self.rng.below(room.starts.len())) else {
            return false;
        };
        let mut bends = length - 2;
        let usual = self.rng.below(length / 2 + 1).min(self.rng.below(length));
        let mut turns = path.turns.nearest(usual).min(bends);
        let is_slanted = self.rng.below(5) < 2;
        let mut heading = self.rng.below(8) & if is_slanted { 7 } else { 6 };
        cells.clear();
        cells.push(start);
        while self.extend(cells, heading, room) {
            if cells.len() == length {
                if self.rng.below(2) == 0 {
                    cells.reverse();
                }
                return true;
            }
            if self.rng.below(bends) < turns {
                let angles: &[usize] = if is_slanted {
                    &[1, 7, 1, 7, 2, 6]
                } else {
                    &[2, 6]
                };
                heading = (heading + angles[self.rng.below(angles.len())]) % 8;
                turns -= 1;
            }
            bends -= 1;
        }
        false
    }

    fn extend(&self, cells: &mut Vec<Cell>, heading: usize, room: &Room) -> bool {
        let (board, [down, right]) = (self.frame.board, HEADINGS[heading]);
        let last = cells[cells.len() - 1];
        let is_free = |next: &Cell| room.free.contains(*next) && !cells.contains(next);
        let Some(next) = board.offset(last, down, right).filter(is_free) else {
            return false;
        };
        cells.push(next);
        true
    }

    fn may_be_true(&self, cells: &[Cell], room: &Room) -> bool {
        (room.boxes.as_ref()).is_none_or(|boxes| boxes.cut(cells).count() > 1)
    }

    fn is_true(&self, cells: &[Cell], room: &Room) -> bool {
        let Kind::Line(kind, _) = self.template.kind else {
            return self.total(&cells[..1]) == self.total(&cells[1..]);
        };
        let pieces = room.boxes.iter().flat_map(|boxes| boxes.cut(cells));
        kind.holds(FilledLine {
            digits: &Vec::from_iter(cells.iter().map(|&cell| self.digit(cell))),
            pieces: &Vec::from_iter(pieces.map(<[Cell]>::len)),
        })
    }

    fn stroke_of(&self, mut cells: Vec<Cell>) -> Rule {
        match self.template.kind {
            Kind::Line(kind, _) => Rule::Line(Line::open(kind, cells)),
            _ => Rule::Arrow(Arrow {
                shafts: vec![cells.split_off(1)],
                bulb: cells,
            }),
        }
    }
}
