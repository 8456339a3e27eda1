//! Lost candidates in words.

use super::words::Words;
use crate::candidate::Candidate;
use crate::lists::grouped;
use crate::prose::say;
use pencilmark_core::base::{Cell, CellSet, Digits};

/// More cells than this are listed in forum style.
const MOST_CELLS_SPELT: usize = 16;

impl Words<'_> {
    /// "2 from r4c8 and r4c9"
    pub fn losses(&self, eliminations: &[Candidate]) -> String {
        self.by_cells(eliminations, |digits, cells| say!("{digits} from {cells}"))
    }

    /// [`Self::losses`] of the board's own candidates, or "all but 8 and 9 from r1c1 and r1c2" if
    /// that is shorter.
    pub fn removal(&self, eliminations: &[Candidate]) -> String {
        let cells: CellSet = eliminations.iter().map(|lost| lost.cell).collect();
        let all = (cells.iter()).flat_map(|cell| Candidate::all_in(cell, self.candidates(cell)));
        let kept = Vec::from_iter(all.filter(|one| !eliminations.contains(one)));
        let by_kept = self.by_cells(&kept, |digits, cells| say!("all but {digits} from {cells}"));
        std::cmp::min_by_key(self.losses(eliminations), by_kept, String::len)
    }

    /// A part for each set of digits, with the cells that have it among `candidates`.
    fn by_cells(&self, candidates: &[Candidate], part: fn(String, String) -> String) -> String {
        let groups = self.grouped(candidates);
        let count: usize = groups.iter().map(|(_, cells)| cells.len()).sum();
        let part = |(digits, cells)| match count > MOST_CELLS_SPELT {
            true => part(self.digits(digits), self.packed(cells)),
            false => part(self.digits(digits), self.cells(cells)),
        };
        match &Vec::from_iter(groups.into_iter().map(part))[..] {
            [first, second] => say!("{first}, and {second}"),
            parts => parts.join("; "),
        }
    }

    /// "3 in r1c2, or 4 or 5 in r1c3 or r1c4"
    pub fn placings(&self, candidates: &[Candidate]) -> String {
        let told =
            |(digits, cells)| say!("{} in {}", self.digits_or(digits), self.somewhere(cells));
        let parts = self.grouped(candidates).into_iter().map(told);
        (parts.reduce(|before, last| say!("{before}, or {last}"))).unwrap_or_default()
    }

    /// "r4c89<>2"
    pub fn losses_notation(&self, eliminations: &[Candidate]) -> String {
        let parts: Vec<String> = self
            .grouped(eliminations)
            .into_iter()
            .map(|(digits, cells)| format!("{}<>{}", self.packed(cells), self.digit_list(digits)))
            .collect();
        parts.join(", ")
    }

    /// The cells that lose the same digits, together and in reading order.
    fn grouped(&self, eliminations: &[Candidate]) -> Vec<(Digits, Vec<Cell>)> {
        let mut eliminations = eliminations.to_vec();
        eliminations.sort_by_key(|lost| self.setting.orientation.cell(lost.cell));
        let in_cells = eliminations.chunk_by(|a, b| a.cell == b.cell);
        grouped(in_cells.map(|lost| (lost.iter().map(|one| one.digit).collect(), lost[0].cell)))
    }
}
