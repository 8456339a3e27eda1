//! A model compiled to flat tables: who must be told when a cell's candidates change.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use super::lists::Lists;
use super::narrower::Narrower;
use super::spread::Spread;
use pencilmark_core::base::{Budget, Cell, CellSet, Digits, OutOfTime};
use pencilmark_core::model::{
    Constraint, HouseKind, Implied, ImpliedSum, Model, PairTable, Primitive, Scratch, Topology,
};

/// A cell wakes the first propagators by one mask of so many words, and any others by a list.
pub(super) const NEAR_WORDS: usize = 4;
const MOST_IMPLIED_SUMS: usize = 1000;
/// Longer implied sums narrow too seldom to pay for their runs.
const LONGEST_IMPLIED_SUM: usize = 6;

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
    Narrower(Narrower),
}

#[derive(Clone, Debug)]
pub(super) struct Network {
    pub topology: Arc<Topology>,
    pub all_digits: Digits,
    /// What each hidden variable may be at the start. They follow the board's positions.
    pub hidden: Vec<Digits>,
    pub peers: Lists<Cell>,
    /// The same as bits: for each run of 128 positions, every cell's peers in it.
    pub peer_words: Vec<Vec<u128>>,
    pub links: Lists<Link>,
    pub tables: Vec<Supports>,
    /// The houses come first.
    pub propagators: Vec<Propagator>,
    pub house_count: usize,
    /// For each propagator, its cells and the work that one run counts as.
    pub scopes: Lists<Cell>,
    pub costs: Vec<u32>,
    /// Whether it lists no cell twice.
    pub lists_once: Vec<bool>,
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
        let model = &*with_symbol_sums(model);
        let implied = Implied::of(model, budget)?;
        let mut topology = Arc::clone(&model.topology);
        for house in &implied.hidden_houses {
            Arc::make_mut(&mut topology).must_differ(&house.cells);
        }
        let hidden = model.hidden.start();
        let area = topology.board.area() + hidden.len();
        if !hidden.is_empty() {
            let topology = Arc::make_mut(&mut topology);
            topology.extend_to(area);
            for constraint in &model.hidden.constraints {
                if matches!(constraint.primitive, Primitive::Distinct) {
                    budget.check()?;
                    topology.must_differ(&constraint.cells.iter().collect());
                }
            }
        }
        let mut network = Self {
            all_digits: topology.all_digits(),
            hidden,
            peers: Lists::new(),
            peer_words: vec![vec![0; area]; area.div_ceil(128)],
            links: Lists::new(),
            tables: Vec::new(),
            propagators: Vec::new(),
            house_count: topology.houses.len() + implied.hidden_houses.len(),
            scopes: Lists::new(),
            costs: Vec::new(),
            lists_once: Vec::new(),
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
        for cell in (0..area).map(Cell::new) {
            poll(cell.index(), budget)?;
            let peers = network.topology.direct_peers(cell);
            network.peers.push(peers);
            for (words, word) in network.peer_words.iter_mut().zip(peers.words()) {
                words[cell] = word;
            }
        }
        Ok(network)
    }

    /// The number of variables: the positions and the hidden ones.
    pub fn area(&self) -> usize {
        self.priorities.len()
    }

    pub fn has_only_houses(&self) -> bool {
        let mut propagators = self.propagators.iter();
        self.tables.is_empty() && !propagators.any(|p| matches!(p, Propagator::Narrower(_)))
    }

    fn add_propagators(
        &mut self,
        model: &Model,
        implied: Implied,
        budget: &Budget,
    ) -> Result<(), OutOfTime> {
        for house in &model.topology.houses {
            self.add(Propagator::House, &house.cells, 0);
        }
        for house in &implied.hidden_houses {
            self.add(Propagator::House, &Vec::from_iter(&house.cells), 0);
        }
        let constraints = model.constraints.iter().chain(&model.hidden.constraints);
        for (index, constraint) in constraints.enumerate() {
            poll(index, budget)?;
            self.add_constraint(constraint);
        }
        let is_short = |implied: &ImpliedSum| implied.cells.len() <= LONGEST_IMPLIED_SUM;
        let sums = implied.sums.into_iter().filter(is_short);
        for implied in sums.take(MOST_IMPLIED_SUMS) {
            self.add_primitive(Primitive::Sum(implied.sum), &implied.cells);
        }
        for leftover in implied.leftovers {
            let cells = [leftover.innies, leftover.outies].concat();
            self.add(Propagator::Leftover, &cells, 0);
        }
        Ok(())
    }

