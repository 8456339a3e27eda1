//! The plain statements that rules are made of.

use std::rc::Rc;

use super::division::Division;
use super::expression::Instance;
use super::open_tests::{Case, Groups, Machine};
use super::totals::{Totals, largest_group};
use pencilmark_core::base::{Cell, Digit, Digits};

/// A test on the digits of some cells, in their order.
#[derive(Clone, Debug)]
pub(super) struct Condition<'a> {
    pub cells: Vec<Cell>,
    pub test: Test<'a>,
}

impl Condition<'_> {
    pub fn is_house(&self, highest: Digit) -> bool {
        matches!(self.test, Test::Differ) && self.cells.len() == usize::from(highest)
    }

    /// Whether it says outright that no two of its cells are equal.
    pub fn keeps_apart(&self) -> bool {
        match &self.test {
            Test::Differ => true,
            Test::Pair(partners) => (1..=Digits::MAX)
                .zip(partners.iter())
                .all(|(digit, seconds)| !seconds.contains(digit)),
            _ => false,
        }
    }
}

/// For each first digit, from 1, the second digits that go with it.
pub(super) type Partners = [Digits; Digits::MAX as usize];

#[derive(Clone, Debug)]
pub(super) enum Test<'a> {
    /// Every digit is one of these.
    Among(Digits),
    Differ,
    Pair(Rc<Partners>),
    /// The digits, each times its weight, add up to `total`.
    Sum {
        weights: Vec<i64>,
        total: i64,
    },
    /// Each cell counts as often as its weight says. No two quotas share a digit.
    Count {
        weights: Vec<i64>,
        quotas: Vec<Quota>,
    },
    /// As many successive digits as there are cells all occur.
    Run,
    Sandwich {
        highest: Digit,
        total: i64,
    },
    XSum(i64),
    Skyscrapers(u32),
    FirstSeen {
        among: Digits,
        first: Digit,
    },
    /// So many different digits occur.
    Variety(usize),
    /// The first digit comes again.
    Recurs,
    Circles,
    /// Two digits of the first half are equal just where those of the second are.
    Isomorphic,
    /// The inner digits lie strictly between the first and the last.
    InsideEnds,
    /// Those two differ by at least this, and no inner digit lies in their range.
    OutsideEnds(Digit),
    /// The digits, in order, fall into groups that each have this total.
    CutsInto(u8),
    OneOf(Rc<[Vec<Digit>]>),
    Expression(Rc<Instance<'a>>),
    Accepted(Rc<Machine>),
    Connected(Rc<Groups>),
    Divides(Rc<Division>),
    AnyOf(Vec<Case<'a>>),
    Fails(Case<'a>),
    /// Just one cell holds one of the digits that are listed for it.
    JustOneAmong(Vec<Digits>),
    /// A test on up to four digits.
    Small(fn(&[Digit]) -> bool),
}

/// How many cells hold one of `digits`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Quota {
    pub digits: Digits,
    pub least: i64,
    pub most: i64,
}

impl Test<'_> {
    /// False only if no choice of one digit from each set passes. With one digit in every set it
    /// is exact, and so is the rule's own predicate.
    ///
    /// `groups` cuts the sets into stretches, by their lengths, whose cells are known to differ.
    /// In a sum, the cells of a stretch have one weight. A line has one stretch, or none.
    pub fn may_hold(&self, sets: &[Digits], groups: &[usize]) -> bool {
        let all_differ = !groups.is_empty();
        match self {
            Self::Among(digits) => sets.iter().all(|set| set.intersects(*digits)),
            Self::Differ => union(sets).len() >= sets.len(),
            Self::Pair(partners) => {
                (sets[0].iter()).any(|digit| partners[usize::from(digit) - 1].intersects(sets[1]))
            }
            Self::Sum { weights, total } => sum(sets, weights, groups, *total),
            Self::Count { weights, quotas } => count(sets, weights, quotas),
            Self::Run => run(sets),
            Self::Sandwich { highest, total } => sandwich(sets, *highest, *total, all_differ),
            Self::XSum(total) => sets[0].iter().any(|x| x_sum(sets, x, *total, all_differ)),
            Self::Skyscrapers(seen) => skyscrapers(sets, *seen, all_differ),
            Self::FirstSeen { among, first } => sets
                .iter()
                .find(|set| set.contains(*first) || set.is_subset(*among))
                .is_some_and(|set| set.contains(*first)),
            Self::Variety(wanted) => variety(sets, *wanted),
            Self::Recurs => sets[0].intersects(union(&sets[1..])),
            Self::Circles => circles(sets),
            Self::Isomorphic => isomorphic(sets),
            Self::InsideEnds => with_ends(sets, |low, high| {
                Some(Digits::up_to(high - 1) - Digits::up_to(low))
            }),
            Self::OutsideEnds(gap) => with_ends(sets, |low, high| {
                let above = Digits::up_to(Digits::MAX) - Digits::up_to(high);
                (high - low >= *gap).then_some(Digits::up_to(low - 1) | above)
            }),
            Self::CutsInto(total) => cuts_into(sets, (*total).into()),
            Self::OneOf(tuples) => {
                (tuples.iter()).any(|tuple| sets.iter().zip(tuple).all(|(set, &d)| set.contains(d)))
            }
            Self::Expression(instance) => instance.may_hold(sets),
            Self::Accepted(machine) => machine.narrow(&mut sets.to_vec()),
            Self::Connected(groups) => groups.may_form(sets),
            Self::Divides(division) => division.may_exist(sets),
            Self::AnyOf(cases) => cases.iter().any(|case| case.may_hold(sets)),
            Self::Fails(case) => case.may_fail(sets),
            Self::JustOneAmong(listed) => {
                let mut each = sets.iter().zip(listed);
                let sure = each.clone().filter(|(set, own)| set.is_subset(**own));
                sure.count() <= 1 && each.any(|(set, own)| set.intersects(*own))
            }
            Self::Small(holds) => any_filling(sets, &mut [0; 4], 0, *holds),
        }
    }

    /// Roughly the operations that one call of [`Self::may_hold`] takes.
    pub fn cost(&self, cells: usize) -> u64 {
        let per_cell = match self {
            Self::Among(_) | Self::Differ | Self::Pair(_) | Self::Run => 4,
            Self::Sandwich { .. } => 16 * cells,
            Self::CutsInto(total) => 8 * usize::from(*total),
            Self::OneOf(tuples) => tuples.len(),
            Self::Divides(_) => 512,
            Self::Accepted(machine) => 64 + machine.moves.len().min(1000),
            Self::Expression(instance) => return instance.cost,
            Self::AnyOf(cases) => return cases.iter().map(Case::cost).sum(),
            Self::Fails(case) => return case.cost().saturating_mul(2),
            _ => 16,
        };
        (cells * per_cell) as u64
    }
}

