//! A player's board, and the mistakes on it.

use std::collections::BTreeMap;

use serde::Serialize;

use super::Entries;
use crate::grade::Progress;
use pencilmark_core::base::{Cell, CellSet, Digit, Digits, Error, Place};
use pencilmark_core::model::{HouseId, HouseKind, Model};
use pencilmark_core::puzzle::Puzzle;

/// A cell where the player has gone wrong.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Mistake {
    pub cell: String,
    pub kind: MistakeKind,
}

/// How a cell is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MistakeKind {
    /// The entry is not the solution's digit.
    WrongDigit,
    /// The marks lack the solution's digit.
    MissingCandidate,
    /// The cell has a corner mark for a digit that lies in none of its box's marked cells.
    WrongCornerMarks,
}

/// Digits by the name of their cell.
type Marks = BTreeMap<String, Vec<u8>>;

pub(super) struct Game<'a> {
    puzzle: &'a Puzzle,
    model: &'a Model,
    /// By position, like `marks`.
    values: Vec<Digit>,
    marks: Vec<Digits>,
    /// The cells of a box that have a digit as a corner mark.
    corners: BTreeMap<(HouseId, Digit), CellSet>,
}

impl<'a> Game<'a> {
    pub fn read(
        puzzle: &'a Puzzle,
        model: &'a Model,
        entries: Option<&Entries>,
        marks: &Marks,
        corner_marks: &Marks,
    ) -> Result<Self, Error> {
        let mut game = Self {
            puzzle,
            model,
            values: values_with(puzzle, entries)?,
            marks: vec![Digits::up_to(puzzle.digits); puzzle.board.area()],
            corners: BTreeMap::new(),
        };
        read_marks(puzzle, "marks", marks, |cell, digits| {
            game.marks[cell] = digits;
            Ok(())
        })?;
        read_marks(puzzle, "corner_marks", corner_marks, |cell, digits| {
            game.mark_corner(cell, digits)
        })?;
        Ok(game)
    }

    fn mark_corner(&mut self, cell: Cell, digits: Digits) -> Result<(), String> {
        let topology = &self.model.topology;
        let mut houses = topology.memberships(cell).iter().map(|member| member.house);
        let house = (houses.find(|&house| topology.houses[house].kind == HouseKind::Box))
            .ok_or_else(|| format!("{} is in no box", self.puzzle.board.name(cell)))?;
        for digit in digits {
            self.corners.entry((house, digit)).or_default().insert(cell);
        }
        Ok(())
    }

    pub fn mistakes(&self, solution: &[Digit]) -> Vec<Mistake> {
        let mut wrong_corners = CellSet::new();
        for (&(_, digit), cells) in &self.corners {
            if cells.iter().all(|cell| solution[cell] != digit) {
                wrong_corners |= cells;
            }
        }
        let mistakes = |cell: Cell| {
            let own = match self.values[cell] {
                0 if !self.marks[cell].contains(solution[cell]) => {
                    Some(MistakeKind::MissingCandidate)
                }
                digit if digit != 0 && digit != solution[cell] => Some(MistakeKind::WrongDigit),
                _ => None,
            };
            let corner = (wrong_corners.contains(cell)).then_some(MistakeKind::WrongCornerMarks);
            own.into_iter().chain(corner).map(move |kind| Mistake {
                cell: self.puzzle.board.name(cell),
                kind,
            })
        };
        self.puzzle.cells().flat_map(mistakes).collect()
    }

    pub fn into_progress(mut self) -> Progress<'a> {
        self.apply_corners();
        Progress::of_player(self.puzzle, &self.values, self.marks)
    }

    fn apply_corners(&mut self) {
        let topology = &self.model.topology;
        for (&(house, digit), cells) in &self.corners {
            for cell in &(&topology.houses[house].set - cells) {
                self.marks[cell] -= Digits::only(digit);
            }
        }
    }
}

/// The puzzle's digits with the entries written over them, by position.
pub(crate) fn values_with(puzzle: &Puzzle, entries: Option<&Entries>) -> Result<Vec<Digit>, Error> {
    let fault = |cause: String| {
        Error::format(format!("entries: {cause}")).at(Place::Pointer("/entries".into()))
    };
    let grid = entries.map(|entries| entries.on_board(puzzle)).transpose();
    let grid = grid.map_err(|error| fault(error.to_string()))?;
    let mut values = puzzle.start_values();
    for (cell, entry) in puzzle.board.positions().zip(grid.unwrap_or_default()) {
        let symbol = entry.and_then(|number| puzzle.digit_set().symbol(number));
        let Some(number) = entry.filter(|&number| number > 0 || symbol.is_some()) else {
            continue;
        };
        let Some(digit) = symbol.filter(|_| puzzle.exists(cell)) else {
            let name = puzzle.board.name(cell);
            return Err(fault(format!("{name} cannot hold {number} on this board")));
        };
        values[cell] = digit;
    }
    Ok(values)
}

/// Hands `write` each cell that has marks in the option of this name.
pub(crate) fn read_marks(
    puzzle: &Puzzle,
    option: &str,
    marks: &Marks,
    mut write: impl FnMut(Cell, Digits) -> Result<(), String>,
) -> Result<(), Error> {
    for (name, digits) in marks {
        let written = match read_mark(puzzle, name, digits) {
            Ok((_, Digits::NONE)) => Ok(()),
            mark => mark.and_then(|(cell, digits)| write(cell, digits)),
        };
        written.map_err(|message| {
            let token = name.replace('~', "~0").replace('/', "~1");
            let place = Place::Pointer(format!("/{option}/{token}"));
            Error::format(format!("{option}: {message}")).at(place)
        })?;
    }
    Ok(())
}

fn read_mark(puzzle: &Puzzle, name: &str, digits: &[u8]) -> Result<(Cell, Digits), String> {
    let cell = (puzzle.board.parse(name).ok())
        .filter(|&cell| puzzle.exists(cell))
        .ok_or_else(|| format!("'{name}' is not a cell of this board"))?;
    let symbol = |&digit: &u8| {
        let symbol = puzzle.digit_set().symbol(digit);
        symbol.ok_or_else(|| format!("{name} cannot hold {digit} on this board"))
    };
    Ok((cell, digits.iter().map(symbol).collect::<Result<_, _>>()?))
}
