//! How bodies and options are read, on every route alike.

use serde_json::json;

use crate::harness::{Service, assert_says};
use crate::puzzles::{EASY, EASY_SOLVED, EMPTY_4X4, digits, document};

#[test]
fn a_puzzle_is_recognised_in_every_form_bare_or_in_an_envelope() {
    let service = Service::start();
    let solution = json!(digits(EASY_SOLVED));
    let rows = json!(digits(EASY).chunks(9).collect::<Vec<_>>());
    let nulls: Vec<_> = digits(EASY)
        .into_iter()
        .map(|d| (d > 0).then_some(d))
        .collect();
    for puzzle in [json!(EASY), rows, json!(nulls), document(EASY, &[])] {
        assert_eq!(
            service.post("/solve", json!({"puzzle": puzzle})).ok()["solution"],
            solution
        );
        assert_eq!(service.post("/solve", puzzle).ok()["solution"], solution);
    }
    let envelope = format!("\u{feff}{:#}\r\n", json!({"puzzle": EASY}));
    let utf16: Vec<u8> = envelope.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let padded = format!("{}{EASY}", " ".repeat(100_000));
    for body in [
        EASY.replace('.', "0").into(),
        envelope.into(),
        utf16,
        padded.into(),
        format!("{{\"puzzle\": 8{}}}", EASY[1..].replace('.', "0")).into(),
    ] {
        assert_eq!(
            service.post_bytes("/solve", body).ok()["solution"],
            solution
        );
    }
}

#[test]
fn options_come_from_the_envelope_or_the_query_but_not_from_both() {
    let service = Service::start();
    let cut_short = json!({"count": 5, "complete": false});
    let envelope = json!({"puzzle": EMPTY_4X4, "limit": 5, "candidates": null});
    assert_eq!(service.post("/count", envelope.clone()).ok(), cut_short);
    assert_eq!(
        service.post_bytes("/count?limit=5", EMPTY_4X4).ok(),
        cut_short
    );
    let twice = service.post("/count?limit=6", envelope);
    assert_says(
        &twice.problem(400, "format_error"),
        "'limit' is given twice",
    );
}

#[test]
fn an_unknown_option_names_the_nearest_known_one_and_its_place() {
    let service = Service::start();
    let typo = service.post("/solve", json!({"puzzle": EASY, "max_second": 1}));
    let problem = typo.problem(400, "format_error");
    assert_says(&problem, "did you mean 'max_seconds'?");
    assert_eq!(problem["pointer"], "/max_second");

    let problem = service
        .post_bytes("/count?limt=1", EASY)
        .problem(400, "format_error");
    assert_says(&problem, "did you mean 'limit'?");
    assert_eq!(problem["parameter"], "limt");

    let problem = service
        .post("/solve", json!({"puzle": EASY}))
        .problem(400, "format_error");
    assert_says(&problem, "did you mean 'puzzle'?");
}

#[test]
fn a_bad_value_is_pointed_at() {
    let service = Service::start();
    let bad_rule = document(EASY, &[json!({"type": "wormhole"})]);
    for (body, pointer) in [
        (json!({"puzzle": EASY, "limit": "many"}), "/limit"),
        (json!({"puzzle": EASY, "max_seconds": 0}), "/max_seconds"),
        (json!({"puzzle": EASY, "max_seconds": 301}), "/max_seconds"),
        (json!({"puzzle": true}), "/puzzle"),
        (json!({"puzzle": bad_rule}), "/puzzle/rules/1"),
        (bad_rule, "/rules/1"),
    ] {
        let problem = service.post("/count", body).problem(400, "format_error");
        assert!(
            problem["pointer"].as_str().unwrap().starts_with(pointer),
            "{problem}"
        );
    }
}

#[test]
fn an_unreadable_body_is_a_problem_document() {
    let service = Service::start();
    let deep = format!(
        "{{\"puzzle\":{}{}}}",
        "[".repeat(50_000),
        "]".repeat(50_000)
    );
    for body in [
        b"".to_vec(),
        b"{}".into(),
        b"\xff\xfe\x00\xd8".repeat(9),
        deep.into(),
    ] {
        service
            .post_bytes("/solve", body)
            .problem(400, "format_error");
    }
    let broken = service.post_bytes("/solve", "{\n\"puzzle\": oops}");
    assert_eq!(broken.problem(400, "format_error")["line"], 2);
}

#[test]
fn a_document_without_a_board_is_not_taken_for_an_envelope() {
    let mut puzzle = document(EASY, &[]);
    puzzle.as_object_mut().unwrap().remove("board");
    let reply = Service::start().post("/solve", puzzle);
    assert_says(&reply.problem(400, "format_error"), "missing key 'board'");
}

#[test]
fn a_path_is_never_read_as_a_file() {
    let path = format!("{}/over-http.json", env!("CARGO_TARGET_TMPDIR"));
    std::fs::write(&path, document(EASY, &[]).to_string()).unwrap();
    let service = Service::start();
    service
        .post_bytes("/solve", path.clone())
        .problem(400, "format_error");
    let batch = service
        .post_bytes("/solve/batch", format!("{EASY}\n{path}\n"))
        .ok();
    assert_eq!(batch["summary"], json!({"total": 2, "failed": 1}));
}

#[test]
fn unknown_routes_and_methods_are_problem_documents() {
    let service = Service::start();
    service.get("/nothing").problem(404, "not_found");
    let reply = service.get("/solve");
    reply.problem(405, "method_not_allowed");
    assert_eq!(reply.headers["allow"], "POST");
}
