//! The packed strings of sudokuwiki.org: a header, then a base-36 number for each cell.

use std::collections::BTreeSet;

use super::parts::{Parts, add_regions, regions_of, set_boxes};
use super::symbols::{empty_classic, shape_or_error};
use pencilmark_core::base::{Cell, CellSet, Digit, Digits, Error};
use pencilmark_core::puzzle::{Cage, Placement, Puzzle, RegionKind, Rule, require};

/// What a header stands for.
struct Layout {
    header: &'static str,
    digits: Digit,
    /// Base-36 places per cell.
    width: usize,
    regions: Option<(Placement, RegionKind)>,
    jigsaw: bool,
    /// 0 unless there are cages.
    clue_bits: u32,
    content_bits: u32,
}

const S9B: Layout = Layout {
    header: "S9B",
    digits: 9,
    width: 2,
    regions: None,
    jigsaw: false,
    clue_bits: 0,
    content_bits: 10,
};

const LAYOUTS: [Layout; 9] = [
    S9B,
    Layout {
        header: "S6B",
        digits: 6,
        ..S9B
    },
    Layout {
        header: "X9B",
        regions: Some((Placement::X, RegionKind::Diagonal)),
        ..S9B
    },
    Layout {
        header: "W9B",
        regions: Some((Placement::Windoku, RegionKind::Window)),
        ..S9B
    },
    Layout {
        header: "C9B",
        regions: Some((Placement::DisjointGroups, RegionKind::Disjoint)),
        ..S9B
    },
    Layout {
        header: "J9B",
        width: 3,
        jigsaw: true,
        ..S9B
    },
    Layout {
        header: "L9B",
        width: 4,
        clue_bits: 6,
        ..S9B
    },
    Layout {
        header: "M9B",
        width: 5,
        jigsaw: true,
        clue_bits: 6,
        ..S9B
    },
    Layout {
        header: "L6C",
        digits: 6,
        width: 4,
        clue_bits: 11,
        content_bits: 7,
        ..S9B
    },
];

const COLOUR_BITS: u32 = 3;
/// The clue in a cage's second cell in `L6C`, where 2 to 4 are KenKen's other operators.
const PLUS: u32 = 1;
/// Where pencilmark for Python starts the masks of `S6B`; the site starts them at 12.
const PYTHON_S6B_OFFSET: u32 = 18;

/// The fields of one cell's number.
#[derive(Clone, Copy, Default)]
pub(super) struct Packed {
    pub box_label: u32,
    pub colour: u32,
    pub clue: u32,
    pub content: u32,
}

impl Layout {
    fn has_cages(&self) -> bool {
        self.clue_bits > 0
    }

    fn has_operators(&self) -> bool {
        self.header == "L6C"
    }

    fn length(&self) -> usize {
        self.header.len() + self.width * usize::from(self.digits).pow(2)
    }

    fn colour_bits(&self) -> u32 {
        if self.has_cages() { COLOUR_BITS } else { 0 }
    }

    fn unpack(&self, mut number: u32) -> Packed {
        let mut take = |bits: u32| {
            let field = number % (1 << bits);
            number >>= bits;
            field
        };
        let (content, clue, colour) = (
            take(self.content_bits),
            take(self.clue_bits),
            take(self.colour_bits()),
        );
        Packed {
            box_label: number,
            colour,
            clue,
            content,
        }
    }

    fn pack(&self, cell: Packed) -> impl Iterator<Item = char> {
        let number = (cell.box_label << self.colour_bits()) | cell.colour;
        let number = (((number << self.clue_bits) | cell.clue) << self.content_bits) | cell.content;
        let places = (0..self.width as u32).rev();
        places.filter_map(move |place| char::from_digit(number / 36_u32.pow(place) % 36, 36))
    }
}

fn layout_of(word: &str) -> Option<&'static Layout> {
    LAYOUTS
        .iter()
        .find(|layout| word.starts_with(layout.header))
}

pub(super) fn recognises(word: &str) -> bool {
    layout_of(word).is_some_and(|layout| layout.length() == word.len())
}

/// Whether the word starts like a packed string of any type, and could be no classic string.
pub(super) fn has_header(word: &str) -> bool {
    let starts = matches!(word.as_bytes(), [b'A'..=b'Z', b'4'..=b'9', b'B' | b'C', ..]);
    let is_bare_string = super::symbols::bare_string(word).is_some();
    starts
        && word.len() > 32
        && !is_bare_string
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
}

