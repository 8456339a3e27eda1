//! The test that steers a draft: do these givens still solve under the cap?

use std::cell::OnceCell;
use std::sync::LazyLock;

use super::verdict::{Miss, Pull, Reason};
use pencilmark_core::base::{Budget, Cell, CellSet, Digit, Digits, OutOfTime};
use pencilmark_core::model::Model;
use pencilmark_logic::{self as logic, Band, Nature, Setting, State, TechniqueId, TechniqueSet};
use pencilmark_search::{self as search, End, Goal, Outcome};

/// The work of a search that only saves the slower techniques a hopeless try.
const QUICK_SEARCH_WORK: u64 = 200_000;

/// The work of a search that must prove uniqueness alone. It bounds how hard an Extreme puzzle
/// gets, and so the time to grade it.
const UNIQUENESS_WORK: u64 = 2_000_000;

/// Solutions are counted up to here, to tell a draft that is nearly unique from one that is not.
const MANY_SOLUTIONS: u64 = 64;
const MANY_CLASSIC_SOLUTIONS: u64 = 2000;

/// The work of a search that measures a 9×9 draft, and the guesses that stand for one it cannot end.
const MEASURE_WORK: u64 = 400_000;
const MANY_GUESSES: u64 = 1000;

/// Twice the guesses put a draft as far from solving as this many more candidates.
const DOUBLING_WEIGHT: f64 = 40.0;

/// What a draft must be solvable with.
#[derive(Clone, Copy, Debug)]
pub(super) enum Cap {
    /// Anything: it need only be unique.
    Open,
    Logic {
        /// Those that are quicker than a search.
        cheap: TechniqueSet,
        all: TechniqueSet,
    },
}

impl Cap {
    pub fn of(all: TechniqueSet) -> Self {
        if all.contains(TechniqueId::TrialAndError) {
            return Self::Open;
        }
        let cheap = all.filter(|id| id.band <= Band::Easy);
        Self::Logic { cheap, all }
    }

    fn cheap_part(self) -> Self {
        match self {
            Self::Open => self,
            Self::Logic { cheap, .. } => Self::Logic { cheap, all: cheap },
        }
    }

    /// Whether it has all that a search knows of a classic before it guesses.
    fn covers_propagation(self) -> bool {
        static KNOWN: LazyLock<TechniqueSet> = LazyLock::new(|| {
            TechniqueSet::from_iter([
                TechniqueId::HiddenSingle,
                TechniqueId::NakedSingle,
                TechniqueId::Pointing,
            ])
        });
        match self {
            Self::Open => true,
            Self::Logic { all, .. } => (*KNOWN - all).is_empty(),
        }
    }
}

/// Where a try stopped short.
struct Stop<'a> {
    /// `None` if no logic was tried.
    state: Option<State<'a>>,
    /// Those that a search met.
    solutions: Vec<Vec<Digit>>,
}

/// Tries sets of givens under one set of rules. The tries share what the finders have learnt.
///
/// Uniqueness techniques read the model's own givens, so a try may have fewer but never more.
pub(super) struct Probe<'a> {
    model: &'a Model,
    solution: &'a [Digit],
    budget: &'a Budget,
    /// Whether a search costs less than any logic.
    searches_first: bool,
    logic: OnceCell<logic::Solver<'a>>,
    search: OnceCell<Result<search::Solver, OutOfTime>>,
}

impl<'a> Probe<'a> {
    pub fn new(
        model: &'a Model,
        solution: &'a [Digit],
        searches_first: bool,
        budget: &'a Budget,
    ) -> Self {
        Self {
            model,
            solution,
            budget,
            searches_first,
            logic: OnceCell::new(),
            search: OnceCell::new(),
        }
    }

    /// Whether `givens` solve. If they did before the cells `removed` were emptied, it is enough
    /// to get those back.
    pub fn solves(&self, givens: &[Digit], removed: &[Cell], cap: Cap) -> Result<bool, OutOfTime> {
        Ok(self.try_solving(givens, removed, cap)?.is_none())
    }

