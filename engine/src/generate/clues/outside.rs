//! Clues that stand outside the grid, at most one in each place.

use super::Pen;
use crate::generate::spec::Outside;
use pencilmark_core::base::{Board, Cell, CellSet};
use pencilmark_core::puzzle::{Rule, Sandwich, Side, Skyscraper, SumClue, SumKind, Word, XSum};

impl Pen<'_> {
    pub(super) fn outside_clue(&mut self, kind: Outside, focus: &CellSet) -> Option<Vec<Rule>> {
        let board = self.frame.board;
        let drawn = Vec::from_iter(self.rules().filter(|rule| rule.side().is_some()));
        let reads_both_ways = matches!(kind, Outside::Sandwich | Outside::LittleKiller);
        let mut clues = Vec::new();
        for (side, cells) in self.sight_lines(kind) {
            let clue = self.outside_rule(kind, side, cells.clone());
            let repeats = |rule: &Rule| {
                rule.type_name() == clue.type_name() && rule.listed_cells().iter().rev().eq(&cells)
            };
            let is_in_the_way = |rule: &&Rule| {
                place(board, rule) == place(board, &clue) || (reads_both_ways && repeats(rule))
            };
            if !drawn.iter().any(is_in_the_way) {
                clues.push(clue);
            }
        }
        self.any_on(clues, focus, |a, b| place(board, a) == place(board, b))
    }

    /// Each line of cells that such a clue can look along.
    fn sight_lines(&self, kind: Outside) -> Vec<(Side, Vec<Cell>)> {
        let (sides, slants): (&[Side], &[isize]) = match kind {
            Outside::Sandwich => (&[Side::Top, Side::Left], &[0]),
            Outside::LittleKiller => (Side::ALL, &[-1, 1]),
            Outside::XSum | Outside::Skyscraper => (Side::ALL, &[0]),
        };
        let mut lines = Vec::new();
        for &side in sides {
            let [up, left] = side.outwards();
            let is_on_edge = |&cell: &Cell| self.frame.step(cell, [up, left]).is_none();
            for first in self.frame.cells().filter(is_on_edge) {
                for slant in slants {
                    let step = [slant * left - up, slant * up - left];
                    let cells = std::iter::successors(Some(first), |&c| self.frame.step(c, step));
                    lines.push((side, Vec::from_iter(cells)));
                }
            }
        }
        lines.retain(|(_, cells)| cells.len() > 1);
        lines
    }

    fn outside_rule(&self, kind: Outside, side: Side, cells: Vec<Cell>) -> Rule {
        let digits = Vec::from_iter(cells.iter().map(|&cell| self.digit(cell)));
        match kind {
            Outside::Sandwich => {
                let sum = Sandwich::number_for(&digits);
                Rule::Sandwich(Sandwich { side, sum, cells })
            }
            Outside::XSum => {
                let sum = XSum::number_for(&digits);
                Rule::XSum(XSum { side, sum, cells })
            }
            Outside::Skyscraper => {
                let value = Skyscraper::number_for(&digits);
                Rule::Skyscraper(Skyscraper { side, value, cells })
            }
            Outside::LittleKiller => Rule::Sum(SumClue {
                kind: SumKind::LittleKiller(side),
                sum: self.total(&cells),
                cells,
            }),
        }
    }
}

/// The row and column where an outside clue is printed: one step back along its line.
fn place(board: Board, rule: &Rule) -> Option<[isize; 2]> {
    let at = |cell: Cell| [board.row(cell) as isize, board.col(cell) as isize];
    let cells = rule.listed_cells();
    let ([row, col], [next_row, next_col]) = (at(*cells.first()?), at(*cells.get(1)?));
    Some([2 * row - next_row, 2 * col - next_col])
}
