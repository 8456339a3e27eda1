//! Solves a translation, to confirm that it is the setter's puzzle.

use super::translate::{Draft, quoted};
use crate::imported::Imported;
use crate::incomplete;
use pencilmark_core::base::{Budget, Cell, Digit, Error, Unread};
use pencilmark_core::puzzle::{Puzzle, Rule};
use pencilmark_search::{CountOptions, count, solve};

/// How many parts of a link a refusal's message names.
const MOST_NAMED: usize = 12;

impl Draft {
    /// A lenient result lists what is left over, where a strict one is refused.
    pub(crate) fn confirm(mut self, lenient: bool, budget: &Budget) -> Result<Imported, Error> {
        if !lenient && !self.dropped.is_empty() {
            return Err(self.refusal());
        }
        match self.solution.take() {
            Some(stated) if !contradicts(&self.puzzle, &stated, budget)? => {
                let is_full = self.puzzle.cells().all(|cell| stated[cell] != 0);
                let in_cells = self.puzzle.with_gaps(&stated).into_iter();
                self.puzzle.solution =
                    is_full.then(|| in_cells.map(|digit| digit.unwrap_or(0)).collect());
            }
            Some(_) if lenient => {
                let part = "the solution, which breaks the rules as they were read";
                self.dropped.push(part.to_owned());
            }
            Some(_) => {
                return Err(self.misread("its own solution breaks the rules as they were read"));
            }
            None => {}
        }
        let proves_unique = self.must_be_unique && !lenient;
        if proves_unique || self.fog.is_some() && self.puzzle.solution.is_none() {
            match solve(&self.puzzle, budget) {
                Ok(solved) if self.fog.is_some() => {
                    self.puzzle.solution = Some(self.puzzle.symbols(&solved.solution));
                }
                Ok(_) => {}
                Err(Error::NotUnique { .. } | Error::NoSolution { .. }) if lenient => {
                    self.fog = None;
                    self.dropped
                        .push("the fog, which needs a solution".to_owned());
                }
                Err(Error::NoSolution { .. }) => {
                    return Err(self.misread("as it was read, it has no solution"));
                }
                Err(Error::NotUnique { .. }) if !self.doubtful.is_empty() => {
                    return Err(self.misread("as it was read, it has several solutions"));
                }
                Err(other) => return Err(other),
            }
        }
        if let Some(mut fog) = self.fog {
            fog.lit.retain(|&cell| self.puzzle.exists(cell));
            fog.lit.sort_unstable();
            fog.lit.dedup();
            self.puzzle.add_rule(Rule::Fog(fog));
            self.puzzle.validate()?;
        }
        incomplete::record(&mut self.puzzle, &self.dropped);
        let mut imported = Imported::new(self.puzzle, self.format);
        (imported.dropped, imported.is_unique) = (self.dropped, proves_unique);
        Ok(imported)
    }

    pub(super) fn refusal(&self) -> Error {
        let message = format!("cannot translate {}", listed(&self.dropped));
        Error::unread(message, self.unread.clone())
    }

    /// Suspicion falls on the sentences that were not read word for word.
    fn misread(self, evidence: &str) -> Error {
        let suspects = Vec::from_iter(self.doubtful.iter().map(|sentence| quoted(sentence)));
        let cause = match suspects.is_empty() {
            true => "so it has a rule that it does not state or that was not understood".to_owned(),
            false => format!("perhaps from misreading {}", listed(&suspects)),
        };
        let mut unread = Unread::default();
        unread.sentences = self.doubtful;
        let message = format!("the link cannot be translated exactly: {evidence}, {cause}");
        Error::unread(message, unread)
    }
}

/// Whether no solution has the stated digits; 0 states nothing.
pub(super) fn contradicts(
    puzzle: &Puzzle,
    stated: &[Digit],
    budget: &Budget,
) -> Result<bool, Error> {
    let mut filled = puzzle.clone();
    for cell in puzzle.cells().filter(|&cell: &Cell| stated[cell] != 0) {
        let given = std::mem::replace(&mut filled.givens[cell], stated[cell]);
        if given != 0 && given != stated[cell] {
            return Ok(true);
        }
    }
    let mut options = CountOptions::default();
    options.limit = 1;
    let counted = count(&filled, &options, budget)?;
    if counted.count == 0 && !counted.complete {
        return Err(Error::undecided(budget));
    }
    Ok(counted.count == 0)
}

fn listed(parts: &[String]) -> String {
    let (named, others) = parts.split_at(parts.len().min(MOST_NAMED));
    match others.len() {
        0 => named.join("; "),
        count => format!("{}; and {count} more", named.join("; ")),
    }
}
