//! What a step rests on, in a form that an app can draw and a checker can replay.

use crate::memo::Memo;
use pencilmark_core::base::{Cell, CellSet, Digit, Digits};
use pencilmark_core::model::{Constraint, HouseId, HouseKind, Model};

/// "The digit is in one of these cells."
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    pub cells: Vec<Cell>,
    pub digit: Digit,
}

impl Node {
    pub fn new(digit: Digit, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            cells: cells.into_iter().collect(),
            digit,
        }
    }
}

/// Strong: if `from` is false, `to` is true. Weak: if `from` is true, `to` is false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub from: Node,
    pub to: Node,
    pub strong: bool,
}

/// Where a known total comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    House(HouseId),
    /// An index into the puzzle's rules.
    Rule(usize),
}

/// One equation of a house or rule, and how often it is taken in a linear combination.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Addend {
    pub origin: Origin,
    pub factor: i64,
    /// These cells' digits, each times its weight, add up to `total`. Filled cells are listed too.
    pub terms: Vec<(Cell, i64)>,
    pub total: i64,
}

/// How a step weighs the one sum that its addends make. The groups, cell by cell, add up to the
/// empty cells of that sum, so no group can pass its least by more than they leave to spare.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tally {
    /// The digits that count one each. With none, every digit counts as itself.
    pub class: Option<Digits>,
    pub groups: Vec<TallyGroup>,
}

/// Empty cells with weights, whose least is worked out together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TallyGroup {
    pub terms: Vec<(Cell, i64)>,
    /// The empty cells of the clue whose fillings limit them. With none, the cells have one weight
    /// and all differ.
    pub clue: Vec<Cell>,
}

#[derive(Clone)]
pub struct Pattern<'a> {
    pub model: &'a Model,
    pub cells: CellSet,
    pub digits: Digits,
    /// In the order added, so the house to look at first comes first.
    pub houses: Vec<HouseId>,
    /// Indices into the puzzle's rules. Plain rows, columns and boxes are not among them.
    pub rules: Vec<usize>,
    pub links: Vec<Link>,
    /// For a step that adds and subtracts totals, the combinations that it derives, one after
    /// another. The houses and rules in them are also among `houses` and `rules`.
    pub addends: Vec<Addend>,
    /// Equal cells, of which one is seen because the other is.
    pub twins: Vec<[Cell; 2]>,
    /// Cells that see each other only by the arithmetic of a rule, with that rule.
    pub kept_apart: Vec<([Cell; 2], usize)>,
    /// Peers that share no house, or only an extra one.
    pub(crate) sights: Vec<[Cell; 2]>,
    pub tally: Option<Tally>,
    /// Where in `addends` each combination but the last ends.
    sum_ends: Vec<usize>,
    /// For what is slow to draw, since a card draws each step several times.
    pub(crate) memo: Option<Memo>,
}

impl<'a> Pattern<'a> {
    pub fn new(model: &'a Model) -> Self {
        Self {
            model,
            cells: CellSet::new(),
            digits: Digits::NONE,
            houses: Vec::new(),
            rules: Vec::new(),
            links: Vec::new(),
            addends: Vec::new(),
            twins: Vec::new(),
            kept_apart: Vec::new(),
            sights: Vec::new(),
            tally: None,
            sum_ends: Vec::new(),
            memo: None,
        }
    }

    /// Ends a combination: later addends make another.
    pub fn end_sum(&mut self) {
        self.sum_ends.push(self.addends.len());
    }

    /// The combinations that derive something new.
    pub fn sums(&self) -> impl Iterator<Item = &[Addend]> {
        let ends = self.sum_ends.iter().copied().chain([self.addends.len()]);
        let starts = [0].into_iter().chain(ends.clone());
        let sums = starts
            .zip(ends)
            .map(|(start, end)| &self.addends[start..end]);
        sums.filter(|sum| sum.len() > 1)
    }

    pub fn add_cells(&mut self, cells: impl IntoIterator<Item = Cell>) {
        self.cells.extend(cells);
    }

    pub fn add_digits(&mut self, digits: impl IntoIterator<Item = Digit>) {
        self.digits |= digits.into_iter().collect();
    }

    pub fn add_house(&mut self, id: HouseId) {
        if self.houses.contains(&id) {
            return;
        }
        self.houses.push(id);
        let house = &self.model.topology.houses[id];
        if house.kind == HouseKind::Extra {
            self.add_rule(house.rule);
        }
    }

