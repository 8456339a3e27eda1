//! Measured against predicted times, as an SVG.

use std::collections::BTreeSet;

use super::accuracy::Outcome;

const SIDE: f64 = 400.0;
const LEFT: f64 = 56.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = TOP + SIDE;
const RIGHT: f64 = LEFT + SIDE;

/// Both axes, which run over the same powers of two.
struct Axis {
    lowest: i32,
    highest: i32,
}

impl Axis {
    fn around(minutes: impl Iterator<Item = f64> + Clone) -> Self {
        let powers = minutes.map(|minutes| minutes.log2().clamp(-4.0, 12.0));
        let lowest = powers.clone().fold(f64::MAX, f64::min).floor() as i32;
        let highest = powers.fold(f64::MIN, f64::max).floor() as i32 + 1;
        Self { lowest, highest }
    }

    /// In pixels from the origin.
    fn offset(&self, minutes: f64) -> f64 {
        let share =
            (minutes.log2() - f64::from(self.lowest)) / f64::from(self.highest - self.lowest);
        (share.clamp(0.0, 1.0) * SIDE).round()
    }

    fn tick(&self, power: i32) -> String {
        let minutes = f64::from(power).exp2();
        let (x, y) = (LEFT + self.offset(minutes), BOTTOM - self.offset(minutes));
        let (beside, below) = (LEFT - 8.0, BOTTOM + 18.0);
        format!(
            r##"<path d="M{x} {TOP}V{BOTTOM}M{LEFT} {y}H{RIGHT}" stroke="#ddd"/>
<text x="{x}" y="{below}">{minutes}</text>
<text x="{beside}" y="{y}" dy="4" text-anchor="end">{minutes}</text>
"##
        )
    }
}

pub fn svg(outcomes: &[Outcome]) -> String {
    let pairs = (outcomes.iter()).map(|(record, prediction)| [prediction.minutes, record.minutes]);
    let axis = Axis::around(pairs.clone().flatten());
    let ticks: String = (axis.lowest..=axis.highest)
        .map(|power| axis.tick(power))
        .collect();
    let dot = |[predicted, measured]: [f64; 2]| {
        let (x, y) = (
            LEFT + axis.offset(predicted),
            BOTTOM - axis.offset(measured),
        );
        format!("M{x} {y}h0")
    };
    let dots: String = pairs
        .map(dot)
        .collect::<BTreeSet<_>>()
        .into_iter()
        .collect();
    let (width, height) = (RIGHT + 20.0, BOTTOM + 48.0);
    let (across, down, caption) = (LEFT + SIDE / 2.0, TOP + SIDE / 2.0, BOTTOM + 38.0);
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="sans-serif" font-size="13" text-anchor="middle">
<title>Measured against predicted solving times</title>
<rect width="100%" height="100%" fill="#fff"/>
{ticks}<path d="{dots}" stroke="#1f5fa8" stroke-opacity="0.65" stroke-width="2.5" stroke-linecap="round"/>
<path d="M{LEFT} {BOTTOM}L{RIGHT} {TOP}" stroke="#444" stroke-dasharray="5 4"/>
<text x="{across}" y="{caption}">Predicted minutes (cross-validated)</text>
<text transform="translate(18 {down}) rotate(-90)">Measured minutes</text>
</svg>
"##
    )
}
