//! Limits handed from cell to cell along ties.

use super::all_but;
use super::ties::{PairClue, Tie, is_range_line};
use crate::logic::techniques::prelude::*;
use crate::model::Source;

/// A clue is swept at most so often in one step. A line that does not cross itself needs two.
const MOST_SWEEPS: usize = 4;
/// A lesson spells out no more hops than this.
const MOST_TOLD: usize = 8;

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

    /// "r1c1 is at least 3, so r1c2 is at least 4", "r1c1 is 2 or 4, so r1c2 is 1, 2 or 8".
    pub fn told(&self, words: &Words) -> String {
        let (from, to) = (words.cell(self.tie.from), words.cell(self.tie.to));
        let partners = self.tie.partners(self.had);
        let is_ordered = is_range_line(self.tie.source) && self.tie.source != Source::Whisper;
        let bounds = if self.lost.lowest() < partners.lowest() {
            ("at least ", self.had.lowest(), partners.lowest())
        } else {
            ("at most ", self.had.highest(), partners.highest())
        };
        let had = state_of(words, self.had);
        match bounds {
            (bound, Some(limit), Some(next)) if is_ordered && !self.lost.is_empty() => {
                let own = if self.had.len() == 1 { "" } else { bound };
                format!("{from} is {own}{limit}, so {to} is {bound}{next}")
            }
            _ if self.lost.len() < self.left.len() && !self.lost.is_empty() => {
                format!(
                    "{from} {had}, so {to} is not {}",
                    words.digits_or(self.lost)
                )
            }
            _ => format!("{from} {had}, so {to} {}", state_of(words, self.left)),
        }
    }
}

fn state_of(words: &Words, digits: Digits) -> String {
    match digits == words.topology.all_digits() {
        true => "may be any digit".to_string(),
        false => format!("is {}", words.digits_or(digits)),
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

    fn because(&self, words: &Words) -> String {
        let first = &self.0[0];
        let rule = words.quoted_rule(first.tie.rule(words.setting.model));
        if self.0.len() == 1 {
            return format!("by {}, {}", first.tie.quoted(words), first.told(words));
        }
        if self.0.iter().all(|hop| hop.tie.from == first.tie.from) {
            return format!(
                "by {rule}, they cannot go with {}",
                words.marked(first.tie.from)
            );
        }
        match self.is_one_pair() {
            true => format!("they have no partner across {}", first.tie.quoted(words)),
            false => format!("each cell of {rule} limits the cells that it is tied to"),
        }
    }
}

impl Finding for Carried {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        for hop in &self.0 {
            hop.tie.draw(state, pattern);
        }
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let rule = self.0[0].tie.rule(words.setting.model);
        let cells = self.0.iter().flat_map(|hop| [hop.tie.from, hop.tie.to]);
        let mut lesson = format!("Read {}.", words.quoted_rule(rule));
        if let Some(hop) = self.0.iter().find(|hop| hop.tie.leans_on_sight(words)) {
            let (from, to) = (hop.tie.from, hop.tie.to);
            let (cells, why) = (words.cells([from, to]), words.separator(from, to));
            lesson += &format!(" {cells} also differ, because of {why}.");
        }
        for hop in self.0.iter().take(MOST_TOLD) {
            lesson += &format!(" {}.", hop.told(words));
        }
        if self.0.len() > MOST_TOLD {
            lesson += " The other cells follow in the same way.";
        }
        Prose {
            notation: format!("{} on {}", words.rule_kind(rule), words.packed(cells)),
            because: self.because(words),
            lesson,
        }
    }
}
