//! Pictures of puzzles, and the pages of a book of them.
//!
//! A [`Picture`] is a plain list of paths and text. It writes itself as SVG, and is easy to paint
//! with any other library.

mod board;
mod book;
mod colour;
mod decorations;
mod digits;
mod font;
mod game;
mod hidden;
mod legend;
mod path;
mod picture;
mod rules;
mod scene;
mod shape;
mod step;
mod style;
mod svg;

use serde::Deserialize;

use self::board::{Drawing, Filling};
pub use self::book::{Book, BookPuzzle, Chapter, Labels, Paper, PerPage, TrimSize};
pub use self::colour::Colour;
pub use self::font::{Font, Glyph, Text};
pub use self::game::Written;
use self::legend::{Column, Entry};
use self::path::point;
pub use self::path::{Point, Segment};
use self::picture::Group;
pub use self::picture::Picture;
pub use self::shape::{Figure, Shape, Stroke};
use crate::grade::Step;
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{Purpose, Puzzle};
use pencilmark_logic::State;
use pencilmark_search::unique_solution_with_hidden;

/// A cell's side in pixels.
const CELL: f32 = 64.0;

/// The white around a board, in cells.
const MARGIN: f32 = 0.125;

/// What a picture shows in the cells.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum View<'a> {
    /// The puzzle as it is set.
    Puzzle,
    /// With the candidates that every empty cell has before the first step.
    Candidates,
    /// With its only solution.
    Solution,
    /// One of a card's `steps`, on the board that all the `earlier` ones leave.
    Step { earlier: &'a [Step], step: &'a Step },
    /// With a player's digits and marks, right or wrong. Right digits lift the fog.
    Game(Written<'a>),
}

/// What is written under the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Legend {
    /// Nothing.
    None,
    /// The rules that the board does not show, if there are any.
    #[default]
    Brief,
    /// The title, the author and every rule.
    Full,
}

/// Draws a puzzle. Only a solution needs it to have exactly one.
pub fn draw(
    puzzle: &Puzzle,
    view: View,
    legend: Legend,
    budget: &Budget,
) -> Result<Picture, Error> {
    let game = match view {
        View::Game(written) => Some(written.read(puzzle)?),
        _ => None,
    };
    let puzzle = game.as_ref().map_or(puzzle, |(played, _)| played);
    let (earlier, step) = match view {
        View::Step { earlier, step } => (earlier, Some(step)),
        _ => (&[][..], None),
    };
    let lit = puzzle.lit_cells(&step::filled_cells(puzzle, earlier)?);
    let draw = |filling: Filling| match puzzle.fog() {
        Some(_) => board::draw_under_fog(puzzle, lit.clone(), filling, budget),
        None => board::draw(puzzle, filling, budget),
    };
    let drawing = match view {
        View::Puzzle | View::Game(_) => {
            draw((game.as_ref()).map_or(Filling::AsWritten, |(_, marks)| Filling::Marked(marks)))?
        }
        View::Solution => {
            let solution =
                unique_solution_with_hidden(puzzle, &Model::new(puzzle, budget)?, budget)?;
            board::draw(puzzle, Filling::Solution(&solution), budget)?
        }
        View::Candidates | View::Step { .. } => {
            let seen = puzzle
                .fog()
                .map(|_| puzzle.seen(lit.clone(), Purpose::Logic));
            let shown = seen.as_ref().map_or(puzzle, |seen| &seen.puzzle);
            let model = Model::knowing(shown, &mut hidden::joined(puzzle, earlier), budget)?;
            let mut state = State::at_start(&model);
            step::replay(&mut state, puzzle, earlier)?;
            draw(Filling::Position(&state, earlier, step))?
        }
    };
    Ok(frame(puzzle, drawing, legend))
}

fn meta_text(puzzle: &Puzzle, key: &str) -> Option<String> {
    puzzle.meta.get(key).and_then(style::wording)
}

fn title_of(puzzle: &Puzzle) -> String {
    meta_text(puzzle, "title").unwrap_or_else(|| puzzle.describe().name)
}

/// Puts the legend under the board and a margin around both.
fn frame(puzzle: &Puzzle, drawing: Drawing, legend: Legend) -> Picture {
    let title = title_of(puzzle);
    let mut entries = drawing.legend;
    let sentences = (entries.iter()).map(|entry| format!("{}: {}", entry.heading, entry.sentence));
    let description = Vec::from_iter(sentences).join(" ");
    match legend {
        Legend::None => entries.clear(),
        Legend::Brief => entries.retain(|entry| entry.is_needed),
        Legend::Full => {
            let author = meta_text(puzzle, "author").map(|author| format!("by {author}"));
            entries.insert(0, Entry::new(&title, &author.unwrap_or_default()));
        }
    }
    // On whole pixels, the grid's lines are all equally sharp.
    let whole = |at: Point, round: fn(f32) -> f32| point(round(at.x * CELL), round(at.y * CELL));
    let bounds = drawing.bounds.grown(MARGIN);
    let shift = whole(bounds.min, f32::floor) * -1.0 + point(0.5, 0.5);
    let mut size = whole(bounds.max, f32::ceil) + shift + point(0.5, 0.5);
    let groups = drawing.groups.into_iter();
    let mut groups = Vec::from_iter(groups.map(|group| group.placed(CELL, shift)));
    if !entries.is_empty() {
        let margin = MARGIN * CELL;
        size.x = size.x.max(4.0 * CELL);
        let column = Column::set(&entries, size.x - 2.0 * margin, (size.x / 40.0).max(12.0));
        let corner = point(margin, size.y + margin / 2.0);
        size.y = (corner.y + column.height() + margin).ceil();
        groups.push(Group::part("legend", column.shapes).placed(1.0, corner));
    }
    Picture {
        size,
        title,
        description,
        groups,
    }
}
