//! A digit that a clue holds however it is filled leaves the cells that see all its places there.

use std::rc::Rc;

use super::EMPTY_6X6;
use super::arithmetic::collections;
use super::leftovers::{Leftovers, Size};
use super::subject::{Subject, Subjects, has_clues};
use crate::bounds::held_digits::{MOST_OPEN_IN_A_CLUE, MOST_OPEN_IN_A_LEFTOVER};
use crate::bounds::one_clue::{FEW_COMBINATIONS, MANY_COMBINATIONS};
use crate::fillings::{Clues, Combination, Fillings};
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;

pub(crate) const MUST_CONTAIN: Technique = Technique {
    code: "CBL",
    name: "Must-contain digits (cage / line)",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "A digit that every filling of a clue holds leaves the cells that see all its places \
              in the clue.",
    spot: "When a cage or line has few combinations left, look for a digit that is in all of them.",
    find,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 8, "cells": ["r1c2", "r1c3", "r1c4"]}"#,
        struck: "",
        finds: "r1c156<>1",
    },
};

/// The clues that are worth asking what they must hold. Links of two cells are dominoes.
pub(super) fn containers(position: &Position) -> Vec<Rc<Subject>> {
    let (clues, subjects) = (Clues::of(position.setting), Subjects::of(position.setting));
    let whole = clues
        .iter()
        .filter(|(_, clue)| !clue.is_pair(position.setting.model));
    let open = whole.map(|(id, _)| &subjects.clues[id]);
    open.filter(|clue| (2..=MOST_OPEN_IN_A_CLUE).contains(&clue.open_count(position)))
        .cloned()
        .collect()
}

fn find(position: &Position) -> Option<Deduction> {
    let derived = || {
        let leftovers = Leftovers::at(position);
        let mut cages = leftovers
            .all(position, Size::Small)
            .filter(|leftover| is_cage(leftover));
        cages.find_map(|cage| deduce(position, cage))
    };
    containers(position)
        .iter()
        .find_map(|clue| deduce(position, clue))
        .or_else(derived)
}

fn is_cage(leftover: &Subject) -> bool {
    let total = leftover.derived_total();
    total.is_some_and(|total| {
        total.equation.is_plain() && (2..=MOST_OPEN_IN_A_LEFTOVER).contains(&total.len())
    })
}

fn deduce(position: &Position, subject: &Rc<Subject>) -> Option<Deduction> {
    let fillings = subject.scene.fillings(position);
    let barred: Vec<Candidate> = fillings.barred().collect();
    let first = *barred.first()?;
    let cases = fillings.cases_within(MANY_COMBINATIONS);
    if cases.is_none() && subject.total(position.setting.model, position).is_some() {
        return None;
    }
    let seen_by = |lost: Candidate| {
        places(position, subject, &fillings, lost.digit) & position.topology.peers(lost.cell)
    };
    let mut holds: Vec<(Digit, CellSet)> = vec![(first.digit, seen_by(first))];
    let mut lost = Vec::new();
    for candidate in barred {
        let seen = seen_by(candidate);
        match holds.iter().find(|(digit, _)| *digit == candidate.digit) {
            Some((_, cells)) if !cells.is_subset(&seen) => continue,
            Some(_) => {}
            None => holds.push((candidate.digit, seen)),
        }
        lost.push(candidate);
    }
    holds.sort_by_key(|&(digit, _)| digit);
    Deduction::eliminating(lost, || MustContain {
        subject: Rc::clone(subject),
        combinations: cases
            .and(fillings.combinations())
            .unwrap_or_default()
            .to_vec(),
        holds,
    })
}

/// The subject's empty cells that hold `digit` in some filling.
pub(super) fn places(
    state: &State,
    subject: &Subject,
    fillings: &Fillings,
    digit: Digit,
) -> CellSet {
    let spots = state.spots(digit) & subject.scene.cells();
    spots
        .iter()
        .filter(|&cell| fillings.supports(cell).contains(digit))
        .collect()
}

struct MustContain {
    subject: Rc<Subject>,
    /// None if a clue that is no sum has too many, and holds the digits by its nature.
    combinations: Vec<Combination>,
    /// Each digit, with cells of which one holds it in every filling.
    holds: Vec<(Digit, CellSet)>,
}

impl MustContain {
    /// Whether each digit has fewer other places than any combination has copies of it.
    fn is_plain_from_the_list(&self, state: &State) -> bool {
        self.holds.iter().all(|(digit, places)| {
            let others = (state.spots(*digit) & self.subject.scene.cells()).len() - places.len();
            let copies = |all: &Combination| all.iter().filter(|held| held.digit == *digit).count();
            self.combinations.iter().all(|all| copies(all) > others)
        })
    }

    /// "1 and 2 in r1c1 or r1c2"
    fn holdings(&self, words: &Words) -> String {
        let runs = self.holds.chunk_by(|a, b| a.1 == b.1).map(|run| {
            let digits = run.iter().map(|&(digit, _)| digit).collect();
            say!("{} in {}", words.digits(digits), words.somewhere(&run[0].1))
        });
        runs.collect::<Vec<_>>().join(", and ")
    }
}

impl Finding for MustContain {
    fn is_told_by_loss(&self) -> bool {
        !(1..=FEW_COMBINATIONS).contains(&self.combinations.len())
    }

    fn premises(&self, state: &State) -> Option<Premises> {
        Some(self.subject.premises(state))
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        deduce(position, &self.subject)
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        self.subject.draw(&deduction.eliminations, state, pattern);
        pattern.add_digits(self.holds.iter().map(|&(digit, _)| digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let (subject, holdings) = (&self.subject, self.holdings(words));
        let whose = match subject.derived_total() {
            Some(_) => say!("{}it", subject.preamble(words)),
            None => subject.name(words),
        };
        let name = capitalised(&subject.introduced(words));
        let hold = match subject.open_count(words) == subject.scene.cells().len() {
            true => say!("hold"),
            false => say!("be completed with"),
        };
        let listed = join_or(collections(&self.combinations, words));
        let lost = &deduction.eliminations;
        let reason = match self.combinations.len() {
            1..=FEW_COMBINATIONS if self.is_plain_from_the_list(words) => say!(
                "{name} can only {hold} {listed}, so it has {holdings}, which those cells see."
            ),
            _ => Reasons::new(&subject.scene, words).against(lost),
        };
        let digits = self.holds.iter().map(|&(digit, _)| digit).collect();
        Prose {
            notation: say!(
                "{} holds {}",
                subject.notation(words),
                words.digit_list(digits)
            ),
            because: say!("{whose} cannot be completed without {holdings}"),
            lesson: Vec::from_iter(subject.derivation(words).into_iter().chain([reason])).join(" "),
        }
    }

    fn cases(&self) -> usize {
        self.combinations.len().max(1)
    }
}
