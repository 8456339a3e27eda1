//! Open rules, one point at a time. A brute-force checker counted the solutions in the matrices.

use pencilmark_engine::draw::{self, Legend, View};
use pencilmark_engine::*;
use serde_json::{Value, json};

fn cases(lines: &str) -> impl Iterator<Item = Value> {
    lines
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
}

fn matrix() -> impl Iterator<Item = Value> {
    cases(pencilmark_testing::OPEN_MATRIX)
}

fn solutions(puzzle: &Puzzle) -> u64 {
    let mut options = CountOptions::default();
    options.limit = 10_000;
    count(puzzle, &options, &Budget::unlimited()).unwrap().count
}

fn card_with_steps(puzzle: &Puzzle) -> Card {
    let options = json!({"steps": true, "explain": ["notation", "short", "teach"]});
    rate(
        puzzle,
        &serde_json::from_value(options).unwrap(),
        &Budget::unlimited(),
    )
    .unwrap()
}

fn assert_none(faults: impl Iterator<Item = String>) {
    let faults = Vec::from_iter(faults);
    assert!(
        faults.is_empty(),
        "{} faults:\n{}",
        faults.len(),
        faults.join("\n")
    );
}

#[test]
fn documents_are_counted_or_refused() {
    assert_none(matrix().filter_map(|case| {
        let found = read_json(&case["puzzle"]).map(|puzzle| solutions(&puzzle));
        let is_right = match (&found, case["error_contains"].as_str()) {
            (Err(error), Some(fragment)) => error.to_string().contains(fragment),
            (Ok(count), None) => case["solutions"] == *count,
            _ => false,
        };
        (!is_right).then(|| format!("{}: {found:?}", case["id"]))
    }));
}

#[test]
fn documents_read_back_as_they_are_written() {
    for puzzle in matrix().filter_map(|case| read_json(&case["puzzle"]).ok()) {
        let again = read_json(&json!(puzzle)).unwrap();
        assert_eq!(
            again.fingerprint(),
            puzzle.fingerprint(),
            "{}",
            json!(puzzle)
        );
    }
}

#[test]
fn unique_puzzles_are_graded_drawn_and_proved() {
    let budget = Budget::unlimited();
    let unique = matrix().filter(|case| case["solutions"] == 1);
    assert_none(unique.filter_map(|case| {
        let puzzle = read_json(&case["puzzle"]).unwrap();
        let card = card_with_steps(&puzzle);
        assert!(
            matches!(card.band, Some(CardBand::Known(_))),
            "{}",
            case["id"]
        );
        let steps = card.steps.unwrap();
        let last = steps
            .split_last()
            .map(|(step, earlier)| View::Step { earlier, step });
        for view in [View::Puzzle, View::Solution].into_iter().chain(last) {
            draw::draw(&puzzle, view, Legend::Full, &budget).unwrap();
        }
        let verdict = solve_with_proof(&puzzle, &budget).and_then(|solved| {
            assert_eq!(json!(solved.solution), case["solution"]);
            verify(&puzzle, &solved.proof.unwrap(), &budget)
        });
        let is_proved = matches!(verdict, Ok(Verdict::Checked { unique: true, .. }));
        (!is_proved).then(|| format!("{}: {verdict:?}", case["id"]))
    }));
}

#[test]
fn constraint_strings_are_counted_as_their_own_solver_does() {
    assert_none(cases(pencilmark_testing::ISS_MATRIX).filter_map(|case| {
        let found = read_json(&case["text"]).map(|puzzle| solutions(&puzzle));
        let is_right = match &found {
            Ok(count) => case["solutions"] == *count,
            Err(error) => error.to_string().contains("must all hold every value"),
        };
        (!is_right).then(|| {
            format!(
                "{}: {found:?}, not {}: {}",
                case["id"], case["solutions"], case["text"]
            )
        })
    }));
}

#[test]
fn a_link_and_a_commented_string_read_like_the_bare_string() {
    let bare = read_text(".Shape~4x4.Cage~7~R1C1~R1C2.~R3C3_2").unwrap();
    for text in [
        "https://sigh.github.io/Interactive-Sudoku-Solver/?q=.Shape%7E4x4.Cage~7~R1C1~R1C2.~R3C3_2&x=1",
        "# A killer\r\n.Shape~4x4\r\n.Cage~7~r1c1~r1c2\r\n  .~R3C3_2\r\n",
    ] {
        assert_eq!(read_text(text).unwrap().fingerprint(), bare.fingerprint());
    }
}

#[test]
fn a_bad_constraint_string_is_refused_by_the_name_of_its_item() {
    for (text, fragment) in [
        (
            ".Shape~4x4.Knapsack~R1C1",
            "'Knapsack': unknown constraint type",
        ),
        (
            ".Shape~4x4.Thermo~R1C1~R5C1",
            "'Thermo': 'R5C1' is not a cell",
        ),
        (".Shape~4x4.Or.~R1C1_1", "no 'End'"),
        (".Shape~4x4.Replicate~__8.~R1C2_1.End", "moved off its grid"),
        (".Shape~4x4.Regex~KDEyezk5OTl9KXs5OTk5fQ~R1C1", "limit"),
        (".Shape~4x4.NFA~_w~R1C1", "'NFA': its data ends early"),
    ] {
        let error = read_text(text).unwrap_err().to_string();
        assert!(error.contains(fragment), "{text}: {error}");
    }
}
