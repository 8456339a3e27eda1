//! The game ids of Solo, in Simon Tatham's Portable Puzzle Collection: `3x3:9a7a6b…`.

use std::iter::repeat_n;

use crate::parts;
use pencilmark_core::base::{Cell, Digit, Error};
use pencilmark_core::puzzle::{BoxShape, Cage, Placement, Puzzle, RegionKind, Rule, require};

/// What stands before the colon.
struct Kind {
    /// A jigsaw's is one cell high.
    shape: BoxShape,
    has_diagonals: bool,
    is_killer: bool,
}

/// An id with a random seed after `#` counts too, so that its refusal can say why.
pub(super) fn recognises(word: &str) -> bool {
    let is_symbol = |byte: u8| byte.is_ascii_alphanumeric() || b"_,".contains(&byte);
    word.split_once([':', '#']).is_some_and(|(head, rest)| {
        // `9x9:` may as well label a classic string.
        let has_runs = rest.contains(char::is_lowercase) || word.contains('#');
        kind(head).is_some() && has_runs && rest.bytes().all(is_symbol)
    })
}

pub(super) fn read(id: &str) -> Result<Puzzle, Error> {
    let id = id.split_once(':');
    let Some((kind, description)) = id.and_then(|(head, rest)| Some((kind(head)?, rest))) else {
        return Err(Error::not_supported(
            "this is a random seed of Solo; send the game id, which has ':' in place of '#'",
        ));
    };
    let side = kind.shape.area();
    let mut fields = description.split(',');
    let mut field = || fields.next().unwrap_or_default();
    let givens = numbers(field(), side)?;
    require!(
        givens.iter().all(|&digit| digit as usize <= side),
        "the Solo id has a digit above {side}"
    );
    let givens = givens.into_iter().map(|digit| digit as Digit).collect();
    let mut puzzle = Puzzle::classic(kind.shape, givens);
    if kind.shape.height == 1 {
        parts::set_boxes(&mut puzzle, &pieces(field(), side)?)?;
    }
    if kind.has_diagonals {
        parts::add_regions(&mut puzzle, Placement::X, RegionKind::Diagonal);
    }
    if kind.is_killer {
        add_cages(
            &mut puzzle,
            &pieces(field(), side)?,
            &numbers(field(), side)?,
        );
    }
    require!(
        fields.next().is_none(),
        "the Solo id has more parts than its kind of puzzle"
    );
    Ok(puzzle)
}

/// `2x3`, `9j`, `3x3x` or `3x3k`, perhaps with a symmetry and a difficulty after it.
fn kind(head: &str) -> Option<Kind> {
    let leading_number = |text: &str| {
        let rest = text.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
        let number: u8 = text[..text.len() - rest.len()].parse().ok()?;
        Some((usize::from(number), rest.to_owned()))
    };
    let (first, rest) = leading_number(head)?;
    let (second, flags) = match rest.strip_prefix('x').and_then(leading_number) {
        Some(second) => second,
        None => rest.contains('j').then_some((1, rest))?,
    };
    let (height, width) = match flags.contains('j') {
        true => (1, first * second),
        false => (first, second),
    };
    let is_flag = |flag| "jxkrmadtbieu248".contains(flag);
    let is_known = width > 1 && (4..=25).contains(&(height * width)) && flags.chars().all(is_flag);
    is_known.then(|| Kind {
        shape: BoxShape { height, width },
        has_diagonals: flags.contains('x'),
        is_killer: flags.contains('k'),
    })
}

/// A number for each cell. `a` to `z` are 1 to 26 blanks, and `_` parts two numbers.
fn numbers(text: &str, side: usize) -> Result<Vec<u32>, Error> {
    let mut cells = Vec::new();
    for piece in text.split_inclusive(|symbol: char| !symbol.is_ascii_digit()) {
        let number = piece.trim_end_matches(|symbol: char| !symbol.is_ascii_digit());
        if !number.is_empty() {
            cells.push(number.parse::<u16>().unwrap_or(u16::MAX).into());
        }
        cells.extend(repeat_n(0, piece.bytes().last().map_or(0, run_length)));
    }
    require!(
        cells.len() == side * side,
        "the Solo id holds {} cells instead of {}",
        cells.len(),
        side * side
    );
    Ok(cells)
}

fn run_length(symbol: u8) -> usize {
    match symbol {
        b'a'..=b'z' => usize::from(symbol - b'a') + 1,
        _ => 0,
    }
}

/// For each cell, the first cell of its box or cage. The text goes along the edges between cells,
/// those within rows and then those within columns. Each symbol is a run of open edges and a
/// wall, but `z` is 25 open edges alone. One more wall ends it.
fn pieces(text: &str, side: usize) -> Result<Vec<usize>, Error> {
    let run = |symbol: u8| {
        let open = repeat_n(true, run_length(symbol).min(25));
        open.chain((symbol != b'z').then_some(false))
    };
    let places = || (0..side).flat_map(|line| (1..side).map(move |step| (line, step)));
    let in_rows = places().map(|(row, col)| [row * side + col - 1, row * side + col]);
    let in_columns = places().map(|(col, row)| [(row - 1) * side + col, row * side + col]);
    require!(
        text.bytes().flat_map(run).count() == 2 * side * (side - 1) + 1,
        "the borders in the Solo id do not fit its grid"
    );
    let mut firsts = Vec::from_iter(0..side * side);
    let edges = in_rows.chain(in_columns).zip(text.bytes().flat_map(run));
    for (cells, _) in edges.filter(|&(_, is_open)| is_open) {
        let joined = cells.map(|cell| firsts[cell]);
        for first in firsts.iter_mut().filter(|first| joined.contains(first)) {
            *first = joined[0].min(joined[1]);
        }
    }
    Ok(firsts)
}

fn add_cages(puzzle: &mut Puzzle, firsts: &[usize], totals: &[u32]) {
    for first in (0..firsts.len()).filter(|&cell| firsts[cell] == cell) {
        let members = || (first..firsts.len()).filter(|&cell| firsts[cell] == first);
        puzzle.add_rule(Rule::Cage(Cage {
            sum: members().map(|cell| totals[cell]).find(|&total| total > 0),
            cells: members().map(Cell::new).collect(),
        }));
    }
}
