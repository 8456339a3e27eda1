//! Cuts a route down to the steps that its digits rest on.
//!
//! Going backwards, each step but the singles is left out on trial. Its candidates then stay on
//! the board, and every later step that reads one of them is found again there. A digit that no
//! longer follows may wait until it is a plain single. If all the digits are still placed, the step
//! stays out. A step that is kept may shed some of its losses in the same way. So the route is true at every moment, and each step that is left was found on the
//! candidates that a reader of the route has.

use std::rc::Rc;

use super::Premises;
use crate::band::Band;
use crate::bounds::one_clue::FEW_COMBINATIONS;
use crate::candidate::Candidate;
use crate::deduction::Deduction;
use crate::id::TechniqueSet;
use crate::position::{Position, Setting};
use crate::solver::Step;
use crate::state::State;
use crate::technique::Nature;
use crate::techniques::plain_single;
use pencilmark_core::base::OutOfTime;

/// The board is kept once in so many steps, and replayed from there.
const STEPS_PER_SNAPSHOT: usize = 8;
/// A step is taken to matter once so many digits wait for want of it.
const MOST_WAITING: usize = 20;

/// The steps that matter, of `steps` taken from `start`. They place the same digits, and
/// have the same [`grade`].
pub fn slice<'a>(
    setting: &'a Setting<'a>,
    start: State<'a>,
    steps: &[Step],
) -> Result<Vec<Step>, OutOfTime> {
    cut(setting, start, steps, true)
}

/// As [`slice`], but the steps that are left may be easier than `steps`.
pub(super) fn slice_to_digits<'a>(
    setting: &'a Setting<'a>,
    start: State<'a>,
    steps: &[Step],
) -> Result<Vec<Step>, OutOfTime> {
    cut(setting, start, steps, false)
}

fn cut<'a>(
    setting: &'a Setting<'a>,
    start: State<'a>,
    steps: &[Step],
    keeps_grade: bool,
) -> Result<Vec<Step>, OutOfTime> {
    let Some(first) = steps.iter().position(|step| !is_single(step)) else {
        return Ok(steps.to_vec());
    };
    let mut slicer = Slicer::new(setting, start, steps, keeps_grade);
    for index in (first..steps.len()).rev() {
        slicer.consider(index)?;
    }
    let kept = slicer.kept.iter().rev().map(|kept| &kept.step);
    Ok(steps[..first].iter().chain(kept).cloned().collect())
}

fn is_single(step: &Step) -> bool {
    step.technique.nature == Nature::Single
}

/// What such a step reads is the same on any board.
fn is_plain_single(step: &Step) -> bool {
    TechniqueSet::plain_singles().contains(step.technique)
}

struct Kept {
    step: Step,
    premises: Premises,
}

impl Kept {
    fn new(step: Step, setting: &Setting, state: &State) -> Rc<Self> {
        let premises = Premises::of(&step, setting, state);
        Rc::new(Self { step, premises })
    }
}

struct Slicer<'a, 's> {
    setting: &'a Setting<'a>,
    steps: &'s [Step],
    techniques: TechniqueSet,
    keeps_grade: bool,
    snapshots: Vec<State<'a>>,
    /// What is left of the steps considered so far, the last one first.
    kept: Vec<Rc<Kept>>,
}

impl<'a, 's> Slicer<'a, 's> {
    fn new(
        setting: &'a Setting<'a>,
        mut state: State<'a>,
        steps: &'s [Step],
        keeps_grade: bool,
    ) -> Self {
        let last = steps.iter().rposition(|step| !is_plain_single(step));
        let mut snapshots = vec![state.clone()];
        for stretch in steps[..last.unwrap_or(0)].chunks_exact(STEPS_PER_SNAPSHOT) {
            stretch.iter().for_each(|s| s.deduction.apply(&mut state));
            snapshots.push(state.clone());
        }
        Self {
            setting,
            steps,
            techniques: steps.iter().map(|step| step.technique).collect(),
            keeps_grade,
            snapshots,
            kept: Vec::new(),
        }
    }

