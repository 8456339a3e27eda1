//! The parity of a total, which settles that of its last undecided cell.

use super::super::all_but;
use super::class::{Class, odd_and_even};
use crate::bounds::classes::MOST_TERMS_FOR_PARITY;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Primitive};

/// The cells of a sum whose parity tells on that of its total.
pub(super) fn telling_cells(constraint: &Constraint) -> impl Iterator<Item = Cell> + Clone {
    let weights = match &constraint.primitive {
        Primitive::Sum(sum) => sum.weights.as_slice(),
        _ => &[],
    };
    let terms = constraint.cells.iter().zip(weights);
    terms
        .filter(|(_, weight)| *weight % 2 != 0)
        .map(|(&cell, _)| cell)
}

/// Where one term of a total may be odd or even, and the others are known, it has to make up the
/// total's parity.
pub(super) fn last_undecided(
    constraint: &Constraint,
    [odd, even]: [Class; 2],
    options: impl Fn(Cell) -> Digits,
) -> Option<(Cell, Class)> {
    let Primitive::Sum(sum) = &constraint.primitive else {
        return None;
    };
    let (mut undecided, mut rest) = (None, sum.total);
    for cell in telling_cells(constraint) {
        if options(cell).is_subset(odd.digits) {
            rest -= 1;
        } else if options(cell).intersects(odd.digits) && undecided.replace(cell).is_some() {
            return None;
        }
    }
    Some((undecided?, if rest % 2 == 0 { even } else { odd }))
}

pub(super) fn by_parity(position: &Position, index: usize) -> Option<Deduction> {
    let constraint = &position.setting.model.constraints[index];
    let Primitive::Sum(sum) = &constraint.primitive else {
        return None;
    };
    let classes @ [odd, _] = odd_and_even(position.topology.digits);
    let (cell, class) = last_undecided(constraint, classes, |cell| position.options(cell))?;
    let is_odd = |&other: &Cell| position.options(other).is_subset(odd.digits);
    let is_open = |&other: &Cell| position.value(other).is_none();
    let open = telling_cells(constraint).filter(is_open).count();
    let lost = all_but(position, cell, class.digits).filter(|_| open <= MOST_TERMS_FOR_PARITY);
    Deduction::eliminating(lost, || Parity {
        constraint: index,
        is_total_odd: sum.total % 2 != 0,
        odds: telling_cells(constraint).filter(is_odd).collect(),
        cell,
        class,
    })
}

struct Parity {
    constraint: usize,
    is_total_odd: bool,
    /// The cells that count and are known to be odd.
    odds: Vec<Cell>,
    cell: Cell,
    class: Class,
}

impl Finding for Parity {
    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        let constraint = &pattern.model.constraints[self.constraint];
        pattern.add_rule(constraint.rule);
        pattern.add_cells(constraint.cells.iter().copied());
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let constraint = &words.setting.model.constraints[self.constraint];
        let telling = telling_cells(constraint);
        let (cell, class) = (words.cell(self.cell), self.class.told(words));
        let count = if self.is_total_odd { "odd" } else { "even" };
        let known = match self.odds.len() {
            0 => say!("none is odd"),
            1 => say!("only {} is odd", words.cell(self.odds[0])),
            _ => say!("just {} are odd", words.cells(self.odds.iter().copied())),
        };
        let quoted = words.quoted(constraint);
        Prose {
            notation: say!("parity of {}", words.packed(telling.clone())),
            because: say!("{quoted} can only come out with {cell} {class}"),
            lesson: say!(
                "For {quoted} to come out, an {count} number of {} must be odd. Apart from {cell}, \
                 {known}. So {cell} is {class}.",
                words.all_marked(telling)
            ),
        }
    }
}
