//! Clues by the names that a player would give them.

use super::words::Words;
use crate::lists::grouped;
use crate::prose::{say, several};
use pencilmark_core::base::english::join_and;
use pencilmark_core::base::{Cell, CellSet};
use pencilmark_core::model::Constraint;
use pencilmark_core::puzzle::{Anchor, RuleEntry, Side};

/// More pairs of equal cells are left to the drawing of their clue.
const MOST_TWINS: usize = 3;

impl Words<'_> {
    /// The puzzle's rule at `index`: "the 15 cage at r1c1", "the black dot between r5c5 and
    /// r6c5", "the sandwich clue 12 left of row 3", "the anti-knight rule".
    pub fn rule(&self, index: usize) -> String {
        self.entry(&self.puzzle.rules[index])
    }

    /// [`Self::rule`], also for one that stands within another.
    pub(crate) fn entry(&self, entry: &RuleEntry) -> String {
        let (rule, noun) = (&entry.rule, entry.noun());
        let place = match rule.anchor() {
            Anchor::Everywhere => return say!("the {noun}"),
            Anchor::Outside(side) => self.outside(side, &rule.listed_cells()),
            Anchor::Between => say!("between {}", self.cells(rule.listed_cells())),
            Anchor::On => say!("on {}", self.packed(rule.listed_cells())),
            Anchor::Along(first, last) => {
                say!("from {} to {}", self.cell(first), self.cell(last))
            }
            Anchor::Through(cell) => say!("through {}", self.cell(cell)),
            Anchor::From(cell) => say!("from {}", self.cell(cell)),
            Anchor::At(cell) => say!("at {}", self.cell(cell)),
        };
        say!("the {noun} {place}")
    }

    /// "the 15 cage at r1c1 and the arrow from r2c2"
    pub fn rules(&self, indices: impl IntoIterator<Item = usize>) -> String {
        let kinds = grouped(indices.into_iter().map(|rule| (self.rule_kind(rule), rule)));
        join_and(kinds.iter().flat_map(|(_, rules)| self.of_one_kind(rules)))
    }

    /// "the cages at r1c1 and r2c5", or else the name of each.
    fn of_one_kind(&self, rules: &[usize]) -> Vec<String> {
        let names = grouped(rules.iter().map(|&rule| (self.rule(rule), ())));
        let start = |&rule: &usize| match &self.puzzle.rules[rule] {
            entry if entry.title().is_some() => None,
            entry => match entry.rule.anchor() {
                Anchor::At(cell) | Anchor::From(cell) | Anchor::Through(cell) => Some(cell),
                Anchor::Along(first, _) => Some(first),
                _ => None,
            },
        };
        match rules.iter().map(start).collect::<Option<CellSet>>() {
            Some(cells) if cells.len() > 1 && cells.len() == names.len() => {
                let kinds = several(self.rule_kind(rules[0]));
                vec![say!("the {kinds} at {}", self.each_cell(&cells))]
            }
            _ => names.into_iter().map(|(name, _)| name).collect(),
        }
    }

    /// The rule's noun alone, for a second mention: "cage", "black dot".
    pub fn rule_kind(&self, index: usize) -> &'static str {
        self.puzzle.rules[index].name()
    }

    pub(crate) fn is_everywhere(&self, index: usize) -> bool {
        self.puzzle.rules[index].rule.anchor() == Anchor::Everywhere
    }

    /// [`Self::rule`], but a rule that covers the board also says where this part of it lies:
    /// "the absence of a dot between r1c1 and r1c2".
    pub fn constraint(&self, constraint: &Constraint) -> String {
        let name = self.rule(constraint.rule);
        let cells = constraint.cells.iter().copied();
        match (self.is_everywhere(constraint.rule), cells.len()) {
            (false, _) => name,
            (true, 2) => say!("{name} between {}", self.cells(cells)),
            (true, _) => say!("{name} on {}", self.packed(cells)),
        }
    }

    /// "the digits differ and total 15", "one digit is double the other".
    pub fn demand(&self, rule: usize) -> String {
        (self.quotation(rule, None)).unwrap_or_else(|| say!("its condition holds"))
    }

    fn quotation(&self, rule: usize, cells: Option<&[Cell]>) -> Option<String> {
        let puzzle = self.puzzle;
        puzzle.rules[rule].quotation(cells, puzzle.board, puzzle.digit_set())
    }

    /// A constraint's name and demand: "the X between r1c1 and r1c2 (the two digits total 10)".
    pub fn quoted(&self, constraint: &Constraint) -> String {
        let name = self.constraint(constraint);
        self.glossed_on(name, constraint.rule, &constraint.cells)
    }

    /// [`Self::glossed`], with what the rule demands of these cells.
    pub(crate) fn glossed_on(&self, name: String, rule: usize, cells: &[Cell]) -> String {
        match self.quotation(rule, Some(cells)) {
            Some(demand) if demand == self.demand(rule) => self.glossed(name, rule),
            Some(demand) => format!("{name} ({demand})"),
            None => name,
        }
    }

    /// A name for the rule, with its demand unless the reader has met that.
    pub fn glossed(&self, name: String, rule: usize) -> String {
        match self.quotation(rule, None) {
            Some(demand) if !self.familiar.has_demand(rule, self) => format!("{name} ({demand})"),
            _ => name,
        }
    }

    /// [`Self::quoted`] for a whole rule.
    pub fn quoted_rule(&self, rule: usize) -> String {
        self.glossed(self.rule(rule), rule)
    }

    /// Why two peers differ: "row 4", "the anti-knight rule", "the 15 cage at r1c1".
    pub fn separator(&self, cell: Cell, other: Cell) -> String {
        if let Some(house) = self.topology.shared_house(cell, other) {
            return self.house(house).to_string();
        }
        let through_twins = self.topology.line_of_sight(cell, other);
        if let Some([near, far]) = through_twins.filter(|&ends| ends != [cell, other]) {
            return self.separator(near, far);
        }
        let model = self.setting.model;
        let rule = model
            .rule_separating(cell, other)
            .or_else(|| model.rule_keeping_apart(cell, other));
        rule.map_or_else(|| say!("the rules"), |rule| self.rule(rule))
    }

    /// "By the clone, r1c1 = r5c5 and r1c2 = r5c6, and what sees one sees both."
    pub fn twins(&self, twins: &[[Cell; 2]]) -> String {
        let rules = |&[cell, twin]: &[Cell; 2]| self.setting.model.rules_equating(cell, twin);
        let is_drawn = |rule| !self.is_everywhere(rule);
        if twins.len() > MOST_TWINS && twins.iter().flat_map(rules).all(is_drawn) {
            let rules = self.rules(twins.iter().flat_map(rules));
            return say!("Where two cells are equal by {rules}, what sees one sees both.");
        }
        let equal =
            |&[cell, twin]: &[Cell; 2]| format!("{} = {}", self.cell(cell), self.cell(twin));
        say!(
            "By {}, {}, and what sees one sees both.",
            match twins.iter().all(|pair| rules(pair).len() == 1) {
                true => self.kinds(twins.iter().flat_map(rules)),
                false => self.rules(twins.iter().flat_map(rules)),
            },
            join_and(twins.iter().map(equal))
        )
    }

    /// "the clone and the palindrome", where the cells show which ones are meant.
    pub fn kinds(&self, rules: impl Iterator<Item = usize>) -> String {
        let kinds = grouped(rules.map(|rule| (self.rule_kind(rule), ())));
        join_and(kinds.iter().map(|(kind, _)| say!("the {kind}")))
    }

    /// "By the arrow from r1c1, r1c1 cannot equal r2c2, so such cells see each other."
    pub fn kept_apart(&self, pairs: &[([Cell; 2], usize)]) -> String {
        let unequal = |&([cell, other], _): &([Cell; 2], usize)| {
            say!("{} cannot equal {}", self.cell(cell), self.cell(other))
        };
        say!(
            "By {}, {}, so such cells see each other.",
            self.rules(pairs.iter().map(|&(_, rule)| rule)),
            join_and(pairs.iter().map(unequal))
        )
    }

    /// "left of row 3", or "from r1c2 to r2c1" for a diagonal.
    fn outside(&self, side: Side, cells: &[Cell]) -> String {
        let board = self.topology.board;
        let (first, last) = (cells[0], cells[cells.len() - 1]);
        let (row, col) = (board.row(first), board.col(first));
        if row != board.row(last) && col != board.col(last) {
            return say!("from {} to {}", self.cell(first), self.cell(last));
        }
        match side {
            Side::Top if row == 0 => say!("above column {}", col + 1),
            Side::Bottom if row + 1 == board.rows => say!("below column {}", col + 1),
            Side::Left if col == 0 => say!("left of row {}", row + 1),
            Side::Right if col + 1 == board.cols => say!("right of row {}", row + 1),
            _ => say!("beside {}", self.cell(first)),
        }
    }
}
