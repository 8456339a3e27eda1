//! The usual ideas of yin-yang. Each is one constraint, read by itself.

use super::one_rule::find;
use super::places;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Constraint, Method, Role};

pub(crate) const BLOCKS: Technique = Technique {
    code: "BLK",
    name: "No uniform 2x2 block",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has(model, Method::Blocks),
    summary: "Where no 2x2 block may have one colour or lie in one region, three alike settle the \
              fourth cell.",
    spot: "Look for three cells of one colour or region that form an L.",
    find: |position| find(position, |part| part.traits.method == Method::Blocks),
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"type": "yin_yang", "shaded": ["r1c1", "r1c2", "r2c1"]}"#,
        struck: "",
        finds: "shaded(r2c2)=0",
    },
};

pub(crate) const CHECKERBOARD: Technique = Technique {
    code: "CKB",
    name: "No checkerboard",
    band: Band::Easy,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has(model, Method::Checkerboard),
    summary: "In yin-yang no 2x2 block is a checkerboard, since both colours could not stay \
              connected.",
    spot: "Look for two cells of one colour that touch at a corner, beside a cell of the other.",
    find: |position| find(position, |part| part.traits.method == Method::Checkerboard),
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"type": "yin_yang", "shaded": ["r2c2", "r3c3"], "unshaded": ["r2c3"]}"#,
        struck: "",
        finds: "shaded(r3c2)=1",
    },
};

pub(crate) const BORDER: Technique = Technique {
    code: "BDR",
    name: "Two colours on the border",
    band: Band::Medium,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: |model| has(model, Method::Border),
    summary: "In yin-yang each colour meets the border of the board in one unbroken stretch.",
    spot: "Once both colours are on the border, join the cells of each along it.",
    find: |position| find(position, |part| part.traits.method == Method::Border),
    example: Example {
        grid: ".... .... .... ....",
        rules: r#"{"type": "yin_yang", "shaded": ["r1c1", "r1c3"], "unshaded": ["r4c1"]}"#,
        struck: "",
        finds: "shaded(r1c2)=1",
    },
};

fn has(model: &Model, method: Method) -> bool {
    model
        .hidden
        .constraints
        .iter()
        .any(|part| part.traits.method == method)
}

/// `None` unless the constraint is one of these ideas.
pub(super) fn prose(words: &Words, constraint: &Constraint) -> Option<Prose> {
    let cells = places(words.setting.model, constraint.cells.iter().copied());
    let block = words.packed(&cells);
    let first = words
        .setting
        .model
        .hidden
        .variables
        .get(*constraint.cells.first()?);
    let is_shading = first.is_some_and(|one| one.role == Role::Shade);
    let (notation, because, lesson) = match constraint.traits.method {
        Method::Blocks if is_shading => (
            block.clone(),
            say!("otherwise the block {block} would have one colour"),
            say!("The block {block} may not have one colour, and three of its cells already do."),
        ),
        Method::Blocks => (
            block.clone(),
            say!("otherwise the block {block} would lie in one region"),
            say!("The block {block} may not lie in one region, as it would with one more link."),
        ),
        Method::Checkerboard => (
            block.clone(),
            say!("otherwise {block} would be a checkerboard"),
            say!(
                "If {block} were a checkerboard, any path that joined its two shaded cells would cut one unshaded cell off from the other."
            ),
        ),
        Method::Border => (
            say!("border"),
            say!("each colour meets the border in one unbroken stretch"),
            say!(
                "If the border changed colour four times, a path that joined its two shaded stretches would cut one unshaded stretch off from the other."
            ),
        ),
        _ => return None,
    };
    Some(Prose {
        notation,
        because,
        lesson,
    })
}
