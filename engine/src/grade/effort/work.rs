//! What a solve asks of a player, in counts that no parameter affects.

use super::moves::{Move, Moves};
use super::player::{Offer, Player, Totals};
use pencilmark_core::base::{OutOfTime, Rng};
use pencilmark_core::model::Model;
use pencilmark_logic::{Route, Solver, State, TechniqueId, TechniqueSet};

/// How many placements to simulate in all. A large board averages over its own parts, and so
/// needs fewer playouts than a small one.
const PLACEMENTS: usize = 400;
const MOST_PLAYOUTS: usize = 8;

/// One search for a single.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    pub empty: u32,
    pub offer: Offer,
}

#[derive(Clone, Debug)]
pub(in crate::grade) struct Work {
    pub cells: usize,
    pub digits: usize,
    pub blanks: usize,
    /// Whether the board has no rules but its houses.
    pub has_only_houses: bool,
    pub playouts: usize,
    /// Those of all playouts together.
    pub(super) looks: Vec<Look>,
    /// The route's other steps.
    pub(super) moves: Vec<Move>,
    /// How many good places there are to start: a clue of one combination counts 1, a clue of two
    /// counts a half, and so on. It is 0 if no move reads a clue.
    pub footholds: f64,
    /// The digits that a step on a clue places.
    pub direct_digits: usize,
}

impl Work {
    pub fn of(solver: &Solver, route: &Route) -> Result<Self, OutOfTime> {
        let mut moves = Moves::default();
        moves.add(&solver.setting, solver.start(), &route.steps)?;
        let model = solver.setting.model;
        let totals = Totals::of(model);
        Ok(Self::with_moves(
            model,
            &totals,
            solver.start(),
            route,
            moves,
        ))
    }

    /// `totals` are those that the player can see throughout.
    pub(super) fn with_moves(
        model: &Model,
        totals: &Totals,
        start: State,
        route: &Route,
        moves: Moves,
    ) -> Self {
        let blanks = start.empty_count();
        let playouts = PLACEMENTS.div_ceil(blanks.max(1)).clamp(2, MOST_PLAYOUTS);
        let last_cells =
            (route.steps.iter()).filter(|step| step.technique == TechniqueId::LastCell);
        let direct = (moves.list.iter()).filter(|step| step.places && step.reads_clues());
        Self {
            cells: model.topology.cells.len(),
            digits: start.size(),
            blanks,
            has_only_houses: model.constraints.is_empty() && model.hidden.is_empty(),
            playouts,
            looks: play(&Player::new(model, totals, &start), route, playouts),
            direct_digits: last_cells.count() + direct.count(),
            footholds: moves.footholds.unwrap_or_default(),
            moves: moves.list,
        }
    }
}

/// Fills the grid several times, taking the singles in different orders and the route's other
/// steps where the singles run out.
fn play(start: &Player, route: &Route, playouts: usize) -> Vec<Look> {
    let mut looks = Vec::with_capacity(playouts * start.empty as usize);
    let mut player = start.clone();
    let mut rng = Rng::new(0);
    let plain = TechniqueSet::plain_singles();
    let harder: Vec<_> = (route.steps.iter())
        .filter(|step| !plain.contains(step.technique))
        .collect();
    for _ in 0..playouts {
        player.restart(start);
        fill_singles(&mut player, &mut rng, &mut looks);
        for step in &harder {
            player.apply(&step.deduction);
            // The single that an elimination uncovers is seen at once.
            if step.deduction.placement.is_none()
                && let Some(single) = player.pick_single(&mut rng)
            {
                player.place(single);
            }
            fill_singles(&mut player, &mut rng, &mut looks);
        }
    }
    looks
}

fn fill_singles(player: &mut Player, rng: &mut Rng, looks: &mut Vec<Look>) {
    while let Some(single) = player.pick_single(rng) {
        looks.push(Look {
            empty: player.empty,
            offer: player.offer,
        });
        player.place(single);
    }
}
