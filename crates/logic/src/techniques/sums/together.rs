//! Two clues that overlap or see each other, or a clue and a house, filled at once.

use std::cell::OnceCell;
use std::rc::Rc;

use super::EMPTY_6X6;
use super::joint::{Joint, needs_only_one, scene_of};
use super::leftovers::{Leftovers, Size, Span};
use super::subject::{Subject, Subjects, has_clues};
use crate::bounds::one_clue::FEW_COMBINATIONS;
use crate::bounds::two_rules::{MOST_DEAD_ENDS, MOST_OPEN_IN_A_CLUE, MOST_OPEN_IN_A_LEFTOVER};
use crate::fillings::Scene;
use crate::techniques::clues::knock_on;
use crate::techniques::prelude::*;

/// Only so many of a cell's subjects are paired.
const MOST_AT_A_CELL: usize = 12;

pub(crate) const TWO_RULES: Technique = Technique {
    code: "RUL",
    name: "Two rules together",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "A candidate goes if two clues, or a clue and a house, cannot both be completed with it.",
    spot: "Try each combination of a tight clue against the clues and houses that it meets.",
    find,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]},
                  {"type": "cage", "sum": 6, "cells": ["r1c5", "r1c6"]}"#,
        struck: "r1c1#56 r1c2#56 r1c5#36 r1c6#36",
        finds: "r1c12<>1,4, r1c56<>2,4",
    },
};

/// A subject with at least two empty cells.
pub(crate) struct Member {
    pub subject: Rc<Subject>,
    pub open: CellSet,
    cases: OnceCell<Option<usize>>,
}

/// The clues that are still worth combining with others.
pub(super) fn open_clues(position: &Position) -> Rc<Vec<Member>> {
    position.view(|position| {
        members(
            position,
            Subjects::of(position.setting).clues.iter(),
            MOST_OPEN_IN_A_CLUE,
        )
    })
}

fn members<'a>(
    state: &State,
    subjects: impl Iterator<Item = &'a Rc<Subject>>,
    largest: usize,
) -> Vec<Member> {
    let all = subjects.map(|subject| Member::new(subject, state));
    all.filter(|member| (2..=largest).contains(&member.open.len()))
        .collect()
}

/// The derived totals that are small enough to combine with clues.
pub(crate) fn open_leftovers(position: &Position, span: Span) -> Vec<Member> {
    let leftovers = Leftovers::at(position);
    members(
        position,
        leftovers.get(position, span, Size::Small).iter(),
        MOST_OPEN_IN_A_LEFTOVER,
    )
}

fn find(position: &Position) -> Option<Deduction> {
    let clues = open_clues(position);
    let table = OpenClues::new(position, &clues);
    let numbered = || {
        clues
            .iter()
            .enumerate()
            .take_while(|_| !position.is_out_of_time())
    };
    let derived = |span| {
        let leftovers = open_leftovers(position, span);
        let mut leftovers = leftovers.iter().take_while(|_| !position.is_out_of_time());
        leftovers.find_map(|total| {
            table
                .with_clues(total, 0)
                .or_else(|| with_houses(position, total))
        })
    };
    numbered()
        .find_map(|(index, clue)| table.with_clues(clue, index + 1))
        .or_else(|| knock_on::find(position))
        .or_else(|| numbered().find_map(|(_, clue)| with_houses(position, clue)))
        .or_else(|| {
            [Span::OneHouse, Span::SeveralHouses]
                .into_iter()
                .find_map(derived)
        })
}

/// The open clues, by cell.
struct OpenClues<'a> {
    position: &'a Position<'a>,
    clues: &'a [Member],
    by_cell: Vec<Vec<usize>>,
}

impl<'a> OpenClues<'a> {
    fn new(position: &'a Position<'a>, clues: &'a [Member]) -> Self {
        let mut by_cell = vec![Vec::new(); position.topology.board.area()];
        for (index, clue) in clues.iter().enumerate() {
            for cell in &clue.open {
                if by_cell[cell].len() < MOST_AT_A_CELL {
                    by_cell[cell].push(index);
                }
            }
        }
        Self {
            position,
            clues,
            by_cell,
        }
    }

