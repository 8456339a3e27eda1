//! The statements that follow from each candidate, link by link.
//!
//! A link leads from a statement to a *reading*, which is what is then left of one unit or of one
//! digit's places in a house, and on to the statements that the reading makes true. Nothing is
//! carried past a statement, so every candidate shares the one graph.

use std::rc::Rc;

use foldhash::{HashMap, HashMapExt};

use super::link::{Link, Source};
use super::losses::Losses;
use super::statement::Statement;
use super::unit::{Unit, units};
use crate::bounds::clue_chains::MOST_PLACES;
use crate::fillings::Rows;
use crate::lists::Lists;
use crate::memo::digest;
use crate::techniques::prelude::*;

/// No more statements than this are followed up.
const MOST_FOLLOWED: usize = 2000;
/// About so many statements, and readings of each kind, are met.
const STATEMENTS_PER_CANDIDATE: usize = 6;

type StatementId = usize;

/// What a reading is read off.
#[derive(Clone, Copy)]
enum Origin {
    /// By house and digit.
    Slot(usize),
    Unit(usize),
}

/// How many of each lie within some number of links of a candidate.
#[derive(Clone, Copy)]
struct Reach {
    statements: usize,
    readings: usize,
}

/// The candidates that some number of links or fewer rule out.
struct Level {
    by_statement: Losses,
    /// The reading is the first of the links.
    by_reading: Losses,
}

impl Level {
    fn new(candidates: usize) -> Self {
        Self {
            by_statement: Losses::new(candidates),
            by_reading: Losses::new(candidates),
        }
    }
}

pub(super) struct Graph {
    units: Rc<Vec<Rc<Unit>>>,
    /// By cell: each unit on it, and its column there.
    columns: Lists<(usize, usize)>,
    /// By candidate: the places in houses, and the fillings of units, that go with it.
    places: Lists<(usize, u32)>,
    rows: Lists<(usize, Rows)>,
    /// In order of the links that it takes to reach them. The first are the candidates.
    statements: Vec<Statement>,
    /// By digest.
    statement_ids: HashMap<u64, u32>,
    /// By statement: the candidates that it rules out at sight.
    lost: Lists<u32>,
    pub candidates: Vec<Candidate>,
    /// By cell and digit: an index into `candidates`.
    numbers: Vec<u32>,
    size: usize,
    /// By number of links.
    reached: Vec<Reach>,
    /// By statement that has been followed up: its readings.
    read: Lists<u32>,
    /// By reading: what it is read off, and the statements that it gives.
    origins: Vec<Origin>,
    given: Lists<u32>,
    /// By the digest of a unit and its rows.
    unit_readings: HashMap<u64, u32>,
    /// By slot and places.
    house_readings: HashMap<(u32, u32), u32>,
    /// By number of links.
    levels: Vec<Level>,
}

/// What one statement takes from each house and unit. It is blank between statements.
struct Tally {
    places: Vec<u32>,
    houses: Touched,
    rows: Vec<Rows>,
    units: Touched,
    conclusions: Vec<Statement>,
}

/// Indices in the order that they first came. Whether one is new is hard to predict, so it is
/// written down in any case, and kept without a branch.
struct Touched {
    indices: Vec<usize>,
    count: usize,
}

impl Touched {
    fn new(most: usize) -> Self {
        let indices = vec![0; most + 1];
        Self { indices, count: 0 }
    }

    #[inline]
    fn add_if(&mut self, is_new: bool, index: usize) {
        self.indices[self.count] = index;
        self.count += usize::from(is_new);
    }

    fn take(&mut self) -> &[usize] {
        &self.indices[..std::mem::take(&mut self.count)]
    }
}

impl Tally {
    #[inline]
    fn take_rows(&mut self, unit: usize, rows: Rows) {
        let taken = &mut self.rows[unit];
        self.units.add_if(taken.is_empty() & !rows.is_empty(), unit);
        *taken = *taken | rows;
    }
}

