//! One step of a solve, on the board as it stood.
//!
//! The colours are from Okabe and Ito's palette for colour-blind readers, and each meaning also
//! has a shape of its own.

use std::collections::{BTreeMap, BTreeSet};

use super::colour::Colour;
use super::digits::{self, Keypad};
use super::font::Font;
use super::path::{self, Bounds, Point, Segment, point};
use super::picture::Group;
use super::rules::cells_of;
use super::scene::{Layer, Scene};
use super::shape::{Shape, Stroke};
use crate::grade::Step;
use pencilmark_core::base::{Addend, Cell, CellSet, Digit, Error, Link, LinkEnd, Pattern};
use pencilmark_core::puzzle::Puzzle;
use pencilmark_logic::State;

const HOUSE: Colour = Colour::hex(0xf0e442).faded(0.3);
const SECOND_SET: Colour = Colour::hex(0xe69f00);
const PATTERN_CELL: Colour = Colour::hex(0xcfe8f9);
const PATTERN: Colour = Colour::hex(0x0072b2);
const ELIMINATION: Colour = Colour::hex(0xd55e00);
const PLACEMENT: Colour = Colour::hex(0x009e73);
const LINK: Colour = Colour::hex(0x16324f);

type Candidate = (Cell, Digit);

/// Makes these steps on the board.
pub fn replay(state: &mut State, puzzle: &Puzzle, steps: &[Step]) -> Result<(), Error> {
    for step in steps {
        for (cell, digit) in eliminations(puzzle, step)? {
            state.eliminate(cell, digit);
        }
        if let Some((cell, digit)) = placement(puzzle, step)? {
            // Under fog, a step may have found a given that has come to light since.
            let is_found_given = puzzle.fog().is_some() && state.value(cell) == Some(digit);
            if !is_found_given && !state.candidates(cell).contains(digit) {
                return Err(foreign());
            }
            state.place(cell, digit);
        }
    }
    Ok(())
}

pub fn filled_cells(puzzle: &Puzzle, steps: &[Step]) -> Result<CellSet, Error> {
    let placed = steps
        .iter()
        .filter_map(|step| placement(puzzle, step).transpose());
    placed.map(|placed| Ok(placed?.0)).collect()
}

pub fn candidates(state: &State) -> impl Iterator<Item = Candidate> {
    let of_cell = |cell| {
        state
            .candidates(cell)
            .iter()
            .map(move |digit| (cell, digit))
    };
    state.empty_cells().flat_map(of_cell)
}

/// Draws the candidates and the step on them.
pub fn draw(scene: &mut Scene, state: &State, step: &Step) -> Result<(), Error> {
    let puzzle = scene.puzzle;
    let keypad = Keypad::of(scene);
    let placed = placement(puzzle, step)?;
    let lost = eliminations(puzzle, step)?;
    let is_open = |&(cell, _): &Candidate| placed.is_none_or(|(filled, _)| filled != cell);
    let all = BTreeSet::from_iter(candidates(state).filter(is_open));
    let used = &(&pattern_candidates(puzzle, step)? & &all) - &lost;

    scene.pale_lines(&step.pattern.rules);
    highlight(scene, step)?;
    let is_plain = |candidate: &Candidate| !used.contains(candidate) && !lost.contains(candidate);
    let mut links = Vec::new();
    for link in &step.pattern.links {
        links.extend(draw_link(scene, keypad, link)?);
    }
    scene.add(Layer::Digits, Group::part("links", links))?;
    digits::draw_candidates(scene, all.iter().copied().filter(is_plain))?;
    let used = used.iter().flat_map(|&one| draw_used(scene, keypad, one));
    let used = used.collect();
    scene.add(Layer::Digits, Group::part("pattern", used))?;
    let lost = lost.into_iter().filter(is_open);
    let lost = lost.flat_map(|one| draw_lost(scene, keypad, one)).collect();
    scene.add(Layer::Digits, Group::part("eliminations", lost))?;
    let placed = placed.iter().flat_map(|&one| draw_placed(scene, one));
    let placed = placed.collect();
    scene.add(Layer::Digits, Group::part("placement", placed))
}

/// In a chain these are the links' ends, as its cells hold its digits elsewhere by chance.
fn pattern_candidates(puzzle: &Puzzle, step: &Step) -> Result<BTreeSet<Candidate>, Error> {
    let pattern = &step.pattern;
    let mut candidates = BTreeSet::new();
    let mut linked = CellSet::new();
    for end in (pattern.links.iter()).flat_map(|link| [&link.from, &link.to]) {
        for cell in cells(puzzle, &end.cells)? {
            candidates.insert((cell, checked_digit(puzzle, end.digit)?));
            linked.insert(cell);
        }
    }
    for cell in cells(puzzle, &pattern.cells)? {
        if !linked.contains(cell) {
            let digits = puzzle
                .digit_set()
                .symbols(|digit| pattern.digits.contains(&digit));
            candidates.extend(digits.iter().map(|digit| (cell, digit)));
        }
    }
    Ok(candidates)
}

