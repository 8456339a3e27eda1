//! Short either/or chains through clues.
//!
//! A chain runs from [`statement`] to statement. Each [`link`] is read off one [`unit`] or one
//! house, from the statement before it alone, which is what keeps a chain from being a trial.

mod chain;
mod graph;
mod link;
mod losses;
mod statement;
mod telling;
mod unit;

use std::cell::RefCell;

use crate::bounds::any_step::MOST_HOUSES;
use crate::bounds::clue_chains::{MOST_LINKS, MOST_LINKS_OF_A_WING};
use crate::techniques::forcing::gain::Gauge;
use crate::techniques::prelude::*;
use crate::techniques::sums::has_clues;
use chain::Chain;
use graph::Graph;

/// A board with more candidates is not searched.
const MOST_CANDIDATES: usize = 2048;
/// So many chains are compared.
const MOST_WEIGHED: usize = 24;

const EMPTY_6X6: &str = "...... ...... ...... ...... ...... ......";

pub(crate) const LINKED_CLUES: Technique = Technique {
    code: "LKC",
    name: "Linked clues",
    band: Band::Hard,
    se: None,
    special_case_of: &[TechniqueId::ClueWing],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "A clue and one other clue, house or cell each offer an either/or, and \
              together they rule out a candidate both ways.",
    spot: "Ask what a clue does with a digit and without it, and carry each answer on.",
    find: |position| find(position, 2),
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]},
                  {"type": "cage", "sum": 5, "cells": ["r1c4", "r2c4"]}"#,
        struck: "r1c1#56 r1c2#56 r1c4#56 r2c4#56",
        finds: "r1c5<>1,2",
    },
};

pub(crate) const CLUE_WING: Technique = Technique {
    code: "CLW",
    name: "Clue wing",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[TechniqueId::ClueChain],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "Three either/or links, at least one of them through a clue, have ends that rule out \
              the same candidate.",
    spot: "Treat a clue with few combinations like a cell with two candidates, and look for a \
           Y-Wing.",
    find: |position| find(position, MOST_LINKS_OF_A_WING),
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]}"#,
        struck: "r1c1#56 r1c2#56 r2c3#1345 r2c5#2345",
        finds: "r1c456,r2c12<>1",
    },
};

pub(crate) const CLUE_CHAIN: Technique = Technique {
    code: "CCH",
    name: "Chain through clues",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "An alternating chain whose links are read off clues as well as cells and houses has \
              ends that rule out the same candidate.",
    spot: "Start where a clue can go two ways, and hand one way on from clue to clue.",
    find: |position| find(position, MOST_LINKS),
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]}"#,
        struck: "r1c1#56 r1c2#56 r2c3#1345 r2c5#1234 r2c6#2346",
        finds: "r1c12<>2",
    },
};

/// The chain of up to so many links that gives most for its length.
fn find(position: &Position, most_links: usize) -> Option<Deduction> {
    let count: usize = position.all_candidates().iter().map(|set| set.len()).sum();
    if !(1..=MOST_CANDIDATES).contains(&count) {
        return None;
    }
    let graph = position.view(|position| RefCell::new(Graph::new(position)));
    let mut graph = graph.borrow_mut();
    graph.extend(most_links, position);
    let mut paths: Vec<_> = (graph.candidates.iter())
        .filter_map(|&start| Some((start, graph.path(start, start, most_links)?)))
        .filter(|(_, path)| path.iter().any(|link| link.source.is_clue()))
        .collect();
    paths.sort_by_key(|(start, path)| (path.len(), position.candidates(start.cell).len()));
    let mut gauge = Gauge::new(position);
    let mut found: Vec<(usize, Deduction)> = Vec::new();
    for (start, path) in paths {
        if found
            .iter()
            .any(|(_, known)| known.eliminations.contains(&start))
        {
            continue;
        }
        let links = path.len();
        let Some((chain, lost)) = Chain::from_path(path, position) else {
            continue;
        };
        let worth = gauge.gain(&lost) * MOST_LINKS / links;
        found.extend(Deduction::eliminating(lost, || chain).map(|deduction| (worth, deduction)));
        if found.len() == MOST_WEIGHED {
            break;
        }
    }
    found.sort_by_key(|&(worth, _)| std::cmp::Reverse(worth));
    let mut deductions = found.into_iter().map(|(_, deduction)| deduction);
    deductions.find(|deduction| position.houses_in(deduction) <= MOST_HOUSES)
}
