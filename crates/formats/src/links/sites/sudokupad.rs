//! SudokuPad's own format: givens, regions, cages and drawings.

use serde_json::Value;

use super::notes::Notes;
use crate::links::colour::Colour;
use crate::links::drawing::{Mark, Point, Stroke};
use crate::links::figure::Figure;
use crate::links::source::{Source, colour_of, is_blank, items, number_of, slice, text_of};
use crate::links::statement::{Demand, Subject};
use pencilmark_core::base::{Board, Cell, Error};
use pencilmark_core::puzzle::{Limits, excerpt};

const PIXELS_PER_CELL: f64 = 64.0;

#[rustfmt::skip]
const KNOWN_KEYS: [&str; 20] = [
    "id", "cellSize", "cells", "regions", "cages", "lines", "arrows", "overlays", "underlays",
    "metadata", "metaData", "global", "videos", "settings", "duration", "title", "author", "rules",
    "foglight", "triggereffect",
];

pub fn read(data: &Value, limits: Limits) -> Result<Source, Error> {
    let frame = Frame::of(data, limits)?;
    let mut source = Source::new("sudokupad", frame.board.rows, frame.board.cols, limits)?;
    source.report_unknown_keys(data, &KNOWN_KEYS);
    let cell_at = |row, col| frame.cell(row, col);
    if let Some(cells) = data.get("foglight") {
        source.light(Some(frame.cells_on_board(cells)));
    }
    source.read_triggers(&data["triggereffect"], &cell_at);
    read_cells(&mut source, &frame, &data["cells"]);
    source.boxes = items(&data["regions"])
        .filter_map(|cells| frame.cells(cells))
        .collect();
    source.boxes.retain(|cells| !cells.is_empty());

    let mut notes = Notes::default();
    for cage in items(&data["cages"]) {
        let cells = Some(frame.cells_on_board(&cage["cells"]));
        let is_light = source.take_light(&cage["value"], cells, &cell_at);
        if !is_light && !notes.take_cage(&text_of(&cage["value"])) {
            read_cage(&mut source, &frame, cage);
        }
    }
    let header = ["title", "author", "rules"].map(|key| (key, data[key].clone()));
    for metadata in [
        &Value::from_iter(header),
        &data["metaData"],
        &data["metadata"],
    ] {
        notes.take_object(metadata);
    }
    notes.apply(&mut source);
    if let Some(entries) = notes.solution(frame.whole.area()) {
        source.set_solution(&frame.crop(entries));
    }

    items(&data["global"]).for_each(|name| read_global(&mut source, &text_of(name)));
    for (key, has_head) in [("lines", false), ("arrows", true)] {
        items(&data[key]).for_each(|line| read_stroke(&mut source, &frame, line, has_head));
    }
    for shape in items(&data["underlays"]).chain(items(&data["overlays"])) {
        read_mark(&mut source, &frame, shape);
    }
    Ok(source)
}

/// Where the board lies within `cells`, which may have a margin for outside clues.
struct Frame {
    whole: Board,
    top: usize,
    left: usize,
    board: Board,
}

impl Frame {
    fn of(data: &Value, limits: Limits) -> Result<Self, Error> {
        let rows = slice(&data["cells"]);
        let whole = Board {
            rows: rows.len(),
            cols: rows.iter().map(|row| slice(row).len()).max().unwrap_or(0),
        };
        if whole.cols == 0 {
            return Err(Error::format("the SudokuPad puzzle has no 'cells'"));
        }
        limits.check_board(whole.rows, whole.cols)?;
        let mut frame = Self {
            whole,
            top: 0,
            left: 0,
            board: whole,
        };
        let regions = items(&data["regions"]).filter_map(|cells| frame.cells(cells));
        let cells: Vec<Cell> = regions.flatten().collect();
        let span = |index: fn(Board, Cell) -> usize| {
            let indices = cells.iter().map(|&cell| index(whole, cell));
            let first = indices.clone().min()?;
            Some((first, indices.max()? + 1 - first))
        };
        if let (Some((top, rows)), Some((left, cols))) = (span(Board::row), span(Board::col)) {
            (frame.top, frame.left, frame.board) = (top, left, Board { rows, cols });
        }
        Ok(frame)
    }

    fn point(&self, pair: &Value) -> Option<Point> {
        let point = Point::new(number_of(&pair[0])?, number_of(&pair[1])?);
        Some(point.moved(-(self.top as f64), -(self.left as f64)))
    }

    /// `None` if any is off the board.
    fn cells(&self, list: &Value) -> Option<Vec<Cell>> {
        items(list)
            .map(|pair| self.point(pair)?.cell(self.board))
            .collect()
    }

    fn cells_on_board(&self, list: &Value) -> Vec<Cell> {
        let cells = items(list).filter_map(|pair| self.point(pair)?.cell(self.board));
        cells.collect()
    }

