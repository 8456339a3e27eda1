//! No finder contradicts the solution, on any board, whatever easier moves are on offer.
//!
//! The finders are not told the solution, so none can keep clear of it by looking.

use super::samples::{self, Sample};
use crate::{Band, Setting, Solver, State, Step, TechniqueSet, Words};
use pencilmark_core::base::{Budget, Rng};
use pencilmark_core::puzzle::Puzzle;
use pencilmark_testing::{self as testing, Kind, thoroughness};

fn check_step(sample: &Sample, solver: &Solver, state: &State, step: &Step) {
    let words = Words::new(&sample.puzzle, &solver.setting, state);
    let deduction = &step.deduction;
    let is_true = |candidate: &crate::Candidate| sample.solution[candidate.cell] == candidate.digit;
    let fault =
        if deduction.placement.iter().all(is_true) && !deduction.eliminations.iter().any(is_true) {
            super::presentation_fault(step, &words)
        } else {
            Some("it contradicts the solution".to_string())
        };
    if let Some(fault) = fault {
        panic!(
            "{}: {fault}\n{}. {}\n{}",
            step.technique.code,
            words.result(deduction),
            deduction.finding.explain(deduction, &words).lesson,
            serde_json::to_string(&sample.puzzle).unwrap()
        );
    }
}

/// Follows the route, and at some of its positions also asks every finder on its own.
fn check_sample(sample: &Sample, rng: &mut Rng) {
    let budget = Budget::unlimited();
    let solver = Solver::new(Setting::without_solution(&sample.model, &budget));
    let mut state = solver.start();
    while !state.is_solved() {
        let step = solver.next_step(&state, TechniqueSet::all());
        let step = step.unwrap().expect("the route is never stuck");
        let odds = if step.technique.band >= Band::Medium {
            3
        } else {
            25
        };
        if rng.below(odds) == 0 {
            let is_asked = |band| band < Band::Extreme || step.technique.band >= Band::Expert;
            for id in solver.applicable.iter().filter(|id| is_asked(id.band)) {
                let alone = TechniqueSet::NONE.with(id);
                if let Some(other) = solver.next_step(&state, alone).unwrap() {
                    check_step(sample, &solver, &state, &other);
                }
            }
        }
        check_step(sample, &solver, &state, &step);
        step.deduction.apply(&mut state);
    }
}

fn check_board(blank: &Puzzle, puzzles: usize) {
    let mut rng = Rng::new(4);
    for _ in 0..puzzles * thoroughness() {
        check_sample(&samples::minimal(blank, &mut rng), &mut rng);
    }
}

#[test]
fn on_classics() {
    check_board(&samples::classic(3, 3), 60);
}

#[test]
fn on_other_sizes() {
    check_board(&samples::classic(2, 2), 10);
    check_board(&samples::classic(3, 2), 20);
    check_board(&samples::classic(2, 4), 10);
}

#[test]
fn on_latin_squares() {
    check_board(&samples::latin_square(), 10);
}

#[test]
fn on_jigsaws() {
    check_board(&samples::jigsaw(), 5);
}

#[test]
fn on_sudoku_x() {
    check_board(&samples::sudoku_x(), 6);
}

#[test]
fn on_windoku() {
    check_board(&samples::windoku(), 5);
}

#[test]
fn on_anti_knight() {
    check_board(&samples::anti_knight(), 2);
}

#[test]
fn on_overlapping_grids() {
    check_board(&samples::two_grids(6), 3);
    check_board(&samples::two_grids(3), 3);
}

/// Checks a puzzle with up to `each` rules of every one of `kinds`, if they can hold together.
fn check_rules(digits: u8, kinds: &[Kind], each: usize, rng: &mut Rng) -> bool {
    let Some(drawn) = testing::Sample::new(digits, kinds, each, rng) else {
        return false;
    };
    let drawn = drawn.made_unique(rng);
    let sample = Sample {
        model: drawn.model(),
        puzzle: drawn.puzzle,
        solution: drawn.solution,
    };
    check_sample(&sample, rng);
    true
}

#[test]
fn on_every_rule_alone() {
    let mut rng = Rng::new(5);
    for &kind in Kind::ALL {
        let mut checked = 0;
        for round in 0..thoroughness() {
            for (digits, each) in [(4, 2), (6, 3), (6, 6)] {
                checked += usize::from(check_rules(digits, &[kind], each, &mut rng));
            }
            // Nine digits cost far more, so the quick run keeps them for rules that need them.
            if round > 0 || checked == 0 {
                checked += usize::from(check_rules(9, &[kind], 5, &mut rng));
            }
        }
        assert!(checked > 0, "no puzzle of {kind:?}");
    }
}

#[test]
fn on_mixtures_of_rules() {
    let mut rng = Rng::new(6);
    let mut kinds = Kind::ALL.to_vec();
    let mut checked = 0;
    for round in 0..40 * thoroughness() {
        rng.shuffle(&mut kinds);
        let digits = if round % 16 == 15 { 9 } else { 6 };
        checked += usize::from(check_rules(digits, &kinds[..3], 3, &mut rng));
    }
    assert!(checked >= 30);
}
