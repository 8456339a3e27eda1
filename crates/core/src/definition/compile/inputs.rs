//! What an expression reads: digits, values, unknowns, layers and the places of cells.

use std::cell::OnceCell;
use std::rc::Rc;
use std::sync::Arc;

use super::{Compiler, Term};
use crate::base::{Board, Cell, Error};
use crate::constraints::Variables;
use crate::constraints::circuit::{Meanings, Operation, Wire};
use crate::definition::Layout;
use crate::expression::{Expression, Type};

/// For all of a puzzle's expressions together.
const MOST_STEPS: usize = 1_000_000;

/// The cells that a name stands for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Cell(Cell),
    List(Vec<Cell>),
    Lists(Vec<Vec<Cell>>),
}

impl Argument {
    pub fn lists(&self) -> Vec<&[Cell]> {
        match self {
            Self::Cell(cell) => vec![std::slice::from_ref(cell)],
            Self::List(cells) => vec![cells],
            Self::Lists(lists) => lists.iter().map(Vec::as_slice).collect(),
        }
    }

    pub fn type_of(&self) -> Type {
        match self {
            Self::Cell(_) => Type::CELL,
            Self::List(_) => Type::CELL.list(),
            Self::Lists(_) => Type::CELL.list().list(),
        }
    }
}

/// What a cell counts as: an expression, and the cell's name in it.
pub type ValueRule<'a> = (&'a Expression, &'a str);

/// One puzzle's. Each table is built when it is first read.
pub struct Inputs<'a> {
    pub(super) board: Board,
    pub(super) steps_left: std::cell::Cell<usize>,
    layout: &'a dyn Layout,
    pub(super) digits: Meanings,
    variables: OnceCell<Arc<Variables>>,
    boxes: OnceCell<Vec<Option<usize>>>,
    values: OnceCell<Vec<Option<ValueRule<'a>>>>,
}

impl<'a> Inputs<'a> {
    pub fn new(layout: &'a dyn Layout) -> Rc<Self> {
        let digits = layout.digit_set().all();
        Rc::new(Self {
            board: layout.geometry().board,
            steps_left: MOST_STEPS.into(),
            layout,
            digits: digits.map(|number| Some(number.into())).collect(),
            variables: OnceCell::new(),
            boxes: OnceCell::new(),
            values: OnceCell::new(),
        })
    }

    pub fn compiler(self: &Rc<Self>) -> Compiler<'a> {
        Compiler::new(Rc::clone(self))
    }

    pub fn variables(&self) -> &Arc<Variables> {
        self.variables
            .get_or_init(|| self.layout.variables().into())
    }

    /// In place of the layout's own, before anything is compiled.
    pub fn use_variables(&self, variables: Variables) {
        self.variables.get_or_init(|| variables.into());
    }

    /// `None` if the cell counts as its digit.
    pub fn value_rule(&self, cell: Cell) -> Option<ValueRule<'a>> {
        self.values.get_or_init(|| self.layout.value_rules())[cell]
    }

    pub(super) fn box_of(&self, cell: Cell) -> Option<usize> {
        self.boxes.get_or_init(|| self.layout.box_indices())[cell]
    }
}

impl Compiler<'_> {
    pub fn argument(&mut self, argument: &Argument) -> Term {
        let mut list = |cells: &[Cell]| Term::of_all(cells.iter().map(|&cell| self.cell(cell)));
        match argument {
            Argument::List(cells) => list(cells),
            Argument::Lists(lists) => Term::of_all(lists.iter().map(|cells| list(cells))),
            Argument::Cell(cell) => self.cell(*cell),
        }
    }

    fn cell(&mut self, cell: Cell) -> Term {
        Term::Cell(self.digit(cell), [(Wire::TRUE, cell)].into())
    }

    pub fn digit(&mut self, cell: Cell) -> Wire {
        self.circuit.spend(1);
        self.circuit.input(cell, &self.inputs.digits)
    }

    /// What the cell counts as. It must be asked for before any name is bound.
    pub fn value(&mut self, cell: Cell) -> Result<Wire, Error> {
        match self.inputs.value_rule(cell) {
            Some((value, name)) => {
                self.compile(value, &value.tree, &[(name, Argument::Cell(cell))])
            }
            None => Ok(self.digit(cell)),
        }
    }

    pub fn layer(&mut self, name: &str, cell: Cell) -> Wire {
        let variables = self.inputs.variables();
        variables
            .in_layer(name, cell)
            .map_or(Wire::ABSENT, |variable| {
                self.circuit.input(variable, &variables[variable].meanings)
            })
    }

    /// 1 if the cells lie in one region, 0 if in two, and absent if either lies in none.
    pub fn same_region(&mut self, a: Cell, b: Cell) -> Wire {
        let variables = self.inputs.variables();
        if let Some(link) = variables.link(a, b) {
            return self.circuit.input(link, &variables[link].meanings);
        }
        match [a, b].map(|cell| self.layer(Variables::REGION, cell)) {
            labels if labels.contains(&Wire::ABSENT) => Wire::ABSENT,
            _ if a == b => Wire::ONE,
            [first, second] => self.circuit.binary(Operation::Equal, first, second),
        }
    }

    /// An unknown in several parts is absent unless just one of them has a value.
    pub(super) fn unknown(&mut self, name: &str) -> Wire {
        let (circuit, variables) = (&mut self.circuit, self.inputs.variables());
        let (mut value, mut values) = (Wire::ABSENT, Wire::ZERO);
        for variable in variables
            .named(name)
            .into_iter()
            .flat_map(|one| one.parts())
        {
            let part = circuit.input(variable, &variables[variable].meanings);
            let has_value = circuit.unary(Operation::Defined, part);
            value = circuit.binary(Operation::Otherwise, value, part);
            values = circuit.binary(Operation::Add, values, has_value);
        }
        let has_one = circuit.binary(Operation::Equal, values, Wire::ONE);
        circuit.choose(has_one, value, Wire::ABSENT)
    }
}
