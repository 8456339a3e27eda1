//! Fog, and what is known of shading, regions, layers and unknowns.

use std::collections::BTreeMap;

use super::board::Filling;
use super::colour::Colour;
use super::font::{Font, Text};
use super::legend::Entry;
use super::path::{self, point};
use super::picture::Group;
use super::scene::{Layer, Scene, THICK};
use super::shape::{Shape, Stroke};
use crate::grade::Step;
use pencilmark_core::base::english::join_and;
use pencilmark_core::base::{Cell, CellSet, Error};
use pencilmark_core::model::Knowledge;
use pencilmark_core::puzzle::{Layout, Puzzle, Role, Variable, Variables};

const FOG: Colour = Colour::hex(0xb9c0c8);
const SHADED: Colour = Colour::hex(0xc9c9c9);
/// The same grey on white, for over a step's highlights, which would hide it.
const SHADED_OVER: Colour = Colour::BLACK.faded(0.21);
const NOTE: Colour = Colour::hex(0x8a3ffc);

pub fn fog(scene: &mut Scene, lit: &CellSet) -> Result<(), Error> {
    let fogged = Vec::from_iter(scene.puzzle.cells().filter(|&cell| !lit.contains(cell)));
    let cover = Shape::filled(scene.outline(&fogged, 0.0), FOG);
    scene.fogged.extend(fogged);
    scene.add(Layer::Fog, Group::part("fog", vec![cover]))
}

/// Returns what the legend must say of it.
pub fn draw(scene: &mut Scene, filling: Filling) -> Result<Option<Entry>, Error> {
    let variables = scene.puzzle.variables();
    if variables.is_empty() {
        return Ok(None);
    }
    let (mut fills, mut marks, mut told) = (Vec::new(), Vec::new(), Vec::new());
    let mut notes: BTreeMap<Cell, Vec<String>> = BTreeMap::new();
    let is_solution = matches!(filling, Filling::Solution(_));
    let (shade, shade_layer) = match filling {
        Filling::Position(..) => (SHADED_OVER, Layer::Highlights),
        _ => (SHADED, Layer::Shading),
    };
    let known = known(&variables, filling);
    let usual = usual_values(if is_solution { &known } else { &[] });
    for &(variable, value) in &known {
        match (variable.role, &variable.cells[..], value) {
            (Role::Shade, &[cell], 1) => {
                fills.push(Shape::filled(path::square(scene.centre(cell), 1.0), shade))
            }
            (Role::Shade, &[cell], _) if !is_solution => {
                let ring = path::circle(scene.centre(cell) + point(0.38, 0.38), 0.12);
                marks.push(Shape::stroked(ring, Stroke::sharp(scene.ink, 0.02)));
            }
            (Role::Link, &[a, b], _) if value == 0 || !is_solution => {
                marks.extend(link(scene, [a, b], value == 1))
            }
            (Role::Number, [], _) => told.push(format!("{} is {value}.", variable.name)),
            (Role::Number, &[cell], _) if usual.get(variable.layer()) != Some(&value) => {
                notes.entry(cell).or_default().push(value.to_string());
            }
            _ => {}
        }
    }
    for (&cell, values) in &notes {
        let text = Text::new(&values.join(" "), Font::Bold, 0.2)
            .centred(scene.centre(cell) + point(0.33, -0.31));
        marks.push(text.coloured(NOTE).into());
    }
    if !notes.is_empty() {
        let layers = join_and(scene.puzzle.hidden.layers.keys());
        told.push(format!(
            "A small number at the top right of a cell is its {layers}."
        ));
        let unwritten = |(layer, value)| format!("Where none is written, {layer} is {value}.");
        told.extend(usual.into_iter().map(unwritten));
    }
    scene.add(shade_layer, Group::part("shading", fills))?;
    scene.add(Layer::Borders, Group::part("found", marks))?;
    Ok((!told.is_empty()).then(|| Entry::needed("Hidden numbers", &told.join(" "))))
}

/// The most frequent value of each layer, which a solution leaves unwritten.
fn usual_values<'a>(known: &[(&'a Variable, i64)]) -> BTreeMap<&'a str, i64> {
    let mut counts = BTreeMap::new();
    for (variable, value) in known {
        if variable.role == Role::Number && !variable.cells.is_empty() {
            *counts.entry((variable.layer(), *value)).or_insert(0) += 1;
        }
    }
    let mut counts = Vec::from_iter(counts);
    counts.sort_by_key(|&(_, count)| count);
    counts.into_iter().map(|(value, _)| value).collect()
}

/// What the steps rule out by joining cells: a complete region limits candidates as a house does.
pub fn joined(puzzle: &Puzzle, steps: &[Step]) -> Knowledge {
    let variables = puzzle.variables();
    let link = |pair: &Vec<String>| {
        let cell = |end: usize| puzzle.board.parse(pair.get(end)?).ok();
        variables
            .link(cell(0)?, cell(1)?)
            .zip(Variable::NO.single())
    };
    let pairs = steps.iter().flat_map(|step| &step.same_region);
    let mut knowledge = Knowledge::default();
    knowledge.ruled_out.extend(pairs.filter_map(link));
    knowledge
}

/// The variables that are decided, with their values.
fn known<'a>(variables: &'a Variables, filling: Filling) -> Vec<(&'a Variable, i64)> {
    let claims = match filling {
        Filling::Position(_, steps, last) => Vec::from_iter(
            steps
                .iter()
                .chain(last)
                .flat_map(|step| step.hidden_claims()),
        ),
        _ => Vec::new(),
    };
    let claimed = BTreeMap::from_iter(claims.iter().filter_map(|claim| claim.split_once('=')));
    let value = |id: Cell, variable: &Variable| match (filling, claimed.get(variable.name.as_str()))
    {
        (Filling::Solution(symbols), _) => variable.value(*symbols.get(id.index())?),
        (_, Some(value)) => value
            .parse()
            .ok()
            .filter(|_| variable.parts().next() == Some(id)),
        (_, None) => variable.value(variable.start.single()?),
    };
    let decided = variables
        .iter()
        .filter_map(|(id, variable)| Some((variable, value(id, variable)?)));
    decided.collect()
}

/// A border along the side that two cells share, or a short tie across it.
fn link(scene: &Scene, cells: [Cell; 2], is_joined: bool) -> Option<Shape> {
    let (middle, across) = (
        scene.middle(&cells),
        scene.centre(cells[1]) - scene.centre(cells[0]),
    );
    let (half, stroke) = match is_joined {
        true => (across * 0.1, Stroke::sharp(NOTE, THICK)),
        false => (
            point(across.y, across.x) * (0.5 + THICK / 2.0),
            Stroke::sharp(scene.ink, THICK),
        ),
    };
    let shares_side = across.x == 0.0 || across.y == 0.0;
    shares_side.then(|| Shape::stroked(path::polyline(&[middle - half, middle + half]), stroke))
}
