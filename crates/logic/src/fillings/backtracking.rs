//! Searches for the fillings of a layout, within a number of dead ends.

use super::layout::{Layout, Listed, MOST_VARIABLES, Variables, each};
use crate::propagator::{Progress, Propagator, Reason, Variable};
use crate::state::State;
use pencilmark_core::base::{Digit, Digits};
use pencilmark_core::model::{Model, is_fixed};

/// How many dead ends a search for one filling may meet.
pub(super) const MOST_DEAD_ENDS: usize = 48;
const MOST_DEAD_ENDS_OF_A_LIST: usize = 2000;
/// What all the searches from one start may cost, in the units of [`Propagator::work`].
const MOST_WORK: u64 = 1_500_000;

/// By variable.
pub(super) type Domains = [Digits; MOST_VARIABLES];

pub(super) enum Outcome {
    /// It is in [`Backtracker::filling`].
    Found,
    Impossible,
    GaveUp,
}

/// What a search assumes before it starts.
#[derive(Clone, Copy)]
pub(super) enum Assumption {
    Nothing,
    Holds(Variable, Digit),
    /// None of the variables holds any of the digits.
    Lack(Variables, Digits),
}

pub(super) struct Backtracker<'a> {
    pub layout: &'a Layout,
    pub propagator: Propagator<'a>,
    /// The variables of the empty cells.
    pub open: Variables,
    /// The digits that a search tries first.
    pub preferred: Domains,
    /// What the last successful search found.
    pub filling: Domains,
    dead_ends: usize,
}

impl<'a> Backtracker<'a> {
    /// It must be [started](Self::start) before it is asked anything.
    pub fn new(layout: &'a Layout, model: &'a Model, state: &State) -> Self {
        let cells = layout.cells.iter();
        let domains = cells.clone().map(|&cell| state.options(cell)).collect();
        let placed = cells.map(|&cell| state.value(cell).unwrap_or(0)).collect();
        Self {
            propagator: Propagator::new(model, &layout.network, domains, placed),
            open: layout.select(|cell| state.value(cell).is_none()),
            preferred: [Digits::NONE; MOST_VARIABLES],
            filling: [Digits::NONE; MOST_VARIABLES],
            dead_ends: 0,
            layout,
        }
    }

    /// Removes what the constraints rule out unaided. False if that leaves no filling.
    pub fn start(&mut self) -> bool {
        let variables = 0..self.layout.cells.len();
        self.propagator.settle_start(variables).is_ok()
    }

    pub fn domains(&self) -> &[Digits] {
        self.propagator.domains()
    }

    /// The fillings that earlier searches of the layout found and that still fit, end to end.
    pub fn witnesses(&self) -> Vec<Digits> {
        self.fitting(&self.layout.witnesses.borrow())
    }

    fn fitting(&self, fillings: &[Digits]) -> Vec<Digits> {
        let domains = self.domains();
        let mut fitting = Vec::with_capacity(fillings.len().max(8 * domains.len()));
        for filling in fillings.chunks(domains.len().max(1)) {
            if lies_within(filling, domains) {
                fitting.extend(filling);
            }
        }
        fitting
    }

    /// Every filling, end to end and in no set order, if there are at most `most`.
    pub fn list(&mut self, most: usize) -> Option<Vec<Digits>> {
        let (mut listed, room) = (self.layout.listed.borrow_mut(), most * self.domains().len());
        if let Some(wider) = &*listed
            && lies_within(self.domains(), &wider.domains)
        {
            return Some(self.fitting(&wider.fillings)).filter(|all| all.len() <= room);
        }
        let mut fillings = Vec::new();
        let is_finished = self.visit(Assumption::Nothing, MOST_DEAD_ENDS_OF_A_LIST, &mut |one| {
            fillings.extend(one);
            fillings.len() <= room
        });
        is_finished.then(|| {
            let domains = self.domains().to_vec();
            listed.insert(Listed { domains, fillings }).fillings.clone()
        })
    }

    /// Makes an assumption for good. False if that leaves no filling.
    pub fn assume(&mut self, assumption: Assumption) -> bool {
        let mark = self.propagator.mark();
        let assumed = self.apply(assumption);
        assumed.and_then(|()| self.propagator.settle(mark)).is_ok()
    }

