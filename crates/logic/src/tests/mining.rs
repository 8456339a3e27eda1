//! Finds example positions for classic techniques whose example is still empty:
//! `cargo test --workspace --release --lib find_examples -- --ignored --nocapture`

use super::samples::{self, Sample};
use crate::{Band, Setting, Solver, State, Step, TechniqueId, TechniqueSet, Words};
use pencilmark_core::base::{Budget, Digit, Rng};

const PUZZLES: usize = 1500;

/// An example in source form, and how far it is from ideal.
type Found = ((bool, usize), String);

#[test]
#[ignore = "a tool for writing techniques"]
fn find_examples() {
    let wanted = TechniqueSet::all().filter(|id| id.example.grid.is_empty());
    let mut best: Vec<(TechniqueId, Option<Found>)> = wanted.iter().map(|id| (id, None)).collect();
    let mut rng = Rng::new(1);
    for _ in 0..PUZZLES {
        mine(
            &samples::minimal(&samples::classic(3, 3), &mut rng),
            &mut best,
        );
    }
    for (id, found) in best {
        let example = found.map_or("none found".to_string(), |(_, example)| example);
        println!("{} {example}", id.code);
    }
}

/// Prefers positions where the route itself uses the technique, then those with few struck marks.
fn mine(sample: &Sample, best: &mut [(TechniqueId, Option<Found>)]) {
    let budget = Budget::unlimited();
    let solver = Solver::new(Setting::new(&sample.model, &sample.solution, &budget));
    let mut state = solver.start();
    while let Some(step) = solver.next_step(&state, TechniqueSet::all()).unwrap() {
        for (id, found) in best.iter_mut() {
            let is_worth_asking = step.technique.band >= id.band.min(Band::Hard);
            if !is_worth_asking {
                continue;
            }
            let flaws = (step.technique != *id, struck(&state).len());
            if found.as_ref().is_some_and(|(known, _)| *known <= flaws) {
                continue;
            }
            if let Some(own) = solver
                .next_step(&state, TechniqueSet::NONE.with(*id))
                .unwrap()
            {
                *found = Some((flaws, example(sample, &solver, &state, &own)));
            }
        }
        step.deduction.apply(&mut state);
    }
}

fn values(state: &State) -> Vec<Digit> {
    let cells = state.topology.board.positions();
    cells.map(|cell| state.value(cell).unwrap_or(0)).collect()
}

fn struck(state: &State) -> Vec<String> {
    let topology = state.topology;
    let everything = vec![topology.all_digits(); topology.board.area()];
    let unmarked = State::new(topology, values(state), everything);
    let spell = |cell| {
        let gone = unmarked.candidates(cell) - state.candidates(cell);
        let digits: String = gone.iter().map(|digit| digit.to_string()).collect();
        (!gone.is_empty()).then(|| format!("{}#{digits}", topology.board.name(cell)))
    };
    state.empty_cells().filter_map(spell).collect()
}

fn example(sample: &Sample, solver: &Solver, state: &State, step: &Step) -> String {
    let words = Words::new(&sample.puzzle, &solver.setting, state);
    let grid: String = values(state).iter().map(Digit::to_string).collect();
    format!(
        r#"Example {{ grid: "{}", rules: "", struck: "{}", finds: "{}" }}"#,
        grid.replace('0', "."),
        struck(state).join(" "),
        words.result_notation(&step.deduction)
    )
}
