//! Two sets of cells that hold the same digits, and what follows from that.

use crate::techniques::prelude::*;

#[derive(Clone)]
pub(super) struct Balance {
    /// Two groups of equally many houses.
    groups: [Vec<HouseId>; 2],
    /// What each group covers more often than the other.
    pub sides: [CellSet; 2],
}

impl Balance {
    /// `None` if nothing is left over, or some cell is left over twice.
    pub fn new(state: &State, groups: [Vec<HouseId>; 2]) -> Option<Self> {
        let mut surplus = vec![0_i8; state.topology.board.area()];
        for (group, sign) in groups.iter().zip([1, -1]) {
            for &cell in group.iter().flat_map(|&house| &state.house(house).cells) {
                surplus[cell] += sign;
            }
        }
        let cells = &state.topology.cells;
        let side = |sign| cells.iter().filter(|&cell| surplus[cell] == sign).collect();
        let sides: [CellSet; 2] = [side(1), side(-1)];
        let is_simple = surplus.iter().all(|count| count.abs() <= 1);
        (is_simple && !sides[0].is_empty()).then_some(Self { groups, sides })
    }

    pub fn house_count(&self) -> usize {
        self.groups[0].len()
    }

    /// Anything that counting one digit or all of them gives.
    pub fn deduce(&self, state: &State) -> Option<Deduction> {
        let ways = [Self::any_owed, Self::no_room, Self::filled_by_debts];
        let on_either_side = |way: &fn(&Self, &State, usize) -> Option<Deduction>| {
            way(self, state, 0).or_else(|| way(self, state, 1))
        };
        ways.iter().find_map(on_either_side)
    }

    fn placed(&self, state: &State, side: usize, digit: Digit) -> Vec<Cell> {
        let cells = self.sides[side].iter();
        cells
            .filter(|&cell| state.value(cell) == Some(digit))
            .collect()
    }

    /// How many more of the digit the other side has placed than this one.
    fn debt(&self, state: &State, side: usize, digit: Digit) -> isize {
        let lacking = |group: &[HouseId]| {
            let houses = group
                .iter()
                .filter(|&&house| state.missing(house).contains(digit));
            houses.count() as isize
        };
        lacking(&self.groups[side]) - lacking(&self.groups[1 - side])
    }

    fn spots(&self, state: &State, side: usize, digit: Digit) -> CellSet {
        &self.sides[side] & state.spots(digit)
    }

    fn open(&self, state: &State, side: usize) -> Vec<Cell> {
        let cells = self.sides[side].iter();
        cells.filter(|&cell| state.value(cell).is_none()).collect()
    }

    /// The other side cannot match one more of some digits on this one.
    fn no_room(&self, state: &State, side: usize) -> Option<Deduction> {
        let is_unmatched = |&digit: &Digit| {
            self.sides[side].intersects(state.spots(digit))
                && !self.sides[1 - side].intersects(state.spots(digit))
                && self.debt(state, side, digit) == 0
        };
        let digits: Digits = state
            .topology
            .all_digits()
            .iter()
            .filter(is_unmatched)
            .collect();
        let losses = self.losses(state, side, digits);
        Deduction::eliminating(losses, || self.argument(side, Count::NoRoom(digits)))
    }

    fn losses(
        &self,
        state: &State,
        side: usize,
        digits: Digits,
    ) -> impl Iterator<Item = Candidate> {
        let cells = self.sides[side].iter();
        cells.flat_map(move |cell| Candidate::all_in(cell, state.candidates(cell) & digits))
    }

    fn any_owed(&self, state: &State, side: usize) -> Option<Deduction> {
        let mut digits = state.topology.all_digits().iter();
        digits.find_map(|digit| self.owed(state, side, digit))
    }

