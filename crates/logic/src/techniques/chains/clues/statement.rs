//! The things that a solver says on the way along a chain.

use crate::techniques::prelude::*;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Statement {
    /// The cell is one of these digits.
    Is(Cell, Digits),
    /// Each of the digits is in one of the cells.
    Hold(CellSet, Digits),
    /// At least one of the digits is in none of the cells.
    Lack(CellSet, Digits),
}

impl Statement {
    pub fn placing(candidate: Candidate) -> Self {
        Self::Is(candidate.cell, Digits::only(candidate.digit))
    }

    /// The digit is in one of the cells.
    pub fn within(cells: CellSet, digit: Digit) -> Self {
        match cells.first() {
            Some(cell) if cells.len() == 1 => Self::Is(cell, Digits::only(digit)),
            _ => Self::Hold(cells, Digits::only(digit)),
        }
    }

    pub fn opposite(&self, state: &State) -> Self {
        match self.clone() {
            Self::Is(cell, digits) => Self::Is(cell, state.candidates(cell) - digits),
            Self::Hold(cells, digits) => Self::Lack(cells, digits),
            Self::Lack(cells, digits) => match digits.single() {
                Some(digit) => Self::within(cells, digit),
                None => Self::Hold(cells, digits),
            },
        }
    }

    pub fn cells(&self) -> CellSet {
        match self {
            Self::Is(cell, _) => [*cell].into_iter().collect(),
            Self::Hold(cells, _) | Self::Lack(cells, _) => cells.clone(),
        }
    }

    pub fn digits(&self) -> Digits {
        let (Self::Is(_, digits) | Self::Hold(_, digits) | Self::Lack(_, digits)) = self;
        *digits
    }

    /// The candidates that it rules out at sight.
    pub fn losses(&self, state: &State) -> Vec<Candidate> {
        let mut losses = Vec::new();
        self.add_losses(state, &mut losses);
        losses
    }

    pub fn add_losses(&self, state: &State, losses: &mut Vec<Candidate>) {
        self.for_each_loss(state, |lost| losses.push(lost));
    }

    #[inline]
    pub fn for_each_loss(&self, state: &State, mut visit: impl FnMut(Candidate)) {
        let others = |cell, digits| Candidate::all_in(cell, state.candidates(cell) - digits);
        match *self {
            Self::Is(cell, digits) => {
                others(cell, digits).for_each(&mut visit);
                if let Some(digit) = digits.single() {
                    Candidate::each(digit, &state.spots_seeing(digit, [cell])).for_each(visit);
                }
            }
            Self::Hold(ref cells, digits) => {
                for digit in digits {
                    let seeing = state.spots_seeing(digit, &(cells & state.spots(digit)));
                    Candidate::each(digit, &seeing).for_each(&mut visit);
                }
                if cells.len() == digits.len() {
                    (cells.iter().flat_map(|cell| others(cell, digits))).for_each(visit);
                }
            }
            Self::Lack(ref cells, digits) => {
                if let Some(digit) = digits.single() {
                    Candidate::each(digit, &(cells & state.spots(digit))).for_each(visit);
                }
            }
        }
    }

    /// The cells that `lost`, one of its losses, must see.
    pub fn seen_by(&self, lost: Candidate, state: &State) -> Vec<Cell> {
        let cells = self.cells();
        let is_by_sight = match self {
            Self::Is(cell, _) => *cell != lost.cell,
            Self::Hold(_, digits) => digits.contains(lost.digit),
            Self::Lack(..) => false,
        };
        let places = cells & state.spots(lost.digit);
        places.iter().filter(|_| is_by_sight).collect()
    }

    /// The statements that say a little less.
    pub fn weaker(&self, state: &State) -> Vec<Self> {
        match *self {
            Self::Is(cell, digits) => {
                let others = state.candidates(cell) - digits;
                let wider = |digit| Self::Is(cell, digits | Digits::only(digit));
                (others.iter().filter(|_| others.len() > 1).map(wider)).collect()
            }
            Self::Hold(ref cells, digits) if digits.len() > 1 => {
                let fewer = |digit| Self::Hold(cells.clone(), digits.without(digit));
                digits.iter().map(fewer).collect()
            }
            _ => Vec::new(),
        }
    }

    /// "r1c1 is odd", "5 is in r1c1 or r1c2", "r1c1 and r1c2 do not hold both 5 and 9"
    pub fn said(&self, words: &Words) -> String {
        let digits = words.digits(self.digits());
        match (self, self.digits().len()) {
            (&Self::Is(cell, kept), _) => {
                say!("{} is {}", words.cell(cell), described(kept, cell, words))
            }
            (Self::Hold(cells, _), 1) => say!("{digits} is in {}", words.somewhere(cells)),
            (Self::Hold(cells, _), count) if count == cells.len() => {
                say!("{} hold {digits}", words.cells(cells))
            }
            (Self::Hold(cells, _), _) => say!("{digits} are among {}", words.cells(cells)),
            (Self::Lack(cells, _), 1) => say!("{digits} is not in {}", words.somewhere(cells)),
            (Self::Lack(cells, _), count) => {
                let all = if count == 2 { "both" } else { "all of" };
                say!("{} do not hold {all} {digits}", words.cells(cells))
            }
        }
    }

    /// "r1c1=3|5", "r1c12 has 5,9"
    pub fn notation(&self, words: &Words) -> String {
        let (cells, digits) = (words.packed(&self.cells()), words.digit_list(self.digits()));
        match self {
            Self::Is(..) => format!("{cells}={}", digits.replace(',', "|")),
            Self::Hold(..) => say!("{cells} has {digits}"),
            Self::Lack(..) => say!("{cells} lacks {}", digits.replace(',', "|")),
        }
    }
}

/// The shortest way to say which of its candidates a cell keeps.
fn described(kept: Digits, cell: Cell, words: &Words) -> String {
    let all = words.candidates(cell);
    let lost = all - kept;
    if kept.len() <= 2 && kept.len() <= lost.len() {
        return words.digits_or(kept);
    }
    let odd: Digits = all & words.puzzle.digit_set().symbols(|digit| digit % 2 == 1);
    match (kept.lowest(), kept.highest()) {
        _ if lost.len() == 1 => say!("not {}", words.digits(lost)),
        (Some(least), _) if lost.highest() < Some(least) => say!("at least {}", words.digit(least)),
        (_, Some(most)) if lost.lowest() > Some(most) => say!("at most {}", words.digit(most)),
        _ if kept == odd => "odd".to_owned(),
        _ if lost == odd => "even".to_owned(),
        _ if lost.len() < kept.len() => say!("not {}", words.digits_or(lost)),
        _ => words.digits_or(kept),
    }
}
