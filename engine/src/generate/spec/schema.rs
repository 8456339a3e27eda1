//! The JSON Schema of a spec.

use serde_json::{Value, json};

use pencilmark_core::puzzle::document_schema;
use pencilmark_logic::Band;

/// The JSON Schema (2020-12) of a `sudoku-spec` document, without references.
///
/// It checks keys and types, but for those of locked rules, which are a puzzle's.
pub fn spec_schema() -> Value {
    let puzzle = &document_schema()["properties"];
    let locked = json!({
        "title": "Locked rule",
        "description": "A rule as in a puzzle, copied into the result.",
        "type": "object",
        "required": ["type"],
        "additionalProperties": true,
    });
    let mut schema = object(json!({
        "format": {"type": "string", "enum": super::FORMATS},
        "format_version": puzzle["format_version"],
        "$schema": {"type": "string"},
        "meta": {"type": "object", "description": "Copied to the result."},
        "board": puzzle["board"],
        "digits": puzzle["digits"],
        "unknowns": puzzle["unknowns"],
        "layers": puzzle["layers"],
        "definitions": puzzle["definitions"],
        "rules": list(json!({"anyOf": [template(), locked]})),
        "givens": {"anyOf": [givens(), puzzle["givens"]]},
        "symmetry": list(symmetry()),
        "where": target(),
        "quality": {
            "type": "object",
            "description": "The publishing checks, as for a card. A result has no reject.",
        },
        "levels": {"type": "object", "description": "Your own levels, as for a card."},
        "parameters": {"type": "object", "description": "Your own parameters, as for a card."},
        "exclude": {
            "type": "array",
            "items": {"type": "string"},
            "description": "Fingerprints or `canonical` strings of puzzles that must not come again.",
        },
        "solution": {"type": "boolean", "description": "`false` leaves it out of the puzzle."},
        "limits": limits(),
        "fields": {"type": "array", "items": {"type": "string"}, "description": "The card's keys."},
    }));
    schema["title"] = "sudoku-spec".into();
    schema["description"] = "A request for puzzles.".into();
    schema["required"] = json!(["format", "format_version", "board", "digits", "rules"]);
    schema
}

fn object(properties: Value) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn list(items: Value) -> Value {
    json!({"type": "array", "items": items})
}

fn words(words: &str) -> Value {
    json!({"type": "string", "enum": Vec::from_iter(words.split_whitespace())})
}

fn range(number: &str) -> Value {
    let bound = json!({"type": [number, "null"], "minimum": 0});
    json!({
        "description": "One number, or `[min, max]` with `null` for no maximum.",
        "anyOf": [
            {"type": number, "minimum": 0},
            {"type": "array", "items": bound, "minItems": 2, "maxItems": 2},
        ],
    })
}

fn template() -> Value {
    let names = list(json!({"type": "string"}));
    let mut schema = object(json!({
        "type": words("cage arrow line edge cell contains quadruple corner sandwich xsum \
                       skyscraper sum fortress box"),
        "kind": {"type": "string"},
        "count": {"anyOf": [range("integer"), words("auto min max all tile")]},
        "size": range("integer"),
        "sum": range("integer"),
        "length": range("integer"),
        "turns": range("integer"),
        "displaced": range("integer"),
        "color": words("white black"),
        "letter": words("X V"),
        "value": {"type": "integer"},
        "groups": list(list(json!({"type": "integer"}))),
        "area": {"anyOf": [names, {"type": "string"}]},
        "style": {"type": "object"},
    }));
    schema["title"] = "Template".into();
    schema["description"] = "Clues for the generator to draw.".into();
    schema["required"] = json!(["type", "count"]);
    schema
}

fn givens() -> Value {
    object(json!({
        "count": range("integer"),
        "grids": list(range("integer")),
        "mask": {
            "type": "array",
            "items": {"type": ["integer", "null"], "minimum": 0, "maximum": 1},
            "description": "In reading order: 1 given, 0 empty, null free.",
        },
        "values": {"type": "object", "additionalProperties": {"type": "integer"}},
    }))
}

fn symmetry() -> Value {
    let mut template = object(json!({"type": {"type": "string"}, "kind": {"type": "string"}}));
    template["required"] = json!(["type"]);
    let mut schema = object(json!({
        "kind": words("rot180 rot90 mirror"),
        "axis": words("horizontal vertical diagonal antidiagonal"),
        "of": {"anyOf": [words("givens rules"), template]},
    }));
    schema["required"] = json!(["kind"]);
    schema
}

fn target() -> Value {
    let band = json!({"type": "string", "enum": Band::ALL});
    let codes = list(json!({"type": "string"}));
    let bounds = object(json!({"min": {"type": "number"}, "max": {"type": "number"}}));
    let contains = object(json!({
        "codes": codes,
        "strict": {"type": "boolean"},
        "only": {"type": "boolean"},
        "uses": range("integer"),
    }));
    object(json!({
        "level": {
            "type": ["integer", "string"],
            "description": "The name of one of `levels`; without those, a built-in level from 1 to 5.",
        },
        "band": {"anyOf": [band, list(band.clone())]},
        "difficulty": {"anyOf": [range("number"), bounds, words("max min typical")]},
        "time": {"anyOf": [bounds, range("number")], "description": "The card's minutes."},
        "se": {"anyOf": [range("number"), bounds], "description": "The Sudoku Explainer rating."},
        "contains": {"anyOf": [codes, contains]},
        "not_contains": codes,
        "only": codes,
        "ladder": object(json!({"fails_with": codes, "solves_with": codes})),
        "issues": {"anyOf": [words("none no_reject"), codes]},
        "elements": object(json!({"max": {"type": "integer", "minimum": 0}})),
    }))
}

fn limits() -> Value {
    let seconds =
        |description| json!({"type": "number", "exclusiveMinimum": 0, "description": description});
    let count = |description| json!({"type": "integer", "minimum": 1, "description": description});
    object(json!({
        "time": seconds("Seconds for each puzzle, its grading included."),
        "seconds": seconds("Another name for `time`."),
        "grade_seconds": seconds("A candidate that takes longer to grade is rejected."),
        "attempts": count("The most candidates to try for each puzzle."),
        "results": count("How many puzzles a batch makes."),
        "seed": {"type": ["string", "integer"], "description": "Drawn afresh if absent."},
        "solver": words("logic"),
    }))
}
