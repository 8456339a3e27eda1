//! Sandwich sums and X-sums: where the stretch can lie, and which digits can fill it.

mod telling;

use std::ops::Range;

use super::{all_but, has_method, reading};
use crate::bounds::one_clue::{FEW_COMBINATIONS, MOST_SETS_TRIED};
use crate::techniques::matching::deal;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Method, Primitive, Stretch};
use telling::Surveyed;

pub(crate) const SANDWICH_SUMS: Technique = Technique {
    code: "SWC",
    name: "Sandwich sums",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has_method(model, |method| method == Method::Sandwich),
    summary: "A line keeps only the digits of layouts whose filling between the lowest and the \
              highest digit meets the clue.",
    spot: "Work out how many cells the total needs, then where the two crusts can be that far apart.",
    find: |position| find(position, &[Method::Sandwich], FEW_COMBINATIONS),
    example: Example {
        grid: "1..... ...... ...... ...... ...... ......",
        rules: r#"{"type": "sandwich", "side": "left", "sum": 9,
                   "cells": ["r1c1", "r1c2", "r1c3", "r1c4", "r1c5", "r1c6"]}"#,
        struck: "",
        finds: "r1c23<>6, r1c4<>5, r1c5<>4,5, r1c6<>4,6",
    },
};

pub(crate) const X_SUMS: Technique = Technique {
    code: "XSC",
    name: "X-Sums",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has_method(model, |method| method == Method::XSum),
    summary: "A line keeps only the digits of lengths and fillings that meet its X-sum.",
    spot: "For each digit of the first cell, ask whether that many cells can reach the total.",
    find: |position| find(position, &[Method::XSum], FEW_COMBINATIONS),
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"type": "xsum", "side": "left", "sum": 3, "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]}"#,
        struck: "",
        finds: "r1c1<>1,3,4, r1c2<>2,3,4, r1c34<>1,2",
    },
};

const STRETCHES: [Method; 2] = [Method::Sandwich, Method::XSum];

pub(crate) const MANY_FILLINGS: Technique = Technique {
    code: "SWL",
    name: "Sandwich or X-sum with many fillings",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has_method(model, |method| STRETCHES.contains(&method)),
    summary: "A sandwich or X-sum has too many layouts or fillings to keep in mind, and a \
              candidate is in none of them.",
    spot: "Write out the fillings of a middling total by length, and see what none of them allows.",
    find: |position| find(position, &STRETCHES, usize::MAX),
    example: Example {
        grid: "1........ ......... ......... ......... ......... ......... ......... ......... \
               .........",
        rules: r#"{"type": "sandwich", "side": "left", "sum": 20, "cells":
                   ["r1c1", "r1c2", "r1c3", "r1c4", "r1c5", "r1c6", "r1c7", "r1c8", "r1c9"]}"#,
        struck: "",
        finds: "r1c23489<>9, r1c6<>7,8",
    },
};

fn find(position: &Position, methods: &[Method], most_cases: usize) -> Option<Deduction> {
    let read = |index: usize| {
        let constraint = &position.setting.model.constraints[index];
        let Primitive::Stretch(stretch) = constraint.primitive else {
            return None;
        };
        let Some(survey) = Survey::of(position, &constraint.cells, stretch) else {
            return reading::read(position, index);
        };
        let cells = constraint.cells.iter().zip(&survey.kept);
        let lost = cells.flat_map(|(&cell, &kept)| all_but(position, cell, kept));
        Deduction::eliminating(lost.collect::<Vec<_>>(), || Surveyed { index, survey })
    };
    let is_wanted = |part: &Constraint| methods.contains(&part.traits.method);
    reading::find_within(most_cases, position, is_wanted, read)
}

/// All the ways to meet one clue on a line of different digits.
struct Survey {
    line: Vec<Digits>,
    is_house: bool,
    kept: Vec<Digits>,
    /// The cells that are added up, but for an X-sum's first, in each layout that works.
    layouts: Vec<Range<usize>>,
    /// The digits of those cells, over all layouts.
    combinations: Vec<Digits>,
    tried: usize,
}

/// A line with the cells that mark out the stretch decided.
struct Layout {
    line: Vec<Digits>,
    filling: Range<usize>,
    /// The digits of the deciding cells.
    markers: Digits,
}