fn union(sets: &[Digits]) -> Digits {
    sets.iter().copied().collect()
}

fn sum(sets: &[Digits], weights: &[i64], groups: &[usize], total: i64) -> bool {
    let mut lengths = groups.iter().copied();
    let (mut totals, mut start) = (Totals::ZERO, 0);
    while start < sets.len() {
        let end = start + lengths.next().unwrap_or(1);
        match totals.plus(weights[start], &sets[start..end]) {
            Some(more) => (totals, start) = (more, end),
            None => return false,
        }
    }
    totals.contains(total)
}

fn can_total(sets: &[Digits], total: i64, all_differ: bool) -> bool {
    let highest = union(sets).highest().unwrap_or(0);
    let size = largest_group(highest);
    let mut groups = sets.chunks(if all_differ { size } else { 1 });
    let totals = groups.try_fold(Totals::ZERO, |totals, group| totals.plus(1, group));
    totals.is_some_and(|totals| totals.contains(total))
}

/// Each quota must be within reach, and the undecided cells must be enough for all at once.
fn count(sets: &[Digits], weights: &[i64], quotas: &[Quota]) -> bool {
    let cells = || sets.iter().copied().zip(weights.iter().copied());
    // For counts that must rise, and for those that must fall: by how much, and of which digits.
    let mut debts = [(0, Digits::NONE); 2];
    let mut settled = vec![false; sets.len()];
    for quota in quotas {
        let (mut sure, mut room) = (0, [0, 0]);
        for ((set, weight), is_settled) in cells().zip(&mut settled) {
            if set.is_subset(quota.digits) {
                sure += weight;
                *is_settled = true;
            } else if set.intersects(quota.digits) {
                room[usize::from(weight < 0)] += weight.abs();
            }
        }
        for (way, debt) in [quota.least - sure, sure - quota.most]
            .into_iter()
            .enumerate()
        {
            if debt > room[way] {
                return false;
            } else if debt > 0 {
                debts[way] = (debts[way].0 + debt, debts[way].1 | quota.digits);
            }
        }
    }
    debts
        .into_iter()
        .zip([1, -1])
        .all(|((debt, digits), sign)| {
            let payers = cells().zip(&settled);
            let payers =
                payers.filter(|&((set, _), is_settled)| !is_settled && set.intersects(digits));
            debt <= payers.map(|((_, weight), _)| (sign * weight).max(0)).sum()
        })
}

fn run(sets: &[Digits]) -> bool {
    let Some(spare) = usize::from(Digits::MAX).checked_sub(sets.len()) else {
        return false;
    };
    let (first, present) = (Digits::up_to(sets.len() as Digit), union(sets));
    let mut runs = (0..=spare).map(|shift| Digits(first.0 << shift));
    runs.any(|run| run.is_subset(present) && sets.iter().all(|set| set.intersects(run)))
}

fn sandwich(sets: &[Digits], highest: Digit, total: i64, all_differ: bool) -> bool {
    let fillings: Vec<Digits> = (sets.iter().map(|set| set.without(1).without(highest))).collect();
    let places = |crust| (0..sets.len()).filter(move |&at| sets[at].contains(crust));
    places(1).any(|one| {
        places(highest).filter(|&top| top != one).any(|top| {
            (0..sets.len()).all(|at| at == one || at == top || !fillings[at].is_empty())
                && can_total(&fillings[one.min(top) + 1..one.max(top)], total, all_differ)
        })
    })
}

