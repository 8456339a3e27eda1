//! What shows of the path of a line or an arrow, and the ways in which it can go on.

use super::View;
use crate::base::{Cell, CellSet};
use crate::puzzle::{Rule, RuleEntry, Step};

/// A player goes through no more cells than these into which a total may go on.
const MOST_WAYS: usize = 3;

/// Cells that are seen to follow each other. Those at its ends may be fogged.
#[derive(Clone)]
pub(super) struct Stretch {
    pub cells: Vec<Cell>,
    /// Whether it has the path's first cell, and its last, lit.
    pub has_ends: [bool; 2],
    /// Whether the path takes only the usual steps, and no cell twice. Of any other, nobody can tell
    /// how it goes on.
    is_plain: bool,
}

/// A number that some cells must come to.
pub(super) struct Goal<'a> {
    pub cells: &'a [Cell],
    /// What makes the number of them.
    pub function: &'static str,
    pub noun: &'static str,
}

impl Stretch {
    pub fn reversed(&self) -> Self {
        let [first, last] = self.has_ends;
        Self {
            cells: self.cells.iter().rev().copied().collect(),
            has_ends: [last, first],
            ..*self
        }
    }
}

impl View<'_> {
    /// Each run of lit cells, with the fogged cell that it enters at either end. Two runs that enter
    /// the same cell are one.
    pub(super) fn stretches(&self, path: &[Cell]) -> Vec<Stretch> {
        let mut traced = Vec::from_iter(path.iter().map(|cell| self.shows(cell)));
        for (index, [before, _, after]) in path.array_windows().enumerate() {
            traced[index + 1] |= self.shows(before) && self.shows(after);
        }
        let is_step = |&[a, b]: &[Cell; 2]| self.steps_from(a).contains(&b);
        let is_plain =
            path.array_windows().all(is_step) && CellSet::from_iter(path).len() == path.len();
        let (mut start, mut stretches) = (0_usize, Vec::new());
        for run in traced.chunk_by(|a, b| a == b) {
            let end = start + run.len();
            if run[0] {
                stretches.push(Stretch {
                    cells: path[start.saturating_sub(1)..path.len().min(end + 1)].to_vec(),
                    has_ends: [start == 0, end == path.len()],
                    is_plain,
                });
            }
            start = end;
        }
        stretches
    }

    fn steps_from(&self, cell: Cell) -> Vec<Cell> {
        let step = match self.told.orthogonal {
            true => Step::Orthogonal,
            false => Step::King,
        };
        self.whole.geometry().around(cell, step)
    }

    /// The fogged cells into which it may go on from its last.
    pub(super) fn next_cells(&self, stretch: &Stretch) -> Option<Vec<Cell>> {
        if stretch.has_ends[1] {
            return Some(Vec::new());
        }
        let mut ways = self.steps_from(*stretch.cells.last()?);
        ways.retain(|cell| !self.shows(cell) && !stretch.cells.contains(cell));
        stretch.is_plain.then_some(ways)
    }

    /// Whether it cannot go on at either end.
    pub(super) fn is_whole(&self, stretch: &Stretch) -> bool {
        let is_closed = |own: &Stretch| self.next_cells(own).is_some_and(|ways| ways.is_empty());
        is_closed(stretch) && is_closed(&stretch.reversed())
    }

    /// What is known of the `part` of a total that shows, if the rest starts in one of the `ways`.
    pub(super) fn up_to(
        &self,
        clue: &Rule,
        part: &[Cell],
        ways: Option<Vec<Cell>>,
        goal: &Goal,
    ) -> Vec<RuleEntry> {
        let (cells, noun) = ([goal.cells, part].concat(), goal.noun);
        let (width, last) = (goal.cells.len(), cells.len());
        let total = format!("sum(c[{}..{last}])", width + 1);
        let goal = format!("{}(c[1..{width}])", goal.function);
        let demand = format!("so far it totals no more than {noun}");
        let bound = self.fact(clue, &cells, &format!("{total} <= {goal}"), &demand);
        let Some(ways) = ways.filter(|ways| ways.len() <= MOST_WAYS) else {
            return Vec::from_iter(bound);
        };
        let mut cases = vec![format!("{total} == {goal}")];
        for (&way, index) in ways.iter().zip(last + 1..) {
            let is_free = |next: &Cell| !self.shows(next) && !cells.contains(next);
            let sign = if self.steps_from(way).iter().any(is_free) {
                "<="
            } else {
                "=="
            };
            cases.push(format!("{total} + c[{index}] {sign} {goal}"));
        }
        let demand = format!("it matches {noun}, or goes on under the fog");
        let onward = self.fact(clue, &[cells, ways].concat(), &cases.join(" or "), &demand);
        bound.into_iter().chain(onward).collect()
    }
}
