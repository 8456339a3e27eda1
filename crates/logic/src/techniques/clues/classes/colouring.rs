//! Colouring by class: from what the board shows, or in two colours whose classes are not known.

use super::super::ties::is_class_line;
use super::super::{all_but, has_method, has_ties};
use super::class::{Class, Palette, Palettes};
use super::painting::{Canvas, Cause, Moves, Painting, Reach};
use super::telling::{Colouring, Colours, Way};
use crate::bounds::any_step::MOST_HOUSES;
use crate::bounds::classes::{FEWEST_COLOURED, MOST_COUNTS, MOST_LOOKS, MOST_MOVES_TOLD};
use crate::techniques::prelude::*;
use pencilmark_core::model::Method;

pub(crate) const LINE_CLASSES: Technique = Technique {
    code: "LNC",
    name: "Line classes (low/high, odd/even)",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has_method(model, has_classes),
    summary: "On a line whose digits alternate between classes, the class of one cell gives the \
              class of the others, and of the dots and lines that join it.",
    spot: "Once one cell of such a line has a class, such as low or odd, mark all the others.",
    find: from_the_board,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "line", "kind": "parity", "cells": ["r1c1", "r2c2", "r3c3"]},
                  {"type": "edge", "kind": "kropki", "color": "white", "cells": ["r3c3", "r3c4"]}"#,
        struck: "r1c1#246",
        finds: "r2c2,r3c4<>1,3,5, r3c3<>2,4,6",
    },
};

pub(crate) const CLASS_COLOURING: Technique = Technique {
    code: "CCL",
    name: "High / Low and Odd / Even Colouring",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_ties,
    summary: "Dots and lines make cells alike or opposite in class. One count in a house then \
              shows which colour is which, or what holds either way.",
    spot: "Colour a whisper or a chain of white dots in two colours, and count each colour in the \
           houses that it crosses.",
    find: |position| {
        in_colours(
            position,
            Reach {
                counts: 1,
                looks: 0,
            },
        )
    },
    example: Example {
        grid: "...24. ...... ...... ...... ...... ......",
        rules: r#"{"type": "line", "kind": "parity", "cells": ["r1c1", "r2c2", "r1c3"]}"#,
        struck: "",
        finds: "r1c13<>6, r2c2<>1,3,5",
    },
};

pub(crate) const COLOURING_ACROSS_HOUSES: Technique = Technique {
    code: "CAH",
    name: "Class colouring across houses",
    band: Band::Hard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: has_ties,
    summary: "Two colours of unknown class are spread from clue to clue by counting in houses, \
              until one way round fails or both ways agree.",
    spot: "Once a house has all its cells of one colour, the rest take the other.",
    find: |position| {
        in_colours(
            position,
            Reach {
                counts: MOST_COUNTS,
                looks: MOST_LOOKS,
            },
        )
    },
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "line", "kind": "whisper", "value": 3, "cells": ["r1c1", "r2c2", "r1c3", "r2c4", "r1c5"]}"#,
        struck: "r1c1#34 r1c3#34",
        finds: "r1c5<>1,2,5,6",
    },
};

/// Only so many cells are tried as the start of a colouring, which bounds work on a huge board.
const MOST_STARTS: usize = 200;

fn has_classes(method: Method) -> bool {
    is_class_line(method) || method == Method::RangesAndHalves
}

fn from_the_board(position: &Position) -> Option<Deduction> {
    let canvas = position.view(Canvas::new);
    let palettes = position.setting.view(Palettes::new);
    palettes.0.iter().find_map(|palette| {
        let mut painting = Painting::new(position, &canvas, palette);
        painting.start_from_the_board();
        let record = painting.record;
        let is_on_a_line = |cause: &Cause| {
            matches!(cause, Cause::Domino(domino, _) if has_classes(canvas.dominoes.0[*domino].traits.method))
        };
        if record.moves.len() < 2 || !record.moves.iter().any(|made| is_on_a_line(&made.cause)) {
            return None;
        }
        let losses = record.losses.iter();
        let lost = losses.flat_map(|loss| Candidate::all_in(loss.cell, loss.lost));
        Deduction::eliminating(lost.collect::<Vec<_>>(), || Colouring {
            palette: palette.clone(),
            dominoes: canvas.dominoes.clone(),
            colours: Colours::default(),
            ways: vec![Way { class: None, record, shown: Moves::MAX }],
        })
    })
}

