//! Fog: a solve, a hint and a picture use only what shows.

use pencilmark_engine::draw::{self, Legend, View};
use pencilmark_engine::*;
use serde_json::{Value, json};

const SOLUTION: [u8; 16] = [1, 2, 3, 4, 3, 4, 1, 2, 2, 1, 4, 3, 4, 3, 2, 1];

/// A 4x4 with the solution's digits at these positions.
fn puzzle(given: &[usize], fog: Value, clues: Value) -> Puzzle {
    let givens = (0..16).map(|at| if given.contains(&at) { SOLUTION[at] } else { 0 });
    let mut rules = vec![json!({"type": "box_grid", "box": [2, 2]}), fog];
    rules[1]["type"] = "fog".into();
    rules.extend(clues.as_array().unwrap().clone());
    let document = json!({
        "format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 4, "cols": 4}, "digits": 4,
        "givens": Vec::from_iter(givens), "solution": SOLUTION, "rules": rules,
    });
    read_json(&document).unwrap()
}

fn card(puzzle: &Puzzle) -> Card {
    let options = serde_json::from_value(json!({"steps": true, "explain": ["teach"]})).unwrap();
    rate(puzzle, &options, &Budget::unlimited()).unwrap()
}

/// All that the route rules out, as in `r1c1#4`, or places.
fn conclusions(puzzle: &Puzzle) -> Vec<String> {
    let steps = card(puzzle).steps.unwrap().into_iter();
    steps
        .flat_map(|step| step.eliminations.into_iter().chain(step.placement))
        .collect()
}

const LOWER_HALF: [usize; 8] = [8, 9, 10, 11, 12, 13, 14, 15];

#[test]
fn hidden_givens_do_not_help_and_a_stall_gives_no_grade() {
    let given = [&LOWER_HALF[..], &[0, 1, 2]].concat();
    let card = json!(card(&puzzle(&given, json!({"lit": ["r1c1"]}), json!([]))));
    let report =
        json!({"lit_start": 1, "reveals": 0, "rounds": 1, "solved": false, "stuck_empty": 15});
    assert_eq!(card["fog"], report);
    assert_eq!(
        (&card["band"], &card["difficulty"]),
        (&json!("Unknown"), &Value::Null)
    );
    assert_eq!(card["stopped_at_step"], 1);
    assert!(card["reason"].as_str().unwrap().contains("fog"));
}

#[test]
fn a_digit_lights_its_neighbours_or_else_what_its_trigger_says() {
    let given = [0, 1, 2, 6, 8, 9, 10, 12, 14];
    let lit = ["r1c1", "r1c2", "r1c3"];
    let first_light = |fog| {
        card(&puzzle(&given, fog, json!([]))).steps.unwrap()[0]
            .lit
            .clone()
    };
    assert_eq!(first_light(json!({"lit": lit})), ["r1c4", "r2c3", "r2c4"]);
    let triggers = json!([{"when": ["r1c1", "r1c4"], "light": ["r4c1"]}]);
    assert_eq!(
        first_light(json!({"lit": lit, "triggers": triggers})),
        ["r4c1"]
    );
}

#[test]
fn a_partly_seen_clue_says_only_what_shows() {
    let given = [&LOWER_HALF[..], &[3, 4, 5]].concat();
    let from =
        |lit: Value, clue: Value| conclusions(&puzzle(&given, json!({"lit": lit}), json!([clue])));
    let thermo =
        json!({"type": "line", "kind": "thermo", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]});
    assert_eq!(from(json!(["r1c1"]), thermo.clone()), ["r1c1#4", "r1c2#1"]);
    // Without its bulb or tip, it may rise either way.
    assert_eq!(from(json!(["r1c2"]), thermo), ["r1c2#1", "r1c2#4"]);
    let cage = json!({"type": "cage", "sum": 3, "cells": ["r1c1", "r1c2"]});
    assert!(from(json!(["r1c1"]), cage.clone()).contains(&"r1c2#3".to_owned()));
    // Once r2c4 is lit, the fog has no room for a third cell.
    let cornered = json!({"type": "cage", "sum": 7, "cells": ["r1c3", "r1c4"]});
    let lit = json!(["r1c3", "r2c4"]);
    assert!(from(lit, cornered.clone()).contains(&"r1c3#1".to_owned()));
    assert!(!from(json!(["r1c3"]), cornered).contains(&"r1c3#1".to_owned()));
    assert!(from(json!(["r1c2"]), cage).is_empty());
    let arrow = json!({"type": "arrow", "bulb": ["r2c2"], "lines": [["r2c3", "r1c3"]]});
    assert!(from(json!(["r2c2", "r2c3"]), arrow).contains(&"r1c3#4".to_owned()));
}

