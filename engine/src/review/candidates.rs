//! How many solutions have each candidate.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use pencilmark_core::base::{Budget, Cell, Digit, Digits, OutOfTime};
use pencilmark_core::model::Model;
use pencilmark_search::{End, Goal, Lister};

/// The solutions that have been met, tallied by candidate.
pub(super) struct Census<'a> {
    pub model: &'a Model,
    /// Those that the count met.
    pub solutions: Vec<Vec<Digit>>,
    /// Whether there are no others.
    pub has_all: bool,
    /// Whether the count reached its end or its limit.
    pub is_counted: bool,
    limit: u64,
    /// A hash of each solution that is tallied.
    met: HashSet<u64>,
    /// By position and symbol.
    tally: Vec<[u64; Digits::MAX as usize + 1]>,
    /// By position: the candidates that may still lie in a solution that is not tallied.
    open: Vec<Digits>,
}

impl<'a> Census<'a> {
    /// Counts up to the limit. Some solutions are `known`, in case time runs out.
    pub fn take(model: &'a Model, limit: u64, known: Vec<Vec<Digit>>, budget: &Budget) -> Self {
        // One more than the limit tells a count that just reaches it from one that is cut short.
        let goal = Goal::solutions(limit + 1);
        let lister = Lister::new(model, budget).ok();
        let outcome = lister.map(|lister| lister.run(&model.start(), goal, None, budget));
        let (solutions, end) = match outcome {
            Some(outcome) if outcome.solutions.len() >= known.len() => {
                (outcome.solutions, outcome.end)
            }
            _ => (known, End::OutOfTime),
        };
        let mut census = Self::of_all(model, limit, solutions);
        census.has_all = end == End::Exhausted;
        census.is_counted = census.has_all || census.solutions.len() as u64 > limit;
        if !census.has_all {
            census.open = model.start();
        }
        census
    }

    pub fn of_all(model: &'a Model, limit: u64, solutions: Vec<Vec<Digit>>) -> Self {
        let area = model.values.len();
        let mut census = Self {
            model,
            solutions: Vec::new(),
            has_all: true,
            is_counted: true,
            limit,
            met: HashSet::new(),
            tally: vec![Default::default(); area],
            open: vec![Digits::NONE; area],
        };
        census.record(&solutions);
        census.solutions = solutions;
        census
    }

    pub fn count(&self) -> u64 {
        self.limit.min(self.solutions.len() as u64)
    }

    /// Lists the solutions of each candidate that is short of the limit. Those count for their
    /// other candidates too, so most need no search of their own.
    pub fn complete(&mut self, budget: &Budget) -> Result<(), OutOfTime> {
        if self.has_all {
            return Ok(());
        }
        let lister = Lister::new(self.model, budget)?;
        for cell in &self.model.topology.cells {
            while let Some(digit) = self.unsettled(cell) {
                budget.check()?;
                let mut start = self.open.clone();
                start[cell] = Digits::only(digit);
                // In a random order, each search brings other candidates along.
                let seed = Some(self.met.len() as u64);
                let outcome = lister.run(&start, Goal::solutions(self.limit), seed, budget);
                self.record(&outcome.solutions);
                if outcome.end == End::Exhausted {
                    self.open[cell] -= Digits::only(digit);
                }
            }
        }
        Ok(())
    }

    fn unsettled(&self, cell: Cell) -> Option<Digit> {
        let is_short = |&digit: &Digit| self.tally[cell][usize::from(digit)] < self.limit;
        self.open[cell].iter().find(is_short)
    }

    fn record(&mut self, solutions: &[Vec<Digit>]) {
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        for solution in solutions {
            if self.met.insert(hasher.hash_one(solution)) {
                for (counts, &digit) in self.tally.iter_mut().zip(solution) {
                    counts[usize::from(digit)] += 1;
                }
            }
        }
    }

    /// The candidates that are known to lie in just one solution.
    pub fn lone_candidates(&self) -> impl Iterator<Item = (Cell, Digit)> {
        let topology = &self.model.topology;
        let of_cell = |cell: Cell| {
            (topology.all_digits() - self.open[cell])
                .iter()
                .map(move |digit| (cell, digit))
        };
        let all = topology.cells.iter().flat_map(of_cell);
        all.filter(|&(cell, digit)| self.tally[cell][usize::from(digit)] == 1)
    }

    /// Only the cells whose counts are all known.
    pub fn by_cell(&self) -> BTreeMap<String, BTreeMap<u8, u64>> {
        let (topology, numbers) = (&self.model.topology, self.model.digit_set);
        let counts = |cell: Cell| {
            let all = topology.all_digits().iter();
            let counts = all.map(|it| (numbers.number(it), self.tally[cell][usize::from(it)]));
            let found = counts.filter(|&(_, count)| count > 0);
            found
                .map(|(digit, count)| (digit, count.min(self.limit)))
                .collect()
        };

        let settled = topology
            .cells
            .iter()
            .filter(|&cell| self.unsettled(cell).is_none());
        settled
            .map(|cell| (topology.board.name(cell), counts(cell)))
            .collect()
    }
}
