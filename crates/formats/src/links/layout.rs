//! The houses of a board: one grid, several that may overlap, or a rectangle.

use super::source::Source;
use pencilmark_core::base::{Board, Cell, CellSet, Digit, Digits, Error, Unread};
use pencilmark_core::puzzle::{Grid, HouseKind, HouseRule, Rule, sorted, standard_box};

/// Where the boxes make up several grids, the rest of the board is gaps.
pub(super) fn find_grids(source: &mut Source) -> Result<(), Error> {
    let board = source.board();
    let longest = board.rows.max(board.cols);
    let side = source.boxes.first().map_or(0, Vec::len);
    let covered: CellSet = source.boxes.iter().flatten().collect();
    let is_tiling = source.boxes.iter().all(|cells| cells.len() == side)
        && covered.len() == side * source.boxes.len();
    if is_tiling && (4..longest.min(usize::from(Digits::MAX) + 1)).contains(&side) {
        let origins = origins(board, &source.boxes, side);
        let squares = origins
            .iter()
            .flat_map(|&origin| source.puzzle.rectangle(origin, side, side));
        if squares.collect::<CellSet>() == covered {
            source.grids = origins;
            source.puzzle.digits = side as Digit;
            source.puzzle.gaps = board
                .positions()
                .filter(|&cell| !covered.contains(cell))
                .collect();
            return Ok(());
        }
    }
    if longest > Digits::MAX.into() {
        let Board { rows, cols } = board;
        let message = format!("the board is {rows} × {cols}, too large to be one grid");
        return Err(Error::unread(message, Unread::default()));
    }
    Ok(())
}

/// The first cells of the squares that consist of whole boxes.
fn origins(board: Board, boxes: &[Vec<Cell>], side: usize) -> Vec<Cell> {
    let is_grid = |&origin: &Cell| {
        let is_inside = |&cell: &Cell| {
            board.row(cell).wrapping_sub(board.row(origin)) < side
                && board.col(cell).wrapping_sub(board.col(origin)) < side
        };
        boxes
            .iter()
            .filter(|cells| cells.iter().all(is_inside))
            .count()
            == side
    };
    let firsts = boxes.iter().filter_map(|cells| cells.iter().min().copied());
    sorted(&Vec::from_iter(firsts.filter(is_grid)))
}

/// The rows and columns, and the source's boxes. Normal sudoku rules bring their own if it has none.
pub(super) fn houses(source: &Source, is_normal: bool) -> Vec<Rule> {
    let (puzzle, board) = (&source.puzzle, source.board());
    let mut boxes: Vec<Vec<Cell>> = source.boxes.iter().map(|cells| sorted(cells)).collect();
    boxes.sort_unstable();
    // A region around the whole board, or around a single cell, is only a border.
    boxes.retain(|cells| cells.len() > 1 && cells.len() < board.area());
    let origins = match &source.grids[..] {
        [] if board == Board::square(puzzle.digits.into()) => &[Cell::new(0)],
        origins => origins,
    };
    let grid = |shape| move |&origin| Rule::Grid(Grid { origin, shape });
    if let Some(shape) = standard_box(puzzle.digits).filter(|_| !origins.is_empty()) {
        let usual = origins
            .iter()
            .flat_map(|&origin| puzzle.grid_boxes(origin, shape));
        let mut usual = Vec::from_iter(usual);
        usual.sort_unstable();
        usual.dedup();
        if usual == boxes || boxes.is_empty() && is_normal {
            return origins.iter().map(grid(Some(shape))).collect();
        }
    }
    let house = |kind, cells| Rule::House(HouseRule { kind, cells });
    let mut rules = Vec::from_iter(origins.iter().map(grid(None)));
    if origins.is_empty() {
        let row = |row| puzzle.rectangle(board.cell(row, 0), 1, board.cols);
        let column = |col| puzzle.rectangle(board.cell(0, col), board.rows, 1);
        rules.extend((0..board.rows).map(|index| house(HouseKind::Row, row(index))));
        rules.extend((0..board.cols).map(|index| house(HouseKind::Column, column(index))));
    }
    rules.extend(boxes.into_iter().map(|cells| house(HouseKind::Box, cells)));
    rules
}
