//! What the vocabulary's keys demand, and of which subjects.

use super::vocabulary::{VOCABULARY, by_name};
use crate::links::statement::{Demand, Subject};
use pencilmark_core::base::Digit;
use pencilmark_core::puzzle::{LineKind, SumLine};

/// The demands of a phrase with these numbers in it; `None` if they do not suit its key.
pub fn demands(key: &str, numbers: &[u32], digits: Digit) -> Option<Vec<Demand>> {
    let ratio = || {
        numbers
            .iter()
            .copied()
            .find(|&number| number != 1)
            .unwrap_or(2)
    };
    let demand = match key {
        "not_sum" => return Some(numbers.iter().copied().map(Demand::NotSum).collect()),
        "nabner" => return Some(vec![Demand::Distinct, Demand::NoneConsecutive]),
        "unknown_bulb" => return Some(vec![Demand::Rising, Demand::UnknownBulb]),
        "digits" => return Some(Vec::from_iter(digit_range(numbers))),
        "same_digits" => return Some(vec![Demand::Digits(1, 9), Demand::SameDigits]),
        "index_159" => Demand::Index159,
        "sum" => Demand::Sum(*numbers.last()?),
        "ten_line" => Demand::Line(SumLine::TEN.into()),
        "sum_line" => {
            Demand::Line(LineKind::from(SumLine::TEN).with_number(*numbers.last()?, digits)?)
        }
        "pair_sums" => Demand::PairSums(
            numbers
                .iter()
                .try_fold(0, |bits, &sum| Some(bits | 1_u64.checked_shl(sum)?))?,
        ),
        "distinct_count" => Demand::DistinctCount(*numbers.last()?),
        "consecutive" => Demand::Difference(1),
        "difference" => Demand::Difference(*numbers.last()?),
        "difference_at_least" => Demand::DifferenceAtLeast(*numbers.last()?),
        "difference_above" => Demand::DifferenceAtLeast(numbers.last()?.checked_add(1)?),
        "ends_apart" => Demand::EndsApart(*numbers.last()?),
        "ratio" => Demand::Ratio(ratio()),
        "not_ratio" => Demand::NotRatio(ratio()),
        "double" => Demand::Ratio(2),
        "german" => Demand::german_whisper(digits),
        "dutch" => Demand::dutch_whisper(digits),
        _ => (by_name(key).or_else(|| by_name(key).map(Demand::Modifier)))
            .or_else(|| LineKind::named(key, digits).map(Demand::Line))
            .or_else(|| formula(key))?,
    };
    Some(vec![demand])
}

pub fn formula(key: &str) -> Option<Demand> {
    let mut formulas = VOCABULARY.formulas.iter();
    formulas
        .position(|formula| formula.key == key)
        .map(Demand::Formula)
}

/// The first two numbers in a row that read like "0 to 8".
fn digit_range(numbers: &[u32]) -> Option<Demand> {
    let range = numbers
        .windows(2)
        .find(|pair| pair[0] <= 1 && pair[1] > 3)?;
    Some(Demand::Digits(range[0] as Digit, range[1].try_into().ok()?))
}

/// What a demand is about when it is said of `mention`; `None` if it cannot be said of that.
pub fn subject_of(demand: Demand, mention: Subject) -> Option<Subject> {
    use {Demand as D, Subject as S};
    Some(match (demand, mention) {
        (D::Total | D::MayRepeat, S::Diagonal) => S::Pointer,
        (D::PointsAtSmaller, S::Arrow) => S::Inequality,
        (D::Rising | D::NeverFalling, S::Line) => S::Thermo,
        (D::Around, S::Circle | S::Dot) => S::Quad,
        (D::Difference(_) | D::Ratio(_) | D::ShownDifference | D::ShownRatio, S::Circle) => S::Dot,
        _ if subjects_for(demand).contains(&mention) => mention,
        _ => return None,
    })
}