/// The colouring with the shortest argument.
fn in_colours(position: &Position, reach: Reach) -> Option<Deduction> {
    let canvas = position.view(Canvas::new);
    let palettes = position.setting.view(Palettes::new);
    let mut best: Option<(usize, Deduction)> = None;
    for palette in &palettes.0 {
        let mut coloured = CellSet::new();
        let starts = position
            .empty_cells()
            .filter(|&cell| canvas.has_domino(cell));
        for start in starts.take(MOST_STARTS) {
            if coloured.contains(start) || position.is_out_of_time() {
                continue;
            }
            let Some(mut group) = Group::new(position, &canvas, palette, start) else {
                continue;
            };
            coloured.extend(group.colours.cells());
            let Some((colouring, lost)) = group.conclude(reach) else {
                continue;
            };
            let length = colouring.length();
            if length <= MOST_MOVES_TOLD && best.as_ref().is_none_or(|(least, _)| length < *least) {
                let found = Deduction::eliminating(lost, || colouring);
                let found = found.filter(|found| position.houses_in(found) <= MOST_HOUSES);
                best = found.map(|found| (length, found)).or(best);
            }
        }
    }
    best.map(|(_, deduction)| deduction)
}

/// The cells whose classes go with that of one cell, painted once for each class that it can have.
struct Group<'a> {
    position: &'a Position<'a>,
    canvas: &'a Canvas,
    palette: &'a Palette,
    colours: Colours,
    ways: Vec<(Class, Painting<'a>)>,
}

impl<'a> Group<'a> {
    fn new(
        position: &'a Position,
        canvas: &'a Canvas,
        palette: &'a Palette,
        start: Cell,
    ) -> Option<Self> {
        let classes = palette.meeting(position.candidates(start));
        classes.clone().nth(1)?;
        let paint = |class: Class| {
            let mut painting = Painting::new(position, canvas, palette);
            painting.start(start, class.digits);
            (class, painting)
        };
        let ways: Vec<(Class, Painting)> = classes.map(paint).collect();
        let mut colours = Colours::default();
        let reached: CellSet = ways[0]
            .1
            .record
            .losses
            .iter()
            .map(|loss| loss.cell)
            .collect();
        for cell in &reached {
            let has = |painting: &Painting, class: Class| {
                palette.class_of(painting.options[cell]) == Some(class)
            };
            if cell == start || ways.iter().all(|(class, painting)| has(painting, *class)) {
                colours.green.insert(cell);
            } else if let [(first, one), (second, other)] = &ways[..]
                && has(one, *second)
                && has(other, *first)
            {
                colours.purple.insert(cell);
            }
        }
        Some(Self {
            position,
            canvas,
            palette,
            colours,
            ways,
        })
    }

    /// A lone cell is no colouring, and its class is followed only if a domino hands it on. Digits
    /// are looked at only under a colouring of some size: else that would be a case split.
    fn conclude(&mut self, mut reach: Reach) -> Option<(Colouring, Vec<Candidate>)> {
        let size = self.colours.cells().count();
        let is_lone = size == 1;
        if size < FEWEST_COLOURED {
            reach.looks = 0;
        }
        for (class, painting) in &mut self.ways {
            if !is_lone || (class.digits.len() > 1 && painting.record.moves.len() > 1) {
                painting.spread(reach);
            }
        }
        match self.ways.iter().any(|(_, painting)| painting.record.fails) {
            true => Some(self.wrong_way()),
            false if is_lone => None,
            false => self.either_way(),
        }
    }