/// Whether the route has this conclusion, where only the top row is empty.
fn concludes(fog: Value, clues: Value, conclusion: &str) -> bool {
    conclusions(&puzzle(&Vec::from_iter(4..16), fog, clues)).contains(&conclusion.to_owned())
}

#[test]
fn a_player_knows_what_the_fog_rule_tells_of_the_clues() {
    let cage = json!([{"type": "cage", "sum": 6, "cells": ["r1c1", "r1c2", "r1c3"]}]);
    assert!(!concludes(json!({"lit": ["r1c1"]}), cage.clone(), "r1c1#4"));
    let told = json!({"lit": ["r1c1"], "cage_size": 3});
    assert!(concludes(told.clone(), cage.clone(), "r1c1#4"));

    let mut document = json!(puzzle(&[], told, cage));
    document["rules"][1]["cage_size"] = 2.into();
    let message = read_json(&document).unwrap_err().to_string();
    assert!(
        message.contains("'cage_size' is not true of rule 2"),
        "{message}"
    );

    let clues = json!([
        {"type": "line", "kind": "renban", "cells": ["r1c1", "r1c2"]},
        {"type": "cell", "kind": "set", "values": [1, 2], "cells": ["r1c1"]}]);
    let told = json!({"lit": ["r1c1"], "line_size": 2});
    assert!(concludes(told, clues.clone(), "r1c2#4"));
    assert!(!concludes(json!({"lit": ["r1c1"]}), clues, "r1c2#4"));
}

#[test]
fn a_line_is_followed_through_a_fogged_cell_between_two_lit_ones() {
    let cells = ["r1c1", "r1c2", "r1c3"];
    let line = json!([{"type": "custom", "holds": "product(c) == 6", "draw": "line", "cells": {"c": cells}}]);
    assert!(concludes(
        json!({"lit": ["r1c1", "r1c3"]}),
        line.clone(),
        "r1c1#4"
    ));
    assert!(!concludes(json!({"lit": ["r1c1", "r1c2"]}), line, "r1c1#4"));
}

#[test]
fn a_shaft_that_cannot_end_at_the_fog_goes_on() {
    let arrow = json!([{"type": "arrow", "bulb": ["r1c3"], "lines": [["r1c2", "r1c1"]]}]);
    let fog = json!({"lit": ["r1c3"], "orthogonal": true});
    assert!(concludes(fog, arrow, "r1c3#1"));
}

