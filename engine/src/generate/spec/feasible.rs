//! Requests that can be seen to be impossible without trying them.

use super::ensure::ensure;
use super::{Amount, Kind, Outside, Spec, Target, Template};
use crate::grade::Parameters;
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{LineKind, Puzzle, Rule, Under};
use pencilmark_logic::{Band, Nature, TechniqueId};

const LOWEST_SE: f64 = 1.0;
const HIDDEN_SINGLE_SE: f64 = 1.5;
/// That of the hardest puzzles known.
const HIGHEST_SE: f64 = 11.9;

impl Spec {
    pub(super) fn check_feasible(&self) -> Result<(), Error> {
        check_techniques(&self.target)?;
        check_givens(self)?;
        check_se(self)?;
        for interval in [self.target.difficulty, self.target.minutes] {
            ensure!(
                interval.is_none_or(|interval| interval.holds_a_tenth()),
                "a card's difficulty and time are at least 0.1 and have one decimal"
            );
        }
        check_level(self)?;
        let mut clues = 0;
        for template in &self.templates {
            check_room(template, &self.frame)?;
            clues += template.least();
        }
        ensure!(
            self.target.most_clues.is_none_or(|most| clues <= most),
            "the templates need more clues than 'elements' allows"
        );
        Ok(())
    }

    /// The checks that wait for the search: one needs a budget, and a spec that fails the other can
    /// still draw clues for a review.
    pub(crate) fn check_before_search(&self, budget: &Budget) -> Result<(), Error> {
        check_swaps(self)?;
        self.check_techniques_apply(budget)
    }

    /// A technique needs the rules that it reads.
    fn check_techniques_apply(&self, budget: &Budget) -> Result<(), Error> {
        let wanted = self.target.contains.codes;
        // Where clues need so long a test, the route takes nets in place of all shorter ones.
        let is_outdone = |id: &TechniqueId| {
            id.band == Band::Extreme && id.tests_cases() && *id < TechniqueId::ForcingNets
        };
        if let Some(id) = wanted.iter().find(is_outdone) {
            ensure!(
                self.templates.is_empty(),
                "a puzzle with clues shows FNT in place of {}; ask for that",
                id.code
            );
        }
        if wanted.is_empty() || !self.templates.is_empty() || self.jigsaw.is_some() {
            return Ok(());
        }
        // The search meets the same error, and reports it in its own way.
        let Ok(model) = Model::new(&self.frame, budget) else {
            return Ok(());
        };
        for id in wanted.iter() {
            let applies = (id.applies)(&model);
            ensure!(
                applies,
                "{} ({}) does not apply to these rules",
                id.code,
                id.name
            );
        }
        Ok(())
    }
}

fn check_techniques(target: &Target) -> Result<(), Error> {
    let (listable, sufficient) = (target.listable(), target.sufficient());
    for id in target.contains.codes.iter() {
        ensure!(
            listable.contains(id),
            "'contains' asks for {} ({}), which the other targets rule out",
            id.code,
            id.band
        );
        let is_counted = id.nature != Nature::Single;
        ensure!(
            (target.contains.uses).is_none_or(|uses| is_counted && uses.max > 0),
            "no card lists {} with that number of uses",
            id.code
        );
    }
    ensure!(
        sufficient.iter().any(|id| id.nature == Nature::Single),
        "the targets allow no technique that places a digit; list the singles too"
    );
    let lowest = target.bands.first().unwrap_or(&Band::VeryEasy);
    let in_band = |id: TechniqueId| target.bands.contains(&id.band);
    let solves_with = target.ladder.map_or(listable, |ladder| ladder.solves_with);
    ensure!(
        (target.bands.is_empty() || listable.iter().any(in_band))
            && solves_with.iter().any(|id| id.band >= *lowest),
        "the targets allow no technique of the band"
    );
    ensure!(
        (target.ladder).is_none_or(|ladder| !(sufficient - ladder.fails_with).is_empty()),
        "the ladder's 'fails_with' holds every technique that may solve the puzzle"
    );
    Ok(())
}

fn check_level(spec: &Spec) -> Result<(), Error> {
    let parameters = (spec.options.parameters.as_ref()).unwrap_or(Parameters::in_use());
    if let (Some(level), Some(asked)) = (spec.target.level, spec.target.minutes) {
        ensure!(
            level.within(asked).holds_a_tenth() || parameters != Parameters::built_in(),
            "that level of this kind of puzzle takes {:.1} to {:.1} minutes",
            level.min,
            level.max
        );
    }
    Ok(())
}

