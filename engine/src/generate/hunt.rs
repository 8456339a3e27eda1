//! The way to a technique that is seldom the easiest way on.

use super::verdict::{Miss, Pull, Reason};
use pencilmark_core::base::OutOfTime;
use pencilmark_logic::{Nature, Solver, TechniqueId, TechniqueSet};

/// Any draft that lacks the technique is further off than one that is only below its band.
const FAR: usize = 1 << 16;

/// How far the route is from taking a step of `wanted`, if it takes none.
///
/// A pattern is often on the board while an easier step is too. The harder that other step, the
/// fewer techniques stand between, so a climb can keep the pattern and starve its rivals.
pub(super) fn shortfall(solver: &Solver, wanted: TechniqueId) -> Result<Option<Miss>, OutOfTime> {
    let allowed = TechniqueSet::all().filter(|id| id <= wanted);
    let only_wanted = TechniqueSet::NONE.with(wanted);
    let (mut state, mut between) = (solver.start(), allowed);
    while let Some(step) = solver.next_step(&state, allowed)? {
        let taken = step.technique;
        if taken == wanted {
            return Ok(None);
        }
        if taken.nature != Nature::Single
            && between.contains(taken)
            && solver.next_step(&state, only_wanted)?.is_some()
        {
            between = between.filter(|id| id > taken);
        }
        step.deduction.apply(&mut state);
    }
    let distance = FAR + between.iter().count();
    Ok(Some(Miss::new(Reason::TooEasy, distance, Pull::Harder)))
}
