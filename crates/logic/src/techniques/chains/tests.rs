//! Chains are the shortest on offer, and run through pair rules.

use crate::techniques::prelude::*;
use crate::{Setting, Solver, Step, TechniqueId, TechniqueSet};
use pencilmark_core::base::{Budget, Rng};
use pencilmark_testing::{Kind, Sample};

/// Calls `check` with what one technique finds at each position where `easier` bands run out.
fn at_hard_positions(
    sample: &Sample,
    easier: Band,
    code: &str,
    mut check: impl FnMut(&State, Option<Pattern>),
) {
    let (model, budget) = (sample.model(), Budget::unlimited());
    let solver = Solver::new(Setting::new(&model, &sample.solution, &budget));
    let easy = TechniqueSet::all().filter(|id| id.band <= easier);
    let alone = TechniqueSet::NONE.with(TechniqueId::of(code).unwrap());
    let mut state = solver.start();
    while !state.is_solved() {
        let mut step: Option<Step> = solver.next_step(&state, easy).unwrap();
        if step.is_none() {
            step = solver.next_step(&state, alone).unwrap();
            check(
                &state,
                step.as_ref()
                    .map(|step| step.pattern(&solver.setting, &state)),
            );
        }
        let Some(step) = step else { return };
        step.deduction.apply(&mut state);
    }
}

fn has_xy_chain(state: &State, path: &[Cell], digit: Digit, last: Digit, cells: usize) -> bool {
    let end = path[path.len() - 1];
    if path.len() == cells {
        return last == digit && !state.spots_seeing(digit, [path[0], end]).is_empty();
    }
    state.spots_seeing(last, [end]).iter().any(|next| {
        let other = state.candidates(next).without(last).single();
        let other = other.filter(|_| !path.contains(&next));
        let longer = [path, &[next]].concat();
        other.is_some_and(|other| has_xy_chain(state, &longer, digit, other, cells))
    })
}

fn fewest_cells_of_an_xy_chain(state: &State, most: usize) -> Option<usize> {
    (2..=most).find(|&cells| {
        state.empty_cells().any(|start| {
            state.candidates(start).iter().any(|digit| {
                let other = state.candidates(start).without(digit).single();
                other.is_some_and(|other| has_xy_chain(state, &[start], digit, other, cells))
            })
        })
    })
}

#[test]
fn an_xy_chain_is_as_short_as_exhaustive_search_finds() {
    const MOST: usize = 7;
    let mut rng = Rng::new(1);
    let mut long_chains = 0;
    for _ in 0..80 {
        let sample = Sample::new(9, &[], 0, &mut rng).unwrap();
        let sample = sample.made_unique(&mut rng);
        at_hard_positions(&sample, Band::Medium, "XYC", |state, pattern| {
            let cells = pattern.map(|found| found.links.iter().filter(|link| link.strong).count());
            let cells = cells.filter(|&cells| cells <= MOST);
            assert_eq!(cells, fewest_cells_of_an_xy_chain(state, MOST));
            long_chains += usize::from(cells > Some(3));
        });
    }
    assert!(long_chains > 5);
}

#[test]
fn a_weak_link_through_a_dot_names_its_rule() {
    let mut rng = Rng::new(1);
    let mut through_dots = 0;
    for _ in 0..40 {
        let sample = Sample::new(9, &[Kind::Kropki], 15, &mut rng).unwrap();
        let sample = sample.made_unique(&mut rng);
        at_hard_positions(&sample, Band::Easy, "AIC", |_, pattern| {
            let Some(pattern) = pattern else { return };
            for link in pattern.links.iter().filter(|link| !link.strong) {
                let cells = [link.from.cells[0], link.to.cells[0]];
                if link.from.digit != link.to.digit && cells[0] != cells[1] {
                    through_dots += 1;
                    assert!(pattern.model.constraints.iter().any(|dot| {
                        let joins = cells.iter().all(|cell| dot.cells.contains(cell));
                        joins && pattern.rules.contains(&dot.rule)
                    }));
                }
            }
        });
    }
    assert!(through_dots > 0);
}
