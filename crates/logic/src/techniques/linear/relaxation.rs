//! The board as a linear program in one measure, and the combinations of facts that it proposes.
//!
//! Each cell is a number within its range. Where no point meets all the facts, the conflict says
//! which facts are to blame, and how often each is taken.

use std::rc::Rc;

use super::balancing::balances;
use super::group::{Group, Ways};
use super::measure::Measure;
use super::peers::Peers;
use super::simplex::{Conflict, Outcome, Row, Simplex, Term};
use crate::derived::{Basis, Derived};
use crate::techniques::prelude::*;

/// With more undecided cells, or more facts, the program is not set up.
const MOST_VARIABLES: usize = 200;
const MOST_FACTS: usize = 1000;
const MOST_PIVOTS: usize = 400;
/// How often one conflict is improved on, and how often peers are added.
const MOST_ROUNDS: usize = 24;

/// What each kind of fact adds to the size of an argument. A house wins a tie with its own cells.
const HOUSE: f64 = 1.0;
const PEERS: f64 = 1.02;
const CLUE_TOTAL: f64 = 0.4;
const CLUE_LIMIT: f64 = 0.6;
const KEPT: f64 = 0.5;

#[derive(Clone)]
pub(super) enum Fact {
    Stated(Basis),
    Kept(Rc<Derived>),
    /// It lies between its least and its most.
    Group(Group),
}

/// Facts, each times a number, whose sum leaves only cells that are at the ends of their ranges.
pub(super) struct Proposal {
    /// A group's least is meant if its number is positive, else its most.
    pub facts: Vec<(Fact, f64)>,
    pub rows: Vec<usize>,
}

/// A variable at the least or the most that it can be.
#[derive(Clone, Copy)]
pub(super) struct End {
    variable: usize,
    value: f64,
}

pub(super) struct Relaxation<'a> {
    position: &'a Position<'a>,
    measure: Measure,
    simplex: Simplex,
    /// By variable.
    cells: Vec<Cell>,
    /// By cell.
    variables: Vec<Option<usize>>,
    /// By row, after those of the variables.
    facts: Vec<Fact>,
    /// Their limits are too many to state, so each is added when a point breaks it.
    peers: Vec<Peers>,
    /// The terms of the row that is being added.
    open: Vec<Term>,
}

impl<'a> Relaxation<'a> {
    /// `None` if only the houses have a say, or the program would be too large.
    pub fn new(position: &'a Position<'a>, measure: Measure) -> Option<Self> {
        let range = |cell: Cell| measure.range(position.options(cell));
        let is_undecided = |&cell: &Cell| range(cell).0 < range(cell).1;
        let cells: Vec<Cell> = position.empty_cells().filter(is_undecided).collect();
        if cells.len() > MOST_VARIABLES || position.setting.model.constraints.len() > MOST_FACTS {
            return None;
        }
        let mut variables = vec![None; position.topology.board.area()];
        let (mut ranges, mut point) = (Vec::new(), Vec::new());
        for (variable, &cell) in cells.iter().enumerate() {
            let ((least, most), options) = (range(cell), position.options(cell));
            variables[cell] = Some(variable);
            ranges.push((least as f64, most as f64));
            point.push(measure.of_all(options) as f64 / options.len() as f64);
        }
        let mut relaxation = Self {
            simplex: Simplex::new(&ranges, point),
            facts: Vec::new(),
            peers: Vec::new(),
            open: Vec::new(),
            position,
            measure,
            cells,
            variables,
        };
        relaxation.add_clue_totals();
        relaxation.add_clue_limits();
        relaxation.facts.first()?;
        relaxation.add_houses();
        relaxation.add_peers();
        Some(relaxation)
    }

    fn add_clue_totals(&mut self) {
        let (position, measure) = (self.position, self.measure);
        let model = position.setting.model;
        for (index, constraint) in model.constraints.iter().enumerate() {
            let basis = Basis::Constraint(index);
            if (measure == Measure::Total || basis.holds_for_digits(model))
                && let Some(equation) = constraint.equation()
            {
                let range = (equation.total, equation.total);
                self.add(Fact::Stated(basis), equation.terms, range, CLUE_TOTAL);
            }
        }
        for kept in position.derived() {
            if let Some(total) = measure.of_derived(kept, position) {
                let terms = kept.equation.terms.iter().copied();
                self.add(Fact::Kept(Rc::clone(kept)), terms, (total, total), KEPT);
            }
        }
    }

    fn add_clue_limits(&mut self) {
        let model = self.position.setting.model;
        for ways in Ways::all(self.position).iter() {
            let mut bases = ways.constraints.clone().map(Basis::Constraint);
            if bases.any(|basis| basis.holds_for_digits(model)) {
                continue;
            }
            for limit in ways.limits(self.measure, self.position).iter() {
                let group = Group {
                    terms: limit.terms.clone(),
                    clue: Some(Rc::clone(ways)),
                };
                self.add_group(group, (limit.least, limit.most), CLUE_LIMIT);
            }
        }
    }

    fn add_houses(&mut self) {
        let position = self.position;
        let each = self.measure.of_all(position.topology.all_digits());
        for house in position.house_ids() {
            let terms = position.house(house).cells.iter().map(|&cell| (cell, 1));
            self.add(
                Fact::Stated(Basis::House(house)),
                terms,
                (each, each),
                HOUSE,
            );
        }
    }

