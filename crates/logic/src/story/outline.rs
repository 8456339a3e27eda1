//! A solve as a person would write it up: a few chapters, each about one idea and what it yields.

use std::ops::Range;

use super::hints::source_of;
use crate::band::Band;
use crate::prose::{Words, join_and, number, say};
use crate::solver::Step;
use crate::technique::Nature;
use pencilmark_core::base::{CellSet, OutOfTime};

const MOST_CHAPTERS: usize = 20;
/// A chapter ends after so many steps that yield no digit.
const LONGEST_PREPARATION: usize = 6;
const MOST_BREAK_INS: usize = 3;
/// The puzzle is open once one in so many of its digits is placed, leaving aside the first singles.
const DIGITS_FOR_ONE_THAT_OPENS: usize = 5;
/// A longer list of clues, cells or digits is cut short.
const MOST_LISTED: usize = 3;
const MOST_DIGITS_OF_A_TOPIC: usize = 2;
const MOST_WORDS_OF_A_STEP: usize = 70;
const MOST_WORDS_OF_A_RESULT: usize = 22;

pub struct Chapter {
    /// Indices into the route.
    pub steps: Range<usize>,
    /// One to three sentences.
    pub text: String,
    pub is_break_in: bool,
}

/// Chapters that cover `steps` in order. `words` has the board before them.
pub fn outline(steps: &[Step], words: &Words) -> Result<Vec<Chapter>, OutOfTime> {
    let mut spans = spans(steps);
    while spans.len() > MOST_CHAPTERS {
        words.setting.budget.check()?;
        merge_lightest(steps, &mut spans);
    }
    let break_ins = break_ins(steps, &spans);
    let (mut state, mut chapters) = (words.state.clone(), Vec::new());
    for span in spans {
        let mut notes = Notes::default();
        let key = key_of(steps, &span);
        for index in span.clone() {
            words.setting.budget.check()?;
            let words = Words {
                state: &state,
                ..*words
            };
            notes.take(&steps[index], key == Some(index), &words);
            steps[index].deduction.apply(&mut state);
        }
        chapters.push(Chapter {
            text: notes.text(state.is_solved()),
            is_break_in: break_ins.contains(&span),
            steps: span,
        });
    }
    words.setting.budget.check()?;
    Ok(chapters)
}

fn is_move(step: &Step) -> bool {
    step.technique.nature != Nature::Single
}

fn places(step: &Step) -> bool {
    step.deduction.placement.is_some()
}

/// A chapter runs up to a digit or a hard step, and takes in the singles that follow.
fn spans(steps: &[Step]) -> Vec<Range<usize>> {
    let (mut spans, mut start) = (Vec::new(), 0);
    for (end, pair) in (1..).zip(steps.windows(2)) {
        let is_done = places(&pair[0])
            || pair[0].technique.band >= Band::Hard
            || end - start >= LONGEST_PREPARATION;
        if is_done && is_move(&pair[1]) {
            spans.push(start..end);
            start = end;
        }
    }
    spans.extend((start < steps.len()).then_some(start..steps.len()));
    spans
}

/// Joins the two neighbours that would hide the easiest idea, and then make the shortest chapter.
fn merge_lightest(steps: &[Step], spans: &mut Vec<Range<usize>>) {
    let band = |span| key_of(steps, span).map(|key| steps[key].technique.band);
    let bands: Vec<Option<Band>> = spans.iter().map(band).collect();
    let loss = |&at: &usize| {
        let hidden = bands[at - 1].min(bands[at]).map_or(0, Band::index);
        (1 + hidden) * (spans[at].end - spans[at - 1].start)
    };
    if let Some(at) = (1..spans.len()).min_by_key(loss) {
        spans[at - 1].end = spans.remove(at).end;
    }
}

/// The last of a chapter's steps of the highest band, unless all are singles.
fn key_of(steps: &[Step], span: &Range<usize>) -> Option<usize> {
    let moves = span.clone().filter(|&index| is_move(&steps[index]));
    moves.max_by_key(|&index| steps[index].technique.band)
}

/// The chapters with the hardest steps that come before the puzzle is open.
fn break_ins(steps: &[Step], spans: &[Range<usize>]) -> Vec<Range<usize>> {
    let first_move = steps.iter().position(is_move).unwrap_or(steps.len());
    let digits = (first_move..steps.len()).filter(|&index| places(&steps[index]));
    let digits: Vec<usize> = digits.collect();
    let opened = digits.get(digits.len() / DIGITS_FOR_ONE_THAT_OPENS);
    let opening = spans.iter().filter_map(|span| {
        let key = key_of(steps, span).filter(|key| opened.is_none_or(|opened| key <= opened))?;
        Some((span, steps[key].technique.band))
    });
    let hardest = opening.clone().map(|(_, band)| band).max();
    let hard = opening.filter(|&(_, band)| Some(band) == hardest);
    let first = hard.take(MOST_BREAK_INS);
    first.map(|(span, _)| span.clone()).collect()
}

