//! What a clue is turned into rules against.

use crate::links::figure::{Clue, Figure, Shape};
use pencilmark_core::base::{Cell, CellSet, Error};
use pencilmark_core::puzzle::{Puzzle, Rule, RuleEntry};

pub struct Context {
    /// With only the rules that others take for granted: houses, regions, shading and values.
    pub puzzle: Puzzle,
    pub boxes: Vec<Vec<Cell>>,
    /// The cells with a circle, square or diamond, which may be the ends of a line.
    pub markers: CellSet,
}

impl Context {
    pub fn new<'a>(puzzle: &Puzzle, clues: impl Iterator<Item = &'a Clue>) -> Self {
        let mut bare = Puzzle::blank(puzzle.board, puzzle.digits);
        bare.numbering.clone_from(&puzzle.numbering);
        bare.gaps.clone_from(&puzzle.gaps);
        bare.hidden.clone_from(&puzzle.hidden);
        let is_groundwork = |entry: &&RuleEntry| {
            entry.rule.is_basic()
                || matches!(
                    entry.rule,
                    Rule::Chaos(_) | Rule::YinYang(_) | Rule::Values(_)
                )
        };
        bare.rules
            .extend(puzzle.rules.iter().filter(is_groundwork).cloned());
        let markers = clues.filter(|clue| is_marker(clue));
        Self {
            boxes: bare.boxes(),
            puzzle: bare,
            markers: markers.flat_map(|clue| clue.figure.cells()).collect(),
        }
    }

    /// Whether a solution's digits are all that there is to find.
    pub fn is_plain(&self) -> bool {
        self.puzzle.hidden.is_empty() && self.puzzle.rules().all(Rule::is_basic)
    }

    pub fn has_chaos(&self) -> bool {
        self.puzzle
            .rules()
            .any(|rule| matches!(rule, Rule::Chaos(_)))
    }

    pub fn has_values(&self) -> bool {
        self.puzzle
            .rules()
            .any(|rule| matches!(rule, Rule::Values(_)))
    }

    /// The checks of a document, which also catch a clue that no rule can hold, such as a line
    /// that jumps.
    pub fn checked(&self, rules: Vec<RuleEntry>) -> Result<Vec<RuleEntry>, Error> {
        let mut probe = self.puzzle.clone();
        probe.rules.extend(rules);
        probe.validate().map_err(|error| {
            // The rule's index means nothing to the link's reader.
            let message = error.to_string();
            Error::format(
                message
                    .split_once("): ")
                    .map_or(&*message, |(_, cause)| cause),
            )
        })?;
        Ok(probe.rules.split_off(self.puzzle.rules.len()))
    }
}

pub fn is_marker(clue: &Clue) -> bool {
    let is_shape = matches!(clue.figure, Figure::Marked(shape, _) if shape != Shape::Shading);
    is_shape && clue.typed.is_empty()
}
