//! Builds a circuit. Equal gates are one gate, and a gate whose value is sure is a constant.

use foldhash::HashMap;

use super::operation::Known;
use super::size::Size;
use super::{Bounds, Gate, Meanings, Operation, Value, Wire};
use crate::base::{Cell, Digits};
use crate::expression::Number;

/// Most circuits have fewer gates, and most constants are below this.
const USUAL_SIZE: usize = 64;

/// A limit that a circuit has passed. Its gates mean nothing from then on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Excess {
    Steps,
    Number,
}

#[derive(Clone, Debug)]
pub struct Circuit {
    pub(super) gates: Vec<Gate>,
    bounds: Vec<Bounds>,
    known: Vec<Known>,
    pub(super) sizes: Vec<Size>,
    wires: HashMap<Gate, Wire>,
    /// The constants from 0 up that it has so far.
    integers: [Option<Wire>; USUAL_SIZE],
    pub steps_left: usize,
    pub excess: Option<Excess>,
}

impl Circuit {
    /// It may take so many steps, of which asking for a gate is one.
    pub fn new(steps: usize) -> Self {
        let mut circuit = Self {
            gates: Vec::with_capacity(USUAL_SIZE),
            bounds: Vec::with_capacity(USUAL_SIZE),
            known: Vec::with_capacity(USUAL_SIZE),
            sizes: Vec::with_capacity(USUAL_SIZE),
            wires: HashMap::with_capacity_and_hasher(USUAL_SIZE, Default::default()),
            integers: [None; USUAL_SIZE],
            steps_left: steps,
            excess: None,
        };
        circuit.constant(None);
        circuit.integer(0);
        circuit.integer(1);
        circuit
    }

    pub fn gate(&self, wire: Wire) -> &Gate {
        &self.gates[wire.index()]
    }

    /// The least and the most that it can be, unless it is always absent.
    pub fn range(&self, wire: Wire) -> Option<[Number; 2]> {
        self.bounds[wire.index()].range
    }

    pub fn known(&self, wire: Wire) -> Option<Value> {
        self.bounds[wire.index()].known()
    }

    /// False once a limit has been passed.
    pub fn spend(&mut self, steps: usize) -> bool {
        match self.steps_left.checked_sub(steps) {
            Some(left) => self.steps_left = left,
            None => self.excess = self.excess.or(Some(Excess::Steps)),
        }
        self.excess.is_none()
    }

    pub fn constant(&mut self, value: Value) -> Wire {
        let index = match value.map(Number::into_raw) {
            Some((integer @ 0.., 1)) if integer < USUAL_SIZE as i128 => Some(integer as usize),
            _ => None,
        };
        if let Some(wire) = index.and_then(|index| self.integers[index]) {
            return wire;
        }
        let wire = self.add(
            Gate::Constant(value),
            Bounds::exactly(value),
            Size::of(value),
        );
        if let Some(index) = index {
            self.integers[index] = Some(wire);
        }
        wire
    }

    pub fn integer(&mut self, integer: i128) -> Wire {
        self.constant(Some(Number::from_integer(integer)))
    }

    pub fn input(&mut self, variable: Cell, meanings: &Meanings) -> Wire {
        let gate = Gate::Input(variable, meanings.clone());
        if let Some(&wire) = self.wires.get(&gate) {
            return wire;
        }
        let bounds = Bounds::of_symbols(Digits::up_to(Digits::MAX), meanings);
        let largest = meanings.iter().flatten().map(|n| n.unsigned_abs()).max();
        self.add(gate, bounds, Size::integer(largest.unwrap_or(0).into()))
    }

    pub fn unary(&mut self, operation: Operation, operand: Wire) -> Wire {
        if operation == Operation::IsInteger && self.sizes[operand.index()].is_integer() {
            return self.unary(Operation::Defined, operand);
        }
        self.apply(operation, [operand, Wire::ZERO, Wire::ZERO])
    }

    pub fn binary(&mut self, operation: Operation, first: Wire, second: Wire) -> Wire {
        self.apply(operation, [first, second, Wire::ZERO])
    }

    pub fn not(&mut self, condition: Wire) -> Wire {
        self.unary(Operation::Not, condition)
    }

    pub fn and(&mut self, first: Wire, second: Wire) -> Wire {
        let (first, second) = (self.truth(first), self.truth(second));
        self.binary(Operation::And, first, second)
    }

    pub fn or(&mut self, first: Wire, second: Wire) -> Wire {
        let (first, second) = (self.truth(first), self.truth(second));
        self.binary(Operation::Or, first, second)
    }

    /// The condition, but false where it is absent.
    pub fn truth(&mut self, condition: Wire) -> Wire {
        self.binary(Operation::Otherwise, condition, Wire::FALSE)
    }

    /// Joins operands two by two, so that no gate stands on a long chain of others.
    pub fn fold(&mut self, operation: Operation, operands: &[Wire], neutral: Wire) -> Wire {
        match operands {
            [] => neutral,
            [only] => *only,
            _ => {
                let (first, second) = operands.split_at(operands.len() / 2);
                let [first, second] =
                    [first, second].map(|half| self.fold(operation, half, neutral));
                self.binary(operation, first, second)
            }
        }
    }

    pub fn choose(&mut self, condition: Wire, if_so: Wire, if_not: Wire) -> Wire {
        match if_so == if_not {
            true => if_so,
            false => self.apply(Operation::If, [condition, if_so, if_not]),
        }
    }

    pub(super) fn apply(&mut self, operation: Operation, operands: [Wire; 3]) -> Wire {
        if !self.spend(1) {
            return Wire::ABSENT;
        }
        let [a, b, c] = operands.map(Wire::index);
        if let Some(only) = operation.shortcut(self.known[a], self.known[b]) {
            return operands[only];
        }
        let bounds = [&self.bounds[a], &self.bounds[b], &self.bounds[c]];
        match operation {
            Operation::Otherwise if !bounds[0].may_be_absent => return operands[0],
            Operation::Defined if !bounds[0].may_be_absent => return Wire::TRUE,
            Operation::Not if operands[0] == Wire::TRUE => return Wire::FALSE,
            _ => {}
        }
        let sizes = [self.sizes[a], self.sizes[b], self.sizes[c]];
        let Some(size) = Size::after(operation, sizes, bounds[1]) else {
            self.excess = Some(Excess::Number);
            return Wire::ABSENT;
        };
        let bounds = Bounds::after(operation, bounds, size.numerator as i128);
        match bounds.known() {
            Some(value) => self.constant(value),
            None => self.add(Gate::Apply(operation, operands), bounds, size),
        }
    }

    fn add(&mut self, gate: Gate, bounds: Bounds, size: Size) -> Wire {
        *self.wires.entry(gate).or_insert_with_key(|gate| {
            self.gates.push(gate.clone());
            self.known
                .push(bounds.known().map_or(Known::Nothing, Known::of));
            self.bounds.push(bounds);
            self.sizes.push(size);
            Wire(self.gates.len() as u32 - 1)
        })
    }
}
