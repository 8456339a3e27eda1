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
use pencilmark_core::puzzle::{Puzzle, Rule, sorted};

const SIDES: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];

/// Draws one template's clues beside those that a draft has.
pub(crate) struct Pen<'a> {
    frame: &'a Puzzle,
    draft: &'a Draft,
    index: usize,
    template: &'a Template,
    has_givens: bool,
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
            has_givens: spec.givens.most() > 0,
            rng,
            budget,
        }
    }

    /// A true clue on at least one cell of `focus`, with its copies, if one can be found.
    pub fn clue(&mut self, focus: &CellSet) -> Option<Vec<Rule>> {
        self.budget.check().ok()?;
        match self.template.kind {
            Kind::Cage(shape) => self.cage(shape, focus),
            Kind::Arrow(path) | Kind::Line(_, path) => self.true_stroke(path, focus),
            Kind::Edge(_) | Kind::Greater => self.edge_clue(focus),
            Kind::Fortress(kind) => self.fortress(kind, focus),
            Kind::Parity(kind) => self.parity_mark(kind, focus),
            Kind::Quadruple => self.quadruple(focus),
            Kind::Mathrax => self.mathrax(focus),
            Kind::Outside(kind) => self.outside_clue(kind, focus),
        }
    }

    /// Every rule on the board, locked or drawn.
    fn rules(&self) -> impl Iterator<Item = &'a Rule> + use<'a> {
        let drawn = self.draft.rules().map(|(_, rule)| rule);
        self.frame.rules().chain(drawn)
    }

    /// The cells of the rules that `is_in_the_way` accepts.
    fn taken(&self, is_in_the_way: impl Fn(&Rule) -> bool) -> CellSet {
        let rules = self.rules().filter(|rule| is_in_the_way(rule));
        rules.flat_map(|rule| rule.listed_cells()).collect()
    }

    /// The cells of each box, locked or drawn.
    fn boxes(&self) -> Vec<Vec<Cell>> {
        let mut boxes = self.frame.boxes();
        boxes.extend(self.draft.boxes.iter().map(|rule| rule.listed_cells()));
        boxes
    }

    fn beside(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (SIDES.into_iter()).filter_map(move |side| self.frame.step(cell, side))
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

    /// One of the clues that meet `focus`, with one more in the place of each of its copies. All lie
    /// in the template's area, and no two `clash`.
    fn any_on(
        &mut self,
        mut clues: Vec<Rule>,
        focus: &CellSet,
        clash: impl Fn(&Rule, &Rule) -> bool,
    ) -> Option<Vec<Rule>> {
        let area = &self.template.area;
        clues.retain(|clue| clue.listed_cells().iter().all(|&cell| area.contains(cell)));
        let places = Vec::from_iter(clues.iter().map(|clue| clue.listed_cells()));
        let meets_focus = |&index: &usize| places[index].iter().any(|&cell| focus.contains(cell));
        let mut choices = Vec::from_iter((0..clues.len()).filter(meets_focus));
        let clue_at = |cells: &Vec<Cell>| {
            let same_way = places.iter().position(|place| place == cells);
            let any_way = || (places.iter()).position(|place| sorted(place) == sorted(cells));
            same_way.or_else(any_way).map(|index| clues[index].clone())
        };
        while !choices.is_empty() && !self.budget.is_spent() {
            let choice = choices.swap_remove(self.rng.below(choices.len()));
            let copies = self.template.symmetry.copies(&places[choice]);
            let mut rules = vec![clues[choice].clone()];
            for copy in &copies[1..] {
                let rule = clue_at(copy).filter(|new| !rules.iter().any(|old| clash(old, new)));
                rules.extend(rule);
            }
            if rules.len() == copies.len() {
                return Some(rules);
            }
        }
        None
    }
}

/// About as many as a setter draws, if they are a puzzle's only clues.
pub(super) fn usual_count(template: &Template) -> usize {
    let cells = template.area.len();
    match template.kind {
        Kind::Arrow(_) | Kind::Line(..) | Kind::Quadruple | Kind::Mathrax => cells / 10,
        Kind::Cage(_) | Kind::Fortress(_) => cells / 7,
        Kind::Greater => cells / 2,
        Kind::Edge(_) | Kind::Parity(_) => cells / 4,
        Kind::Outside(_) => 3 * cells.isqrt() / 2,
    }
}
