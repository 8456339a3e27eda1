//! A part of a route, which ends when the puzzle can be stated more plainly than its model does.
//!
//! That is so once fog lifts, the hidden values of a clue are all known, one of several clues is
//! left to be true, or a region is complete. The next round has a model of its own.

use std::rc::Rc;

use crate::deduction::{Deduction, Finding, Refind};
use crate::id::{TechniqueId, TechniqueSet};
use crate::pattern::Pattern;
use crate::position::Position;
use crate::prose::{Prose, Words};
use crate::route::End;
use crate::solver::{Solver, Step};
use crate::state::State;
use crate::story::{Premises, slice};
use crate::technique::Nature;
use crate::techniques::only_case;
use pencilmark_core::base::{Cell, CellSet, OutOfTime};
use pencilmark_core::model::{Constraint, Model, Variable, is_fixed};
use pencilmark_core::puzzle::Puzzle;

/// Besides singles, these go before the end of a round, since the next model would take what they
/// find for granted.
const FINISHING: [TechniqueId; 3] = [
    TechniqueId::Liar,
    TechniqueId::RegionDigits,
    TechniqueId::OneToAHouse,
];

pub struct Round {
    /// Unless the solve stops short, only those that its digits and its news rest on.
    pub steps: Vec<Step>,
    /// `None` if another round follows.
    pub end: Option<End>,
    /// Each `any_of` that has one member left, with that member.
    pub choices: Vec<(usize, usize)>,
}

impl<'a> Solver<'a> {
    /// `puzzle` is that of the model.
    pub fn round(
        &'a self,
        puzzle: &Puzzle,
        start: &State<'a>,
        allowed: TechniqueSet,
        lifts_fog: impl Fn(&State) -> bool,
    ) -> Round {
        let model = self.setting.model;
        let finishing = allowed.filter(|id| id.nature == Nature::Single || FINISHING.contains(&id));
        let is_outdated = |state: &State| {
            !News::of(puzzle, model, state).grounds.is_empty()
                && matches!(self.next_step(state, finishing), Ok(None))
        };
        let is_over = |state: &State| lifts_fog(state) || is_outdated(state);
        let route = self.route_until(start, allowed, &is_over);
        let mut state = start.clone();
        (route.steps.iter()).for_each(|step| step.deduction.apply(&mut state));
        let goes_on = route.end == End::Stuck && is_over(&state);
        let mut round = Round {
            steps: route.steps,
            end: (!goes_on).then_some(route.end),
            choices: Vec::new(),
        };
        let mut needed = CellSet::new();
        if goes_on && is_outdated(&state) {
            News {
                choices: round.choices,
                grounds: needed,
            } = News::of(puzzle, model, &state);
            let hidden = model.hidden.variables.iter().map(|(id, _)| id);
            let read = hidden.take(state.hidden().len());
            needed.extend(read.filter(|&id| is_fixed(state.domain(id))));
        }
        if goes_on || route.end == End::Solved {
            match self.slice_keeping(needed, start, &round.steps) {
                Ok(steps) => round.steps = steps,
                Err(OutOfTime) => round.end = Some(End::OutOfTime),
            }
        }
        round
    }

    /// [`slice`], but these variables also keep all their losses.
    fn slice_keeping(
        &'a self,
        needed: CellSet,
        start: &State<'a>,
        steps: &[Step],
    ) -> Result<Vec<Step>, OutOfTime> {
        let finding: Rc<dyn Finding> = Rc::new(NextRound(needed));
        let reader = Step {
            technique: TechniqueId::FullHouse,
            deduction: Deduction {
                placement: None,
                eliminations: Vec::new(),
                exclusions: Vec::new(),
                finding: Rc::clone(&finding),
            },
        };
        let mut kept = slice(&self.setting, start.clone(), &[steps, &[reader]].concat())?;
        kept.retain(|step| !Rc::ptr_eq(&step.deduction.finding, &finding));
        Ok(kept)
    }
}

/// What a new model would state more plainly.
#[derive(Default)]
struct News {
    choices: Vec<(usize, usize)>,
    /// The variables that it rests on.
    grounds: CellSet,
}

impl News {
    fn of(puzzle: &Puzzle, model: &Model, state: &State) -> Self {
        let mut news = Self::default();
        for constraint in model.constraints.iter().chain(&model.hidden.constraints) {
            let case = only_case(state, constraint)
                .filter(|&case| puzzle.member_alone(constraint.rule, case).is_some());
            news.choices
                .extend(case.map(|case| (constraint.rule, case)));
            if case.is_some() {
                news.grounds.extend(constraint.cells.iter().copied());
            }
        }
        for constraint in &model.hidden.constraints {
            if has_become_ordinary(model, state, constraint) {
                let variables = constraint.cells.iter().copied();
                (news.grounds).extend(variables.filter(|&id| is_hidden(model, id)));
            }
        }
        let is_joined = |link| state.domain(link) == Variable::YES;
        for piece in model.hidden.variables.pieces(is_joined) {
            if model.topology.lacks_house(&piece) {
                news.grounds |= &piece;
            }
        }
        news
    }
}

fn is_hidden(model: &Model, variable: Cell) -> bool {
    model.hidden.variables.get(variable).is_some()
}

/// Whether all its hidden values would be constants, and leave a clue on several empty cells.
fn has_become_ordinary(model: &Model, state: &State, constraint: &Constraint) -> bool {
    let variables = &model.hidden.variables;
    let is_known = |id: Cell| {
        variables[id]
            .parts()
            .all(|part| is_fixed(state.domain(part)))
    };
    let read = constraint.cells.iter().copied();
    let mut hidden = read.clone().filter(|&id| is_hidden(model, id));
    let empty = read.filter(|&id| !is_hidden(model, id) && state.value(id).is_none());
    model.hidden.constants.contains_key(&constraint.rule)
        && hidden.clone().all(is_known)
        && hidden.any(|id| variables[id].settled.is_none())
        && empty.count() > 1
}

/// Stands for the next round while one is sliced: it reads these variables, and is never shown.
struct NextRound(CellSet);

impl Finding for NextRound {
    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::cells(&self.0))
    }

    fn again(&self, _: &Position, _: Refind) -> Option<Deduction> {
        None
    }

    fn draw(&self, _: &Deduction, _: &State, _: &mut Pattern) {}

    fn explain(&self, _: &Deduction, _: &Words) -> Prose {
        Prose::default()
    }
}
