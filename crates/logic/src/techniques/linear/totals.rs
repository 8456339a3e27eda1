//! The techniques that add up digits.

use super::argument::{Argument, Sketch};
use super::measure::{Measure, classes};
use super::search::{Search, best};
use crate::derived::Derived;
use crate::techniques::prelude::*;
use crate::techniques::sums::{EMPTY_6X6, has_clues};

pub(crate) const EARLIER_EQUATION: Technique = Technique {
    code: "EEQ",
    name: "An earlier equation",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: is_variant,
    summary: "An equation that set theory gave earlier still holds, and rules out more now that \
              its cells have fewer candidates.",
    spot: "Keep the two sets coloured, and weigh them again whenever one of their cells changes.",
    find: weigh_again,
    example: Example {
        grid: EMPTY_6X6,
        rules: CORNERS,
        struck: "",
        finds: "r45c16<>1,2,3,4",
    },
};

pub(crate) const DEGREES_OF_FREEDOM: Technique = Technique {
    code: "DOF",
    name: "Degrees of freedom",
    band: Band::Hard,
    se: None,
    special_case_of: &[TechniqueId::SumSets, TechniqueId::LooseSums],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "A few clues and houses together are so near the least or the most that their cells \
              can make that there is little to spare.",
    spot: "Where clues crowd, add them up and compare with the least and the most that their \
           cells can make.",
    find: find_freedom,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "arrow", "bulb": ["r3c1"], "lines": [["r2c1", "r2c2"]]},
                  {"type": "arrow", "bulb": ["r3c4"], "lines": [["r2c3", "r1c3"]]}"#,
        struck: "r3c1#6",
        finds: "r1c12,r3c1<>1,2,3, r3c4<>1,2,3,4,5",
    },
};

pub(crate) const SUM_SETS: Technique = Technique {
    code: "SET",
    name: "Set theory with sums",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[TechniqueId::LooseSums],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "Houses and clues, added and subtracted, cancel until the cells that are left are \
              near the least or the most that they can make.",
    spot: "Look for two sets of houses that the clues favour, and cancel what they share.",
    find: find_sets,
    example: Example {
        grid: EMPTY_6X6,
        rules: CORNERS,
        struck: "",
        finds: "r45c16<>1,2,3,4",
    },
};

pub(crate) const LOOSE_SUMS: Technique = Technique {
    code: "LSA",
    name: "Loose sum argument",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "A large sum of houses and clues has some room to spare, but not enough for the \
              highest or lowest candidates of a few cells.",
    spot: "Ask how far one cell can go, and add up the clues and houses that press on it.",
    find: find_loose,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 16, "cells": ["r1c2", "r1c3", "r1c4", "r1c5"]},
                  {"type": "cage", "sum": 16, "cells": ["r6c2", "r6c3", "r6c4", "r6c5"]},
                  {"type": "sum", "kind": "group", "sum": 13, "cells": ["r2c1", "r3c1", "r2c6", "r3c6"]}"#,
        struck: "",
        finds: "r45c1<>1",
    },
};

/// Rows 1 and 6 against columns 1 and 6.
const CORNERS: &str = r#"{"type": "cage", "sum": 16, "cells": ["r1c2", "r1c3", "r1c4", "r1c5"]},
    {"type": "cage", "sum": 16, "cells": ["r6c2", "r6c3", "r6c4", "r6c5"]},
    {"type": "sum", "kind": "group", "sum": 10, "cells": ["r2c1", "r3c1", "r2c6", "r3c6"]}"#;

fn is_variant(model: &Model) -> bool {
    !model.is_classic()
}

struct Tightest(Option<Argument>);

fn tightest(position: &Position) -> Option<Argument> {
    let find = || Search::new(position, Measure::Total)?.tightest();
    position.view(|_| Tightest(find())).0.clone()
}

fn find_freedom(position: &Position) -> Option<Deduction> {
    tightest(position).filter(Argument::is_local)?.deduce()
}

fn find_sets(position: &Position) -> Option<Deduction> {
    tightest(position).filter(Argument::is_fruitful)?.deduce()
}

fn find_loose(position: &Position) -> Option<Deduction> {
    let by_cell = || Search::new(position, Measure::Total)?.cell_by_cell();
    tightest(position).or_else(by_cell)?.deduce()
}

fn weigh_again(position: &Position) -> Option<Deduction> {
    let in_each_measure = |kept: &std::rc::Rc<Derived>| {
        let sketches = |measure| {
            [1, -1].map(|factor| {
                let sketch = Sketch {
                    kept: vec![(kept.clone(), factor)],
                    ..Sketch::default()
                };
                Argument::check(position, measure, sketch)
            })
        };
        let stamp = position.stamp(kept.equation.cells());
        position.memo().unless_fruitless((kept, stamp), || {
            let measures = measures(kept, position).into_iter();
            best(measures.flat_map(sketches).flatten())
        })
    };
    let mut latest_first = position.derived().iter().rev();
    latest_first.find_map(in_each_measure)?.deduce()
}

/// Two sets that hold the same digits are also compared in what either is sure to hold or to lack.
fn measures(kept: &Derived, position: &Position) -> Vec<Measure> {
    let mut measures = vec![Measure::Total];
    if kept.surplus(position.setting.model).is_some() {
        measures.extend(
            classes(position.topology.digits)
                .into_iter()
                .map(Measure::Count),
        );
        for sign in [1, -1] {
            let side = kept
                .equation
                .terms
                .iter()
                .filter(|term| term.1.signum() == sign);
            let placed = side.clone().filter_map(|&(cell, _)| position.value(cell));
            let possible = side.map(|&(cell, _)| position.options(cell));
            measures.extend([placed.collect(), possible.collect()].map(Measure::Count));
        }
    }
    measures
}
