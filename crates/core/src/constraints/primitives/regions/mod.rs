//! A grid divides into connected regions that each hold every digit once.
//!
//! Its variables are the cells and then the links, each of which says whether two cells that touch
//! lie in one region. A *piece* is a group of cells that are known to lie in one.

mod bits;
mod blame;
mod growth;
mod pieces;

use super::Narrowed;
use crate::base::Digits;
use crate::constraints::Variable;
use pieces::Pieces;

const APART: Digits = Variable::NO;
const TOGETHER: Digits = Variable::YES;

#[derive(Debug)]
pub struct Regions {
    /// The cells of a region, and the number of regions.
    size: usize,
    /// The two cells of each link, in reading order.
    links: Vec<[usize; 2]>,
    /// How many of the first links join cells that share a side.
    side_count: usize,
    /// For each cell, those that it has a link to, each with the variable of that link.
    linked: Vec<Vec<(usize, usize)>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RegionIdea {
    /// Two cells lie in one piece already.
    Joined,
    /// A border runs between two pieces elsewhere.
    Bordered,
    /// Two pieces would be too many cells together.
    TooLarge,
    /// Two pieces hold the same digit.
    SameDigit,
    /// The digits of a piece differ.
    Distinct,
    /// A piece that must grow has one neighbour to take.
    OnlyExit,
    /// A piece can reach just as many cells as it needs.
    NeedsAll,
    /// A piece can reach a digit that it lacks in just one cell.
    OnlyPlace,
}

/// That a variable keeps only these symbols, because of the pieces that two cells lie in.
#[derive(Clone, Copy, Debug)]
pub struct Inference {
    pub idea: RegionIdea,
    /// The first cell of each piece. They are equal where it is about one piece.
    pub pieces: [usize; 2],
    pub variable: usize,
    pub kept: Digits,
}

/// Why there can be no regions. A number is a cell, and stands for its piece.
#[derive(Clone, Copy)]
enum Failure {
    /// Other cells of its piece hold all its candidates.
    Repeats(usize),
    /// The link with this index parts two cells of one piece.
    Parted(usize),
    TooLarge(usize),
    /// Its cells cannot all have different digits.
    FewDigits(usize),
    /// It cannot reach enough cells.
    Cramped(usize),
    /// It cannot reach this digit.
    Lacks(usize, Digits),
    /// Its cells cannot be joined at their sides.
    Scattered(usize),
    /// The area that borders enclose around it is no whole number of regions.
    Leftover(usize),
}

/// Runs a generic method with as many words as the grid's cells take.
macro_rules! in_words {
    ($regions:ident.$method:ident($($argument:expr),*)) => {
        match $regions.size {
            ..=11 => $regions.$method::<2>($($argument),*),
            _ => $regions.$method::<10>($($argument),*),
        }
    };
}

impl Regions {
    /// The first `side_count` links join cells that share a side, and all such pairs have one.
    pub fn new(size: usize, links: Vec<[usize; 2]>, side_count: usize) -> Self {
        let links = Vec::from_iter(links.into_iter().map(|[a, b]| [a.min(b), a.max(b)]));
        let mut linked = vec![Vec::new(); size * size];
        for (link, &[a, b]) in (size * size..).zip(&links) {
            linked[a].push((b, link));
            linked[b].push((a, link));
        }
        Self {
            size,
            links,
            side_count,
            linked,
        }
    }

    pub fn narrow(&self, candidates: &mut [Digits]) -> Option<Narrowed> {
        let before = candidates.to_vec();
        self.infer(&before, |one| candidates[one.variable] &= one.kept)?;
        Some(Narrowed::ROUGH)
    }

    /// Reports all that follows at once from `sets`. `None` if they allow no regions.
    pub fn infer(&self, sets: &[Digits], mut report: impl FnMut(Inference)) -> Option<()> {
        in_words!(self.infer_in(sets, &mut report))
    }

    /// If narrowing `sets` fails, puts back as much of `widest` as the failure does not rest on.
    /// False if it does not fail.
    pub fn widen(&self, sets: &mut [Digits], widest: &[Digits]) -> bool {
        let widened = in_words!(self.widened(sets, widest));
        widened.map(|wide| sets.copy_from_slice(&wide)).is_some()
    }

    /// The cells that are known to lie in one region with this one, itself among them.
    pub fn piece(&self, sets: &[Digits], cell: usize) -> Vec<usize> {
        Pieces::<10>::new(self, sets)
            .of(cell)
            .cells
            .iter()
            .collect()
    }

    fn infer_in<const W: usize>(
        &self,
        sets: &[Digits],
        report: &mut dyn FnMut(Inference),
    ) -> Option<()> {
        Pieces::<W>::new(self, sets).infer(report).ok()
    }

    /// The cells that share a side with this one, each with the variable of that link.
    fn sides(&self, cell: usize) -> impl Iterator<Item = (usize, usize)> + Clone {
        let end = self.linked.len() + self.side_count;
        let linked = self.linked[cell].iter().copied();
        linked.take_while(move |&(_, link)| link < end)
    }
}
