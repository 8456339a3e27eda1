//! Which sets of readings to try, the likeliest first.

use serde_json::{Value, json};

use super::unsaid;
use crate::links::confirm::contradicts;
use crate::links::groups::Group;
use crate::links::matching::{Context, lay, modifiers};
use crate::links::prose::{self, Proposal};
use crate::links::readings::LinkReading;
use crate::links::statement::Subject;
use crate::links::translate::Draft;
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::puzzle::RuleEntry;
use pencilmark_proof::{Verdict, verify_solution};

/// That the words suggest for one group of drawings, or for the board.
const MOST_SUGGESTIONS: usize = 40;
const MOST_RULES_OF_GROUP: usize = 3;
/// Without a solution each attempt is a solve, and one more chance to be unique by accident.
const MOST_BLIND_ATTEMPTS: usize = 24;

/// A sentence that is set aside, with what its words suggest.
pub struct Passed {
    pub sentence: String,
    pub proposals: Vec<Proposal>,
}

#[derive(Clone, PartialEq)]
pub struct Guess<'a> {
    pub reading: LinkReading,
    /// The sentence that suggested it.
    cue: Option<&'a str>,
    /// Whether it is tried only because the likelier ones are too few.
    pub is_spare: bool,
}

type Guesses<'a> = Vec<Guess<'a>>;

pub struct Guesser<'a> {
    draft: &'a Draft,
    passed: &'a [Passed],
    context: Context,
    budget: &'a Budget,
}

impl Passed {
    pub fn is_cue_of(&self, guesses: &[Guess]) -> bool {
        guesses
            .iter()
            .any(|guess| guess.cue == Some(&self.sentence))
    }
}

impl<'a> Guess<'a> {
    fn new(reading: LinkReading, cue: Option<&'a str>) -> Self {
        Self {
            reading,
            cue,
            is_spare: false,
        }
    }

    /// `None` if the proposal is not for such drawings or, without any, for the board.
    fn of(proposal: &Proposal, group: Option<&Group>, cue: Option<&'a str>) -> Option<Self> {
        let subject = group.map_or(Subject::Houses, |group| group.clue().figure.subject());
        let rule = (proposal.subjects.contains(&subject)).then(|| proposal.rule.clone())?;
        let reading = match group {
            Some(group) => LinkReading::of_drawings(&group.id, rule),
            None => LinkReading::of_sentence(cue.unwrap_or_default(), vec![rule]),
        };
        Some(Self::new(reading, cue))
    }

    fn unsaid(rules: Vec<Value>) -> Self {
        let reading = LinkReading::of_sentence("", rules);
        Self::new(reading, None)
    }

    fn rule(&self) -> &Value {
        self.reading.meaning.get(0).unwrap_or(&self.reading.meaning)
    }

    fn is_expression(&self) -> bool {
        self.rule()["type"] == "custom"
    }

    fn changes_values(&self) -> bool {
        self.rule()["kind"] == "values"
    }
}

fn unprompted<'a>(proposals: Vec<Proposal>, group: Option<&Group>) -> Guesses<'a> {
    let guesses = proposals
        .iter()
        .filter_map(|proposal| Guess::of(proposal, group, None));
    guesses.filter(|guess| !guess.changes_values()).collect()
}

impl<'a> Guesser<'a> {
    pub fn new(draft: &'a Draft, passed: &'a [Passed], budget: &'a Budget) -> Self {
        Self {
            draft,
            passed,
            context: Context::new(&draft.puzzle, draft.groups.iter().flat_map(Group::clues)),
            budget,
        }
    }

