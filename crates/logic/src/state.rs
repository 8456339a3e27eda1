//! The board part-way through a solve.

use std::rc::Rc;

use crate::derived::Derived;
use crate::memo::digest;
use pencilmark_core::base::{Cell, CellSet, Digit, Digits, bits};
use pencilmark_core::model::{House, HouseId, Model, Topology};

/// Stands for what some part of the board holds, and changes whenever that does.
///
/// It is a 64-bit hash of the content, not a count of changes, so it is the same on every route
/// that comes to the same candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stamp(u64);

/// Digits and candidates, indexed by cell, by digit and by house.
///
/// A filled cell has no candidates, and a placed digit has left the cell's direct peers.
#[derive(Clone, Debug)]
pub struct State<'a> {
    pub topology: &'a Topology,
    values: Vec<Digit>,
    candidates: Vec<Digits>,
    /// By digit.
    spots: Vec<CellSet>,
    /// By house, then digit.
    places: Vec<u32>,
    /// By house.
    missing: Vec<Digits>,
    empty: usize,
    derived: Vec<Rc<Derived>>,
    /// What each hidden variable may still be. A decided one keeps its symbol.
    hidden: Vec<Digits>,
}

impl<'a> State<'a> {
    pub fn at_start(model: &'a Model) -> Self {
        Self::of_model(model, model.values.clone(), model.allowed.clone())
    }

    /// [`Self::new`], with the hidden variables as they start.
    pub fn of_model(model: &'a Model, values: Vec<Digit>, candidates: Vec<Digits>) -> Self {
        Self {
            hidden: model.hidden.start(),
            ..Self::new(&model.topology, values, candidates)
        }
    }

    /// The board with `values` on it, and those `candidates` that they leave.
    pub fn new(topology: &'a Topology, values: Vec<Digit>, mut candidates: Vec<Digits>) -> Self {
        let size = usize::from(topology.digits);
        let mut covered = vec![CellSet::new(); size];
        let mut missing = vec![topology.all_digits(); topology.houses.len()];
        for cell in topology.cells.iter().filter(|&cell| values[cell] != 0) {
            candidates[cell] = Digits::NONE;
            covered[slot(values[cell])] |= topology.direct_peers(cell);
            for membership in topology.memberships(cell) {
                missing[membership.house] -= Digits::only(values[cell]);
            }
        }
        for (digit, cells) in topology.all_digits().iter().zip(&covered) {
            for cell in cells {
                candidates[cell] -= Digits::only(digit);
            }
        }
        let mut state = Self {
            topology,
            empty: topology.cells.iter().filter(|&c| values[c] == 0).count(),
            values,
            candidates,
            spots: vec![CellSet::new(); size],
            places: vec![0; topology.houses.len() * size],
            missing,
            derived: Vec::new(),
            hidden: Vec::new(),
        };
        state.index_candidates();
        state
    }

    fn index_candidates(&mut self) {
        let size = self.size();
        for cell in &self.topology.cells {
            for digit in self.candidates[cell] {
                self.spots[slot(digit)].insert(cell);
                for membership in self.topology.memberships(cell) {
                    self.places[membership.house * size + slot(digit)] |= 1 << membership.position;
                }
            }
        }
    }

    /// The number of digits, and of cells in a house.
    #[inline]
    pub fn size(&self) -> usize {
        usize::from(self.topology.digits)
    }

    #[inline]
    pub fn empty_count(&self) -> usize {
        self.empty
    }

    #[inline]
    pub fn is_solved(&self) -> bool {
        self.empty == 0
    }

    #[inline]
    pub fn value(&self, cell: Cell) -> Option<Digit> {
        Some(self.values[cell]).filter(|&digit| digit != 0)
    }

    #[inline]
    pub fn candidates(&self, cell: Cell) -> Digits {
        self.candidates[cell]
    }

    /// Every position's candidates, in reading order.
    #[inline]
    pub fn all_candidates(&self) -> &[Digits] {
        &self.candidates
    }

    /// What the cell may hold: its digit if it is filled, else its candidates.
    #[inline]
    pub fn options(&self, cell: Cell) -> Digits {
        self.value(cell).map_or(self.candidates[cell], Digits::only)
    }

    /// [`Self::options`] of a cell or of a hidden variable.
    pub fn domain(&self, variable: Cell) -> Digits {
        match variable.index().checked_sub(self.values.len()) {
            Some(index) => self.hidden[index],
            None => self.options(variable),
        }
    }

    /// The domains of the hidden variables, in their order.
    pub fn hidden(&self) -> &[Digits] {
        &self.hidden
    }

