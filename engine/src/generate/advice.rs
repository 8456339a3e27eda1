//! What to relax in a request that was not met.

use super::spec::Spec;
use super::verdict::{Miss, Pull, Reason};

/// A sentence or two, from the miss that came `nearest`.
pub(super) fn advice(spec: &Spec, nearest: Option<&Miss>) -> String {
    let Some(miss) = nearest else {
        return "No candidate was finished: allow more time.".into();
    };
    let (fault, remedy) = diagnosis(spec, miss);
    format!("The nearest candidate {fault}: {remedy}.")
}

fn diagnosis(spec: &Spec, miss: &Miss) -> (&'static str, &'static str) {
    let more = match (spec.givens.orbits.is_empty(), spec.templates.is_empty()) {
        (true, false) => "allow some givens, or more clues",
        (true, true) => "leave more cells free to be given",
        (false, _) => "allow more givens",
    };
    let is_over = miss.pull == Pull::Easier;
    match miss.reason {
        Reason::NoGrid if spec.jigsaw.is_some() => (
            "had boxes with no solution",
            "drop a rule, or change the size or 'displaced'",
        ),
        Reason::NoGrid => (
            "had no solution",
            "drop a rule or a fixed digit, or allow more time",
        ),
        Reason::NoRoom => (
            "had no room for its clues",
            "ask for fewer or shorter ones, or drop their symmetry",
        ),
        Reason::SlowToGrade => ("took too long to grade", "raise 'grade_seconds'"),
        Reason::Isomorph => (
            "was a copy of an earlier result",
            "ask for fewer results, or allow other numbers of givens",
        ),
        Reason::Excluded => (
            "is listed in 'exclude'",
            "exclude fewer, or allow other numbers of givens",
        ),
        Reason::NotUnique => ("had several solutions", more),
        Reason::TooHard => (
            "needed harder techniques than are allowed",
            "allow a higher band, or more givens or clues",
        ),
        Reason::TooManyGivens => ("had too many givens", "allow more, or drop their symmetry"),
        Reason::TooFewGivens => ("had too few givens", "allow fewer, or an easier puzzle"),
        Reason::TooManyClues => (
            "had too many clues",
            "raise 'elements', or allow more givens",
        ),
        Reason::UnneededClues => (
            "did not need one of its kinds of clue",
            "drop a kind, or allow fewer givens",
        ),
        Reason::TooEasy if spec.target.hunted().is_some() => (
            "found an easier way than the technique asked for",
            "allow more time, or ask for another technique, or without 'strict'",
        ),
        Reason::TooEasy => (
            "was too easy",
            "allow a lower band or an easier technique, or allow more time",
        ),
        Reason::Ladder if is_over => ("did not fall to 'solves_with'", "add techniques to it"),
        Reason::Ladder => ("fell to 'fails_with'", "take techniques out of it"),
        Reason::Se => ("missed the Sudoku Explainer rating", "widen 'se'"),
        Reason::Contains if spec.target.contains.is_strict => (
            "did not use the techniques asked for",
            "drop 'strict', name fewer, or allow more time",
        ),
        Reason::Contains => (
            "did not use the techniques asked for",
            "name or bar fewer, or allow more time",
        ),
        Reason::Difficulty if is_over => ("was too difficult", "raise the top of 'difficulty'"),
        Reason::Difficulty => (
            "was not difficult enough",
            "lower the bottom of 'difficulty'",
        ),
        Reason::Time if is_over => (
            "took too long to solve",
            "allow a longer time or a higher level, or more givens",
        ),
        Reason::Time => (
            "was too quick to solve",
            "allow a shorter time or a lower level, or a higher band",
        ),
        Reason::Issues => (
            "failed a publishing check",
            "ease 'quality' or 'issues', or allow fewer givens",
        ),
        Reason::NotBest => ("was not the best", "allow more time"),
    }
}
