//! Turns the proposals of the linear program into arguments that a player can follow.

use std::cmp::Reverse;

use super::argument::{Argument, Sketch};
use super::measure::Measure;
use super::relaxation::{Proposal, Relaxation};
use crate::bounds::linear::LARGEST_ARGUMENT;
use crate::techniques::prelude::*;

/// The share of its range that each cell and clue must keep clear at both ends, and the tolerance
/// for each house that is used. For a count, they are so small that only an exact fit conflicts.
const SQUEEZE_OF_A_TOTAL: (f64, f64) = (0.12, 0.05);
const SQUEEZE_OF_A_COUNT: (f64, f64) = (0.03, 0.003);
/// A cell that stays near one end even so is unlikely to reach the other.
const SQUEEZE_TO_THE_MIDDLE: (f64, f64) = (0.3, 0.05);
/// How many tight spots that rule nothing out are passed over.
const MOST_SQUEEZES: usize = 3;
/// How many ends of cells are tried one at a time.
const MOST_ENDS: usize = 32;
/// How many of the best proposals for one conflict are checked.
const MOST_CHECKED: usize = 3;

pub(super) struct Search<'a> {
    position: &'a Position<'a>,
    measure: Measure,
    relaxation: Relaxation<'a>,
}

impl<'a> Search<'a> {
    pub fn new(position: &'a Position<'a>, measure: Measure) -> Option<Self> {
        Some(Self {
            position,
            measure,
            relaxation: Relaxation::new(position, measure)?,
        })
    }

    /// The argument with the least to spare for its size, which is usually the setter's.
    pub fn tightest(mut self) -> Option<Argument> {
        let (share, tolerance) = match self.measure {
            Measure::Total => SQUEEZE_OF_A_TOTAL,
            Measure::Count(_) => SQUEEZE_OF_A_COUNT,
        };
        let mut spared = Vec::new();
        for _ in 0..MOST_SQUEEZES {
            let proposals = self.relaxation.squeeze(share, tolerance, &spared);
            spared.extend(&proposals.first()?.rows);
            if let Some(argument) = self.check(&proposals) {
                return Some(argument);
            }
        }
        None
    }

    /// An argument that keeps one cell from its lowest or its highest candidate.
    pub fn cell_by_cell(mut self) -> Option<Argument> {
        let tolerance = 1.0 / LARGEST_ARGUMENT as f64;
        self.relaxation
            .squeeze(SQUEEZE_TO_THE_MIDDLE.0, SQUEEZE_TO_THE_MIDDLE.1, &[]);
        let ends = self.relaxation.doubtful_ends().into_iter().take(MOST_ENDS);
        let found = ends.filter_map(|end| {
            let proposals = self.relaxation.refute(end, tolerance);
            self.check(&proposals)
        });
        best(found.take(MOST_CHECKED))
    }

    fn check(&self, proposals: &[Proposal]) -> Option<Argument> {
        let sketches = proposals.iter().take(MOST_CHECKED).flat_map(Sketch::of);
        let mut checked =
            sketches.filter_map(|it| Argument::check(self.position, self.measure, it));
        checked.next()
    }
}

/// The one that rules out most for its size.
pub(super) fn best(arguments: impl Iterator<Item = Argument>) -> Option<Argument> {
    arguments.min_by_key(|argument| Reverse(100 * argument.lost.len() / (2 + argument.size())))
}
