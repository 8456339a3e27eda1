//! SudokuMaker's working file. Its custom constraints are program code, and are never run.

mod dots;
mod fog;
mod places;

use serde_json::Value;

use self::places::{cell_of, cells_of, coordinates, edge_of, outer_point};
use super::fpuzzles::default_box;
use crate::links::clues::networks;
use crate::links::colour::Colour;
use crate::links::drawing::{Mark, Point, Spot, Stroke};
use crate::links::figure::{Figure, Shape, diagonals};
use crate::links::source::{
    Source, check_shapes, colour_of, digit_of, is_blank, items, number_of, slice, text_of,
};
use crate::links::statement::{Demand, Subject};
use pencilmark_core::base::{Board, Cell, CellSet, Error};
use pencilmark_core::puzzle::{Limits, LineKind, LineRule, LineShape, Modular, sorted};

const GIVENS: u64 = 0;
const REGIONS: u64 = 1;
const SUDOKU_RULES: u64 = 2003;

pub fn read(data: &Value, limits: Limits) -> Result<Source, Error> {
    let puzzle = &data["puzzle"];
    if !puzzle["cells"].is_array() || !puzzle["constraints"].is_array() {
        return Err(Error::format(
            "a SudokuMaker puzzle needs 'cells' and 'constraints'",
        ));
    }
    let length = |key: &str| {
        let length = puzzle[key].as_u64().or(puzzle["size"].as_u64());
        length.map_or(9, |length| usize::try_from(length).unwrap_or(usize::MAX))
    };
    let mut source = Source::new("sudokumaker", length("height"), length("width"), limits)?;
    source.has_types = true;
    source.set_meta("title", &text_of(&puzzle["name"]));
    source.set_meta("author", &text_of(&puzzle["author"]));
    source.add_rules_text(&text_of(&puzzle["comment"]));

    let constraints = items(&puzzle["constraints"]).filter(|entry| is_blank(&entry["disabled"]));
    let has = |kind: u64| constraints.clone().any(|entry| entry["type"] == kind);
    let is_custom = puzzle["type"] == "custom";
    let digit = |key: &str, usual: u8| {
        puzzle[key]
            .as_u64()
            .map_or(usual, |digit| digit.min(255) as u8)
    };
    let highest = digit("maxDigit", if is_custom { 9 } else { source.puzzle.digits });
    if !source.set_digits(digit("minDigit", 1)..=highest) {
        source.report("a range of digits that cannot fill a row");
    }
    if is_custom && !has(SUDOKU_RULES) {
        source.report("a grid whose rows and columns are not houses");
    }
    let contents = slice(&puzzle["cells"]);
    let has_givens = has(GIVENS);
    for (cell, content) in source.board().positions().zip(contents) {
        if has_givens && !is_blank(&content["given"]) {
            source.give(cell, &text_of(&content["value"]));
        }
    }
    let entries = contents.iter().map(|content| text_of(&content["value"]));
    source.set_solution_from_entries(&Vec::from_iter(entries));

    let lines = constraints.clone().flat_map(|entry| slice(&entry["lines"]));
    check_shapes(
        constraints.clone().count() + lines.clone().count(),
        lines.map(|line| slice(line).len()).sum(),
    )?;
    if dots::read(&mut source, constraints.clone()).is_none() {
        source.report("a constraint of dots");
    }
    for entry in constraints {
        let kind = entry["type"].as_u64().unwrap_or(u64::MAX);
        if read_constraint(&mut source, kind, entry).is_none() {
            source.report(match kind {
                304 => "look-and-say cages".to_owned(),
                1000 => "a constraint written as program code".to_owned(),
                _ => format!("a constraint of type {kind}"),
            });
        }
    }
    Ok(source)
}

