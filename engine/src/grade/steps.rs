//! Steps as users get them.

use std::collections::BTreeMap;

use serde::Serialize;

use super::options::Level;
use pencilmark_core::base::{
    Addend, Cell, Link, LinkEnd, NamedHouse, OutOfTime, Pattern, Tally, TallyGroup,
};
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::{
    self as logic, Candidate, Familiar, Node, Origin, Prose, Setting, State, Words,
};

/// One deduction: a placement, or some eliminations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Step {
    /// Its place on the route, from 1.
    pub n: usize,
    pub code: &'static str,
    pub name: &'static str,
    /// The technique's band, from 0 to 6.
    pub band: usize,
    /// As in `r3c7=4`. The digit also leaves every cell that must differ from this one.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub placement: Option<String>,
    /// Each as in `r1c2#9`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub eliminations: Vec<String>,
    /// The unknowns and layers that it decides, each as in `X=5` or `dbl(r1c1)=2`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub assignments: Vec<String>,
    /// The values that it rules out for others, each as in `X#5`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub exclusions: Vec<String>,
    /// The cells that it shades.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub shaded: Vec<String>,
    /// The cells that it shows to be unshaded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unshaded: Vec<String>,
    /// Pairs of cells that touch and lie in one region.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub same_region: Vec<Vec<String>>,
    /// Pairs of cells that touch and lie in different regions.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub different_regions: Vec<Vec<String>>,
    /// The number of a cell's region, as in `r4c5@3`. Any more are among the `assignments`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub region: Option<String>,
    /// The numbers that a cell's region cannot have, each as in `r4c5@!3`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub region_eliminations: Vec<String>,
    /// The cells from which its digit clears the fog.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub lit: Vec<String>,
    pub pattern: Pattern,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub explanation: Option<Explanation>,
}

/// A step in words, at the levels that were asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Explanation {
    /// Forum style.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub notation: Option<String>,
    /// One sentence, with the result first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub short: Option<String>,
    /// The result and the argument; at a technique's first step, also how to spot it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(nullable = false))]
    pub teach: Option<String>,
}

/// Turns the solver's steps into [`Step`]s.
pub(crate) struct Presenter<'a> {
    puzzle: &'a Puzzle,
    setting: &'a Setting<'a>,
    levels: &'a [Level],
}

impl<'a> Presenter<'a> {
    pub fn new(puzzle: &'a Puzzle, setting: &'a Setting<'a>, levels: &'a [Level]) -> Self {
        Self {
            puzzle,
            setting,
            levels,
        }
    }

    /// Adds to `shown` those of the steps from `state` that it lacks, for as long as the budget
    /// lasts. A lesson says how to spot its technique the first time that it is used, and
    /// explains a rule or works out a sum only once.
    pub fn extend(
        &self,
        shown: &mut Vec<Step>,
        state: State,
        steps: &[logic::Step],
    ) -> Result<(), OutOfTime> {
        self.extend_after(&mut Familiar::default(), shown, state, steps)
    }

    /// The same for a reader who has been through earlier rounds.
    pub fn extend_after(
        &self,
        familiar: &mut Familiar,
        shown: &mut Vec<Step>,
        mut state: State,
        steps: &[logic::Step],
    ) -> Result<(), OutOfTime> {
        for (index, step) in steps.iter().enumerate() {
            if index == shown.len() {
                self.setting.budget.check()?;
                let next = self.step_after(familiar, index + 1, step, &state);
                // An explanation that was cut short may be wrong.
                self.setting.budget.check()?;
                shown.push(next);
            }
            step.deduction.apply(&mut state);
        }
        Ok(())
    }

    /// `state` is the board just before the step.
    pub fn step(&self, n: usize, step: &logic::Step, state: &State) -> Step {
        self.step_after(&mut Familiar::default(), n, step, state)
    }

    fn step_after(
        &self,
        familiar: &mut Familiar,
        n: usize,
        step: &logic::Step,
        state: &State,
    ) -> Step {
        let pattern = step.pattern(self.setting, state);
        let explanation = (!self.levels.is_empty()).then(|| {
            let words = self.words(state);
            let knowing = Words { familiar, ..words };
            let prose = step.explain(&knowing);
            let explanation = self.explanation(step, &prose, &knowing);
            familiar.learn(step.technique, &pattern, &prose.lesson, &words);
            explanation
        });
        let technique = step.technique.technique();
        let deduction = &step.deduction;
        let eliminations = deduction.eliminations.iter();
        let mut eliminations: Vec<Candidate> = eliminations.map(|&c| self.shown(c)).collect();
        eliminations.sort_unstable();
        let spell = |candidate: Candidate, mark| {
            let cell = self.puzzle.board.name(candidate.cell);
            format!("{cell}{mark}{}", self.number(candidate.digit))
        };
        let mut shown = Step {
            n,
            code: technique.code,
            name: technique.name,
            band: technique.band.index(),
            placement: deduction.placement.map(|c| spell(self.shown(c), '=')),
            eliminations: eliminations.into_iter().map(|c| spell(c, '#')).collect(),
            assignments: Vec::new(),
            exclusions: Vec::new(),
            shaded: Vec::new(),
            unshaded: Vec::new(),
            same_region: Vec::new(),
            different_regions: Vec::new(),
            region: None,
            region_eliminations: Vec::new(),
            lit: Vec::new(),
            pattern: self.pattern(&pattern),
            explanation,
        };
        shown.add_hidden(self.setting.model, state, deduction);
        shown
    }

