//! Segments that share one total: only totals that every segment can make are possible.

use std::rc::Rc;

use super::EMPTY_6X6;
use super::attainable::Attainable;
use super::shares::Shares;
use super::subject::{Stated, Subjects, has_sums};
use super::weighing::{by_combinations, weigh};
use crate::bounds::one_clue::MANY_COMBINATIONS;
use crate::derived::merged;
use crate::fillings::{Clues, Equation, Scene};
use crate::position::Setting;
use crate::prose::amounts;
use crate::techniques::cliques::LARGEST_CLIQUE;
use crate::techniques::prelude::*;
use pencilmark_core::model::Method;

/// Only so many segments of one rule are compared at once.
const MOST_SEGMENTS: usize = 16;

pub(crate) const EQUAL_SUMS: Technique = Technique {
    code: "EQS",
    name: "Equal sums (zipper / region-sum lines)",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has_sums(model, Method::EqualSums),
    summary: "Segments that must have the same total keep only the totals that all can make.",
    spot: "Compare the shortest segment, which caps the total, with the longest, which sets its \
           floor.",
    find,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "line", "kind": "region_sum", "cells": ["r1c2", "r1c3", "r1c4"]}"#,
        struck: "",
        finds: "r1c23<>6, r1c4<>1,2",
    },
};

#[derive(Clone)]
struct Line {
    rule: usize,
    segments: Vec<Vec<Cell>>,
    shares: Option<Shares>,
}

struct Lines(Vec<Line>);

fn lines(setting: &Setting) -> Lines {
    let subjects = Subjects::of(setting);
    let rules = subjects.totals.chunk_by(|a, b| a.rule == b.rule);
    let rules = rules.filter(|totals| totals[0].method == Method::EqualSums);
    Lines(
        rules
            .flat_map(|totals| totals.chunks(MOST_SEGMENTS))
            .filter_map(|totals| line(totals, setting.model))
            .collect(),
    )
}

/// `None` for a line that crosses itself, whose equations do not fall into plain segments.
fn line(totals: &[Stated], model: &Model) -> Option<Line> {
    let side = |total: &Stated, weight: i64| -> Vec<Cell> {
        let terms = total.equation.terms.iter().filter(|term| term.1 == weight);
        terms.map(|&(cell, _)| cell).collect()
    };
    // A cell that a segment shares with the first has cancelled out of its equation.
    let first: CellSet = totals.iter().flat_map(|total| side(total, -1)).collect();
    let mut segments: Vec<Vec<Cell>> = vec![first.iter().collect()];
    for total in totals {
        let (common, mut own) = (side(total, -1), side(total, 1));
        if common.len() + own.len() != total.equation.terms.len()
            || own.iter().any(|&cell| first.contains(cell))
        {
            return None;
        }
        own.extend(first.iter().filter(|cell| !common.contains(cell)));
        segments.push(own);
    }
    let are_usable = segments
        .iter()
        .all(|cells| (1..=LARGEST_CLIQUE).contains(&cells.len()));
    are_usable.then(|| Line {
        rule: totals[0].rule,
        shares: Shares::of(totals[0].rule, &segments, model),
        segments,
    })
}

fn find(position: &Position) -> Option<Deduction> {
    let (clues, subjects) = (Clues::of(position.setting), Subjects::of(position.setting));
    let lines = position.setting.view(lines);
    let mut lines = lines.0.iter().take_while(|_| !position.is_out_of_time());
    let two_segments = || {
        let mut totals = subjects
            .totals
            .iter()
            .filter(|total| total.method == Method::EqualSums);
        totals.find_map(|total| weigh(position, &total.subject))
    };
    let all_segments = || {
        let long = clues
            .iter()
            .filter(|(_, clue)| clue.method == Method::EqualSums && clue.constraints.len() > 1);
        let mut losing = long.map(|(id, _)| &subjects.clues[id]);
        losing.find_map(|line| {
            let has_losses = !line.scene.fillings(position).lost().is_empty();
            has_losses.then(|| by_combinations(position, line, MANY_COMBINATIONS))?
        })
    };
    lines
        .find_map(|line| {
            let shared = line
                .shares
                .as_ref()
                .and_then(|shares| shares.deduce(position));
            shared.or_else(|| by_totals(position, line))
        })
        .or_else(two_segments)
        .or_else(all_segments)
}

