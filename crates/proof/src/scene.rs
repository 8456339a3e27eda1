//! The candidates under one step's conditions, and what those force without guessing.

use std::collections::VecDeque;

use super::condition::{Condition, Partners, Test};
use super::notation::Claim;
use super::totals::largest_group;
use pencilmark_core::base::{Budget, Cell, Digit, Digits, OutOfTime};

/// The clock is read once in so much work.
const WORK_PER_POLL: u64 = 1 << 16;

/// A step with more houses tests cases all over the board, where a cheap search does best.
const MOST_HOUSES_OF_A_SMALL_SCENE: usize = 12;

pub(super) struct Scene<'s> {
    pub candidates: Vec<Digits>,
    /// Each change, with the candidates that the cell had before it.
    pub trail: Vec<(Cell, Digits)>,
    pub conditions: Vec<&'s Condition<'s>>,
    pub meter: Meter<'s>,
    /// Whether it has few houses, so that more work on each case pays in a smaller tree.
    pub is_small: bool,
    /// By cell, the conditions that name it.
    watchers: Vec<Vec<usize>>,
    /// By condition; filled in when it is first needed.
    groupings: Vec<Option<Grouping<'s>>>,
    queue: VecDeque<usize>,
    is_queued: Vec<bool>,
    highest: Digit,
}

/// Counts work, which unlike time is the same on every machine. A unit is about a nanosecond.
pub(super) struct Meter<'s> {
    pub work: u64,
    next_poll: u64,
    budget: &'s Budget,
}

impl Meter<'_> {
    pub fn spend(&mut self, work: u64) -> Result<(), OutOfTime> {
        self.work += work;
        if self.work >= self.next_poll {
            self.next_poll = self.work + WORK_PER_POLL;
            self.budget.check()?;
        }
        Ok(())
    }
}

/// A condition, with what the scene's other conditions say about which of its cells differ.
struct Grouping<'s> {
    /// The same condition, but a sum's terms are in the order of `groups`.
    condition: Condition<'s>,
    groups: Vec<usize>,
}

impl<'s> Scene<'s> {
    pub fn new(
        candidates: Vec<Digits>,
        conditions: Vec<&'s Condition<'s>>,
        highest: Digit,
        budget: &'s Budget,
    ) -> Self {
        let mut watchers = vec![Vec::new(); candidates.len()];
        for (index, condition) in conditions.iter().enumerate() {
            for &cell in &condition.cells {
                watchers[cell].push(index);
            }
        }
        let houses = conditions.iter().filter(|it| it.is_house(highest));
        Self {
            is_small: houses.count() <= MOST_HOUSES_OF_A_SMALL_SCENE,
            candidates,
            trail: Vec::new(),
            meter: Meter {
                work: 0,
                next_poll: WORK_PER_POLL,
                budget,
            },
            watchers,
            groupings: conditions.iter().map(|_| None).collect(),
            queue: (0..conditions.len()).collect(),
            is_queued: vec![true; conditions.len()],
            conditions,
            highest,
        }
    }

    /// The cells that some condition names.
    pub fn cells(&self) -> Vec<Cell> {
        let cells = (0..self.watchers.len()).map(Cell::new);
        cells
            .filter(|&cell| !self.watchers[cell].is_empty())
            .collect()
    }

    /// Adds the claim and all that it forces. False if that is a contradiction.
    pub fn assume(&mut self, claim: Claim) -> Result<bool, OutOfTime> {
        Ok(self.keep(claim.cell, claim.allows()) && self.settle()?)
    }