fn highlight(scene: &mut Scene, step: &Step) -> Result<(), Error> {
    let (puzzle, pattern) = (scene.puzzle, &step.pattern);
    let mut around = CellSet::new();
    for house in &pattern.houses {
        around.extend(cells(puzzle, &house.cells)?);
    }
    let indices = pattern
        .rules
        .iter()
        .flat_map(|&index| scene.parts_of(index));
    for index in indices {
        let rule = &puzzle.rules.get(index).ok_or_else(foreign)?.rule;
        if rule.area().is_none() {
            around.extend(cells_of(puzzle, rule));
        }
    }
    // A tint on nearly every cell points at nothing.
    let is_telling = around.len() * 4 <= puzzle.cells().count() * 3;
    let around = Vec::from_iter(around.iter().filter(|_| is_telling));
    let own = cells(puzzle, &pattern.cells)?;
    let [first, second] = two_sets(puzzle, pattern)?.unwrap_or([own, Vec::new()]);
    // The second set has a frame too, for those who cannot tell the tints apart.
    let frame = Shape::stroked(
        scene.outline(&second, 0.04),
        Stroke::round(SECOND_SET, 0.03),
    );
    let frame = (!second.is_empty()).then_some(frame);
    // The tints on fog are translucent, so that it does not seem to have lifted.
    let (mut clear, mut on_fog) = (Vec::new(), Vec::new());
    for (cells, colour, colour_on_fog) in [
        (around, HOUSE, HOUSE),
        (first, PATTERN_CELL, PATTERN.faded(0.3)),
        (second, SECOND_SET.paled(0.68), SECOND_SET.faded(0.4)),
    ] {
        let (fogged, lit): (Vec<_>, _) =
            cells.iter().partition(|&&cell| scene.fogged.contains(cell));
        clear.extend(tint(scene, &lit, colour));
        on_fog.extend(tint(scene, &fogged, colour_on_fog));
    }
    match on_fog.is_empty() {
        true => clear.extend(frame),
        false => on_fog.extend(frame),
    }
    scene.add(Layer::Highlights, Group::part("highlights", clear))?;
    scene.add(Layer::Fog, Group::part("highlights", on_fog))
}

fn tint(scene: &Scene, cells: &[Cell], colour: Colour) -> Option<Shape> {
    (!cells.is_empty()).then(|| Shape::filled(scene.outline(cells, 0.0), colour))
}

/// What is left on each side of a step's one sum, the larger side first, if both have cells.
fn two_sets(puzzle: &Puzzle, pattern: &Pattern) -> Result<Option<[Vec<Cell>; 2]>, Error> {
    let [addends] = pattern.sums.as_slice() else {
        return Ok(None);
    };
    let mut weights: BTreeMap<&String, i64> = BTreeMap::new();
    for addend in addends {
        let (terms, factor): (Vec<(&String, i64)>, i32) = match addend {
            Addend::House { house, factor, .. } => {
                let house = pattern.houses.get(*house).ok_or_else(foreign)?;
                (house.cells.iter().map(|name| (name, 1)).collect(), *factor)
            }
            Addend::Rule { terms, factor, .. } => (
                terms.iter().map(|(name, &by)| (name, by)).collect(),
                *factor,
            ),
            _ => return Ok(None),
        };
        for (name, by) in terms {
            let weight = weights.entry(name).or_default();
            *weight = weight.saturating_add(by.saturating_mul(factor.into()));
        }
    }
    let side = |sign: i64| {
        let own = weights.iter().filter(|(_, weight)| weight.signum() == sign);
        cells(puzzle, &Vec::from_iter(own.map(|(&name, _)| name.clone())))
    };
    let mut sets = [side(1)?, side(-1)?];
    sets.sort_by_key(|set| std::cmp::Reverse(set.len()));
    Ok((!sets[1].is_empty()).then_some(sets))
}

fn draw_used(scene: &Scene, keypad: Keypad, (cell, digit): Candidate) -> [Shape; 2] {
    let disc = path::circle(keypad.centre(scene, cell, digit), keypad.diameter());
    let text = keypad.text(scene, cell, digit, Font::Regular);
    [
        Shape::filled(disc, PATTERN),
        text.coloured(Colour::WHITE).into(),
    ]
}