    pub fn exclude(&mut self, variable: Cell, symbol: Digit) {
        self.hidden[variable.index() - self.values.len()] -= Digits::only(symbol);
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> + Clone {
        let cells = self.topology.cells.iter();
        cells.filter(|&cell| self.values[cell] == 0)
    }

    /// The cells where `digit` is a candidate.
    #[inline]
    pub fn spots(&self, digit: Digit) -> &CellSet {
        &self.spots[slot(digit)]
    }

    #[inline]
    pub fn house_ids(&self) -> std::ops::Range<HouseId> {
        0..self.topology.houses.len()
    }

    #[inline]
    pub fn house(&self, house: HouseId) -> &'a House {
        &self.topology.houses[house]
    }

    /// The digits that the house still lacks.
    #[inline]
    pub fn missing(&self, house: HouseId) -> Digits {
        self.missing[house]
    }

    /// Where `digit` is a candidate in the house, as a mask of positions in [`House::cells`].
    #[inline]
    pub fn places(&self, house: HouseId, digit: Digit) -> u32 {
        self.places[house * self.size() + slot(digit)]
    }

    /// [`Self::places`] by house, then digit.
    #[inline]
    pub fn all_places(&self) -> &[u32] {
        &self.places
    }

    /// The first house that has a digit with just one place, and that digit.
    pub fn first_hidden_single(&self) -> Option<(HouseId, Digit)> {
        // A run is tested without a branch, and so in vector registers.
        const RUN: usize = 16;
        let is_single = |&places: &u32| (places != 0) & (places & places.wrapping_sub(1) == 0);
        let has_single = |run: &[u32]| run.iter().fold(false, |any, at| any | is_single(at));
        let start = RUN * self.places.chunks(RUN).position(has_single)?;
        let slot = start + self.places[start..].iter().position(is_single)?;
        Some((slot / self.size(), (slot % self.size() + 1) as Digit))
    }

    /// The house's cells at a mask of positions.
    #[inline]
    pub fn cells_at(&self, house: HouseId, mask: u32) -> impl Iterator<Item = Cell> + Clone + 'a {
        let cells = &self.house(house).cells;
        bits(mask).map(|position| cells[position])
    }

    /// The house's cells where `digit` is a candidate.
    #[inline]
    pub fn spots_in(&self, house: HouseId, digit: Digit) -> CellSet {
        self.spots(digit) & &self.house(house).set
    }

    /// The cells that would lose `digit` wherever among `cells` it went.
    #[inline]
    pub fn spots_seeing(&self, digit: Digit, cells: impl IntoIterator<Item = Cell>) -> CellSet {
        let mut seeing = self.spots(digit).clone();
        for cell in cells {
            seeing &= self.topology.peers(cell);
            if seeing.is_empty() {
                break;
            }
        }
        seeing
    }

    /// Of these cells' digits and candidates.
    pub fn stamp(&self, cells: impl IntoIterator<Item = Cell>) -> Stamp {
        let stamps = cells.into_iter().map(|cell| {
            let content = u64::from(self.values[cell]) << 32 | u64::from(self.candidates[cell].0);
            digest((cell.index() as u64) << 40 | content)
        });
        Stamp(stamps.fold(0, u64::wrapping_add))
    }

    /// Of where `digit` is a candidate.
    pub fn digit_stamp(&self, digit: Digit) -> Stamp {
        Stamp(digest((digit, self.spots(digit))))
    }

    /// Of the digits that are placed, whatever the candidates.
    pub fn grid_stamp(&self) -> Stamp {
        Stamp(digest(&self.values))
    }

    /// Of everything.
    pub fn board_stamp(&self) -> Stamp {
        Stamp(digest((
            &self.values,
            &self.spots,
            &self.derived,
            &self.hidden,
        )))
    }

    /// The equations that earlier steps derived, in order.
    pub(crate) fn derived(&self) -> &[Rc<Derived>] {
        &self.derived
    }

    pub(crate) fn keep(&mut self, derived: Rc<Derived>) {
        if !self.derived.contains(&derived) {
            self.derived.push(derived);
        }
    }

    pub fn place(&mut self, cell: Cell, digit: Digit) {
        for candidate in self.candidates[cell] {
            self.eliminate(cell, candidate);
        }
        for peer in &(self.spots(digit) & self.topology.direct_peers(cell)) {
            self.eliminate(peer, digit);
        }
        for membership in self.topology.memberships(cell) {
            self.missing[membership.house] -= Digits::only(digit);
        }
        self.empty -= usize::from(self.values[cell] == 0);
        self.values[cell] = digit;
    }

    #[inline]
    pub fn eliminate(&mut self, cell: Cell, digit: Digit) {
        self.candidates[cell] -= Digits::only(digit);
        self.spots[slot(digit)].remove(cell);
        let size = self.size();
        for membership in self.topology.memberships(cell) {
            self.places[membership.house * size + slot(digit)] &= !(1 << membership.position);
        }
    }
}

#[inline]
fn slot(digit: Digit) -> usize {
    usize::from(digit) - 1
}
