//! Cells that see each other by more than a row, a column or a box.

use super::words::Words;
use super::{join_and, say, several};
use crate::lists::grouped;
use crate::pattern::Pattern;
use pencilmark_core::base::{Cell, CellSet};
use pencilmark_core::model::HouseKind;

/// More pairs of one rule are not listed.
const MOST_LISTED: usize = 4;
/// More rules than this are only named.
const MOST_SENTENCES: usize = 2;

impl Words<'_> {
    /// The rule or extra house through which two peers see each other, unless that is plain.
    pub fn unusual_sight(&self, cell: Cell, other: Cell) -> Option<String> {
        let is_plain = |house: &usize| self.topology.houses[*house].kind != HouseKind::Extra;
        let plain = self.topology.shared_house(cell, other).filter(is_plain);
        plain.is_none().then(|| self.separator(cell, other))
    }

    /// By itself, or among several of its kind. `lesson` is in lower case.
    fn is_named(&self, rule: usize, lesson: &str) -> bool {
        let name = self.rule(rule).to_lowercase();
        let kind = self.rule_kind(rule).to_lowercase();
        let cells = self.puzzle.rules[rule].rule.listed_cells().into_iter();
        let mut own = cells
            .map(|cell| self.cell(cell))
            .filter(|cell| name.contains(cell));
        let has_kind = lesson.contains(&several(&kind)) || lesson.contains(&format!("({kind})"));
        lesson.contains(&name) || has_kind && own.any(|cell| lesson.contains(&cell))
    }

    /// Where `lesson` does not name a rule of the pattern, adds the sights that unnamed rules give
    /// between the lesson's cells and the `targets`, since the lesson may lean on those instead.
    pub(crate) fn add_tacit_sights(&self, pattern: &mut Pattern, targets: &[Cell], lesson: &str) {
        let lesson = lesson.to_lowercase();
        let is_unnamed = |&rule: &usize| !self.is_named(rule, &lesson);
        let mut unnamed: Vec<usize> = pattern.rules.iter().copied().filter(is_unnamed).collect();
        let is_known = |rule: &usize| {
            let mut sights = pattern.sights.iter();
            sights.any(|&[cell, other]| pattern.model.rule_separating(cell, other) == Some(*rule))
        };
        unnamed.retain(|rule| !is_known(rule));
        if unnamed.is_empty() || !pattern.twins.is_empty() {
            return;
        }
        let named = self
            .empty_cells()
            .filter(|&cell| lesson.contains(&self.cell(cell)));
        let named: CellSet = named
            .chain(targets.iter().copied())
            .filter(|&cell| self.value(cell).is_none())
            .collect();
        for cell in &named {
            for other in &(self.topology.peers(cell) & &named) {
                let mut sight = Pattern::new(pattern.model);
                sight.add_sight(cell, other);
                if sight.rules.iter().any(is_unnamed) {
                    pattern.add_sight(cell, other);
                }
            }
        }
    }

    /// A sentence for each such rule or house that the pattern needs and `lesson` does not name.
    pub(crate) fn unsaid_sights(&self, pattern: &Pattern, lesson: &str) -> Vec<String> {
        let name =
            |&[cell, other]: &[Cell; 2]| Some((self.unusual_sight(cell, other)?, [cell, other]));
        let mut unsaid = grouped(pattern.sights.iter().filter_map(name));
        for &house in &pattern.houses {
            let name = self.house(house);
            let is_extra = self.topology.houses[house].kind == HouseKind::Extra;
            if is_extra && unsaid.iter().all(|(other, _)| other != name) {
                unsaid.push((name.to_owned(), Vec::new()));
            }
        }
        let lesson = lesson.to_lowercase();
        let named = pattern
            .rules
            .iter()
            .filter(|&&rule| self.is_named(rule, &lesson));
        let named = Vec::from_iter(named.map(|&rule| self.rule(rule)));
        unsaid.retain(|(name, _)| !lesson.contains(&name.to_lowercase()) && !named.contains(name));
        let are_few = unsaid.len() <= MOST_SENTENCES;
        let (listed, vague): (Vec<_>, Vec<_>) = (unsaid.into_iter())
            .partition(|(_, pairs)| are_few && (1..=MOST_LISTED).contains(&pairs.len()));
        let listed =
            (listed.iter()).map(|(name, pairs)| say!("Through {name}, {}.", self.sights(pairs)));
        let names = join_and(vague.iter().map(|(name, _)| name));
        let vague = (!names.is_empty())
            .then(|| say!("Some of these cells see each other through {names}."));
        listed.chain(vague).collect()
    }

    /// "r1c1 sees r2c3 and r3c2; r5c5 sees r4c3"
    fn sights(&self, pairs: &[[Cell; 2]]) -> String {
        let by = |end: usize| grouped(pairs.iter().map(|pair| (pair[end], pair[1 - end])));
        let sees = |(cell, seen)| say!("{} sees {}", self.cell(cell), self.cells(seen));
        let fewest = std::cmp::min_by_key(by(1), by(0), Vec::len);
        Vec::from_iter(fewest.into_iter().map(sees)).join("; ")
    }
}
