//! The sets of distinct digits from 1 to 9, by size and total.

use std::sync::LazyLock;

use crate::base::Digits;

/// The digits that the table covers.
pub(super) const COVERED: Digits = Digits::up_to(9);
const SIZES: usize = 10;
const TOTALS: usize = 46;

static TABLE: LazyLock<Vec<Vec<Digits>>> = LazyLock::new(|| {
    let mut table = vec![Vec::new(); SIZES * TOTALS];
    for set in (0..=COVERED.0).map(Digits) {
        let total: usize = set.iter().map(usize::from).sum();
        table[set.len() * TOTALS + total].push(set);
    }
    table
});

#[inline]
pub(super) fn combinations(size: usize, total: i64) -> &'static [Digits] {
    match usize::try_from(total) {
        Ok(total) if total < TOTALS && size < SIZES => &TABLE[size * TOTALS + total],
        _ => &[],
    }
}
