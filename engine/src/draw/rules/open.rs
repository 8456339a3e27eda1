//! Rules whose meaning is the setter's own, which only the legend can tell.

use super::pen::Pen;
use crate::draw::colour::Colour;
use crate::draw::style::Marker;
use pencilmark_core::base::english::shortened;
use pencilmark_core::base::{Cell, CellSet};
use pencilmark_core::puzzle::{Drawing, Rule};

const LONGEST_NOTE: usize = 600;

impl Pen<'_, '_> {
    pub fn told(&mut self, rule: &Rule) {
        match once_each(&rule.listed_cells()) {
            cells if cells.is_empty() || cells.len() == self.scene.puzzle.cells().count() => {
                self.noted(rule)
            }
            cells => self.tagged_group(&cells, &self.demand(rule)),
        }
    }

    pub fn noted(&mut self, rule: &Rule) {
        self.note(format!("({})", self.demand(rule)));
    }

    pub fn chosen(&mut self, rule: &Rule, drawing: Drawing, lists: &[&[Cell]], is_told: bool) {
        let meaning = rule.sentence(self.scene.puzzle.digit_set());
        let mut shapes = Vec::new();
        for &cells in lists {
            match drawing {
                Drawing::Line if cells.len() > 1 => {
                    self.line(Drawing::LINE, false, meaning.clone(), cells);
                }
                Drawing::Cage => self.group(&once_each(cells), ""),
                Drawing::Circle => self.rings(cells),
                Drawing::Dot => self.dot(cells, false),
                Drawing::Line | Drawing::Cells => {
                    self.mark(&once_each(cells), Marker::Fill, Colour::BLACK.faded(0.12));
                }
            }
            shapes.append(&mut self.shapes);
        }
        self.shapes = shapes;
        self.gloss.is_needed = true;
        if is_told {
            self.noted(rule);
        }
    }

    fn demand(&self, rule: &Rule) -> String {
        let puzzle = self.scene.puzzle;
        shortened(rule.demand(puzzle.board, puzzle.digit_set()), LONGEST_NOTE)
    }
}

fn once_each(cells: &[Cell]) -> Vec<Cell> {
    CellSet::from_iter(cells).iter().collect()
}