    pub fn words<'w>(&'w self, state: &'w State) -> Words<'w> {
        Words::new(self.puzzle, self.setting, state)
    }

    fn shown(&self, candidate: Candidate) -> Candidate {
        let orientation = &self.setting.orientation;
        let digit = orientation.digit(candidate.digit);
        Candidate::new(orientation.cell(candidate.cell), digit)
    }

    fn number(&self, symbol: u8) -> u8 {
        self.puzzle.digit_set().number(symbol)
    }

    fn names(&self, cells: impl IntoIterator<Item = Cell>) -> Vec<String> {
        let shown = self.setting.orientation.cells(cells);
        self.puzzle.board.names(&shown)
    }

    pub fn pattern(&self, pattern: &logic::Pattern) -> Pattern {
        let orientation = &self.setting.orientation;
        let topology = &self.setting.model.topology;
        let house = |&id: &usize| {
            let name = &topology.houses[orientation.house(topology, id)].name;
            NamedHouse::new(name.clone(), self.names(&topology.houses[id].set))
        };
        let end = |node: &Node| {
            let cells = self.names(node.cells.iter().copied());
            LinkEnd::new(cells, self.number(orientation.digit(node.digit)))
        };
        let links = pattern.links.iter();
        let links = links.map(|link| Link::new(end(&link.from), end(&link.to), link.strong));
        let sums = pattern.sums();
        let sums = sums.filter_map(|sum| sum.iter().map(|one| self.addend(one, pattern)).collect());
        let mut shown = Pattern::default();
        shown.cells = self.names(&pattern.cells);
        shown.digits = self
            .puzzle
            .digit_set()
            .numbers(orientation.digits(pattern.digits))
            .collect();
        shown.houses = pattern.houses.iter().map(house).collect();
        shown.rules = pattern.rules.clone();
        shown.links = links.collect();
        shown.sums = sums.collect();
        shown.tally = pattern.tally.as_ref().map(|tally| self.tally(tally));
        shown
    }

    fn terms(&self, terms: &[(Cell, i64)]) -> BTreeMap<String, i64> {
        let name = |&(cell, weight): &(Cell, i64)| (self.puzzle.board.name(cell), weight);
        terms.iter().map(name).collect()
    }

    fn tally(&self, tally: &logic::Tally) -> Tally {
        let group = |group: &logic::TallyGroup| {
            let mut shown = TallyGroup::default();
            shown.terms = self.terms(&group.terms);
            shown.clue = self.names(group.clue.iter().copied());
            shown
        };
        let mut shown = Tally::default();
        shown.counts = tally.class.unwrap_or_default().iter().collect();
        shown.groups = tally.groups.iter().map(group).collect();
        shown
    }

    /// Only classics are turned, and they have no rule with a total.
    fn addend(&self, addend: &logic::Addend, pattern: &logic::Pattern) -> Option<Addend> {
        let factor = i32::try_from(addend.factor).ok()?;
        Some(match addend.origin {
            Origin::House(id) => {
                let house = pattern.houses.iter().position(|&other| other == id)?;
                Addend::house(house, factor)
            }
            Origin::Rule(rule) => {
                let terms = self.terms(&addend.terms);
                Addend::rule(rule, factor, terms, addend.total)
            }
        })
    }

    fn explanation(&self, step: &logic::Step, prose: &Prose, words: &Words) -> Explanation {
        let (technique, deduction) = (step.technique, &step.deduction);
        let result = step.opening(words);
        let wants = |level| self.levels.contains(&level);
        Explanation {
            notation: wants(Level::Notation).then(|| {
                let result = words.result_notation(deduction);
                format!("{}: {} => {result}", technique.name, prose.notation)
            }),
            short: wants(Level::Short).then(|| format!("{result}: {}.", prose.because)),
            teach: wants(Level::Teach).then(|| step.teach(prose, words)),
        }
    }
}
