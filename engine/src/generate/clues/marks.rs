//! Clues on an edge, in a cell or at a corner.

use super::Pen;
use crate::generate::spec::Kind;
use pencilmark_core::base::{Cell, CellSet};
use pencilmark_core::puzzle::{
    CellKind, CellMark, Corner, CornerKind, Edge, EdgeKind, Fortress, FortressKind, Negative,
    Quadruple, Rule, Step, sorted,
};

impl Pen<'_> {
    pub(super) fn edge_clue(&mut self, focus: &CellSet) -> Option<Vec<Rule>> {
        let clues = self.true_edge_clues(|_| true);
        self.any_on(clues, focus, |_, _| false)
    }

    /// Every true dot or letter of the template's family and the rule that says so, or a sign on
    /// every edge inside a box.
    ///
    /// A clue of another family cannot keep one off its edge, or the rule would be false.
    pub fn every_edge_clue(&mut self) -> Vec<Rule> {
        let kinds = self.edge_kinds();
        let mut clues = self.true_edge_clues(|kind| kinds.contains(&kind));
        if let Kind::Edge(of) = self.template.kind {
            clues.push(Rule::Negative(Negative { of, area: None }));
            return clues;
        }
        let boxes = Vec::from_iter(self.boxes().into_iter().map(CellSet::from_iter));
        clues.retain(|clue| {
            let cells = CellSet::from_iter(clue.listed_cells());
            boxes.is_empty() || boxes.iter().any(|inside| cells.is_subset(inside))
        });
        clues
    }

    fn edge_kinds(&self) -> Vec<EdgeKind> {
        match self.template.kind {
            Kind::Edge(family) => family.denied_edges(),
            _ => vec![EdgeKind::Greater],
        }
    }

    /// One for each edge that has no clue that `is_in_the_way`.
    fn true_edge_clues(&mut self, is_in_the_way: impl Fn(EdgeKind) -> bool) -> Vec<Rule> {
        let mut taken = Vec::from_iter(self.rules().filter_map(|rule| match rule {
            Rule::Edge(Edge { kind, cells }) if is_in_the_way(*kind) => Some(sorted(cells)),
            _ => None,
        }));
        taken.sort_unstable();
        let mut kinds = self.edge_kinds();
        let mut clues = Vec::new();
        for mut cells in self.frame.pairs(Step::Orthogonal) {
            // A 1 beside a 2 takes either dot.
            self.rng.shuffle(&mut kinds);
            let [first, second] = cells.map(|cell| self.digit(cell));
            let holds = |kind: &&EdgeKind| match kind {
                EdgeKind::Greater => first != second,
                _ => kind.op().holds(first, second),
            };
            if let Some(&kind) = kinds.iter().find(holds)
                && taken.binary_search(&cells.to_vec()).is_err()
            {
                if kind == EdgeKind::Greater && first < second {
                    cells.reverse();
                }
                clues.push(Rule::Edge(Edge { kind, cells }));
            }
        }
        clues
    }

    /// A fortress of one cell. No two touch, as each would have to top the other.
    pub(super) fn fortress(&mut self, kind: FortressKind, focus: &CellSet) -> Option<Vec<Rule>> {
        let tops = |cell, other| match kind {
            FortressKind::Maximum => self.digit(cell) > self.digit(other),
            _ => self.digit(cell) < self.digit(other),
        };
        let stands_out = |&cell: &Cell| self.beside(cell).all(|other| tops(cell, other));
        let free = &self.template.area - &self.taken(|rule| matches!(rule, Rule::Fortress(_)));
        let fortress = |cell| {
            let cells = vec![cell];
            Rule::Fortress(Fortress { kind, cells })
        };
        let clues = free.iter().filter(stands_out).map(fortress).collect();
        self.any_on(clues, focus, |_, _| false)
    }

    pub(super) fn parity_mark(
        &mut self,
        only: Option<CellKind>,
        focus: &CellSet,
    ) -> Option<Vec<Rule>> {
        let kind_at =
            |cell: Cell| [CellKind::Even, CellKind::Odd][usize::from(self.digit(cell) % 2)];
        let free = &self.template.area - &self.taken(|rule| matches!(rule, Rule::Cell(_)));
        let fitting = (free.iter()).filter(|&cell| only.is_none_or(|kind| kind == kind_at(cell)));
        let mark = |cell| {
            Rule::Cell(CellMark {
                kind: kind_at(cell),
                cells: vec![cell],
            })
        };
        let marks = fitting.map(mark).collect();
        self.any_on(marks, focus, |_, _| false)
    }

    pub(super) fn quadruple(&mut self, focus: &CellSet) -> Option<Vec<Rule>> {
        let shown = [2, 3, 3, 4, 4, 4, 4, 4][self.rng.below(8)];
        let mut clues = Vec::new();
        for cells in self.free_corners() {
            let mut digits = cells.map(|cell| self.digit(cell)).to_vec();
            self.rng.shuffle(&mut digits);
            digits.truncate(shown);
            digits.sort_unstable();
            let cells = cells.to_vec();
            clues.push(Rule::Quadruple(Quadruple { digits, cells }));
        }
        self.any_on(clues, focus, share_a_cell)
    }

    pub(super) fn mathrax(&mut self, focus: &CellSet) -> Option<Vec<Rule>> {
        let mut clues = Vec::new();
        for cells in self.free_corners() {
            let kinds = CornerKind::mathrax_for(cells.map(|cell| self.digit(cell)));
            clues.extend(
                kinds
                    .into_iter()
                    .map(|kind| Rule::Corner(Corner { kind, cells })),
            );
        }
        self.any_on(clues, focus, share_a_cell)
    }

    fn free_corners(&self) -> Vec<[Cell; 4]> {
        let taken = self.taken(|rule| matches!(rule, Rule::Quadruple(_) | Rule::Corner(_)));
        let mut blocks = self.frame.blocks();
        blocks.retain(|block| !block.iter().any(|&cell| taken.contains(cell)));
        blocks
    }
}

fn share_a_cell(first: &Rule, second: &Rule) -> bool {
    let cells = first.listed_cells();
    (second.listed_cells().iter()).any(|cell| cells.contains(cell))
}
