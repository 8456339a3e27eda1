//! Why two statements cannot both be true, for patterns and for prose alike.

use std::cmp::Reverse;

use super::graph::partners;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Topology};

/// The houses that hold all of `cells`.
pub(crate) fn houses_holding<'a>(
    topology: &'a Topology,
    cells: &'a CellSet,
) -> impl Iterator<Item = HouseId> + 'a {
    let memberships = cells
        .first()
        .map_or(&[][..], |first| topology.memberships(first));
    let houses = memberships.iter().map(|membership| membership.house);
    houses.filter(|&house| cells.is_subset(&topology.houses[house].set))
}

/// The houses and rules through which some cells see others.
pub(crate) struct Sight<'a>(Pattern<'a>);

impl<'a> Sight<'a> {
    /// Takes few houses: each time the one that joins the most pairs not yet joined.
    pub fn between(model: &'a Model, cells: &[Cell], others: &[Cell]) -> Self {
        let topology = &model.topology;
        let mut sight = Pattern::new(model);
        let pairs = cells
            .iter()
            .flat_map(|&cell| others.iter().map(move |&other| [cell, other]));
        let mut pairs: Vec<[Cell; 2]> = pairs.filter(|[cell, other]| cell != other).collect();
        let joins = |house: HouseId, pair: &[Cell; 2]| {
            pair.iter()
                .all(|&cell| topology.houses[house].set.contains(cell))
        };
        loop {
            let joined = |house| pairs.iter().filter(|pair| joins(house, pair)).count();
            let memberships = cells.iter().flat_map(|&cell| topology.memberships(cell));
            let useful = memberships
                .map(|membership| membership.house)
                .filter(|&house| joined(house) > 0);
            let Some(house) = useful.min_by_key(|&house| Reverse(joined(house))) else {
                break;
            };
            sight.add_house(house);
            pairs.retain(|pair| !joins(house, pair));
        }
        for [cell, other] in pairs {
            sight.add_sight(cell, other);
        }
        Self(sight)
    }

    /// Of every two of `cells`.
    pub fn among(model: &'a Model, cells: &[Cell]) -> Self {
        Self::between(model, cells, cells)
    }

    pub fn draw(&self, pattern: &mut Pattern) {
        for &house in &self.0.houses {
            pattern.add_house(house);
        }
        for &rule in &self.0.rules {
            pattern.add_rule(rule);
        }
    }

    /// "row 4 and the anti-knight rule"
    pub fn name(&self, words: &Words) -> String {
        let houses = self.0.houses.iter();
        let mut names: Vec<String> = houses.map(|&id| words.house(id).to_string()).collect();
        for &rule in &self.0.rules {
            let is_its_house = |&id: &HouseId| {
                let house = &words.topology.houses[id];
                house.kind == HouseKind::Extra && house.rule == rule
            };
            if !self.0.houses.iter().any(is_its_house) {
                names.push(words.rule(rule));
            }
        }
        join_and(names)
    }
}

/// "r7c1 {1,5} sees r1c1 and r7c3 (through column 1 and row 7), so it cannot be 5."
pub(crate) fn tell_targets(words: &Words, targets: &[Cell], seen: &[Cell], digit: Digit) -> String {
    say!(
        "{} {} {} (through {}), so {} cannot be {}.",
        words.all_marked(targets.iter().copied()),
        plural(targets.len(), "sees", "each see"),
        words.cells(seen.iter().copied()),
        Sight::between(words.setting.model, targets, seen).name(words),
        plural(targets.len(), "it", "they"),
        words.digit(digit),
    )
}

/// The reason for a weak link.
pub(crate) enum Weak<'a> {
    SameCell,
    Sight(Box<Sight<'a>>),
    Rule(&'a Constraint),
}

impl<'a> Weak<'a> {
    /// `None` if both can be true.
    pub fn between(model: &'a Model, one: &Node, other: &Node) -> Option<Self> {
        let sees_other = |&cell: &Cell| other.cells.iter().all(|&to| model.topology.sees(cell, to));
        if one.digit == other.digit && one.cells.iter().all(sees_other) {
            return Some(Self::Sight(Box::new(Sight::between(
                model,
                &one.cells,
                &other.cells,
            ))));
        }
        let (&[cell], &[other_cell]) = (one.cells.as_slice(), other.cells.as_slice()) else {
            return None;
        };
        if cell == other_cell {
            return (one.digit != other.digit).then_some(Self::SameCell);
        }
        let forbids = |constraint: &&Constraint| {
            partners(constraint, Candidate::new(cell, one.digit))
                .is_some_and(|(to, allowed)| to == other_cell && !allowed.contains(other.digit))
        };
        model.constraints.iter().find(forbids).map(Self::Rule)
    }

    pub fn draw_between(pattern: &mut Pattern, one: &Node, other: &Node) {
        match Weak::between(pattern.model, one, other) {
            Some(Weak::Sight(sight)) => sight.draw(pattern),
            Some(Weak::Rule(constraint)) => pattern.add_rule(constraint.rule),
            Some(Weak::SameCell) | None => {}
        }
    }

    /// What the two share: "row 4", "the same cell", or a rule with what it demands.
    pub fn name_between(words: &Words, one: &Node, other: &Node) -> String {
        match Weak::between(words.setting.model, one, other) {
            Some(Weak::Sight(sight)) => sight.name(words),
            Some(Weak::Rule(constraint)) => words.quoted(constraint),
            Some(Weak::SameCell) | None => say!("the same cell"),
        }
    }
}

pub(crate) fn node_of(candidate: Candidate) -> Node {
    Node::new(candidate.digit, [candidate.cell])
}
