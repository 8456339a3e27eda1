//! An argument in words: the sets, what cancels, what is left, and its least or its most.

mod derivation;

use std::rc::Rc;

use super::argument::{Argument, Bound};
use super::group::Group;
use super::measure::Measure;
use crate::bounds::linear::MOST_SPARE_IN_A_SET;
use crate::derived::{Derived, merged};
use crate::prose::spare;
use crate::techniques::prelude::*;
use pencilmark_core::model::Constraint;

/// More cells than this are written in forum style.
const MOST_SPELT_OUT: usize = 3;

impl Argument {
    pub fn deduce(self) -> Option<Deduction> {
        Deduction::eliminating(self.lost.clone(), || self)
    }
}

impl Finding for Argument {
    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        self.draw_on(state, pattern);
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let teller = Teller::new(self, words);
        let (sources, left, spare) = (teller.sources(), teller.what_is_left(), spare(self.slack));
        let mut lesson: Vec<String> = teller.derivation();
        lesson.push(say!("{}{left}", teller.lead_in()));
        lesson.extend([1, -1].into_iter().filter_map(|sign| teller.extreme(sign)));
        lesson.push(teller.verdict());
        let sentences = lesson.iter().map(|text| say!("{}.", capitalised(text)));
        Prose {
            notation: say!("{sources}: {left}, {spare}"),
            because: say!("by {sources}, {left}, which leaves {spare}"),
            lesson: sentences.collect::<Vec<_>>().join(" "),
        }
    }

    fn narrower(&self) -> &'static [TechniqueId] {
        let is_recalled = self.stated.is_empty() && self.kept.len() == 1 && self.links.is_empty();
        match self.measure {
            _ if is_recalled && self.parts.iter().all(|(part, _)| part.clue.is_none()) => {
                &[TechniqueId::EarlierEquation]
            }
            Measure::Total if self.is_local() => &[TechniqueId::DegreesOfFreedom],
            Measure::Total if self.is_fruitful() || self.slack <= MOST_SPARE_IN_A_SET as i64 => {
                &[TechniqueId::SumSets]
            }
            Measure::Count(_) if self.is_local() => &[TechniqueId::CountInAHouse],
            _ => &[],
        }
    }

    fn derives(&self) -> Option<Rc<Derived>> {
        (self.stated.len() + self.kept.len() > 1).then(|| Rc::clone(&self.sum))
    }
}

struct Teller<'a> {
    argument: &'a Argument,
    words: &'a Words<'a>,
    /// -1 if the argument is told with every sign turned, so that the larger set comes first.
    turn: i64,
    /// The cells that are left, as they are told.
    terms: Vec<(Cell, i64)>,
}

impl<'a> Teller<'a> {
    fn new(argument: &'a Argument, words: &'a Words<'a>) -> Self {
        let parts = argument.parts.iter();
        let mut terms = merged(parts.flat_map(|(part, _)| part.terms.to_vec()).collect());
        let lean: i64 = terms.iter().map(|&(_, weight)| weight).sum();
        let turn = if (lean, argument.total) < (0, 0) {
            -1
        } else {
            1
        };
        terms.iter_mut().for_each(|(_, weight)| *weight *= turn);
        Self {
            argument,
            words,
            turn,
            terms,
        }
    }

