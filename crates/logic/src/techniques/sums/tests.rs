//! A step that adds and subtracts totals hands over a true account of them.

use crate::derived::merged;
use crate::{Band, Setting, Solver, TechniqueSet};
use pencilmark_core::base::{Budget, Rng};
use pencilmark_testing::{Kind, Sample};

#[test]
fn addends_hold_and_leave_only_cells_of_the_pattern() {
    let (mut rng, budget) = (Rng::new(3), Budget::unlimited());
    let allowed = TechniqueSet::all().filter(|id| id.band <= Band::Medium);
    let mut derived = 0;
    for _ in 0..6 {
        let sample = Sample::new(9, &[Kind::TiledCage], 30, &mut rng).unwrap();
        let sample = sample.with_blanks(81, &mut rng);
        let model = sample.model();
        let solver = Solver::new(Setting::new(&model, &sample.solution, &budget));
        let mut state = solver.start();
        for step in solver.route(allowed).steps {
            let pattern = step.pattern(&solver.setting, &state);
            let mut terms = Vec::new();
            for addend in &pattern.addends {
                let values = addend
                    .terms
                    .iter()
                    .map(|&(cell, weight)| weight * i64::from(sample.solution[cell]));
                assert_eq!(values.sum::<i64>(), addend.total);
                terms.extend(
                    addend
                        .terms
                        .iter()
                        .map(|&(cell, weight)| (cell, weight * addend.factor)),
                );
            }
            for (cell, _) in merged(terms) {
                assert!(state.value(cell).is_some() || pattern.cells.contains(cell));
            }
            derived += usize::from(!pattern.addends.is_empty());
            step.deduction.apply(&mut state);
        }
    }
    assert!(derived > 10);
}
