//! A solve in rounds. Each has a model of just what shows and what is known, and ends when a digit
//! lights a new cell or a rule can be stated more plainly.

use std::borrow::Cow;

use serde::Serialize;

use super::rate::GRACE;
use super::steps::Step;
use pencilmark_core::base::{Addend, Budget, Cell, CellSet, Digit, Digits, Error, OutOfTime};
use pencilmark_core::model::{Knowledge, Method, Model};
use pencilmark_core::puzzle::{Purpose, Puzzle, RuleEntry, Seen};
use pencilmark_logic::{
    self as logic, End, Nature, Route, Setting, Solver, State, TechniqueId, TechniqueSet,
};

/// How a solve under fog went.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct FogReport {
    /// How many cells are lit at the start.
    pub lit_start: usize,
    /// How many placements lit something.
    pub reveals: usize,
    /// How many rounds were begun. Each ends with such a placement.
    pub rounds: usize,
    /// Whether the puzzle was solved from what shows, without guessing.
    pub solved: bool,
    /// If not, how many cells were left empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub stuck_empty: Option<usize>,
}

/// Whether a solve may come to see the puzzle otherwise than its `model` does.
pub(super) fn has_rounds(puzzle: &Puzzle, model: &Model) -> bool {
    let mut methods = model.constraints.iter().map(|one| one.traits.method);
    !model.hidden.is_empty()
        || methods.any(|method| method == Method::Choice)
        || !Progress::at_start(puzzle).is_clear()
}

/// What a player has found out so far. It carries over from round to round.
pub(crate) struct Progress<'a> {
    /// An `any_of` with one member left has given way to that member.
    puzzle: Cow<'a, Puzzle>,
    /// For each of its rules, the index of the document's rule that it comes from.
    origins: Vec<usize>,
    /// The cells that the player has filled.
    entered: CellSet,
    /// By position.
    marks: Vec<Digits>,
    hidden: Knowledge,
}

/// The steps that were taken on one view of the puzzle.
pub(crate) struct Round<'a> {
    /// As it was before them.
    pub progress: &'a Progress<'a>,
    pub seen: &'a Seen,
    pub setting: &'a Setting<'a>,
    pub start: &'a State<'a>,
    pub steps: &'a [logic::Step],
}

impl<'a> Progress<'a> {
    pub fn at_start(puzzle: &'a Puzzle) -> Self {
        let marks = vec![Digits::up_to(puzzle.digits); puzzle.board.area()];
        Self::of_player(puzzle, &puzzle.start_values(), marks)
    }

    /// `values` are all correct.
    pub fn of_player(puzzle: &'a Puzzle, values: &[Digit], marks: Vec<Digits>) -> Self {
        let is_entered = |&cell: &Cell| values[cell] != 0 && puzzle.givens[cell] == 0;
        Self {
            puzzle: Cow::Borrowed(puzzle),
            origins: (0..puzzle.rules.len()).collect(),
            entered: puzzle.cells().filter(is_entered).collect(),
            marks,
            hidden: Knowledge::default(),
        }
    }

    pub fn lit(&self) -> CellSet {
        self.puzzle.lit_cells(&self.entered)
    }

    pub fn is_clear(&self) -> bool {
        self.lit().len() == self.puzzle.cells().count()
    }

