//! Lessons give the reason that a solver would give.

use expect_test::expect;

use super::examples::{model_of, puzzle_of};
use crate::technique::Example;
use crate::{Familiar, Setting, Solver, Step, TechniqueId, TechniqueSet, Words, in_pieces};
use pencilmark_core::base::Budget;

/// The first step of one technique on an empty 9×9 grid, once `struck` is struck out.
fn with_step<T>(
    code: &str,
    rules: &'static str,
    struck: &'static str,
    read: impl FnOnce(Step, &Words) -> T,
) -> T {
    let example = Example {
        grid: ".".repeat(81).leak(),
        rules,
        struck,
        finds: "",
    };
    let (puzzle, budget) = (puzzle_of(&example), Budget::unlimited());
    let model = model_of(&example, &puzzle);
    let solver = Solver::new(Setting::without_solution(&model, &budget));
    let (state, only) = (
        solver.start(),
        TechniqueSet::NONE.with(TechniqueId::of(code).unwrap()),
    );
    let step = solver.next_step(&state, only).unwrap().unwrap();
    read(step, &Words::new(&puzzle, &solver.setting, &state))
}

fn told(step: &Step, words: &Words) -> String {
    format!("{}. {}", step.opening(words), step.explain(words).lesson)
}

fn lesson(code: &str, rules: &'static str, struck: &'static str) -> String {
    with_step(code, rules, struck, |step, words| told(&step, words))
}

#[test]
fn a_sum_is_worked_out_once() {
    let cage = r#"{"type": "cage", "sum": 41,
        "cells": ["r1c1", "r1c2", "r1c3", "r1c4", "r1c5", "r1c6", "r1c7"]}"#;
    let [first, again] = with_step("IOV", cage, "", |step, words| {
        let (first, mut familiar) = (told(&step, words), Familiar::default());
        let pattern = step.pattern(words.setting, words);
        familiar.learn(step.technique, &pattern, &first, words);
        let familiar = &familiar;
        [first, told(&step, &Words { familiar, ..*words })]
    });
    expect!["Remove 2 and 4 to 9 from r1c8 and r1c9. Row 1 totals 45 and the 41 cage at r1c1 totals 41, so r1c8 + r1c9 = 45 - 41 = 4. Only 1+3 fits."].assert_eq(&first);
    expect!["Remove 2 and 4 to 9 from r1c8 and r1c9. The earlier equation for row 1 now says r1c8 + r1c9 = 4. Only 1+3 fits."].assert_eq(&again);
}

#[test]
fn a_long_argument_comes_in_pieces() {
    let rules = r#"{"type": "cage", "sum": 10, "cells": ["r1c1", "r1c2", "r1c3"]},
                   {"type": "cage", "sum": 12, "cells": ["r1c4", "r1c5", "r1c6"]}"#;
    with_step("RUL", rules, "", |step, words| {
        let length = |step: &Step| told(step, words).split(' ').count();
        let pieces = in_pieces(std::slice::from_ref(&step), words).unwrap();
        assert!(pieces.len() > 1 && length(&pieces[0]) < length(&step));
        let lost = pieces.iter().flat_map(|it| &it.deduction.eliminations);
        let mut lost = Vec::from_iter(lost.copied());
        lost.sort_unstable();
        assert_eq!(lost, step.deduction.eliminations);
    });
}

#[test]
fn a_magic_square_shares_out_its_box() {
    let square = r#"{"type": "equal_sum", "segments": [
        ["r1c1", "r1c2", "r1c3"], ["r2c1", "r2c2", "r2c3"], ["r3c1", "r3c2", "r3c3"],
        ["r1c1", "r2c1", "r3c1"], ["r1c2", "r2c2", "r3c2"], ["r1c3", "r2c3", "r3c3"],
        ["r1c1", "r2c2", "r3c3"], ["r1c3", "r2c2", "r3c1"]]}"#;
    expect!["Remove 1, 3, 7 and 9 from r1c1, r1c3, r3c1 and r3c3, and 1 to 4 and 6 to 9 from r2c2. Three parts of the equal-sum rule at r1c1 (all parts have the same total) fill box 1, which totals 45, so each part totals 15. The ways to make that are 1+5+9, 2+4+9, 1+6+8, 2+5+8, 3+4+8, 2+6+7, 3+5+7 or 4+5+6, and no two parts can use the same. r2c2 lies on four parts, and only 5 is in four of those sums. r1c1, r1c3, r3c1 and r3c3 each lie on three parts, and only 2, 4, 5, 6 or 8 is in three of those sums."].assert_eq(&lesson("EQS", square, ""));
}

#[test]
fn a_cage_shows_its_arithmetic() {
    let cage = r#"{"type": "cage", "sum": 21, "cells": ["r1c1", "r1c2", "r2c1"]}"#;
    expect!["Remove 1, 2 and 3 from r1c1, r1c2 and r2c1. The 21 cage at r1c1 can only be 4+8+9, 5+7+9 or 6+7+8."].assert_eq(&lesson("CGC", cage, ""));
}

#[test]
fn a_pair_that_does_the_work_is_stated() {
    let rules = r#"{"type": "cage", "sum": 12, "cells": ["r1c1", "r1c2", "r1c3"]},
                   {"type": "cage", "sum": 5, "cells": ["r1c5", "r1c6"]}"#;
    expect!["Remove 8 and 9 from r1c1–r1c3. With 8 in r1c1, the 12 cage at r1c1 has 4 left for r1c2 and r1c3, so it makes them the pair {1,3}; then the 5 cage at r1c5 would total at least 2+4 = 6, not 5. The same goes for 8 in r1c2 or r1c3. With 9 in r1c1, the 12 cage at r1c1 has 3 left for r1c2 and r1c3, so it makes them the pair {1,2}; then the 5 cage at r1c5 would total at least 3+4 = 7, not 5. The same goes for 9 in r1c2 or r1c3."].assert_eq(&lesson("RUL", rules, ""));
}

#[test]
fn a_sandwich_says_why_each_digit_goes() {
    let sandwich = r#"{"type": "sandwich", "side": "left", "sum": 6, "cells":
        ["r1c1", "r1c2", "r1c3", "r1c4", "r1c5", "r1c6", "r1c7", "r1c8", "r1c9"]}"#;
    let struck = "r1c1#19 r1c3#19 r1c4#19 r1c6#19 r1c7#19 r1c8#19 r1c9#19";
    expect!["Remove 2 and 4 from r1c1 and r1c6–r1c9; 2 to 8 from r1c2 and r1c5; 3 and 5 to 8 from r1c3 and r1c4. The filling of the sandwich clue 6 left of row 1 (the digits between the 1 and the 9 total 6) can only be 2+4, so the 1 and the 9 can only be in r1c2 and r1c5. The sum always uses 2 and 4, and cannot include r1c1 and r1c6–r1c9. The sum takes in r1c3 and r1c4, and never uses 3 or 5 to 8."].assert_eq(&lesson("SWC", sandwich, struck));
}