    /// Adds the house, taken `factor` times in the step's combination.
    pub fn add_house_total(&mut self, id: HouseId, factor: i64) {
        self.add_house(id);
        let topology = &self.model.topology;
        let cells = topology.houses[id].cells.iter();
        self.addends.push(Addend {
            origin: Origin::House(id),
            factor,
            terms: cells.map(|&cell| (cell, 1)).collect(),
            total: topology.all_digits().iter().map(i64::from).sum(),
        });
    }

    pub fn add_rule(&mut self, rule: usize) {
        if let Err(index) = self.rules.binary_search(&rule) {
            self.rules.insert(index, rule);
        }
    }

    /// Adds the house or rule through which two cells see each other, unless one is there.
    pub fn add_sight(&mut self, cell: Cell, other: Cell) {
        let topology = &self.model.topology;
        let holds_both = |&id: &HouseId| {
            let cells = &topology.houses[id].set;
            cells.contains(cell) && cells.contains(other)
        };
        if !topology.sees(cell, other) || self.houses.iter().any(holds_both) {
            return;
        }
        let shared = topology.shared_house(cell, other);
        let is_unusual = shared.is_none_or(|id| topology.houses[id].kind == HouseKind::Extra);
        let is_known = self.sights.contains(&[cell, other]) || self.sights.contains(&[other, cell]);
        if is_unusual && !is_known && topology.sees_directly(cell, other) {
            self.sights.push([cell, other]);
        }
        if let Some(house) = shared {
            self.add_house(house);
        } else if topology.sees_directly(cell, other) {
            let rule = self.model.rule_separating(cell, other);
            rule.into_iter().for_each(|rule| self.add_rule(rule));
        } else if let Some(rule) = self.model.rule_keeping_apart(cell, other) {
            if !self.rules.contains(&rule) {
                self.kept_apart.push(([cell, other], rule));
            }
            self.add_rule(rule);
        } else if let Some([near, far]) = topology.line_of_sight(cell, other) {
            self.add_twins(cell, near);
            self.add_twins(other, far);
            self.add_sight(near, far);
        }
    }

    /// Adds the rules that make two twins equal.
    pub fn add_twins(&mut self, cell: Cell, twin: Cell) {
        let pair = [cell.min(twin), cell.max(twin)];
        if cell == twin || self.twins.contains(&pair) {
            return;
        }
        self.twins.push(pair);
        self.add_cells(pair);
        for rule in self.model.rules_equating(cell, twin) {
            self.add_rule(rule);
        }
    }

    /// [`Self::add_sight`] from each of `cells` to each of `others`.
    pub fn add_sights(&mut self, cells: &[Cell], others: &[Cell]) {
        for &cell in cells {
            for &other in others {
                self.add_sight(cell, other);
            }
        }
    }

    /// Adds every house and rule that keeps two of `cells` apart, without going through the pairs.
    pub fn add_all_sights(&mut self, cells: &CellSet) {
        let model = self.model;
        let mut with_twins = cells.clone();
        for cell in cells {
            for twin in model.topology.twins(cell) {
                self.add_twins(cell, twin);
                with_twins.insert(twin);
            }
        }
        let cells = &with_twins;
        for (id, house) in model.topology.houses.iter().enumerate() {
            if (&house.set & cells).len() > 1 {
                self.add_house(id);
            }
        }
        let share_two = |parts: &[Constraint]| {
            let own: CellSet = parts.iter().flat_map(|part| &part.cells).collect();
            (own & cells).len() > 1
        };
        for clue in model.clues() {
            let mut parts = clue.constraints.chunks(1);
            if (clue.traits.is_distinct && share_two(clue.constraints))
                || parts.any(|part| {
                    (part[0].forbids_repeats() || !part[0].kept_apart().is_empty())
                        && share_two(part)
                })
            {
                self.add_rule(clue.rule);
            }
        }
    }

    /// Adds the link with its cells and digits, but not the house or rule that makes it.
    pub fn add_link(&mut self, from: Node, to: Node, strong: bool) {
        self.add_cells(from.cells.iter().chain(&to.cells).copied());
        self.add_digits([from.digit, to.digit]);
        self.links.push(Link { from, to, strong });
    }
}
