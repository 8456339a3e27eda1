//! Turns a formula into an automaton by way of decision diagrams, one for each gate.
//!
//! A diagram asks for the variables in order, and its leaves are numbers. Equal parts are shared,
//! so a long sum needs a node for each partial total and not one for each filling.

use foldhash::HashMap;

use super::operation::Known;
use super::{Formula, Gate, Operation, Value, meaning};
use crate::base::{Digit, Digits};
use crate::constraints::Automaton;

/// Combining diagrams recurses once for each variable.
const MOST_VARIABLES: usize = 256;
/// An equation whose automaton may have more edges is left to the diagrams, which have no dead ends.
const MOST_TOTALS: usize = 10_000;
/// The level of a leaf, below every variable.
const LEAF: u32 = u32::MAX;

/// The table of results keeps so much room from gate to gate, as clearing more takes long.
const USUAL_RESULTS: usize = 400;

type NodeId = u32;

#[derive(Clone, Copy)]
struct Node {
    level: u32,
    /// Where its children start, one for each symbol; for a leaf, the index of its value.
    start: u32,
    known: Known,
}

#[derive(Default)]
struct Diagrams<'a> {
    symbols: &'a [u8],
    nodes: Vec<Node>,
    children: Vec<NodeId>,
    values: Vec<Value>,
    leaves: HashMap<Option<(i128, i128)>, NodeId>,
    /// The leaves of the first few integers, which are nearly all.
    integers: [Option<NodeId>; 32],
    /// By the level and then the children.
    branches: HashMap<Box<[u32]>, NodeId>,
    /// The results of the operation under way.
    results: HashMap<[NodeId; 3], NodeId>,
    work_left: usize,
}

impl Formula {
    /// Accepts the symbols that make it true. `None` if that takes more than `work`, which is
    /// reduced by the work done: one unit for each edge of a diagram.
    pub fn automaton(&self, work: &mut usize) -> Option<Automaton> {
        if self.symbols.len() > MOST_VARIABLES {
            return None;
        }
        if let Some(automaton) = self.running_total(work) {
            return Some(automaton);
        }
        let mut diagrams = Diagrams {
            symbols: &self.symbols,
            work_left: *work,
            ..Diagrams::default()
        };
        let root = diagrams.of_gates(&self.gates);
        *work = diagrams.work_left;
        Some(diagrams.automaton(root?))
    }

    /// An equation with small weights needs no diagram: a state is the total that is left.
    fn running_total(&self, work: &mut usize) -> Option<Automaton> {
        let (weights, total) = self.equation()?;
        // By level, the least and the most that the variables from there on can add.
        let mut rests = vec![[0; 2]; weights.len() + 1];
        let mut edges = 0;
        for (level, &weight) in weights.iter().enumerate().rev() {
            let (symbols, [least, most]) = (i64::from(self.symbols[level]), rests[level + 1]);
            let ends = [weight, weight * symbols];
            rests[level] = [least + ends[0].min(ends[1]), most + ends[0].max(ends[1])];
            edges += (most - least + 1) * symbols;
        }
        *work = work.checked_sub(
            usize::try_from(edges)
                .ok()
                .filter(|&edges| edges < MOST_TOTALS)?,
        )?;
        let step = |(level, left): (usize, i64), symbol| {
            let left = left - weights.get(level)? * i64::from(symbol);
            let [least, most] = rests[level + 1];
            (symbol <= self.symbols[level] && (least..=most).contains(&left))
                .then_some((level + 1, left))
        };
        let (most, end) = (*self.symbols.iter().max()?, weights.len());
        Some(Automaton::explore(most, (0, total), step, |(level, _)| {
            level == end
        }))
    }
}

