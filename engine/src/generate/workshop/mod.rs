//! Making drafts and changing them.

mod begin;
mod carve;
mod vary;

use super::clues::{Grain, Pen};
use super::draft::{Clue, Draft};
use super::probe::Cap;
use super::spec::{Extreme, Kind, Outside, Spec, Template};
use super::verdict::Miss;
use pencilmark_core::base::{Budget, CellSet, Digits, Error, OutOfTime, Rng};
use pencilmark_core::model::Model;
use pencilmark_logic::{Band, TechniqueSet};
use pencilmark_search::{self as search, Outcome};

const PATIENT_ROUNDS: usize = 40;

/// Why work on a draft stopped.
pub(super) enum Halt {
    Missed(Miss),
    OutOfTime,
    Failed(Error),
}

impl From<Miss> for Halt {
    fn from(miss: Miss) -> Self {
        Self::Missed(miss)
    }
}

impl From<OutOfTime> for Halt {
    fn from(_: OutOfTime) -> Self {
        Self::OutOfTime
    }
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        match error {
            Error::Undecided { .. } => Self::OutOfTime,
            _ => Self::Failed(error),
        }
    }
}

/// The tools for one round: a fresh draft and the changes to it, all under one cap.
pub(super) struct Workshop<'a> {
    spec: &'a Spec,
    budget: &'a Budget,
    rng: &'a mut Rng,
    round: usize,
    /// That of the cap.
    band: Band,
    cap: Cap,
    /// Whether a draft of this round has solved under the cap. Those that do not are then dropped,
    /// however near they come.
    has_solved: bool,
}

impl<'a> Workshop<'a> {
    pub fn new(spec: &'a Spec, round: usize, rng: &'a mut Rng, budget: &'a Budget) -> Self {
        let band = aim(spec, round, rng);
        let mut techniques = spec.target.sufficient().filter(|id| id.band <= band);
        // With nothing harder on offer, the wanted technique is what the last givens give way to.
        let hardest_wanted = spec.target.contains.codes.iter().last();
        if let Some(wanted) = hardest_wanted.filter(|id| id.band == band && !relents(spec, round)) {
            techniques = techniques.filter(|id| id <= wanted);
        }
        // So few classics are Extreme that it costs less to let the judge turn them away.
        let below_extreme = TechniqueSet::up_to(Band::Expert);
        if spec.is_small_classic() && techniques == below_extreme {
            techniques = TechniqueSet::all();
        }
        Self {
            spec,
            budget,
            rng,
            round,
            band,
            cap: Cap::of(techniques),
            has_solved: false,
        }
    }

    /// From here on, a draft need only be unique. Returns the cap that held.
    pub fn lift_cap(&mut self) -> Cap {
        std::mem::replace(&mut self.cap, Cap::Open)
    }

    fn chance(&mut self, percent: usize) -> bool {
        self.rng.below(100) < percent
    }

    fn model(&self, draft: &Draft) -> Result<Model, Error> {
        Model::new(&draft.puzzle(self.spec), self.budget)
    }

    /// Looks for a random solution of the draft's rules, within what `narrow` leaves.
    fn solve_afresh(
        &mut self,
        draft: &Draft,
        work: u64,
        narrow: impl FnOnce(&mut [Digits]),
    ) -> Result<Outcome, Halt> {
        let model = Model::new(&draft.rules_only(self.spec), self.budget)?;
        let mut start = model.start();
        narrow(&mut start);
        let solver = search::Solver::new(&model, self.budget)?;
        let outcome = solver.random_solution(&start, work, self.rng, self.budget);
        self.budget.check()?;
        Ok(outcome)
    }

    /// Takes any solution of the draft's rules within what `narrow` leaves. False if none is found.
    fn reroll(
        &mut self,
        draft: &mut Draft,
        work: u64,
        narrow: impl FnOnce(&mut [Digits]),
    ) -> Result<bool, Halt> {
        let solution = self.solve_afresh(draft, work, narrow)?.solutions.pop();
        Ok(solution.map(|solution| draft.solution = solution).is_some())
    }

    fn pen<'p>(&'p mut self, draft: &'p Draft, template: usize) -> Pen<'p> {
        Pen::new(self.spec, draft, template, self.rng, self.budget)
    }

    fn has_room(&self, draft: &Draft, template: usize, more: usize) -> bool {
        let span = self.spec.templates[template].amount.span();
        let most = self.spec.target.most_clues;
        span.is_some_and(|span| draft.count_of(template) + more <= span.max)
            && most.is_none_or(|most| draft.marks().count() + more <= most)
    }

