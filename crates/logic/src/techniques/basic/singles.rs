//! A digit with one place, or a cell with one digit.

use crate::id::TechniqueSet;
use crate::solver::Step;
use crate::techniques::prelude::*;

pub(crate) const FULL_HOUSE: Technique = Technique {
    code: "FHS",
    name: "Full House",
    band: Band::VeryEasy,
    se: Some(1.0),
    special_case_of: &[TechniqueId::NakedSingle, TechniqueId::HiddenSingle],
    nature: Nature::Single,
    applies: always,
    summary: "The one empty cell of a house gets the one digit that the house lacks.",
    spot: "Look for a row, column or box with a single gap.",
    find: full_house,
    example: Example {
        grid: ".68.3.....3.6...8..198..2...72.96.5...6..8...3.....9..6.35.47....19634.....2716..",
        rules: "",
        struck: "",
        finds: "r7c5=8",
    },
};

pub(crate) const HIDDEN_SINGLE: Technique = Technique {
    code: "HSI",
    name: "Hidden Single",
    band: Band::VeryEasy,
    se: Some(1.2),
    special_case_of: &[],
    nature: Nature::Single,
    applies: always,
    summary: "A house has just one cell left that can take some digit.",
    spot: "Pick a digit, rule out the cells that its copies on the board see, and look for a \
           house with one cell left.",
    find: hidden_single,
    example: Example {
        grid: "..8.3...........8..19...2...72.9..5...6..8...3.....9..6..5.47....19..4.....2.1...",
        rules: "",
        struck: "",
        finds: "r8c6=3",
    },
};

pub(crate) const NAKED_SINGLE: Technique = Technique {
    code: "NSI",
    name: "Naked Single",
    band: Band::Easy,
    se: Some(2.3),
    special_case_of: &[],
    nature: Nature::Single,
    applies: always,
    summary: "Every digit but one is ruled out of a cell.",
    spot: "Pick a cell where well-filled houses cross, and count off the digits that it sees.",
    find: naked_single,
    example: Example {
        grid: "..8.3...........8..198..2...72.9..5...6..8...3.....9..6..5.47....19.34.....2.1...",
        rules: "",
        struck: "",
        finds: "r4c6=6",
    },
};

fn full_house(position: &Position) -> Option<Deduction> {
    position.house_ids().find_map(|house| {
        let digit = position.missing(house).single()?;
        let placed = only_place(position, house, digit)?;
        Some(Deduction::placing(placed, Single::LastCell(house, placed)))
    })
}

fn hidden_single(position: &Position) -> Option<Deduction> {
    let (house, digit) = position.first_hidden_single()?;
    let placed = only_place(position, house, digit)?;
    Some(Deduction::placing(placed, Single::Hidden(house, placed)))
}

fn naked_single(position: &Position) -> Option<Deduction> {
    position.topology.cells.iter().find_map(|cell| {
        let placed = Candidate::new(cell, position.candidates(cell).single()?);
        Some(Deduction::placing(placed, Single::Naked(placed)))
    })
}

/// The plainest of the allowed singles that gives this digit.
pub(crate) fn plain_single(
    state: &State,
    placed: Candidate,
    allowed: TechniqueSet,
) -> Option<Step> {
    let memberships = state.topology.memberships(placed.cell).iter();
    let houses = memberships.map(|membership| membership.house);
    let mut houses = houses.filter(|&house| state.places(house, placed.digit).is_power_of_two());
    let full = houses
        .clone()
        .find(|&house| state.missing(house).len() == 1);
    let is_naked = state.candidates(placed.cell).len() == 1;
    let singles = [
        (
            TechniqueId::FullHouse,
            full.map(|house| Single::LastCell(house, placed)),
        ),
        (
            TechniqueId::HiddenSingle,
            houses.next().map(|house| Single::Hidden(house, placed)),
        ),
        (
            TechniqueId::NakedSingle,
            is_naked.then_some(Single::Naked(placed)),
        ),
    ];
    singles.into_iter().find_map(|(technique, single)| {
        let single = single.filter(|_| allowed.contains(technique))?;
        Some(Step {
            technique,
            deduction: Deduction::placing(placed, single),
        })
    })
}

fn only_place(state: &State, house: HouseId, digit: Digit) -> Option<Candidate> {
    let places = state.places(house, digit);
    if !places.is_power_of_two() {
        return None;
    }
    let cell = state.cells_at(house, places).next()?;
    Some(Candidate::new(cell, digit))
}

#[derive(Clone, Copy)]
pub(crate) enum Single {
    LastCell(HouseId, Candidate),
    Hidden(HouseId, Candidate),
    Naked(Candidate),
}

