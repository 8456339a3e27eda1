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
         Look up a technique here by its name or its code. They are listed by band, in the order \
         that the grader tries them.\n\
         [Techniques in pictures](families.md) shows a step from each family, and \
         `GET /techniques` gives this list as JSON.\n\n\
         A * marks a technique that [tests cases](forcing.md#what-counts-as-testing-cases). The \
         column SE has the\n\
         [Sudoku Explainer rating](se.md) of the technique's simplest form. Where that program \
         lacks the technique, ~ marks our\n\
         estimate for the band.\n",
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
