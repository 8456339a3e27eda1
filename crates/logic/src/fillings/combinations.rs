//! Lists the collections of digits that a scene's empty cells can hold.

use super::backtracking::{Assumption, Backtracker, Domains, MOST_DEAD_ENDS, Outcome, padded};
use super::layout::{Layout, Variables, digits_in, each};
use crate::candidate::Candidate;
use crate::memo::digest;
use pencilmark_core::base::Digits;

/// How many fillings, or sets of digits, are looked through.
const MOST_TRIED: usize = 600;

/// One filling of a scene's empty cells, which stands for all that use the same digits.
pub(crate) type Combination = Vec<Candidate>;

/// `None` if there are more than `most`, or if they are too hard to count.
pub(super) fn combinations(search: &mut Backtracker, most: usize) -> Option<Vec<Combination>> {
    let (open, layout) = (search.open, search.layout);
    let mut list = List {
        fillings: Vec::new(),
        tried: 0,
        most,
    };
    if each(open).all(|variable| open & !layout.peers[variable] == 1 << variable) {
        list.add_sets(search, digits_in(open, search.domains()), Digits::NONE)?;
        let lowest_first = |filling: &Domains| !digits_in(open, filling).0.reverse_bits();
        list.fillings.sort_by_cached_key(lowest_first);
    } else {
        list.add_with_repeats(search)?;
    }
    let placed = |filling: &Domains| placed(layout, open, filling);
    Some(list.fillings.iter().map(placed).collect())
}

/// `None` if there are more than `most`, or if they are too hard to count.
pub(super) fn all_fillings(search: &mut Backtracker, most: usize) -> Option<Vec<Combination>> {
    let (open, layout, mut all) = (search.open, search.layout, Vec::new());
    let is_finished = search.visit(Assumption::Nothing, MOST_TRIED, &mut |filling| {
        all.push(placed(layout, open, filling));
        all.len() <= most
    });
    is_finished.then_some(all)
}

fn placed(layout: &Layout, open: Variables, filling: &[Digits]) -> Combination {
    let digit_in = |at: usize| Some(Candidate::new(layout.cells[at], filling[at].lowest()?));
    each(open).filter_map(digit_in).collect()
}

struct List {
    fillings: Vec<Domains>,
    tried: usize,
    most: usize,
}

impl List {
    fn is_within_limits(&self) -> bool {
        self.fillings.len() <= self.most && self.tried <= MOST_TRIED
    }

    /// Adds a filling for each set of distinct digits from `room` that has all of `taken`. Sets,
    /// unlike fillings, are few even in a large cage. Any set but the first one found lacks one
    /// of its digits, so each of those is left out in turn.
    fn add_sets(
        &mut self,
        search: &mut Backtracker,
        room: Digits,
        mut taken: Digits,
    ) -> Option<()> {
        let open = search.open;
        let size = open.count_ones() as usize;
        let room = if taken.len() == size { taken } else { room };
        if room.len() < size || taken.len() > size {
            return Some(());
        }
        self.tried += 1;
        each(open).for_each(|variable| search.preferred[variable] = taken);
        match search.find(Assumption::Lack(open, Digits::ALL - room), MOST_DEAD_ENDS) {
            Outcome::Found => {}
            Outcome::Impossible => return Some(()),
            Outcome::GaveUp => return None,
        }
        let found = digits_in(open, &search.filling);
        if taken.is_subset(found) {
            self.fillings.push(search.filling);
        }
        self.is_within_limits().then_some(())?;
        for digit in found - taken {
            self.add_sets(search, room.without(digit), taken)?;
            taken |= Digits::only(digit);
        }
        Some(())
    }

    fn add_with_repeats(&mut self, search: &mut Backtracker) -> Option<()> {
        let open = search.open;
        let mut collections = Vec::new();
        let is_finished = search.visit(Assumption::Nothing, MOST_TRIED, &mut |filling| {
            let digits = each(open).map(|variable| digest(filling[variable]));
            let collection = digits.fold(0, u64::wrapping_add);
            if !collections.contains(&collection) {
                collections.push(collection);
                self.fillings.push(padded(filling));
            }
            self.tried += 1;
            self.is_within_limits()
        });
        is_finished.then_some(())
    }
}
