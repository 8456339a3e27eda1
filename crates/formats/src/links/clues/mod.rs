//! The first stage: shapes become clues on cells, edges and corners.

mod marks;
mod paths;
mod strokes;
mod walls;

use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;

pub(super) use paths::networks;
pub(super) use walls::components;

use super::figure::{Clue, Figure};
use super::source::Source;
use super::statement::Demand;

/// Turns the source's drawing into clues, of a usual kind or not.
///
/// A disc at the end of a line is a bulb only if the puzzle may have thermometers.
pub(super) fn find(source: &mut Source, may_have_thermos: bool) {
    let drawing = take(&mut source.drawing);
    let strokes = walls::remove_from(drawing.strokes, source);
    let mut marks = marks::sort(drawing.marks, source);
    strokes::read(strokes, &mut marks, may_have_thermos, source);
    marks.finish(source);
    merge_marked(&mut source.clues);
    merge_rays(&mut source.clues);
    // The gaps between grids are often painted over.
    let gaps = &source.puzzle.gaps;
    source.clues.retain(|clue| match &clue.figure {
        Figure::Marked(_, cells) => !cells.iter().all(|&cell| gaps.contains(cell)),
        _ => true,
    });
}

/// The small arrows of one cell are one clue.
fn merge_rays(clues: &mut Vec<Clue>) {
    let mut merged = BTreeMap::<_, BTreeSet<_>>::new();
    clues.retain(|clue| {
        let Figure::Rays { cell, steps } = &clue.figure else {
            return true;
        };
        merged
            .entry((*cell, clue.colour))
            .or_default()
            .extend(steps.clone());
        false
    });
    for ((cell, colour), steps) in merged {
        let steps = Vec::from_iter(steps);
        clues.push(Clue::drawn(Figure::Rays { cell, steps }, colour));
    }
}

/// Cells that are marked alike are one clue, since a rule may count or compare them.
fn merge_marked(clues: &mut Vec<Clue>) {
    for clue in take(clues) {
        let stands_alone = matches!(clue.typed[..], [Demand::Distinct | Demand::CountsItself]);
        let alike = clues
            .iter_mut()
            .find_map(|other| match (&mut other.figure, &clue.figure) {
                (Figure::Marked(kind, cells), Figure::Marked(shape, _))
                    if kind == shape
                        && other.colour == clue.colour
                        && other.typed == clue.typed =>
                {
                    Some(cells)
                }
                _ => None,
            });
        match alike {
            Some(cells) if !stands_alone => cells.extend(clue.figure.cells()),
            _ => clues.push(clue),
        }
    }
    for clue in clues {
        if let Figure::Marked(_, cells) = &mut clue.figure {
            cells.sort_unstable();
            cells.dedup();
        }
    }
}
