//! Circles, squares and texts become clues, by where they stand.

use crate::links::colour::Colour;
use crate::links::drawing::{Mark, Point, Spot};
use crate::links::figure::{Clue, Figure, Shape, roman};
use crate::links::source::Source;
use crate::links::statement::Subject;
use pencilmark_core::base::{Board, Cell, Digit};

/// From this size on, a square fills its cell.
const FULL_CELL: f64 = 0.92;

/// The marks that a stroke may yet claim as its bulb or its number.
pub struct Marks {
    in_cells: Vec<InCells>,
    outside: Vec<Mark>,
}

struct InCells {
    shape: Shape,
    /// Several for a pill, or for a block of shading.
    cells: Vec<Cell>,
    colour: Colour,
    is_used: bool,
}

/// Adds the clues that need no stroke, and returns the marks that may.
pub fn sort(all: Vec<Mark>, source: &mut Source) -> Marks {
    let board = source.board();
    let mut marks = Marks {
        in_cells: Vec::new(),
        outside: Vec::new(),
    };
    for mark in with_texts_gathered(all, board) {
        let is_placed = match (mark.centre.spot(board), in_cells(&mark, board)) {
            (_, Some(found)) => {
                marks.in_cells.push(found);
                true
            }
            (Spot::Outside, _) if !mark.text.is_empty() && mark.colour().is_none() => {
                marks.outside.push(mark.clone());
                true
            }
            (Spot::Edge(cells), _) => add(source, on_edge(&mark, cells, board)),
            (Spot::Corner(cells), _) if mark.colour().is_some() => {
                add(source, quad(&mark, cells, board))
            }
            _ => add(source, ray(&mark, board)) || label_cage(&mark, source),
        };
        if !is_placed {
            source.clues.push(other(&mark, board));
        }
    }
    marks
}

impl Marks {
    /// The cells of the circle or pill around `cell`.
    pub fn bulb_at(&self, cell: Cell) -> Option<Vec<Cell>> {
        let round = self
            .in_cells
            .iter()
            .filter(|mark| matches!(mark.shape, Shape::Ring | Shape::Disc));
        let around = round.filter(|mark| mark.cells.contains(&cell));
        around.map(|mark| mark.cells.clone()).max_by_key(Vec::len)
    }

    /// A disc inside an arrow's ring is a clue of its own.
    pub fn use_bulb(&mut self, cells: &[Cell]) {
        let is_here = |mark: &InCells, shape| mark.shape == shape && mark.cells == cells;
        let has_ring = self.in_cells.iter().any(|mark| is_here(mark, Shape::Ring));
        for mark in &mut self.in_cells {
            mark.is_used |= is_here(mark, if has_ring { Shape::Ring } else { Shape::Disc });
        }
    }

    pub fn cells_with(&self, shape: Shape, colour: Colour) -> Vec<Cell> {
        let alike = self
            .in_cells
            .iter()
            .filter(|mark| mark.shape == shape && mark.colour.resembles(colour));
        alike.flat_map(|mark| mark.cells.clone()).collect()
    }

    pub fn use_disc(&mut self, cell: Cell, colour: Colour) {
        for mark in &mut self.in_cells {
            mark.is_used |=
                mark.shape == Shape::Disc && mark.cells == [cell] && mark.colour.resembles(colour);
        }
    }

    pub fn take_outside_text(&mut self, near: Point) -> Option<String> {
        let distances = self
            .outside
            .iter()
            .map(|mark| mark.centre.distance(near))
            .enumerate();
        let (index, distance) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        (distance < 0.8).then(|| self.outside.remove(index).text)
    }

    /// What no stroke has claimed stands alone.
    pub fn finish(mut self, source: &mut Source) {
        let board = source.board();
        for clue in &source.clues {
            if let Figure::Arrow { bulb, .. } = &clue.figure {
                for mark in self
                    .in_cells
                    .iter_mut()
                    .filter(|mark| mark.shape == Shape::Ring)
                {
                    mark.is_used |= mark.cells == *bulb;
                }
            }
        }
        for mark in self.in_cells.into_iter().filter(|mark| !mark.is_used) {
            if mark.cells.len() > 1 && mark.shape != Shape::Shading {
                source.add_picture("pill", mark.cells, Colour::BLACK);
            } else {
                source.clues.push(Clue::drawn(
                    Figure::Marked(mark.shape, mark.cells),
                    mark.colour,
                ));
            }
        }
        for mark in self.outside {
            let figure = Figure::outside(mark.centre, mark.text.clone(), board);
            if !add(
                source,
                figure.map(|figure| Clue::drawn(figure, Colour::BLACK)),
            ) {
                source.clues.push(other(&mark, board));
            }
        }
    }
}

