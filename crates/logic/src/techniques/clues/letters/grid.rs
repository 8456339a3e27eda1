//! A board solved for letters: where the digit of each of some cells can go.

use super::super::ties::{Tie, Ties};
use crate::techniques::prelude::*;

/// A set of a grid's moves, by their indices.
pub(super) type Moves = u128;
/// An index into a grid's first cells.
pub(super) type Letter = usize;

#[derive(Clone)]
pub(super) enum Cause {
    /// The letter has no other place in the house.
    OnlyPlace(HouseId, Cell),
    /// The cell can be no other letter.
    OnlyLetter(Cell),
    /// The first tie leads from some letter to this one, and the second leads from that letter
    /// too, to a cell that is therefore this one.
    SamePartner([Tie; 2]),
    /// The same, but no digits fit both ties, so the cell is not this letter.
    OtherPartner([Tie; 2]),
    /// The letter is in one of these cells of the house.
    Points(HouseId, Vec<Cell>),
}

impl Cause {
    /// The cell that gets the letter.
    pub fn placed(&self) -> Option<Cell> {
        match self {
            Self::OnlyPlace(_, cell) | Self::OnlyLetter(cell) => Some(*cell),
            Self::SamePartner([_, tie]) => Some(tie.to),
            Self::OtherPartner(_) | Self::Points(..) => None,
        }
    }
}

#[derive(Clone)]
pub(super) struct Move {
    pub letter: Letter,
    pub cause: Cause,
    /// The moves that lead to it, and itself.
    pub rests_on: Moves,
    /// The cells from which it takes the letter.
    pub barred: CellSet,
}

/// A cell's letter.
#[derive(Clone, Copy)]
pub(super) struct Lettered {
    pub cell: Cell,
    pub letter: Letter,
    /// The cell itself, or its twin that got the letter first.
    pub origin: Cell,
    pub rests_on: Moves,
}

/// All that has been found, in order.
#[derive(Clone, Default)]
pub(super) struct Record {
    /// The house whose empty cells are the letters, if there are several.
    pub house: Option<HouseId>,
    /// By letter, the cell that it is named after.
    pub firsts: Vec<Cell>,
    pub moves: Vec<Move>,
    pub lettered: Vec<Lettered>,
}

impl Record {
    pub fn letter_of(&self, cell: Cell) -> Option<Lettered> {
        self.lettered
            .iter()
            .copied()
            .find(|known| known.cell == cell)
    }

    /// The move that takes the letter from a cell that it could be in at the start.
    pub fn barring(&self, letter: Letter, cell: Cell) -> Option<&Move> {
        self.moves
            .iter()
            .find(|made| made.letter == letter && made.barred.contains(cell))
    }

    /// The moves that it takes to show that the cell is not the letter.
    pub fn behind(&self, state: &State, letter: Letter, cell: Cell) -> Moves {
        let first = self.firsts[letter];
        if state.topology.sees(first, cell) || !state.options(cell).intersects(state.options(first))
        {
            return 0;
        }
        match self.barring(letter, cell) {
            Some(made) => made.rests_on,
            None => self.letter_of(cell).map_or(0, |other| other.rests_on),
        }
    }
}

pub(super) struct Grid<'a> {
    pub position: &'a Position<'a>,
    /// No move that rests on more is made.
    pub most_moves: usize,
    pub record: Record,
    /// By letter, the cells that it can be in or is in, filled cells among them.
    pub spots: Vec<CellSet>,
    /// The cells that have a letter.
    done: CellSet,
    /// By letter, its spots when it was last searched for singles, and for pointing.
    searched: Vec<[CellSet; 2]>,
}

const FOR_SINGLES: usize = 0;
const FOR_POINTING: usize = 1;

impl<'a> Grid<'a> {
    pub fn of_cell(position: &'a Position, cell: Cell) -> Self {
        Self::new(position, None, vec![cell])
    }

