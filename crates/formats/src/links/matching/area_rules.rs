//! The rules of marked or shaded cells.

use super::context::Context;
use crate::links::clues::components;
use crate::links::figure::diagonals;
use crate::links::statement::Demand;
use pencilmark_core::base::{Board, Cell, Digit, Digits};
use pencilmark_core::puzzle::{
    CellKind, CellMark, Clones, CountKind, DigitCount, DistinctCount, Fortress, FortressKind,
    PairOp, Region, RegionKind, Relation, Rule, SumClue, SumKind, sorted,
};

/// No rule if the cells are a row, column or box already.
pub fn region(cells: Vec<Cell>, context: &Context) -> Option<Rule> {
    let board = context.puzzle.board;
    let share = |index: fn(Board, Cell) -> usize| {
        cells
            .windows(2)
            .all(|pair| index(board, pair[0]) == index(board, pair[1]))
    };
    let is_house = share(Board::row)
        || share(Board::col)
        || context.boxes.iter().any(|house| sorted(house) == cells);
    let position = |cell: &Cell| {
        context
            .boxes
            .iter()
            .find_map(|house| house.iter().position(|member| member == cell))
    };
    let kind = match cells.first() {
        _ if cells.len() != board.rows => RegionKind::Extra,
        _ if diagonals(board).contains(&cells) => RegionKind::Diagonal,
        Some(first)
            if position(first).is_some()
                && cells.iter().all(|cell| position(cell) == position(first)) =>
        {
            RegionKind::Disjoint
        }
        _ => RegionKind::Extra,
    };
    (!is_house).then_some(Rule::Region(Region { kind, cells }))
}

/// With n in `indexer`, the nth of `cells` holds `value`.
pub fn indexing(indexer: Cell, cells: &[Cell], value: Digit, digits: Digit) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (index, &cell) in (1..=digits).zip(cells) {
        if cell != indexer {
            let pairs =
                (1..=digits).flat_map(|first| (1..=digits).map(move |second| [first, second]));
            rules.push(Rule::Relation(Relation {
                op: PairOp::Allowed(
                    pairs
                        .filter(|&[first, second]| first != index || second == value)
                        .collect(),
                ),
                pairs: vec![[indexer, cell]],
            }));
        } else if index != value {
            let kind = CellKind::Exclude(Digits::only(index));
            rules.push(Rule::Cell(CellMark {
                kind,
                cells: vec![cell],
            }));
        }
    }
    rules
}

pub fn marked(cells: Vec<Cell>, demand: Demand, context: &Context) -> Option<Vec<Rule>> {
    let board = context.puzzle.board;
    let pieces = || components(&cells, board, |_| true);
    Some(vec![match demand {
        Demand::Odd => Rule::Cell(CellMark {
            kind: CellKind::Odd,
            cells,
        }),
        Demand::Even => Rule::Cell(CellMark {
            kind: CellKind::Even,
            cells,
        }),
        Demand::CountsItself => Rule::Count(DigitCount {
            kind: CountKind::Circles,
            cells,
        }),
        Demand::Distinct | Demand::FullSet => {
            let regions = if cells.len() <= board.rows {
                vec![cells]
            } else {
                pieces()
            };
            let fits = |cells: &Vec<Cell>| {
                cells.len() == board.rows
                    || demand == Demand::Distinct && (2..board.rows).contains(&cells.len())
            };
            let all_fit = regions.iter().all(fits);
            return all_fit.then(|| {
                regions
                    .into_iter()
                    .filter_map(|cells| region(cells, context))
                    .collect()
            });
        }
        Demand::DistinctCount(value) => {
            let count = |cells| {
                Rule::DistinctCount(DistinctCount {
                    side: None,
                    value,
                    cells,
                })
            };
            return Some(pieces().into_iter().map(count).collect());
        }
        Demand::MagicSquare => {
            let squares: Vec<Vec<Rule>> = pieces()
                .iter()
                .map(|cells| magic_square(cells, context))
                .collect::<Option<_>>()?;
            return Some(squares.concat());
        }
        Demand::Clone => clones(pieces(), board)?,
        Demand::Greatest => Rule::Fortress(Fortress {
            kind: FortressKind::Maximum,
            cells,
        }),
        Demand::Least => Rule::Fortress(Fortress {
            kind: FortressKind::Minimum,
            cells,
        }),
        _ if context.puzzle.numbering.is_some() => return None,
        Demand::Index159 => return indexers(&cells, Demand::ColumnIndex, context),
        Demand::ColumnIndex | Demand::RowIndex | Demand::BoxIndex => {
            return indexers(&cells, demand, context);
        }
        _ => return None,
    }])
}

