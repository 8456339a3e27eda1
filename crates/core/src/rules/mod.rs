//! Every rule that a document can state, each in a module of its own.
//!
//! `docs/adding-a-rule.md` says how to add one.

mod appears;
mod area_clue;
mod arrow;
mod automaton;
mod cage;
mod cell;
mod chaos;
mod clones;
mod compound;
mod connected;
mod corner;
mod count;
mod custom;
mod distinct_count;
mod edge;
mod entry;
mod equal_sum;
mod first_seen;
mod fog;
mod fortress;
mod global_entropy;
mod grid;
mod house;
mod isomorphic;
mod line;
mod lines;
mod negative;
mod neighbours;
mod quadruple;
mod region;
mod relation;
mod rossini;
mod sandwich;
mod skyscraper;
mod sum;
mod table;
mod values;
mod vudoku;
mod xsum;
mod yin_yang;

use std::ops::Deref;

pub(crate) use self::custom::Definitions;
pub(crate) use self::entry::{COMMON_KEYS, READINGS, refusal_of};
pub use self::entry::{RuleEntry, Wording};
pub use self::lines::*;
use crate::definition::prelude::*;

macro_rules! rules {
    ($($variant:ident($module:ident::$rule:ident),)+) => {
        $(pub use $module::*;)+

        /// One constraint, with its defaults filled in. It derefs to its [`Definition`].
        #[derive(Clone, Debug, PartialEq, Eq)]
        pub enum Rule { $($variant($rule)),+ }

        impl Deref for Rule {
            type Target = dyn Definition;

            fn deref(&self) -> &Self::Target {
                match self { $(Self::$variant(rule) => rule),+ }
            }
        }

        /// In the order of the schema.
        pub(crate) const READERS: &[Reader] = &[$(Reader {
            forms: $rule::FORMS,
            read: |type_name, fields, size| $rule::read(type_name, fields, size).map(Rule::$variant),
            schema: $rule::schema,
        }),+];
    };
}

rules! {
    Grid(grid::Grid),
    House(house::HouseRule),
    Region(region::Region),
    Cage(cage::Cage),
    Sum(sum::SumClue),
    Arrow(arrow::Arrow),
    Sandwich(sandwich::Sandwich),
    XSum(xsum::XSum),
    Skyscraper(skyscraper::Skyscraper),
    Rossini(rossini::Rossini),
    FirstSeen(first_seen::FirstSeen),
    DistinctCount(distinct_count::DistinctCount),
    Quadruple(quadruple::Quadruple),
    Appears(appears::Appears),
    Count(count::DigitCount),
    Clone(clones::Clones),
    Isomorphic(isomorphic::Isomorphic),
    EqualSum(equal_sum::EqualSum),
    Vudoku(vudoku::Vudoku),
    GlobalEntropy(global_entropy::GlobalEntropy),
    Cell(cell::CellMark),
    Relation(relation::Relation),
    Neighbours(neighbours::Neighbours),
    Table(table::Table),
    Line(line::Line),
    Edge(edge::Edge),
    Corner(corner::Corner),
    Negative(negative::Negative),
    Fortress(fortress::Fortress),
    Custom(custom::Custom),
    Values(values::Values),
    Automaton(automaton::AutomatonRule),
    Connected(connected::ConnectedRule),
    Compound(compound::Compound),
    Fog(fog::Fog),
    Chaos(chaos::Chaos),
    YinYang(yin_yang::YinYang),
    AreaClue(area_clue::AreaClue),
}

/// The types that a puzzle has at most once, and never within another rule.
pub(crate) const SINGULAR_RULES: [&str; 3] = ["fog", "chaos", "yin_yang"];

impl Rule {
    /// The square of rows and columns that it states.
    pub fn grid(&self) -> Option<Grid> {
        match self {
            Self::Grid(grid) => Some(*grid),
            Self::Chaos(chaos) => Some(chaos.grid()),
            _ => None,
        }
    }

    /// Whether other rules take for granted that it has been checked.
    pub(crate) fn lays_out_board(&self) -> bool {
        self.is_basic() || matches!(self, Self::Chaos(_) | Self::YinYang(_))
    }

    /// Whether it only states rows, columns or boxes.
    pub fn is_basic(&self) -> bool {
        matches!(self, Self::Grid(_) | Self::House(_))
    }

    /// Whether its meaning is the setter's own, so that it has no usual name or drawing.
    pub fn is_open(&self) -> bool {
        use Rule::{Automaton, Compound, Connected, Custom, Values};
        matches!(
            self,
            Custom(_) | Values(_) | Automaton(_) | Connected(_) | Compound(_)
        )
    }
}

/// One rule's [`Syntax`], as data.
pub(crate) struct Reader {
    pub forms: &'static [Form],
    pub read: fn(&str, &mut Fields, Size) -> Result<Rule, Error>,
    pub schema: fn(&str) -> Option<Value>,
}

/// The type that has `word` as a kind, for a document that takes the one for the other.
pub(crate) fn type_of_kind(word: &str) -> Option<&'static str> {
    let is_in = |kinds: &str| kinds.split(' ').any(|kind| kind == word);
    let line = is_in(&LineKind::words()).then_some("line");
    line.or(is_in(EdgeKind::WORDS).then_some("edge"))
}
