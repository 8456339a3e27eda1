//! A few cells whose least or greatest measure a player can see at a glance.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::cheapest::Distinct;
use super::measure::{Amounts, Measure};
use crate::bounds::linear::{MOST_FILLINGS, MOST_OPEN_IN_A_CLUE};
use crate::fillings::{Clues, Scene};
use crate::memo::Footprint;
use crate::techniques::prelude::*;
use pencilmark_core::model::Primitive;

/// Empty cells, each with a weight.
#[derive(Clone)]
pub(super) struct Group {
    pub terms: Rc<[(Cell, i64)]>,
    /// The clue that holds the cells. With none, they have one weight and all see each other.
    pub clue: Option<Rc<Ways>>,
}

impl Group {
    pub fn of_peers(cells: impl IntoIterator<Item = Cell>, weight: i64) -> Self {
        Self {
            terms: cells.into_iter().map(|cell| (cell, weight)).collect(),
            clue: None,
        }
    }

    pub fn cells(&self) -> impl Iterator<Item = Cell> + Clone {
        self.terms.iter().map(|&(cell, _)| cell)
    }

    pub fn times(&self, factor: i64) -> Self {
        let scaled = |&(cell, weight): &(Cell, i64)| (cell, factor * weight);
        Self {
            terms: self.terms.iter().map(scaled).collect(),
            clue: self.clue.clone(),
        }
    }

    /// The first house that holds all the cells.
    pub fn house(&self, state: &State) -> Option<HouseId> {
        let holds = |house: &HouseId| self.cells().all(|it| state.house(*house).set.contains(it));
        state.house_ids().find(holds)
    }

    /// Whether its weights have one sign, and `terms` has at least as much of each cell.
    pub fn is_part_of(&self, terms: &[(Cell, i64)]) -> bool {
        self.terms.iter().all(|&(cell, weight)| {
            let own = terms.iter().find(|term| term.0 == cell);
            weight == self.terms[0].1 && own.is_some_and(|term| term.1 / weight > 0)
        })
    }

    /// The least that the weighted cells come to, if they can be filled.
    pub fn least(&self, measure: Measure, state: &State) -> Option<i64> {
        let Some(clue) = &self.clue else {
            return self.least_of_peers(measure, |cell| state.options(cell));
        };
        let (weights, amounts) = (clue.weights(&self.terms), measure.by_digit());
        clue.each().map(|way| weigh(way, &weights, &amounts)).min()
    }

    /// The same, for each digit that `cell` may hold.
    pub fn leasts_by_digit(&self, measure: Measure, cell: Cell, state: &State) -> ByDigit {
        let mut leasts: ByDigit = [None; _];
        let Some(clue) = &self.clue else {
            for digit in state.candidates(cell) {
                let options = |other: Cell| match other == cell {
                    true => Digits::only(digit),
                    false => state.options(other),
                };
                leasts[usize::from(digit)] = self.least_of_peers(measure, options);
            }
            return leasts;
        };
        let (weights, amounts) = (clue.weights(&self.terms), measure.by_digit());
        let column = clue.cells.partition_point(|&other| other < cell);
        for way in clue.each() {
            let amount = weigh(way, &weights, &amounts);
            let least = leasts[usize::from(way[column])].get_or_insert(amount);
            *least = amount.min(*least);
        }
        leasts
    }

    fn least_of_peers(&self, measure: Measure, options: impl Fn(Cell) -> Digits) -> Option<i64> {
        let weight = self.terms.first()?.1;
        let cells = Distinct::new(self.cells().map(options));
        Some(weight * measure.of_all(cells.cheapest(measure, weight, cells.all)?))
    }
}

type ByDigit = [Option<i64>; Digits::MAX as usize + 1];

fn weigh(way: &[Digit], weights: &[i64], amounts: &Amounts) -> i64 {
    let terms = way.iter().zip(weights);
    let term = |(&digit, by): (&Digit, &i64)| by * i64::from(amounts[usize::from(digit)]);
    terms.map(term).sum()
}

/// Every way to fill the empty cells of one clue.
#[derive(Default)]
pub(super) struct Ways {
    /// Indices into the model's constraints.
    pub constraints: Range<usize>,
    pub cells: Vec<Cell>,
    /// End to end.
    digits: Vec<Digit>,
    parts: Vec<Part>,
    limits: RefCell<HashMap<Measure, Rc<[Limit]>>>,
}

/// Some of a clue's cells that are worth adding up.
struct Part {
    terms: Rc<[(Cell, i64)]>,
    /// By cell of the clue.
    weights: Vec<i64>,
    /// The cells, if they are simply added up and all differ.
    distinct: Option<Distinct>,
    /// One way for each collection of digits that they can hold.
    samples: Vec<Digit>,
}

/// What a clue allows some of its cells, where that is less than their candidates would.
pub(super) struct Limit {
    pub terms: Rc<[(Cell, i64)]>,
    pub least: i64,
    pub most: i64,
}

impl Footprint for Ways {
    /// With the wider copy of the fillings that the clue's layout keeps.
    fn bytes(&self) -> usize {
        4096 + 8 * self.digits.len()
    }
}

