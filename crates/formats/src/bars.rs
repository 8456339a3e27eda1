//! What a grid's bars and rulers say: where its empty cells are, and the shape of its boxes.

use std::collections::BTreeMap;

use crate::symbols::{is_bar, is_spacer, number, shape_of_side};
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{BoxShape, require};

/// Whether the line only draws a border.
pub(super) fn is_ruler(line: &str) -> bool {
    let is_stroke = |symbol| "-+=─━═—┄┈╌".contains(symbol);
    let is_joint = |symbol| matches!(symbol, '*' | '.' | ':' | '\'' | '\u{2500}'..='\u{257f}');
    line.contains(is_stroke)
        && line
            .chars()
            .all(|symbol| is_stroke(symbol) || is_joint(symbol) || is_spacer(symbol))
}

/// The cells of a row that may leave its blanks empty, as tables and drawings do.
pub(super) fn cells(line: &str) -> Option<Vec<&str>> {
    line.find(is_bar)?;
    let fields = Vec::from_iter(line.split(is_bar));
    let last = fields.len() - 1;
    let is_framed = fields[0].trim().is_empty() && fields[last].trim().is_empty();
    let mut framed = fields
        .get(1..last)
        .filter(|_| is_framed)
        .unwrap_or(&[])
        .to_vec();
    // Among padded cells, `||` is one heavy bar.
    if framed.iter().any(|field| field.starts_with(' ')) {
        framed.retain(|field| !field.is_empty());
    }
    let in_boxes = || {
        [2, 3]
            .into_iter()
            .filter_map(|pitch| at_fixed_places(&framed, pitch))
    };
    let as_square = in_boxes().find(|cells| cells.len() == framed.len().pow(2));
    (as_square.or_else(|| in_boxes().next()))
        .or_else(|| one_in_each(&framed))
        .or_else(|| one_in_each(&fields))
}

fn one_in_each<'a>(fields: &[&'a str]) -> Option<Vec<&'a str>> {
    let cell = |field: &&'a str| {
        let cell = field.trim();
        let bold = cell
            .strip_prefix("**")
            .and_then(|cell| cell.strip_suffix("**"));
        bold.or(Some(cell)).filter(|cell| number(cell).is_some())
    };
    shape_of_side(fields.len())?;
    fields.iter().map(cell).collect()
}

/// Boxes such as `| 5   3 |`, in which each cell takes `pitch` characters and a blank is a space.
fn at_fixed_places<'a>(boxes: &[&'a str], pitch: usize) -> Option<Vec<&'a str>> {
    let length = boxes.first()?.len();
    let width = length / pitch;
    let side = shape_of_side(boxes.len() * width)?.area();
    if boxes.len() < 2 || width < 2 || boxes.len() > width.max(3) {
        return None;
    }
    // Beside a written blank, a gap is a missing cell. A large grid may count from 0.
    let is_cell =
        |cell: &&str| cell.is_empty() || number(cell) > Some(0) || *cell == "0" && side > 9;
    let mut cells = Vec::new();
    for text in boxes {
        if text.len() != length || !text.get(width * pitch..)?.trim().is_empty() {
            return None;
        }
        for start in (0..width).map(|place| place * pitch) {
            let cell = text.get(start..start + pitch)?.strip_prefix(' ')?;
            cells.push(Some(cell.trim()).filter(is_cell)?);
        }
    }
    let written = cells.iter().filter(|cell| !cell.is_empty()).count();
    (written != boxes.len().pow(2)).then_some(cells)
}

/// The boxes that the grid shows, or else the `standard` ones. `text` has the rulers.
pub(super) fn box_shape(rows: &[&str], text: &str, standard: BoxShape) -> Result<BoxShape, Error> {
    let side = standard.area();
    let mut rows_by_cuts: BTreeMap<Vec<usize>, usize> = BTreeMap::new();
    for cuts in rows.iter().filter_map(|row| cuts_in_row(row, side)) {
        *rows_by_cuts.entry(cuts).or_default() += 1;
    }
    let usual = rows_by_cuts.iter().find(|(_, rows)| **rows * 2 > side);
    require!(
        usual.is_some() || rows_by_cuts.len() <= 2 || !rows.iter().any(|row| row.contains(is_bar)),
        "the bars stand in different places from row to row, as in a jigsaw; a text grid can \
         only have regular boxes"
    );
    let width = usual.and_then(|(cuts, _)| period(cuts, side));
    let height = period(&cuts_between_rows(text, side), side);
    let (height, width) = match (height, width) {
        _ if standard.height == standard.width => return Ok(standard),
        (None, None) => return Ok(standard),
        (Some(height), None) => (height, side / height),
        (None, Some(width)) => (side / width, width),
        (Some(height), Some(width)) => (height, width),
    };
    require!(
        height * width == side,
        "the rulers show boxes {height} high and {width} wide, but a box must have {side} cells"
    );
    Ok(BoxShape { height, width })
}

/// How many cells stand before each border of a box. Without bars, wider spaces mark them.
fn cuts_in_row(row: &str, side: usize) -> Option<Vec<usize>> {
    let row = row.split('#').next()?;
    let row = row.trim().trim_matches(is_bar);
    let has_bars = row.contains(is_bar);
    let is_border = |symbol: char| {
        if has_bars {
            is_bar(symbol)
        } else {
            symbol == ' '
        }
    };
    let pieces = Vec::from_iter(row.split(is_border).filter(|piece| !piece.is_empty()));
    let symbols = |piece: &str| piece.chars().filter(|&symbol| !is_spacer(symbol)).count();
    if pieces.len() == side && (has_bars || symbols(row) == side) {
        let borders = row.split(|symbol| !is_border(symbol));
        let borders = Vec::from_iter(borders.filter(|border| !border.is_empty()));
        return Some(heavy_ones(&borders));
    }
    let words = |piece: &str| piece.split_whitespace().count();
    let by_length = |piece: &str| match piece.len() == pieces[0].len() && piece.len() > 4 {
        true => side / pieces.len(),
        false => 0,
    };
    let counters: [&dyn Fn(&str) -> usize; 3] = [&words, &symbols, &by_length];
    counters.into_iter().find_map(|count| {
        let mut cuts = Vec::from_iter(pieces.iter().scan(0, |cells, piece| {
            *cells += count(piece);
            Some(*cells)
        }));
        (cuts.pop() == Some(side)).then_some(cuts)
    })
}

fn cuts_between_rows(text: &str, side: usize) -> Vec<usize> {
    let (mut borders, mut border) = (Vec::new(), String::new());
    for line in text.lines().map(str::trim) {
        if line.is_empty() || is_ruler(line) {
            border.extend([line, "\n"]);
        } else {
            borders.push(std::mem::take(&mut border));
        }
    }
    // Each row has one above it, and so may a line of labels.
    let inner = borders
        .len()
        .checked_sub(side - 1)
        .filter(|above| *above <= 2);
    inner.map_or_else(Vec::new, |above| heavy_ones(&borders[above..]))
}

/// The places, from 1, of the borders that differ from the first, which lies within a box.
fn heavy_ones(borders: &[impl PartialEq]) -> Vec<usize> {
    Vec::from_iter((1..=borders.len()).filter(|place| borders[place - 1] != borders[0]))
}

/// The step of cuts that divide `side` evenly.
fn period(cuts: &[usize], side: usize) -> Option<usize> {
    let step = *cuts.first().filter(|&&step| step > 1)?;
    let is_even = cuts.iter().copied().eq((step..side).step_by(step));
    (is_even && side.is_multiple_of(step)).then_some(step)
}
