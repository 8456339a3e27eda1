//! The checker turned on the techniques: each step must follow from its own pattern, and
//! from what its text names.

mod text;

use super::options::Level;
use super::steps::Presenter;
use pencilmark_core::base::{Budget, Rng};
use pencilmark_core::model::Model;
use pencilmark_logic::{Band, Candidate, Nature, Setting, Solver, State, Step, TechniqueSet};
use pencilmark_logic::{Words, in_pieces, join, slice, way_to_a_digit};
use pencilmark_proof::{Checker, Halt, ProofStep, Rulebook};
use pencilmark_search::unique_solution_of;
use pencilmark_testing::{Kind, Sample, thoroughness};

/// The checker gives up on a step whose search is too large for it. That is forgiven only to
/// the techniques that follow cases, and to one in so many of their steps at most.
const CASE_STEPS_FOR_EACH_UNCHECKED: usize = 50;

#[derive(Default)]
struct Audit {
    /// A line for each step that the checker refuses.
    faults: Vec<String>,
    case_steps: usize,
    /// The codes of those that were too large to check.
    unchecked: Vec<String>,
    /// How many steps slicing and joining spared the reader.
    untold: usize,
}

/// Follows the route, and at some of its positions also asks every finder on its own, as a hint
/// may.
fn check(sample: &Sample, rng: &mut Rng, audit: &mut Audit) {
    let Sample { puzzle, solution } = sample;
    let (model, budget) = (sample.model(), Budget::unlimited());
    let solver = Solver::new(Setting::without_solution(&model, &budget));
    let presenter = Presenter::new(puzzle, &solver.setting, &[]);
    let rulebook = Rulebook::new(puzzle, &budget).unwrap();
    let mut checker = Checker::new(puzzle, &rulebook, solution, &budget).unwrap();
    let mut state = solver.start();
    while !state.is_solved() {
        let next = |allowed| solver.next_step(&state, allowed).unwrap();
        let taken = next(TechniqueSet::all()).unwrap();
        let band = taken.technique.band;
        let mut steps = vec![taken.clone()];
        if rng.below(if band >= Band::Medium { 4 } else { 40 }) == 0 {
            let asked = solver
                .applicable
                .filter(|id| id.band < Band::Extreme || id.band == band);
            steps.extend(
                asked
                    .iter()
                    .filter_map(|id| next(TechniqueSet::NONE.with(id))),
            );
        }
        steps.retain(|step| step.technique.nature != Nature::Uniqueness);
        for step in steps {
            let shown = ProofStep::from(presenter.step(0, &step, &state));
            let follows_cases = step.technique.tests_cases();
            audit.case_steps += usize::from(follows_cases);
            let told = text::fault(&step, &presenter, &state, &rulebook, solution);
            audit.faults.extend(told);
            match checker.replay(&shown) {
                Ok(()) => {}
                Err(Halt::TooBig) if follows_cases => audit.unchecked.push(shown.code),
                Err(halt) => {
                    let marks: Vec<_> = puzzle.cells().map(|cell| state.options(cell).0).collect();
                    let case = serde_json::json!({"step": shown, "puzzle": puzzle, "marks": marks});
                    audit.faults.push(format!("{} {halt:?} {case}", shown.code));
                }
            }
        }
        checker
            .take(&presenter.step(0, &taken, &state).into())
            .unwrap();
        taken.deduction.apply(&mut state);
    }
}

/// Replays what users are shown: the card's steps, and from one of its boards the way to a digit.
fn check_story(sample: &Sample, rng: &mut Rng, audit: &mut Audit) {
    let (puzzle, model, budget) = (&sample.puzzle, sample.model(), Budget::unlimited());
    let solver = Solver::new(Setting::without_solution(&model, &budget));
    let allowed = TechniqueSet::all().filter(|id| id.nature != Nature::Uniqueness);
    let route = solver.route(allowed);
    let sliced = slice(&solver.setting, solver.start(), &route.steps).unwrap();
    let hardest = sliced.iter().map(|step| step.technique.band).max();
    assert_eq!(hardest.or(Some(Band::VeryEasy)), route.band());
    for band in Band::ALL.into_iter().filter(|&band| band > Band::Easy) {
        let has = |steps: &[Step]| steps.iter().any(|step| step.technique.band == band);
        assert_eq!(has(&sliced), has(&route.steps));
    }
    let told = join(puzzle, &solver.setting, solver.start(), &sliced).unwrap();
    audit.untold += route.steps.len() - told.len();
    let start = solver.start();
    let told = in_pieces(&told, &Words::new(puzzle, &solver.setting, &start)).unwrap();
    assert!(replay(sample, &solver, &told, audit).is_solved());

    let played = &told[..rng.below(told.len() / 2 + 1)];
    let mut state = solver.start();
    (played.iter()).for_each(|step| step.deduction.apply(&mut state));
    if let Some(way) = way_to_a_digit(&solver, &state, allowed).unwrap() {
        let way = join(puzzle, &solver.setting, state.clone(), &way).unwrap();
        let after = replay(sample, &solver, &[played, &way].concat(), audit);
        assert_eq!(after.empty_count() + 1, state.empty_count());
    }
}

