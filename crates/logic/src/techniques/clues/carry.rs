//! Limits handed from cell to cell along ties.

use super::all_but;
use super::ties::{PairClue, Tie, Ties};
use super::wording::quoted_ties;
use crate::techniques::prelude::*;

/// A clue is swept at most so often in one step. A line that does not cross itself needs two.
const MOST_SWEEPS: usize = 10;
/// A step that is found again on a fuller board may grow to so many hops.
const FEW_HOPS: usize = 8;
/// So many hops are told whether they matter or not.
const SHORT_RUN: usize = 3;

/// One tie narrowing the cell that it leads to.
#[derive(Clone)]
pub(super) struct Hop {
    pub tie: Tie,
    /// What the cell that it leads from could hold by then.
    pub had: Digits,
    pub lost: Digits,
    pub left: Digits,
}

impl Hop {
    /// The hop of `tie` from a cell that holds one of `had` to one that could hold `before`.
    pub fn new(tie: &Tie, had: Digits, before: Digits) -> Self {
        let left = before & tie.partners(had);
        Self {
            tie: tie.clone(),
            had,
            lost: before - left,
            left,
        }
    }

    /// The hop of `tie` on the board as it stands, if it removes anything.
    pub fn on_board(state: &State, tie: &Tie) -> Option<Self> {
        let (had, before) = (state.options(tie.from), state.candidates(tie.to));
        let is_idle = before.is_empty() || before.is_subset(tie.partners(had));
        (!is_idle).then(|| Self::new(tie, had, before))
    }

    /// Whether a digit is lost only because it cannot be in both cells.
    pub fn leans_on_sight(&self) -> bool {
        self.tie.bars_twin(self.lost & self.had)
    }

    pub fn draw(&self, pattern: &mut Pattern) {
        self.tie.draw_with_sight(self.leans_on_sight(), pattern);
    }

    /// "r1c1 is at least 3, so r1c2 is at least 4", "r1c1 is 2 or 4, so r1c2 is 1, 2 or 8".
    pub fn told(&self, words: &Words) -> String {
        let (from, to) = (words.cell(self.tie.from), words.cell(self.tie.to));
        let (had, lost) = (words.digits_or(self.had), words.digits_or(self.lost));
        let needed = self.tie.needs(self.lost);
        let is_told_by_losses = !self.lost.is_empty() && self.had.len() > 1;
        let told = if let Some(bounds) = self.told_as_bounds(words, &from, &to) {
            bounds
        } else if is_told_by_losses && needed.is_empty() {
            say!("{lost} in {to} would have no partner")
        } else if is_told_by_losses && needed.len() < self.had.len() {
            let needed = words.digits_or(needed);
            say!("{from} cannot be {needed}, so {to} is not {lost}")
        } else if (1..self.left.len()).contains(&self.lost.len()) {
            say!("{from} is {had}, so {to} is not {lost}")
        } else if self.left == self.tie.partners(self.had) {
            say!("{from} is {had}, so {to} is {}", words.digits_or(self.left))
        } else {
            let before = words.digit_list(self.left | self.lost);
            say!(
                "{from} is {had}, so {to} {{{before}}} is {}",
                words.digits_or(self.left)
            )
        };
        if self.leans_on_sight() {
            return match words.unusual_sight(self.tie.from, self.tie.to) {
                Some(rule) => say!("{told} (they differ, by {rule})"),
                None => say!("{told} (they must differ)"),
            };
        }
        told
    }

    fn told_as_bounds(&self, words: &Words, from: &str, to: &str) -> Option<String> {
        let (is_least, next) = self.bound()?;
        let (lowest, highest) = (self.had.lowest()?, self.had.highest()?);
        let [lowest, highest, next] = [lowest, highest, next].map(|digit| words.digit(digit));
        Some(match (is_least, lowest == highest) {
            (true, true) => say!("{from} is {lowest}, so {to} is at least {next}"),
            (true, false) => say!("{from} is at least {lowest}, so {to} is at least {next}"),
            (false, true) => say!("{from} is {highest}, so {to} is at most {next}"),
            (false, false) => say!("{from} is at most {highest}, so {to} is at most {next}"),
        })
    }

    /// Across an inequality: whether it sets a least digit and not a greatest, and which.
    fn bound(&self) -> Option<(bool, Digit)> {
        let partners = Some(self.tie.partners(self.had)).filter(|_| self.tie.is_order())?;
        Some(match self.lost.lowest()? < partners.lowest()? {
            true => (true, partners.lowest()?),
            false => (false, partners.highest()?),
        })
    }

    /// Whether it hands on the bound that `before` has set.
    fn continues(&self, before: &Self) -> bool {
        let bounds = self.bound().zip(before.bound());
        self.tie.from == before.tie.to && bounds.is_some_and(|(own, other)| own.0 == other.0)
    }

    /// Whether it says of another cell what `before` says.
    fn repeats(&self, before: &Self) -> bool {
        let is_plain = |hop: &Self| !hop.tie.is_order() && !hop.leans_on_sight();
        let allowed = |hop: &Self| (hop.tie.from, hop.had, hop.tie.partners(hop.had));
        is_plain(self) && is_plain(before) && allowed(self) == allowed(before)
    }
}

