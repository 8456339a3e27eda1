//! Two strong links on one digit, joined by a weak one.

use crate::techniques::chains::chain::{Chain, Ending};
use crate::techniques::chains::graph::{Graph, Strong, VertexId};
use crate::techniques::chains::sight::{Weak, houses_holding};
use crate::techniques::chains::telling::either;
use crate::techniques::layouts::vulnerable_digits;
use crate::techniques::prelude::*;

pub(crate) const SKYSCRAPER: Technique = Technique {
    code: "SKY",
    name: "Skyscraper",
    band: Band::Hard,
    se: Some(6.6),
    special_case_of: &[TechniqueId::TurbotFish],
    nature: Nature::Pattern,
    applies: always,
    summary: "A digit has two places in each of two parallel lines; one end of each is level, so \
              one of the other ends holds it.",
    spot: "Look for an X-Wing with one corner out of line.",
    find: |position| find(position, |shape| shape == Shape::Skyscraper),
    example: Example {
        grid: "21.4.3.7..4925731..371.8.247635421891..679432924381657.72936.414918257633.671429.",
        rules: "",
        struck: "",
        finds: "r1c7,r9c9<>8",
    },
};

pub(crate) const KITE: Technique = Technique {
    code: "KTE",
    name: "2-String Kite",
    band: Band::Hard,
    se: Some(6.6),
    special_case_of: &[TechniqueId::TurbotFish],
    nature: Nature::Pattern,
    applies: always,
    summary: "A digit has two places in a row and two in a column; one end of each shares a box, \
              so one of the other ends holds it.",
    spot: "Find a row and a column where a digit has two places each, with one of each in the \
           same box.",
    find: |position| find(position, |shape| shape == Shape::Kite),
    example: Example {
        grid: ".413.58..2.371854.85..943.13..1824656849537121254..9384125396875...4..93.3.....54",
        rules: "",
        struck: "",
        finds: "r8c4<>6",
    },
};

pub(crate) const TURBOT_FISH: Technique = Technique {
    code: "TUR",
    name: "Turbot Fish",
    band: Band::Hard,
    se: Some(6.6),
    special_case_of: &[TechniqueId::XChain],
    nature: Nature::Pattern,
    applies: always,
    summary: "A digit has two places in each of two houses; one end of each sees the other, so \
              one of the far ends holds it.",
    spot: "Mark the houses where a digit has two places, boxes included, and look for two whose \
           ends see each other.",
    find: |position| {
        find(position, |shape| {
            shape != Shape::EmptyRectangle { is_grouped: true }
        })
    },
    example: Example {
        grid: "..5.9.2..4..2.15...2.58.4...5..2.73...4..51.223...7845562...3.4947.5.62.813642957",
        rules: "",
        struck: "",
        finds: "r2c9<>9",
    },
};

