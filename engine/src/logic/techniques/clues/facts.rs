//! What dots and lines forbid whatever else is on the board.

use std::collections::BTreeMap;

use super::carry::sweep;
use super::ties::{PairClue, Tie, Ties};
use super::wording::{placings, them};
use super::{all_but, has_source, has_ties};
use crate::logic::position::Setting;
use crate::logic::techniques::prelude::*;
use crate::model::{Constraint, Primitive, Source};

pub(crate) const CLUE_FACTS: Technique = Technique {
    code: "CFX",
    name: "Clue Facts",
    band: Band::VeryEasy,
    order: 99.0,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| {
        has_ties(model)
            || has_source(model, |source| {
                matches!(source, Source::Between | Source::Lockout)
            })
    },
    summary: "Some digits never fit a dot or a place on a line, even on an empty board.",
    spot: "Learn these by heart: with nine digits, no 5, 7 or 9 on a black dot, no 5 on a German \
           whisper, no 1 past a thermometer's bulb.",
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
    ties: Vec<Tie>,
}

/// Each line by itself, and the two-cell clues of one kind together, since they are read at once.
struct Facts(Vec<Vec<Fact>>);

impl Facts {
    fn new(setting: &Setting) -> Self {
        let model = setting.model;
        let all = model.topology.all_digits();
        let mut limits = vec![all; model.topology.board.area()];
        let mut marks: BTreeMap<(Source, Digits), Vec<Fact>> = BTreeMap::new();
        let mut lines = Vec::new();
        for clue in &Ties::of(setting).clues {
            let fact = Fact::of_pairs(clue, all, &mut limits);
            match (fact.limits.first(), clue.forwards()) {
                (None, _) => {}
                (Some(&(_, kept)), [_]) => marks.entry((clue.source, kept)).or_default().push(fact),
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
    /// `limits` allows `all` everywhere, and is left so.
    fn of_pairs(clue: &PairClue, all: Digits, limits: &mut [Digits]) -> Self {
        let hops = sweep(clue, limits);
        let cells: CellSet = hops.iter().map(|hop| hop.tie.to).collect();
        let take = |cell: Cell| (cell, std::mem::replace(&mut limits[cell], all));
        Self {
            rule: clue.rule,
            limits: cells.iter().map(take).collect(),
            ties: clue.forwards().to_vec(),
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
            ties: Vec::new(),
        })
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
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        for fact in &self.0 {
            pattern.add_rule(fact.rule);
            pattern.add_cells(fact.limits.iter().map(|&(cell, _)| cell));
            for tie in &fact.ties {
                tie.draw(state, pattern);
            }
        }
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let first = &self.0[0];
        let all = words.topology.all_digits();
        let each = |&(cell, kept): &(Cell, Digits)| {
            (all - kept)
                .iter()
                .map(move |digit| Candidate::new(cell, digit))
        };
        let never: Vec<Candidate> = first.limits.iter().flat_map(each).collect();
        let (name, demand) = (words.rule(first.rule), words.demand(first.rule));
        let differing = match first.ties.iter().any(|tie| tie.leans_on_sight(words)) {
            true => ", and cells that see each other differ",
            false => "",
        };
        let mut because = format!("{name} ({demand}) never has room for {}", them(deduction));
        let mut lesson = format!(
            "Read {name}: {demand}{differing}. Even on an empty board, that leaves no way to have {}.",
            placings(words, &never)
        );
        if let [_, others @ ..] = &self.0[..]
            && !others.is_empty()
        {
            let count = number(others.len());
            because += &format!(", and likewise {count} more of its kind");
            let others = words.rules(others.iter().map(|fact| fact.rule));
            lesson += &format!(" The same goes for {others}.");
        }
        let cells = words.packed(deduction.targets());
        Prose {
            notation: format!("{} on {cells}", words.rule_kind(first.rule)),
            because,
            lesson,
        }
    }
}
