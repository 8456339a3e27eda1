//! Lays out the pages of a book, in points.

use serde::Deserialize;

use super::board::{self, Drawing, Filling};
use super::colour::Colour;
use super::font::{CAP_HEIGHT, Font, Text};
use super::legend::{Column, Entry};
use super::path::{self, Bounds, Point, point};
use super::picture::{Group, Picture};
use super::scene::Medium;
use super::shape::{Shape, Stroke};
use super::{meta_text, title_of};
use crate::grade::{RateOptions, rate};
use pencilmark_core::base::{Budget, Digit, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{Puzzle, Rule};
use pencilmark_search::unique_solution_with_hidden;

const MARGIN: f32 = 42.0;
const GUTTER: f32 = 24.0;

/// The height of the running head and of the foot, inside the margins.
const HEAD: f32 = 30.0;
const FOOT: f32 = 12.0;

/// Larger cells only look childish.
const LARGEST_CELL: f32 = 56.0;
const SMALLEST_TYPE: f32 = 5.5;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Paper {
    #[default]
    #[serde(alias = "A4")]
    A4,
    #[serde(alias = "Letter")]
    Letter,
}

/// How many puzzles share a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "u64")]
#[non_exhaustive]
pub enum PerPage {
    One,
    Two,
    #[default]
    Four,
    Six,
}

impl TryFrom<u64> for PerPage {
    type Error = &'static str;

    fn try_from(count: u64) -> Result<Self, Self::Error> {
        match count {
            1 => Ok(Self::One),
            2 => Ok(Self::Two),
            4 => Ok(Self::Four),
            6 => Ok(Self::Six),
            _ => Err("expected 1, 2, 4 or 6 puzzles a page"),
        }
    }
}

/// The design of a book.
#[derive(Clone, Debug)]
pub struct Book {
    title: String,
    paper: Paper,
    per_page: PerPage,
    has_answers: bool,
}

/// A puzzle that is graded, solved and known to fit its place in a book.
#[derive(Clone, Debug)]
pub struct BookPuzzle {
    puzzle: Puzzle,
    had_fog: bool,
    solution: Vec<Digit>,
    /// As in `Hard · 14 min`.
    grade: String,
}

/// Equal places on a page.
#[derive(Clone, Copy)]
struct Places {
    columns: usize,
    rows: usize,
    /// The size of the type in which rules are set, if there is room.
    type_size: f32,
}

impl Book {
    /// `title` heads every page.
    pub fn new(title: &str, paper: Paper, per_page: PerPage, has_answers: bool) -> Self {
        Self {
            title: super::style::wording(&title.into()).unwrap_or_default(),
            paper,
            per_page,
            has_answers,
        }
    }

    /// Does all the work on one puzzle that can fail or take long. It needs exactly one solution.
    /// Paper cannot lift fog, so a puzzle is printed and graded without it.
    pub fn prepare(&self, mut puzzle: Puzzle, budget: &Budget) -> Result<BookPuzzle, Error> {
        let had_fog = puzzle.fog().is_some();
        (puzzle.rules).retain(|entry| !matches!(entry.rule, Rule::Fog(_)));
        let options = RateOptions {
            fields: Some(vec!["band".into(), "time".into()]),
            ..RateOptions::default()
        };
        let card = rate(&puzzle, &options, budget)?;
        let (Some(band), Some(Some(minutes))) = (card.band, card.time) else {
            return Err(Error::undecided(budget));
        };
        let prepared = BookPuzzle {
            solution: unique_solution_with_hidden(&puzzle, &Model::new(&puzzle, budget)?, budget)?,
            grade: format!("{} · {} min", band.name(), minutes.round().max(1.0)),
            puzzle,
            had_fog,
        };
        let places = self.puzzle_places();
        prepared.set(1, self.place(places, 0), places.type_size, budget)?;
        Ok(prepared)
    }

    /// The puzzles' pages, then the answers', each drawn when it is asked for.
    pub fn pages<'a>(
        &'a self,
        puzzles: &'a [BookPuzzle],
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Picture, Error>> + Send {
        let parts = [
            (self.puzzle_places(), false),
            (answer_places(puzzles), true),
        ];
        let parts = parts.into_iter().take(1 + usize::from(self.has_answers));
        let pages = parts.flat_map(move |(places, is_answers)| {
            let each = places.columns * places.rows;
            let pages = puzzles.chunks(each).zip((1..).step_by(each));
            pages.map(move |(puzzles, first)| (places, is_answers, puzzles, first))
        });
        pages
            .zip(1..)
            .map(move |((places, is_answers, puzzles, first), number)| {
                let mut shapes = Vec::new();
                for (index, puzzle) in puzzles.iter().enumerate() {
                    let place = self.place(places, index);
                    shapes.extend(match is_answers {
                        true => puzzle.set_answer(first + index, place, budget)?,
                        false => puzzle.set(first + index, place, places.type_size, budget)?,
                    });
                }
                let part = if is_answers { "Answers" } else { "Puzzles" };
                let heading = match puzzles.len() {
                    1 => format!("{} {first}", part.trim_end_matches('s')),
                    count => format!("{part} {first}–{}", first + count - 1),
                };
                Ok(self.page(shapes, heading, number))
            })
    }

    fn size(&self) -> Point {
        match self.paper {
            Paper::A4 => point(595.28, 841.89),
            Paper::Letter => point(612.0, 792.0),
        }
    }

    fn puzzle_places(&self) -> Places {
        let (columns, rows, type_size) = match self.per_page {
            PerPage::One => (1, 1, 10.5),
            PerPage::Two => (1, 2, 9.0),
            PerPage::Four => (2, 2, 7.5),
            PerPage::Six => (2, 3, 7.0),
        };
        Places {
            columns,
            rows,
            type_size,
        }
    }

    fn place(&self, Places { columns, rows, .. }: Places, index: usize) -> Bounds {
        let corner = point(MARGIN, MARGIN + HEAD);
        let room = self.size() - corner - point(MARGIN, MARGIN + FOOT) + point(GUTTER, GUTTER);
        let pitch = point(room.x / columns as f32, room.y / rows as f32);
        let (column, row) = ((index % columns) as f32, (index / columns) as f32);
        let min = corner + point(pitch.x * column, pitch.y * row);
        Bounds::new(min, pitch - point(GUTTER, GUTTER))
    }

    fn page(&self, mut shapes: Vec<Shape>, heading: String, number: usize) -> Picture {
        let size = self.size();
        let (right, baseline) = (size.x - MARGIN, MARGIN + 6.0);
        let part = Text::new(&heading, Font::Regular, 8.5).coloured(Colour::SLATE);
        let part_left = right - part.width();
        let title = Text::new(&self.title, Font::Bold, 13.0).cut_to(part_left - MARGIN - GUTTER);
        let rule = [MARGIN, right].map(|x| point(x, baseline + 7.0));
        let folio = Text::new(&number.to_string(), Font::Regular, 8.5).coloured(Colour::SLATE);
        shapes.extend([
            title.at(point(MARGIN, baseline)).into(),
            part.at(point(part_left, baseline)).into(),
            Shape::stroked(path::polyline(&rule), Stroke::sharp(Colour::BLACK, 0.6)),
            folio
                .centred(point(size.x / 2.0, size.y - MARGIN + 6.0))
                .into(),
        ]);
        Picture {
            size,
            title: heading,
            description: String::new(),
            groups: vec![Group::part("page", shapes)],
        }
    }
}

/// As many answers as stay legible with the book's largest board.
fn answer_places(puzzles: &[BookPuzzle]) -> Places {
    let side = |one: &BookPuzzle| one.puzzle.rows().max(one.puzzle.cols());
    let (columns, rows) = match puzzles.iter().map(side).max().unwrap_or(0) {
        0..=12 => (3, 4),
        13..=25 => (2, 3),
        _ => (1, 2),
    };
    Places {
        columns,
        rows,
        type_size: 0.0,
    }
}

impl BookPuzzle {
    /// The heading, the board and the rules.
    fn set(
        &self,
        number: usize,
        place: Bounds,
        type_size: f32,
        budget: &Budget,
    ) -> Result<Vec<Shape>, Error> {
        let mut drawing = board::draw(&self.puzzle, Filling::AsWritten, Medium::Print, budget)?;
        let rules = self.rules_to_print(std::mem::take(&mut drawing.legend));
        let heading_size = type_size * 1.3;
        let room = Bounds {
            min: place.min + point(0.0, heading_size * 1.45),
            ..place
        };
        let layout = Layout::best(&drawing, &rules, room, type_size).ok_or_else(|| {
            Error::too_large("the puzzle's rules do not fit beside it; put fewer puzzles on a page")
        })?;
        let span = match rules.is_empty() {
            true => layout.board,
            false => layout.board.union(layout.text),
        };
        let line = Bounds::new(point(span.min.x, place.min.y), span.size());
        let mut shapes = self.heading(number, &self.grade, line, heading_size);
        shapes.extend(placed(drawing, layout.board));
        let text = layout.column.shapes.into_iter();
        shapes.extend(text.map(|shape| shape.placed(1.0, layout.text.min)));
        Ok(shapes)
    }

    fn set_answer(
        &self,
        number: usize,
        place: Bounds,
        budget: &Budget,
    ) -> Result<Vec<Shape>, Error> {
        const HEADING_SIZE: f32 = 8.0;
        let filling = Filling::Solution(&self.solution);
        let drawing = board::draw(&self.puzzle, filling, Medium::Print, budget)?;
        let drop = point(0.0, HEADING_SIZE * 1.3);
        let min = place.min + drop;
        let board = fitted(&drawing, Bounds { min, ..place });
        let line = Bounds::new(board.min - drop, board.size());
        let mut shapes = self.heading(number, "", line, HEADING_SIZE);
        shapes.extend(placed(drawing, board));
        Ok(shapes)
    }

    /// Everyone knows the basic rule of a single grid with boxes.
    fn rules_to_print(&self, mut entries: Vec<Entry>) -> Vec<Entry> {
        let is_usual = self.puzzle.grids().len() == 1 && !self.puzzle.boxes().is_empty();
        entries.drain(..usize::from(is_usual).min(entries.len()));
        let note = "On a screen this puzzle starts under fog. Here all its clues show.";
        entries.extend(self.had_fog.then(|| Entry::new("", note)));
        let author = meta_text(&self.puzzle, "author");
        entries.extend(author.map(|author| Entry::new("", &format!("By {author}"))));
        entries
    }

    /// One line along the top of `line`: the number and the title, and `aside` on the right.
    fn heading(&self, number: usize, aside: &str, line: Bounds, size: f32) -> Vec<Shape> {
        let baseline = line.min.y + size * CAP_HEIGHT;
        let number = Text::new(&number.to_string(), Font::Bold, size);
        let aside = Text::new(aside, Font::Regular, size * 0.82).coloured(Colour::SLATE);
        let left = line.min.x + number.width() + size * 0.6;
        let right = (line.max.x - aside.width()).max(left + size * 3.0);
        let room = right - left - size * 0.6;
        let title = Text::new(&title_of(&self.puzzle), Font::Regular, size);
        let narrowest = title.width() * 0.75;
        let title = title.within(room.max(narrowest)).cut_to(room + 0.01);
        [(number, line.min.x), (title, left), (aside, right)]
            .map(|(text, x)| text.at(point(x, baseline)).into())
            .into()
    }
}

/// Where a board and its rules go.
struct Layout {
    board: Bounds,
    text: Bounds,
    column: Column,
}

impl Layout {
    /// The rules go under the board or beside it, whichever leaves it larger, in the largest type
    /// that fits.
    fn best(drawing: &Drawing, rules: &[Entry], room: Bounds, type_size: f32) -> Option<Self> {
        let sizes = (0..).map(|step| type_size - 0.5 * step as f32);
        let mut sizes = sizes.take_while(|&size| size >= SMALLEST_TYPE);
        sizes.find_map(|size| {
            let under = Self::under(drawing, rules, room, size);
            let beside = Self::beside(drawing, rules, room, size).filter(|_| !rules.is_empty());
            let width = |layout: &Self| layout.board.size().x;
            let both = [beside, under].into_iter().flatten();
            both.max_by(|first, second| width(first).total_cmp(&width(second)))
        })
    }

    fn under(drawing: &Drawing, rules: &[Entry], room: Bounds, size: f32) -> Option<Self> {
        let gap = if rules.is_empty() { 0.0 } else { size };
        let with_width = |width: f32| {
            let column = Column::set(rules, width, size);
            let max = room.max - point(0.0, column.height() + gap);
            let board = fitted(drawing, Bounds { max, ..room });
            let left = room.min.x + (room.size().x - width) / 2.0;
            let corner = point(left, board.max.y + gap);
            let text = Bounds::new(corner, point(width, column.height()));
            (column.height() <= room.size().y * 0.42).then_some(Self {
                board,
                text,
                column,
            })
        };
        // As wide as the board, if that costs no further line.
        let wide = with_width(room.size().x)?;
        let is_as_short = |narrow: &Self| narrow.column.height() <= wide.column.height();
        let narrow = with_width(wide.board.size().x).filter(is_as_short);
        Some(narrow.unwrap_or(wide))
    }

    fn beside(drawing: &Drawing, rules: &[Entry], room: Bounds, size: f32) -> Option<Self> {
        let (gap, least_width) = (size * 1.6, size * 14.0);
        let max = room.max - point(gap + least_width, 0.0);
        let board = Bounds::new(room.min, fitted(drawing, Bounds { max, ..room }).size());
        let min = point(board.max.x + gap, room.min.y);
        let text = Bounds { min, ..room };
        let column = Column::set(rules, text.size().x, size);
        (column.height() <= text.size().y).then_some(Self {
            board,
            text,
            column,
        })
    }
}

/// The largest place for the drawing at the top of `room`, centred.
fn fitted(drawing: &Drawing, room: Bounds) -> Bounds {
    let (own, space) = (drawing.bounds.size(), room.size());
    let size = own * (space.x / own.x).min(space.y / own.y).min(LARGEST_CELL);
    Bounds::new(room.min + point((space.x - size.x) / 2.0, 0.0), size)
}

fn placed(drawing: Drawing, place: Bounds) -> impl Iterator<Item = Shape> {
    let scale = place.size().x / drawing.bounds.size().x;
    let shift = place.min - drawing.bounds.min * scale;
    let shapes = drawing.groups.into_iter().flat_map(|group| group.shapes);
    shapes.map(move |shape| shape.placed(scale, shift))
}
