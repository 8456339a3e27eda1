//! The rules that a clue stands for under a list of demands.

use super::area_rules::{indexing, magic_square, marked, region};
use super::context::Context;
use super::line_rules;
use crate::links::figure::{Clue, Figure, Shape, Sightline, roman};
use crate::links::statement::{Demand, Subject};
use pencilmark_core::base::{Cell, CellSet, Digit};
use pencilmark_core::puzzle::{
    Arrow, Cage, Clones, DistinctCount, Dot, Edge, EdgeKind, Letter, PairOp, Quadruple, Region,
    RegionKind, Relation, Rule, Sandwich, Skyscraper, SlowThermo, SumClue, SumKind, Thermo, XSum,
};

/// Said of one clue, the first of a pair restates the second more widely.
const REFINEMENTS: [(Demand, Demand); 4] = [
    (Demand::NeverFalling, Demand::Rising),
    (Demand::Index159, Demand::ColumnIndex),
    (Demand::ShownDifference, Demand::Difference(1)),
    (Demand::ShownRatio, Demand::Ratio(2)),
];

/// `None` unless every demand suits the clue and all of the clue is explained.
pub fn of(clue: &Clue, demands: &[Demand], context: &Context) -> Option<Vec<Rule>> {
    let mut wanted: Vec<Demand> = Vec::new();
    for &demand in demands {
        let usual = if demand == Demand::Usual {
            usual(clue)?
        } else {
            demand
        };
        if !wanted.contains(&usual) {
            wanted.push(usual);
        }
    }
    if let Figure::Cage { cells, label } = &clue.figure {
        return cage(cells, label, &wanted, context);
    }
    if wanted.contains(&Demand::MayRepeat)
        && wanted
            .iter()
            .any(|demand| matches!(demand, Demand::Distinct | Demand::Run))
    {
        return None;
    }
    wanted.retain(|&demand| demand != Demand::MayRepeat);
    for (wider, narrower) in REFINEMENTS {
        if wanted.contains(&wider) {
            wanted.retain(|&demand| demand != narrower);
        }
    }
    let lists: Vec<Vec<Rule>> = match &clue.figure {
        _ if wanted.is_empty() => return None,
        Figure::Thermo(_) if wanted == [Demand::SameTotal] => return None,
        _ if wanted == [Demand::Decoration] => Vec::new(),
        Figure::Line(paths) => return line_rules::of(paths, &wanted, context),
        figure => wanted
            .iter()
            .map(|&demand| single(figure, demand, context))
            .collect::<Option<_>>()?,
    };
    let mut rules = lists.concat();
    rules.dedup();
    Some(rules)
}

/// What a drawing means to every solver, if it means one thing only.
pub fn usual(clue: &Clue) -> Option<Demand> {
    Some(match &clue.figure {
        Figure::Cage { .. } | Figure::Arrow { .. } | Figure::Pointer(_) => Demand::Total,
        Figure::Thermo(_) => Demand::Rising,
        Figure::Diagonal(_) => Demand::Distinct,
        Figure::Dot { label, .. } if !label.is_empty() => return None,
        Figure::Dot { .. } if clue.colour.is_white() => Demand::Difference(1),
        Figure::Dot { .. } if clue.colour.is_black() => Demand::Ratio(2),
        Figure::X(_) => Demand::Sum(10),
        Figure::V(_) => Demand::Sum(5),
        Figure::Inequality(_) => Demand::PointsAtSmaller,
        Figure::Quad { .. } => Demand::Around,
        Figure::Marked(Shape::Disc, _) if clue.colour.is_neutral() => Demand::Odd,
        Figure::Marked(Shape::Square, _) if clue.colour.is_neutral() => Demand::Even,
        _ => return None,
    })
}

fn number(label: &str) -> Option<u32> {
    label.trim().parse::<u16>().ok().map(u32::from)
}

pub fn is_letter(label: &str) -> bool {
    label.parse().is_ok_and(char::is_alphabetic)
}

fn symbols(numbers: &[Digit], context: &Context) -> Option<Vec<Digit>> {
    let digits = context.puzzle.digit_set();
    numbers
        .iter()
        .map(|&number| digits.symbol(number))
        .collect()
}

