//! A negative constraint: a clue is false wherever none of its family is drawn.

use std::collections::HashSet;

use super::cell::CellKind;
use super::edge::{Dot, Edge, EdgeKind, Letter};
use super::{corner, rossini};
use crate::definition::prelude::*;

const FAMILIES: &str = "kropki xv sum difference product ratio battenburg rossini cell";

/// The clue that is denied. `None` selects both colours or letters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NegativeOf {
    Kropki(Option<Dot>),
    Xv(Option<Letter>),
    Sum(u32),
    Difference(u32),
    Product(u32),
    Ratio(u32),
    Battenburg,
    Rossini,
    /// `Odd`, `Even`, `Low` or `High`.
    Cell(CellKind),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Negative {
    pub of: NegativeOf,
    pub area: Option<Area>,
}

impl Syntax for Negative {
    const FORMS: &[Form] = &[Form::new(
        "negative",
        "of",
        "kind color letter value sum split area",
    )];

    fn read(_: &str, fields: &mut Fields, size: Size) -> Result<Self, Error> {
        let of = match fields.get("of", text)? {
            "kropki" => NegativeOf::Kropki(fields.optional("color", word)?),
            "xv" => NegativeOf::Xv(fields.optional("letter", word)?),
            "sum" => NegativeOf::Sum(fields.get("sum", number)?),
            "difference" => NegativeOf::Difference(fields.get("value", number)?),
            "product" => NegativeOf::Product(fields.get("value", number)?),
            "ratio" => NegativeOf::Ratio(fields.get("value", number)?),
            "battenburg" => NegativeOf::Battenburg,
            "rossini" => NegativeOf::Rossini,
            "cell" => NegativeOf::Cell(CellKind::read(fields, size)?),
            family => return Err(unknown("kind of negative", family, FAMILIES).under("of")),
        };
        let area = Area::read(fields, size)?;
        Ok(Self { of, area })
    }

    fn schema(key: &str) -> Option<Value> {
        match key {
            "of" => Some(one_of(FAMILIES)),
            "kind" => Some(one_of("odd even low high")),
            _ => Edge::schema(key),
        }
    }
}

impl Definition for Negative {
    fn type_name(&self) -> &'static str {
        "negative"
    }

    fn write(&self, names: CellNames) -> Value {
        match self.of {
            NegativeOf::Kropki(dot) => json!({"of": "kropki", "color": dot.map(Word::word)}),
            NegativeOf::Xv(letter) => json!({"of": "xv", "letter": letter.map(Word::word)}),
            NegativeOf::Sum(sum) => json!({"of": "sum", "sum": sum}),
            NegativeOf::Difference(value) => json!({"of": "difference", "value": value}),
            NegativeOf::Product(value) => json!({"of": "product", "value": value}),
            NegativeOf::Ratio(value) => json!({"of": "ratio", "value": value}),
            NegativeOf::Battenburg => json!({"of": "battenburg"}),
            NegativeOf::Rossini => json!({"of": "rossini"}),
            NegativeOf::Cell(kind) => merged([json!({"of": "cell"}), kind.write(names)]),
        }
    }

    fn listed_cells(&self) -> Vec<Cell> {
        Vec::new()
    }

    fn area(&self) -> Option<&Area> {
        self.area.as_ref()
    }

    fn check(&self, checks: &Checks) -> Result<(), Error> {
        match self.of {
            NegativeOf::Cell(CellKind::Set(_) | CellKind::Exclude(_)) => {
                let message = "unknown kind for a negative (known: odd, even, low, high)";
                Err(Error::format(message).under("kind"))
            }
            NegativeOf::Cell(kind) => kind.check(checks),
            _ => Ok(()),
        }
    }

    fn expansion(&self, scale: Scale) -> usize {
        4 * scale.positions + scale.lookup
    }

    fn name(&self) -> &'static str {
        match self.of {
            NegativeOf::Kropki(_) => "absence of a dot",
            NegativeOf::Xv(_) => "absence of an X or V",
            _ => "absence of a clue",
        }
    }

    fn family(&self) -> Option<Family> {
        Some(self.of.family())
    }

    fn narrower_heading(&self) -> Option<&'static str> {
        match self.of {
            NegativeOf::Kropki(_) => Some("Non-Kropki"),
            NegativeOf::Xv(_) => Some("Non-XV"),
            _ => None,
        }
    }

    fn sentence(&self, digits: DigitSet) -> String {
        let claim = match self.of {
            NegativeOf::Battenburg => {
                "no 2x2 square without a Battenburg mark is a checkerboard of odd and even".into()
            }
            NegativeOf::Rossini => {
                "where a row or column has no arrow, its nearest three digits neither rise nor fall"
                    .into()
            }
            NegativeOf::Cell(kind) => {
                format!("no unmarked cell holds {}", kind.in_sentence(digits))
            }
            of => {
                let claims = of.denied_ops().map(|op| op.in_sentence());
                let claims = Vec::from_iter(claims).join(" or ");
                format!("side-by-side digits with no such clue never {claims}")
            }
        };
        claim + Area::in_sentence(self.area())
    }

    fn demand(&self, _: Board, digits: DigitSet) -> String {
        match self.of {
            NegativeOf::Battenburg => {
                "odd and even digits form no checkerboard where none is marked".into()
            }
            NegativeOf::Rossini => {
                "without an arrow, the first three digits neither rise nor fall throughout".into()
            }
            NegativeOf::Cell(kind) => format!("only marked cells are {}", kind.in_demand(digits)),
            of => {
                let claims = join_or(of.denied_ops().map(|op| op.in_demand()));
                format!("only marked neighbours {claims}")
            }
        }
    }

    fn look(&self) -> Look<'_> {
        Look::Unmarked(&[])
    }

    fn traits(&self) -> Traits {
        Traits::GENERAL.read_in(Extent::Board)
    }

    fn lower(&self, out: &mut Lowering) {
        let positions = self.positions(out.layout);
        let (name, build): (_, fn(DigitSet) -> Automaton) = match self.of {
            NegativeOf::Battenburg => ("no checkerboard", no_checkerboard),
            NegativeOf::Rossini => ("no slope", no_slope),
            NegativeOf::Cell(kind) => {
                let others = Digits::up_to(out.highest) - kind.allowed(out.digits);
                return out.restrict(&positions.concat(), others);
            }
            of => {
                let denied = Vec::from_iter(of.denied_ops());
                let allows = |a, b| !denied.iter().any(|op| op.holds(a, b));
                let pairs = positions.iter().map(|pair| [pair[0], pair[1]]);
                return out.table_pairs(&out.table(allows), pairs);
            }
        };
        let digits = out.digits;
        for cells in &positions {
            out.automaton(cells, (name, [0; 3]), |_| build(digits));
        }
    }
}

