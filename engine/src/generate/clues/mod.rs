//! Drawing clues that are true of a solution and look set by a person.

mod cages;
mod jigsaw;
mod marks;
mod outside;
mod strokes;

pub(super) use cages::Grain;
pub(super) use jigsaw::Jigsaw;

use super::draft::Draft;
use super::spec::{Kind, Spec, Template};
use pencilmark_core::base::{Budget, Cell, CellSet, Digit, Rng};
use pencilmark_core::puzzle::{Puzzle, Rule};

const SIDES: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/// Draws one template's clues beside those that a draft has.
pub(crate) struct Pen<'a> {
    frame: &'a Puzzle,
    draft: &'a Draft,
    index: usize,
    template: &'a Template,
    rng: &'a mut Rng,
    budget: &'a Budget,
}

impl<'a> Pen<'a> {
    pub fn new(
        spec: &'a Spec,
        draft: &'a Draft,
        index: usize,
        rng: &'a mut Rng,
        budget: &'a Budget,
    ) -> Self {
        Self {
            frame: &spec.frame,
            draft,
            index,
            template: &spec.templates[index],
            rng,
            budget,
        }
    }

    /// A true clue on at least one cell of `focus`, if one can be found.
    pub fn clue(&mut self, focus: &CellSet) -> Option<Rule> {
        self.budget.check().ok()?;
        match self.template.kind {
            Kind::Cage(shape) => self.cage(shape, focus),
            Kind::Arrow(path) | Kind::Line(_, path) => self.true_stroke(path, focus),
            Kind::Edge(family) => self.edge_clue(family, focus),
            Kind::Parity(kind) => self.parity_mark(kind, focus),
            Kind::Quadruple => self.quadruple(focus),
            Kind::Mathrax => self.mathrax(focus),
            Kind::Outside(kind) => self.outside_clue(kind, focus),
        }
    }

    /// Every rule on the board, locked or drawn.
    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let drawn = self.draft.clues.iter().map(|clue| &clue.rule);
        self.frame.rules().chain(drawn)
    }

    /// The cells of the rules that `is_in_the_way` accepts.
    fn taken(&self, is_in_the_way: impl Fn(&Rule) -> bool) -> CellSet {
        let rules = self.rules().filter(|rule| is_in_the_way(rule));
        rules.flat_map(|rule| rule.listed_cells()).collect()
    }

    fn digit(&self, cell: Cell) -> Digit {
        self.draft.solution[cell]
    }

    fn total(&self, cells: &[Cell]) -> u32 {
        let number = |&cell: &Cell| self.frame.digit_set().number(self.digit(cell));
        cells.iter().map(number).map(u32::from).sum()
    }

    fn any<T>(&mut self, mut choices: Vec<T>) -> Option<T> {
        let index = self.rng.below(choices.len());
        (index < choices.len()).then(|| choices.swap_remove(index))
    }

    /// One of the clues that lie in the template's area and meet `focus`.
    fn any_on(&mut self, mut clues: Vec<Rule>, focus: &CellSet) -> Option<Rule> {
        clues.retain(|clue| {
            let cells: CellSet = clue.listed_cells().into_iter().collect();
            cells.intersects(focus) && cells.is_subset(&self.template.area)
        });
        self.any(clues)
    }
}

/// About as many as a setter draws, if they are a puzzle's only clues.
pub(super) fn usual_count(template: &Template) -> usize {
    let cells = template.area.len();
    match template.kind {
        Kind::Arrow(_) | Kind::Line(..) | Kind::Quadruple | Kind::Mathrax => cells / 10,
        Kind::Cage(_) => cells / 7,
        Kind::Edge(_) | Kind::Parity(_) => cells / 4,
        Kind::Outside(_) => 3 * cells.isqrt() / 2,
    }
}