impl Graph {
    pub fn new(position: &Position) -> Self {
        let (units, area, size) = (
            units(position),
            position.topology.board.area(),
            position.size(),
        );
        let mut columns = Vec::new();
        for (index, unit) in units.iter().enumerate() {
            let cells = unit.table.cells.iter().enumerate();
            columns.extend(cells.map(|(column, cell)| (cell.index(), (index, column))));
        }
        let in_cell = |cell| Candidate::all_in(cell, position.candidates(cell));
        let candidates: Vec<Candidate> = position.empty_cells().flat_map(in_cell).collect();
        let mut numbers = vec![0; area * size];
        for (number, candidate) in candidates.iter().enumerate() {
            numbers[slot(candidate.cell.index(), candidate.digit, size)] = number as u32;
        }
        let columns = Lists::grouping(area, &columns);
        let places = |&Candidate { cell, digit }: &Candidate| {
            let memberships = position.topology.memberships(cell).iter();
            memberships.map(move |at| (slot(at.house, digit, size), 1 << at.position))
        };
        let rows = |&Candidate { cell, digit }: &Candidate| {
            let holding = |&(unit, column): &(usize, usize)| (unit, &units[unit].table, column);
            let tables = columns[cell.index()].iter().map(holding);
            tables.map(move |(unit, table, column)| (unit, table.holding(column, digit)))
        };
        let expected = STATEMENTS_PER_CANDIDATE * candidates.len();
        let mut graph = Self {
            places: candidates.iter().map(places).collect(),
            rows: candidates.iter().map(rows).collect(),
            units,
            columns,
            statement_ids: HashMap::with_capacity(expected),
            statements: Vec::with_capacity(expected),
            lost: Lists::with_capacity(expected, 8 * expected),
            reached: vec![Reach {
                statements: candidates.len(),
                readings: 0,
            }],
            levels: vec![Level::new(candidates.len())],
            candidates,
            numbers,
            size,
            read: Lists::with_capacity(expected, 8 * expected),
            origins: Vec::with_capacity(2 * expected),
            given: Lists::with_capacity(2 * expected, 8 * expected),
            unit_readings: HashMap::with_capacity(expected),
            house_readings: HashMap::with_capacity(expected),
        };
        graph.levels[0].by_statement.make_room_for(expected);
        for number in 0..graph.candidates.len() {
            graph.id_of(Statement::placing(graph.candidates[number]), position);
        }
        graph
    }

    fn number(&self, candidate: Candidate) -> usize {
        self.numbers[slot(candidate.cell.index(), candidate.digit, self.size)] as usize
    }

    /// Makes the graph answer for chains of up to so many links from a candidate.
    pub fn extend(&mut self, links: usize, position: &Position) {
        let slots = position.house_ids().len() * self.size;
        let mut tally = Tally {
            places: vec![0; slots],
            houses: Touched::new(slots),
            rows: vec![Rows::default(); self.units.len()],
            units: Touched::new(self.units.len()),
            conclusions: Vec::new(),
        };
        let mut is_late = false;
        while self.reached.len() <= links {
            for id in self.read.len()..self.statements.len() {
                is_late |= id.is_multiple_of(64) && position.is_out_of_time();
                if id < MOST_FOLLOWED && !is_late {
                    self.follow(id, &mut tally, position);
                }
                self.read.end_list();
            }
            self.reached.push(Reach {
                statements: self.statements.len(),
                readings: self.origins.len(),
            });
            self.levels.push(Level::new(self.candidates.len()));
            self.gather_losses();
        }
    }

    fn follow(&mut self, id: StatementId, tally: &mut Tally, state: &State) {
        // That a placed digit is the only one in its own houses is no news.
        if id < self.candidates.len() {
            for &(slot, _) in &self.places[id] {
                tally.houses.add_if(true, slot);
                tally.places[slot] = u32::MAX;
            }
        }
        for &lost in &self.lost[id] {
            let lost = lost as usize;
            for &(slot, place) in &self.places[lost] {
                tally.houses.add_if(tally.places[slot] == 0, slot);
                tally.places[slot] |= place;
            }
            for &(unit, rows) in &self.rows[lost] {
                tally.take_rows(unit, rows);
            }
        }
        if let statement @ Statement::Hold(cells, _) = &self.statements[id] {
            for &(index, _) in cells.iter().flat_map(|cell| &self.columns[cell.index()]) {
                let (unit, all) = (&self.units[index], self.units[index].table.all);
                tally.take_rows(index, all - unit.agreeing(all, statement, state));
            }
        }
        for &slot in tally.houses.take() {
            let places = state.all_places()[slot] & !std::mem::take(&mut tally.places[slot]);
            if is_few(places) {
                self.read_house(slot, places, state);
            }
        }
        for &unit in tally.units.take() {
            let rows = self.units[unit].table.all - std::mem::take(&mut tally.rows[unit]);
            if !rows.is_empty() {
                self.read_unit(unit, rows, &mut tally.conclusions, state);
            }
        }
    }

    fn read_house(&mut self, slot: usize, places: u32, state: &State) {
        let next = self.origins.len() as u32;
        let id = *self
            .house_readings
            .entry((slot as u32, places))
            .or_insert(next);
        if id == next {
            let (house, digit) = self.house_and_digit(slot);
            let within = Statement::within(state.cells_at(house, places).collect(), digit);
            let given = self.id_of(within, state);
            self.given.push(given);
            self.given.end_list();
            self.origins.push(Origin::Slot(slot));
        }
        self.read.push(id);
    }

