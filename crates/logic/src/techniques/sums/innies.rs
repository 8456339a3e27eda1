//! The rule of 45: a house's total, less the clues in it, is the total of the cells left over.

use std::rc::Rc;

use super::EMPTY_6X6;
use super::arithmetic::Detail;
use super::leftovers::{Leftovers, Size, Span};
use super::subject::{Subject, has_totals};
use super::total::Total;
use super::weighing::weigh;
use crate::techniques::prelude::*;

pub(crate) const INNIES_AND_OUTIES: Technique = Technique {
    code: "IOU",
    name: "Innies & outies (rule of 45)",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_totals,
    summary: "When clues cover a house but for one cell, or spill out of it by one, the \
              difference of the totals is that cell's digit.",
    spot: "Look for a house whose cages almost fit it exactly.",
    find: |position| {
        let leftovers = Leftovers::at(position);
        let mut totals = leftovers.get(position, Span::OneHouse, Size::Small).iter();
        totals.find_map(|leftover| odd_cell_out(position, leftover))
    },
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 7, "cells": ["r1c1", "r2c1"]},
                  {"type": "cage", "sum": 10, "cells": ["r1c2", "r1c3", "r2c2"]}"#,
        struck: "",
        finds: "r2c3=4",
    },
};

pub(crate) const VIRTUAL_CAGE: Technique = Technique {
    code: "IOV",
    name: "Innies & outies as a virtual cage",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_totals,
    summary: "The few cells that a house's clues leave over, or spill into, have a known total \
              and work like a cage.",
    spot: "Add up the clues of a house, and see whether what remains is very low or very high \
           for the cells that are left.",
    find: |position| {
        let leftovers = Leftovers::at(position);
        let totals = leftovers.get(position, Span::OneHouse, Size::Small).iter();
        let mut cages = totals.filter(|leftover| leftover.scene.cells().len() > 1);
        cages.find_map(|leftover| weigh(position, leftover))
    },
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 17, "cells": ["r1c1", "r1c2", "r2c1", "r2c2"]}"#,
        struck: "",
        finds: "r12c3<>2,4,5,6",
    },
};

pub(crate) const SEVERAL_HOUSES: Technique = Technique {
    code: "IOM",
    name: "Innies & outies over several houses",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_totals,
    summary: "Neighbouring houses, added up and less their clues, give the total of the few \
              cells left over.",
    spot: "Follow the edge of two to four lines or boxes, and count the cages that cross it.",
    find: |position| {
        let leftovers = Leftovers::at(position);
        let mut totals = leftovers
            .get(position, Span::SeveralHouses, Size::Small)
            .iter();
        totals.find_map(|leftover| solve(position, leftover))
    },
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 14, "cells": ["r1c1", "r1c2", "r2c1", "r2c2"]},
                  {"type": "cage", "sum": 14, "cells": ["r1c3", "r1c4", "r2c3", "r2c4"]},
                  {"type": "cage", "sum": 9, "cells": ["r1c5", "r1c6", "r2c5"]}"#,
        struck: "",
        finds: "r2c6=5",
    },
};

/// Places a derived total's only cell, or else weighs its combinations.
pub(super) fn solve(position: &Position, derived: &Rc<Subject>) -> Option<Deduction> {
    match derived.scene.cells().len() {
        1 => odd_cell_out(position, derived),
        _ => weigh(position, derived),
    }
}

fn odd_cell_out(state: &State, derived: &Subject) -> Option<Deduction> {
    let total = derived.derived_total()?;
    Some(Deduction::placing(
        total.placement(state)?,
        OddCellOut(total.clone()),
    ))
}

struct OddCellOut(Total);

impl Finding for OddCellOut {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::default().and_digits_in(self.0.placed.iter().map(|&(cell, _)| cell)))
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        self.0.draw(pattern);
        pattern.add_digits(deduction.placement.map(|placed| placed.digit));
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let cell = words.cells(self.0.equation.cells());
        Prose {
            notation: self.0.formula(words),
            because: self.0.derivation(words, Detail::Brief),
            lesson: say!(
                "Set the totals against each other, and every empty cell cancels out but {cell}. {}.",
                capitalised(&self.0.derivation(words, Detail::Full))
            ),
        }
    }

    fn cases(&self) -> usize {
        self.0.addends.len().div_ceil(3)
    }
}
