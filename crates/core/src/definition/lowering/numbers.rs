//! Arithmetic on cells whose symbols are not their numbers: other digit sets, and values.

use super::Lowering;
use crate::base::{Cell, Error};
use crate::constraints::circuit::{Operation, Wire};
use crate::definition::compile::{Compiler, Term};
use crate::expression::Expression;

impl Lowering<'_> {
    /// Whether the rule counts each cell as its symbol, as the primitives do.
    pub fn is_plain(&self) -> bool {
        self.digits.is_plain() && !self.is_on_values
    }

    /// Lowers a rule that reads the values of its `cells`, or else one that reads digits.
    pub(crate) fn reading(
        &mut self,
        reads_values: bool,
        cells: impl FnOnce() -> Vec<Cell>,
        lower: impl FnOnce(&mut Self),
    ) {
        let cells = (self.has_values && reads_values)
            .then(cells)
            .unwrap_or_default();
        self.is_on_values = !cells.iter().all(|&cell| self.counts_as_digit(cell));
        if !self.is_plain() {
            self.traits = self.traits.without_arithmetic();
        }
        lower(self);
        // An absent value fails the clue, even where nothing else reads it.
        if std::mem::take(&mut self.is_on_values) {
            let mut compiler = self.compiler();
            let values: Result<Vec<Wire>, Error> =
                cells.iter().map(|&cell| compiler.value(cell)).collect();
            let is_defined = |value| compiler.circuit.unary(Operation::Defined, value);
            let conditions = Vec::from_iter(values.into_iter().flatten().map(is_defined));
            self.require(&mut compiler, &conditions);
        }
    }

    /// An expression holds, in which `c` lists what the cells count as.
    pub fn arithmetic(&mut self, cells: &[Cell], holds: &str) {
        self.on_numbers(cells, |compiler, numbers| {
            let expression = Expression::parse(holds)?;
            compiler.bind("c", Term::of_all(numbers.into_iter().map(Term::Number)));
            compiler.compile(&expression, &expression.tree, &[])
        });
    }

    pub(super) fn sum_of_numbers(&mut self, terms: &[(Cell, i64)], total: i64) {
        let cells = Vec::from_iter(terms.iter().map(|&(cell, _)| cell));
        self.on_numbers(&cells, |Compiler { circuit, .. }, numbers| {
            let mut sum = Wire::ZERO;
            for (number, &(_, weight)) in numbers.into_iter().zip(terms) {
                let weight = circuit.integer(weight.into());
                let term = circuit.binary(Operation::Multiply, weight, number);
                sum = circuit.binary(Operation::Add, sum, term);
            }
            let total = circuit.integer(total.into());
            Ok(circuit.binary(Operation::Equal, sum, total))
        });
    }

    /// A condition holds of what the cells count as.
    pub fn on_numbers(
        &mut self,
        cells: &[Cell],
        condition: impl FnOnce(&mut Compiler, Vec<Wire>) -> Result<Wire, Error>,
    ) {
        if !self.can_go_on() {
            return;
        }
        let mut compiler = self.inputs.compiler();
        let number = |&cell: &Cell| match self.is_on_values {
            true => compiler.value(cell),
            false => Ok(compiler.digit(cell)),
        };
        let numbers: Result<Vec<Wire>, Error> = cells.iter().map(number).collect();
        match numbers.and_then(|numbers| condition(&mut compiler, numbers)) {
            Ok(holds) => self.require(&mut compiler, &[holds]),
            Err(_) => self.note_too_large(),
        }
    }
}
