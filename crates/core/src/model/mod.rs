//! A puzzle lowered to cells, houses and a few kinds of constraint.

mod clue;
mod hidden;
mod houses;
mod implied;
mod lower;

use std::sync::Arc;

pub use crate::constraints::*;
pub use crate::definition::Knowledge;
pub use clue::{Clue, Equation};
pub use hidden::HiddenPart;
pub use implied::{HiddenHouse, Implied, ImpliedSum};

use crate::base::{Board, Budget, Cell, Digit, DigitSet, Digits, Error};
use crate::puzzle::Puzzle;

/// All that search and logic know of a puzzle.
#[derive(Clone, Debug)]
pub struct Model {
    pub topology: Arc<Topology>,
    /// What its symbols stand for. Unless they are plain, no primitive does arithmetic.
    pub digit_set: DigitSet,
    /// The digits on the board at the start, given or placed; 0 for an empty cell or a gap.
    pub values: Vec<Digit>,
    /// What the puzzle's `candidates` and one-cell rules allow in each cell; nothing in a gap.
    pub allowed: Vec<Digits>,
    /// Where `allowed` comes from.
    pub restrictions: Vec<Restriction>,
    /// Every rule but the houses and the restrictions, in the order of the rules.
    pub constraints: Vec<Constraint>,
    /// The constraints that read more than cells. None of them is among `constraints`.
    pub hidden: HiddenPart,
    /// With other digits than 1 to n, the equations among all constraints once more, as sums of symbols.
    /// A step that uses them must turn their totals back into numbers.
    pub symbol_sums: Vec<Constraint>,
}

impl Model {
    pub fn new(puzzle: &Puzzle, budget: &Budget) -> Result<Self, Error> {
        Self::of_rules(puzzle, |_| true, budget)
    }

    /// The model of just the rules whose index `keep` accepts. A rule that is left out still
    /// exempts its cells from a negative, and still cuts a region sum line into pieces.
    pub fn of_rules(
        puzzle: &Puzzle,
        keep: impl Fn(usize) -> bool,
        budget: &Budget,
    ) -> Result<Self, Error> {
        Self::build(puzzle, keep, None, budget)
    }

    /// The model for a solver who has found out about hidden variables. A clue whose
    /// hidden values are all known is an ordinary one, and a region that is complete is a house.
    pub fn knowing(
        puzzle: &Puzzle,
        knowledge: &mut Knowledge,
        budget: &Budget,
    ) -> Result<Self, Error> {
        Self::build(puzzle, |_| true, Some(knowledge), budget)
    }

    fn build(
        puzzle: &Puzzle,
        keep: impl Fn(usize) -> bool,
        knowledge: Option<&mut Knowledge>,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let mut topology = houses::topology(puzzle, &keep, budget)?;
        if let Some(knowledge) = &knowledge {
            topology = houses::with_found_regions(puzzle, topology, &knowledge.variables(puzzle));
        }
        let mut allowed = vec![topology.all_digits(); puzzle.board.area()];
        for gap in &puzzle.gaps {
            allowed[gap] = Digits::NONE;
        }
        let mut model = Self {
            topology,
            values: puzzle.start_values(),
            allowed,
            restrictions: Vec::new(),
            constraints: Vec::new(),
            hidden: HiddenPart::default(),
            symbol_sums: Vec::new(),
            digit_set: puzzle.digit_set(),
        };
        for (&cell, &digits) in &puzzle.candidates {
            let rule = None;
            model.restrict(Restriction { cell, digits, rule });
        }
        if puzzle.classic_shape().is_none() {
            let (lowered, hidden) =
                lower::lower_rules(puzzle, &keep, knowledge, &mut model.topology, budget)?;
            model.constraints = lowered.constraints;
            model.hidden = hidden;
            model.symbol_sums = lowered.symbol_sums;
            for restriction in lowered.restrictions {
                model.restrict(restriction);
            }
        }
        Ok(model)
    }

    /// Whether there is no more to it than one square grid with rows, columns and any regular
    /// boxes, however its document spells them. Single cells may still be restricted.
    pub fn is_classic(&self) -> bool {
        let topology = &self.topology;
        let board = Board::square(topology.digits.into());
        self.constraints.is_empty()
            && self.hidden.is_empty()
            && (topology.board, topology.cells.len()) == (board, board.area())
            && topology.is_regular
    }

    /// What `cell` may hold at the start. Nothing, if its digit is not allowed there.
    pub fn start_candidates(&self, cell: Cell) -> Digits {
        match self.values[cell] {
            0 => self.allowed[cell],
            digit => self.allowed[cell] & Digits::only(digit),
        }
    }

    /// The start candidates of every position.
    pub fn start(&self) -> Vec<Digits> {
        let positions = self.topology.board.positions();
        positions.map(|cell| self.start_candidates(cell)).collect()
    }

    fn restrict(&mut self, restriction: Restriction) {
        self.allowed[restriction.cell] &= restriction.digits;
        self.restrictions.push(restriction);
    }
}
