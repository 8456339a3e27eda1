//! Finds the puzzle among a catalogue's columns or a record's keys.

use super::cursor::LONGEST_SEARCHED;
use crate::line::{self, Likeness};
use crate::{bars, grid, links, solo, symbols};

/// The later ones also name solutions, and games in progress. Each may take a plural `s`.
const PUZZLE_NAMES: [&str; 14] = [
    "puzzle", "given", "clue", "quiz", "quizze", "question", "problem", "mission", "initial",
    "sudoku", "board", "grid", "cell", "value",
];
const LINK_NAMES: [&str; 2] = ["link", "url"];

/// The weight of a grid without a blank.
const FULL: usize = 1;

/// What speaks for one column.
#[derive(Clone, Copy, Default)]
pub(super) struct Evidence {
    /// Higher for a better name, and 0 for one that says nothing.
    name: usize,
    pub weight: usize,
    has_unsolved: bool,
}

impl Evidence {
    pub fn add_name(&mut self, name: &str) {
        let name = name.trim().trim_end_matches(['s', 'S']);
        let mut known = PUZZLE_NAMES.iter().chain(&LINK_NAMES).rev();
        let place = known.position(|known| known.eq_ignore_ascii_case(name));
        self.name = self.name.max(place.map_or(0, |place| place + 1));
    }

    pub fn add_field(&mut self, field: &str) {
        let weight = weight(field);
        self.weight += weight;
        self.has_unsolved |= weight > FULL;
    }

    pub fn is_named(&self) -> bool {
        self.name > 0
    }

    /// A name decides only for unsolved puzzles, and a link gives way to the puzzle itself.
    fn rank(&self) -> [usize; 3] {
        let decides = self.has_unsolved && self.name > LINK_NAMES.len();
        [if decides { self.name } else { 0 }, self.weight, self.name]
    }
}

/// The likeliest column; of equals, the first.
pub(super) fn best(columns: &[Evidence]) -> Option<usize> {
    (0..columns.len())
        .rev()
        .max_by_key(|&column| columns[column].rank())
}

pub(super) fn is_puzzle_name(name: &str) -> bool {
    let mut evidence = Evidence::default();
    evidence.add_name(name);
    evidence.is_named()
}

/// How strongly a field suggests that its column holds the puzzles.
pub(super) fn weight(field: &str) -> usize {
    if field.starts_with("{\"format\"") {
        return 4;
    }
    if links::names_puzzle(field)
        || line::mentioned_link(field).is_some()
        || solo::recognises(field)
    {
        return 6;
    }
    if field.starts_with('[') && field.ends_with(']') {
        return array_weight(field);
    }
    let has_separators = field.contains([',', ';', '\t', '|']) && !field.contains('\n');
    if field.len() > LONGEST_SEARCHED || has_separators && field.len() > 32 {
        return 0;
    }
    let rows = grid::slashed(field).unwrap_or_else(|| field.lines().collect());
    let is_border = |row: &&str| row.contains('+') && bars::is_ruler(row);
    let rows = rows.into_iter().filter(|row| !is_border(row));
    let joined: String = rows.flat_map(|row| row.split(symbols::is_spacer)).collect();
    let is_spaced = joined.len() != field.len();
    match line::likeness(&joined) {
        Some(Likeness::Puzzle) if joined.len() > 16 => 8,
        Some(Likeness::Puzzle) if !is_spaced => 2,
        Some(Likeness::Damaged) if !is_spaced => 3,
        Some(Likeness::Full) if !is_spaced => FULL,
        _ => 0,
    }
}

fn array_weight(array: &str) -> usize {
    let is_filler = |symbol: char| symbol.is_whitespace() || "[],\"'".contains(symbol);
    let items = || array.split(is_filler).filter(|item| !item.is_empty());
    let is_blank = |item: &str| match symbols::number(item) {
        Some(digit) => digit == 0,
        None => item.chars().any(|symbol| symbols::value(symbol) == Some(0)),
    };
    let is_cells = |item: &str| symbols::number(item).is_some() || grid::row_cells(item).is_some();
    if array.len() < 29 || !items().all(is_cells) {
        0
    } else if items().any(is_blank) || array.contains("\"\"") {
        4
    } else {
        FULL
    }
}
