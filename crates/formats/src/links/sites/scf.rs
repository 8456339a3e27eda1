//! SudokuPad's compact notation for a 9×9: the givens, then letters for variants and texts.

use crate::parts::add_regions;
use pencilmark_core::base::{Digit, Error};
use pencilmark_core::puzzle::{BoxShape, Placement, Puzzle, RegionKind, excerpt};

/// The character at place n stands for the digit n mod 10, and then ⌊n / 10⌋ blanks.
const ALPHABET: &str = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwx";
const CELLS: usize = 81;
const BOX: BoxShape = BoxShape {
    height: 3,
    width: 3,
};

pub fn read(data: &str) -> Result<Puzzle, Error> {
    let (givens, mut rest) = read_givens(data)?;
    let mut puzzle = Puzzle::classic(BOX, givens);
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '*' => {}
            'x' => add_regions(&mut puzzle, Placement::X, RegionKind::Diagonal),
            'w' => add_regions(&mut puzzle, Placement::Windoku, RegionKind::Window),
            't' | 'a' => {
                let key = if letter == 't' { "title" } else { "author" };
                puzzle.meta.insert(key.into(), take_text(&mut rest).into());
            }
            _ => {
                return Err(Error::not_supported(format!(
                    "the 'scf' link has the unknown option '{}'",
                    excerpt(&letter.to_string())
                )));
            }
        }
    }
    Ok(puzzle)
}

/// The givens end at a `*` or with the grid; cells that they do not reach are blank.
fn read_givens(data: &str) -> Result<(Vec<Digit>, &str), Error> {
    let mut givens = Vec::new();
    let mut rest = data;
    while let Some(symbol) = rest.chars().next()
        && symbol != '*'
        && givens.len() < CELLS
    {
        givens.extend(expand(symbol)?);
        rest = &rest[1..];
    }
    if givens.is_empty() {
        return Err(Error::format("the link names no puzzle"));
    }
    givens.resize(CELLS, 0);
    Ok((givens, rest))
}

/// The cells that one character stands for.
pub fn expand(symbol: char) -> Result<Vec<Digit>, Error> {
    let place = ALPHABET.find(symbol).ok_or_else(|| {
        let symbol = excerpt(&symbol.to_string());
        Error::format(format!("'{symbol}' cannot be in the givens of the link"))
    })?;
    let mut cells = vec![0; 1 + place / 10];
    cells[0] = (place % 10) as Digit;
    Ok(cells)
}

/// A text runs up to a `*`, and writes one of its own as `**`.
fn take_text(rest: &mut &str) -> String {
    let mut text = String::new();
    loop {
        let (part, after) = rest.split_once('*').unwrap_or((rest, ""));
        text.push_str(part);
        let Some(more) = after.strip_prefix('*') else {
            *rest = after;
            return text;
        };
        text.push('*');
        *rest = more;
    }
}
