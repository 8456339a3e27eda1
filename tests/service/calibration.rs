//! A publisher's own scale: `levels`, `parameters` and `/calibrate`.

use std::fs;

use serde_json::{Value, json};

use crate::harness::{Service, assert_says, printed};
use crate::jobs::{accepted, ended, results_as};
use crate::puzzles::{CLASH, EASY, EASY_SOLVED, MEDIUM};

fn scratch(name: &str, content: &Value) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    fs::write(&path, content.to_string()).unwrap();
    path
}

fn two_levels(by: &str, limit: f64) -> Value {
    json!({"by": by, "levels": [{"name": "Gentle", "up_to": limit}, {"name": "Tough"}]})
}

#[test]
fn a_level_holds_its_limit_and_the_cache_tells_levels_apart() {
    let service = Service::start();
    let card = service.post("/rate", json!({"puzzle": MEDIUM})).ok();
    assert_eq!(card.get("level"), None);
    for by in ["difficulty", "time"] {
        let value = card[by].as_f64().unwrap();
        for (limit, name) in [(value, "Gentle"), (value - 0.1, "Tough")] {
            let request = json!({"puzzle": MEDIUM, "levels": two_levels(by, limit)});
            assert_eq!(service.post("/rate", request).ok()["level"], name);
        }
    }
    let stuck = json!({"puzzle": MEDIUM, "levels": two_levels("time", 9.0), "techniques": ["HSI"]});
    assert_eq!(
        service.post("/rate", stuck).ok().get("level"),
        Some(&Value::Null)
    );
}

#[test]
fn levels_reach_batches_and_the_command_line() {
    let levels = two_levels("difficulty", 4.8);
    let request = json!({"puzzles": [EASY, MEDIUM, EASY], "levels": levels});
    let batch = Service::start().post("/rate/batch", request).ok();
    assert_eq!(batch["summary"]["levels"], json!({"Gentle": 2, "Tough": 1}));

    let (file, input) = (scratch("levels.json", &levels), format!("{EASY}\n{MEDIUM}"));
    let rate = |flags: &[&str]| printed(&[&["rate", "--levels", &file], flags].concat(), &input);
    assert_eq!(rate(&["--format", "%l"]), ["Gentle", "Tough"]);
    assert!(rate(&[])[1].ends_with("\tTough"));
    let sheet = rate(&["--csv"]);
    assert!(sheet[0].contains(",level,") && sheet[2].contains(",Tough,"));
}

#[test]
fn levels_that_leave_a_doubt_are_refused() {
    let service = Service::start();
    let level = |name: &str, up_to: Option<f64>| json!({"name": name, "up_to": up_to});
    for (levels, cause) in [
        (vec![], "from 1 to 50 levels"),
        (vec![level("A", Some(3.0))], "level 1 is the last"),
        (
            vec![level("A", None), level("B", None)],
            "level 1 needs an 'up_to'",
        ),
        (
            vec![level("A", Some(3.0)), level("A", None)],
            "level 2 has the name",
        ),
        (vec![level(" ", None)], "needs a name"),
        (
            vec![
                level("A", Some(3.0)),
                level("B", Some(3.0)),
                level("C", None),
            ],
            "level 2 needs an 'up_to' above 3",
        ),
    ] {
        let request = json!({"puzzle": EASY, "levels": {"by": "time", "levels": levels}});
        let problem = service.post("/rate", request).problem(400, "format_error");
        assert_says(&problem, cause);
        assert_eq!(problem["pointer"], "/levels");
    }
    let bare = service.post("/rate", json!({"puzzle": EASY, "fields": ["level"]}));
    assert_says(
        &bare.problem(400, "format_error"),
        "needs the option 'levels'",
    );
}

#[test]
fn parameters_hold_for_one_request() {
    let built_in = include_str!("../../engine/src/grade/effort/parameters.json");
    let built_in: Value = built_in.parse().unwrap();
    let mut slow = built_in.clone();
    slow["fitted"]["minutes"] = json!(9.0);
    let rate = |service: &Service, parameters: &Value| {
        service.post("/rate", json!({"puzzle": MEDIUM, "parameters": parameters}))
    };
    let service = Service::start();
    let (usual, sent) = (
        rate(&service, &Value::Null).ok(),
        rate(&service, &slow).ok(),
    );
    assert!(sent["time"].as_f64().unwrap() > 3.0 * usual["time"].as_f64().unwrap());
    assert_ne!(sent["grader"], usual["grader"]);
    assert_eq!(rate(&service, &Value::Null).ok(), usual);

    let installed = Service::with(&[("PARAMETERS", &scratch("installed.json", &slow))]);
    assert_eq!(rate(&installed, &Value::Null).ok(), sent);
    assert_eq!(rate(&installed, &built_in).ok(), usual);

    slow["fitted"]["growth"] = json!(-1);
    let problem = rate(&service, &slow).problem(400, "format_error");
    assert_eq!(problem["pointer"], "/parameters/fitted/growth");
}

