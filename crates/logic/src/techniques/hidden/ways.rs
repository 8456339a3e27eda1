//! The ways to meet one hidden constraint, as a player lists them: with no digit or mark twice
//! among cells that see each other.

use super::marks::{Group, groups};
use crate::bounds::hidden::MOST_WAYS;
use crate::bounds::one_clue::MOST_OPEN_CELLS;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, is_fixed};

/// It gives up after narrowing the constraint so often.
const MOST_TRIES: usize = 400;

/// One symbol for each of the constraint's variables.
pub(super) type Way = Vec<Digit>;

/// `None` if they are too many to go through.
pub(super) fn ways(
    position: &Position,
    constraint: &Constraint,
    sets: &[Digits],
) -> Option<Vec<Way>> {
    let open = sets.iter().filter(|&&set| !is_fixed(set)).count();
    (open <= MOST_OPEN_CELLS).then_some(())?;
    let mut listing = Listing {
        model: position.setting.model,
        groups: &position.setting.view(groups).0,
        constraint,
        ways: Vec::new(),
        tries_left: MOST_TRIES,
    };
    listing.fill(sets, 0)?;
    Some(listing.ways).filter(|ways| !ways.is_empty())
}

struct Listing<'a> {
    model: &'a Model,
    groups: &'a [Group],
    constraint: &'a Constraint,
    ways: Vec<Way>,
    tries_left: usize,
}

impl Listing<'_> {
    /// The variables before `place` have one symbol each.
    fn fill(&mut self, sets: &[Digits], place: usize) -> Option<()> {
        let variables = &self.constraint.cells;
        let Some(&variable) = variables.get(place) else {
            self.ways
                .push(sets.iter().filter_map(|set| set.single()).collect());
            return (self.ways.len() <= MOST_WAYS).then_some(());
        };
        for symbol in sets[place] {
            let mut next = sets.to_vec();
            for (set, &other) in next.iter_mut().zip(variables) {
                if other == variable {
                    *set &= Digits::only(symbol);
                } else if self.cannot_share(symbol, [variable, other]) {
                    *set -= Digits::only(symbol);
                }
            }
            self.tries_left = self.tries_left.checked_sub(1)?;
            if !next.contains(&Digits::NONE) && self.constraint.narrow(&mut next).is_some() {
                self.fill(&next, place + 1)?;
            }
        }
        Some(())
    }

    fn cannot_share(&self, symbol: Digit, pair: [Cell; 2]) -> bool {
        let has_both = |group: &Group| pair.iter().all(|&one| group.variables.contains(one));
        match pair.map(|one| self.model.hidden.variables.get(one)) {
            [None, None] => self.model.topology.sees_directly(pair[0], pair[1]),
            [Some(_), Some(_)] => {
                (self.groups.iter()).any(|one| one.symbol == symbol && has_both(one))
            }
            _ => false,
        }
    }
}