    /// Adds a clue on one of the cells of `focus`, if there is room for one.
    fn add_clue(&mut self, draft: &mut Draft, template: usize, focus: &CellSet) -> bool {
        if !self.has_room(draft, template, 1) {
            return false;
        }
        let rules = self.pen(draft, template).clue(focus);
        let rules = rules.filter(|rules| self.has_room(draft, template, rules.len()));
        rules
            .map(|rules| draft.clues.push(Clue { template, rules }))
            .is_some()
    }

    /// Adds clues until there are `count`, or no more fit.
    fn fill(&mut self, draft: &mut Draft, template: usize, count: usize, focus: &CellSet) {
        while draft.count_of(template) < count && self.add_clue(draft, template, focus) {}
    }

    /// Covers the template's free cells with cages. False if that did not work out.
    fn tile(&mut self, draft: &mut Draft, template: usize, grain: Grain) -> bool {
        let Some(cages) = self.pen(draft, template).tiling(grain) else {
            return false;
        };
        draft.clues.retain(|clue| clue.template != template);
        let clue = |rules| Clue { template, rules };
        draft.clues.extend(cages.into_iter().map(clue));
        true
    }

    /// Gives one more orbit that meets `focus`, if there is one.
    fn add_given(&mut self, draft: &mut Draft, focus: &CellSet) -> bool {
        let orbits = &self.spec.givens.orbits;
        let helps = |&orbit: &usize| orbits[orbit].iter().any(|&cell| focus.contains(cell));
        let choices = (0..orbits.len()).filter(helps);
        let choices = Vec::from_iter(choices.filter(|orbit| !draft.orbits.contains(orbit)));
        let choice = choices.get(self.rng.below(choices.len()));
        draft.orbits.extend(choice);
        choice.is_some()
    }
}

/// Whether a round allows techniques beyond those asked for. A hunt is long, and its technique
/// should be the hardest step, so it relents only late.
fn relents(spec: &Spec, round: usize) -> bool {
    round % 4 == 3 && (spec.target.hunted().is_none() || round > PATIENT_ROUNDS)
}

/// The band to work under in one round.
fn aim(spec: &Spec, round: usize, rng: &mut Rng) -> Band {
    let target = &spec.target;
    let wanted = target.contains.codes.iter().map(|id| id.band).max();
    let rung = (target.ladder).and_then(|ladder| ladder.solves_with.iter().last());
    let lowest = wanted.unwrap_or(Band::VeryEasy);
    let bands = Vec::from_iter(target.bands.iter().filter(|&&band| band >= lowest));
    let has_floor = |interval: Option<super::spec::Interval>| interval.is_some_and(|i| i.min > 0.0);
    let has_floor = has_floor(target.difficulty) || has_floor(target.minutes);
    match (bands.as_slice(), target.extreme) {
        ([first, ..], Some(Extreme::Easiest)) => **first,
        ([.., last], Some(Extreme::Hardest)) => **last,
        // Expert steps on clues take long to find, so a level first tries without them.
        ([.., last], None) if target.level.is_some() => {
            match round == 0 && !spec.is_small_classic() {
                true => Band::VeryHard.min(**last).max(*bands[0]),
                false => **last,
            }
        }
        ([_, ..], None) => *bands[rng.below(bands.len())],
        (_, Some(Extreme::Easiest)) if round == 0 => lowest,
        (_, Some(Extreme::Hardest)) if spec.is_small_classic() => Band::Extreme,
        (_, Some(Extreme::Hardest)) => lowest.max(Band::ALL[5 + round % 2]),
        _ if rung.is_some() => rung.map_or(lowest, |id| id.band.max(lowest)),
        _ if wanted.is_some() && !has_floor && !relents(spec, round) => lowest,
        _ if spec.is_small_classic() => Band::Extreme,
        // The hardest variants take long to grade, so they are the last resort.
        _ => {
            let usual = usual_band(spec).index();
            let raised = if has_floor { round } else { round / 3 };
            lowest.max(Band::ALL[usual + raised % (Band::ALL.len() - usual)])
        }
    }
}

/// The band to try first. It is lower where each try under it takes long: with many cells or
/// signs to carve, or with lines or sandwiches that must do nearly all the work.
fn usual_band(spec: &Spec) -> Band {
    let has = |kind| spec.templates.iter().any(|template| template.kind == kind);
    let has_few_givens = spec.givens.most() < usize::from(spec.frame.digits) / 2;
    if has(Kind::Greater) || (has_few_givens && has(Kind::Outside(Outside::Sandwich))) {
        Band::Easy
    } else if spec.frame.digits > 12
        || (has_few_givens && spec.templates.iter().any(Template::is_stroke))
    {
        Band::Medium
    } else {
        Band::Hard
    }
}
