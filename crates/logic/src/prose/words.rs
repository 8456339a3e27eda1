//! Names for cells, digits and houses, as the player sees them.

use std::collections::BTreeMap;
use std::iter::successors;
use std::ops::Deref;

use super::familiar::{Familiar, NOTHING};
use super::numbers::ranges;
use crate::position::Setting;
use crate::prose::say;
use crate::state::State;
use pencilmark_core::base::english::{join_and, join_or};
use pencilmark_core::base::{Cell, CellSet, Digit, Digits};
use pencilmark_core::model::HouseId;
use pencilmark_core::puzzle::Puzzle;

const MOST_MARKS: usize = 6;
/// Fewer cells in a line are named one by one.
const SHORTEST_STRETCH: usize = 3;

/// The board just before a step. Prose names every cell, digit and house through this, never
/// directly, because the board that is solved may be a disguise of the one that is shown.
pub struct Words<'a> {
    pub puzzle: &'a Puzzle,
    pub setting: &'a Setting<'a>,
    pub state: &'a State<'a>,
    pub familiar: &'a Familiar,
}

impl<'a> Words<'a> {
    /// For a reader who has seen no other step.
    pub fn new(puzzle: &'a Puzzle, setting: &'a Setting<'a>, state: &'a State<'a>) -> Self {
        Self {
            puzzle,
            setting,
            state,
            familiar: &NOTHING,
        }
    }
}

impl<'a> Deref for Words<'a> {
    type Target = State<'a>;

    fn deref(&self) -> &State<'a> {
        self.state
    }
}