    fn cell(&self, row: usize, col: usize) -> Option<Cell> {
        let (row, col) = (row.checked_sub(self.top)?, col.checked_sub(self.left)?);
        (row < self.board.rows && col < self.board.cols).then(|| self.board.cell(row, col))
    }

    fn crop(&self, entries: Vec<String>) -> Vec<String> {
        if entries.len() != self.whole.area() {
            return entries;
        }
        let is_inside = |at| self.cell(self.whole.row(at), self.whole.col(at)).is_some();
        let placed = self.whole.positions().zip(entries);
        placed
            .filter_map(|(at, entry)| is_inside(at).then_some(entry))
            .collect()
    }
}

fn read_cells(source: &mut Source, frame: &Frame, rows: &Value) {
    for (row, contents) in slice(rows).iter().enumerate() {
        for (col, content) in slice(contents).iter().enumerate() {
            let text = text_of(&content["value"]);
            let Some(cell) = frame.cell(row, col) else {
                let centre = frame.point(&Value::from(vec![row as f64 + 0.5, col as f64 + 0.5]));
                let centre = centre.filter(|_| !text.is_empty());
                source
                    .drawing
                    .marks
                    .extend(centre.map(|centre| Mark::text(centre, text)));
                continue;
            };
            source.give(cell, &text);
            // Such marks may be candidates, clues of any other kind, or a solver's notes.
            if ["pencilMarks", "centremarks", "candidates"]
                .iter()
                .any(|key| !is_blank(&content[key]))
            {
                source.add_picture("pencil mark", vec![cell], Colour::BLACK);
            }
        }
    }
}

fn read_cage(source: &mut Source, frame: &Frame, cage: &Value) {
    let label = text_of(&cage["value"]).trim().to_owned();
    let is_distinct = !is_blank(&cage["unique"]);
    let is_hidden = !is_blank(&cage["hidden"]) || cage["style"] == "hidden";
    let colour = colour_of(&cage["outlineC"]).unwrap_or(Colour::BLACK);
    match frame.cells(&cage["cells"]) {
        None => source.add_picture("cage", Vec::new(), colour),
        // Editors leave a value of 0 behind when a cage is deleted.
        Some(cells) if cells.is_empty() && label.len() > 3 => {
            source.report(format!("the note '{}'", excerpt(&label)));
        }
        Some(cells) if cells.is_empty() => {}
        Some(cells) if is_hidden && is_distinct => {
            source.add_typed(
                Figure::group(cells, frame.board),
                colour,
                &[Demand::Distinct],
            );
        }
        Some(_) if is_hidden => {}
        Some(cells) => source.add_typed(Figure::Cage { cells, label }, colour, &[]),
    }
}

fn read_global(source: &mut Source, name: &str) {
    match name {
        "antiknight" => source.state(Subject::Knight, Demand::Distinct),
        "antiking" => source.state(Subject::King, Demand::Distinct),
        "disjoint" => source.state(Subject::BoxPosition, Demand::Distinct),
        "nonconsecutive" => source.state(Subject::Neighbours, Demand::NotConsecutive),
        "antiratio" => source.state(Subject::Neighbours, Demand::NotRatio(2)),
        "antixv" => {
            source.state(Subject::X, Demand::AllGiven);
            source.state(Subject::V, Demand::AllGiven);
        }
        _ => source.report(format!("the rule '{}'", excerpt(name))),
    }
}

fn read_stroke(source: &mut Source, frame: &Frame, line: &Value, has_head: bool) {
    let paints = [&line["color"], &line["stroke"], &line["fill"]];
    let Some(colour) = paints
        .into_iter()
        .filter_map(colour_of)
        .find(|paint| !paint.is_white())
    else {
        return;
    };
    let points: Option<Vec<Point>> = items(&line["wayPoints"])
        .map(|pair| frame.point(pair))
        .collect();
    match points {
        Some(points) if is_blank(&line["d"]) && is_blank(&line["transform"]) => {
            source.drawing.strokes.push(Stroke {
                points,
                colour,
                width: number_of(&line["thickness"]).unwrap_or(1.0) / PIXELS_PER_CELL,
                has_head,
            });
        }
        _ => source.add_picture("free-form drawing", Vec::new(), colour),
    }
}

fn read_mark(source: &mut Source, frame: &Frame, shape: &Value) {
    let text = text_of(&shape["text"]);
    if text == "FOGLIGHT" {
        return source.light(None);
    }
    let Some(centre) = frame.point(&shape["center"]) else {
        return source.report("a shape without a position");
    };
    source.drawing.marks.push(Mark {
        centre,
        width: number_of(&shape["width"]).unwrap_or(0.0),
        height: number_of(&shape["height"]).unwrap_or(0.0),
        is_round: !is_blank(&shape["rounded"]),
        angle: number_of(&shape["angle"]).unwrap_or(0.0),
        fill: colour_of(&shape["backgroundColor"]),
        border: colour_of(&shape["borderColor"]),
        text,
    });
}
