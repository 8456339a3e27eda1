//! The five built-in levels. Each is a range of minutes, and the ranges lie apart, so that a
//! level takes longer than the one before whatever the seed.

use super::{Amount, Interval, Kind, Outside, Template};
use pencilmark_core::puzzle::{LineKind, Puzzle, Rule};
use pencilmark_logic::Band::{self, Easy, Expert, Hard, Medium, VeryEasy, VeryHard};

pub(super) const LEVELS: usize = 5;

/// The quickest puzzle of a level takes this many times as long as the slowest of the last.
const GAP: f64 = 1.151;

/// The slowest puzzle of the last level takes this many times as long as its quickest.
const LAST_WIDTH: f64 = 1.5;

/// The levels of one family of variants.
struct Scale {
    /// For some numbers of digits, the minutes at which each level starts. They are set where
    /// every variant of the family is soon found; the sizes between are interpolated.
    starts: &'static [(f64, [f64; LEVELS])],
    /// The highest of each level.
    bands: [Band; LEVELS],
}

const HOUSES_ONLY: Scale = Scale {
    starts: &[
        // No 4×4 classic that passes the checks has any other time.
        (4.0, [0.4, 0.5, 0.6, 0.7, 0.7]),
        (6.0, [0.9, 1.4, 2.1, 3.1, 4.6]),
        (9.0, [2.2, 4.0, 7.0, 12.0, 19.0]),
        (12.0, [5.0, 8.0, 12.5, 19.0, 29.0]),
        (16.0, [11.0, 17.0, 26.0, 39.0, 58.0]),
        (25.0, [40.0, 57.0, 81.0, 115.0, 165.0]),
    ],
    bands: [VeryEasy, Easy, Medium, Hard, Expert],
};

/// Symmetric givens leave a 4×4 classic only three times.
const SYMMETRIC_4X4: Scale = Scale {
    starts: &[(4.0, [0.4, 0.4, 0.5, 0.6, 0.6])],
    ..HOUSES_ONLY
};

const WITH_CLUES: Scale = Scale {
    starts: &[
        (4.0, [1.8, 2.2, 2.9, 3.5, 4.1]),
        (6.0, [2.4, 3.7, 5.3, 6.9, 8.4]),
        (9.0, [7.0, 10.0, 14.0, 19.0, 25.0]),
        (12.0, [11.0, 14.0, 18.0, 23.0, 29.0]),
        (16.0, [19.0, 24.0, 31.0, 39.0, 50.0]),
        (25.0, [55.0, 70.0, 90.0, 115.0, 145.0]),
    ],
    bands: [Easy, Easy, Medium, Hard, Expert],
};

/// These clues take a step of their own however many digits are given, so they start slower.
const WITH_SLOW_CLUES: Scale = Scale {
    starts: &[
        (4.0, [2.8, 3.1, 3.4, 3.7, 4.1]),
        (6.0, [3.8, 4.9, 5.7, 6.7, 7.8]),
        (9.0, [8.0, 11.0, 14.5, 19.0, 24.0]),
        (12.0, [12.0, 15.0, 18.5, 23.0, 29.0]),
        (16.0, [19.0, 24.0, 31.0, 39.0, 50.0]),
        (25.0, [55.0, 70.0, 90.0, 115.0, 145.0]),
    ],
    ..WITH_CLUES
};

/// A 9×9 killer, which can do without givens at every level.
const KILLER: Scale = Scale {
    starts: &[(9.0, [9.5, 13.5, 18.0, 24.0, 31.0])],
    bands: [VeryEasy, Easy, Medium, Hard, VeryHard],
};

/// The minutes of a level, and its highest band. `number` counts from 1.
pub(super) fn built_in(
    number: usize,
    frame: &Puzzle,
    templates: &[Template],
    is_symmetric: bool,
) -> (Interval, Band) {
    let (digits, cells) = (f64::from(frame.digits), frame.cells().count());
    let is_house = |rule: &Rule| rule.is_basic() || matches!(rule, Rule::Region(_));
    let scale = match templates {
        [] if frame.rules().all(is_house) && cells == 16 && is_symmetric => SYMMETRIC_4X4,
        [] if frame.rules().all(is_house) => HOUSES_ONLY,
        [only] if only.amount == Amount::Tile && (frame.digits, cells) == (9, 81) => KILLER,
        _ if templates.iter().any(is_slow) => WITH_SLOW_CLUES,
        _ => WITH_CLUES,
    };
    let grids = cells as f64 / (digits * digits);
    let starts = scale
        .at(digits)
        .map(|minutes| (minutes * grids * 10.0).round() / 10.0);
    let min = starts[number - 1];
    let max = starts
        .get(number)
        .map_or(min * LAST_WIDTH, |next| (next / GAP).max(min));
    // Harder techniques take too long to try on a large board.
    let highest = match cells {
        ..=100 => Expert,
        101..=200 => Medium,
        _ => Easy,
    };
    (Interval { min, max }, scale.bands[number - 1].min(highest))
}

fn is_slow(template: &Template) -> bool {
    matches!(
        template.kind,
        Kind::Edge(_)
            | Kind::Greater
            | Kind::Line(LineKind::Whisper(_), _)
            | Kind::Outside(Outside::Sandwich)
    )
}

impl Scale {
    /// Between two sizes, and beyond the ends, minutes grow as a power of the digits.
    fn at(&self, digits: f64) -> [f64; LEVELS] {
        let mut pairs = self.starts.array_windows();
        let pair = pairs.clone().find(|[_, (size, _)]| digits <= *size);
        let Some([(small, low), (large, high)]) = pair.or(pairs.next_back()) else {
            return self.starts[0].1;
        };
        let share = libm::log(digits / small) / libm::log(large / small);
        std::array::from_fn(|level| low[level] * libm::pow(high[level] / low[level], share))
    }
}
