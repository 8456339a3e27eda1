//! A cell whose tied neighbours see each other, and so need different partners for its digit.

use super::lone_partners::lone_partners;
use super::ties::{Tie, Ties, is_class_line, is_range_line};
use super::{all_but, has_method, has_ties};
use crate::bounds::one_clue::MOST_NEIGHBOURS;
use crate::fillings::Scene;
use crate::lists::grouped;
use crate::prose::ClueNames;
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;

pub(crate) const LOCAL_LINE_SCAN: Technique = Technique {
    code: "LNS",
    name: "Local line scan",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| {
        has_method(model, |method| {
            is_range_line(method) || is_class_line(method)
        })
    },
    summary: "Three successive cells of a line keep only the digits that let all three be filled.",
    spot: "Where a line's two neighbours of a cell see each other, that cell's digit needs two \
           different partners.",
    find: scan,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "line", "kind": "whisper", "value": 3, "cells": ["r1c1", "r1c2", "r1c3"]}"#,
        struck: "",
        finds: "r1c2<>3,4",
    },
};

pub(crate) const CLUE_SHAPE: Technique = Technique {
    code: "CSH",
    name: "Clue Shape",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_ties,
    summary: "A digit goes if the cells tied to its own see each other and it has too few \
              partners for them all.",
    spot: "Look at cells with two or more dots or lines that lead into one house.",
    find: shape,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "edge", "kind": "kropki", "color": "white", "cells": ["r1c1", "r1c2"]},
                  {"type": "edge", "kind": "kropki", "color": "white", "cells": ["r1c2", "r1c3"]}"#,
        struck: "",
        finds: "r1c2<>1,6",
    },
};

fn scan(position: &Position) -> Option<Deduction> {
    let ties = Ties::of(position.setting);
    let lines = ties.clues.iter().filter(|clue| clue.is_line());
    let mut bends = lines.flat_map(|line| {
        let back = line.ties.iter().rev();
        back.zip(&line.forwards()[1..])
    });
    if let Some(deduction) = lone_partners(position, bends.clone()) {
        return Some(deduction);
    }
    bends.find_map(|(back, on)| {
        let is_bend = back.from == on.from && back.to != on.to;
        let kept = is_bend.then(|| three_cells(position, back, on))?;
        let cells = [back.to, on.from, on.to].into_iter().zip(kept);
        let eliminations = cells.flat_map(|(cell, kept)| all_but(position, cell, kept));
        Deduction::eliminating(eliminations, || Bend([back.clone(), on.clone()]))
    })
}

/// What the cell before, the middle cell and the cell after can hold together.
fn three_cells(state: &State, back: &Tie, on: &Tie) -> [Digits; 3] {
    let mut kept = [Digits::NONE; 3];
    for middle in state.options(on.from) {
        let [before, after] = beside(state, [back, on], middle);
        if !before.is_empty() && !after.is_empty() {
            kept = [
                kept[0] | before,
                kept[1] | Digits::only(middle),
                kept[2] | after,
            ];
        }
    }
    kept
}

/// What the two neighbours of `middle` can hold.
fn beside(state: &State, ties: [&Tie; 2], middle: Digit) -> [Digits; 2] {
    let [before, after] = ties.map(|tie| tie.partners_of(middle) & state.options(tie.to));
    let differ = state.topology.sees(ties[0].to, ties[1].to);
    let taken = |other: Digits| {
        if differ && other.len() == 1 {
            other
        } else {
            Digits::NONE
        }
    };
    [before - taken(after), after - taken(before)]
}

/// The ties from the middle one of three successive cells.
struct Bend([Tie; 2]);

impl Finding for Bend {
    fn is_told_by_loss(&self) -> bool {
        true
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let [back, on] = &self.0;
        back.draw(state, pattern);
        on.draw(state, pattern);
        if state.topology.sees(back.to, on.to) {
            pattern.add_sight(back.to, on.to);
        }
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let [back, on] = &self.0;
        let cells = [back.to, on.from, on.to];
        let rule = on.rule(words.setting.model);
        let model = words.setting.model;
        let scene = Scene::default().with_constraint(model, back.constraint);
        let scene = scene.with_constraint(model, on.constraint);
        Prose {
            notation: say!("{} on {}", words.rule_kind(rule), words.packed(cells)),
            because: say!(
                "with {}, {} cannot all be filled on {}",
                plural(deduction.eliminations.len(), "it", "any of them"),
                words.cells(cells),
                words.quoted_rule(rule)
            ),
            lesson: Reasons::new(&scene, words).against(&deduction.eliminations),
        }
    }

