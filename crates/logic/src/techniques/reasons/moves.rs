//! The moves that a reason is made of.

use super::sketch::{Marks, Part, Sketch};
use crate::fillings::Equation;
use crate::techniques::locked::find_locked;
use crate::techniques::prelude::*;
use pencilmark_core::model::Primitive;

const LARGEST_SUBSET: usize = 4;

/// Where to look. What is seen there depends on the marks, so a move can be tried again after
/// earlier ones are dropped. A number is an index into the sketch's parts.
#[derive(Clone)]
pub(super) enum Move {
    LastDigit(Cell),
    /// What the part leaves of these cells.
    Read(usize, Vec<Cell>),
    /// The part needs the digit, which therefore leaves all that sees its places there.
    Hold(usize, Digit),
    /// The part needs as many digits as it has places for them.
    Fill(usize, Digits),
    /// Cells that differ have only as many digits as they are.
    UseUp(Vec<Cell>),
}

/// What a move showed.
#[derive(Clone)]
pub(super) enum Fact {
    LastDigit(Candidate),
    Read {
        part: usize,
        basis: Basis,
        changes: Vec<Change>,
    },
    Needs {
        part: usize,
        basis: Basis,
        digits: Digits,
        places: Vec<Cell>,
    },
    UseUp(Vec<Cell>, Digits),
}

impl Fact {
    pub fn changes(&self) -> &[Change] {
        match self {
            Self::Read { changes, .. } => changes,
            _ => &[],
        }
    }
}

/// What a part has come down to, where that is not plain to see.
#[derive(Clone, PartialEq)]
pub(super) enum Basis {
    Plain,
    Runs(Vec<Digits>),
    Rest(Equation),
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    pub cell: Cell,
    pub left: Digits,
    pub lost: Digits,
}