    /// A count gains little from parts of houses, so only whole cages limit it.
    fn add_peers(&mut self) {
        let position = self.position;
        let cages = Peers::of_cages(position);
        if self.measure == Measure::Total {
            self.peers = Peers::of_houses(position);
            return self.peers.extend(cages);
        }
        for cage in cages {
            self.add_group(cage.whole(), cage.whole_range(self.measure), CLUE_LIMIT);
        }
    }

    fn add_group(&mut self, group: Group, range: (i64, i64), cost: f64) {
        let terms = Rc::clone(&group.terms);
        self.add(Fact::Group(group), terms.iter().copied(), range, cost);
    }

    fn add(
        &mut self,
        fact: Fact,
        terms: impl IntoIterator<Item = (Cell, i64)>,
        (least, most): (i64, i64),
        cost: f64,
    ) {
        let (open, mut known) = (&mut self.open, 0);
        open.clear();
        for (cell, weight) in terms {
            match self.variables[cell] {
                Some(variable) => open.push((variable, weight as f64)),
                None => known += weight * self.measure.range(self.position.options(cell)).0,
            }
        }
        if !open.is_empty() {
            self.facts.push(fact);
            let range = ((least - known) as f64, (most - known) as f64);
            self.simplex.add(open, Row { range, cost });
        }
    }

    /// What leaves no room for every cell and clue, but for the `spared` rows, to stay a share of
    /// its range from both ends.
    pub fn squeeze(&mut self, share: f64, tolerance: f64, spared: &[usize]) -> Vec<Proposal> {
        let ranges: Vec<(f64, f64)> = self.simplex.rows.iter().map(|row| row.range).collect();
        for (index, row) in self.simplex.rows.iter_mut().enumerate() {
            if row.cost != PEERS && !spared.contains(&index) {
                let (least, most) = row.range;
                let margin = share * (most - least);
                row.range = (least + margin, most - margin);
            }
        }
        self.simplex.tolerance = tolerance;
        let proposals = match self.measure != Measure::Total && balances(&self.simplex) {
            true => Vec::new(),
            false => self.proposals(tolerance),
        };
        for (row, range) in self.simplex.rows.iter_mut().zip(ranges) {
            row.range = range;
        }
        proposals
    }

    /// The cells' ends, starting with those from which the point has been pushed furthest.
    pub fn doubtful_ends(&self) -> Vec<End> {
        let mut ends = Vec::new();
        for (variable, &cell) in self.cells.iter().enumerate() {
            let (least, most) = self.simplex.rows[variable].range;
            let share = (self.simplex.point[variable] - least) / (most - least);
            let digits = self.position.candidates(cell);
            for (digit, distance) in [(digits.lowest(), share), (digits.highest(), 1.0 - share)] {
                let value = f64::from(digit.unwrap_or(0));
                ends.push((distance, End { variable, value }));
            }
        }
        ends.sort_by(|a, b| b.0.total_cmp(&a.0));
        ends.into_iter().map(|(_, end)| end).collect()
    }

    /// What keeps a cell from one of its ends.
    pub fn refute(&mut self, End { variable, value }: End, tolerance: f64) -> Vec<Proposal> {
        if !(self.position).may_fail(Candidate::new(self.cells[variable], value as Digit)) {
            return Vec::new();
        }
        let start = self.simplex.point.clone();
        let range = std::mem::replace(&mut self.simplex.rows[variable].range, (value, value));
        let proposals = self.proposals(tolerance);
        self.simplex.rows[variable].range = range;
        self.simplex.point = start;
        proposals
    }

    /// Conflicts, the best first. Each outlasts a tolerance that ends the one before, so it is
    /// stronger for its size.
    fn proposals(&mut self, tolerance: f64) -> Vec<Proposal> {
        let mut proposals = Vec::new();
        self.simplex.tolerance = tolerance;
        for _ in (0..MOST_ROUNDS).take_while(|_| !self.position.is_out_of_time()) {
            match self.simplex.solve(MOST_PIVOTS) {
                Outcome::Met if self.add_broken_peers() => {}
                Outcome::Met | Outcome::GaveUp => break,
                Outcome::Conflict(conflict) => {
                    self.simplex.tolerance = 1.001 * conflict.tolerance;
                    proposals.push(self.proposal(&conflict));
                }
            }
        }
        proposals.reverse();
        proposals
    }

    fn proposal(&self, conflict: &Conflict) -> Proposal {
        let fact = |&(row, multiplier): &(usize, f64)| {
            let index = row.checked_sub(self.cells.len())?;
            Some((self.facts[index].clone(), multiplier))
        };
        Proposal {
            facts: conflict.multipliers.iter().filter_map(fact).collect(),
            rows: conflict.multipliers.iter().map(|&(row, _)| row).collect(),
        }
    }

    /// False if the point breaks none.
    fn add_broken_peers(&mut self) -> bool {
        let value = |cell: Cell| match self.variables[cell] {
            Some(variable) => self.simplex.point[variable],
            None => self.measure.range(self.position.options(cell)).0 as f64,
        };
        let allowed = PEERS * self.simplex.tolerance;
        let mut broken = Vec::new();
        for peers in &mut self.peers {
            broken.extend(peers.broken(value, allowed));
        }
        let known = self.facts.len();
        for (group, range) in broken {
            self.add_group(group, range, PEERS);
        }
        self.facts.len() > known
    }
}
