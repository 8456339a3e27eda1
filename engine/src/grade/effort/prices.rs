//! What the work of a solve costs. One unit is a search of a whole empty 9×9 grid for the one
//! box single on offer.

use super::moves::{Move, Notes};
use super::parameters::{Fitted, Priors};
use super::work::{Look, Work};

const CLASSIC_CELLS: f64 = 81.0;
const CLASSIC_DIGITS: f64 = 9.0;

/// How sharply the difficulty scale bends from flat to logarithmic.
const BEND: f64 = 3.0;
/// The difficulty of a puzzle that takes no searching at all.
const LEAST_DIFFICULTY: f64 = 0.15;

fn in_grids(cells: usize) -> f64 {
    cells as f64 / CLASSIC_CELLS
}

/// Prices a search for a single: the more to scan and the fewer to find, the dearer.
pub(super) fn look_price(work: &Work, fitted: &Fitted, priors: &Priors) -> impl Fn(&Look) -> f64 {
    let guided = work.moves.iter().filter(|step| step.rules > 0).count();
    let guidance = (guided as f64 / work.blanks.max(1) as f64).min(1.0);
    let luck = fitted.stray_luck * in_grids(work.cells) + priors.clue_guidance * guidance;
    let (line_single, naked_single) = (fitted.line_single, fitted.naked_single);
    let share = 1.0 / (CLASSIC_CELLS * work.playouts as f64);
    move |look| {
        let [boxes, lines, naked] = look.offer.map(f64::from);
        share * f64::from(look.empty) / (luck + boxes + line_single * lines + naked_single * naked)
    }
}

/// The mean over the playouts of all their searches for singles.
pub(super) fn searching(work: &Work, fitted: &Fitted, priors: &Priors) -> f64 {
    work.looks
        .iter()
        .map(look_price(work, fitted, priors))
        .sum()
}

/// A step costs the square of the things that it joins, since any two of them must be held
/// together, for each case. It gets cheaper as the grid fills and as the technique is repeated.
pub(super) fn move_price(step: &Move, priors: &Priors) -> f64 {
    let sizes = &priors.sizes;
    let size = step.cells as f64
        + sizes.digit * step.digits as f64
        + sizes.house * step.houses as f64
        + sizes.rule * step.rules as f64
        + sizes.link * step.links as f64
        + sizes.addend * step.addends as f64;
    let levelled = |count: f64| count / (1.0 + count / priors.largest_size);
    let (size, cases) = (levelled(size), 1.0 + levelled(step.cases as f64 - 1.0));
    priors.pattern * size * size * cases * (in_grids(step.empty) / step.uses as f64).sqrt()
}

/// Every step but the plain singles, and the notes that they need, which are written once.
pub(super) fn patterns(work: &Work, priors: &Priors) -> f64 {
    let notes = work.moves.iter().map(|step| {
        let price = match step.notes {
            Notes::None => 0.0,
            Notes::Some => priors.some_notes,
            Notes::All => priors.all_notes,
        };
        price * in_grids(step.empty)
    });
    let steps = work.moves.iter().map(|step| move_price(step, priors));
    notes.fold(0.0, f64::max) + steps.sum::<f64>()
}

/// The logarithm of the effort per cell. Short houses are taken in at a glance, and count less.
pub(super) fn difficulty(work: &Work, effort: f64, priors: &Priors) -> f64 {
    let glance = (work.digits as f64 / CLASSIC_DIGITS).min(1.0);
    let density = glance * effort / in_grids(work.cells) / priors.scale_knee;
    LEAST_DIFFICULTY + priors.scale_slope / BEND * libm::log1p(libm::pow(density, BEND))
}

pub(super) fn minutes(
    work: &Work,
    searching: f64,
    patterns: f64,
    fitted: &Fitted,
    priors: &Priors,
) -> f64 {
    let effort = searching + fitted.entry * work.blanks as f64 + fitted.pattern_time * patterns;
    let grids = in_grids(work.cells);
    let reading = if work.has_only_houses {
        0.0
    } else {
        priors.reading_rules
    };
    fitted.minutes * (reading + grids * libm::pow(effort / grids, fitted.growth))
}
