//! What a rule states its meaning to. It collects constraints, shares their tables, and keeps a
//! model within its size limit.

mod cases;
mod conditions;
mod numbers;
mod settled;

use std::collections::{BTreeMap, HashMap};
use std::rc::Rc;
use std::sync::Arc;

use self::conditions::Shapes;
pub use self::settled::Knowledge;
use super::compile::{Compiler, Inputs};
use super::layout::Layout;
use super::operator::PairOp;
use crate::base::{Budget, Cell, CellSet, Digit, DigitSet, Digits, Error};
use crate::constraints::circuit::Formula;
use crate::constraints::{
    Automaton, Constraint, Count, Method, PairTable, Primitive, Quota, Restriction, Stretch, Sum,
    Topology, Traits, Variables,
};

/// How many cells all constraints and restrictions together may name. A rule can lower to many
/// times the cells that it lists, so the limits on a document alone do not bound a model's memory.
const MOST_CELLS: usize = 1_000_000;
/// How many gates the formulas of all constraints may have together.
const MOST_GATES: usize = 2_000_000;

/// A name and the numbers that decide an automaton.
type AutomatonKey = (&'static str, [u32; 3]);

/// By its rule and variables, the formula of each hidden constraint that fixes a total.
pub type Totals = HashMap<(usize, Vec<Cell>), Formula>;

#[derive(Default)]
pub struct Lowered {
    pub constraints: Vec<Constraint>,
    pub restrictions: Vec<Restriction>,
    /// Groups without repeats that no constraint states.
    pub distinct_groups: Vec<CellSet>,
    /// Some of the constraints once more, as sums of symbols.
    pub symbol_sums: Vec<Constraint>,
    pub totals: Totals,
}

pub struct Lowering<'a> {
    pub layout: &'a dyn Layout,
    /// The highest symbol.
    pub highest: Digit,
    pub digits: DigitSet,
    budget: &'a Budget,
    inputs: Rc<Inputs<'a>>,
    /// It has no peers yet but those of the houses.
    topology: &'a Topology,
    /// The index of the rule being lowered.
    rule: usize,
    traits: Traits,
    has_values: bool,
    /// Whether the rule reads values, and whether it stands in another rule.
    is_on_values: bool,
    is_nested: bool,
    lowered: Lowered,
    /// By each rule whose expressions read hidden variables: those that they take for constants.
    pub(crate) constants: BTreeMap<usize, CellSet>,
    cells_named: usize,
    gates: usize,
    shapes: Shapes,
    tables_of_automata: HashMap<*const Automaton, Arc<PairTable>>,
    tables: HashMap<PairOp, Arc<PairTable>>,
    automata: HashMap<AutomatonKey, Arc<Automaton>>,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(layout: &'a dyn Layout, topology: &'a Topology, budget: &'a Budget) -> Self {
        Self {
            layout,
            highest: topology.digits,
            digits: layout.digit_set(),
            budget,
            inputs: Inputs::new(layout),
            topology,
            rule: 0,
            has_values: layout.has_values(),
            is_on_values: false,
            is_nested: false,
            gates: 0,
            shapes: Shapes::default(),
            tables_of_automata: HashMap::new(),
            traits: Traits::GENERAL,
            lowered: Lowered::default(),
            constants: BTreeMap::new(),
            cells_named: 0,
            tables: HashMap::new(),
            automata: HashMap::new(),
        }
    }

    /// What follows is stated by the rule at this index.
    pub(crate) fn begin(&mut self, rule: usize, traits: Traits) {
        (self.rule, self.traits) = (rule, traits);
    }

    pub(crate) fn check_size(&self) -> Result<(), Error> {
        if self.is_full() {
            return Err(Error::too_large(format!(
                "rules 0 to {} constrain cells more than {MOST_CELLS} times, which is the limit",
                self.rule
            )));
        }
        if self.gates > MOST_GATES {
            return Err(Error::too_large(format!(
                "rules 0 to {} pass the limit on the size of expressions or of their numbers",
                self.rule
            )));
        }
        Ok(())
    }

    pub fn note_too_large(&mut self) {
        self.gates += MOST_GATES + 1;
    }

    /// Counts what a rule builds by itself. False once there is no room for it.
    pub fn spend_gates(&mut self, gates: usize) -> bool {
        self.gates = self.gates.saturating_add(gates);
        self.can_go_on()
    }

    /// False once the model is sure to be refused.
    fn can_go_on(&self) -> bool {
        !self.is_full() && self.gates <= MOST_GATES && !self.budget.is_spent()
    }

    pub fn compiler(&self) -> Compiler<'a> {
        self.inputs.compiler()
    }

    pub fn variables(&self) -> &Arc<Variables> {
        self.inputs.variables()
    }

    /// All that the constraints so far read, and the settled variables, which they may have.
    pub fn read_so_far(&self) -> CellSet {
        let read = self.lowered.constraints.iter().flat_map(|one| &one.cells);
        let settled = (self.variables().iter()).filter(|(_, one)| one.settled.is_some());
        read.copied().chain(settled.map(|(id, _)| id)).collect()
    }

    /// What `lower` states is read by this technique, and not by the rule's usual one.
    pub fn read_by(&mut self, method: Method, lower: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.traits.method, method);
        lower(self);
        self.traits.method = outer;
    }

    /// Whether none is a hidden variable.
    fn are_cells(&self, variables: &[Cell]) -> bool {
        let area = self.topology.board.area();
        variables.iter().all(|variable| variable.index() < area)
    }

    /// The symbol of a digit, as a set.
    pub fn symbols(&self, number: u8) -> Digits {
        self.digits.symbol(number).into_iter().collect()
    }

    pub(crate) fn finish(self) -> Lowered {
        self.lowered
    }

    /// Whether the houses alone keep a digit from repeating in `cells`. A nested rule may not
    /// count on that, since a step that reads it names no house.
    pub fn lie_in_houses(&self, cells: &[Cell]) -> bool {
        !self.is_nested && self.topology.all_differ(cells)
    }

    pub fn add(&mut self, cells: &[Cell], primitive: Primitive) {
        self.cells_named += cells.len();
        if !self.is_full() {
            self.lowered.constraints.push(Constraint {
                rule: self.rule,
                traits: self.traits,
                cells: cells.to_vec(),
                primitive,
            });
        }
    }

    /// Each of the cells holds one of `digits`.
    pub fn restrict(&mut self, cells: &[Cell], digits: Digits) {
        self.cells_named += cells.len();
        if !self.is_full() {
            let rule = Some(self.rule);
            let restrictions = cells.iter().map(|&cell| Restriction { cell, digits, rule });
            self.lowered.restrictions.extend(restrictions);
        }
    }

    /// No digits can satisfy the rule, which lies on this cell.
    pub fn impossible(&mut self, cell: Cell) {
        self.restrict(&[cell], Digits::NONE);
    }

    /// The same for a rule that lies nowhere.
    fn contradiction(&mut self) {
        self.impossible(self.topology.cells.first().unwrap_or_default());
    }

    /// No digit repeats, for a rule whose cells are a house if there are enough of them.
    pub fn distinct_unless_house(&mut self, cells: &[Cell]) {
        if self.is_nested || cells.len() != usize::from(self.highest) {
            self.add(cells, Primitive::Distinct);
        }
    }

    /// Makes peers of cells that the rule's constraints, taken together, keep from being equal.
    pub fn implied_distinct(&mut self, cells: &[Cell]) {
        let is_possible = self.traits.is_distinct && cells.len() <= usize::from(self.highest);
        if is_possible && !self.lie_in_houses(cells) {
            self.lowered.distinct_groups.push(cells.iter().collect());
        }
    }

    /// Each cell and the next obey `op`.
    pub fn chain(&mut self, op: &PairOp, cells: &[Cell]) {
        self.pairs(op, cells.array_windows().copied());
    }

    pub fn pairs(&mut self, op: &PairOp, pairs: impl IntoIterator<Item = [Cell; 2]>) {
        if let Some(holds) = self.is_on_values.then(|| op.expression()).flatten() {
            let holds = format!("let a = c[1], b = c[2]; {holds}");
            return pairs
                .into_iter()
                .for_each(|pair| self.arithmetic(&pair, &holds));
        }
        let table = match self.tables.get(op) {
            Some(table) => Arc::clone(table),
            None => {
                let table = self.table(|a, b| op.holds(a, b));
                self.tables.insert(op.clone(), Arc::clone(&table));
                table
            }
        };
        self.table_pairs(&table, pairs);
    }

    /// The pairs of digits whose numbers `allows` accepts.
    pub fn table(&self, allows: impl Fn(u8, u8) -> bool) -> Arc<PairTable> {
        let number = |symbol| self.digits.number(symbol);
        Arc::new(PairTable::of_symbols(self.digits, |a, b| {
            allows(number(a), number(b))
        }))
    }

    pub fn table_pairs(
        &mut self,
        table: &Arc<PairTable>,
        pairs: impl IntoIterator<Item = [Cell; 2]>,
    ) {
        for [first, second] in pairs {
            if self.is_full() {
                return;
            } else if first == second {
                self.restrict(&[first], table.doubles());
            } else {
                self.add(&[first, second], Primitive::Pair(Arc::clone(table)));
            }
        }
    }

    pub fn total(&mut self, cells: &[Cell], total: u32) {
        self.sum(cells.iter().map(|&cell| (cell, 1)), total.into());
    }

    /// What the cells count as, each times its weight, adds up to `total`.
    pub fn sum(&mut self, terms: impl Iterator<Item = (Cell, i64)>, total: i64) {
        match self.is_plain() {
            true => self.sum_of_symbols(terms, total),
            false => self.sum_of_numbers(&Vec::from_iter(terms), total),
        }
    }

    /// A cell that comes up twice becomes one term, where it first came up.
    fn sum_of_symbols(&mut self, terms: impl Iterator<Item = (Cell, i64)>, total: i64) {
        if self.is_full() {
            return;
        }
        let mut terms: Vec<(usize, (Cell, i64))> = terms.enumerate().collect();
        self.cells_named += terms.len();
        terms.sort_by_key(|&(_, (cell, _))| cell);
        terms.dedup_by(|(_, (later, weight)), (_, (cell, merged))| {
            *merged += if later == cell { *weight } else { 0 };
            later == cell
        });
        terms.sort_by_key(|&(position, _)| position);
        let terms = terms.into_iter().map(|(_, term)| term);
        let (cells, weights): (Vec<Cell>, Vec<i64>) = terms.filter(|term| term.1 != 0).unzip();
        if !cells.is_empty() || total != 0 {
            self.cells_named -= cells.len();
            self.add(&cells, Primitive::Sum(Sum::new(weights, total)));
        }
    }

    /// Sets every segment against the shortest, which has the negative weights.
    pub fn equal_sums(&mut self, segments: &[Vec<Cell>]) {
        let indices = 0..segments.len();
        let Some(shortest) = indices.clone().min_by_key(|&index| segments[index].len()) else {
            return;
        };
        for index in indices.filter(|&index| index != shortest) {
            let weighted = |index: usize| {
                let weight = if index == shortest { -1 } else { 1 };
                segments[index].iter().map(move |&cell| (cell, weight))
            };
            let terms = weighted(index.min(shortest)).chain(weighted(index.max(shortest)));
            self.sum(terms, 0);
        }
    }

    /// The total of a stretch of the cells: see [`Stretch`].
    pub fn stretch(&mut self, cells: &[Cell], crust: Option<Digit>, total: u32) {
        let stretch = Stretch {
            crust,
            total: total.into(),
            distinct: self.lie_in_houses(cells),
        };
        self.add(cells, Primitive::Stretch(stretch));
    }

    pub fn quotas(&mut self, cells: &[Cell], quotas: impl IntoIterator<Item = Quota>) {
        let quotas = quotas.into_iter().collect();
        self.add(cells, Primitive::Count(Count { quotas }));
    }

    /// The cells spell a word that the automaton accepts. `build` gets the highest digit, and is
    /// called once for each key.
    pub fn automaton(
        &mut self,
        cells: &[Cell],
        key: AutomatonKey,
        build: impl FnOnce(Digit) -> Automaton,
    ) {
        let entry = self.automata.entry(key);
        let automaton = Arc::clone(entry.or_insert_with(|| Arc::new(build(self.highest))));
        self.add(cells, Primitive::Automaton(automaton));
    }

    fn is_full(&self) -> bool {
        self.cells_named > MOST_CELLS
    }
}
