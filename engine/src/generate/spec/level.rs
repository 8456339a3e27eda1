//! The five built-in levels. Each is a range of minutes, and the ranges lie apart, so that a
//! level takes longer than the one before whatever the seed.

use super::{Amount, Interval, Template};
use pencilmark_core::puzzle::{Puzzle, Rule};
use pencilmark_logic::Band::{self, Easy, Expert, Hard, Medium, VeryEasy, VeryHard};

pub(super) const LEVELS: usize = 5;

/// The quickest puzzle of a level takes this many times as long as the slowest of the last.
const GAP: f64 = 1.2;

/// The slowest puzzle of the last level takes this many times as long as its quickest.
const LAST_WIDTH: f64 = 1.5;

/// The levels of one family of variants.
struct Scale {
    /// For some numbers of digits, the minutes at which the first and the last level start. They
    /// are set where every variant of the family is soon found.
    sizes: &'static [(f64, [f64; 2])],
    bands: [Band; LEVELS],
}

const HOUSES_ONLY: Scale = Scale {
    sizes: &[
        (4.0, [0.2, 0.6]),
        (6.0, [0.7, 4.0]),
        (9.0, [2.2, 19.0]),
        (16.0, [11.0, 60.0]),
        (25.0, [40.0, 180.0]),
    ],
    bands: [VeryEasy, Easy, Medium, Hard, Expert],
};

const WITH_CLUES: Scale = Scale {
    sizes: &[
        (4.0, [1.0, 3.0]),
        (6.0, [2.5, 9.0]),
        (9.0, [7.0, 28.0]),
        (16.0, [20.0, 70.0]),
        (25.0, [60.0, 200.0]),
    ],
    bands: [Easy, Easy, Medium, Hard, Expert],
};

const KILLERS: Scale = Scale {
    sizes: &[
        (4.0, [1.0, 3.0]),
        (6.0, [2.5, 9.0]),
        (9.0, [10.0, 31.0]),
        (10.0, [9.0, 35.0]),
        (16.0, [20.0, 70.0]),
        (25.0, [60.0, 200.0]),
    ],
    bands: [VeryEasy, Easy, Medium, Hard, VeryHard],
};

/// The minutes of a level, and its highest band. `number` counts from 1.
pub(super) fn built_in(number: usize, frame: &Puzzle, templates: &[Template]) -> (Interval, Band) {
    let is_house = |rule: &Rule| rule.is_basic() || matches!(rule, Rule::Region(_));
    let scale = match templates {
        [] if frame.rules().all(is_house) => HOUSES_ONLY,
        [only] if only.amount == Amount::Tile => KILLERS,
        _ => WITH_CLUES,
    };
    let (digits, cells) = (f64::from(frame.digits), frame.cells().count());
    let grids = cells as f64 / (digits * digits);
    let [first, last] = scale.at(digits).map(|minutes| minutes * grids);
    let start = |number: usize| {
        let minutes = between(first, last, (number - 1) as f64 / (LEVELS - 1) as f64);
        (minutes * 10.0).round() / 10.0
    };
    // Harder techniques take too long to try on a large board.
    let highest = match cells {
        ..=100 => Expert,
        101..=400 => Medium,
        _ => Easy,
    };
    let max = match number {
        LEVELS => last * LAST_WIDTH,
        _ => (start(number + 1) / GAP).max(start(number)),
    };
    let min = start(number);
    (Interval { min, max }, scale.bands[number - 1].min(highest))
}

impl Scale {
    fn at(&self, digits: f64) -> [f64; 2] {
        let above = self.sizes.partition_point(|&(size, _)| size < digits);
        let above = above.clamp(1, self.sizes.len() - 1);
        let ((small, low), (large, high)) = (self.sizes[above - 1], self.sizes[above]);
        let share = libm::log(digits / small) / libm::log(large / small);
        [0, 1].map(|end| between(low[end], high[end], share))
    }
}

/// The number that lies `share` of the way from `low` to `high`, by ratio.
fn between(low: f64, high: f64, share: f64) -> f64 {
    low * libm::pow(high / low, share)
}