    fn read_unit(&mut self, index: usize, rows: Rows, gives: &mut Vec<Statement>, state: &State) {
        let next = self.origins.len() as u32;
        let id = *self
            .unit_readings
            .entry(digest((index, rows)))
            .or_insert(next);
        if id == next {
            self.units[index].add_conclusions(rows, state, gives);
            for statement in gives.drain(..) {
                let given = self.id_of(statement, state);
                self.given.push(given);
            }
            self.given.end_list();
            self.origins.push(Origin::Unit(index));
        }
        self.read.push(id);
    }

    /// Adds the statement, with what it rules out at sight, if it is new.
    #[inline]
    fn id_of(&mut self, statement: Statement, state: &State) -> u32 {
        let next = self.statements.len() as u32;
        let id = *self.statement_ids.entry(digest(&statement)).or_insert(next);
        if id == next {
            self.add(statement, state);
        }
        id
    }

    fn add(&mut self, statement: Statement, state: &State) {
        let (numbers, size, lost) = (&self.numbers, self.size, &mut self.lost);
        statement.for_each_loss(state, |Candidate { cell, digit }| {
            lost.push(numbers[slot(cell.index(), digit, size)]);
        });
        lost.end_list();
        let lost = lost[self.statements.len()].iter();
        (self.levels[0].by_statement).push(lost.map(|&number| number as usize));
        self.statements.push(statement);
    }

    /// Adds one link more to `levels`, for all that the last link has brought within reach.
    fn gather_losses(&mut self) {
        let mut levels = std::mem::take(&mut self.levels);
        for links in 1..levels.len() {
            let (shorter, longer) = levels.split_at_mut(links);
            let depth = self.reached.len() - 1 - links;
            self.fill(&mut longer[0], &shorter[links - 1].by_statement, depth);
        }
        self.levels = levels;
    }

    /// Fills a level, from the one below it, for all that lies within `depth` links of a candidate.
    fn fill(&self, level: &mut Level, shorter: &Losses, depth: usize) {
        let Level {
            by_statement,
            by_reading,
        } = level;
        let readings = self.reached[depth + 1].readings;
        by_reading.make_room_for(readings);
        for reading in by_reading.len()..readings {
            by_reading.push_union(shorter, &self.given[reading], None);
        }
        let statements = self.reached[depth].statements;
        by_statement.make_room_for(statements);
        for id in by_statement.len()..statements {
            by_statement.push_union(by_reading, &self.read[id], Some((shorter, id)));
        }
    }

    fn links_from(&self, id: StatementId) -> impl Iterator<Item = (Origin, StatementId)> {
        self.read[id].iter().flat_map(|&reading| {
            let (origin, gives) = (
                self.origins[reading as usize],
                &self.given[reading as usize],
            );
            gives.iter().map(move |&given| (origin, given as usize))
        })
    }

    fn source(&self, origin: Origin) -> Source {
        match origin {
            Origin::Slot(slot) => {
                let (house, digit) = self.house_and_digit(slot);
                Source::House(house, digit)
            }
            Origin::Unit(index) => Source::Unit(Rc::clone(&self.units[index])),
        }
    }

    fn house_and_digit(&self, slot: usize) -> (HouseId, Digit) {
        (slot / self.size, (slot % self.size + 1) as Digit)
    }

    fn rules_out(&self, id: StatementId, links: usize, target: usize) -> bool {
        self.levels[links].by_statement.contains(id, target)
    }

    /// The shortest way from `start` to a statement that rules out `target`.
    pub fn path(&self, start: Candidate, target: Candidate, most: usize) -> Option<Vec<Link>> {
        let (mut id, target) = (self.number(start), self.number(target));
        let links = (0..=most).find(|&links| self.rules_out(id, links, target))?;
        let mut path = Vec::new();
        for left in (0..links).rev() {
            let mut onward = self.links_from(id);
            let (origin, next) = onward.find(|&(_, next)| self.rules_out(next, left, target))?;
            path.push(Link {
                from: self.statements[id].clone(),
                source: self.source(origin),
                gives: vec![self.statements[next].clone()],
            });
            id = next;
        }
        Some(path)
    }
}

/// Whether a digit has some places, and few enough to make a statement.
fn is_few(places: u32) -> bool {
    let without_lowest = |mask: u32, _| mask & mask.wrapping_sub(1);
    (places != 0) & ((0..MOST_PLACES).fold(places, without_lowest) == 0)
}

/// An index by cell or house, and digit.
fn slot(index: usize, digit: Digit, size: usize) -> usize {
    index * size + usize::from(digit) - 1
}
