//! Holding a draft against the request, the cheapest test first.

use serde_json::json;

use super::draft::Draft;
use super::gauge::Gauge;
use super::hunt;
use super::probe::{Cap, Probe, candidates_left};
use super::spec::{Amount, Extreme, Interval, Spec, Tolerance};
use super::verdict::{Miss, Pull, Reason};
use super::workshop::Halt;
use crate::grade::{
    Card, CardBand, Contained, Issue, Parameters, RateOptions, Severity, rate, usual_difficulty,
};
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::{self as logic, Band, Nature, Route, Setting, TechniqueId, TechniqueSet};
use pencilmark_se as se;

/// Outweighs any finer measure within one distance.
const STRIDE: usize = 1000;

/// What one cage fewer is worth, in the [`weight`] of a route.
const CAGE_WEIGHT: usize = 50;

/// About how much longer a puzzle takes for each point of difficulty.
const PERCENT_PER_POINT: f64 = 30.0;

/// A draft that meets the request.
pub(super) struct Pass {
    pub puzzle: Puzzle,
    /// As the spec asks for it.
    pub card: Card,
    /// With every default key.
    pub whole_card: Card,
    /// The same as a miss, to go on from when the best puzzle is sought.
    pub standing: Miss,
}

pub(super) struct Judge<'a> {
    spec: &'a Spec,
    draft: &'a Draft,
    budget: &'a Budget,
    puzzle: Puzzle,
}

impl<'a> Judge<'a> {
    pub fn new(spec: &'a Spec, draft: &'a Draft, budget: &'a Budget) -> Self {
        Self {
            spec,
            draft,
            budget,
            puzzle: draft.puzzle(spec),
        }
    }

    /// `best` is the distance to beat, and `cap` one that the draft has not been tried under.
    pub fn judge(
        self,
        best: Option<i64>,
        gauge: Option<&mut Gauge>,
        cap: Option<Cap>,
    ) -> Result<Pass, Halt> {
        self.check_counts()?;
        self.check_clues_are_needed()?;
        let Some(gauge) = gauge else {
            return self.grade(best, cap);
        };
        let resistance = gauge.resistance(&self.puzzle, &self.draft.solution, self.budget)?;
        gauge.admit(resistance)?;
        self.grade(best, cap).map_err(|halt| match halt {
            Halt::Missed(miss) => gauge.learn(resistance, miss).into(),
            _ => halt,
        })
    }

    fn grade(mut self, best: Option<i64>, cap: Option<Cap>) -> Result<Pass, Halt> {
        let spec = self.spec;
        self.check_route(cap)?;
        self.check_ladder()?;
        self.check_se()?;
        if let Some(fog) = &spec.fog {
            super::fog::cover(
                &mut self.puzzle,
                fog,
                &self.draft.solution,
                spec.target.sufficient(),
                self.budget,
            )?;
        }
        let mut card = None;
        self.check_level()?;
        let mut difficulty = 0.0;
        if self.reads_numbers() && !self.reads_techniques() {
            let numbers = self.numbers(spec.options.parameters)?;
            self.check_band(band_of(&numbers))?;
            self.check_numbers(&numbers)?;
            difficulty = numbers.difficulty.flatten().unwrap_or_default();
        }
        if self.reads_techniques() || self.whole_card().quality.is_some() {
            let whole = self.rate(&self.whole_card())?;
            self.check_card(&whole)?;
            difficulty = whole.difficulty.flatten().unwrap_or_default();
            card = Some(whole);
        }
        let shortfall = spec.givens.shortfall(&self.puzzle.givens);
        demand(Reason::TooFewGivens, shortfall, Pull::Easier)?;
        let standing = self.standing(difficulty);
        if best.is_some_and(|best| standing.distance >= best) {
            return Err(standing.into());
        }
        let whole_card = card.map_or_else(|| self.rate(&self.whole_card()), Ok)?;
        self.check_card(&whole_card)?;
        let card = if self.whole_card() == spec.options {
            whole_card.clone()
        } else {
            self.rate(&spec.options)?
        };
        Ok(Pass {
            puzzle: self.puzzle,
            card,
            whole_card,
            standing,
        })
    }

    fn check_counts(&self) -> Result<(), Miss> {
        let excess = self.spec.givens.excess(&self.puzzle.givens);
        demand(Reason::TooManyGivens, excess, Pull::Harder)?;
        let most = self.spec.target.most_clues.unwrap_or(usize::MAX);
        let excess = self.draft.marks().count().saturating_sub(most);
        demand(Reason::TooManyClues, excess, Pull::Harder)
    }

