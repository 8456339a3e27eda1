//! Which cells must differ: the houses, and who sees whom.

use crate::base::{Board, Budget, Cell, CellSet, Digit, Digits, OutOfTime};

/// An index into [`Topology::houses`].
pub type HouseId = usize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum HouseKind {
    Box,
    Row,
    Column,
    /// A diagonal, a window, a cage as large as a row, and the like.
    Extra,
}

/// Cells that hold every digit exactly once.
#[derive(Clone, Debug)]
pub struct House {
    pub kind: HouseKind,
    /// As a player would say it: "row 4", "box 3 of grid 2", "the falling diagonal".
    pub name: String,
    /// In reading order.
    pub cells: Vec<Cell>,
    pub set: CellSet,
    /// The index of the puzzle's rule that it comes from.
    pub rule: usize,
}

impl House {
    pub fn new(kind: HouseKind, name: String, set: CellSet, rule: usize) -> Self {
        Self {
            kind,
            name,
            cells: set.iter().collect(),
            set,
            rule,
        }
    }

    #[inline]
    pub fn is_line(&self) -> bool {
        matches!(self.kind, HouseKind::Row | HouseKind::Column)
    }

    /// Whether it is a row, column or box that is one tile of a pattern of equal rectangles.
    fn is_regular(&self, board: Board) -> bool {
        let (first, last) = (self.cells[0], self.cells[self.cells.len() - 1]);
        let height = board.row(last).abs_diff(board.row(first)) + 1;
        let width = board.col(last).abs_diff(board.col(first)) + 1;
        let tile = |cell| (board.row(cell) / height, board.col(cell) / width);
        self.kind != HouseKind::Extra
            && height * width == self.cells.len()
            && self.cells.iter().all(|&cell| tile(cell) == tile(first))
    }
}

/// A cell's membership of a house.
#[derive(Clone, Copy, Debug)]
pub struct Membership {
    pub house: HouseId,
    /// The cell's index in [`House::cells`].
    pub position: usize,
}

#[derive(Clone, Debug)]
pub struct Topology {
    pub board: Board,
    /// The highest digit, which is also the size of a house.
    pub digits: Digit,
    /// The positions that are cells.
    pub cells: CellSet,
    /// Ordered by kind: boxes, rows, columns, the rest. No two have the same cells.
    pub houses: Vec<House>,
    /// Whether every house is a row, a column or a regular box.
    pub(crate) is_regular: bool,
    memberships: Vec<Vec<Membership>>,
    direct_peers: Vec<CellSet>,
    /// `None` on a board where all peers are direct.
    indirect: Option<Indirect>,
}

/// By cell.
#[derive(Clone, Debug)]
struct Indirect {
    /// The cells that equal it, itself among them.
    classes: Vec<CellSet>,
    /// Its direct peers, and the cells that a clue's arithmetic keeps from equalling it.
    unequal: Vec<CellSet>,
    /// Those of all its twins, and their twins.
    peers: Vec<CellSet>,
}

impl Topology {
    pub fn new(board: Board, digits: Digit, cells: CellSet, mut houses: Vec<House>) -> Self {
        houses.sort_by_key(|house| house.kind);
        let mut topology = Self {
            board,
            digits,
            cells,
            houses: Vec::new(),
            is_regular: houses.iter().all(|house| house.is_regular(board)),
            memberships: vec![Vec::new(); board.area()],
            direct_peers: vec![CellSet::new(); board.area()],
            indirect: None,
        };
        for (id, house) in houses.iter().enumerate() {
            topology.must_differ(&house.set);
            for (position, &cell) in house.cells.iter().enumerate() {
                topology.memberships[cell].push(Membership {
                    house: id,
                    position,
                });
            }
        }
        topology.houses = houses;
        topology
    }

    /// Makes room for variables beyond the cells, which lie in no house and see nothing.
    pub fn extend_to(&mut self, variables: usize) {
        self.memberships.resize(variables, Vec::new());
        self.direct_peers.resize(variables, CellSet::new());
    }

    /// Records that no digit repeats in `group`, which need not be a house.
    pub fn must_differ(&mut self, group: &CellSet) {
        for cell in group {
            self.direct_peers[cell] |= group;
            self.direct_peers[cell].remove(cell);
        }
    }

