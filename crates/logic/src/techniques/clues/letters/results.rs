//! What the places of letters say of digits.

use std::rc::Rc;

use super::super::all_but;
use super::super::failure::Failure;
use super::super::probe::Probe;
use super::grid::{Grid, Letter, Lettered, Moves};
use super::telling::Lettering;
use crate::bounds::letters::MOST_LETTERS_IN_CLUES;
use crate::fillings::Clues;
use crate::techniques::prelude::*;
use pencilmark_core::model::Constraint;

/// Only so many clues of one grid are paired up, which bounds work on heaps of rules.
const MOST_PAIRED: usize = 16;
/// Letters with more ways to be digits than this are not tried in their clues.
const MOST_ASSIGNMENTS: usize = 7000;

/// A lesson draws no more conclusions than this from the same moves.
const MOST_GROUNDS: usize = 5;

#[derive(Clone)]
pub(super) enum Ground {
    /// The cell is the letter, so the two have only their common candidates.
    Equal(Lettered),
    /// None of the letter's places in the house can hold the digits.
    NoPlace(Letter, HouseId, Digits),
    /// The cell can be none of the letters that could be these digits.
    NoLetter(Cell, Digits),
    /// With these digits for the letter, its cells break their clues.
    Breaks(Letter, Rc<[Failure]>),
    /// One or two constraints, whose empty cells all have letters.
    Clues(Vec<usize>),
}

pub(super) struct Outcome {
    pub ground: Ground,
    pub rests_on: Moves,
    pub lost: Vec<Candidate>,
}

impl Outcome {
    pub fn length(&self) -> usize {
        self.rests_on.count_ones() as usize
    }

    pub fn deduction(&self, grid: &Grid) -> Option<Deduction> {
        self.together_with(grid, &[])
    }

    /// One step for this and for those of `others` that rest on no further move.
    pub fn together_with(&self, grid: &Grid, others: &[Self]) -> Option<Deduction> {
        let (mut lost, mut grounds) = (self.lost.clone(), vec![self.ground.clone()]);
        for other in others
            .iter()
            .filter(|other| other.rests_on & !self.rests_on == 0)
        {
            let is_news = other.lost.iter().any(|candidate| !lost.contains(candidate));
            if is_news && grounds.len() < MOST_GROUNDS && !matches!(other.ground, Ground::Clues(_))
            {
                lost.extend(&other.lost);
                grounds.push(other.ground.clone());
            }
        }
        Deduction::eliminating(lost, || Lettering {
            record: grid.record.clone(),
            grounds,
            shown: self.rests_on,
        })
    }
}

/// What the letter's cells lose if it is one of `kept`. They are those that `moves` give it.
fn losses(grid: &Grid, letter: Letter, moves: Moves, kept: Digits) -> Vec<Candidate> {
    let cells = grid.record.lettered.iter();
    let shown = cells.filter(|known| known.letter == letter && known.rests_on & !moves == 0);
    shown
        .flat_map(|known| all_but(grid.position, known.cell, kept))
        .collect()
}

pub(super) fn of_equal_cells(grid: &Grid) -> Option<Outcome> {
    let options = |known: &Lettered| grid.position.options(known.cell);
    let placed = grid
        .record
        .lettered
        .iter()
        .filter(|known| known.rests_on != 0);
    let differing = placed.filter(|known| options(known) != grid.digits(known.letter));
    let &known = differing.min_by_key(|known| known.rests_on.count_ones())?;
    let kept = options(&known) & grid.digits(known.letter);
    Some(Outcome {
        ground: Ground::Equal(known),
        rests_on: known.rests_on,
        lost: losses(grid, known.letter, known.rests_on, kept),
    })
}

fn of_places(grid: &Grid, letter: Letter, house: HouseId) -> Option<Outcome> {
    let (position, cells) = (grid.position, &grid.position.house(house).set);
    let places = &grid.spots[letter] & cells;
    let mut gone = grid.digits(letter);
    for cell in &places {
        gone = Some(gone - position.options(cell)).filter(|gone| !gone.is_empty())?;
    }
    let holders = cells
        .iter()
        .filter(|&cell| position.options(cell).intersects(gone));
    let rests_on = Some(grid.behind(letter, holders)).filter(|&moves| moves != 0)?;
    Some(Outcome {
        ground: Ground::NoPlace(letter, house, gone),
        rests_on,
        lost: losses(grid, letter, rests_on, grid.digits(letter) - gone),
    })
}

