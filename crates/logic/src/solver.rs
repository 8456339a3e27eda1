//! The easiest step from a position.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::deduction::Deduction;
use super::id::{TechniqueId, TechniqueSet};
use super::memo::Footprint;
use super::pattern::Pattern;
use super::position::{Position, Setting};
use super::prose::{Prose, Words, say};
use super::state::State;
use super::technique::Nature;
use pencilmark_core::base::OutOfTime;
use pencilmark_core::model::Model;

#[derive(Clone)]
pub struct Step {
    pub technique: TechniqueId,
    pub deduction: Deduction,
}

impl Step {
    /// What the step rests on. `state` is the board just before it.
    pub fn pattern<'a>(&self, setting: &Setting<'a>, state: &State) -> Pattern<'a> {
        setting.pattern(&self.deduction, state)
    }

    /// The result that its explanation follows.
    pub fn opening(&self, words: &Words) -> String {
        let whole = &self.deduction;
        words.result(&Deduction {
            eliminations: whole.finding.opening(whole, words),
            ..whole.clone()
        })
    }

    /// The result and the lesson; at a technique's first step, also how to spot it.
    pub fn teach(&self, prose: &Prose, words: &Words) -> String {
        let text = format!("{}. {}", self.opening(words), prose.lesson);
        match words.familiar.has_technique(self.technique) {
            true => text,
            false => format!("{text} {}", self.technique.spot),
        }
    }

    /// The finding's own words, with a word on any twins or rules that it sees through.
    pub fn explain(&self, words: &Words) -> Prose {
        let mut prose = self.deduction.finding.explain(&self.deduction, words);
        if words.setting.model.is_classic() {
            return prose;
        }
        let mut pattern = self.pattern(words.setting, words);
        if self.technique != TechniqueId::ClueFacts {
            words.add_tacit_sights(&mut pattern, &self.deduction.targets(), &prose.lesson);
        }
        if !pattern.kept_apart.is_empty() {
            prose.lesson = format!("{} {}", words.kept_apart(&pattern.kept_apart), prose.lesson);
        }
        if !pattern.twins.is_empty() {
            prose.lesson = format!("{} {}", words.twins(&pattern.twins), prose.lesson);
            prose.because = say!("{}, where equal cells count as one", prose.because);
        }
        if let Some(settled) = words.settled_values(&pattern) {
            prose.lesson = format!("{settled} {}", prose.lesson);
        }
        for sentence in words.unsaid_sights(&pattern, &prose.lesson) {
            prose.lesson = format!("{} {sentence}", prose.lesson);
        }
        prose
    }
}

/// What each finder that was asked about one position answered.
#[derive(Default)]
struct Answers {
    asked: TechniqueSet,
    found: Vec<(TechniqueId, Deduction)>,
}

impl Footprint for RefCell<Answers> {
    /// A finding or two.
    fn bytes(&self) -> usize {
        2048
    }
}

/// Finds steps in one puzzle. It remembers its finders' answers, since the routes that are tried
/// for one card pass through the same positions again and again.
pub struct Solver<'a> {
    pub setting: Setting<'a>,
    /// The techniques that are worth trying on this puzzle.
    pub applicable: TechniqueSet,
    pub(crate) start: State<'a>,
}

impl<'a> Solver<'a> {
    pub fn new(setting: Setting<'a>) -> Self {
        Self {
            applicable: TechniqueSet::all().filter(|id| applies(id, setting.model)),
            start: State::at_start(setting.model),
            setting,
        }
    }

    pub fn start(&self) -> State<'a> {
        self.start.clone()
    }

    /// The easiest allowed step, under the narrowest allowed name.
    pub fn next_step(
        &self,
        state: &State,
        allowed: TechniqueSet,
    ) -> Result<Option<Step>, OutOfTime> {
        if state.empty_count().is_multiple_of(16) {
            self.setting.budget.check()?;
        }
        let position = Position::new(state, &self.setting);
        let answers = OnceCell::new();
        for id in (allowed & self.applicable).iter() {
            let found = if id.nature == Nature::Single {
                (id.find)(&position)
            } else {
                let mut answers = answers.get_or_init(|| self.answers(&position)).borrow_mut();
                answers.ask(id, &position)?
            };
            if let Some(deduction) = found {
                return Ok(Some(named(id, deduction, allowed)));
            }
        }
        self.setting.budget.check().map(|()| None)
    }

    fn answers(&self, position: &Position) -> Rc<RefCell<Answers>> {
        (position.memo()).recall(position.board_stamp(), RefCell::default)
    }
}

impl Answers {
    fn ask(
        &mut self,
        id: TechniqueId,
        position: &Position,
    ) -> Result<Option<Deduction>, OutOfTime> {
        if !self.asked.contains(id) {
            let found = (id.find)(position);
            position.setting.budget.check()?;
            self.asked = self.asked.with(id);
            self.found.extend(found.map(|deduction| (id, deduction)));
        }
        let known = self.found.iter().find(|(finder, _)| *finder == id);
        Ok(known.map(|(_, deduction)| deduction.clone()))
    }
}

/// The techniques that take a symbol for its number, to add it up or to call it odd or high.
const ARITHMETIC: &[TechniqueId] = {
    use TechniqueId::*;
    &[
        InniesAndOuties,
        InniesOfSeveralHouses,
        VirtualCage,
        EqualSums,
        SumBounds,
        SumAlgebra,
        WeightedSums,
        EarlierEquation,
        DegreesOfFreedom,
        SumSets,
        LooseSums,
        DigitCounting,
        LineClasses,
        ClassCounting,
        ClassColouring,
        ColouringAcrossHouses,
    ]
};

fn applies(id: TechniqueId, model: &Model) -> bool {
    (model.digit_set.is_plain() || !ARITHMETIC.contains(&id)) && (id.applies)(model)
}

fn named(finder: TechniqueId, deduction: Deduction, allowed: TechniqueSet) -> Step {
    let mut names = deduction.finding.narrower().iter().copied();
    Step {
        technique: names.find(|&id| allowed.contains(id)).unwrap_or(finder),
        deduction,
    }
}
