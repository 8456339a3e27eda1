//! An argument in words.

mod brief;
mod full;

use super::argument::{Argument, Branch, Ground, Inference};
use super::choice::Choice;
use crate::prose::ClueNames;
use crate::techniques::prelude::*;

/// A branch longer than this is told as lists of what is forced, not a sentence for each.
const LONGEST_IN_FULL: usize = 16;

pub(super) fn tell(argument: &Argument, result: &Deduction, words: &Words) -> Prose {
    let mut branches: Vec<&Branch> = argument.branches.iter().map(|branch| &**branch).collect();
    if argument.choice.is_none() {
        branches.retain(|branch| {
            (branch.assumed().iter()).any(|one| result.eliminations.contains(one))
        });
    }
    let shown = &words.setting.orientation;
    branches.sort_by_key(|branch| {
        let Candidate { cell, digit } = branch.assumption;
        (shown.cell(cell), shown.digit(digit))
    });
    let notations = branches.iter().map(|branch| brief::notation(branch, words));
    let mut paragraphs = Vec::from_iter(argument.choice.map(|choice| options(choice, words)));
    let mut names = ClueNames::new(words, rules_read(&branches, words));
    for branch in &branches {
        let ending = ending(argument, branch, result, words).unwrap_or_default();
        paragraphs.push(story(branch, &mut names, words) + &ending);
    }
    if argument.choice.is_some() {
        paragraphs.push(verdict(argument, result, words));
    }
    let is_long = argument.size() > LONGEST_IN_FULL;
    Prose {
        notation: notations.collect::<Vec<_>>().join("; "),
        because: because(argument, &branches, words),
        lesson: paragraphs.join(if is_long { "\n" } else { " " }),
    }
}

fn rules_read(branches: &[&Branch], words: &Words) -> Vec<usize> {
    let rule = |inference: &Inference| match inference.ground {
        Ground::Rule(index) | Ground::RuleHolds(index, ..) => {
            Some(words.setting.model.constraints[index].rule)
        }
        _ => None,
    };
    let inferences = branches.iter().flat_map(|branch| &branch.inferences);
    inferences.filter_map(rule).collect()
}

fn options(choice: Choice, words: &Words) -> String {
    match choice {
        Choice::Digit(cell) => {
            let digits = words.digits_or(words.candidates(cell));
            say!("{} can only be {digits}.", words.cell(cell))
        }
        Choice::Place(house, digit) => say!(
            "In {}, {} fits only {}.",
            words.house(house),
            words.digit(digit),
            words.somewhere(&words.spots_in(house, digit))
        ),
    }
}

fn story(branch: &Branch, names: &mut ClueNames, words: &Words) -> String {
    let (opening, inferences) = opening(branch, words);
    if branch.size() > LONGEST_IN_FULL {
        return opening + &brief::sentences(inferences, words);
    }
    names.start_afresh();
    let runs = inferences.chunk_by(|a, b| full::go_together(a, b, words));
    let sentences = runs.map(|run| full::sentence(run, names, words));
    sentences.fold(opening, |text, sentence| text + " " + &sentence)
}

/// The assumption in words, and the inferences that are left to tell.
fn opening<'a>(branch: &'a Branch, words: &Words) -> (String, &'a [Inference]) {
    let Candidate { cell, digit } = branch.assumption;
    let (taken, later) = match branch.inferences.split_first() {
        Some((first, later)) if matches!(first.ground, Ground::OneOf(..)) => {
            (first.removed(), later)
        }
        _ => (&[][..], &branch.inferences[..]),
    };
    let assumed = branch.assumed().iter();
    let opening = if taken.iter().all(|lost| lost.cell == cell) {
        let digits = words.digits_or(assumed.map(|one| one.digit).collect());
        say!("Suppose that {} is {digits}.", words.marked(cell))
    } else {
        say!(
            "Suppose that {} is in {}. That takes {}.",
            words.digit(digit),
            words.somewhere(assumed.map(|one| one.cell)),
            words.losses(taken)
        )
    };
    (opening, later)
}

/// How a branch that stands comes to the result, with a leading space.
fn ending(
    argument: &Argument,
    branch: &Branch,
    result: &Deduction,
    words: &Words,
) -> Option<String> {
    branch.failure().is_none().then_some(())?;
    let losses = argument.shared_losses(branch, result, words);
    Some(say!(" Then {}.", full::at_sight(&losses, words)?))
}

fn verdict(argument: &Argument, result: &Deduction, words: &Words) -> String {
    let standing = argument.standing().count();
    let cases = match (standing == argument.branches.len(), standing) {
        (true, 2) => "Either way",
        (true, _) => "In every case",
        (false, 2) => "In both cases that are left",
        (false, _) => "In every case that is left",
    };
    let shared = match result.placement {
        Some(_) => words.result(result),
        None => full::not_there(&argument.shared_eliminations(result), words),
    };
    format!("{cases}, {shared}.")
}

fn because(argument: &Argument, branches: &[&Branch], words: &Words) -> String {
    let Some(choice) = argument.choice else {
        return match branches {
            [branch] => say!(
                "it would {}",
                branch
                    .failure()
                    .map_or(String::new(), |last| harm(last, words))
            ),
            _ => say!("each would lead to a contradiction"),
        };
    };
    let cases = match choice {
        Choice::Digit(cell) => say!("digit of {}", words.marked(cell)),
        Choice::Place(house, digit) => {
            say!("place for {} in {}", words.digit(digit), words.house(house))
        }
    };
    if argument.standing().count() == branches.len() {
        return say!("every {cases} leads to that");
    }
    say!("every {cases} leads to that or to a contradiction")
}

/// What a failed assumption does: "leave no place for 7 in box 3".
fn harm(failure: &Inference, words: &Words) -> String {
    match failure.ground {
        Ground::Cell(cell) => say!("leave no digit for {}", words.cell(cell)),
        Ground::House(house, digit) => {
            let (digit, house) = (words.digit(digit), words.house(house));
            say!("leave no place for {digit} in {house}")
        }
        Ground::Placed(Candidate { cell, digit }) => {
            let (digit, cell) = (words.digit(digit), words.cell(cell));
            say!("both force {digit} into {cell} and rule it out")
        }
        Ground::Rule(index) => say!("break {}", rule_name(index, words)),
        _ => say!("lead to a contradiction"),
    }
}

fn rule_name(index: usize, words: &Words) -> String {
    words.constraint(&words.setting.model.constraints[index])
}