impl Negative {
    /// Where it denies its clue: pairs, blocks, single cells or, for Rossini, three cells from
    /// the edge inwards.
    pub fn positions(&self, layout: &dyn Layout) -> Vec<Vec<Cell>> {
        let geometry = layout.geometry();
        let mut positions = match self.of {
            NegativeOf::Cell(_) => geometry.cells().map(|cell| vec![cell]).collect(),
            NegativeOf::Rossini => line_ends(layout),
            NegativeOf::Battenburg => inside_a_grid(layout, geometry.blocks()),
            _ => inside_a_grid(layout, geometry.pairs(Step::Orthogonal)),
        };
        let clues = layout.clues_of(self.of.family()).into_iter();
        let marked: HashSet<Vec<Cell>> = match self.of {
            NegativeOf::Cell(_) => clues.flatten().map(|cell| vec![cell]).collect(),
            // An arrow at one end of a three-cell row says nothing about the other end.
            NegativeOf::Rossini => clues.collect(),
            _ => clues.map(|cells| sorted(&cells)).collect(),
        };
        let area: CellSet = geometry.area_cells(self.area()).iter().collect();
        positions.retain(|cells| {
            cells.iter().all(|&cell| area.contains(cell)) && !marked.contains(cells)
        });
        positions
    }
}

impl NegativeOf {
    /// The edge clues that must all be false; none if the family is not drawn on edges.
    pub fn denied_edges(self) -> Vec<EdgeKind> {
        match self {
            Self::Kropki(Some(dot)) => vec![EdgeKind::Kropki(dot)],
            Self::Kropki(None) => Dot::ALL.iter().copied().map(EdgeKind::Kropki).collect(),
            Self::Xv(Some(letter)) => vec![EdgeKind::Xv(letter)],
            Self::Xv(None) => Letter::ALL.iter().copied().map(EdgeKind::Xv).collect(),
            Self::Sum(sum) => vec![EdgeKind::Sum(sum)],
            Self::Difference(value) => vec![EdgeKind::Difference(value)],
            Self::Product(value) => vec![EdgeKind::Product(value)],
            Self::Ratio(value) => vec![EdgeKind::Ratio(value)],
            Self::Battenburg | Self::Rossini | Self::Cell(_) => Vec::new(),
        }
    }

    fn denied_ops(self) -> impl Iterator<Item = PairOp> {
        self.denied_edges().into_iter().map(EdgeKind::op)
    }

    pub(crate) fn family(self) -> Family {
        match self {
            Self::Battenburg => corner::BATTENBURG,
            Self::Rossini => rossini::FAMILY,
            Self::Cell(kind) => kind.family(),
            _ => self.denied_edges()[0].family(),
        }
    }
}

fn inside_a_grid<const N: usize>(layout: &dyn Layout, positions: Vec<[Cell; N]>) -> Vec<Vec<Cell>> {
    let (geometry, origins) = (layout.geometry(), layout.grid_origins());
    let squares = Vec::from_iter(origins.iter().map(|&origin| geometry.grid_cells(origin)));
    let squares = GroupIndex::new(geometry.board, &squares);
    let is_inside = |cells: &[Cell; N]| origins.is_empty() || squares.joins(cells);
    positions
        .into_iter()
        .filter(is_inside)
        .map(Vec::from)
        .collect()
}

/// The first three cells from both ends of each row and column.
fn line_ends(layout: &dyn Layout) -> Vec<Vec<Cell>> {
    let mut ends = Vec::new();
    for cells in layout.rows_and_columns() {
        if cells.len() >= 3 {
            ends.push(cells[..3].to_vec());
            ends.push(cells.iter().rev().take(3).copied().collect());
        }
    }
    ends
}

fn no_checkerboard(digits: DigitSet) -> Automaton {
    // The parities read so far, behind a leading 1.
    let step = |read: u8, digit| (read < 16).then_some((read << 1) | (digits.number(digit) % 2));
    let accepts = |read| read >= 16 && read != 0b1_0110 && read != 0b1_1001;
    Automaton::explore(digits.count(), 1, step, accepts)
}

fn no_slope(digits: DigitSet) -> Automaton {
    Automaton::of_triples(digits.count(), |a, b, c| {
        !(a < b && b < c || a > b && b > c)
    })
}
