//! The title page, the contents and how to play.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::Book;
use super::layout::{Footprint, SMALLEST_TYPE, below, column_at, shortened};
use super::puzzle::BookPuzzle;
use crate::draw::board::{self, Filling};
use crate::draw::colour::Colour;
use crate::draw::font::{Font, Text};
use crate::draw::legend::{Column, Entry};
use crate::draw::path::{self, Bounds, point};
use crate::draw::shape::{Shape, Stroke};
use pencilmark_core::base::{Budget, Error};
use pencilmark_formats::read_json;

pub const HOW_TO_PLAY: &str = "How to play";
const INTRODUCTION: &str = "Every puzzle in this book has exactly one solution. Fill in the empty \
                            cells so that all of its rules hold.";
const EXAMPLE: &str = "A small puzzle with the digits 1 to 4, and its answer.";

const TYPE_SIZE: f32 = 10.5;
const PARAGRAPH_GAP: f32 = 10.0;
const CONTENTS_LEADING: f32 = 24.0;
const EXAMPLE_HEIGHT: f32 = 130.0;

pub fn title_page(book: &Book, body: Bounds) -> Vec<Shape> {
    let Bounds { min, max } = body;
    let third = body.size().y / 3.0;
    let title = Entry::new(shortened(&book.title), "");
    let (title, title_height) = centred_lines(title, 32.0, body, third);
    let level = min.y + third * 1.1;
    let top = point(0.0, level - title_height - 18.0);
    let mut shapes = Vec::from_iter(title.into_iter().map(|line| line.placed(1.0, top)));
    let rule = [-30.0, 30.0].map(|reach| point((min.x + max.x) / 2.0 + reach, level));
    shapes.push(Shape::stroked(
        path::polyline(&rule),
        Stroke::sharp(Colour::BLACK, 1.5),
    ));
    for (text, size, y) in [
        (&book.subtitle, 15.0, level + 22.0),
        (&book.author, 13.0, max.y - third * 0.6),
    ] {
        let (lines, _) = centred_lines(Entry::new("", shortened(text)), size, body, third * 0.6);
        shapes.extend(
            lines
                .into_iter()
                .map(|line| line.placed(1.0, point(0.0, y))),
        );
    }
    shapes
}

/// Lines from the top of the page down, and their height. The type is the largest up to `size`
/// that splits no word and stays within `height`.
fn centred_lines(entry: Entry, size: f32, body: Bounds, height: f32) -> (Vec<Shape>, f32) {
    let width = body.size().x;
    let words = entry.heading.split(' ').chain(entry.sentence.split(' '));
    let widest = words.map(|word| Font::Bold.width(word)).fold(0.0, f32::max);
    let mut size = (width / widest).floor().clamp(size / 2.0, size);
    let entries = [entry];
    let mut column = Column::set(&entries, width, size);
    while column.height() > height && size > SMALLEST_TYPE {
        size = (size - 1.0).max(SMALLEST_TYPE);
        column = Column::set(&entries, width, size);
    }
    let height = column.height();
    let centred = |line: Shape| {
        let spare = width - line.bounds().map_or(0.0, |bounds| bounds.size().x);
        line.placed(1.0, point(body.min.x + spare / 2.0, 0.0))
    };
    (column.shapes.into_iter().map(centred).collect(), height)
}

/// One line of the contents.
#[derive(Clone)]
pub struct Listing {
    pub title: String,
    /// The numbers of its puzzles.
    pub range: String,
    pub page: usize,
}

pub fn listings_per_page(body: Bounds) -> usize {
    (body.size().y / CONTENTS_LEADING) as usize
}

pub fn contents(listings: &[Listing], body: Bounds) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (listing, row) in listings.iter().zip(1..) {
        let baseline = body.min.y + CONTENTS_LEADING * row as f32 - 6.0;
        let page = Text::new(&listing.page.to_string(), Font::Regular, 12.0);
        let range = Text::new(&listing.range, Font::Regular, 9.0).coloured(Colour::SLATE);
        let range = range.cut_to(body.size().x / 3.0);
        let right = body.max.x - page.width();
        let room = right - body.min.x - range.width() - 30.0;
        let title = Text::new(&listing.title, Font::Regular, 12.0).cut_to(room);
        let middle = body.min.x + title.width() + if listing.range.is_empty() { 0.0 } else { 10.0 };
        // From the right, so that the dots of all lines stand in columns.
        let leader = [body.max.x - 26.0, middle + range.width() + 6.0];
        if leader[0] > leader[1] && leader[0] < right {
            let dots = Stroke::round(Colour::SLATE, 0.9).dashed(0.01, 4.0);
            let line = leader.map(|x| point(x, baseline - 0.5));
            shapes.push(Shape::stroked(path::polyline(&line), dots));
        }
        let texts = [(title, body.min.x), (range, middle), (page, right)];
        shapes.extend(texts.map(|(text, x)| Shape::from(text.at(point(x, baseline)))));
    }
    shapes
}

/// The rules of a book's puzzles, each once.
pub struct HowToPlay<'a> {
    /// Those that every puzzle has, with the same look.
    pub shared: Vec<&'a Entry>,
    pub pages: Vec<Vec<Shape>>,
}

