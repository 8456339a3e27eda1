//! A measure of how hard a draft is, for a small part of the cost of solving it by logic.

use super::spec::Spec;
use super::verdict::{Miss, Pull, Reason};
use pencilmark_core::base::{Budget, Digit, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::Band;
use pencilmark_search::{Goal, Solver, classic};

/// By band: few drafts that resist less reach it.
const CLASSIC_BARS: [usize; 7] = [0, 0, 1, 1, 1, 1, 200];
const KILLER_BARS: [usize; 7] = [0, 0, 0, 1, 2, 8, 60];

/// Any draft that falls short of the bar is further off than one that logic found too easy.
const FAR: usize = 1 << 20;

/// Keeps the drafts that are unlikely to be hard enough from the judge.
pub(super) struct Gauge {
    /// The least resistance that is worth judging.
    bar: usize,
    /// Whether the band is so rare that the climb follows the resistance, not the route.
    leads: bool,
    is_classic: bool,
}

impl Gauge {
    /// `None` where it cannot help: it knows 9×9 classics, and 9×9 killers without givens. The bar is
    /// halved in each round, since the rest of a request may put it out of reach.
    pub fn new(spec: &Spec, round: usize) -> Option<Self> {
        let (target, is_classic) = (&spec.target, spec.is_plain_classic());
        // A killer's level is seldom reached below its highest band.
        let of_level = target
            .level
            .filter(|_| !is_classic)
            .and(target.bands.last());
        let band = of_level.copied().unwrap_or(target.lowest_band());
        let bar = match band {
            _ if is_classic => CLASSIC_BARS[band.index()],
            _ if spec.is_bare_killer() && spec.frame.digits == 9 => KILLER_BARS[band.index()],
            _ => 0,
        };
        (bar > 0).then(|| Self {
            bar: (bar >> round.min(16)).max(1),
            leads: band == Band::Extreme,
            is_classic,
        })
    }

    /// The guesses that a search needs.
    pub fn resistance(
        &self,
        puzzle: &Puzzle,
        solution: &[Digit],
        budget: &Budget,
    ) -> Result<usize, Error> {
        if self.is_classic {
            return Ok(self.of_classic(&puzzle.givens, solution, budget));
        }
        let model = Model::new(puzzle, budget)?;
        let solver = Solver::new(&model, budget).map_err(|_| Error::undecided(budget))?;
        Ok(solver
            .run(&model.start(), Goal::solutions(2), budget)
            .guesses as usize)
    }

    /// None are needed if singles and intersections suffice. One search is a matter of luck, so a
    /// gauge that leads adds one for each empty cell, filled.
    fn of_classic(&self, givens: &[Digit], solution: &[Digit], budget: &Budget) -> usize {
        let guesses = |givens: &[Digit; 81]| classic::from_givens(givens, 2, budget).guesses;
        let givens = std::array::from_fn(|cell| givens[cell]);
        let mut total = guesses(&givens);
        if self.leads && total > 0 {
            for cell in (0..givens.len()).filter(|&cell| givens[cell] == 0) {
                let mut helped = givens;
                helped[cell] = solution[cell];
                total += guesses(&helped);
            }
        }
        total as usize
    }

    pub fn leads(&self) -> bool {
        self.leads
    }

    pub fn admit(&self, resistance: usize) -> Result<(), Miss> {
        match resistance < self.bar {
            true => Err(too_easy(resistance)),
            false => Ok(()),
        }
    }

    /// Takes in the judge's miss. Where the gauge leads and the draft was too easy after all,
    /// only one that resists more is judged next.
    pub fn learn(&mut self, resistance: usize, miss: Miss) -> Miss {
        if !self.leads || miss.reason != Reason::TooEasy {
            return miss;
        }
        self.bar = resistance + 1;
        too_easy(resistance)
    }
}

fn too_easy(resistance: usize) -> Miss {
    let distance = 2 * FAR - resistance.min(FAR);
    Miss::new(Reason::TooEasy, distance, Pull::Harder)
}
