//! The `--format` of `pencilmark rate`.

use pencilmark_engine::{Card, Contained};
use serde_json::json;

/// A card, or the reason why the puzzle has none.
type Rated<'a> = Result<&'a Card, &'static str>;

#[derive(Clone)]
pub struct Template(Vec<Piece>);

#[derive(Clone, Copy)]
enum Piece {
    Literal(char),
    Band,
    Level,
    UpperBound,
    Difficulty,
    Minutes,
    SlowMinutes,
    Se,
    Hardest,
    Chips,
    Issues,
    Status,
    Unique,
    Line,
}

impl Piece {
    fn spelled(first: char, second: char) -> Option<Self> {
        Some(match (first, second) {
            ('\\', 't') => Self::Literal('\t'),
            ('%', 'b') => Self::Band,
            ('%', 'l') => Self::Level,
            ('%', 'o') => Self::UpperBound,
            ('%', 'd') => Self::Difficulty,
            ('%', 'm') => Self::Minutes,
            ('%', 'p') => Self::SlowMinutes,
            ('%', 'e') => Self::Se,
            ('%', 'h') => Self::Hardest,
            ('%', 'c') => Self::Chips,
            ('%', 'n') => Self::Issues,
            ('%', 's') => Self::Status,
            ('%', 'u') => Self::Unique,
            ('%', 'i') => Self::Line,
            _ => return None,
        })
    }

    /// The card's key that this shows.
    fn field(self) -> Option<&'static str> {
        match self {
            Self::Band => Some("band"),
            Self::UpperBound => Some("upper_bound"),
            Self::Difficulty => Some("difficulty"),
            Self::Minutes => Some("time"),
            Self::SlowMinutes => Some("time_p80"),
            Self::Se => Some("se"),
            Self::Hardest | Self::Chips => Some("contains"),
            Self::Issues => Some("issues"),
            Self::Level | Self::Literal(_) | Self::Status | Self::Unique | Self::Line => None,
        }
    }

    fn text(self, line: usize, rated: Rated) -> String {
        match (self, rated) {
            (Self::Literal(symbol), _) => symbol.into(),
            (Self::Line, _) => line.to_string(),
            (Self::Status, Ok(_)) => "ok".into(),
            (Self::Unique, Ok(_)) => "True".into(),
            (Self::Unique, Err(_)) => "False".into(),
            (Self::Band | Self::Status, Err(verdict)) => verdict.into(),
            (_, Err(_)) => String::new(),
            (Self::Band, Ok(card)) => card.band.map_or("", |band| band.name()).into(),
            (Self::Level, Ok(card)) => card.level.clone().flatten().unwrap_or_default(),
            (Self::UpperBound, Ok(card)) if card.upper_bound => "True".into(),
            (Self::UpperBound, Ok(_)) => "False".into(),
            (Self::Difficulty, Ok(card)) => one_decimal(card.difficulty.flatten()),
            (Self::Minutes, Ok(card)) => one_decimal(card.time.flatten()),
            (Self::SlowMinutes, Ok(card)) => one_decimal(json!(card)["time_p80"].as_f64()),
            (Self::Se, Ok(card)) => card
                .se
                .flatten()
                .map_or_else(String::new, |se| se.to_string()),
            (Self::Hardest, Ok(card)) => contains(card).last().map_or("", |last| last.name).into(),
            (Self::Chips, Ok(card)) => chips(card),
            (Self::Issues, Ok(card)) => issue_codes(card),
        }
    }
}

impl Template {
    /// The card's keys that have to be worked out to fill it.
    pub fn fields(&self) -> Vec<&'static str> {
        self.0.iter().filter_map(|piece| piece.field()).collect()
    }

    pub fn fill(&self, line: usize, rated: Rated) -> String {
        self.0.iter().map(|piece| piece.text(line, rated)).collect()
    }
}

impl From<&str> for Template {
    fn from(text: &str) -> Self {
        let mut pieces = Vec::new();
        let mut symbols = text.chars().peekable();
        while let Some(symbol) = symbols.next() {
            let placeholder = (symbols.peek()).and_then(|&next| Piece::spelled(symbol, next));
            if placeholder.is_some() {
                symbols.next();
            }
            pieces.push(placeholder.unwrap_or(Piece::Literal(symbol)));
        }
        Self(pieces)
    }
}

impl Default for Template {
    fn default() -> Self {
        Self::from(r"%b\t%d\t%m\t%h")
    }
}

fn one_decimal(number: Option<f64>) -> String {
    number.map_or_else(String::new, |number| format!("{number:.1}"))
}

pub fn contains(card: &Card) -> &[Contained] {
    card.contains.as_deref().unwrap_or_default()
}

/// As in `x3`; nothing for a single use.
pub fn times_used(entry: &Contained) -> Option<String> {
    let uses = entry.uses.filter(|&uses| uses > 1);
    uses.map(|uses| format!("x{uses}"))
}

fn chips(card: &Card) -> String {
    let above_singles = contains(card).iter().filter(|entry| entry.band > 0);
    let chip = |entry: &Contained| entry.chip.clone() + &times_used(entry).unwrap_or_default();
    Vec::from_iter(above_singles.map(chip)).join(" ")
}

fn issue_codes(card: &Card) -> String {
    let issues = card.issues.iter().flatten();
    Vec::from_iter(issues.map(|issue| issue.code)).join(";")
}