    /// Rules out the way that fails soonest.
    fn wrong_way(&self) -> (Colouring, Vec<Candidate>) {
        let length = |way: &usize| {
            self.ways[*way]
                .1
                .record
                .failure()
                .map_or(u32::MAX, Moves::count_ones)
        };
        let wrong = (0..self.ways.len()).min_by_key(length).unwrap_or(0);
        let mut shown = vec![0; self.ways.len()];
        shown[wrong] = self.ways[wrong].1.record.failure().unwrap_or(0);
        let mut lost = Vec::new();
        for cell in self.colours.cells() {
            let class = match self.colours.green.contains(cell) {
                true => self.ways[wrong].0,
                false => self.ways[1 - wrong].0,
            };
            let candidates = self.position.candidates(cell);
            lost.extend(all_but(self.position, cell, candidates - class.digits));
            for (way, (_, painting)) in self.ways.iter().enumerate() {
                if way != wrong {
                    shown[way] |= painting.record.behind(cell, class.digits);
                }
            }
        }
        let mut colouring = self.colouring(&shown);
        for (index, way) in colouring.ways.iter_mut().enumerate() {
            way.record.fails = index == wrong;
        }
        (colouring, lost)
    }

    /// The candidate that every way removes soonest, and all that go by the same counts.
    fn either_way(&self) -> Option<(Colouring, Vec<Candidate>)> {
        let paintings = || self.ways.iter().map(|(_, painting)| painting);
        let reached: CellSet = self.ways[0]
            .1
            .record
            .losses
            .iter()
            .map(|loss| loss.cell)
            .collect();
        let gone = reached.iter().flat_map(|cell| {
            all_but(
                self.position,
                cell,
                paintings().map(|way| way.options[cell]).collect(),
            )
        });
        let behind = |lost: Candidate| {
            paintings().map(move |way| way.record.behind(lost.cell, Digits::only(lost.digit)))
        };
        let length = |&lost: &Candidate| {
            let counts = behind(lost).zip(paintings());
            counts
                .map(|(moves, way)| (moves & way.record.counts).count_ones())
                .sum::<u32>()
        };
        let mut gone: Vec<Candidate> = gone.collect();
        let first = gone.iter().copied().min_by_key(length)?;
        let mut shown: Vec<Moves> = behind(first).collect();
        // What goes from the same cell the other way round belongs to the same idea.
        let is_mirror = |lost: &&Candidate| {
            let mut ways = behind(**lost).zip(&shown).zip(paintings());
            lost.cell == first.cell
                && length(lost) == length(&first)
                && ways.any(|((moves, shown), way)| {
                    moves & way.record.counts != 0 && shown & way.record.counts == 0
                })
        };
        if let Some(&mirror) = gone.iter().find(is_mirror) {
            behind(mirror)
                .zip(&mut shown)
                .for_each(|(moves, shown)| *shown |= moves);
        }
        gone.retain(|&lost| {
            let mut ways = behind(lost).zip(&shown).zip(paintings());
            ways.all(|((moves, shown), way)| moves & !shown & way.record.counts == 0)
        });
        for &lost in &gone {
            behind(lost)
                .zip(&mut shown)
                .for_each(|(moves, shown)| *shown |= moves);
        }
        Some((self.colouring(&shown), gone))
    }

    fn colouring(&self, shown: &[Moves]) -> Colouring {
        let way = |((class, painting), &shown): (&(Class, Painting), &Moves)| Way {
            class: Some(*class),
            record: painting.record.clone(),
            shown,
        };
        Colouring {
            palette: self.palette.clone(),
            dominoes: self.canvas.dominoes.clone(),
            colours: self.colours.clone(),
            ways: self.ways.iter().zip(shown).map(way).collect(),
        }
    }
}