fn add(source: &mut Source, clue: Option<Clue>) -> bool {
    let is_clue = clue.is_some();
    source.clues.extend(clue);
    is_clue
}

/// A mark of no usual kind. Prose may still speak of it by where it stands.
fn other(mark: &Mark, board: Board) -> Clue {
    let (subject, cells) = match mark.centre.spot(board) {
        Spot::Edge(cells) if mark.text.len() > 1 && roman(&mark.text).is_some() => {
            (Subject::Numeral, cells.to_vec())
        }
        Spot::Edge(cells) => (Subject::Dot, cells.to_vec()),
        Spot::Corner(cells) => (Subject::Quad, cells.to_vec()),
        _ => (Subject::Picture, Vec::from_iter(mark.centre.cell(board))),
    };
    let noun = match (mark.colour(), subject) {
        (None, _) | (_, Subject::Numeral) => "text",
        (_, Subject::Quad) if mark.is_round => "corner circle",
        _ if mark.is_round => "round mark",
        _ => "rectangle",
    };
    let colour = mark.colour().map(|_| mark.fill.unwrap_or(Colour::WHITE));
    let figure = Figure::other(subject, noun, cells, &mark.text);
    Clue::drawn(figure, colour.unwrap_or(Colour::BLACK))
}

/// An arrow that is written as a character.
fn ray(mark: &Mark, board: Board) -> Option<Clue> {
    const CLOCKWISE: [(&str, [isize; 2]); 8] = [
        ("↑⬆⇧🡑🡡🡩🡱🡹", [-1, 0]),
        ("↗⬈🡕🡥🡭🡵🡽", [-1, 1]),
        ("→➡⮕⇨➔➜🡒🡢🡪🡲🡺", [0, 1]),
        ("↘⬊🡖🡦🡮🡶🡾", [1, 1]),
        ("↓⬇⇩🡓🡣🡫🡳🡻", [1, 0]),
        ("↙⬋🡗🡧🡯🡷🡿", [1, -1]),
        ("←⬅⇦🡐🡠🡨🡰🡸", [0, -1]),
        ("↖⬉🡔🡤🡬🡴🡼", [-1, -1]),
    ];
    let symbol: char = mark.text.trim_end_matches('\u{fe0f}').parse().ok()?;
    let written = CLOCKWISE
        .iter()
        .position(|(symbols, _)| symbols.contains(symbol))?;
    let turns = (mark.angle / 45.0).round().rem_euclid(8.0) as usize;
    let (cell, steps) = (
        mark.centre.cell(board)?,
        vec![CLOCKWISE[(written + turns) % 8].1],
    );
    Some(Clue::drawn(Figure::Rays { cell, steps }, Colour::BLACK))
}

/// Drops what does not show or lies behind the whole board, and moves the texts that stand in a
/// circle on an edge or corner into it.
fn with_texts_gathered(marks: Vec<Mark>, board: Board) -> Vec<Mark> {
    let (mut shapes, texts): (Vec<Mark>, Vec<Mark>) =
        marks.into_iter().partition(|mark| mark.colour().is_some());
    shapes.retain(|mark| {
        mark.width.min(mark.height) < board.rows as f64 - 0.1 || !mark.text.is_empty()
    });
    shapes
        .iter_mut()
        .for_each(|mark| mark.text = mark.text.trim().to_owned());
    let is_frame = |mark: &Mark| mark.text.trim() == "◯" && mark.centre.cell(board).is_none();
    let mut alone = Vec::new();
    for mut text in texts
        .into_iter()
        // A ring that is written as a character only frames a number.
        .filter(|mark| !mark.text.trim().is_empty() && !is_frame(mark))
    {
        text.text = text.text.trim().to_owned();
        let holds = |shape: &&mut Mark| {
            shape.is_round
                && shape.centre.distance(text.centre) < shape.width.min(0.8) / 2.0
                && !is_cage_corner(text.centre)
                && matches!(shape.centre.spot(board), Spot::Edge(_) | Spot::Corner(_))
                && shape.width.max(shape.height) < 1.0
        };
        match shapes.iter_mut().find(holds) {
            Some(shape) if shape.text.is_empty() => shape.text = text.text,
            Some(shape) => shape.text.extend([" ", &text.text]),
            None => alone.push(text),
        }
    }
    shapes.extend(alone);
    shapes
}

/// Where a cage's total is written. A corner circle's own digits lie nearer its middle.
fn is_cage_corner(point: Point) -> bool {
    [point.y, point.x]
        .iter()
        .all(|at| (0.19..0.42).contains(&at.fract()))
}

