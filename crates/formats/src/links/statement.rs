//! What a sentence or a typed key says: a demand on a subject.

use serde::Deserialize;
use serde_json::Value;

use super::colour::{Colour, ColourName};
use pencilmark_core::base::Digit;
use pencilmark_core::puzzle::{LineKind, Palindrome, Whisper};

/// What a rule is about: a kind of clue, or a relation between cells all over the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Subject {
    Cage,
    Line,
    Thermo,
    Arrow,
    Diagonal,
    /// A number outside the grid with an arrow along a diagonal.
    Pointer,
    /// A number outside the grid, beside a row or column.
    Outside,
    Dot,
    X,
    V,
    /// A Roman numeral on an edge, other than X and V.
    Numeral,
    Inequality,
    Quad,
    Circle,
    Square,
    Shading,
    /// Small arrows within a cell.
    Rays,
    /// A bold edge that bounds no box.
    Wall,
    /// Any other drawing.
    Picture,
    /// Cells that the source groups without drawing them.
    Group,
    /// Every clue.
    Clues,
    /// The rows, columns and boxes.
    Houses,
    Knight,
    King,
    /// Cells that share a side.
    Neighbours,
    /// Cells that share only a corner.
    DiagonalNeighbours,
    /// The cells at one position in their boxes.
    BoxPosition,
    /// Every 2×2.
    Blocks,
}

impl Subject {
    pub fn is_board_wide(self) -> bool {
        self >= Self::Houses
    }
}

/// What a rule asks of its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Demand {
    /// Whatever the drawing usually means.
    Usual,
    /// Where there is no such clue, it would be false.
    AllGiven,
    Distinct,
    /// Every digit once.
    FullSet,
    MayRepeat,
    /// The digits add up to the clue's number, or to an arrow's bulb.
    Total,
    Sum(u32),
    /// Neighbours add up to one of the totals whose bits are set.
    PairSums(u64),
    /// All such clues have one total.
    SameTotal,
    /// Those with one letter have one total.
    SameTotalByLabel,
    NotSum(u32),
    /// Of two neighbours, one is a multiple of the other.
    Multiple,
    /// So many different digits.
    DistinctCount(u32),
    Difference(u32),
    ShownDifference,
    DifferenceAtLeast(u32),
    Ratio(u32),
    ShownRatio,
    NotRatio(u32),
    /// Of neighbours.
    NotConsecutive,
    /// Of any two.
    NoneConsecutive,
    /// Consecutive digits in any order.
    Run,
    Odd,
    Even,
    Rising,
    NeverFalling,
    /// A thermometer may start at either end.
    UnknownBulb,
    Alternating,
    SameParity,
    /// Equal steps along a line.
    Sequence,
    /// Equal steps, up or down.
    SameDifference,
    Entropic,
    /// A rule that only a line can have.
    #[serde(skip)]
    Line(LineKind),
    /// The least difference between the marked ends of a line.
    EndsApart(u32),
    Sandwich,
    XSum,
    Skyscraper,
    NumberedRoom,
    /// The clue's digits stand in the nearest three cells.
    FirstThree,
    /// The nearest three cells add up to the clue.
    FrameSum,
    /// A quadruple's digits stand around it.
    Around,
    PointsAtSmaller,
    Greatest,
    Least,
    Clone,
    MagicSquare,
    ColumnIndex,
    RowIndex,
    BoxIndex,
    /// Column indexing by the marked cells, or else by columns 1, 5 and 9.
    Index159,
    /// A digit says how many such cells hold it.
    CountsItself,
    /// The drawing is no clue.
    Decoration,
    /// Each clue obeys at least one of the rules that are stated of it.
    Either,
    /// Of the clues of one kind, just one breaks its rule.
    OneLies,
    /// The lowest and the highest digit.
    Digits(Digit, Digit),
    /// All houses hold the same digits, though there are more to choose from.
    SameDigits,
    /// One cell of each house counts as something else than its digit.
    Modifier(Modifier),
    /// The vocabulary's formula with this index. Its statement has the rule.
    Formula(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Modifier {
    Doubler,
    Tripler,
    Halver,
    Negator,
    Nullifier,
}

impl Demand {
    pub const PALINDROME: Self = Self::Line(LineKind::Palindrome(Palindrome));

    pub fn german_whisper(digits: Digit) -> Self {
        Self::DifferenceAtLeast(u32::from(digits).div_ceil(2))
    }

    pub fn dutch_whisper(digits: Digit) -> Self {
        Self::DifferenceAtLeast(u32::from(digits).div_ceil(2).saturating_sub(1))
    }

    /// What a line of this kind demands, in the terms that prose uses.
    pub fn of_line(kind: LineKind) -> Vec<Self> {
        vec![match kind {
            LineKind::Thermo(_) => Self::Rising,
            LineKind::SlowThermo(_) => Self::NeverFalling,
            LineKind::Whisper(whisper) => Self::DifferenceAtLeast(whisper.gap.into()),
            LineKind::Renban(_) => Self::Run,
            LineKind::Nabner(_) => return vec![Self::NoneConsecutive, Self::Distinct],
            LineKind::Parity(_) => Self::Alternating,
            LineKind::Entropic(_) => Self::Entropic,
            _ => Self::Line(kind),
        }]
    }

    /// Whether the two differ at most in a number or in strictness.
    pub fn is_like(self, other: Self) -> bool {
        let family = |demand| match demand {
            Self::NeverFalling => std::mem::discriminant(&Self::Rising),
            demand => std::mem::discriminant(&demand),
        };
        match (self, other) {
            (Self::Line(own), Self::Line(others)) => own.facts().word == others.facts().word,
            (Self::Formula(_), _) => self == other,
            _ => family(self) == family(other),
        }
    }

    /// Whether it is more than a remark on another rule of the same line.
    pub fn is_rule_of_its_own(self) -> bool {
        use Demand::*;
        !matches!(
            self,
            Distinct
                | MayRepeat
                | SameTotal
                | EndsApart(_)
                | Usual
                | UnknownBulb
                | Either
                | OneLies
                | AllGiven
        )
    }

    /// The colour that lines with this meaning have by custom.
    pub fn line_colour(self, digits: Digit) -> Colour {
        let kind = match self {
            _ if self == Self::dutch_whisper(digits) => Some(Whisper::DUTCH.into()),
            Self::DifferenceAtLeast(_) => Some(Whisper::GERMAN.into()),
            Self::Line(kind) => Some(kind),
            _ => (LineKind::all(digits).into_iter()).find(|&kind| Self::of_line(kind)[0] == self),
        };
        kind.map_or(Colour::GREY, |kind| {
            Colour::rgb(kind.facts().look.colour_on_white())
        })
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Statement {
    pub subject: Subject,
    /// Limits the subject to the clues of this colour.
    pub colour: Option<ColourName>,
    pub demand: Demand,
    /// For a formula: a rule without its cells, as in a reading.
    pub rule: Option<Value>,
    /// Whether the rule is only named, as in "German whispers". One that is spelt out wins.
    pub is_named: bool,
    /// The sentence that says it; none for a typed key.
    pub sentence: Option<usize>,
}