impl Ways {
    /// Of each clue that has few enough, and of each link of a line.
    pub fn all(position: &Position) -> Rc<Vec<Rc<Self>>> {
        position.view(|position| {
            let pieces = position.setting.view(|_| pieces(position));
            let all = pieces.iter().filter_map(|piece| Self::of(position, piece));
            all.collect()
        })
    }

    fn of(position: &Position, (constraints, scene): &Piece) -> Option<Rc<Self>> {
        let is_open = |&cell: &Cell| position.value(cell).is_none();
        let open = scene.cells().iter().filter(is_open);
        if !(2..=MOST_OPEN_IN_A_CLUE).contains(&open.clone().count()) {
            return None;
        }
        let ways = position.memo().recall(scene.stamp(position), || {
            let listed = scene.fillings(position).every_one(MOST_FILLINGS);
            let mut ways = Self {
                constraints: constraints.clone(),
                cells: open.collect(),
                digits: listed.unwrap_or_default(),
                ..Self::default()
            };
            ways.parts = ways.find_parts(position);
            ways
        });
        (!ways.digits.is_empty()).then_some(ways)
    }

    fn each(&self) -> impl Iterator<Item = &[Digit]> {
        self.digits.chunks(self.cells.len())
    }

    fn weights(&self, terms: &[(Cell, i64)]) -> Vec<i64> {
        let weight = |cell: &Cell| terms.iter().find(|term| term.0 == *cell).map(|term| term.1);
        self.cells
            .iter()
            .map(|cell| weight(cell).unwrap_or(0))
            .collect()
    }

    /// All the cells, those in each house, and for two cells their difference.
    fn find_parts(&self, state: &State) -> Vec<Part> {
        let mut sets = vec![self.cells.clone()];
        for house in &state.topology.houses {
            let inside = self.cells.iter().filter(|&&cell| house.set.contains(cell));
            let inside: Vec<Cell> = inside.copied().collect();
            if inside.len() > 1 && !sets.contains(&inside) {
                sets.push(inside);
            }
        }
        let mut parts: Vec<Part> = sets
            .into_iter()
            .map(|cells| self.part(cells, state))
            .collect();
        if let [first, second] = self.cells[..] {
            parts.push(Part {
                terms: [(first, 1), (second, -1)].into(),
                weights: vec![1, -1],
                distinct: None,
                samples: self.digits.clone(),
            });
        }
        parts
    }

    fn part(&self, cells: Vec<Cell>, state: &State) -> Part {
        let options = cells.iter().map(|&cell| state.options(cell));
        let distinct = (state.topology.all_differ(&cells)).then(|| Distinct::new(options));
        let terms = Group::of_peers(cells, 1).terms;
        let weights = self.weights(&terms);
        let collection = |way: &[Digit]| -> u128 {
            let counts = way.iter().zip(&weights);
            counts
                .map(|(&digit, &by)| (by as u128) << (4 * (digit - 1)))
                .sum()
        };
        let mut seen = HashSet::default();
        let samples = self.each().filter(|way| seen.insert(collection(way)));
        Part {
            samples: samples.flatten().copied().collect(),
            terms,
            weights,
            distinct,
        }
    }

    pub fn limits(&self, measure: Measure, state: &State) -> Rc<[Limit]> {
        let work_out = || {
            let limit = |part| self.limit(part, measure, state);
            self.parts.iter().filter_map(limit).collect()
        };
        Rc::clone((self.limits.borrow_mut().entry(measure)).or_insert_with(work_out))
    }

    fn limit(&self, part: &Part, measure: Measure, state: &State) -> Option<Limit> {
        let (mut least, mut most) = (i64::MAX, i64::MIN);
        let amounts = measure.by_digit();
        for way in part.samples.chunks(self.cells.len()) {
            let amount = weigh(way, &part.weights, &amounts);
            (least, most) = (least.min(amount), most.max(amount));
        }
        let unaided = part.range_unaided(measure, state);
        (least > unaided.0 || most < unaided.1).then(|| Limit {
            terms: part.terms.clone(),
            least,
            most,
        })
    }
}

impl Part {
    /// The least and the most of the terms, with no clue.
    fn range_unaided(&self, measure: Measure, state: &State) -> (i64, i64) {
        if let Some(cells) = &self.distinct {
            return cells.range(measure, cells.all);
        }
        let (mut least, mut most) = (0, 0);
        for &(cell, weight) in self.terms.iter() {
            let (low, high) = measure.range(state.options(cell));
            least += (weight * low).min(weight * high);
            most += (weight * low).max(weight * high);
        }
        (least, most)
    }
}

/// Some constraints of one rule.
type Piece = (Range<usize>, Scene);

fn pieces(position: &Position) -> Vec<Piece> {
    let model = position.setting.model;
    let mut ranges = Vec::new();
    for (_, clue) in Clues::of(position.setting).iter() {
        let whole = clue.constraints.clone();
        let is_link = |&index: &usize| {
            let constraint = &model.constraints[index];
            matches!(constraint.primitive, Primitive::Pair(_)) && !constraint.only_separates()
        };
        if whole.len() > 1 {
            ranges.extend(whole.clone().filter(is_link).map(|index| index..index + 1));
        }
        ranges.push(whole);
    }
    let add = |scene: Scene, index| scene.with_constraint(model, index);
    let piece = |range: Range<usize>| (range.clone(), range.fold(Scene::default(), add));
    ranges.into_iter().map(piece).collect()
}
