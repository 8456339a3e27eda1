//! A fish whose bases include clues that must hold the digit.

use std::rc::Rc;

use super::EMPTY_6X6;
use super::must_contain::{containers, places};
use super::subject::{Subject, has_clues};
use crate::bounds::held_digits::MOST_HOLDERS;
use crate::bounds::one_clue::MANY_COMBINATIONS;
use crate::techniques::prelude::*;

/// How many partial fish are followed for one digit.
const MOST_TRIED: usize = 2000;

pub(crate) const DIGIT_COUNTING: Technique = Technique {
    code: "DGC",
    name: "Digit counting",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "When two or three clues or houses must each hold a digit within as many houses, \
              those houses have no room for it elsewhere.",
    spot: "When two cages need the same digit, see whether they lie in the same two lines.",
    find,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 8, "cells": ["r2c1", "r2c2", "r3c1"]},
                  {"type": "cage", "sum": 8, "cells": ["r2c5", "r3c5", "r3c6"]}"#,
        struck: "",
        finds: "r2c346,r3c234<>1",
    },
};

#[derive(Clone)]
enum Holder {
    Clue(Rc<Subject>),
    House(HouseId),
}

/// Cells of which one must hold the digit.
#[derive(Clone)]
struct Base {
    holder: Holder,
    places: CellSet,
}

fn find(position: &Position) -> Option<Deduction> {
    let mut by_digit: Vec<Vec<Base>> = vec![Vec::new(); position.size()];
    for clue in containers(position) {
        let fillings = clue.scene.fillings(position);
        for digit in fillings.required() {
            let places = places(position, &clue, &fillings, digit);
            if !lie_in_one_house(position, &places) {
                let holder = Holder::Clue(Rc::clone(&clue));
                by_digit[usize::from(digit) - 1].push(Base { holder, places });
            }
        }
    }
    let digits = position.topology.all_digits().iter().zip(&by_digit);
    let held = digits.filter(|(_, clues)| !clues.is_empty());
    (2..=MOST_HOLDERS).find_map(|size| {
        held.clone()
            .take_while(|_| !position.is_out_of_time())
            .find_map(|(digit, clues)| {
                let mut search = HolderSearch {
                    position,
                    digit,
                    clues,
                    size,
                    covers: Vec::new(),
                    tried: 0,
                };
                clues
                    .iter()
                    .find_map(|first| search.cover(first, &first.places))
            })
    })
}

/// Such places need no second base: that house alone loses the digit.
fn lie_in_one_house(state: &State, places: &CellSet) -> bool {
    let mut memberships = places
        .first()
        .into_iter()
        .flat_map(|cell| state.topology.memberships(cell));
    places.len() < 2
        || memberships.any(|membership| places.is_subset(&state.house(membership.house).set))
}

struct HolderSearch<'a> {
    position: &'a Position<'a>,
    digit: Digit,
    clues: &'a [Base],
    size: usize,
    covers: Vec<HouseId>,
    tried: usize,
}

impl HolderSearch<'_> {
    /// Chooses houses that cover the rest of the first base. Each must take a share of it, since
    /// a base that fits fewer houses makes a smaller fish or a simpler step.
    fn cover(&mut self, first: &Base, uncovered: &CellSet) -> Option<Deduction> {
        self.tried += 1;
        let Some(cell) = uncovered.first() else {
            return (self.covers.len() == self.size).then(|| self.complete(first))?;
        };
        if self.covers.len() == self.size || self.tried > MOST_TRIED {
            return None;
        }
        self.position
            .topology
            .memberships(cell)
            .iter()
            .find_map(|membership| {
                self.covers.push(membership.house);
                let found = self.cover(
                    first,
                    &(uncovered - &self.position.house(membership.house).set),
                );
                self.covers.pop();
                found
            })
    }

    /// Looks for enough other bases within the covers; only the last of them may be a house.
    fn complete(&self, first: &Base) -> Option<Deduction> {
        let (position, digit) = (self.position, self.digit);
        let covered = self
            .covers
            .iter()
            .map(|&house| position.spots_in(house, digit));
        let mut rest = covered.fold(CellSet::new(), |all, spots| all | &spots) - &first.places;
        let mut bases = vec![first.clone()];
        for clue in self.clues {
            if bases.len() < self.size && clue.places.is_subset(&rest) {
                rest -= &clue.places;
                bases.push(clue.clone());
            }
        }
        if bases.len() + 1 == self.size {
            let memberships = rest
                .iter()
                .flat_map(|cell| position.topology.memberships(cell));
            let mut houses = memberships
                .map(|membership| membership.house)
                .filter(|house| !self.covers.contains(house));
            let house = houses.find(|&house| position.spots_in(house, digit).is_subset(&rest))?;
            let places = position.spots_in(house, digit);
            rest -= &places;
            bases.push(Base {
                holder: Holder::House(house),
                places,
            });
        }
        if bases.len() < self.size {
            return None;
        }
        let cases = bases
            .iter()
            .map(|base| base.cases(position))
            .sum::<Option<usize>>()?;
        Deduction::eliminating(Candidate::each(digit, &rest), || DigitCounting {
            digit,
            bases,
            covers: self.covers.clone(),
            cases,
        })
    }
}

impl Base {
    /// `None` for a sum with too many combinations to see that it must hold the digit.
    fn cases(&self, position: &Position) -> Option<usize> {
        let Holder::Clue(clue) = &self.holder else {
            return Some(1);
        };
        let by_nature = || {
            clue.total(position.setting.model, position)
                .is_none()
                .then_some(1)
        };
        clue.scene
            .fillings(position)
            .cases_within(MANY_COMBINATIONS)
            .or_else(by_nature)
    }

    fn name(&self, words: &Words) -> String {
        match &self.holder {
            Holder::Clue(clue) => clue.name(words),
            Holder::House(house) => words.house(*house).to_owned(),
        }
    }
}

struct DigitCounting {
    digit: Digit,
    bases: Vec<Base>,
    covers: Vec<HouseId>,
    cases: usize,
}

impl Finding for DigitCounting {
    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        for base in &self.bases {
            pattern.add_cells(&base.places);
            match &base.holder {
                Holder::Clue(clue) => {
                    clue.scene
                        .draw_holding(self.digit, &base.places, state, pattern)
                }
                Holder::House(house) => pattern.add_house(*house),
            }
        }
        self.covers
            .iter()
            .for_each(|&house| pattern.add_house(house));
        pattern.add_digits([self.digit]);
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let (digit, count) = (words.digit(self.digit), number(self.bases.len()));
        let bases = join_and(self.bases.iter().map(|base| base.name(words)));
        let covers = words.houses(self.covers.iter().copied());
        let holding = |base: &Base| {
            let name = capitalised(&base.name(words));
            say!(
                "{name} must have {digit} in {}.",
                words.somewhere(&base.places)
            )
        };
        let holdings: Vec<String> = self.bases.iter().map(holding).collect();
        Prose {
            notation: say!("{digit} in {bases} / {covers}"),
            because: say!(
                "{bases} each need {digit}, and between them use up that digit in {covers}"
            ),
            lesson: say!(
                "{} That makes {count} different cells with {digit}, all within {covers}. Those \
                 houses have room for only {count}, so none of their other cells is {digit}.",
                holdings.join(" ")
            ),
        }
    }

    fn cases(&self) -> usize {
        self.cases
    }
}
