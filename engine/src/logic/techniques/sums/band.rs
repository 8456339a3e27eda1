//! One to three lines of a band, with their boxes and clues, solved as a small puzzle.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::EMPTY_6X6;
use super::joint::{Joint, essential, scene_of};
use super::subject::{Subject, has_clues};
use super::together::{Member, open_clues};
use crate::logic::position::Setting;
use crate::logic::techniques::prelude::*;

/// The most dead ends that a player is asked to go through for one candidate.
const MOST_CASES: usize = 12;
/// So many dead ends are accepted to spare a clue or house, or to remove one more candidate.
const FEW_CASES: usize = 4;
/// The most clues and houses that a step may rest on.
const MOST_SUBJECTS: usize = 6;
/// How many of a small puzzle's impossible candidates are tried for a step of that size.
const MOST_TRIED: usize = 6;
/// The most clues in a small puzzle.
const MOST_CLUES: usize = 48;

pub(crate) const BAND: Technique = Technique {
    code: "BAN",
    name: "Band set theory with cages",
    band: Band::VeryHard,
    order: 18.0,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_clues,
    summary: "Up to three lines side by side, with their boxes and clues, make a small puzzle, \
              and a candidate that fails there goes.",
    spot: "When clues crowd one band, leave the rest of the grid aside and try the options of its \
           tightest clue.",
    find,
    example: Example {
        grid: EMPTY_6X6,
        rules: r#"{"type": "cage", "sum": 5, "cells": ["r1c1", "r1c2"]},
                  {"type": "cage", "sum": 9, "cells": ["r1c3", "r1c4"]}"#,
        struck: "r1c1#56 r1c2#56 r1c3#12 r1c4#12",
        finds: "r1c56<>3,4",
    },
};

/// Houses and clues that are filled together.
pub(super) struct Puzzlet(pub Vec<Rc<Subject>>);

impl Puzzlet {
    /// The step that rests on the fewest of them, if one is small enough for a person.
    pub fn solve(&self, position: &Position) -> Option<Deduction> {
        let scene = scene_of(&self.0);
        let fillings = scene.fillings(position);
        let effort = |&lost: &Candidate| {
            Some((
                scene.refutation(position.setting.model, position, lost, MOST_CASES)?,
                lost,
            ))
        };
        let mut easiest: Vec<(usize, Candidate)> = fillings
            .lost()
            .iter()
            .take_while(|_| !position.is_out_of_time())
            .filter_map(effort)
            .collect();
        easiest.sort_unstable();
        let mut tried = easiest
            .iter()
            .take(MOST_TRIED)
            .take_while(|_| !position.is_out_of_time());
        tried.find_map(|&(cases, lost)| {
            let subjects = essential(position, self.0.clone(), lost, cases.max(FEW_CASES));
            let has_clue = subjects.iter().any(|subject| !subject.is_house());
            (has_clue && subjects.len() <= MOST_SUBJECTS)
                .then(|| deduce(position, subjects, lost, fillings.lost()))?
        })
    }
}

/// Removes those of the `impossible` candidates that the subjects rule out about as easily as
/// the `first`.
fn deduce(
    position: &Position,
    subjects: Vec<Rc<Subject>>,
    first: Candidate,
    impossible: &[Candidate],
) -> Option<Deduction> {
    let scene = scene_of(&subjects);
    let effort = |lost: Candidate, most| {
        let scene = scene.clone().with_cells([lost.cell]);
        scene.refutation(position.setting.model, position, lost, most)
    };
    let cases = effort(first, MOST_CASES)?;
    let lost = impossible
        .iter()
        .copied()
        .filter(|&lost| effort(lost, FEW_CASES.max(cases + 1)).is_some());
    let is_sum = |subject: &Rc<Subject>| subject.total(position.setting.model, position).is_some();
    let houses = subjects.iter().filter(|subject| subject.is_house()).count();
    let are_cages_in_a_house = houses == 1 && subjects.iter().any(is_sum);
    Deduction::eliminating(lost, || Joint {
        cases: cases * subjects.len(),
        narrower_codes: if are_cages_in_a_house { &["CPS"] } else { &[] },
        subjects,
    })
}

/// Sets of houses to solve together, the smallest first.
struct Bands(Vec<Vec<HouseId>>);

fn bands(setting: &Setting) -> Bands {
    let topology = &setting.model.topology;
    let houses = &topology.houses;
    let crossing = |house: HouseId, kind: HouseKind| -> BTreeSet<HouseId> {
        let seats = houses[house]
            .cells
            .iter()
            .flat_map(|&cell| topology.seats(cell));
        seats
            .map(|seat| seat.house)
            .filter(|&other| houses[other].kind == kind)
            .collect()
    };
    let mut bands: BTreeSet<Vec<HouseId>> = (0..houses.len()).map(|house| vec![house]).collect();
    for line in (0..houses.len()).filter(|&house| houses[house].is_line()) {
        let boxes = crossing(line, HouseKind::Box);
        let beside = boxes
            .first()
            .map(|&first| crossing(first, houses[line].kind));
        let is_alike = |&other: &HouseId| crossing(other, HouseKind::Box) == boxes;
        let lines: Vec<HouseId> = beside.into_iter().flatten().filter(is_alike).collect();
        for three in lines.windows(lines.len().clamp(1, 3)) {
            bands.insert(boxes.iter().chain(three).copied().collect());
        }
    }
    let mut bands: Vec<Vec<HouseId>> = bands.into_iter().collect();
    bands.sort_by_key(Vec::len);
    Bands(bands)
}

fn find(position: &Position) -> Option<Deduction> {
    let (bands, clues) = (position.setting.view(bands), open_clues(position));
    let solve = |houses: &[HouseId], more: &CellSet| {
        if position.is_out_of_time() {
            return None;
        }
        let open = houses
            .iter()
            .filter(|&&house| !position.missing(house).is_empty());
        let mut subjects: Vec<Rc<Subject>> =
            open.map(|&house| Subject::house(position, house)).collect();
        let (house_count, area) = (subjects.len(), scene_of(&subjects));
        let is_inside =
            |clue: &&Member| (&clue.open & area.cells()).len() > 1 || clue.open.intersects(more);
        let inside = clues.iter().filter(is_inside).take(MOST_CLUES);
        subjects.extend(inside.map(|clue| Rc::clone(&clue.subject)));
        (subjects.len() > house_count).then(|| Puzzlet(subjects).solve(position))?
    };
    // A clue that no band holds whole is solved with the houses that it runs through.
    let around_clues = || {
        let area = |houses: &Vec<HouseId>| -> CellSet {
            houses
                .iter()
                .flat_map(|&house| &position.house(house).cells)
                .collect()
        };
        let areas: Vec<CellSet> = bands.0.iter().map(area).collect();
        let mut straddling = clues
            .iter()
            .filter(|clue| !areas.iter().any(|area| clue.open.is_subset(area)));
        straddling.find_map(|clue| solve(&clue.houses(position), &clue.open))
    };
    bands
        .0
        .iter()
        .find_map(|houses| solve(houses, &CellSet::new()))
        .or_else(around_clues)
}
