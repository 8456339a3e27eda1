//! One rule on hidden variables, read by itself.

use super::ways::{Way, ways};
use super::why::why;
use super::{all_but, constraint_at, domains, marks, named, places, quoted, targets};
use crate::bounds::clues::MOST_CELLS_READ_WHOLE;
use crate::bounds::one_clue::MANY_COMBINATIONS;
use crate::memo::digest;
use crate::story::Premises;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Method, Primitive, Role, Variable, is_fixed};

pub(crate) const HIDDEN_VALUES: Technique = Technique {
    code: "HDV",
    name: "Hidden values of a rule",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| !model.hidden.is_empty(),
    summary: "A rule that reads an unknown or a layer keeps only the values and digits with which \
              it can hold.",
    spot: "Keep notes of what each hidden value can be, and read its rules again when they change.",
    find: |position| find(position, is_general),
    example: Example {
        grid: "12.. .... .... ....",
        rules: r#"{"unknowns": {"X": {"range": [1, 9]}}},
            {"type": "custom", "holds": "sum(c) == X", "cells": {"c": ["r1c1", "r1c2"]}}"#,
        struck: "",
        finds: "X=3",
    },
};

pub(crate) const CONNECTION: Technique = Technique {
    code: "CON",
    name: "No isolated area",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| {
        model
            .constraints
            .iter()
            .chain(&model.hidden.constraints)
            .any(is_connection)
    },
    summary: "Cells that must be connected take every cell that they need to reach each other, \
              and none that they cannot reach.",
    spot: "Look for an area with one way out, and for a pocket that is walled off.",
    find: |position| find(position, is_connection),
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"layers": {"s": {"values": [0, 1], "given": {"r1c1": 1, "r1c2": 0, "r3c3": 1}}}},
            {"type": "connected", "layer": "s", "values": [1]}"#,
        struck: "",
        finds: "s(r2c1)=1",
    },
};

fn is_connection(constraint: &Constraint) -> bool {
    matches!(constraint.primitive, Primitive::Connected(_))
}

fn is_general(constraint: &Constraint) -> bool {
    let has_own_idea = matches!(
        constraint.traits.method,
        Method::Blocks | Method::Checkerboard | Method::Border
    );
    !has_own_idea
        && !matches!(
            constraint.primitive,
            Primitive::Connected(_) | Primitive::Regions(_)
        )
}

pub(super) fn find(
    position: &Position,
    is_wanted: impl Fn(&Constraint) -> bool,
) -> Option<Deduction> {
    let model = position.setting.model;
    let on_cells = model.constraints.iter().enumerate();
    let on_cells = on_cells.filter(|(_, constraint)| is_connection(constraint));
    let all = on_cells.chain((model.constraints.len()..).zip(&model.hidden.constraints));
    all.filter(|(_, one)| is_wanted(one))
        .find_map(|(index, constraint)| {
            let domains = domains(position, constraint);
            if domains.iter().all(|&domain| is_fixed(domain)) || domains.contains(&Digits::NONE) {
                return None;
            }
            let key = (index, digest(&domains));
            let read_in_time =
                || (!position.is_out_of_time()).then(|| read(position, index, domains))?;
            position.memo().unless_fruitless(key, read_in_time)
        })
}

fn read(position: &Position, index: usize, mut kept: Vec<Digits>) -> Option<Deduction> {
    let model = position.setting.model;
    let constraint = constraint_at(model, index);
    constraint.narrow(&mut kept)?;
    let ways = is_general(constraint).then(|| ways(position, constraint, &kept));
    let (ways, by_itself) = (ways.flatten(), kept.clone());
    if let Some(ways) = &ways {
        let column = |place| ways.iter().map(|way| way[place]).collect();
        kept = (0..kept.len()).map(column).collect();
    }
    let has_sights = kept != by_itself;
    let lost = all_but(position, constraint, &kept);
    Deduction::excluding(model, position, lost, || Reading {
        index,
        variables: constraint.cells.clone(),
        ways,
        sights: has_sights.then(|| marks::rules_among(position, &constraint.cells)),
    })
}

struct Reading {
    index: usize,
    variables: Vec<Cell>,
    /// All the ways to meet it, if they are few.
    ways: Option<Vec<Way>>,
    /// If it matters that some of its cells see each other: the rules of one to a house among them.
    sights: Option<Vec<usize>>,
}

impl Finding for Reading {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::cells(self.variables.iter().copied()))
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        let (model, constraint) = (pattern.model, constraint_at(pattern.model, self.index));
        let cells = places(model, constraint.cells.iter().copied());
        pattern.add_rule(constraint.rule);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
        pattern.add_cells(&targets(model, deduction));
        if cells.len() <= MOST_CELLS_READ_WHOLE {
            pattern.add_cells(&cells);
        }
        if let Some(rules) = &self.sights {
            pattern.add_all_sights(&cells);
            rules.iter().for_each(|&rule| pattern.add_rule(rule));
        }
    }

    fn cases(&self) -> usize {
        let tried = self.ways.as_ref().filter(|_| self.sights.is_some());
        tried.map_or(1, |ways| ways.len().min(MANY_COMBINATIONS))
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let constraint = constraint_at(words.setting.model, self.index);
        let name = named(words, constraint);
        let notation = words.rule_kind(constraint.rule).to_owned();
        if let Primitive::Connected(connected) = &constraint.primitive {
            let because = connection(words, constraint, connected.members, deduction);
            return Prose {
                notation,
                lesson: say!("By {}, {because}.", words.rule(constraint.rule)),
                because,
            };
        }
        if let Some(prose) = super::shading::prose(words, constraint) {
            return prose;
        }
        let lost = Vec::from_iter(deduction.losses());
        let reason = why(words, constraint, &lost, self.ways.as_deref());
        Prose {
            notation,
            because: match reason.strip_suffix('.').filter(|only| !only.contains(". ")) {
                Some(only) => say!("for {name}, {}{}", only[..1].to_lowercase(), &only[1..]),
                None => say!("{name} cannot hold otherwise"),
            },
            lesson: say!("Take {}. {reason}", quoted(words, constraint)),
        }
    }
}

/// A cell that loses the members' symbols is out of their reach. One that loses the others is needed.
fn connection(
    words: &Words,
    constraint: &Constraint,
    members: Digits,
    deduction: &Deduction,
) -> String {
    let model = words.setting.model;
    let cells = |is_member: bool| {
        let lost = deduction
            .losses()
            .filter(|one| members.contains(one.digit) == is_member);
        places(model, lost.map(|one| one.cell))
    };
    let demand = match model
        .hidden
        .variables
        .get(constraint.cells[0])
        .map(|one| one.role)
    {
        Some(Role::Shade) if members == Variable::YES => say!("the shaded cells all connect"),
        Some(Role::Shade) => say!("the unshaded cells all connect"),
        _ => words.puzzle.rules[constraint.rule]
            .rule
            .sentence(model.digit_set),
    };
    let mut told = vec![demand];
    if !cells(false).is_empty() {
        told.push(say!(
            "they cannot join up without {}",
            words.packed(&cells(false))
        ));
    }
    if !cells(true).is_empty() {
        told.push(say!("they cannot reach {}", words.packed(&cells(true))));
    }
    told.join(", and ")
}
