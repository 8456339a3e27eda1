//! Of the clues of an `any_of`, all but one are seen to be false.

use super::{all_but, constraint_at, domains, places};
use crate::memo::digest;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Method, Primitive, is_fixed};
use pencilmark_core::puzzle::{Connective, Rule, RuleEntry};

/// A lesson says why so many cases fail, at most.
const MOST_TOLD: usize = 3;

pub(crate) const LIAR: Technique = Technique {
    code: "LIE",
    name: "Which clue lies",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| all_constraints(model).any(|one| one.traits.method == Method::Choice),
    summary: "Where one of several clues is true and all the others cannot hold, that one is an \
              ordinary clue.",
    spot: "Hold each reading of an ambiguous clue against its cells, and cross out those that fail.",
    find,
    example: Example {
        grid: ".... 1... .... ....",
        rules: r#"{"type": "any_of", "rules": [
            {"type": "cage", "sum": 3, "cells": ["r1c1", "r1c2"]},
            {"type": "cage", "sum": 7, "cells": ["r1c1", "r1c2"]}]}"#,
        struck: "",
        finds: "r1c12<>2",
    },
};

fn all_constraints(model: &Model) -> impl Iterator<Item = &Constraint> {
    model.constraints.iter().chain(&model.hidden.constraints)
}

/// For each member of an `any_of` that is still open, the variables on which it fails, if it does.
fn faults(state: &State, constraint: &Constraint) -> Option<Vec<Option<Vec<Cell>>>> {
    let (Method::Choice, Primitive::Either(either)) =
        (constraint.traits.method, &constraint.primitive)
    else {
        return None;
    };
    let sets = domains(state, constraint);
    let is_empty = |&id: &Cell| state.topology.cells.contains(id) && state.value(id).is_none();
    let is_open = constraint.cells.iter().any(is_empty) || !sets.iter().all(|&set| is_fixed(set));
    (!sets.contains(&Digits::NONE)).then_some(())?;
    let variables = |places: &[usize]| places.iter().map(|&at| constraint.cells[at]).collect();
    is_open.then(|| either.faults(&sets).map(|at| at.map(variables)).collect())
}

/// The one member that can still hold, if the constraint is that of an `any_of`.
pub(crate) fn only_case(state: &State, constraint: &Constraint) -> Option<usize> {
    let faults = faults(state, constraint)?;
    let mut live = (0..faults.len()).filter(|&case| faults[case].is_none());
    live.next().filter(|_| live.next().is_none())
}

fn find(position: &Position) -> Option<Deduction> {
    let all = all_constraints(position.setting.model).enumerate();
    let mut choices = all.filter(|(_, one)| one.traits.method == Method::Choice);
    choices.find_map(|(index, constraint)| {
        let mut kept = domains(position, constraint);
        let key = (index, digest(&kept));
        position.memo().unless_fruitless(key, || {
            let case = (!position.is_out_of_time()).then(|| only_case(position, constraint))??;
            constraint.narrow(&mut kept)?;
            let lost = all_but(position, constraint, &kept);
            Deduction::excluding(position.setting.model, position, lost, || Verdict {
                index,
                case,
                variables: constraint.cells.clone(),
            })
        })
    })
}

struct Verdict {
    index: usize,
    case: usize,
    variables: Vec<Cell>,
}

impl Finding for Verdict {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::cells(self.variables.iter().copied()))
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        pattern.add_rule(constraint_at(pattern.model, self.index).rule);
        pattern.add_cells(&places(pattern.model, self.variables.iter().copied()));
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let constraint = constraint_at(words.setting.model, self.index);
        let Rule::Compound(choice) = &words.puzzle.rules[constraint.rule].rule else {
            return Prose::default();
        };
        let (name, survivor) = (words.rule(constraint.rule), &choice.members[self.case]);
        let failures = (choice.members.iter()).zip(faults(words, constraint).unwrap_or_default());
        let failures = failures.filter_map(|(member, fault)| Some(failure(words, member, &fault?)));
        let mut told = Vec::from_iter(failures.take(MOST_TOLD));
        if choice.members.len() > MOST_TOLD + 1 {
            told.push(say!("The other cases fail in the same way, but for one."));
        }
        let truth = claim(words, survivor);
        told.push(match survivor.conjuncts()[..] {
            [only] if !only.rule.is_open() => {
                let demand = only
                    .rule
                    .demand(words.puzzle.board, words.puzzle.digit_set());
                say!("So {truth}: {demand}.")
            }
            _ => say!("So {truth}."),
        });
        Prose {
            notation: truth.clone(),
            because: say!("the only case left of {name} is that {truth}"),
            lesson: say!("Take {name}. {}", told.join(" ")),
        }
    }
}

/// "the 7 cage at r1c1 is true and the 9 cage at r2c1 lies"
fn claim(words: &Words, member: &RuleEntry) -> String {
    join_and(member.conjuncts().into_iter().map(|one| match &one.rule {
        Rule::Compound(denial) if denial.connective == Connective::Not => {
            say!("{} lies", words.entry(&denial.members[0]))
        }
        _ => say!("{} is true", words.entry(one)),
    }))
}

fn failure(words: &Words, member: &RuleEntry, variables: &[Cell]) -> String {
    let (claim, cells) = (
        claim(words, member),
        places(words.setting.model, variables.to_vec()),
    );
    match cells.is_empty() || cells.len() > words.size() {
        true => say!("It cannot be that {claim}."),
        false => say!(
            "With {}, it cannot be that {claim}.",
            words.all_marked(&cells)
        ),
    }
}
