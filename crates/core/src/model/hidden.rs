//! The constraints on unknowns and layers.
//!
//! They are kept apart, so that whatever knows only of cells reads a weaker puzzle and stays right.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::circuit::Formula;
use super::{Automaton, Constraint, Primitive, Traits, Variable, Variables};
use crate::base::{Cell, CellSet, Digit, Digits};
use crate::definition::{Lowered, Totals};

#[derive(Clone, Debug, Default)]
pub struct HiddenPart {
    pub variables: Arc<Variables>,
    /// In the order of the rules. Each reads at least one hidden variable.
    pub constraints: Vec<Constraint>,
    /// By each rule whose expressions read hidden variables: those that they take for constants.
    /// A part of a rule does so once all of its own are settled.
    pub constants: BTreeMap<usize, CellSet>,
    totals: Totals,
}

impl HiddenPart {
    pub(super) fn take(
        variables: Arc<Variables>,
        constants: BTreeMap<usize, CellSet>,
        lowered: &mut Lowered,
    ) -> Self {
        let all = &mut lowered.constraints;
        let is_hidden = |&variable: &Cell| variables.get(variable).is_some();
        let mut taken = Vec::from_iter(all.extract_if(.., |one| one.cells.iter().any(is_hidden)));
        taken.sort_by_key(|constraint| constraint.rule);
        let mut constraints = Vec::new();
        for of_rule in taken.chunk_by(|a, b| a.rule == b.rule) {
            constraints.extend_from_slice(of_rule);
            let read = of_rule.iter().flat_map(|constraint| &constraint.cells);
            for unknown in variables.split_among(read) {
                constraints.push(Constraint {
                    cells: unknown.parts().collect(),
                    primitive: Primitive::Automaton(has_one_value(unknown, &variables).into()),
                    traits: Traits {
                        is_symbol_sum: false,
                        ..of_rule[0].traits
                    },
                    rule: of_rule[0].rule,
                });
            }
        }
        Self {
            variables,
            constraints,
            constants,
            totals: std::mem::take(&mut lowered.totals),
        }
    }

    /// The constraint's formula, if it says that something comes to a fixed total.
    pub fn total_of(&self, constraint: &Constraint) -> Option<&Formula> {
        self.totals
            .get(&(constraint.rule, constraint.cells.clone()))
    }

    pub fn is_empty(&self) -> bool {
        self.constraints.is_empty()
    }

    /// What each variable may be at the start. One that nothing reads is left just one symbol.
    pub fn start(&self) -> Vec<Digits> {
        if self.is_empty() {
            return Vec::new();
        }
        let mut is_read = vec![false; self.variables.end()];
        for &variable in self.constraints.iter().flat_map(|one| &one.cells) {
            is_read[variable] = true;
        }
        let start = |(id, variable): (Cell, &Variable)| match (variable.settled, is_read[id]) {
            (Some(symbol), _) => Digits::only(symbol),
            (None, true) => variable.start,
            (None, false) => variable.start.lowest().into_iter().collect(),
        };
        self.variables.iter().map(start).collect()
    }
}

/// Just one of the unknown's parts has a value.
fn has_one_value(unknown: &Variable, variables: &Variables) -> Automaton {
    let parts = Vec::from_iter(unknown.parts().map(|part| &variables[part]));
    let step = |(read, found): (usize, bool), symbol: Digit| {
        let has_value = parts
            .get(read)?
            .meanings
            .get(usize::from(symbol) - 1)?
            .is_some();
        (!(found && has_value)).then_some((read + 1, found || has_value))
    };
    Automaton::explore(Digits::MAX, (0, false), step, |(_, found)| found)
}
