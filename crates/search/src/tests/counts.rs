//! Both general searches, each on its own, against counts that were found without them.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::backtracking::Backtracking;
use crate::learning::Learning;
use crate::network::Network;
use crate::propagation::Propagation;
use crate::{CountOptions, count};
use crate::{Progress, Strategy};
use pencilmark_core::base::{Budget, Digit, Rng};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_formats::read_json;
use pencilmark_testing::{ISS_MATRIX, Kind, OPEN_MATRIX, Sample, naive};

fn enumerate(mut strategy: impl Strategy) -> Vec<Vec<Digit>> {
    let mut solutions = Vec::new();
    while let Progress::Solution = strategy.advance(u64::MAX).unwrap() {
        solutions.push(strategy.propagation().trail.digits().collect());
    }
    solutions.sort();
    solutions
}

/// Every solution as backtracking lists them, and as learning does. The board has no gaps.
fn both_listings(puzzle: &Puzzle) -> [Vec<Vec<Digit>>; 2] {
    let budget = Budget::unlimited();
    let model = Model::new(puzzle, &budget).unwrap();
    let network = Network::new(&model, &budget).unwrap();
    let Some(start) = Propagation::new(&network, &model.start(), &budget) else {
        return Default::default();
    };
    [
        enumerate(Backtracking::new(start.clone(), None)),
        enumerate(Learning::new(start, Rng::new(0))),
    ]
}

#[test]
fn the_rule_matrix_has_its_counts() {
    let options = CountOptions {
        limit: 10_000,
        candidates: false,
    };
    for line in pencilmark_testing::RULE_MATRIX.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let puzzle = read_json(&case["puzzle"]).unwrap();
        let counted = count(&puzzle, &options, &Budget::unlimited()).unwrap();
        assert!(counted.complete);
        assert_eq!(counted.count, case["solutions"], "{}", case["id"]);
    }
}

#[test]
fn each_search_alone_counts_the_grids_of_open_rules() {
    for line in OPEN_MATRIX.lines().chain(ISS_MATRIX.lines()) {
        let case: Value = serde_json::from_str(line).unwrap();
        let Ok(puzzle) = read_json(case.get("puzzle").unwrap_or(&case["text"])) else {
            continue;
        };
        for listing in both_listings(&puzzle) {
            assert_eq!(listing.len(), case["solutions"], "{}", case["id"]);
        }
    }
}

#[test]
fn random_puzzles_of_every_rule_have_the_solutions_that_a_naive_search_finds() {
    let mut rng = Rng::new(7);
    for &kind in Kind::ALL {
        let mut narrowed = 0;
        for (digits, blanks) in [
            (4, 16),
            (4, 14),
            (6, 26),
            (6, 26),
            (6, 27),
            (9, 49),
            (9, 50),
        ] {
            let kinds = [kind, Kind::ALL[rng.below(Kind::ALL.len())]];
            let kinds = &kinds[..1 + rng.below(2)];
            let Some(sample) = Sample::new(digits, kinds, 1 + rng.below(4), &mut rng) else {
                continue;
            };
            let mut sample = sample.with_blanks(blanks, &mut rng);
            let expected = naive::solutions(&sample.puzzle);
            assert!(expected.contains(&sample.solution));
            let document = serde_json::to_string(&sample.puzzle).unwrap();
            for listing in both_listings(&sample.puzzle) {
                assert!(listing == expected, "{kinds:?}: {document}");
            }
            sample.puzzle.rules.truncate(1);
            let options = CountOptions::default();
            let bare = count(&sample.puzzle, &options, &Budget::unlimited()).unwrap();
            narrowed += usize::from(bare.count > expected.len() as u64);
        }
        assert!(narrowed > 0, "{kind:?} never ruled out a solution");
    }
}

/// Few givens and many rules, so that there are contradictions to learn from.
#[test]
fn learning_and_backtracking_agree_where_they_must_search() {
    let mut rng = Rng::new(11);
    for &kind in Kind::ALL {
        let kinds = [kind, Kind::TiledCage];
        let sample = Sample::new(9, &kinds, 8, &mut rng).unwrap();
        let mut sample = sample.made_unique(&mut rng);
        let givens = sample.puzzle.givens.iter_mut();
        givens
            .filter(|digit| **digit != 0)
            .take(1)
            .for_each(|digit| *digit = 0);
        let [plain, learnt] = both_listings(&sample.puzzle);
        assert!(plain == learnt, "{kind:?}");
        assert!(plain.contains(&sample.solution), "{kind:?}");
        let obeys = |rule| naive::obeys(&sample.puzzle, rule, &plain[0]);
        assert!(sample.puzzle.rules().all(obeys), "{kind:?}");
    }
}

#[test]
fn candidates_are_the_digits_of_all_solutions_whatever_the_limit() {
    let mut rng = Rng::new(3);
    for kinds in [&[][..], &[Kind::Arrow], &[Kind::Thermo, Kind::Cage]] {
        for (digits, blanks) in [(6, 28), (9, 52)] {
            let sample = Sample::new(digits, kinds, 1, &mut rng).unwrap();
            let puzzle = sample.with_blanks(blanks, &mut rng).puzzle;
            let solutions = naive::solutions(&puzzle);
            let digits_in = |cell| {
                let digits: BTreeSet<Digit> = solutions.iter().map(|grid| grid[cell]).collect();
                Some(Vec::from_iter(digits))
            };
            let expected = puzzle.cells().map(digits_in).collect();
            let options = CountOptions {
                limit: 2,
                candidates: true,
            };
            let counted = count(&puzzle, &options, &Budget::unlimited()).unwrap();
            assert_eq!(counted.candidates, Some(expected));
            assert_eq!(counted.complete, solutions.len() <= 2);
        }
    }
}
