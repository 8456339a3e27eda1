//! A whole board, drawn.

use super::legend::{self, Entry};
use super::path::Bounds;
use super::picture::Group;
use super::scene::{Medium, Scene};
use super::{decorations, digits, game, hidden, rules, step};
use crate::grade::Step;
use pencilmark_core::base::{Budget, CellSet, Digit, Error};
use pencilmark_core::puzzle::{Purpose, Puzzle};
use pencilmark_logic::State;

/// What stands in the cells.
#[derive(Clone, Copy)]
pub enum Filling<'a> {
    /// The document's digits and candidates.
    AsWritten,
    /// The same, with a player's marks.
    Marked(&'a game::Marks),
    /// The digits, and after them any symbols of the hidden variables.
    Solution(&'a [Digit]),
    /// A position with all its candidates, the steps that led to it, and the one to take from it.
    Position(&'a State<'a>, &'a [Step], Option<&'a Step>),
}

/// In cells.
pub struct Drawing {
    pub groups: Vec<Group>,
    pub bounds: Bounds,
    pub legend: Vec<Entry>,
}

pub fn draw(puzzle: &Puzzle, filling: Filling, budget: &Budget) -> Result<Drawing, Error> {
    complete(Scene::new(puzzle, Medium::Screen, budget)?, filling)
}

/// For a book. `least_type` is in cells.
pub fn print(
    puzzle: &Puzzle,
    filling: Filling,
    least_type: f32,
    budget: &Budget,
) -> Result<Drawing, Error> {
    let mut scene = Scene::new(puzzle, Medium::Print, budget)?;
    scene.least_type = least_type;
    scene.is_printed_answer = matches!(filling, Filling::Solution(_));
    complete(scene, filling)
}

/// Only what shows is drawn, and the fog covers the cells that partly seen clues run into.
pub fn draw_under_fog(
    whole: &Puzzle,
    lit: CellSet,
    filling: Filling,
    budget: &Budget,
) -> Result<Drawing, Error> {
    let seen = whole.seen(lit, Purpose::Picture);
    let mut scene = Scene::new(&seen.puzzle, Medium::Screen, budget)?;
    scene.origins = &seen.origins;
    hidden::fog(&mut scene, &seen.lit)?;
    let mut drawing = complete(scene, filling)?;
    for (heading, sentence) in whole.describe().rules {
        if drawing.legend.iter().all(|entry| entry.heading != heading) {
            drawing.legend.push(Entry::needed(&heading, &sentence));
        }
    }
    Ok(drawing)
}

fn complete(mut scene: Scene, filling: Filling) -> Result<Drawing, Error> {
    let (puzzle, medium) = (scene.puzzle, scene.medium);
    let glosses = rules::draw(&mut scene)?;
    decorations::draw(&mut scene)?;
    fill(&mut scene, filling)?;
    if medium == Medium::Screen {
        scene.name_cells();
    }
    let mut legend = legend::entries(puzzle, &glosses);
    legend.extend(hidden::draw(&mut scene, filling)?);
    scene.count(legend.iter().map(|entry| entry.sentence.len()).sum())?;
    let (groups, bounds) = scene.finish();
    Ok(Drawing {
        groups,
        bounds,
        legend,
    })
}

fn fill(scene: &mut Scene, filling: Filling) -> Result<(), Error> {
    let puzzle = scene.puzzle;
    match filling {
        Filling::Solution(values) => {
            if scene.is_printed_answer {
                scene.drop_written_clues();
                scene.pale_lines(&[]);
            }
            digits::draw_values(scene, &values[..puzzle.board.area()])
        }
        Filling::AsWritten => {
            let values = puzzle.start_values();
            digits::draw_values(scene, &values)?;
            let open = (puzzle.candidates.iter()).filter(|&(&cell, _)| values[cell] == 0);
            let each =
                open.flat_map(|(&cell, digits)| digits.iter().map(move |digit| (cell, digit)));
            digits::draw_candidates(scene, each)
        }
        Filling::Marked(marks) => {
            fill(scene, Filling::AsWritten)?;
            game::draw_marks(scene, marks)
        }
        Filling::Position(state, _, step) => {
            let values = (puzzle.board.positions()).map(|cell| state.value(cell).unwrap_or(0));
            digits::draw_values(scene, &Vec::from_iter(values))?;
            match step {
                Some(step) => step::draw(scene, state, step),
                None => {
                    scene.pale_lines(&[]);
                    digits::draw_candidates(scene, step::candidates(state))
                }
            }
        }
    }
}