fn by_totals(position: &Position, line: &Line) -> Option<Deduction> {
    let attainables: Vec<Rc<Attainable>> = line
        .segments
        .iter()
        .map(|cells| Attainable::of(position, cells))
        .collect();
    let mut common = attainables[0].totals.clone();
    common.retain(|total| {
        attainables
            .iter()
            .all(|attainable| attainable.totals.contains(total))
    });
    if common.is_empty() {
        return None;
    }
    let segments = line.segments.iter().zip(&attainables);
    let lost = segments
        .flat_map(|(cells, attainable)| attainable.lost(cells, |total| common.contains(&total)));
    Deduction::eliminating(lost, || EqualSums {
        line: line.clone(),
        attainables: attainables.clone(),
        common: common.clone(),
    })
}

struct EqualSums {
    line: Line,
    attainables: Vec<Rc<Attainable>>,
    common: Vec<i64>,
}

impl EqualSums {
    /// The indices of a few segments that leave no more than the common totals.
    fn limiting(&self) -> Vec<usize> {
        let mut kept: Vec<usize> = (0..self.attainables.len()).collect();
        kept.sort_by_key(|&at| self.attainables[at].totals.len());
        for at in (1..kept.len()).rev() {
            let spared = kept.remove(at);
            let in_all = |total: &&i64| {
                kept.iter()
                    .all(|&at| self.attainables[at].totals.contains(total))
            };
            if self.attainables[kept[0]]
                .totals
                .iter()
                .filter(in_all)
                .count()
                > self.common.len()
            {
                kept.insert(at, spared);
            }
        }
        kept
    }

    /// The limiting segments and those of the `targets`, all with one total.
    fn scene_for(&self, targets: &[Cell]) -> Scene {
        let (segments, limiting) = (&self.line.segments, self.limiting());
        let terms = |at: usize, sign: i64| segments[at].iter().map(move |&cell| (cell, sign));
        let is_needed = |at: &usize| {
            limiting.contains(at) || segments[*at].iter().any(|cell| targets.contains(cell))
        };
        let others = (0..segments.len()).filter(|&at| at != limiting[0]);
        let first = Scene::default().with_cells(segments[limiting[0]].iter().copied());
        others.filter(is_needed).fold(first, |scene, at| {
            scene.with_equation(Equation {
                terms: merged(terms(at, 1).chain(terms(limiting[0], -1)).collect()),
                total: 0,
            })
        })
    }
}

impl Finding for EqualSums {
    fn is_told_by_loss(&self) -> bool {
        true
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        by_totals(position, &self.line)
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_rule(self.line.rule);
        let scene = self.scene_for(&deduction.targets());
        scene.draw(&deduction.eliminations, state, pattern);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let (clue, common) = (words.rule(self.line.rule), amounts(&self.common));
        let limits = self.limiting().into_iter().map(|at| {
            let (cells, totals) = (&self.line.segments[at], &self.attainables[at].totals);
            let terms: Vec<(Cell, i64)> = cells.iter().map(|&cell| (cell, 1)).collect();
            say!("{} is {}", words.expression(&terms), amounts(totals))
        });
        let (quoted, limits) = (
            words.quoted_rule(self.line.rule),
            limits.collect::<Vec<_>>(),
        );
        let mut lesson = vec![say!(
            "On {quoted}, {}, so each part totals {common}.",
            limits.join(", and ")
        )];
        for (cells, attainable) in self.line.segments.iter().zip(&self.attainables) {
            let mut lost = deduction.eliminations.clone();
            lost.retain(|lost| cells.contains(&lost.cell));
            let is_misfit = |&one: &Candidate| {
                let totals = attainable.with(cells, &[one]);
                totals.iter().all(|total| !self.common.contains(total))
            };
            lost.retain(is_misfit);
            if cells.len() > 1 && !lost.is_empty() {
                let (totals, part) = (
                    amounts(&attainable.with(cells, &lost)),
                    words.packed(cells.iter().copied()),
                );
                lesson.push(say!(
                    "With {}, {part} would total {totals}.",
                    words.placings(&lost)
                ));
            }
        }
        Prose {
            notation: say!("{clue} totals {common}"),
            because: say!("each part of {clue} must total {common}"),
            lesson: lesson.join(" "),
        }
    }

    fn cases(&self) -> usize {
        self.common.len()
    }
}