    /// A rule that changes what cells count as is tried alone, since it changes all the others.
    pub fn attempts(&self) -> Result<Vec<Guesses<'a>>, Error> {
        let (mut values, on_board): (Guesses, _) = self
            .suggested(None)
            .into_iter()
            .partition(Guess::changes_values);
        values.extend(self.passed.iter().find_map(|Passed { sentence, .. }| {
            let reading =
                modifiers::reading(prose::modifier_in(sentence)?, sentence, &self.draft.puzzle);
            let cue = Some(sentence.as_str());
            Some(Guess::new(reading, cue))
        }));
        let mut attempts = Vec::from_iter(values.into_iter().map(|guess| vec![guess]));
        attempts.extend(match self.draft.solution {
            Some(_) => self.tested(on_board)?,
            None => self.blind(on_board)?,
        });
        Ok(attempts)
    }

    /// What the words suggest for the group, or with `None` for the board. Sentences that name the
    /// group's colour come first.
    fn suggested(&self, group: Option<&Group>) -> Guesses<'a> {
        let mut found = Vec::new();
        for passed in self.passed {
            for proposal in &passed.proposals {
                let rank = group.map_or(Some(0), |group| proposal.rank_for(group.clue()));
                found.extend(rank.zip(Guess::of(proposal, group, Some(&passed.sentence))));
            }
        }
        found.sort_by_key(|(rank, guess)| (*rank, guess.is_expression()));
        let mut guesses: Guesses = Vec::new();
        for (_, guess) in found {
            let is_new = guesses.iter().all(|known| known.rule() != guess.rule());
            guesses.extend((is_new && guesses.len() < MOST_SUGGESTIONS).then_some(guess));
        }
        guesses
    }

    fn usual(&self, group: Option<&Group>) -> Guesses<'a> {
        let name = group.map_or("grid", |group| &group.name);
        unprompted(prose::usual_for(name, self.draft.puzzle.digits), group)
    }

    /// The first few guesses that can be laid, and agree with the solution if there is one.
    fn fitting(&self, guesses: Guesses<'a>, most: usize) -> Result<Guesses<'a>, Error> {
        let mut kept = Vec::new();
        for guess in guesses {
            if kept.len() < most && self.fits(&guess.reading)? {
                kept.push(guess);
            }
        }
        Ok(kept)
    }

    fn fits(&self, reading: &LinkReading) -> Result<bool, Error> {
        self.budget
            .check()
            .map_err(|_| Error::undecided(self.budget))?;
        let (context, mut groups) = (&self.context, self.draft.groups.iter());
        let Some(group) = groups.find(|group| reading.drawings.as_ref() == Some(&group.id)) else {
            let listed = reading.meaning.as_array().into_iter().flatten();
            let rules = Result::from_iter(listed.map(|rule| context.puzzle.read_rule(rule)));
            return self.agree(rules.and_then(|rules| context.checked(rules)));
        };
        // Most proposals fail on the first drawing, which is quick to test.
        let figures = group.open_figures();
        let first = lay(&reading.meaning, &figures[..1], context);
        Ok((first.is_err() || self.agree(first)?)
            && self.agree(lay(&reading.meaning, &figures, context))?)
    }

    fn agree(&self, rules: Result<Vec<RuleEntry>, Error>) -> Result<bool, Error> {
        let (Ok(rules), Some(solution)) = (&rules, &self.draft.solution) else {
            return Ok(rules.is_ok());
        };
        let mut probe = self.context.puzzle.clone();
        probe.rules.extend(rules.iter().cloned());
        // The checker is quicker than a search, unless something is left to find.
        if solution.contains(&0) || !self.context.is_plain() {
            return Ok(!contradicts(&probe, solution, self.budget)?);
        }
        let verdict = verify_solution(&probe, &probe.spell(solution), self.budget)?;
        Ok(matches!(verdict, Verdict::Checked { .. }))
    }

    /// With a solution: what the words or the look suggest and the solution bears out; and if that
    /// is too little, whatever else it bears out.
    fn tested(&self, on_board: Guesses<'a>) -> Result<Vec<Guesses<'a>>, Error> {
        let mut likely = self.fitting(on_board, usize::MAX)?;
        let mut further = Vec::new();
        for group in &self.draft.groups {
            let rules = group
                .members
                .iter()
                .flat_map(|member| member.rules.iter().flatten());
            if !group.is_unread() && self.agree(Ok(rules.cloned().collect()))? {
                further.extend(self.second_rule(group)?);
                continue;
            }
            let own = self.likely_for(group)?;
            let mut others = unprompted(prose::all_proposals(), Some(group));
            others.retain(|other| own.iter().all(|known| known.rule() != other.rule()));
            further.extend(self.fitting(others, 2)?);
            likely.extend(own);
        }
        let on_drawings = [likely.clone(), further].concat();
        let puzzle = &self.draft.puzzle;
        let mut unsaid = unprompted(prose::all_proposals(), None);
        unsaid.extend(
            [
                unsaid::disjoint_groups(puzzle),
                unsaid::both_diagonals(puzzle),
            ]
            .map(Guess::unsaid),
        );
        unsaid.extend(
            unsaid::indexing(puzzle)
                .into_iter()
                .map(|rule| Guess::unsaid(vec![rule])),
        );
        let everything = [on_drawings.clone(), self.fitting(unsaid, usize::MAX)?].concat();
        let mut attempts = vec![likely.clone(), on_drawings, everything];
        for guess in attempts
            .iter_mut()
            .flat_map(|guesses| &mut guesses[likely.len()..])
        {
            guess.is_spare = true;
        }
        attempts.dedup();
        Ok(attempts)
    }

    fn likely_for(&self, group: &Group) -> Result<Guesses<'a>, Error> {
        let suggested = self.suggested(Some(group));
        let mut own = self.fitting(suggested.clone(), MOST_RULES_OF_GROUP)?;
        // An expression that follows another rule mostly says the same again.
        own.dedup_by(|later, earlier| {
            later.is_expression() || later.rule()["kind"] == earlier.rule()["kind"]
        });
        for others in [
            self.usual(Some(group)),
            Vec::from_iter(self.any_of(group, &suggested)),
        ] {
            if own.is_empty() {
                own = self.fitting(others, 1)?;
            }
        }
        Ok(own)
    }

    /// Drawings that are understood may have a second rule in a sentence that is not. It becomes a
    /// reading of that sentence, since one of the drawings would replace their first.
    fn second_rule(&self, group: &Group) -> Result<Guesses<'a>, Error> {
        let with_cells = |Guess { reading, cue, .. }| {
            let mut probe = self.context.puzzle.clone();
            probe.rules = lay(&reading.meaning, &group.open_figures(), &self.context)?;
            let rules = json!(probe)["rules"]
                .as_array()
                .cloned()
                .unwrap_or_default();
            let reading = LinkReading::of_sentence(cue.unwrap_or_default(), rules);
            Ok(Guess::new(reading, cue))
        };
        let found = self.fitting(self.suggested(Some(group)), MOST_RULES_OF_GROUP)?;
        found.into_iter().map(with_cells).collect()
    }

    /// Each drawing obeys one of the suggested rules, and the solver must find out which.
    fn any_of(&self, group: &Group, suggested: &[Guess<'a>]) -> Option<Guess<'a>> {
        let can_be_laid = |rule: &&Value| lay(rule, &group.open_figures(), &self.context).is_ok();
        let usual = suggested.iter().filter(|guess| !guess.is_expression());
        let rules = Vec::from_iter(usual.map(Guess::rule).filter(can_be_laid));
        let reading =
            LinkReading::of_drawings(&group.id, json!({"type": "any_of", "rules": rules}));
        let cue = suggested.first()?.cue;
        (rules.len() > 1).then_some(Guess::new(reading, cue))
    }

    /// Without a solution: one reading for each group and one for the board, the likeliest
    /// combinations first.
    fn blind(&self, on_board: Guesses<'a>) -> Result<Vec<Guesses<'a>>, Error> {
        let some = |guesses: Guesses<'a>| guesses.into_iter().map(Some);
        let mut board = Vec::from_iter(some(self.fitting(on_board, 2)?).chain([None]));
        if !self.draft.puzzle.meta.contains_key("rules_text") {
            let mut unsaid = self.usual(None);
            unsaid.insert(
                1,
                Guess::unsaid(unsaid::disjoint_groups(&self.draft.puzzle)),
            );
            board.extend(some(self.fitting(unsaid, usize::MAX)?));
        }
        let mut choices = vec![board];
        for group in self.draft.groups.iter().filter(|group| group.is_unread()) {
            let guesses = [self.suggested(Some(group)), self.usual(Some(group))].concat();
            choices.push(some(self.fitting(guesses, 5)?).chain([None]).collect());
        }
        // Each attempt with the sum of its choices' ranks.
        let mut attempts: Vec<(usize, Guesses)> = vec![(0, Vec::new())];
        for choice in &choices {
            let extend = |(cost, chosen): &(usize, Guesses<'a>)| {
                let with = |guess: &Option<_>| chosen.iter().chain(guess).cloned().collect();
                Vec::from_iter((*cost..).zip(choice.iter().map(with)))
            };
            attempts = attempts.iter().flat_map(extend).collect();
            attempts.retain(|(_, guesses)| guesses.is_empty() || self.is_credible(guesses));
            attempts.sort_by_key(|(cost, _)| *cost);
            attempts.truncate(MOST_BLIND_ATTEMPTS);
        }
        Ok(attempts.into_iter().map(|(_, guesses)| guesses).collect())
    }

    /// A guess that makes up for a rule that was passed over gives some other puzzle. So where
    /// several sentences are unread, guesses must be usual rules that their words suggest.
    fn is_credible(&self, guesses: &[Guess]) -> bool {
        let is_safe = |guess: &Guess| guess.cue.is_some() && !guess.is_expression();
        match self.passed.len() {
            0 => true,
            1 => guesses.iter().all(|guess| guess.cue.is_some()),
            2..=6 => guesses.iter().all(is_safe),
            _ => false,
        }
    }
}
