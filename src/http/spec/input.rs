//! The spec's account of how puzzles and options are sent, and of the problems that come back.

use serde_json::{Map, Value, json};

use super::nulls;
use super::parts::{EXAMPLE_PUZZLE, SMALL_EXAMPLE_PUZZLE, reference};
use crate::http::problem::{self, Problem};
use crate::http::request::{CHAPTERS, OptionTable, Subject, URL};

pub fn puzzle_schemas() -> Map<String, Value> {
    let cell = json!({"type": ["integer", "null"], "minimum": 0, "maximum": 25});
    let cells = json!({"type": "array", "items": cell});
    let input = json!({
        "description": "A puzzle in any form that the service reads.",
        "anyOf": [
            {
                "title": "Text",
                "type": "string",
                "description": "A string of digits with `.` or `0` for blanks, a text or \
                    pencil-mark grid, a HoDoKu line or a sudokuwiki string.",
            },
            reference("PuzzleDocument"),
            {"title": "Rows", "type": "array", "items": cells},
            {"title": "Cells", "type": "array", "items": cell},
            {"title": "Ipuz", "type": "object", "required": ["version"], "additionalProperties": true},
        ],
    });
    let mut document = pencilmark_engine::document_schema();
    if let Some(keywords) = document.as_object_mut() {
        // These would make it a resource of its own, which client generators do not follow.
        keywords.retain(|keyword, _| keyword != "$schema" && keyword != "$id");
    }
    nulls::allow_throughout(&mut document);
    Map::from_iter([
        ("PuzzleInput".to_owned(), input),
        ("PuzzleDocument".to_owned(), document),
    ])
}

pub fn envelope(subject: Subject, table: &OptionTable) -> Value {
    let schema = match subject {
        Subject::Puzzle => reference("PuzzleInput"),
        Subject::Puzzles | Subject::Book => list_or_file(reference("PuzzleInput")),
        Subject::Records => list_or_file(json!({
            "type": "object",
            "required": ["puzzle"],
            "properties": {
                "puzzle": reference("PuzzleInput"),
                "label": {"type": ["string", "number", "null"], "description": "Your own grade."},
                "seconds": {"type": ["number", "null"], "description": "A solve's time, or a median."},
                "players": {"type": ["integer", "null"], "description": "How many solves that rests on."},
                "group": {"type": ["string", "null"], "description": "An audience with its own speed."},
            },
        })),
    };
    let mut properties = Map::from_iter([(subject.key().to_owned(), schema)]);
    properties.extend(table.options.clone());
    let required = [&[subject.key().into()], table.required.as_slice()].concat();
    json!({
        "type": "object",
        "required": required,
        "properties": properties,
        "additionalProperties": false,
    })
}

fn list_or_file(item: Value) -> Value {
    json!({"anyOf": [
        {"type": "array", "items": item},
        {"type": "string", "description": "The text of a whole file."},
    ]})
}

pub fn offer_url(envelope: &mut Value) {
    let description = "A link to the puzzle, in place of `puzzle`. Give one of the two.";
    envelope["properties"][URL] = json!({"type": "string", "description": description});
    if let Some(required) = envelope["required"].as_array_mut() {
        required.retain(|key| key != Subject::Puzzle.key());
    }
}

pub fn chapter() -> Value {
    json!({
        "type": "object",
        "required": ["title", "puzzles"],
        "properties": {
            "title": {"type": "string"},
            "puzzles": list_or_file(reference("PuzzleInput")),
            "per_page": {"type": ["integer", "null"], "minimum": 1, "maximum": 6},
        },
        "additionalProperties": false,
    })
}

pub fn offer_chapters(envelope: &mut Value) {
    envelope["properties"][CHAPTERS] = json!({
        "type": "array",
        "items": reference("Chapter"),
        "description": "In place of `puzzles`. Each starts on a new page.",
    });
    envelope["required"] = json!([]);
}

/// The members of a POST operation whose envelope is the schema `name`.
pub fn in_body(name: &str, subject: Subject, example: &Value) -> Value {
    let (bare, bare_example) = match subject {
        Subject::Puzzle => ("the puzzle", EXAMPLE_PUZZLE.to_owned()),
        Subject::Records => (
            "a sheet",
            format!("label,puzzle\nGentle,{SMALL_EXAMPLE_PUZZLE}\nTough,{EXAMPLE_PUZZLE}\n"),
        ),
        Subject::Puzzles | Subject::Book => (
            "a whole file of puzzles",
            format!("name,puzzle\nMonday,{EXAMPLE_PUZZLE}\n"),
        ),
    };
    json!({
        "requestBody": {
            "required": true,
            "description": format!(
                "An envelope; or {bare} alone, with the envelope's options as query parameters."
            ),
            "content": {
                "application/json": {"schema": reference(name), "example": example},
                "text/plain": {"schema": {"type": "string"}, "example": bare_example},
            },
        },
        "responses": with_fetching(problems(subject), subject),
    })
}

/// The members of a GET operation.
pub fn in_query(table: &OptionTable) -> Value {
    let mut parameters = vec![json!({
        "name": "puzzle",
        "in": "query",
        "required": true,
        "description": "The puzzle as text, or as JSON.",
        "schema": {"type": "string"},
        "example": EXAMPLE_PUZZLE,
    })];
    parameters.extend(self::parameters(table));
    json!({"parameters": parameters, "responses": with_fetching(problems(Subject::Puzzle), Subject::Puzzle)})
}

pub fn parameters(table: &OptionTable) -> Vec<Value> {
    let mut parameters = Vec::new();
    for (name, schema) in &table.options {
        let mut parameter = json!({"name": name, "in": "query"});
        if table.takes(name, "object") || name == "readings" {
            parameter["content"] = json!({"application/json": {"schema": schema}});
        } else {
            parameter["schema"] = schema.clone();
        }
        if let Some(description) = schema.get("description") {
            parameter["description"] = description.clone();
        }
        parameters.push(parameter);
    }
    parameters
}

/// The members of an operation that fails as a whole if one of its puzzles does.
pub fn problems_of_any_puzzle() -> Value {
    json!({"responses": with_fetching(problems(Subject::Puzzle), Subject::Puzzle)})
}

fn problems(subject: Subject) -> Value {
    problems_with(match subject {
        Subject::Puzzle => {
            "`not_supported`, `not_unique`, `no_solution`, `undecided` or `fetch_refused`."
        }
        _ => "`not_supported`: the file is of a kind that cannot be read.",
    })
}

/// `refusals` describes the status 422.
pub fn problems_with(refusals: &str) -> Value {
    let mut responses = json!({
        "400": problem_response("`format_error`: the request is malformed."),
        "413": problem_response("`too_large`: the request passes the limit that `detail` names."),
        "422": problem_response(refusals),
        "503": problem_response("`overloaded`: the service is too busy."),
    });
    responses["400"]["content"][problem::CONTENT_TYPE]["example"] =
        json!(Problem::format("'max_seconds' is given twice").under("/max_seconds"));
    responses["503"]["headers"] = json!({"Retry-After": {
        "description": "Seconds to wait before trying again.",
        "schema": {"type": "integer"},
    }});
    responses
}

/// In a batch, a failed fetch is its item's error.
fn with_fetching(mut responses: Value, subject: Subject) -> Value {
    if subject == Subject::Puzzle {
        responses["502"] =
            problem_response("`fetch_failed`: the link's site did not give the puzzle.");
    }
    responses
}

pub fn problem_response(description: &str) -> Value {
    let content = json!({problem::CONTENT_TYPE: {"schema": reference("Problem")}});
    json!({"description": description, "content": content})
}
