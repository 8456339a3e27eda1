//! The spec's account of a batch's results.

use serde_json::{Map, Value, json};

use super::reference;
use crate::http::batch::{CSV, NDJSON};

/// The members of a batch operation whose items hold the schema `output`. Adds the schemas
/// `{name}Item` and `{name}Results`.
pub fn results(name: &str, output: &str, schemas: &mut Map<String, Value>) -> Value {
    let (item, results) = (format!("{name}Item"), format!("{name}Results"));
    let members = json!({"responses": {"200": {
        "description": "An item for each puzzle, in input order, in the format that `Accept` asks \
            for. NDJSON has one item a line and no summary.",
        "content": {
            "application/json": {"schema": reference(&results)},
            NDJSON: {"schema": reference(&item)},
            CSV: {"schema": {"type": "string"}},
        },
    }}});
    let results_schema = json!({
        "type": "object",
        "required": ["results", "summary"],
        "properties": {
            "results": {"type": "array", "items": reference(&item)},
            "summary": reference("BatchSummary"),
        },
    });
    schemas.extend([(results, results_schema), (item, item_schema(output))]);
    members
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
                "description": "The other columns of the puzzle's row in a CSV or TSV catalogue.",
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