fn check_se(spec: &Spec) -> Result<(), Error> {
    let Some(wanted) = spec.target.se else {
        return Ok(());
    };
    if !spec.is_plain_classic() {
        let message = "only a 9×9 classic has a Sudoku Explainer rating";
        return Err(Error::not_supported(message).under("se").under("where"));
    }
    ensure!(
        wanted.holds_a_tenth() && wanted.max >= LOWEST_SE && wanted.min <= HIGHEST_SE,
        "Sudoku Explainer's ratings run from {LOWEST_SE:.1} to {HIGHEST_SE} and have one decimal"
    );
    ensure!(
        spec.target.bands != [Band::VeryEasy] || wanted.min <= HIDDEN_SINGLE_SE,
        "Sudoku Explainer rates no Very Easy puzzle above {HIDDEN_SINGLE_SE}"
    );
    Ok(())
}

fn check_givens(spec: &Spec) -> Result<(), Error> {
    let (frame, most) = (&spec.frame, spec.givens.most());
    let digits = usize::from(frame.digits);
    let is_house = |rule: &Rule| rule.is_basic() || matches!(rule, Rule::Region(_));
    let has_grid = !frame.grids().is_empty();
    let shape = frame.classic_shape().filter(|_| spec.is_classic());
    // The first three were proved by exhaustive search. Elsewhere, two absent digits could swap.
    let fewest = match shape {
        Some(shape) if (shape.height, shape.width) == (3, 3) => 17,
        Some(_) if digits == 6 => 8,
        Some(_) if digits == 4 => 4,
        _ if has_grid && spec.templates.is_empty() && frame.rules().all(is_house) => digits - 1,
        _ => 0,
    };
    ensure!(
        most >= fewest,
        "this board needs at least {fewest} givens to have one solution"
    );
    let band = spec.target.lowest_band();
    let is_shidoku = shape.is_some_and(|shape| (shape.height, shape.width) == (2, 2));
    ensure!(
        !is_shidoku || band <= Band::Easy,
        "singles solve every 4×4 classic, so none is {band}"
    );
    // With three cells empty, one of them is the last of a row or a column.
    let givens = spec.givens.quotas[0].count.min.max(spec.givens.fixed.len());
    let is_nearly_full = frame.cells().count() < givens + 4
        && frame.grids().len() == 1
        && frame.cells().count() == digits * digits;
    ensure!(
        !is_nearly_full || band == Band::VeryEasy,
        "a grid with {givens} givens is Very Easy"
    );
    Ok(())
}

/// Some clues stay true when digits are exchanged throughout, so only a given can tell those apart.
fn check_swaps(spec: &Spec) -> Result<(), Error> {
    let is_house = |rule: &Rule| rule.is_basic() || matches!(rule, Rule::Region(_));
    if spec.givens.most() > 0 || spec.templates.is_empty() || !spec.frame.rules().all(is_house) {
        return Ok(());
    }
    let (kinds, highest) = (spec.templates.iter().map(|t| t.kind), spec.frame.digits);
    ensure!(
        !kinds
            .clone()
            .all(|kind| kind == Kind::Outside(Outside::Sandwich)),
        "sandwiches cannot tell 1 from {highest}, so allow one given or another kind of clue"
    );
    let reads_gaps = |kind| {
        matches!(
            kind,
            Kind::Line(LineKind::Whisper(_) | LineKind::Renban(_), _)
        )
    };
    ensure!(
        !kinds.clone().all(reads_gaps),
        "whispers and renbans cannot tell low digits from high ones, so allow one given or \
         another kind of clue"
    );
    Ok(())
}

fn check_room(template: &Template, frame: &Puzzle) -> Result<(), Error> {
    let (cells, side) = (template.area.len(), usize::from(frame.digits));
    let room = match template.kind {
        Kind::Cage(shape) => cells / shape.size.min,
        Kind::Arrow(path) => cells / (path.length.min + 1),
        Kind::Line(_, path) => cells / path.length.min,
        Kind::Edge(family) => {
            let digits = || 1..=frame.digits;
            let fits = |op: pencilmark_core::puzzle::PairOp| {
                digits().any(|a| digits().any(|b| a != b && op.holds(a, b)))
            };
            let can_occur = family.denied_edges().iter().any(|edge| fits(edge.op()));
            2 * cells * usize::from(can_occur)
        }
        Kind::Greater => 2 * cells,
        Kind::Fortress(_) => cells.div_ceil(2),
        Kind::Parity(None) => cells,
        Kind::Parity(Some(kind)) => {
            frame.board.area() * kind.allowed(frame.digit_set()).len() / side
        }
        Kind::Quadruple | Kind::Mathrax => cells / 4,
        Kind::Outside(Outside::Sandwich) => 2 * side,
        Kind::Outside(_) => 4 * side,
    };
    ensure!(
        template.least() <= room,
        "the board has room for at most {room} clues of '{}'",
        template.name
    );
    if let (Kind::Cage(shape), Amount::Tile) = (template.kind, template.amount) {
        let has_locked_cages = frame.rules().any(|rule| matches!(rule, Rule::Cage(_)));
        ensure!(
            has_locked_cages || room * shape.size.max >= cells,
            "cages of that size cannot tile {cells} cells"
        );
    }
    Ok(())
}
