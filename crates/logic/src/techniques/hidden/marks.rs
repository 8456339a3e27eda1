//! A value of a layer that a house has just once, such as a doubler. Here it is called a *mark*.

use super::{domains, named, places, targets};
use crate::bounds::clues::MOST_CELLS_READ_WHOLE;
use crate::position::Setting;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Role};

pub(crate) const ONE_TO_A_HOUSE: Technique = Technique {
    code: "ONE",
    name: "One to a house",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| !model.hidden.is_empty(),
    summary: "If each house has exactly one doubler or the like, it is placed as a digit would \
              be, by singles and by pointing.",
    spot: "Treat the doublers as one more digit, with its singles and its pointing pairs.",
    find,
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"layers": {"dbl": {"values": [1, 2]}}},
            {"type": "custom", "kind": "values", "value": "x * dbl(x)"},
            {"type": "custom", "holds": "count(dbl(x) == 2 for x in c) == 1",
             "cells": {"c": ["r1c1", "r1c2", "r1c3", "r1c4"]}},
            {"type": "cage", "sum": 10, "cells": ["r1c1", "r1c2"]}"#,
        struck: "",
        finds: "dbl(r1c3)=1, dbl(r1c4)=1",
    },
};

/// The variables of one layer in one house, just one of which has the symbol.
#[derive(Clone)]
pub(super) struct Group {
    rule: usize,
    house: HouseId,
    pub variables: CellSet,
    pub symbol: Digit,
}

pub(super) struct Groups(pub Vec<Group>);

pub(super) fn groups(setting: &Setting) -> Groups {
    let in_time = |_: &&Constraint| !setting.budget.is_spent();
    let constraints = setting.model.hidden.constraints.iter().take_while(in_time);
    let groups = constraints.flat_map(|constraint| groups_of(setting.model, constraint));
    Groups(groups.collect())
}

fn groups_of(model: &Model, constraint: &Constraint) -> Vec<Group> {
    let variables = &model.hidden.variables;
    let Some(first) = constraint.cells.first().and_then(|&id| variables.get(id)) else {
        return Vec::new();
    };
    let is_alike = |&id: &Cell| {
        let variable = variables.get(id).filter(|one| one.role == Role::Number);
        variable.is_some_and(|one| one.cells.len() == 1 && one.layer() == first.layer())
    };
    if !constraint.cells.iter().all(is_alike) {
        return Vec::new();
    }
    let cells = places(model, constraint.cells.iter().copied());
    let houses = &model.topology.houses;
    let Some(house) = houses.iter().position(|house| house.set == cells) else {
        return Vec::new();
    };
    let all = Digits::up_to(first.meanings.len() as Digit);
    let marks = all
        .iter()
        .filter(|&symbol| has_just_one(constraint, all, symbol));
    let group = |symbol| Group {
        rule: constraint.rule,
        house,
        variables: constraint.cells.iter().collect(),
        symbol,
    };
    marks.map(group).collect()
}

fn has_just_one(constraint: &Constraint, all: Digits, symbol: Digit) -> bool {
    let count = constraint.cells.len();
    let clears_the_others = |place: usize| {
        let mut sets = vec![all; count];
        sets[place] = Digits::only(symbol);
        constraint.narrow(&mut sets).is_some()
            && sets.iter().filter(|set| set.contains(symbol)).count() == 1
    };
    all.len() > 1
        && (constraint.narrow(&mut vec![all.without(symbol); count])).is_none()
        && (0..count).all(clears_the_others)
}

/// The rules of the groups that have several of these variables.
pub(super) fn rules_among(position: &Position, variables: &[Cell]) -> Vec<usize> {
    let (groups, own) = (position.setting.view(groups), CellSet::from_iter(variables));
    let shared = groups
        .0
        .iter()
        .filter(|one| (&one.variables & &own).len() > 1);
    shared.map(|group| group.rule).collect()
}

impl Group {
    fn spots(&self, state: &State) -> CellSet {
        let may_have = |&id: &Cell| state.domain(id).contains(self.symbol);
        self.variables.iter().filter(may_have).collect()
    }
}

fn find(position: &Position) -> Option<Deduction> {
    let groups = &position.setting.view(groups).0;
    let each = || groups.iter().take_while(|_| !position.is_out_of_time());
    (each().find_map(|group| around_a_mark(position, groups, group)))
        .or_else(|| each().find_map(|group| last_place(position, group)))
        .or_else(|| each().find_map(|group| claimed(position, groups, group)))
}

