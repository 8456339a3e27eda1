//! Proposes readings for what a link leaves unread, and keeps those that its solution confirms.

mod attempts;
mod unsaid;

use serde_json::json;

use self::attempts::{Guess, Guesser, Passed};
use super::prose;
use super::readings::{DECORATION, LinkReading};
use super::translate::{Draft, Unconfirmed, quoted, translate};
use crate::imported::Imported;
use crate::incomplete;
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::puzzle::{Limits, Puzzle};
use pencilmark_search::solve;

/// The key of `meta` that holds the readings, by which a card knows of them.
const INFERRED: &str = "inferred";

/// A text with more unread sentences describes another game.
const MOST_SENTENCES: usize = 24;

struct Inference<'a> {
    link: &'a Unconfirmed,
    told: &'a [LinkReading],
    limits: Limits,
    budget: &'a Budget,
    passed: Vec<Passed>,
}

/// Whether the puzzle was imported with readings that `infer` proposed.
pub fn is_inferred(puzzle: &Puzzle) -> bool {
    puzzle.meta.contains_key(INFERRED)
}

/// If no attempt is confirmed, the error is that of the exact reading.
pub(crate) fn infer(
    link: &Unconfirmed,
    told: &[LinkReading],
    limits: Limits,
    budget: &Budget,
) -> Result<Imported, Error> {
    let mut exact = link.draft.clone();
    exact.must_be_unique = true;
    let refusal = match exact.confirm(false, budget) {
        Err(error @ (Error::NotSupported { .. } | Error::NotUnique { .. })) => error,
        outcome => return outcome,
    };
    let mut inference = Inference {
        link,
        told,
        limits,
        budget,
        passed: Vec::new(),
    };
    let mut found = inference.without(link.draft.unread.sentences.clone())?;
    if found.is_none() && link.draft.solution.is_some() && !link.draft.doubtful.is_empty() {
        found = inference.without(link.draft.doubtful.clone())?;
    }
    found.ok_or(refusal)
}

impl Inference<'_> {
    /// Sets the sentences aside, and tries what their words suggest.
    fn without(&mut self, sentences: Vec<String>) -> Result<Option<Imported>, Error> {
        let Some(draft) = self.pass_over(sentences)? else {
            return Ok(None);
        };
        let mut attempts = Guesser::new(&draft, &self.passed, self.budget)
            .attempts()?
            .into_iter();
        while let Some(guesses) = attempts.next() {
            let Some(imported) = self.attempt(&guesses)? else {
                continue;
            };
            return Ok(match draft.solution {
                Some(_) => Some(self.pruned(guesses, imported)),
                None if guesses.is_empty() => Some(imported),
                None => (!self.has_rival(&imported.puzzle, attempts)?).then_some(imported),
            });
        }
        Ok(None)
    }

    /// A rule may hold by chance, so one that little speaks for is kept only if it is needed.
    fn pruned(&self, mut guesses: Vec<Guess>, mut imported: Imported) -> Imported {
        for index in (0..guesses.len()).rev() {
            if guesses[index].is_spare {
                let fewer = [&guesses[..index], &guesses[index + 1..]].concat();
                if let Ok(Some(simpler)) = self.attempt(&fewer) {
                    (guesses, imported) = (fewer, simpler);
                }
            }
        }
        imported
    }

    /// Whether other guesses give another solution, just as uniquely. Then neither can be trusted.
    fn has_rival<'a>(
        &self,
        puzzle: &Puzzle,
        attempts: impl Iterator<Item = Vec<Guess<'a>>>,
    ) -> Result<bool, Error> {
        let own = solve(puzzle, self.budget)?.solution;
        for guesses in attempts {
            if let Some(other) = self.attempt(&guesses)?
                && solve(&other.puzzle, self.budget)?.solution != own
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Setting a sentence aside may leave another without its subject, hence the loop.
    fn pass_over(&mut self, mut sentences: Vec<String>) -> Result<Option<Draft>, Error> {
        loop {
            if self.passed.len() + sentences.len() > MOST_SENTENCES {
                return Ok(None);
            }
            for sentence in sentences {
                if self.passed.iter().all(|passed| passed.sentence != sentence) {
                    let proposals = prose::proposals(&sentence, self.link.draft.puzzle.digits);
                    self.passed.push(Passed {
                        sentence,
                        proposals,
                    });
                }
            }
            let draft = self.translate(&self.readings(&[]))?;
            if draft.unread.sentences.is_empty() {
                // Data that is no drawing, such as fog that cannot be read, is never passed over.
                let unread = draft.groups.iter().filter(|group| group.is_unread());
                return Ok((unread.count() == draft.unread.drawings.len()).then_some(draft));
            }
            sentences = draft.unread.sentences;
        }
    }

    fn translate(&self, inferred: &[LinkReading]) -> Result<Draft, Error> {
        self.budget
            .check()
            .map_err(|_| Error::undecided(self.budget))?;
        translate(
            &self.link.source,
            &[self.told, inferred].concat(),
            self.limits,
        )
    }

    /// The guesses, and an empty reading for each other sentence that is set aside.
    fn readings(&self, guesses: &[Guess]) -> Vec<LinkReading> {
        let guessed = guesses.iter().map(|guess| &guess.reading);
        let is_open =
            |passed: &&Passed| !guessed.clone().any(|guess| guess.is_of(&passed.sentence));
        let open = self.passed.iter().filter(is_open);
        let empty = open.map(|passed| LinkReading::of_sentence(&passed.sentence, Vec::new()));
        guessed.clone().cloned().chain(empty).collect()
    }

    /// `None` if the guesses are not confirmed.
    fn attempt(&self, guesses: &[Guess]) -> Result<Option<Imported>, Error> {
        match self.import(guesses) {
            Err(
                Error::NotSupported { .. }
                | Error::NotUnique { .. }
                | Error::Format { .. }
                | Error::TooLarge { .. },
            ) => Ok(None),
            outcome => outcome.map(Some),
        }
    }

    /// Drawings that get no rule are taken for decoration.
    fn import(&self, guesses: &[Guess]) -> Result<Imported, Error> {
        let mut inferred = self.readings(guesses);
        let mut draft = self.translate(&inferred)?;
        let left = draft.groups.iter().filter(|group| group.is_unread());
        let before = inferred.len();
        inferred.extend(left.map(|group| LinkReading::of_drawings(&group.id, DECORATION.into())));
        if inferred.len() > before {
            draft = self.translate(&inferred)?;
        }
        draft.must_be_unique = true;
        let mut imported = draft.confirm(false, self.budget)?;
        let unused = self
            .passed
            .iter()
            .filter(|passed| !passed.is_cue_of(guesses));
        imported.dropped = unused.map(|passed| quoted(&passed.sentence)).collect();
        incomplete::record(&mut imported.puzzle, &imported.dropped);
        imported
            .puzzle
            .meta
            .insert(INFERRED.to_owned(), json!(inferred));
        imported.inferred = inferred;
        Ok(imported)
    }
}
