//! Many short lists in one allocation.

use std::ops::Index;

pub(crate) struct Lists<T> {
    /// Where each list starts, and then where the last one ends.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    pub fn with_capacity(lists: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(lists + 1);
        starts.push(0);
        Self {
            starts,
            items: Vec::with_capacity(items),
        }
    }

    /// `count` lists, each with the items whose key is its index, in their order.
    pub fn grouping(count: usize, keyed: &[(usize, T)]) -> Self {
        let mut starts = vec![0u32; count + 1];
        for &(key, _) in keyed {
            starts[key] += 1;
        }
        for key in 0..count {
            starts[key + 1] += starts[key];
        }
        let mut items: Vec<T> = keyed.iter().map(|&(_, item)| item).collect();
        for &(key, item) in keyed.iter().rev() {
            starts[key] -= 1;
            items[starts[key] as usize] = item;
        }
        Self { starts, items }
    }

    /// Adds to the list that [`Self::end_list`] will end.
    #[inline]
    pub fn push(&mut self, item: T) {
        self.items.push(item);
    }

    pub fn end_list(&mut self) {
        self.starts.push(self.items.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn item_count(&self) -> usize {
        self.items.len()
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

impl<T: Copy, List: IntoIterator<Item = T>> FromIterator<List> for Lists<T> {
    fn from_iter<I: IntoIterator<Item = List>>(lists: I) -> Self {
        let lists = lists.into_iter();
        let count = lists.size_hint().0;
        let mut all = Self::with_capacity(count, 4 * count);
        for list in lists {
            all.items.extend(list);
            all.end_list();
        }
        all
    }
}

/// The items of each key, with the keys in the order that they first come in.
pub(crate) fn grouped<K: PartialEq, T>(items: impl Iterator<Item = (K, T)>) -> Vec<(K, Vec<T>)> {
    let mut groups: Vec<(K, Vec<T>)> = Vec::new();
    for (key, item) in items {
        match groups.iter_mut().find(|(other, _)| *other == key) {
            Some((_, group)) => group.push(item),
            None => groups.push((key, vec![item])),
        }
    }
    groups
}
