//! A sandwich clue: the total of the digits between the 1 and the highest digit of a line.

use crate::definition::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sandwich {
    pub side: Side,
    pub sum: u32,
    pub cells: Vec<Cell>,
}

impl Syntax for Sandwich {
    const FORMS: &[Form] = &[Form::new("sandwich", "sum side cells", "")];

    fn read(_: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        Ok(Self {
            side: fields.get("side", word)?,
            cells: fields.get("cells", |value| size.cells(value))?,
            sum: fields.get("sum", number)?,
        })
    }
}

impl Definition for Sandwich {
    fn type_name(&self) -> &'static str {
        "sandwich"
    }

    fn write(&self, names: CellNames) -> Value {
        json!({"sum": self.sum, "cells": names.list(&self.cells)})
    }

    fn listed_cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn side(&self) -> Option<Side> {
        Some(self.side)
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        checks.outside(self.side, &self.cells, Course::Straight)
    }

    fn name(&self) -> &'static str {
        "sandwich"
    }

    fn noun(&self) -> String {
        format!("sandwich clue {}", self.sum)
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new(50, "Sandwich"))
    }

    fn sentence(&self, digits: DigitSet) -> String {
        let crusts = crusts(digits);
        format!("a number outside is the total of the digits between {crusts} of its line")
    }

    fn demand(&self, _: Board, digits: DigitSet) -> String {
        match self.sum {
            0 => format!("{} are side by side", crusts(digits)),
            sum => format!("the digits between {} total {sum}", crusts(digits)),
        }
    }

    fn look(&self) -> Look<'_> {
        Look::Outside(OutsideNumber::new(self.side, self.sum, "sandwich"))
    }

    fn fpuzzles_key(&self, highest: Digit) -> Option<SiteKey> {
        let caption = format!(
            "A number outside the grid is the sum of the digits between the 1 and the {highest} \
             in its row or column."
        );
        Some(SiteKey::new("sandwichsum", caption))
    }

    fn traits(&self) -> Traits {
        Traits::of(Method::Sandwich).assuming_house()
    }

    fn lower(&self, out: &mut Lowering) {
        if out.is_plain() {
            return out.stretch(&self.cells, Some(out.highest), self.sum);
        }
        let digits = out.digits;
        let beyond_reach = self.cells.len() as u32 * u32::from(digits.highest()) + 1;
        let sum = self.sum.min(beyond_reach);
        if !out.spend_gates(sum as usize * usize::from(out.highest)) {
            return;
        }
        out.automaton(&self.cells, ("sandwich", [sum, 0, 0]), |highest| {
            // The crusts that have been read, and the total between them.
            let step = |(crusts, total): (Digits, u32), symbol| {
                if symbol == 1 || symbol == highest {
                    (!crusts.contains(symbol))
                        .then_some((crusts | Digits::only(symbol), total))
                        .filter(|_| crusts.is_empty() || total == sum)
                } else {
                    let own = u32::from(crusts.len() == 1) * u32::from(digits.number(symbol));
                    (total + own <= sum).then_some((crusts, total + own))
                }
            };
            Automaton::explore(highest, (Digits::NONE, 0), step, |(crusts, _)| {
                crusts.len() == 2
            })
        });
    }
}

impl Sandwich {
    /// The clue for a line that holds each digit once.
    pub fn number_for(digits: &[Digit]) -> u32 {
        let is_crust = |&digit: &Digit| digit == 1 || usize::from(digit) == digits.len();
        total(digits.split(is_crust).nth(1).unwrap_or_default())
    }
}

fn crusts(digits: DigitSet) -> String {
    format!("the {} and the {}", digits.lowest(), digits.highest())
}
