//! Follows a supposed digit through the clues on its cell, and on the few cells that they decide.

use std::rc::Rc;

use super::carry::sweep;
use super::crowd::Crowd;
use super::failure::{Cause, Dead, Effect, Failure};
use super::ties::Ties;
use crate::bounds::probing::{
    MOST_CELLS_FORCED, MOST_CELLS_IN_A_CLUE, MOST_RULES, MOST_RULES_AGAINST_A_HOUSE,
};
use crate::fillings::Clues;
use crate::propagator::{Propagator, Reason, Singles};
use crate::techniques::prelude::*;
use pencilmark_core::model::Primitive;

#[derive(Clone, Copy)]
struct Decided {
    held: Candidate,
    /// The effect that decides it, unless it is supposed.
    by: Option<usize>,
}

/// What a constraint allows a cell once another is decided.
#[derive(Clone, Copy)]
struct Limit {
    constraint: usize,
    cell: Cell,
    allowed: Digits,
}

pub(super) struct Probe<'a> {
    position: &'a Position<'a>,
    ties: Rc<Ties>,
    clues: Rc<Clues>,
    /// Its inferences are numbered as the effects are.
    board: Propagator<'a>,
    decided: Vec<Decided>,
    effects: Vec<Effect>,
    limits: Vec<Limit>,
    /// By digit, the cells that lose it.
    losers: Vec<CellSet>,
    sets: Vec<Digits>,
    /// Whether it follows lines to their ends, and looks for crowds in houses.
    pub is_thorough: bool,
}

impl<'a> Probe<'a> {
    pub fn new(position: &'a Position<'a>) -> Self {
        let mut board = position.propagator();
        board.singles = Singles::None;
        Self {
            position,
            ties: Ties::of(position.setting),
            clues: Clues::of(position.setting),
            board,
            decided: Vec::new(),
            effects: Vec::new(),
            limits: Vec::new(),
            losers: vec![CellSet::new(); position.size() + 1],
            sets: Vec::new(),
            is_thorough: false,
        }
    }

    /// How it fails to have `digit` in all of `cells`, if it does so within the bounds.
    pub fn suppose(&mut self, cells: &[Cell], digit: Digit) -> Option<Failure> {
        match *cells {
            [cell] if !self.is_thorough && self.is_harmless(Candidate::new(cell, digit)) => None,
            _ => self.follow(cells, digit),
        }
    }

    fn follow(&mut self, cells: &[Cell], digit: Digit) -> Option<Failure> {
        self.board.undo(0);
        self.effects.clear();
        self.decided.clear();
        let supposed = Candidate::each(digit, cells.iter().copied());
        self.decided
            .extend(supposed.map(|held| Decided { held, by: None }));
        let mut followed = 0;
        while let Some(&decided) = self.decided.get(followed) {
            let (known, checked) = (self.effects.len(), self.board.mark());
            let conflicts = self.board.conflicts;
            self.read_clues(decided.held);
            self.place(decided);
            if self.is_thorough {
                self.follow_lines(followed, decided.held);
            }
            for index in 0..self.limits.len() {
                let limit = self.limits[index];
                self.limit(limit.constraint, followed, limit.cell, limit.allowed);
            }
            followed += 1;
            if self.board.conflicts > conflicts
                && let Some(failure) = self.failure(checked, cells.len())
            {
                return Some(failure);
            }
            self.decide(known, cells.len() + MOST_CELLS_FORCED);
        }
        self.is_thorough.then(|| self.crowding(cells.len()))?
    }

    /// A failure by a crowd in a house where some clue has limited a cell.
    fn crowding(&self, supposed: usize) -> Option<Failure> {
        let topology = self.position.topology;
        let limited = self.effects.iter();
        let memberships = limited.flat_map(|effect| topology.memberships(effect.cell));
        let mut houses = Vec::from_iter(memberships.map(|membership| membership.house));
        houses.sort_unstable();
        houses.dedup();
        let left = |cell: Cell| self.board.domain(cell.index());
        let houses = houses.into_iter();
        let mut crowds = houses.flat_map(|house| Crowd::all_in(self.position, house, left));
        crowds.find_map(|crowd| self.account(Dead::Crowd(crowd), supposed))
    }

    /// Hands limits on along each line through a decided cell.
    fn follow_lines(&mut self, cause: usize, held: Candidate) {
        let (ties, position) = (self.ties.clone(), self.position);
        let model = position.setting.model;
        for line in ties.clues.iter().filter(|clue| clue.is_line()) {
            let Some(own) = line.ties.iter().find(|tie| tie.from == held.cell) else {
                continue;
            };
            let cells = position.topology.board.positions();
            let mut limits = Vec::from_iter(cells.map(|cell| position.options(cell)));
            limits[held.cell] = Digits::only(held.digit);
            // The step names this one rule for them, and no house.
            let hops = sweep(line, &mut limits).into_iter();
            let hops = hops
                .take_while(|hop| hop.tie.rule(model) == own.rule(model) && !hop.leans_on_sight());
            for hop in hops {
                self.limit(hop.tie.constraint, cause, hop.tie.to, hop.left);
            }
        }
    }

