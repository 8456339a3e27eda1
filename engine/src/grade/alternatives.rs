//! Which techniques can stand in for one that a route uses.

use pencilmark_core::base::OutOfTime;
use pencilmark_logic::{End, Nature, Route, Solver, State, Step, TechniqueId, TechniqueSet};

/// Every stand-in that is tried costs up to a solve, so a route with more steps besides its singles
/// gets none. Nor does one that tests cases.
const MOST_MOVES: usize = 20;

pub(super) struct Alternatives<'a> {
    solver: &'a Solver<'a>,
    allowed: TechniqueSet,
    /// Those of the told route, and the singles.
    listed: TechniqueSet,
    /// The easiest-first route, which the others are measured against.
    full: &'a Route,
    told: &'a Route,
}

impl<'a> Alternatives<'a> {
    /// `None` if they are not to be looked for on this route.
    pub fn new(solver: &'a Solver<'a>, full: &'a Route, told: &'a Route) -> Option<Self> {
        let moves = count(&told.steps, TechniqueSet::all() - TechniqueSet::singles());
        let allowed = full.allowed & solver.applicable;
        (told.end == End::Solved && moves <= MOST_MOVES && !told.tests_cases()).then(|| Self {
            solver,
            allowed,
            listed: told.techniques() | (TechniqueSet::singles() & allowed),
            full,
            told,
        })
    }

    /// The unlisted techniques of the same band that can each replace this one.
    pub fn of(&self, id: TechniqueId) -> Result<TechniqueSet, OutOfTime> {
        let listed = self.listed;
        let is_rival = |other: TechniqueId| {
            let is_related =
                id.generalisations().contains(other) || other.generalisations().contains(id);
            !is_related && !other.tests_cases()
        };
        let rivals = ((self.allowed - listed) & TechniqueSet::of_band(id.band)).filter(is_rival);
        let mut found = TechniqueSet::NONE;
        if id.nature == Nature::Single || rivals.is_empty() {
            return Ok(found);
        }
        let fork = self.fork(id, listed.without(id))?;
        for rival in rivals.iter() {
            if self.solves_with(rival, &fork, listed.without(id).with(rival))? {
                found = found.with(rival);
            }
        }
        Ok(found)
    }

    /// Follows the route up to the first use of `banned`, and goes on with the easier of the
    /// `others` for as long as they last.
    fn fork(&self, banned: TechniqueId, others: TechniqueSet) -> Result<Fork<'a>, OutOfTime> {
        let higher = self.allowed - TechniqueSet::up_to(banned.band);
        let limits = [higher, banned.generalisations()];
        let mut fork = Fork {
            state: self.solver.start(),
            allowances: limits.map(|set| (set, count(&self.full.steps, set))),
        };
        let steps = self.told.steps.iter();
        for step in steps.take_while(|step| step.technique != banned) {
            fork.take(step);
        }
        let easier = (others - higher) - banned.generalisations();
        while let Some(step) = self.solver.next_step(&fork.state, easier)? {
            fork.take(&step);
        }
        Ok(fork)
    }

    /// Whether `rival` applies at the fork, and the `allowed` techniques then solve the puzzle.
    fn solves_with(
        &self,
        rival: TechniqueId,
        fork: &Fork,
        allowed: TechniqueSet,
    ) -> Result<bool, OutOfTime> {
        let only_rival = TechniqueSet::NONE.with(rival);
        let mut next = self.solver.next_step(&fork.state, only_rival)?;
        if next.is_none() {
            return Ok(false);
        }
        let mut fork = fork.clone();
        while next.is_some_and(|step| fork.take(&step)) {
            if fork.state.is_solved() {
                return Ok(true);
            }
            next = self.solver.next_step(&fork.state, allowed)?;
        }
        Ok(false)
    }
}

/// A solve without one technique, whose work must not pass to a higher band or to a
/// generalisation of it.
#[derive(Clone)]
struct Fork<'a> {
    state: State<'a>,
    /// How many more steps each of those sets may take.
    allowances: [(TechniqueSet, usize); 2],
}

impl Fork<'_> {
    /// Returns whether the step was within the allowances.
    fn take(&mut self, step: &Step) -> bool {
        step.deduction.apply(&mut self.state);
        let mut charged = self.allowances.iter_mut();
        charged.all(|(set, left)| {
            let fewer = left.checked_sub(usize::from(set.contains(step.technique)));
            *left = fewer.unwrap_or(0);
            fewer.is_some()
        })
    }
}

fn count(steps: &[Step], techniques: TechniqueSet) -> usize {
    let matching = steps
        .iter()
        .filter(|step| techniques.contains(step.technique));
    matching.count()
}
