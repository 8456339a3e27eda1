//! Counting the odd, even, low or high digits of a house.

use super::super::ties::{Dominoes, Tie};
use super::super::{all_but, has_ties};
use super::class::{Class, Sort, odd_and_even};
use super::parity::by_parity;
use super::tally::{Insider, Insiders, Tally};
use crate::bounds::classes::MOST_DOMINOES_COUNTED;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Primitive};

pub(crate) const CLASS_COUNTING: Technique = Technique {
    code: "CLC",
    name: "Odd/even & high/low counting",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| {
        let binds =
            |part: &Constraint| matches!(part.primitive, Primitive::Sum(_) | Primitive::Run);
        has_ties(model) || model.constraints.iter().any(binds)
    },
    summary: "A house has only so many odd, even, low or high digits, and a total is odd or even; \
              counting them settles the class of other cells.",
    spot: "A white dot takes one odd and one even digit, an X or two cells of a whisper one low \
           and one high: count what they leave a house.",
    find,
    example: Example {
        grid: "....2. ...... ...... ...... ...... ......",
        rules: r#"{"type": "edge", "kind": "kropki", "color": "white", "cells": ["r1c1", "r1c2"]},
                  {"type": "edge", "kind": "kropki", "color": "white", "cells": ["r1c3", "r1c4"]}"#,
        struck: "",
        finds: "r1c6<>4,6",
    },
};

fn find(position: &Position) -> Option<Deduction> {
    let (dominoes, insiders) = (Dominoes::of(position), position.view(Insiders::new));
    let in_house = |house: HouseId| {
        let inside = &insiders.0[house];
        inside.first()?;
        let mut classes = classes(position, house);
        classes.find_map(|class| count(position, house, class, &dominoes.0, inside))
    };
    let mut constraints = 0..position.setting.model.constraints.len();
    (position.house_ids().find_map(in_house))
        .or_else(|| constraints.find_map(|index| by_parity(position, index)))
}

/// The classes of the digits that the house lacks.
fn classes(state: &State, house: HouseId) -> impl Iterator<Item = Class> {
    let missing = state.missing(house);
    let by_size = missing.iter().flat_map(move |split| {
        let low = missing & Digits::up_to(split);
        [
            Class::new(Sort::Low, low),
            Class::new(Sort::High, missing - low),
        ]
    });
    let parities = odd_and_even(state.topology.digits).map(|class| Class {
        digits: class.digits & missing,
        ..class
    });
    let is_proper = move |class: &Class| (2..missing.len()).contains(&class.digits.len());
    parities.into_iter().chain(by_size).filter(is_proper)
}

fn count(
    state: &State,
    house: HouseId,
    class: Class,
    dominoes: &[Tie],
    inside: &[Insider],
) -> Option<Deduction> {
    let options = state.all_candidates();
    let tally = Tally::new(state, options, house, class.digits, (dominoes, inside));
    let spare = tally.spare()?;
    let taker = |&(domino, least): &(usize, usize)| (&dominoes[domino], least);
    let takers: Vec<(&Tie, usize)> = tally.takers.iter().map(taker).collect();
    let (lost, victim): (Vec<Candidate>, _) = match spare {
        _ if takers.len() > MOST_DOMINOES_COUNTED => return None,
        0 if !takers.is_empty() => {
            let others = tally.others(state);
            let outside =
                others.flat_map(|cell| all_but(state, cell, state.candidates(cell) - class.digits));
            let inside = takers
                .iter()
                .flat_map(|&(tie, least)| excess(state, tie, class.digits, least));
            (outside.chain(inside).collect(), None)
        }
        1 => {
            let free = inside
                .iter()
                .filter(|insider| insider.positions & tally.covered == 0);
            free.map(|insider| &dominoes[insider.domino])
                .find_map(|tie| {
                    let lost = excess(state, tie, class.digits, 1);
                    (!lost.is_empty()).then(|| (lost, Some(tie.clone())))
                })?
        }
        _ => return None,
    };
    Deduction::eliminating(lost, || Quota {
        house,
        class,
        sure: state.cells_at(house, tally.sure).collect(),
        takers: takers
            .iter()
            .map(|&(tie, least)| (tie.clone(), least))
            .collect(),
        victim,
    })
}

/// The domino's candidates that fit only with more than `most` digits of `class` in it.
fn excess(state: &State, tie: &Tie, class: Digits, most: usize) -> Vec<Candidate> {
    let (mut within, mut beyond) = ([Digits::NONE; 2], [Digits::NONE; 2]);
    for fit in tie.fits(state) {
        let members = fit.iter().filter(|&&digit| class.contains(digit)).count();
        let held = if members <= most {
            &mut within
        } else {
            &mut beyond
        };
        *held = [0, 1].map(|end| held[end] | Digits::only(fit[end]));
    }
    let lost = |(end, cell): (usize, Cell)| {
        let digits = (beyond[end] - within[end]).iter();
        digits.map(move |digit| Candidate::new(cell, digit))
    };
    [tie.from, tie.to]
        .into_iter()
        .enumerate()
        .flat_map(lost)
        .collect()
}

struct Quota {
    house: HouseId,
    class: Class,
    /// The cells whose candidates are all of the class.
    sure: Vec<Cell>,
    /// The dominoes, each with the fewest digits of the class that it holds.
    takers: Vec<(Tie, usize)>,
    /// The domino that cannot have two of them, if one is to spare.
    victim: Option<Tie>,
}

impl Finding for Quota {
    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_house(self.house);
        pattern.add_cells(self.sure.iter().copied());
        pattern.add_digits(self.class.digits);
        for tie in self.takers.iter().map(|(tie, _)| tie).chain(&self.victim) {
            tie.draw(state, pattern);
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let house = words.house(self.house);
        let count = number(self.class.digits.len());
        let digits = words.digits(self.class.digits);
        let kind = self.class.plural();
        let mut lesson = say!("{} lacks {count} {kind}: {digits}.", capitalised(house));
        if !self.sure.is_empty() {
            let verb = plural(self.sure.len(), "takes", "each take");
            lesson += &say!(
                " {} {verb} one.",
                words.all_marked(self.sure.iter().copied())
            );
        }
        for (tie, least) in &self.takers {
            let cells = words.all_marked([tie.from, tie.to]);
            lesson += &say!(
                " By {}, {cells} take at least {}.",
                tie.quoted(words),
                number(*least)
            );
        }
        let ends = self.takers.iter().flat_map(|(tie, _)| [tie.from, tie.to]);
        let cells: Vec<Cell> = ends.chain(self.sure.iter().copied()).collect();
        let takers = words.cells(cells.iter().copied());
        let verb = plural(cells.len(), "takes", "take");
        let lost = words.placings(&deduction.eliminations);
        let because = match &self.victim {
            Some(tie) => {
                let (pair, quoted) = (words.cells([tie.from, tie.to]), tie.quoted(words));
                lesson +=
                    &say!(" That leaves one, but by {quoted}, {lost} would put two in {pair}.");
                say!(
                    "{takers} {verb} all but one of {digits} in {house}, and {pair} would need two"
                )
            }
            None => {
                lesson += &say!(" That leaves none, and {lost} would need one more.");
                say!("{takers} {verb} all the {kind} that {house} lacks ({digits})")
            }
        };
        Prose {
            notation: say!(
                "{} in {house} taken by {}",
                words.digit_list(self.class.digits),
                words.packed(cells)
            ),
            because,
            lesson,
        }
    }

    fn cases(&self) -> usize {
        1 + self.takers.len()
    }
}
