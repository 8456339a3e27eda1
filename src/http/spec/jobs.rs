//! The spec's account of jobs.

use serde_json::{Value, json};

use super::Api;
use super::input::problem_response;
use super::parts::{EXAMPLE_PUZZLE, reference};
use crate::http::batch::{CSV, NDJSON};
use crate::http::reply::PDF;

const JOB: &str = "/jobs/{id}";
const RESULTS: &str = "/jobs/{id}/results";

impl Api {
    pub fn describe_jobs(mut self) -> Self {
        self.schemas.extend(schemas());
        self.add("/jobs", "post", submission());
        let problems = json!({
            "400": problem_response("`format_error`: the request is malformed."),
            "503": problem_response("`unavailable`: the database is away."),
        });
        self.add("/jobs", "get", json!({"responses": problems}));
        self.add(RESULTS, "get", results());
        let malformed = problem_response("`format_error`: `purge` is neither true nor false.");
        self.add(JOB, "delete", json!({"responses": {"400": malformed}}));
        for (path, method) in [(JOB, "get"), (JOB, "delete"), (RESULTS, "get")] {
            let responses = json!({
                "404": problem_response("`not_found`: no such job, or another key's."),
                "503": problem_response("`unavailable`: the database is away."),
            });
            self.add(path, method, json!({"responses": responses}));
        }
        self
    }
}

fn schemas() -> [(String, Value); 9] {
    let request = |kind: &str, schema| {
        json!({
            "type": "object",
            "required": ["kind", "request"],
            "properties": {"kind": {"type": "string", "enum": [kind]}, "request": reference(schema)},
            "additionalProperties": false,
        })
    };
    let item = json!({"anyOf": [reference("RateBatchItem"), reference("GenerateBatchItem"), reference("BookItem"), reference("CalibrateItem"), reference("ReviewBatchItem")]});
    let book = json!({
        "type": "object",
        "required": ["pdf"],
        "properties": {"pdf": {"type": "string", "contentEncoding": "base64"}},
    });
    let only_item = |result: Value| {
        json!({
            "type": "object",
            "required": ["index", "ok"],
            "properties": {
                "index": {"type": "integer"},
                "ok": {"type": "boolean"},
                "result": result,
                "error": reference("Problem"),
            },
        })
    };
    let page = json!({
        "type": "object",
        "required": ["results", "next_offset"],
        "properties": {
            "results": {"type": "array", "items": reference("JobItem")},
            "next_offset": {
                "type": ["integer", "null"],
                "description": "The `offset` of the next page; null if no more can come.",
            },
        },
    });
    [
        ("RateJobRequest".into(), request("rate", "RateBatchRequest")),
        (
            "GenerateJobRequest".into(),
            request("generate", "SudokuSpec"),
        ),
        ("BookJobRequest".into(), request("book", "BookRequest")),
        (
            "CalibrateJobRequest".into(),
            request("calibrate", "CalibrateRequest"),
        ),
        (
            "ReviewJobRequest".into(),
            request("review", "ReviewBatchRequest"),
        ),
        ("BookItem".into(), only_item(book)),
        ("CalibrateItem".into(), only_item(reference("Calibration"))),
        ("JobItem".into(), item),
        ("JobResults".into(), page),
    ]
}

fn submission() -> Value {
    json!({
        "requestBody": {"required": true, "content": {"application/json": {
            "schema": {"oneOf": (["Rate", "Generate", "Book", "Calibrate", "Review"].map(|kind| reference(&format!("{kind}JobRequest"))))},
            "example": {"kind": "rate", "request": {"puzzles": [EXAMPLE_PUZZLE]}},
        }}},
        "responses": {
            "400": problem_response("`format_error`: the request is malformed."),
            "409": problem_response("`conflict`: the `Idempotency-Key` was used for another request."),
            "413": problem_response("`too_large`: the request passes the limit that `detail` names."),
            "422": problem_response("`not_supported`, or `generation_failed`: the spec is impossible."),
            "503": problem_response("`overloaded`, or `unavailable`: the database is away."),
        },
    })
}

fn results() -> Value {
    json!({"responses": {
        "200": {
            "description": "Items as in a batch, in order, in the format that `Accept` asks for.",
            "content": {
                "application/json": {"schema": reference("JobResults")},
                NDJSON: {"schema": reference("JobItem")},
                CSV: {"schema": {"type": "string"}},
                PDF: {"schema": {"type": "string", "format": "binary"}},
            },
        },
        "400": problem_response("`format_error`: the request is malformed."),
        "409": problem_response("`conflict`: NDJSON or CSV was asked for before the job ended, or a PDF that was not made."),
    }})
}