impl Survey {
    /// `None` if digits may repeat on the line, or if there are too many ways.
    fn of(state: &State, cells: &[Cell], stretch: Stretch) -> Option<Self> {
        let mut survey = stretch.distinct.then(|| Self {
            line: cells.iter().map(|&cell| state.options(cell)).collect(),
            is_house: cells.len() == state.size(),
            kept: vec![Digits::NONE; cells.len()],
            layouts: Vec::new(),
            combinations: Vec::new(),
            tried: 0,
        })?;
        match stretch.crust {
            Some(top) => survey.try_sandwiches(top, stretch.total)?,
            None => survey.try_lengths(stretch.total)?,
        }
        (!survey.layouts.is_empty()).then_some(survey)
    }

    fn try_sandwiches(&mut self, top: Digit, total: i64) -> Option<()> {
        let [low, high] = [1, top].map(Digits::only);
        for start in 0..self.line.len() {
            for end in start + 1..self.line.len() {
                let (mut starts, mut ends) = (Digits::NONE, Digits::NONE);
                for [opening, closing] in [[low, high], [high, low]] {
                    if self.line[start].intersects(opening) && self.line[end].intersects(closing) {
                        (starts, ends) = (starts | opening, ends | closing);
                    }
                }
                if !starts.is_empty() {
                    let mut layout = self.layout(start + 1..end, low | high);
                    (layout.line[start], layout.line[end]) = (starts, ends);
                    self.try_layout(&layout, total)?;
                }
            }
        }
        Some(())
    }

    fn try_lengths(&mut self, total: i64) -> Option<()> {
        for length in *self.line.first()? {
            if usize::from(length) <= self.line.len() {
                let mut layout = self.layout(1..usize::from(length), Digits::only(length));
                layout.line[0] = layout.markers;
                self.try_layout(&layout, total - i64::from(length))?;
            }
        }
        Some(())
    }

    fn layout(&self, filling: Range<usize>, markers: Digits) -> Layout {
        Layout {
            line: self.line.iter().map(|&set| set - markers).collect(),
            filling,
            markers,
        }
    }

    fn try_layout(&mut self, layout: &Layout, total: i64) -> Option<()> {
        if layout.line.contains(&Digits::NONE) {
            return Some(());
        }
        let offered = layout.line[layout.filling.clone()]
            .iter()
            .copied()
            .collect();
        self.choose(layout, Digits::NONE, offered, total)
    }

    /// Tries each way to add digits from `offered` to `chosen` that makes up `rest`.
    fn choose(
        &mut self,
        layout: &Layout,
        chosen: Digits,
        offered: Digits,
        rest: i64,
    ) -> Option<()> {
        let wanted = layout.filling.len() - chosen.len();
        let rising = offered.iter().map(i64::from);
        let least: i64 = rising.clone().take(wanted).sum();
        let most: i64 = rising.skip(offered.len().saturating_sub(wanted)).sum();
        if offered.len() < wanted || !(least..=most).contains(&rest) {
            return Some(());
        }
        let Some(digit) = offered.highest().filter(|_| wanted > 0) else {
            self.tried += 1;
            self.try_combination(layout, chosen);
            return (self.tried <= MOST_SETS_TRIED).then_some(());
        };
        let others = offered.without(digit);
        self.choose(
            layout,
            chosen | Digits::only(digit),
            others,
            rest - i64::from(digit),
        )?;
        self.choose(layout, chosen, others, rest)
    }

    fn try_combination(&mut self, layout: &Layout, combination: Digits) {
        let mut line = [Digits::NONE; Digits::MAX as usize];
        let Some(line) = line.get_mut(..layout.line.len()) else {
            return;
        };
        for (at, (set, &start)) in line.iter_mut().zip(&layout.line).enumerate() {
            let is_inside = layout.filling.contains(&at);
            *set = if is_inside {
                start & combination
            } else {
                start - combination
            };
        }
        let used: Digits = line.iter().copied().collect();
        let lacks_a_digit = self.is_house && (used | layout.markers).len() < line.len();
        if lacks_a_digit || line.contains(&Digits::NONE) || !deal(&mut line[layout.filling.clone()])
        {
            return;
        }
        for (kept, &set) in self.kept.iter_mut().zip(line.iter()) {
            *kept |= set;
        }
        if self.layouts.last() != Some(&layout.filling) {
            self.layouts.push(layout.filling.clone());
        }
        if !self.combinations.contains(&combination) {
            self.combinations.push(combination);
        }
    }
}
