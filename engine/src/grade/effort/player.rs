//! A simulated player who fills in singles, taking any of those on offer.

use pencilmark_core::base::{Cell, Digit, Digits, Rng, bits};
use pencilmark_core::model::{Constraint, Equation, HouseKind, Membership, Model, Topology};
use pencilmark_logic::{Candidate, Deduction, State};

/// How many singles are on offer: hidden in a box, hidden in another house, naked, and the last
/// cell of a total.
pub(super) type Offer = [u32; 4];

const IN_BOX: usize = 0;
const IN_LINE: usize = 1;
const NAKED: usize = 2;
const LAST_OF_TOTAL: usize = 3;

/// The odds that a single of each kind is the next one taken. They are not fitted, so that a
/// solve is played once and then priced under any parameters.
const ODDS: [usize; 4] = [20, 6, 1, 20];

/// The clues that are equations, such as cages and arrows.
#[derive(Default)]
pub(super) struct Totals {
    equations: Vec<Equation>,
    /// By cell: indices into `equations`. Empty if there are none.
    at: Vec<Vec<usize>>,
}

impl Totals {
    pub fn of(model: &Model) -> Self {
        let equations = model.constraints.iter().filter_map(Constraint::equation);
        let equations: Vec<_> = equations.collect();
        let area = if equations.is_empty() {
            0
        } else {
            model.topology.board.area()
        };
        let mut at = vec![Vec::new(); area];
        for (index, equation) in equations.iter().enumerate() {
            equation.cells().for_each(|cell| at[cell].push(index));
        }
        Self { equations, at }
    }

    fn on(&self, cell: Cell) -> &[usize] {
        if self.at.is_empty() {
            &[]
        } else {
            &self.at[cell]
        }
    }
}

/// What a total still lacks.
#[derive(Clone, Copy)]
struct Rest {
    cells: usize,
    sum: i64,
}

impl Rest {
    fn of(equation: &Equation, state: &State) -> Self {
        let mut rest = Self {
            cells: 0,
            sum: equation.total,
        };
        for &(cell, weight) in &equation.terms {
            match state.value(cell) {
                Some(digit) => rest.sum -= weight * i64::from(digit),
                None => rest.cells += 1,
            }
        }
        rest
    }
}

/// The board as a [`State`] has it, but with the singles kept count of as they come and go.
#[derive(Clone)]
pub(super) struct Player<'a> {
    topology: &'a Topology,
    totals: &'a Totals,
    rests: Vec<Rest>,
    /// Whether cells that share no house may see each other.
    has_other_peers: bool,
    candidates: Vec<Digits>,
    /// By house, then digit: a mask of positions.
    places: Vec<u32>,
    /// By kind. A single stays listed after its cell is filled, until it is drawn.
    singles: [Vec<Candidate>; 4],
    pub offer: Offer,
    pub empty: u32,
}

impl<'a> Player<'a> {
    pub fn new(model: &Model, totals: &'a Totals, state: &State<'a>) -> Self {
        let topology = state.topology;
        let mut player = Self {
            topology,
            totals,
            rests: (totals.equations.iter())
                .map(|equation| Rest::of(equation, state))
                .collect(),
            has_other_peers: !model.constraints.is_empty(),
            candidates: state.all_candidates().to_vec(),
            places: Vec::with_capacity(topology.houses.len() * state.size()),
            singles: Default::default(),
            offer: Offer::default(),
            empty: state.empty_count() as u32,
        };
        for house in state.house_ids() {
            for digit in topology.all_digits() {
                let places = state.places(house, digit);
                player.places.push(places);
                if places.is_power_of_two() {
                    player.notice_hidden(house, digit, places);
                }
            }
        }
        for cell in &topology.cells {
            player.notice_naked(cell);
        }
        for total in 0..totals.equations.len() {
            player.notice_last(total);
        }
        player
    }

    /// Goes back to `start`, keeping this player's memory.
    pub fn restart(&mut self, start: &Self) {
        self.candidates.clone_from(&start.candidates);
        self.rests.clone_from(&start.rests);
        self.places.clone_from(&start.places);
        self.singles.clone_from(&start.singles);
        self.offer = start.offer;
        self.empty = start.empty;
    }