pub(crate) const EMPTY_RECTANGLE: Technique = Technique {
    code: "ERE",
    name: "Empty Rectangle",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[TechniqueId::TurbotFish],
    nature: Nature::Pattern,
    applies: always,
    summary: "A box whose places for a digit lie in one row and one column turns a strong link \
              round a corner.",
    spot: "Find a box where a digit's places form a cross, a T or an L, then a line with two \
           places, one of them level with an arm.",
    find: |position| {
        find(position, |shape| {
            matches!(shape, Shape::EmptyRectangle { .. })
        })
    },
    example: Example {
        grid: "5....9.1..9.8.37.57....569...6..8957957632..1184957236..53.41.9....965.44795.1.6.",
        rules: "",
        struck: "r8c3#8",
        finds: "r2c5<>2",
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Shape {
    Skyscraper,
    Kite,
    EmptyRectangle { is_grouped: bool },
    Other,
}

fn find(position: &Position, is_wanted: fn(Shape) -> bool) -> Option<Deduction> {
    let digits = Some(vulnerable_digits(position)).filter(|digits| !digits.is_empty())?;
    let graph = Graph::of(position);
    let is_vulnerable = |&id: &VertexId| digits.contains(graph.vertices[id].digit);
    let mut vertices = (0..graph.vertices.len()).filter(is_vulnerable);
    vertices.find_map(|near| {
        let mut joints = graph.weak[near].iter().filter(|joint| joint.is_sight);
        joints.find_map(|joint| across(position, &graph, [near, joint.to()], is_wanted))
    })
}

/// A turbot with this weak link in the middle.
fn across(
    state: &State,
    graph: &Graph,
    joint: [VertexId; 2],
    is_wanted: fn(Shape) -> bool,
) -> Option<Deduction> {
    for first in &graph.strong[joint[0]] {
        let (Strong::TwoPlaces(one) | Strong::TwoGroups(one)) = first.reason else {
            continue;
        };
        for second in &graph.strong[joint[1]] {
            let Strong::TwoPlaces(other) = second.reason else {
                continue;
            };
            let (start, end) = (&graph.vertices[first.to], &graph.vertices[second.to]);
            if one == other || first.to == second.to || !start.seeing.intersects(&end.seeing) {
                continue;
            }
            let path = [first.to, joint[0], joint[1], second.to];
            let houses = [one, other];
            if let Some(shape) = shape_of(state, graph, path, houses).filter(|&s| is_wanted(s)) {
                let targets = &start.seeing & &end.seeing;
                let strong = vec![first.reason, second.reason];
                return Deduction::eliminating(Candidate::each(start.digit, &targets), || Turbot {
                    chain: Chain::new(graph, &path, strong, Ending::Open),
                    houses,
                    shape,
                });
            }
        }
    }
    None
}

/// `None` if the links overlap, or if one is grouped and they are no Empty Rectangle.
fn shape_of(
    state: &State,
    graph: &Graph,
    path: [VertexId; 4],
    houses: [HouseId; 2],
) -> Option<Shape> {
    use HouseKind::{Box, Column, Row};
    let [start, near, far, end] = path.map(|id| &graph.vertices[id].cells);
    let (first, joint) = (start | near, near | far);
    if first.intersects(&(far | end)) {
        return None;
    }
    let lies_in = |cells: &CellSet, kind| {
        houses_holding(state.topology, cells).any(|house| state.house(house).kind == kind)
    };
    let is_grouped = first.len() > 2;
    let turns = |along, across| {
        let is_straight = lies_in(&first, Row) || lies_in(&first, Column);
        lies_in(&joint, across) && lies_in(start, along) && !is_straight
    };
    match houses.map(|house| state.house(house).kind) {
        [Box, Row] if turns(Row, Column) => Some(Shape::EmptyRectangle { is_grouped }),
        [Box, Column] if turns(Column, Row) => Some(Shape::EmptyRectangle { is_grouped }),
        _ if is_grouped => None,
        [Row, Row] if lies_in(&joint, Column) => Some(Shape::Skyscraper),
        [Column, Column] if lies_in(&joint, Row) => Some(Shape::Skyscraper),
        [Row, Column] | [Column, Row] if lies_in(&joint, Box) => Some(Shape::Kite),
        _ => Some(Shape::Other),
    }
}

struct Turbot {
    chain: Chain,
    houses: [HouseId; 2],
    shape: Shape,
}

impl Finding for Turbot {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        self.chain.draw(deduction, state, pattern);
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let (near, far) = (&self.chain.nodes[1], &self.chain.nodes[2]);
        let digit = words.digit(near.digit);
        let [first, second] = self.houses.map(|house| words.house(house));
        let ends = either(self.chain.ends(), words);
        let because = if self.shape == (Shape::EmptyRectangle { is_grouped: true }) {
            say!(
                "{digit} has two places in {second}, and in {first} keeps to one row and one \
                 column, so {ends}"
            )
        } else {
            say!(
                "{digit} has two places in {first} and two in {second}, and {} see each other \
                 through {}, so {ends}",
                words.cells([near.cells[0], far.cells[0]]),
                Weak::name_between(words, near, far),
            )
        };
        Prose {
            because,
            ..self.chain.explain(deduction, words)
        }
    }

    fn narrower(&self) -> &'static [TechniqueId] {
        match self.shape {
            Shape::Skyscraper => &[TechniqueId::Skyscraper],
            Shape::Kite => &[TechniqueId::TwoStringKite],
            Shape::EmptyRectangle { .. } | Shape::Other => &[],
        }
    }
}