fn subjects_for(demand: Demand) -> &'static [Subject] {
    use {Demand as D, Subject as S};
    match demand {
        D::AllGiven | D::Digits(..) | D::SameDigits | D::Modifier(_) | D::UnknownBulb => &[],
        D::Formula(index) => &VOCABULARY.formulas[index].subjects,
        D::Either => &[S::Line, S::Dot],
        D::OneLies => &[
            S::Cage,
            S::Thermo,
            S::Arrow,
            S::Line,
            S::Dot,
            S::Pointer,
            S::Outside,
        ],
        D::Usual => &[S::X, S::V],
        D::MagicSquare => &[S::Shading, S::Square, S::Cage],
        D::Distinct => &[
            S::Cage,
            S::Line,
            S::Diagonal,
            S::Shading,
            S::Circle,
            S::Square,
            S::Houses,
            S::Knight,
            S::King,
            S::DiagonalNeighbours,
            S::BoxPosition,
        ],
        D::FullSet => &[S::Cage, S::Line, S::Diagonal, S::Shading, S::Houses],
        D::MayRepeat => &[S::Cage, S::Line, S::Arrow, S::Pointer, S::Outside],
        D::Total => &[S::Cage, S::Arrow, S::Pointer, S::Dot],
        D::Sum(_) => &[S::X, S::V, S::Numeral, S::Dot, S::Cage, S::Line],
        D::PairSums(_) => &[S::X, S::V, S::Dot, S::Cage, S::Line],
        D::SameTotalByLabel => &[S::Cage],
        D::SameTotal => &[S::Cage, S::Line, S::Thermo],
        D::Multiple => &[S::Line, S::Dot],
        D::DistinctCount(_) => &[S::Diagonal, S::Shading],
        D::NotSum(_) | D::NotRatio(_) => &[S::Neighbours, S::Knight],
        D::NotConsecutive => &[
            S::Neighbours,
            S::Line,
            S::Dot,
            S::Cage,
            S::Knight,
            S::King,
            S::DiagonalNeighbours,
        ],
        D::Difference(_) => &[S::Dot, S::Line, S::Cage],
        D::Ratio(_) => &[S::Dot, S::Line],
        D::ShownDifference | D::ShownRatio => &[S::Dot],
        D::DifferenceAtLeast(_) | D::Alternating => {
            &[S::Line, S::Dot, S::Neighbours, S::DiagonalNeighbours]
        }
        D::Run | D::NoneConsecutive => &[S::Line, S::Cage],
        D::Odd | D::Even => &[S::Circle, S::Square, S::Shading, S::Line],
        D::CountsItself => &[S::Circle, S::Square, S::Shading],
        D::Rising | D::NeverFalling => &[S::Thermo],
        D::Entropic => &[S::Line, S::Blocks],
        D::SameParity | D::Sequence | D::SameDifference | D::Line(_) | D::EndsApart(_) => {
            &[S::Line]
        }
        D::Sandwich | D::XSum | D::Skyscraper | D::NumberedRoom | D::FirstThree | D::FrameSum => {
            &[S::Outside]
        }
        D::Around => &[S::Quad],
        D::Decoration => &[S::Line, S::Circle, S::Square, S::Shading],
        D::PointsAtSmaller => &[S::Inequality],
        D::Greatest | D::Least => &[S::Shading, S::Square, S::Circle],
        D::Clone | D::ColumnIndex | D::RowIndex | D::BoxIndex | D::Index159 => &[S::Shading],
    }
}

/// Whether a sentence about `subject` may name `mention` in passing, as a part of the same clue.
pub fn is_part_of(mention: Subject, subject: Subject) -> bool {
    use Subject as S;
    mention == subject
        || matches!(
            (subject, mention),
            (S::Pointer, S::Outside | S::Arrow | S::Diagonal)
                | (S::Thermo, S::Line)
                | (S::Quad | S::Dot, S::Circle)
                | (S::Quad, S::Dot)
                | (S::Diagonal, S::Line)
                | (S::King, S::DiagonalNeighbours)
        )
}
