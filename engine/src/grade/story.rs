//! The rounds of a solve, told as one.

use std::collections::BTreeSet;

use super::effort::Moves;
use super::options::{Field, Request};
use super::outline::OutlineEntry;
use super::rounds::Round;
use super::steps::{Presenter, Step};
use pencilmark_core::base::OutOfTime;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::{
    self as logic, Familiar, Nature, TechniqueId, Words, in_pieces, join, outline,
};

const MOST_CHAPTERS: usize = 24;

#[derive(Default)]
pub(super) struct Story {
    pub moves: Moves,
    /// With those that make one observation joined.
    pub told: Vec<logic::Step>,
    pub steps: Vec<Step>,
    /// The technique of each step that is shown. A long one is shown in pieces.
    pub shown: Vec<TechniqueId>,
    familiar: Familiar,
    chapters: Vec<OutlineEntry>,
    /// Each `any_of` of which a step has said what is left.
    explained: BTreeSet<usize>,
}

impl Story {
    pub fn add(
        &mut self,
        document: &Puzzle,
        request: &Request,
        round: &Round,
    ) -> Result<(), OutOfTime> {
        self.moves
            .add(round.setting, round.start.clone(), round.steps)?;
        self.tell(document, request, round)
    }

    /// [`Self::add`], without the moves that price the round.
    pub fn tell(
        &mut self,
        document: &Puzzle,
        request: &Request,
        round: &Round,
    ) -> Result<(), OutOfTime> {
        let (puzzle, setting, state) = (&round.seen.puzzle, round.setting, round.start);
        let told = join(puzzle, setting, state.clone(), round.steps)?;
        if request.wants_any(&[Field::Steps, Field::Outline]) {
            self.show(document, request, round, &told)?;
        }
        self.told.extend(told);
        Ok(())
    }

    fn show(
        &mut self,
        document: &Puzzle,
        request: &Request,
        round: &Round,
        told: &[logic::Step],
    ) -> Result<(), OutOfTime> {
        let (puzzle, setting, state) = (&round.seen.puzzle, round.setting, round.start);
        let (words, before) = (Words::new(puzzle, setting, state), self.shown.len());
        let shown = in_pieces(told, &words)?;
        if request.wants(Field::Steps) {
            let (presenter, mut steps) =
                (Presenter::new(puzzle, setting, &request.levels), Vec::new());
            presenter.extend_after(&mut self.familiar, &mut steps, state.clone(), &shown)?;
            round.progress.restate(&mut steps, &shown, round.seen);
            let chosen = BTreeSet::from_iter(round.progress.chosen(document));
            for mut step in steps {
                step.n += before;
                self.explain_choices(&mut step, &chosen, document);
                self.steps.push(step);
            }
        }
        if request.wants(Field::Outline) {
            let entries = outline(&shown, &words)?.into_iter().map(OutlineEntry::of);
            let is_open = self.chapters.iter().any(|entry| entry.break_in);
            (self.chapters).extend(entries.map(|entry| entry.after(before, is_open)));
        }
        self.shown.extend(shown.iter().map(|step| step.technique));
        Ok(())
    }

    /// A step that is the first to take a member of an `any_of` for true says why it may.
    fn explain_choices(&mut self, step: &mut Step, chosen: &BTreeSet<usize>, document: &Puzzle) {
        if step.code == TechniqueId::Liar.code {
            return self.explained.extend(&step.pattern.rules);
        }
        let rules = step.pattern.rules.iter().copied();
        let new = rules.filter(|rule| chosen.contains(rule) && self.explained.insert(*rule));
        let nouns = BTreeSet::from_iter(new.map(|rule| document.rules[rule].noun()));
        if let Some(lesson) = step.explanation.as_mut().and_then(|it| it.teach.as_mut()) {
            for noun in nouns {
                *lesson += &format!(" Here no other case of the {noun} can hold.");
            }
        }
    }

    /// Each round has chapters of its own. Those of singles alone, and then the easiest, become
    /// part of the one before.
    pub fn outline(&mut self) -> Vec<OutlineEntry> {
        let mut chapters = std::mem::take(&mut self.chapters);
        let hardest = |entry: &OutlineEntry| {
            let techniques = self.shown[entry.from - 1..entry.to].iter().copied();
            techniques.filter(|id| id.nature != Nature::Single).max()
        };
        loop {
            let later = (1..chapters.len()).filter(|&at| !chapters[at].break_in);
            let easiest = later.map(|at| (hardest(&chapters[at]), at)).min();
            match easiest.filter(|(id, _)| id.is_none() || chapters.len() > MOST_CHAPTERS) {
                Some((_, at)) => chapters[at - 1].to = chapters.remove(at).to,
                None => return chapters,
            }
        }
    }
}
