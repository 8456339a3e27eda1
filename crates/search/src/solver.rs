//! Runs the right search on a model, and shares the work out between the two general ones.

use super::backtracking::Backtracking;
use super::learning::Learning;
use super::network::Network;
use super::propagation::Propagation;
use super::{Progress, Strategy, classic};
use pencilmark_core::base::{Budget, Digit, Digits, OutOfTime, Rng};
use pencilmark_core::model::Model;

/// The work that backtracking may do without meeting a solution before learning gets a turn.
const TURN: u64 = 2_000_000;

/// A model's rules, set up for any number of runs with any givens.
#[derive(Clone, Debug)]
pub struct Solver(Engine);

#[derive(Clone, Debug)]
enum Engine {
    Classic,
    General(Box<Network>),
}

/// When a run stops.
#[derive(Clone, Copy, Debug)]
pub struct Goal {
    pub solutions: u64,
    /// A bound in work units, which unlike the clock ends a run at the same point on every
    /// machine. A unit takes a nanosecond or two. A 9×9 classic is quick and ignores it.
    pub work: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    /// Every solution was met.
    Exhausted,
    /// The goal's number of solutions was met.
    Enough,
    OutOfWork,
    OutOfTime,
}

#[derive(Clone, Debug)]
pub struct Outcome {
    pub count: u64,
    /// The first two solutions, or as many as were met, with 0 in a gap. A [`Lister`] keeps all.
    pub solutions: Vec<Vec<Digit>>,
    /// The symbols of the hidden variables in one of them.
    pub witness: Vec<Digit>,
    pub guesses: u64,
    pub work: u64,
    pub end: End,
}

impl Goal {
    pub const fn solutions(solutions: u64) -> Self {
        Self {
            solutions,
            work: u64::MAX,
        }
    }
}

impl Outcome {
    fn empty(end: End) -> Self {
        Self {
            count: 0,
            solutions: Vec::new(),
            witness: Vec::new(),
            guesses: 0,
            work: 0,
            end,
        }
    }

    pub fn is_impossible(&self) -> bool {
        self.count == 0 && self.end == End::Exhausted
    }
}

impl Solver {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, OutOfTime> {
        let topology = &model.topology;
        if model.is_classic() && (topology.digits, topology.houses.len()) == (9, 27) {
            return Ok(Self(Engine::Classic));
        }
        Self::general(model, budget)
    }

    /// A solver that never takes the classic's own path, and so keeps to a goal's bound on work.
    pub fn general(model: &Model, budget: &Budget) -> Result<Self, OutOfTime> {
        Ok(Self(Engine::General(Box::new(Network::new(
            model, budget,
        )?))))
    }

    /// Looks for solutions within `start`, a set of candidates for each position: the model's
    /// [`Model::start`], or its `allowed` with other givens.
    pub fn run(&self, start: &[Digits], goal: Goal, budget: &Budget) -> Outcome {
        match &self.0 {
            Engine::Classic => run_classic(start, goal, budget),
            Engine::General(network) => run_general(network, start, goal, 2, None, budget),
        }
    }

    /// Looks for one solution, the same for a seed on every machine.
    pub fn random_solution(
        &self,
        start: &[Digits],
        work: u64,
        rng: &mut Rng,
        budget: &Budget,
    ) -> Outcome {
        let goal = Goal { solutions: 1, work };
        match &self.0 {
            Engine::Classic => random_classic(start, rng, budget),
            Engine::General(network) => {
                run_general(network, start, goal, 2, Some(rng.next_u64()), budget)
            }
        }
    }
}

/// A solver whose outcomes have every solution that was met.
pub struct Lister(Network);

impl Lister {
    pub fn new(model: &Model, budget: &Budget) -> Result<Self, OutOfTime> {
        Network::new(model, budget).map(Self)
    }

    /// Like [`Solver::run`]. With a seed, digits are tried in a random order.
    pub fn run(&self, start: &[Digits], goal: Goal, seed: Option<u64>, budget: &Budget) -> Outcome {
        run_general(&self.0, start, goal, usize::MAX, seed, budget)
    }
}

fn run_classic(start: &[Digits], goal: Goal, budget: &Budget) -> Outcome {
    let candidates = std::array::from_fn(|cell| start[cell]);
    let found = classic::from_candidates(&candidates, goal.solutions, budget);
    from_classic(&found, goal)
}

pub(super) fn from_classic(found: &classic::Outcome, goal: Goal) -> Outcome {
    let end = match found.count {
        count if count >= goal.solutions => End::Enough,
        _ if found.out_of_time => End::OutOfTime,
        _ => End::Exhausted,
    };
    Outcome {
        count: found.count,
        solutions: found.solutions().iter().map(Vec::from).collect(),
        witness: Vec::new(),
        guesses: found.guesses,
        work: 1000 + 200 * found.guesses,
        end,
    }
}

