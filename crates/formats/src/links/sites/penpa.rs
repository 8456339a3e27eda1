//! Penpa+'s square grids: layers of drawings on numbered points.

use serde_json::Value;

use crate::links::codec;
use crate::links::colour::Colour;
use crate::links::drawing::{Mark, Point, Spot, Stroke};
use crate::links::figure::Figure;
use crate::links::source::{Source, check_shapes, is_blank, items, text_of};
use pencilmark_core::base::{Board, Cell, Error};
use pencilmark_core::puzzle::{Limits, Object, excerpt};

/// The cells of padding on each side of the numbered grid.
const PADDING: usize = 2;

#[rustfmt::skip]
const KNOWN_LAYERS: [&str; 14] = [
    "number", "numberS", "symbol", "surface", "line", "lineE", "thermo", "nobulbthermo", "arrows",
    "killercages", "cage", "command_redo", "command_undo", "command_replay",
];

/// `problem` and `answer` are the link's inflated parts.
pub fn read(problem: &str, answer: Option<&str>, limits: Limits) -> Result<Source, Error> {
    let lines: Vec<&str> = problem.split('\n').take(20).collect();
    let [header, margins, _, layers, ..] = lines[..] else {
        return Err(Error::format("the Penpa+ link's data is cut short"));
    };
    let header: Vec<&str> = header.split(',').take(22).collect();
    let field = |index: usize| header.get(index).copied().unwrap_or_default();
    let points = Numbering::new(&header, &codec::parse(margins)?)?;
    let mut source = Source::new("penpa", points.board.rows, points.board.cols, limits)?;
    if field(4) != "0" || field(5) != "1" || field(6) != "1" {
        source.report("a rotated or reflected grid");
    }
    source.set_meta("title", &unescape(field(15).trim_start_matches("Title:")));
    source.set_meta("author", &unescape(field(16).trim_start_matches("Author:")));
    source.add_rules_text(&unescape(field(18)));
    if lines
        .get(5)
        .is_some_and(|cells| cells.split(',').count() != points.board.area())
    {
        source.report("a board with cells added or removed");
    }

    let layers = codec::parse(layers)?;
    source.report_unknown_keys(&layers, &KNOWN_LAYERS);
    let mut reader = Reader { source, points };
    for layer in KNOWN_LAYERS {
        reader.source.check_size()?;
        check_shapes(layers[layer].as_object().map_or(0, Object::len), 0)?;
        if reader.read_layer(layer, &layers).is_none() {
            reader
                .source
                .report(format!("a drawing in the layer '{layer}'"));
        }
    }
    if let Some(answer) = answer.filter(|_| field(20) != "true") {
        reader.read_answer(&codec::parse(answer)?);
    }
    Ok(reader.source)
}

/// Undoes the header's escapes, and turns HTML into text.
fn unescape(field: &str) -> String {
    let escapes = [
        ("%2C", ","),
        ("%2D", "\n"),
        ("%2E", "&"),
        ("%2F", "="),
        ("<br>", "\n"),
    ];
    let replace = |text: String, (from, to): (&str, &str)| text.replace(from, to);
    let text = escapes.into_iter().fold(field.to_owned(), replace);
    let mut pieces = text.split('<');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_tag = piece.starts_with(|first: char| first == '/' || first.is_ascii_alphabetic());
        match piece.split_once('>') {
            Some((_, rest)) if is_tag => plain.push_str(rest),
            _ => plain.extend(["<", piece]),
        }
    }
    plain
}

/// How point numbers lie on the board.
struct Numbering {
    padded: Board,
    top: usize,
    left: usize,
    board: Board,
}

