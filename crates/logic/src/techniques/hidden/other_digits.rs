//! Innies and outies where the digits are not 1 to n, so that the sum techniques do not apply.
//!
//! The arithmetic is done on symbols. Each digit is its symbol plus one offset, so a total is
//! turned back into numbers when it is told.

use std::rc::Rc;

use crate::bounds::leftovers::MOST_HOUSES_ADDED;
use crate::derived::merged;
use crate::position::Setting;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Equation, Sum};

/// The most empty cells that are left over.
const MOST_EMPTY: usize = 4;

pub(crate) const INNIES: Technique = Technique {
    code: "IOD",
    name: "Innies & outies with other digits",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| {
        let digits = model.digit_set;
        !model.symbol_sums.is_empty() && digits.highest() - digits.lowest() + 1 == digits.count()
    },
    summary: "With digits such as 0 to 8, the total of a house or of neighbouring lines, less their \
              clues, is that of the few cells left over.",
    spot: "Work out what one house totals with these digits, and look for cages that almost fit.",
    find,
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"digits": {"values": [0, 1, 2, 3], "empty": 9}, "givens": [9,9,9,9, 9,9,9,9, 9,9,9,9, 9,9,9,9]},
            {"type": "cage", "sum": 4, "cells": ["r1c1", "r1c2", "r2c1"]}"#,
        struck: "",
        finds: "r2c2<>0,1,3",
    },
};

/// The total of some houses, less those of some clues.
struct Leftover {
    houses: Vec<HouseId>,
    /// Indices into the model's sums of symbols.
    clues: Vec<usize>,
    equation: Equation,
}

struct Leftovers(Vec<Rc<Leftover>>);

fn leftovers(setting: &Setting) -> Leftovers {
    let (model, mut all) = (setting.model, Vec::new());
    let houses = &model.topology.houses;
    for first in (0..houses.len()).take_while(|_| !setting.budget.is_spent()) {
        let most = if houses[first].is_line() {
            MOST_HOUSES_ADDED
        } else {
            1
        };
        let mut area = CellSet::new();
        for (last, house) in houses.iter().enumerate().skip(first).take(most) {
            if house.kind != houses[first].kind || house.set.intersects(&area) {
                break;
            }
            area |= &house.set;
            let takes = [
                |own, all| own == all,
                |own, all| 2 * own > all,
                |own, _| own > 0,
            ];
            all.extend(takes.map(|takes| Leftover::of(model, first..=last, &area, takes)));
        }
    }
    all.retain(|one| !one.clues.is_empty() && one.equation.terms.len() <= 2 * MOST_EMPTY);
    all.sort_by_key(|one| (one.houses.len(), one.equation.terms.len()));
    Leftovers(all.into_iter().map(Rc::new).collect())
}

impl Leftover {
    /// `takes` chooses a clue by the number of its cells in the area, and the number of them all.
    fn of(
        model: &Model,
        houses: impl Iterator<Item = HouseId>,
        area: &CellSet,
        takes: fn(usize, usize) -> bool,
    ) -> Self {
        let houses = Vec::from_iter(houses);
        let each: i64 = model.topology.all_digits().iter().map(i64::from).sum();
        let mut total = each * houses.len() as i64;
        let mut terms = Vec::from_iter(area.iter().map(|cell| (cell, 1)));
        let (mut clues, mut covered) = (Vec::new(), CellSet::new());
        for (index, clue) in model.symbol_sums.iter().enumerate() {
            let cells = CellSet::from_iter(&clue.cells);
            if let Some(own) = clue.total()
                && cells.is_subset(&model.topology.cells)
                && takes((&cells & area).len(), cells.len())
                && !cells.intersects(&covered)
            {
                clues.push(index);
                terms.extend(cells.iter().map(|cell| (cell, -1)));
                total -= own;
                covered |= &cells;
            }
        }
        let terms = merged(terms);
        Self {
            houses,
            clues,
            equation: Equation { terms, total },
        }
    }

    fn clues<'a>(&self, model: &'a Model) -> impl Iterator<Item = &'a Constraint> {
        self.clues.iter().map(|&index| &model.symbol_sums[index])
    }

    fn lost(&self, state: &State) -> Option<Vec<Candidate>> {
        let (cells, weights): (Vec<Cell>, Vec<i64>) = self.equation.terms.iter().copied().unzip();
        let empty = cells.iter().filter(|&&cell| state.value(cell).is_none());
        let mut kept = Vec::from_iter(cells.iter().map(|&cell| state.options(cell)));
        ((1..=MOST_EMPTY).contains(&empty.count()) && !kept.contains(&Digits::NONE))
            .then_some(())?;
        let mut sum = Sum::new(weights, self.equation.total);
        sum.learn_peers(&cells, state.topology);
        sum.narrow(&mut kept)?;
        let lost = |(cell, kept)| Candidate::all_in(cell, state.candidates(cell) - kept);
        Some(cells.into_iter().zip(kept).flat_map(lost).collect())
    }
}

fn find(position: &Position) -> Option<Deduction> {
    let all = position.setting.view(leftovers);
    (all.0.iter()).find_map(|one| Deduction::eliminating(one.lost(position)?, || Rc::clone(one)))
}

impl Finding for Rc<Leftover> {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::cells(self.equation.cells()))
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        self.houses
            .iter()
            .for_each(|&house| pattern.add_house(house));
        (self.clues(pattern.model)).for_each(|clue| pattern.add_rule(clue.rule));
        pattern.add_cells(self.equation.cells());
        pattern.add_all_sights(&self.equation.cells().collect());
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let model = words.setting.model;
        let offset = i64::from(model.digit_set.lowest()) - 1;
        let mut equation = self.equation.clone();
        equation.total += offset
            * equation
                .terms
                .iter()
                .map(|&(_, weight)| weight)
                .sum::<i64>();
        let whole = model.digit_set.all().map(i64::from).sum::<i64>() * self.houses.len() as i64;
        let (houses, taken) = (
            words.houses(self.houses.iter().copied()),
            whole - equation.total,
        );
        let clues = match self.clues.len() > MOST_HOUSES_ADDED {
            true => say!("{} clues there", number(self.clues.len())),
            false => words.rules(self.clues(model).map(|clue| clue.rule)),
        };
        let (stated, marked) = (
            words.equation(&equation),
            words.all_marked(equation.cells()),
        );
        let rest = match equation.terms.len() {
            1 => String::new(),
            _ => say!(" With a digit that goes, {marked} would miss it."),
        };
        Prose {
            because: say!("the total {whole} of {houses}, less {taken} in clues, gives {stated}"),
            lesson: say!(
                "The digits of {houses} total {whole}, and those of {clues} total {taken}. So {stated}.{rest}"
            ),
            notation: stated,
        }
    }

    fn cases(&self) -> usize {
        self.clues.len().div_ceil(3)
    }
}
