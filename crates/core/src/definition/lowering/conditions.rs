//! Lowers a compiled condition to the most specific primitives that fit its parts.

use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::Lowering;
use crate::base::{Cell, Digits};
use crate::constraints::circuit::{Formula, Gate, Operation, Wire};
use crate::constraints::{Automaton, Method, PairTable, Primitive, Scratch};
use crate::definition::compile::Compiler;

/// The edges that the decision diagrams of one formula may have, and those of a whole puzzle.
const MOST_WORK: usize = 600_000;
const MOST_WORK_IN_ALL: usize = 10_000_000;
/// What each formula gets even so.
const LEAST_WORK: usize = 2000;
/// An automaton with more edges narrows more slowly than its formula does.
const MOST_EDGES: usize = 40_000;
/// Cases are split within cases only so often.
const DEEPEST_CASES: usize = 4;

/// A wire, and whether it must be true or false.
type Demand = (Wire, bool);

/// The primitive of each formula so far, unless it is too large for an automaton.
#[derive(Default)]
pub(super) struct Shapes {
    known: HashMap<Formula, Option<Primitive>>,
    work: usize,
}

impl Lowering<'_> {
    /// Each of the conditions holds.
    pub fn require(&mut self, compiler: &mut Compiler, conditions: &[Wire]) {
        let demands = conditions.iter().map(|&wire| (wire, true));
        self.require_all(compiler, demands.collect(), 0);
    }

    fn require_all(&mut self, compiler: &mut Compiler, demands: Vec<Demand>, depth: usize) {
        let mut others = Vec::new();
        // A rule's sums come first, so that none is taken for part of the constraint before it.
        for (wire, holds) in parts(compiler, demands, true) {
            if let Some(cells) = compiler.differing.get(&wire).filter(|_| holds) {
                others.push(Part::Distinct(cells.clone()));
            } else if self.can_go_on() {
                let condition = if holds {
                    wire
                } else {
                    compiler.circuit.not(wire)
                };
                let (formula, cells) = compiler.circuit.formula(condition);
                self.gates += formula.gate_count();
                if let Some(on_cells) = self.settle(compiler, &formula, &cells) {
                    self.require_all(compiler, vec![(on_cells, true)], depth);
                    continue;
                }
                if !self.are_cells(&cells) && formula.total().is_some() {
                    let key = (self.rule, cells.clone());
                    self.lowered.totals.insert(key, formula.clone());
                }
                let equation = formula.equation();
                let fewest = if self.digits.is_plain() && self.are_cells(&cells) {
                    2
                } else {
                    3
                };
                let is_sum = equation.is_some() && cells.len() >= fewest;
                if let Some((weights, total)) =
                    equation.filter(|_| is_sum || !self.digits.is_plain())
                {
                    self.add_equation(&cells, weights, total);
                }
                if !is_sum || !self.digits.is_plain() {
                    others.push(Part::Formula((wire, holds), formula, cells, is_sum));
                }
            }
        }
        for part in others {
            match part {
                Part::Distinct(variables) => self.add_distinct(variables),
                Part::Formula(..) if !self.can_go_on() => break,
                Part::Formula(demand, formula, cells, is_sum) => {
                    self.traits.is_symbol_sum = is_sum;
                    match self.shape(&formula, &cells) {
                        Some(primitive) => self.add_small(&cells, primitive),
                        None => self.add_large(compiler, demand, formula, &cells, depth),
                    }
                    self.traits.is_symbol_sum = false;
                }
            }
        }
        if compiler.circuit.excess.is_some() {
            self.note_too_large();
        }
    }

    /// The techniques take a symbol for its number, so other digit sets keep their sums apart.
    fn add_equation(&mut self, cells: &[Cell], weights: Vec<i64>, total: i64) {
        let (terms, stated) = (
            cells.iter().copied().zip(weights),
            self.lowered.constraints.len(),
        );
        if !self.digits.is_plain() {
            self.sum_of_symbols(terms, total);
            let sums = self.lowered.constraints.drain(stated..);
            self.lowered.symbol_sums.extend(sums);
        } else {
            self.read_by(Method::Sum, |out| out.sum_of_symbols(terms, total));
        }
    }

    /// The cells among them are also stated apart, for the techniques that read only cells.
    fn add_distinct(&mut self, mut variables: Vec<Cell>) {
        if !self.are_cells(&variables) {
            self.add(&variables, Primitive::Distinct);
            variables.retain(|&variable| self.are_cells(&[variable]));
        }
        if variables.len() > 1 {
            self.add(&variables, Primitive::Distinct);
        }
    }

    fn shape(&mut self, formula: &Formula, cells: &[Cell]) -> Option<Primitive> {
        let shapes = &mut self.shapes;
        let known = shapes.known.get(formula).cloned().unwrap_or_else(|| {
            let left = MOST_WORK_IN_ALL.saturating_sub(shapes.work);
            let allowed = left.clamp(LEAST_WORK, MOST_WORK);
            let mut unused = allowed;
            let automaton = formula.automaton(&mut unused);
            shapes.work += allowed - unused;
            let small = automaton.filter(|automaton| automaton.cost(0) <= MOST_EDGES);
            let primitive = small.map(|automaton| Primitive::Automaton(automaton.into()));
            shapes.known.insert(formula.clone(), primitive.clone());
            primitive
        });
        match known? {
            Primitive::Automaton(automaton) if cells.len() == 2 && self.are_cells(cells) => {
                Some(Primitive::Pair(self.pair_table(&automaton)))
            }
            primitive => Some(primitive),
        }
    }

    fn pair_table(&mut self, automaton: &Arc<Automaton>) -> Arc<PairTable> {
        let build = || PairTable::of_symbols(self.digits, |a, b| automaton.accepts(&[a, b])).into();
        let tables = &mut self.tables_of_automata;
        Arc::clone(tables.entry(Arc::as_ptr(automaton)).or_insert_with(build))
    }

    /// What a settled variable says of one cell stays a constraint, so that a step states it.
    fn add_small(&mut self, cells: &[Cell], primitive: Primitive) {
        let is_news = (self.constants.get(&self.rule)).is_some_and(|read| !read.is_empty());
        if cells.len() > 1 || !self.are_cells(cells) || is_news && cells.len() == 1 {
            return self.add(cells, primitive);
        }
        let mut left = vec![Digits::up_to(self.highest); cells.len()];
        match primitive.narrow(&mut left, &mut Scratch::default()) {
            Some(_) => self.restrict(cells, left.into_iter().collect()),
            None => self.contradiction(),
        }
    }

    fn add_large(
        &mut self,
        compiler: &mut Compiler,
        demand: Demand,
        formula: Formula,
        cells: &[Cell],
        depth: usize,
    ) {
        let cases = cases(compiler, demand);
        if cases.len() < 2 || depth == DEEPEST_CASES {
            return self.add(cells, Primitive::Predicate(formula.into()));
        }
        let lower = |case| self.capture(|out| out.require_all(compiler, case, depth + 1));
        let cases = cases.into_iter().map(lower).collect();
        self.any_of(cases);
    }
}