impl Numbering {
    fn new(header: &[&str], margins: &Value) -> Result<Self, Error> {
        let grid = header.first().copied().unwrap_or_default();
        if !["square", "sudoku"].contains(&grid) {
            let message = format!("Penpa+ grids of type '{}' are not supported", excerpt(grid));
            return Err(Error::not_supported(message));
        }
        let length = |index: usize| Some(usize::from(header.get(index)?.parse::<u8>().ok()?));
        let margin = |index: usize| Some(usize::from(u8::try_from(margins[index].as_u64()?).ok()?));
        let numbering = || {
            let (cols, rows) = (length(1)?, length(2)?);
            Some(Self {
                padded: Board {
                    rows: rows + 2 * PADDING,
                    cols: cols + 2 * PADDING,
                },
                top: margin(0)? + PADDING,
                left: margin(2)? + PADDING,
                board: Board {
                    rows: rows.checked_sub(margin(0)? + margin(1)?)?,
                    cols: cols.checked_sub(margin(2)? + margin(3)?)?,
                },
            })
        };
        numbering().ok_or_else(|| Error::format("the Penpa+ link's grid size is not readable"))
    }

    fn point(&self, number: &str) -> Option<Point> {
        const INSIDE: [(f64, f64); 8] = [
            (0.25, 0.25),
            (0.25, 0.75),
            (0.75, 0.25),
            (0.75, 0.75),
            (0.2, 0.5),
            (0.5, 0.8),
            (0.5, 0.2),
            (0.8, 0.5),
        ];
        let (number, area) = (number.parse::<usize>().ok()?, self.padded.area());
        let (cell, (down, right)) = match number / area {
            kind @ 0..4 => (
                number % area,
                [(0.5, 0.5), (1.0, 1.0), (1.0, 0.5), (0.5, 1.0)][kind],
            ),
            kind @ 4..12 => (number / 4 % area, INSIDE[kind / 8 * 4 + number % 4]),
            _ => return None,
        };
        let corner = Point::new(
            (cell / self.padded.cols) as f64,
            (cell % self.padded.cols) as f64,
        );
        Some(corner.moved(down - self.top as f64, right - self.left as f64))
    }

    fn path(&self, numbers: &Value) -> Option<Vec<Point>> {
        items(numbers)
            .map(|number| self.point(&text_of(number)))
            .collect()
    }

    fn cells(&self, numbers: &Value) -> Option<Vec<Cell>> {
        self.path(numbers)?
            .iter()
            .map(|point| point.cell(self.board))
            .collect()
    }
}

struct Reader {
    source: Source,
    points: Numbering,
}

impl Reader {
    /// `None` if the layer holds something that is not understood.
    fn read_layer(&mut self, name: &str, layers: &Value) -> Option<()> {
        let layer = &layers[name];
        let mut members = layer.as_object().into_iter().flatten();
        let mut lists = items(layer).filter(|list| !is_blank(list));
        match name {
            "number" | "numberS" => {
                members.try_for_each(|(at, number)| self.read_number(at, number))
            }
            "symbol" => members.try_for_each(|(at, symbol)| self.read_symbol(at, symbol)),
            "surface" => members.try_for_each(|(at, style)| self.read_surface(at, style)),
            "line" | "lineE" => {
                members.try_for_each(|(ends, style)| self.read_segment(ends, style))
            }
            "thermo" | "nobulbthermo" | "arrows" | "killercages" => {
                lists.try_for_each(|list| self.read_special(name, list))
            }
            "cage" => members.try_for_each(|(ends, _)| self.outlines_a_cage(ends).then_some(())),
            _ => Some(()),
        }
    }

    fn read_number(&mut self, at: &str, number: &Value) -> Option<()> {
        let (centre, text) = (self.points.point(at)?, text_of(&number[0]));
        match (centre.spot(self.points.board), number[2].as_str()) {
            (Spot::Centre(cell), Some("1")) => self.source.give(cell, &text),
            (_, Some("2" | "4" | "7")) => return None,
            _ => self.source.drawing.marks.push(Mark::text(centre, text)),
        }
        Some(())
    }

