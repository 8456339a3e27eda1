//! Drawings that have no rule of their own: they belong to another clue, or are only for show.

use super::context::{Context, is_marker};
use super::line_rules::marked_cells;
use crate::links::figure::{Clue, Figure, Shape};
use crate::links::groups::Group;
use crate::links::prose::Reading;
use crate::links::statement::{Demand, Statement, Subject};
use pencilmark_core::base::{Cell, CellSet};
use pencilmark_core::puzzle::Rule;

pub fn set_aside(
    groups: &mut [Group],
    statements: &[Statement],
    prose: &Reading,
    context: &Context,
) {
    let members = groups.iter().flat_map(|group| &group.members);
    let rules = members
        .clone()
        .flat_map(|member| member.rules.iter().flatten());
    let rules = rules.map(|entry| &entry.rule);
    let line_marks: CellSet = rules.clone().flat_map(marked_cells).collect();
    let lines = members.filter(|member| member.rules.is_some() && member.clue.figure.is_line());
    let on_lines: CellSet = lines
        .flat_map(|member| member.clue.figure.cells())
        .collect();
    let cages = rules.filter(|rule| matches!(rule, Rule::Cage(_)));
    let mut outlined = Vec::from_iter(cages.map(|cage| cage.listed_cells()));
    outlined.extend(context.boxes.iter().cloned());
    let has_decorations = super::has(statements, Subject::Picture, Demand::Decoration);

    let is_aid = |clue: &Clue| {
        let cells = clue.figure.cells();
        let are_in = |set: &CellSet| cells.iter().all(|&cell| set.contains(cell));
        match &clue.figure {
            _ if !clue.typed.is_empty() => false,
            figure if has_decorations && may_be_for_show(figure) => true,
            Figure::Marked(Shape::Shading, _) => {
                !prose.sentences.is_empty() && are_in(&filled(&outlined, &cells))
            }
            // The middle of a zipper may fall between two cells.
            Figure::Other { label, .. } | Figure::Dot { label, .. } if label.is_empty() => {
                cells
                    .iter()
                    .filter(|&&cell| line_marks.contains(cell))
                    .count()
                    > 1
            }
            Figure::Other { label, .. } | Figure::Cage { label, .. } => {
                cells.iter().any(|&cell| on_lines.contains(cell)) && is_abbreviation(label, prose)
            }
            _ => is_marker(clue) && are_in(&line_marks),
        }
    };
    for member in groups.iter_mut().flat_map(|group| &mut group.members) {
        if member.rules.is_none() && is_aid(&member.clue) {
            member.rules = Some(Vec::new());
        }
    }
}

/// The cells of the boxes and cages that are shaded in full, which only makes them stand out.
fn filled(outlined: &[Vec<Cell>], shaded: &[Cell]) -> CellSet {
    let shaded: CellSet = shaded.iter().collect();
    let is_full = |cells: &&Vec<Cell>| cells.iter().all(|&cell| shaded.contains(cell));
    outlined.iter().filter(is_full).flatten().collect()
}

fn may_be_for_show(figure: &Figure) -> bool {
    use Subject::*;
    matches!(
        figure.subject(),
        Picture | Shading | Line | Circle | Square | Wall
    ) || matches!(figure, Figure::Other { .. } | Figure::Dot { .. }) && figure.number().is_none()
}

/// Lines are lettered for those who cannot tell their colours, as in "a green line (GW)".
fn is_abbreviation(label: &str, prose: &Reading) -> bool {
    let is_short = (1..=4).contains(&label.len()) && label.chars().all(char::is_alphabetic);
    let (enclosed, heading) = (format!("({label})"), format!("{label}:"));
    let has = |sentence: &String| sentence.contains(&enclosed) || sentence.starts_with(&heading);
    is_short && prose.sentences.iter().any(has)
}
