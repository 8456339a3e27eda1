//! What a player sees of a puzzle under its fog, as a puzzle of its own.
//!
//! Logic, prose and pictures get only that puzzle, so nothing that is hidden can reach them.

mod arrows;
mod cages;
mod lines;
mod paths;

use std::cell::OnceCell;

use serde_json::json;

use super::{
    Area, CountKind, DigitCount, Fog, Layout, Negative, NegativeOf, Puzzle, RegionKind, Rule,
    RuleEntry, Step, Told, Wording,
};
use crate::base::{Cell, CellSet};
use crate::definition::GroupIndex;
use crate::json::fields::Size;

/// A clue that is partly seen has one form to be drawn, and another to be reasoned from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Logic,
    Picture,
}

pub struct Seen {
    pub puzzle: Puzzle,
    /// For each of its rules, the index of the one that it is a part of.
    pub origins: Vec<usize>,
    pub lit: CellSet,
}

#[doc(hidden)]
impl Puzzle {
    pub fn fog(&self) -> Option<&Fog> {
        self.rules().find_map(|rule| match rule {
            Rule::Fog(fog) => Some(fog),
            _ => None,
        })
    }

    /// The cells that show once the player has filled those `entered`, besides the `placed` ones.
    pub fn lit_cells(&self, entered: &CellSet) -> CellSet {
        let is_right = |cell: &Cell| {
            self.solution
                .as_ref()
                .is_none_or(|all| all[*cell] == self.placed[cell])
        };
        let placed = self
            .placed
            .keys()
            .copied()
            .filter(is_right)
            .filter(|&cell| self.givens[cell] == 0);
        match self.fog() {
            Some(fog) => fog.lit_cells(
                self.geometry(),
                &self.givens,
                &(entered | &CellSet::from_iter(placed)),
            ),
            None => self.cells().collect(),
        }
    }

    /// The rules of one member of an `any_of`, if they would mean the same in its place. Standing
    /// by themselves, some exempt cells from a negative, or are regions to another rule.
    pub fn member_alone(&self, rule: usize, member: usize) -> Option<Vec<&RuleEntry>> {
        let Rule::Compound(choice) = &self.rules[rule].rule else {
            return None;
        };
        // What shows of a clue may not be joined to its other parts yet.
        self.rules[rule].wording.is_none().then_some(())?;
        let entries = choice.members.get(member)?.conjuncts();
        let is_denied = |family| {
            let denies =
                |rule: &Rule| matches!(rule, Rule::Negative(own) if own.of.family() == family);
            self.rules().any(denies)
        };
        let is_felt = |entry: &&RuleEntry| {
            matches!(entry.rule, Rule::Region(_)) || entry.rule.family().is_some_and(is_denied)
        };
        (!entries.iter().any(is_felt)).then_some(entries)
    }

    pub fn seen(&self, lit: CellSet, purpose: Purpose) -> Seen {
        let view = View {
            whole: self,
            lit: &lit,
            purpose,
            told: self.fog().map(|fog| fog.told).unwrap_or_default(),
            caged: OnceCell::new(),
            rooted: OnceCell::new(),
            houses: OnceCell::new(),
            boxes: OnceCell::new(),
        };
        let parts = |(index, entry)| view.parts(entry).into_iter().map(move |part| (part, index));
        let (rules, origins) = self.rules.iter().enumerate().flat_map(parts).unzip();
        let mut puzzle = Self {
            rules,
            ..self.clone()
        };
        for cell in self.cells().filter(|&cell| !lit.contains(cell)) {
            puzzle.givens[cell] = 0;
            puzzle.candidates.remove(&cell);
            for layer in puzzle.hidden.layers.values_mut() {
                layer.given.remove(&cell);
            }
            // Artwork may be a clue, and has no cells.
            puzzle.decorations.clear();
        }
        Seen {
            puzzle,
            origins,
            lit,
        }
    }
}

struct View<'a> {
    whole: &'a Puzzle,
    lit: &'a CellSet,
    purpose: Purpose,
    told: Told,
    caged: OnceCell<cages::Caged>,
    rooted: OnceCell<CellSet>,
    houses: OnceCell<GroupIndex>,
    boxes: OnceCell<GroupIndex>,
}

/// Whether it is an edge clue, and the only place that `cells` name.
fn is_edge_on(entry: &RuleEntry, cells: &[Cell]) -> bool {
    let own = entry.rule.listed_cells();
    matches!(entry.rule, Rule::Edge(_)) && cells.iter().all(|cell| own.contains(cell))
}

/// Gives steps the words for a part of a `clue`.
fn worded(part: RuleEntry, clue: &Rule, demand: &str) -> RuleEntry {
    let wording = Wording {
        name: clue.name(),
        noun: format!("visible part of the {}", clue.noun()),
        demand: demand.to_owned(),
    };
    RuleEntry {
        wording: Some(wording.into()),
        ..part
    }
}

