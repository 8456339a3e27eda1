//! Draws every consequence of the latest changes that the network can see.

use super::narrower::Narrower;
use super::network::{NEAR_WORDS, Network, Propagator};
use super::pointing::Pointing;
use super::trail::{Reason, Trail};
use pencilmark_core::base::{Budget, Cell, Digits};
use pencilmark_core::model::{Scratch, is_fixed};

/// The work between two readings of the clock: some tens of microseconds.
const POLL_INTERVAL: u64 = 30_000;

/// Why propagation ended early.
#[derive(Clone, Copy, Debug)]
pub(super) enum Halt {
    /// The cell has no candidate left.
    Emptied(Cell),
    /// The propagator has no filling left.
    Broken(u32),
    OutOfTime,
}

/// Hears of each change, and may make more.
pub(super) trait Listener {
    /// Returns the work done, or a cell that it emptied.
    fn changed(&mut self, cell: Cell, trail: &mut Trail) -> Result<u64, Cell>;
}

impl Listener for () {
    #[inline]
    fn changed(&mut self, _: Cell, _: &mut Trail) -> Result<u64, Cell> {
        Ok(0)
    }
}

#[derive(Clone)]
pub(super) struct Propagation<'a> {
    pub network: &'a Network,
    pub trail: Trail,
    /// Effort so far, in units of roughly one candidate set looked at.
    pub work: u64,
    budget: &'a Budget,
    next_poll: u64,
    /// A bit for each propagator that must run.
    waiting: Vec<u64>,
    sets: Vec<Digits>,
    pointing: Pointing,
    scratch: Scratch,
}

impl<'a> Propagation<'a> {
    /// `None` if it is plain from the start that there is no solution.
    pub fn new(network: &'a Network, start: &[Digits], budget: &'a Budget) -> Option<Self> {
        let topology = &network.topology;
        let mut candidates = vec![Digits::only(1); topology.board.area()];
        candidates.extend(&network.hidden);
        for cell in &topology.cells {
            candidates[cell] = start[cell];
        }
        if network.is_overfull || candidates.contains(&Digits::NONE) {
            return None;
        }
        let count = network.propagators.len();
        let mut waiting = vec![0; count.div_ceil(64).max(NEAR_WORDS)];
        for id in 0..count {
            waiting[id / 64] |= 1 << (id % 64);
        }
        Some(Self {
            network,
            trail: Trail::new(candidates),
            work: 0,
            budget,
            next_poll: POLL_INTERVAL,
            waiting,
            pointing: Pointing::new(network),
            sets: vec![Digits::NONE; network.longest_scope],
            scratch: Scratch::default(),
        })
    }

    pub fn propagate(&mut self, listener: &mut impl Listener) -> Result<(), Halt> {
        self.pointing.begin(&self.trail);
        let result = self.run_to_fixpoint(listener);
        if result.is_err() {
            self.waiting.fill(0);
        }
        result
    }

    /// Reads the clock if enough work has been done since it was last read.
    #[inline]
    pub fn is_out_of_time(&mut self) -> bool {
        if self.work < self.next_poll {
            return false;
        }
        self.next_poll = self.work + POLL_INTERVAL;
        self.budget.is_spent()
    }

    fn run_to_fixpoint(&mut self, listener: &mut impl Listener) -> Result<(), Halt> {
        let mut cursor = 0;
        let mut settled = None;
        loop {
            // A propagator that has just made all its own changes need not hear of them.
            let own_changes = self.trail.len();
            while let Some((cell, candidates)) = self.trail.next_changed() {
                self.announce(cell, candidates).map_err(Halt::Emptied)?;
                let heard = listener.changed(cell, &mut self.trail);
                self.work += heard.map_err(Halt::Emptied)?;
                if self.is_out_of_time() {
                    return Err(Halt::OutOfTime);
                }
            }
            if let Some(id) = settled.filter(|_| self.trail.len() == own_changes) {
                self.clear(id);
            }
            if self.is_out_of_time() {
                return Err(Halt::OutOfTime);
            }
            let Some(id) = self.next_waiting(cursor) else {
                if self.point()? {
                    settled = None;
                    continue;
                }
                return Ok(());
            };
            self.clear(id);
            cursor = id;
            settled = self.run(id)?.then_some(id);
        }
    }

    #[inline]
    fn announce(&mut self, cell: Cell, candidates: Digits) -> Result<(), Cell> {
        let network = self.network;
        if is_fixed(candidates) {
            let peers = &network.peers[cell.index()];
            self.work += peers.len() as u64;
            self.trail.remove(peers, candidates, Reason::Peer(cell))?;
        }
        let links = &network.links[cell.index()];
        for link in links {
            let kept = network.tables[link.table as usize].of(candidates);
            if !self
                .trail
                .keep(link.to, kept, Reason::Link(cell, link.table))
            {
                return Err(link.to);
            }
        }
        let near = &network.near_watchers[cell];
        for (waiting, watchers) in self.waiting[..NEAR_WORDS].iter_mut().zip(near) {
            *waiting |= watchers;
        }
        let far = &network.far_watchers[cell.index()];
        for &id in far {
            self.waiting[id as usize / 64] |= 1 << (id % 64);
        }
        self.work += (6 + 2 * links.len() + far.len()) as u64;
        Ok(())
    }

