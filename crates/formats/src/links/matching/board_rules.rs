//! The rules that hold all over the board: chess moves and negatives.

use serde_json::{Value, json};

use super::clue_rules;
use crate::links::colour::{Colour, ColourName};
use crate::links::figure::{Clue, Figure};
use crate::links::statement::{Demand, Statement, Subject};
use pencilmark_core::base::Cell;
use pencilmark_core::puzzle::{
    DistinctCount, Dot, Edge, EdgeKind, GlobalEntropy, Grid, Letter, Negative, NegativeOf,
    Neighbours, PairOp, Puzzle, Region, RegionKind, Rule, RuleEntry, Step,
};

/// An expression about `c` holds for each pair or block of cells that the subject stands for.
pub fn scoped(rule: &Value, subject: Subject) -> Value {
    let pairs = |step| (json!({"pairs": step}), "(a, b) => let c = [a, b];");
    let (scope, head) = match subject {
        Subject::Neighbours => pairs("orthogonal"),
        Subject::DiagonalNeighbours => pairs("diagonal"),
        Subject::King => pairs("king"),
        Subject::Knight => pairs("knight"),
        Subject::Blocks => (json!({"windows": [2, 2]}), "c =>"),
        _ => return rule.clone(),
    };
    let mut scoped = rule.clone();
    scoped["holds"] = format!("{head} {}", rule["holds"].as_str().unwrap_or_default()).into();
    scoped["scope"] = scope;
    scoped
}

/// `puzzle` has the rules of the houses and the clues. `None` if the board cannot have the rule.
pub fn of(
    statement: &Statement,
    all: &[Statement],
    clues: &[Clue],
    puzzle: &Puzzle,
) -> Option<Vec<Rule>> {
    let rules = &puzzle.rules;
    let everywhere = |op, step| Rule::Neighbours(Neighbours::new(op, step));
    // A typed negative spares the dots; one in words means what it says.
    let has_dots = clues
        .iter()
        .any(|clue| clue.figure.subject() == Subject::Dot);
    let spares_dots = statement.sentence.is_none() && has_dots;
    Some(vec![match (statement.subject, statement.demand) {
        (_, Demand::AllGiven) => {
            let denied = meanings(statement, all, clues).into_iter();
            return denied
                .map(|demand| negative(statement.subject, demand, clues, rules))
                .collect();
        }
        (_, Demand::Digits(lowest, highest)) => {
            let digits = puzzle.digit_set();
            return ([digits.lowest(), digits.highest()] == [lowest, highest]).then(Vec::new);
        }
        (_, Demand::SameDigits) => Rule::DistinctCount(DistinctCount {
            side: None,
            value: puzzle.board.cols as u32,
            cells: puzzle.cells().collect(),
        }),
        (Subject::Houses, _) => return Some(Vec::new()),
        (Subject::Knight, Demand::NotSum(sum)) => everywhere(PairOp::NotSum(sum), Step::Knight),
        (Subject::Knight, Demand::Distinct) => everywhere(PairOp::Different, Step::Knight),
        (Subject::DiagonalNeighbours, Demand::NotConsecutive) => {
            everywhere(PairOp::NotConsecutive, Step::Diagonal)
        }
        (Subject::DiagonalNeighbours, Demand::DifferenceAtLeast(gap)) => {
            everywhere(PairOp::DifferenceAtLeast(gap), Step::Diagonal)
        }
        (Subject::King | Subject::DiagonalNeighbours, Demand::Distinct) => {
            everywhere(PairOp::Different, Step::Diagonal)
        }
        (Subject::Knight, Demand::NotConsecutive) => {
            everywhere(PairOp::NotConsecutive, Step::Knight)
        }
        (Subject::King, Demand::NotConsecutive) => everywhere(PairOp::NotConsecutive, Step::King),
        (Subject::BoxPosition, Demand::Distinct) => return disjoint_groups(puzzle),
        (Subject::Blocks, Demand::Entropic) if puzzle.digits == 9 => {
            Rule::GlobalEntropy(GlobalEntropy)
        }
        (Subject::Neighbours, Demand::NotConsecutive) if spares_dots => {
            negative(Subject::Dot, Demand::Difference(1), clues, rules)?
        }
        (Subject::Neighbours, Demand::NotRatio(ratio)) if spares_dots => {
            negative(Subject::Dot, Demand::Ratio(ratio), clues, rules)?
        }
        (Subject::Neighbours, Demand::NotConsecutive) => {
            everywhere(PairOp::NotConsecutive, Step::Orthogonal)
        }
        (Subject::Neighbours, Demand::NotRatio(ratio)) => {
            everywhere(PairOp::NotRatio(ratio), Step::Orthogonal)
        }
        (Subject::Neighbours, Demand::NotSum(sum)) => {
            everywhere(PairOp::NotSum(sum), Step::Orthogonal)
        }
        (Subject::Neighbours, Demand::DifferenceAtLeast(gap)) => {
            everywhere(PairOp::DifferenceAtLeast(gap), Step::Orthogonal)
        }
        _ => return None,
    }])
}

fn disjoint_groups(puzzle: &Puzzle) -> Option<Vec<Rule>> {
    let [
        Grid {
            origin,
            shape: Some(shape),
        },
    ] = puzzle.grids()[..]
    else {
        return None;
    };
    let boxes = puzzle.grid_boxes(origin, shape);
    let group = |position: usize| {
        Rule::Region(Region {
            kind: RegionKind::Disjoint,
            cells: boxes.iter().map(|cells| cells[position]).collect(),
        })
    };
    Some((0..shape.area()).map(group).collect())
}