    /// Without all the clues of any one template, the puzzle must have other solutions.
    fn check_clues_are_needed(&self) -> Result<(), Halt> {
        let mut unneeded = 0;
        for template in 0..self.spec.templates.len() {
            let mut rest = self.draft.clone();
            rest.clues.retain(|clue| clue.template != template);
            if rest.clues.len() < self.draft.clues.len() {
                let model = Model::new(&rest.puzzle(self.spec), self.budget)?;
                let probe = Probe::new(&model, &rest.solution, false, self.budget);
                unneeded += usize::from(!probe.has_other_solutions()?);
            }
        }
        Ok(demand(Reason::UnneededClues, unneeded, Pull::Harder)?)
    }

    /// The tests of the route that take a small part of the cost of a card.
    fn check_route(&self, cap: Option<Cap>) -> Result<(), Halt> {
        let (lowest, hunted) = (self.spec.target.lowest_band(), self.spec.target.hunted());
        if lowest == Band::VeryEasy && cap.is_none() {
            return Ok(());
        }
        let model = Model::new(&self.puzzle, self.budget)?;
        let solver = logic::Solver::new(Setting::new(&model, &self.draft.solution, self.budget));
        if let Some(wanted) = hunted
            && let Some(miss) = hunt::shortfall(&solver, wanted)?
        {
            return Err(miss.into());
        }
        let route = solver.route(TechniqueSet::all().filter(|id| id.band < lowest));
        self.budget.check()?;
        if let Some(band) = route.band() {
            return Err(self.too_easy(&route, band, lowest).into());
        }
        let Some(Cap::Logic { all, .. }) = cap else {
            return Ok(());
        };
        let mut state = solver.start();
        (route.steps.iter()).for_each(|step| step.deduction.apply(&mut state));
        while let Some(step) = solver.next_step(&state, all)? {
            step.deduction.apply(&mut state);
        }
        // A draft that has the hunted technique is worth easing; any other is given up.
        let (reason, least) = match hunted {
            Some(_) => (Reason::Contains, STRIDE * STRIDE),
            None => (Reason::TooHard, 0),
        };
        match state.is_solved() {
            true => Ok(()),
            false => Err(Halt::Missed(Miss {
                focus: state.empty_cells().collect(),
                ..Miss::new(reason, least + candidates_left(&state), Pull::Easier)
            })),
        }
    }

    /// The miss of a draft that this route solves below the `lowest` band.
    fn too_easy(&self, route: &Route, band: Band, lowest: Band) -> Miss {
        let mut miss = too_easy(band, lowest, weight(route));
        // A tiling only ever gets hard with few cages, even if some on the way there are easier.
        let is_tile = |&template: &usize| self.spec.templates[template].amount == Amount::Tile;
        let cages = self.draft.marks().filter(is_tile).count();
        miss.distance += (cages * CAGE_WEIGHT) as i64;
        // A solve that sticks late needs only a little more than the techniques so far.
        let placed = Vec::from_iter(
            route
                .steps
                .iter()
                .filter_map(|step| step.deduction.placement),
        );
        miss.focus = placed[placed.len() / 2..]
            .iter()
            .map(|placed| placed.cell)
            .collect();
        miss
    }

    fn check_band(&self, band: Option<Band>) -> Result<(), Miss> {
        let bands = &self.spec.target.bands;
        let too_hard = || Miss::new(Reason::TooHard, 0, Pull::Easier);
        let band = band.ok_or_else(too_hard)?;
        if bands.is_empty() || bands.contains(&band) {
            return Ok(());
        }
        let above = bands.iter().find(|&&wanted| wanted > band);
        Err(above.map_or_else(too_hard, |&wanted| too_easy(band, wanted, 0)))
    }

    fn check_ladder(&self) -> Result<(), Halt> {
        let Some(ladder) = self.spec.target.ladder else {
            return Ok(());
        };
        let solves = |techniques: TechniqueSet| {
            let options = RateOptions {
                techniques: Some(techniques.iter().map(|id| id.code.to_owned()).collect()),
                ..only_fields(&["band"])
            };
            self.rate(&options).map(|card| band_of(&card).is_some())
        };
        let is_too_easy = solves(ladder.fails_with)?;
        demand(Reason::Ladder, is_too_easy.into(), Pull::Harder)?;
        let is_too_hard = !solves(ladder.solves_with)?;
        Ok(demand(Reason::Ladder, is_too_hard.into(), Pull::Easier)?)
    }

