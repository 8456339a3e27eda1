//! What follows by logic in a puzzle that may have several solutions.

use super::options::{RateOptions, Request};
use super::rounds::{Progress, Round};
use super::steps::Step;
use super::story::Story;
use pencilmark_core::base::{Budget, Digit, Error};
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::{End, Nature, Setting, TechniqueId};

/// Any `solution` will do, since the steps hold in all. Also returns whether they end for want of
/// a technique, and not of time. The steps that are found within `finding` are put into words
/// within `telling`.
pub(crate) fn steps_so_far(
    puzzle: &Puzzle,
    solution: &[Digit],
    options: &RateOptions,
    [finding, telling]: [&Budget; 2],
) -> Result<(Vec<Step>, bool), Error> {
    let request = Request::new(options)?;
    let is_sound =
        |id: TechniqueId| id.nature != Nature::Uniqueness && id != TechniqueId::TrialAndError;
    let (allowed, mut story) = (request.allowed.filter(is_sound), Story::default());
    let (route, _) = Progress::at_start(puzzle).solve(solution, allowed, finding, |round| {
        let setting = &Setting::new(round.setting.model, solution, telling);
        story.tell(puzzle, &request, &Round { setting, ..*round })
    })?;
    Ok((story.steps, route.end != End::OutOfTime))
}
