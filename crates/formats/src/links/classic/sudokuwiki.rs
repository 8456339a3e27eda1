//! sudokuwiki.org: `bd` holds a packed string, or an older form whose rules go by the page.

use url::Url;

use super::no_puzzle;
use crate::links::address::parameter;
use crate::sudokuwiki::{self, Packed};
use crate::{parts, symbols};
use pencilmark_core::base::{Digits, Error};
use pencilmark_core::puzzle::{Placement, Puzzle, RegionKind, excerpt, require};

/// The parts of a page's name that say nothing of its rules.
const NEUTRAL_WORDS: [&str; 10] = [
    "aspx", "asp", "html", "htm", "sudoku", "solver", "player", "print", "daily", "mobile",
];

/// Two places for each cell of a 9×9.
const PAIRS_LENGTH: usize = 162;

pub fn read(url: &Url) -> Result<Puzzle, Error> {
    let board = parameter(url, "bd").ok_or_else(|| no_puzzle(url))?;
    if sudokuwiki::has_header(&board) {
        return sudokuwiki::read(&board);
    }
    let variant = variant_of(url);
    let mut puzzle = match variant.as_str() {
        "killer" | "killerjigsaw" => killer(&board)?,
        "" | "x" | "windoku" | "colour" | "jigsaw" => cells(&board)?,
        _ => {
            return Err(Error::not_supported(format!(
                "the rules of sudokuwiki's page '{}' are not known",
                excerpt(url.path())
            )));
        }
    };
    let regions = match variant.as_str() {
        "x" => Some((Placement::X, RegionKind::Diagonal)),
        "windoku" => Some((Placement::Windoku, RegionKind::Window)),
        "colour" => Some((Placement::DisjointGroups, RegionKind::Disjoint)),
        _ => None,
    };
    if let Some((placement, kind)) = regions {
        require!(puzzle.digits == 9, "this page of sudokuwiki takes a 9x9");
        parts::add_regions(&mut puzzle, placement, kind);
    }
    if let Some(map) = parameter(url, "jigmap") {
        parts::set_boxes(&mut puzzle, map.as_bytes())?;
    } else if variant.contains("jigsaw") || parameter(url, "shape").is_some() {
        return Err(Error::not_supported(
            "the link gives only the number of its jigsaw's shape; send one with 'jigmap', or \
             with a packed string that starts with J9B or M9B",
        ));
    }
    Ok(puzzle)
}

fn variant_of(url: &Url) -> String {
    let mut name = url.path().to_ascii_lowercase();
    name.retain(|symbol| symbol.is_ascii_alphanumeric());
    let words = NEUTRAL_WORDS.iter();
    words.fold(name, |name, word| name.replace(word, ""))
}

/// A symbol for each cell, or a base-32 pair: its candidates, and then a bit for a given.
fn cells(board: &str) -> Result<Puzzle, Error> {
    let Some(numbers) = pairs(board, 32) else {
        return symbols::read_string(board);
    };
    let mut puzzle = symbols::empty_classic(symbols::shape_or_error(numbers.len())?);
    for (cell, number) in puzzle.board.positions().zip(numbers) {
        let marks = Digits(number >> 1);
        if let Some(digit) = marks.single().filter(|_| number % 2 == 0) {
            puzzle.placed.insert(cell, digit);
        } else {
            symbols::set_marks(&mut puzzle, cell, marks)?;
        }
    }
    Ok(puzzle)
}

/// A colour for each cell, a comma, and two decimal places for each cell's cage total.
fn killer(board: &str) -> Result<Puzzle, Error> {
    let (colours, totals) = board.split_once(',').unwrap_or_default();
    let Some(totals) = pairs(totals, 10).filter(|totals| totals.len() == colours.len()) else {
        return Err(Error::not_supported(
            "a sudokuwiki killer must be a packed string, or 81 colours, a comma and 81 totals",
        ));
    };
    let cells = colours.bytes().zip(totals);
    sudokuwiki::killer(&Vec::from_iter(cells.map(|(colour, clue)| Packed {
        colour: colour.into(),
        clue,
        ..Packed::default()
    })))
}

fn pairs(text: &str, base: u32) -> Option<Vec<u32>> {
    let number = |pair| u32::from_str_radix(str::from_utf8(pair).ok()?, base).ok();
    let numbers = || text.as_bytes().chunks(2).map(number).collect();
    (text.len() == PAIRS_LENGTH).then(numbers)?
}