    /// This side needs the digit somewhere.
    fn owed(&self, state: &State, side: usize, digit: Digit) -> Option<Deduction> {
        let debt = usize::try_from(self.debt(state, side, digit))
            .ok()
            .filter(|&debt| debt > 0)?;
        let spots = self.spots(state, side, digit);
        let argument = || self.argument(side, Count::Owed(digit));
        if spots.len() == debt {
            return Some(Deduction::placing(
                Candidate::new(spots.first()?, digit),
                argument(),
            ));
        }
        let targets = state.spots_seeing(digit, &spots);
        Deduction::eliminating(Candidate::each(digit, &targets), argument)
    }

    /// The digits that this side needs take up all its empty cells.
    pub fn filled_by_debts(&self, state: &State, side: usize) -> Option<Deduction> {
        let digits = state.topology.all_digits().iter();
        let owed: Digits = digits
            .filter(|&digit| self.debt(state, side, digit) > 0)
            .collect();
        let total: isize = owed.iter().map(|digit| self.debt(state, side, digit)).sum();
        let open = self.open(state, side);
        if total != open.len() as isize {
            return None;
        }
        let losses = self.losses(state, side, state.topology.all_digits() - owed);
        Deduction::eliminating(losses, || self.argument(side, Count::Filled(owed)))
    }

    fn argument(&self, side: usize, count: Count) -> Argument {
        Argument {
            balance: self.clone(),
            side,
            count,
        }
    }
}

struct Argument {
    balance: Balance,
    /// The side that the conclusion is about.
    side: usize,
    count: Count,
}

enum Count {
    NoRoom(Digits),
    Owed(Digit),
    Filled(Digits),
}

impl Argument {
    fn digits(&self) -> Digits {
        match self.count {
            Count::Owed(digit) => Digits::only(digit),
            Count::NoRoom(digits) | Count::Filled(digits) => digits,
        }
    }

    /// What the counting shows, with the conclusion's side as "the first".
    fn reckoning(&self, deduction: &Deduction, words: &Words) -> String {
        let (balance, side) = (&self.balance, self.side);
        let name = words.digits(self.digits());
        match self.count {
            Count::NoRoom(digits) => say!(
                "no empty cell of the second set can be {}, so no empty cell of the first can",
                words.digits_or(digits)
            ),
            Count::Owed(digit) => {
                let places = words.cells_or(&balance.spots(words, side, digit));
                let debt = number(balance.debt(words, side, digit).unsigned_abs());
                let seen = match deduction.placement {
                    Some(_) => String::new(),
                    None => say!(", in sight of {}", words.cells(deduction.targets())),
                };
                say!(
                    "the second set has {name} in {}, so the first needs {debt} more, which can \
                     go only in {places}{seen}",
                    words.cells(balance.placed(words, 1 - side, digit))
                )
            }
            Count::Filled(_) => say!(
                "to match the digits in the second set, the first needs {name}, and that takes \
                 up what is empty in it"
            ),
        }
    }
}

impl Finding for Argument {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        for (group, factor) in self.balance.groups.iter().zip([1, -1]) {
            for &house in group {
                pattern.add_house_total(house, factor);
            }
        }
        if let Count::Owed(digit) = self.count {
            let spots: Vec<Cell> = self.balance.spots(state, self.side, digit).iter().collect();
            pattern.add_sights(&spots, &deduction.targets());
        }
        pattern.add_cells(self.balance.sides.iter().flatten());
        pattern.add_digits(self.digits());
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let order = [self.side, 1 - self.side];
        let [own, other] =
            order.map(|side| words.houses(self.balance.groups[side].iter().copied()));
        let [first, second] = order.map(|side| words.packed(&self.balance.sides[side]));
        let reckoning = self.reckoning(deduction, words);
        Prose {
            notation: format!("{first} = {second}"),
            because: say!("the sets {first} and {second} hold the same digits, and {reckoning}"),
            lesson: say!(
                "Every digit occurs as often in {own} as in {other}. Cancel the cells that are \
                 in both, once for each time that they are, and what is left of each, {first} and \
                 {second}, still holds the same digits. Now {reckoning}."
            ),
        }
    }
}
