//! A formula that is too large for an automaton, and so is worked out anew on ranges each time.

use super::{Narrowed, is_fixed};
use crate::base::Digits;
use crate::constraints::circuit::{Bounds, Formula, Gate, Operation, Wire};
use crate::expression::Number;

/// Single candidates are tried only if that takes no more gates than this, at worst.
const MOST_GATES_TRIED: usize = 200_000;

impl Formula {
    pub(in crate::constraints) fn cost(&self, cells: usize) -> usize {
        8 * (self.gates.len() * (1 + 3 * cells)).min(self.gates.len() + MOST_GATES_TRIED)
    }

    pub(in crate::constraints) fn narrow(&self, candidates: &mut [Digits]) -> Option<Narrowed> {
        let mut bounds = self.all_bounds(candidates);
        let verdict = *bounds.last()?;
        if verdict.known().is_some() {
            return verdict.may_hold().then_some(Narrowed::EXACT);
        }
        let open = candidates.iter().filter(|&&set| !is_fixed(set));
        if open.map(|set| set.len() * self.gates.len()).sum::<usize>() <= MOST_GATES_TRIED {
            for variable in 0..candidates.len() {
                if !is_fixed(candidates[variable]) {
                    self.try_symbols(variable, candidates, &mut bounds)?;
                }
            }
        }
        Some(Narrowed::ROUGH)
    }

    /// If it says that something equals a constant other than 0: that thing, and the constant.
    pub fn total(&self) -> Option<(Wire, Number)> {
        let &Gate::Apply(Operation::Equal, [left, right, _]) = self.gates.last()? else {
            return None;
        };
        match self.gates[right.index()] {
            Gate::Constant(Some(total)) if *total.numer() != 0 => Some((left, total)),
            _ => None,
        }
    }

    /// The least and the most that one of its gates can be.
    pub fn range(&self, wire: Wire, candidates: &[Digits]) -> Option<[Number; 2]> {
        self.all_bounds(candidates)[wire.index()].range
    }

    fn all_bounds(&self, candidates: &[Digits]) -> Vec<Bounds> {
        let mut bounds = Vec::with_capacity(self.gates.len());
        for index in 0..self.gates.len() {
            bounds.push(self.bounds_of(index, candidates, &bounds));
        }
        bounds
    }

    /// Keeps the variable's symbols with which the formula may hold.
    fn try_symbols(
        &self,
        variable: usize,
        candidates: &mut [Digits],
        bounds: &mut [Bounds],
    ) -> Option<()> {
        let readers = self.readers_of(variable);
        let mut may_hold = |symbols: Digits, candidates: &mut [Digits]| {
            candidates[variable] = symbols;
            for &index in &readers {
                bounds[index] = self.bounds_of(index, candidates, bounds);
            }
            bounds.last().is_some_and(Bounds::may_hold)
        };
        let symbols = candidates[variable].iter().map(Digits::only);
        let kept: Digits = symbols.filter(|&one| may_hold(one, candidates)).collect();
        (!kept.is_empty() && may_hold(kept, candidates)).then_some(())
    }

    /// The gates that depend on a variable, in order.
    fn readers_of(&self, variable: usize) -> Vec<usize> {
        let mut reads: Vec<bool> = Vec::with_capacity(self.gates.len());
        for gate in &self.gates {
            reads.push(match gate {
                Gate::Constant(_) => false,
                Gate::Input(own, _) => own.index() == variable,
                Gate::Apply(_, operands) => operands.iter().any(|wire| reads[wire.index()]),
            });
        }
        (0..reads.len()).filter(|&index| reads[index]).collect()
    }

    fn bounds_of(&self, index: usize, candidates: &[Digits], earlier: &[Bounds]) -> Bounds {
        match &self.gates[index] {
            Gate::Constant(value) => Bounds::exactly(*value),
            Gate::Input(variable, meanings) => Bounds::of_symbols(candidates[*variable], meanings),
            Gate::Apply(operation, operands) => {
                let operands = operands.map(|wire| &earlier[wire.index()]);
                Bounds::after(*operation, operands, self.limits[index])
            }
        }
    }
}