/// Checks `steps` in order from the start, and returns the board after them.
fn replay<'a>(
    sample: &Sample,
    solver: &Solver<'a>,
    steps: &[Step],
    audit: &mut Audit,
) -> State<'a> {
    let (Sample { puzzle, solution }, budget) = (sample, Budget::unlimited());
    let presenter = Presenter::new(puzzle, &solver.setting, &Level::ALL);
    let rulebook = Rulebook::new(puzzle, &budget).unwrap();
    let mut checker = Checker::new(puzzle, &rulebook, solution, &budget).unwrap();
    let mut state = solver.start();
    for step in steps {
        let is_on_board = |lost: &Candidate| state.candidates(lost.cell).contains(lost.digit);
        assert!(step.deduction.eliminations.iter().all(is_on_board));
        let told = text::fault(step, &presenter, &state, &rulebook, solution);
        audit.faults.extend(told);
        let shown = ProofStep::from(presenter.step(0, step, &state));
        let follows_cases = step.technique.tests_cases();
        audit.case_steps += usize::from(follows_cases);
        match checker.replay(&shown) {
            Err(Halt::TooBig) if follows_cases => audit.unchecked.push(shown.code.clone()),
            Err(halt) => {
                let case = serde_json::json!({"step": shown, "puzzle": puzzle});
                audit.faults.push(format!("told {halt:?} {case}"));
            }
            Ok(()) => {}
        }
        checker.take(&shown).unwrap();
        step.deduction.apply(&mut state);
    }
    state
}

/// Each draw is a size, some kinds of rule, and how many rules of each.
fn audit(seed: u64, draws: impl Fn(&mut Rng) -> Vec<(u8, Vec<Kind>, usize)>) {
    let mut rng = Rng::new(seed);
    let (mut found, mut audited) = (Audit::default(), 0);
    for _ in 0..thoroughness() {
        for (digits, kinds, each) in draws(&mut rng) {
            if let Some(sample) = Sample::new(digits, &kinds, each, &mut rng) {
                let sample = sample.made_unique(&mut rng);
                check(&sample, &mut rng, &mut found);
                check_story(&sample, &mut Rng::new(seed + audited), &mut found);
                audited += 1;
            }
        }
    }
    assert!(audited > 0 && found.untold > 0);
    assert!(found.faults.is_empty(), "\n{}", found.faults.join("\n"));
    let (unchecked, case_steps) = (found.unchecked, found.case_steps);
    let tally = format!(
        "{} of {case_steps} unchecked: {unchecked:?}",
        unchecked.len()
    );
    println!("{tally}");
    assert!(
        unchecked.len() * CASE_STEPS_FOR_EACH_UNCHECKED <= case_steps,
        "{tally}"
    );
}

#[test]
fn steps_follow_from_their_patterns_on_classics_and_killers() {
    audit(12, |_| {
        let mut draws = vec![(9, Vec::new(), 0); 12];
        draws.extend([(6, 14), (6, 14), (9, 30)].map(|(d, n)| (d, vec![Kind::TiledCage], n)));
        draws
    });
}

#[test]
fn steps_follow_from_their_patterns_on_every_rule() {
    let sizes = |&kind| [(6, vec![kind], 4), (9, vec![kind], 5)];
    audit(13, |_| Kind::ALL.iter().flat_map(sizes).collect());
}

#[test]
fn steps_follow_from_their_patterns_on_mixtures() {
    audit(14, |rng| {
        let mut kinds = Kind::ALL.to_vec();
        rng.shuffle(&mut kinds);
        let mixtures = kinds.chunks(3).zip([6, 6, 9].into_iter().cycle());
        mixtures.map(|(kinds, d)| (d, kinds.to_vec(), 3)).collect()
    });
}

/// The Extreme steps that a classic allows without testing cases, each replayed by the checker.
fn extreme_patterns(grid: &str) -> Vec<ProofStep> {
    let (puzzle, budget) = (crate::read_text(grid).unwrap(), Budget::unlimited());
    let model = Model::new(&puzzle, &budget).unwrap();
    let solution = unique_solution_of(&puzzle, &model, &budget).unwrap();
    let solver = Solver::new(Setting::without_solution(&model, &budget));
    let presenter = Presenter::new(&puzzle, &solver.setting, &[]);
    let rulebook = Rulebook::new(&puzzle, &budget).unwrap();
    let mut checker = Checker::new(&puzzle, &rulebook, &solution, &budget).unwrap();
    let allowed =
        TechniqueSet::all().filter(|id| id.nature != Nature::Uniqueness && !id.tests_cases());
    let (mut state, mut found) = (solver.start(), Vec::new());
    for step in solver.route(allowed).steps {
        let shown = ProofStep::from(presenter.step(0, &step, &state));
        let replayed = checker.replay(&shown);
        assert!(replayed.is_ok(), "{}: {replayed:?}", shown.code);
        checker.take(&shown).unwrap();
        step.deduction.apply(&mut state);
        if step.technique.band == Band::Extreme {
            found.push(shown);
        }
    }
    found
}

#[test]
fn famous_classics_open_as_published() {
    // JPF's Easter Monster, tarek's Golden Nugget and mith's Loki.
    let openings = [
        (
            "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1",
            "MSL r1c3#7 r2c5#3 r2c5#8 r2c6#8 r3c1#2 r5c2#4 r5c2#8 r5c8#3 r5c8#9 r7c3#1 r8c4#5 \
             r8c5#4 r9c1#6",
        ),
        (
            ".......39.....1..5..3.5.8....8.9...6.7...2...1..4.......9.8..5..2....6..4..7.....",
            "JEX r7c9#3",
        ),
        (
            "57....9..........8.1.........168..4......28.9..2.9416.....2.....6.9.82.4...41.6..",
            "TRI r8c8#3 r8c8#5 r8c8#7",
        ),
    ];
    for (grid, opening) in openings {
        let step = &extreme_patterns(grid)[0];
        assert_eq!(
            format!("{} {}", step.code, step.eliminations.join(" ")),
            opening
        );
    }
}
