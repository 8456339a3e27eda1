//! With every rule named, the checker accepts just the eliminations that the search finds true.

use pencilmark_core::base::{Budget, Rng};
use pencilmark_core::model::Model;
use pencilmark_formats::read_json;
use pencilmark_proof::{Checker, Halt, ProofStep, Rulebook};
use pencilmark_search::{CountOptions, Goal, Solver, count};
use pencilmark_testing::{ISS_MATRIX, Kind, OPEN_MATRIX, Sample};

/// Returns how many eliminations were accepted, how many refused, and how many were too big.
fn compare(Sample { puzzle, solution }: &Sample) -> [usize; 3] {
    let budget = Budget::unlimited();
    let mut options = CountOptions::default();
    options.limit = 1;
    options.candidates = true;
    let possible = count(puzzle, &options, &budget)
        .unwrap()
        .candidates
        .unwrap();
    let rulebook = Rulebook::new(puzzle, &budget).unwrap();
    let checker = Checker::new(puzzle, &rulebook, solution, &budget).unwrap();
    let mut tally = [0; 3];
    for cell in puzzle.cells().filter(|&cell| puzzle.givens[cell] == 0) {
        for digit in (1..=puzzle.digits).filter(|&digit| digit != solution[cell]) {
            let digit = puzzle.digit_set().number(digit);
            let claim = format!("{}#{digit}", puzzle.board.name(cell));
            let mut step = ProofStep::default();
            step.eliminations = vec![claim.clone()];
            step.pattern.rules = (0..puzzle.rules.len()).collect();
            let is_false = possible[cell].as_ref().unwrap().contains(&digit);
            match (checker.replay(&step), is_false) {
                (Ok(()), false) | (Err(Halt::Fault(_)), true) => tally[usize::from(is_false)] += 1,
                (Err(Halt::TooBig), _) => tally[2] += 1,
                (outcome, _) => panic!("{claim}: {outcome:?} in {}", serde_json::json!(puzzle)),
            }
        }
    }
    tally
}

#[test]
fn on_every_rule() {
    let mut rng = Rng::new(10);
    let mut refused = 0;
    for &kind in Kind::ALL {
        let mut accepted = 0;
        for _ in 0..pencilmark_testing::thoroughness() {
            for (digits, each, blanks) in [(4, 2, 15), (6, 2, 29), (9, 3, 30)] {
                if let Some(sample) = Sample::new(digits, &[kind], each, &mut rng) {
                    let tally = compare(&sample.with_blanks(blanks, &mut rng));
                    accepted += tally[0];
                    refused += tally[1];
                    assert_eq!(tally[2], 0);
                }
            }
        }
        assert!(accepted > 0, "{kind:?}");
    }
    assert!(refused > 1000);
}

#[test]
fn on_open_rules() {
    let (budget, mut tally) = (Budget::unlimited(), [0; 3]);
    let lines = OPEN_MATRIX.lines().chain(ISS_MATRIX.lines().step_by(4));
    for line in lines {
        let case: serde_json::Value = serde_json::from_str(line).unwrap();
        let puzzle = read_json(case.get("puzzle").unwrap_or(&case["text"]));
        let Some(puzzle) = puzzle.ok().filter(|puzzle| puzzle.board.area() <= 16) else {
            continue;
        };
        let model = Model::new(&puzzle, &budget).unwrap();
        let solver = Solver::new(&model, &budget).unwrap();
        let mut outcome = solver.run(&model.start(), Goal::solutions(1), &budget);
        if let Some(solution) = outcome.solutions.pop() {
            let own = compare(&Sample { puzzle, solution });
            tally = std::array::from_fn(|outcome| tally[outcome] + own[outcome]);
        }
    }
    let [accepted, refused, too_big] = tally;
    assert!(
        accepted.min(refused) > 1000 && 100 * too_big < accepted,
        "{tally:?}"
    );
}
