//! The clues about the regions of a chaos construction, and about the colours of a yin-yang.

use super::{chaos, yin_yang};
use crate::constraints::Variables;
use crate::constraints::circuit::{Operation, Wire};
use crate::definition::prelude::*;
use crate::definition::{Compiler, Drawing};
use crate::json::fields::flag;
use crate::json::schema;

words! {
    AreaClueKind {
        RegionBorder = "region_border", SameRegion = "same_region", RegionSight = "region_sight",
        BorderCount = "border_count", OtherRegionSum = "other_region_sum",
        SameShading = "same_shading", DifferentShading = "different_shading",
        ShadingSight = "shading_sight", ShadedCount = "shaded_count"
    }
}
words! { Ray { Up = "up", Down = "down", Left = "left", Right = "right" } }

use AreaClueKind::*;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AreaClue {
    pub kind: AreaClueKind,
    pub cells: Vec<Cell>,
    /// What a counting clue counts to. Without it, that is each cell's own digit.
    pub value: Option<u32>,
    /// In the order of [`Ray`], each once.
    pub directions: Vec<Ray>,
    pub counts_itself: bool,
    /// Whether the rays are counted together, and not each by itself.
    pub is_total: bool,
}

impl Syntax for AreaClue {
    const FORMS: &[Form] = &[
        Form::new("region_border", "cells", ""),
        Form::new("same_region", "cells", ""),
        Form::new("region_sight", "cells", "value directions self"),
        Form::new("border_count", "cells", "value directions total"),
        Form::new("other_region_sum", "cells", "value"),
        Form::new("same_shading", "cells", ""),
        Form::new("different_shading", "cells", ""),
        Form::new("shading_sight", "cells", "value directions self"),
        Form::new("shaded_count", "cells", "value directions total"),
    ];

    fn read(type_name: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        let listed: Option<Vec<Ray>> =
            fields.optional("directions", |value| list_of(value, word))?;
        let is_listed = |ray: &Ray| listed.as_ref().is_none_or(|listed| listed.contains(ray));
        Ok(Self {
            kind: AreaClueKind::from_word(type_name).unwrap_or(SameRegion),
            cells: fields.get("cells", |value| size.cells(value))?,
            value: fields.optional("value", number)?,
            directions: Ray::ALL.iter().copied().filter(is_listed).collect(),
            counts_itself: fields.optional("self", flag)?.unwrap_or(true),
            is_total: fields.optional("total", flag)?.unwrap_or(false),
        })
    }

    fn schema(key: &str) -> Option<Value> {
        match key {
            "directions" => Some(schema::list(one_of(&Ray::words()))),
            "self" | "total" => Some(json!({"type": "boolean"})),
            _ => None,
        }
    }
}