    pub fn of_house(position: &'a Position, house: HouseId) -> Self {
        let cells = position.house(house).cells.iter().copied();
        let firsts = cells.filter(|&cell| position.value(cell).is_none());
        Self::new(position, Some(house), firsts.collect())
    }

    fn new(position: &'a Position, house: Option<HouseId>, firsts: Vec<Cell>) -> Self {
        let holders = position.view(Holders::new);
        let spots = |&first: &Cell| holders.like(first, position);
        let mut grid = Self {
            position,
            most_moves: 0,
            spots: firsts.iter().map(spots).collect(),
            searched: vec![Default::default(); firsts.len()],
            record: Record {
                house,
                firsts,
                ..Record::default()
            },
            done: CellSet::new(),
        };
        for letter in grid.letters() {
            grid.write(letter, grid.record.firsts[letter], 0);
        }
        grid
    }

    pub fn letters(&self) -> std::ops::Range<Letter> {
        0..self.spots.len()
    }

    pub fn digits(&self, letter: Letter) -> Digits {
        self.position.candidates(self.record.firsts[letter])
    }

    pub fn behind(&self, letter: Letter, cells: impl IntoIterator<Item = Cell>) -> Moves {
        let behind = |cell| self.record.behind(self.position, letter, cell);
        cells.into_iter().fold(0, |all, cell| all | behind(cell))
    }

    /// Makes all the moves of the easiest kind that is on offer. False if there are none.
    pub fn advance(&mut self) -> bool {
        let known = self.record.moves.len();
        let kinds = [Self::place_singles, Self::compare_partners, Self::point];
        kinds.into_iter().any(|kind| {
            kind(self);
            self.record.moves.len() > known
        })
    }

    fn write(&mut self, letter: Letter, origin: Cell, rests_on: Moves) {
        for cell in self.position.topology.twins(origin) {
            self.done.insert(cell);
            self.record.lettered.push(Lettered {
                cell,
                letter,
                origin,
                rests_on,
            });
            for other in self.letters().filter(|&other| other != letter) {
                self.spots[other].remove(cell);
            }
        }
    }

    fn make(&mut self, letter: Letter, cause: Cause, premises: Moves, barred: &CellSet) {
        let index = self.record.moves.len();
        if premises.count_ones() as usize >= self.most_moves || index == Moves::BITS as usize {
            return;
        }
        let rests_on = premises | 1 << index;
        let barred = &self.spots[letter] & barred;
        self.spots[letter] -= &barred;
        if let Some(cell) = cause.placed() {
            self.write(letter, cell, rests_on);
        }
        self.record.moves.push(Move {
            letter,
            cause,
            rests_on,
            barred,
        });
    }

    fn place(&mut self, letter: Letter, cause: Cause, premises: Moves) {
        if let Some(cell) = cause.placed().filter(|&cell| !self.done.contains(cell)) {
            self.make(letter, cause, premises, self.position.topology.peers(cell));
        }
    }

    /// Whether the letter has lost a spot since this search last looked at it.
    fn is_news(&mut self, letter: Letter, search: usize) -> bool {
        let spots = &self.spots[letter];
        std::mem::replace(&mut self.searched[letter][search], spots.clone()) != *spots
    }

    pub fn place_singles(&mut self) {
        let position = self.position;
        for letter in self.letters() {
            if !self.is_news(letter, FOR_SINGLES) {
                continue;
            }
            for house in position.house_ids() {
                let cells = &position.house(house).set;
                if let Some(cell) = self.spots[letter].only_shared(cells)
                    && !self.done.contains(cell)
                {
                    let premises = self.behind(letter, cells.iter().filter(|&other| other != cell));
                    self.place(letter, Cause::OnlyPlace(house, cell), premises);
                }
            }
        }
        let Some(house) = self.record.house else {
            return;
        };
        let (mut once, mut twice) = (CellSet::new(), self.done.clone());
        for spots in &self.spots {
            twice |= &(&once & spots);
            once |= spots;
        }
        for cell in &(once - &twice) {
            let letter = self
                .letters()
                .find(|&letter| self.spots[letter].contains(cell));
            let is_a_letter = position.options(cell).is_subset(position.missing(house));
            if let Some(letter) = letter.filter(|_| is_a_letter) {
                let others = self.letters().filter(|&other| other != letter);
                let premises = others.fold(0, |all, other| all | self.behind(other, [cell]));
                self.place(letter, Cause::OnlyLetter(cell), premises);
            }
        }
    }

