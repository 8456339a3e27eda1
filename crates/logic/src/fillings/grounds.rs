//! Which houses and rules a conclusion drawn from a scene really rests on.

use std::rc::Rc;

use super::Scene;
use super::backtracking::{Assumption, Backtracker, MOST_DEAD_ENDS};
use super::layout::{Layout, MOST_VARIABLES, Variables, each};
use crate::candidate::Candidate;
use crate::memo::Footprint;
use crate::pattern::Pattern;
use crate::position::Position;
use crate::state::State;
use pencilmark_core::base::{CellSet, Digit, Digits};
use pencilmark_core::model::{HouseId, Model, Primitive};

/// With more sights than this, all are named without asking which can be spared.
const MOST_WEIGHED: usize = 48;

/// Variables that differ because they share a house, or two that some other rule keeps apart.
#[derive(Clone, Copy)]
struct Sight {
    house: Option<HouseId>,
    mask: Variables,
}

impl Footprint for Vec<Sight> {
    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

/// The opposite of a conclusion.
#[derive(Clone, Copy, Hash)]
enum Denial<'a> {
    Placing(Candidate),
    /// None of the cells holds the digit.
    Lacking(Digit, &'a CellSet),
}

impl Scene {
    /// How many dead ends show that `candidate`, in one of the scene's cells, is in no filling.
    /// `None` if it is in one, or if that takes too many.
    pub fn refutation(
        &self,
        position: &Position,
        candidate: Candidate,
        most_dead_ends: usize,
    ) -> Option<usize> {
        let layout = self.layout(position)?;
        let mut search = Backtracker::new(&layout, position.setting.model, position);
        match search.start() {
            true => search.refute(Denial::Placing(candidate).on(&layout), most_dead_ends),
            false => Some(1),
        }
    }

    /// Adds the scene's cells, rules and houses, and those houses and rules through which cells
    /// must see each other to rule out `lost`: candidates in no filling, or barred by all.
    pub fn draw(&self, lost: &[Candidate], state: &State, pattern: &mut Pattern) {
        let denials: Vec<Denial> = lost.iter().map(|&lost| Denial::Placing(lost)).collect();
        let whole = self.clone().with_cells(lost.iter().map(|lost| lost.cell));
        self.draw_refuting(&whole, &denials, state, pattern);
    }

    /// As [`Self::draw`], for the conclusion that one of `places` holds `digit`.
    pub fn draw_holding(
        &self,
        digit: Digit,
        places: &CellSet,
        state: &State,
        pattern: &mut Pattern,
    ) {
        self.draw_refuting(self, &[Denial::Lacking(digit, places)], state, pattern);
    }

    /// `whole` is this scene with the cells that the denials speak of.
    fn draw_refuting(
        &self,
        whole: &Self,
        denials: &[Denial],
        state: &State,
        pattern: &mut Pattern,
    ) {
        let model = pattern.model;
        pattern.add_cells(&self.cells);
        for &index in &self.constraints {
            pattern.add_rule(model.constraints[index].rule);
        }
        for &house in &self.houses {
            pattern.add_house(house);
        }
        if whole.cells.len() > MOST_VARIABLES {
            return pattern.add_all_sights(&whole.cells);
        }
        let weigh = || {
            let layout = Layout::new(&whole.cells, [whole], model);
            self.needed_sights(&layout, denials, model, state)
        };
        let key = (&self.cells, whole.stamp(state), denials);
        let sights = match &pattern.memo {
            Some(memo) => memo.recall(key, weigh),
            None => Rc::new(weigh()),
        };
        let all = Vec::from_iter(&whole.cells);
        for sight in sights.iter() {
            let mut cells = each(sight.mask).map(|variable| all[variable]);
            match (sight.house, cells.next(), cells.next()) {
                (Some(house), ..) => pattern.add_house(house),
                (None, Some(cell), Some(other)) => pattern.add_sight(cell, other),
                _ => {}
            }
        }
    }