    /// The cells that keep the model's own givens from solving, if any do.
    pub fn open_cells(&self, cap: Cap) -> Result<Option<CellSet>, OutOfTime> {
        let stop = self.try_solving(&self.model.values, &[], cap)?;
        Ok(
            stop.map(|stop| match (differences(&stop.solutions), stop.state) {
                (Some(cells), _) => cells,
                (None, Some(state)) => state.empty_cells().collect(),
                (None, None) => self.state(&self.model.values).empty_cells().collect(),
            }),
        )
    }

    /// How far the model's own givens are from solving, with the open cells as the focus. The
    /// distance is rough unless it `is_measured`.
    pub fn obstacle(&self, cap: Cap, is_measured: bool) -> Result<Option<Miss>, OutOfTime> {
        let givens = &self.model.values;
        let first = if is_measured { cap.cheap_part() } else { cap };
        let Some(stop) = self.try_solving(givens, &[], first)? else {
            return Ok(None);
        };
        let mut state = stop.state.unwrap_or_else(|| self.state(givens));
        let (mut solutions, mut distance) = (stop.solutions, 0);
        if is_measured {
            let outcome = self.measure(&state)?;
            if let Cap::Logic { all, .. } = cap
                && is_unique(&outcome)
                && self.advance(&mut state, all, &[])?
            {
                return Ok(None);
            }
            distance = self.doubt(&outcome);
            solutions = outcome.solutions;
        }
        distance += candidates_left(&state);
        let (reason, focus) = match differences(&solutions) {
            Some(cells) => (Reason::NotUnique, cells),
            None => (Reason::TooHard, state.empty_cells().collect()),
        };
        Ok(Some(Miss {
            focus,
            ..Miss::new(reason, distance, Pull::Easier)
        }))
    }

    /// The candidates that the techniques up to Easy leave.
    pub fn openness(&self) -> Result<usize, OutOfTime> {
        let mut state = self.state(&self.model.values);
        self.advance(&mut state, TechniqueSet::up_to(Band::Easy), &[])?;
        Ok(candidates_left(&state))
    }

    fn measure(&self, state: &State) -> Result<Outcome, OutOfTime> {
        let most = match self.searches_first {
            false => MANY_SOLUTIONS,
            true => MANY_CLASSIC_SOLUTIONS,
        };
        let grids = self.model.topology.cells.len().div_ceil(100) as u64;
        self.search(&self.options(state), most, MEASURE_WORK * grids * grids)
    }

    /// What a search adds to the candidates that logic leaves. A classic must first of all have
    /// fewer solutions. Clues must also open up, which fewer guesses show before any logic does.
    fn doubt(&self, outcome: &Outcome) -> usize {
        if self.searches_first {
            return (outcome.count as usize) << 16;
        }
        let guesses = match outcome.end {
            End::Exhausted => outcome.guesses.min(MANY_GUESSES),
            _ => MANY_GUESSES,
        };
        (DOUBLING_WEIGHT * libm::log2(1.0 + guesses as f64)) as usize
    }

