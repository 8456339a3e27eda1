//! The cell names and the cosmetic keys of f-puzzles.

use serde_json::Value;

use super::notes::Notes;
use crate::links::colour::Colour;
use crate::links::drawing::{Mark, Point, Stroke};
use crate::links::figure::Figure;
use crate::links::source::{Source, check_shapes, colour_of, is_blank, items, number_of, text_of};
use crate::links::statement::Subject;
use pencilmark_core::base::{Board, Cell, Error};
use pencilmark_core::puzzle::sorted;

pub const KEYS: [&str; 5] = ["line", "circle", "rectangle", "text", "cage"];

/// The centre of a cell such as `R1C1`, which may be outside the grid.
pub fn point_of(name: &Value) -> Option<Point> {
    let (row, col) = name
        .as_str()?
        .strip_prefix(['R', 'r'])?
        .split_once(['C', 'c'])?;
    let centre = |number: &str| Some(f64::from(number.parse::<i8>().ok()?) - 0.5);
    Some(Point::new(centre(row)?, centre(col)?))
}

pub fn cell_of(name: &Value, board: Board) -> Option<Cell> {
    point_of(name)?.cell(board)
}

pub fn cell_at(board: Board) -> impl Fn(usize, usize) -> Option<Cell> {
    move |row, col| (row.max(col) < board.rows).then(|| board.cell(row, col))
}

pub fn cells_of(names: &Value, board: Board) -> Option<Vec<Cell>> {
    items(names).map(|name| cell_of(name, board)).collect()
}

pub fn read_shading(source: &mut Source, cell: Cell, content: &Value) {
    let paints = items(&content["cArray"]).chain([&content["c"]]);
    let mut colours: Vec<Colour> = paints
        .filter(|paint| !is_blank(paint))
        .filter_map(colour_of)
        .collect();
    colours.sort_unstable();
    colours.dedup();
    let centre = Point::centre_of(cell, source.board());
    let shades = colours
        .into_iter()
        .map(|colour| Mark::filled(centre, 1.0, false, Some(colour)));
    source.drawing.marks.extend(shades);
}

/// Call it after the typed clues are read: userscripts draw a twin of each of theirs.
pub fn read(source: &mut Source, notes: &mut Notes, data: &Value) -> Result<(), Error> {
    let typed_cells = source
        .clues
        .iter()
        .map(|clue| cell_set(&clue.figure.cells()));
    let mut typed_cells: Vec<Vec<Cell>> = typed_cells.collect();
    // One outline is the twin of all the indexers of a kind.
    let shaded = source
        .clues
        .iter()
        .filter(|clue| clue.figure.subject() == Subject::Shading);
    typed_cells.push(cell_set(&Vec::from_iter(
        shaded.flat_map(|clue| clue.figure.cells()),
    )));
    let entries = KEYS.iter().flat_map(|key| items(&data[key]));
    check_shapes(
        entries
            .map(|entry| items(&entry["lines"]).count().max(1))
            .sum(),
        0,
    )?;
    for key in KEYS {
        for entry in items(&data[key]) {
            let read = match key {
                "line" => read_lines(source, entry, &typed_cells),
                "cage" if take_note(source, notes, entry) => Some(()),
                _ if is_twin(entry) && lies_on_typed_clue(source, entry, &typed_cells) => Some(()),
                "cage" => read_cage(source, entry),
                _ => read_mark(source, key, entry),
            };
            if read.is_none() {
                source.report(format!("a drawing under the key '{key}'"));
            }
        }
    }
    Ok(())
}

/// Takes a cage that is a light in the fog, or that holds a note. False for any other.
pub fn take_note(source: &mut Source, notes: &mut Notes, cage: &Value) -> bool {
    let cells = cells_of(&cage["cells"], source.board());
    source.take_light(&cage["value"], cells, &cell_at(source.board()))
        || notes.take_cage(&text_of(&cage["value"]))
}

fn cell_set(cells: &[Cell]) -> Vec<Cell> {
    let mut cells = sorted(cells);
    cells.dedup();
    cells
}

fn is_twin(entry: &Value) -> bool {
    let is_flag = |key: &String| key.ends_with("Constraint");
    let mut members = entry.as_object().into_iter().flatten();
    members.any(|(key, value)| is_flag(key) && !is_blank(value))
}

fn lies_on_typed_clue(source: &Source, entry: &Value, typed_cells: &[Vec<Cell>]) -> bool {
    let Some(cells) = cells_of(&entry["cells"], source.board()) else {
        let beside = point_of(&entry["cells"][0]);
        let label = text_of(&entry["value"]);
        let clue = beside.and_then(|point| Figure::outside(point, label, source.board()));
        return source
            .clues
            .iter()
            .any(|typed| Some(&typed.figure) == clue.as_ref());
    };
    let cells = cell_set(&cells);
    let holds_all = |typed: &Vec<Cell>| cells.iter().all(|cell| typed.binary_search(cell).is_ok());
    typed_cells.iter().any(holds_all)
}

fn read_lines(source: &mut Source, entry: &Value, typed_cells: &[Vec<Cell>]) -> Option<()> {
    let Some(colour) = colour_of(&entry["outlineC"]) else {
        return Some(());
    };
    for line in items(&entry["lines"]) {
        let cells = cells_of(line, source.board()).filter(|_| is_twin(entry));
        let cells = cells.map(|cells| cell_set(&cells));
        let twins = source.clues.iter_mut().zip(typed_cells);
        let mut twins =
            twins.filter(|(clue, typed)| clue.figure.is_line() && Some(*typed) == cells.as_ref());
        match twins.next() {
            // The prose speaks of the colour that shows.
            Some((clue, _)) => clue.colour = colour,
            None => source.drawing.strokes.push(Stroke {
                points: items(line).map(point_of).collect::<Option<_>>()?,
                colour,
                width: number_of(&entry["width"]).unwrap_or(0.25) / 2.0,
                has_head: false,
            }),
        }
    }
    Some(())
}

fn read_cage(source: &mut Source, entry: &Value) -> Option<()> {
    let cells = cells_of(&entry["cells"], source.board())?;
    let label = text_of(&entry["value"]).trim().to_owned();
    let colour = colour_of(&entry["outlineC"]).unwrap_or(Colour::BLACK);
    if !cells.is_empty() {
        source.add_typed(Figure::Cage { cells, label }, colour, &[]);
    }
    Some(())
}

fn read_mark(source: &mut Source, key: &str, entry: &Value) -> Option<()> {
    let points: Vec<Point> = items(&entry["cells"])
        .map(point_of)
        .collect::<Option<_>>()?;
    let count = points.len() as f64;
    let add = |mean: Point, point: &Point| mean.moved(point.y / count, point.x / count);
    let mut mark = Mark::text(
        points.iter().fold(Point::default(), add),
        text_of(&entry["value"]),
    );
    mark.angle = number_of(&entry["angle"]).unwrap_or(0.0);
    if key != "text" {
        mark.is_round = key == "circle";
        mark.width = number_of(&entry["width"]).unwrap_or(0.5);
        mark.height = number_of(&entry["height"]).unwrap_or(0.5);
        mark.fill = colour_of(&entry["baseC"]);
        mark.border = colour_of(&entry["outlineC"]);
    }
    source.drawing.marks.push(mark);
    Some(())
}