impl Single {
    /// A single that appears once `eliminations` are made, a hidden one if there is one.
    pub fn after(state: &State, eliminations: &[Candidate]) -> Option<Self> {
        let stays = |candidate: &Candidate| !eliminations.contains(candidate);
        let hidden = eliminations.iter().find_map(|lost| {
            state
                .topology
                .memberships(lost.cell)
                .iter()
                .find_map(|membership| {
                    let cells = state
                        .cells_at(membership.house, state.places(membership.house, lost.digit));
                    let placed = sole(Candidate::each(lost.digit, cells).filter(stays))?;
                    Some(Self::Hidden(membership.house, placed))
                })
        });
        hidden.or_else(|| {
            eliminations.iter().find_map(|lost| {
                let digits = state.candidates(lost.cell).iter();
                let left = digits.map(|digit| Candidate::new(lost.cell, digit));
                sole(left.filter(stays)).map(Self::Naked)
            })
        })
    }

    pub fn placement(self) -> Candidate {
        match self {
            Self::LastCell(_, placed) | Self::Hidden(_, placed) | Self::Naked(placed) => placed,
        }
    }

    /// Whether the single needs this candidate to be gone.
    pub fn needs(self, state: &State, lost: Candidate) -> bool {
        match self {
            Self::LastCell(..) => false,
            Self::Hidden(house, placed) => {
                lost.digit == placed.digit && state.house(house).set.contains(lost.cell)
            }
            Self::Naked(placed) => lost.cell == placed.cell,
        }
    }

    /// "r3c7 as the only place for 4 in box 3", to follow "leaves".
    pub fn what_is_left(self, words: &Words) -> String {
        let placed = self.placement();
        let (cell, digit) = (words.cell(placed.cell), words.digit(placed.digit));
        match self {
            Self::LastCell(house, _) | Self::Hidden(house, _) => {
                let house = words.house(house);
                say!("{cell} as the only place for {digit} in {house}")
            }
            Self::Naked(_) => say!("{digit} as the only digit for {cell}"),
        }
    }
}

fn sole<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    let first = items.next()?;
    items.next().is_none().then_some(first)
}

impl Finding for Single {
    fn premises(&self, state: &State) -> Option<Premises> {
        Some(match *self {
            Self::LastCell(house, _) => Premises::cells(&state.house(house).set),
            Self::Hidden(house, placed) => {
                Premises::places(state, house, Digits::only(placed.digit))
            }
            Self::Naked(placed) => Premises::cells([placed.cell]),
        })
    }

    /// It would have been taken as a [`plain_single`].
    fn again(&self, _: &Position, _: Refind) -> Option<Deduction> {
        None
    }

    fn draw(&self, _: &Deduction, state: &State, pattern: &mut Pattern) {
        let placed = self.placement();
        pattern.add_cells([placed.cell]);
        pattern.add_digits([placed.digit]);
        if let Self::LastCell(house, _) | Self::Hidden(house, _) = *self {
            pattern.add_house(house);
        }
        if !pattern.model.constraints.is_empty() {
            self.draw_unusual_blockers(state, pattern);
        }
    }

    fn explain(&self, _: &Deduction, words: &Words) -> Prose {
        match *self {
            Self::LastCell(house, placed) => explain_last_cell(words, house, placed),
            Self::Hidden(house, placed) => explain_hidden(words, house, placed),
            Self::Naked(placed) => explain_naked(words, placed),
        }
    }
}

fn explain_last_cell(words: &Words, house: HouseId, placed: Candidate) -> Prose {
    let (house, digit) = (words.house(house), words.digit(placed.digit));
    Prose {
        notation: say!("{digit} in {house}"),
        because: say!("it is the last empty cell of {house}"),
        lesson: say!(
            "Every other cell of {house} is filled, and {digit} is the one digit that it lacks."
        ),
    }
}

fn explain_hidden(words: &Words, house: HouseId, placed: Candidate) -> Prose {
    let (name, digit) = (words.house(house), words.digit(placed.digit));
    let mut lesson = vec![say!("{} needs its {digit}.", capitalised(name))];
    lesson.extend(Single::Hidden(house, placed).clearing(&[], words));
    lesson.push(say!("That leaves only {}.", words.cell(placed.cell)));
    Prose {
        notation: say!("{digit} in {name}"),
        because: say!("it is the only place for {digit} in {name}"),
        lesson: lesson.join(" "),
    }
}

fn explain_naked(words: &Words, placed: Candidate) -> Prose {
    let (cell, digit) = (words.cell(placed.cell), words.digit(placed.digit));
    let mut lesson = Single::Naked(placed).clearing(&[], words);
    lesson.push(say!("That leaves only {digit} for {cell}."));
    Prose {
        notation: words.marked(placed.cell),
        because: say!("it is the only candidate left in that cell"),
        lesson: lesson.join(" "),
    }
}
