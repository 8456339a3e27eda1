//! An expression laid on cells, and the board as it sees it.

use std::rc::Rc;

use super::Walk;
use super::facts::Linear;
use super::numbers::Numbers;
use super::value::{Answer, Value};
use crate::condition::{Condition, Test};
use pencilmark_core::base::{Cell, CellSet, DigitSet, Digits};
use pencilmark_core::expression::{Expression, Function, Number};
use pencilmark_core::puzzle::{Argument, Layout, Puzzle, Role, Step, Variable, Variables, sorted};

/// What every expression of one puzzle may read.
#[derive(Debug)]
pub struct Surroundings<'a> {
    puzzle: &'a Puzzle,
    digits: DigitSet,
    variables: Rc<Variables>,
    boxes: Vec<Option<usize>>,
    /// For each position, the expression of its value and its own name there.
    values: Vec<Option<(&'a Expression, &'a str)>>,
}

/// What an expression reads of the cells that it names.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reads {
    Digits,
    Values,
    /// Digits, but of regions only whether two cells that touch lie in one.
    Links,
}

#[derive(Debug)]
pub struct Instance<'a> {
    surroundings: Rc<Surroundings<'a>>,
    holds: Expression,
    arguments: Vec<(&'a str, Argument)>,
    /// Whether the names stand for what their cells count as, and not for the cells.
    reads_values: bool,
    /// All that it can read, in rising order.
    variables: Vec<Cell>,
    /// Roughly the operations that one reading takes.
    pub cost: u64,
}

/// The candidates of an instance's variables; none while it is read for its facts.
#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    instance: &'a Instance<'a>,
    sets: Option<&'a [Digits]>,
}

impl<'a> Surroundings<'a> {
    pub fn new(puzzle: &'a Puzzle, variables: Rc<Variables>) -> Self {
        Self {
            puzzle,
            digits: puzzle.digit_set(),
            variables,
            boxes: puzzle.box_indices(),
            values: puzzle.value_rules(),
        }
    }

    pub fn has_value(&self, cell: Cell) -> bool {
        self.values[cell].is_some()
    }

    /// The cells, and the hidden variables that the expression can read beside them.
    fn add_read(&self, expression: &Expression, cells: &[Cell], read: &mut Vec<Cell>) {
        let hidden = &self.puzzle.hidden;
        read.extend(cells);
        for name in expression.tree.names() {
            if name == Variables::REGION {
                let around = |&cell: &Cell| {
                    self.puzzle
                        .geometry()
                        .around(cell, Step::King)
                        .into_iter()
                        .map(move |other| [cell, other])
                };
                let named = CellSet::from_iter(cells);
                let pairs = cells
                    .iter()
                    .flat_map(around)
                    .filter(|pair| named.contains(pair[1]));
                read.extend(pairs.filter_map(|[a, b]| self.variables.link(a, b)));
            }
            if hidden.layers.contains_key(name)
                || [Variables::REGION, Variables::SHADED].contains(&name)
            {
                read.extend(
                    cells
                        .iter()
                        .filter_map(|&cell| self.variables.in_layer(name, cell)),
                );
            } else if let Some(unknown) = self.variables.named(name) {
                read.extend(unknown.parts());
            }
        }
    }
}

impl<'a> Instance<'a> {
    /// The condition that the expression holds, and then those that it states outright.
    pub fn conditions(
        surroundings: &Rc<Surroundings<'a>>,
        holds: &Expression,
        arguments: Vec<(&'a str, Argument)>,
        reads: Reads,
    ) -> Vec<Condition<'a>> {
        let lists = arguments.iter().flat_map(|(_, argument)| argument.lists());
        let (cells, mut read) = (Vec::from_iter(lists.flatten().copied()), Vec::new());
        let reads_values = reads == Reads::Values;
        surroundings.add_read(holds, &cells, &mut read);
        if reads == Reads::Links {
            read.retain(|&one| {
                surroundings
                    .variables
                    .get(one)
                    .is_none_or(|own| own.role != Role::Region)
            });
        }
        for &cell in cells.iter().filter(|_| reads_values) {
            if let Some((value, _)) = surroundings.values[cell] {
                surroundings.add_read(value, &[cell], &mut read);
            }
        }
        let mut variables = sorted(&read);
        variables.dedup();
        let mut instance = Self {
            surroundings: Rc::clone(surroundings),
            holds: holds.clone(),
            arguments,
            reads_values,
            variables,
            cost: 0,
        };
        let (value, steps) = instance.read(None);
        instance.cost = 200 * (steps + cells.len()) as u64;
        let facts = match value {
            Value::Implies(facts) => facts,
            _ => Vec::new(),
        };
        let cells = instance.variables.clone();
        let test = Test::Expression(Rc::new(instance));
        let mut conditions = vec![Condition { cells, test }];
        conditions.extend(facts.into_iter().map(|fact| fact.condition()));
        conditions
    }

