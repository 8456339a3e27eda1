//! A killer cage: no digit repeats, and the digits add up to its total if it has one.

use crate::definition::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Cage {
    pub sum: Option<u32>,
    pub cells: Vec<Cell>,
}

impl Syntax for Cage {
    const FORMS: &[Form] = &[Form::new("cage", "cells", "sum")];

    fn read(_: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        Ok(Self {
            sum: fields.optional("sum", number)?,
            cells: fields.get("cells", |value| size.cells(value))?,
        })
    }
}

impl Definition for Cage {
    fn type_name(&self) -> &'static str {
        "cage"
    }

    fn write(&self, names: CellNames) -> Value {
        json!({"sum": self.sum, "cells": names.set(&self.cells)})
    }

    fn listed_cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        checks.distinct(&self.cells).under("cells")
    }

    fn name(&self) -> &'static str {
        "cage"
    }

    fn noun(&self) -> String {
        match self.sum {
            Some(sum) => format!("{sum} cage"),
            None => self.name().into(),
        }
    }

    fn family(&self) -> Option<Family> {
        Some(Family::new(10, "Killer"))
    }

    fn sentence(&self, _: DigitSet) -> String {
        match self.sum {
            Some(_) => "the digits of a cage all differ and add up to its number".into(),
            None => "no digit repeats in a cage that has no number".into(),
        }
    }

    fn demand(&self, _: Board, _: DigitSet) -> String {
        match self.sum {
            Some(sum) => format!("the digits differ and total {sum}"),
            None => "no digit repeats".into(),
        }
    }

    fn look(&self) -> Look<'_> {
        Look::Cage(self.sum)
    }

    fn fpuzzles_key(&self, _: Digit) -> Option<SiteKey> {
        let caption = "Digits in a cage do not repeat, and sum to its number if it has one.";
        Some(SiteKey::new("killercage", caption))
    }

    fn house_noun(&self) -> Option<&'static str> {
        Some(self.name())
    }

    fn traits(&self) -> Traits {
        Traits::of(Method::Cage)
    }

    fn lower(&self, out: &mut Lowering) {
        if self.cells.len() > 1 {
            out.distinct_unless_house(&self.cells);
        }
        if let Some(sum) = self.sum {
            out.total(&self.cells, sum);
        }
    }
}