    /// Records pairs of cells that are equal, and pairs that a clue keeps apart without saying so.
    /// It comes after every [`Self::must_differ`].
    pub fn add_indirect_peers(
        &mut self,
        twins: &[[Cell; 2]],
        apart: &[[Cell; 2]],
        budget: &Budget,
    ) -> Result<(), OutOfTime> {
        let mut unequal = self.direct_peers.clone();
        for &[cell, other] in apart {
            unequal[cell].insert(other);
            unequal[other].insert(cell);
        }
        let alone = |cell| CellSet::from_iter([cell]);
        let mut classes: Vec<CellSet> = self.board.positions().map(alone).collect();
        for &[cell, other] in twins {
            if !classes[cell].contains(other) {
                budget.check()?;
                let joined = &classes[cell] | &classes[other];
                joined
                    .iter()
                    .for_each(|twin| classes[twin] = joined.clone());
            }
        }
        let union = |cells: &CellSet, sets: &[CellSet]| {
            cells
                .iter()
                .fold(CellSet::new(), |all, cell| all | &sets[cell])
        };
        let mut peers = Vec::with_capacity(classes.len());
        for class in &classes {
            budget.check()?;
            peers.push(union(&union(class, &unequal), &classes) - class);
        }
        // Twins that see each other have no solution, but they still see each other.
        for (peers, own) in peers.iter_mut().zip(&unequal) {
            *peers |= own;
        }
        self.indirect = Some(Indirect {
            classes,
            unequal,
            peers,
        });
        Ok(())
    }

    pub fn has_indirect_peers(&self) -> bool {
        self.indirect.is_some()
    }

    /// The cell and all that rules make equal to it, the cell first.
    pub fn twins(&self, cell: Cell) -> impl Iterator<Item = Cell> + Clone {
        let class = self
            .indirect
            .iter()
            .flat_map(move |known| &known.classes[cell]);
        std::iter::once(cell).chain(class.filter(move |&twin| twin != cell))
    }

    /// The twins of two peers that one house or rule keeps apart, the two themselves if one does.
    pub fn line_of_sight(&self, cell: Cell, other: Cell) -> Option<[Cell; 2]> {
        let pairs = self
            .twins(cell)
            .flat_map(|near| self.twins(other).map(move |far| [near, far]));
        let unequal = self
            .indirect
            .as_ref()
            .map_or(&self.direct_peers, |known| &known.unequal);
        let direct = pairs.filter(|&[near, far]| unequal[near].contains(far));
        direct.min_by_key(|&[near, far]| usize::from(near != cell) + usize::from(far != other))
    }

    #[inline]
    pub fn all_digits(&self) -> Digits {
        Digits::up_to(self.digits)
    }

    /// The houses that `cell` lies in.
    #[inline]
    pub fn memberships(&self, cell: Cell) -> &[Membership] {
        &self.memberships[cell]
    }

    /// The cells that must differ from `cell`: by a house, by any other rule, by a clue's
    /// arithmetic, or through twins.
    #[inline]
    pub fn peers(&self, cell: Cell) -> &CellSet {
        match &self.indirect {
            Some(known) => &known.peers[cell],
            None => &self.direct_peers[cell],
        }
    }

    /// The peers that one house or rule says outright differ from `cell`. A placed digit leaves these.
    #[inline]
    pub fn direct_peers(&self, cell: Cell) -> &CellSet {
        &self.direct_peers[cell]
    }

    #[inline]
    pub fn sees(&self, cell: Cell, other: Cell) -> bool {
        self.peers(cell).contains(other)
    }

    #[inline]
    pub fn sees_directly(&self, cell: Cell, other: Cell) -> bool {
        self.direct_peers[cell].contains(other)
    }

    /// Those of `among` that see all the `places` that something has in a house. Its other cells
    /// are left out, and the two ends are tried first, since they seldom see the same cells.
    #[inline]
    pub fn seeing_from_outside(&self, among: &CellSet, house: &House, places: &CellSet) -> CellSet {
        let mut seeing = among - &house.set;
        for place in places.last().into_iter().chain(places) {
            seeing &= self.peers(place);
            if seeing.is_empty() {
                break;
            }
        }
        seeing
    }

    /// Whether every two of `cells` see each other.
    pub fn all_differ(&self, cells: &[Cell]) -> bool {
        let sees_later = |(index, &cell): (usize, &Cell)| {
            let mut later = cells[index + 1..].iter();
            later.all(|&other| self.sees(cell, other))
        };
        cells.iter().enumerate().all(sees_later)
    }

    /// The first house that holds both cells.
    pub fn shared_house(&self, cell: Cell, other: Cell) -> Option<HouseId> {
        let mut houses = self
            .memberships(cell)
            .iter()
            .map(|membership| membership.house);
        houses.find(|&house| self.houses[house].set.contains(other))
    }
}
