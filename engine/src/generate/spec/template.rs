//! Rules with a `count` in place of cells: the clues that the generator draws.

use serde_json::Value;

use super::{Span, Symmetry, ensure::ensure};
use pencilmark_core::base::{CellSet, DigitSet, Error};
use pencilmark_core::puzzle::fields::{Fields, Size, flag, object, text, unknown, word};
use pencilmark_core::puzzle::{
    CellKind, FortressKind, LineKind, NegativeOf, Object, Puzzle, Under, excerpt, require,
};

/// The cells by which a joined cage may pass the usual size, if no largest size is stated.
const JOINED_EXTRA: usize = 2;

#[derive(Clone, Debug)]
pub(crate) struct Template {
    /// Its key in a result's `info.elements`.
    pub name: String,
    pub kind: Kind,
    pub amount: Amount,
    /// The cells that its clues may use.
    pub area: CellSet,
    /// That of its clues' shapes.
    pub symmetry: Symmetry,
    /// Copied to each clue.
    pub style: Object,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Cage(CageShape),
    /// The path is the shaft's.
    Arrow(Path),
    Line(LineKind, Path),
    /// The dots or letters that this negative would deny.
    Edge(NegativeOf),
    Greater,
    Fortress(FortressKind),
    /// Odd or even; `None` for either.
    Parity(Option<CellKind>),
    Quadruple,
    Mathrax,
    Outside(Outside),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct CageShape {
    pub size: Span,
    /// Wider than `size` at an end that is not stated: a hard tiling joins cages, and the easiest
    /// has single cells.
    pub allowed: Span,
    pub sum: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Path {
    pub length: Span,
    pub turns: Span,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Outside {
    Sandwich,
    XSum,
    Skyscraper,
    LittleKiller,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Amount {
    Between(Span),
    /// As many as replace the most givens, and none that can be spared.
    Minimal,
    /// The most that can be found.
    Most,
    /// Every true clue, and the negative rule.
    All,
    /// Cages that cover the area.
    Tile,
}

impl Amount {
    /// The counts that it allows, if clues can be added and removed one by one.
    pub fn span(self) -> Option<Span> {
        match self {
            Self::Between(span) => Some(span),
            Self::Minimal | Self::Most => Some(Span::at_least(1)),
            Self::All | Self::Tile => None,
        }
    }
}

impl Template {
    pub(super) fn read(rule: &Value, frame: &Puzzle, symmetry: Symmetry) -> Result<Self, Error> {
        let mut fields = Fields::of(rule)?;
        fields.optional("lock", flag)?;
        let kind = read_kind(&mut fields, frame)?;
        let name = rule.get("kind").unwrap_or(&rule["type"]);
        let template = Self {
            name: text(name)?.to_owned(),
            kind,
            amount: fields.get("count", |value| read_amount(value, kind))?,
            area: (fields.optional("area", |value| read_area(value, frame))?)
                .unwrap_or_else(|| frame.cells().collect()),
            symmetry,
            style: (fields.optional("style", object)?.cloned()).unwrap_or_default(),
        };
        if template.amount == Amount::All && fields.has("area") {
            let message = "the count \"all\" cannot be confined to an area";
            return Err(Error::not_supported(message).under("area"));
        }
        let is_negative = matches!((kind, template.amount), (Kind::Edge(_), Amount::All));
        if is_negative && !template.symmetry.is_none() {
            let message = "with the count \"all\", dots and letters cannot be symmetric";
            return Err(Error::not_supported(message).under("count"));
        }
        fields.finish()?;
        Ok(template)
    }

    pub(super) fn clashes_with(&self, other: &Self) -> bool {
        let is_same_variety = match (self.kind, other.kind) {
            (Kind::Edge(ours), Kind::Edge(theirs)) => {
                let theirs = theirs.denied_edges();
                ours.denied_edges().iter().any(|edge| theirs.contains(edge))
            }
            (Kind::Line(ours, _), Kind::Line(theirs, _)) => ours == theirs,
            _ => self.name == other.name,
        };
        is_same_variety && self.area.intersects(&other.area)
    }

    /// Whether its clues are drawn through the middles of cells.
    pub fn is_stroke(&self) -> bool {
        matches!(self.kind, Kind::Arrow(_) | Kind::Line(..))
    }

    /// Strokes come first, since one may change the solution. Then come the clues that have no
    /// choice of place.
    pub(super) fn turn(&self) -> (bool, bool) {
        (!self.is_stroke(), self.amount != Amount::All)
    }

    /// The fewest clues that it allows.
    pub fn least(&self) -> usize {
        self.amount.span().map_or(1, |span| span.min)
    }
}

fn read_kind(fields: &mut Fields, frame: &Puzzle) -> Result<Kind, Error> {
    let type_name = fields.get("type", text)?;
    let kind = match type_name {
        "edge" | "cell" | "corner" | "sum" => fields.get("kind", text)?,
        _ => "",
    };
    let digits = usize::from(frame.digits);
    Ok(match (type_name, kind) {
        ("cage", _) => Kind::Cage(read_cage(fields, frame)?),
        ("arrow", _) => {
            let possible = Span::new(1, digits);
            Kind::Arrow(read_path(fields, Span::new(2, 4), possible, 1)?)
        }
        ("line", _) => read_line(fields, frame)?,
        ("edge", "kropki") => Kind::Edge(NegativeOf::Kropki(fields.optional("color", word)?)),
        ("edge", "xv") => Kind::Edge(NegativeOf::Xv(fields.optional("letter", word)?)),
        ("edge", "greater") => Kind::Greater,
        ("fortress", _) => {
            Kind::Fortress((fields.optional("kind", word)?).unwrap_or(FortressKind::Maximum))
        }
        ("cell", "odd") => Kind::Parity(Some(CellKind::Odd)),
        ("cell", "even") => Kind::Parity(Some(CellKind::Even)),
        ("cell", "parity") => Kind::Parity(None),
        ("contains" | "quadruple", _) => Kind::Quadruple,
        ("corner", "mathrax") => Kind::Mathrax,
        ("sandwich", _) => outside(Outside::Sandwich, frame)?,
        ("xsum", _) => outside(Outside::XSum, frame)?,
        ("skyscraper", _) => outside(Outside::Skyscraper, frame)?,
        ("sum", "little_killer") => outside(Outside::LittleKiller, frame)?,
        _ => {
            let name = excerpt(format!("{type_name} {kind}").trim());
            return Err(Error::not_supported(format!(
                "there is no template for '{name}'; give the rule its cells in place of 'count'"
            )));
        }
    })
}

fn outside(kind: Outside, frame: &Puzzle) -> Result<Kind, Error> {
    if frame.grids().is_empty() || frame.board.area() != usize::from(frame.digits).pow(2) {
        let message = "a template of outside clues needs one grid that fills the board";
        return Err(Error::not_supported(message));
    }
    Ok(Kind::Outside(kind))
}

fn read_cage(fields: &mut Fields, frame: &Puzzle) -> Result<CageShape, Error> {
    let numbers = Vec::from_iter(frame.digit_set().all().map(usize::from));
    let digits = numbers.len();
    let stated = fields.optional("size", Span::read)?;
    let sum = fields.optional("sum", Span::read)?.unwrap_or(Span::ANY);
    let reaches_sum = |&size: &usize| {
        let totals = Span::new(
            numbers[..size].iter().sum(),
            numbers[digits - size..].iter().sum(),
        );
        !totals.within(sum).is_empty()
    };
    let mut sizes = (1..=digits).filter(reaches_sum);
    let smallest = sizes.next();
    let largest = sizes.next_back().or(smallest);
    let possible = Span::new(smallest.unwrap_or(1), largest.unwrap_or(0));
    let usual = Span::new(2, (digits / 2 + 1).min(5));
    let size = settle_range(stated, usual, possible);
    ensure!(
        !size.is_empty(),
        "no cage of digits up to {} has that size and sum",
        frame.digit_set().highest()
    );
    let largest = match stated {
        Some(stated) if !stated.is_open() => size.max,
        _ => size.max + JOINED_EXTRA,
    };
    let smallest = stated.map_or(possible.min, |_| size.min);
    let allowed = Span::new(smallest, largest);
    Ok(CageShape { size, allowed, sum })
}

fn read_line(fields: &mut Fields, frame: &Puzzle) -> Result<Kind, Error> {
    let (board, digits) = (frame.board, frame.digits);
    let kind = LineKind::read(
        fields,
        Size {
            board,
            digits: DigitSet::up_to(digits),
        },
    )?;
    kind.check_parameter(digits)?;
    let facts = kind.facts();
    let usual = Span::new(facts.usual_length[0], facts.usual_length[1]);
    let usual = Span::new(usual.min, usual.nearest(digits.into()));
    let longest = facts
        .longest
        .map_or(board.area(), |longest| longest(digits));
    let path = read_path(fields, usual, Span::new(facts.shortest, longest), 0)?;
    ensure!(
        path.turns.max > 0 || path.length.min <= board.rows.max(board.cols),
        "no straight line of that length fits the board"
    );
    Ok(Kind::Line(kind, path))
}

/// `lead` is the number of cells before those that the length counts.
fn read_path(fields: &mut Fields, usual: Span, possible: Span, lead: usize) -> Result<Path, Error> {
    let stated = fields.optional("length", Span::read)?;
    let turns = fields.optional("turns", Span::read)?.unwrap_or(Span::ANY);
    let possible = possible.within(Span::at_least(turns.min + 2 - lead));
    let length = settle_range(stated, usual, possible);
    ensure!(!length.is_empty(), "no such clue has that length and turns");
    Ok(Path { length, turns })
}

/// The sizes to draw. An open range stays near the usual sizes.
fn settle_range(stated: Option<Span>, usual: Span, possible: Span) -> Span {
    let wanted = match stated {
        Some(stated) if stated.is_open() => Span::new(stated.min, usual.max.max(stated.min + 1)),
        Some(stated) => stated,
        None => Span::new(usual.min.min(possible.max), usual.max),
    };
    let most = match stated {
        Some(stated) if !stated.is_open() => wanted.max,
        _ => wanted.max.max(possible.min + 1),
    };
    Span::new(wanted.min, most).within(possible)
}

fn read_amount(value: &Value, kind: Kind) -> Result<Amount, Error> {
    let Some(word) = value.as_str() else {
        return Span::read(value).map(Amount::Between);
    };
    match (word, kind) {
        ("auto", _) => Ok(Amount::Between(Span::ANY)),
        ("min", _) => Ok(Amount::Minimal),
        ("max", _) => Ok(Amount::Most),
        ("all", Kind::Edge(_) | Kind::Greater) => Ok(Amount::All),
        ("tile", Kind::Cage(_)) => Ok(Amount::Tile),
        ("all", _) => Err(Error::format("\"all\" is for kropki, xv and greater")),
        ("tile", _) => Err(Error::format("\"tile\" is for cages")),
        _ => Err(unknown("count", word, "auto min max all tile")),
    }
}

fn read_area(value: &Value, frame: &Puzzle) -> Result<CellSet, Error> {
    let (board, digits) = (frame.board, frame.digit_set());
    let size = Size { board, digits };
    let cells = if value.is_string() {
        let origin = size.cell(value)?;
        require!(
            frame.grids().iter().any(|grid| grid.origin == origin),
            "{value} is not the origin of a grid"
        );
        frame.grid_cells(origin)
    } else {
        size.cells(value)?
    };
    for &cell in &cells {
        require!(
            frame.exists(cell),
            "cell {} does not exist",
            board.name(cell)
        );
    }
    Ok(cells.into_iter().collect())
}