    fn read_symbol(&mut self, at: &str, symbol: &Value) -> Option<()> {
        let (shape, size) = symbol[1].as_str()?.split_once('_')?;
        let size = [("L", 0.86), ("M", 0.7), ("S", 0.44), ("SS", 0.26)]
            .iter()
            .find(|known| known.0 == size)?
            .1;
        let fill = match symbol[0].as_u64()? {
            1 | 8 => Colour::WHITE,
            2 => Colour::BLACK,
            3 | 5 => Colour::GREY,
            _ => return None,
        };
        let mut mark = Mark::filled(self.points.point(at)?, size, shape == "circle", Some(fill));
        mark.border = Some(Colour::BLACK);
        ["circle", "square"]
            .contains(&shape)
            .then(|| self.source.drawing.marks.push(mark))
    }

    fn read_surface(&mut self, at: &str, style: &Value) -> Option<()> {
        const SHADES: [u32; 12] = [
            0x444444, 0xb3ffb3, 0xcccccc, 0x000000, 0xc0e0ff, 0xffa3a3, 0xffffa3, 0x999999,
            0xffb3ff, 0xffcc80, 0xcc99ff, 0xeecab1,
        ];
        let shade = SHADES.get(usize::try_from(style.as_u64()?).ok()?.checked_sub(1)?)?;
        let mark = Mark::filled(
            self.points.point(at)?,
            1.0,
            false,
            Some(Colour::rgb(*shade)),
        );
        self.source.drawing.marks.push(mark);
        Some(())
    }

    fn read_segment(&mut self, ends: &str, style: &Value) -> Option<()> {
        let (from, to) = ends.split_once(',')?;
        let (colour, width) = match style.as_u64()? {
            2 | 21 => (Colour::BLACK, 0.08),
            3 => (Colour::rgb(0x208020), 0.08),
            5 => (Colour::GREY, 0.08),
            8 => (Colour::rgb(0xff0000), 0.08),
            9 => (Colour::rgb(0x187bcd), 0.08),
            _ => (Colour::BLACK, 0.02),
        };
        self.add_stroke(
            vec![self.points.point(from)?, self.points.point(to)?],
            colour,
            width,
            false,
        );
        Some(())
    }

    fn add_stroke(&mut self, points: Vec<Point>, colour: Colour, width: f64, has_head: bool) {
        self.source.drawing.strokes.push(Stroke {
            points,
            colour,
            width,
            has_head,
        });
    }

    fn read_special(&mut self, layer: &str, list: &Value) -> Option<()> {
        let cells = self.points.cells(list)?;
        let figure = match (layer, cells.as_slice()) {
            ("killercages", _) => Figure::Cage {
                cells,
                label: String::new(),
            },
            ("thermo", [_, _, ..]) => Figure::Thermo(vec![cells]),
            ("arrows", [bulb, shaft @ ..]) if !shaft.is_empty() => Figure::Arrow {
                bulb: vec![*bulb],
                shafts: vec![shaft.to_vec()],
            },
            _ => {
                self.add_stroke(self.points.path(list)?, Colour::GREY, 0.3, false);
                return Some(());
            }
        };
        self.source.add_typed(figure, Colour::GREY, &[]);
        Some(())
    }

    /// An outline drawn by hand has no list of cells behind it.
    fn outlines_a_cage(&self, ends: &str) -> bool {
        let start = ends.split(',').next().and_then(|at| self.points.point(at));
        let cell = start.and_then(|point| point.cell(self.points.board));
        let holds = |figure: &Figure| matches!(figure, Figure::Cage { cells, .. } if cell.is_some_and(|cell| cells.contains(&cell)));
        self.source.clues.iter().any(|clue| holds(&clue.figure))
    }

    fn read_answer(&mut self, answer: &Value) {
        let mut entries = self.source.givens.clone();
        for entry in items(&answer[4]).filter_map(Value::as_str) {
            let placed = entry.split_once(',').and_then(|(at, digit)| {
                Some((self.points.point(at)?.cell(self.points.board)?, digit))
            });
            if let Some((cell, digit)) = placed {
                entries[cell] = digit.to_owned();
            }
        }
        self.source.set_solution(&entries);
    }
}
