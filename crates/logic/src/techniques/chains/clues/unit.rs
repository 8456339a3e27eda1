//! The clues, derived totals and cells that are tight enough to read at a glance.

use std::ops::{BitOr, Range};
use std::rc::Rc;

use super::statement::Statement;
use crate::bounds::clue_chains::MOST_OPEN_CELLS;
use crate::fillings::{Rows, Scene, Table};
use crate::position::Setting;
use crate::techniques::prelude::*;
use crate::techniques::sums::{Span, Subject, open_leftovers};
use pencilmark_core::model::{Constraint, Extent};

/// Bounds the work on a heap of rules.
const MOST_UNITS: usize = 600;

pub(super) struct Unit {
    /// `None` for a cell of two candidates.
    pub subject: Option<Rc<Subject>>,
    pub table: Rc<Table>,
    pub cells: CellSet,
    /// The whole, and each part in one house if a digit may repeat in the whole.
    parts: Vec<Part>,
}

struct Part {
    /// A mask.
    columns: u32,
    /// By digit, the fillings that have it there.
    holding: Vec<Rows>,
}

impl Part {
    fn new(columns: u32, table: &Table, digits: Digits) -> Self {
        let holding = |digit| {
            let each = bits(columns).map(|column| table.holding(column, digit));
            each.fold(Rows::default(), BitOr::bitor)
        };
        let holding = digits.iter().map(holding).collect();
        Self { columns, holding }
    }
}

/// A clue, and the stretches of it that are read instead while it is too loose.
struct Stretch {
    subject: Rc<Subject>,
    halves: Vec<Stretch>,
}

impl Stretch {
    fn new(model: &Model, range: Range<usize>) -> Option<Self> {
        let (start, end, middle) = (range.start, range.end, range.start + range.len() / 2);
        if (model.constraints[range.clone()].iter()).all(Constraint::only_separates) {
            return None;
        }
        let halves = match range.len() {
            1 => Vec::new(),
            2 => vec![start..middle, middle..end],
            _ => vec![start..middle + 1, middle..end],
        };
        let halves = halves.into_iter().filter_map(|half| Self::new(model, half));
        Some(Self {
            subject: Subject::clue(model, range),
            halves: halves.collect(),
        })
    }

    fn add_units(&self, position: &Position, units: &mut Vec<Rc<Unit>>) {
        let open = self.subject.open_count(position);
        if open < 2 || units.len() >= MOST_UNITS {
            return;
        }
        let whole = (open <= MOST_OPEN_CELLS).then(|| Unit::of(&self.subject, position));
        match whole.flatten() {
            Some(unit) => units.push(unit),
            None => (self.halves.iter()).for_each(|half| half.add_units(position, units)),
        }
    }
}

fn stretches(setting: &Setting) -> Vec<Stretch> {
    /// A longer rule is cut before it is halved.
    const LONGEST: usize = 32;
    let (model, mut start) = (setting.model, 0);
    let mut stretches = Vec::new();
    for rule in model.constraints.chunk_by(|a, b| a.rule == b.rule) {
        let is_whole = rule[0].traits.extent == Extent::Whole;
        for piece in rule.chunks(if is_whole { LONGEST } else { 1 }) {
            stretches.extend(Stretch::new(model, start..start + piece.len()));
            start += piece.len();
        }
    }
    stretches
}

/// The clues first.
pub(super) fn units(position: &Position) -> Rc<Vec<Rc<Unit>>> {
    position.view(|position| {
        let mut units = Vec::new();
        let stretches = position.setting.view(stretches);
        for stretch in stretches.iter().take_while(|_| !position.is_out_of_time()) {
            stretch.add_units(position, &mut units);
        }
        let totals = open_leftovers(position, Span::OneHouse);
        let totals = totals.iter().take(MOST_UNITS);
        units.extend(totals.filter_map(|total| Unit::of(&total.subject, position)));
        units.extend((position.empty_cells()).filter_map(|cell| Unit::of_cell(cell, position)));
        units
    })
}

impl Unit {
    fn of(subject: &Rc<Subject>, position: &Position) -> Option<Rc<Self>> {
        Self::new(Some(Rc::clone(subject)), &subject.scene, position)
    }

    fn of_cell(cell: Cell, position: &Position) -> Option<Rc<Self>> {
        if position.candidates(cell).len() != 2 {
            return None;
        }
        Self::new(None, &Scene::default().with_cells([cell]), position)
    }

