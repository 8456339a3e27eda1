//! Which rules each step of a route rests on.
//!
//! A pattern names the rules that its step reads. But a rule also works without a step: an odd
//! cell never has even marks, and a placed digit leaves its cage and its diagonal. A step that
//! depends on such a missing candidate rests on that rule too.

use std::collections::BTreeMap;

use pencilmark_core::base::{Cell, Digits, OutOfTime};
use pencilmark_core::model::{HouseKind, Model};
use pencilmark_logic::{Candidate, Nature, Pattern, Route, Solver, Step};

pub(super) fn rules_behind_steps(
    solver: &Solver,
    route: &Route,
) -> Result<Vec<Vec<usize>>, OutOfTime> {
    let model = solver.setting.model;
    let mut state = solver.start();
    let mut silent = SilentEliminations::at_start(model);
    let mut behind_steps = Vec::with_capacity(route.steps.len());
    for step in &route.steps {
        solver.setting.budget.check()?;
        let pattern = step.pattern(&solver.setting, &state);
        let mut rules = silent.rules_behind(step, &pattern);
        rules.extend(&pattern.rules);
        behind_steps.push(rules);
        if let Some(placed) = step.deduction.placement {
            silent.place(placed, |peer| state.candidates(peer).contains(placed.digit));
        }
        step.deduction.apply(&mut state);
    }
    Ok(behind_steps)
}

/// The candidates that only a variant rule keeps off the board, each with that rule.
struct SilentEliminations<'a> {
    model: &'a Model,
    by_rule: BTreeMap<Candidate, usize>,
}

impl<'a> SilentEliminations<'a> {
    fn at_start(model: &'a Model) -> Self {
        let mut silent = Self {
            model,
            by_rule: BTreeMap::new(),
        };
        let givens = model
            .topology
            .cells
            .iter()
            .filter(|&cell| model.values[cell] != 0);
        let givens = givens.map(|cell| Candidate::new(cell, model.values[cell]));
        for restriction in &model.restrictions {
            let barred = model.topology.all_digits() - restriction.digits;
            let barred = barred
                .iter()
                .map(|digit| Candidate::new(restriction.cell, digit));
            silent
                .by_rule
                .extend(barred.filter_map(|candidate| Some((candidate, restriction.rule?))));
        }
        for given in givens.clone() {
            silent.place(given, |_| true);
        }
        // A later given may have credited a rule with what an earlier one had settled.
        for given in givens {
            silent.place(given, |_| false);
        }
        silent
    }

    /// `loses_digit` tells the peers that still had the digit as a candidate.
    fn place(&mut self, placed: Candidate, loses_digit: impl Fn(Cell) -> bool) {
        let topology = &self.model.topology;
        for digit in topology.all_digits() {
            self.by_rule.remove(&Candidate::new(placed.cell, digit));
        }
        for peer in topology.direct_peers(placed.cell) {
            let candidate = Candidate::new(peer, placed.digit);
            let house = topology
                .shared_house(placed.cell, peer)
                .map(|id| &topology.houses[id]);
            if house.is_some_and(|house| house.kind != HouseKind::Extra) {
                self.by_rule.remove(&candidate);
            } else if loses_digit(peer) {
                let rule = house.map(|house| house.rule);
                let rule = rule.or_else(|| self.model.rule_separating(placed.cell, peer));
                self.by_rule.extend(rule.map(|rule| (candidate, rule)));
            }
        }
    }

    /// A step depends on all the marks of its cells, and on where its digits can go in its houses.
    fn rules_behind(&self, step: &Step, pattern: &Pattern) -> Vec<usize> {
        let topology = &self.model.topology;
        let is_hidden_single =
            step.technique.nature == Nature::Single && !pattern.houses.is_empty();
        let own_digits = if is_hidden_single {
            Digits::NONE
        } else {
            topology.all_digits()
        };
        let in_cells = pattern.cells.iter().map(|cell| (cell, own_digits));
        let house_cells = pattern
            .houses
            .iter()
            .flat_map(|&house| &topology.houses[house].cells);
        let in_houses = house_cells.map(|&cell| (cell, pattern.digits));
        (in_cells.chain(in_houses))
            .flat_map(|(cell, digits)| digits.iter().map(move |digit| Candidate::new(cell, digit)))
            .filter_map(|candidate| self.by_rule.get(&candidate).copied())
            .collect()
    }
}
