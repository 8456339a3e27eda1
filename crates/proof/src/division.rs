//! Whether a grid can still divide into connected regions that each hold every digit.

use std::collections::VecDeque;

use pencilmark_core::base::Digits;
use pencilmark_core::puzzle::Variable;

/// A test on the cells of a grid, and then on links that say which of them lie in one region.
#[derive(Debug)]
pub(super) struct Division {
    size: usize,
    /// The two cells of each link.
    links: Vec<[usize; 2]>,
    /// By cell, those that share a side with it, each with the index of that link.
    beside: Vec<Vec<(usize, usize)>>,
}

/// Cells that the links put in one region.
#[derive(Clone, Default)]
struct Group {
    cells: Vec<usize>,
    decided: Digits,
    /// The groups that a link parts it from.
    rivals: Vec<usize>,
}

/// What some candidates say of the groups. A group's index is its first cell.
struct State<'a> {
    rule: &'a Division,
    digits: &'a [Digits],
    links: &'a [Digits],
    group_of: Vec<usize>,
    groups: Vec<Group>,
}

impl Division {
    /// The first `sides` links are those between cells that share a side.
    pub fn new(size: usize, links: Vec<[usize; 2]>, sides: usize) -> Self {
        let mut beside = vec![Vec::new(); size * size];
        for (link, &[a, b]) in links[..sides].iter().enumerate() {
            beside[a].push((b, link));
            beside[b].push((a, link));
        }
        Self {
            size,
            links,
            beside,
        }
    }

    pub fn may_exist(&self, sets: &[Digits]) -> bool {
        let state = State::new(self, sets);
        self.has_whole_areas(state.links) && state.indices().all(|index| state.is_sound(index))
    }

    /// Removes what plainly cannot be. False if there is no division.
    pub fn narrow(&self, sets: &mut [Digits]) -> bool {
        if !self.may_exist(sets) {
            return false;
        }
        let before = sets.to_vec();
        let state = State::new(self, &before);
        let (digits, links) = sets.split_at_mut(self.beside.len());
        for (&pair, link) in self.links.iter().zip(links) {
            if link.len() > 1 {
                *link = state.link(pair);
            }
        }
        for index in state.indices() {
            state.narrow_digits(index, digits);
        }
        !sets.contains(&Digits::NONE)
    }

    fn has_whole_areas(&self, links: &[Digits]) -> bool {
        let sides = self
            .beside
            .iter()
            .enumerate()
            .flat_map(|(cell, sides)| sides.iter().map(move |side| (cell, side)));
        let open = sides.filter(|(_, (_, link))| links[*link] != Variable::NO);
        let mut sizes = vec![0_usize; self.beside.len()];
        for area in classes(sizes.len(), open.map(|(cell, &(other, _))| [cell, other])) {
            sizes[area] += 1;
        }
        sizes.iter().all(|size| size.is_multiple_of(self.size))
    }
}

impl<'a> State<'a> {
    fn new(rule: &'a Division, sets: &'a [Digits]) -> Self {
        let (digits, links) = sets.split_at(rule.beside.len());
        let with = |wanted| {
            let each = rule.links.iter().zip(links);
            each.filter(move |(_, set)| **set == wanted)
                .map(|(pair, _)| *pair)
        };
        let group_of = classes(digits.len(), with(Variable::YES));
        let mut groups = vec![Group::default(); digits.len()];
        for (cell, &set) in digits.iter().enumerate() {
            let group = &mut groups[group_of[cell]];
            group.cells.push(cell);
            group.decided |= if set.len() == 1 { set } else { Digits::NONE };
        }
        for [a, b] in with(Variable::NO).map(|pair| pair.map(|cell| group_of[cell])) {
            groups[a].rivals.push(b);
            groups[b].rivals.push(a);
        }
        Self {
            rule,
            digits,
            links,
            group_of,
            groups,
        }
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(|&index| self.group_of[index] == index)
    }

