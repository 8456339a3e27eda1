//! What is written from the registry and the grader, held as files.
//!
//! `UPDATE_EXPECT=1 cargo test --workspace --test snapshots` rewrites them; `git diff` reviews them.

use std::fmt::Write;

use expect_test::expect_file;
use pencilmark_engine::{Band, Budget, rate, read_text, techniques};
use serde_json::json;

#[test]
fn the_cards_of_our_own_puzzles_are_unchanged() {
    let options = json!({"explain": "notation", "quality": {}});
    let options = serde_json::from_value(options).unwrap();
    let mut text = String::new();
    for (index, line) in include_str!("golden/puzzles.txt").lines().enumerate() {
        let mut card = rate(&read_text(line).unwrap(), &options, &Budget::unlimited()).unwrap();
        let steps = card.steps.take().unwrap();
        writeln!(text, "# {}\n{}", index + 1, json!(card)).unwrap();
        for step in steps.into_iter().filter(|step| step.placement.is_none()) {
            writeln!(
                text,
                "{} {}",
                step.n,
                step.explanation.unwrap().notation.unwrap()
            )
            .unwrap();
        }
    }
    expect_file!["golden/cards.txt"].assert_eq(&text);
}

#[test]
fn the_manual_lists_the_registry() {
    let mut page = String::from(
        "# Techniques\n\n\
         In the order that they are tried. `GET /techniques` gives the same list, and this page is \
         written from it\n([how](adding-a-technique.md)). SE is what such a step roughly costs on \
         Sudoku Explainer's scale; longer forms cost more.\nWhere that program has no such \
         technique, the value is a stand-in for the whole band, marked ~ here and `se_estimated` \
         in the list.\nA code marked * [tests cases](forcing.md#what-counts-as-testing-cases), and has \
         `tests_cases` in the list.\n[Techniques in pictures](families.md) shows a step from each main \
         family.\n",
    );
    for band in Band::ALL {
        writeln!(
            page,
            "\n## {band}\n\n| Code | Name | SE | Deduction |\n|---|---|---|---|"
        )
        .unwrap();
        for entry in techniques()
            .iter()
            .filter(|entry| entry.band == band.index())
        {
            let (code, name, se, summary) = (entry.code, entry.name, entry.se, entry.summary);
            let about = if entry.se_estimated { "~" } else { "" };
            let mark = if entry.tests_cases { "*" } else { "" };
            writeln!(
                page,
                "| {code}{mark} | {name} | {about}{se:.1} | {summary} |"
            )
            .unwrap();
        }
    }
    expect_file!["../../docs/techniques.md"].assert_eq(&page);
}