/// A shape without text that covers whole cells.
fn in_cells(mark: &Mark, board: Board) -> Option<InCells> {
    let colour = mark.colour().filter(|_| mark.text.is_empty())?;
    let is_turned = (mark.angle.rem_euclid(90.0) - 45.0).abs() < 20.0;
    let (height, width) = match (mark.angle.rem_euclid(180.0) - 90.0).abs() {
        ..20.0 => (mark.width, mark.height),
        _ => (mark.height, mark.width),
    };
    let span = |length: f64| {
        (length - 0.15)
            .ceil()
            .clamp(1.0, board.rows.max(board.cols) as f64)
    };
    let (rows, cols) = (span(height), span(width));
    let first = mark.centre.moved((1.0 - rows) / 2.0, (1.0 - cols) / 2.0);
    let Spot::Centre(first) = first.spot(board) else {
        return None;
    };
    let offsets =
        (0..rows as isize).flat_map(|down| (0..cols as isize).map(move |right| (down, right)));
    let cells: Vec<Cell> = offsets
        .map(|(down, right)| board.offset(first, down, right))
        .collect::<Option<_>>()?;
    let shape = match (mark.is_round, mark.is_hollow()) {
        _ if is_turned && cells.len() > 1 => return None,
        (true, _) if rows.min(cols) > 1.0 => return None,
        (true, true) => Shape::Ring,
        (true, false) => Shape::Disc,
        _ if is_turned => Shape::Diamond,
        (false, false) if height.min(width) >= FULL_CELL => Shape::Shading,
        (false, _) if cells.len() == 1 => Shape::Square,
        (false, _) => return None,
    };
    Some(InCells {
        shape,
        cells,
        colour,
        is_used: false,
    })
}

fn on_edge(mark: &Mark, cells: [Cell; 2], board: Board) -> Option<Clue> {
    let is_dot = mark.is_round && mark.colour().is_some() && mark.width.max(mark.height) < 0.75;
    let (figure, colour) = match mark.text.as_str() {
        "X" | "x" => (Figure::X(cells), Colour::BLACK),
        "V" | "v" if mark.angle == 0.0 => (Figure::V(cells), Colour::BLACK),
        label if is_dot && roman(label).is_none() => {
            let label = label.to_owned();
            (
                Figure::Dot { cells, label },
                mark.fill.unwrap_or(Colour::WHITE),
            )
        }
        _ => (sign(mark, cells, board)?, Colour::BLACK),
    };
    Some(Clue::drawn(figure, colour))
}

fn sign(mark: &Mark, [first, second]: [Cell; 2], board: Board) -> Option<Figure> {
    let quarter_turns = match mark.text.as_str() {
        ">" | "˃" | "＞" | "›" => 0,
        "v" | "V" | "∨" | "˅" | "⌄" | "ᐯ" => 1,
        "<" | "˂" | "＜" | "‹" => 2,
        "^" | "∧" | "˄" | "Λ" | "Ʌ" | "ʌ" | "ᐱ" => 3,
        _ => return None,
    };
    let is_level = board.row(first) == board.row(second);
    match (
        (quarter_turns + (mark.angle / 90.0).round() as i32).rem_euclid(4),
        is_level,
    ) {
        (0, true) | (1, false) => Some(Figure::Inequality([first, second])),
        (2, true) | (3, false) => Some(Figure::Inequality([second, first])),
        _ => None,
    }
}

fn quad(mark: &Mark, cells: [Cell; 4], board: Board) -> Option<Clue> {
    let symbols = mark
        .text
        .chars()
        .filter(|&symbol| !symbol.is_whitespace() && symbol != ',');
    let digit = |symbol: char| {
        symbol
            .to_digit(10)
            .filter(|&digit| digit > 0)
            .map(|digit| digit as Digit)
    };
    let digits: Vec<Digit> = symbols.map(digit).collect::<Option<_>>()?;
    let is_quad = mark.is_round && board.rows < 10 && (1..=4).contains(&digits.len());
    let cells = cells.to_vec();
    is_quad.then(|| {
        Clue::drawn(
            Figure::Quad { cells, digits },
            mark.fill.unwrap_or(Colour::WHITE),
        )
    })
}

/// A small text at the top left of a cage's cell is the cage's label.
fn label_cage(mark: &Mark, source: &mut Source) -> bool {
    let is_top_left = mark.centre.y.fract() < 0.42 && mark.centre.x.fract() < 0.42;
    let cell = mark.centre.cell(source.board());
    let Some(cell) = cell.filter(|_| is_top_left && mark.colour().is_none()) else {
        return false;
    };
    for clue in &mut source.clues {
        if let Figure::Cage { cells, label } = &mut clue.figure
            && label.is_empty()
            && cells.contains(&cell)
        {
            label.clone_from(&mark.text);
            return true;
        }
    }
    false
}
