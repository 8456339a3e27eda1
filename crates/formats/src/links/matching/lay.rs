//! Lays a rule that has no cells on drawings. `docs/links.md` lists the names that an expression
//! may use.

use serde_json::{Value, json};

use super::compound::{all_of, compound};
use super::context::Context;
use super::line_rules;
use crate::links::clues::components;
use crate::links::figure::{Figure, Shape};
use crate::links::statement::Demand;
use pencilmark_core::base::{Board, Cell, CellSet, Error};
use pencilmark_core::puzzle::{Connective, Limits, LineKind, Rule, RuleEntry, Step, Word, require};

/// A rule may be written out once for each cell of its drawings.
const MOST_BYTES_LAID: usize = 1 << 20;

type Laid = Result<Vec<RuleEntry>, Error>;

/// Whether the rule's expression has this name in it.
pub fn uses(rule: &Value, name: &str) -> bool {
    let holds = rule["holds"].as_str().unwrap_or_default();
    let mut names = holds.split(|symbol: char| !symbol.is_alphanumeric() && symbol != '_');
    names.any(|own| own == name)
}

/// Whether it is one rule about all the drawings.
pub fn ties_drawings(rule: &Value) -> bool {
    uses(rule, "drawings") || rule["type"] == "clone" || rule["type"] == "equal_sum"
}

pub fn lay(rule: &Value, figures: &[&Figure], context: &Context) -> Laid {
    let board = context.puzzle.board;
    let cells: usize = figures.iter().map(|figure| figure.cells().len()).sum();
    require!(
        rule.to_string().len().saturating_mul(cells) <= MOST_BYTES_LAID,
        "the rule is too long to be laid on {cells} cells"
    );
    let mut laid = Vec::new();
    if ties_drawings(rule) {
        let lists = figures.iter().flat_map(|figure| pieces(figure, board));
        let lists = Vec::from_iter(lists.map(|cells| board.names(cells)));
        let keys = match rule["type"].as_str() {
            Some("clone") => json!({"regions": lists}),
            Some("equal_sum") => json!({"segments": lists}),
            _ => json!({"cells": {"drawings": lists}}),
        };
        laid.push(context.puzzle.read_rule(&with(rule, &keys))?);
    } else {
        for figure in figures {
            laid.extend(on_figure(rule, figure, context)?);
            Limits::default().check_rules(laid.len())?;
        }
    }
    context.checked(laid)
}

fn on_figure(rule: &Value, figure: &Figure, context: &Context) -> Laid {
    require!(rule.is_object(), "a rule must be an object");
    require!(!figure.cells().is_empty(), "the drawing is on no cell");
    let type_name = rule["type"].as_str().unwrap_or_default();
    match (Connective::from_word(type_name), type_name, figure) {
        (Some(connective), ..) => {
            let listed = rule["rules"].as_array().into_iter().flatten();
            let members = listed.chain(rule.get("rule"));
            let lay = |member| on_figure(member, figure, context).map(all_of);
            let members: Vec<RuleEntry> = members.map(lay).collect::<Result<_, _>>()?;
            let is_complete = members.len() == 1 || connective != Connective::Not;
            require!(is_complete, "'not' takes one 'rule'");
            Ok(vec![compound(connective, members).into()])
        }
        (_, "line", Figure::Line(paths)) => on_line(rule, paths, context),
        (_, "custom", _) if rule.get("holds").is_some() => {
            let lay = |site| {
                context
                    .puzzle
                    .read_rule(&custom(rule, figure, &site, context)?)
            };
            sites(rule, figure, context)?.into_iter().map(lay).collect()
        }
        _ => {
            let lay = |keys| with_details(&with(rule, &keys), figure, context);
            cell_keys(rule, figure, context)
                .into_iter()
                .map(lay)
                .collect()
        }
    }
}

/// The rule's own keys win.
fn with(rule: &Value, keys: &Value) -> Value {
    let members = [keys, rule].into_iter().filter_map(Value::as_object);
    Value::from_iter(members.flat_map(|members| members.clone()))
}

/// A line may branch, close or run on through circles, and each kind has its way with that.
fn on_line(rule: &Value, paths: &[Vec<Cell>], context: &Context) -> Laid {
    let cells = context.puzzle.board.names(paths.concat());
    let entry = context
        .puzzle
        .read_rule(&with(rule, &json!({"cells": cells})))?;
    let Rule::Line(line) = &entry.rule else {
        return Ok(vec![entry]);
    };
    let rules = match line.kind {
        LineKind::Thermo(_) | LineKind::SlowThermo(_) => {
            let oriented = |path: &Vec<Cell>| from_marker(path, context).unwrap_or(path.clone());
            line_rules::each(&Vec::from_iter(paths.iter().map(oriented)), line.kind)
        }
        LineKind::Entropic(_) => line_rules::cyclic(paths, line.kind),
        kind => line_rules::of(paths, &Demand::of_line(kind), context)
            .unwrap_or_else(|| line_rules::each(paths, kind)),
    };
    let with_notes = |rule| RuleEntry {
        rule,
        ..entry.clone()
    };
    Ok(rules.into_iter().map(with_notes).collect())
}