impl Definition for AreaClue {
    fn type_name(&self) -> &'static str {
        self.kind.word()
    }

    fn write(&self, names: CellNames) -> Value {
        let directions = Vec::from_iter(self.directions.iter().map(|ray| ray.word()));
        json!({
            "cells": if self.kind == DifferentShading { names.list(&self.cells) } else { names.set(&self.cells) },
            "value": self.value,
            "directions": (directions.len() < Ray::ALL.len()).then_some(directions),
            "self": (!self.counts_itself).then_some(false),
            "total": self.is_total.then_some(true),
        })
    }

    fn listed_cells(&self) -> Vec<Cell> {
        self.cells.clone()
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        checks.not_empty(&self.cells).under("cells")?;
        require!(!self.directions.is_empty(), "'directions' is empty");
        if self.is_about_shading() {
            require!(
                checks.layout.given_shading().is_some(),
                "it needs a yin_yang rule"
            );
            return Ok(());
        }
        let area = checks
            .layout
            .chaos_cells()
            .ok_or_else(|| Error::format("it needs a chaos rule"))?;
        for &cell in &self.cells {
            require!(
                area.contains(&cell),
                "{} lies outside the chaos area",
                checks.name(cell)
            );
        }
        let share_side =
            matches!(self.cells[..], [a, b] if checks.geometry.beside(a).any(|cell| cell == b));
        require!(
            self.kind != RegionBorder || share_side,
            "it needs two orthogonally adjacent cells"
        );
        Ok(())
    }

    fn expansion(&self, scale: Scale) -> usize {
        self.cells.len() * 4 * scale.positions.isqrt()
    }

    fn name(&self) -> &'static str {
        match self.kind {
            RegionBorder => "region border",
            SameRegion => "same-region clue",
            RegionSight | ShadingSight => "sight clue",
            BorderCount => "border count",
            OtherRegionSum => "sum of other regions",
            SameShading => "same-colour clue",
            DifferentShading => "different-colour clue",
            ShadedCount => "count of shaded cells",
        }
    }

    fn anchor(&self) -> Anchor {
        match self.cells[..] {
            [_, _] if self.kind == RegionBorder => Anchor::Between,
            [_, _, ..] if self.is_counting() => Anchor::Everywhere,
            _ => Anchor::At(self.cells[0]),
        }
    }

    fn family(&self) -> Option<Family> {
        Some(if self.is_about_shading() {
            yin_yang::FAMILY
        } else {
            chaos::FAMILY
        })
    }

    /// Where each clue has a number or directions of its own, only its demand states them.
    fn sentence(&self, digits: DigitSet) -> String {
        match self.value.is_some() || self.directions.len() < Ray::ALL.len() {
            true => format!("a {} counts as its own note says", self.name()),
            false => self.demand(Board::square(digits.count().into()), digits),
        }
    }

    fn demand(&self, _: Board, _: DigitSet) -> String {
        let number = self
            .value
            .map_or("its digit".to_owned(), |value| value.to_string());
        let rays = match self.directions.len() {
            4 => "in its row and column".to_owned(),
            _ => format!(
                "looking {}",
                join_and(self.directions.iter().map(|ray| ray.word()))
            ),
        };
        let itself = if self.counts_itself {
            "itself included"
        } else {
            "itself left out"
        };
        let each = if self.is_total || self.directions.len() == 1 {
            "in all"
        } else {
            "in each direction"
        };
        match self.kind {
            RegionBorder => "two cells with a border mark lie in different regions".into(),
            SameRegion => "the cells of a marked group lie in one region".into(),
            SameShading => "the cells of a marked group have one colour".into(),
            DifferentShading => "along a marked group the colours alternate".into(),
            RegionSight => format!(
                "a marked cell sees as many cells of its region as {number}, {rays} as far as a border, {itself}"
            ),
            ShadingSight => format!(
                "a marked cell sees as many cells of its colour as {number}, {rays} as far as the other colour, {itself}"
            ),
            BorderCount => {
                format!("a marked cell has as many region borders as {number} {each}, {rays}")
            }
            ShadedCount => format!(
                "a marked cell has as many shaded cells as {number} {each}, {rays}, itself left out"
            ),
            OtherRegionSum => {
                format!("around a marked cell, the digits in other regions total {number}")
            }
        }
    }

    fn demand_on(&self, _: &[Cell], board: Board, digits: DigitSet) -> Option<String> {
        let number = (self.value).map_or("its digit".to_owned(), |value| value.to_string());
        Some(match self.kind {
            RegionSight => format!("{number} counts the cells of its region in sight"),
            ShadingSight => format!("{number} counts the cells of its colour in sight"),
            BorderCount => format!("{number} counts the borders in its lines of sight"),
            ShadedCount => format!("{number} counts the shaded cells in its lines of sight"),
            _ => self.demand(board, digits),
        })
    }

    fn look(&self) -> Look<'_> {
        let is_usual =
            self.value.is_none() && self.directions.len() == Ray::ALL.len() && self.counts_itself;
        match self.kind {
            RegionBorder => Look::EdgeLetter("#"),
            RegionSight | ShadingSight if is_usual => Look::Chosen {
                drawing: Drawing::Circle,
                lists: vec![&self.cells],
                is_told: false,
            },
            _ => Look::Told,
        }
    }

    fn traits(&self) -> Traits {
        Traits::of(Method::Listing).read_in(Extent::Pieces)
    }

    fn lower(&self, out: &mut Lowering) {
        let (mut compiler, mut conditions) = (out.compiler(), Vec::new());
        if self.is_counting() {
            for &cell in &self.cells {
                let wanted = match self.value {
                    Some(value) => compiler.circuit.integer(value.into()),
                    None => compiler.digit(cell),
                };
                for count in self.counts(cell, out.layout, &mut compiler) {
                    conditions.push(compiler.circuit.binary(Operation::Equal, count, wanted));
                }
            }
        } else {
            let wanted = compiler
                .circuit
                .integer(matches!(self.kind, SameRegion | SameShading).into());
            for &[a, b] in self.cells.array_windows() {
                let same = self.same(a, b, &mut compiler);
                conditions.push(compiler.circuit.binary(Operation::Equal, same, wanted));
            }
        }
        out.require(&mut compiler, &conditions);
    }
}