    fn constraint(&self, index: usize) -> &'a Constraint {
        &self.words.setting.model.constraints[index]
    }

    fn lead_in(&self) -> &'static str {
        let mut cells = self.argument.sum.equation.cells();
        match cells.any(|cell| self.words.value(cell).is_some()) {
            true => "after the placed digits, ",
            false => "so ",
        }
    }

    fn what_is_left(&self) -> String {
        let traded: i64 = self.argument.links.iter().map(|(_, least)| least).sum();
        let limit = if self.argument.links.is_empty() {
            ""
        } else {
            end(-self.turn)
        };
        self.comparison(
            &self.terms,
            limit,
            self.turn * (self.argument.total - traded),
        )
    }

    /// "r1c1 and r1c2 total at most 3 more than r4c1"
    fn comparison(&self, terms: &[(Cell, i64)], limit: &str, amount: i64) -> String {
        let side = |sign: i64| -> Vec<(Cell, i64)> {
            let signed = terms.iter().map(|&(cell, weight)| (cell, sign * weight));
            signed.filter(|&(_, weight)| weight > 0).collect()
        };
        let (first, second) = (side(1), side(-1));
        let subject = |terms: &[(Cell, i64)]| say!("{} {}", self.listed(terms), self.verb(terms));
        let other = self.listed(&second);
        let same = match self.argument.measure {
            Measure::Total => "much",
            Measure::Count(_) => "many",
        };
        match (first.is_empty(), second.is_empty(), amount.signum()) {
            (true, true, _) => say!("everything cancels"),
            (true, false, _) => say!("{} {}{}", subject(&second), turned(limit), -amount),
            (false, true, _) => say!("{} {limit}{amount}", subject(&first)),
            (.., 0) => say!("{} {limit}as {same} as {other}", subject(&first)),
            (.., 1) => say!("{} {limit}{amount} more than {other}", subject(&first)),
            _ => {
                let (limit, other) = (turned(limit), self.listed(&first));
                say!("{} {limit}{} more than {other}", subject(&second), -amount)
            }
        }
    }

    fn verb(&self, terms: &[(Cell, i64)]) -> &'static str {
        match self.argument.measure {
            Measure::Total => plural(terms.len(), "is", "total"),
            Measure::Count(_) => plural(terms.len(), "holds", "hold"),
        }
    }

    /// "r1c1 and r1c2", "the 5 cells r1c1234,r2c1 and twice r5c5"
    fn listed(&self, terms: &[(Cell, i64)]) -> String {
        let mut terms = terms.to_vec();
        terms.sort_by_key(|&(cell, weight)| (weight, cell));
        let all = terms.len();
        let alike = terms.chunk_by(|a, b| a.1 == b.1).map(|alike| {
            let cells = alike.iter().map(|&(cell, _)| cell);
            match alike {
                [_] => self.words.expression(alike),
                _ if alike[0].1 > 1 => say!("{}×({})", alike[0].1, self.words.packed(cells)),
                _ if alike.len() <= MOST_SPELT_OUT => self.words.cells(cells),
                _ => self.words.packed(cells),
            }
        });
        let names = alike.collect::<Vec<_>>().join(" plus ");
        match all > MOST_SPELT_OUT {
            true => say!("the {all} cells {names}"),
            false => names,
        }
    }

    /// Why a group has its limit: " (the 15 cage at r1c1)", " (row 4)".
    fn reason(&self, group: &Group) -> String {
        match (&group.clue, group.house(self.words)) {
            (Some(clue), _) => {
                let constraint = self.constraint(clue.constraints.start);
                let (kind, cells) = (self.words.rule_kind(constraint.rule), &constraint.cells);
                match self.words.is_everywhere(constraint.rule) && cells.len() > group.terms.len() {
                    true => say!(" ({kind} on {})", self.words.packed(cells.iter().copied())),
                    false => say!(" ({kind})"),
                }
            }
            (None, _) if group.terms.len() == 1 => String::new(),
            (None, Some(house)) => say!(" ({})", self.words.house(house)),
            (None, None) => say!(" (all different)"),
        }
    }

    /// The least or the most of one side, part by part.
    fn extreme(&self, sign: i64) -> Option<String> {
        let is_own = |(part, _): &&Bound| (self.turn * part.terms[0].1).signum() == sign;
        let own = self.argument.parts.iter().filter(is_own);
        let lean = self.turn * sign;
        let whole: i64 = own.clone().map(|(_, least)| lean * least).sum();
        let telling = own.clone().filter(|(_, least)| *least != 0 || lean < 0);
        let (loose, groups): (Vec<&Bound>, _) = telling.partition(|it| it.0.terms.len() == 1);
        let item = |bounds: &[&Bound], reason: String| {
            let terms = bounds
                .iter()
                .flat_map(|(part, _)| part.times(lean).terms.to_vec());
            let amount: i64 = bounds.iter().map(|(_, least)| lean * least).sum();
            let cells = self.listed(&merged(terms.collect()));
            say!("{amount} in {}{reason}", without_count(&cells))
        };
        let mut items: Vec<String> = (groups.iter())
            .map(|it| item(&[it], self.reason(&it.0)))
            .collect();
        items.extend((!loose.is_empty()).then(|| item(&loose, String::new())));
        let subject = self.side_name(sign);
        let end = end(lean);
        match (groups.as_slice(), loose.is_empty()) {
            _ if own.clone().next().is_none() => None,
            ([], _) if lean > 0 && whole == 0 => None,
            ([], _) if whole == 0 => Some(say!("by the candidates, {subject} none")),
            ([], _) => Some(say!("by the candidates, {subject} {end}{whole}")),
            ([(only, _)], true) if own.count() == 1 => {
                Some(say!("{subject} {end}{whole}{}", self.reason(only)))
            }
            _ if whole == 0 && lean < 0 => Some(say!("{subject} none: {}", items.join("; "))),
            _ => Some(say!("{subject} {end}{whole}: {}", items.join("; "))),
        }
    }

    /// "they make", "r5c5 is", "the other cells hold"
    fn side_name(&self, sign: i64) -> String {
        let is_own = |term: &&(Cell, i64)| term.1.signum() == sign;
        let own = self.terms.iter().filter(is_own);
        let own: Vec<(Cell, i64)> = own.map(|&(cell, weight)| (cell, weight.abs())).collect();
        let name = match own.len() {
            1 => self.listed(&own),
            count if count == self.terms.len() => "they".to_owned(),
            count if count <= MOST_SPELT_OUT => self.listed(&own),
            count if 2 * count == self.terms.len() => self.listed(&own),
            count => say!("the {count} cells"),
        };
        say!("{name} {}", self.verb(&own))
    }

    fn verdict(&self) -> String {
        let Argument { slack, lost, .. } = self.argument;
        let spare = spare(*slack);
        let [only] = lost.as_slice() else {
            return say!("that leaves {spare}, and each digit removed would cost more");
        };
        let mut rises = self.argument.rises(only.cell, self.words).into_iter();
        let own = rises.find(|&(digit, _)| digit == only.digit);
        say!(
            "that leaves {spare}, and {} in {} would cost {}",
            self.words.digit(only.digit),
            self.words.cell(only.cell),
            own.map_or(slack + 1, |(_, rise)| rise)
        )
    }
}

fn end(sign: i64) -> &'static str {
    if sign > 0 { "at least " } else { "at most " }
}

fn turned(limit: &str) -> &'static str {
    match limit {
        "" => "",
        _ if limit == end(1) => end(-1),
        _ => end(1),
    }
}

fn without_count(cells: &str) -> &str {
    cells
        .split_once(" cells ")
        .map_or(cells, |(_, names)| names)
}
