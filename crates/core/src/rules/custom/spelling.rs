//! The cells that a name stands for, in words.

use crate::definition::Argument;
use crate::definition::prelude::*;

/// "r1c1", "[r1c1, r1c2]", a list of those, "all cells" or "the rows and the columns".
pub fn spelt(argument: &Argument, board: Board) -> String {
    let list = |cells: &Vec<Cell>| format!("[{}]", board.names(cells.iter().copied()).join(", "));
    match argument {
        Argument::Cell(cell) => board.name(*cell),
        Argument::List(cells) if cells.iter().copied().eq(board.positions()) => "all cells".into(),
        Argument::List(cells) => list(cells),
        Argument::Lists(lists) => tilings(lists, board)
            .unwrap_or_else(|| format!("[{}]", Vec::from_iter(lists.iter().map(list)).join(", "))),
    }
}

/// If the lists are rectangles in reading order, and those of each shape cover the board once.
fn tilings(lists: &[Vec<Cell>], board: Board) -> Option<String> {
    let mut covered = std::collections::BTreeMap::<_, Vec<Cell>>::new();
    for cells in lists {
        let shape = rectangle(cells, board)?;
        covered.entry(shape).or_default().extend(cells);
    }
    let name = |((height, width), mut cells): ((usize, usize), Vec<Cell>)| {
        cells.sort_unstable();
        cells
            .into_iter()
            .eq(board.positions())
            .then(|| match (height, width) {
                (1, _) if width == board.cols => "the rows".to_owned(),
                (_, 1) if height == board.rows => "the columns".to_owned(),
                _ => format!("the {height}x{width} boxes"),
            })
    };
    let names = Option::<Vec<String>>::from_iter(covered.into_iter().map(name))?;
    (!names.is_empty()).then(|| join_and(names))
}

/// Its height and width.
fn rectangle(cells: &[Cell], board: Board) -> Option<(usize, usize)> {
    let (first, last) = (*cells.first()?, *cells.last()?);
    let (rows, cols) = (
        board.row(first)..board.row(last) + 1,
        board.col(first)..board.col(last) + 1,
    );
    let shape = (rows.len(), cols.len());
    let all = rows.flat_map(|row| cols.clone().map(move |col| board.cell(row, col)));
    all.eq(cells.iter().copied()).then_some(shape)
}
