//! Singles that show once the digits on the board are carried along dots and lines.

use super::carry::Hop;
use super::has_ties;
use super::ties::Ties;
use crate::bounds::without_notes::MOST_READINGS;
use crate::prose::ClueNames;
use crate::techniques::basic::singles::Single;
use crate::techniques::prelude::*;

pub(crate) const LINE_SINGLE: Technique = Technique {
    code: "LSI",
    name: "Line / dot read without notes",
    band: Band::VeryEasy,
    se: None,
    special_case_of: &[],
    nature: Nature::Single,
    applies: has_ties,
    summary: "A placed digit, carried a step or two along dots and lines, leaves a cell one digit \
              or a digit one place.",
    spot: "After placing a digit on a dot or a line, ask at once what its neighbour can be.",
    find,
    example: Example {
        grid: "3..... ...... ...... ...... ...... ......",
        rules: r#"{"type": "edge", "kind": "kropki", "color": "black", "cells": ["r1c1", "r2c1"]}"#,
        struck: "",
        finds: "r2c1=6",
    },
};

/// A placed digit carried across one tie, and perhaps on across a second.
#[derive(Clone)]
struct Reading {
    before: Option<Hop>,
    last: Hop,
}

impl Reading {
    fn hops(&self) -> impl Iterator<Item = &Hop> {
        self.before.iter().chain([&self.last])
    }

    fn rules_out(&self, candidate: Candidate) -> bool {
        self.last.tie.to == candidate.cell && self.last.lost.contains(candidate.digit)
    }
}

fn find(position: &Position) -> Option<Deduction> {
    let ties = Ties::of(position.setting);
    let filled = ties
        .cells
        .iter()
        .filter(|&cell| position.value(cell).is_some());
    let outward = filled.flat_map(|cell| ties.from(cell));
    let outward = outward.filter(|tie| position.value(tie.to).is_none());
    let direct = outward
        .clone()
        .filter_map(|tie| Hop::on_board(position, tie));
    let mut readings: Vec<Reading> = direct.map(|last| Reading { before: None, last }).collect();
    if let Some(deduction) = single(position, &readings) {
        return Some(deduction);
    }
    let known = readings.len();
    for tie in outward.filter(|tie| tie.is_drawn) {
        let before = Hop::new(tie, position.options(tie.from), position.candidates(tie.to));
        for next in ties.from(tie.to).iter().filter(|next| next.is_drawn) {
            let candidates = position.candidates(next.to);
            if !candidates.is_subset(next.partners(before.left)) {
                readings.push(Reading {
                    before: Some(before.clone()),
                    last: Hop::new(next, before.left, candidates),
                });
            }
        }
    }
    (readings.len() > known).then(|| single(position, &readings))?
}

fn single(state: &State, readings: &[Reading]) -> Option<Deduction> {
    if readings.is_empty() {
        return None;
    }
    let mut left = state.all_candidates().to_vec();
    for reading in readings {
        left[reading.last.tie.to] &= reading.last.left;
    }
    let naked = readings.iter().filter_map(|reading| {
        let cell = reading.last.tie.to;
        Some(Single::Naked(Candidate::new(cell, left[cell].single()?)))
    });
    let hidden = readings.iter().flat_map(|reading| {
        let memberships = state.topology.memberships(reading.last.tie.to).iter();
        let each_digit = |house| reading.last.lost.iter().map(move |digit| (house, digit));
        memberships
            .map(|membership| membership.house)
            .flat_map(each_digit)
    });
    let hidden = hidden.filter_map(|(house, digit)| {
        let places = state.cells_at(house, state.places(house, digit));
        let mut places = places.filter(|&cell| left[cell].contains(digit));
        let placed = Candidate::new(places.next()?, digit);
        places
            .next()
            .is_none()
            .then_some(Single::Hidden(house, placed))
    });
    naked.chain(hidden).find_map(|single| {
        let readings = needed(state, single, readings)?;
        Some(Deduction::placing(
            single.placement(),
            ReadOff { readings, single },
        ))
    })
}

/// The readings that the single rests on, if they are few enough.
fn needed(state: &State, single: Single, readings: &[Reading]) -> Option<Vec<Reading>> {
    let placed = single.placement();
    let mut rivals: Vec<Candidate> = match single {
        Single::Naked(_) => {
            super::all_but(state, placed.cell, Digits::only(placed.digit)).collect()
        }
        Single::Hidden(house, _) | Single::LastCell(house, _) => {
            Candidate::each(placed.digit, &state.spots_in(house, placed.digit)).collect()
        }
    };
    rivals.retain(|&rival| rival != placed);
    let mut needed = Vec::new();
    while !rivals.is_empty() && needed.len() < MOST_READINGS {
        let worth = |reading: &&Reading| rivals.iter().filter(|&&r| reading.rules_out(r)).count();
        let best = readings.iter().rev().max_by_key(worth)?;
        rivals.retain(|&rival| !best.rules_out(rival));
        needed.push(best.clone());
    }
    rivals.is_empty().then_some(needed)
}

struct ReadOff {
    readings: Vec<Reading>,
    single: Single,
}

impl ReadOff {
    /// The candidates that the readings rule out, whether or not they are still marked.
    fn read_off(&self, state: &State) -> Vec<Candidate> {
        let barred = |Reading { last, .. }: &Reading| {
            let digits = state.topology.all_digits() - last.tie.partners(last.had);
            Candidate::all_in(last.tie.to, digits)
        };
        self.readings.iter().flat_map(barred).collect()
    }
}

impl Finding for ReadOff {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        self.single.draw(deduction, state, pattern);
        self.single
            .draw_blockers(&self.read_off(state), state, pattern);
        for hop in self.readings.iter().flat_map(Reading::hops) {
            hop.draw(pattern);
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        let model = words.setting.model;
        let hops = || self.readings.iter().flat_map(Reading::hops);
        let starts = self
            .readings
            .iter()
            .filter_map(|reading| reading.hops().next());
        let starts: CellSet = starts.map(|hop| hop.tie.from).collect();
        let mut names: Vec<String> = hops().map(|hop| hop.tie.name(words)).collect();
        names.sort();
        names.dedup();
        let rules = join_and(names);
        let left = self.single.what_is_left(words);
        let mut clues = ClueNames::new(words, hops().map(|hop| hop.tie.rule(model)));
        let mut lesson = self.single.clearing(&self.read_off(words), words);
        let is_told = match (&self.readings[..], self.single) {
            ([only], Single::Naked(_)) => {
                lesson.is_empty() && only.before.is_none() && !only.last.tie.is_order()
            }
            _ => false,
        };
        for hop in hops() {
            lesson.push(say!(
                "By {}, {}.",
                clues.mention(hop.tie.rule(model)),
                hop.told(words)
            ));
        }
        lesson.extend((!is_told).then(|| say!("That leaves {left}.")));
        let path = |hop: &Hop| {
            format!(
                "{}{{{}}}",
                words.cell(hop.tie.to),
                words.digit_list(hop.left)
            )
        };
        let verb = plural(starts.len(), "leaves", "leave");
        Prose {
            notation: format!(
                "{} -> {}",
                words.packed(&starts),
                hops().map(path).collect::<Vec<_>>().join(", ")
            ),
            because: say!("by {rules}, {} {verb} {left}", words.all_marked(&starts)),
            lesson: lesson.join(" "),
        }
    }
}