    fn check_se(&self) -> Result<(), Halt> {
        let Some(wanted) = self.spec.target.se else {
            return Ok(());
        };
        let rating = se::rate(&self.puzzle, &self.draft.solution, wanted.max, self.budget);
        self.budget.check()?;
        // A full grid has no rating.
        let rating = rating.ok_or_else(|| Miss::new(Reason::Se, STRIDE, Pull::Harder))?;
        check_within(Reason::Se, Some(rating.er), Some(wanted))?;
        let may_be_above = rating.ceiling && wanted.max.is_finite();
        Ok(demand(Reason::Se, may_be_above.into(), Pull::Easier)?)
    }

    fn check_level(&self) -> Result<(), Halt> {
        let Some(minutes) = self.spec.target.level else {
            return Ok(());
        };
        let numbers = self.numbers(Some(*Parameters::built_in()))?;
        self.check_band(band_of(&numbers))?;
        Ok(check_within(
            Reason::Time,
            numbers.time.flatten(),
            Some(minutes),
        )?)
    }

    fn numbers(&self, parameters: Option<Parameters>) -> Result<Card, Halt> {
        let options = only_fields(&["band", "difficulty", "time"]);
        self.rate(&RateOptions {
            parameters,
            ..options
        })
    }

    fn reads_numbers(&self) -> bool {
        let target = &self.spec.target;
        let has_range = target.difficulty.or(target.minutes).is_some();
        has_range || target.is_typical || target.extreme.is_some()
    }

    fn reads_techniques(&self) -> bool {
        let target = &self.spec.target;
        let names_techniques = !(target.contains.codes | target.not_contains).is_empty();
        names_techniques || target.only.is_some()
    }

    /// The options of a card that has everything that the targets speak of.
    fn whole_card(&self) -> RateOptions {
        let target = &self.spec.target;
        let reads_issues = target.issues.is_some();
        let quality = self.spec.options.quality.clone();
        RateOptions {
            quality: quality.or_else(|| reads_issues.then(|| json!({}))),
            levels: self.spec.options.levels.clone(),
            parameters: self.spec.options.parameters,
            ..RateOptions::default()
        }
    }

    fn rate(&self, options: &RateOptions) -> Result<Card, Halt> {
        match rate(&self.puzzle, options, self.budget) {
            Ok(card) if card.completed => Ok(card),
            Ok(_) => Err(Halt::OutOfTime),
            Err(Error::NotUnique { .. }) => {
                Err(Miss::new(Reason::NotUnique, 0, Pull::Easier).into())
            }
            Err(error) => Err(error.into()),
        }
    }

    fn check_card(&self, card: &Card) -> Result<(), Halt> {
        self.check_band(band_of(card))?;
        self.check_techniques(card.contains.as_deref().unwrap_or_default())?;
        self.check_numbers(card)?;
        let issues = card.issues.iter().flatten();
        let faults = issues.filter(|issue| !self.tolerates(issue)).count();
        Ok(demand(Reason::Issues, faults, Pull::Either)?)
    }

    fn check_techniques(&self, entries: &[Contained]) -> Result<(), Miss> {
        let target = &self.spec.target;
        let is_in_chip = |entry: &Contained, id: TechniqueId| {
            entry.code == id.code || entry.alternatives.iter().flatten().any(|&c| c == id.code)
        };
        let lack = |id: TechniqueId| {
            let wanted = target.contains;
            let meets = |entry: &&Contained| {
                entry.code == id.code || (!wanted.is_strict && is_in_chip(entry, id))
            };
            let gap = |entry: &Contained| {
                let uses = entry.uses.unwrap_or_default();
                (wanted.uses).map_or(0, |span| span.nearest(uses).abs_diff(uses))
            };
            entries
                .iter()
                .filter(meets)
                .map(gap)
                .min()
                .unwrap_or(STRIDE)
        };
        let listable = target.listable();
        let is_unwanted = |entry: &&Contained| {
            TechniqueId::of(entry.code).is_some_and(|id| !listable.contains(id))
                || target.not_contains.iter().any(|id| is_in_chip(entry, id))
        };
        let lacking: usize = target.contains.codes.iter().map(lack).sum();
        let unwanted = entries.iter().filter(is_unwanted).count();
        let pull = if lacking > 0 {
            Pull::Harder
        } else {
            Pull::Either
        };
        demand(Reason::Contains, lacking + unwanted, pull)
    }

