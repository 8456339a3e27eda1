//! A puzzle in the making.

use super::spec::Spec;
use pencilmark_core::base::{Cell, CellSet, Digit};
use pencilmark_core::puzzle::{Puzzle, Rule, RuleEntry};

/// A solution, with givens and clues that are all true of it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub solution: Vec<Digit>,
    /// A jigsaw's.
    pub boxes: Vec<Rule>,
    /// In the order that they are offered for removal.
    pub clues: Vec<Clue>,
    /// Those of the spec's orbits that are given, in the order that they are offered for removal.
    pub orbits: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(crate) struct Clue {
    /// An index into the spec's templates.
    pub template: usize,
    pub rule: Rule,
}

impl Draft {
    /// One per position; 0 in an empty cell.
    pub fn givens(&self, spec: &Spec) -> Vec<Digit> {
        let mut values = vec![0; self.solution.len()];
        let chosen = (self.orbits.iter()).flat_map(|&orbit| &spec.givens.orbits[orbit]);
        for &cell in spec.givens.fixed.iter().chain(chosen) {
            values[cell] = self.solution[cell];
        }
        values
    }

    pub fn empty_cells(&self, spec: &Spec) -> CellSet {
        let givens = self.givens(spec);
        let cells = spec.frame.cells();
        cells.filter(|&cell| givens[cell] == 0).collect()
    }

    /// The givens that could go.
    pub fn chosen_cells<'a>(&self, spec: &'a Spec) -> impl Iterator<Item = &'a Cell> {
        (self.orbits.iter()).flat_map(|&orbit| &spec.givens.orbits[orbit])
    }

    pub fn puzzle(&self, spec: &Spec) -> Puzzle {
        let mut puzzle = self.rules_only(spec);
        puzzle.givens = self.givens(spec);
        puzzle
    }

    /// The puzzle with no givens but the spec's fixed digits.
    pub fn rules_only(&self, spec: &Spec) -> Puzzle {
        let mut puzzle = spec.frame.clone();
        let mut clues: Vec<&Clue> = self.clues.iter().collect();
        clues.sort_by_cached_key(|clue| (clue.template, clue.rule.listed_cells()));
        let entry = |clue: &Clue| RuleEntry {
            style: spec.templates[clue.template].style.clone(),
            ..clue.rule.clone().into()
        };
        (puzzle.rules).extend(self.boxes.iter().cloned().map(RuleEntry::from));
        puzzle.rules.extend(clues.into_iter().map(entry));
        puzzle
    }

    /// The clues that are drawn on the board.
    pub fn marks(&self) -> impl Iterator<Item = &Clue> {
        let is_drawn = |clue: &&Clue| !matches!(clue.rule, Rule::Negative(_));
        self.clues.iter().filter(is_drawn)
    }

    pub fn count_of(&self, template: usize) -> usize {
        self.marks()
            .filter(|clue| clue.template == template)
            .count()
    }
}
