//! Finds a puzzle's full houses and names them.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use crate::base::{Budget, Cell, CellSet, Digits, Error};
use crate::constraints::{House, HouseKind, Topology, Variable, Variables};
use crate::puzzle::{self, BoxShape, Puzzle, Rule};

const SIDES: usize = Digits::MAX as usize + 1;

/// The topology of a lone `box_grid`, by the height and width of its boxes.
static STANDARD: [[OnceLock<Arc<Topology>>; SIDES]; SIDES] =
    [const { [const { OnceLock::new() }; SIDES] }; SIDES];

/// The houses of the rules that `keep` accepts, with no peers but theirs.
pub(super) fn topology(
    puzzle: &Puzzle,
    keep: &impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Arc<Topology>, Error> {
    let Some(shape) = shared_shape(puzzle).filter(|_| keep(0)) else {
        return build(puzzle, keep, budget);
    };
    let slot = &STANDARD[shape.height][shape.width];
    if let Some(topology) = slot.get() {
        return Ok(Arc::clone(topology));
    }
    let topology = build(puzzle, keep, budget)?;
    Ok(Arc::clone(slot.get_or_init(|| topology)))
}

/// Adds a house for each region of a chaos construction whose cells are all settled.
pub(super) fn with_found_regions(
    puzzle: &Puzzle,
    topology: Arc<Topology>,
    variables: &Variables,
) -> Arc<Topology> {
    let Some(rule) = puzzle
        .rules()
        .position(|rule| matches!(rule, Rule::Chaos(_)))
    else {
        return topology;
    };
    let mut houses = topology.houses.clone();
    for piece in variables.pieces(|link| variables[link].settled == Variable::YES.single()) {
        if topology.lacks_house(&piece) {
            let first = puzzle.board.name(piece.first().unwrap_or_default());
            let name = format!("the region at {first}");
            houses.push(House::new(HouseKind::Extra, name, piece, rule));
        }
    }
    let cells = topology.cells.clone();
    Arc::new(Topology::new(puzzle.board, puzzle.digits, cells, houses))
}

impl Topology {
    /// Whether these are as many cells as a house has, but are none.
    pub fn lacks_house(&self, cells: &CellSet) -> bool {
        cells.len() == usize::from(self.digits) && self.houses.iter().all(|one| one.set != *cells)
    }
}

/// The box shape, if the first rule is a `box_grid` that fills the board and no other makes a house.
fn shared_shape(puzzle: &Puzzle) -> Option<BoxShape> {
    let mut rules = puzzle.rules();
    let Rule::Grid(grid) = rules.next()? else {
        return None;
    };
    let shape = grid.shape_if_filling(puzzle.board)?;
    (!rules.any(|rule| makes_houses(puzzle, rule))).then_some(shape)
}

fn makes_houses(puzzle: &Puzzle, rule: &Rule) -> bool {
    let is_full = || rule.listed_cells().len() == usize::from(puzzle.digits);
    rule.grid().is_some() || rule.house_noun().is_some() && is_full()
}

fn build(
    puzzle: &Puzzle,
    keep: &impl Fn(usize) -> bool,
    budget: &Budget,
) -> Result<Arc<Topology>, Error> {
    let namer = Namer::new(puzzle);
    let mut rules: Vec<(usize, &Rule)> = puzzle.rules().enumerate().collect();
    rules.retain(|&(index, rule)| keep(index) && makes_houses(puzzle, rule));
    // A cage that covers a box leaves it the name of a box.
    rules.sort_by_key(|(_, rule)| !rule.lays_out_board());
    let mut seen = HashSet::new();
    let mut houses = Vec::new();
    for (index, rule) in rules {
        budget.check().map_err(|_| Error::undecided(budget))?;
        for (position, (kind, cells)) in groups(puzzle, rule).into_iter().enumerate() {
            let set: CellSet = cells.iter().collect();
            if seen.insert(set.clone()) {
                let name = namer.name(rule, kind, position, &set);
                houses.push(House::new(kind, name, set, index));
            }
        }
    }
    tell_namesakes_apart(puzzle, &mut houses);
    let topology = Topology::new(
        puzzle.board,
        puzzle.digits,
        puzzle.cells().collect(),
        houses,
    );
    Ok(Arc::new(topology))
}

fn groups(puzzle: &Puzzle, rule: &Rule) -> Vec<(HouseKind, Vec<Cell>)> {
    if !rule.lays_out_board() {
        return vec![(HouseKind::Extra, rule.listed_cells())];
    }
    let convert = |(kind, cells)| match kind {
        puzzle::HouseKind::Row => (HouseKind::Row, cells),
        puzzle::HouseKind::Column => (HouseKind::Column, cells),
        puzzle::HouseKind::Box => (HouseKind::Box, cells),
    };
    puzzle.houses_of(rule).into_iter().map(convert).collect()
}

fn tell_namesakes_apart(puzzle: &Puzzle, houses: &mut [House]) {
    let mut uses: HashMap<String, usize> = HashMap::new();
    for house in houses.iter() {
        *uses.entry(house.name.clone()).or_default() += 1;
    }
    for house in houses.iter_mut().filter(|house| uses[&house.name] > 1) {
        let ends = [house.cells[0], house.cells[house.cells.len() - 1]];
        let [first, last] = ends.map(|cell| puzzle.board.name(cell));
        house.name = format!("{} from {first} to {last}", house.name);
    }
}

struct Namer<'a> {
    puzzle: &'a Puzzle,
    /// Grids are numbered in reading order, as a player sees them.
    origins: Vec<Cell>,
    /// The first cells of the boxes that are listed one by one, if those are numbered.
    box_corners: Vec<Cell>,
}

