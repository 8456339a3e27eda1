//! The rules of a line, which may branch or close into a loop.

use super::compound::compound;
use super::context::Context;
use crate::links::statement::Demand;
use pencilmark_core::base::{Cell, CellSet, Digit};
use pencilmark_core::puzzle::{
    Argument, CellKind, CellMark, Connective, Entropic, EqualSum, Line, LineKind, LineRule,
    LineShape, Nabner, PairOp, Parity, Region, RegionKind, RegionSum, Relation, Renban, Rule,
    RuleEntry, SlowThermo, SumClue, SumKind, Table, TableScope, Thermo, Whisper,
};

/// A line that becomes a table for every three cells is no longer than this.
const LONGEST_TABLED: usize = 20;

/// `None` unless every demand suits the line.
pub fn of(paths: &[Vec<Cell>], demands: &[Demand], context: &Context) -> Option<Vec<Rule>> {
    let digits = context.puzzle.digits;
    let all = Vec::from_iter(&paths.iter().flatten().collect::<CellSet>());
    let gap = |gap: u32| {
        Digit::try_from(gap)
            .ok()
            .filter(|gap| (1..digits).contains(gap))
    };
    let of_nabner = Demand::of_line(Nabner.into());
    let is_nabner = of_nabner.iter().all(|demand| demands.contains(demand));
    let mut rules = Vec::new();
    for &demand in demands {
        rules.extend(match demand {
            Demand::DifferenceAtLeast(least) => {
                closable(paths, Whisper { gap: gap(least)? }.into())
            }
            Demand::Alternating => closable(paths, Parity.into()),
            Demand::Difference(value) => neighbours(paths, PairOp::Difference(value)),
            Demand::Ratio(value) => neighbours(paths, PairOp::Ratio(value)),
            Demand::SameParity | Demand::PairSums(_) | Demand::Multiple => {
                neighbours(paths, any_of(demand, digits)?)
            }
            Demand::SameTotal | Demand::UnknownBulb => Vec::new(),
            Demand::Rising => either_way(paths, Thermo.into())?,
            Demand::NeverFalling => either_way(paths, SlowThermo.into())?,
            Demand::Sum(sum) => vec![Rule::Sum(SumClue {
                kind: SumKind::Group,
                sum,
                cells: all.clone(),
            })],
            Demand::NotConsecutive => neighbours(paths, PairOp::NotConsecutive),
            Demand::Run if all.len() > digits.into() => closable(paths, Renban.into()),
            Demand::Run => closable(&[walk(paths)], Renban.into()),
            Demand::NoneConsecutive if is_nabner => closable(&[walk(paths)], Nabner.into()),
            Demand::Distinct if is_nabner || demands.contains(&Demand::Run) => Vec::new(),
            Demand::FullSet if all.len() != usize::from(digits) => return None,
            Demand::Distinct | Demand::FullSet => vec![Rule::Region(Region {
                kind: RegionKind::Extra,
                cells: all.clone(),
            })],
            Demand::NoneConsecutive => all_pairs(&all, PairOp::NotConsecutive, context)?,
            Demand::Entropic if digits.is_multiple_of(3) => {
                cyclic(paths, Entropic::usual(digits).into())
            }
            Demand::Odd => vec![Rule::Cell(CellMark {
                kind: CellKind::Odd,
                cells: all.clone(),
            })],
            Demand::Even => vec![Rule::Cell(CellMark {
                kind: CellKind::Even,
                cells: all.clone(),
            })],
            Demand::Sequence | Demand::SameDifference
                if paths.len() > 1 || digits > 9 || paths.concat().len() > LONGEST_TABLED =>
            {
                return None;
            }
            Demand::Sequence | Demand::SameDifference => equal_steps(paths, demand, digits),
            Demand::Line(kind) => of_kind(paths, kind, demands, context)?,
            Demand::EndsApart(_) if demands.iter().any(takes_ends_apart) => Vec::new(),
            _ => return None,
        });
    }
    Some(rules)
}

fn of_kind(
    paths: &[Vec<Cell>],
    kind: LineKind,
    demands: &[Demand],
    context: &Context,
) -> Option<Vec<Rule>> {
    Some(match kind {
        LineKind::Modular(_) => cyclic(paths, kind),
        LineKind::RegionSum(_)
            if context.has_chaos() && paths.len() == 1 && !is_loop(&paths[0]) =>
        {
            each(paths, kind)
        }
        LineKind::RegionSum(_) if context.boxes.is_empty() => return None,
        LineKind::RegionSum(_) if paths.len() > 1 => branching_region_sum(paths, context),
        LineKind::RegionSum(_) => region_sums(paths, context)?,
        _ if takes_ends_apart(&Demand::Line(kind)) => {
            let kind = with_ends_apart(kind, demands, context.puzzle.digits)?;
            each(&between_markers(paths, context)?, kind)
        }
        _ if has_marked_ends(kind) => each(&between_markers(paths, context)?, kind),
        _ if kind.facts().may_close => closable(paths, kind),
        LineKind::SumLine(_) => paths
            .iter()
            .map(|path| opened_anywhere(path, kind))
            .collect(),
        _ if paths.iter().any(|path| is_loop(path)) => return None,
        _ => each(paths, kind),
    })
}

