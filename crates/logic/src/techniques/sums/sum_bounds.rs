//! Totals with too many cells to list, which the least and greatest of their parts still limit.

use std::rc::Rc;

use super::EMPTY_6X6;
use super::bounds::{Part, bound, cliques};
use super::leftovers::{Leftovers, Size};
use super::subject::{Subject, Subjects, has_totals};
use super::total::Total;
use crate::bounds::sum_bounds::{FEW_PARTS, MOST_HOUSES, MOST_OPEN_IN_A_CLUE};
use crate::derived::Basis;
use crate::fillings::Clues;
use crate::techniques::prelude::*;

pub(crate) const SUM_BOUNDS: Technique = Technique {
    code: "SBD",
    name: "Min/max sum bounds",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_totals,
    summary: "The least and the greatest that the other cells of a total can make limit what is \
              left for a cell.",
    spot: "Group the cells of a long sum by house, and see how little they have to spare.",
    find: find_bounds,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "sum", "kind": "group", "sum": 14,
                   "cells": ["r1c1", "r1c2", "r1c3", "r3c4", "r3c5", "r3c6", "r6c1"]}"#,
        struck: "",
        finds: "r1c123,r3c456<>5,6, r6c1<>3,4,5,6",
    },
};

pub(crate) const SUM_ALGEBRA: Technique = Technique {
    code: "SAL",
    name: "Sum algebra (house totals)",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_totals,
    summary: "A total is cut into parts, and the range that each part's own clue allows it \
              limits the others.",
    spot: "When clues crowd a few houses, write down the least and the most that each can add \
           and compare with the houses' total.",
    find: find_algebra,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "sum", "kind": "group", "sum": 12, "cells": ["r1c1", "r1c2", "r5c5"]},
                  {"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]}"#,
        struck: "",
        finds: "r5c5<>1,2,3,4",
    },
};

/// Offers `argue` the puzzle's own sums and then the derived ones, if three cells are empty.
fn each_total(
    position: &Position,
    argue: impl Fn(&Rc<Subject>) -> Option<Deduction>,
) -> Option<Deduction> {
    let (subjects, leftovers) = (Subjects::of(position.setting), Leftovers::at(position));
    let stated = subjects.totals.iter().filter(|total| total.is_sum);
    let derived = [Size::Small, Size::Large]
        .into_iter()
        .flat_map(|size| leftovers.all(position, size));
    let all = stated.map(|total| &total.subject).chain(derived);
    all.take_while(|_| !position.is_out_of_time())
        .filter(|subject| subject.open_count(position) > 2)
        .find_map(argue)
}

/// Bounds a total by its groups of cells that differ, if it has a number that is `wanted`.
fn bound_by_cliques(
    position: &Position,
    subject: &Rc<Subject>,
    is_wanted: impl Fn(usize) -> bool,
) -> Option<Deduction> {
    let total = subject.total(position.setting.model, position)?;
    let parts = cliques(position, &total.equation.terms);
    (parts.len() > 1 && is_wanted(parts.len()))
        .then(|| bound(position, subject, &total.equation, &parts))?
}

fn find_bounds(position: &Position) -> Option<Deduction> {
    each_total(position, |subject| {
        let is_stated = subject.derived_total().is_none();
        let is_wanted = |parts: usize| parts <= FEW_PARTS || is_stated;
        let key = subject.scene.stamp(position);
        (position.memo()).unless_fruitless(key, || bound_by_cliques(position, subject, is_wanted))
    })
}

fn find_algebra(position: &Position) -> Option<Deduction> {
    each_total(position, |subject| {
        let crowded = || bound_by_cliques(position, subject, |parts| parts > FEW_PARTS);
        let key = subject.scene.stamp(position);
        position.memo().unless_fruitless(key, crowded).or_else(|| {
            let total = subject.total(position.setting.model, position)?;
            let parts = by_clue(position, &total).filter(|parts| parts.len() > 1)?;
            bound(position, subject, &total.equation, &parts)
        })
    })
}

/// Cuts a total along the other clues that hold several of its cells, if there are any.
fn by_clue(position: &Position, total: &Total) -> Option<Vec<Part>> {
    let (clues, subjects) = (Clues::of(position.setting), Subjects::of(position.setting));
    if total.houses().count() > MOST_HOUSES {
        return None;
    }
    let mut terms = total.equation.terms.clone();
    let mut parts = Vec::new();
    for id in clues.touching(&total.equation.cells().collect()) {
        let (clue, subject) = (&clues[id], &subjects.clues[id]);
        let is_addend = |&(basis, _): &(Basis, i64)| matches!(basis, Basis::Constraint(index) if clue.constraints.contains(&index));
        let Some(&(_, weight)) = terms.iter().find(|term| clue.cells.contains(term.0)) else {
            continue;
        };
        let is_member = |term: &(Cell, i64)| term.1 == weight && clue.cells.contains(term.0);
        let is_usable = subject.open_count(position) <= MOST_OPEN_IN_A_CLUE
            && !total.addends.iter().any(is_addend);
        if is_usable && terms.iter().filter(|term| is_member(term)).count() > 1 {
            parts.push(Part {
                cells: terms
                    .extract_if(.., |term| is_member(term))
                    .map(|(cell, _)| cell)
                    .collect(),
                weight,
                clue: Some(Rc::clone(subject)),
            });
        }
    }
    (!parts.is_empty()).then(|| [parts, cliques(position, &terms)].concat())
}
