//! Hidden variables in words.

use super::words::Words;
use crate::bounds::clues::MOST_CELLS_READ_WHOLE;
use crate::candidate::Candidate;
use crate::deduction::Deduction;
use crate::hidden::{Outcome, outcomes};
use crate::lists::grouped;
use crate::pattern::Pattern;
use crate::prose::{amounts, capitalised, join_and, say};
use pencilmark_core::base::{Cell, CellSet, Digits};
use pencilmark_core::model::Role;

impl Words<'_> {
    /// "X is 5, and dbl(r1c1) is not 2"
    pub(crate) fn hidden_result(&self, deduction: &Deduction) -> String {
        let outcomes = outcomes(self.setting.model, self, deduction);
        let mut told = join_and(self.outcomes(&outcomes));
        if outcomes.iter().all(|one| one.variable.role == Role::Link) {
            told = capitalised(&told);
        }
        match deduction.eliminations.is_empty() {
            true => told,
            false => say!("{told}; remove {}", self.losses(&deduction.eliminations)),
        }
    }

    /// "X=5, dbl(r1c1)<>2"
    pub(crate) fn hidden_notation(&self, deduction: &Deduction) -> String {
        let spell = |outcome: &Outcome| {
            let values = Vec::from_iter(outcome.values.iter().map(i64::to_string));
            let sign = if outcome.is_decided { "=" } else { "<>" };
            format!("{}{sign}{}", outcome.variable.name, values.join(","))
        };
        let outcomes = outcomes(self.setting.model, self, deduction);
        let mut parts = Vec::from_iter(outcomes.iter().map(spell));
        if !deduction.eliminations.is_empty() {
            parts.push(self.losses_notation(&deduction.eliminations));
        }
        parts.join(", ")
    }

    /// Cells of one colour are named together, and so are links of one kind.
    fn outcomes(&self, all: &[Outcome]) -> Vec<String> {
        let with = |role, value| {
            let own = all
                .iter()
                .filter(move |one| one.variable.role == role && one.values == [value]);
            Vec::from_iter(own.map(|one| &one.variable.cells))
        };
        let mut parts = self.numbers_found(all);
        for value in [1, 0] {
            let cells = Vec::from_iter(with(Role::Shade, value).into_iter().flatten().copied());
            let named = self.cells(cells.iter().copied());
            parts.extend(match (cells.len(), value) {
                (0, _) => None,
                (1, 1) => Some(say!("{named} is shaded")),
                (1, _) => Some(say!("{named} is unshaded")),
                (_, 1) => Some(say!("{named} are shaded")),
                _ => Some(say!("{named} are unshaded")),
            });
            let links = with(Role::Link, value);
            let pairs =
                |joint: &str| {
                    join_and(links.iter().map(|pair| {
                        format!("{} {joint} {}", self.cell(pair[0]), self.cell(pair[1]))
                    }))
                };
            parts.extend(match (links.len(), value) {
                (0, _) => None,
                (_, 1) => Some(say!("a region joins {}", pairs("to"))),
                _ => Some(say!("a border parts {}", pairs("from"))),
            });
        }
        parts
    }

    /// "X is 5", and "dbl is 1 in r1c2345" for the cells of a layer that fare alike.
    fn numbers_found(&self, all: &[Outcome]) -> Vec<String> {
        let is_numbered = |one: &&Outcome| matches!(one.variable.role, Role::Number | Role::Region);
        let keyed = all.iter().filter(is_numbered).map(|one| {
            let key = (one.variable.layer(), one.is_decided, &one.values);
            (key, one)
        });
        let told = |((layer, is_decided, values), alike): ((_, _, &Vec<i64>), Vec<&Outcome>)| {
            let cells = self.packed(alike.iter().flat_map(|one| one.variable.cells.clone()));
            match (&alike[..], is_decided) {
                ([only], _) => self.outcome(only),
                (_, true) => say!("{layer} is {} in {cells}", amounts(values)),
                (_, false) => say!("{layer} is not {} in {cells}", amounts(values)),
            }
        };
        grouped(keyed).into_iter().map(told).collect()
    }

    /// The values that the pattern's rules read as constants, and which a step would not name.
    pub(crate) fn settled_values(&self, pattern: &Pattern) -> Option<String> {
        let hidden = &self.setting.model.hidden;
        let constants = pattern
            .rules
            .iter()
            .filter_map(|rule| hidden.constants.get(rule));
        let settled = |id: Cell| {
            let variable = &hidden.variables[id];
            let is_near = variable
                .cells
                .iter()
                .all(|&cell| pattern.cells.contains(cell));
            Outcome::decided(variable, variable.settled.filter(|_| is_near)?)
        };
        let read = CellSet::from_iter(constants.flatten());
        let all = Vec::from_iter(read.iter().filter_map(settled));
        let is_brief = (1..=MOST_CELLS_READ_WHOLE).contains(&all.len());
        is_brief.then(|| say!("By now {}.", join_and(self.outcomes(&all))))
    }

    fn outcome(&self, outcome: &Outcome) -> String {
        if matches!(outcome.variable.role, Role::Shade | Role::Link) {
            return join_and(self.outcomes(std::slice::from_ref(outcome)));
        }
        let (name, values) = (&outcome.variable.name, amounts(&outcome.values));
        match outcome.is_decided {
            true => say!("{name} is {values}"),
            false => say!("{name} is not {values}"),
        }
    }

    /// "r1c1 is 5", "X is 3 or 4": that a cell or a hidden variable has one of these symbols.
    pub(crate) fn has(&self, variable: Cell, symbols: Digits) -> String {
        let Some(own) = self.setting.model.hidden.variables.get(variable) else {
            return say!("{} is {}", self.cell(variable), self.digits_or(symbols));
        };
        let is_decided = symbols.iter().all(|symbol| own.value(symbol).is_some());
        let named = if is_decided {
            symbols
        } else {
            own.start - symbols
        };
        self.outcome(&Outcome {
            variable: own,
            is_decided,
            values: named.iter().filter_map(|one| own.value(one)).collect(),
        })
    }

    /// [`Self::has`] for several variables, with those that are decided alike named together.
    pub(crate) fn facts(&self, all: impl Iterator<Item = (Cell, Digits)>) -> String {
        let variables = &self.setting.model.hidden.variables;
        let (mut decided, mut facts) = (Vec::new(), Vec::new());
        for (id, symbols) in all {
            match variables
                .get(id)
                .and_then(|own| Outcome::decided(own, symbols.single()?))
            {
                Some(outcome) => decided.push(outcome),
                None => facts.push(self.has(id, symbols)),
            }
        }
        facts.extend(self.outcomes(&decided));
        join_and(facts)
    }

    pub(crate) fn supposition(&self, Candidate { cell, digit }: Candidate) -> String {
        self.has(cell, Digits::only(digit))
    }

    /// "r1c1", or "dbl(r1c1)".
    pub(crate) fn variable(&self, variable: Cell) -> String {
        let hidden = self.setting.model.hidden.variables.get(variable);
        hidden.map_or_else(|| self.cell(variable), |own| own.name.clone())
    }
}