impl Sketch<'_> {
    /// `None`, and no change, if there is nothing to see.
    pub fn make(&self, step: &Move, marks: &mut Marks) -> Option<Fact> {
        match step {
            &Move::LastDigit(cell) => {
                let digit = marks.digits[cell].single()?;
                (!marks.placed.contains(cell)).then(|| {
                    self.keep(marks, cell, Digits::only(digit));
                    Fact::LastDigit(Candidate::new(cell, digit))
                })
            }
            Move::Read(part, cells) => self.read(*part, cells, marks),
            &Move::Hold(part, digit) => self.hold(part, digit, marks),
            &Move::Fill(part, digits) => self.fill(part, digits, marks),
            Move::UseUp(cells) => {
                let digits = Some(marks.union(cells)).filter(|all| all.len() == cells.len())?;
                (self.bar(digits, cells, marks)).then(|| Fact::UseUp(cells.clone(), digits))
            }
        }
    }

    /// What the part would take from its cells.
    pub fn changes(&self, part: &Part, marks: &Marks) -> Vec<Change> {
        let is_unsaid = |&cell: &Cell| marks.digits[cell].len() == 1 && marks.value(cell).is_none();
        let sets = marks.sets(&part.cells);
        let kept = match part.primitive {
            Primitive::Distinct => None,
            Primitive::Run => {
                let runs = part.runs(marks, self.state.topology.all_digits());
                let room: Digits = runs.iter().copied().collect();
                (!runs.is_empty()).then(|| sets.iter().map(|&set| set & room).collect())
            }
            _ if part.cells.iter().any(is_unsaid) => None,
            _ => part.narrowed(sets),
        };
        let change = |(&cell, left): (&Cell, Digits)| {
            let lost = marks.digits[cell] - left;
            (!lost.is_empty()).then_some(Change { cell, left, lost })
        };
        let cells = part.cells.iter().zip(kept.unwrap_or_default());
        cells.filter_map(change).collect()
    }

    fn read(&self, part: usize, cells: &[Cell], marks: &mut Marks) -> Option<Fact> {
        let mut changes = self.changes(&self.parts[part], marks);
        changes.retain(|change| cells.contains(&change.cell));
        changes.first()?;
        let basis = self.basis(&self.parts[part], marks);
        for change in &changes {
            self.keep(marks, change.cell, change.left);
        }
        Some(Fact::Read {
            part,
            basis,
            changes,
        })
    }

    fn basis(&self, part: &Part, marks: &Marks) -> Basis {
        if matches!(part.primitive, Primitive::Run) {
            return Basis::Runs(part.runs(marks, self.state.topology.all_digits()));
        }
        let rest = part.equation(marks).map(|whole| marks.rest_of(&whole));
        let rest = rest.filter(|rest| rest.is_plain() && rest.terms.len() > 1);
        rest.map_or(Basis::Plain, Basis::Rest)
    }

    /// Whether the part cannot do without one more `digit`.
    fn needs(&self, part: &Part, digit: Digit, marks: &Marks) -> bool {
        if matches!(part.primitive, Primitive::Distinct | Primitive::Run) {
            let lacking = part.lacking(marks, self.state.topology.all_digits());
            return lacking.contains(digit);
        }
        let without = |&cell: &Cell| match marks.placed.contains(cell) {
            true => marks.digits[cell],
            false => marks.digits[cell].without(digit),
        };
        let without = part.cells.iter().map(without).collect();
        part.narrowed(without).is_none() && part.narrowed(marks.sets(&part.cells)).is_some()
    }

    fn hold(&self, part: usize, digit: Digit, marks: &mut Marks) -> Option<Fact> {
        let (own, digits) = (&self.parts[part], Digits::only(digit));
        let places = marks.places(&marks.open(&own.cells), digits);
        let is_news = places.len() > 1 && self.seeing(digits, &places, marks).next().is_some();
        if !is_news || !self.needs(own, digit, marks) {
            return None;
        }
        let basis = self.basis(own, marks);
        self.bar(digits, &places, marks);
        Some(Fact::Needs {
            part,
            basis,
            digits,
            places,
        })
    }

    fn fill(&self, part: usize, digits: Digits, marks: &mut Marks) -> Option<Fact> {
        let own = &self.parts[part];
        let places = marks.places(&own.cells, digits);
        let is_news = places.len() == digits.len() && marks.union(&places) != digits;
        if !is_news || !digits.is_subset(own.lacking(marks, self.state.topology.all_digits())) {
            return None;
        }
        let basis = self.basis(own, marks);
        for &cell in &places {
            self.keep(marks, cell, digits);
        }
        Some(Fact::Needs {
            part,
            basis,
            digits,
            places,
        })
    }

    /// The other cells that have one of `digits` and see all of `places`.
    fn seeing(&self, digits: Digits, places: &[Cell], marks: &Marks) -> impl Iterator<Item = Cell> {
        let sees_all = move |cell: Cell| {
            let sees = |&place: &Cell| place != cell && self.state.topology.sees(cell, place);
            places.iter().all(sees)
        };
        let cells = self.cells.iter().copied();
        cells.filter(move |&cell| marks.digits[cell].intersects(digits) && sees_all(cell))
    }

    fn bar(&self, digits: Digits, places: &[Cell], marks: &mut Marks) -> bool {
        let losers: Vec<Cell> = self.seeing(digits, places, marks).collect();
        for &cell in &losers {
            marks.digits[cell] -= digits;
        }
        !losers.is_empty()
    }

    /// The moves that may place a digit.
    pub fn placing_moves(&self, marks: &Marks) -> Vec<Move> {
        let open = marks.open(&self.cells).into_iter();
        let last = open.filter(|&cell| marks.digits[cell].len() == 1);
        let mut moves: Vec<Move> = last.map(Move::LastDigit).collect();
        for (index, part) in self.parts.iter().enumerate() {
            let changes = self.changes(part, marks);
            if changes.iter().any(|change| change.left.len() == 1) {
                moves.push(Move::Read(index, part.cells.clone()));
            }
        }
        for (index, part) in self.parts.iter().enumerate() {
            let lacking = part.lacking(marks, self.state.topology.all_digits());
            let each = lacking.iter().map(Digits::only);
            let hidden = each.filter(|&digit| marks.places(&part.cells, digit).len() == 1);
            moves.extend(hidden.map(|digit| Move::Fill(index, digit)));
        }
        moves
    }

    pub fn reading_moves(&self, _: &Marks) -> Vec<Move> {
        let read = |(index, part): (usize, &Part)| Move::Read(index, part.cells.clone());
        self.parts.iter().enumerate().map(read).collect()
    }

    /// Subsets, and digits that a part must hold.
    pub fn locking_moves(&self, marks: &Marks) -> Vec<Move> {
        let mut moves = Vec::new();
        for size in 2..=LARGEST_SUBSET {
            for (index, part) in self.parts.iter().enumerate() {
                let places = self.places_by_digit(part, marks);
                find_locked(&places, size, size, |digits, _| {
                    moves.push(Move::Fill(index, Digits(digits)));
                    None::<()>
                });
            }
            for group in &self.groups {
                let open = marks.open(group);
                let sets: Vec<u32> = open.iter().map(|&cell| marks.digits[cell].0).collect();
                find_locked(&sets, size, size, |chosen, _| {
                    moves.push(Move::UseUp(bits(chosen).map(|at| open[at]).collect()));
                    None::<()>
                });
            }
        }
        for (index, part) in self.parts.iter().enumerate() {
            let digits = marks.union(&marks.open(&part.cells));
            moves.extend(digits.iter().map(|digit| Move::Hold(index, digit)));
        }
        moves
    }

    /// For each digit that the part lacks, its places as a mask of positions; 0 for the others.
    pub fn places_by_digit(&self, part: &Part, marks: &Marks) -> Vec<u32> {
        let all = self.state.topology.all_digits();
        let lacking = part.lacking(marks, all);
        if lacking.is_empty() || part.cells.len() > u32::BITS as usize {
            return Vec::new();
        }
        let places = |digit: Digit| {
            let has = |&cell: &Cell| u32::from((marks.digits[cell] & lacking).contains(digit));
            (part.cells.iter().map(has)).rfold(0, |later, has| later << 1 | has)
        };
        all.iter().map(places).collect()
    }
}
