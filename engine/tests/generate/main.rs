//! The generator, through the public interface. Results are checked from their documents alone.

mod boards;
mod clues;
mod levels;
mod limits;
mod looks;
mod targets;

use pencilmark_engine::{
    Budget, Error, Limits, Preset, RateOptions, Spec, generate, rate, read_json,
};
use serde_json::{Value, json};

/// A spec for a grid with `[height, width]` boxes. `rules` are added; other keys are set.
fn spec([height, width]: [usize; 2], more: Value) -> Value {
    let side = height * width;
    let mut spec = json!({
        "format": "sudoku-spec",
        "format_version": 1,
        "board": {"rows": side, "cols": side},
        "digits": side,
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [height, width]}],
        // So that a fault fails a test, and does not hang it.
        "limits": {"seed": 1, "attempts": 50_000},
    });
    for (key, value) in more.as_object().unwrap() {
        match key.as_str() {
            "rules" => (spec[key].as_array_mut().unwrap()).extend_from_slice(list(value)),
            _ => spec[key] = value.clone(),
        }
    }
    spec
}

fn classic(more: Value) -> Value {
    spec([3, 3], more)
}

fn mini(more: Value) -> Value {
    spec([2, 3], more)
}

fn preset(words: Value) -> Value {
    let preset: Preset = serde_json::from_value(words).unwrap();
    let mut spec = preset.document().unwrap();
    spec["limits"] = json!({"seed": 1, "attempts": 5000});
    spec
}

fn attempt(spec: &Value) -> Result<Value, Error> {
    let made = generate(&Spec::read(spec, Limits::default())?, &Budget::unlimited())?;
    Ok(json!(made))
}

/// The result, whose document must read back, be unique and rate as its card says.
#[track_caller]
fn made(spec: &Value) -> Value {
    let result = attempt(spec).unwrap_or_else(|error| panic!("{error}: {spec}"));
    let has_se = !spec["where"]["se"].is_null();
    let mut options = json!({"se": has_se});
    for key in ["fields", "quality", "levels", "parameters"] {
        options[key] = spec[key].clone();
    }
    if spec["where"]["level"].is_number() {
        options["quality"] = json!({});
    }
    assert_eq!(rated(&result, options), result["card"], "{spec}");
    let puzzle = read_json(&result["puzzle"]).unwrap();
    let solved = pencilmark_engine::solve(&puzzle, &Budget::unlimited()).unwrap();
    assert_eq!(json!(solved.solution), result["puzzle"]["solution"]);
    assert_eq!(result["info"]["givens"], count(&given(&result)));
    result
}

fn rated(result: &Value, options: Value) -> Value {
    let options: RateOptions = serde_json::from_value(options).unwrap();
    let puzzle = read_json(&result["puzzle"]).unwrap();
    json!(rate(&puzzle, &options, &Budget::unlimited()).unwrap())
}

#[track_caller]
fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// By position, whether it holds a given.
fn given(result: &Value) -> Vec<bool> {
    let givens = list(&result["puzzle"]["givens"]).iter();
    givens.map(|digit| digit.as_u64() > Some(0)).collect()
}

fn count(flags: &[bool]) -> usize {
    flags.iter().filter(|&&flag| flag).count()
}

fn rules_of<'a>(result: &'a Value, type_name: &str) -> Vec<&'a Value> {
    let rules = list(&result["puzzle"]["rules"]).iter();
    rules.filter(|rule| rule["type"] == type_name).collect()
}

/// Rows and columns from 0.
fn places(names: &Value) -> Vec<(i32, i32)> {
    let place = |name: &Value| {
        let (row, col) = name.as_str().unwrap()[1..].split_once('c').unwrap();
        (
            row.parse::<i32>().unwrap() - 1,
            col.parse::<i32>().unwrap() - 1,
        )
    };
    list(names).iter().map(place).collect()
}

fn is_connected(cells: &[(i32, i32)]) -> bool {
    let mut reached = vec![cells[0]];
    let touches = |a: &(i32, i32), b: &(i32, i32)| (a.0 - b.0).abs() + (a.1 - b.1).abs() == 1;
    while let Some(next) = (cells.iter())
        .find(|cell| !reached.contains(cell) && reached.iter().any(|other| touches(cell, other)))
    {
        reached.push(*next);
    }
    reached.len() == cells.len()
}