impl<'a> HowToPlay<'a> {
    /// The pages' shapes are placed from the top-left corner of `body`.
    pub fn new(
        book: &Book,
        puzzles: &[&'a BookPuzzle],
        body: Bounds,
        budget: &Budget,
    ) -> Result<Self, Error> {
        let labels = &book.labels;
        let mut flow = Flow::new(body);
        flow.add_text(Entry::new("", labels.sentence(HOW_TO_PLAY, INTRODUCTION)));
        let (mut seen, mut shared) = (HashSet::new(), Vec::new());
        let entries = |puzzle: &&'a BookPuzzle| puzzle.rules.iter().map(|rule| &rule.entry);
        for entry in puzzles.iter().flat_map(entries) {
            budget.check().map_err(|_| Error::undecided(budget))?;
            if !seen.insert((&entry.heading, &entry.sentence)) {
                continue;
            }
            let is_shared = (puzzles.iter()).all(|puzzle| entries(puzzle).any(|own| own == entry));
            // A line's texture may differ from puzzle to puzzle.
            let general = match is_shared {
                true => entry.clone(),
                false => Entry::new(&entry.heading, &entry.sentence),
            };
            if flow.add_text(labels.entry(general)) && is_shared {
                shared.push(entry);
            }
        }
        if !labels.word("Example").is_empty() {
            let has_cages = puzzles.iter().all(|puzzle| puzzle.has_cages());
            flow.add_example(
                labels.entry(Entry::new("Example", EXAMPLE)),
                has_cages,
                budget,
            )?;
        }
        let pages = flow.pages;
        Ok(Self { shared, pages })
    }
}

/// Blocks, one under another, on as many pages as they need.
struct Flow {
    page: Bounds,
    pages: Vec<Vec<Shape>>,
    used: f32,
}

impl Flow {
    fn new(body: Bounds) -> Self {
        Self {
            page: Bounds::new(point(0.0, 0.0), body.size()),
            pages: Vec::new(),
            used: f32::INFINITY,
        }
    }

    /// A block that is higher than a page is left out.
    fn add(&mut self, shapes: Vec<Shape>, height: f32) -> bool {
        if height > self.page.max.y {
            return false;
        }
        if self.used + height > self.page.max.y {
            self.pages.push(Vec::new());
            self.used = 0.0;
        }
        let drop = point(0.0, self.used);
        if let Some(page) = self.pages.last_mut() {
            page.extend(shapes.into_iter().map(|shape| shape.placed(1.0, drop)));
        }
        self.used += height + PARAGRAPH_GAP;
        true
    }

    fn add_text(&mut self, entry: Entry) -> bool {
        let column = Column::set(&[entry], self.page.max.x, TYPE_SIZE);
        let height = column.height();
        self.add(column.shapes, height)
    }

    fn add_example(&mut self, text: Entry, has_cages: bool, budget: &Budget) -> Result<(), Error> {
        let column = Column::set(&[text], self.page.max.x, TYPE_SIZE);
        let room = below(self.page, PARAGRAPH_GAP * 2.0 + column.height());
        let mut shapes = Vec::from_iter(column_at(column, point(0.0, PARAGRAPH_GAP)));
        let side = EXAMPLE_HEIGHT.min(room.size().x / 2.0 - PARAGRAPH_GAP);
        let lefts = [-side - PARAGRAPH_GAP, PARAGRAPH_GAP].map(|x| room.max.x / 2.0 + x);
        for (document, left) in example(has_cages).iter().zip(lefts) {
            let least_type = SMALLEST_TYPE * 4.0 / side;
            let drawing = board::print(
                &read_json(document)?,
                Filling::AsWritten,
                least_type,
                budget,
            )?;
            let place = Bounds::new(point(left, room.min.y), point(side, side));
            shapes.extend(Footprint::of(&drawing, 0.0).put(drawing, place));
        }
        self.add(shapes, room.min.y + side);
        Ok(())
    }
}

/// A 4×4 puzzle, and the same with its solution written in.
fn example(has_cages: bool) -> [Value; 2] {
    const SOLUTION: [u8; 16] = [3, 4, 2, 1, 1, 2, 3, 4, 2, 1, 4, 3, 4, 3, 1, 2];
    const GIVENS: [u8; 16] = [3, 0, 0, 1, 0, 2, 0, 0, 0, 0, 4, 0, 4, 0, 0, 2];
    const CAGES: [(u8, &[&str]); 7] = [
        (4, &["r1c1", "r2c1"]),
        (6, &["r1c2", "r1c3"]),
        (5, &["r1c4", "r2c4"]),
        (6, &["r2c2", "r2c3", "r3c2"]),
        (9, &["r3c1", "r4c1", "r4c2"]),
        (5, &["r3c3", "r4c3"]),
        (5, &["r3c4", "r4c4"]),
    ];
    let mut rules = vec![json!({"type": "box_grid", "origin": "r1c1", "box": [2, 2]})];
    if has_cages {
        rules.extend(CAGES.map(|(sum, cells)| json!({"type": "cage", "sum": sum, "cells": cells})));
    }
    let start = if has_cages { [0; 16] } else { GIVENS };
    [start, SOLUTION].map(|givens| {
        json!({
            "format": "sudoku-puzzle", "format_version": 1, "board": {"rows": 4, "cols": 4},
            "digits": 4, "givens": givens, "rules": rules,
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_example_has_only_the_answer_that_is_shown() {
        for has_cages in [false, true] {
            let [puzzle, answer] = example(has_cages).map(|document| read_json(&document).unwrap());
            let solved = crate::solve(&puzzle, &Budget::unlimited()).unwrap();
            assert_eq!(solved.solution, answer.givens());
        }
    }
}