/// Fixes random digits in random cells, keeping each that leaves a solution, until one is left.
fn random_classic(start: &[Digits], rng: &mut Rng, budget: &Budget) -> Outcome {
    let goal = Goal::solutions(2);
    let mut candidates = start.to_vec();
    let mut outcome = run_classic(&candidates, goal, budget);
    while outcome.count == 2 {
        let cell = rng.below(candidates.len());
        let set = candidates[cell];
        if set.len() > 1 {
            candidates[cell] = set.iter().nth(rng.below(set.len())).into_iter().collect();
            let trial = run_classic(&candidates, goal, budget);
            if trial.is_impossible() {
                candidates[cell] = set - candidates[cell];
            } else {
                outcome = trial;
            }
        } else if !candidates.iter().any(|set| set.len() > 1) {
            outcome = run_classic(&candidates, goal, budget);
        }
    }
    if outcome.count == 1 && outcome.end == End::Exhausted {
        outcome.end = End::Enough;
    }
    outcome
}

/// Backtracking goes first. Whenever it stalls, learning has a turn; the first to finish answers.
fn run_general(
    network: &Network,
    start: &[Digits],
    goal: Goal,
    kept: usize,
    seed: Option<u64>,
    budget: &Budget,
) -> Outcome {
    let Some(propagation) = Propagation::new(network, start, budget) else {
        return Outcome::empty(End::Exhausted);
    };
    let mut backtracking = Runner::new(
        Backtracking::new(propagation.clone(), seed.map(Rng::new)),
        kept,
    );
    let mut learning: Option<Runner<Learning>> = None;
    let is_backtracking_done = loop {
        let spent = learning.as_ref().map_or(0, |runner| runner.outcome.work);
        if backtracking.take_turn(TURN, goal, spent) {
            break true;
        }
        let learning = learning.get_or_insert_with(|| {
            Runner::new(
                Learning::new(propagation.clone(), Rng::new(seed.unwrap_or(0))),
                kept,
            )
        });
        if learning.strategy.has_room()
            && learning.take_turn(learning_turn(network), goal, backtracking.outcome.work)
        {
            break false;
        }
    };
    let Some(learning) = learning else {
        return backtracking.outcome;
    };
    let mut outcomes = [backtracking.outcome, learning.outcome];
    outcomes.rotate_left(usize::from(!is_backtracking_done));
    let [mut last, other] = outcomes;
    last.work += other.work;
    last.guesses += other.guesses;
    if other.count > last.count {
        (last.count, last.solutions, last.witness) = (other.count, other.solutions, other.witness);
    }
    last
}

/// Learning wins by far on large boards and with hidden variables. Elsewhere it is the slower per
/// guess and saves few, but it is the way out where backtracking refutes one thing over and over.
fn learning_turn(network: &Network) -> u64 {
    match network.topology.cells.len() {
        _ if !network.hidden.is_empty() => TURN * 4,
        ..=100 => TURN / 6,
        101..=300 => TURN,
        _ => TURN * 4,
    }
}

/// A strategy and what it has found so far.
struct Runner<S> {
    strategy: S,
    /// How many solutions to keep.
    kept: usize,
    outcome: Outcome,
}

impl<S: Strategy> Runner<S> {
    fn new(strategy: S, kept: usize) -> Self {
        Self {
            strategy,
            kept,
            outcome: Outcome::empty(End::OutOfWork),
        }
    }

    /// Goes on until `turn` units of work bring no solution. True if the run is over.
    fn take_turn(&mut self, turn: u64, goal: Goal, spent_elsewhere: u64) -> bool {
        let allowed = goal.work.saturating_sub(spent_elsewhere);
        self.outcome.end = loop {
            if self.outcome.count >= goal.solutions {
                break End::Enough;
            }
            let progress = self.strategy.advance(allowed.min(self.outcome.work + turn));
            self.outcome.work = self.strategy.propagation().work;
            self.outcome.guesses = self.strategy.guesses();
            match progress {
                Ok(Progress::Solution) => self.record_solution(),
                Ok(Progress::Paused) if self.outcome.work < allowed => return false,
                Ok(Progress::Paused) => break End::OutOfWork,
                Ok(Progress::Exhausted) => break End::Exhausted,
                Err(OutOfTime) => break End::OutOfTime,
            }
        };
        true
    }

    fn record_solution(&mut self) {
        self.outcome.count += 1;
        if self.outcome.solutions.len() < self.kept {
            let Propagation { network, trail, .. } = self.strategy.propagation();
            let topology = &network.topology;
            let entries = topology.board.positions().zip(trail.digits());
            let entry = |(cell, digit)| {
                if topology.cells.contains(cell) {
                    digit
                } else {
                    0
                }
            };
            self.outcome.solutions.push(entries.map(entry).collect());
            self.outcome.witness = trail.digits().skip(topology.board.area()).collect();
        }
    }
}
