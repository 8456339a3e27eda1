//! What a player sees of a puzzle under its fog, as a puzzle of its own.
//!
//! Logic, prose and pictures get only that puzzle, so nothing that is hidden can reach them.

mod arrows;
mod cages;

use std::cell::OnceCell;

use serde_json::json;

use super::{
    Area, CountKind, DigitCount, Fog, Layout, Line, LineKind, Puzzle, RegionKind, Rule, RuleEntry,
    Step, Wording,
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
            caged: OnceCell::new(),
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
    caged: OnceCell<cages::Caged>,
}

/// Whether it is an edge clue, and the only place that `cells` name.
fn is_edge_on(entry: &RuleEntry, cells: &[Cell]) -> bool {
    let own = entry.rule.listed_cells();
    matches!(entry.rule, Rule::Edge(_)) && cells.iter().all(|cell| own.contains(cell))
}

/// Lit cells that follow each other on a line, with the fogged cell that it enters at either end.
struct Stretch<'a> {
    cells: &'a [Cell],
    /// Whether it has the line's first cell, and its last, lit.
    has_ends: [bool; 2],
}

fn stretches<'a>(path: &'a [Cell], lit: &CellSet) -> Vec<Stretch<'a>> {
    let (mut start, mut stretches) = (0_usize, Vec::new());
    for run in path.chunk_by(|&a, &b| lit.contains(a) == lit.contains(b)) {
        let end = start + run.len();
        if lit.contains(run[0]) {
            stretches.push(Stretch {
                cells: &path[start.saturating_sub(1)..path.len().min(end + 1)],
                has_ends: [start == 0, end == path.len()],
            });
        }
        start = end;
    }
    stretches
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
                let mut area = self.whole.area_cells(negative.area.as_ref());
                let has_cells = keep_lit(&mut area);
                negative.area = Some(Area::Cells(area));
                has_cells
            }
            _ if cells.iter().all(|cell| self.shows(cell)) => true,
            _ => return self.pieces(entry),
        };
        Vec::from_iter(is_kept.then_some(kept))
    }

    /// Of a clue that has a cell in the fog.
    fn pieces(&self, entry: &RuleEntry) -> Vec<RuleEntry> {
        let pieces = match &entry.rule {
            _ if self.purpose == Purpose::Logic
                && entry.reads_values()
                && self.whole.has_values() =>
            {
                Vec::new()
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
        let styled = |piece: RuleEntry| RuleEntry {
            style: entry.style.clone(),
            ..piece
        };
        pieces.into_iter().map(styled).collect()
    }

    fn line_pieces(&self, line: &Line) -> Vec<RuleEntry> {
        let mut path = line.cells.clone();
        if line.closed {
            let fogged = path.iter().position(|cell| !self.shows(cell)).unwrap_or(0);
            path.rotate_left(fogged);
            path.push(path[0]);
        }
        stretches(&path, self.lit)
            .iter()
            .filter_map(|stretch| self.line_piece(line.kind, stretch))
            .collect()
    }

    fn line_piece(&self, kind: LineKind, stretch: &Stretch) -> Option<RuleEntry> {
        use LineKind::*;
        let cells = stretch.cells;
        let line = &Rule::Line(Line::open(kind, cells.to_vec()));
        let alike = Some(line.clone().into());
        let one_way = |sign: &str| {
            let all = |test: String| format!("all({test} for i in {{2..len(c)}})");
            format!(
                "{} or {}",
                all(format!("c[i - 1] {sign} c[i]")),
                all(format!("c[i] {sign} c[i - 1]"))
            )
        };
        match kind {
            // Its middle, which is marked, is not known.
            Zipper(_) if self.purpose == Purpose::Picture => self.fact(line, cells, "true", ""),
            _ if self.purpose == Purpose::Picture => alike,
            Whisper(_) | Parity(_) | Entropic(_) | Modular(_) | Nabner(_) => alike,
            Thermo(_) | SlowThermo(_) if stretch.has_ends.contains(&true) => alike,
            Thermo(_) => self.fact(
                line,
                cells,
                &one_way("<"),
                "the digits rise one way or the other",
            ),
            SlowThermo(_) => self.fact(
                line,
                cells,
                &one_way("<="),
                "the digits never fall, one way or the other",
            ),
            Renban(_) => self.fact(
                line,
                &Vec::from_iter(&CellSet::from_iter(cells)),
                "all_different(c)",
                "the digits differ",
            ),
            RegionSum(_) if self.whole.chaos_cells().is_none() => self.region_sums(line, stretch),
            _ => None,
        }
    }

    /// A piece that is seen from end to end has the line's total, and any other has at most that.
    fn region_sums(&self, line: &Rule, stretch: &Stretch) -> Option<RuleEntry> {
        let boxes = GroupIndex::new(self.whole.board, &self.whole.boxes());
        let (mut start, mut sums) = (1, Vec::new());
        for piece in boxes.cut(stretch.cells) {
            let end = start + piece.len() - 1;
            let is_whole = (start > 1 || stretch.has_ends[0])
                && (end < stretch.cells.len() || stretch.has_ends[1]);
            sums.push((format!("sum(c[{start}..{end}])"), is_whole));
            start = end + 1;
        }
        let (total, _) = sums.remove(sums.iter().position(|&(_, is_whole)| is_whole)?);
        let compared = sums.iter().map(|(sum, is_whole)| {
            format!("{sum} {} {total}", if *is_whole { "==" } else { "<=" })
        });
        self.fact(
            line,
            stretch.cells,
            &Vec::from_iter(compared).join(" and "),
            "its whole parts have one total, and no other part has more",
        )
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
        let wording = Wording {
            name: clue.name(),
            noun: format!("visible part of the {}", clue.noun()),
            demand: demand.to_owned(),
        };
        let entry = RuleEntry::read(&rule, Size { board, digits }).ok()?;
        (cells.len() > 1).then(|| RuleEntry {
            wording: Some(wording.into()),
            ..entry
        })
    }
}