    fn add_constraint(&mut self, constraint: &Constraint) {
        let cells = &constraint.cells;
        let is_hidden = |cell: &Cell| cell.index() >= self.topology.board.area();
        match &constraint.primitive {
            _ if as_pair(constraint).is_some() => {}
            // Peers do all there is to do for a few cells.
            Primitive::Distinct if 2 * cells.len() <= self.all_digits.len() + 1 => {}
            Primitive::Distinct if cells.len() > self.all_digits.len() => self.is_overfull = true,
            Primitive::Distinct if cells.len() == self.all_digits.len() => {
                self.add(Propagator::House, cells, 0);
            }
            Primitive::Sum(sum) if cells.iter().any(is_hidden) => {
                let differ = |a: usize, b: usize| self.topology.sees_directly(cells[a], cells[b]);
                self.add_primitive(Primitive::Sum(sum.clone().knowing(differ)), cells);
            }
            Primitive::Circles => {
                for kind in [HouseKind::Row, HouseKind::Column, HouseKind::Box] {
                    let spread = Narrower::Spread(Spread::new(cells, kind, &self.topology));
                    let cost = 4 * cells.len() * self.all_digits.len();
                    self.add(Propagator::Narrower(spread), cells, cost);
                }
                self.raise_priorities(cells);
            }
            primitive => self.add_primitive(primitive.clone(), cells),
        }
    }

    fn add_primitive(&mut self, primitive: Primitive, cells: &[Cell]) {
        let cost = primitive.cost(cells.len(), self.topology.digits);
        let narrower = Narrower::new(primitive, cells, &self.topology);
        self.add(Propagator::Narrower(narrower), cells, cost);
        self.raise_priorities(cells);
    }

    /// The fewer cells a constraint has, the more it says of each.
    fn raise_priorities(&mut self, cells: &[Cell]) {
        let priority = (2 * self.all_digits.len())
            .saturating_sub(cells.len())
            .max(1);
        for &cell in cells {
            self.priorities[cell] += priority as u32;
        }
    }

    fn add(&mut self, propagator: Propagator, cells: &[Cell], cost: usize) {
        self.costs.push((cost + cells.len()).min(1 << 30) as u32);
        self.longest_scope = self.longest_scope.max(cells.len());
        self.lists_once
            .push(CellSet::from_iter(cells).len() == cells.len());
        self.scopes.push(cells.iter().copied());
        self.propagators.push(propagator);
    }

    fn add_links(&mut self, model: &Model, budget: &Budget) -> Result<(), OutOfTime> {
        let mut ids: HashMap<*const (), Option<u32>> = HashMap::new();
        let mut links = Vec::new();
        let constraints = model.constraints.iter().chain(&model.hidden.constraints);
        for (index, constraint) in constraints.enumerate() {
            poll(index, budget)?;
            let Some((address, [first, second])) = as_pair(constraint) else {
                continue;
            };
            let id = ids.entry(address);
            let Some(table) = *id.or_insert_with(|| self.add_tables(&constraint.primitive)) else {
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
    fn add_tables(&mut self, primitive: &Primitive) -> Option<u32> {
        let (all, mut scratch) = (self.all_digits, Scratch::default());
        let tables = match primitive {
            Primitive::Pair(table) if table.is_difference() => return None,
            Primitive::Pair(table) => [PairTable::seconds, PairTable::firsts]
                .map(|partners| Supports::new(|digit| partners(table, digit & all))),
            _ => [0, 1].map(|from| {
                Supports::new(|symbol| {
                    let mut sets = [Digits::ALL; 2];
                    sets[from] = symbol;
                    let narrowed = primitive.narrow(&mut sets, &mut scratch);
                    narrowed.map_or(Digits::NONE, |_| sets[1 - from])
                })
            }),
        };
        self.tables.extend(tables);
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
}

/// The cells of a constraint on just two, and the address of what it may share with others.
fn as_pair(constraint: &Constraint) -> Option<(*const (), [Cell; 2])> {
    let address = match &constraint.primitive {
        Primitive::Pair(table) => Arc::as_ptr(table).cast(),
        Primitive::Automaton(automaton) => Arc::as_ptr(automaton).cast(),
        _ => return None,
    };
    match constraint.cells[..] {
        [first, second] if first != second => Some((address, [first, second])),
        _ => None,
    }
}

/// The model with its sums of symbols in place of the slower constraints that say the same.
fn with_symbol_sums(model: &Model) -> Cow<'_, Model> {
    if model.symbol_sums.is_empty() {
        return Cow::Borrowed(model);
    }
    let mut model = model.clone();
    let mut constraints = std::mem::take(&mut model.constraints);
    constraints.append(&mut model.hidden.constraints);
    constraints.retain(|constraint| !constraint.traits.is_symbol_sum);
    constraints.append(&mut model.symbol_sums);
    constraints.sort_by_key(|constraint| constraint.rule);
    let area = model.topology.board.area();
    let reads_cells = |one: &Constraint| one.cells.iter().all(|cell| cell.index() < area);
    (model.constraints, model.hidden.constraints) = constraints.into_iter().partition(reads_cells);
    Cow::Owned(model)
}

impl Supports {
    fn new(mut of_digit: impl FnMut(Digits) -> Digits) -> Self {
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