    /// What a tie between two letters says of the other ties that lead from one of them.
    fn compare_partners(&mut self) {
        if self.record.house.is_none() {
            return;
        }
        let ties = Ties::of(self.position.setting);
        let mut tied = self.record.lettered.clone();
        tied.retain(|known| ties.cells.contains(known.cell));
        for from in &tied {
            for known in ties.from(from.cell).iter().filter(|tie| tie.is_drawn) {
                let to = tied.iter().find(|to| to.cell == known.to);
                let Some(to) = to.filter(|to| to.letter != from.letter) else {
                    continue;
                };
                for again in tied.iter().filter(|again| again.letter == from.letter) {
                    let premises = from.rests_on | to.rests_on | again.rests_on;
                    for tie in ties.from(again.cell) {
                        self.compare([from.letter, to.letter], [known, tie], premises);
                    }
                }
            }
        }
    }

    fn compare(&mut self, [from, to]: [Letter; 2], [known, tie]: [&Tie; 2], premises: Moves) {
        if self.done.contains(tie.to) || !self.spots[to].contains(tie.to) {
            return;
        }
        let (here, there) = (self.digits(to), self.position.options(tie.to));
        let mut partners = self.digits(from).iter().map(|digit| {
            [
                known.partners_of(digit) & here,
                tie.partners_of(digit) & there,
            ]
        });
        let both = || [known.clone(), tie.clone()];
        if partners.clone().all(|[one, other]| !one.intersects(other)) {
            let barred = CellSet::from_iter([tie.to]);
            self.make(to, Cause::OtherPartner(both()), premises, &barred);
        } else if partners.all(|[one, other]| (one | other).len() <= 1) {
            self.place(to, Cause::SamePartner(both()), premises);
        }
    }

    fn point(&mut self) {
        let topology = self.position.topology;
        for letter in self.letters() {
            if !self.is_news(letter, FOR_POINTING) {
                continue;
            }
            for (id, house) in topology.houses.iter().enumerate() {
                let places = &self.spots[letter] & &house.set;
                if !places.has_several() {
                    continue;
                }
                let barred = topology.seeing_from_outside(&self.spots[letter], house, &places);
                if !barred.is_empty() {
                    let premises = self.behind(letter, &(&house.set - &places));
                    let cause = Cause::Points(id, places.iter().collect());
                    self.make(letter, cause, premises, &barred);
                }
            }
        }
    }
}

/// By digit, the cells that hold it or can.
pub(super) struct Holders(Vec<CellSet>);

impl Holders {
    pub fn new(position: &Position) -> Self {
        let digits = position.topology.all_digits().iter();
        let mut holders: Vec<CellSet> = digits.map(|digit| position.spots(digit).clone()).collect();
        for cell in &position.topology.cells {
            if let Some(digit) = position.value(cell) {
                holders[usize::from(digit - 1)].insert(cell);
            }
        }
        Self(holders)
    }

    /// The cells that can hold what `cell` holds.
    pub fn like(&self, cell: Cell, state: &State) -> CellSet {
        let digits = state.candidates(cell).iter();
        let spots = digits.fold(CellSet::new(), |all, digit| all | self.of(digit));
        spots - state.topology.peers(cell)
    }

    pub fn of(&self, digit: Digit) -> &CellSet {
        &self.0[usize::from(digit - 1)]
    }
}