fn has_marked_ends(kind: LineKind) -> bool {
    matches!(kind.facts().look.shape, LineShape::Ends(_))
}

fn takes_ends_apart(demand: &Demand) -> bool {
    matches!(*demand, Demand::Line(kind) if has_marked_ends(kind) && kind.parameter().is_some())
}

/// The difference goes without saying only on a 9×9.
fn with_ends_apart(kind: LineKind, demands: &[Demand], digits: Digit) -> Option<LineKind> {
    let stated = demands.iter().find_map(|demand| match demand {
        Demand::EndsApart(least) => Some(*least),
        _ => None,
    });
    match stated {
        Some(least) => kind.with_number(least, digits),
        None => (digits == 9).then_some(kind),
    }
}

/// The cells where a line with this rule bears a circle or diamond.
pub fn marked_cells(rule: &Rule) -> Vec<Cell> {
    match rule {
        Rule::Line(Line { kind, cells, .. }) => {
            let places = match kind.facts().look.shape {
                LineShape::Ends(_) => vec![0, cells.len().saturating_sub(1)],
                LineShape::CentredBand => vec![cells.len().saturating_sub(1) / 2, cells.len() / 2],
                _ if matches!(kind, LineKind::Thermo(_) | LineKind::SlowThermo(_)) => vec![0],
                _ => Vec::new(),
            };
            places
                .iter()
                .filter_map(|&at| cells.get(at).copied())
                .collect()
        }
        Rule::Custom(custom) => {
            let marked = |(name, cells): &(String, Argument)| {
                let count = [("ends", 2), ("path", 1)]
                    .iter()
                    .find(|known| known.0 == name);
                cells
                    .lists()
                    .concat()
                    .into_iter()
                    .take(count.map_or(0, |known| known.1))
            };
            custom.cells.iter().flat_map(marked).collect()
        }
        _ => Vec::new(),
    }
}

/// A loop has to obey the rule from some cell on.
fn opened_anywhere(path: &[Cell], kind: LineKind) -> Rule {
    if !is_loop(path) {
        return Rule::Line(Line::open(kind, path.to_vec()));
    }
    let from =
        |start| Rule::Line(Line::open(kind, [&path[start..], &path[1..start]].concat())).into();
    compound(Connective::AnyOf, (1..path.len()).map(from).collect())
}

/// A thermometer whose bulb may be at either end.
fn either_way(paths: &[Vec<Cell>], kind: LineKind) -> Option<Vec<Rule>> {
    let [path] = paths else {
        return None;
    };
    let ways = each(&[path.clone(), path.iter().rev().copied().collect()], kind);
    Some(vec![compound(
        Connective::AnyOf,
        ways.into_iter().map(RuleEntry::from).collect(),
    )])
}

pub fn each(paths: &[Vec<Cell>], kind: LineKind) -> Vec<Rule> {
    let line = |cells: &Vec<Cell>| Rule::Line(Line::open(kind, cells.clone()));
    paths.iter().map(line).collect()
}

pub fn all_pairs(cells: &[Cell], op: PairOp, context: &Context) -> Option<Vec<Rule>> {
    let later =
        |(index, &cell): (usize, &Cell)| cells[index + 1..].iter().map(move |&other| [cell, other]);
    let pairs = || cells.iter().enumerate().flat_map(later).collect();
    (cells.len() <= 2 * context.puzzle.board.rows)
        .then(|| vec![Rule::Relation(Relation { op, pairs: pairs() })])
}

/// Different digits are consecutive if no two are further apart than their number allows.
pub fn run(cells: &[Cell], context: &Context) -> Option<Vec<Rule>> {
    all_pairs(
        cells,
        PairOp::DifferenceAtMost(cells.len().checked_sub(1)? as u32),
        context,
    )
}

fn is_loop(path: &[Cell]) -> bool {
    path.len() > 3 && path.first() == path.last()
}

fn closable(paths: &[Vec<Cell>], kind: LineKind) -> Vec<Rule> {
    let line = |path: &Vec<Cell>| {
        Rule::Line(Line {
            kind,
            closed: is_loop(path),
            cells: path[usize::from(is_loop(path))..].to_vec(),
        })
    };
    paths.iter().map(line).collect()
}

/// A loop goes on past its start, so that every three cells in a row are on the line.
pub fn cyclic(paths: &[Vec<Cell>], kind: LineKind) -> Vec<Rule> {
    let unrolled = |path: &Vec<Cell>| {
        if is_loop(path) {
            [path, &path[1..2]].concat()
        } else {
            path.clone()
        }
    };
    each(&Vec::from_iter(paths.iter().map(unrolled)), kind)
}

fn neighbours(paths: &[Vec<Cell>], op: PairOp) -> Vec<Rule> {
    let pairs = paths
        .iter()
        .flat_map(|path| path.windows(2))
        .map(|pair| [pair[0], pair[1]]);
    vec![Rule::Relation(Relation {
        op,
        pairs: pairs.collect(),
    })]
}