    fn needed_sights(
        &self,
        layout: &Layout,
        denials: &[Denial],
        model: &Model,
        state: &State,
    ) -> Vec<Sight> {
        let own = layout.select(|cell| self.cells.contains(cell));
        let (stated, assumed) = self.own_sights(layout, model);
        let open = layout.select(|cell| state.value(cell).is_none());
        let is_within = |sight: &Sight, mask: &Variables| sight.mask & !mask == 0;
        let mut sights = sights(layout, own, open, model);
        sights.retain(|sight| !stated.iter().any(|mask| is_within(sight, mask)));
        let is_assumed = |sight: &Sight| assumed.iter().any(|line| line & open & !sight.mask == 0);
        let holds_with = |sights: &[Sight]| {
            let mut peers = vec![0; layout.cells.len()];
            let masks = sights.iter().map(|sight| sight.mask);
            for mask in masks.chain(stated.iter().copied()) {
                each(mask).for_each(|variable| peers[variable] |= mask & !(1 << variable));
            }
            let looser = layout.with_peers(peers, model);
            let mut search = Backtracker::new(&looser, model, state);
            let mut denials = denials.iter().map(|denial| denial.on(layout));
            !search.start()
                || denials.all(|denial| search.refute(denial, 2 * MOST_DEAD_ENDS).is_some())
        };
        if sights.is_empty() || sights.len() > MOST_WEIGHED {
            return sights;
        }
        let bare: Vec<Sight> = sights.iter().copied().filter(is_assumed).collect();
        if holds_with(&bare) {
            return bare;
        }
        for index in (0..sights.len()).rev() {
            let spared = sights.remove(index);
            if is_assumed(&spared) || !holds_with(&sights) {
                sights.insert(index, spared);
            }
        }
        sights
    }

    /// The groups that differ by the scene's own rules and houses, and the lines whose primitive
    /// takes for granted that their cells differ.
    fn own_sights(&self, layout: &Layout, model: &Model) -> (Vec<Variables>, Vec<Variables>) {
        let (mut stated, mut assumed) = (Vec::new(), Vec::new());
        for &house in &self.houses {
            stated.push(layout.select(|cell| model.topology.houses[house].set.contains(cell)));
        }
        for constraint in self
            .constraints
            .iter()
            .map(|&index| &model.constraints[index])
        {
            let mask = layout.select(|cell| constraint.cells.contains(&cell));
            match constraint.primitive {
                Primitive::Distinct | Primitive::Run => stated.push(mask),
                _ if constraint.traits.assumes_house => assumed.push(mask),
                _ => {}
            }
        }
        (stated, assumed)
    }
}

/// Every way that one of the `own` variables sees another, the widest first.
fn sights(layout: &Layout, own: Variables, open: Variables, model: &Model) -> Vec<Sight> {
    let topology = &model.topology;
    let memberships = each(own).flat_map(|variable| topology.memberships(layout.cells[variable]));
    let mut houses: Vec<HouseId> = memberships.map(|membership| membership.house).collect();
    houses.sort_unstable();
    houses.dedup();
    let shared = |house: HouseId| Sight {
        house: Some(house),
        mask: open & layout.select(|cell| topology.houses[house].set.contains(cell)),
    };
    let mut sights: Vec<Sight> = houses.into_iter().map(shared).collect();
    sights.retain(|sight| sight.mask.count_ones() > 1);
    sights.sort_by_key(|sight| std::cmp::Reverse(sight.mask.count_ones()));
    for variable in each(own & open) {
        for other in each(layout.peers[variable] & open) {
            let mask = 1 << variable | 1 << other;
            if sights.iter().all(|sight| mask & !sight.mask != 0) {
                sights.push(Sight { house: None, mask });
            }
        }
    }
    sights
}

impl Denial<'_> {
    fn on(self, layout: &Layout) -> Assumption {
        match self {
            Self::Placing(placed) => Assumption::Holds(layout.variable(placed.cell), placed.digit),
            Self::Lacking(digit, cells) => {
                let variables = layout.select(|cell| cells.contains(cell));
                Assumption::Lack(variables, Digits::only(digit))
            }
        }
    }
}
