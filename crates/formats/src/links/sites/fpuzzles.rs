//! The f-puzzles format, with the keys that userscripts add.

use serde_json::Value;

use super::fpuzzles_drawings::{self as drawings, cell_of, cells_of, point_of};
use super::notes::Notes;
use crate::links::colour::Colour;
use crate::links::figure::{Figure, Shape, diagonals};
use crate::links::source::{Source, digit_of, is_blank, items, slice, text_of};
use crate::links::statement::{Demand, Subject};
use pencilmark_core::base::{Board, Cell, Digit, Error};
use pencilmark_core::puzzle::{Limits, LineKind, excerpt, sorted};

#[rustfmt::skip]
const KEYS_WITHOUT_CLUES: [&str; 12] = [
    "size", "grid", "title", "author", "ruleset", "solution", "metadata", "negative",
    "disabledlogic", "truecandidatesoptions", "successMessage", "highlightConflicts",
];

pub fn read(data: &Value, limits: Limits) -> Result<Source, Error> {
    let rows = slice(&data["grid"]);
    let is_square = rows.iter().all(|row| slice(row).len() == rows.len());
    if rows.is_empty() || !is_square || data.get("size").is_some_and(|size| size != rows.len()) {
        return Err(Error::format(
            "an f-puzzles 'grid' must have 'size' rows of 'size' cells",
        ));
    }
    let mut source = Source::new("fpuzzles", rows.len(), rows.len(), limits)?;
    source.has_types = true;
    source.set_meta("title", &text_of(&data["title"]));
    source.set_meta("author", &text_of(&data["author"]));
    source.add_rules_text(&text_of(&data["ruleset"]));

    let (mut notes, board) = (Notes::default(), source.board());
    for (key, value) in data.as_object().into_iter().flatten() {
        match key.as_str() {
            "foglight" if !is_blank(value) => source.light(drawings::cells_of(value, board)),
            "fogofwar" if !is_blank(value) => source.light_around(drawings::cells_of(value, board)),
            "triggereffect" => source.read_triggers(value, &drawings::cell_at(board)),
            _ if is_blank(value) || KEYS_WITHOUT_CLUES.contains(&key.as_str()) => {}
            _ if drawings::KEYS.contains(&key.as_str()) => {}
            _ => read_key(&mut source, &mut notes, key, value),
        }
    }
    source.check_size()?;
    items(&data["negative"]).for_each(|name| read_negative(&mut source, &text_of(name)));
    drawings::read(&mut source, &mut notes, data)?;
    notes.take_object(&data["metadata"]);
    notes.apply(&mut source);

    let solution = match &data["solution"] {
        Value::Array(entries) => Some(entries.iter().map(text_of).collect()),
        Value::String(text) => Some(text.chars().map(String::from).collect()),
        _ => None,
    };
    if let Some(entries) = notes.solution(source.board().area()).or(solution) {
        source.set_solution(&entries);
    }
    read_grid(&mut source, &Vec::from_iter(rows.iter().flat_map(slice)));
    Ok(source)
}

/// The number of the box that a cell is in unless it says otherwise.
pub fn default_box(cell: Cell, board: Board) -> usize {
    let side = board.rows;
    let height = (1..=side.isqrt())
        .rfind(|height| side.is_multiple_of(*height))
        .unwrap_or(1);
    board.row(cell) / height * height + board.col(cell) / (side / height)
}

fn read_grid(source: &mut Source, contents: &[&Value]) {
    let board = source.board();
    let mut boxes = Vec::new();
    for (cell, content) in board.positions().zip(contents) {
        if !is_blank(&content["given"]) {
            source.give(cell, &text_of(&content["value"]));
        }
        source.restrict(cell, slice(&content["givenPencilMarks"]));
        drawings::read_shading(source, cell, content);
        boxes.push(match content.get("region") {
            Some(region) => region.as_u64(),
            None => Some(default_box(cell, board) as u64),
        });
    }
    source.set_boxes(&boxes);
    let entries = contents.iter().map(|content| text_of(&content["value"]));
    source.set_solution_from_entries(&Vec::from_iter(entries));
}

