//! Candidates that a few clues and houses rule out together, though none does alone.

use std::rc::Rc;

use super::subject::Subject;
use crate::fillings::Scene;
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;

pub(super) fn scene_of<'a>(subjects: impl IntoIterator<Item = &'a Rc<Subject>>) -> Scene {
    let add = |scene: Scene, subject: &Rc<Subject>| scene.with(&subject.scene);
    subjects.into_iter().fold(Scene::default(), add)
}

/// Whether one of the subjects rules out `candidate` by itself.
pub(super) fn needs_only_one(
    position: &Position,
    subjects: &[Rc<Subject>],
    candidate: Candidate,
) -> bool {
    subjects.iter().any(|subject| {
        let fillings = subject.scene.fillings(position);
        match subject.scene.cells().contains(candidate.cell) {
            true => fillings.lost().contains(&candidate),
            false => fillings.barred().any(|barred| barred == candidate),
        }
    })
}

/// At most one subject is a derived total.
pub(super) struct Joint {
    pub subjects: Vec<Rc<Subject>>,
    pub cases: usize,
}

impl Finding for Joint {
    fn is_told_by_loss(&self) -> bool {
        true
    }

    fn premises(&self, state: &State) -> Option<Premises> {
        let each = self.subjects.iter().map(|subject| subject.premises(state));
        each.reduce(Premises::and)
    }

    fn again(&self, position: &Position, by_finder: Refind) -> Option<Deduction> {
        match &self.subjects[..] {
            [one, other] => super::together::again(position, [one, other]),
            _ => by_finder(),
        }
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        self.subjects
            .iter()
            .for_each(|subject| subject.draw_origin(pattern));
        scene_of(&self.subjects).draw(&deduction.eliminations, state, pattern);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let each = |say: fn(&Subject, &Words) -> String| -> Vec<String> {
            self.subjects
                .iter()
                .map(|subject| say(subject, words))
                .collect()
        };
        let removed = &deduction.eliminations;
        let them = plural(removed.len(), "it", "any of them");
        let (preamble, names) = (
            each(Subject::preamble).concat(),
            join_and(each(Subject::name)),
        );
        let derived = self.subjects.iter().filter_map(|one| one.derivation(words));
        let reasons = Reasons::new(&scene_of(&self.subjects), words).against(removed);
        Prose {
            notation: each(Subject::notation).join(" + "),
            because: match self.subjects.len() {
                1 => say!("{preamble}with {them} in place, {names} cannot be completed"),
                2 => say!("{preamble}with {them} in place, {names} cannot both be completed"),
                _ => say!("{preamble}with {them} in place, {names} cannot all be completed"),
            },
            lesson: derived.chain([reasons]).collect::<Vec<_>>().join(" "),
        }
    }

    fn cases(&self) -> usize {
        self.cases
    }
}
