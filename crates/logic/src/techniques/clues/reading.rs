//! One clue read by itself: its cells keep what some way to fill it puts there.

use super::wording::them;
use super::{all_but, details};
use crate::bounds::one_clue::{MOST_DEAD_ENDS, MOST_OPEN_CELLS};
use crate::fillings::Scene;
use crate::position::Setting;
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;
use pencilmark_core::model::{Constraint, Primitive};

pub(super) fn find(
    position: &Position,
    is_wanted: impl Fn(&Constraint) -> bool,
) -> Option<Deduction> {
    find_by(position, is_wanted, |index| read(position, index))
}

/// The indices of the constraints that are neither pairs nor sums.
struct Readable(Vec<usize>);

fn readable(setting: &Setting) -> Readable {
    let constraints = &setting.model.constraints;
    let is_readable = |&index: &usize| {
        !matches!(
            constraints[index].primitive,
            Primitive::Pair(_) | Primitive::Sum(_)
        )
    };
    Readable((0..constraints.len()).filter(is_readable).collect())
}

/// The first step that `read` finds in a wanted constraint, which it is given by index. Each
/// constraint must have one reader, which looks at its cells alone.
pub(super) fn find_by(
    position: &Position,
    is_wanted: impl Fn(&Constraint) -> bool,
    read: impl Fn(usize) -> Option<Deduction>,
) -> Option<Deduction> {
    find_within(usize::MAX, position, is_wanted, read)
}

/// As [`find_by`], but passes over steps of more than `most_cases`.
pub(super) fn find_within(
    most_cases: usize,
    position: &Position,
    is_wanted: impl Fn(&Constraint) -> bool,
    read: impl Fn(usize) -> Option<Deduction>,
) -> Option<Deduction> {
    position.setting.view(readable).0.iter().find_map(|&index| {
        let constraint = &position.setting.model.constraints[index];
        let cells = constraint.cells.iter().copied();
        if !is_wanted(constraint) || cells.clone().all(|cell| position.value(cell).is_some()) {
            return None;
        }
        let read_in_time = || (!position.is_out_of_time()).then(|| read(index))?;
        let key = (index, position.stamp(cells));
        let found = position.memo().unless_fruitless(key, read_in_time);
        found.filter(|step| step.finding.cases() <= most_cases)
    })
}

pub(super) fn read(position: &Position, index: usize) -> Option<Deduction> {
    let constraint = &position.setting.model.constraints[index];
    let mut lost = plainly_lost(position, constraint);
    let plain = lost.len();
    let is_open = |cell: &&Cell| position.value(**cell).is_none();
    let mut cases = 1;
    if constraint.cells.iter().filter(is_open).count() <= MOST_OPEN_CELLS {
        for (candidate, dead_ends) in lost_by_trying(position, index, &lost) {
            lost.push(candidate);
            cases = cases.max(dead_ends);
        }
    }
    let is_plain = lost.len() == plain;
    Deduction::eliminating(lost, || Reading {
        constraint: index,
        cases,
        is_plain,
    })
}

fn plainly_lost(state: &State, constraint: &Constraint) -> Vec<Candidate> {
    let mut kept: Vec<Digits> = constraint
        .cells
        .iter()
        .map(|&cell| state.options(cell))
        .collect();
    if kept.contains(&Digits::NONE) || constraint.narrow(&mut kept).is_none() {
        return Vec::new();
    }
    let cells = constraint.cells.iter().zip(kept);
    cells
        .flat_map(|(&cell, kept)| all_but(state, cell, kept))
        .collect()
}

/// The candidates besides `known` that the clue rules out because some of its cells see each
/// other, each with the dead ends that it takes.
fn lost_by_trying(
    position: &Position,
    index: usize,
    known: &[Candidate],
) -> Vec<(Candidate, usize)> {
    let model = position.setting.model;
    let constraint = &model.constraints[index];
    let scene = Scene::default().with_constraint(model, index);
    let mut lost = scene.fillings(position).lost().to_vec();
    lost.retain(|candidate| !known.contains(candidate));
    let is_own_sight = matches!(constraint.primitive, Primitive::Distinct | Primitive::Run);
    if !lost.is_empty() && !is_own_sight {
        // A subset that merely lies on the clue is no reading of it.
        let bare = Scene::default().with_cells(scene.cells());
        let anyway = bare.fillings(position);
        lost.retain(|candidate| !anyway.lost().contains(candidate));
    }
    let priced = |candidate| {
        let dead_ends = scene.refutation(position, candidate, MOST_DEAD_ENDS + 1)?;
        Some((candidate, dead_ends))
    };
    lost.into_iter().filter_map(priced).collect()
}

struct Reading {
    constraint: usize,
    cases: usize,
    /// Whether the clue's own arithmetic gives it all.
    is_plain: bool,
}

impl Finding for Reading {
    fn is_told_by_loss(&self) -> bool {
        !self.is_plain
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        read(position, self.constraint)
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let constraint = &pattern.model.constraints[self.constraint];
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));

        if self.is_plain && !constraint.traits.assumes_house {
            pattern.add_rule(constraint.rule);
            return pattern.add_cells(constraint.cells.iter().copied());
        }
        let scene = Scene::default().with_constraint(pattern.model, self.constraint);
        scene.draw(&deduction.eliminations, state, pattern);
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let constraint = &words.setting.model.constraints[self.constraint];
        let cells = constraint.cells.iter().copied();
        let quoted = words.quoted(constraint);
        let scene = Scene::default().with_constraint(words.setting.model, self.constraint);
        let reasons = Reasons::new(&scene, words);
        let lesson = match details::of(words, constraint) {
            None => reasons.against(&deduction.eliminations),
            Some(detail) => say!(
                "Take {quoted}. {detail} {}",
                reasons.introduced().against(&deduction.eliminations)
            ),
        };
        Prose {
            notation: say!(
                "{} on {}",
                words.rule_kind(constraint.rule),
                words.packed(cells)
            ),
            because: say!("no way to satisfy {quoted} uses {}", them(deduction)),
            lesson,
        }
    }

    fn cases(&self) -> usize {
        self.cases
    }
}
