//! From a supposition to a contradiction, with only the consequences that it takes.

use std::collections::BTreeSet;

use super::{constraint_at, named, places};
use crate::propagator::{Change, Conflict, Event, Propagator, Reason, Variable};
use crate::story::Premises;
use crate::techniques::prelude::*;

/// A lesson spells out the last consequences, in no more words than these.
const MOST_WORDS: usize = 85;

#[derive(Clone)]
pub(super) struct Argument {
    pub supposed: Candidate,
    /// In the order that they follow.
    consequences: Vec<Consequence>,
    /// Cells that lost a digit to a cell that they see.
    sights: Vec<[Cell; 2]>,
    conflict: Conflict,
}

#[derive(Clone, Copy)]
struct Consequence {
    variable: Cell,
    left: Digits,
    reason: Reason,
}

impl Argument {
    pub fn of(
        model: &Model,
        board: &mut Propagator,
        supposed: Candidate,
        conflict: Conflict,
    ) -> Self {
        let mut slice = Slice {
            model,
            waiting: BTreeSet::new(),
            board,
        };
        slice.add_conflict(conflict);
        let (mut consequences, mut sights) = (Vec::<Consequence>::new(), Vec::new());
        while let Some(index) = slice.waiting.pop_last() {
            let event = slice.board.events()[index];
            let (variable, reason) = (Cell::new(event.variable()), event.reason);
            slice.add_causes(index, event);
            let left = match (event.change(), reason) {
                (_, Reason::Assumed) => continue,
                (_, Reason::Excluded(by)) => {
                    let seen = Cell::new(slice.board.events()[by as usize].variable());
                    sights.extend((seen != variable).then_some([seen, variable]));
                    continue;
                }
                (Change::Placed(digit), _) => Digits::only(digit),
                _ => slice.domain_before(index + 1, event.variable()),
            };
            match consequences.last_mut() {
                Some(later) if later.variable == variable && later.reason == reason => {}
                Some(later) if later.variable == variable && later.left == left => {
                    later.reason = reason
                }
                _ => consequences.push(Consequence {
                    variable,
                    left,
                    reason,
                }),
            }
        }
        consequences.reverse();
        Self {
            supposed,
            consequences,
            sights,
            conflict,
        }
    }

    /// How often a rule is read or a single is placed, the contradiction included.
    pub fn size(&self) -> usize {
        self.readings().count() + 1
    }

    fn readings(&self) -> impl Iterator<Item = &[Consequence]> {
        let is_one = |a: &Consequence, b: &Consequence| {
            a.reason == b.reason && matches!(a.reason, Reason::Constraint(_))
        };
        self.consequences.chunk_by(is_one)
    }
}

struct Slice<'a, 'b> {
    model: &'a Model,
    board: &'a mut Propagator<'b>,
    /// Indices of the events that are needed, and not yet explained.
    waiting: BTreeSet<usize>,
}

impl Slice<'_, '_> {
    fn add_conflict(&mut self, conflict: Conflict) {
        let end = self.board.mark();
        match conflict {
            Conflict::NoDigit(variable) => self.add_losses(end, variable),
            Conflict::NoPlace(house, digit) => self.add_lost_places(end, house, digit),
            Conflict::PlacedAndRemoved(variable, digit) => {
                self.waiting.extend(self.board.placement(variable));
                self.waiting.extend(self.board.removal(variable, digit));
            }
            Conflict::Broken(constraint) => self.add_reading(end, constraint, None),
        }
    }

    fn add_causes(&mut self, index: usize, event: Event) {
        match event.reason {
            Reason::Assumed | Reason::Inference(_) => {}
            Reason::Excluded(by) => self.waiting.extend([by as usize]),
            Reason::LastDigit => self.add_losses(index, event.variable()),
            Reason::LastPlace(house) => {
                self.add_lost_places(index, house as usize, self.digit_of(event))
            }
            Reason::Constraint(constraint) => {
                self.add_reading(index, constraint as usize, Some(event))
            }
        }
    }

    fn digit_of(&self, placement: Event) -> Digit {
        self.board.placed(placement.variable()).unwrap_or(1)
    }

    fn add_losses(&mut self, before: usize, variable: Variable) {
        let history = self.board.history(variable);
        let losses = history.filter(|(index, event)| *index < before && !event.is_placement());
        self.waiting.extend(losses.map(|(index, _)| index));
    }

    fn add_lost_places(&mut self, before: usize, house: HouseId, digit: Digit) {
        let cells = self.model.topology.houses[house].cells.iter();
        let losses = cells.filter_map(|cell| self.board.removal(cell.index(), digit));
        self.waiting.extend(losses.filter(|&index| index < before));
    }