enum Part {
    Distinct(Vec<Cell>),
    /// The last says whether a sum of symbols states it too.
    Formula(Demand, Formula, Vec<Cell>, bool),
}

/// Takes demands apart, in order: at each `and` if all must hold, and else at each `or`.
fn parts(compiler: &Compiler, mut waiting: Vec<Demand>, are_all_needed: bool) -> Vec<Demand> {
    waiting.reverse();
    let (mut parts, mut seen) = (Vec::new(), HashSet::default());
    while let Some((wire, holds)) = waiting.pop() {
        let joint = match holds == are_all_needed {
            true => Operation::And,
            false => Operation::Or,
        };
        match *compiler.circuit.gate(wire) {
            _ if !seen.insert((wire, holds)) => {}
            _ if holds && compiler.differing.contains_key(&wire) => parts.push((wire, holds)),
            Gate::Apply(Operation::Not, [inner, ..]) => waiting.push((inner, !holds)),
            Gate::Apply(operation, [first, second, _]) if operation == joint => {
                waiting.extend([(second, holds), (first, holds)]);
            }
            _ => parts.push((wire, holds)),
        }
    }
    parts
}

/// The ways to meet a demand, each a list of demands.
fn cases(compiler: &Compiler, (wire, holds): Demand) -> Vec<Vec<Demand>> {
    if let Gate::Apply(Operation::If, [condition, if_so, if_not]) = *compiler.circuit.gate(wire) {
        let case = |is_so, consequence| vec![(condition, is_so), (consequence, holds)];
        return vec![case(true, if_so), case(false, if_not)];
    }
    let options = parts(compiler, vec![(wire, holds)], false).into_iter();
    options.map(|demand| vec![demand]).collect()
}