    /// On a large board a search may find no solution at all, while ours has a rival that differs
    /// from it in only two digits.
    pub fn has_other_solutions(&self) -> Result<bool, OutOfTime> {
        let outcome = self.search(&self.model.start(), 2, UNIQUENESS_WORK)?;
        if outcome.end != End::OutOfWork {
            return Ok(outcome.count > 1);
        }
        let highest = self.model.topology.digits;
        for pair in (1..highest).flat_map(|low| (low + 1..=highest).map(move |high| [low, high])) {
            let mut start = self.model.start();
            for cell in &self.model.topology.cells {
                if !pair.contains(&self.solution[cell]) {
                    start[cell] = Digits::only(self.solution[cell]);
                }
            }
            if self.search(&start, 2, QUICK_SEARCH_WORK)?.count > 1 {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_solving(
        &self,
        givens: &[Digit],
        removed: &[Cell],
        cap: Cap,
    ) -> Result<Option<Stop<'a>>, OutOfTime> {
        let stop = |state, solutions| Some(Stop { state, solutions });
        if self.searches_first || matches!(cap, Cap::Open) {
            let outcome = self.search(&self.start(givens), 2, UNIQUENESS_WORK)?;
            if !is_unique(&outcome) {
                return Ok(stop(None, outcome.solutions));
            }
            if outcome.guesses == 0 && self.searches_first && cap.covers_propagation() {
                return Ok(None);
            }
        }
        let Cap::Logic { cheap, all } = cap else {
            return Ok(None);
        };
        let mut state = self.state(givens);
        let mut allowed = all;
        if !self.searches_first && cheap != all {
            if self.advance(&mut state, cheap, removed)? {
                return Ok(None);
            }
            let outcome = self.search(&self.options(&state), 2, QUICK_SEARCH_WORK)?;
            if outcome.count > 1 {
                return Ok(stop(Some(state), outcome.solutions));
            }
            if !is_unique(&outcome) {
                allowed = all.filter(|id| id.nature != Nature::Uniqueness);
            }
        }
        if self.advance(&mut state, allowed, removed)? {
            return Ok(None);
        }
        Ok(stop(Some(state), Vec::new()))
    }

    /// Takes steps until `goal` is filled, or with no goal the whole board. False if it sticks.
    fn advance(
        &self,
        state: &mut State,
        allowed: TechniqueSet,
        goal: &[Cell],
    ) -> Result<bool, OutOfTime> {
        let new = || logic::Solver::new(Setting::new(self.model, self.solution, self.budget));
        let solver = self.logic.get_or_init(new);
        loop {
            let is_filled = |&cell: &Cell| state.value(cell).is_some();
            if state.is_solved() || (!goal.is_empty() && goal.iter().all(is_filled)) {
                return Ok(true);
            }
            match solver.next_step(state, allowed)? {
                Some(step) => step.deduction.apply(state),
                None => return Ok(false),
            }
        }
    }

    fn search(&self, start: &[Digits], solutions: u64, work: u64) -> Result<Outcome, OutOfTime> {
        let new = || search::Solver::new(self.model, self.budget);
        let solver = self
            .search
            .get_or_init(new)
            .as_ref()
            .map_err(|_| OutOfTime)?;
        let outcome = solver.run(start, Goal { solutions, work }, self.budget);
        // On a small classic, reading the clock would cost as much as the search.
        if !self.searches_first || outcome.end == End::OutOfTime {
            self.budget.check()?;
        }
        Ok(outcome)
    }

    fn state(&self, givens: &[Digit]) -> State<'a> {
        let model = self.model;
        State::new(&model.topology, givens.to_vec(), model.allowed.clone())
    }

    fn start(&self, givens: &[Digit]) -> Vec<Digits> {
        let narrowed = |(&digit, &allowed): (&Digit, &Digits)| match digit {
            0 => allowed,
            _ => Digits::only(digit),
        };
        givens
            .iter()
            .zip(&self.model.allowed)
            .map(narrowed)
            .collect()
    }

    fn options(&self, state: &State) -> Vec<Digits> {
        let positions = self.model.topology.board.positions();
        positions.map(|cell| state.options(cell)).collect()
    }
}

pub(super) fn candidates_left(state: &State) -> usize {
    state.all_candidates().iter().map(|set| set.len()).sum()
}

fn is_unique(outcome: &Outcome) -> bool {
    (outcome.count, outcome.end) == (1, End::Exhausted)
}

/// The cells where the solutions differ, if there are two.
fn differences(solutions: &[Vec<Digit>]) -> Option<CellSet> {
    let [first, second] = solutions else {
        return None;
    };
    let differing = (0..first.len()).filter(|&index| first[index] != second[index]);
    Some(differing.map(Cell::new).collect())
}