    fn cases(&self) -> usize {
        2
    }
}

fn shape(position: &Position) -> Option<Deduction> {
    let ties = Ties::of(position.setting);
    let pairs = ties.cells.iter().flat_map(|centre| {
        let ties = ties.from(centre);
        let with_later =
            move |(at, tie): (usize, _)| ties[at + 1..].iter().map(move |other| (tie, other));
        ties.iter().enumerate().flat_map(with_later)
    });
    let drawn = pairs.filter(|(tie, other): &(&Tie, &Tie)| tie.is_drawn && other.is_drawn);
    if let Some(deduction) = lone_partners(position, drawn) {
        return Some(deduction);
    }
    ties.cells.iter().find_map(|centre| {
        let ties = Some(ties.from(centre)).filter(|ties| ties.len() > 1)?;
        let digits = position.candidates(centre).iter();
        let shortages: Vec<Shortage> = digits.filter_map(|d| shortage(position, ties, d)).collect();
        let lost = shortages
            .iter()
            .map(|short| Candidate::new(centre, short.digit));
        Deduction::eliminating(lost.collect::<Vec<_>>(), || Shape(shortages))
    })
}

/// The fewest neighbours that see each other and outnumber the partners that `digit` leaves them.
fn shortage(state: &State, ties: &[Tie], digit: Digit) -> Option<Shortage> {
    let partners = |tie: &Tie| tie.partners_of(digit) & state.candidates(tie.to);
    let is_tight = |tie: &&Tie| (1..ties.len()).contains(&partners(tie).len());
    ties.iter().filter(is_tight).nth(1)?;
    let tight: Vec<&Tie> = ties.iter().filter(is_tight).take(MOST_NEIGHBOURS).collect();
    let offered = |chosen: u32| {
        bits(chosen)
            .map(|at| partners(tight[at]))
            .collect::<Digits>()
    };
    let is_short = |&chosen: &u32| {
        let cells = || bits(chosen).map(|at| tight[at].to).collect::<Vec<_>>();
        offered(chosen).len() < chosen.count_ones() as usize && state.topology.all_differ(&cells())
    };
    let chosen = (1..1 << tight.len())
        .filter(is_short)
        .min_by_key(|chosen| chosen.count_ones())?;
    Some(Shortage {
        digit,
        ties: bits(chosen).map(|at| tight[at].clone()).collect(),
        partners: offered(chosen),
    })
}

struct Shortage {
    digit: Digit,
    ties: Vec<Tie>,
    partners: Digits,
}

impl Shortage {
    fn neighbours(&self) -> Vec<Cell> {
        self.ties.iter().map(|tie| tie.to).collect()
    }
}

struct Shape(Vec<Shortage>);

impl Finding for Shape {
    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        for shortage in &self.0 {
            pattern.add_sights(&shortage.neighbours(), &shortage.neighbours());
            pattern.add_digits(shortage.partners | Digits::only(shortage.digit));
            for tie in &shortage.ties {
                tie.draw(state, pattern);
            }
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let ties = || self.0.iter().flat_map(|shortage| &shortage.ties);
        let centre = words.cell(self.0[0].ties[0].from);
        let mut rules: Vec<usize> = ties().map(|tie| tie.rule(words.setting.model)).collect();
        rules.sort_unstable();
        rules.dedup();
        let mut names = ClueNames::new(words, rules.clone());
        let quoted = join_and(rules.iter().map(|&rule| names.mention(rule)));
        let mut lesson = vec![say!("{centre} is tied to its neighbours by {quoted}.")];
        let groups = grouped(self.0.iter().map(|short| (short.neighbours(), short)));
        lesson.extend(groups.into_iter().map(|(cells, shortages)| {
            let told = |short: &&Shortage| {
                let (digit, partners) = (words.digit(short.digit), words.digits(short.partners));
                say!("{digit} leaves them only {partners}")
            };
            let told = join_and(shortages.iter().map(told));
            say!("{} must differ, but {told}.", words.cells(cells))
        }));
        let neighbours = words.packed(ties().map(|tie| tie.to));
        Prose {
            notation: say!("{centre} tied to {neighbours}"),
            because: say!(
                "by {}, its neighbours would have too few different digits between them",
                words.rules(rules)
            ),
            lesson: lesson.join(" "),
        }
    }

    fn cases(&self) -> usize {
        self.0.len()
    }
}