    /// Tries `member` with each clue, from the `first` on, that it shares a cell or a house with.
    fn with_clues(&self, member: &Member, first: usize) -> Option<Deduction> {
        let position = self.position;
        let is_tight = |member: &Member| member.cases(position).is_some();
        let houses = member
            .houses(position)
            .into_iter()
            .map(|house| &position.house(house).set);
        let near = houses.fold(member.open.clone(), |near, house| near | house);
        let partners = near.iter().flat_map(|cell| &self.by_cell[cell]).copied();
        let mut partners: Vec<usize> = partners.filter(|&index| index >= first).collect();
        partners.sort_unstable();
        partners.dedup();
        partners.into_iter().find_map(|index| {
            let other = &self.clues[index];
            let can_clash =
                || (&other.open & &near).has_several() && (is_tight(member) || is_tight(other));
            (other.open.intersects(&member.open) || can_clash())
                .then(|| two_clues(position, member, other))?
        })
    }
}

impl Member {
    fn new(subject: &Rc<Subject>, state: &State) -> Self {
        Self {
            subject: Rc::clone(subject),
            open: subject.open_cells(state),
            cases: OnceCell::new(),
        }
    }

    /// How many combinations it has, if they are few.
    fn cases(&self, position: &Position) -> Option<usize> {
        let fillings = || self.subject.scene.fillings(position);
        *(self.cases).get_or_init(|| fillings().cases_within(FEW_COMBINATIONS))
    }

    /// The houses that hold at least two of its empty cells.
    pub fn houses(&self, state: &State) -> Vec<HouseId> {
        let memberships = self
            .open
            .iter()
            .flat_map(|cell| state.topology.memberships(cell));
        let mut houses: Vec<HouseId> = memberships.map(|membership| membership.house).collect();
        houses.sort_unstable();
        let shared = houses
            .chunk_by(|a, b| a == b)
            .filter(|memberships| memberships.len() > 1);
        shared.map(|memberships| memberships[0]).collect()
    }
}

/// Whether ruling out `lost` takes both of the pair, and few cases.
fn is_a_step(position: &Position, pair: &[Rc<Subject>], scene: &Scene, lost: Candidate) -> bool {
    let is_quick = || {
        let scene = scene.clone().with_cells([lost.cell]);
        scene.refutation(position, lost, MOST_DEAD_ENDS).is_some()
    };
    !needs_only_one(position, pair, lost) && is_quick()
}

/// The candidates of the pair's own cells that make a step.
fn lost_to_both(position: &Position, pair: &[Rc<Subject>], scene: &Scene) -> Vec<Candidate> {
    let weigh = || {
        let mut lost = scene.fillings(position).lost().to_vec();
        lost.retain(|&lost| is_a_step(position, pair, scene, lost));
        (!lost.is_empty()).then_some(lost)
    };
    let lost = position
        .memo()
        .unless_fruitless(scene.stamp(position), weigh);
    lost.unwrap_or_default()
}

fn two_clues(position: &Position, one: &Member, other: &Member) -> Option<Deduction> {
    let pair = [one, other].map(|member| Rc::clone(&member.subject));
    let scene = scene_of(&pair);
    let fillings = scene.fillings(position);
    let is_new = |&lost: &Candidate| is_a_step(position, &pair, &scene, lost);
    let mut lost = lost_to_both(position, &pair, &scene);
    // A clue on a whole line has one combination, all the digits, which makes it no tighter.
    let is_tight = |member: &Member| {
        member.subject.scene.cells().len() < position.size() && member.cases(position).is_some()
    };
    if lost.is_empty() && is_tight(one) && is_tight(other) {
        lost.extend(fillings.barred().filter(is_new));
    }
    lost.first()?;
    let separately = [one, other].map(|member| member.cases(position));
    let cases = separately
        .into_iter()
        .flatten()
        .min()
        .or_else(|| fillings.cases_within(FEW_COMBINATIONS))?;
    Deduction::eliminating(lost, || Joint {
        subjects: pair.to_vec(),
        cases,
    })
}

fn with_houses(position: &Position, member: &Member) -> Option<Deduction> {
    let cases = member.cases(position)?;
    member.houses(position).into_iter().find_map(|house| {
        let pair = [Rc::clone(&member.subject), Subject::house(position, house)];
        let scene = scene_of(&pair);
        let lost = lost_to_both(position, &pair, &scene);
        Deduction::eliminating(lost, || Joint {
            subjects: pair.to_vec(),
            cases,
        })
    })
}

/// Another look at a pair that made a step.
pub(super) fn again(position: &Position, pair: [&Rc<Subject>; 2]) -> Option<Deduction> {
    let [one, other] = pair.map(|subject| Member::new(subject, position));
    two_clues(position, &one, &other)
}
