//! One condition cut out of a circuit, with its variables numbered from 0.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::{Circuit, Gate, Meanings, Operation, Wire};
use crate::base::{Cell, Digit};

/// No weight or total of an equation is larger, so that techniques can add up many of them.
const LARGEST_WEIGHT: i128 = 1_000_000;

/// Conditions of one shape on different cells have equal formulas.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    /// The last is the condition.
    pub(in crate::constraints) gates: Vec<Gate>,
    /// For each gate, a size that its number cannot pass.
    pub(in crate::constraints) limits: Vec<i128>,
    /// For each variable, how many symbols it has.
    pub symbols: Vec<u8>,
}

impl Circuit {
    /// The formula of a condition, and its variables in the order that it first reads them.
    pub fn formula(&self, condition: Wire) -> (Formula, Vec<Cell>) {
        let mut formula = Formula {
            gates: Vec::new(),
            limits: Vec::new(),
            symbols: Vec::new(),
        };
        let mut variables = Vec::new();
        let mut copies: HashMap<Wire, Wire> =
            HashMap::with_capacity_and_hasher(32, Default::default());
        let mut waiting = vec![condition];
        while let Some(&wire) = waiting.last() {
            let copy = match self.gate(wire) {
                Gate::Constant(value) => Gate::Constant(*value),
                Gate::Input(variable, meanings) => {
                    variables.push(*variable);
                    formula.symbols.push(meanings.len() as u8);
                    Gate::Input(Cell::new(variables.len() - 1), meanings.clone())
                }
                Gate::Apply(operation, operands) => {
                    if let Some(&next) = operands.iter().find(|wire| !copies.contains_key(wire)) {
                        waiting.push(next);
                        continue;
                    }
                    Gate::Apply(*operation, operands.map(|operand| copies[&operand]))
                }
            };
            copies.insert(wire, Wire(formula.gates.len() as u32));
            formula.gates.push(copy);
            formula
                .limits
                .push(self.sizes[wire.index()].numerator as i128);
            waiting.pop();
        }
        (formula, variables)
    }

    /// The formula laid on `variables`, of which those that have a symbol are constants.
    pub fn copy(
        &mut self,
        formula: &Formula,
        variables: &[Cell],
        symbols: &[Option<Digit>],
    ) -> Wire {
        let mut copies: Vec<Wire> = Vec::with_capacity(formula.gates.len());
        for gate in &formula.gates {
            copies.push(match gate {
                Gate::Constant(value) => self.constant(*value),
                Gate::Input(place, meanings) => match symbols[*place] {
                    Some(symbol) => {
                        self.constant(super::meaning(meanings[usize::from(symbol) - 1]))
                    }
                    None => self.input(variables[*place], meanings),
                },
                Gate::Apply(operation, operands) => {
                    self.apply(*operation, operands.map(|wire| copies[wire.index()]))
                }
            });
        }
        copies.pop().unwrap_or(Wire::ABSENT)
    }
}

impl Formula {
    pub fn gate_count(&self) -> usize {
        self.gates.len()
    }

    /// The weight of each variable's symbol and their total, if it is just such an equation.
    pub fn equation(&self) -> Option<(Vec<i64>, i64)> {
        let &Gate::Apply(Operation::Equal, [left, right, _]) = self.gates.last()? else {
            return None;
        };
        let mut weights = vec![0; self.symbols.len()];
        let mut total = 0;
        // A gate is taken apart only after all that use it, so it is met once.
        let mut factors = BTreeMap::from([(left, 1)]);
        *factors.entry(right).or_insert(0) -= 1;
        while let Some((wire, factor)) = factors.pop_last() {
            match &self.gates[wire.index()] {
                Gate::Constant(_) => total -= factor * self.small_integer(wire)?,
                Gate::Input(variable, meanings) => {
                    let (offset, stride) = progression(meanings)?;
                    weights[*variable] += factor * stride;
                    total -= factor * offset;
                }
                Gate::Apply(operation, operands) => {
                    for (operand, times) in self.summands(*operation, *operands)? {
                        let sum = factors.entry(operand).or_insert(0);
                        *sum = small(*sum + factor * times)?;
                    }
                }
            }
        }
        let sign = if weights.iter().all(|&w| w <= 0) {
            -1
        } else {
            1
        };
        let signed = |number: i128| Some(small(sign * number)? as i64);
        let weights = weights.into_iter().map(signed).collect::<Option<_>>()?;
        Some((weights, signed(total)?))
    }

    fn summands(&self, operation: Operation, [a, b, _]: [Wire; 3]) -> Option<Vec<(Wire, i128)>> {
        let times = |wire, factor| Some(vec![(wire, self.small_integer(factor)?)]);
        match operation {
            Operation::Add => Some(vec![(a, 1), (b, 1)]),
            Operation::Subtract => Some(vec![(a, 1), (b, -1)]),
            Operation::Multiply => times(a, b).or_else(|| times(b, a)),
            _ => None,
        }
    }

    fn small_integer(&self, wire: Wire) -> Option<i128> {
        match self.gates[wire.index()] {
            Gate::Constant(Some(number)) if number.is_integer() => small(*number.numer()),
            _ => None,
        }
    }
}

fn small(number: i128) -> Option<i128> {
    (number.abs() <= LARGEST_WEIGHT).then_some(number)
}

/// The offset and the stride, if symbol s stands for `offset + stride * s`.
fn progression(meanings: &Meanings) -> Option<(i128, i128)> {
    let first = (*meanings.first()?)?;
    let stride = meanings.get(1).map_or(Some(first + 1), |second| *second)? - first;
    let mut each = (0..).zip(meanings.iter());
    each.all(|(steps, &number)| number == Some(first + steps * stride))
        .then(|| ((first - stride).into(), stride.into()))
}