/// What a chapter's sentences are made of.
#[derive(Default)]
struct Notes {
    /// What the steps before the key step look at, and those after it.
    before: Vec<String>,
    after: Vec<String>,
    key: Option<String>,
    /// The digits placed before the key step, and after it, as in "r1c2=3".
    early_digits: Vec<String>,
    digits: Vec<String>,
}

impl Notes {
    fn take(&mut self, step: &Step, is_key: bool, words: &Words) {
        if is_key {
            self.key = Some(key_sentence(step, words));
            self.early_digits = std::mem::take(&mut self.digits);
            let own = topic_of(step, words);
            self.before.retain(|topic| Some(topic) != own.as_ref());
            return;
        }
        if places(step) {
            self.digits.push(words.result_notation(&step.deduction));
        }
        if is_move(step) {
            let list = match self.key {
                None => &mut self.before,
                Some(_) => &mut self.after,
            };
            let source = topic_of(step, words);
            list.extend(source.filter(|source| !list.contains(source)));
        }
    }

    fn text(&self, is_last: bool) -> String {
        let digits = digit_list(&self.digits);
        let Some(key) = &self.key else {
            return match is_last {
                true => say!("Singles fill the grid."),
                false => say!("Singles give {digits}."),
            };
        };
        let (before, early) = (source_list(&self.before), digit_list(&self.early_digits));
        let preparation = match (before.is_empty(), early.is_empty()) {
            (true, true) => None,
            (true, false) => Some(say!("Singles give {early}.")),
            (false, true) => Some(say!("Look at {before}.")),
            (false, false) => Some(say!("Work through {before} to get {early}.")),
        };
        let after = source_list(&self.after);
        let outcome = match (after.is_empty(), digits.is_empty(), is_last) {
            (true, true, _) => None,
            (false, true, _) => Some(say!("Carry that into {after}.")),
            (true, false, false) => Some(say!("That gives {digits}.")),
            (true, false, true) => Some(say!("Singles finish the grid.")),
            (false, false, false) => Some(say!("With {after}, that gives {digits}.")),
            (false, false, true) => Some(say!("With {after}, that finishes the grid.")),
        };
        let sentences = preparation.into_iter().chain([key.clone()]).chain(outcome);
        sentences.collect::<Vec<_>>().join(" ")
    }
}

/// "the 20 cage at r1c4", "the total of column 7", "the 3s and 8s in box 4".
fn topic_of(step: &Step, words: &Words) -> Option<String> {
    let pattern = step.pattern(words.setting, words);
    let source = source_of(&pattern, words)?;
    let is_house = (pattern.houses.first()).is_some_and(|&house| words.house(house) == source);
    if is_house && pattern.sums().next().is_some() {
        return Some(say!("the total of {source}"));
    }
    if is_house && (1..=MOST_DIGITS_OF_A_TOPIC).contains(&pattern.digits.len()) {
        let digits = words.numbers(pattern.digits);
        let digits = Vec::from_iter(digits.map(|digit| say!("{digit}s")));
        return Some(say!("the {} in {source}", join_and(&digits)));
    }
    Some(source)
}

/// The step's own sentence, or a shorter one that leaves its reason to the step.
fn key_sentence(step: &Step, words: &Words) -> String {
    let length = |text: &str| text.split(' ').count();
    let (opening, because) = (step.opening(words), step.explain(words).because);
    if length(&opening) + length(&because) <= MOST_WORDS_OF_A_STEP {
        return say!("{opening}: {because}.");
    }
    let mut result = words.result(&step.deduction);
    if length(&result) > MOST_WORDS_OF_A_RESULT {
        let targets: CellSet = step.deduction.losses().map(|lost| lost.cell).collect();
        result = say!("Remove candidates from {} cells", number(targets.len()));
    }
    match topic_of(step, words) {
        Some(topic) => say!("{result}, starting from {topic}."),
        None => say!("{result}, by {}.", step.technique.name),
    }
}

fn source_list(sources: &[String]) -> String {
    shortened(sources, |count| say!("{count} more places"))
}

fn digit_list(digits: &[String]) -> String {
    shortened(digits, |count| say!("{count} more digits"))
}

fn shortened(items: &[String], rest: impl Fn(String) -> String) -> String {
    if items.len() <= MOST_LISTED + 1 {
        return join_and(items);
    }
    let rest = rest(number(items.len() - MOST_LISTED));
    join_and(items[..MOST_LISTED].iter().chain([&rest]))
}
