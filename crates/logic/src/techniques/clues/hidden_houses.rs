//! Houses that no rule states but the layout forces, such as a windoku's other five.

use std::collections::BTreeMap;

use super::all_but;
use crate::bounds::any_step::MOST_HOUSES;
use crate::bounds::classes::LARGEST_HIDDEN_SUBSET;
use crate::position::Setting;
use crate::techniques::locked::find_locked;
use crate::techniques::prelude::*;
use pencilmark_core::model::{HiddenHouse, Implied};

pub(crate) const HIDDEN_REGIONS: Technique = Technique {
    code: "IMH",
    name: "Hidden regions (implied houses)",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: Implied::has_leftovers,
    summary: "If two regions lie within three rows, the rest of those rows holds every digit \
              once, like a house. The same goes for other numbers of rows or columns.",
    spot: "Where extra regions fill most of a few rows or columns, shade what they leave.",
    find,
    example: Example {
        grid: "......... 1........ ......... ......... ......... ......... ......... ......... .........",
        rules: r#"{"type": "region", "kind": "window",
                   "cells": ["r2c2", "r2c3", "r2c4", "r3c2", "r3c3", "r3c4", "r4c2", "r4c3", "r4c4"]},
                  {"type": "region", "kind": "window",
                   "cells": ["r2c6", "r2c7", "r2c8", "r3c6", "r3c7", "r3c8", "r4c6", "r4c7", "r4c8"]}"#,
        struck: "",
        finds: "r34c59<>1",
    },
};

#[derive(Clone)]
struct Hidden {
    cells: Vec<Cell>,
    set: CellSet,
    /// The stated houses that add up to it, each so many times.
    factors: BTreeMap<HouseId, i64>,
}

struct HiddenHouses(Vec<Hidden>);

impl HiddenHouses {
    fn new(setting: &Setting) -> Self {
        let mut houses: Vec<Hidden> = Vec::new();
        for HiddenHouse {
            cells,
            lines,
            others,
            hidden,
        } in &setting.implied().hidden_houses
        {
            let added = lines.iter().map(|&line| (line, 1));
            let taken = others.iter().map(|&other| (other, -1));
            let earlier = hidden.iter().flat_map(|&index| &houses[index].factors);
            let mut factors = BTreeMap::new();
            for (house, factor) in added
                .chain(taken)
                .chain(earlier.map(|(&house, &factor)| (house, -factor)))
            {
                *factors.entry(house).or_default() += factor;
            }
            factors.retain(|_, factor| *factor != 0);
            houses.push(Hidden {
                cells: cells.iter().collect(),
                set: cells.clone(),
                factors,
            });
        }
        houses.retain(|house| house.factors.len() < MOST_HOUSES);
        Self(houses)
    }
}

#[derive(Clone, Copy)]
enum Use {
    /// These digits are already placed in it.
    Placed(Digits),
    /// The digit's places in it all see the targets.
    Points(Digit),
    /// The digit's places in that house all lie in it.
    Claimed(HouseId, Digit),
    /// The cells at a mask of positions hold the digits.
    Subset(u32, Digits),
}

type Found = (Use, Vec<Candidate>);

fn find(position: &Position) -> Option<Deduction> {
    let houses = position.setting.view(HiddenHouses::new);
    let readers = [
        Hidden::placed,
        Hidden::pointing,
        Hidden::claiming,
        Hidden::subset,
    ];
    readers.into_iter().find_map(|read| {
        houses.0.iter().find_map(|house| {
            let (used, lost) = read(house, position)?;
            Deduction::eliminating(lost, || InHidden(house.clone(), used))
        })
    })
}

fn if_any(used: Use, lost: impl IntoIterator<Item = Candidate>) -> Option<Found> {
    let lost: Vec<Candidate> = lost.into_iter().collect();
    (!lost.is_empty()).then_some((used, lost))
}

impl Hidden {
    fn present(&self, state: &State) -> Digits {
        self.cells
            .iter()
            .filter_map(|&cell| state.value(cell))
            .collect()
    }

    fn placed(&self, state: &State) -> Option<Found> {
        let offered: Digits = self
            .cells
            .iter()
            .map(|&cell| state.candidates(cell))
            .collect();
        let repeated = self.present(state) & offered;
        let lost = self
            .cells
            .iter()
            .flat_map(|&cell| all_but(state, cell, offered - repeated));
        if_any(Use::Placed(repeated), lost)
    }

    fn pointing(&self, state: &State) -> Option<Found> {
        (state.topology.all_digits() - self.present(state))
            .iter()
            .find_map(|digit| {
                let places = state.spots(digit) & &self.set;
                let first = places.first()?;
                match places.len() {
                    1 => if_any(
                        Use::Points(digit),
                        all_but(state, first, Digits::only(digit)),
                    ),
                    _ => if_any(
                        Use::Points(digit),
                        Candidate::each(digit, &state.spots_seeing(digit, &places)),
                    ),
                }
            })
    }

