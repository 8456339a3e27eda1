//! Puzzles made for these tests.

use serde_json::{Value, json};

/// Falls to singles.
pub const EASY: &str =
    "....39....391........4..83.6..8..92.5.2...7.4.93..1..8.67..8........347....71....";
pub const EASY_SOLVED: &str =
    "824639157739185642156427839671854923582396714493271568367548291218963475945712386";

/// Needs more than singles.
pub const MEDIUM: &str =
    "9.7.6..3...3...2..2..93..6.......5...6.1.3.7...9.......7..24..8..2...6...4..8.1.5";

/// Has 288 solutions.
pub const EMPTY_4X4: &str = "................";

/// Two 1s in the first row.
pub const CLASH: &str = "11..............";

/// A request to `/count` that runs until it is stopped.
pub fn endless_count(max_seconds: f64) -> Value {
    json!({"puzzle": ".".repeat(81), "limit": 1_000_000_000_000_u64, "max_seconds": max_seconds})
}

pub fn digits(text: &str) -> Vec<u32> {
    text.chars().map(|c| c.to_digit(10).unwrap_or(0)).collect()
}

pub fn transposed(text: &str) -> String {
    let cell = |index: usize| text.as_bytes()[index % 9 * 9 + index / 9] as char;
    (0..81).map(cell).collect()
}

/// A 9×9 document with standard boxes and then `rules`.
pub fn document(givens: &str, rules: &[Value]) -> Value {
    let boxes = json!({"type": "box_grid", "origin": "r1c1", "box": [3, 3]});
    let rules = [&[boxes], rules].concat();
    json!({
        "format": "sudoku-puzzle",
        "format_version": 1,
        "board": {"rows": 9, "cols": 9},
        "digits": 9,
        "givens": digits(givens),
        "rules": rules,
    })
}