    fn board_before(&self, index: usize) -> State<'a> {
        let mut state = self.snapshots[index / STEPS_PER_SNAPSHOT].clone();
        for step in &self.steps[index - index % STEPS_PER_SNAPSHOT..index] {
            step.deduction.apply(&mut state);
        }
        state
    }

    fn consider(&mut self, index: usize) -> Result<(), OutOfTime> {
        let step = &self.steps[index];
        if is_plain_single(step) {
            let kept = Kept::new(step.clone(), self.setting, &self.snapshots[0]);
            self.kept.push(kept);
            return Ok(());
        }
        let state = self.board_before(index);
        let without = || self.replayed(&self.steps[..index], Replay::without(step, self, &state));
        match (!is_single(step)).then(without).flatten() {
            Some(shorter) => self.kept = shorter,
            None => {
                let step = self.thinned(index, &state);
                self.kept.push(Kept::new(step, self.setting, &state));
            }
        }
        // A finder that ran out of time may have answered anything.
        self.setting.budget.check()
    }

    /// The step without those of its losses that take words to explain and lead nowhere.
    fn thinned(&mut self, index: usize, before: &State<'a>) -> Step {
        let (steps, mut step) = (self.steps, self.steps[index].clone());
        if !step.deduction.finding.is_told_by_loss() {
            return step;
        }
        let by_cell = |a: &Candidate, b: &Candidate| a.cell == b.cell;
        for spared in steps[index].deduction.eliminations.chunk_by(by_cell) {
            let mut thinner = step.deduction.clone();
            thinner.eliminations.retain(|lost| !spared.contains(lost));
            if thinner.eliminations.is_empty() {
                break;
            }
            let mut replay = Replay::sparing(spared.to_vec(), self, before);
            thinner.apply(&mut replay.state);
            if let Some(later) = self.replayed(&steps[..=index], replay) {
                (self.kept, step.deduction) = (later, thinner);
            }
        }
        step
    }

    /// What `kept` becomes in a replay that follows `earlier`, unless too much is then lost.
    fn replayed(&self, earlier: &[Step], mut replay: Replay<'a>) -> Option<Vec<Rc<Kept>>> {
        let mut rest = &self.kept[..];
        while !replay.waiting.is_empty() || (!replay.spared.is_empty() && !rest.is_empty()) {
            let next;
            (next, rest) = rest.split_last()?;
            replay.take(next)?;
        }
        let shorter: Vec<_> = rest
            .iter()
            .chain(replay.taken.iter().rev())
            .cloned()
            .collect();
        let later = shorter.iter().map(|kept| &kept.step);
        let steps = earlier.iter().chain(later);
        let left: TechniqueSet = steps.map(|step| step.technique).collect();
        (!self.keeps_grade || grade(left) == grade(self.techniques)).then_some(shorter)
    }
}

/// What a card says that a solver meets: each band above Easy, the highest one, and case tests.
fn grade(techniques: TechniqueSet) -> impl PartialEq {
    let has = |band| !(techniques & TechniqueSet::of_band(band)).is_empty();
    let above_easy = Band::ALL.map(|band| band > Band::Easy && has(band));
    let highest = techniques.iter().map(|id| id.band).max();
    let tests_cases = techniques.iter().any(|id| id.tests_cases());
    (above_easy, highest, tests_cases)
}

/// The steps after one that is left out, taken on a board that lags behind the one they were
/// found on.
struct Replay<'a> {
    setting: &'a Setting<'a>,
    /// Those of the route: a replay brings in no other.
    techniques: TechniqueSet,
    taken: Vec<Rc<Kept>>,
    /// The board after the first `applied` of those taken.
    state: State<'a>,
    applied: usize,
    /// The candidates that the board has and would not have had.
    spared: Vec<Candidate>,
    /// The digits that the board lacks and would have had.
    waiting: Vec<Candidate>,
}

impl<'a> Replay<'a> {
    fn sparing(spared: Vec<Candidate>, slicer: &Slicer<'a, '_>, state: &State<'a>) -> Self {
        Self {
            setting: slicer.setting,
            techniques: slicer.techniques,
            taken: Vec::new(),
            state: state.clone(),
            applied: 0,
            spared,
            waiting: Vec::new(),
        }
    }

