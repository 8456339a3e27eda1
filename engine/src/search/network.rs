//! A model compiled to flat tables: who must be told when a cell's candidates change.

use std::collections::HashMap;
use std::sync::Arc;

use super::lists::Lists;
use crate::base::{Budget, Cell, CellSet, Digits, OutOfTime};
use crate::model::{Constraint, Implied, Model, PairTable, Primitive, Topology};

/// A cell wakes the first propagators by one mask of so many words, and any others by a list.
pub(super) const NEAR_WORDS: usize = 4;
const MOST_IMPLIED_SUMS: usize = 1000;

/// One direction of a pair constraint.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub to: Cell,
    /// An index into [`Network::tables`]. Flipping its lowest bit gives the other direction.
    pub table: u32,
}

/// What one cell's candidates leave to another, looked up five candidates at a time.
#[derive(Clone, Debug)]
pub(super) struct Supports([[Digits; 32]; 5]);

#[derive(Clone, Debug)]
pub(super) enum Propagator {
    /// Every digit has a place.
    House,
    /// The two halves of the cells hold the same digits.
    Leftover,
    Primitive(Primitive),
}

#[derive(Clone, Debug)]
pub(super) struct Network {
    pub topology: Arc<Topology>,
    pub all_digits: Digits,
    pub peers: Lists<Cell>,
    pub links: Lists<Link>,
    pub tables: Vec<Supports>,
    /// The houses come first.
    pub propagators: Vec<Propagator>,
    pub house_count: usize,
    /// For each propagator, its cells and the work that one run counts as.
    pub scopes: Lists<Cell>,
    pub costs: Vec<u32>,
    pub longest_scope: usize,
    pub near_watchers: Vec<[u64; NEAR_WORDS]>,
    pub far_watchers: Lists<u32>,
    /// How constrained each cell looks before any search.
    pub priorities: Vec<u32>,
    /// Whether a rule asks for more distinct digits than there are.
    pub is_overfull: bool,
}

impl Network {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, OutOfTime> {
        let implied = Implied::of(model, budget)?;
        let mut topology = Arc::clone(&model.topology);
        for house in &implied.hidden_houses {
            Arc::make_mut(&mut topology).must_differ(&house.cells);
        }
        let area = topology.board.area();
        let mut network = Self {
            all_digits: topology.all_digits(),
            peers: Lists::new(),
            links: Lists::new(),
            tables: Vec::new(),
            propagators: Vec::new(),
            house_count: topology.houses.len() + implied.hidden_houses.len(),
            scopes: Lists::new(),
            costs: Vec::new(),
            longest_scope: 0,
            near_watchers: vec![[0; NEAR_WORDS]; area],
            far_watchers: Lists::new(),
            priorities: vec![1; area],
            is_overfull: false,
            topology,
        };
        network.add_propagators(model, implied, budget)?;
        network.add_links(model, budget)?;
        network.add_watchers();
        for cell in model.topology.board.positions() {
            poll(cell.index(), budget)?;
            network.peers.push(network.topology.peers(cell));
        }
        Ok(network)
    }

    pub fn area(&self) -> usize {
        self.priorities.len()
    }

    fn add_propagators(
        &mut self,
        model: &Model,
        implied: Implied,
        budget: &Budget,
    ) -> Result<(), OutOfTime> {
        for house in &model.topology.houses {
            self.add(Propagator::House, &house.cells);
        }
        for house in &implied.hidden_houses {
            self.add(Propagator::House, &Vec::from_iter(&house.cells));
        }
        for (index, constraint) in model.constraints.iter().enumerate() {
            poll(index, budget)?;
            self.add_constraint(constraint);
        }
        for implied in implied.sums.into_iter().take(MOST_IMPLIED_SUMS) {
            let primitive = Primitive::Sum(implied.sum);
            self.add(Propagator::Primitive(primitive), &implied.cells);
        }
        for leftover in implied.leftovers {
            let cells = [leftover.innies, leftover.outies].concat();
            self.add(Propagator::Leftover, &cells);
        }
        Ok(())
    }

