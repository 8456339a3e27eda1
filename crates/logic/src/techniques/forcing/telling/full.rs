//! A sentence for each inference, with the digits in sight that it rests on.

use super::super::argument::{Ground, Inference, Loss, Outcome};
use super::{brief, rule_name};
use crate::prose::ClueNames;
use crate::techniques::prelude::*;

/// Whether both are removals by one reading of one clue.
pub(super) fn go_together(first: &Inference, second: &Inference, words: &Words) -> bool {
    let name = |index: &usize| rule_name(*index, words);
    let is_same = match (&first.ground, &second.ground) {
        (Ground::Rule(a), Ground::Rule(b)) => name(a) == name(b),
        (Ground::RuleHolds(a, _, here), Ground::RuleHolds(b, _, there)) => a == b && here == there,
        _ => false,
    };
    is_same && !first.removed().is_empty() && !second.removed().is_empty()
}

/// `run` is one inference, or several that [`go_together`]. A premise that an earlier sentence
/// gave as a removal is not said again.
pub(super) fn sentence(run: &[Inference], names: &mut ClueNames, words: &Words) -> String {
    let inference = &run[0];
    let mut premises: Vec<Loss> = Vec::new();
    for loss in run.iter().flat_map(|inference| &inference.premises) {
        premises.extend(Some(*loss).filter(|loss| !premises.contains(loss)));
    }
    match inference.ground {
        Ground::Nested(ref nested) => brief::nested(nested, words),
        Ground::Cell(cell) => {
            let (cell, fate) = (words.marked(cell), fate(&premises, words));
            match inference.outcome {
                Outcome::Places(one) => say!("{cell} {fate}, so it is {}.", words.digit(one.digit)),
                _ => say!("{cell} {fate}, so it has no digit left."),
            }
        }
        Ground::Placed(Candidate { cell, digit }) => {
            let (cell, digit) = (words.cell(cell), words.digit(digit));
            say!(
                "But {cell} {}, so it cannot also be {digit}.",
                fate(&premises, words)
            )
        }
        _ => match (at_sight(&premises, words), claim(run, names, words)) {
            (Some(seen), claim) => say!("Since {seen}, {claim}."),
            (None, claim) => say!("Then {claim}."),
        },
    }
}

fn claim(run: &[Inference], names: &mut ClueNames, words: &Words) -> String {
    let inference = &run[0];
    let removed = Vec::from_iter(run.iter().flat_map(Inference::removed).copied());
    let removed = words.losses(&removed);
    let mut clue = |index: usize| names.mention_part(&words.setting.model.constraints[index]);
    match (&inference.ground, &inference.outcome) {
        (&Ground::House(house, digit), outcome) => {
            let places = words.somewhere(inference.places_left(words, house, digit));
            let (house, digit) = (words.house(house), words.digit(digit));
            match outcome {
                Outcome::Fails => say!("{house} has no place left for {digit}"),
                Outcome::Places(_) => say!("the {digit} of {house} goes in {places}"),
                Outcome::Removes(_) => {
                    say!("the {digit} of {house} goes in {places}, which removes {removed}")
                }
            }
        }
        (Ground::NakedPair(pair), _) => say!(
            "{} are left with the pair {} in {}, which removes {removed}",
            words.all_marked(pair.cells),
            words.digits(pair.digits),
            words.house(pair.house)
        ),
        (Ground::HiddenPair(pair), _) => say!(
            "the {} of {} fit only {}, which removes {removed}",
            words.digits(pair.digits),
            words.house(pair.house),
            words.cells(pair.cells)
        ),
        (Ground::RuleHolds(index, _, places), _) => say!(
            "{} needs its {} in {}, which removes {removed}",
            clue(*index),
            words.digits(run.iter().filter_map(held).collect()),
            words.somewhere(places.iter().copied())
        ),
        (&Ground::Rule(index), Outcome::Fails) => say!("{} cannot be met", clue(index)),
        (&Ground::Rule(index), Outcome::Removes(_)) => say!("{} removes {removed}", clue(index)),
        (&Ground::Rule(index), Outcome::Places(placed)) => {
            let (cell, digit) = (words.cell(placed.cell), words.digit(placed.digit));
            say!("{} puts {digit} in {cell}", clue(index))
        }
        (Ground::OneOf(..) | Ground::Cell(_) | Ground::Placed(_) | Ground::Nested(_), _) => {
            String::new()
        }
    }
}