/// The operator of a demand that two digits can meet in several ways.
pub fn any_of(demand: Demand, digits: Digit) -> Option<PairOp> {
    let highest = u32::from(digits);
    Some(PairOp::AnyOf(match demand {
        Demand::SameParity => (2..highest)
            .step_by(2)
            .map(PairOp::Difference)
            .chain([PairOp::Equal])
            .collect(),
        Demand::Multiple => (2..=highest)
            .map(PairOp::Ratio)
            .chain([PairOp::Equal])
            .collect(),
        Demand::PairSums(bits) => (0..u64::BITS)
            .filter(|sum| bits >> sum & 1 == 1)
            .map(PairOp::Sum)
            .collect(),
        _ => return None,
    }))
}

/// Every three cells in a row take two equal steps.
fn equal_steps(paths: &[Vec<Cell>], demand: Demand, digits: Digit) -> Vec<Rule> {
    let mut allowed = Vec::new();
    for (first, middle) in
        (1..=digits).flat_map(|first| (1..=digits).map(move |middle| (first, middle)))
    {
        let may_follow = |last: &Digit| {
            first + last == 2 * middle || demand == Demand::SameDifference && *last == first
        };
        allowed.extend(
            (1..=digits)
                .filter(may_follow)
                .map(|last| vec![first, middle, last]),
        );
    }
    let table = |cells: &[Cell]| {
        Rule::Table(Table {
            allowed: allowed.clone(),
            scope: TableScope::Cells(cells.to_vec()),
        })
    };
    paths
        .iter()
        .flat_map(|path| path.windows(3).map(table))
        .collect()
}

/// One path through all the cells of paths that touch: it goes out and back along each branch.
fn walk(paths: &[Vec<Cell>]) -> Vec<Cell> {
    let mut walk = paths.first().cloned().unwrap_or_default();
    let steps: Vec<&[Cell]> = paths.iter().flat_map(|path| path.windows(2)).collect();
    loop {
        let both_ways = steps
            .iter()
            .flat_map(|step| [(step[0], step[1]), (step[1], step[0])]);
        let mut onward = both_ways.filter(|(_, to)| !walk.contains(to));
        let found = onward
            .find_map(|(from, to)| Some((walk.iter().position(|&cell| cell == from)?, from, to)));
        let Some((index, from, to)) = found else {
            return walk;
        };
        walk.splice(index..index, [from, to]);
    }
}

/// A loop is opened where it crosses from one box to another.
fn region_sums(paths: &[Vec<Cell>], context: &Context) -> Option<Vec<Rule>> {
    let box_of = |cell: Cell| context.boxes.iter().position(|cells| cells.contains(&cell));
    let opened = |path: &Vec<Cell>| {
        if !is_loop(path) {
            return Some(path.clone());
        }
        let crossing = path
            .windows(2)
            .position(|pair| box_of(pair[0]) != box_of(pair[1]))?;
        let mut cells = path[1..].to_vec();
        cells.rotate_left(crossing);
        Some(cells)
    };
    let paths: Vec<Vec<Cell>> = paths.iter().map(opened).collect::<Option<_>>()?;
    Some(each(&paths, RegionSum.into()))
}

/// Where branches meet within a box they are one segment.
fn branching_region_sum(paths: &[Vec<Cell>], context: &Context) -> Vec<Rule> {
    let box_of = |cell: Cell| context.boxes.iter().position(|cells| cells.contains(&cell));
    let mut segments: Vec<CellSet> = Vec::new();
    for piece in paths
        .iter()
        .flat_map(|path| path.chunk_by(|&a, &b| box_of(a) == box_of(b)))
    {
        let own: CellSet = piece.iter().collect();
        let met: Vec<CellSet> = segments
            .extract_if(.., |segment| segment.intersects(&own))
            .collect();
        segments.push(met.iter().flatten().chain(&own).collect());
    }
    let segments: Vec<Vec<Cell>> = segments.iter().map(Vec::from_iter).collect();
    Vec::from_iter((segments.len() > 1).then_some(Rule::EqualSum(EqualSum { segments })))
}

/// Cuts the paths at their circles. A typed line has its ends, and no circles drawn apart.
pub fn between_markers(paths: &[Vec<Cell>], context: &Context) -> Option<Vec<Vec<Cell>>> {
    let is_marked = |cell: &Cell| context.markers.contains(*cell);
    let mut pieces = Vec::new();
    for path in paths {
        let mut path = path.clone();
        if is_loop(&path)
            && let Some(start) = path.iter().position(is_marked)
        {
            path = [&path[start..], &path[1..=start]].concat();
        }
        match (is_marked(path.first()?), is_marked(path.last()?)) {
            (false, false) if paths.len() == 1 => pieces.push(path),
            (true, true) => {
                let stops: Vec<usize> = (0..path.len())
                    .filter(|&index| is_marked(&path[index]))
                    .collect();
                pieces.extend(
                    stops
                        .windows(2)
                        .map(|stop| path[stop[0]..=stop[1]].to_vec()),
                );
            }
            _ => return None,
        }
    }
    Some(pieces)
}
