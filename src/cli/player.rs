//! The flags for what a player has written on a board.

use std::collections::BTreeMap;

use clap::Args;
use pencilmark_engine::Entries;

/// Digits by the name of their cell.
pub type Marks = BTreeMap<String, Vec<u8>>;

/// A cell's name and its digits.
type Mark = (String, Vec<u8>);

#[derive(Args)]
pub struct Player {
    /// The player's grid, row by row, with . or 0 for a blank
    #[arg(long, value_name = "DIGITS")]
    entries: Option<String>,

    /// The player's pencil marks, as in r1c2=367,r1c3=36
    #[arg(long, value_name = "MARKS", value_delimiter = ',', value_parser = mark)]
    marks: Vec<Mark>,

    /// Corner marks, written likewise: within its box, a digit lies in a cell marked with it
    #[arg(long, value_name = "MARKS", value_delimiter = ',', value_parser = mark)]
    corner_marks: Vec<Mark>,
}

impl Player {
    /// The entries, the marks and the corner marks.
    pub fn written(&self) -> (Option<Entries>, Marks, Marks) {
        let entries = self.entries.clone().map(Entries::Text);
        (entries, by_cell(&self.marks), by_cell(&self.corner_marks))
    }
}

fn mark(text: &str) -> Result<Mark, &'static str> {
    const EXPECTED: &str = "expected a cell and its digits, as in r1c2=367";
    let (cell, symbols) = text.trim().split_once('=').ok_or(EXPECTED)?;
    let digit = |symbol: char| symbol.to_digit(36).map(|digit| digit as u8);
    let digits: Option<Vec<u8>> = symbols.chars().map(digit).collect();
    Ok((cell.to_owned(), digits.ok_or(EXPECTED)?))
}

fn by_cell(marks: &[Mark]) -> Marks {
    let mut cells = Marks::new();
    for (cell, digits) in marks {
        cells.entry(cell.clone()).or_default().extend(digits);
    }
    cells
}
