//! Tells a step whose lesson would be long as several short ones.

use crate::band::Band;
use crate::candidate::Candidate;
use crate::prose::{Familiar, Words};
use crate::solver::Step;
use crate::state::State;
use crate::technique::Nature;
use pencilmark_core::base::OutOfTime;

/// About as much as a reader holds in mind at once.
const MOST_WORDS: usize = 130;
/// Two pieces that take so many more words than the whole are repeating each other.
const MOST_REPEATED: usize = 60;

/// `steps`, with the long ones cut where that shortens them. `words` has the board before them.
/// Classics are left alone, since their long steps are single chains.
pub fn in_pieces(steps: &[Step], words: &Words) -> Result<Vec<Step>, OutOfTime> {
    if words.setting.model.is_classic() {
        return Ok(steps.to_vec());
    }
    let mut reader = Reader {
        words,
        state: words.state.clone(),
        familiar: words.familiar.clone(),
    };
    let (mut told, mut waiting) = (Vec::new(), Vec::from_iter(steps.iter().rev().cloned()));
    while let Some(step) = waiting.pop() {
        words.setting.budget.check()?;
        let mut next = reader.clone();
        let length = next.read(&step);
        match (length > MOST_WORDS).then(|| reader.best_cut(&step, length)) {
            Some(Some([first, second])) => waiting.extend([second, first]),
            _ => {
                told.push(step);
                reader = next;
            }
        }
    }
    Ok(told)
}

#[derive(Clone)]
struct Reader<'a> {
    words: &'a Words<'a>,
    state: State<'a>,
    familiar: Familiar,
}

impl Reader<'_> {
    /// Takes the step, and returns how many words it was told in. A single counts as none.
    fn read(&mut self, step: &Step) -> usize {
        let mut length = 0;
        if step.technique.nature != Nature::Single {
            let words = Words {
                state: &self.state,
                ..*self.words
            };
            let knowing = Words {
                familiar: &self.familiar,
                ..words
            };
            let prose = step.explain(&knowing);
            length = step.teach(&prose, &knowing).split_whitespace().count();
            let pattern = step.pattern(words.setting, &self.state);
            (self.familiar).learn(step.technique, &pattern, &prose.lesson, &words);
        }
        step.deduction.apply(&mut self.state);
        length
    }

    /// The first cut that leaves both pieces short, or else the one that comes nearest.
    fn best_cut(&self, step: &Step, whole: usize) -> Option<[Step; 2]> {
        let (mut best, mut longest) = (None, whole);
        for pieces in cuts(step) {
            let mut reader = self.clone();
            let [first, second] = pieces.each_ref().map(|piece| reader.read(piece));
            if first.max(second) < longest && first + second <= whole + MOST_REPEATED {
                (best, longest) = (Some(pieces), first.max(second));
            }
            if longest <= MOST_WORDS || self.words.setting.budget.is_spent() {
                break;
            }
        }
        best
    }
}

/// A case test stays one step, so that the card does not seem to need more of them.
fn cuts(step: &Step) -> Vec<[Step; 2]> {
    let (finding, lost) = (&step.deduction.finding, &step.deduction.eliminations);
    if let Some(halves) = finding.halves() {
        return vec![halves];
    }
    let is_divisible = (finding.is_told_by_loss() || step.technique.band <= Band::Medium)
        && !step.technique.tests_cases()
        && step.deduction.exclusions.is_empty();
    let Some(&middle) = lost.get(lost.len() / 2).filter(|_| is_divisible) else {
        return Vec::new();
    };
    let least_digit = lost.iter().map(|one| one.digit).min();
    let tests: [&dyn Fn(&Candidate) -> bool; 3] = [
        &|one| one.cell < middle.cell,
        &|one| Some(one.digit) == least_digit,
        &|one| *one < middle,
    ];
    let piece = |lost: &Vec<Candidate>| {
        let mut piece = step.clone();
        piece.deduction.eliminations.clone_from(lost);
        piece
    };
    let mut sides: Vec<(Vec<Candidate>, Vec<Candidate>)> = Vec::new();
    for test in tests {
        let (former, latter): (Vec<_>, Vec<_>) = lost.iter().partition(|one| test(one));
        if !former.is_empty() && !latter.is_empty() && sides.iter().all(|old| old.0 != former) {
            sides.extend([(former.clone(), latter.clone()), (latter, former)]);
        }
    }
    Vec::from_iter(
        sides
            .iter()
            .map(|(first, second)| [first, second].map(piece)),
    )
}