fn draw_lost(scene: &Scene, keypad: Keypad, (cell, digit): Candidate) -> [Shape; 3] {
    let (centre, side) = (keypad.centre(scene, cell, digit), keypad.diameter() * 0.94);
    let (stroke, reach) = (Stroke::round(ELIMINATION, 0.024), point(side, -side) * 0.5);
    let tile = Some(ELIMINATION.paled(0.72));
    [
        Shape::figure(path::square(centre, side), tile, Some(stroke)),
        Shape::stroked(path::polyline(&[centre - reach, centre + reach]), stroke),
        keypad.text(scene, cell, digit, Font::Regular).into(),
    ]
}

fn draw_placed(scene: &Scene, (cell, digit): Candidate) -> [Shape; 2] {
    let frame = Bounds::around(scene.centre(cell), point(0.88, 0.88)).rounded(point(0.1, 0.1));
    let digit = digits::large(scene, cell, digit, Font::Bold);
    [
        Shape::stroked(frame, Stroke::round(PLACEMENT, 0.06)),
        digit.coloured(Colour::hex(0x00694d)).into(),
    ]
}

/// An arrow, solid if the link is strong. It bows, to miss the candidates in line with its ends.
fn draw_link(scene: &Scene, keypad: Keypad, link: &Link) -> Result<Vec<Shape>, Error> {
    let places = |end: &LinkEnd| -> Result<Vec<Point>, Error> {
        let digit = checked_digit(scene.puzzle, end.digit)?;
        let cells = cells(scene.puzzle, &end.cells)?.into_iter();
        Ok(cells
            .map(|cell| keypad.centre(scene, cell, digit))
            .collect())
    };
    let (starts, ends) = (places(&link.from)?, places(&link.to)?);
    let pairs = (starts.iter()).flat_map(|&from| ends.iter().map(move |&to| (from, to)));
    let length = |&(from, to): &(Point, Point)| (to - from).length();
    let (from, to) = (pairs.min_by(|a, b| length(a).total_cmp(&length(b)))).ok_or_else(foreign)?;

    let groups = [&starts, &ends].into_iter().filter(|group| group.len() > 1);
    let tie = Stroke::round(PATTERN.faded(0.18), keypad.diameter() * 0.6);
    let mut shapes = Vec::from_iter(groups.map(|group| Shape::stroked(path::polyline(group), tie)));

    let (span, radius) = (length(&(from, to)), keypad.diameter() / 2.0);
    let bow = if span < 0.45 {
        0.34
    } else {
        0.16 + span * 0.06
    };
    let (middle, side) = ((from + to) * 0.5, (to - from).unit().across() * bow);
    let apex = match scene.board().holds(middle - side) {
        true => middle - side,
        false => middle + side,
    };
    let (start, tip) = (from.towards(apex, radius), to.towards(apex, radius));
    let head = (span * 0.3).min(0.13);
    let end = tip.towards(apex, head * 0.7);
    let [first, second] = [start, end].map(|at| at + (apex - at) * (2.0 / 3.0));
    let course = vec![Segment::Move(start), Segment::Curve([first, second, end])];
    let stroke = match link.strong {
        true => Stroke::round(LINK, 0.034),
        false => Stroke::sharp(LINK, 0.026).dashed(0.08, 0.06),
    };
    shapes.push(Shape::stroked(course, stroke));
    shapes.push(Shape::filled(
        path::polygon(&path::arrowhead(apex, tip, head)),
        LINK,
    ));
    Ok(shapes)
}

fn placement(puzzle: &Puzzle, step: &Step) -> Result<Option<Candidate>, Error> {
    let spelt = step.placement.as_deref();
    spelt.map(|spelt| candidate(puzzle, spelt)).transpose()
}

fn eliminations(puzzle: &Puzzle, step: &Step) -> Result<BTreeSet<Candidate>, Error> {
    let spelt = step.eliminations.iter();
    spelt.map(|spelt| candidate(puzzle, spelt)).collect()
}

/// Reads `r3c7=4` or `r1c2#9`.
fn candidate(puzzle: &Puzzle, spelt: &str) -> Result<Candidate, Error> {
    let (name, digit) = spelt.split_once(['=', '#']).ok_or_else(foreign)?;
    let digit = digit.parse().map_err(|_| foreign())?;
    Ok((cell(puzzle, name)?, checked_digit(puzzle, digit)?))
}

/// The symbol of a digit that a step names.
fn checked_digit(puzzle: &Puzzle, digit: u8) -> Result<Digit, Error> {
    puzzle.digit_set().symbol(digit).ok_or_else(foreign)
}

fn cell(puzzle: &Puzzle, name: &str) -> Result<Cell, Error> {
    let cell = puzzle.board.parse(name).ok();
    cell.filter(|&cell| puzzle.exists(cell)).ok_or_else(foreign)
}

fn cells(puzzle: &Puzzle, names: &[String]) -> Result<Vec<Cell>, Error> {
    names.iter().map(|name| cell(puzzle, name)).collect()
}

fn foreign() -> Error {
    Error::format("the steps are not those of this puzzle")
}