#[test]
fn a_between_line_stays_on_one_side_of_its_circle() {
    let clues = json!([
        {"type": "line", "kind": "between", "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]},
        {"type": "cell", "kind": "set", "values": [1, 3], "cells": ["r1c1"]},
        {"type": "cell", "kind": "set", "values": [2, 4], "cells": ["r1c2"]}]);
    assert!(concludes(json!({"lit": ["r1c1", "r1c2"]}), clues, "r1c4#1"));
}

#[test]
fn the_absence_of_a_mark_shows_wherever_the_mark_would() {
    let clues = json!([
        {"type": "negative", "of": "xv", "area": ["r1c1", "r1c2"]},
        {"type": "cell", "kind": "set", "values": [1, 4], "cells": ["r1c1"]}]);
    assert!(concludes(json!({"lit": ["r1c1"]}), clues, "r1c2#4"));
}

#[test]
fn hints_pictures_and_links_keep_to_the_fog() {
    let cage = json!([{"type": "cage", "sum": 7, "cells": ["r3c3", "r3c4"], "label": "far"}]);
    let puzzle = puzzle(&[0, 1, 2, 6, 8, 9, 12, 14], json!({"lit": ["r1c1"]}), cage);
    let budget = Budget::unlimited();
    assert_eq!(
        hint(&puzzle, &HintRequest::default(), &budget).unwrap(),
        Hint::Stuck
    );
    let request = serde_json::from_value(json!({"entries": ".... .4.. .... ...."})).unwrap();
    assert!(matches!(
        hint(&puzzle, &request, &budget).unwrap(),
        Hint::Step { .. }
    ));

    let svg = |view| {
        draw::draw(&puzzle, view, Legend::Full, &budget)
            .unwrap()
            .to_svg(None)
    };
    let (start, end) = (svg(View::Puzzle), svg(View::Solution));
    assert!(start.contains("\"fog\"") && !start.contains("data-rule=\"2\""));
    assert!(!end.contains("\"fog\"") && end.contains("data-rule=\"2\""));
}

#[test]
fn a_step_is_highlighted_on_top_of_the_fog() {
    let puzzle = puzzle(
        &[0, 1, 2, 6, 8, 9, 12, 14],
        json!({"lit": ["r1c1", "r1c2", "r1c3"]}),
        json!([]),
    );
    let step = &card(&puzzle).steps.unwrap()[0];
    assert_eq!(step.placement.as_deref(), Some("r1c4=4"));
    let view = View::Step { earlier: &[], step };
    let picture = draw::draw(&puzzle, view, Legend::None, &Budget::unlimited()).unwrap();
    let svg = picture.to_svg(None);
    let (below, above) = svg.split_once("data-part=\"fog\"").unwrap();
    assert!(below.contains("\"highlights\"") && below.contains("data-cell=\"r1c3\""));
    assert!(above.contains("\"highlights\"") && above.contains("data-cell=\"r1c4\""));
}

#[test]
fn the_fog_of_a_link_is_read_with_the_sentences_that_explain_it() {
    let cells = SOLUTION
        .chunks(4)
        .map(|row| Value::from_iter(row.iter().map(|digit| json!({"value": digit}))));
    let boxes = [[0, 0], [0, 2], [2, 0], [2, 2]]
        .map(|[r, c]| [[r, c], [r, c + 1], [r + 1, c], [r + 1, c + 1]]);
    let mut data = json!({
        "cells": Vec::from_iter(cells), "regions": boxes, "foglight": [[0, 1]],
        "triggereffect": [{"trigger": {"type": "cellvalue", "cell": "r1c1r2c2"}, "effect": {"type": "foglight", "cells": "r4c4"}}],
        "metadata": {"rules": "Normal sudoku rules apply. Correct digits may clear the fog."},
    });
    let read = json!(read_json(&data).unwrap());
    let fog = json!({"type": "fog", "lit": ["r1c2"], "triggers": [{"when": ["r1c1", "r2c2"], "light": ["r4c4"]}]});
    assert_eq!(
        (
            read["rules"].as_array().unwrap().last().unwrap(),
            &read["solution"]
        ),
        (&fog, &json!(SOLUTION))
    );
    data["cages"] = json!([{"cells": [[0, 0], [0, 1]], "value": 3}]);
    data["metadata"]["rules"] =
        "Normal killer sudoku rules apply. Each cage has exactly 2 cells.".into();
    let told = json!(read_json(&data).unwrap());
    assert_eq!(
        told["rules"].as_array().unwrap().last().unwrap()["cage_size"],
        2
    );
    data["metadata"]["rules"] = "Normal sudoku rules apply. Digits under the fog are odd.".into();
    assert!(matches!(read_json(&data), Err(Error::NotSupported { .. })));
}

#[test]
fn a_generated_puzzle_is_solved_under_its_fog() {
    let spec = json!({
        "format": "sudoku-spec", "format_version": 1, "board": {"rows": 6, "cols": 6}, "digits": 6,
        "rules": [{"type": "box_grid", "box": [2, 3]}, {"type": "cage", "count": "tile"}, {"type": "fog"}],
        "limits": {"seed": 1, "attempts": 5000},
    });
    let made = generate(
        &Spec::read(&spec, Limits::default()).unwrap(),
        &Budget::unlimited(),
    )
    .unwrap();
    let puzzle = read_json(&json!(made.puzzle)).unwrap();
    let card = card(&puzzle);
    let report = card.fog.unwrap();
    assert!(
        report.solved && report.lit_start < 36 && report.reveals > 0,
        "{report:?}"
    );
    let steps = card.steps.unwrap();
    for (at, step) in steps.iter().enumerate() {
        let view = View::Step {
            earlier: &steps[..at],
            step,
        };
        draw::draw(&puzzle, view, Legend::Brief, &Budget::unlimited()).unwrap();
    }
}

#[test]
fn the_typed_fog_of_f_puzzles_and_sudokumaker_is_read() {
    let fog_of = |data: Value| {
        let read = json!(read_json(&data).unwrap());
        assert_eq!(read["solution"], json!(SOLUTION));
        let mut rules = read["rules"].as_array().unwrap().iter();
        rules.find(|rule| rule["type"] == "fog").unwrap().clone()
    };
    let cell = |digit: &u8| json!({"value": digit, "given": true});
    let grid = Value::from_iter(
        SOLUTION
            .chunks(4)
            .map(|row| Value::from_iter(row.iter().map(cell))),
    );
    let lamp = fog_of(json!({"size": 4, "grid": grid, "fogofwar": ["R1C1"], "foglight": ["R4C4"]}));
    assert_eq!(lamp["lit"], json!(["r1c1", "r1c2", "r2c1", "r2c2", "r4c4"]));

    let constraints = json!([{"type": 0}, {"type": 1}, {"type": 2003}, {"type": 4000, "cells": [5]},
        {"type": 4001, "patterns": [], "triggers": [{"label": "A", "cells": [0, 1]}],
         "effects": [{"label": "A", "cells": [15]}]}]);
    let cells = Value::from_iter(SOLUTION.iter().map(cell));
    let made = json!({"size": 4, "cells": cells, "constraints": constraints});
    let fog = fog_of(json!({"formatVersion": "1.5.0", "puzzle": made}));
    assert_eq!(fog["lit"], json!(["r2c2"]));
    let trigger = json!({"when": ["r1c1", "r1c2"], "light": ["r4c4"]});
    assert!(
        fog["triggers"].as_array().unwrap().contains(&trigger),
        "{fog}"
    );
}

#[test]
fn a_round_keeps_only_the_steps_that_its_digit_rests_on() {
    let lit = json!({"lit": ["r1c1", "r1c2", "r2c1", "r2c2", "r3c3"]});
    let clues = json!([
        {"type": "edge", "kind": "kropki", "color": "black", "cells": ["r3c3", "r4c3"]},
        {"type": "custom", "holds": "c[1] < c[2] and c[2] < c[3] and c[3] < c[4]",
         "cells": {"c": ["r1c1", "r1c2", "r2c1", "r2c2"]}}]);
    let steps = card(&puzzle(&[2, 6, 8, 11, 12, 14], lit, clues))
        .steps
        .unwrap();
    let first_round = steps.iter().take_while(|step| step.lit.is_empty());
    let rules = Vec::from_iter(first_round.flat_map(|step| step.pattern.rules.clone()));
    assert!(!rules.is_empty() && !rules.contains(&2), "{steps:?}");
}

#[test]
fn a_book_prints_and_grades_a_puzzle_without_its_fog() {
    let stalled = puzzle(
        &[&LOWER_HALF[..], &[0, 1, 2]].concat(),
        json!({"lit": ["r1c1"]}),
        json!([]),
    );
    let (book, budget) = (
        draw::Book::new("", Default::default(), Default::default(), false),
        Budget::unlimited(),
    );
    let prepared = [book.prepare(stalled, &budget).unwrap()];
    let page = book.pages(&prepared, &budget).next().unwrap().unwrap();
    assert!(page.to_svg(None).contains("starts under fog"));
}
