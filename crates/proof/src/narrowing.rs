//! Removing the candidates with which one test cannot hold.

use super::condition::Test;
use super::open_tests::Case;
use super::scene::Meter;
use pencilmark_core::base::{Digits, OutOfTime};

impl Test<'_> {
    /// False if it cannot hold at all. `groups` are as for [`Self::may_hold`].
    pub fn narrow(
        &self,
        sets: &mut [Digits],
        groups: &[usize],
        meter: &mut Meter,
    ) -> Result<bool, OutOfTime> {
        let cost = self.cost(sets.len());
        meter.spend(cost)?;
        match self {
            Self::Accepted(machine) => Ok(machine.narrow(sets)),
            Self::AnyOf(cases) => narrow_by_cases(cases, sets, meter),
            Self::Divides(division) => Ok(division.narrow(sets)),
            Self::Expression(instance) => match instance.verdict(sets) {
                Some(holds) => Ok(holds),
                None => self.try_each(sets, groups, meter),
            },
            _ => Ok(self.may_hold(sets, groups) && self.try_each(sets, groups, meter)?),
        }
    }

    fn try_each(
        &self,
        sets: &mut [Digits],
        groups: &[usize],
        meter: &mut Meter,
    ) -> Result<bool, OutOfTime> {
        for at in 0..sets.len() {
            let mut kept = sets[at];
            for alike in self.options(kept) {
                meter.spend(self.cost(sets.len()))?;
                sets[at] = alike;
                if !self.may_hold(sets, groups) {
                    kept -= alike;
                }
            }
            sets[at] = kept;
            if kept.is_empty() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The parts of a cell's candidates that the test can tell apart, if there are several.
    fn options(&self, set: Digits) -> impl Iterator<Item = Digits> {
        let mut left = set;
        let parts = std::iter::from_fn(move || {
            let first = Digits::only(left.lowest()?);
            let part = match self {
                Self::Connected(groups) if first.is_subset(groups.members) => left & groups.members,
                Self::Connected(groups) => left - groups.members,
                _ => first,
            };
            left -= part;
            Some(part)
        });
        parts.filter(move |&part| part != set)
    }
}

/// Keeps what any of the cases leaves.
fn narrow_by_cases(
    cases: &[Case],
    sets: &mut [Digits],
    meter: &mut Meter,
) -> Result<bool, OutOfTime> {
    let mut kept: Option<Vec<Digits>> = None;
    for case in cases {
        let mut left = sets.to_vec();
        if case.narrow(&mut left, meter)? {
            let earlier = kept.iter().flatten();
            left.iter_mut()
                .zip(earlier)
                .for_each(|(set, &more)| *set |= more);
            kept = Some(left);
        }
    }
    Ok(kept.map(|kept| sets.copy_from_slice(&kept)).is_some())
}
