//! The techniques that count one digit, or a class of digits.

use std::rc::Rc;

use super::argument::Argument;
use super::measure::{Measure, classes};
use super::search::{Search, best};
use crate::techniques::prelude::*;
use crate::techniques::sums::{EMPTY_6X6, has_clues};

pub(crate) const COUNT_IN_A_HOUSE: Technique = Technique {
    code: "CPS",
    name: "Counting in a house",
    band: Band::Hard,
    se: None,
    special_case_of: &[TechniqueId::CountAcrossHouses],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "Each clue in a house can hold only so many of a set of digits, or needs so many, \
              which decides where the rest of that set goes.",
    spot: "In a house crowded with clues, count how many of the lowest or highest digits each \
           can take.",
    find: |position| best_count(position, Argument::is_local),
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]},
                  {"type": "cage", "sum": 6, "cells": ["r1c3", "r1c4"]}"#,
        struck: "r1c1#56 r1c2#56 r1c3#36 r1c4#36",
        finds: "r1c56<>1,2",
    },
};

pub(crate) const COUNT_ACROSS_HOUSES: Technique = Technique {
    code: "CTH",
    name: "Counting across houses",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "Several houses hold a known number of some digits, and their clues need all of \
              those, or can take no more.",
    spot: "Choose digits that the clues are short of, and count them over their houses.",
    find: |position| best_count(position, |_| true),
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r2c1"]},
                  {"type": "cage", "sum": 5, "cells": ["r1c2", "r2c2"]},
                  {"type": "cage", "sum": 5, "cells": ["r1c4", "r2c4"]},
                  {"type": "cage", "sum": 5, "cells": ["r1c6", "r3c6"]}"#,
        struck: "",
        finds: "r3456c3<>5,6",
    },
};

/// The tightest argument about each class.
struct Counts(Vec<Argument>);

fn best_count(position: &Position, is_wanted: fn(&Argument) -> bool) -> Option<Deduction> {
    let counts: Rc<Counts> = position.view(|_| {
        let tightest = |class| Search::new(position, Measure::Count(class))?.tightest();
        let classes = classes(position.topology.digits).into_iter();
        Counts(classes.filter_map(tightest).collect())
    });
    best(counts.0.iter().filter(|count| is_wanted(count)).cloned())?.deduce()
}
