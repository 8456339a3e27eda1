//! What two tied cells take from the cells around them.

use super::ties::{Tie, Ties, open_pairs};
use super::wording::{fits_told, them};
use super::{dot_chains, has_ties};
use crate::bounds::classes::MOST_SETS_OF_A_DOMINO;
use crate::fillings::Scene;
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;

pub(crate) const DOMINO_PAIRS: Technique = Technique {
    code: "DOM",
    name: "Domino pairs (dots / XV)",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_ties,
    summary: "A digit in every fit of a clued pair, of two pairs that see each other or of a \
              short chain of pairs leaves the cells that see them.",
    spot: "List the fits of a dot or an X with few candidates, and look for a digit in all of them.",
    find,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "edge", "kind": "kropki", "color": "black", "cells": ["r1c1", "r2c1"]}"#,
        struck: "r1c1#356 r2c1#356",
        finds: "r12c23,r3456c1<>2",
    },
};

/// Only so many dominoes are paired up, which bounds work on heaps of rules.
const MOST_PAIRED: usize = 200;

/// A domino whose cells see each other, and the sets of digits that fit it.
struct Fitted<'a> {
    tie: &'a Tie,
    sets: Vec<Digits>,
}

fn find(position: &Position) -> Option<Deduction> {
    let ties = Ties::of(position.setting);
    let dominoes: Vec<&Tie> = open_pairs(position, &ties).collect();
    let alone = dominoes.iter().find_map(|&tie| {
        let fits: Vec<[Digit; 2]> = tie.fits(position).collect();
        deduce(position, &[tie], &fits)
    });
    alone
        .or_else(|| in_pairs(position, &dominoes))
        .or_else(|| dot_chains::find(position, &ties))
}

fn in_pairs(position: &Position, dominoes: &[&Tie]) -> Option<Deduction> {
    let topology = position.topology;
    let fitted = dominoes
        .iter()
        .filter(|tie| topology.sees(tie.from, tie.to))
        .filter_map(|&tie| {
            let mut sets: Vec<Digits> = tie.fits(position).map(Digits::from_iter).collect();
            sets.sort_unstable();
            sets.dedup();
            (sets.len() <= MOST_SETS_OF_A_DOMINO).then_some(Fitted { tie, sets })
        });
    let fitted: Vec<Fitted> = fitted.take(MOST_PAIRED).collect();
    fitted.iter().enumerate().find_map(|(index, one)| {
        fitted[index + 1..].iter().find_map(|other| {
            let ties = [one.tie, other.tie];
            let compete = |set: &Digits| other.sets.iter().any(|rival| rival.intersects(*set));
            if !topology.all_differ(&cells_of(&ties)) || !one.sets.iter().any(compete) {
                return None;
            }
            let mut joint = Vec::new();
            for [a, b] in one.tie.fits(position) {
                let is_apart = |fit: &[Digit; 2]| !fit.contains(&a) && !fit.contains(&b);
                let seconds = other.tie.fits(position).filter(is_apart);
                joint.extend(seconds.map(|[c, d]| [a, b, c, d]));
            }
            deduce(position, &ties, &joint)
        })
    })
}

fn cells_of(ties: &[&Tie]) -> Vec<Cell> {
    ties.iter().flat_map(|tie| [tie.from, tie.to]).collect()
}

fn deduce<const N: usize>(state: &State, ties: &[&Tie], fits: &[[Digit; N]]) -> Option<Deduction> {
    let sets = fits.iter().map(|&fit| Digits::from_iter(fit));
    let required = sets.reduce(|all, set| all & set)?;
    if required.is_empty() && ties.len() == 1 {
        return None;
    }
    let cells = cells_of(ties);
    let held = |at: usize| fits.iter().map(|fit| fit[at]).collect::<Digits>();
    let mut lost = Vec::new();
    for digit in required {
        let places = (0..N)
            .filter(|&at| held(at).contains(digit))
            .map(|at| cells[at]);
        lost.extend(Candidate::each(digit, &state.spots_seeing(digit, places)));
    }
    lost.retain(|lost| !cells.contains(&lost.cell));
    if ties.len() > 1 {
        lost.extend((0..N).flat_map(|at| super::all_but(state, cells[at], held(at))));
    }
    Deduction::eliminating(lost, || Locked {
        ties: ties.iter().copied().cloned().collect(),
        held: (0..N).map(|at| (cells[at], held(at))).collect(),
        required,
        fits: fits.len(),
    })
}

struct Locked {
    ties: Vec<Tie>,
    /// What each cell holds in some fit.
    held: Vec<(Cell, Digits)>,
    required: Digits,
    fits: usize,
}

impl Locked {
    fn cells(&self) -> Vec<Cell> {
        self.held.iter().map(|&(cell, _)| cell).collect()
    }

    /// The eliminations from the dominoes' own cells, and those from other cells.
    fn split(&self, deduction: &Deduction) -> (Vec<Candidate>, Vec<Candidate>) {
        let cells = self.cells();
        let lost = deduction.eliminations.iter();
        lost.partition(|lost| cells.contains(&lost.cell))
    }
}

impl Finding for Locked {
    fn is_told_by_loss(&self) -> bool {
        self.ties.len() > 1
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        for tie in &self.ties {
            tie.draw(state, pattern);
        }
        if self.ties.len() > 1 {
            pattern.add_sights(&self.cells(), &self.cells());
        }
        for lost in &deduction.eliminations {
            let places = self
                .held
                .iter()
                .filter(|(_, held)| held.contains(lost.digit));
            for &(place, _) in places.filter(|_| self.required.contains(lost.digit)) {
                pattern.add_sight(place, lost.cell);
            }
            pattern.add_digits([lost.digit]);
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let (inside, outside) = self.split(deduction);
        let names = words.rules(self.ties.iter().map(|tie| tie.rule(words.setting.model)));
        let cells = words.cells(self.cells());
        let barred: Digits = outside.iter().map(|lost| lost.digit).collect();
        let always = say!("{cells} always include {}", words.digits(barred));
        let lesson = match &self.ties[..] {
            [tie] => say!(
                "{} So they include {}, which those cells see.",
                fits_told(words, tie),
                words.digits(barred)
            ),
            ties => {
                let add = |scene: Scene, tie: &Tie| {
                    scene.with_constraint(words.setting.model, tie.constraint)
                };
                let scene = ties.iter().fold(Scene::default(), add);
                Reasons::new(&scene, words).against(&deduction.eliminations)
            }
        };
        let because = match inside.is_empty() {
            true => say!("by {names}, {always}"),
            false => say!(
                "no way to fill {cells} under {names} leaves room for {}",
                them(deduction)
            ),
        };
        let domino = |tie: &Tie| words.packed([tie.from, tie.to]);
        Prose {
            notation: say!("domino {}", join_and(self.ties.iter().map(domino))),
            because,
            lesson,
        }
    }

    fn cases(&self) -> usize {
        self.fits.div_ceil(2 * self.ties.len())
    }
}
