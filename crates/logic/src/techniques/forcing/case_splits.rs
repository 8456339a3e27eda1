//! Splits that a person can hold in the head: each branch is a handful of forced moves.

use super::aim::{Aim, is_worth_weighing};
use super::choice::Choice;
use super::search::{Method, Uses, Work};
use super::trial::{Inferences, Patterns, Rules, Singles};
use crate::bounds::case_splits::{
    LONGEST_CASE, LONGEST_OF_TWO, LONGEST_TRIAL, MOST_CASES, MOST_MOVES, MOST_MOVES_WITH_CLUES,
};
use crate::techniques::prelude::*;
use crate::techniques::sums::has_clues;

pub(crate) const KEY_CASE: Technique = Technique {
    code: "KEY",
    name: "Key case",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Trial,
    applies: has_clues,
    summary: "Of all the short case tests through clues and houses, the one that opens the puzzle \
              up most for its length.",
    spot: "Ask which cell or digit would settle most, and try its options together.",
    find: key_case,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]},
                  {"type": "cage", "sum": 9, "cells": ["r1c3", "r1c4"]}"#,
        struck: "r1c1#56 r1c2#56 r1c3#12 r1c4#12",
        finds: "r1c5<>3,4",
    },
};

pub(crate) const CASE_ANALYSIS: Technique = Technique {
    code: "CAS",
    name: "Case analysis",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Trial,
    applies: always,
    summary: "Follow each of two to four cases for a few moves: drop those that fail, and keep what \
              the rest have in common.",
    spot: "Pick a cell or a digit with few options that each force something at once, and compare \
           where they lead.",
    find: case_analysis,
    example: Example {
        grid: "..98..4358.5.4.921134295876.8.95.3..59...6.84.1..8..59..85......4.1..59..51.7....",
        rules: "",
        struck: "",
        finds: "r9c8<>6",
    },
};

pub(crate) const EITHER_WAY: Technique = Technique {
    code: "EWY",
    name: "Either way (case split)",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Trial,
    applies: always,
    summary: "Both sides of a two-way choice soon lead to the same result.",
    spot: "Start from a cell with two candidates or a digit with two places, and look for a cell \
           that both sides reach.",
    find: either_way,
    example: Example {
        grid: "62913..7....8...69.4.9..12.5..3...46.145...9....4.751.4..6..98....749.31...283.54",
        rules: "",
        struck: "r3c9#8 r6c5#6 r7c2#5 r7c3#15",
        finds: "r4c7,r5c1<>7",
    },
};

pub(crate) const WHAT_IF: Technique = Technique {
    code: "WIF",
    name: "What if…",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Trial,
    applies: always,
    summary: "One or both sides of a two-way choice are followed for a few moves, with singles, \
              intersections and the arithmetic of the clues.",
    spot: "When a two-way choice gives no more singles, check whether it has pushed a digit into \
           one line or tightened a clue.",
    find: what_if,
    example: Example {
        grid: ".41.....7.7..5.....6..47.3..348.57...87.9254..9.7.4..1.56....7.42..76..871..2.96.",
        rules: "",
        struck: "r2c3#9 r2c6#3 r7c5#3 r7c7#1 r8c4#13 r9c4#3 r9c9#3",
        finds: "r2c3<>8",
    },
};

pub(crate) const SHORT_TRIAL: Technique = Technique {
    code: "STR",
    name: "Short trial",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Trial,
    applies: always,
    summary: "One candidate of a two-candidate cell leads to a contradiction within a few moves.",
    spot: "Try the candidate that forces more, in a part of the grid with many two-candidate cells.",
    find: short_trial,
    example: Example {
        grid: "..98..4358.5.4.921134295876.8.95.3..59...6.84.1..8..59..85......4.1..59..51.7....",
        rules: "",
        struck: "",
        finds: "r9c8<>6",
    },
};

const WORK: Work = Work {
    enough: 30_000,
    most: 150_000,
};

/// Placed digits are carried to singles, through houses and through the clues that they lie on.
const fn with_singles(rounds: usize) -> Inferences {
    Inferences {
        rounds,
        singles: Singles::All,
        rules: Rules::AfterPlacement,
        patterns: Patterns::None,
    }
}

/// Branches of as many moves each as they have rounds, the assumption included.
fn in_the_head(position: &Position, inferences: Inferences, uses: Uses) -> Method {
    let has_clues = !position.setting.model.constraints.is_empty();
    Method {
        inferences,
        uses,
        longest_branch: inferences.rounds + usize::from(has_clues),
        longest_argument: if has_clues {
            MOST_MOVES_WITH_CLUES
        } else {
            MOST_MOVES
        },
        work: WORK,
        aim: Aim::Simplest,
    }
}

fn key_case(position: &Position) -> Option<Deduction> {
    if !is_worth_weighing(position) {
        return None;
    }
    let method = Method {
        inferences: Inferences {
            rounds: MOST_MOVES_WITH_CLUES,
            ..Inferences::NET
        },
        uses: Uses::FailuresAndAgreements,
        longest_branch: MOST_MOVES_WITH_CLUES,
        longest_argument: MOST_MOVES_WITH_CLUES,
        work: Work::WHOLE_BOARD,
        aim: Aim::Progress {
            cost_of_starting: 20,
        },
    };
    method.search(position, &Choice::all(position, position.size()))
}

fn case_analysis(position: &Position) -> Option<Deduction> {
    let inferences = with_singles(LONGEST_CASE);
    let method = in_the_head(position, inferences, Uses::FailuresAndAgreements);
    method.search(position, &Choice::all(position, MOST_CASES))
}

fn either_way(position: &Position) -> Option<Deduction> {
    let method = in_the_head(position, with_singles(LONGEST_OF_TWO), Uses::Agreements);
    method.search(position, &Choice::all(position, 2))
}

fn what_if(position: &Position) -> Option<Deduction> {
    let inferences = Inferences {
        rules: Rules::AfterLoss,
        patterns: Patterns::Intersections,
        ..with_singles(LONGEST_OF_TWO)
    };
    let method = in_the_head(position, inferences, Uses::FailuresAndAgreements);
    method.search(position, &Choice::all(position, 2))
}

fn short_trial(position: &Position) -> Option<Deduction> {
    let mut choices = Choice::all(position, 2);
    choices.retain(|choice| matches!(choice, Choice::Digit(_)));
    in_the_head(position, with_singles(LONGEST_TRIAL), Uses::Failures).search(position, &choices)
}
