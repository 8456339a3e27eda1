//! A route without uniqueness techniques, as a proof that the checker accepts.

use super::canonical::standardise;
use super::steps::{Presenter, Step};
use pencilmark_core::base::{Budget, Digit, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::{Nature, Setting, Solver, TechniqueId, TechniqueSet};
use pencilmark_proof::{Checker, Halt, Proof, ProofStep, Rulebook};
use pencilmark_search::{Solved, solve};

/// The most entries in all of a proof's refutation trees: about 700 KB of JSON, so that a proof
/// fits the default limit on a request.
const MOST_NODES: usize = 100_000;

/// A step whose trees would have no more entries than this is left to the checker's own search.
const SMALL_STEP: usize = 200;

/// A technique that names too little is at fault, and must fail the tests. In a release the user
/// still gets a proof, as its conclusion can be shown from all the rules.
const REPAIRS_PATTERNS: bool = !cfg!(any(test, debug_assertions));

/// [`solve`], with a proof that anyone can check.
///
/// # Errors
///
/// Those of [`solve`], and [`Error::TooLarge`] if the proof's refutation trees pass their limit.
pub fn solve_with_proof(puzzle: &Puzzle, budget: &Budget) -> Result<Solved, Error> {
    let allowed = TechniqueSet::all().filter(|id| id.nature != Nature::Uniqueness);
    // The checker adds up totals only on the digits 1 to n.
    let allowed = allowed.without(TechniqueId::InniesOfOtherDigits);
    prove(puzzle, allowed, budget)
}

fn prove(puzzle: &Puzzle, allowed: TechniqueSet, budget: &Budget) -> Result<Solved, Error> {
    let mut solved = solve(puzzle, budget)?;
    let solution = puzzle.symbols(&solved.solution);
    let route = whole_route(puzzle, solution.clone(), allowed, budget)?;
    let rulebook = Rulebook::new(puzzle, budget)?;
    let mut prover = Prover {
        checker: Checker::new(puzzle, &rulebook, &solution, budget)?,
        rule_count: puzzle.rules.len(),
        nodes_left: MOST_NODES,
    };
    let steps = route.into_iter().map(|step| prover.justify(step.into()));
    let steps = steps.collect::<Result<_, _>>().map_err(|halt| match halt {
        Halt::OutOfTime => Error::undecided(budget),
        Halt::Fault(reason) => Error::not_supported(format!("no proof was found: {reason}")),
        Halt::TooBig => Error::too_large(format!(
            "the solution is unique, but its proof needs refutation trees of more than \
             {MOST_NODES} entries, which is the limit"
        )),
    })?;
    solved.proof = Some(Proof::new(solved.solution.clone(), steps));
    Ok(solved)
}

fn whole_route(
    puzzle: &Puzzle,
    mut solution: Vec<Digit>,
    allowed: TechniqueSet,
    budget: &Budget,
) -> Result<Vec<Step>, Error> {
    let mut model = Model::new(puzzle, budget)?;
    let orientation = standardise(puzzle, &mut model, &mut solution);
    let mut setting = Setting::new(&model, &solution, budget);
    setting.orientation = orientation;
    let solver = Solver::new(setting);
    let presenter = Presenter::new(puzzle, &solver.setting, &[]);
    let (mut state, mut steps) = (solver.start(), Vec::new());
    while !state.is_solved() {
        // Trial and error always applies, so only the clock ends a route early.
        let step = solver.next_step(&state, allowed).ok().flatten();
        let step = step.ok_or_else(|| Error::undecided(budget))?;
        steps.push(presenter.step(steps.len() + 1, &step, &state));
        step.deduction.apply(&mut state);
    }
    Ok(steps)
}

struct Prover<'a> {
    checker: Checker<'a>,
    rule_count: usize,
    nodes_left: usize,
}

impl Prover<'_> {
    fn justify(&mut self, mut step: ProofStep) -> Result<ProofStep, Halt> {
        let small = if step.code == "TRL" { 0 } else { SMALL_STEP };
        step.refutations = match self.checker.refutations(&step, self.nodes_left, small) {
            Err(Halt::Fault(_)) if REPAIRS_PATTERNS => {
                step.pattern.rules = (0..self.rule_count).collect();
                step.pattern.sums.clear();
                step.pattern.tally = None;
                self.checker.refutations(&step, self.nodes_left, small)?
            }
            Err(Halt::Fault(reason)) => {
                let (n, code) = (step.n, step.code);
                return Err(Halt::Fault(format!("step {n} ({code}): {reason}")));
            }
            found => found?,
        };
        let nodes = step.refutations.values().map(Vec::len).sum();
        self.nodes_left = self.nodes_left.checked_sub(nodes).ok_or(Halt::TooBig)?;
        self.checker.take(&step)?;
        Ok(step)
    }
}

impl From<Step> for ProofStep {
    fn from(step: Step) -> Self {
        let claims = step.hidden_claims().into_iter();
        let mut shown = Self::default();
        shown.n = step.n;
        shown.code = step.code.to_owned();
        shown.name = step.name.to_owned();
        shown.band = step.band;
        shown.placement = step.placement;
        shown.eliminations = step.eliminations;
        (shown.assignments, shown.exclusions) = claims.partition(|claim| claim.contains('='));
        shown.pattern = step.pattern;
        shown
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use pencilmark_proof::{Verdict, verify};

    #[test]
    fn a_step_that_names_too_little_is_a_failure() {
        let grid =
            ".......5.1.............513..5.43.2.14.6..8..3....6.....175....2...2.1.9.3....7...";
        let (puzzle, budget) = (crate::read_text(grid).unwrap(), Budget::unlimited());
        let solved = solve_with_proof(&puzzle, &budget).unwrap();
        let solution: Vec<Digit> = solved.solution.into_iter().flatten().collect();
        let rulebook = Rulebook::new(&puzzle, &budget).unwrap();
        let mut prover = Prover {
            checker: Checker::new(&puzzle, &rulebook, &solution, &budget).unwrap(),
            rule_count: puzzle.rules.len(),
            nodes_left: MOST_NODES,
        };
        let mut step = solved.proof.unwrap().steps.remove(0);
        step.pattern.houses.clear();
        let Err(Halt::Fault(reason)) = prover.justify(step) else {
            panic!("a hidden single was proved without its house");
        };
        assert!(reason.starts_with("step 1 (HSI): "), "{reason}");
    }

    #[test]
    fn where_logic_runs_out_a_step_carries_its_tree() {
        // Arto Inkala's AI Escargot.
        let grid =
            "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";
        let (puzzle, budget) = (crate::read_text(grid).unwrap(), Budget::unlimited());
        let allowed =
            TechniqueSet::all().filter(|id| id.nature == Nature::Single || id.code == "TRL");
        let proof = prove(&puzzle, allowed, &budget).unwrap().proof.unwrap();
        let first_trial = proof.steps.iter().find(|step| step.code == "TRL").unwrap();
        assert!(!first_trial.refutations.is_empty());
        let verdict = verify(&puzzle, &proof, &budget).unwrap();
        assert!(matches!(verdict, Verdict::Checked { unique: true, .. }));
    }
}