    fn add_constraint(&mut self, constraint: &Constraint) {
        let cells = &constraint.cells;
        match &constraint.primitive {
            Primitive::Pair(_) => {}
            // Peers do all there is to do for a few cells.
            Primitive::Distinct if 2 * cells.len() <= self.all_digits.len() + 1 => {}
            Primitive::Distinct if cells.len() > self.all_digits.len() => self.is_overfull = true,
            primitive => self.add(Propagator::Primitive(primitive.clone()), cells),
        }
    }

    fn add(&mut self, propagator: Propagator, cells: &[Cell]) {
        let cost = match &propagator {
            Propagator::Primitive(primitive) => {
                let priority = (2 * self.all_digits.len()).saturating_sub(cells.len());
                for &cell in cells {
                    self.priorities[cell] += priority as u32;
                }
                primitive.cost(cells.len(), self.topology.digits)
            }
            _ => 0,
        };
        self.costs.push((cost + cells.len()).min(1 << 30) as u32);
        self.longest_scope = self.longest_scope.max(cells.len());
        self.scopes.push(cells.iter().copied());
        self.propagators.push(propagator);
    }

    fn add_links(&mut self, model: &Model, budget: &Budget) -> Result<(), OutOfTime> {
        let mut ids: HashMap<*const PairTable, Option<u32>> = HashMap::new();
        let mut links = Vec::new();
        for (index, constraint) in model.constraints.iter().enumerate() {
            poll(index, budget)?;
            let (Primitive::Pair(table), &[first, second]) =
                (&constraint.primitive, constraint.cells.as_slice())
            else {
                continue;
            };
            let id = ids.entry(Arc::as_ptr(table));
            let Some(table) = *id.or_insert_with(|| self.add_table(table)) else {
                continue;
            };
            for (from, to, table) in [(first, second, table), (second, first, table ^ 1)] {
                links.push((from.index(), Link { to, table }));
                self.priorities[from] += self.all_digits.len() as u32;
            }
        }
        self.links = Lists::grouped(self.area(), &links);
        Ok(())
    }

    /// `None` for a table that says no more than the peers do.
    fn add_table(&mut self, table: &PairTable) -> Option<u32> {
        if table.is_difference() {
            return None;
        }
        let all = self.all_digits;
        self.tables.extend([
            Supports::new(|digit| table.seconds(digit & all)),
            Supports::new(|digit| table.firsts(digit & all)),
        ]);
        Some(self.tables.len() as u32 - 2)
    }

    fn add_watchers(&mut self) {
        let mut far = Vec::new();
        for id in 0..self.propagators.len() {
            for &cell in &self.scopes[id] {
                match self.near_watchers[cell].get_mut(id / 64) {
                    Some(word) => *word |= 1 << (id % 64),
                    None => far.push((cell.index(), id as u32)),
                }
            }
        }
        self.far_watchers = Lists::grouped(self.area(), &far);
    }

    /// The cells that see every one of `cells`.
    pub fn common_peers(&self, mut cells: impl Iterator<Item = Cell>, common: &mut CellSet) {
        match cells.next() {
            Some(first) => common.copy_from(self.topology.peers(first)),
            None => common.copy_from(&CellSet::new()),
        }
        for cell in cells {
            *common &= self.topology.peers(cell);
        }
    }
}

impl Supports {
    fn new(of_digit: impl Fn(Digits) -> Digits) -> Self {
        let mut chunks = [[Digits::NONE; 32]; 5];
        for (index, chunk) in chunks.iter_mut().enumerate() {
            for bit in 0..5 {
                let support = of_digit(Digits(1 << (5 * index + bit)));
                for lower in 0..1 << bit {
                    chunk[lower | 1 << bit] = chunk[lower] | support;
                }
            }
        }
        Self(chunks)
    }

    #[inline]
    pub fn of(&self, candidates: Digits) -> Digits {
        let chunk = |index: usize| self.0[index][(candidates.0 >> (5 * index)) as usize % 32];
        let low = chunk(0) | chunk(1);
        if candidates.0 < 1 << 10 {
            low
        } else {
            low | chunk(2) | chunk(3) | chunk(4)
        }
    }
}

fn poll(round: usize, budget: &Budget) -> Result<(), OutOfTime> {
    if round % 128 == 127 {
        budget.check()?;
    }
    Ok(())
}
