//! What a finder returns: a conclusion, and the finding that it rests on.

use std::rc::Rc;

use super::candidate::Candidate;
use super::derived::Derived;
use super::id::TechniqueId;
use super::pattern::Pattern;
use super::position::Position;
use super::prose::{Prose, Words};
use super::solver::Step;
use super::state::State;
use super::story::Premises;
use crate::prose::say;
use pencilmark_core::base::Cell;

/// A technique's own record of the shape that it found.
///
/// The drawing and the prose are both made from it, on request and on the board as it stood
/// before the step, so they cannot disagree with each other or with the board.
pub trait Finding {
    /// Adds exactly what `deduction` rests on: with only these houses and rules, and the
    /// candidates on the board, the opposite of its conclusion is impossible.
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern);

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose;

    /// The candidates that it reads, if they are fewer or sooner told than by its pattern.
    fn premises(&self, _: &State) -> Option<Premises> {
        None
    }

    /// The same look at a board with the same digits and more candidates. The technique's finder
    /// does for that, unless it would often stop at some other place first.
    fn again(&self, _: &Position, by_finder: Refind) -> Option<Deduction> {
        by_finder()
    }

    /// Whether its lesson grows with each loss, so that one which leads nowhere is best left out.
    fn is_told_by_loss(&self) -> bool {
        false
    }

    /// The same as two steps, if it is made of several.
    fn halves(&self) -> Option<[Step; 2]> {
        None
    }

    /// The eliminations that its explanation starts from. It goes on to account for any others.
    fn opening(&self, deduction: &Deduction, _: &State) -> Vec<Candidate> {
        deduction.eliminations.clone()
    }

    /// How many combinations or branches a player goes through.
    fn cases(&self) -> usize {
        1
    }

    /// Techniques that describe this shape more narrowly than its finder's, the narrowest first.
    fn narrower(&self) -> &'static [TechniqueId] {
        &[]
    }

    /// An equation that is worth keeping, so that later steps can cite it.
    fn derives(&self) -> Option<Rc<Derived>> {
        None
    }
}

/// Runs the finder of a step's technique.
pub type Refind<'a> = &'a dyn Fn() -> Option<Deduction>;

/// A placement, or at least one elimination or exclusion.
#[derive(Clone)]
pub struct Deduction {
    pub placement: Option<Candidate>,
    /// Sorted, and all on the board.
    pub eliminations: Vec<Candidate>,
    /// The symbols that hidden variables lose, sorted.
    pub exclusions: Vec<Candidate>,
    pub finding: Rc<dyn Finding>,
}

impl Deduction {
    pub fn placing(placement: Candidate, finding: impl Finding + 'static) -> Self {
        Self {
            placement: Some(placement),
            eliminations: Vec::new(),
            exclusions: Vec::new(),
            finding: Rc::new(finding),
        }
    }

    /// `None` if there is nothing to eliminate, in which case the finding is never built.
    pub fn eliminating<F: Finding + 'static>(
        eliminations: impl IntoIterator<Item = Candidate>,
        finding: impl FnOnce() -> F,
    ) -> Option<Self> {
        let mut eliminations: Vec<Candidate> = eliminations.into_iter().collect();
        if eliminations.is_empty() {
            return None;
        }
        eliminations.sort_unstable();
        eliminations.dedup();
        Some(Self {
            placement: None,
            eliminations,
            exclusions: Vec::new(),
            finding: Rc::new(finding()),
        })
    }

    /// The eliminations, and then the exclusions.
    pub fn losses(&self) -> impl Iterator<Item = Candidate> {
        self.eliminations.iter().chain(&self.exclusions).copied()
    }

    /// The cells that lose a candidate, in reading order.
    pub fn targets(&self) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.eliminations.iter().map(|lost| lost.cell).collect();
        cells.dedup();
        cells
    }

    pub fn apply(&self, state: &mut State) {
        for lost in &self.eliminations {
            state.eliminate(lost.cell, lost.digit);
        }
        for lost in &self.exclusions {
            state.exclude(lost.cell, lost.digit);
        }
        if let Some(placed) = self.placement {
            state.place(placed.cell, placed.digit);
        }
        if let Some(derived) = self.finding.derives() {
            state.keep(derived);
        }
    }
}

impl Words<'_> {
    /// "r3c7 is 4", or "Remove 2 from r4c8 and r4c9".
    pub fn result(&self, deduction: &Deduction) -> String {
        if let Some(placed) = deduction.placement {
            return say!("{} is {}", self.cell(placed.cell), self.digit(placed.digit));
        }
        if !deduction.exclusions.is_empty() {
            return self.hidden_result(deduction);
        }
        say!("Remove {}", self.removal(&deduction.eliminations))
    }

    /// "r3c7=4", or "r4c89<>2".
    pub fn result_notation(&self, deduction: &Deduction) -> String {
        if let Some(placed) = deduction.placement {
            return format!("{}={}", self.cell(placed.cell), self.digit(placed.digit));
        }
        if !deduction.exclusions.is_empty() {
            return self.hidden_notation(deduction);
        }
        self.losses_notation(&deduction.eliminations)
    }
}