pub(super) fn read(word: &str) -> Result<Puzzle, Error> {
    let header = word.get(..3).unwrap_or(word);
    let layout = layout_of(word).ok_or_else(|| {
        Error::not_supported(format!(
            "sudokuwiki strings of type '{header}' are not supported"
        ))
    })?;
    let length = layout.length();
    require!(
        word.len() == length,
        "a sudokuwiki {header} string has {length} characters, not {}",
        word.len()
    );
    let number = |places: &[u8]| {
        places.iter().try_fold(0, |number, &place| {
            Some(number * 36 + char::from(place).to_digit(36)?)
        })
    };
    let numbers = word.as_bytes()[header.len()..]
        .chunks(layout.width)
        .map(number);
    let cells: Option<Vec<Packed>> = numbers.map(|number| Some(layout.unpack(number?))).collect();
    let cells =
        cells.ok_or_else(|| Error::format("a sudokuwiki string has only letters and digits"))?;

    let mut puzzle = empty_classic(shape_or_error(cells.len())?);
    puzzle.meta.insert("source".into(), "sudokuwiki.org".into());
    read_contents(&mut puzzle, layout, &cells)?;
    if layout.jigsaw {
        let labels = Vec::from_iter(cells.iter().map(|cell| cell.box_label));
        set_boxes(&mut puzzle, &labels)?;
    }
    if let Some((placement, kind)) = layout.regions {
        add_regions(&mut puzzle, placement, kind);
    }
    if layout.has_cages() {
        read_cages(&mut puzzle, layout, &cells)?;
    }
    Ok(puzzle)
}

fn read_contents(puzzle: &mut Puzzle, layout: &Layout, cells: &[Packed]) -> Result<(), Error> {
    let (digits, all) = (u32::from(layout.digits), Digits::up_to(layout.digits));
    let from_python =
        layout.header == "S6B" && cells.iter().any(|cell| cell.content > 2 * digits + all.0);
    let offset = if from_python {
        PYTHON_S6B_OFFSET
    } else {
        2 * digits
    };
    for (cell, packed) in puzzle.board.positions().zip(cells) {
        let content = packed.content;
        let is_known = content <= 2 * digits || (offset + 1..=offset + all.0).contains(&content);
        require!(
            is_known && (layout.jigsaw || packed.box_label == 0),
            "the sudokuwiki string has an unknown value in {}",
            puzzle.board.name(cell)
        );
        if content <= digits {
            puzzle.givens[cell] = content as Digit;
        } else if content <= 2 * digits && layout.has_cages() {
            puzzle.givens[cell] = (content - digits) as Digit;
        } else if content <= 2 * digits {
            puzzle.placed.insert(cell, (content - digits) as Digit);
        } else if content - offset != all.0 {
            puzzle.candidates.insert(cell, Digits(content - offset));
        }
    }
    Ok(())
}

/// A 9×9 killer without givens, from its cells' colours and clues.
pub(super) fn killer(cells: &[Packed]) -> Result<Puzzle, Error> {
    let mut puzzle = empty_classic(shape_or_error(cells.len())?);
    read_cages(&mut puzzle, &S9B, cells)?;
    Ok(puzzle)
}

fn read_cages(puzzle: &mut Puzzle, layout: &Layout, packed: &[Packed]) -> Result<(), Error> {
    let mut seen = CellSet::new();
    for first in puzzle.board.positions() {
        if seen.contains(first) {
            continue;
        }
        let cells = patch(puzzle, first, |cell| {
            packed[cell].colour == packed[first].colour
        });
        seen.extend(cells.iter().copied());
        let operator = operator_cell(puzzle, &cells).filter(|_| layout.has_operators());
        for &cell in &cells[1..] {
            let (clue, name) = (packed[cell].clue, puzzle.board.name(cell));
            if operator == Some(cell) && clue > PLUS {
                return Err(Error::not_supported(format!(
                    "the cage at {name} is not a sum, which is not supported"
                )));
            }
            require!(
                clue == 0 || operator == Some(cell),
                "{name} has a clue but is not its cage's first cell"
            );
        }
        let sum = Some(packed[first].clue).filter(|&sum| sum > 0);
        if sum.is_some() || cells.len() > 1 {
            puzzle.add_rule(Rule::Cage(Cage { sum, cells }));
        }
    }
    Ok(())
}

fn beside(puzzle: &Puzzle, cell: Cell) -> impl Iterator<Item = Cell> {
    [[0, 1], [1, 0], [0, -1], [-1, 0]]
        .into_iter()
        .filter_map(move |step| puzzle.step(cell, step))
}