/// `None` if the type is unknown or the entry malformed.
fn read_constraint(source: &mut Source, kind: u64, entry: &Value) -> Option<()> {
    let board = source.board();
    let colour = colour_of(&entry["style"]["color"]).unwrap_or(Colour::GREY);
    match kind {
        GIVENS | SUDOKU_RULES | dots::NONCONSECUTIVE | dots::DIFFERENCE | dots::RATIO => {}
        REGIONS if !source.boxes.is_empty() => return None,
        REGIONS => source.set_boxes(&match entry["regions"].as_array() {
            Some(numbers) => Vec::from_iter(numbers.iter().map(Value::as_u64)),
            None => Vec::from_iter(
                board
                    .positions()
                    .map(|cell| Some(default_box(cell, board) as u64)),
            ),
        }),
        12 => source.state(Subject::King, Demand::Distinct),
        13 => source.state(Subject::Knight, Demand::Distinct),
        14 => source.state(Subject::BoxPosition, Demand::Distinct),
        16 => source.state(
            Subject::Blocks,
            grouping(entry, board).filter(|&demand| demand == Demand::Entropic)?,
        ),
        202 => read_letters(source, entry)?,
        400..=407 | 409 => {
            let demands = line_demands(kind, entry, source)?;
            for paths in lines_of(kind, entry, board)? {
                source.add_typed(Figure::Line(paths), colour, &demands);
            }
        }
        2000..=2002 => read_drawings(source, kind, entry)?,
        4000 => source.light(cells_of(&entry["cells"], board)),
        4001 => fog::read_triggers(source, entry)?,
        _ => {
            let (figures, demand) = figures(kind, entry, source)?;
            for figure in figures {
                source.add_typed(figure, colour, &[demand]);
            }
        }
    }
    Some(())
}

fn figures(kind: u64, entry: &Value, source: &Source) -> Option<(Vec<Figure>, Demand)> {
    let board = source.board();
    let cells = || cells_of(&entry["cells"], board);
    let each = |key: &str, read: &dyn Fn(&Value) -> Option<Figure>| {
        entry[key]
            .as_array()?
            .iter()
            .map(read)
            .collect::<Option<Vec<Figure>>>()
    };
    let marked = |shape| {
        each("cells", &|cell| {
            Some(Figure::Marked(shape, vec![cell_of(cell, board)?]))
        })
    };
    let outside = || {
        each("clues", &|clue| {
            Figure::outside(outer_point(clue, board)?, text_of(&clue["value"]), board)
        })
    };
    let [falling, rising] = diagonals(board).map(Figure::Diagonal);
    Some(match kind {
        10 => (vec![falling], Demand::Distinct),
        11 => (vec![rising], Demand::Distinct),
        100 => (marked(Shape::Square)?, Demand::Even),
        101 => (marked(Shape::Disc)?, Demand::Odd),
        102 => (marked(Shape::Shading)?, Demand::Greatest),
        103 => (marked(Shape::Shading)?, Demand::Least),
        300 => {
            let thermos = each("thermometers", &|line| {
                Some(Figure::Thermo(vec![cells_of(line, board)?]))
            })?;
            let is_slow = !is_blank(&entry["slow"]);
            (
                thermos,
                if is_slow {
                    Demand::NeverFalling
                } else {
                    Demand::Rising
                },
            )
        }
        301 => (each("cages", &|cage| cage_of(cage, board))?, Demand::Usual),
        303 => (
            each("clues", &|clue| quad_of(clue, source))?,
            Demand::Around,
        ),
        302 => (
            each("groups", &|group| clones_of(group, board))?,
            Demand::Clone,
        ),
        305 => (vec![Figure::group(cells()?, board)], Demand::Distinct),
        306 => (
            vec![Figure::Marked(Shape::Ring, cells()?)],
            Demand::CountsItself,
        ),
        408 => (
            each("bulbsWithArrows", &|arrow| arrow_of(arrow, board))?,
            Demand::Total,
        ),
        500 => (
            each("clues", &|clue| little_killer(clue, board))?,
            Demand::Total,
        ),
        501 => (outside()?, Demand::Sandwich),
        502 => (outside()?, Demand::XSum),
        503 => (outside()?, Demand::Skyscraper),
        504 => (outside()?, Demand::NumberedRoom),
        600 => (marked(Shape::Shading)?, Demand::RowIndex),
        601 => (marked(Shape::Shading)?, Demand::ColumnIndex),
        _ => return None,
    })
}