/// The digits 1 to 9 in a 3×3 whose rows, columns and diagonals have one total, which is 15.
pub fn magic_square(cells: &[Cell], context: &Context) -> Option<Vec<Rule>> {
    const LINES: [[usize; 3]; 8] = [
        [0, 1, 2],
        [3, 4, 5],
        [6, 7, 8],
        [0, 3, 6],
        [1, 4, 7],
        [2, 5, 8],
        [0, 4, 8],
        [2, 4, 6],
    ];
    let is_square = context.puzzle.board.offset(*cells.first()?, 2, 2).is_some()
        && context.puzzle.rectangle(cells[0], 3, 3) == cells;
    let sum = |line: [usize; 3]| {
        Rule::Sum(SumClue {
            kind: SumKind::Group,
            sum: 15,
            cells: line.map(|index| cells[index]).to_vec(),
        })
    };
    (is_square && context.puzzle.digits == 9).then(|| {
        LINES
            .map(sum)
            .into_iter()
            .chain(region(cells.to_vec(), context))
            .collect()
    })
}

/// The pieces must be copies of one another, unturned.
fn clones(regions: Vec<Vec<Cell>>, board: Board) -> Option<Rule> {
    let outline = |cells: &Vec<Cell>| {
        let offset = |&cell: &Cell| {
            (
                board.row(cell) - board.row(cells[0]),
                board.col(cell).wrapping_sub(board.col(cells[0])),
            )
        };
        Vec::from_iter(cells.iter().map(offset))
    };
    let are_copies = regions.len() > 1
        && regions
            .iter()
            .all(|cells| outline(cells) == outline(&regions[0]));
    are_copies.then_some(Rule::Clone(Clones { regions }))
}

/// Each cell's digit says where in its row, column or box the cell's own position stands.
fn indexers(cells: &[Cell], demand: Demand, context: &Context) -> Option<Vec<Rule>> {
    let (board, digits) = (context.puzzle.board, context.puzzle.digits);
    let mut rules: Vec<Rule> = Vec::new();
    for &cell in cells {
        let house: Vec<Cell> = match demand {
            Demand::ColumnIndex => (0..board.cols)
                .map(|col| board.cell(board.row(cell), col))
                .collect(),
            Demand::RowIndex => (0..board.rows)
                .map(|row| board.cell(row, board.col(cell)))
                .collect(),
            _ => sorted(
                context
                    .boxes
                    .iter()
                    .find(|house| house.contains(&cell) && house.len() == board.rows)?,
            ),
        };
        let position = house.iter().position(|&member| member == cell)?;
        for rule in indexing(cell, &house, position as Digit + 1, digits) {
            let same_operator = rules.iter_mut().find_map(|known| match (known, &rule) {
                (
                    Rule::Relation(Relation { op, pairs }),
                    Rule::Relation(Relation { op: new, .. }),
                ) if op == new => Some(pairs),
                _ => None,
            });
            match (same_operator, &rule) {
                (Some(known), Rule::Relation(Relation { pairs, .. })) => known.extend(pairs),
                _ => rules.push(rule),
            }
        }
    }
    Some(rules)
}
