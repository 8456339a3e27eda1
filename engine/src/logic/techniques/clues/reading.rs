//! One clue read by itself: its cells keep what some way to fill it puts there.

use super::all_but;
use super::quiet::Quiet;
use super::wording::{dashed, placings, them};
use crate::logic::fillings::Scene;
use crate::logic::techniques::prelude::*;
use crate::model::{Constraint, Count, Ends, Primitive, Source};

/// With more empty cells than this, a clue is read by its own arithmetic, without trying digits.
const MOST_OPEN: usize = 9;
/// A candidate that takes more dead ends than this to rule out is left to harder techniques.
const MOST_DEAD_ENDS: usize = 6;
/// A lesson lists no more combinations than this.
const MOST_LISTED: usize = 8;

pub(super) fn find(
    position: &Position,
    is_wanted: impl Fn(&Constraint) -> bool,
) -> Option<Deduction> {
    Quiet::find(position, is_wanted, |index| read(position, index))
}

pub(super) fn read(position: &Position, index: usize) -> Option<Deduction> {
    let constraint = &position.setting.model.constraints[index];
    let mut lost = plainly_lost(position, constraint);
    let plain = lost.len();
    let is_open = |cell: &&Cell| position.value(**cell).is_none();
    let mut cases = 1;
    if constraint.cells.iter().filter(is_open).count() <= MOST_OPEN {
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
        let dead_ends = scene.refutation(model, position, candidate, MOST_DEAD_ENDS + 1)?;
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
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let constraint = &pattern.model.constraints[self.constraint];
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
        let leans_on_line = matches!(
            constraint.source,
            Source::Skyscraper | Source::Sandwich | Source::XSum
        );
        if self.is_plain && !leans_on_line {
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
        let detail = match &constraint.primitive {
            Primitive::Ends(ends) => of_ends(words, constraint, *ends),
            Primitive::Count(count) => of_quotas(words, constraint, count),
            Primitive::Circles => of_circles(words, constraint),
            _ if constraint.source == Source::Skyscraper => of_skyline(words),
            _ => of_combinations(words, self.constraint),
        };
        let differing = match self.is_plain {
            true => "",
            false => ", with different digits in cells that see each other,",
        };
        let lost = placings(words, &deduction.eliminations);
        Prose {
            notation: format!(
                "{} on {}",
                words.rule_kind(constraint.rule),
                words.packed(cells.clone())
            ),
            because: format!("no way to fill {quoted} uses {}", them(deduction)),
            lesson: format!(
                "{} covers {}.{detail} No way to fill it{differing} has {lost}.",
                capitalised(&quoted),
                words.all_marked(cells)
            ),
        }
    }

    fn cases(&self) -> usize {
        self.cases
    }
}

fn of_combinations(words: &Words, index: usize) -> String {
    let model = words.setting.model;
    let constraint = &model.constraints[index];
    let scene = Scene::default().with_constraint(model, index);
    let position = Position::new(words.state, words.setting);
    let fillings = scene.fillings(&position);
    let Some(listed) = fillings
        .combinations()
        .filter(|listed| (1..=MOST_LISTED).contains(&listed.len()))
    else {
        return String::new();
    };
    let placed = scene.cells().iter().filter_map(|cell| words.value(cell));
    let spelt = listed.iter().map(|filling| {
        let mut digits: Vec<Digit> = filling
            .iter()
            .map(|held| held.digit)
            .chain(placed.clone())
            .collect();
        digits.sort_unstable();
        dashed(digits)
    });
    match constraint.primitive {
        Primitive::Run => format!(" The run can only be {}.", join_or(spelt)),
        _ if constraint.cells.len() == words.size() => String::new(),
        _ => format!(" In some order, its digits can only be {}.", join_or(spelt)),
    }
}

fn of_ends(words: &Words, constraint: &Constraint, ends: Ends) -> String {
    let [first, inner @ .., last] = &constraint.cells[..] else {
        return String::new();
    };
    let mut spans = Vec::new();
    for start in words.options(*first) {
        let fits = |&end: &Digit| {
            let has_room = |room: Digits| {
                inner
                    .iter()
                    .all(|&cell| words.options(cell).intersects(room))
            };
            ends.inner(start, end).is_some_and(has_room)
        };
        let partners = words.options(*last).iter().filter(fits);
        spans.extend(partners.map(|end| [start.min(end), start.max(end)]));
    }
    spans.sort_unstable();
    spans.dedup();
    let names = words.cells([*first, *last]);
    let lows = spans.iter().map(|span| span[0]);
    let highs = spans.iter().map(|span| span[1]);
    if spans.len() <= MOST_LISTED {
        let spans = join_or(spans.iter().copied().map(dashed));
        return format!(" To leave every inner cell a digit, the ends, {names}, must be {spans}.");
    }
    format!(
        " To leave every inner cell a digit, the lower of the ends, {names}, must be {} and the higher {}.",
        words.digits_or(lows.collect()),
        words.digits_or(highs.collect())
    )
}

fn of_quotas(words: &Words, constraint: &Constraint, count: &Count) -> String {
    let mut told = String::new();
    let cells = || constraint.cells.iter().copied();
    for quota in count.quotas.iter().take(MOST_LISTED + 1) {
        let sure = cells()
            .filter(|&cell| words.options(cell).is_subset(quota.digits))
            .count();
        let open = cells().filter(|&cell| words.candidates(cell).intersects(quota.digits));
        let unsure: Vec<Cell> = open
            .filter(|&cell| !words.options(cell).is_subset(quota.digits))
            .collect();
        let digits = words.digits_or(quota.digits);
        if sure < quota.least {
            let (short, places) = (quota.least - sure, words.cells(unsure));
            let more = if sure == 0 { "" } else { " more" };
            let cells = plural(short, "cell", "cells");
            told += &format!(
                " It needs {digits} in {}{more} {cells}, out of {places}.",
                number(short)
            );
        } else if sure == quota.most && !unsure.is_empty() {
            told += &format!(" It has room for no further {digits}.");
        }
    }
    told
}

fn of_circles(words: &Words, constraint: &Constraint) -> String {
    let size = constraint.cells.len();
    format!(
        " So the different digits in the circles add up to {size}, the number of circles, and each \
         needs as many places as it says.{}",
        match constraint
            .cells
            .iter()
            .filter_map(|&cell| words.value(cell))
            .collect::<Digits>()
        {
            Digits::NONE => String::new(),
            present => format!(" They include {}.", words.digits(present)),
        }
    )
}

fn of_skyline(words: &Words) -> String {
    let highest = words.topology.digits;
    format!(" A digit hides every lower one behind it, and nothing is seen past a {highest}.")
}