/// Digits do not repeat in a cage unless the prose says that they may.
fn cage(cells: &[Cell], label: &str, demands: &[Demand], context: &Context) -> Option<Vec<Rule>> {
    let cells = Vec::from_iter(&cells.iter().collect::<CellSet>());
    let has = |demand| demands.contains(&demand);
    let mut sum = match label {
        "" | "?" => None,
        _ if has(Demand::SameTotalByLabel) && is_letter(label) => None,
        _ => Some(number(label).filter(|&sum| has(Demand::Total) || has(Demand::Sum(sum)))?),
    };
    let mut rules = Vec::new();
    for &demand in demands {
        match demand {
            Demand::Total | Demand::MayRepeat | Demand::SameTotalByLabel => {}
            Demand::SameTotal if !has(Demand::MayRepeat) => {}
            Demand::Distinct if !has(Demand::MayRepeat) => {}
            Demand::FullSet if cells.len() == usize::from(context.puzzle.digits) => {}
            Demand::Sum(stated) if sum.is_none_or(|sum| sum == stated) => sum = Some(stated),
            Demand::NoneConsecutive => rules.extend(line_rules::all_pairs(
                &cells,
                PairOp::NotConsecutive,
                context,
            )?),
            Demand::MagicSquare => rules.extend(magic_square(&cells, context)?),
            Demand::Run => rules.extend(line_rules::run(&cells, context)?),
            _ => return None,
        }
    }
    rules.push(match (sum, has(Demand::MayRepeat)) {
        _ if demands.is_empty() || cells.is_empty() => return None,
        (Some(sum), true) => Rule::Sum(SumClue {
            kind: SumKind::Group,
            sum,
            cells,
        }),
        (None, true) if has(Demand::Total) => return Some(rules),
        (None, true) => return None,
        (sum, false) => Rule::Cage(Cage { sum, cells }),
    });
    Some(rules)
}

fn single(figure: &Figure, demand: Demand, context: &Context) -> Option<Vec<Rule>> {
    let board = context.puzzle.board;
    let rule = match (figure.clone(), demand) {
        (Figure::Thermo(paths), Demand::Rising) => {
            return Some(line_rules::each(&paths, Thermo.into()));
        }
        (Figure::Thermo(paths), Demand::NeverFalling) => {
            return Some(line_rules::each(&paths, SlowThermo.into()));
        }
        (Figure::Arrow { bulb, shafts }, Demand::Total) => Rule::Arrow(Arrow { bulb, shafts }),
        (Figure::Diagonal(cells), Demand::FullSet) if cells.len() != board.rows => return None,
        (Figure::Diagonal(cells), Demand::Distinct | Demand::FullSet) => Rule::Region(Region {
            kind: RegionKind::Diagonal,
            cells,
        }),
        (Figure::Group(cells), Demand::Distinct) => {
            return Some(Vec::from_iter(region(cells, context)));
        }
        (Figure::Pointer(Sightline { side, cells, label }), Demand::Total) => Rule::Sum(SumClue {
            kind: SumKind::LittleKiller(side),
            sum: number(&label)?,
            cells,
        }),
        (Figure::Outside(line), _) => return outside(line, demand, context),
        (Figure::Dot { label, .. }, Demand::PairSums(_) | Demand::Multiple)
            if !label.is_empty() =>
        {
            return None;
        }
        (
            Figure::Dot { cells, .. } | Figure::X(cells) | Figure::V(cells),
            Demand::PairSums(_) | Demand::Multiple,
        ) => Rule::Relation(Relation {
            op: line_rules::any_of(demand, context.puzzle.digits)?,
            pairs: vec![cells],
        }),
        (Figure::Thermo(_), Demand::SameTotal) => return Some(Vec::new()),
        (Figure::Diagonal(cells), Demand::DistinctCount(value)) => {
            Rule::DistinctCount(DistinctCount {
                side: None,
                value,
                cells,
            })
        }
        (Figure::Dot { cells, label }, _) => dot(cells, &label, demand)?,
        (Figure::X(cells), Demand::Sum(10)) => Rule::Edge(Edge {
            kind: EdgeKind::Xv(Letter::X),
            cells,
        }),
        (Figure::V(cells), Demand::Sum(5)) => Rule::Edge(Edge {
            kind: EdgeKind::Xv(Letter::V),
            cells,
        }),
        (Figure::X(cells) | Figure::V(cells), Demand::Sum(sum)) => Rule::Edge(Edge {
            kind: EdgeKind::Sum(sum),
            cells,
        }),
        (Figure::Inequality(cells), Demand::PointsAtSmaller) => Rule::Edge(Edge {
            kind: EdgeKind::Greater,
            cells,
        }),
        (Figure::Quad { digits, .. }, Demand::Around) if digits.is_empty() => return None,
        (Figure::Quad { cells, digits }, Demand::Around) => {
            let digits = symbols(&digits, context)?;
            Rule::Quadruple(Quadruple { digits, cells })
        }
        (
            Figure::Other {
                subject: Subject::Numeral,
                cells,
                label,
                ..
            },
            Demand::Sum(_),
        ) => Rule::Edge(Edge {
            kind: EdgeKind::Sum(roman(&label)?),
            cells: cells.try_into().ok()?,
        }),
        (Figure::Clones(regions), Demand::Clone) => Rule::Clone(Clones { regions }),
        (Figure::Marked(_, cells), _) => return marked(cells, demand, context),
        _ => return None,
    };
    Some(vec![rule])
}