    pub fn may_hold(&self, sets: &[Digits]) -> bool {
        self.verdict(sets) != Some(false)
    }

    /// Whether it holds, if that is the same for every filling.
    pub fn verdict(&self, sets: &[Digits]) -> Option<bool> {
        match self.read(Some(sets)).0.truth() {
            Answer::Maybe if sets.iter().any(|set| set.len() > 1) => None,
            answer => Some(answer == Answer::Yes),
        }
    }

    /// Its value, and the steps that it took.
    fn read(&self, sets: Option<&[Digits]>) -> (Value, usize) {
        let instance = self;
        let mut walk = Walk {
            board: Board { instance, sets },
            names: Vec::new(),
            steps: 0,
        };
        let bound = |(name, argument): &(&'a str, Argument)| (*name, walk.argument(argument));
        walk.names = self.arguments.iter().map(bound).collect();
        (walk.value(&self.holds.tree), walk.steps)
    }
}

impl Walk<'_> {
    fn argument(&mut self, argument: &Argument) -> Value {
        let mut list = |cells: &[Cell]| Value::sure_list(cells.iter().map(|&cell| self.cell(cell)));
        match argument {
            Argument::List(cells) => list(cells),
            Argument::Lists(lists) => Value::sure_list(lists.iter().map(|cells| list(cells))),
            Argument::Cell(cell) => self.cell(*cell),
        }
    }

    fn cell(&mut self, cell: Cell) -> Value {
        let (instance, digit) = (self.board.instance, self.board.digit(cell));
        match instance.surroundings.values[cell].filter(|_| instance.reads_values) {
            Some((value, name)) => self.with(name, digit, &value.tree),
            None => digit,
        }
    }
}

impl Board<'_> {
    fn symbols(&self, variable: Cell) -> Option<Digits> {
        Some(self.sets?[self.instance.variables.binary_search(&variable).ok()?])
    }

    fn digit(&self, cell: Cell) -> Value {
        let digits = self.instance.surroundings.digits;
        let Some(symbols) = self.symbols(cell) else {
            let linear = Rc::new(Linear::of_cell(cell));
            return Value::Linear(linear, Some(cell));
        };
        let numbers = digits
            .numbers(symbols)
            .map(|number| i128::from(number).into());
        Numbers::of(numbers).map_or(Value::Unknown, |numbers| Value::Number(numbers, Some(cell)))
    }

    /// Those that one hidden variable may have; `None` stands for one of another part.
    fn values(&self, variable: Cell) -> Option<Vec<Option<Number>>> {
        let own = &self.instance.surroundings.variables[variable];
        let value = |symbol| own.value(symbol).map(|value| i128::from(value).into());
        Some(self.symbols(variable)?.iter().map(value).collect())
    }

    pub fn layer(&self, name: &str, cell: Cell) -> Value {
        let Some(variable) = self.instance.surroundings.variables.in_layer(name, cell) else {
            return Value::Absent;
        };
        if name == Variables::SHADED {
            return Value::Truth(self.answer(variable));
        }
        let numbers = Numbers::of(self.values(variable).into_iter().flatten().flatten());
        numbers.map_or(Value::Unknown, Value::from)
    }

    /// Whether two cells lie in one region, if no numbers are needed to say so.
    pub fn link(&self, a: Cell, b: Cell) -> Option<Answer> {
        let variables = &self.instance.surroundings.variables;
        match a == b {
            true => variables
                .in_layer(Variables::REGION, a)
                .map(|_| Answer::Yes),
            false => variables.link(a, b).map(|link| self.answer(link)),
        }
    }

    fn answer(&self, variable: Cell) -> Answer {
        let symbols = self
            .symbols(variable)
            .unwrap_or(Variable::YES | Variable::NO);
        Answer::of(
            symbols.intersects(Variable::YES),
            symbols.intersects(Variable::NO),
        )
    }

    /// Another condition sees to it that just one of its parts has a value.
    pub fn unknown(&self, name: &str) -> Value {
        let unknown = self.instance.surroundings.variables.named(name);
        let parts = unknown.into_iter().flat_map(|unknown| unknown.parts());
        let mut parts = Vec::from_iter(parts.filter_map(|part| self.values(part)));
        if let Some(sure) = parts.iter().position(|values| !values.contains(&None)) {
            parts = vec![parts.swap_remove(sure)];
        }
        Numbers::of(parts.into_iter().flatten().flatten()).map_or(Value::Unknown, Value::from)
    }

    /// `row`, `col` or `box`.
    pub fn place(&self, function: Function, cell: Cell) -> Value {
        let Surroundings { puzzle, boxes, .. } = &*self.instance.surroundings;
        let index = match function {
            Function::Row => Some(puzzle.board.row(cell)),
            Function::Col => Some(puzzle.board.col(cell)),
            _ => boxes[cell],
        };
        index.map_or(Value::Absent, |index| Value::integer(index + 1))
    }
}
