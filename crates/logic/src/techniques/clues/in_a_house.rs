//! One house filled under several clues of a kind at once.

use super::has_method;
use super::wording::them;
use crate::bounds::small_puzzles::{
    MOST_CELLS_WITH_A_HOUSE, MOST_CLUES_IN_A_HOUSE, MOST_DEAD_ENDS_IN_A_HOUSE,
};
use crate::bounds::two_rules::MOST_DEAD_ENDS;
use crate::fillings::Scene;
use crate::position::Setting;
use crate::techniques::prelude::*;
use crate::techniques::reasons::Reasons;
use pencilmark_core::model::{Constraint, Method};

pub(crate) const RENBAN_SETS: Technique = Technique {
    code: "RNS",
    name: "Renban sets in a house",
    band: Band::Expert,
    se: None,
    special_case_of: &[],
    nature: Nature::Trial,
    applies: |model| has_method(model, |method| method == Method::Runs),
    summary: "The renban lines in one house must choose runs that share no digit there and leave \
              its other cells theirs.",
    spot: "Where renban lines cover most of a house, lay their runs side by side.",
    find: |position| find(position, &position.setting.view(Gatherings::new).renbans),
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "line", "kind": "renban", "cells": ["r1c1", "r1c2", "r1c3"]},
                  {"type": "line", "kind": "renban", "cells": ["r1c4", "r1c5"]}"#,
        struck: "",
        finds: "r1c6<>2,5",
    },
};

pub(crate) const OUTSIDE_CLUES: Technique = Technique {
    code: "OCL",
    name: "Outside clues together",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| {
        model
            .constraints
            .iter()
            .any(|part| part.traits.is_along_house)
    },
    summary: "A line keeps only the digits that let two of its outside clues be met at once.",
    spot: "Where a line has a clue at both ends, see how much of it each of them needs.",
    find: |position| find(position, &position.setting.view(Gatherings::new).outside),
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"type": "skyscraper", "side": "left", "value": 2, "cells": ["r1c1", "r1c2", "r1c3", "r1c4"]},
                  {"type": "skyscraper", "side": "right", "value": 3, "cells": ["r1c4", "r1c3", "r1c2", "r1c1"]}"#,
        struck: "",
        finds: "r1c1<>4, r1c2<>1,2,3, r1c3<>1,4, r1c4<>3,4",
    },
};

/// A house, and the indices of the constraints that have at least two cells in it.
#[derive(Clone)]
struct Gathering {
    house: HouseId,
    constraints: Vec<usize>,
    most_dead_ends: usize,
}

struct Gatherings {
    renbans: Vec<Gathering>,
    outside: Vec<Gathering>,
}

impl Gatherings {
    fn new(setting: &Setting) -> Self {
        let model = setting.model;
        let mut outside = gather(model, |part| part.traits.is_along_house);
        outside.retain(|gathering| model.topology.houses[gathering.house].is_line());
        Self {
            renbans: gather(model, |part| part.traits.method == Method::Runs),
            outside: outside.iter().flat_map(Gathering::in_twos).collect(),
        }
    }
}

fn gather(model: &Model, is_wanted: impl Fn(&Constraint) -> bool) -> Vec<Gathering> {
    let topology = &model.topology;
    let mut by_house = vec![Vec::new(); topology.houses.len()];
    let constraints = model.constraints.iter().enumerate();
    for (index, constraint) in constraints.filter(|(_, part)| is_wanted(part)) {
        let memberships = constraint
            .cells
            .iter()
            .flat_map(|&cell| topology.memberships(cell));
        let mut houses: Vec<HouseId> = memberships.map(|membership| membership.house).collect();
        houses.sort_unstable();
        for shared in houses
            .chunk_by(|a, b| a == b)
            .filter(|shared| shared.len() > 1)
        {
            if by_house[shared[0]].len() < MOST_CLUES_IN_A_HOUSE {
                by_house[shared[0]].push(index);
            }
        }
    }
    let gatherings = by_house.into_iter().enumerate();
    let gatherings = gatherings.map(|(house, constraints)| Gathering {
        house,
        constraints,
        most_dead_ends: MOST_DEAD_ENDS_IN_A_HOUSE,
    });
    gatherings
        .filter(|gathering| !gathering.constraints.is_empty())
        .collect()
}

impl Gathering {
    /// A lone clue, or each two of several, since more at once would be testing cases.
    fn in_twos(&self) -> Vec<Self> {
        let part = |constraints, most_dead_ends| Self {
            house: self.house,
            constraints,
            most_dead_ends,
        };
        if self.constraints.len() == 1 {
            return vec![self.clone()];
        }
        let mut parts = Vec::new();
        for (index, &one) in self.constraints.iter().enumerate() {
            let later = self.constraints[index + 1..].iter();
            parts.extend(later.map(|&other| part(vec![one, other], MOST_DEAD_ENDS)));
        }
        parts
    }

    fn scene(&self, model: &Model, state: &State) -> Scene {
        let house = Scene::default().with_house(state, self.house);
        let with = |scene: Scene, &index: &usize| scene.with_constraint(model, index);
        self.constraints.iter().fold(house, with)
    }
}

fn find(position: &Position, gatherings: &[Gathering]) -> Option<Deduction> {
    let model = position.setting.model;
    let open = gatherings
        .iter()
        .filter(|gathering| position.missing(gathering.house).len() > 1);
    open.take_while(|_| !position.is_out_of_time())
        .find_map(|gathering| {
            let scene = Some(gathering.scene(model, position))
                .filter(|scene| scene.cells().len() <= MOST_CELLS_WITH_A_HOUSE)?;
            let (mut lost, mut cases) = (Vec::new(), 1);
            for &candidate in scene.fillings(position).lost() {
                if let Some(dead_ends) =
                    scene.refutation(position, candidate, gathering.most_dead_ends)
                {
                    lost.push(candidate);
                    cases = cases.max(dead_ends);
                }
            }
            let gathering = gathering.clone();
            Deduction::eliminating(lost, || Together { gathering, cases })
        })
}

struct Together {
    gathering: Gathering,
    cases: usize,
}

impl Finding for Together {
    fn is_told_by_loss(&self) -> bool {
        true
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let scene = self.gathering.scene(pattern.model, state);
        scene.draw(&deduction.eliminations, state, pattern);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let model = words.setting.model;
        let constraints = self.gathering.constraints.iter();
        let mut rules: Vec<usize> = constraints
            .map(|&index| model.constraints[index].rule)
            .collect();
        rules.dedup();
        let house = words.house(self.gathering.house);
        let scene = self.gathering.scene(model, words);
        let kinds = rules.iter().map(|&rule| words.rule_kind(rule));
        Prose {
            notation: say!("{house} with {}", join_and(kinds)),
            because: say!(
                "no way to fill {house} under {} uses {}",
                words.rules(rules.iter().copied()),
                them(deduction)
            ),
            lesson: Reasons::new(&scene, words).against(&deduction.eliminations),
        }
    }

    fn cases(&self) -> usize {
        self.cases
    }
}