    #[inline]
    fn clear(&mut self, id: usize) {
        self.waiting[id / 64] &= !(1 << (id % 64));
    }

    /// The first waiting propagator after `cursor`, going round, so that each gets its turn.
    #[inline]
    fn next_waiting(&self, cursor: usize) -> Option<usize> {
        let word = cursor / 64;
        let later = self.waiting[word] & (u64::MAX << 1) << (cursor % 64);
        if later != 0 {
            return Some(64 * word + later.trailing_zeros() as usize);
        }
        let mut words = (word + 1..self.waiting.len()).chain(0..=word);
        let word = words.find(|&word| self.waiting[word] != 0)?;
        Some(64 * word + self.waiting[word].trailing_zeros() as usize)
    }

    /// Returns whether running it again at once would be wasted.
    #[inline]
    fn run(&mut self, id: usize) -> Result<bool, Halt> {
        let network = self.network;
        let cells = &network.scopes[id];
        self.work += u64::from(network.costs[id]);
        match &network.propagators[id] {
            Propagator::House => self.place_hidden_singles(id as u32, cells),
            Propagator::Leftover => self.match_halves(id as u32, cells),
            Propagator::Narrower(narrower) => self.narrow(id as u32, cells, narrower),
        }
    }

    #[inline]
    fn place_hidden_singles(&mut self, id: u32, cells: &[Cell]) -> Result<bool, Halt> {
        let [mut once, mut twice, mut placed] = [Digits::NONE; 3];
        for &cell in cells {
            let set = self.trail.candidates[cell];
            twice |= once & set;
            once |= set;
            placed |= if is_fixed(set) { set } else { Digits::NONE };
        }
        if once != self.network.all_digits {
            return Err(Halt::Broken(id));
        }
        let hidden = once - twice - placed;
        if !hidden.is_empty() {
            for &cell in cells {
                // A cell with two hidden digits takes one, and the next run misses the other.
                if let Some(digit) = (self.trail.candidates[cell] & hidden).lowest() {
                    self.trail
                        .keep(cell, Digits::only(digit), Reason::Propagator(id));
                }
            }
        }
        Ok(false)
    }

    /// Returns whether locked candidates changed anything.
    fn point(&mut self) -> Result<bool, Halt> {
        let network = self.network;
        let len = self.trail.len();
        let houses = self.pointing.note(network, &self.trail);
        self.work += 4 * houses as u64;
        for house in 0..houses {
            for digit in self.pointing.take_digits(house, network, &self.trail) {
                self.claim(house as u32, &network.scopes[house], Digits::only(digit))?;
            }
        }
        Ok(self.trail.len() > len)
    }

    fn match_halves(&mut self, id: u32, cells: &[Cell]) -> Result<bool, Halt> {
        let (first, second) = cells.split_at(cells.len() / 2);
        let union = |half: &[Cell]| -> Digits {
            half.iter()
                .map(|&cell| self.trail.candidates[cell])
                .collect()
        };
        let (firsts, seconds) = (union(first), union(second));
        if firsts != seconds {
            for &cell in cells {
                if !self
                    .trail
                    .keep(cell, firsts & seconds, Reason::Propagator(id))
                {
                    return Err(Halt::Emptied(cell));
                }
            }
        }
        Ok(false)
    }

    #[inline]
    fn narrow(&mut self, id: u32, cells: &[Cell], narrower: &Narrower) -> Result<bool, Halt> {
        let sets = &mut self.sets[..cells.len()];
        for (set, &cell) in sets.iter_mut().zip(cells) {
            *set = self.trail.candidates[cell];
        }
        let narrowed = narrower.narrow(sets, &mut self.scratch);
        let narrowed = narrowed.ok_or(Halt::Broken(id))?;
        for (&set, &cell) in sets.iter().zip(cells) {
            let is_same = self.trail.candidates[cell] == set;
            if !is_same && !self.trail.keep(cell, set, Reason::Propagator(id)) {
                return Err(Halt::Emptied(cell));
            }
        }
        for digit in narrowed.required {
            self.claim(id, cells, Digits::only(digit))?;
        }
        Ok(narrowed.exact && self.network.lists_once[id as usize])
    }

    /// One of `cells` holds `digit`, so no cell that sees all its places does.
    #[inline]
    fn claim(&mut self, id: u32, cells: &[Cell], digit: Digits) -> Result<(), Halt> {
        let network = self.network;
        self.work += (2 * cells.len() * network.peer_words.len()) as u64;
        for (index, peers) in network.peer_words.iter().enumerate() {
            let mut common = u128::MAX;
            for &cell in cells {
                let is_place = self.trail.candidates[cell].intersects(digit);
                common &= peers[cell] | u128::from(is_place).wrapping_sub(1);
            }
            // The digit has no place, which the propagator's next run will report.
            if common == u128::MAX {
                return Ok(());
            }
            while common != 0 {
                let cell = Cell::new(128 * index + common.trailing_zeros() as usize);
                common &= common - 1;
                if self.trail.candidates[cell].intersects(digit)
                    && !self
                        .trail
                        .keep(cell, Digits(!digit.0), Reason::Required(id))
                {
                    return Err(Halt::Emptied(cell));
                }
            }
        }
        Ok(())
    }
}