    /// The board on a `model` of what shows.
    pub fn state<'m>(&self, model: &'m Model, solution: &[Digit]) -> State<'m> {
        let mut values = model.values.clone();
        (self.entered.iter()).for_each(|cell| values[cell] = solution[cell]);
        let marked = model.allowed.iter().zip(&self.marks);
        let candidates = marked.map(|(&allowed, &marks)| allowed & marks);
        let mut state = State::of_model(model, values, candidates.collect());
        // A variable that no rule reads any more has just one symbol, which it keeps.
        for &(variable, symbol) in &self.hidden.ruled_out {
            if !model.hidden.is_empty() && state.domain(variable).len() > 1 {
                state.exclude(variable, symbol);
            }
        }
        state
    }

    /// Those of `allowed` that need nothing from under the fog. Uniqueness rests on all the clues.
    pub fn techniques(&self, allowed: TechniqueSet) -> TechniqueSet {
        let is_clear = self.is_clear();
        allowed.filter(|id| {
            is_clear || id.nature != Nature::Uniqueness && id != TechniqueId::TrialAndError
        })
    }

    /// Goes as far as the techniques take it, and shows each round to `visit`.
    pub fn solve(
        &mut self,
        solution: &[Digit],
        allowed: TechniqueSet,
        budget: &Budget,
        mut visit: impl FnMut(&Round) -> Result<(), OutOfTime>,
    ) -> Result<(Route, FogReport), Error> {
        let mut report = FogReport {
            lit_start: self.lit().len(),
            rounds: 1,
            ..FogReport::default()
        };
        let mut steps = Vec::new();
        let end = loop {
            let lit = self.lit();
            let (round, empty) = match self.play_round(solution, allowed, budget, &mut visit) {
                Err(Error::Undecided { .. }) => break End::OutOfTime,
                played => played?,
            };
            steps.extend(round.steps);
            let has_lit = self.lit() != lit;
            report.reveals += usize::from(has_lit);
            report.stuck_empty = (empty > 0).then_some(empty);
            match round.end {
                Some(end) => break end,
                None => report.rounds += usize::from(has_lit),
            }
        };
        report.solved = end == End::Solved;
        Ok((
            Route {
                allowed,
                steps,
                end,
            },
            report,
        ))
    }

    /// Also returns how many cells are left empty.
    fn play_round(
        &mut self,
        solution: &[Digit],
        allowed: TechniqueSet,
        budget: &Budget,
        visit: impl FnOnce(&Round) -> Result<(), OutOfTime>,
    ) -> Result<(logic::Round, usize), Error> {
        let seen = self.puzzle.seen(self.lit(), Purpose::Logic);
        let model = Model::knowing(&seen.puzzle, &mut self.hidden, budget)?;
        let solver = Solver::new(Setting::new(&model, solution, budget));
        let (start, is_clear) = (self.state(&model, solution), self.is_clear());
        let lifts_fog = |state: &State| {
            let filled = start
                .empty_cells()
                .filter(|&cell| state.value(cell).is_some());
            !is_clear
                && self
                    .puzzle
                    .lit_cells(&self.entered.iter().chain(filled).collect())
                    != seen.lit
        };
        let mut round = solver.round(&seen.puzzle, &start, self.techniques(allowed), lifts_fog);
        let grace = Budget::within(GRACE);
        let late = budget
            .is_spent()
            .then(|| Setting::without_solution(&model, &grace));
        let shown = visit(&Round {
            progress: self,
            seen: &seen,
            setting: late.as_ref().unwrap_or(&solver.setting),
            start: &start,
            steps: &round.steps,
        });
        round.end = shown.map_or(Some(End::OutOfTime), |()| round.end);
        let entered = self.entered.len();
        round.steps.iter().for_each(|step| self.take(step));
        for &(rule, member) in &round.choices {
            self.choose(seen.origins[rule], member);
        }
        Ok((round, start.empty_count() + entered - self.entered.len()))
    }

    fn take(&mut self, step: &logic::Step) {
        let deduction = &step.deduction;
        (self.entered).extend(deduction.placement.map(|placed| placed.cell));
        let exclusions = deduction.exclusions.iter();
        (self.hidden.ruled_out).extend(exclusions.map(|lost| (lost.cell, lost.digit)));
        for lost in &deduction.eliminations {
            self.marks[lost.cell] -= Digits::only(lost.digit);
        }
    }

    /// One of the member's rules takes the place of the `any_of`, so no other rule moves.
    fn choose(&mut self, rule: usize, member: usize) {
        let entries = self.puzzle.member_alone(rule, member).unwrap_or_default();
        let mut entries: Vec<RuleEntry> = entries.into_iter().cloned().collect();
        if let Some(last) = entries.pop() {
            let (rules, origin) = (&mut self.puzzle.to_mut().rules, self.origins[rule]);
            rules[rule] = last;
            rules.extend(entries);
            self.origins.resize(rules.len(), origin);
        }
    }

    /// Makes the `shown` form of some `steps` on what is `seen` speak of the document's rules, and
    /// say what they light.
    pub(super) fn restate(&self, shown: &mut [Step], steps: &[logic::Step], seen: &Seen) {
        let origin = |rule: &mut usize| *rule = self.origins[seen.origins[*rule]];
        let (mut entered, mut lit) = (self.entered.clone(), self.lit());
        for (shown, step) in shown.iter_mut().zip(steps) {
            let pattern = &mut shown.pattern;
            pattern.rules.iter_mut().for_each(origin);
            pattern.rules.sort_unstable();
            pattern.rules.dedup();
            for addend in pattern.sums.iter_mut().flatten() {
                if let Addend::Rule { rule, .. } = addend {
                    origin(rule);
                }
            }
            entered.extend(step.deduction.placement.map(|placed| placed.cell));
            let before = std::mem::replace(&mut lit, self.puzzle.lit_cells(&entered));
            shown.lit = self.puzzle.board.names(&(&lit - &before));
        }
    }

    /// The document's rules that have given way to one of their members.
    pub(super) fn chosen(&self, document: &Puzzle) -> impl Iterator<Item = usize> {
        let pairs = document.rules.iter().zip(&self.puzzle.rules).enumerate();
        pairs.filter_map(|(index, (stated, now))| (stated != now).then_some(index))
    }
}
