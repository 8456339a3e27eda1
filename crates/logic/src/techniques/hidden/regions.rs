//! The usual ideas of chaos construction: what a piece of a region can hold, and where it can grow.

use super::targets;
use crate::story::Premises;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Inference, Primitive, RegionIdea, Regions};

pub(crate) const SIZE: Technique = Technique {
    code: "RGS",
    name: "Size of a region",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| chaos(model).is_some(),
    summary: "A piece of a region grows through its only exit, and never joins a piece that is too \
              large or lies across a border.",
    spot: "A piece is a group of cells known to share a region. Count the cells of each, and the ways out of it.",
    find: |position| {
        use RegionIdea::{Bordered, Joined, OnlyExit, TooLarge};
        find(position, &[Joined, TooLarge, Bordered, OnlyExit])
    },
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"type": "chaos"}, {"type": "region_border", "cells": ["r1c1", "r1c2"]}"#,
        struck: "same_region(r1c1,r1c2)#1",
        finds: "same_region(r1c1,r2c1)=1",
    },
};

pub(crate) const DIGITS: Technique = Technique {
    code: "RGD",
    name: "Digits of a region",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| chaos(model).is_some(),
    summary: "No digit repeats in a piece of a region, so two pieces with the same digit stay apart.",
    spot: "Compare the digits of pieces that touch.",
    find: |position| find(position, &[RegionIdea::SameDigit, RegionIdea::Distinct]),
    example: Example {
        grid: "1... .1.. .... ....",
        rules: r#"{"type": "chaos"}, {"type": "same_region", "cells": ["r1c1", "r1c2"]}"#,
        struck: "same_region(r1c1,r1c2)#0",
        finds: "same_region(r1c2,r2c2)=0",
    },
};

pub(crate) const REACH: Technique = Technique {
    code: "RGR",
    name: "Reach of a region",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| chaos(model).is_some(),
    summary: "A piece of a region takes the only cell within its reach that can hold a missing \
              digit, and all of them if they are just enough.",
    spot: "Mark the cells that a hemmed-in piece can still reach, and look for each digit that it lacks.",
    find: |position| find(position, &[RegionIdea::NeedsAll, RegionIdea::OnlyPlace]),
    example: Example {
        grid: "12.. 3... .... ....",
        rules: r#"{"type": "chaos"}, {"type": "same_region", "cells": ["r1c2", "r1c1", "r2c1"]}"#,
        struck: "same_region(r1c1,r1c2)#0 same_region(r1c1,r2c1)#0 r2c2#4 r3c1#4",
        finds: "same_region(r1c2,r1c3)=1",
    },
};

pub(super) fn chaos(model: &Model) -> Option<(&Constraint, &Regions)> {
    model
        .hidden
        .constraints
        .iter()
        .find_map(|constraint| match &constraint.primitive {
            Primitive::Regions(regions) => Some((constraint, &**regions)),
            _ => None,
        })
}

/// All that follows at once from the rule, and the candidates that it follows from.
struct Inferences(Vec<Inference>, Vec<Digits>);

/// The first of `ideas` that gives anything, with all that it gives for the same pieces.
fn find(position: &Position, ideas: &[RegionIdea]) -> Option<Deduction> {
    let model = position.setting.model;
    let (constraint, regions) = chaos(model)?;
    let Inferences(all, sets) = &*position.view(|_| {
        let sets = Vec::from_iter(constraint.cells.iter().map(|&one| position.domain(one)));
        let mut all = Vec::new();
        regions.infer(&sets, |inference| all.push(inference));
        Inferences(all, sets)
    });
    let first = ideas
        .iter()
        .find_map(|&idea| all.iter().find(|one| one.idea == idea))?;
    let cells = |piece| -> CellSet {
        let own = regions.piece(sets, piece).into_iter();
        own.map(|at| constraint.cells[at]).collect()
    };
    // A region that is complete gets all its borders in one step.
    let is_complete = |&piece: &usize| cells(piece).len() == position.size();
    let complete =
        (first.pieces.into_iter().find(is_complete)).filter(|_| first.idea == RegionIdea::TooLarge);
    let alike = all.iter().filter(|one| {
        one.idea == first.idea
            && complete.map_or(one.pieces == first.pieces, |own| one.pieces.contains(&own))
    });
    let lost = alike.flat_map(|one| {
        Candidate::all_in(
            constraint.cells[one.variable],
            sets[one.variable] - one.kept,
        )
    });
    Deduction::excluding(model, position, lost, || Growth {
        rule: constraint.rule,
        idea: first.idea,
        pieces: complete.map_or(first.pieces, |own| [own; 2]).map(cells),
    })
}

struct Growth {
    rule: usize,
    idea: RegionIdea,
    pieces: [CellSet; 2],
}

impl Finding for Growth {
    fn premises(&self, state: &State) -> Option<Premises> {
        Some(super::everything(state))
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        pattern.add_rule(self.rule);
        pattern.add_cells(self.pieces.iter().flatten());
        pattern.add_cells(&targets(pattern.model, deduction));
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let [one, other] = self.pieces.each_ref().map(|piece| words.packed(piece));
        let (size, lacking) = (words.size(), words.size() - self.pieces[0].len());
        let placed = |piece: &CellSet| {
            Digits::from_iter(piece.iter().filter_map(|cell| words.domain(cell).single()))
        };
        let because = match self.idea {
            RegionIdea::Joined => say!("{one} already lie in one region"),
            RegionIdea::Bordered => {
                say!("a border already runs between the pieces {one} and {other}")
            }
            RegionIdea::TooLarge if lacking == 0 => {
                say!("the region {one} has all its {size} cells")
            }
            RegionIdea::TooLarge => {
                say!("the pieces {one} and {other} have more than {size} cells together")
            }
            RegionIdea::SameDigit => {
                let shared = words.digits(placed(&self.pieces[0]) & placed(&self.pieces[1]));
                say!("the pieces {one} and {other} both hold {shared}")
            }
            RegionIdea::Distinct => say!("{one} lie in one region, where no digit repeats"),
            RegionIdea::OnlyExit => say!("the piece {one} must grow, and has no other way out"),
            RegionIdea::NeedsAll => {
                say!("the piece {one} needs {lacking} more, and can reach only so many cells")
            }
            RegionIdea::OnlyPlace => {
                let held = Digits::from_iter(self.pieces[0].iter().map(|cell| words.domain(cell)));
                match (words.topology.all_digits() - held).single() {
                    Some(digit) => say!(
                        "the piece {one} needs a {}, and can reach one in no other cell",
                        words.digit(digit)
                    ),
                    None => {
                        say!("the piece {one} can reach one of its missing digits in no other cell")
                    }
                }
            }
        };
        Prose {
            notation: if one == other {
                one
            } else {
                format!("{one} | {other}")
            },
            lesson: say!("{}.", capitalised(&because)),
            because,
        }
    }
}