impl View<'_> {
    fn shows(&self, cell: &Cell) -> bool {
        self.lit.contains(*cell)
    }

    /// A mark between cells that touch shows from either.
    fn shows_pair(&self, [a, b]: [Cell; 2]) -> bool {
        match self.whole.geometry().around(a, Step::King).contains(&b) {
            true => self.shows(&a) || self.shows(&b),
            false => self.shows(&a) && self.shows(&b),
        }
    }

    fn parts(&self, entry: &RuleEntry) -> Vec<RuleEntry> {
        let cells = entry.rule.listed_cells();
        let mut kept = entry.clone();
        let keep_lit = |cells: &mut Vec<Cell>| {
            cells.retain(|cell| self.shows(cell));
            !cells.is_empty()
        };
        let is_kept = match &mut kept.rule {
            rule if rule.is_basic() || rule.side().is_some() => true,
            Rule::Values(_) => true,
            Rule::Region(region)
                if region.kind == RegionKind::Diagonal
                    || cells.len() == usize::from(self.whole.digits) =>
            {
                true
            }
            Rule::Edge(_) | Rule::Corner(_) | Rule::Quadruple(_) => {
                cells.iter().any(|cell| self.shows(cell))
            }
            Rule::Compound(choice) if choice.members.iter().all(|one| is_edge_on(one, &cells)) => {
                cells.iter().any(|cell| self.shows(cell))
            }
            Rule::Relation(relation) => {
                (relation.pairs).retain(|&pair| self.shows_pair(pair));
                !relation.pairs.is_empty()
            }
            Rule::EqualSum(equal) => {
                (equal.segments).retain(|segment| segment.iter().all(|cell| self.shows(cell)));
                equal.segments.len() > 1
            }
            Rule::Cell(mark) => keep_lit(&mut mark.cells),
            Rule::AreaClue(clue) if clue.is_counting() => keep_lit(&mut clue.cells),
            Rule::YinYang(given) => {
                keep_lit(&mut given.shaded);
                keep_lit(&mut given.unshaded);
                true
            }
            Rule::Negative(negative) if self.purpose == Purpose::Logic => {
                return self.negative_parts(entry, negative);
            }
            Rule::Custom(custom) if self.shows_course(custom) => true,
            _ if cells.iter().all(|cell| self.shows(cell)) => true,
            _ => return self.pieces(entry),
        };
        Vec::from_iter(is_kept.then_some(kept))
    }

    /// It holds wherever its clue would show: among lit cells, and on their edges with the fog.
    fn negative_parts(&self, entry: &RuleEntry, negative: &Negative) -> Vec<RuleEntry> {
        let area = CellSet::from_iter(self.whole.area_cells(negative.area.as_ref()));
        let lit = &area & self.lit;
        let mut areas = vec![Vec::from_iter(&lit)];
        let is_on_edges = !matches!(
            negative.of,
            NegativeOf::Battenburg | NegativeOf::Rossini | NegativeOf::Cell(_)
        );
        for fogged in (&area - &lit).iter().filter(|_| is_on_edges) {
            let beside = self.whole.geometry().beside(fogged);
            let cells = Vec::from_iter(beside.filter(|&cell| lit.contains(cell)).chain([fogged]));
            areas.extend((cells.len() > 1).then_some(cells));
        }
        let within = |cells| RuleEntry {
            rule: Rule::Negative(Negative {
                of: negative.of,
                area: Some(Area::Cells(cells)),
            }),
            ..entry.clone()
        };
        areas.retain(|cells| !cells.is_empty());
        areas.into_iter().map(within).collect()
    }

    /// Of a clue that has a cell in the fog.
    fn pieces(&self, entry: &RuleEntry) -> Vec<RuleEntry> {
        let mut pieces = match &entry.rule {
            Rule::Compound(choice) if !self.whole.has_values() => {
                self.ambiguous_line_pieces(choice).unwrap_or_default()
            }
            Rule::Line(line) => self.line_pieces(line),
            Rule::Cage(cage) => self.cage_pieces(cage),
            Rule::Arrow(arrow) => self.arrow_pieces(arrow),
            Rule::Count(DigitCount {
                kind: CountKind::Circles,
                cells,
            }) => self.circles(&entry.rule, cells),
            _ => Vec::new(),
        };
        // An expression reads digits, and the shapes of a cage are found from their totals.
        if self.purpose == Purpose::Logic && entry.reads_values() && self.whole.has_values() {
            pieces.retain(|piece| {
                matches!(
                    piece.rule,
                    Rule::Line(_) | Rule::Arrow(_) | Rule::EqualSum(_)
                )
            });
        }
        let styled = |piece: RuleEntry| RuleEntry {
            style: entry.style.clone(),
            is_on_digits: entry.is_on_digits,
            ..piece
        };
        pieces.into_iter().map(styled).collect()
    }

    fn circles(&self, rule: &Rule, cells: &[Cell]) -> Vec<RuleEntry> {
        let cells = Vec::from_iter(cells.iter().copied().filter(|cell| self.shows(cell)));
        let digits = Vec::from_iter(self.whole.digit_set().all());
        let holds = format!("all(count(x == d for x in c) <= d for d in {digits:?})");
        Vec::from_iter(match self.purpose {
            Purpose::Logic => self.fact(
                rule,
                &cells,
                &holds,
                "no digit comes up more often than it says",
            ),
            Purpose::Picture => (!cells.is_empty()).then(|| {
                Rule::Count(DigitCount {
                    kind: CountKind::Circles,
                    cells,
                })
                .into()
            }),
        })
    }

    /// That an expression holds of the list `c`, if that has several cells.
    fn fact(&self, clue: &Rule, cells: &[Cell], holds: &str, demand: &str) -> Option<RuleEntry> {
        let (board, digits) = (self.whole.board, self.whole.digit_set());
        let mut rule = json!({
            "type": "custom",
            "holds": holds,
            "cells": {"c": board.names(cells.iter().copied())},
            "label": format!("what shows of the {}", clue.noun()),
        });
        if self.purpose == Purpose::Picture {
            rule["draw"] = "line".into();
        }
        let entry = RuleEntry::read(&rule, Size { board, digits }).ok()?;
        (cells.len() > 1).then(|| worded(entry, clue, demand))
    }
}