fn held(inference: &Inference) -> Option<Digit> {
    match inference.ground {
        Ground::RuleHolds(_, digit, _) => Some(digit),
        _ => None,
    }
}

/// What became of one cell's candidates: "sees the 4 in r1c1 and has lost 9".
fn fate(losses: &[Loss], words: &Words) -> String {
    let mut placements: Vec<Candidate> = losses.iter().filter_map(|loss| loss.to).collect();
    let in_own_cell = |placed: &&Candidate| placed.cell == losses[0].candidate.cell;
    if let Some(own) = placements.iter().find(in_own_cell) {
        return say!("is {}", words.digit(own.digit));
    }
    placements.sort_by_key(|placed| words.setting.orientation.digit(placed.digit));
    let seen = placements.iter().map(|&placed| the_digit_in(placed, words));
    let seen = (!placements.is_empty()).then(|| say!("sees {}", join_and(seen)));
    let removed = losses.iter().filter(|loss| loss.to.is_none());
    let removed: Digits = removed.map(|loss| loss.candidate.digit).collect();
    let removed = (!removed.is_empty()).then(|| say!("has lost {}", words.digits(removed)));
    join_and(seen.into_iter().chain(removed))
}

fn the_digit_in(placed: Candidate, words: &Words) -> String {
    say!(
        "the {} in {}",
        words.digit(placed.digit),
        words.cell(placed.cell)
    )
}

/// A clause for each fate, naming the cells that share it.
fn reasons(losses: &[Loss], words: &Words) -> Vec<String> {
    let mut losses = losses.to_vec();
    losses.sort_by_key(|loss| words.setting.orientation.cell(loss.candidate.cell));
    let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
    for in_cell in losses.chunk_by(|a, b| a.candidate.cell == b.candidate.cell) {
        let (fate, cell) = (fate(in_cell, words), in_cell[0].candidate.cell);
        match groups.iter_mut().find(|(other, _)| *other == fate) {
            Some((_, cells)) => cells.push(cell),
            None => groups.push((fate, vec![cell])),
        }
    }
    let clause = |(fate, cells): (String, Vec<Cell>)| {
        let fate = if cells.len() > 1 {
            in_plural(&fate)
        } else {
            fate
        };
        format!("{} {fate}", words.cells(cells))
    };
    groups.into_iter().map(clause).collect()
}

fn in_plural(fate: &str) -> String {
    let verbs = [("sees ", "see "), ("has ", "have "), ("is ", "hold ")];
    (verbs.iter()).fold(fate.to_string(), |fate, (one, many)| {
        fate.replace(one, many)
    })
}

/// The placements in sight that rule these candidates out, if any do.
pub(super) fn at_sight(losses: &[Loss], words: &Words) -> Option<String> {
    let is_by_peer = |loss: &Loss| loss.to.is_some_and(|to| to.cell != loss.candidate.cell);
    let seen: Vec<Loss> = losses.iter().copied().filter(is_by_peer).collect();
    (!seen.is_empty()).then(|| join_and(reasons(&seen, words)))
}

/// "4 is not in r1c1 or r1c2 and 5 is not in r3c3"
pub(super) fn not_there(candidates: &[Candidate], words: &Words) -> String {
    let digits: Digits = candidates.iter().map(|candidate| candidate.digit).collect();
    let mut digits: Vec<Digit> = digits.iter().collect();
    digits.sort_by_key(|&digit| words.setting.orientation.digit(digit));
    join_and(digits.into_iter().map(|digit| {
        let own = candidates.iter().filter(|other| other.digit == digit);
        let cells = words.somewhere(own.map(|candidate| candidate.cell));
        say!("{} is not in {cells}", words.digit(digit))
    }))
}
