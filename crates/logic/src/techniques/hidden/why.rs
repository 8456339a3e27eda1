//! Why one hidden constraint rules out what it does, in the plainest terms that apply.

use super::domains;
use super::ways::Way;
use crate::bounds::clues::MOST_CELLS_READ_WHOLE;
use crate::bounds::one_clue::FEW_COMBINATIONS;
use crate::lists::grouped;
use crate::prose::amounts;
use crate::techniques::prelude::*;
use pencilmark_core::base::english::braced;
use pencilmark_core::model::{Constraint, Role};

/// A lesson follows so many suppositions, at most.
const MOST_SUPPOSITIONS: usize = 3;
/// It lists the ways to fill no more cells than these, and names no more facts.
const MOST_CELLS_LISTED: usize = 5;
const MOST_FACTS: usize = 10;
/// So few facts say more than the range of values that they leave.
const FEW_FACTS: usize = 3;

pub(super) fn why(
    words: &Words,
    constraint: &Constraint,
    lost: &[Candidate],
    ways: Option<&[Way]>,
) -> String {
    let reader = Reader { words, constraint };
    let is_small = (2..=MOST_CELLS_READ_WHOLE).contains(&constraint.cells.len());
    (is_small.then(|| reader.by_bounds(lost)).flatten())
        .or_else(|| {
            reader
                .is_about_result(lost)
                .then(|| reader.by_grounds(lost, FEW_FACTS))?
        })
        .or_else(|| reader.by_outcome(lost))
        .or_else(|| reader.by_listing(ways?))
        .or_else(|| reader.by_grounds(lost, MOST_FACTS))
        .unwrap_or_else(|| reader.by_counting(ways))
}

struct Reader<'a> {
    words: &'a Words<'a>,
    constraint: &'a Constraint,
}