fn read_key(source: &mut Source, notes: &mut Notes, key: &str, value: &Value) {
    let [falling, rising] = diagonals(source.board()).map(Figure::Diagonal);
    match key {
        "diagonal-" => source.add_typed(falling, Colour::rgb(0x34bbe6), &[Demand::Distinct]),
        "diagonal+" => source.add_typed(rising, Colour::rgb(0x34bbe6), &[Demand::Distinct]),
        "antiknight" => source.state(Subject::Knight, Demand::Distinct),
        "antiking" => source.state(Subject::King, Demand::Distinct),
        "disjointgroups" => source.state(Subject::BoxPosition, Demand::Distinct),
        "nonconsecutive" => source.state(Subject::Neighbours, Demand::NotConsecutive),
        _ if !value.is_array() => source.report(format!("the key '{}'", excerpt(key))),
        _ => {
            for entry in items(value) {
                let is_note = key == "killercage" && drawings::take_note(source, notes, entry);
                if !is_note && read_clue(source, key, entry).is_none() {
                    source.report(format!("a clue under the key '{}'", excerpt(key)));
                }
            }
        }
    }
}

fn read_negative(source: &mut Source, name: &str) {
    match name {
        "ratio" => {
            let ratios = source.clues.iter().filter_map(|clue| match clue.typed[..] {
                [Demand::Ratio(ratio)] => Some(ratio),
                _ => None,
            });
            let mut ratios = std::collections::BTreeSet::from_iter(ratios);
            if ratios.is_empty() {
                ratios.insert(2);
            }
            for ratio in ratios.into_iter().take(source.board().rows) {
                source.state(Subject::Neighbours, Demand::NotRatio(ratio));
            }
        }
        "xv" => {
            source.state(Subject::X, Demand::AllGiven);
            source.state(Subject::V, Demand::AllGiven);
        }
        "foglight" => source.light(Some(Vec::new())),
        _ => source.report(format!("the negative rule '{}'", excerpt(name))),
    }
}

/// `None` if the key is unknown or its entry malformed.
fn read_clue(source: &mut Source, key: &str, entry: &Value) -> Option<()> {
    let (board, digits) = (source.board(), source.puzzle.digits);
    let label = text_of(&entry["value"]).trim().to_owned();
    if let Some(demands) = line_demands(key, &label, digits) {
        let colour = demands[0].line_colour(digits);
        for cells in lines_of(entry, board)? {
            let figure = match demands[0] {
                Demand::Rising | Demand::NeverFalling => Figure::Thermo(vec![cells]),
                _ => Figure::line(cells),
            };
            source.add_typed(figure, colour, &demands);
        }
        return Some(());
    }
    let cells = || cells_of(&entry["cells"], board);
    let pair = || Figure::edge(cells()?, board);
    let marked = |shape| Some(Figure::Marked(shape, vec![cell_of(&entry["cell"], board)?]));
    let indexers = || {
        let cells = cells().filter(|cells| !cells.is_empty());
        Some(Figure::Marked(
            Shape::Shading,
            cells.or_else(|| Some(vec![cell_of(&entry["cell"], board)?]))?,
        ))
    };
    let outside = || Figure::outside(point_of(&entry["cell"])?, label.clone(), board);
    let number_or = |usual| {
        if label.is_empty() {
            Some(usual)
        } else {
            label.parse().ok()
        }
    };
    let dot = || {
        Some(Figure::Dot {
            cells: pair()?,
            label: label.clone(),
        })
    };
    let (figure, demand) = match key {
        "killercage" => (
            Figure::Cage {
                cells: cells()?,
                label,
            },
            Demand::Usual,
        ),
        "extraregion" => (Figure::Marked(Shape::Shading, cells()?), Demand::Distinct),
        "arrow" => (arrow(cells()?, lines_of(entry, board)?), Demand::Total),
        "difference" => (dot()?, Demand::Difference(number_or(1)?)),
        "ratio" => (dot()?, Demand::Ratio(number_or(2)?)),
        "xv" if label.eq_ignore_ascii_case("x") => (Figure::X(pair()?), Demand::Usual),
        "xv" if label.eq_ignore_ascii_case("v") => (Figure::V(pair()?), Demand::Usual),
        "odd" => (marked(Shape::Disc)?, Demand::Odd),
        "even" => (marked(Shape::Square)?, Demand::Even),
        "minimum" => (marked(Shape::Shading)?, Demand::Least),
        "maximum" => (marked(Shape::Shading)?, Demand::Greatest),
        "columnindexer" => (indexers()?, Demand::ColumnIndex),
        "rowindexer" => (indexers()?, Demand::RowIndex),
        "boxindexer" => (indexers()?, Demand::BoxIndex),
        "quadruple" => {
            let values = items(&entry["values"]).map(|value| digit_of(&text_of(value)));
            let (cells, digits) = (sorted(&cells()?), values.collect::<Option<_>>()?);
            (Figure::Quad { cells, digits }, Demand::Around)
        }
        "clone" => {
            let regions = vec![cells()?, cells_of(&entry["cloneCells"], board)?];
            (Figure::Clones(regions), Demand::Clone)
        }
        "littlekillersum" => (little_killer(entry, label, board)?, Demand::Total),
        "sandwichsum" => (outside()?, Demand::Sandwich),
        "xsum" => (outside()?, Demand::XSum),
        "skyscraper" => (outside()?, Demand::Skyscraper),
        _ => return None,
    };
    source.add_typed(figure, colour_of_key(key), &[demand]);
    Some(())
}

