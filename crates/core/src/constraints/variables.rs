//! The variables beyond the cells. They are numbered on from the board's last position, so a
//! [`Cell`] can stand for any variable, and [`Digits`] for the symbols that it may have.

use std::collections::BTreeMap;
use std::ops::{Index, Range};

use super::circuit::Meanings;
use crate::base::{Board, Cell, CellSet, Digit, Digits};

/// The values in one part of an unknown that has more of them than there are symbols.
const VALUES_IN_PART: usize = Digits::MAX as usize - 1;

/// What a hidden variable says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// An unknown, or a cell of a layer.
    Number,
    /// Whether its cell is shaded.
    Shade,
    /// The number of its cell's region.
    Region,
    /// Whether its two cells, which touch, lie in one region.
    Link,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub role: Role,
    /// As a step writes it: `X`, or `dbl(r1c1)`. The parts of an unknown share its name.
    pub name: String,
    /// In a part of an unknown, the last symbol has none: the value is in another part.
    pub meanings: Meanings,
    pub start: Digits,
    /// Its symbol, in a model for a solver who has found that out.
    pub settled: Option<Digit>,
    /// Where it lies: nowhere, if it is an unknown.
    pub cells: Vec<Cell>,
    /// The indices of all the variables of its name, itself among them.
    parts: Range<usize>,
}

#[derive(Clone, Debug, Default)]
pub struct Variables {
    area: usize,
    list: Vec<Variable>,
    /// The first variable of each name that a step can write.
    by_name: BTreeMap<String, usize>,
    /// The variable of each layer's first position.
    layers: BTreeMap<String, usize>,
    /// By their cells in reading order.
    links: BTreeMap<[Cell; 2], usize>,
}

impl Variable {
    /// The symbols of a shade or a link, whose values are 0 and 1.
    pub const NO: Digits = Digits::only(1);
    pub const YES: Digits = Digits::only(2);

    /// `None` for the symbol that sends the value to another part.
    pub fn value(&self, symbol: Digit) -> Option<i64> {
        self.meanings[usize::from(symbol) - 1]
    }

    /// The name of its layer, or its own if it is an unknown.
    pub fn layer(&self) -> &str {
        self.name.split('(').next().unwrap_or_default()
    }

    /// The symbols whose values pass the test.
    pub fn symbols(&self, test: impl Fn(i64) -> bool) -> Digits {
        let symbols = 1..=self.meanings.len() as Digit;
        symbols
            .filter(|&one| self.value(one).is_some_and(&test))
            .collect()
    }

    pub fn parts(&self) -> impl ExactSizeIterator<Item = Cell> + Clone + use<> {
        self.parts.clone().map(Cell::new)
    }
}

impl Variables {
    pub const MOST: usize = 20_000;
    /// The layers that come with a `yin_yang` and a `chaos` rule, by the names of their functions.
    pub const SHADED: &str = "shaded";
    pub const REGION: &str = "region";

    pub(crate) fn beyond(board: Board) -> Self {
        Self {
            area: board.area(),
            ..Self::default()
        }
    }

    pub(crate) fn parts_for(values: &[i64]) -> usize {
        match values.len() <= Digits::MAX.into() {
            true => 1,
            false => values.len().div_ceil(VALUES_IN_PART),
        }
    }

    pub(crate) fn add_unknown(&mut self, name: &str, values: &[i64]) {
        let parts = self.end()..self.end() + Self::parts_for(values);
        let is_split = parts.len() > 1;
        for own in values.chunks(VALUES_IN_PART + usize::from(!is_split)) {
            let meanings = own
                .iter()
                .copied()
                .map(Some)
                .chain(is_split.then_some(None));
            self.add(
                name.to_owned(),
                meanings.collect(),
                Vec::new(),
                parts.clone(),
            );
        }
    }

    pub(crate) fn add_layer(
        &mut self,
        name: &str,
        board: Board,
        values: &[i64],
        given: &BTreeMap<Cell, i64>,
    ) {
        self.layers.insert(name.to_owned(), self.end());
        let meanings: Meanings = values.iter().copied().map(Some).collect();
        for cell in board.positions() {
            let (name, index) = (format!("{name}({})", board.name(cell)), self.end());
            let variable = self.add(name, meanings.clone(), vec![cell], index..index + 1);
            if let Some(&given) = given.get(&cell) {
                variable.start = variable.symbols(|value| value == given);
            }
        }
    }

    pub(crate) fn add_shading(&mut self, board: Board, given: &BTreeMap<Cell, i64>) {
        let first = self.list.len();
        self.add_layer(Self::SHADED, board, &[0, 1], given);
        self.list[first..]
            .iter_mut()
            .for_each(|one| one.role = Role::Shade);
    }

