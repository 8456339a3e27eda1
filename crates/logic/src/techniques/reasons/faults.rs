//! What can be seen to be wrong.

use super::sketch::{Marks, Part, Sketch};
use super::totals::Side;
use crate::fillings::Equation;
use crate::techniques::locked::find_locked;
use crate::techniques::prelude::*;
use pencilmark_core::model::Primitive;

/// The most cells, or digits, that are seen to be too many for what they share.
const LARGEST_CROWD: usize = 7;
/// The most ways to fill some cells that are all seen to fail at a glance.
const MOST_WAYS: usize = 32;

const MOST_PARTNERS: usize = 4;

/// Where to look for a fault.
#[derive(Clone)]
pub(super) enum Site {
    Cell(Cell),
    Part(usize),
    /// As `Part`, however many of its cells it takes.
    WholePart(usize),
    /// Cells that all differ.
    Crowd(Vec<Cell>),
    Homeless(usize, Digits),
}

/// A number is an index into the sketch's parts.
pub(super) enum Fault {
    NoDigit(Cell),
    /// These cells differ, and have only these digits.
    Crowd(Vec<Cell>, Digits),
    /// The part needs these digits, and has only these places for them.
    Homeless(usize, Digits, Vec<Cell>),
    Part(usize, Breach),
}

pub(super) enum Breach {
    /// The cell would have to hold one of these, which it has lost, perhaps to digits in sight.
    Partner(Cell, Digits, Vec<Candidate>),
    /// What is left of a total, which no digits at all can meet: it is on one cell at most, or
    /// makes two peers equal.
    Remainder(Equation),
    /// The first side must be the second plus the number, and is out of its reach.
    Sides(Side, Side, i64),
    /// The same, where the two interleave but never meet.
    Apart(Side, Side, i64),
    /// Cells with these marks must make the number, and can make only these totals.
    Gap(Vec<(Cell, Digits)>, i64, Vec<i64>),
    /// Each of the runs that are in reach has one of these digits, which have no place.
    Runs(Vec<Digits>, Digits),
    /// None of these cells can hold any of the digits, and one must.
    Lacking(Vec<Cell>, Digits),
    /// These marks alone break it.
    Core(Vec<(Cell, Digits)>),
}

