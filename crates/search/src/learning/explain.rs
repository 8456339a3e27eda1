//! Says which earlier removals a removal, or a contradiction, rests on.

use super::clauses::Clauses;
use crate::narrower::Narrower;
use crate::network::Propagator;
use crate::propagation::Propagation;
use crate::trail::{Change, Reason};
use pencilmark_core::base::{Cell, Digits};
use pencilmark_core::model::Scratch;

/// A primitive that costs more than this to run once for each cell is blamed on all its cells.
const MOST_TRIAL_WORK: usize = 20_000;

/// Removals that together lead to a contradiction.
pub(super) struct Causes {
    /// The candidates before any guess. What they lack needs no mention.
    pub root: Vec<Digits>,
    removed: Vec<Digits>,
    /// Every cell that has had a cause in this analysis.
    cells: Vec<Cell>,
    is_listed: Vec<bool>,
    /// The removals since the guess under study, and how many cells have a cause among them.
    recent: Vec<Digits>,
    recent_cells: usize,
}

impl Causes {
    pub fn new(root: &[Digits]) -> Self {
        Self {
            root: root.to_vec(),
            removed: vec![Digits::NONE; root.len()],
            cells: Vec::new(),
            is_listed: vec![false; root.len()],
            recent: vec![Digits::NONE; root.len()],
            recent_cells: 0,
        }
    }

    pub fn of(&self, cell: Cell) -> Digits {
        self.removed[cell]
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn recent_cells(&self) -> usize {
        self.recent_cells
    }

    pub fn clear(&mut self) {
        for cell in self.cells.drain(..) {
            self.removed[cell] = Digits::NONE;
            self.is_listed[cell] = false;
        }
        self.recent_cells = 0;
    }

    pub fn count_recent(&mut self, changes: &[Change]) {
        self.recent.fill(Digits::NONE);
        for change in changes {
            self.recent[change.cell] |= change.before - change.after;
        }
        let cells = self.cells.iter();
        self.recent_cells = cells.filter(|&&cell| self.is_recent(cell)).count();
    }

    #[inline]
    pub fn add(&mut self, cell: Cell, digits: Digits) {
        let digits = digits & self.root[cell];
        if !digits.is_subset(self.removed[cell]) {
            self.set(cell, self.removed[cell] | digits);
            if !std::mem::replace(&mut self.is_listed[cell], true) {
                self.cells.push(cell);
            }
        }
    }

    pub fn discard(&mut self, cell: Cell, digits: Digits) {
        self.set(cell, self.removed[cell] - digits);
    }

    fn set(&mut self, cell: Cell, digits: Digits) {
        self.recent_cells -= usize::from(self.is_recent(cell));
        self.removed[cell] = digits;
        self.recent_cells += usize::from(self.is_recent(cell));
    }

    fn is_recent(&self, cell: Cell) -> bool {
        self.removed[cell].intersects(self.recent[cell])
    }
}

/// Explains a primitive that cannot do so itself by trial: it puts candidates back for as long as narrowing still fails.
#[derive(Default)]
pub(super) struct Explainer {
    /// For each cell of the primitive, candidates under which it has no filling.
    sets: Vec<Digits>,
    widest: Vec<Digits>,
    trial: Vec<Digits>,
    scratch: Scratch,
}

/// What is assumed in order to refute it.
#[derive(Clone, Copy)]
enum Assumption {
    Nothing,
    /// The cell holds one of the digits.
    Holds(Cell, Digits),
    /// The cell holds the digit, so its peers do not.
    Sees(Cell, Digits),
}

impl Explainer {
    pub fn broken(&mut self, id: u32, propagation: &mut Propagation, causes: &mut Causes) {
        let network = propagation.network;
        let cells = &network.scopes[id as usize];
        if let Propagator::Narrower(narrower) = &network.propagators[id as usize] {
            return self.refute(id, narrower, Assumption::Nothing, propagation, causes);
        }
        let candidates = &propagation.trail.candidates;
        let present: Digits = cells.iter().map(|&cell| candidates[cell]).collect();
        let missing = (network.all_digits - present).lowest();
        for &cell in cells {
            causes.add(cell, missing.into_iter().collect());
        }
    }

