//! A surveyed sandwich or X-sum as a picture and in words.

use std::collections::BTreeSet;
use std::ops::Range;

use super::Survey;
use crate::fillings::Scene;
use crate::lists::grouped;
use crate::techniques::clues::wording::them;
use crate::techniques::prelude::*;
use crate::techniques::reasons::{Reasons, worked};
use pencilmark_core::model::Method;

/// A lesson lists no more layouts or combinations than this.
const MOST_LISTED: usize = 6;

pub(super) struct Surveyed {
    pub index: usize,
    pub survey: Survey,
}

impl Surveyed {
    fn of_sandwich(&self, words: &Words, name: &str, cells: &[Cell]) -> String {
        let (layouts, top) = (&self.survey.layouts, words.topology.digits);
        let ends = |filling: &Range<usize>| [cells[filling.start - 1], cells[filling.end]];
        let place = if layouts.len() <= MOST_LISTED {
            let pairs = layouts.iter().map(|at| words.cells(ends(at)));
            let pairs = pairs.reduce(|before, last| say!("{before}, or in {last}"));
            say!(
                "the 1 and the {top} can only be in {}",
                pairs.unwrap_or_default()
            )
        } else {
            let lengths: BTreeSet<usize> = layouts.iter().map(Range::len).collect();
            let noun = plural(lengths.last().copied().unwrap_or(0), "cell", "cells");
            let lengths = join_or(lengths.into_iter().map(number));
            say!("the 1 and the {top} have {lengths} {noun} between them")
        };
        match self.combinations() {
            Some(sums) => say!("The filling of {name} can only be {sums}, so {place}."),
            None => say!("For the filling of {name} to fit, {place}."),
        }
    }

    fn of_x_sum(&self, words: &Words, name: &str, cells: &[Cell]) -> String {
        let (lengths, first) = (words.digits_or(self.survey.kept[0]), words.cell(cells[0]));
        let start = say!(
            "{} can only be met with {lengths} in {first}",
            capitalised(name)
        );
        match self.combinations() {
            Some(sums) => say!("{start}, followed by {sums}."),
            None => format!("{start}."),
        }
    }

    /// "2+6 or 3+5", if they are few.
    fn combinations(&self) -> Option<String> {
        let mut combinations = self.survey.combinations.clone();
        combinations.retain(|digits| !digits.is_empty());
        combinations.sort_by_key(|digits| digits.len());
        let spelt =
            |digits: &Digits| worked(&digits.iter().map(|digit| (digit, 1)).collect::<Vec<_>>());
        (1..=MOST_LISTED)
            .contains(&combinations.len())
            .then(|| join_or(combinations.iter().map(spelt)))
    }

    /// Why the cell at this place in the line loses the digit, if one look shows it.
    fn ground(&self, at: usize, digit: Digit, crust: Option<Digit>) -> Option<Ground> {
        let Survey {
            layouts,
            combinations,
            ..
        } = &self.survey;
        let is_marker = |filling: &Range<usize>| {
            at + 1 == filling.start || crust.is_some() && at == filling.end
        };
        let is_crust = crust.is_some_and(|top| digit == 1 || digit == top);
        let mut layouts = layouts
            .iter()
            .filter(|filling| is_crust || !is_marker(filling));
        if crust.is_none() && at == 0 || layouts.clone().next().is_none() {
            return Some(Ground::Markers);
        }
        if is_crust {
            return Some(match layouts.any(is_marker) {
                true => Ground::OtherEnd,
                false => Ground::Markers,
            });
        }
        let inside = layouts
            .clone()
            .filter(|filling| filling.contains(&at))
            .count();
        let holding = combinations
            .iter()
            .filter(|set| set.contains(digit))
            .count();
        if inside == 0 && holding == combinations.len() {
            return Some(Ground::Taken);
        }
        (inside == layouts.count() && holding == 0).then_some(Ground::Unused)
    }

    /// Sentences for what does not follow at once from where the markers are.
    fn reasons(&self, lost: &[Candidate], words: &Words) -> Vec<String> {
        let model = words.setting.model;
        let constraint = &model.constraints[self.index];
        let crust = (constraint.traits.method == Method::Sandwich).then_some(words.topology.digits);
        let ground = |lost: &Candidate| {
            let at = constraint
                .cells
                .iter()
                .position(|&cell| cell == lost.cell)?;
            self.ground(at, lost.digit, crust)
        };
        let mut groups = grouped(lost.iter().map(|lost| (ground(lost), *lost)));
        groups.sort_by_key(|(ground, _)| ground.is_none());
        let plain: Vec<Candidate> = lost
            .iter()
            .copied()
            .filter(|lost| ground(lost).is_some())
            .collect();
        let told = groups.into_iter().filter_map(|(ground, lost)| {
            let digits: Digits = lost.iter().map(|lost| lost.digit).collect();
            let cells = words.cells(lost.iter().map(|lost| lost.cell));
            Some(match ground {
                Some(Ground::Markers) => return None,
                Some(Ground::OtherEnd) => say!(
                    "With {}, no cell at the right distance can hold the other end.",
                    words.placings(&lost)
                ),
                Some(Ground::Taken) => say!(
                    "The sum always uses {}, and cannot include {cells}.",
                    words.digits(digits)
                ),
                Some(Ground::Unused) => say!(
                    "The sum takes in {cells}, and never uses {}.",
                    words.digits_or(digits)
                ),
                None => {
                    let scene = Scene::default().with_constraint(model, self.index);
                    Reasons::new(&scene, words)
                        .introduced()
                        .without(&plain)
                        .against(&lost)
                }
            })
        });
        told.collect()
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Ground {
    /// It follows from the places of a sandwich's ends, or from an X-sum's first digit.
    Markers,
    /// The other end of the sandwich cannot be its other crust.
    OtherEnd,
    /// The sum needs the digit in another cell.
    Taken,
    /// The cell would be in the sum, which has no such digit.
    Unused,
}

impl Finding for Surveyed {
    fn is_told_by_loss(&self) -> bool {
        true
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        let constraint = &pattern.model.constraints[self.index];
        let cells = &constraint.cells;
        let topology = &pattern.model.topology;
        let mut houses = cells
            .iter()
            .take(1)
            .flat_map(|&cell| topology.memberships(cell));
        let line: CellSet = cells.iter().collect();
        if let Some(membership) =
            houses.find(|membership| line.is_subset(&topology.houses[membership.house].set))
        {
            pattern.add_house(membership.house);
        }
        pattern.add_rule(constraint.rule);
        pattern.add_cells(&line);
        pattern.add_sights(cells, cells);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let constraint = &words.setting.model.constraints[self.index];
        let cells = &constraint.cells;
        let name = words.glossed(words.constraint(constraint), constraint.rule);
        let detail = match constraint.traits.method {
            Method::Sandwich => self.of_sandwich(words, &name, cells),
            _ => self.of_x_sum(words, &name, cells),
        };
        let mut lesson = vec![detail];
        lesson.extend(self.reasons(&deduction.eliminations, words));
        let kind = words.rule_kind(constraint.rule);
        Prose {
            notation: say!("{kind} on {}", words.packed(cells.iter().copied())),
            because: say!("no way to meet {name} uses {}", them(deduction)),
            lesson: lesson.join(" "),
        }
    }

    fn cases(&self) -> usize {
        self.survey
            .layouts
            .len()
            .max(self.survey.combinations.len())
    }
}
