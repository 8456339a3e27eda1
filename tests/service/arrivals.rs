//! Records, catalogues and our own answers as input, on each kind of route and command.

use serde_json::{Value, json};

use crate::harness::{Service, assert_says, printed};
use crate::jobs::{accepted, ended, lines, rating, results_as};
use crate::puzzles::{EASY, EASY_SOLVED, MEDIUM, digits};

const LIKE_INPUT: &str = "text/csv; dialect=input";

#[test]
fn a_record_or_an_answer_of_ours_may_be_the_body() {
    let service = Service::start();
    for body in [
        json!({"id": 1, "puzzle": EASY, "solution": EASY_SOLVED}),
        json!({"question": EASY, "answer": EASY_SOLVED}),
        json!({"board": digits(EASY)}),
        json!({"link": format!("https://sudoku.coach/en/play/{EASY}")}),
        service.post_bytes("/import", EASY).ok(),
        service.post_bytes("/import/batch", EASY).ok(),
    ] {
        let solution = json!(digits(EASY_SOLVED));
        assert_eq!(
            service.post("/solve", body.clone()).ok()["solution"],
            solution
        );
        let batch = service.post("/solve/batch", body).ok();
        assert_eq!(batch["results"][0]["result"]["solution"], solution);
    }
    let made = service.get("/generate?size=4&seed=1").ok();
    assert_eq!(service.post("/import", made).ok()["check"], "verified");
}

#[test]
fn a_records_options_count_and_their_slips_are_named() {
    let service = Service::start();
    let record = |option: &str| json!({"id": 1, "puzzle": ".".repeat(16), option: 5});
    assert_eq!(service.post("/count", record("limit")).ok()["count"], 5);
    let slip = service.post("/count", record("limt"));
    assert_says(&slip.problem(400, "format_error"), "did you mean 'limit'");
}

#[test]
fn a_records_other_keys_come_back() {
    let service = Service::start();
    let records = json!([{"id": 1, "puzzle": EASY}, {"puzzle": MEDIUM, "day": "Monday"}]);
    let expected = json!({"id": "", "day": "Monday"});
    let batch = service
        .post("/solve/batch", json!({"puzzles": records}))
        .ok();
    assert_eq!(batch["results"][1]["columns"], expected);

    let job = accepted(&service.post("/jobs", rating(records.clone())));
    ended(&service, &job);
    let items = lines(&results_as(&service, &job, "application/x-ndjson"));
    assert_eq!(
        (&items[1]["columns"], &items[1]["ok"]),
        (&expected, &json!(true))
    );

    let line: Value = printed(&["solve", "--json"], &records.to_string())[1]
        .parse()
        .unwrap();
    assert_eq!(line["columns"], expected);
}

#[test]
fn a_catalogue_comes_back_as_it_came_on_request() {
    let service = Service::start();
    let file = format!("\u{feff}Nr;Rätsel;band\n7;{MEDIUM};\"a;b\"\n");
    let reply = service.send(
        "POST",
        "/rate/batch",
        &[("Accept", LIKE_INPUT)],
        file.clone(),
    );
    let rows = Vec::from_iter(reply.text.lines());
    assert!(
        rows[0].starts_with("\u{feff}Nr;Rätsel;band;result_band;"),
        "{}",
        rows[0]
    );
    assert!(
        rows[1].starts_with(&format!("7;{MEDIUM};\"a;b\";")),
        "{}",
        rows[1]
    );

    let job = accepted(&service.post("/jobs", rating(json!(file))));
    ended(&service, &job);
    assert_eq!(results_as(&service, &job, LIKE_INPUT).text, reply.text);
    assert!(
        results_as(&service, &job, "text/csv")
            .text
            .starts_with("index,Nr,input_band,")
    );

    let sheet = printed(&["rate", "--csv"], &file);
    assert!(sheet[0].starts_with("\u{feff}Nr;Rätsel;band;") && sheet[0].contains(";result_band;"));
    assert!(sheet[1].starts_with(&format!("7;{MEDIUM};\"a;b\";")));
}

#[test]
fn a_command_names_the_line_of_a_fault_in_json() {
    let broken = format!("[\n  \"{EASY}\",\n  \"{MEDIUM}\"\n  \"{EASY}\"\n]");
    let errors = printed(&["solve"], &broken);
    assert!(
        errors[0].starts_with("error\t4\tFormatError: not valid JSON"),
        "{errors:?}"
    );
}

#[test]
fn quality_may_be_json_in_a_query() {
    let service = Service::start();
    let card = service.post_bytes("/rate?quality=%7B%7D", EASY).ok();
    assert!(card["issues"].is_array());
}