/// Narrows `limits`, which has a set for every position, until each digit has its partners.
pub(super) fn sweep(clue: &PairClue, limits: &mut [Digits]) -> Vec<Hop> {
    let mut hops = Vec::new();
    for _ in 0..MOST_SWEEPS {
        let known = hops.len();
        for tie in &clue.ties {
            if !limits[tie.to].is_subset(tie.partners(limits[tie.from])) {
                let hop = Hop::new(tie, limits[tie.from], limits[tie.to]);
                limits[tie.to] = hop.left;
                hops.push(hop);
            }
        }
        if hops.len() == known {
            break;
        }
    }
    hops
}

/// All that a player reads from one clue, or from around one cell, at a glance.
pub(super) struct Carried(pub Vec<Hop>);

impl Carried {
    pub fn along(state: &State, clue: &PairClue) -> Option<Self> {
        (clue.ties.iter()).find_map(|tie| Hop::on_board(state, tie))?;
        let positions = state.topology.board.positions();
        let mut limits: Vec<Digits> = positions.map(|cell| state.options(cell)).collect();
        Some(Self(sweep(clue, &mut limits)))
    }

    /// Whether it all comes from one pair of cells.
    pub fn is_one_pair(&self) -> bool {
        let pair = |hop: &Hop| hop.tie.constraint;
        self.0.iter().all(|hop| pair(hop) == pair(&self.0[0]))
    }

    pub fn deduction(self, state: &State) -> Option<Deduction> {
        let losses = |hop: &Hop| all_but(state, hop.tie.to, hop.left);
        let eliminations: Vec<Candidate> = self.0.iter().flat_map(losses).collect();
        Deduction::eliminating(eliminations, || self)
    }

    fn quoted(&self, words: &Words) -> String {
        quoted_ties(words, self.0.iter().map(|hop| &hop.tie))
    }

    /// The hops that remove one of the step's candidates, or prepare one that does.
    fn needed(&self, deduction: &Deduction) -> Vec<&Hop> {
        let (mut needed, mut sources) = (Vec::new(), CellSet::new());
        for hop in self.0.iter().rev() {
            let mut lost = Candidate::all_in(hop.tie.to, hop.lost);
            if sources.contains(hop.tie.to)
                || lost.any(|lost| deduction.eliminations.contains(&lost))
            {
                sources.insert(hop.tie.from);
                needed.insert(0, hop);
            }
        }
        needed
    }

    fn because(&self, words: &Words) -> String {
        let first = &self.0[0];
        let rule = self.quoted(words);
        if self.0.len() == 1 {
            return say!("by {}, {}", first.tie.quoted(words), first.told(words));
        }
        if self.0.iter().all(|hop| hop.tie.from == first.tie.from) {
            return say!(
                "by {rule}, they cannot go with {}",
                words.marked(first.tie.from)
            );
        }
        match self.is_one_pair() {
            true => say!("they have no partner across {}", first.tie.quoted(words)),
            false => say!("limits carry from cell to cell along {rule}"),
        }
    }
}

impl Finding for Carried {
    fn is_told_by_loss(&self) -> bool {
        self.0.len() > SHORT_RUN
    }

    fn premises(&self, _: &State) -> Option<Premises> {
        Some(Premises::cells(
            self.0.iter().flat_map(|hop| [hop.tie.from, hop.tie.to]),
        ))
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        let first = &self.0[0].tie;
        if !first.is_drawn {
            let hops = self
                .0
                .iter()
                .filter_map(|hop| Hop::on_board(position, &hop.tie));
            return Self(hops.collect()).deduction(position);
        }
        let ties = Ties::of(position.setting);
        let is_own = |clue: &&PairClue| {
            clue.ties
                .iter()
                .any(|tie| tie.constraint == first.constraint)
        };
        let carried = Self::along(position, ties.clues.iter().find(is_own)?)?;
        (carried.0.len() <= self.0.len().max(FEW_HOPS)).then(|| carried.deduction(position))?
    }

    fn draw(&self, deduction: &Deduction, _: &State, pattern: &mut Pattern) {
        for hop in &self.0 {
            hop.draw(pattern);
        }
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let rule = self.0[0].tie.rule(words.setting.model);
        let cells = self.0.iter().flat_map(|hop| [hop.tie.from, hop.tie.to]);
        let hops = self.needed(deduction);
        let runs = hops.chunk_by(|a, b| b.continues(a) || b.repeats(a));
        let told: Vec<String> = runs.map(|run| told_together(run, words)).collect();
        Prose {
            notation: say!("{} on {}", words.rule_kind(rule), words.packed(cells)),
            because: self.because(words),
            lesson: say!("By {}, {}.", self.quoted(words), told.join("; ")),
        }
    }
}

/// Hops that continue or repeat the one before.
fn told_together(run: &[&Hop], words: &Words) -> String {
    let first = run[0];
    if run.get(1).is_some_and(|second| second.repeats(first)) {
        let lost = words.digits_or(run.iter().map(|hop| hop.lost).collect());
        let (from, cells) = (
            words.cell(first.tie.from),
            words.cells(run.iter().map(|hop| hop.tie.to)),
        );
        return say!(
            "{from} is {}, so {cells} cannot be {lost}",
            words.digits_or(first.had)
        );
    }
    let onward = run[1..].iter().map(|hop| match hop.bound() {
        Some((true, least)) => say!("{} at least {}", words.cell(hop.tie.to), words.digit(least)),
        Some((false, most)) => say!("{} at most {}", words.cell(hop.tie.to), words.digit(most)),
        None => hop.told(words),
    });
    join_and([first.told(words)].into_iter().chain(onward))
}