    fn is_sound(&self, index: usize) -> bool {
        let group = &self.groups[index];
        let own = || group.cells.iter().map(|&cell| self.digits[cell]);
        !group.rivals.contains(&index)
            && own().filter(|set| set.len() == 1).count() == group.decided.len()
            && own().all(|set| set.len() == 1 || !set.is_subset(group.decided))
            && Digits::from_iter(own()).len() >= group.cells.len()
            && self.may_grow(index, None)
    }

    fn may_take(&self, index: usize, cell: usize) -> bool {
        let (group, other) = (&self.groups[index], &self.groups[self.group_of[cell]]);
        group.cells.len() + other.cells.len() <= self.rule.size
            && !other.decided.intersects(group.decided)
            && !self.digits[cell].is_subset(group.decided)
            && !group.rivals.contains(&self.group_of[cell])
    }

    /// The cells that the group's region may hold, if it lacks the `barred` group. Nearest first.
    fn reach(&self, index: usize, barred: Option<usize>) -> impl Iterator<Item = usize> {
        let room = self.rule.size - self.groups[index].cells.len();
        let mut is_reached = vec![false; self.digits.len()];
        // Each with the number of new cells on the way to it.
        let mut waiting = VecDeque::from([(index, 0)]);
        std::iter::from_fn(move || {
            let mut next = std::iter::from_fn(|| waiting.pop_front());
            let (cell, taken) = next.find(|&(cell, _)| !is_reached[cell])?;
            is_reached[cell] = true;
            for &(other, link) in &self.rule.beside[cell] {
                let group = self.group_of[other];
                if is_reached[other] || self.links[link] == Variable::NO || barred == Some(group) {
                } else if group == index {
                    waiting.push_front((other, taken));
                } else if taken < room && self.may_take(index, other) {
                    waiting.push_back((other, taken + 1));
                }
            }
            Some(cell)
        })
    }

    /// Whether the group can reach all its own cells, enough others and every digit.
    fn may_grow(&self, index: usize, barred: Option<usize>) -> bool {
        let (size, mut own_left) = (self.rule.size, self.groups[index].cells.len());
        let mut found = Digits::NONE;
        (1..).zip(self.reach(index, barred)).any(|(count, cell)| {
            own_left -= usize::from(self.group_of[cell] == index);
            found |= self.digits[cell];
            own_left == 0 && count >= size && found.len() == size
        })
    }

    /// What the link between two cells may say.
    fn link(&self, [a, b]: [usize; 2]) -> Digits {
        let (one, other) = (self.group_of[a], self.group_of[b]);
        if one == other {
            Variable::YES
        } else if !self.may_take(one, b) || !self.may_take(other, a) {
            Variable::NO
        } else if !self.may_grow(one, Some(other)) || !self.may_grow(other, Some(one)) {
            Variable::YES
        } else {
            Variable::YES | Variable::NO
        }
    }

    /// No digit repeats in the group, and one with a single place in its reach goes there.
    fn narrow_digits(&self, index: usize, digits: &mut [Digits]) {
        let group = &self.groups[index];
        for &cell in group
            .cells
            .iter()
            .filter(|&&cell| self.digits[cell].len() > 1)
        {
            digits[cell] -= group.decided;
        }
        let (mut once, mut twice) = (Digits::NONE, group.decided);
        for cell in self.reach(index, None) {
            twice |= once & self.digits[cell];
            once |= self.digits[cell];
            if twice.len() == self.rule.size {
                return;
            }
        }
        for cell in self.reach(index, None) {
            for digit in self.digits[cell] - twice {
                digits[cell] &= Digits::only(digit);
            }
        }
    }
}

/// For each of so many things, the lowest that the pairs join it to.
fn classes(count: usize, pairs: impl Iterator<Item = [usize; 2]>) -> Vec<usize> {
    let mut lower = Vec::from_iter(0..count);
    for pair in pairs {
        let [a, b] = pair.map(|mut member| {
            while lower[member] != member {
                member = lower[member];
            }
            member
        });
        lower[a.max(b)] = a.min(b);
    }
    (0..count).for_each(|member| lower[member] = lower[lower[member]]);
    lower
}
