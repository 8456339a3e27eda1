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
    /// Whether it has givens that could go, as after it was eased.
    pub is_eased: bool,
}

/// One clue, or those that a symmetry adds and removes together.
#[derive(Clone, Debug)]
pub(crate) struct Clue {
    /// An index into the spec's templates.
    pub template: usize,
    pub rules: Vec<Rule>,
}

impl Clue {
    /// Whether it could go, and says nothing because it has no `empty` cell.
    pub fn is_idle(&self, spec: &Spec, empty: &CellSet) -> bool {
        let is_optional = spec.templates[self.template].amount.span().is_some();
        is_optional && !self.cells().any(|cell| empty.contains(cell))
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.rules.iter().flat_map(|rule| rule.listed_cells())
    }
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
        let mut clues = Vec::from_iter(self.rules());
        clues.sort_by_cached_key(|&(template, rule)| (template, rule.listed_cells()));
        let entry = |(template, rule): (usize, &Rule)| RuleEntry {
            style: spec.templates[template].style.clone(),
            ..rule.clone().into()
        };
        (puzzle.rules).extend(self.boxes.iter().cloned().map(RuleEntry::from));
        puzzle.rules.extend(clues.into_iter().map(entry));
        puzzle
    }

    /// The rules of the clues, each with its template.
    pub fn rules(&self) -> impl Iterator<Item = (usize, &Rule)> {
        (self.clues.iter()).flat_map(|clue| clue.rules.iter().map(|rule| (clue.template, rule)))
    }

    /// The template of each rule that is drawn on the board.
    pub fn marks(&self) -> impl Iterator<Item = usize> {
        let drawn = (self.rules()).filter(|(_, rule)| !matches!(rule, Rule::Negative(_)));
        drawn.map(|(template, _)| template)
    }

    pub fn count_of(&self, template: usize) -> usize {
        self.marks().filter(|&mark| mark == template).count()
    }
}
