//! A total cut into parts, where the least or greatest that the others make limits each.

use std::rc::Rc;

use super::attainable::Attainable;
use super::subject::Subject;
use crate::fillings::Equation;
use crate::prose::spare;
use crate::techniques::cliques::{self, Clique};
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;

/// Cells of one weight that are added up together.
#[derive(Clone)]
pub(super) struct Part {
    pub cells: Vec<Cell>,
    pub weight: i64,
    /// The clue that holds them all and limits their total, if one is taken into account.
    pub clue: Option<Rc<Subject>>,
}

impl Part {
    fn attainable(&self, position: &Position) -> Rc<Attainable> {
        match &self.clue {
            Some(clue) => Attainable::within(position, &self.cells, &clue.scene),
            None => Attainable::of(position, &self.cells),
        }
    }
}

/// A part for each group of the terms whose cells all see each other.
pub(super) fn cliques(state: &State, terms: &[(Cell, i64)]) -> Vec<Part> {
    let part = |Clique { cells, weight }| Part {
        cells,
        weight,
        clue: None,
    };
    cliques::cliques(state, terms)
        .into_iter()
        .map(part)
        .collect()
}

/// What the parts' extremes rule out, given that they make up the subject's `equation`.
pub(super) fn bound(
    position: &Position,
    subject: &Rc<Subject>,
    equation: &Equation,
    parts: &[Part],
) -> Option<Deduction> {
    let attainables: Vec<Rc<Attainable>> =
        parts.iter().map(|part| part.attainable(position)).collect();
    [1, -1].into_iter().find_map(|side| {
        let end = |(part, attainable): (&Part, &Rc<Attainable>)| match side * part.weight > 0 {
            true => attainable.totals.first().copied(),
            false => attainable.totals.last().copied(),
        };
        let ends: Vec<i64> = parts
            .iter()
            .zip(&attainables)
            .map(end)
            .collect::<Option<_>>()?;
        let extreme: i64 = parts
            .iter()
            .zip(&ends)
            .map(|(part, end)| part.weight * end)
            .sum();
        let slack = side * (equation.total - extreme);
        if slack < 0 || slack >= position.size() as i64 * largest_weight(parts) {
            return None;
        }
        let lost =
            parts
                .iter()
                .zip(&attainables)
                .zip(&ends)
                .flat_map(|((part, attainable), end)| {
                    attainable.lost(&part.cells, |total| {
                        ((total - end) * part.weight).abs() <= slack
                    })
                });
        Deduction::eliminating(lost, || Bounds {
            subject: Rc::clone(subject),
            equation: equation.clone(),
            parts: parts.iter().cloned().zip(ends.iter().copied()).collect(),
            side,
            slack,
        })
    })
}

fn largest_weight(parts: &[Part]) -> i64 {
    parts
        .iter()
        .map(|part| part.weight.abs())
        .max()
        .unwrap_or(1)
}

struct Bounds {
    subject: Rc<Subject>,
    equation: Equation,
    /// Each with its total at the extreme.
    parts: Vec<(Part, i64)>,
    /// 1 if the extreme is the least that the weighted parts come to, -1 if the greatest.
    side: i64,
    /// How far the extreme is from the total.
    slack: i64,
}

impl Bounds {
    fn can_rise(&self, part: &Part) -> bool {
        self.side * part.weight > 0
    }

    /// "r1c2 and r1c3 total at least 3"
    fn extreme(&self, (part, end): &(Part, i64), words: &Words) -> String {
        let clause = limit(part, self.can_rise(part), *end, words);
        match &part.clue {
            Some(clue) => say!("{clause} (by {})", clue.name(words)),
            None => clause,
        }
    }

    /// The other end of a part's range, which follows from the rest.
    fn consequence(&self, (part, end): &(Part, i64), words: &Words) -> String {
        let room = self.side * self.slack / part.weight;
        limit(part, !self.can_rise(part), end + room, words)
    }

    /// How far the candidates that a part of several cells loses would take it.
    fn excess(&self, part: &Part, deduction: &Deduction, words: &Words) -> Option<String> {
        part.cells.get(1)?;
        let mut lost = deduction.eliminations.clone();
        lost.retain(|lost| part.cells.contains(&lost.cell));
        let attainable = part.attainable(&Position::new(words.state, words.setting));
        let (totals, lost) = (attainable.with(&part.cells, &lost), words.placings(&lost));
        let excess = match self.can_rise(part) {
            true => say!(
                "With {lost}, that group would total at least {}",
                totals.first()?
            ),
            false => say!(
                "With {lost}, that group would total at most {}",
                totals.last()?
            ),
        };
        Some(match &part.clue {
            Some(clue) => say!("{excess} (by {}).", clue.name(words)),
            None => format!("{excess}."),
        })
    }
}

fn limit(part: &Part, is_least: bool, amount: i64, words: &Words) -> String {
    let verb = plural(part.cells.len(), "is", "total");
    let end = if is_least { "least" } else { "most" };
    say!(
        "{} {verb} at {end} {amount}",
        words.cells(part.cells.iter().copied())
    )
}

impl Finding for Bounds {
    fn is_told_by_loss(&self) -> bool {
        self.parts.len() > 2
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        let parts: Vec<Part> = self.parts.iter().map(|(part, _)| part.clone()).collect();
        bound(position, &self.subject, &self.equation, &parts)
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let clues = self.parts.iter().filter_map(|(part, _)| part.clue.as_ref());
        let scene = clues.fold(self.subject.scene.clone(), |scene, clue| {
            scene.with(&clue.scene)
        });
        self.subject.draw_origin(pattern);
        scene.draw(&deduction.eliminations, state, pattern);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let targets = deduction.targets();
        let is_hit =
            |(part, _): &&(Part, i64)| part.cells.iter().any(|cell| targets.contains(cell));
        let hit: Vec<&(Part, i64)> = self.parts.iter().filter(is_hit).collect();
        let is_premise = |part: &&(Part, i64)| hit.len() > 1 || !is_hit(part);
        let premises = self.parts.iter().filter(is_premise);
        let extremes = join_and(premises.map(|part| self.extreme(part, words)));
        let limits = join_and(hit.iter().map(|part| self.consequence(part, words)));
        let opening = match self.subject.derived_total() {
            Some(_) => self.subject.preamble(words),
            None => say!(
                "{} needs {}; ",
                self.subject.name(words),
                words.equation(&self.equation)
            ),
        };
        let mut lesson = vec![
            self.subject.demanding(&self.equation, words),
            match hit.len() {
                1 => say!("{}, so {limits}.", capitalised(&extremes)),
                _ => say!(
                    "{}. That leaves {}, and each digit removed would cost more.",
                    capitalised(&extremes),
                    spare(self.slack)
                ),
            },
        ];
        lesson.extend(
            hit.iter()
                .filter_map(|(part, _)| self.excess(part, deduction, words)),
        );
        let mut lesson = lesson.join(" ");
        if self.subject.derived_total().is_none()
            && self.parts.iter().all(|(part, _)| part.clue.is_none())
        {
            let supposing =
                Reasons::new(&self.subject.scene, words).against(&deduction.eliminations);
            lesson = std::cmp::min_by_key(lesson, supposing, String::len);
        }
        Prose {
            notation: format!("{}, {limits}", self.subject.notation(words)),
            because: say!("{opening}{extremes}, so {limits}"),
            lesson,
        }
    }

    fn cases(&self) -> usize {
        self.parts.len()
    }
}
