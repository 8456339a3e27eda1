//! What shows of an arrow.

use super::{Purpose, Stretch, View, stretches};
use crate::base::{Cell, CellSet};
use crate::puzzle::{Arrow, Rule, RuleEntry, Step};

impl View<'_> {
    /// Two stretches that enter the same fogged cell are one.
    pub(super) fn arrow_pieces(&self, arrow: &Arrow) -> Vec<RuleEntry> {
        let shows_bulb = arrow.bulb.iter().all(|cell| self.shows(cell));
        let (mut pieces, mut drawn) = (Vec::new(), Vec::new());
        for shaft in &arrow.shafts {
            let touches = |&&cell: &&Cell| {
                self.whole
                    .geometry()
                    .around(cell, Step::King)
                    .contains(&shaft[0])
            };
            let root = arrow.bulb.iter().find(touches).unwrap_or(&arrow.bulb[0]);
            let path = [&[*root], &shaft[..]].concat();
            for Stretch { cells, has_ends } in stretches(&path, &self.bridged(&path)) {
                let (bulb, shafts) = (arrow.bulb.clone(), vec![cells[1..].to_vec()]);
                match (self.purpose, has_ends[0] && shows_bulb) {
                    (Purpose::Picture, true) => drawn.extend(shafts),
                    (Purpose::Picture, false) => pieces.push(
                        Rule::Arrow(Arrow {
                            bulb: vec![cells[0]],
                            shafts,
                        })
                        .into(),
                    ),
                    (_, true) if has_ends[1] => {
                        pieces.push(Rule::Arrow(Arrow { bulb, shafts }).into())
                    }
                    (_, true) => {
                        let holds = format!(
                            "sum(c[{}..len(c)]) <= concat(c[1..{}])",
                            bulb.len() + 1,
                            bulb.len()
                        );
                        pieces.extend(self.fact(
                            &Rule::Arrow(arrow.clone()),
                            &[&bulb[..], &shafts[0]].concat(),
                            &holds,
                            "the shaft so far totals no more than the bulb",
                        ));
                    }
                    (_, false) => pieces.extend(self.loose_shaft(arrow, cells, has_ends[1])),
                }
            }
        }
        let bulb = arrow.bulb.clone();
        pieces.extend((!drawn.is_empty()).then(|| {
            Rule::Arrow(Arrow {
                bulb,
                shafts: drawn,
            })
            .into()
        }));
        pieces
    }

    /// The lit cells, and those of the path that lie between two.
    fn bridged(&self, path: &[Cell]) -> CellSet {
        let between = path
            .array_windows()
            .filter(|[a, _, b]| self.shows(a) && self.shows(b));
        self.lit
            .iter()
            .chain(between.map(|&[_, cell, _]| cell))
            .collect()
    }

    /// Its bulb is one digit, unless the puzzle has pills. A fogged end may be that bulb.
    fn loose_shaft(&self, arrow: &Arrow, cells: &[Cell], has_tip: bool) -> Option<RuleEntry> {
        let is_pill = |rule: &Rule| matches!(rule, Rule::Arrow(arrow) if arrow.bulb.len() > 1);
        (!self.whole.rules().any(is_pill)).then_some(())?;
        let most = self.whole.digit_set().highest();
        let as_bulb = match has_tip {
            true => "sum(c) == 2 * c[1]",
            false => "sum(c) <= 2 * max(c[1], c[len(c)])",
        };
        let holds = format!("sum(c) <= {most} or {as_bulb}");
        let demand = format!("it totals at most {most}, unless a fogged end is its bulb");
        self.fact(&Rule::Arrow(arrow.clone()), cells, &holds, &demand)
    }
}