    pub fn pick_single(&mut self, rng: &mut Rng) -> Option<Candidate> {
        let chances = [IN_BOX, IN_LINE, NAKED, LAST_OF_TOTAL].map(|kind| self.chance(kind));
        let (ticket, mut passed, mut kind) = (rng.below(chances.iter().sum()), 0, 0);
        for chance in chances {
            passed += chance;
            kind += usize::from(ticket >= passed);
        }
        let listed = self.singles.get_mut(kind)?;
        while !listed.is_empty() {
            let single = listed.swap_remove(rng.below(listed.len()));
            if !self.candidates[single.cell].is_empty() {
                return Some(single);
            }
        }
        None
    }

    fn chance(&self, kind: usize) -> usize {
        ODDS[kind] * self.offer[kind] as usize
    }

    /// Does whatever part of `deduction` is still news.
    pub fn apply(&mut self, deduction: &Deduction) {
        for lost in &deduction.eliminations {
            self.eliminate(lost.cell, lost.digit);
        }
        if let Some(placed) = deduction.placement {
            self.place(placed);
        }
    }

    pub fn place(&mut self, Candidate { cell, digit }: Candidate) {
        let candidates = std::mem::take(&mut self.candidates[cell]);
        if candidates.is_empty() {
            return;
        }
        self.empty -= 1;
        let others = candidates.without(digit);
        self.offer[NAKED] -= u32::from(others.is_empty());
        for other in others {
            self.leave_houses(cell, other);
        }
        for membership in self.topology.memberships(cell) {
            self.settle(membership, digit);
        }
        if self.has_other_peers {
            for peer in self.topology.direct_peers(cell) {
                self.eliminate(peer, digit);
            }
        }
        for &total in self.totals.on(cell) {
            self.count_towards(total, cell, digit);
        }
    }

    fn count_towards(&mut self, total: usize, cell: Cell, digit: Digit) {
        let terms = self.totals.equations[total].terms.iter();
        let weight: i64 = terms.filter(|term| term.0 == cell).map(|term| term.1).sum();
        let rest = &mut self.rests[total];
        rest.cells -= 1;
        rest.sum -= weight * i64::from(digit);
        self.offer[LAST_OF_TOTAL] -= u32::from(rest.cells == 0);
        self.notice_last(total);
    }

    fn notice_last(&mut self, total: usize) {
        let Rest { cells: 1, sum } = self.rests[total] else {
            return;
        };
        let mut terms = self.totals.equations[total].terms.iter();
        if let Some(&(cell, weight)) = terms.find(|term| !self.candidates[term.0].is_empty()) {
            self.notice(LAST_OF_TOTAL, Candidate::new(cell, (sum / weight) as Digit));
        }
    }

    /// Takes a digit that was placed in a cell from the rest of one of its houses.
    fn settle(&mut self, membership: &Membership, digit: Digit) {
        let places = std::mem::take(self.places_mut(membership.house, digit));
        self.offer[self.kind_in(membership.house)] -= u32::from(places.is_power_of_two());
        let cells = &self.topology.houses[membership.house].cells;
        for position in bits(places & !(1 << membership.position)) {
            self.eliminate(cells[position], digit);
        }
    }

    #[inline]
    fn eliminate(&mut self, cell: Cell, digit: Digit) {
        if self.candidates[cell].contains(digit) {
            self.candidates[cell] -= Digits::only(digit);
            self.notice_naked(cell);
            self.leave_houses(cell, digit);
        }
    }

    /// The solution's digit is never taken away, so a house that still lacks one keeps a place.
    #[inline]
    fn leave_houses(&mut self, cell: Cell, digit: Digit) {
        for membership in self.topology.memberships(cell) {
            let places = self.places_mut(membership.house, digit);
            *places &= !(1 << membership.position);
            let left = *places;
            if left.is_power_of_two() {
                self.notice_hidden(membership.house, digit, left);
            }
        }
    }

    fn places_mut(&mut self, house: usize, digit: Digit) -> &mut u32 {
        &mut self.places[house * usize::from(self.topology.digits) + usize::from(digit) - 1]
    }

    fn kind_in(&self, house: usize) -> usize {
        match self.topology.houses[house].kind {
            HouseKind::Box => IN_BOX,
            _ => IN_LINE,
        }
    }

    fn notice_hidden(&mut self, house: usize, digit: Digit, place: u32) {
        let cell = self.topology.houses[house].cells[place.trailing_zeros() as usize];
        self.notice(self.kind_in(house), Candidate::new(cell, digit));
    }

    fn notice_naked(&mut self, cell: Cell) {
        if let Some(digit) = self.candidates[cell].single() {
            self.notice(NAKED, Candidate::new(cell, digit));
        }
    }

    fn notice(&mut self, kind: usize, single: Candidate) {
        self.offer[kind] += 1;
        self.singles[kind].push(single);
    }
}