impl AreaClue {
    pub fn is_about_shading(&self) -> bool {
        matches!(
            self.kind,
            SameShading | DifferentShading | ShadingSight | ShadedCount
        )
    }

    /// Whether each of its cells is a clue by itself.
    pub fn is_counting(&self) -> bool {
        !matches!(
            self.kind,
            RegionBorder | SameRegion | SameShading | DifferentShading
        )
    }

    /// For each direction, or each neighbour of a sum: the cell, and then those that it looks at.
    pub fn rays(&self, cell: Cell, layout: &dyn Layout) -> Vec<Vec<Cell>> {
        let geometry = layout.geometry();
        let area = layout.chaos_cells().filter(|_| !self.is_about_shading());
        let is_inside = |cell: &Cell| {
            area.as_ref()
                .is_none_or(|area| area.binary_search(cell).is_ok())
        };
        if self.kind == OtherRegionSum {
            let around = geometry.around(cell, Step::King).into_iter();
            return around
                .filter(is_inside)
                .map(|other| vec![cell, other])
                .collect();
        }
        let ray = |ray: &Ray| {
            let side = [Side::Top, Side::Bottom, Side::Left, Side::Right][*ray as usize];
            let next = |&cell: &Cell| geometry.step(cell, side.outwards()).filter(is_inside);
            std::iter::successors(Some(cell), next).collect()
        };
        self.directions.iter().map(ray).collect()
    }

    fn same(&self, a: Cell, b: Cell, compiler: &mut Compiler) -> Wire {
        if !self.is_about_shading() {
            return compiler.same_region(a, b);
        }
        let [a, b] = [a, b].map(|cell| compiler.layer(Variables::SHADED, cell));
        compiler.circuit.binary(Operation::Equal, a, b)
    }

    /// The numbers that must each be the clue's.
    fn counts(&self, cell: Cell, layout: &dyn Layout, compiler: &mut Compiler) -> Vec<Wire> {
        let rays = self.rays(cell, layout);
        let each = Vec::from_iter(rays.iter().map(|ray| self.count_along(ray, compiler)));
        let itself = match self.kind {
            BorderCount | ShadedCount if !self.is_total => return each,
            RegionSight | ShadingSight if self.counts_itself => Wire::ONE,
            _ => Wire::ZERO,
        };
        let add = |sum, count| compiler.circuit.binary(Operation::Add, sum, count);
        vec![each.into_iter().fold(itself, add)]
    }

    fn count_along(&self, ray: &[Cell], compiler: &mut Compiler) -> Wire {
        ray.array_windows()
            .rfold(Wire::ZERO, |beyond, &[near, far]| {
                let same = self.same(near, far, compiler);
                let own = match self.kind {
                    RegionSight | ShadingSight => {
                        let further = compiler.circuit.binary(Operation::Add, Wire::ONE, beyond);
                        return compiler.circuit.choose(same, further, Wire::ZERO);
                    }
                    BorderCount => compiler.circuit.not(same),
                    ShadedCount => compiler.layer(Variables::SHADED, far),
                    _ => {
                        let digit = compiler.digit(far);
                        compiler.circuit.choose(same, Wire::ZERO, digit)
                    }
                };
                compiler.circuit.binary(Operation::Add, own, beyond)
            })
    }
}