impl Diagrams<'_> {
    fn of_gates(&mut self, gates: &[Gate]) -> Option<NodeId> {
        let mut roots: Vec<NodeId> = Vec::with_capacity(gates.len());
        for gate in gates {
            roots.push(match gate {
                Gate::Constant(value) => self.leaf(*value),
                Gate::Input(variable, meanings) => {
                    let leaves = meanings.iter().map(|&number| self.leaf(meaning(number)));
                    let key = Vec::from_iter([variable.index() as u32].into_iter().chain(leaves));
                    self.branch(&key)
                }
                Gate::Apply(operation, operands) => {
                    self.results.clear();
                    self.results.shrink_to(USUAL_RESULTS);
                    self.apply(*operation, operands.map(|wire| roots[wire.index()]))?
                }
            });
        }
        roots.pop()
    }

    #[inline]
    fn apply(&mut self, operation: Operation, operands: [NodeId; 3]) -> Option<NodeId> {
        let node = |operand: usize| self.nodes[operands[operand] as usize];
        let (a, b, c) = (node(0), node(1), node(2));
        if let Some(only) = operation.shortcut(a.known, b.known) {
            return Some(operands[only]);
        }
        let level = a.level.min(b.level).min(c.level);
        if level == LEAF {
            let value = |leaf: Node| self.values[leaf.start as usize];
            return Some(self.leaf(operation.apply([value(a), value(b), value(c)])));
        }
        match self.results.get(&operands) {
            Some(&result) => Some(result),
            None => self.apply_below(operation, operands, level),
        }
    }

    fn apply_below(
        &mut self,
        operation: Operation,
        operands @ [a, b, c]: [NodeId; 3],
        level: u32,
    ) -> Option<NodeId> {
        let symbols = self.symbols[level as usize];
        self.work_left = self.work_left.checked_sub(symbols.into())?;
        let (mut key, mut previous) = ([level; Digits::MAX as usize + 1], None);
        for symbol in 1..=symbols {
            let child = |id| self.child(id, level, symbol);
            let (children, at) = ([child(a), child(b), child(c)], usize::from(symbol));
            key[at] = match previous.replace(children) == Some(children) {
                true => key[at - 1],
                false => self.apply(operation, children)?,
            };
        }
        let result = self.branch(&key[..=symbols.into()]);
        self.results.insert(operands, result);
        Some(result)
    }

    /// What is left of a diagram once the variable at `level` has this symbol.
    fn child(&self, id: NodeId, level: u32, symbol: Digit) -> NodeId {
        let node = self.nodes[id as usize];
        match node.level == level {
            true => self.children[node.start as usize + usize::from(symbol) - 1],
            false => id,
        }
    }

    fn leaf(&mut self, value: Value) -> NodeId {
        let add = || {
            self.nodes.push(Node {
                level: LEAF,
                start: self.values.len() as u32,
                known: Known::of(value),
            });
            self.values.push(value);
            self.nodes.len() as NodeId - 1
        };
        match value.map(|number| number.into_raw()) {
            Some((small @ 0..32, 1)) => *self.integers[small as usize].get_or_insert_with(add),
            key => *self.leaves.entry(key).or_insert_with(add),
        }
    }

    /// `key` is a level and then the children.
    fn branch(&mut self, key: &[u32]) -> NodeId {
        let (level, children) = (key[0], &key[1..]);
        if children.iter().all(|&child| child == children[0]) {
            return children[0];
        }
        if let Some(&id) = self.branches.get(key) {
            return id;
        }
        let (id, start) = (self.nodes.len() as NodeId, self.children.len() as u32);
        self.children.extend(children);
        let known = Known::Nothing;
        self.nodes.push(Node {
            level,
            start,
            known,
        });
        self.branches.insert(key.into(), id);
        id
    }

    /// A state is a node and the level that it is met at, since a diagram may skip levels.
    fn automaton(&self, root: NodeId) -> Automaton {
        let is_alive = |id| !matches!(self.nodes[id as usize].known, Known::Absent | Known::Zero);
        let step = |(level, id): (u32, NodeId), symbol| {
            let symbols = *self.symbols.get(level as usize)?;
            let child = (symbol <= symbols).then(|| self.child(id, level, symbol))?;
            is_alive(child).then_some((level + 1, child))
        };
        let accepts = |(level, id)| level as usize == self.symbols.len() && is_alive(id);
        let most = self.symbols.iter().copied().max().unwrap_or(0);
        Automaton::explore(most, (0, root), step, accepts)
    }
}
