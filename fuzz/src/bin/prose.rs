//! A rules text, then a zero byte and `readings`, then another and the link's data if it is not the
//! built-in one, which has drawings of many kinds.

#![no_main]

use std::time::Duration;

use pencilmark_core::base::Budget;
use pencilmark_formats::{Importer, LinkReading};
use serde_json::{Value, json};

fn drawings() -> Value {
    let circle = |cells: Value, size: f64| json!({"cells": cells, "width": size, "height": size, "baseC": "#fff", "outlineC": "#000"});
    let mut grid = vec![vec![json!({}); 4]; 4];
    grid[3][3] = json!({"c": "#ccc"});
    json!({
        "size": 4, "grid": grid, "solution": "1234341221434321",
        "line": [{"lines": [["R1C1", "R1C2", "R2C3"]], "outlineC": "#3f3", "width": 0.3}],
        "cage": [{"cells": ["R3C1", "R3C2"], "value": "3"}, {"cells": ["R4C1"]}],
        "circle": [circle(json!(["R1C1"]), 0.8), circle(json!(["R2C3"]), 0.8), circle(json!(["R2C1", "R2C2"]), 0.3)],
        "text": [{"cells": ["R0C2"], "value": "6"}, {"cells": ["R2C4"], "value": "←"}],
    })
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut parts = text.split('\0');
    let (rules, readings) = (parts.next(), parts.next().unwrap_or_default());
    let readings: Vec<LinkReading> = serde_json::from_str(readings).unwrap_or_default();
    let own = parts
        .next()
        .and_then(|data| serde_json::from_str(data).ok());
    let mut data = own.filter(Value::is_object).unwrap_or_else(drawings);
    data["ruleset"] = rules.into();
    let mut importer = Importer::default();
    (importer.lenient, importer.infer) = (true, text.len().is_multiple_of(8));
    let budget = Budget::within(Duration::from_millis(100));
    if let Ok(imported) = importer.with_readings(&readings).json(&data, &budget) {
        imported.puzzle.validate().unwrap();
    }
});