/// Ever fuller copies of [`EASY`], with their cards.
fn catalogue(service: &Service) -> Vec<(String, Value)> {
    let started = |cells| format!("{}{}", &EASY_SOLVED[..cells], &EASY[cells..]);
    let graded = |puzzle: String| {
        let card = service.post("/rate", json!({"puzzle": puzzle})).ok();
        (puzzle, card)
    };
    (0..60).map(started).map(graded).collect()
}

fn house_label(card: &Value) -> &'static str {
    match card["time"].as_f64().unwrap() {
        ..1.5 => "Zephyr",
        ..3.0 => "Breeze",
        _ => "Gale",
    }
}

#[test]
fn labels_give_levels_in_their_order_and_name_the_misgraded() {
    let service = Service::start();
    let catalogue = catalogue(&service);
    let record =
        |(puzzle, card): &(String, Value)| json!({"puzzle": puzzle, "label": house_label(card)});
    let mut records = Vec::from_iter(catalogue.iter().map(record));
    records[59]["label"] = "GALE".into();
    records.insert(0, json!({"puzzle": CLASH, "label": "Gale"}));
    records.push(json!({"puzzle": EASY}));

    let result = service
        .post("/calibrate", json!({"records": records, "by": "time"}))
        .ok();

    let levels = result["levels"]["levels"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(levels.iter().map(|level| &level["name"])),
        ["Zephyr", "Breeze", "Gale"]
    );
    assert!(
        (0.85..1.0).contains(&result["agreement"].as_f64().unwrap()),
        "{result}"
    );
    assert_eq!(
        result["misgraded"],
        json!([{"index": 60, "label": "GALE", "level": "Zephyr"}])
    );
    assert_eq!(result["skipped"][0]["error"]["code"], "no_solution");
    assert_eq!(result["skipped"][1]["index"], 61);
    assert_eq!(result.get("parameters"), None);
    for (puzzle, card) in &catalogue {
        let request = json!({"puzzle": puzzle, "levels": result["levels"]});
        assert_eq!(
            service.post("/rate", request).ok()["level"],
            house_label(card)
        );
    }
}

#[test]
fn a_sheet_with_times_gives_parameters_under_which_its_levels_hold() {
    let service = Service::start();
    let catalogue = catalogue(&service);
    let mut sheet = "Level;Puzzle;Seconds\r\n".to_owned();
    for (puzzle, card) in &catalogue {
        let seconds = (180.0 * card["time"].as_f64().unwrap()) as u32;
        let (label, time) = (
            house_label(card),
            format!("{}:{:02}", seconds / 60, seconds % 60),
        );
        sheet += &format!("{label};{puzzle};{time}\r\n");
    }
    let result = service
        .post_bytes("/calibrate?by=time", sheet.as_str())
        .ok();
    assert_eq!(result["accuracy"]["timings"], 60);
    assert!(result["accuracy"]["median_miss"].as_f64().unwrap() < 0.1);

    let (puzzle, usual) = &catalogue[0];
    let request =
        json!({"puzzle": puzzle, "levels": result["levels"], "parameters": result["parameters"]});
    let card = service.post("/rate", request).ok();
    let change = card["time"].as_f64().unwrap() / usual["time"].as_f64().unwrap();
    assert!((2.5..3.5).contains(&change), "{card}");
    assert_eq!(card["level"], house_label(usual));

    let [levels, parameters] =
        ["saved-levels.json", "saved-parameters.json"].map(|name| scratch(name, &Value::Null));
    let command = [
        "calibrate",
        "--by",
        "time",
        "--save-levels",
        &levels,
        "--save-parameters",
        &parameters,
    ];
    assert!(printed(&command, &sheet)[0].starts_with("Zephyr: minutes up to"));
    let rated = printed(
        &[
            "rate",
            "--json",
            "--levels",
            &levels,
            "--parameters",
            &parameters,
        ],
        puzzle,
    );
    let rated: Value = rated[0].parse().unwrap();
    assert!(
        ["grader", "time", "level"]
            .iter()
            .all(|key| rated[key] == card[key])
    );
}

#[test]
fn a_job_calibrates_as_the_route_does() {
    let service = Service::start();
    let request = json!({"records": format!("label,puzzle\nA,{EASY}\nB,{MEDIUM}\n")});
    let path = accepted(&service.post("/jobs", json!({"kind": "calibrate", "request": request})));
    ended(&service, &path);
    let page = results_as(&service, &path, "application/json").ok();
    assert_eq!(
        page["results"][0]["result"],
        service.post("/calibrate", request).ok()
    );
}

#[test]
fn too_little_to_learn_from_is_refused_with_its_cause() {
    let service = Service::start();
    for (records, cause) in [
        (json!([]), "needs puzzles with a 'label'"),
        (json!([EASY]), "index 0: it has neither"),
        (
            json!([{"puzzle": EASY, "label": 1}]),
            "different labels, and there are 1",
        ),
        (
            json!([{"puzzle": EASY, "seconds": 9}]),
            "at least 20 timed puzzles",
        ),
        (
            json!([{"puzzle": EASY, "seconds": "soon"}]),
            "'seconds' must be a number",
        ),
    ] {
        let reply = service.post("/calibrate", json!({"records": records}));
        assert_says(&reply.problem(400, "format_error"), cause);
    }
}
