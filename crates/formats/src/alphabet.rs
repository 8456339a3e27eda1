//! Grids that are not written in `1`–`9`, `A`…: those that count from 0, or have only letters.
//! Either way the first symbol is the digit 1.

use crate::symbols::{number, shape_of_area, shape_of_side};
use pencilmark_core::base::{Digit, Error};
use pencilmark_core::puzzle::require;

/// On a smaller grid, a letter or a stray 0 is more likely a slip.
const SMALLEST_SIDE: usize = 9;

/// The givens of a whole grid; `None` if its alphabet is the usual one.
pub(super) fn givens(cells: &[&str]) -> Result<Option<Vec<Digit>>, Error> {
    let side = cells.len().isqrt();
    if side < SMALLEST_SIDE {
        return Ok(None);
    }
    let is_beyond_usual = |digit: &Digit| usize::from(*digit) + 9 > side;
    if let Some(givens) = letters(cells, side).filter(|givens| givens.iter().any(is_beyond_usual)) {
        return Ok(Some(givens));
    }
    let Some(givens) = from_zero(cells, side) else {
        return Ok(None);
    };
    require!(
        side > 9 || !givens.contains(&0),
        "the grid has both 0 and other blanks, and no 9, so 0 may be a digit; write all blanks \
         alike, or the digits as 1 to 9"
    );
    Ok((side > 9).then_some(givens))
}

/// Whether the cells are a row or a whole grid of letters. Words repeat letters and mix cases.
pub(super) fn is_lettered(cells: &[&str]) -> bool {
    let is_row = shape_of_side(cells.len()).is_some();
    let side = match shape_of_area(cells.len()) {
        _ if is_row => cells.len(),
        Some(shape) => shape.area(),
        None => return false,
    };
    let has = |case: fn(char) -> bool| cells.iter().any(|cell| cell.contains(case));
    let Some(mut digits) = letters(cells, side).filter(|_| side >= SMALLEST_SIDE) else {
        return false;
    };
    digits.retain(|&digit| digit > 0);
    digits.sort_unstable();
    let repeats = digits.windows(2).any(|pair| pair[0] == pair[1]);
    !(digits.is_empty() || is_row && repeats || has(char::is_uppercase) && has(char::is_lowercase))
}

fn letters(cells: &[&str], side: usize) -> Option<Vec<Digit>> {
    let digit = |cell: &&str| {
        let letter = cell.parse().ok().filter(char::is_ascii_alphabetic);
        let place = letter.map(|letter| letter.to_ascii_uppercase() as u8 - b'A' + 1);
        let place = place.filter(|&place| usize::from(place) <= side);
        place.or(number(cell).filter(|&digit| digit == 0))
    };
    let digits: Vec<Digit> = cells.iter().map(digit).collect::<Option<_>>()?;
    // So many are the blank `x`.
    let crosses = cells.iter().filter(|cell| cell.eq_ignore_ascii_case("x"));
    (side < 24 || crosses.count() <= side).then_some(digits)
}

/// 0 is a digit if it occurs no more often than a digit can, and the highest digit never does.
fn from_zero(cells: &[&str], side: usize) -> Option<Vec<Digit>> {
    let is_zero = |cell: &str| matches!(cell, "0" | "00" | "0.0");
    let zeros = cells.iter().filter(|cell| is_zero(cell)).count();
    let shifted = |cell: &&str| match number(cell)? {
        0 => Some(is_zero(cell).into()),
        digit => (usize::from(digit) < side).then_some(digit + 1),
    };
    let givens = || cells.iter().map(shifted).collect();
    (1..=side).contains(&zeros).then(givens)?
}