    /// A label for each of `cells`, and a link for each of their `pairs`.
    pub(crate) fn add_regions(&mut self, board: Board, cells: &[Cell], pairs: &[[Cell; 2]]) {
        let first = self.list.len();
        let labels = Vec::from_iter(1..=cells.len().isqrt() as i64);
        self.add_layer(Self::REGION, board, &labels, &BTreeMap::new());
        cells
            .iter()
            .for_each(|cell| self.list[first + cell.index()].role = Role::Region);
        let meanings: Meanings = [Some(0), Some(1)].into();
        for &pair in pairs {
            let (name, index) = (
                format!("same_region({})", board.names(pair).join(",")),
                self.end(),
            );
            self.links.insert(pair, index);
            self.add(name, meanings.clone(), pair.into(), index..index + 1)
                .role = Role::Link;
        }
    }

    fn add(
        &mut self,
        name: String,
        meanings: Meanings,
        cells: Vec<Cell>,
        parts: Range<usize>,
    ) -> &mut Variable {
        self.by_name.insert(name.clone(), parts.start);
        self.list.push_mut(Variable {
            role: Role::Number,
            start: Digits::up_to(meanings.len() as Digit),
            settled: None,
            name,
            meanings,
            cells,
            parts,
        })
    }

    /// Settles each variable that has one symbol, in every part, besides those that are ruled out.
    pub(crate) fn settle(&mut self, ruled_out: &[(Cell, Digit)]) {
        let mut left = Vec::from_iter(self.list.iter().map(|variable| variable.start));
        for &(variable, symbol) in ruled_out {
            left[variable.index() - self.area] -= Digits::only(symbol);
        }
        let only = |id: Cell| left[id.index() - self.area].single();
        for (id, variable) in (self.area..).map(Cell::new).zip(&mut self.list) {
            let is_settled = variable.parts().all(|part| only(part).is_some());
            variable.settled = only(id).filter(|_| is_settled);
        }
    }

    /// The groups of cells that the chosen links join, without the cells that stay alone.
    pub fn pieces(&self, is_chosen: impl Fn(Cell) -> bool) -> Vec<CellSet> {
        let mut pieces: Vec<CellSet> = Vec::new();
        for (pair, _) in (self.links.iter()).filter(|&(_, &link)| is_chosen(Cell::new(link))) {
            let mut joined = CellSet::from_iter(pair);
            let touches = |piece: &mut CellSet| pair.iter().any(|&cell| piece.contains(cell));
            pieces
                .extract_if(.., touches)
                .for_each(|piece| joined |= &piece);
            pieces.push(joined);
        }
        pieces
    }

    /// The number of positions and hidden variables together.
    pub fn end(&self) -> usize {
        self.area + self.list.len()
    }

    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// `None` for a cell of the board.
    pub fn get(&self, variable: Cell) -> Option<&Variable> {
        self.list.get(variable.index().checked_sub(self.area)?)
    }

    pub fn iter(&self) -> impl Iterator<Item = (Cell, &Variable)> + Clone {
        (self.area..).map(Cell::new).zip(&self.list)
    }

    /// The first variable that a step calls so.
    pub fn named(&self, name: &str) -> Option<&Variable> {
        Some(&self.list[self.by_name.get(name)? - self.area])
    }

    /// `None` also for the region of a cell that lies in none.
    pub fn in_layer(&self, layer: &str, cell: Cell) -> Option<Cell> {
        let variable = Cell::new(self.layers.get(layer)? + cell.index());
        (layer != Self::REGION || self[variable].role == Role::Region).then_some(variable)
    }

    /// `None` unless the cells touch, and both lie where the regions are to be found.
    pub fn link(&self, a: Cell, b: Cell) -> Option<Cell> {
        self.links
            .get(&[a.min(b), a.max(b)])
            .copied()
            .map(Cell::new)
    }

    /// The first part of each split unknown among `variables`, each once.
    pub fn split_among<'a>(&self, variables: impl Iterator<Item = &'a Cell>) -> Vec<&Variable> {
        let hidden = variables.filter_map(|&variable| self.get(variable));
        let split = hidden.filter(|variable| variable.parts.len() > 1);
        let mut firsts = Vec::from_iter(split.map(|variable| variable.parts.start));
        firsts.sort_unstable();
        firsts.dedup();
        Vec::from_iter(firsts.into_iter().map(|first| &self[Cell::new(first)]))
    }
}

impl Index<Cell> for Variables {
    type Output = Variable;

    fn index(&self, variable: Cell) -> &Variable {
        &self.list[variable.index() - self.area]
    }
}
