//! Small changes to a draft, in the direction that its miss points.

use super::begin::Planting;
use super::{Halt, Workshop};
use crate::generate::clues::Grain;
use crate::generate::draft::{Clue, Draft};
use crate::generate::spec::{Amount, Kind, Span};
use crate::generate::verdict::{Miss, Pull, Reason};
use pencilmark_core::base::{Cell, CellSet, Digits};
use pencilmark_core::puzzle::Step;
use pencilmark_logic::Band;

/// The work for a solution that keeps nearly all of the givens.
const REDRAW_WORK: u64 = 1_000_000;

/// How often a near miss only gains or loses a given or two.
const NUDGE_PERCENT: usize = 40;

/// To give one empty cell in this many takes about one percent off the time.
const EASING_DIVISOR: usize = 250;

/// How often givens are swapped for others, in place of a new solution or other clues.
const SWAP_PERCENT: usize = 40;
const SWAP_PERCENT_WITH_CLUES: usize = 30;

/// How often a tiling that must get harder has two cages joined, in place of being cut again.
const JOIN_PERCENT: usize = 70;

impl Workshop<'_> {
    pub fn vary(&mut self, draft: &mut Draft, miss: &Miss) -> Result<(), Halt> {
        // Whatever is added from here on is the last to be removed, so something else makes way.
        self.rng.shuffle(&mut draft.orbits);
        self.rng.shuffle(&mut draft.clues);
        let is_solvable = miss.reason > Reason::TooHard;
        self.has_solved = is_solvable;
        let stride = self.stride(draft, miss);
        let is_far = stride > 1;
        let eases = match miss.pull {
            Pull::Easier => is_far || self.chance(80),
            Pull::Either => self.chance(40),
            Pull::Harder => false,
        };
        if eases && is_solvable && self.ease(draft, miss) {
            return Ok(());
        }
        if is_far && draft.is_eased && miss.pull == Pull::Harder {
            let most = Span::new(stride.div_ceil(2), stride).draw(self.rng);
            return self.thin(draft, most);
        }
        // A full carving would throw away the givens that were added to come this near.
        if miss.reason > Reason::Contains && !draft.orbits.is_empty() && self.chance(NUDGE_PERCENT)
        {
            if self.chance(50) {
                self.add_givens(draft, 1);
            }
            let most = 1 + self.rng.below(2);
            return self.thin(draft, most);
        }
        let has_givens_to_add = draft.orbits.len() < self.spec.givens.orbits.len();
        if self.spec.templates.is_empty() {
            if has_givens_to_add && is_solvable && self.chance(SWAP_PERCENT) {
                self.add_givens(draft, 3);
            } else {
                self.redraw_solution(draft)?;
            }
        } else if has_givens_to_add && is_solvable && self.chance(SWAP_PERCENT_WITH_CLUES) {
            self.add_givens(draft, 2);
        } else {
            self.change_clues(draft, miss)?;
        }
        let keeps_enough = miss.reason == Reason::TooFewGivens || self.chance(30);
        self.settle(draft, keeps_enough)
    }

    /// About how many orbits of givens lie between the draft and what it missed.
    fn stride(&self, draft: &Draft, miss: &Miss) -> usize {
        let largest_orbit = self.spec.givens.orbits.first().map_or(1, Vec::len);
        let distance = miss.distance.unsigned_abs() as usize;
        let givens = match miss.reason {
            Reason::TooFewGivens => distance,
            Reason::UnneededClues => draft.chosen_cells(self.spec).count() / 10,
            Reason::Difficulty | Reason::Time => {
                draft.empty_cells(self.spec).len() * distance.min(100) / EASING_DIVISOR
            }
            _ => 0,
        };
        givens.div_ceil(largest_orbit)
    }

    /// Adds givens, or a clue, and takes nothing away. False if there is no room for either.
    fn ease(&mut self, draft: &mut Draft, miss: &Miss) -> bool {
        let (spec, before) = (self.spec, draft.orbits.len());
        let empty = draft.empty_cells(spec);
        let focus = if miss.focus.is_empty() {
            &empty
        } else {
            &miss.focus
        };
        let most = self.stride(draft, miss).max(1 + empty.len() / 40);
        for _ in 0..=self.rng.below(most) {
            if !self.add_given(draft, focus) {
                break;
            }
            let empty = draft.empty_cells(spec);
            let idles = miss.reason != Reason::TooFewGivens
                && draft.clues.iter().any(|clue| clue.is_idle(spec, &empty));
            if idles || spec.givens.excess(&draft.givens(spec)) > 0 {
                draft.orbits.pop();
            }
        }
        draft.is_eased |= draft.orbits.len() > before;
        let template = self.rng.below(spec.templates.len());
        let may_add_clue = !spec.templates.is_empty() && miss.reason != Reason::TooFewGivens;
        draft.orbits.len() > before || (may_add_clue && self.add_clue(draft, template, &empty))
    }

    fn add_givens(&mut self, draft: &mut Draft, most: usize) {
        let empty = draft.empty_cells(self.spec);
        for _ in 0..=self.rng.below(most) {
            self.add_given(draft, &empty);
        }
    }

    /// Lets go of a few givens and finds another solution for the rest. This reaches the puzzles
    /// with few givens, or a set pattern, that no one solution holds.
    fn redraw_solution(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        let (spec, loosened) = (self.spec, 1 + self.rng.below(2));
        let is_masked = |cell: &Cell| spec.frame.givens[*cell] == 0;
        let mut masked = Vec::from_iter(spec.givens.fixed.iter().copied().filter(is_masked));
        self.rng.shuffle(&mut masked);
        if masked.len() > self.rng.below(masked.len() + draft.orbits.len()) {
            masked.truncate(loosened + self.rng.below(2));
        } else {
            masked.clear();
            (draft.orbits).truncate(draft.orbits.len().saturating_sub(loosened));
        }
        let mut kept = draft.givens(spec);
        masked.iter().for_each(|&cell| kept[cell] = 0);
        let changed = masked.first().map(|&cell| (cell, draft.solution[cell]));
        let mut outcome = self.solve_afresh(draft, REDRAW_WORK, |start| {
            for (options, &digit) in start.iter_mut().zip(&kept).filter(|entry| *entry.1 != 0) {
                *options &= Digits::only(digit);
            }
            if let Some((cell, digit)) = changed {
                start[cell] -= Digits::only(digit);
            }
        })?;
        match outcome.solutions.pop() {
            Some(solution) => draft.solution = solution,
            None if changed.is_some() => {
                return Err(Miss::new(Reason::NoGrid, 0, Pull::Either).into());
            }
            None => {}
        }
        Ok(())
    }

    fn change_clues(&mut self, draft: &mut Draft, miss: &Miss) -> Result<(), Halt> {
        let focus = match miss.reason {
            Reason::TooManyGivens => draft.chosen_cells(self.spec).collect(),
            _ if !miss.focus.is_empty() && self.chance(80) => miss.focus.clone(),
            _ => draft.empty_cells(self.spec),
        };
        let wants_stronger = miss.pull == Pull::Easier || miss.reason == Reason::TooManyGivens;
        let template = self.rng.below(self.spec.templates.len());
        match self.spec.templates[template].amount {
            Amount::Tile
                if self.wants_joining(miss) && self.join_cages(draft, template, &focus) => {}
            Amount::Tile => {
                let grain = match miss.pull {
                    _ if self.chance(25) => Grain::Usual,
                    _ if wants_stronger => Grain::Fine,
                    Pull::Harder => Grain::Coarse,
                    _ => Grain::Usual,
                };
                let centre = focus.iter().nth(self.rng.below(focus.len()));
                lift_clues(draft, template, &self.around(centre));
                // Without givens, only a cage of one cell lets singles begin.
                let is_bare = self.band == Band::VeryEasy && self.spec.givens.orbits.is_empty();
                if is_bare && wants_stronger && self.chance(50) {
                    let single =
                        centre.and_then(|cell| self.pen(draft, template).single_cage(cell));
                    draft
                        .clues
                        .extend(single.map(|rules| Clue { template, rules }));
                }
                if !self.tile(draft, template, grain) {
                    return Err(Miss::new(Reason::NoRoom, 0, Pull::Either).into());
                }
            }
            _ if self.wants_reworking(miss) => self.rework(draft, template, &focus)?,
            Amount::All => self.add_givens(draft, 2),
            amount => {
                let is_full = !self.has_room(draft, template, 1) || miss.reason <= Reason::TooHard;
                for _ in 0..usize::from(is_full) + self.rng.below(2) {
                    let first = (draft.clues.iter()).position(|clue| clue.template == template);
                    first.map(|index| draft.clues.remove(index));
                }
                let least = self.spec.templates[template].least();
                let count = least.max(draft.count_of(template) + 1 + self.rng.below(3));
                self.fill(draft, template, count, &focus);
                if amount == Amount::Most {
                    self.fill(
                        draft,
                        template,
                        usize::MAX,
                        &self.spec.templates[template].area,
                    );
                }
            }
        }
        Ok(())
    }

    /// Lifts the clues where the solve sticks, lets the digits there change, and draws all the clues
    /// that then fit. Shapes stay if they can; marks, which fit anywhere, are all drawn again.
    fn rework(&mut self, draft: &mut Draft, index: usize, focus: &CellSet) -> Result<(), Halt> {
        let template = &self.spec.templates[index];
        let Some(centre) = focus.iter().nth(self.rng.below(focus.len())) else {
            return Ok(());
        };
        if template.is_stroke() || matches!(template.kind, Kind::Cage(_)) {
            let place = match self.chance(50) {
                true => self.around(Some(centre)),
                false => CellSet::from_iter([centre]),
            };
            lift_clues(draft, index, &place);
            if !(self.plants(index) && self.plant(draft, index, &place, Planting::BRIEF)?) {
                self.reroll(draft, Planting::BRIEF.work, |_| {})?;
            }
        } else {
            draft.clues.retain(|clue| clue.template != index);
            let count = 1 + self.rng.below(2);
            self.stir(draft, centre, count)?;
        }
        match template.amount {
            Amount::All => self.draw_all(draft, index),
            _ => self.fill(draft, index, usize::MAX, &template.area),
        }
        Ok(())
    }

    /// Whether the clues must do more than one solution is likely to let them.
    fn wants_reworking(&mut self, miss: &Miss) -> bool {
        match miss.reason {
            Reason::NotUnique | Reason::TooHard => self.spec.givens.orbits.is_empty(),
            Reason::TooManyGivens => self.chance(50),
            _ => false,
        }
    }

    fn wants_joining(&mut self, miss: &Miss) -> bool {
        let wants_weaker = miss.pull == Pull::Harder && miss.reason != Reason::TooManyGivens;
        wants_weaker && self.band > Band::Medium && self.chance(JOIN_PERCENT)
    }

    /// False if no two cages can be joined.
    fn join_cages(&mut self, draft: &mut Draft, template: usize, focus: &CellSet) -> bool {
        let Some(rules) = self.pen(draft, template).joined_cages(focus) else {
            return false;
        };
        let joined = Clue { template, rules };
        lift_clues(draft, template, &joined.cells().collect());
        draft.clues.push(joined);
        true
    }

    /// The cell and those beside it.
    fn around(&self, centre: Option<Cell>) -> CellSet {
        let geometry = self.spec.frame.geometry();
        let beside = centre.map(|cell| geometry.around(cell, Step::Orthogonal));
        beside.into_iter().flatten().chain(centre).collect()
    }
}

/// Removes the template's clues that meet `cells`.
fn lift_clues(draft: &mut Draft, template: usize, cells: &CellSet) {
    let meets = |clue: &Clue| clue.cells().any(|cell| cells.contains(cell));
    (draft.clues).retain(|clue| clue.template != template || !meets(clue));
}