impl Sketch<'_> {
    /// The places where something is wrong, the plainest first.
    pub fn sites(&self, marks: &Marks) -> Vec<Site> {
        let cells = self.cells.iter().copied();
        let empty = cells.filter(|&cell| marks.digits[cell].is_empty());
        let mut sites: Vec<Site> = (0..self.parts.len()).map(Site::Part).collect();
        sites.retain(|site| self.fault(site, marks).is_some());
        sites.extend(empty.map(Site::Cell));
        for (index, part) in self.parts.iter().enumerate() {
            let lacking = part.lacking(marks, self.state.topology.all_digits());
            let nowhere = (lacking - marks.union(&part.cells)).iter();
            sites.extend(nowhere.map(|digit| Site::Homeless(index, Digits::only(digit))));
        }
        let crowd = || (2..=LARGEST_CROWD).find_map(|size| self.crowd(size, marks));
        sites.extend(crowd());
        sites
    }

    fn crowd(&self, size: usize, marks: &Marks) -> Option<Site> {
        let of_cells = self.groups.iter().find_map(|group| {
            let open = marks.open(group);
            let sets: Vec<u32> = open.iter().map(|&cell| marks.digits[cell].0).collect();
            let cells = |chosen, _| Some(bits(chosen).map(|at| open[at]).collect());
            find_locked(&sets, size, size - 1, cells).map(Site::Crowd)
        });
        of_cells.or_else(|| {
            self.parts.iter().enumerate().find_map(|(index, part)| {
                let site = |digits, _| Some(Site::Homeless(index, Digits(digits)));
                find_locked(&self.places_by_digit(part, marks), size, size - 1, site)
            })
        })
    }

    pub fn fault(&self, site: &Site, marks: &Marks) -> Option<Fault> {
        match site {
            &Site::Cell(cell) => (marks.digits[cell].is_empty()).then_some(Fault::NoDigit(cell)),
            Site::Crowd(cells) => {
                let digits = marks.union(cells);
                (digits.len() < cells.len()).then(|| Fault::Crowd(cells.clone(), digits))
            }
            &Site::Homeless(index, digits) => {
                let part = &self.parts[index];
                let places = marks.places(&part.cells, digits);
                let lacking = part.lacking(marks, self.state.topology.all_digits());
                (digits.is_subset(lacking) && places.len() < digits.len())
                    .then_some(Fault::Homeless(index, digits, places))
            }
            &Site::Part(index) => Some(Fault::Part(index, self.breach(&self.parts[index], marks)?)),
            &Site::WholePart(index) => {
                let part = Some(&self.parts[index]).filter(|part| self.is_broken(part, marks))?;
                let total = part.equation(marks);
                let breach = total.and_then(|whole| self.breach_of_total(&whole, marks, |_| true));
                let core = || Breach::Core(self.core(part, marks));
                Some(Fault::Part(index, breach.unwrap_or_else(core)))
            }
        }
    }

    pub fn is_broken(&self, part: &Part, marks: &Marks) -> bool {
        let sets = marks.sets(&part.cells);
        !part.is_house() && !sets.contains(&Digits::NONE) && part.narrowed(sets).is_none()
    }

    fn breach(&self, part: &Part, marks: &Marks) -> Option<Breach> {
        if !self.is_broken(part, marks) {
            return None;
        }
        if let Some(whole) = part.equation(marks) {
            let is_small = |sets: &[Digits]| sets.len() <= 3 || is_seen_at_a_glance(sets);
            return self.breach_of_total(&whole, marks, is_small);
        }
        if let Some(digits) = unplaced(part, marks) {
            return Some(Breach::Lacking(part.cells.clone(), digits));
        }
        let all = self.state.topology.all_digits();
        match &part.primitive {
            Primitive::Pair(table) => {
                let [first, second] = [part.cells[0], part.cells[1]];
                let freedom = |cell| (!marks.placed.contains(cell), marks.digits[cell].len());
                let (cell, needed) = match freedom(first) <= freedom(second) {
                    true => (second, table.seconds(marks.digits[first]) & all),
                    false => (first, table.firsts(marks.digits[second]) & all),
                };
                Some(
                    match marks.placed.contains(cell) || needed.len() > MOST_PARTNERS {
                        true => Breach::Core(self.core(part, marks)),
                        false => self.partner(cell, needed, marks),
                    },
                )
            }
            // Its ends must be found first.
            Primitive::Stretch(_) => None,
            Primitive::Run if !part.runs(marks, all).is_empty() => None,
            Primitive::Run => Some(match part.runs_in_reach(marks, all) {
                runs if runs.is_empty() => self
                    .too_far(part, marks)
                    .unwrap_or_else(|| Breach::Core(self.core(part, marks))),
                runs => {
                    let reach: Digits = runs.iter().copied().collect();
                    Breach::Runs(runs, reach - marks.union(&part.cells))
                }
            }),
            _ => {
                let core = self.core(part, marks);
                let sets: Vec<Digits> = core.iter().map(|&(_, digits)| digits).collect();
                is_seen_at_a_glance(&sets).then_some(Breach::Core(core))
            }
        }
    }

    /// A cell of a run that has no digit near enough to those that are placed on it.
    fn too_far(&self, part: &Part, marks: &Marks) -> Option<Breach> {
        let placed: Digits = part.cells.iter().filter_map(|&c| marks.value(c)).collect();
        let is_near = |digit: &Digit| {
            placed
                .iter()
                .all(|held| usize::from(held.abs_diff(*digit)) < part.cells.len())
        };
        let others = self.state.topology.all_digits() - placed;
        let near: Digits = others.iter().filter(is_near).collect();
        let mut open = marks.open(&part.cells).into_iter();
        let cell = open.find(|&cell| !marks.digits[cell].intersects(near))?;
        Some(self.partner(cell, near, marks))
    }

    fn partner(&self, cell: Cell, needed: Digits, marks: &Marks) -> Breach {
        let blocker = |digit| {
            let mut seen = self.state.topology.peers(cell).iter();
            let other = seen.find(|&other| marks.value(other) == Some(digit))?;
            Some(Candidate::new(other, digit))
        };
        let on_board = (needed & self.state.candidates(cell)).iter();
        let seen: Option<Vec<Candidate>> = on_board.map(blocker).collect();
        Breach::Partner(cell, needed, seen.unwrap_or_default())
    }

    /// A side whose marks are not `is_small` must be out of reach, and not merely miss.
    fn breach_of_total(
        &self,
        whole: &Equation,
        marks: &Marks,
        is_small: fn(&[Digits]) -> bool,
    ) -> Option<Breach> {
        let rest = marks.rest_of(whole);
        if let [(cell, weight)] = rest.terms[..] {
            let mut digits = self.state.topology.all_digits().iter();
            return Some(
                match digits.find(|&digit| weight * i64::from(digit) == rest.total) {
                    Some(digit) if marks.digits[cell].contains(digit) => return None,
                    Some(digit) => self.partner(cell, Digits::only(digit), marks),
                    None => Breach::Remainder(rest),
                },
            );
        }
        if let [(cell, 1), (other, -1)] | [(cell, -1), (other, 1)] = rest.terms[..]
            && rest.total == 0
            && self.state.topology.sees(cell, other)
        {
            return Some(Breach::Remainder(rest));
        }
        let sides = |equation| {
            let side = |sign| Side::of(equation, sign, marks, self.state);
            side(1).zip(side(-1))
        };
        let (left, right) = sides(whole)?;
        if left.totals.first()? - whole.total > *right.totals.last()?
            || left.totals.last()? - whole.total < *right.totals.first()?
        {
            return Some(Breach::Sides(left, right, whole.total));
        }
        let meet = |total: &i64| left.totals.contains(&(total + whole.total));
        let is_small = |sign: i64| {
            let own = rest.terms.iter().filter(|term| sign * term.1 > 0);
            let sets: Vec<Digits> = own.map(|term| marks.digits[term.0]).collect();
            is_small(&sets)
        };
        if right.totals.iter().any(meet) || !is_small(1) || !is_small(-1) {
            return None;
        }
        if !rest.is_plain() {
            return Some(Breach::Apart(left, right, whole.total));
        }
        let cells = rest.cells().map(|cell| (cell, marks.digits[cell]));
        let totals = sides(&rest)?.0.totals;
        Some(match totals.contains(&rest.total) {
            true => Breach::Apart(left, right, whole.total),
            false => Breach::Gap(cells.collect(), rest.total, totals),
        })
    }

    /// The marks that break the part even if its other cells could hold anything.
    fn core(&self, part: &Part, marks: &Marks) -> Vec<(Cell, Digits)> {
        let all = self.state.topology.all_digits();
        let mut sets = marks.sets(&part.cells);
        let mut loosest: Vec<usize> = (0..sets.len()).collect();
        loosest.sort_by_key(|&at| std::cmp::Reverse(sets[at].len()));
        for at in loosest {
            let own = std::mem::replace(&mut sets[at], all);
            if self.setting.budget.is_spent() || part.narrowed(sets.clone()).is_some() {
                sets[at] = own;
            }
        }
        let cells = part.cells.iter().copied().zip(sets);
        cells.filter(|&(_, digits)| digits != all).collect()
    }
}

fn is_seen_at_a_glance(sets: &[Digits]) -> bool {
    let sizes = sets.iter().map(|digits| digits.len());
    let open = sizes.clone().filter(|&size| size > 1).count();
    open <= 2 || sizes.fold(1, usize::saturating_mul) <= MOST_WAYS
}

/// A class of digits of which the part needs one, and for which it has no place.
fn unplaced(part: &Part, marks: &Marks) -> Option<Digits> {
    let Primitive::Count(count) = &part.primitive else {
        return None;
    };
    let wanted = count.quotas.iter().filter(|quota| quota.least > 0);
    let mut classes = wanted.map(|quota| quota.digits);
    classes.find(|&digits| !marks.union(&part.cells).intersects(digits))
}
