//! The shape of each step that is more than a plain single or the last cell of a clue.

use std::collections::BTreeMap;

use pencilmark_core::base::OutOfTime;
use pencilmark_logic::{
    Band, Position, Setting, State, Step, TechniqueId, TechniqueSet, combination_counts,
};

/// What a player has to write in the grid before a step can be seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Notes {
    None,
    /// Marks on the few cells that a digit or two can take.
    Some,
    /// Every candidate.
    All,
}

/// How many things of each sort a step rests on, and where it comes in the solve.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    /// Those of its cells that are empty.
    pub cells: usize,
    pub digits: usize,
    pub houses: usize,
    pub rules: usize,
    pub links: usize,
    pub addends: usize,
    pub cases: usize,
    pub notes: Notes,
    pub band: Band,
    pub places: bool,
    /// The empty cells of the whole board.
    pub empty: usize,
    /// How often its technique has been used, this time included.
    pub uses: usize,
}

/// The moves of a solve, which may come in several rounds.
#[derive(Default)]
pub struct Moves {
    pub(super) list: Vec<Move>,
    /// As in `Work`. They are those of the first round that reads a clue.
    pub(super) footholds: Option<f64>,
    uses: BTreeMap<TechniqueId, usize>,
}

impl Moves {
    pub fn add(
        &mut self,
        setting: &Setting,
        start: State,
        steps: &[Step],
    ) -> Result<(), OutOfTime> {
        let mut state = start.clone();
        let singles = TechniqueSet::plain_singles().with(TechniqueId::LastCell);
        let is_move = |step: &Step| !singles.contains(step.technique);
        let last = steps.iter().rposition(is_move);
        for step in &steps[..last.map_or(0, |last| last + 1)] {
            if is_move(step) {
                setting.budget.check()?;
                let uses = self.uses.entry(step.technique).or_insert(0);
                *uses += 1;
                self.list.push(Move::of(step, *uses, setting, &state));
            }
            step.deduction.apply(&mut state);
        }
        if self.footholds.is_none() && self.list.iter().any(Move::reads_clues) {
            let counts = combination_counts(&Position::new(&start, setting))?;
            let worth = |count: usize| 1.0 / count.max(1) as f64;
            self.footholds = Some(counts.into_iter().map(worth).sum());
        }
        Ok(())
    }
}

impl Move {
    pub fn reads_clues(&self) -> bool {
        self.rules > 0
    }

    fn of(step: &Step, uses: usize, setting: &Setting, state: &State) -> Self {
        let pattern = step.pattern(setting, state);
        let band = step.technique.band;
        let notes = if pattern.digits.len() < 2 {
            Notes::None
        } else if band >= Band::Medium && step.deduction.placement.is_none() {
            Notes::All
        } else if band >= Band::Easy {
            Notes::Some
        } else {
            Notes::None
        };
        let cells = pattern.cells.iter();
        Self {
            cells: cells.filter(|&cell| state.value(cell).is_none()).count(),
            digits: pattern.digits.len(),
            houses: pattern.houses.len(),
            rules: pattern.rules.len(),
            links: pattern.links.len(),
            addends: pattern.addends.len(),
            cases: step.deduction.finding.cases().max(1),
            notes,
            band,
            places: step.deduction.placement.is_some(),
            empty: state.empty_count(),
            uses,
        }
    }
}