fn dot(cells: [Cell; 2], label: &str, demand: Demand) -> Option<Rule> {
    let shown = |usual| {
        if label.is_empty() {
            Some(usual)
        } else {
            number(label)
        }
    };
    let relation = |op| {
        label.is_empty().then(|| {
            Rule::Relation(Relation {
                op,
                pairs: vec![cells],
            })
        })
    };
    let kind = match demand {
        Demand::ShownDifference => return dot(cells, "", Demand::Difference(shown(1)?)),
        Demand::ShownRatio => return dot(cells, "", Demand::Ratio(shown(2)?)),
        Demand::Difference(value) | Demand::Ratio(value) | Demand::Sum(value)
            if shown(value)? != value =>
        {
            return None;
        }
        Demand::Difference(1) => EdgeKind::Kropki(Dot::White),
        Demand::Ratio(2) => EdgeKind::Kropki(Dot::Black),
        Demand::Difference(value) => EdgeKind::Difference(value),
        Demand::Ratio(value) => EdgeKind::Ratio(value),
        Demand::Sum(sum) => EdgeKind::Sum(sum),
        Demand::Total => EdgeKind::Sum(number(label)?),
        Demand::DifferenceAtLeast(gap) => return relation(PairOp::DifferenceAtLeast(gap)),
        Demand::Alternating => return relation(PairOp::ParityDiffers),
        Demand::NotConsecutive => return relation(PairOp::NotConsecutive),
        _ => return None,
    };
    Some(Rule::Edge(Edge { kind, cells }))
}

fn outside(
    Sightline { side, cells, label }: Sightline,
    demand: Demand,
    context: &Context,
) -> Option<Vec<Rule>> {
    let digits = context.puzzle.digits;
    if demand == Demand::FirstThree {
        let listed = label
            .chars()
            .filter(|symbol| !symbol.is_whitespace() && *symbol != ',');
        let digits = listed
            .map(|symbol| Some(symbol.to_digit(10)? as Digit))
            .collect::<Option<Vec<_>>>()?;
        let digits = symbols(&digits, context)?;
        let cells = cells.get(..3)?.to_vec();
        return Some(vec![Rule::Quadruple(Quadruple { digits, cells })]);
    }
    let value = number(&label)?;
    Some(vec![match demand {
        Demand::Sandwich => Rule::Sandwich(Sandwich {
            side,
            sum: value,
            cells,
        }),
        Demand::XSum => Rule::XSum(XSum {
            side,
            sum: value,
            cells,
        }),
        Demand::Skyscraper => Rule::Skyscraper(Skyscraper { side, value, cells }),
        Demand::FrameSum => Rule::Sum(SumClue {
            kind: SumKind::Frame(side),
            sum: value,
            cells: cells.get(..3)?.to_vec(),
        }),
        Demand::NumberedRoom if context.puzzle.numbering.is_none() => {
            let value = Digit::try_from(value)
                .ok()
                .filter(|value| (1..=digits).contains(value))?;
            return Some(indexing(*cells.first()?, &cells, value, digits));
        }
        _ => return None,
    }])
}
