//! Seeded random puzzles of every rule, and a naive reading of the rules to check against.

mod draw;
mod kind;
pub mod naive;
mod pen;

pub use kind::Kind;

use pencilmark_core::base::{Budget, Cell, Digit, Rng};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{Puzzle, standard_box};
use pencilmark_search::{Goal, Solver};

/// A small puzzle for each rule and option, one on a line, with its count of solutions.
pub const RULE_MATRIX: &str = include_str!("rule-matrix.jsonl");
/// The same for open rules, and for the constraint strings of Interactive Sudoku Solver.
pub const OPEN_MATRIX: &str = include_str!("open-matrix.jsonl");
pub const ISS_MATRIX: &str = include_str!("iss-matrix.jsonl");

/// How many puzzles a test draws, as a multiple of the quick default.
pub fn thoroughness() -> usize {
    let setting = std::env::var("PENCILMARK_TEST_ROUNDS");
    setting.map_or(1, |rounds| rounds.parse().unwrap())
}

/// A puzzle and one of its solutions.
#[derive(Clone, Debug)]
pub struct Sample {
    pub puzzle: Puzzle,
    pub solution: Vec<Digit>,
}

impl Sample {
    /// A standard grid without givens, with up to `each` rules of every one of `kinds`.
    /// `None` if the board-wide kinds cannot hold on a grid of this size, or not together.
    pub fn new(digits: Digit, kinds: &[Kind], each: usize, rng: &mut Rng) -> Option<Self> {
        let givens = vec![0; usize::from(digits).pow(2)];
        let mut puzzle = Puzzle::classic(standard_box(digits)?, givens);
        for kind in kinds {
            for rule in kind.board_wide_rules(&puzzle) {
                puzzle.add_rule(rule);
            }
        }
        puzzle.validate().ok()?;
        let budget = Budget::unlimited();
        let model = Model::new(&puzzle, &budget).unwrap();
        let solver = Solver::general(&model, &budget).unwrap();
        let mut found = solver.random_solution(&model.start(), 20_000_000, rng, &budget);
        let mut sample = Self {
            puzzle,
            solution: found.solutions.pop()?,
        };
        for &kind in kinds {
            for _ in 0..each {
                draw::add_rule(kind, &mut sample, rng);
            }
        }
        sample.puzzle.validate().unwrap();
        Some(sample)
    }

    pub fn model(&self) -> Model {
        Model::new(&self.puzzle, &Budget::unlimited()).unwrap()
    }

    /// Gives the solution's digit in all but `blanks` random cells.
    pub fn with_blanks(mut self, blanks: usize, rng: &mut Rng) -> Self {
        self.puzzle.givens.clone_from(&self.solution);
        for cell in self.shuffled_cells(rng).into_iter().take(blanks) {
            self.puzzle.givens[cell] = 0;
        }
        self
    }

    /// Gives just enough digits to leave one solution, none of them needless as far as a short
    /// search can tell.
    pub fn made_unique(mut self, rng: &mut Rng) -> Self {
        let budget = Budget::unlimited();
        self.puzzle.givens.clone_from(&self.solution);
        let model = self.model();
        let solver = Solver::new(&model, &budget).unwrap();
        let goal = Goal {
            solutions: 1,
            work: 100_000,
        };
        let mut start = model.start();
        for cell in self.shuffled_cells(rng) {
            let given = start[cell];
            start[cell] = model.allowed[cell] - given;
            if solver.run(&start, goal, &budget).is_impossible() {
                start[cell] = model.allowed[cell];
                self.puzzle.givens[cell] = 0;
            } else {
                start[cell] = given;
            }
        }
        self
    }

    fn shuffled_cells(&self, rng: &mut Rng) -> Vec<Cell> {
        let mut cells: Vec<Cell> = self.puzzle.cells().collect();
        rng.shuffle(&mut cells);
        cells
    }
}
