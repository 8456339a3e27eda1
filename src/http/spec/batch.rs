//! The spec's account of a batch's results.

use serde_json::{Value, json};

use super::parts::reference;
use crate::http::batch::{CSV, NDJSON};

/// The members of the batch operation `name`, with an example of one puzzle's result.
pub fn results(name: &str, example: &Value) -> Value {
    let item = json!({"index": 0, "ok": true, "result": example});
    let results = json!({"results": [item], "summary": {"total": 1, "failed": 0}});
    json!({"responses": {"200": {
        "description": "An item for each puzzle, in input order, in the format that `Accept` asks \
            for. NDJSON has one item a line and no summary. `text/csv; dialect=input` gives a \
            catalogue back with its own separator, byte-order mark and column names.",
        "content": {
            "application/json": {"schema": reference(&format!("{name}Results")), "example": results},
            NDJSON: {"schema": reference(&format!("{name}Item"))},
            CSV: {"schema": {"type": "string"}},
        },
    }}})
}

/// The schemas that `results` refers to, for items that hold the schema `output`.
pub fn schemas(name: &str, output: &str) -> [(String, Value); 2] {
    let item = format!("{name}Item");
    let results = json!({
        "type": "object",
        "required": ["results", "summary"],
        "properties": {
            "results": {"type": "array", "items": reference(&item)},
            "summary": reference("BatchSummary"),
        },
    });
    [
        (format!("{name}Results"), results),
        (item, item_schema(output)),
    ]
}

fn item_schema(output: &str) -> Value {
    let number = |description: &str| json!({"type": "integer", "description": description});
    json!({
        "type": "object",
        "required": ["index", "ok"],
        "properties": {
            "index": number("The puzzle's place in the input, from 0."),
            "ok": {"type": "boolean", "description": "Whether there is a `result` or an `error`."},
            "line": number("Where the puzzle starts in the file, from 1."),
            "columns": {
                "type": "object",
                "description": "The other columns of the puzzle's row in a catalogue, or the \
                    other keys of its record.",
                "additionalProperties": {"type": "string"},
            },
            "duplicate_of": number(
                "The `index` of an earlier copy of this puzzle; for a 9×9 classic, also of a \
                relabelled, transposed or line-permuted one. `/solve/batch` does not look for them."
            ),
            "result": reference(output),
            "error": reference("Problem"),
        },
    })
}