fn of_letters(grid: &Grid, cell: Cell) -> Option<Outcome> {
    let position = grid.position;
    let letters = grid
        .letters()
        .filter(|&letter| grid.spots[letter].contains(cell));
    let kept: Digits = letters.map(|letter| grid.digits(letter)).collect();
    let gone = (position.candidates(cell) & position.missing(grid.record.house?)) - kept;
    if gone.is_empty() {
        return None;
    }
    let holders = grid
        .letters()
        .filter(|&letter| grid.digits(letter).intersects(gone));
    let rests_on = holders.fold(0, |all, letter| all | grid.behind(letter, [cell]));
    (rests_on != 0).then(|| Outcome {
        ground: Ground::NoLetter(cell, gone),
        rests_on,
        lost: Candidate::all_in(cell, gone).collect(),
    })
}

pub(super) struct Reader<'a> {
    position: &'a Position<'a>,
    probe: Probe<'a>,
    /// The sets of equal cells, and of lettered cells, that have been read in their clues.
    read: Vec<CellSet>,
}

impl<'a> Reader<'a> {
    pub fn new(position: &'a Position) -> Self {
        Self {
            position,
            probe: Probe::new(position),
            read: Vec::new(),
        }
    }

    pub fn results(&mut self, grid: &Grid) -> Vec<Outcome> {
        let position = self.position;
        let mut results = Vec::from_iter(of_equal_cells(grid));
        for letter in grid.letters().filter(|_| !grid.record.moves.is_empty()) {
            results.extend(
                position
                    .house_ids()
                    .filter_map(|house| of_places(grid, letter, house)),
            );
        }
        if grid.record.house.is_some() {
            results.extend(
                position
                    .empty_cells()
                    .filter_map(|cell| of_letters(grid, cell)),
            );
        }
        if results.is_empty() {
            match grid.record.house {
                None => results.extend(self.of_digits_tried(grid, 0)),
                Some(_) => results.extend(self.of_clues(grid)),
            }
        }
        results
    }

    fn is_new(&mut self, cells: CellSet) -> bool {
        let is_new = !self.read.contains(&cells);
        if is_new {
            self.read.push(cells);
        }
        is_new
    }

    /// Tries each digit in the letter's cells, as few of them as will do.
    fn of_digits_tried(&mut self, grid: &Grid, letter: Letter) -> Option<Outcome> {
        let (position, lettered) = (self.position, &grid.record.lettered);
        let cells = |moves: Moves| {
            let shown = lettered.iter().filter(|known| known.rests_on & !moves == 0);
            Vec::from_iter(shown.map(|known| known.cell))
        };
        let mut rests_on = lettered.iter().fold(0, |all, known| all | known.rests_on);
        let is_open = lettered
            .iter()
            .all(|known| position.value(known.cell).is_none());
        if rests_on == 0 || !is_open || !self.is_new(cells(rests_on).iter().collect()) {
            return None;
        }
        let first = grid.record.firsts[letter];
        let mut failures = |moves: Moves| -> Vec<Failure> {
            let digits = grid.digits(letter).iter();
            let suspects = digits.filter(|&digit| position.may_fail(Candidate::new(first, digit)));
            suspects
                .filter_map(|digit| self.probe.suppose(&cells(moves), digit))
                .collect()
        };
        let mut found = Some(failures(rests_on)).filter(|found| !found.is_empty())?;
        for (index, _) in grid.record.moves.iter().enumerate().rev() {
            let apart = lettered
                .iter()
                .filter(|known| known.rests_on >> index & 1 == 0);
            let fewer = apart
                .map(|known| known.rests_on)
                .filter(|own| own & !rests_on == 0);
            let fewer = fewer.fold(0, |all, own| all | own);
            if fewer != 0 && fewer != rests_on {
                let still = failures(fewer);
                if !still.is_empty() {
                    (found, rests_on) = (still, fewer);
                }
            }
        }
        let failed: Digits = found.iter().map(|failure| failure.digit).collect();
        Some(Outcome {
            lost: losses(grid, letter, rests_on, grid.digits(letter) - failed),
            ground: Ground::Breaks(letter, found.into()),
            rests_on,
        })
    }

    /// Reads the clues that are written all in letters, alone and two at a time.
    fn of_clues(&mut self, grid: &Grid) -> Vec<Outcome> {
        let (position, record) = (self.position, &grid.record);
        let cells: CellSet = record.lettered.iter().map(|known| known.cell).collect();
        if cells.len() == record.firsts.len() || !self.is_new(cells.clone()) {
            return Vec::new();
        }
        let clues = Clues::of(position.setting);
        let near = cells.iter().flat_map(|cell| clues.at(cell).to_vec());
        let mut near: Vec<usize> = near.flat_map(|id| clues[id].constraints.clone()).collect();
        near.sort_unstable();
        near.dedup();
        let written = near
            .into_iter()
            .filter_map(|index| Written::new(grid, index));
        let written: Vec<Written> = written.take(MOST_PAIRED).collect();
        let mut results = Vec::new();
        for (at, one) in written.iter().enumerate() {
            results.extend(read_together(grid, &[one]));
            let sharing = written[at + 1..]
                .iter()
                .filter(|other| other.letters & one.letters != 0);
            results.extend(sharing.filter_map(|other| read_together(grid, &[one, other])));
        }
        results
    }
}

