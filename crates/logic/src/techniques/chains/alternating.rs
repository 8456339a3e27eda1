//! The chains that are told apart by the links they use.

use super::family::{Family, Loops, StrongLinks};
use super::graph::Graph;
use super::search::shortest;
use super::telling::chain_step;
use crate::bounds::chains::{MOST_LINKS, MOST_LINKS_THROUGH_CELLS, MOST_LINKS_WITHOUT_NOTES};
use crate::techniques::basic::in_the_head::followed_by_single;
use crate::techniques::prelude::*;

pub(crate) const CHAIN_IN_THE_HEAD: Technique = Technique {
    code: "MCH",
    name: "Short chain in the head",
    band: Band::Hard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "A chain of at most five links, through digits with two places in a house, gives a \
              single straight away.",
    spot: "Take a digit with two places in a house, suppose that it is not in one, and follow \
           what that forces for a move or two.",
    find: chain_in_the_head,
    example: Example {
        grid: "847539162295614783.6.872594938157246514286...672943815.867.54..45.3.86..72.461.58",
        rules: "",
        struck: "",
        finds: "r7c5=9",
    },
};

pub(crate) const X_CHAIN: Technique = Technique {
    code: "XCL",
    name: "X-Chain",
    band: Band::VeryHard,
    se: Some(6.6),
    special_case_of: &[TechniqueId::AlternatingChain],
    nature: Nature::Pattern,
    applies: always,
    summary: "Strong and weak links on one digit alternate, so one end holds it and cells that \
              see both ends do not.",
    spot: "Mark the houses where one digit has two places, and join ends that see each other.",
    find: |position| find(position, &ONE_DIGIT),
    example: Example {
        grid: "46279..8.8932.4...5176839241.6847.59.849..1..9753...48..81..49..415.9836..94.8.12",
        rules: "",
        struck: "",
        finds: "r6c5<>2",
    },
};

pub(crate) const ALTERNATING_CHAIN: Technique = Technique {
    code: "AIC",
    name: "Alternating Inference Chain",
    band: Band::Expert,
    se: Some(7.0),
    special_case_of: &[TechniqueId::AlsChain],
    nature: Nature::Pattern,
    applies: always,
    summary: "Strong and weak links alternate, so one end is true and whatever conflicts with \
              both ends is false.",
    spot: "Start from a cell with two candidates or a digit with two places, suppose one side \
           false, and follow what must then be true.",
    find: alternating_chain,
    example: Example {
        grid: "9.521.7867.6.9813.1.8.6..945.3.2.4696.2.5.31747.63...88..3426..26.1859.335.9768..",
        rules: "",
        struck: "",
        finds: "r3c6,r4c4<>7",
    },
};

pub(crate) const NICE_LOOP: Technique = Technique {
    code: "NLP",
    name: "Nice Loop",
    band: Band::Expert,
    se: Some(7.0),
    special_case_of: &[TechniqueId::AlternatingChain],
    nature: Nature::Pattern,
    applies: always,
    summary: "An alternating chain returns to its start, which proves the start or makes one end \
              of every link true.",
    spot: "When a chain comes back to the cell or house where it began, check each of its weak \
           links for candidates that conflict with both ends.",
    find: nice_loop,
    example: Example {
        grid: "....496....7126.8.6.4.7.291.7543..6.34.6.......6...543.18.6.....632.....259.148.6",
        rules: "",
        struck: "r1c4#5 r5c6#7",
        finds: "r4c1<>1, r6c6<>7,8",
    },
};

pub(crate) const XY_CHAIN: Technique = Technique {
    code: "XYC",
    name: "XY-Chain",
    band: Band::Expert,
    se: Some(7.0),
    special_case_of: &[TechniqueId::AlternatingChain],
    nature: Nature::Pattern,
    applies: always,
    summary: "A chain of cells with two candidates each puts a digit in one of its ends, so \
              cells that see both ends lose it.",
    spot: "Hop between cells with two candidates that see each other and share a digit, until \
           the digit left over is the one you began without.",
    find: |position| find(position, &THROUGH_CELLS),
    example: Example {
        grid: "1..36.2...2.18....3..2.5..15438261792.7.1.35...175342.61...28.7...67851......169.",
        rules: "",
        struck: "r1c3#45 r1c9#8 r2c1#9 r2c3#49 r2c8#4 r2c9#46 r3c2#6 r3c3#9 r5c2#9 r7c3#9 r9c9#4",
        finds: "r7c45<>4, r9c3<>5",
    },
};

const ANY_LINKS: Family = Family {
    strong: StrongLinks::Any,
    changes_digit: true,
    fewest_strong: 2,
    most_strong: MOST_LINKS,
    loops: Loops::Used,
};

const ONE_DIGIT: Family = Family {
    strong: StrongLinks::Houses,
    changes_digit: false,
    ..ANY_LINKS
};

const THROUGH_CELLS: Family = Family {
    strong: StrongLinks::Cells,
    changes_digit: false,
    most_strong: MOST_LINKS_THROUGH_CELLS,
    ..ANY_LINKS
};

const WITHOUT_NOTES: Family = Family {
    strong: StrongLinks::TwoPlaces,
    most_strong: MOST_LINKS_WITHOUT_NOTES,
    loops: Loops::Ignored,
    ..ANY_LINKS
};

fn find(position: &Position, family: &Family) -> Option<Deduction> {
    shortest(position, &Graph::of(position), family, chain_step)
}

fn chain_in_the_head(position: &Position) -> Option<Deduction> {
    let graph = Graph::of(position);
    shortest(position, &graph, &WITHOUT_NOTES, |chain, lost| {
        followed_by_single(position, chain_step(chain, lost)?)
    })
}

/// In a classic, what one strong link removes is mere pointing. Pair rules make more of it.
fn alternating_chain(position: &Position) -> Option<Deduction> {
    let is_classic = position.setting.model.constraints.is_empty();
    let family = Family {
        fewest_strong: if is_classic { 2 } else { 1 },
        ..ANY_LINKS
    };
    find(position, &family)
}

fn nice_loop(position: &Position) -> Option<Deduction> {
    let family = Family {
        loops: Loops::Required,
        ..ANY_LINKS
    };
    find(position, &family)
}