/// What the dots or letters mean that are said to be all given.
fn meanings(all_given: &Statement, all: &[Statement], clues: &[Clue]) -> Vec<Demand> {
    let is_meant = |colour: Option<ColourName>| {
        all_given.colour.is_none() || colour.is_none() || colour == all_given.colour
    };
    let stated = all
        .iter()
        .filter(|other| other.subject == all_given.subject && is_meant(other.colour));
    let (named, stated): (Vec<&Statement>, Vec<_>) = stated
        .filter(|other| other.demand != Demand::AllGiven)
        .partition(|other| other.demand == Demand::Usual);
    if !stated.is_empty() {
        return stated.iter().map(|other| other.demand).collect();
    }
    let is_drawn = |colour| {
        clues
            .iter()
            .any(|clue| clue.colour == colour && clue.figure.subject() == Subject::Dot)
    };
    let cells = [Cell::new(0); 2];
    let dot = |colour| {
        Clue::drawn(
            Figure::Dot {
                cells,
                label: String::new(),
            },
            colour,
        )
    };
    let colours = [Colour::WHITE, Colour::BLACK]
        .into_iter()
        .filter(|&colour| match all_given.colour {
            Some(name) => name.colour() == colour,
            None => !named.is_empty() || is_drawn(colour),
        });
    match all_given.subject {
        Subject::X => vec![Demand::Sum(10)],
        Subject::V => vec![Demand::Sum(5)],
        _ => colours
            .map(|colour| clue_rules::usual(&dot(colour)))
            .collect::<Option<Vec<_>>>()
            .filter(|usual| !usual.is_empty())
            .unwrap_or(vec![Demand::Usual]),
    }
}

/// Denies `demand` of all neighbours that have no clue of the subject's family between them.
fn negative(subject: Subject, demand: Demand, clues: &[Clue], rules: &[RuleEntry]) -> Option<Rule> {
    let marked = clues.iter().filter_map(|clue| match clue.figure {
        Figure::Dot { cells, .. } if subject == Subject::Dot => Some(cells),
        Figure::X(cells) | Figure::V(cells) if subject != Subject::Dot => Some(cells),
        _ => None,
    });
    let except: Vec<[Cell; 2]> = marked.collect();
    let is_standard = |pair: &[Cell; 2]| {
        rules.iter().any(|entry| matches!(&entry.rule, Rule::Edge(Edge { kind: EdgeKind::Kropki(_) | EdgeKind::Xv(_), cells }) if cells == pair))
    };
    let (standard, op) = match (subject, demand) {
        (Subject::Dot, Demand::Difference(1)) => (
            Some(NegativeOf::Kropki(Some(Dot::White))),
            PairOp::NotConsecutive,
        ),
        (Subject::Dot, Demand::Ratio(2)) => (
            Some(NegativeOf::Kropki(Some(Dot::Black))),
            PairOp::NotRatio(2),
        ),
        (Subject::X, Demand::Sum(10)) => {
            (Some(NegativeOf::Xv(Some(Letter::X))), PairOp::NotSum(10))
        }
        (Subject::V, Demand::Sum(5)) => (Some(NegativeOf::Xv(Some(Letter::V))), PairOp::NotSum(5)),
        (_, Demand::Difference(value)) => (None, PairOp::NotDifference(value)),
        (_, Demand::Ratio(value)) => (None, PairOp::NotRatio(value)),
        (_, Demand::Sum(sum)) => (None, PairOp::NotSum(sum)),
        _ => return None,
    };
    Some(match standard.filter(|_| except.iter().all(is_standard)) {
        Some(of) => Rule::Negative(Negative { of, area: None }),
        None => Rule::Neighbours(Neighbours {
            except,
            ..Neighbours::new(op, Step::Orthogonal)
        }),
    })
}

/// A typed negative adds nothing where the prose denies the same of all neighbours.
pub fn drop_restated_negatives(rules: &mut Vec<RuleEntry>) {
    for (of, op) in [
        (NegativeOf::Kropki(Some(Dot::White)), PairOp::NotConsecutive),
        (NegativeOf::Kropki(Some(Dot::Black)), PairOp::NotRatio(2)),
        (NegativeOf::Xv(Some(Letter::X)), PairOp::NotSum(10)),
        (NegativeOf::Xv(Some(Letter::V)), PairOp::NotSum(5)),
    ] {
        let everywhere = Rule::Neighbours(Neighbours::new(op, Step::Orthogonal));
        if rules.iter().any(|entry| entry.rule == everywhere) {
            rules.retain(|entry| entry.rule != Rule::Negative(Negative { of, area: None }));
        }
    }
}

/// The negatives of both dots, or of both letters, are one rule.
pub fn merge_negatives(rules: &mut Vec<RuleEntry>) {
    let dots = [Some(Dot::White), Some(Dot::Black), None].map(NegativeOf::Kropki);
    let letters = [Some(Letter::X), Some(Letter::V), None].map(NegativeOf::Xv);
    for family in [dots, letters] {
        let [first, second, both] =
            family.map(|of| RuleEntry::from(Rule::Negative(Negative { of, area: None })));
        if rules.contains(&first) && rules.contains(&second) {
            rules.retain(|rule| *rule != first && *rule != second);
            rules.push(both);
        }
    }
}