/// The paths of each line. Strokes that share a cell are one renban or one region sum line.
fn lines_of(kind: u64, entry: &Value, board: Board) -> Option<Vec<Vec<Vec<Cell>>>> {
    let strokes = entry["lines"].as_array()?.iter();
    let mut strokes: Vec<Vec<Cell>> = strokes
        .map(|stroke| cells_of(stroke, board))
        .collect::<Option<_>>()?;
    strokes.retain(|cells| cells.len() > 1);
    let fits_digits =
        |paths: &Vec<Vec<Cell>>| CellSet::from_iter(paths.iter().flatten()).len() <= board.rows;
    match kind {
        400 => Some(networks(strokes)).filter(|lines| lines.iter().all(fits_digits)),
        404 => Some(networks(strokes).into_iter().map(as_branches).collect()),
        _ => Some(strokes.into_iter().map(|cells| vec![cells]).collect()),
    }
}

/// A path that meets itself is cut in two, as a cell on branches counts only once.
fn as_branches(paths: Vec<Vec<Cell>>) -> Vec<Vec<Cell>> {
    match paths.as_slice() {
        [path] if CellSet::from_iter(path).len() < path.len() => {
            vec![path[..2].to_vec(), path[1..].to_vec()]
        }
        _ => paths,
    }
}

fn line_demands(kind: u64, entry: &Value, source: &Source) -> Option<Vec<Demand>> {
    let gap = entry["minDifference"]
        .as_u64()
        .and_then(|gap| u32::try_from(gap).ok());
    let mut kinds = LineKind::all(source.puzzle.digits).into_iter();
    let line = match (kind, gap) {
        (401, Some(gap)) => return Some(vec![Demand::DifferenceAtLeast(gap)]),
        (404, _) if !is_blank(&entry["singleRegionTotals"]) => return None,
        (405, _) => return Some(vec![Demand::Sequence]),
        (406, _) => return Some(vec![grouping(entry, source.board())?]),
        _ => kinds.find(|line| line.facts().sudokumaker_type == Some(kind))?,
    };
    let mut demands = Demand::of_line(line);
    // The site keeps the ends as far apart as is usual, on a grid of any size.
    if let (LineShape::Ends(_), Some((_, gap))) = (line.facts().look.shape, line.parameter()) {
        demands.push(Demand::EndsApart(gap.as_u64()?.try_into().ok()?));
    }
    Some(demands)
}

/// What `groups`, each a list of digits or a mask of them, makes of a line on a 9×9 grid.
fn grouping(entry: &Value, board: Board) -> Option<Demand> {
    let mask = |group: &Value| {
        let mut bits =
            items(group).map(|digit| 1_u64.checked_shl(digit.as_u64()?.try_into().ok()?));
        group
            .as_u64()
            .or_else(|| bits.try_fold(0, |mask, bit| Some(mask | bit?)))
    };
    let mut masks: Vec<u64> = items(&entry["groups"]).map(mask).collect::<Option<_>>()?;
    masks.sort_unstable();
    match masks[..] {
        _ if board.rows != 9 => None,
        [0b1110, 0b111_0000, 0b11_1000_0000] => Some(Demand::Entropic),
        [0b1001_0010, 0b1_0010_0100, 0b10_0100_1000] => {
            Some(Demand::Line(Modular::usual(9).into()))
        }
        [0b1_0101_0100, 0b10_1010_1010] => Some(Demand::Alternating),
        _ => None,
    }
}

fn read_letters(source: &mut Source, entry: &Value) -> Option<()> {
    for clue in items(&entry["clues"]) {
        let cells = edge_of(&clue["edge"], source.board())?;
        let letter = match clue["value"].as_u64()? {
            10 => Figure::X(cells),
            5 => Figure::V(cells),
            _ => return None,
        };
        source.add_typed(letter, Colour::BLACK, &[Demand::Usual]);
    }
    for total in items(&entry["negative"]) {
        match total.as_u64()? {
            10 => source.state(Subject::X, Demand::AllGiven),
            5 => source.state(Subject::V, Demand::AllGiven),
            _ => return None,
        }
    }
    Some(())
}

