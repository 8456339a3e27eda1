//! A scene as a network for the propagator. Its variables are the scene's cells in reading order.

use std::cell::RefCell;
use std::rc::Rc;

use super::Scene;
use crate::memo::Footprint;
use crate::position::Position;
use crate::propagator::{Constraint, Network, Relation, Variable};
use pencilmark_core::base::{Cell, CellSet, Digits};
use pencilmark_core::model::{Model, Primitive, Sum};

/// A set of a layout's variables, a bit for each.
pub(super) type Variables = u64;

pub(super) const MOST_VARIABLES: usize = Variables::BITS as usize;

pub(super) fn each(mut variables: Variables) -> impl Iterator<Item = Variable> + Clone {
    std::iter::from_fn(move || {
        let variable = (variables != 0).then(|| variables.trailing_zeros() as usize);
        variables &= variables.wrapping_sub(1);
        variable
    })
}

pub(super) fn digits_in(variables: Variables, domains: &[Digits]) -> Digits {
    each(variables).map(|variable| domains[variable]).collect()
}

pub(super) struct Layout {
    pub cells: Vec<Cell>,
    /// By variable.
    pub peers: Vec<Variables>,
    pub network: Network,
    /// The constraints that say more than that peers differ, each with its variables.
    pub clues: Vec<(usize, Variables)>,
    /// The fillings last found, end to end. Those that still fit a later position spare searches.
    pub witnesses: RefCell<Vec<Digits>>,
    pub listed: RefCell<Option<Listed>>,
}

/// Every filling that some domains allowed, end to end. Narrower ones allow some of these.
pub(super) struct Listed {
    pub domains: Vec<Digits>,
    pub fillings: Vec<Digits>,
}

impl Footprint for Layout {
    fn bytes(&self) -> usize {
        512 + self.cells.len() * (256 + 24 * self.cells.len())
    }
}

impl Scene {
    /// `None` if the scene has too many cells.
    pub(super) fn layout(&self, position: &Position) -> Option<Rc<Layout>> {
        let lay_out = || Layout::new(&self.cells, [self], position.setting.model);
        let key = (self.key, &self.cells);
        (self.cells.len() <= MOST_VARIABLES).then(|| position.memo().recall(key, lay_out))
    }

    pub(super) fn constraint_count(&self) -> usize {
        self.constraints.len() + self.equations.len() + self.houses.len()
    }
}

impl Layout {
    /// `cells` are those of all the `scenes`, whose constraints are numbered one after another.
    pub fn new<'s>(
        cells: &CellSet,
        scenes: impl IntoIterator<Item = &'s Scene>,
        model: &Model,
    ) -> Self {
        let cells: Vec<Cell> = cells.iter().collect();
        let peers_of = |&cell: &Cell| select(&cells, |other| model.topology.sees(cell, other));
        let peers = cells.iter().map(peers_of).collect();
        let mut constraints = Vec::new();
        for scene in scenes {
            add_constraints(scene, &cells, model, &mut constraints);
        }
        Self::of_parts(cells, peers, constraints, model)
    }

    fn of_parts(
        cells: Vec<Cell>,
        peers: Vec<Variables>,
        constraints: Vec<Constraint>,
        model: &Model,
    ) -> Self {
        let lists = peers.iter().map(|&peers| each(peers)).collect();
        let scope = |variables: &[Variable]| variables.iter().fold(0, |all, one| all | 1 << one);
        let clues = constraints.iter().enumerate();
        let clues = clues.filter(|(_, constraint)| !constraint.is_distinct);
        Self {
            clues: (clues.map(|(index, clue)| (index, scope(&clue.variables)))).collect(),
            network: Network::new(model, lists, constraints),
            cells,
            peers,
            witnesses: RefCell::default(),
            listed: RefCell::default(),
        }
    }

    /// The same, with only these variables bound to differ.
    pub fn with_peers(&self, peers: Vec<Variables>, model: &Model) -> Self {
        let mut constraints = self.network.constraints.clone();
        for constraint in &mut constraints {
            if let Primitive::Sum(sum) = constraint.relation.primitive(model) {
                let variables = &constraint.variables;
                let differ = |a: usize, b: usize| peers[variables[a]] >> variables[b] & 1 != 0;
                let sum = Sum::new(sum.weights.clone(), sum.total).knowing(differ);
                constraint.relation = Relation::Derived(Primitive::Sum(sum));
            }
        }
        Self::of_parts(self.cells.clone(), peers, constraints, model)
    }

    /// The variable of one of the cells.
    pub fn variable(&self, cell: Cell) -> Variable {
        variable(&self.cells, cell)
    }

    /// The variables whose cells pass `test`.
    pub fn select(&self, test: impl Fn(Cell) -> bool) -> Variables {
        select(&self.cells, test)
    }
}

fn variable(cells: &[Cell], cell: Cell) -> Variable {
    cells.partition_point(|&other| other < cell)
}

fn select(cells: &[Cell], test: impl Fn(Cell) -> bool) -> Variables {
    let passes = cells.iter().map(|&cell| Variables::from(test(cell)));
    passes.rfold(0, |later, passes| later << 1 | passes)
}

fn add_constraints(scene: &Scene, all: &[Cell], model: &Model, list: &mut Vec<Constraint>) {
    let mut add = |relation: Relation, cells: &[Cell]| {
        let variables = cells.iter().map(|&cell| variable(all, cell)).collect();
        list.push(Constraint::new(model, relation, variables));
    };
    for &index in &scene.constraints {
        add(Relation::Stated(index), &model.constraints[index].cells);
    }
    for equation in &scene.equations {
        let (cells, weights): (Vec<Cell>, Vec<i64>) = equation.terms.iter().copied().unzip();
        let mut sum = Sum::new(weights, equation.total);
        sum.learn_peers(&cells, &model.topology);
        add(Relation::Derived(Primitive::Sum(sum)), &cells);
    }
    for &house in &scene.houses {
        let cells = &model.topology.houses[house].set & &scene.cells;
        let cells: Vec<Cell> = cells.iter().collect();
        add(Relation::Derived(Primitive::Distinct), &cells);
    }
}