    /// Whether narrowing refutes each digit that the two cells could share.
    pub fn keeps_apart(&mut self, first: Cell, second: Cell) -> Result<bool, OutOfTime> {
        let names_both = |&index: &usize| {
            let condition = self.conditions[index];
            condition.cells.contains(&second) && condition.keeps_apart()
        };
        if self.watchers[first].iter().any(names_both) {
            return self.meter.spend(16).map(|()| true);
        }
        for digit in self.candidates[first] & self.candidates[second] {
            let (mark, both) = (self.trail.len(), Digits::only(digit));
            let may_share = self.keep(first, both) && self.keep(second, both) && self.settle()?;
            self.undo(mark);
            if may_share {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Goes back to when the trail had this length.
    pub fn undo(&mut self, length: usize) {
        for (cell, before) in self.trail.drain(length..).rev() {
            self.candidates[cell] = before;
        }
    }

    /// Narrows until nothing changes. False if some condition cannot hold.
    pub fn settle(&mut self) -> Result<bool, OutOfTime> {
        let mut is_possible = true;
        while let Some(index) = self.queue.pop_front() {
            self.is_queued[index] = false;
            is_possible = is_possible && self.narrow(index)?;
        }
        Ok(is_possible)
    }

    /// False, with no change, if that would leave the cell nothing.
    fn keep(&mut self, cell: Cell, digits: Digits) -> bool {
        let before = self.candidates[cell];
        if !before.intersects(digits) || before.is_subset(digits) {
            return before.intersects(digits);
        }
        self.trail.push((cell, before));
        self.candidates[cell] &= digits;
        self.meter.work += self.watchers[cell].len() as u64;
        for &index in &self.watchers[cell] {
            if !std::mem::replace(&mut self.is_queued[index], true) {
                match self.conditions[index].test {
                    Test::Differ | Test::Pair(_) => self.queue.push_front(index),
                    _ => self.queue.push_back(index),
                }
            }
        }
        true
    }

    fn narrow(&mut self, index: usize) -> Result<bool, OutOfTime> {
        let Condition { cells, test } = self.conditions[index];
        if matches!(test, Test::Differ | Test::Pair(_)) {
            self.meter.spend(test.cost(cells.len()))?;
        }
        match test {
            Test::Differ => {
                Ok(self.narrow_differing(cells)
                    && (!self.is_small || self.have_enough_digits(cells)))
            }
            Test::Pair(partners) => Ok(self.narrow_pair([cells[0], cells[1]], partners)),
            _ => {
                let grouping = match self.groupings[index].take() {
                    Some(known) => known,
                    None => self.grouping(self.conditions[index])?,
                };
                let is_possible = self.narrow_by_test(&grouping);
                self.groupings[index] = Some(grouping);
                is_possible
            }
        }
    }

    /// Naked singles, and hidden ones if every digit that is left must be used.
    fn narrow_differing(&mut self, cells: &[Cell]) -> bool {
        let [mut once, mut twice, mut taken] = [Digits::NONE; 3];
        for &cell in cells {
            let set = self.candidates[cell];
            if set.single().is_some() {
                if taken.intersects(set) {
                    return false;
                }
                taken |= set;
            }
            twice |= once & set;
            once |= set;
        }
        let is_full = once.len() == cells.len();
        let hidden = if is_full { once - twice } else { Digits::NONE };
        once.len() >= cells.len()
            && cells.iter().all(|&cell| {
                let set = self.candidates[cell];
                match (set & hidden).len() {
                    0 => set.single().is_some() || self.keep(cell, set - taken),
                    1 => self.keep(cell, hidden),
                    _ => false,
                }
            })
    }

    /// Whether each of the cells can have a digit of its own.
    fn have_enough_digits(&self, cells: &[Cell]) -> bool {
        let mut holders = [Digits::NONE; Digits::MAX as usize + 1];
        let mut free = Digits::up_to(Digits::MAX);
        let mut sets = cells.iter().map(|&cell| self.candidates[cell]);
        sets.all(|set| serve(set, &mut holders, &mut free, &mut Digits::default()))
    }

    fn narrow_pair(&mut self, [first, second]: [Cell; 2], partners: &Partners) -> bool {
        let [mut firsts, mut seconds] = [Digits::NONE; 2];
        for digit in self.candidates[first] {
            let suited = partners[usize::from(digit) - 1] & self.candidates[second];
            if !suited.is_empty() {
                firsts |= Digits::only(digit);
                seconds |= suited;
            }
        }
        self.keep(first, firsts) && self.keep(second, seconds)
    }

    /// Removes each candidate with which the test cannot hold.
    fn narrow_by_test(&mut self, grouping: &Grouping) -> Result<bool, OutOfTime> {
        let Grouping { condition, groups } = grouping;
        let Condition { cells, test } = condition;
        let mut sets: Vec<Digits> = cells.iter().map(|&cell| self.candidates[cell]).collect();
        Ok(test.narrow(&mut sets, groups, &mut self.meter)?
            && cells
                .iter()
                .zip(sets)
                .all(|(&cell, set)| self.keep(cell, set)))
    }

    fn grouping(&mut self, condition: &Condition<'s>) -> Result<Grouping<'s>, OutOfTime> {
        let (mut condition, mut groups) = (condition.clone(), Vec::new());
        let cells = &mut condition.cells;
        match &mut condition.test {
            Test::Sum { weights, .. } => {
                let mut rest: Vec<(Cell, i64)> = cells.drain(..).zip(weights.drain(..)).collect();
                while !rest.is_empty() {
                    let mut group = self.widest_group(&rest)?;
                    group.truncate(largest_group(self.highest));
                    rest.retain(|term| !group.contains(term));
                    groups.push(group.len());
                    cells.extend(group.iter().map(|&(cell, _)| cell));
                    weights.extend(group.iter().map(|&(_, weight)| weight));
                }
            }
            Test::Sandwich { .. } | Test::XSum(_) | Test::Skyscrapers(_) => {
                let terms: Vec<(Cell, i64)> = cells.iter().map(|&cell| (cell, 1)).collect();
                if self.widest_group(&terms)?.len() == cells.len() {
                    groups.push(cells.len());
                }
            }
            _ => {}
        }
        Ok(Grouping { condition, groups })
    }

    /// The most terms of one weight whose cells one condition keeps apart.
    fn widest_group(&mut self, terms: &[(Cell, i64)]) -> Result<Vec<(Cell, i64)>, OutOfTime> {
        let mut widest = Vec::from_iter(terms.first().copied());
        for &(cell, weight) in terms {
            for &index in &self.watchers[cell] {
                let other = self.conditions[index];
                self.meter.spend(terms.len() as u64)?;
                if other.cells.len() > widest.len() && other.keeps_apart() {
                    let is_in =
                        |term: &(Cell, i64)| term.1 == weight && other.cells.contains(&term.0);
                    let group: Vec<(Cell, i64)> = terms.iter().copied().filter(is_in).collect();
                    if group.len() > widest.len() {
                        widest = group;
                    }
                }
            }
        }
        Ok(widest)
    }
}

/// Finds a cell with the candidates `set` a digit, moving other cells to other digits if need be.
/// `holders` has, by digit, the candidates of the cell that holds it.
fn serve(set: Digits, holders: &mut [Digits], free: &mut Digits, tried: &mut Digits) -> bool {
    if let Some(digit) = (set & *free).lowest() {
        *free = free.without(digit);
        holders[usize::from(digit)] = set;
        return true;
    }
    while let Some(digit) = (set - *tried).lowest() {
        *tried |= Digits::only(digit);
        if serve(holders[usize::from(digit)], holders, free, tried) {
            holders[usize::from(digit)] = set;
            return true;
        }
    }
    false
}