impl Reader<'_> {
    /// The domains, but with other symbols for some variables.
    fn domains_with(&self, changes: &[(Cell, Digits)]) -> Vec<Digits> {
        let mut sets = domains(self.words, self.constraint);
        for (set, id) in sets.iter_mut().zip(&self.constraint.cells) {
            let change = changes.iter().find(|(variable, _)| variable == id);
            *set = change.map_or(*set, |&(_, symbols)| symbols);
        }
        sets
    }

    /// "r1c1 or r1c2 is 8 or 9, or dbl(r1c2) is 2"
    fn any_of(&self, candidates: Vec<Candidate>) -> String {
        let (words, variables) = (self.words, &self.words.setting.model.hidden.variables);
        let by_variable = grouped(candidates.into_iter().map(|one| (one.cell, one.digit)));
        let keyed = by_variable.into_iter().map(|(id, symbols)| {
            let hidden = variables.get(id).map(|_| id);
            ((hidden, Digits::from_iter(symbols)), id)
        });
        let told = |((hidden, symbols), cells): ((Option<Cell>, Digits), Vec<Cell>)| match hidden {
            Some(id) => words.has(id, symbols),
            None => say!("{} is {}", words.cells_or(cells), words.digits_or(symbols)),
        };
        Vec::from_iter(grouped(keyed).into_iter().map(told)).join(", or ")
    }

    /// Every symbol of the variable, whatever is given or known.
    fn anything(&self, id: Cell) -> Digits {
        let variable = self.words.setting.model.hidden.variables.get(id);
        let count = variable.map_or(self.words.size(), |one| one.meanings.len());
        Digits::up_to(count as Digit)
    }

    /// Each loss would make a total too high or too low.
    fn by_bounds(&self, lost: &[Candidate]) -> Option<String> {
        let formula = self.words.setting.model.hidden.total_of(self.constraint)?;
        let (amount, total) = formula.total()?;
        let (mut high, mut low) = (Vec::new(), Vec::new());
        for &one in lost {
            let sets = self.domains_with(&[(one.cell, Digits::only(one.digit))]);
            match formula.range(amount, &sets)? {
                [least, _] if least > total => high.push((least, one)),
                [_, most] if most < total => low.push((most, one)),
                _ => return None,
            }
        }
        let (least, most) = (
            high.iter().map(|one| one.0).min(),
            low.iter().map(|one| one.0).max(),
        );
        let [high, low] =
            [high, low].map(|side| self.any_of(side.iter().map(|one| one.1).collect()));
        let over = least.map(|least| say!("If {high}, it comes to at least {least}, not {total}."));
        let under = most.map(|most| say!("If {low}, it comes to at most {most}, not {total}."));
        Some(Vec::from_iter(over.into_iter().chain(under)).join(" "))
    }

    /// The variable that the others decide: its only unknown, in all its parts, or its only cell.
    fn result(&self) -> Option<Vec<Cell>> {
        let variables = &self.words.setting.model.hidden.variables;
        let own = CellSet::from_iter(&self.constraint.cells);
        let is_unknown = |&id: &Cell| variables.get(id).is_some_and(|one| one.cells.is_empty());
        let unknowns = Vec::from_iter(own.iter().filter(is_unknown));
        match unknowns.first() {
            Some(&first) => {
                Some(unknowns.clone()).filter(|all| variables[first].parts().eq(all.clone()))
            }
            None => Some(Vec::from_iter(
                own.iter().filter(|&id| variables.get(id).is_none()),
            ))
            .filter(|cells| cells.len() == 1),
        }
    }

    fn is_about_result(&self, lost: &[Candidate]) -> bool {
        (self.result()).is_some_and(|result| lost.iter().all(|one| result.contains(&one.cell)))
    }

    /// The values of the result's parts in `sets`.
    fn values(&self, result: &[Cell], sets: &[Digits]) -> Vec<i64> {
        let (model, digits) = (self.words.setting.model, self.words.puzzle.digit_set());
        let own = (self.constraint.cells.iter().zip(sets)).filter(|(id, _)| result.contains(id));
        let symbols = own.flat_map(|(&id, &set)| Candidate::all_in(id, set));
        let mut values =
            Vec::from_iter(
                symbols.filter_map(|one| match model.hidden.variables.get(one.cell) {
                    Some(variable) => variable.value(one.digit),
                    None => Some(digits.number(one.digit).into()),
                }),
            );
        values.sort_unstable();
        values.dedup();
        values
    }

    /// What the result would have to be, whatever is known of it.
    fn needed(&self, result: &[Cell], supposed: Option<(Cell, Digits)>) -> Vec<i64> {
        let free = |&id: &Cell| (id, self.anything(id));
        let mut sets = self.domains_with(&Vec::from_iter(result.iter().map(free).chain(supposed)));
        let narrowed = self.constraint.narrow(&mut sets);
        narrowed.map_or_else(Vec::new, |_| self.values(result, &sets))
    }

    /// Each loss would give the result a value that it cannot have, or is such a value.
    fn by_outcome(&self, lost: &[Candidate]) -> Option<String> {
        let result = self.result()?;
        let name = self.words.variable(result[0]);
        let now = self.values(&result, &domains(self.words, self.constraint));
        let possible = self.needed(&result, None);
        let mut told = Vec::new();
        if now.iter().any(|value| !possible.contains(value)) {
            told.push(say!(
                "As things stand, {name} can only be {}.",
                amounts(&possible)
            ));
        }
        let mut suppositions = Vec::new();
        for &one in lost.iter().filter(|one| !result.contains(&one.cell)) {
            let needed = self.needed(&result, Some((one.cell, Digits::only(one.digit))));
            needed
                .iter()
                .all(|value| !now.contains(value))
                .then_some(())?;
            suppositions.push((one.cell, (one, needed)));
        }
        let by_variable = grouped(suppositions.into_iter());
        told.extend(
            by_variable
                .iter()
                .take(MOST_SUPPOSITIONS)
                .map(|(_, cases)| {
                    let supposed = self.any_of(cases.iter().map(|(one, _)| *one).collect());
                    let needed = std::collections::BTreeSet::from_iter(
                        cases.iter().flat_map(|(_, values)| values.clone()),
                    );
                    match amounts(&Vec::from_iter(needed)) {
                        none if none.is_empty() => say!("If {supposed}, no value of {name} fits."),
                        values => say!("If {supposed}, {name} must be {values}."),
                    }
                }),
        );
        if by_variable.len() > MOST_SUPPOSITIONS {
            told.push(say!("The others miss likewise."));
        }
        if by_variable
            .iter()
            .flat_map(|(_, cases)| cases)
            .any(|(_, needed)| !needed.is_empty())
        {
            told.push(say!("But {name} is {}.", amounts(&now)));
        }
        (!told.is_empty()).then(|| told.join(" "))
    }

    /// The ways are few, or few but for their order, and every hidden value lies on a cell of it.
    fn by_listing(&self, ways: &[Way]) -> Option<String> {
        let variables = &self.words.setting.model.hidden.variables;
        let own = self.constraint.cells.iter().copied();
        let cells = CellSet::from_iter(own.clone().filter(|&id| variables.get(id).is_none()));
        let mut hidden = own.filter_map(|id| variables.get(id));
        (hidden.all(|one| matches!(one.cells[..], [cell] if cells.contains(cell)))).then_some(())?;
        (cells.len() <= MOST_CELLS_LISTED).then_some(())?;
        let contents = |way| Vec::from_iter(cells.iter().map(|cell| self.content(way, cell)));
        let mut all = Vec::from_iter(ways.iter().map(contents));
        let names = self.words.cells(&cells);
        if all.len() <= FEW_COMBINATIONS {
            let listed = join_or(all.iter().map(|way| format!("[{}]", way.join(", "))));
            return Some(say!("In this order, {names} can only hold {listed}."));
        }
        all.iter_mut().for_each(|way| way.sort());
        all.sort();
        all.dedup();
        let listed = join_or(all.iter().map(|way| braced(way, ", ")));
        (all.len() <= FEW_COMBINATIONS)
            .then(|| say!("In some order, {names} can only hold {listed}."))
    }

    /// "3", "3 with dbl 2" or "3 shaded". A layer's lowest value goes unsaid.
    fn content(&self, way: &Way, cell: Cell) -> String {
        let variables = &self.words.setting.model.hidden.variables;
        let (mut digit, mut tags) = (String::new(), String::new());
        for (&id, &symbol) in self.constraint.cells.iter().zip(way) {
            match variables.get(id) {
                None if id == cell => digit = self.words.digit(symbol),
                Some(one) if one.cells == [cell] && symbol > 1 => {
                    tags += &match one.role {
                        Role::Shade => say!(" shaded"),
                        _ => say!(" with {} {}", one.layer(), one.value(symbol).unwrap_or(0)),
                    }
                }
                _ => {}
            }
        }
        digit + &tags
    }

    /// The few things known about its variables without which it would not rule all that out.
    fn by_grounds(&self, lost: &[Candidate], most: usize) -> Option<String> {
        let variables = &self.constraint.cells;
        let rules_out = |sets: &[Digits]| {
            let mut left = sets.to_vec();
            let keeps = |(&id, &set)| Candidate::all_in(id, set).any(|one| lost.contains(&one));
            self.constraint.narrow(&mut left).is_some() && !variables.iter().zip(&left).any(keeps)
        };
        let (mut sets, mut grounds) = (domains(self.words, self.constraint), Vec::new());
        rules_out(&sets).then_some(())?;
        for (place, &id) in variables.iter().enumerate() {
            let known = std::mem::replace(&mut sets[place], self.anything(id));
            if known != sets[place] && !rules_out(&sets) {
                sets[place] = known;
                grounds.push((id, known));
            }
            (grounds.len() <= most && !self.words.setting.budget.is_spent()).then_some(())?;
        }
        Some(match self.words.facts(grounds.into_iter()) {
            none if none.is_empty() => say!("That follows from the rule alone."),
            facts => say!("That follows because {facts}."),
        })
    }

    /// For a rule that gives no plainer reason.
    fn by_counting(&self, ways: Option<&[Way]>) -> String {
        match ways.map(<[Way]>::len) {
            Some(1) => say!("The candidates leave one way to meet it."),
            Some(count) => say!(
                "The candidates leave {} ways to meet it, which all agree on that.",
                number(count)
            ),
            None => say!("All the ways to meet it that the candidates leave agree on that."),
        }
    }
}
