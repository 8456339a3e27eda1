//! The candidates whose absence a step may depend on.

use crate::candidate::Candidate;
use crate::pattern::{Origin, Pattern};
use crate::position::Setting;
use crate::solver::Step;
use crate::state::State;
use crate::technique::Nature;
use pencilmark_core::base::{Cell, CellSet, Digits};
use pencilmark_core::model::{Extent, HouseId};

/// What a step reads. It holds, in the same words, on any board that
/// differs only elsewhere.
#[derive(Clone, Default)]
pub struct Premises {
    /// Cells of which it reads every candidate.
    cells: CellSet,
    /// Cells of which it reads only `digits`.
    places: CellSet,
    digits: Digits,
    /// Cells whose placed digits are built into the finding.
    filled: CellSet,
}

impl Premises {
    pub(crate) fn cells(cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            ..Self::default()
        }
    }

    /// Where some digits can go in a house.
    pub(crate) fn places(state: &State, house: HouseId, digits: Digits) -> Self {
        Self {
            places: state.house(house).set.clone(),
            digits,
            ..Self::default()
        }
    }

    pub(crate) fn and_digits_in(mut self, cells: impl IntoIterator<Item = Cell>) -> Self {
        self.filled.extend(cells);
        self
    }

    /// What the two read between them. Neither may be of [`Self::places`].
    pub(crate) fn and(mut self, other: Self) -> Self {
        self.cells |= &other.cells;
        self.filled |= &other.filled;
        self
    }

    /// `state` is the board just before the step.
    pub(super) fn of(step: &Step, setting: &Setting, state: &State) -> Self {
        let stated = step.deduction.finding.premises(state);
        stated.unwrap_or_else(|| Self::drawn(step.technique.nature, &step.pattern(setting, state)))
    }

    /// A house or rule that only lends its total is not read. A step that tests cases, or any in a
    /// variant, may read digits in its houses that it does not highlight. One that assumes
    /// uniqueness may count on the whole board.
    fn drawn(nature: Nature, pattern: &Pattern) -> Self {
        let model = pattern.model;
        if nature == Nature::Uniqueness {
            return Self::cells(&model.topology.cells).and_digits_in(&model.topology.cells);
        }
        let is_trial = nature == Nature::Trial;
        let is_read = |origin| is_trial || pattern.addends.iter().all(|one| one.origin != origin);
        let mut premises = Self::cells(&pattern.cells);
        for clue in model.clues() {
            let is_whole = is_trial || clue.traits.extent == Extent::Whole;
            if is_whole && pattern.rules.contains(&clue.rule) && is_read(Origin::Rule(clue.rule)) {
                premises.cells |= &clue.cells();
            }
        }
        for &house in &pattern.houses {
            if is_read(Origin::House(house)) {
                premises.places |= &model.topology.houses[house].set;
            }
        }
        let reads_any_digit = is_trial || !model.is_classic() || pattern.digits.is_empty();
        premises.digits = match reads_any_digit {
            true => model.topology.all_digits(),
            false => pattern.digits,
        };
        let terms = pattern.addends.iter().flat_map(|addend| &addend.terms);
        premises.filled = &premises.cells | &premises.places;
        premises.and_digits_in(terms.map(|&(cell, _)| cell))
    }

    pub(super) fn need_digit_in(&self, cell: Cell) -> bool {
        self.filled.contains(cell)
    }

    #[inline]
    pub(super) fn include(&self, Candidate { cell, digit }: Candidate) -> bool {
        self.cells.contains(cell) | (self.digits.contains(digit) & self.places.contains(cell))
    }

    pub(super) fn include_any(&self, candidates: &[Candidate]) -> bool {
        candidates.iter().any(|&candidate| self.include(candidate))
    }
}