impl<'a> Namer<'a> {
    fn new(puzzle: &'a Puzzle) -> Self {
        let (mut origins, mut box_corners) = (Vec::new(), Vec::new());
        let mut has_regular_boxes = false;
        for rule in puzzle.rules() {
            match (rule.grid(), rule) {
                (Some(grid), _) => {
                    origins.push(grid.origin);
                    has_regular_boxes |= grid.shape.is_some();
                }
                (_, Rule::House(house)) if house.kind == puzzle::HouseKind::Box => {
                    box_corners.extend(house.cells.iter().min())
                }
                _ => {}
            }
        }
        for cells in [&mut origins, &mut box_corners] {
            cells.sort_unstable();
            cells.dedup();
        }
        if has_regular_boxes || origins.len() > 1 {
            box_corners.clear();
        }
        Self {
            puzzle,
            origins,
            box_corners,
        }
    }

    /// `position` counts the houses of one rule: a grid's rows, then its columns, then its boxes.
    fn name(&self, rule: &Rule, kind: HouseKind, position: usize, set: &CellSet) -> String {
        let board = self.puzzle.board;
        let first = set.first().unwrap_or_default();
        let noun = match kind {
            HouseKind::Row => "row",
            HouseKind::Column => "column",
            HouseKind::Box => "box",
            HouseKind::Extra => rule.house_noun().unwrap_or_default(),
        };
        if let Some(grid) = rule.grid() {
            let number = position % usize::from(self.puzzle.digits) + 1;
            return match self.origins.binary_search(&grid.origin) {
                Ok(grid) if self.origins.len() > 1 => {
                    format!("{noun} {number} of grid {}", grid + 1)
                }
                _ => format!("{noun} {number}"),
            };
        }
        let (row, col) = (board.row(first), board.col(first));
        let all = |holds: &dyn Fn(usize, usize) -> bool| {
            set.iter()
                .all(|cell| holds(board.row(cell), board.col(cell)))
        };
        match (kind, self.box_corners.binary_search(&first)) {
            (HouseKind::Row, _) if all(&|r, _| r == row) => format!("row {}", row + 1),
            (HouseKind::Column, _) if all(&|_, c| c == col) => format!("column {}", col + 1),
            (HouseKind::Box, Ok(index)) => format!("box {}", index + 1),
            _ if all(&|r, c| r + col == c + row) => "the falling diagonal".to_owned(),
            _ if all(&|r, c| r + c == row + col) => "the rising diagonal".to_owned(),
            _ => format!("the {noun} at {}", board.name(first)),
        }
    }
}