/// The cells that `start` reaches side by side through members, in reading order.
fn patch(puzzle: &Puzzle, start: Cell, is_member: impl Fn(Cell) -> bool) -> Vec<Cell> {
    let mut reached = BTreeSet::from([start]);
    let mut open = vec![start];
    while let Some(cell) = open.pop() {
        open.extend(beside(puzzle, cell).filter(|&next| is_member(next) && reached.insert(next)));
    }
    reached.into_iter().collect()
}

fn operator_cell(puzzle: &Puzzle, cage: &[Cell]) -> Option<Cell> {
    beside(puzzle, *cage.first()?).find(|cell| cage.contains(cell))
}

pub(super) fn write(puzzle: &Puzzle) -> Result<String, Error> {
    let parts = Parts::of(puzzle, "sudokuwiki")?;
    let fits = |layout: &&Layout| {
        let regions = layout
            .regions
            .into_iter()
            .flat_map(|(placement, _)| regions_of(placement, puzzle));
        layout.digits == puzzle.digits
            && layout.jigsaw == parts.standard.is_none()
            && layout.has_cages() != parts.cages.is_empty()
            && parts.regions == regions.collect()
    };
    let layout = LAYOUTS
        .iter()
        .find(fits)
        .filter(|_| parts.boxes_tile(puzzle));
    let layout = layout
        .ok_or_else(|| parts.refusal("this combination of size, boxes, regions and cages"))?;
    parts.refuse_if(
        layout.has_cages() && !puzzle.placed.is_empty(),
        "placed digits among cages",
    )?;

    let mut cells = vec![Packed::default(); puzzle.board.area()];
    for cell in puzzle.cells() {
        let content = content(puzzle, layout, cell);
        cells[cell].content =
            content.ok_or_else(|| parts.refusal("candidates that leave a cell no digit"))?;
    }
    for (label, members) in (0..).zip(&parts.boxes).filter(|_| layout.jigsaw) {
        members
            .iter()
            .for_each(|&cell| cells[cell].box_label = label);
    }
    if layout.has_cages() {
        write_cages(puzzle, layout, &parts, &mut cells)?;
    }
    let body = cells.into_iter().flat_map(|cell| layout.pack(cell));
    Ok(layout.header.chars().chain(body).collect())
}

fn content(puzzle: &Puzzle, layout: &Layout, cell: Cell) -> Option<u32> {
    let digits = u32::from(layout.digits);
    let marks = puzzle
        .candidates
        .get(&cell)
        .copied()
        .unwrap_or(Digits::up_to(layout.digits));
    let allowed = |digit: Digit| marks.contains(digit).then_some(u32::from(digit));
    match (puzzle.givens[cell], puzzle.placed.get(&cell)) {
        (0, None) => (!marks.is_empty()).then_some(2 * digits + marks.0),
        (0, Some(&placed)) => Some(digits + allowed(placed)?),
        (given, _) if layout.has_cages() => Some(digits + allowed(given)?),
        (given, _) => allowed(given),
    }
}

fn write_cages(
    puzzle: &Puzzle,
    layout: &Layout,
    parts: &Parts,
    packed: &mut [Packed],
) -> Result<(), Error> {
    let mut caged = CellSet::new();
    for (sum, cells) in &parts.cages {
        parts.refuse_if(
            cells.iter().any(|&cell| caged.contains(cell)),
            "cages that overlap",
        )?;
        parts.refuse_if(
            patch(puzzle, cells[0], |cell| cells.contains(&cell)) != *cells,
            "a cage in several pieces",
        )?;
        parts.refuse_if(
            sum.is_some_and(|sum| sum == 0 || sum >> layout.clue_bits > 0),
            "a cage with such a total",
        )?;
        caged.extend(cells.iter().copied());
        packed[cells[0]].clue = sum.unwrap_or(0);
        if let Some(cell) =
            operator_cell(puzzle, cells).filter(|_| layout.has_operators() && sum.is_some())
        {
            packed[cell].clue = PLUS;
        }
    }
    let uncaged = puzzle
        .cells()
        .filter(|&cell| !caged.contains(cell))
        .map(|cell| vec![cell]);
    let mut coloured = CellSet::new();
    for cells in parts
        .cages
        .iter()
        .map(|(_, cells)| cells.clone())
        .chain(uncaged)
    {
        let around = cells.iter().flat_map(|&cell| beside(puzzle, cell));
        let taken: Vec<u32> = around
            .filter(|&cell| coloured.contains(cell))
            .map(|cell| packed[cell].colour)
            .collect();
        let colour = (0..1 << COLOUR_BITS).find(|colour| !taken.contains(colour));
        let colour = colour.ok_or_else(|| parts.refusal("so many cages around one"))?;
        cells.iter().for_each(|&cell| packed[cell].colour = colour);
        coloured.extend(cells);
    }
    Ok(())
}
