//! puzz.link and its mirrors: `?sudoku/9/9/…`, with the cells in hexadecimal and runs of blanks.

use url::Url;

use super::no_puzzle;
use crate::links::address::decode;
use crate::symbols;
use pencilmark_core::base::{Digit, Error};
use pencilmark_core::puzzle::{Puzzle, excerpt, require};

const SIDES: [usize; 5] = [4, 6, 9, 16, 25];

pub fn read(url: &Url) -> Result<Puzzle, Error> {
    let query = decode(url.query().unwrap_or_default());
    // Other parameters may stand on either side, as in `type=editor&sudoku/…`.
    let path = query.split('&').find(|part| part.contains('/'));
    let path = path.ok_or_else(|| no_puzzle(url))?;
    let parts = Vec::from_iter(path.trim_end_matches(['/', '=']).splitn(5, '/'));
    let ["sudoku" | "sudoku_edit" | "sudoku_play", cols, rows, cells] = parts[..] else {
        return Err(Error::not_supported(format!(
            "of puzz.link's puzzles only plain sudoku can be read, and this is '{}'",
            excerpt(path)
        )));
    };
    let side = cols.parse().ok().filter(|side| SIDES.contains(side));
    let side = side.filter(|_| cols == rows).ok_or_else(|| {
        Error::not_supported("a puzz.link sudoku must be a square of 4, 6, 9, 16 or 25")
    })?;
    let givens = givens(cells, side)?;
    require!(
        givens.len() == side * side,
        "the link holds {} cells instead of {}; it may be cut short",
        givens.len(),
        side * side
    );
    Ok(Puzzle::classic(
        symbols::shape_or_error(givens.len())?,
        givens,
    ))
}

/// `g` to `z` are 1 to 20 blanks, `-` starts a number of two places, and `.` is a question mark.
fn givens(cells: &str, side: usize) -> Result<Vec<Digit>, Error> {
    let (mut givens, mut symbols) = (Vec::new(), cells.chars());
    while let Some(symbol) = symbols.next() {
        let number = match symbol {
            '.' | 'g'..='z' => {
                let blanks = symbol.to_digit(36).map_or(1, |value| value - 15);
                givens.resize(givens.len() + blanks as usize, 0);
                continue;
            }
            '-' => String::from_iter(symbols.by_ref().take(2)),
            _ => symbol.to_string(),
        };
        let digit = Digit::from_str_radix(&number, 16).ok();
        let digit = digit.filter(|&digit| (1..=side).contains(&digit.into()));
        givens.push(digit.ok_or_else(|| {
            let number = excerpt(&number);
            Error::format(format!("'{number}' in the link is no digit of its grid"))
        })?);
    }
    Ok(givens)
}