    fn domain_before(&self, index: usize, variable: Variable) -> Digits {
        let since = self
            .board
            .history(variable)
            .take_while(|&(at, _)| at >= index);
        since.fold(self.board.domain(variable), |domain, (_, event)| {
            domain | event.removed()
        })
    }

    /// The changes without which the constraint would not make its removal, or would not break.
    fn add_reading(&mut self, before: usize, constraint: usize, removal: Option<Event>) {
        let variables = &self.board.network.constraints[constraint].variables;
        let mut sets = Vec::from_iter(variables.iter().map(|&one| self.domain_before(before, one)));
        let target = removal.and_then(|event| {
            let place = variables.iter().position(|&one| one == event.variable());
            Some((place?, event.removed()))
        });
        for (place, &variable) in variables.iter().enumerate().rev() {
            let (start, narrowed) = (self.domain_before(0, variable), sets[place]);
            if start == narrowed {
                continue;
            }
            sets[place] = start;
            let mut left = sets.clone();
            let is_met = self.board.narrow(constraint, &mut left).is_some();
            if is_met && target.is_none_or(|(place, lost)| left[place].intersects(lost)) {
                sets[place] = narrowed;
                self.add_losses(before, variable);
            }
        }
    }
}

impl Finding for Argument {
    fn premises(&self, state: &State) -> Option<Premises> {
        Some(super::everything(state))
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        let model = pattern.model;
        let variables = self.consequences.iter().map(|one| one.variable);
        pattern.add_cells(&places(model, variables.chain([self.supposed.cell])));
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
        let last = match self.conflict {
            Conflict::NoPlace(house, _) => Reason::LastPlace(house as u32),
            Conflict::Broken(index) => Reason::Constraint(index as u32),
            Conflict::NoDigit(_) | Conflict::PlacedAndRemoved(..) => Reason::LastDigit,
        };
        for reason in self.consequences.iter().map(|one| one.reason).chain([last]) {
            match reason {
                Reason::LastPlace(house) => pattern.add_house(house as usize),
                Reason::Constraint(index) => {
                    let constraint = constraint_at(model, index as usize);
                    pattern.add_rule(constraint.rule);
                    if (index as usize) < model.constraints.len() {
                        pattern.add_all_sights(&constraint.cells.iter().collect());
                    }
                }
                _ => {}
            }
        }
        for &[cell, other] in &self.sights {
            pattern.add_sight(cell, other);
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let (supposed, end) = (words.supposition(self.supposed), self.end(words));
        let mut readings = Vec::from_iter(self.readings().map(|reading| told(words, reading)));
        let totals = readings.iter().rev().scan(0, |total, reading| {
            *total += reading.split(' ').count();
            Some(*total)
        });
        let untold = totals.filter(|&total| total > MOST_WORDS).count();
        let mut lesson = vec![say!("Suppose that {supposed}.")];
        if untold > 0 {
            let (count, moves) = (number(untold), plural(untold, "move", "moves"));
            lesson.push(say!("After {count} forced {moves}, it goes on as follows."));
        }
        lesson.extend(readings.drain(untold..));
        lesson.push(say!("But then {end}."));
        Prose {
            notation: say!("{supposed} -> {end}"),
            because: say!("if {supposed}, it follows that {end}"),
            lesson: lesson.join(" "),
        }
    }
}

impl Argument {
    fn end(&self, words: &Words) -> String {
        match self.conflict {
            Conflict::NoDigit(variable) | Conflict::PlacedAndRemoved(variable, _) => {
                say!(
                    "nothing is left for {}",
                    words.variable(Cell::new(variable))
                )
            }
            Conflict::NoPlace(house, digit) => {
                say!(
                    "{} has no place for {}",
                    words.house(house),
                    words.digit(digit)
                )
            }
            Conflict::Broken(index) => {
                say!(
                    "{} is broken",
                    named(words, constraint_at(words.setting.model, index))
                )
            }
        }
    }
}

fn told(words: &Words, reading: &[Consequence]) -> String {
    let possible = reading.iter().filter(|one| !one.left.is_empty());
    let facts = words.facts(possible.map(|one| (one.variable, one.left)));
    match reading[0].reason {
        Reason::Constraint(index) => {
            let name = named(words, constraint_at(words.setting.model, index as usize));
            match facts.is_empty() {
                true => say!("Now read {name}."),
                false => say!("By {name}, {facts}."),
            }
        }
        Reason::LastPlace(house) => {
            say!(
                "Then {facts}, the last place for it in {}.",
                words.house(house as usize)
            )
        }
        _ => say!("Then {facts}, its last candidate."),
    }
}
