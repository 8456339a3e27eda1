//! Some drawings can be taken in two ways, and the prose tells which.

use crate::links::colour::Colour;
use crate::links::figure::{Clue, Figure, Shape, diagonals};
use crate::links::source::Source;
use crate::links::statement::{Demand, Statement, Subject};
use pencilmark_core::base::{Board, CellSet};
use pencilmark_core::puzzle::sorted;

/// The source's clues, as the statements would have them.
pub fn for_statements(source: &Source, statements: &[Statement]) -> Vec<Clue> {
    let is_stated = |subject| {
        statements
            .iter()
            .any(|statement| statement.subject == subject)
    };
    let is_drawn = |subject| {
        source
            .clues
            .iter()
            .any(|clue| clue.figure.subject() == subject)
    };
    let is_missing = |subject| is_stated(subject) && !is_drawn(subject);
    let (lacks_squares, lacks_diagonals) =
        (is_missing(Subject::Square), is_missing(Subject::Diagonal));
    let v_is_a_sign = is_stated(Subject::Inequality) && !is_stated(Subject::V);
    let shading_is_squares = lacks_squares && !is_stated(Subject::Shading);
    let squares_are_shading = is_missing(Subject::Shading) && !is_stated(Subject::Square);
    let cages_are_shading = is_missing(Subject::Shading) && !is_stated(Subject::Cage);
    let is_demanded = |demand| {
        statements
            .iter()
            .any(|statement| statement.demand == demand)
    };
    let signs_are_fortresses = (is_demanded(Demand::Greatest) || is_demanded(Demand::Least))
        && !is_stated(Subject::Inequality);
    let board = source.board();
    let mut clues = source.clues.clone();
    if is_demanded(Demand::Index159) && !is_drawn(Subject::Shading) {
        let cells = board
            .positions()
            .filter(|&cell| [0, 4, 8].contains(&board.col(cell)));
        clues.push(Clue::drawn(
            Figure::Marked(Shape::Shading, cells.collect()),
            Colour::GREY,
        ));
    }
    if is_demanded(Demand::OneLies) {
        clues = clues.into_iter().flat_map(one_by_one).collect();
    }
    for clue in &mut clues {
        match &mut clue.figure {
            Figure::Marked(Shape::Ring, _) if clue.typed == [Demand::Total] => clue.typed.clear(),
            Figure::Cage { cells, label }
                if cages_are_shading && label.is_empty() && cells.len() == board.rows =>
            {
                *clue = Clue::drawn(Figure::Marked(Shape::Shading, sorted(cells)), clue.colour);
            }
            _ if !clue.typed.is_empty() => {}
            Figure::Marked(shape @ Shape::Shading, _) if shading_is_squares => {
                *shape = Shape::Square
            }
            Figure::Marked(shape @ Shape::Square, _) if squares_are_shading => {
                *shape = Shape::Shading
            }
            Figure::Inequality(_) if signs_are_fortresses => {
                clue.typed.push(Demand::PointsAtSmaller)
            }
            Figure::V([upper, lower]) if v_is_a_sign && board.col(*upper) == board.col(*lower) => {
                clue.figure = Figure::Inequality([*upper, *lower]);
            }
            figure if lacks_diagonals && is_along_diagonal(figure, board) => {
                *figure = Figure::Diagonal(sorted(&figure.cells()));
            }
            _ => {}
        }
    }
    let is_of_all_circles = |statement: &Statement| {
        (statement.subject, statement.colour) == (Subject::Circle, None)
            && matches!(statement.demand, Demand::CountsItself | Demand::Distinct)
    };
    let are_typed = clues
        .iter()
        .any(|clue| clue.typed == [Demand::CountsItself]);
    if statements.iter().any(is_of_all_circles) && !are_typed {
        gather_circles(&mut clues);
    }
    // A hidden group often backs a drawing of the same cells.
    let typed: Vec<Figure> = clues
        .iter()
        .filter(|clue| !clue.typed.is_empty())
        .map(|clue| clue.figure.clone())
        .collect();
    clues.retain(|clue| {
        !matches!(clue.figure, Figure::Diagonal(_))
            || !clue.typed.is_empty()
            || !typed.contains(&clue.figure)
    });
    clues
}

/// The statements, each about the drawings that it must mean if there are none of its own kind.
pub fn for_clues(statements: &[Statement], clues: &[Clue]) -> Vec<Statement> {
    use Subject::*;
    let is_drawn = |subject: &Subject| clues.iter().any(|clue| clue.figure.subject() == *subject);
    let hides_bulbs = statements
        .iter()
        .any(|statement| statement.demand == Demand::UnknownBulb);
    let redirect = |statement: &Statement| {
        let stand_ins: &[Subject] = match (statement.subject, statement.demand) {
            (subject, _) if is_drawn(&subject) => &[],
            (Thermo, _) if hides_bulbs => &[Line],
            (Square, Demand::Greatest | Demand::Least) => &[Shading],
            (Shading, Demand::Odd) => &[Circle],
            (Shading, Demand::Even) => &[Square],
            (_, Demand::Formula(_)) => match statement.subject {
                Circle | Square => &[Dot, Quad, Shading],
                Dot => &[Quad],
                Quad => &[Circle],
                Shading => &[Square, Circle],
                Line => &[Thermo],
                Diagonal | Outside => &[Pointer],
                Arrow => &[Pointer, Rays],
                _ => &[],
            },
            _ => &[],
        };
        Statement {
            subject: stand_ins
                .iter()
                .copied()
                .find(is_drawn)
                .unwrap_or(statement.subject),
            ..statement.clone()
        }
    };
    statements.iter().map(redirect).collect()
}

/// Makes a clue of each circle or square.
fn one_by_one(clue: Clue) -> Vec<Clue> {
    match &clue.figure {
        Figure::Marked(shape, cells) if *shape != Shape::Shading => {
            let single = |&cell| Clue {
                figure: Figure::Marked(*shape, vec![cell]),
                colour: clue.colour,
                typed: clue.typed.clone(),
            };
            cells.iter().map(single).collect()
        }
        _ => vec![clue],
    }
}

/// Makes one clue of all circles, those of arrows included.
fn gather_circles(clues: &mut Vec<Clue>) {
    let is_circle =
        |clue: &mut Clue| clue.typed.is_empty() && clue.figure.subject() == Subject::Circle;
    let mut cells: CellSet = clues
        .extract_if(.., is_circle)
        .flat_map(|clue| clue.figure.cells())
        .collect();
    for clue in clues.iter() {
        if let Figure::Arrow { bulb, .. } = &clue.figure
            && let [circle] = bulb[..]
        {
            cells.insert(circle);
        }
    }
    if !cells.is_empty() {
        clues.push(Clue::drawn(
            Figure::Marked(Shape::Ring, Vec::from_iter(&cells)),
            Colour::GREY,
        ));
    }
}

fn is_along_diagonal(figure: &Figure, board: Board) -> bool {
    matches!(figure, Figure::Line(_)) && diagonals(board).contains(&sorted(&figure.cells()))
}