    fn new(subject: Option<Rc<Subject>>, scene: &Scene, position: &Position) -> Option<Rc<Self>> {
        let table = scene.table(position)?;
        let mut parts = vec![(1u32 << table.cells.len()) - 1];
        if !position.topology.all_differ(&table.cells) {
            for membership in
                (table.cells.iter()).flat_map(|&cell| position.topology.memberships(cell))
            {
                let house = &position.house(membership.house).set;
                let inside = table
                    .cells
                    .iter()
                    .map(|&cell| u32::from(house.contains(cell)));
                let part = inside.rfold(0, |later, inside| later << 1 | inside);
                if part.count_ones() > 1 && !parts.contains(&part) {
                    parts.push(part);
                }
            }
        }
        let part = |columns| Part::new(columns, &table, position.topology.all_digits());
        Some(Rc::new(Self {
            cells: table.cells.iter().collect(),
            parts: parts.into_iter().map(part).collect(),
            subject,
            table,
        }))
    }

    /// The same on another board, if it is as easy to read there.
    pub fn again(&self, position: &Position) -> Option<Rc<Self>> {
        match &self.subject {
            Some(subject) => Self::of(subject, position),
            None => Self::of_cell(self.cells.first()?, position),
        }
    }

    pub fn is_derived(&self) -> bool {
        (self.subject.as_ref()).is_some_and(|subject| subject.derived_total().is_some())
    }

    /// The fillings that have none of `losses`, and that agree with what `statement` says of the
    /// unit's own cells.
    pub fn rows(&self, statement: &Statement, losses: &[Candidate], state: &State) -> Rows {
        let table = &self.table;
        let holding = |lost: &Candidate| Some(table.holding(table.column(lost.cell)?, lost.digit));
        let left = (losses.iter().filter_map(holding)).fold(table.all, |left, lost| left - lost);
        self.agreeing(left, statement, state)
    }

    /// Those of `rows` that agree with what a statement says beyond its losses.
    pub fn agreeing(&self, rows: Rows, statement: &Statement, state: &State) -> Rows {
        let holding =
            |cells: &CellSet, digit| self.table.holding_where(digit, |c| cells.contains(c));
        match statement {
            Statement::Is(..) => rows,
            Statement::Hold(cells, digits) => {
                let is_inside =
                    |&digit: &Digit| (cells & state.spots(digit)).is_subset(&self.cells);
                (digits.iter().filter(is_inside)).fold(rows, |rows, d| rows & holding(cells, d))
            }
            Statement::Lack(cells, digits) => {
                rows - (digits.iter()).fold(rows, |rows, digit| rows & holding(cells, digit))
            }
        }
    }

    /// What is true of all these fillings, of which there is at least one.
    pub fn conclusions(&self, rows: Rows, state: &State) -> Vec<Statement> {
        let mut statements = Vec::new();
        self.add_conclusions(rows, state, &mut statements);
        statements
    }

    pub fn add_conclusions(&self, rows: Rows, state: &State, statements: &mut Vec<Statement>) {
        let table = &self.table;
        // By digit, the columns that may hold it.
        let mut places = [0u32; Digits::MAX as usize + 1];
        let mut possible = Digits::NONE;
        for (column, &cell) in table.cells.iter().enumerate() {
            let all = state.candidates(cell);
            let mut kept = Digits::NONE;
            for digit in all {
                let is_kept = u32::from(!(rows & table.holding(column, digit)).is_empty());
                kept |= Digits(is_kept << (digit - 1));
                places[usize::from(digit)] |= is_kept << column;
            }
            if kept != all {
                statements.push(Statement::Is(cell, kept));
            }
            possible |= kept;
        }
        let cells =
            |mask: u32| -> CellSet { bits(mask).map(|column| table.cells[column]).collect() };
        for Part { columns, holding } in &self.parts {
            let (mut held, mut holders) = (Digits::NONE, 0);
            for digit in possible {
                if (rows - holding[usize::from(digit) - 1]).is_empty() {
                    let places = places[usize::from(digit)] & columns;
                    (held, holders) = (held | Digits::only(digit), holders | places);
                    if places.count_ones() > 1 {
                        statements.push(Statement::Hold(cells(places), Digits::only(digit)));
                    }
                }
            }
            if held.len() > 1 {
                statements.push(Statement::Hold(cells(holders), held));
            }
        }
    }
}