/// The path from its one marked end.
fn from_marker(path: &[Cell], context: &Context) -> Option<Vec<Cell>> {
    match [path.first()?, path.last()?].map(|&end| context.markers.contains(end)) {
        [true, false] => Some(path.to_vec()),
        [false, true] => Some(path.iter().rev().copied().collect()),
        _ => None,
    }
}

/// The lists of cells that a drawing consists of. Marks are one list.
fn lists(figure: &Figure, board: Board) -> Vec<Vec<Cell>> {
    match figure {
        Figure::Line(lists) | Figure::Thermo(lists) | Figure::Clones(lists) => lists.clone(),
        Figure::Arrow { shafts, .. } => shafts.clone(),
        Figure::Cage { .. } => vec![each_once(figure)],
        Figure::Rays { cell, steps } => {
            let ray = |&[down, right]: &[isize; 2]| {
                let cells = std::iter::successors(Some(*cell), |&at| board.offset(at, down, right));
                cells.skip(1).collect()
            };
            steps.iter().map(ray).collect()
        }
        _ => vec![figure.cells()],
    }
}

/// The drawing as sets of cells: each patch of shading is one.
fn pieces(figure: &Figure, board: Board) -> Vec<Vec<Cell>> {
    match figure {
        Figure::Marked(_, cells) => components(cells, board, |_| true),
        Figure::Line(_) | Figure::Thermo(_) => vec![each_once(figure)],
        _ => lists(figure, board),
    }
}

/// Shaded cells that are too few to fill several regions are one, even if they do not touch.
fn areas(figure: &Figure, context: &Context) -> Vec<Vec<Cell>> {
    match figure {
        Figure::Marked(shape, cells)
            if *shape != Shape::Shading || cells.len() <= context.puzzle.digits.into() =>
        {
            vec![cells.clone()]
        }
        _ => pieces(figure, context.puzzle.board),
    }
}

fn each_once(figure: &Figure) -> Vec<Cell> {
    Vec::from_iter(&CellSet::from_iter(figure.cells()))
}

/// For each rule that the drawing needs, the keys that hold its cells.
fn cell_keys(rule: &Value, figure: &Figure, context: &Context) -> Vec<Value> {
    let board = context.puzzle.board;
    let named = |lists: Vec<Vec<Cell>>| lists.into_iter().map(|cells| board.names(cells));
    let as_cells = |lists| named(lists).map(|cells| json!({"cells": cells})).collect();
    let cells = board.names(figure.cells());
    match (rule["type"].as_str().unwrap_or_default(), figure) {
        ("arrow", Figure::Arrow { bulb, shafts }) => {
            let lines = Vec::from_iter(named(shafts.clone()));
            vec![json!({"bulb": board.names(bulb.clone()), "lines": lines})]
        }
        ("arrow", _) => {
            let arrow =
                |path: Vec<String>| json!({"bulb": path.get(..1), "lines": [path.get(1..)]});
            named(lists(figure, board)).map(arrow).collect()
        }
        ("relation", _) => {
            let paths = Vec::from_iter(named(lists(figure, board)));
            vec![json!({"pairs": Vec::from_iter(paths.iter().flat_map(|path| path.windows(2)))})]
        }
        (_, Figure::Outside(_)) if rule["kind"] == "frame" || rule["type"] == "rossini" => {
            vec![json!({"cells": cells.get(..3)})]
        }
        (_, Figure::Rays { .. }) => vec![json!({"cells": cells})],
        ("region" | "cage" | "sum" | "distinct_count", _) => as_cells(areas(figure, context)),
        _ => as_cells(lists(figure, board)),
    }
}

/// Adds the drawing's side, directions, digits and number, as far as the rule has keys for them.
fn with_details(rule: &Value, figure: &Figure, context: &Context) -> Result<RuleEntry, Error> {
    const DIRECTIONS: [(&str, [isize; 2]); 4] = [
        ("up", [-1, 0]),
        ("down", [1, 0]),
        ("left", [0, -1]),
        ("right", [0, 1]),
    ];
    let place = match figure {
        Figure::Pointer(line) | Figure::Outside(line) => json!({"side": line.side.word()}),
        Figure::Rays { steps, .. } => {
            let drawn = DIRECTIONS.iter().filter(|(_, step)| steps.contains(step));
            let names = Vec::from_iter(drawn.map(|(name, _)| name));
            require!(names.len() == steps.len(), "an arrow is diagonal");
            json!({"directions": names})
        }
        _ => Value::Null,
    };
    let label = figure.label();
    let digits = Vec::from_iter(label.chars().filter_map(|symbol| symbol.to_digit(10)));
    let numbers = figure.number().into_iter();
    let mut written =
        Vec::from_iter(numbers.flat_map(|n| [json!({"sum": n}), json!({"value": n})]));
    written.extend((!digits.is_empty()).then(|| json!({"digits": digits})));
    written.push(Value::Null);
    let placed = [with(rule, &place), rule.clone()];
    let mut forms =
        (written.iter()).flat_map(|keys| placed.iter().map(move |rule| with(rule, keys)));
    match forms.find_map(|form| context.puzzle.read_rule(&form).ok()) {
        Some(entry) => Ok(entry),
        None => context.puzzle.read_rule(&placed[0]),
    }
}

