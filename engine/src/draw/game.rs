//! A player's board: their digits and marks, right or wrong.

use std::collections::{BTreeMap, BTreeSet};

use super::digits::{self, ENTERED, Keypad};
use super::font::Font;
use super::picture::Group;
use super::scene::{Layer, Scene};
use crate::grade::{Entries, read_marks, values_with};
use pencilmark_core::base::{Cell, Digit, Error};
use pencilmark_core::puzzle::{Puzzle, Under, require};

/// What a player has written, as a [hint](crate::HintRequest) takes it.
#[derive(Clone, Copy, Debug)]
pub struct Written<'a> {
    pub entries: Option<&'a Entries>,
    pub marks: &'a BTreeMap<String, Vec<u8>>,
    pub corner_marks: &'a BTreeMap<String, Vec<u8>>,
}

pub struct Marks {
    plain: BTreeSet<(Cell, Digit)>,
    corner: BTreeSet<(Cell, Digit)>,
}

impl Written<'_> {
    /// The puzzle with the entries placed, and the marks.
    pub(super) fn read(self, puzzle: &Puzzle) -> Result<(Puzzle, Marks), Error> {
        let values = values_with(puzzle, self.entries)?;
        let mut played = puzzle.clone();
        for cell in puzzle
            .cells()
            .filter(|&cell| values[cell] != puzzle.givens[cell])
        {
            check_free(puzzle, cell).under("entries")?;
            played.placed.insert(cell, values[cell]);
        }
        let each = |option, marks| -> Result<BTreeSet<_>, Error> {
            let mut all = BTreeSet::new();
            read_marks(puzzle, option, marks, |cell, digits| {
                all.extend(digits.iter().map(|digit| (cell, digit)));
                Ok(())
            })?;
            Ok(all)
        };
        let corner = each("corner_marks", self.corner_marks)?;
        let plain = each("marks", self.marks)?;
        (played.candidates).retain(|cell, _| {
            plain
                .range((*cell, 0)..(*cell, Digit::MAX))
                .next()
                .is_none()
        });
        let plain = &plain - &corner;
        Ok((played, Marks { plain, corner }))
    }
}

/// Under fog, a player may not know that a cell has a given.
fn check_free(puzzle: &Puzzle, cell: Cell) -> Result<(), Error> {
    require!(
        puzzle.givens[cell] == 0 || puzzle.fog().is_some(),
        "entries: {} has another digit given",
        puzzle.board.name(cell)
    );
    Ok(())
}

pub fn draw_marks(scene: &mut Scene, marks: &Marks) -> Result<(), Error> {
    let values = scene.puzzle.start_values();
    let is_open = |&(cell, _): &(Cell, Digit)| values[cell] == 0;
    digits::draw_candidates(scene, marks.plain.iter().copied().filter(is_open))?;
    let keypad = Keypad::of(scene);
    let bold = |(cell, digit)| {
        keypad
            .text(scene, cell, digit, Font::Bold)
            .coloured(ENTERED)
            .into()
    };
    let corner = marks
        .corner
        .iter()
        .copied()
        .filter(is_open)
        .map(bold)
        .collect();
    scene.add(Layer::Digits, Group::part("corner-marks", corner))
}