    fn claiming(&self, state: &State) -> Option<Found> {
        let mut overlapping = state
            .house_ids()
            .filter(|&id| state.house(id).set.intersects(&self.set));
        overlapping.find_map(|house| {
            state.missing(house).iter().find_map(|digit| {
                let places = state.spots_in(house, digit);
                let is_claimed = !places.is_empty() && places.is_subset(&self.set);
                let others = is_claimed.then(|| (state.spots(digit) & &self.set) - &places)?;
                if_any(Use::Claimed(house, digit), Candidate::each(digit, &others))
            })
        })
    }

    fn subset(&self, state: &State) -> Option<Found> {
        let by_cell: Vec<u32> = self
            .cells
            .iter()
            .map(|&cell| state.candidates(cell).0)
            .collect();
        let places = |digit: Digit| {
            let cells = by_cell.iter().enumerate();
            cells.fold(0, |mask, (at, &set)| {
                mask | u32::from(Digits(set).contains(digit)) << at
            })
        };
        let missing = state.topology.all_digits() - self.present(state);
        let places = |digit| {
            if missing.contains(digit) {
                places(digit)
            } else {
                0
            }
        };
        let by_digit: Vec<u32> = state.topology.all_digits().iter().map(places).collect();
        let all = state.topology.all_digits();
        let locked = |positions: u32, digits: Digits, is_naked: bool| {
            let (losers, kept) = if is_naked {
                (all.0 & !positions, all - digits)
            } else {
                (positions, digits)
            };
            let lost = bits(losers).flat_map(|at| all_but(state, self.cells[at], kept));
            if_any(Use::Subset(positions, digits), lost)
        };
        (2..=LARGEST_HIDDEN_SUBSET).find_map(|size| {
            let naked = find_locked(&by_cell, size, size, |cells, digits| {
                locked(cells, Digits(digits), true)
            });
            naked.or_else(|| {
                find_locked(&by_digit, size, size, |digits, cells| {
                    locked(cells, Digits(digits), false)
                })
            })
        })
    }

    /// "row 2, row 3 and row 4, less the window at r2c2 and the window at r2c6"
    fn origin(&self, words: &Words) -> String {
        let side = |sign: i64| {
            let houses = self
                .factors
                .iter()
                .filter(|(_, factor)| factor.signum() == sign);
            join_and(
                houses.map(|(&house, factor)| match factor.unsigned_abs() as usize {
                    1 => words.house(house).to_string(),
                    times => say!("{} {} times", words.house(house), number(times)),
                }),
            )
        };
        say!("{}, less {}", side(1), side(-1))
    }
}

struct InHidden(Hidden, Use);

impl Finding for InHidden {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let Self(hidden, used) = self;
        for (&house, &factor) in &hidden.factors {
            pattern.add_house_total(house, factor);
        }
        pattern.add_cells(&hidden.set);
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
        match *used {
            Use::Points(digit) => {
                let places: Vec<Cell> = (state.spots(digit) & &hidden.set).iter().collect();
                pattern.add_sights(&places, &deduction.targets());
            }
            Use::Claimed(house, _) => pattern.add_house(house),
            Use::Placed(_) | Use::Subset(..) => {}
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let Self(hidden, used) = self;
        let name = say!("the hidden region {}", words.packed(&hidden.set));
        let because = match *used {
            Use::Placed(digits) => say!("{name} already has {}", words.digits(digits)),
            Use::Points(digit) => {
                let places = words.spots(digit) & &hidden.set;
                let digit = words.digit(digit);
                let fits = say!("in {name}, {digit} fits only {}", words.cells(&places));
                match (places.len(), deduction.targets().len()) {
                    (1, _) => fits,
                    (_, count) => say!(
                        "{fits}, which {} {}",
                        words.cells(deduction.targets()),
                        plural(count, "sees", "see")
                    ),
                }
            }
            Use::Claimed(house, digit) => {
                say!(
                    "in {}, {} fits only cells that are also in {name}",
                    words.house(house),
                    words.digit(digit)
                )
            }
            Use::Subset(positions, digits) => {
                let cells = words.all_marked(bits(positions).map(|at| hidden.cells[at]));
                say!(
                    "in {name}, {cells} must hold {} between them",
                    words.digits(digits)
                )
            }
        };
        Prose {
            notation: say!("hidden region {}", words.packed(&hidden.set)),
            lesson: say!(
                "Take {}. That is one house more than is taken away, so the cells that remain hold \
                 every digit once. {}.",
                hidden.origin(words),
                capitalised(&because)
            ),
            because,
        }
    }
}