fn x_sum(sets: &[Digits], x: Digit, total: i64, all_differ: bool) -> bool {
    let Some(mut counted) = sets.get(..x.into()).map(<[Digits]>::to_vec) else {
        return false;
    };
    counted[0] = Digits::only(x);
    can_total(&counted, total, all_differ)
}

fn skyscrapers(sets: &[Digits], seen: u32, all_differ: bool) -> bool {
    // By the tallest so far, as bits: how many may have been seen.
    let mut counts = [0_u32; Digits::MAX as usize + 1];
    counts[0] = 1;
    for (before, set) in sets.iter().enumerate() {
        let lowest = set.lowest().unwrap_or(Digit::MAX);
        let mut below = std::mem::take(&mut counts[0]);
        for tallest in 1..=Digits::MAX {
            let here = counts[usize::from(tallest)];
            let can_hide = lowest < tallest || lowest == tallest && !all_differ;
            let hidden = if can_hide { here } else { 0 };
            let shown = if set.contains(tallest) { below << 1 } else { 0 };
            let is_too_low = all_differ && usize::from(tallest) <= before;
            counts[usize::from(tallest)] = if is_too_low { 0 } else { hidden | shown };
            below |= here;
        }
    }
    seen < u32::BITS && counts.iter().any(|bits| bits >> seen & 1 != 0)
}

fn variety(sets: &[Digits], wanted: usize) -> bool {
    // Sets that share no digit each bring a new one.
    let (mut fewest, mut met) = (0, Digits::NONE);
    let decided: Digits = sets.iter().copied().filter(|set| set.len() == 1).collect();
    for &set in sets.iter().filter(|set| !set.intersects(decided)) {
        if !set.intersects(met) {
            fewest += 1;
            met |= set;
        }
    }
    let newcomers = sets.iter().filter(|set| !set.is_subset(decided)).count();
    let most = union(sets).len().min(decided.len() + newcomers);
    (decided.len() + fewest..=most).contains(&wanted)
}

/// The digits that occur add up to the number of cells.
fn circles(sets: &[Digits]) -> bool {
    let (mut totals, mut usable) = (vec![false; sets.len() + 1], Digits::NONE);
    totals[0] = true;
    for digit in union(sets) {
        let times = usize::from(digit);
        let sure = sets.iter().filter(|&&set| set == Digits::only(digit));
        let possible = sets.iter().filter(|set| set.contains(digit));
        let sure = sure.count();
        let can_occur = (sure..=possible.count()).contains(&times);
        if can_occur {
            usable |= Digits::only(digit);
        }
        for total in (0..totals.len()).rev() {
            let with_it = can_occur && total >= times && totals[total - times];
            totals[total] = with_it || sure == 0 && totals[total];
        }
    }
    totals[sets.len()] && sets.iter().all(|set| set.intersects(usable))
}

fn isomorphic(sets: &[Digits]) -> bool {
    let (first, second) = sets.split_at(sets.len() / 2);
    let maps = |from: &[Digits], to: &[Digits]| {
        let mut images = [Digits::up_to(Digits::MAX); Digits::MAX as usize + 1];
        from.iter().zip(to).all(|(set, &image)| {
            set.single().is_none_or(|digit| {
                images[usize::from(digit)] &= image;
                !images[usize::from(digit)].is_empty()
            })
        })
    };
    maps(first, second) && maps(second, first)
}

fn cuts_into(sets: &[Digits], total: usize) -> bool {
    // By the total of the unfinished group: whether it can be that.
    let mut can_be = vec![false; total];
    can_be[0] = true;
    for set in sets {
        let before = std::mem::replace(&mut can_be, vec![false; total]);
        for so_far in (0..total).filter(|&so_far| before[so_far]) {
            let sums = set.iter().map(|digit| so_far + usize::from(digit));
            for sum in sums.filter(|&sum| sum <= total) {
                can_be[sum % total] = true;
            }
        }
    }
    can_be[0]
}

/// `inner` gives the digits that a lower and a higher end allow between them, if they suit.
fn with_ends(sets: &[Digits], inner: impl Fn(Digit, Digit) -> Option<Digits>) -> bool {
    let [first, rest @ .., last] = sets else {
        return false;
    };
    let fits = |allowed: Digits| rest.iter().all(|set| set.intersects(allowed));
    (first.iter()).any(|a| {
        last.iter()
            .any(|b| inner(a.min(b), a.max(b)).is_some_and(fits))
    })
}

fn any_filling(
    sets: &[Digits],
    digits: &mut [Digit; 4],
    filled: usize,
    holds: fn(&[Digit]) -> bool,
) -> bool {
    let Some(set) = sets.get(filled) else {
        return holds(&digits[..filled]);
    };
    set.iter().any(|digit| {
        digits[filled] = digit;
        any_filling(sets, digits, filled + 1, holds)
    })
}