    /// Replaces `removed`, which `change` took away, by its causes. The trail stands just before it.
    pub fn removal(
        &mut self,
        change: Change,
        removed: Digits,
        propagation: &mut Propagation,
        clauses: &mut Clauses,
        causes: &mut Causes,
    ) {
        let network = propagation.network;
        let target = change.cell;
        causes.discard(target, removed);
        match change.reason {
            Reason::Choice => {}
            Reason::Peer(peer) => causes.add(peer, network.all_digits - removed),
            Reason::Link(other, table) => {
                causes.add(other, network.tables[table as usize ^ 1].of(removed));
            }
            Reason::Clause(clause) => {
                clauses.mark_used(clause);
                propagation.work += 2 * clauses.literals(clause).len() as u64;
                for literal in clauses.literals(clause) {
                    if literal.cell == target {
                        causes.discard(target, Digits(!literal.digits.0));
                    } else {
                        causes.add(literal.cell, literal.digits);
                    }
                }
            }
            Reason::Propagator(id) | Reason::Required(id) => {
                let cells = &network.scopes[id as usize];
                match &network.propagators[id as usize] {
                    Propagator::House if change.reason == Reason::Required(id) => {
                        for &cell in cells
                            .iter()
                            .filter(|&&c| !network.topology.sees_directly(target, c))
                        {
                            causes.add(cell, removed);
                        }
                    }
                    Propagator::House => {
                        causes.discard(target, network.all_digits);
                        for &cell in cells.iter().filter(|&&cell| cell != target) {
                            causes.add(cell, change.after);
                        }
                    }
                    Propagator::Leftover => {
                        let (first, second) = cells.split_at(cells.len() / 2);
                        for &cell in if first.contains(&target) {
                            second
                        } else {
                            first
                        } {
                            causes.add(cell, removed);
                        }
                    }
                    Propagator::Narrower(narrower) => {
                        let assumption = match change.reason {
                            Reason::Required(_) => Assumption::Sees(target, removed),
                            _ => Assumption::Holds(target, removed),
                        };
                        self.refute(id, narrower, assumption, propagation, causes);
                    }
                }
            }
        }
    }

    fn refute(
        &mut self,
        id: u32,
        narrower: &Narrower,
        assumption: Assumption,
        propagation: &mut Propagation,
        causes: &mut Causes,
    ) {
        let network = propagation.network;
        let cells = &network.scopes[id as usize];
        let cost = network.costs[id as usize] as usize;
        let candidates = &propagation.trail.candidates;
        let barred = |cell: Cell| match assumption {
            Assumption::Sees(target, digit) if network.topology.sees_directly(target, cell) => {
                digit
            }
            _ => Digits::NONE,
        };
        let assumed = |cell: Cell| match assumption {
            Assumption::Holds(target, digits) if target == cell => Some(digits),
            _ => None,
        };
        self.sets.clear();
        let start = |&cell: &Cell| assumed(cell).unwrap_or(candidates[cell] - barred(cell));
        self.sets.extend(cells.iter().map(start));
        let widest = |cell: Cell, causes: &Causes| {
            assumed(cell).unwrap_or(causes.root[cell] - causes.of(cell) - barred(cell))
        };
        self.widest.clear();
        self.widest
            .extend(cells.iter().map(|&cell| widest(cell, causes)));
        if !self.sets.contains(&Digits::NONE)
            && narrower.widen(&mut self.sets, &self.widest, &mut self.scratch)
        {
            for (index, &cell) in cells.iter().enumerate() {
                causes.add(cell, self.widest[index] - self.sets[index]);
            }
            propagation.work += 2 * cost as u64;
            return;
        }
        if cost * cells.len() > MOST_TRIAL_WORK || !self.fails(narrower) {
            for &cell in cells {
                causes.add(cell, Digits::ALL - candidates[cell]);
            }
            propagation.work += cells.len() as u64;
            return;
        }
        let mut trials = 1;
        for (index, &cell) in cells.iter().enumerate() {
            if assumed(cell).is_none() {
                let widest = widest(cell, causes);
                trials += self.widen(index, widest, narrower);
                causes.add(cell, widest - self.sets[index]);
            }
        }
        propagation.work += (trials * cost) as u64;
    }

    /// Puts back all of `widest`, or its high or low part. Returns the number of trials.
    fn widen(&mut self, index: usize, widest: Digits, narrower: &Narrower) -> usize {
        let narrowest = self.sets[index];
        let from_lowest = Digits(narrowest.0 | narrowest.0.wrapping_neg());
        let to_highest = Digits::up_to(narrowest.highest().unwrap_or(0));
        let options = [widest, widest & from_lowest, widest & to_highest];
        let mut trials = 0;
        for (rank, &option) in options.iter().enumerate() {
            if option != narrowest && !options[..rank].contains(&option) {
                trials += 1;
                self.sets[index] = option;
                if self.fails(narrower) {
                    return trials;
                }
            }
        }
        self.sets[index] = narrowest;
        trials
    }

    fn fails(&mut self, narrower: &Narrower) -> bool {
        self.trial.clone_from(&self.sets);
        self.trial.contains(&Digits::NONE)
            || narrower
                .narrow(&mut self.trial, &mut self.scratch)
                .is_none()
    }
}