    fn check_numbers(&self, card: &Card) -> Result<(), Halt> {
        let target = &self.spec.target;
        let difficulty = card.difficulty.flatten();
        if let Some(band) = band_of(card).filter(|_| target.is_typical) {
            check_within(Reason::Difficulty, difficulty, self.usual_difficulty(band)?)?;
        }
        check_within(Reason::Difficulty, difficulty, target.difficulty)?;
        Ok(check_within(
            Reason::Time,
            card.time.flatten(),
            target.minutes,
        )?)
    }

    fn usual_difficulty(&self, band: Band) -> Result<Option<Interval>, Error> {
        let usual = usual_difficulty(&Model::new(&self.puzzle, self.budget)?, band);
        Ok(usual.map(|usual| Interval {
            min: *usual.start(),
            max: *usual.end(),
        }))
    }

    fn tolerates(&self, issue: &Issue) -> bool {
        let (spec, is_reject) = (self.spec, issue.severity == Severity::Reject);
        let is_tolerated = match &spec.target.issues {
            None => true,
            Some(Tolerance::Warnings) => !is_reject,
            Some(Tolerance::Codes(codes)) => codes.iter().any(|code| code == issue.code),
        };
        let is_barred = is_reject && spec.options.quality.is_some();
        is_tolerated && !is_barred
    }

    /// The difficulty counts first, then the number of clues.
    fn standing(&self, difficulty: f64) -> Miss {
        let tenths = (difficulty * 10.0).round() as i64;
        let (merit, pull) = match self.spec.target.extreme {
            Some(Extreme::Hardest) => (tenths, Pull::Harder),
            Some(Extreme::Easiest) => (-tenths, Pull::Easier),
            None => (0, Pull::Harder),
        };
        let marks = self.draft.marks();
        let wanted = marks.filter(|&template| self.spec.templates[template].amount == Amount::Most);
        Miss {
            distance: -((merit << 16) + wanted.count() as i64),
            ..Miss::new(Reason::NotBest, 0, pull)
        }
    }
}

/// A miss, unless the distance is zero.
fn demand(reason: Reason, distance: usize, pull: Pull) -> Result<(), Miss> {
    match distance {
        0 => Ok(()),
        _ => Err(Miss::new(reason, distance, pull)),
    }
}

/// Among drafts that fall short by as many bands, the one with more `weight` is the nearer.
fn too_easy(band: Band, wanted: Band, weight: usize) -> Miss {
    let short = wanted.index() - band.index();
    Miss::new(Reason::TooEasy, (short + 1) * STRIDE - weight, Pull::Harder)
}

fn check_within(reason: Reason, number: Option<f64>, wanted: Option<Interval>) -> Result<(), Miss> {
    let (Some(number), Some(wanted)) = (number, wanted) else {
        return Ok(());
    };
    // In hundredths of the time, or of what a point of a rating adds to it.
    let gap = |high: f64, low: f64| match reason {
        Reason::Time => 100.0 * libm::log(high / low),
        _ => PERCENT_PER_POINT * (high - low),
    };
    let distance = |high, low| gap(high, low).clamp(0.0, 1e9).ceil() as usize;
    demand(reason, distance(wanted.min, number), Pull::Harder)?;
    demand(reason, distance(number, wanted.max), Pull::Easier)
}

fn only_fields(fields: &[&str]) -> RateOptions {
    RateOptions {
        fields: Some(fields.iter().map(|&field| field.to_owned()).collect()),
        ..RateOptions::default()
    }
}

fn band_of(card: &Card) -> Option<Band> {
    match card.band? {
        CardBand::Known(band) => Some(band),
        CardBand::Unknown => None,
    }
}

/// How much a route leans on its harder techniques; below [`STRIDE`].
fn weight(route: &Route) -> usize {
    let techniques = route.steps.iter().map(|step| step.technique);
    let beyond_singles = techniques.filter(|id| id.nature != Nature::Single);
    let total: usize = beyond_singles.map(|id| id.band.index().pow(2)).sum();
    total.min(STRIDE - 1)
}