    fn apply(&mut self, assumption: Assumption) -> Progress {
        let (variables, digits) = match assumption {
            Assumption::Nothing => (0, Digits::NONE),
            Assumption::Holds(variable, digit) => {
                let others = self.propagator.domain(variable).without(digit);
                (1 << variable, others)
            }
            Assumption::Lack(variables, digits) => (variables, digits),
        };
        each(variables).try_for_each(|at| self.propagator.remove(at, digits, Reason::Assumed))
    }

    /// Runs `search` under an assumption, which is then taken back. It is told whether the
    /// assumption left a filling possible.
    fn under<T>(&mut self, assumption: Assumption, search: impl FnOnce(&mut Self, bool) -> T) -> T {
        let mark = self.propagator.mark();
        let is_possible = self.assume(assumption);
        let result = search(self, is_possible);
        self.propagator.undo(mark);
        result
    }

    pub fn find(&mut self, assumption: Assumption, most_dead_ends: usize) -> Outcome {
        let mut found = None;
        let is_finished = self.visit(assumption, most_dead_ends, &mut |filling| {
            found = Some(padded(filling));
            false
        });
        match found {
            Some(filling) => {
                self.filling = filling;
                Outcome::Found
            }
            None if is_finished => Outcome::Impossible,
            None => Outcome::GaveUp,
        }
    }

    /// Shows `accept` each filling until it returns false or too many dead ends have been met.
    /// Returns whether it came to the end.
    pub fn visit(
        &mut self,
        assumption: Assumption,
        most_dead_ends: usize,
        accept: &mut dyn FnMut(&[Digits]) -> bool,
    ) -> bool {
        self.dead_ends = 0;
        self.descend(assumption, most_dead_ends, accept)
    }

    fn descend(
        &mut self,
        assumption: Assumption,
        most_dead_ends: usize,
        accept: &mut dyn FnMut(&[Digits]) -> bool,
    ) -> bool {
        if self.propagator.work > MOST_WORK || self.dead_ends >= most_dead_ends {
            return false;
        }
        self.under(assumption, |search, is_possible| {
            if !is_possible {
                search.dead_ends += 1;
                return true;
            }
            let Some(variable) = search.tightest() else {
                return accept(search.domains());
            };
            let (digits, preferred) = (search.domains()[variable], search.preferred[variable]);
            let mut in_order = (digits & preferred).iter().chain(digits - preferred);
            in_order.all(|digit| {
                search.descend(Assumption::Holds(variable, digit), most_dead_ends, accept)
            })
        })
    }

    /// How many dead ends show that an assumption leaves no filling, if few enough do.
    pub fn refute(&mut self, assumption: Assumption, most_dead_ends: usize) -> Option<usize> {
        let mut spare = most_dead_ends.checked_sub(1)?;
        self.exhaust(assumption, &mut spare)?;
        Some(most_dead_ends - spare)
    }

    /// Every branch ends in a dead end at least, so each is paid for when it is opened.
    fn exhaust(&mut self, assumption: Assumption, spare: &mut usize) -> Option<()> {
        self.under(assumption, |search, is_possible| {
            if !is_possible {
                return Some(());
            }
            let has_time = search.propagator.work <= MOST_WORK;
            let variable = search.tightest().filter(|_| has_time)?;
            let digits = search.domains()[variable];
            *spare = spare.checked_sub(digits.len() - 1)?;
            let mut cases = digits
                .iter()
                .map(|digit| Assumption::Holds(variable, digit));
            cases.try_for_each(|case| search.exhaust(case, spare))
        })
    }

    /// The first of the undecided variables with the fewest digits.
    fn tightest(&self) -> Option<Variable> {
        let domains = self.domains();
        let undecided = each(self.open).filter(|&variable| !is_fixed(domains[variable]));
        let has_two = |&variable: &Variable| {
            let mask = domains[variable].0;
            is_fixed(Digits(mask & (mask - 1)))
        };
        let pair = undecided.clone().find(has_two);
        pair.or_else(|| undecided.min_by_key(|&variable| domains[variable].len()))
    }
}

fn lies_within(narrow: &[Digits], wide: &[Digits]) -> bool {
    let beyond = narrow.iter().zip(wide).map(|(&own, &all)| own - all);
    beyond.collect::<Digits>().is_empty()
}

pub(super) fn padded(domains: &[Digits]) -> Domains {
    let mut padded = [Digits::NONE; MOST_VARIABLES];
    padded[..domains.len()].copy_from_slice(domains);
    padded
}