fn around_a_mark(position: &Position, all: &[Group], group: &Group) -> Option<Deduction> {
    let is_marked = |&id: &Cell| position.domain(id) == Digits::only(group.symbol);
    let marked = group.variables.iter().find(is_marked)?;
    let has_work = |one: &&Group| {
        one.symbol == group.symbol
            && one.variables.contains(marked)
            && one.spots(position).len() > 1
    };
    let groups = Vec::from_iter(all.iter().filter(has_work).cloned());
    let others = groups
        .iter()
        .flat_map(|one| Vec::from_iter(&one.spots(position)));
    let lost = others.filter(|&id| id != marked);
    let lost = Vec::from_iter(lost.map(|id| Candidate::new(id, group.symbol)));
    Deduction::excluding(position.setting.model, position, lost, || Marking {
        groups,
        spots: CellSet::from_iter([marked]),
        idea: Idea::Marked,
    })
}

fn last_place(position: &Position, group: &Group) -> Option<Deduction> {
    let spots = group.spots(position);
    let only = spots.first().filter(|_| spots.len() == 1)?;
    let lost = Candidate::all_in(only, position.domain(only).without(group.symbol));
    Deduction::excluding(position.setting.model, position, lost, || Marking {
        groups: vec![group.clone()],
        spots,
        idea: Idea::LastPlace,
    })
}

/// Another constraint cannot do without a mark among the variables that it shares with the group.
fn claimed(position: &Position, all: &[Group], group: &Group) -> Option<Deduction> {
    let (model, spots) = (position.setting.model, group.spots(position));
    let constraints = model.hidden.constraints.iter();
    let mut small = constraints.filter(|one| one.cells.len() <= 2 * MOST_CELLS_READ_WHOLE);
    small.find_map(|constraint| {
        let own = CellSet::from_iter(&constraint.cells);
        let shared = &own & &spots;
        (2..spots.len()).contains(&shared.len()).then_some(())?;
        let mut sets = domains(position, constraint);
        for (set, _) in
            (sets.iter_mut().zip(&constraint.cells)).filter(|(_, id)| shared.contains(**id))
        {
            *set = set.without(group.symbol);
        }
        (!sets.contains(&Digits::NONE) && constraint.narrow(&mut sets).is_none()).then_some(())?;
        let is_own = |one: &&Group| one.symbol == group.symbol && one.variables == own;
        let house = all.iter().find(is_own).map(|other| other.house);
        let lost = Vec::from_iter(Candidate::each(group.symbol, &(&spots - &shared)));
        Deduction::excluding(model, position, lost, || Marking {
            groups: vec![group.clone()],
            spots: shared,
            idea: Idea::Claimed(constraint.clone(), house),
        })
    })
}

enum Idea {
    Marked,
    LastPlace,
    /// By a constraint, which may be that of another house.
    Claimed(Constraint, Option<HouseId>),
}

struct Marking {
    groups: Vec<Group>,
    /// The variables that have the groups' mark among them.
    spots: CellSet,
    idea: Idea,
}

impl Finding for Marking {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(match &self.idea {
            Idea::Marked => Premises::cells(&self.spots),
            Idea::LastPlace => Premises::cells(&self.groups[0].variables),
            Idea::Claimed(constraint, _) => Premises::cells(constraint.cells.iter().copied()),
        })
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        for group in &self.groups {
            pattern.add_rule(group.rule);
            pattern.add_house(group.house);
        }
        pattern.add_cells(&places(pattern.model, &self.spots));
        pattern.add_cells(&targets(pattern.model, deduction));
        if let Idea::Claimed(constraint, _) = &self.idea {
            pattern.add_rule(constraint.rule);
            pattern.add_cells(&places(pattern.model, constraint.cells.iter().copied()));
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let (model, symbol) = (words.setting.model, self.groups[0].symbol);
        let variable = &model.hidden.variables[self.spots.first().unwrap_or_default()];
        let mark = say!(
            "{} is {}",
            variable.layer(),
            variable.value(symbol).unwrap_or(0)
        );
        let houses = words.houses(self.groups.iter().map(|group| group.house));
        let spots = words.cells_or(&places(model, &self.spots));
        let reason = match &self.idea {
            Idea::Marked => say!("that is {spots}"),
            Idea::LastPlace => say!("only {spots} is left for it"),
            Idea::Claimed(_, Some(house)) => {
                say!("that of {} can only be {spots}", words.house(*house))
            }
            Idea::Claimed(constraint, None) => {
                say!("{} needs one in {spots}", named(words, constraint))
            }
        };
        let has = plural(self.groups.len(), "has", "each have");
        let because = say!("{houses} {has} one cell where {mark}, and {reason}");
        let rules = words.rules(self.groups.iter().map(|group| group.rule));
        Prose {
            notation: say!("{spots} in {houses}"),
            lesson: say!("By {rules}, {because}."),
            because,
        }
    }
}