impl Words<'_> {
    /// "r4c1"
    pub fn cell(&self, cell: Cell) -> String {
        self.topology
            .board
            .name(self.setting.orientation.cell(cell))
    }

    fn in_reading_order(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<Cell> {
        let mut cells: Vec<Cell> = cells.into_iter().collect();
        cells.sort_by_key(|&cell| self.setting.orientation.cell(cell));
        cells.dedup();
        cells
    }

    /// "r4c1" and "r4c5–r4c7": neighbours in a row or a column go by their ends.
    fn stretches(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        let board = self.topology.board;
        let mut left: CellSet = self.setting.orientation.cells(cells).into_iter().collect();
        let mut names = Vec::new();
        while let Some(first) = left.first() {
            let run = |down, right| {
                let line = successors(Some(first), |&cell| board.offset(cell, down, right));
                Vec::from_iter(line.take_while(|&cell| left.contains(cell)))
            };
            let mut run = std::cmp::max_by_key(run(1, 0), run(0, 1), Vec::len);
            if run.len() < SHORTEST_STRETCH {
                run.truncate(1);
            }
            names.push(match run[..] {
                [_, .., last] => format!("{}–{}", board.name(first), board.name(last)),
                _ => board.name(first),
            });
            left -= &run.iter().collect();
        }
        names
    }

    /// "r4c1 and r4c5–r4c7"
    pub fn cells(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        join_and(self.stretches(cells))
    }

    /// "r4c1 or r4c5–r4c7", to follow "in".
    pub fn somewhere(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        join_or(self.stretches(cells))
    }

    /// "r4c1, r4c5, r4c6 and r4c7"
    pub fn each_cell(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let cells = self.in_reading_order(cells).into_iter();
        join_and(cells.map(|cell| self.cell(cell)))
    }

    /// "r4c1, r4c5 or r4c6"
    pub fn cells_or(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let cells = self.in_reading_order(cells).into_iter();
        join_or(cells.map(|cell| self.cell(cell)))
    }

    /// "r4c1 {2,6}", or "r4c1 (2)" if it is filled.
    pub fn marked(&self, cell: Cell) -> String {
        match self.value(cell) {
            Some(digit) => format!("{} ({})", self.cell(cell), self.digit(digit)),
            None => self.holding(cell, self.candidates(cell)),
        }
    }

    /// "r4c1 {2,6}", or the name alone if the digits are too many to be worth reading.
    pub fn holding(&self, cell: Cell, digits: Digits) -> String {
        match digits.len() > MOST_MARKS || digits == self.topology.all_digits() {
            true => self.cell(cell),
            false => format!("{} {{{}}}", self.cell(cell), self.digit_list(digits)),
        }
    }

    /// "r4c1 {2,6} and r4c5 {2,6}"
    pub fn all_marked(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let cells = self.in_reading_order(cells).into_iter();
        join_and(cells.map(|cell| self.marked(cell)))
    }

    /// Forum style: "r4c15,r67c2". On a board that needs two-figure numbers, a plain list.
    pub fn packed(&self, cells: impl IntoIterator<Item = Cell>) -> String {
        let board = self.topology.board;
        let shown = self.setting.orientation.cells(cells);
        if board.rows.max(board.cols) > 9 {
            return board.names(&shown).join(",");
        }
        let mut columns_by_row: BTreeMap<usize, String> = BTreeMap::new();
        for cell in &shown {
            let columns = columns_by_row.entry(board.row(cell) + 1).or_default();
            columns.push_str(&(board.col(cell) + 1).to_string());
        }
        let mut groups: Vec<(String, String)> = Vec::new();
        for (row, columns) in columns_by_row {
            match groups.iter_mut().find(|(_, others)| *others == columns) {
                Some((rows, _)) => rows.push_str(&row.to_string()),
                None => groups.push((row.to_string(), columns)),
            }
        }
        let names = groups.iter().map(|(rows, cols)| say!("r{rows}c{cols}"));
        names.collect::<Vec<_>>().join(",")
    }

    /// "2"
    pub fn digit(&self, digit: Digit) -> String {
        let shown = self.setting.orientation.digit(digit);
        self.puzzle.digit_set().number(shown).to_string()
    }

    pub(crate) fn numbers(&self, digits: Digits) -> impl Iterator<Item = u8> {
        let shown = self.setting.orientation.digits(digits);
        self.puzzle.digit_set().numbers(shown)
    }

    fn digit_ranges(&self, digits: Digits) -> Vec<String> {
        ranges(&self.numbers(digits).map(i64::from).collect::<Vec<_>>())
    }

    /// "2, 3 and 6", "1 to 4 and 9"
    pub fn digits(&self, digits: Digits) -> String {
        join_and(self.digit_ranges(digits))
    }

    /// "2, 3 or 6"
    pub fn digits_or(&self, digits: Digits) -> String {
        join_or(self.digit_ranges(digits))
    }

    /// "2,3,6"
    pub fn digit_list(&self, digits: Digits) -> String {
        let names = self.numbers(digits).map(|digit| digit.to_string());
        Vec::from_iter(names).join(",")
    }

    fn shown_house(&self, house: HouseId) -> HouseId {
        self.setting.orientation.house(self.topology, house)
    }

    /// "row 4"
    pub fn house(&self, house: HouseId) -> &str {
        &self.topology.houses[self.shown_house(house)].name
    }

    /// "rows 4 and 7, and box 2"
    pub fn houses(&self, houses: impl IntoIterator<Item = HouseId>) -> String {
        let mut houses: Vec<HouseId> = houses.into_iter().collect();
        houses.sort_by_key(|&house| self.shown_house(house));
        houses.dedup();
        let names: Vec<&str> = houses.into_iter().map(|house| self.house(house)).collect();
        let are_alike = |a: &&str, b: &&str| {
            (numbered(a).zip(numbered(b))).is_some_and(|((own, _), (other, _))| own == other)
        };
        let kinds: Vec<String> = names.chunk_by(are_alike).map(listed).collect();
        match kinds.split_last() {
            Some((last, [first, rest @ ..])) if kinds.len() < names.len() => {
                let earlier = rest
                    .iter()
                    .fold(first.clone(), |all, kind| all + ", " + kind);
                say!("{earlier}, and {last}")
            }
            _ => join_and(kinds),
        }
    }
}

/// The plural and the number of a name like "row 4".
fn numbered(name: &str) -> Option<(&'static str, usize)> {
    let (kind, number) = name.split_once(' ')?;
    let kinds = match kind {
        "row" => "rows",
        "column" => "columns",
        "box" => "boxes",
        _ => return None,
    };
    Some((kinds, number.parse().ok()?))
}

/// "rows 4 and 7"
fn listed(names: &[&str]) -> String {
    let numbers = names.iter().filter_map(|name| numbered(name));
    match numbers.clone().nth(1) {
        Some((kinds, _)) => format!("{kinds} {}", join_and(numbers.map(|(_, number)| number))),
        None => names.concat(),
    }
}

/// For the start of a sentence. A cell's name stays in lower case.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    let first = letters.next();
    let rest = letters.as_str();
    match first {
        Some(first) if !rest.starts_with(|next: char| next.is_ascii_digit()) => {
            first.to_uppercase().chain(rest.chars()).collect()
        }
        _ => text.to_string(),
    }
}