/// One place where an expression must hold.
#[derive(Default)]
struct Site {
    cells: Vec<Cell>,
    ends: Vec<Cell>,
    /// The cells that spell its number, if that is not written on it.
    number: Vec<Cell>,
}

fn sites(rule: &Value, figure: &Figure, context: &Context) -> Result<Vec<Site>, Error> {
    let board = context.puzzle.board;
    let unmarked = || Error::format("the line's ends are not marked as the rule needs");
    let site = |number: &[Cell], cells| Site {
        cells,
        ends: Vec::new(),
        number: number.to_vec(),
    };
    let each = |number, lists: Vec<Vec<Cell>>| {
        lists.into_iter().map(|cells| site(number, cells)).collect()
    };
    let is_ordered = rule["holds"]
        .as_str()
        .is_some_and(|holds| holds.contains("c["));
    Ok(match figure {
        Figure::Line(paths) if uses(rule, "ends") => {
            let stretches = line_rules::between_markers(paths, context).ok_or_else(unmarked)?;
            let site = |path: &Vec<Cell>| match &path[..] {
                [first, inner @ .., last] => Site {
                    cells: inner.to_vec(),
                    ends: vec![*first, *last],
                    number: Vec::new(),
                },
                _ => Site::default(),
            };
            stretches.iter().map(site).collect()
        }
        Figure::Line(paths) if uses(rule, "path") => {
            let oriented = paths.iter().map(|path| from_marker(path, context));
            each(&[], oriented.collect::<Option<_>>().ok_or_else(unmarked)?)
        }
        Figure::Line(paths) | Figure::Thermo(paths) if is_ordered || uses(rule, "path") => {
            each(&[], paths.clone())
        }
        Figure::Arrow { bulb, shafts } => each(bulb, shafts.clone()),
        Figure::Rays { cell, .. } => each(std::slice::from_ref(cell), lists(figure, board)),
        Figure::Marked(_, cells) if ["n", "near", "beside"].iter().any(|name| uses(rule, name)) => {
            cells
                .iter()
                .map(|&cell| site(&[cell], vec![cell]))
                .collect()
        }
        _ => each(&[], areas(figure, context)),
    })
}

/// The rule with the names that it uses bound.
fn custom(rule: &Value, figure: &Figure, site: &Site, context: &Context) -> Result<Value, Error> {
    let (board, geometry) = (context.puzzle.board, context.puzzle.geometry());
    let around = |step| match site.cells[..] {
        [cell] => geometry.around(cell, step),
        _ => site.cells.clone(),
    };
    let lists = [
        ("c", site.cells.clone()),
        ("path", site.cells.clone()),
        ("ends", site.ends.clone()),
        ("near", around(Step::King)),
        ("beside", around(Step::Orthogonal)),
    ];
    let looks_around = uses(rule, "near") || uses(rule, "beside");
    require!(
        site.cells != site.number || looks_around || !uses(rule, "c"),
        "'c' and 'n' are one cell"
    );
    let (mut cells, mut prefix) = (json!({}), String::new());
    for (name, list) in lists.into_iter().filter(|(name, _)| uses(rule, name)) {
        if list.len() == 1 {
            prefix += &format!("let {name} = [{name}]; ");
        }
        cells[name] = board.names(list).into();
    }
    match (site.number.len(), figure.number()) {
        _ if !uses(rule, "n") => {}
        (0, Some(number)) => prefix += &format!("let n = {number}; "),
        (0, None) => return Err(Error::format("the drawing has no number for 'n'")),
        (length, _) => {
            cells["n"] = board.names(site.number.clone()).into();
            prefix += if length > 1 {
                "let n = concat(n); "
            } else {
                ""
            };
        }
    }
    let mut laid = with(rule, &json!({"draw": look(figure)}));
    laid["cells"] = with(&rule["cells"], &cells);
    laid["holds"] = (prefix + rule["holds"].as_str().unwrap_or_default()).into();
    Ok(laid)
}

fn look(figure: &Figure) -> &'static str {
    match figure {
        Figure::Line(_) | Figure::Thermo(_) | Figure::Arrow { .. } | Figure::Diagonal(_) => "line",
        Figure::Cage { .. } => "cage",
        Figure::Dot { .. } | Figure::X(_) | Figure::V(_) | Figure::Quad { .. } => "dot",
        _ => "cells",
    }
}
