//! What dots and lines forbid whatever else is on the board.

use std::collections::BTreeMap;

use super::carry::{Hop, sweep};
use super::ties::{PairClue, Ties};
use super::wording::{quoted_ties, them};
use super::{all_but, has_ends, has_ties};
use crate::lists::grouped;
use crate::position::Setting;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Primitive};

/// More limits than this are left to the result, which has them all.
const MOST_RANGES: usize = 3;

pub(crate) const CLUE_FACTS: Technique = Technique {
    code: "CFX",
    name: "Clue Facts",
    band: Band::VeryEasy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has_ties(model) || has_ends(model),
    summary: "Some digits never fit a dot or a place on a line, even on an empty board.",
    spot: "Learn these by heart, such as no 5 on a German whisper and no 1 past a bulb.",
    find,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "edge", "kind": "kropki", "color": "black", "cells": ["r1c1", "r2c1"]}"#,
        struck: "",
        finds: "r12c1<>5",
    },
};

/// What one clue allows in those of its cells that it limits.
#[derive(Clone)]
struct Fact {
    rule: usize,
    limits: Vec<(Cell, Digits)>,
    /// How the limits of a clue of pairs come about.
    hops: Vec<Hop>,
}

/// Each line by itself, and the two-cell clues of one kind together, since they are read at once.
struct Facts(Vec<Vec<Fact>>);

impl Facts {
    fn new(setting: &Setting) -> Self {
        let model = setting.model;
        let all = model.topology.all_digits();
        let mut limits = vec![all; model.topology.board.area()];
        let mut marks: BTreeMap<(u8, Vec<Digits>), Vec<Fact>> = BTreeMap::new();
        let mut lines = Vec::new();
        for clue in &Ties::of(setting).clues {
            let fact = Fact::of_pairs(model, clue, &mut limits);
            match (fact.limits.first(), clue.forwards()) {
                (None, _) => {}
                (Some(_), [_]) => {
                    let mut kept: Vec<Digits> = fact.limits.iter().map(|&(_, kept)| kept).collect();
                    kept.sort_unstable();
                    marks
                        .entry((clue.traits.rank, kept))
                        .or_default()
                        .push(fact);
                }
                _ => lines.push(vec![fact]),
            }
        }
        let with_ends = model
            .constraints
            .iter()
            .filter_map(|part| Fact::of_ends(part, all));
        lines.extend(with_ends.map(|fact| vec![fact]));
        Self(marks.into_values().chain(lines).collect())
    }
}

impl Fact {
    /// `limits` allows every digit everywhere, and is left so.
    fn of_pairs(model: &Model, clue: &PairClue, limits: &mut [Digits]) -> Self {
        let all = model.topology.all_digits();
        let hops = sweep(clue, limits);
        let cells: CellSet = hops.iter().map(|hop| hop.tie.to).collect();
        let take = |cell: Cell| (cell, std::mem::replace(&mut limits[cell], all));
        Self {
            rule: clue.ties[0].rule(model),
            limits: cells.iter().map(take).collect(),
            hops,
        }
    }

    fn of_ends(constraint: &Constraint, all: Digits) -> Option<Self> {
        let Primitive::Ends(ends) = constraint.primitive else {
            return None;
        };
        let mut kept = vec![all; constraint.cells.len()];
        ends.narrow(&mut kept)?;
        Some(Self {
            rule: constraint.rule,
            limits: constraint.cells.iter().copied().zip(kept).collect(),
            hops: Vec::new(),
        })
    }

    fn quoted(&self, words: &Words) -> String {
        match self.hops.is_empty() {
            true => words.quoted_rule(self.rule),
            false => quoted_ties(words, self.hops.iter().map(|hop| &hop.tie)),
        }
    }

    fn reason(&self, words: &Words) -> String {
        let all = words.topology.all_digits();
        let limited = self.limits.iter().filter(|&&(_, kept)| kept != all);
        let mut ranges = grouped(limited.map(|&(cell, kept)| (kept, cell)));
        ranges.sort_by_key(|(kept, _)| kept.lowest());
        let range = |(kept, cells)| say!("{} for {}", words.digits_or(kept), words.cells(cells));
        let is_order = self.hops.first().is_some_and(|hop| hop.tie.is_order());
        if is_order && ranges.len() > MOST_RANGES {
            return say!(
                "each cell must leave room for the lower digits before it and the higher ones after it"
            );
        }
        let ranges = join_and(ranges.into_iter().map(range));
        if self.hops.is_empty() {
            return say!(
                "the ends and the inner cells must leave room for each other, which leaves {ranges}"
            );
        }
        let lonely: Digits = self.hops.iter().map(|hop| hop.lost).collect();
        let is_lonely = |hop: &Hop| hop.tie.needs(hop.lost).is_empty();
        if is_order {
            say!(
                "each cell must leave room for the lower and the higher ones, which leaves {ranges}"
            )
        } else if !self.hops.iter().all(is_lonely) {
            self.hops
                .iter()
                .map(|hop| hop.told(words))
                .collect::<Vec<_>>()
                .join("; ")
        } else if self.hops.iter().any(Hop::leans_on_sight) {
            say!(
                "the cells see each other, and no other digit goes with {}",
                words.digits_or(lonely)
            )
        } else {
            say!("no digit can go beside {}", words.digits_or(lonely))
        }
    }

    fn losses(&self, state: &State) -> impl Iterator<Item = Candidate> {
        let limits = self.limits.iter();
        limits.flat_map(|&(cell, kept)| all_but(state, cell, kept))
    }
}

fn find(position: &Position) -> Option<Deduction> {
    let facts = position.setting.view(Facts::new);
    facts.0.iter().find_map(|family| {
        let is_news = |fact: &&Fact| fact.losses(position).next().is_some();
        let news: Vec<&Fact> = family.iter().filter(is_news).collect();
        let eliminations = news.iter().flat_map(|fact| fact.losses(position));
        Deduction::eliminating(eliminations, || {
            Known(news.iter().copied().cloned().collect())
        })
    })
}

struct Known(Vec<Fact>);

impl Finding for Known {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::default())
    }

    fn opening(&self, deduction: &Deduction, state: &State) -> Vec<Candidate> {
        let first = self.0[0].losses(state);
        let own = Vec::from_iter(first.filter(|lost| deduction.eliminations.contains(lost)));
        match own.is_empty() {
            true => deduction.eliminations.clone(),
            false => own,
        }
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        for fact in &self.0 {
            if fact.hops.is_empty() {
                pattern.add_rule(fact.rule);
            }
            pattern.add_cells(fact.limits.iter().map(|&(cell, _)| cell));
            for hop in &fact.hops {
                hop.draw(pattern);
            }
        }
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let first = &self.0[0];
        let quoted = first.quoted(words);
        let mut because = say!("{quoted} never has room for {}", them(deduction));
        let mut lesson = say!("On {quoted}, {}.", first.reason(words));
        if let [_, others @ ..] = &self.0[..]
            && !others.is_empty()
        {
            because = say!(
                "{because}, and likewise {} more of its kind",
                number(others.len())
            );
            let kinds = words.kinds(others.iter().map(|fact| fact.rule));
            lesson = say!("{lesson} Do the same wherever {kinds} is drawn.");
        }
        let cells = words.packed(deduction.targets());
        Prose {
            notation: say!("{} on {cells}", words.rule_kind(first.rule)),
            because,
            lesson,
        }
    }
}