    fn place(&mut self, Decided { held, by }: Decided) {
        let reason = by.map_or(Reason::Assumed, |effect| Reason::Inference(effect as u32));
        let event = self.board.mark();
        self.board.place(held.cell.index(), held.digit, reason);
        // Without singles, the board reports no conflict.
        let _ = self.board.spread(event);
    }

    /// Fills `limits` with what the clues on a cell then allow. It does not depend on the board.
    fn read_clues(&mut self, held: Candidate) {
        let (ties, clues) = (self.ties.clone(), self.clues.clone());
        self.limits.clear();
        self.limits
            .extend(ties.from(held.cell).iter().map(|tie| Limit {
                constraint: tie.constraint,
                cell: tie.to,
                allowed: tie.partners_of(held.digit),
            }));
        let model = self.position.setting.model;
        for index in clues
            .at(held.cell)
            .iter()
            .flat_map(|&id| clues[id].constraints.clone())
        {
            let constraint = &model.constraints[index];
            let is_followed = !matches!(
                constraint.primitive,
                Primitive::Pair(_) | Primitive::Distinct | Primitive::Stretch(_)
            );
            if !is_followed
                || constraint.cells.len() > MOST_CELLS_IN_A_CLUE
                || !constraint.cells.contains(&held.cell)
            {
                continue;
            }
            let mut sets = std::mem::take(&mut self.sets);
            sets.clear();
            sets.extend(
                constraint
                    .cells
                    .iter()
                    .map(|cell| beside_held(self.position, held, *cell)),
            );
            if !sets.contains(&Digits::NONE) && self.board.narrow(index, &mut sets).is_some() {
                for (&cell, &allowed) in constraint.cells.iter().zip(&sets) {
                    self.limits.push(Limit {
                        constraint: index,
                        cell,
                        allowed,
                    });
                }
            }
            self.sets = sets;
        }
    }

    /// Whether the clues on a supposed digit decide no cell, and leave every house a place for
    /// each digit. That is so for most, and is much quicker to see than to follow them up.
    fn is_harmless(&mut self, held: Candidate) -> bool {
        let position = self.position;
        self.read_clues(held);
        self.losers.fill(CellSet::new());
        self.losers[usize::from(held.digit)] |= position.topology.direct_peers(held.cell);
        for digit in position.candidates(held.cell).without(held.digit) {
            self.losers[usize::from(digit)].insert(held.cell);
        }
        self.limits.iter().all(|&Limit { cell, allowed, .. }| {
            let digits = position.candidates(cell).iter();
            let is_left = |&digit: &Digit| !self.losers[usize::from(digit)].contains(cell);
            let left: Digits = digits.filter(is_left).collect();
            let keeps_a_place = |digit: Digit| {
                let losers = &mut self.losers[usize::from(digit)];
                losers.insert(cell);
                let mut houses = position.topology.memberships(cell).iter();
                houses.all(|at| !position.spots_in(at.house, digit).is_subset(losers))
            };
            left.is_subset(allowed)
                || ((left & allowed).len() > 1 && (left - allowed).iter().all(keeps_a_place))
        })
    }

    fn limit(&mut self, constraint: usize, cause: usize, cell: Cell, allowed: Digits) {
        let lost = self.board.domain(cell.index()) - allowed;
        if !lost.is_empty() && self.position.value(cell).is_none() {
            let reason = Reason::Inference(self.effects.len() as u32);
            let _ = self.board.remove(cell.index(), lost, reason);
            self.effects.push(Effect {
                constraint,
                cause,
                cell,
                left: self.position.candidates(cell) & allowed,
            });
        }
    }

    /// Takes up the cells that one of the effects from `first` on leaves a single digit.
    fn decide(&mut self, first: usize, most: usize) {
        for (index, effect) in self.effects.iter().enumerate().skip(first) {
            let is_new = self
                .decided
                .iter()
                .all(|known| known.held.cell != effect.cell);
            if let Some(digit) = effect
                .left
                .single()
                .filter(|_| is_new && self.decided.len() < most)
            {
                self.decided.push(Decided {
                    held: Candidate::new(effect.cell, digit),
                    by: Some(index),
                });
            }
        }
    }

