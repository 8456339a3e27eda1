//! Long branches as lists of what is forced, and any branch in forum notation.

use super::super::argument::{Branch, Ground, Inference, Outcome};
use super::{harm, rule_name};
use crate::techniques::prelude::*;

const ITEMS_IN_A_SENTENCE: usize = 5;
const OPENINGS: [&str; 3] = ["That forces", "Then we get", "Next we get"];

/// Each with its leading space, or with a line break where a nested assumption starts.
pub(super) fn sentences(inferences: &[Inference], words: &Words) -> String {
    let is_listed = |inference: &Inference| {
        !matches!(inference.ground, Ground::Nested(_))
            && !matches!(inference.outcome, Outcome::Fails)
    };
    let mut text = String::new();
    let mut openings = OPENINGS.into_iter().cycle();
    for run in inferences.chunk_by(|a, b| is_listed(a) && is_listed(b)) {
        if let Ground::Nested(branch) = &run[0].ground {
            text += &format!("\n{}", nested(branch, words));
            openings = OPENINGS.into_iter().cycle();
        } else if is_listed(&run[0]) {
            let sentences = run.len().div_ceil(ITEMS_IN_A_SENTENCE);
            for (items, opening) in run.chunks(run.len().div_ceil(sentences)).zip(&mut openings) {
                text += &format!(" {opening} {}.", list(items, words));
            }
        } else {
            text += &say!(" All that would {}.", harm(&run[0], words));
        }
    }
    text
}

pub(super) fn nested(branch: &Branch, words: &Words) -> String {
    let Candidate { cell, digit } = branch.assumption;
    let denial = say!("Now {} cannot be {}", words.cell(cell), words.digit(digit));
    match branch.inferences.split_last() {
        Some((failure, [])) => say!("{denial}, which would {}.", harm(failure, words)),
        Some((failure, forced)) => say!(
            "{denial}: that would force {}, and so {}.",
            list(forced, words),
            harm(failure, words)
        ),
        None => format!("{denial}."),
    }
}

fn list(inferences: &[Inference], words: &Words) -> String {
    let runs = inferences.chunk_by(|a, b| ground(a, words) == ground(b, words));
    join_and(runs.map(|run| {
        let results = Vec::from_iter(run.iter().map(|inference| result(inference, words)));
        format!("{} ({})", results.join(", "), ground(&run[0], words))
    }))
}

fn ground(inference: &Inference, words: &Words) -> String {
    match (&inference.ground, &inference.outcome) {
        (Ground::Cell(_), _) => say!("last digit"),
        (&Ground::House(house, _), Outcome::Places(_)) => {
            say!("last place in {}", words.house(house))
        }
        (&Ground::House(house, digit), _) => {
            let places = words.packed(inference.places_left(words, house, digit));
            say!(
                "{} has its {} in {places}",
                words.house(house),
                words.digit(digit)
            )
        }
        (Ground::NakedPair(pair) | Ground::HiddenPair(pair), _) => {
            let is_naked = matches!(inference.ground, Ground::NakedPair(_));
            say!(
                "{} pair {} at {} in {}",
                if is_naked { "naked" } else { "hidden" },
                words.digit_list(pair.digits),
                words.packed(pair.cells),
                words.house(pair.house)
            )
        }
        (&Ground::Rule(index), _) => rule_name(index, words),
        (Ground::RuleHolds(index, digit, places), _) => say!(
            "{} needs its {} in {}",
            rule_name(*index, words),
            words.digit(*digit),
            words.packed(places.iter().copied())
        ),
        (Ground::OneOf(..) | Ground::Placed(_) | Ground::Nested(_), _) => String::new(),
    }
}

/// "r1c1=4 -> r1c5=7, r9c5=2, no 7 in box 3"
pub(super) fn notation(branch: &Branch, words: &Words) -> String {
    let assumed = branch.assumed().iter().map(|&one| placement(one, words));
    let assumption = assumed.collect::<Vec<_>>().join("|");
    let item = |inference: &Inference| match &inference.ground {
        Ground::Nested(nested) => {
            format!("{} [{}]", result(inference, words), notation(nested, words))
        }
        _ => result(inference, words),
    };
    let items: Vec<String> = branch.inferences.iter().map(item).collect();
    if items.is_empty() {
        return assumption;
    }
    format!("{assumption} -> {}", items.join(", "))
}

fn result(inference: &Inference, words: &Words) -> String {
    match (&inference.outcome, &inference.ground) {
        (Outcome::Places(placed), _) => placement(*placed, words),
        (Outcome::Removes(removed), _) => words.losses_notation(removed),
        (Outcome::Fails, &Ground::House(house, digit)) => {
            say!("no {} in {}", words.digit(digit), words.house(house))
        }
        (Outcome::Fails, &Ground::Rule(index)) => say!("{} broken", rule_name(index, words)),
        (Outcome::Fails, &Ground::Cell(cell)) => say!("no digit in {}", words.cell(cell)),
        (Outcome::Fails, &Ground::Placed(placed)) => words.losses_notation(&[placed]),
        (Outcome::Fails, _) => "contradiction".to_string(),
    }
}

fn placement(placed: Candidate, words: &Words) -> String {
    format!("{}={}", words.cell(placed.cell), words.digit(placed.digit))
}
