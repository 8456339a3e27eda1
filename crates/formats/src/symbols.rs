//! The characters that stand for cells, and the classic string made of them.

use crate::alphabet;
use pencilmark_core::base::{Board, Cell, Digit, Digits, Error};
use pencilmark_core::puzzle::{BoxShape, Puzzle, excerpt, require, standard_box};

const NOT_A_SYMBOL: u8 = u8::MAX;

const ASCII_VALUES: [u8; 256] = {
    let mut values = [NOT_A_SYMBOL; 256];
    let mut byte = 0;
    while byte < 128 {
        values[byte as usize] = match byte {
            b'.' | b'-' | b'_' | b'*' | b'?' | b'x' | b'X' => 0,
            b'0'..=b'9' => byte - b'0',
            b'a'..=b'z' => byte - b'a' + 10,
            b'A'..=b'Z' => byte - b'A' + 10,
            _ => NOT_A_SYMBOL,
        };
        byte += 1;
    }
    values
};

/// The digit that a character stands for, 0 for a blank. It may exceed the grid's digits.
pub(super) fn value(symbol: char) -> Option<Digit> {
    match symbol {
        '·' | '•' | '．' => Some(0),
        '０'..='９' => Some((symbol as u32 - '０' as u32) as Digit),
        _ => ASCII_VALUES
            .get(symbol as usize)
            .copied()
            .filter(|&value| value != NOT_A_SYMBOL),
    }
}

/// A cell that is one symbol, or a decimal number such as `12` or `7.0`. A blank is 0.
pub(super) fn number(cell: &str) -> Option<Digit> {
    let mut symbols = cell.chars();
    match (symbols.next(), symbols.next()) {
        (None, _) => Some(0),
        (Some(symbol), None) => value(symbol),
        _ if ["NaN", "nan", "<NA>", "None", "null"].contains(&cell) => Some(0),
        _ => {
            let whole = cell.strip_suffix(".0").unwrap_or(cell);
            whole
                .parse()
                .ok()
                .filter(|&digit| digit <= Digits::MAX && whole.len() <= 2)
        }
    }
}

pub(super) fn symbol(digit: Digit) -> char {
    let symbol = char::from_digit(digit.into(), 36).filter(|_| digit > 0);
    symbol.map_or('.', |symbol| symbol.to_ascii_uppercase())
}

/// Whether the character only sets cells or boxes apart.
pub(super) fn is_spacer(symbol: char) -> bool {
    symbol.is_whitespace() || is_bar(symbol) || symbol == '\u{200b}'
}

pub(super) fn is_bar(symbol: char) -> bool {
    matches!(symbol, '|' | '!' | '│' | '┃' | '║' | '┆' | '┊' | '╎')
}

/// Each character of `text` but the spacers.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    let symbols = text.split_inclusive(|_| true);
    symbols.filter(|symbol| !symbol.starts_with(is_spacer))
}

/// The standard box of a grid with `side` cells in a row.
pub(super) fn shape_of_side(side: usize) -> Option<BoxShape> {
    standard_box(Digit::try_from(side).ok()?)
}

/// The standard box of a grid with `cells` cells in all.
pub(super) fn shape_of_area(cells: usize) -> Option<BoxShape> {
    shape_of_side(cells.isqrt()).filter(|shape| shape.area().pow(2) == cells)
}

/// Has no early exit, so that it compiles to a few vector instructions.
pub(super) fn all_bytes(text: &str, test: impl Fn(u8) -> bool) -> bool {
    text.bytes().fold(true, |all, byte| all & test(byte))
}

/// The common case, kept quick: a valid classic string and nothing else.
pub(super) fn bare_string(text: &str) -> Option<Puzzle> {
    let shape = shape_of_area(text.len())?;
    let givens: Vec<Digit> = text
        .bytes()
        .map(|byte| ASCII_VALUES[usize::from(byte)])
        .collect();
    let highest = givens.iter().copied().fold(0, Digit::max);
    let is_digits = || shape.area() <= 9 && all_bytes(text, |byte| byte.is_ascii_digit());
    if usize::from(highest) > shape.area() {
        None
    } else if !all_bytes(text, |byte| byte != b'0') && !is_digits() {
        // 0 may be a digit.
        read_string(text).ok()
    } else {
        Some(Puzzle::classic(shape, givens))
    }
}

/// Reads a classic string, in which spacers are ignored.
pub(super) fn read_string(text: &str) -> Result<Puzzle, Error> {
    let symbols = || text.chars().filter(|&symbol| !is_spacer(symbol));
    let shape = shape_or_error(symbols().count())?;
    if let Some(givens) = alphabet::givens(&Vec::from_iter(split(text)))? {
        return Ok(Puzzle::classic(shape, givens));
    }
    let board = Board::square(shape.area());
    let givens = symbols()
        .enumerate()
        .map(|(index, symbol)| digit_in(symbol, board, Cell::new(index)));
    Ok(Puzzle::classic(shape, givens.collect::<Result<_, _>>()?))
}

pub(super) fn shape_or_error(cells: usize) -> Result<BoxShape, Error> {
    shape_of_area(cells).ok_or_else(|| {
        Error::format(format!(
            "found {cells} cells, but a 9x9 puzzle has 81 (other sizes have 16, 36, 64, 100, 144, \
             196, 225, 256, 400 or 625)"
        ))
    })
}

/// The value of a symbol that stands in `cell` of a square board.
pub(super) fn digit_in(symbol: char, board: Board, cell: Cell) -> Result<Digit, Error> {
    value(symbol)
        .filter(|&digit| usize::from(digit) <= board.cols)
        .ok_or_else(|| {
            let (symbol, name, side) = (excerpt(&symbol.to_string()), board.name(cell), board.cols);
            Error::format(format!(
                "'{symbol}' in {name} is neither a blank nor a digit of a {side}x{side} grid"
            ))
        })
}

/// Enters a cell's pencil marks. A lone mark is a given, and a full set says nothing.
pub(super) fn set_marks(puzzle: &mut Puzzle, cell: Cell, marks: Digits) -> Result<(), Error> {
    require!(
        !marks.is_empty(),
        "{} has no candidates",
        puzzle.board.name(cell)
    );
    if let Some(digit) = marks.single() {
        puzzle.givens[cell] = digit;
    } else if marks != Digits::up_to(puzzle.digits) {
        puzzle.candidates.insert(cell, marks);
    }
    Ok(())
}

pub(super) fn empty_classic(shape: BoxShape) -> Puzzle {
    Puzzle::classic(shape, vec![0; shape.area().pow(2)])
}