    /// A failure that one of the events from `first` on brings about. Those by sight come first,
    /// from the decided cell outwards in reading order, and then those by each effect in turn.
    fn failure(&self, first: usize, supposed: usize) -> Option<Failure> {
        if self.effects.is_empty() && supposed == 1 {
            return None;
        }
        let events = &self.board.events()[first..];
        let decided = events.first()?.variable();
        let mut deaths = Vec::new();
        for event in events.iter().filter(|event| !event.is_placement()) {
            let cell = Cell::new(event.variable());
            let rank = match event.reason {
                Reason::Inference(effect) => (Some(effect), true, cell),
                _ => (None, cell.index() != decided, cell),
            };
            if self.board.domain(cell.index()).is_empty() {
                deaths.push((rank, Dead::Cell(cell)));
            }
            for digit in event.removed() {
                for membership in self.position.topology.memberships(cell) {
                    if self.board.places(membership.house, digit) == 0 {
                        deaths.push((rank, Dead::Digit(membership.house, digit)));
                    }
                }
            }
        }
        deaths.sort_unstable();
        let mut deaths = deaths.into_iter();
        deaths.find_map(|(_, dead)| self.account(dead, supposed))
    }

    fn cause(&self, gone: Candidate) -> Option<Cause> {
        let events = self.board.events();
        match events[self.board.removal(gone.cell.index(), gone.digit)?].reason {
            Reason::Inference(effect) => Some(Cause::Limited(effect as usize)),
            Reason::Excluded(placement) => {
                let cell = Cell::new(events[placement as usize].variable());
                let index = (self.decided.iter()).position(|decided| decided.held.cell == cell)?;
                Some(match cell == gone.cell {
                    true => Cause::Taken(index),
                    false => Cause::Sees(index),
                })
            }
            _ => None,
        }
    }

    /// The failure with just what it rests on, if that is within the bounds.
    fn account(&self, dead: Dead, supposed: usize) -> Option<Failure> {
        let with_cause = |gone| Some((gone, self.cause(gone)?));
        let gone = dead.candidates(self.position).into_iter();
        let gone: Vec<(Candidate, Cause)> = gone.map(with_cause).collect::<Option<_>>()?;
        let mut needed = Vec::new();
        for &(_, cause) in &gone {
            let mut next = match cause {
                Cause::Taken(index) | Cause::Sees(index) => self.decided[index].by,
                Cause::Limited(effect) => Some(effect),
            };
            while let Some(effect) = next {
                needed.push(effect);
                next = self.decided[self.effects[effect].cause].by;
            }
        }
        needed.sort_unstable();
        needed.dedup();
        let constraints = &self.position.setting.model.constraints;
        let mut rules: Vec<usize> = needed
            .iter()
            .map(|&at| constraints[self.effects[at].constraint].rule)
            .collect();
        rules.sort_unstable();
        rules.dedup();
        let is_plain_sight = rules.is_empty() && supposed == 1;
        let most = match self.is_thorough {
            true => MOST_RULES_AGAINST_A_HOUSE,
            false => MOST_RULES - usize::from(dead.house().is_some()),
        };
        (!is_plain_sight && rules.len() <= most).then(|| Failure {
            digit: self.decided[0].held.digit,
            decided: self.decided.iter().map(|decided| decided.held).collect(),
            effects: needed.iter().map(|&at| self.effects[at]).collect(),
            rules,
            dead,
            gone,
        })
    }
}

/// What `cell` can hold once `held` is placed.
fn beside_held(state: &State, held: Candidate, cell: Cell) -> Digits {
    if cell == held.cell {
        Digits::only(held.digit)
    } else if state.topology.sees(held.cell, cell) {
        state.options(cell).without(held.digit)
    } else {
        state.options(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::position::Setting;
    use pencilmark_core::base::{Budget, Rng};
    use pencilmark_testing::{Kind, Sample};

    #[test]
    fn a_digit_that_is_called_harmless_does_not_fail() {
        let (mut rng, budget) = (Rng::new(5), Budget::unlimited());
        let (mut harmless, mut failing) = (0, 0);
        for (&kind, blanks) in Kind::ALL.iter().flat_map(|kind| [(kind, 22), (kind, 32)]) {
            let Some(sample) = Sample::new(6, &[kind], 4, &mut rng) else {
                continue;
            };
            let model = sample.with_blanks(blanks, &mut rng).model();
            let setting = Setting::without_solution(&model, &budget);
            let state = State::at_start(&model);
            let position = Position::new(&state, &setting);
            let mut probe = Probe::new(&position);
            for cell in state.empty_cells() {
                for held in Candidate::all_in(cell, state.candidates(cell)) {
                    let fails = probe.follow(&[cell], held.digit).is_some();
                    let is_harmless = probe.is_harmless(held);
                    assert!(!(fails && is_harmless), "{kind:?} {held:?}");
                    harmless += usize::from(is_harmless);
                    failing += usize::from(fails);
                }
            }
        }
        assert!(harmless > 1000 && failing > 100, "{harmless} {failing}");
    }
}
