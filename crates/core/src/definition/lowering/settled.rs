//! Hidden values that a solver has found out, read as constants.

use super::Lowering;
use super::conditions::Shapes;
use crate::base::{Cell, Digit};
use crate::constraints::Variables;
use crate::constraints::circuit::{Formula, Wire};
use crate::definition::Layout;
use crate::definition::compile::Compiler;

/// What a solver has found out about hidden variables, and the work that its models share.
#[derive(Default)]
pub struct Knowledge {
    /// Variables, each with a symbol that it has lost.
    pub ruled_out: Vec<(Cell, Digit)>,
    shapes: Shapes,
}

impl Knowledge {
    pub(crate) fn variables(&self, layout: &dyn Layout) -> Variables {
        let mut variables = layout.variables();
        variables.settle(&self.ruled_out);
        variables
    }
}

impl Lowering<'_> {
    /// Before any rule is lowered. [`Self::leave`] hands back what it borrows.
    pub(crate) fn take_up(&mut self, knowledge: &mut Knowledge) {
        self.inputs.use_variables(knowledge.variables(self.layout));
        self.shapes = std::mem::take(&mut knowledge.shapes);
    }

    pub(crate) fn leave(&mut self, knowledge: &mut Knowledge) {
        knowledge.shapes = std::mem::take(&mut self.shapes);
    }

    /// The formula on its cells alone, if it has hidden variables and all of them are settled.
    fn on_cells(&self, compiler: &mut Compiler, formula: &Formula, read: &[Cell]) -> Option<Wire> {
        (!self.are_cells(read)).then_some(())?;
        let variables = self.variables();
        let symbol = |&id: &Cell| {
            variables
                .get(id)
                .map_or(Some(None), |one| one.settled.map(Some))
        };
        let symbols = Option::<Vec<_>>::from_iter(read.iter().map(symbol))?;
        Some(compiler.circuit.copy(formula, read, &symbols))
    }

    /// [`Self::on_cells`] for a part of the rule, with a note of what it has read.
    pub(super) fn settle(
        &mut self,
        compiler: &mut Compiler,
        formula: &Formula,
        read: &[Cell],
    ) -> Option<Wire> {
        let (wire, area) = (
            self.on_cells(compiler, formula, read),
            self.topology.board.area(),
        );
        if !self.are_cells(read) {
            let constants = read
                .iter()
                .filter(|id| wire.is_some() && id.index() >= area);
            self.constants
                .entry(self.rule)
                .or_default()
                .extend(constants.copied());
        }
        wire
    }

    /// Whether the cell is known to count as its digit.
    pub(super) fn counts_as_digit(&self, cell: Cell) -> bool {
        if self.inputs.value_rule(cell).is_none() {
            return true;
        }
        let mut compiler = self.compiler();
        compiler.value(cell).is_ok_and(|value| {
            let (formula, read) = compiler.circuit.formula(value);
            self.on_cells(&mut compiler, &formula, &read) == Some(compiler.digit(cell))
        })
    }
}
