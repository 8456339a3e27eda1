//! What shows of an arrow.

use super::paths::{Goal, Stretch};
use super::{Purpose, View};
use crate::base::{Cell, CellSet};
use crate::puzzle::{Arrow, GroupIndex, Layout, Rule, RuleEntry, Step};

impl View<'_> {
    pub(super) fn arrow_pieces(&self, arrow: &Arrow) -> Vec<RuleEntry> {
        let shows_bulb = arrow.bulb.iter().all(|cell| self.shows(cell));
        let (mut pieces, mut drawn) = (Vec::new(), Vec::new());
        for shaft in &arrow.shafts {
            let path = self.path_of(arrow, shaft);
            for stretch in self.stretches(&path) {
                let (first, rest) = (stretch.cells[0], stretch.cells[1..].to_vec());
                match (self.purpose, stretch.has_ends[0] && shows_bulb) {
                    (Purpose::Picture, true) => drawn.push(rest),
                    (Purpose::Picture, false) => pieces.push(arrow_of(&[first], vec![rest])),
                    (_, true) => pieces.extend(self.rooted_shaft(arrow, shaft, &stretch)),
                    (_, false) => pieces.extend(self.loose_shaft(arrow, &path, &stretch)),
                }
            }
        }
        pieces.extend((!drawn.is_empty()).then(|| arrow_of(&arrow.bulb, drawn)));
        pieces
    }

    fn rooted_shaft(&self, arrow: &Arrow, shaft: &[Cell], stretch: &Stretch) -> Vec<RuleEntry> {
        let seen = &stretch.cells[1..];
        let mut ways = self.next_cells(stretch);
        // It does not run into another arrow, unless this is a puzzle where arrows do.
        let taken = self.rooted_cells();
        if let Some(ways) = &mut ways
            && shaft
                .get(seen.len())
                .is_none_or(|&next| !taken.contains(next))
        {
            ways.retain(|&cell| !taken.contains(cell));
        }
        if ways.as_ref().is_some_and(Vec::is_empty) {
            return vec![arrow_of(&arrow.bulb, vec![seen.to_vec()])];
        }
        let goal = Goal {
            cells: &arrow.bulb,
            function: "concat",
            noun: "its bulb",
        };
        self.up_to(&Rule::Arrow(arrow.clone()), seen, ways, &goal)
    }

    /// The cells that are seen to lie on a shaft from a lit bulb.
    fn rooted_cells(&self) -> &CellSet {
        self.rooted.get_or_init(|| {
            let mut rooted = CellSet::default();
            for rule in self.whole.rules() {
                let Rule::Arrow(arrow) = rule else { continue };
                let paths = arrow.shafts.iter().map(|shaft| self.path_of(arrow, shaft));
                let stretches = paths.flat_map(|path| self.stretches(&path));
                rooted.extend(
                    stretches
                        .filter(|one| one.has_ends[0])
                        .flat_map(|one| one.cells),
                );
            }
            rooted
        })
    }

    /// From the cell of the bulb that the shaft leaves.
    fn path_of(&self, arrow: &Arrow, shaft: &[Cell]) -> Vec<Cell> {
        let around = self.whole.geometry().around(shaft[0], Step::King);
        let root = arrow.bulb.iter().find(|cell| around.contains(cell));
        [&[*root.unwrap_or(&arrow.bulb[0])], shaft].concat()
    }

    /// Its bulb is one digit, unless the puzzle has pills. A fogged end may be that bulb.
    fn loose_shaft(&self, arrow: &Arrow, path: &[Cell], stretch: &Stretch) -> Option<RuleEntry> {
        let is_pill = |rule: &Rule| matches!(rule, Rule::Arrow(arrow) if arrow.bulb.len() > 1);
        (!self.whole.rules().any(is_pill)).then_some(())?;
        let (cells, has_tip) = (&stretch.cells[..], stretch.has_ends[1]);
        let most = self.whole.digit_set().highest();
        if has_tip && cells == path && (self.passes_any_bulb(cells) || self.is_whole(stretch)) {
            return Some(arrow_of(&arrow.bulb, vec![cells[1..].to_vec()]));
        }
        let as_bulb = match has_tip {
            true => "sum(c) == 2 * c[1]",
            false => "sum(c) <= 2 * max(c[1], c[len(c)])",
        };
        let holds = format!("sum(c) <= {most} or {as_bulb}");
        let demand = format!("it totals at most {most}, unless a fogged end is its bulb");
        self.fact(&Rule::Arrow(arrow.clone()), cells, &holds, &demand)
    }

    /// Whether the cells lie in one house, and so total more than any digit.
    fn passes_any_bulb(&self, cells: &[Cell]) -> bool {
        let (whole, digits) = (self.whole, self.whole.digit_set());
        let houses = self.houses.get_or_init(|| {
            GroupIndex::new(
                whole.board,
                &[whole.rows_and_columns(), whole.boxes()].concat(),
            )
        });
        let least: u32 = digits.all().map(u32::from).take(cells.len()).sum();
        let differ = CellSet::from_iter(cells).len() == cells.len() && houses.joins(cells);
        differ && !whole.has_values() && least > u32::from(digits.highest())
    }
}

fn arrow_of(bulb: &[Cell], shafts: Vec<Vec<Cell>>) -> RuleEntry {
    let bulb = bulb.to_vec();
    Rule::Arrow(Arrow { bulb, shafts }).into()
}