/// A constraint whose empty cells all have letters.
struct Written<'a> {
    index: usize,
    constraint: &'a Constraint,
    /// For each of its cells; none for a filled one.
    cells: Vec<Option<Letter>>,
    /// As a mask.
    letters: u32,
    rests_on: Moves,
    /// Whether one of its cells is outside the house that the letters come from.
    is_away: bool,
}

impl<'a> Written<'a> {
    fn new(grid: &Grid<'a>, index: usize) -> Option<Self> {
        let constraint = &grid.position.setting.model.constraints[index];
        if constraint.twins().is_some()
            || constraint.traits.assumes_house
            || constraint.only_separates()
        {
            return None;
        }
        let (mut cells, mut letters, mut rests_on, mut is_away) = (Vec::new(), 0, 0, false);
        for &cell in &constraint.cells {
            if grid.position.value(cell).is_some() {
                cells.push(None);
                continue;
            }
            let known = grid.record.letter_of(cell)?;
            cells.push(Some(known.letter));
            letters |= 1 << known.letter;
            rests_on |= known.rests_on;
            is_away |= cell != grid.record.firsts[known.letter];
        }
        Some(Self {
            index,
            constraint,
            cells,
            letters,
            rests_on,
            is_away,
        })
    }

    /// `digits` is by letter.
    fn holds(&self, state: &State, digits: &[Digit], buffer: &mut Vec<Digit>) -> bool {
        let cells = self.constraint.cells.iter().zip(&self.cells);
        let digit = |(&cell, letter): (&Cell, &Option<Letter>)| {
            letter.map(|letter| digits[letter]).or(state.value(cell))
        };
        buffer.clear();
        buffer.extend(cells.filter_map(digit));
        self.constraint.holds(buffer)
    }
}

fn read_together(grid: &Grid, clues: &[&Written]) -> Option<Outcome> {
    let letters: Vec<Letter> = bits(clues.iter().fold(0, |all, clue| all | clue.letters)).collect();
    let rests_on: Moves = clues.iter().fold(0, |all, clue| all | clue.rests_on);
    let ways = letters.iter().map(|&letter| grid.digits(letter).len());
    if letters.len() > MOST_LETTERS_IN_CLUES
        || ways.product::<usize>() > MOST_ASSIGNMENTS
        || rests_on.count_ones() as usize > grid.most_moves
        || !clues.iter().any(|clue| clue.is_away)
    {
        return None;
    }
    let mut trying = Trying {
        grid,
        clues,
        letters: &letters,
        digits: vec![0; grid.letters().len()],
        kept: vec![Digits::NONE; grid.letters().len()],
        buffer: Vec::new(),
    };
    trying.assign(0, Digits::NONE);
    let lost = |&letter: &Letter| losses(grid, letter, rests_on, trying.kept[letter]);
    let lost: Vec<Candidate> = letters.iter().flat_map(lost).collect();
    let ground = Ground::Clues(clues.iter().map(|clue| clue.index).collect());
    (!lost.is_empty()).then_some(Outcome {
        ground,
        rests_on,
        lost,
    })
}

/// Goes through the different digits that some letters can be.
struct Trying<'a> {
    grid: &'a Grid<'a>,
    clues: &'a [&'a Written<'a>],
    /// In rising order.
    letters: &'a [Letter],
    /// By letter: the digit being tried, and those that have suited the clues.
    digits: Vec<Digit>,
    kept: Vec<Digits>,
    buffer: Vec<Digit>,
}

impl Trying<'_> {
    fn assign(&mut self, depth: usize, used: Digits) {
        let Some(&letter) = self.letters.get(depth) else {
            for &letter in self.letters {
                self.kept[letter] |= Digits::only(self.digits[letter]);
            }
            return;
        };
        for digit in self.grid.digits(letter) - used {
            self.digits[letter] = digit;
            let mut complete = self.clues.iter().filter(|clue| clue.letters >> letter == 1);
            if complete.all(|clue| clue.holds(self.grid.position, &self.digits, &mut self.buffer)) {
                self.assign(depth + 1, used | Digits::only(digit));
            }
        }
    }
}