fn colour_of_key(key: &str) -> Colour {
    match key {
        "difference" => Colour::WHITE,
        "ratio" | "killercage" | "xv" => Colour::BLACK,
        "columnindexer" => Colour::rgb(0xc77c7c),
        "rowindexer" => Colour::rgb(0x7cc77c),
        "boxindexer" => Colour::rgb(0x7c7cc7),
        _ => Colour::GREY,
    }
}

fn line_demands(key: &str, value: &str, digits: Digit) -> Option<Vec<Demand>> {
    let mut kinds = LineKind::all(digits).into_iter();
    let kind = kinds.find(|kind| kind.facts().fpuzzles_keys.contains(&key))?;
    match kind {
        LineKind::Whisper(_) if !value.is_empty() => {
            Some(vec![Demand::DifferenceAtLeast(value.parse().ok()?)])
        }
        LineKind::Thermo(_) | LineKind::SlowThermo(_) | LineKind::Nabner(_) => {
            Some(Demand::of_line(kind))
        }
        _ => value.is_empty().then(|| Demand::of_line(kind)),
    }
}

fn lines_of(entry: &Value, board: Board) -> Option<Vec<Vec<Cell>>> {
    let lines = entry["lines"].as_array()?.iter();
    let mut lines: Vec<Vec<Cell>> = lines
        .map(|line| cells_of(line, board))
        .collect::<Option<_>>()?;
    // A click without a drag leaves a line of one cell, which draws and says nothing.
    lines.retain(|cells| cells.len() > 1);
    Some(lines)
}

fn arrow(bulb: Vec<Cell>, lines: Vec<Vec<Cell>>) -> Figure {
    if lines.is_empty() {
        return Figure::Marked(Shape::Ring, bulb);
    }
    Figure::Arrow {
        bulb: sorted(&bulb),
        shafts: lines.iter().map(|line| line[1..].to_vec()).collect(),
    }
}

fn little_killer(entry: &Value, label: String, board: Board) -> Option<Figure> {
    let step = match entry["direction"].as_str()? {
        "UL" => [-1, -1],
        "UR" => [-1, 1],
        "DL" => [1, -1],
        "DR" => [1, 1],
        _ => return None,
    };
    Figure::pointer(point_of(&entry["cell"])?, step, label, board)
}
