//! Outside formats, to and from the document.

use crate::base::{Digit, Error};
use crate::puzzle::{Puzzle, standard_box};

/// Reads one puzzle from text.
pub fn read_text(text: &str) -> Result<Puzzle, Error> {
    let symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    let givens: Option<Vec<Digit>> = symbols
        .map(|symbol| match symbol {
            '.' | '-' | '_' => Some(0),
            _ => symbol.to_digit(36).map(|digit| digit as Digit),
        })
        .collect();
    let givens = givens.ok_or_else(|| Error::format("the text is not a classic string"))?;
    let side = givens.len().isqrt();
    let fits =
        side * side == givens.len() && givens.iter().all(|&digit| usize::from(digit) <= side);
    match Digit::try_from(side).ok().and_then(standard_box) {
        Some(shape) if fits => Ok(Puzzle::classic(shape, givens)),
        _ => Err(Error::format(format!(
            "{} symbols make no grid",
            givens.len()
        ))),
    }
}

/// Reads one puzzle from a JSON value.
pub fn read_json(value: &serde_json::Value) -> Result<Puzzle, Error> {
    crate::puzzle::read_document(value, crate::puzzle::Limits::default())
}