    fn without(dropped: &Step, slicer: &Slicer<'a, '_>, state: &State<'a>) -> Self {
        let mut replay = Self::sparing(dropped.deduction.losses().collect(), slicer, state);
        if let Some(placed) = dropped.deduction.placement {
            replay.put_off(placed);
        }
        replay
    }

    fn update_board(&mut self) {
        for kept in &self.taken[self.applied..] {
            kept.step.deduction.apply(&mut self.state);
        }
        self.applied = self.taken.len();
    }

    /// `None` if the step is lost.
    fn take(&mut self, kept: &Rc<Kept>) -> Option<()> {
        let Kept { step, premises } = &**kept;
        let lacks_digits = (self.waiting.iter()).any(|placed| premises.need_digit_in(placed.cell));
        if !lacks_digits && !premises.include_any(&self.spared) {
            self.push(Rc::clone(kept));
        } else if let Some(new) = self.found_again(step, lacks_digits) {
            self.push(Kept::new(new, self.setting, &self.state));
        } else {
            self.put_off(step.deduction.placement?);
            return (self.waiting.len() <= MOST_WAITING).then_some(());
        }
        self.place_waiting();
        Some(())
    }

    fn push(&mut self, kept: Rc<Kept>) {
        if let Some(placed) = kept.step.deduction.placement {
            let peers = self.state.topology.direct_peers(placed.cell);
            let is_seen = |c: &Candidate| c.digit == placed.digit && peers.contains(c.cell);
            self.spared.retain(|c| c.cell != placed.cell && !is_seen(c));
        }
        self.taken.push(kept);
    }

    fn put_off(&mut self, placed: Candidate) {
        let (Candidate { cell, digit }, state) = (placed, &self.state);
        let seen = state.spots(digit) & state.topology.direct_peers(cell);
        (self.spared).extend(Candidate::all_in(cell, state.candidates(cell)));
        self.spared.extend(Candidate::each(digit, &seen));
        self.waiting.push(placed);
    }

    fn place_waiting(&mut self) {
        while !self.waiting.is_empty() {
            self.update_board();
            let single = |&placed: &Candidate| plain_single(&self.state, placed, self.techniques);
            let Some(step) = self.waiting.iter().find_map(single) else {
                return;
            };
            (self.waiting).retain(|&placed| Some(placed) != step.deduction.placement);
            self.push(Kept::new(step, self.setting, &self.state));
        }
    }

    /// The step as the board now has it. It takes those of the spared candidates that it can, and
    /// adds to them what it no longer removes.
    fn found_again(&mut self, step: &Step, lacks_digits: bool) -> Option<Step> {
        self.update_board();
        let (technique, old) = (step.technique, &step.deduction);
        old.exclusions.is_empty().then_some(())?;
        let single = |placed| plain_single(&self.state, placed, self.techniques);
        if let Some(single) = old.placement.and_then(single) {
            return Some(single);
        }
        let position = Position::new(&self.state, self.setting);
        let by_finder = || {
            let is_cheap = technique.band <= Band::Medium && !technique.tests_cases();
            is_cheap.then(|| (technique.find)(&position))?
        };
        let new = match lacks_digits {
            true => by_finder(),
            false => old.finding.again(&position, &by_finder),
        };
        let mut deduction = new.filter(|new| is_same_step(new, old))?;
        self.spared.extend(&old.eliminations);
        (deduction.eliminations).retain(|lost| self.spared.contains(lost));
        (self.spared).retain(|c| deduction.eliminations.binary_search(c).is_err());
        Some(Step {
            technique,
            deduction,
        })
    }
}

/// Whether `new` does some of the work of `old`, under the same name and with little more effort.
fn is_same_step(new: &Deduction, old: &Deduction) -> bool {
    let is_shared = |lost: &Candidate| old.eliminations.binary_search(lost).is_ok();
    new.placement == old.placement
        && new.exclusions.is_empty()
        && (old.placement.is_some() || new.eliminations.iter().any(is_shared))
        && new.finding.narrower() == old.finding.narrower()
        && new.finding.cases() <= old.finding.cases().max(FEW_COMBINATIONS)
}