fn read_drawings(source: &mut Source, kind: u64, entry: &Value) -> Option<()> {
    let style = &entry["style"];
    match (kind, colour_of(&style["color"])) {
        (2000, None) => {}
        (2000, Some(colour)) => {
            let point =
                |point: &Value| Some(Point::new(number_of(&point["y"])?, number_of(&point["x"])?));
            for line in items(&entry["lines"]) {
                source.drawing.strokes.push(Stroke {
                    points: items(line).map(point).collect::<Option<_>>()?,
                    colour,
                    width: number_of(&style["thickness"])?,
                    has_head: false,
                });
            }
        }
        (2001, _) => {
            let colour = colour_of(&style["cage"]["color"]).unwrap_or(Colour::BLACK);
            for cage in items(&entry["cages"]) {
                source.add_typed(cage_of(cage, source.board())?, colour, &[]);
            }
        }
        _ => {
            for symbol in items(&entry["symbols"]) {
                source
                    .drawing
                    .marks
                    .push(mark_of(symbol, &entry["params"])?);
            }
        }
    }
    Some(())
}

/// A symbol is x, y and the index of its look.
fn mark_of(symbol: &Value, looks: &Value) -> Option<Mark> {
    let look = looks.get(usize::try_from(symbol[2].as_u64().unwrap_or(0)).ok()?)?;
    let text = look["text"].as_str().unwrap_or_default().chars().take(100);
    let centre = Point::new(number_of(&symbol[1])?, number_of(&symbol[0])?);
    let mut mark = Mark::text(centre, text.collect());
    mark.angle = number_of(&look["angle"]).unwrap_or(0.0);
    (mark.width, mark.height) = match look["type"].as_str()? {
        "text" => return Some(mark),
        "ellipse" => (2.0 * number_of(&look["rx"])?, 2.0 * number_of(&look["ry"])?),
        "rectangle" => (number_of(&look["width"])?, number_of(&look["height"])?),
        _ => return None,
    };
    mark.is_round = look["type"] == "ellipse";
    (mark.fill, mark.border) = (colour_of(&look["fill"]), colour_of(&look["stroke"]));
    Some(mark)
}

fn cage_of(cage: &Value, board: Board) -> Option<Figure> {
    let total = cage.get("value").filter(|total| !is_blank(total));
    Some(Figure::Cage {
        cells: cells_of(&cage["cells"], board)?,
        label: total.map(text_of).unwrap_or_default(),
    })
}

/// The cells of a group all hold one digit.
fn clones_of(group: &Value, board: Board) -> Option<Figure> {
    let singles = cells_of(group, board)?.into_iter().map(|cell| vec![cell]);
    Some(Figure::Clones(singles.collect()))
}

fn quad_of(clue: &Value, source: &Source) -> Option<Figure> {
    let board = source.board();
    let Spot::Corner(cells) = coordinates(&clue["corner"], board.cols + 1)?.spot(board) else {
        return None;
    };
    let digits = items(&clue["digits"]).map(|digit| digit_of(&text_of(digit)));
    Some(Figure::Quad {
        cells: cells.to_vec(),
        digits: digits.collect::<Option<_>>()?,
    })
}

fn arrow_of(arrow: &Value, board: Board) -> Option<Figure> {
    let shaft = |line| Some(cells_of(line, board)?.get(1..)?.to_vec());
    Some(Figure::Arrow {
        bulb: sorted(&cells_of(&arrow["bulbCells"], board)?),
        shafts: items(&arrow["arrows"]).map(shaft).collect::<Option<_>>()?,
    })
}

/// `diagonal` is 1 if it rises to the right, and -1 if it falls.
fn little_killer(clue: &Value, board: Board) -> Option<Figure> {
    let steps = match clue["diagonal"].as_i64()? {
        1 => [[1, -1], [-1, 1]],
        -1 => [[1, 1], [-1, -1]],
        _ => return None,
    };
    let from = outer_point(clue, board)?;
    (steps.into_iter()).find_map(|step| Figure::pointer(from, step, text_of(&clue["value"]), board))
}
