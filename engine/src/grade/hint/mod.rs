//! The next step in a game in progress.

mod entries;
mod game;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::entries::Entries;
use self::game::Game;
pub use self::game::{Mistake, MistakeKind};
pub(crate) use self::game::{read_marks, values_with};
use super::options::{Level, allowed_techniques, names};
use super::steps::{Presenter, Step};
use pencilmark_core::base::{Budget, Digit, Error, OutOfTime};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{Purpose, Puzzle};
use pencilmark_logic::{Setting, Solver, State, TechniqueSet, join, nudge, way_to_a_digit};
use pencilmark_search::unique_solution_of;

/// Where a player stands.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct HintRequest {
    /// The digits that the player has entered. Givens may be repeated or left blank.
    pub entries: Option<Entries>,
    /// The player's pencil marks, by cell. A cell with none may hold anything.
    pub marks: BTreeMap<String, Vec<u8>>,
    /// Corner marks, by cell: within its box, a digit lies in one of the cells marked with it.
    pub corner_marks: BTreeMap<String, Vec<u8>>,
    /// With `digit`, the answer has all the steps that lead to one more digit.
    pub until: Until,
    /// The only technique codes to try.
    #[serde(deserialize_with = "names")]
    pub techniques: Option<Vec<String>>,
}

/// How far a hint goes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Until {
    /// One step, which may only remove candidates.
    #[default]
    Step,
    /// All the steps that one more digit takes.
    Digit,
}

/// What to tell the player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(tag = "status", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Hint {
    /// Something on the board is wrong, so no step from it would be true.
    Mistake { mistakes: Vec<Mistake> },
    /// The easiest step, and where to look for it without its result.
    Step { step: Box<Step>, nudge: String },
    /// The grid is full and right.
    Solved,
    /// None of the `techniques` that were allowed applies, or with `until`, leads to a digit. Under
    /// fog, they apply only to what shows.
    Stuck,
    /// A short, easy way to one more digit. The last step places it, and rests on the others.
    Steps { steps: Vec<Step>, nudge: String },
}

/// The player's mistakes or, if there are none, the easiest way on from their own position.
pub fn hint(puzzle: &Puzzle, request: &HintRequest, budget: &Budget) -> Result<Hint, Error> {
    let allowed = allowed_techniques(request.techniques.as_deref())?;
    let (model, solution) = solved(puzzle, budget)?;
    let (entries, marks) = (request.entries.as_ref(), &request.marks);
    let game = Game::read(puzzle, &model, entries, marks, &request.corner_marks)?;
    let mistakes = game.mistakes(&solution);
    if !mistakes.is_empty() {
        return Ok(Hint::Mistake { mistakes });
    }
    let progress = game.into_progress();
    let seen = puzzle
        .fog()
        .map(|_| puzzle.seen(progress.lit(), Purpose::Logic));
    let shown = seen
        .as_ref()
        .map(|seen| Model::new(&seen.puzzle, budget))
        .transpose()?;
    let model = shown.as_ref().unwrap_or(&model);
    let state = progress.state(model, &solution);
    if state.is_solved() {
        return Ok(Hint::Solved);
    }
    let solver = Solver::new(Setting::new(model, &solution, budget));
    let view = seen.as_ref().map_or(puzzle, |seen| &seen.puzzle);
    let found = way_on(
        view,
        &solver,
        &state,
        progress.techniques(allowed),
        request.until,
    );
    let Some((way, mut steps, nudge)) = found.map_err(|OutOfTime| Error::undecided(budget))? else {
        return Ok(Hint::Stuck);
    };
    if let Some(seen) = &seen {
        progress.restate(&mut steps, &way, seen);
    }
    Ok(match request.until {
        Until::Digit => Hint::Steps { steps, nudge },
        Until::Step => Hint::Step {
            step: Box::new(steps.remove(0)),
            nudge,
        },
    })
}

/// The `placed` digits bind like givens. If they leave no solution where the puzzle has one
/// without them, they are the player's mistakes.
fn solved(puzzle: &Puzzle, budget: &Budget) -> Result<(Model, Vec<Digit>), Error> {
    let solve = |puzzle: &Puzzle| {
        let model = Model::new(puzzle, budget)?;
        let solution = unique_solution_of(puzzle, &model, budget)?;
        Ok((model, solution))
    };
    match solve(puzzle) {
        Err(clash @ Error::NoSolution { .. }) if !puzzle.placed.is_empty() => {
            let mut as_set = puzzle.clone();
            as_set.placed.clear();
            solve(&as_set).map_err(|_| clash)
        }
        outcome => outcome,
    }
}

/// Steps as they were found and as they are shown, and a nudge towards them.
type Way = (Vec<pencilmark_logic::Step>, Vec<Step>, String);

fn way_on<'a>(
    puzzle: &Puzzle,
    solver: &'a Solver<'a>,
    state: &State<'a>,
    allowed: TechniqueSet,
    until: Until,
) -> Result<Option<Way>, OutOfTime> {
    let way = match until {
        Until::Step => solver.next_step(state, allowed)?.map(|step| vec![step]),
        Until::Digit => way_to_a_digit(solver, state, allowed)?,
    };
    let Some(way) = way else {
        return Ok(None);
    };
    let way = join(puzzle, &solver.setting, state.clone(), &way)?;
    let presenter = Presenter::new(puzzle, &solver.setting, &Level::ALL);
    let (mut steps, nudge) = (Vec::new(), nudge(&way, &presenter.words(state)));
    presenter.extend(&mut steps, state.clone(), &way)?;
    Ok(Some((way, steps, nudge)))
}
