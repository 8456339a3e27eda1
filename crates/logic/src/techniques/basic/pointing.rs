//! A digit whose places in one house all see the same cells elsewhere.

use crate::techniques::prelude::*;

pub(crate) const POINTING: Technique = Technique {
    code: "PPR",
    name: "Pointing / Box-Line Reduction",
    band: Band::Easy,
    se: Some(2.6),
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "Where one house can hold a digit only in its overlap with another, the rest of the \
              other cannot hold it.",
    spot: "When a digit has two or three places in a box, check whether they line up; when it \
           has that few in a line, whether they share a box.",
    find,
    example: Example {
        grid: "31..7.692....6.1.3..91237.5.938.6.....2......8...4.......6.453.95.73.....31......",
        rules: "",
        struck: "",
        finds: "r89c6<>8",
    },
};

/// Digits are followed together only while the step rests on so few houses.
const MOST_HOUSES: usize = 8;

fn find(position: &Position) -> Option<Deduction> {
    let topology = position.topology;
    topology.houses.iter().enumerate().find_map(|(id, house)| {
        position.missing(id).iter().find_map(|digit| {
            let (spots, places) = (position.spots(digit), position.spots_in(id, digit));
            let targets = topology.seeing_from_outside(spots, house, &places);
            if targets.is_empty() || !places.has_several() {
                return None;
            }
            deduce(position, id, digit, targets)
        })
    })
}

/// One second house makes the plainest step. Other targets, if any, are left for the next.
///
/// In a variant, digits that nothing has told apart yet are followed together, like a letter.
fn deduce(
    position: &Position,
    house: HouseId,
    digit: Digit,
    targets: CellSet,
) -> Option<Deduction> {
    let places = position.spots_in(house, digit);
    let is_alike = |&other: &Digit| position.places(house, other) == position.places(house, digit);
    let alike: Digits = position.missing(house).iter().filter(is_alike).collect();
    if alike.len() > 1 && !position.setting.model.is_classic() {
        let lost = alike.iter().flat_map(|digit| {
            Vec::from_iter(Candidate::each(
                digit,
                &position.spots_seeing(digit, &places),
            ))
        });
        let lost: Vec<Candidate> = lost.collect();
        let digits: Digits = lost.iter().map(|lost| lost.digit).collect();
        let cells: CellSet = lost.iter().map(|lost| lost.cell).collect();
        let second = second_house(position, &places, |second| cells.is_subset(second));
        let together = Deduction::eliminating(lost, || Pointing {
            house,
            digits,
            second,
        });
        let together =
            together.filter(|step| digits.len() > 1 && position.houses_in(step) <= MOST_HOUSES);
        if together.is_some() {
            return together;
        }
    }
    let second = second_house(position, &places, |second| targets.intersects(second));
    let targets = match second {
        Some(second) => targets & &position.house(second).set,
        None => targets,
    };
    let digits = Digits::only(digit);
    Deduction::eliminating(Candidate::each(digit, &targets), || Pointing {
        house,
        digits,
        second,
    })
}

fn second_house(
    state: &State,
    places: &CellSet,
    suits: impl Fn(&CellSet) -> bool,
) -> Option<HouseId> {
    let memberships = state.topology.memberships(places.first()?);
    memberships
        .iter()
        .map(|membership| membership.house)
        .find(|&other| {
            let cells = &state.house(other).set;
            places.is_subset(cells) && suits(cells)
        })
}

struct Pointing {
    house: HouseId,
    /// They have the same places.
    digits: Digits,
    /// The house that holds the places and the targets. Without one, the targets see the places
    /// through several houses or rules.
    second: Option<HouseId>,
}

impl Pointing {
    fn places(&self, state: &State) -> CellSet {
        let first = self.digits.lowest();
        first
            .map(|digit| state.spots_in(self.house, digit))
            .unwrap_or_default()
    }
}

impl Finding for Pointing {
    fn premises(&self, state: &State) -> Option<Premises> {
        Some(Premises::places(state, self.house, self.digits))
    }

    fn again(&self, position: &Position, _: Refind) -> Option<Deduction> {
        self.digits.iter().find_map(|digit| {
            let places = position.spots_in(self.house, digit);
            let targets = position.spots_seeing(digit, &places);
            deduce(position, self.house, digit, targets)
        })
    }

    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let places: Vec<Cell> = self.places(state).iter().collect();
        pattern.add_house(self.house);
        if let Some(second) = self.second {
            pattern.add_house(second);
        }
        pattern.add_sights(&places, &deduction.targets());
        pattern.add_cells(places);
        pattern.add_digits(self.digits);
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let places = self.places(words);
        let (house, digit) = (words.house(self.house), words.digits(self.digits));
        let notation = say!("{digit} in {house} at {}", words.packed(&places));
        let (needy, cells) = (capitalised(house), words.somewhere(&places));
        let Some(second) = self.second.map(|second| words.house(second)) else {
            let targets = deduction.targets();
            let see = plural(targets.len(), "sees", "each see");
            let targets = words.cells(targets);
            return Prose {
                notation,
                because: say!("{targets} {see} every place for {digit} in {house}"),
                lesson: say!("{needy} needs its {digit} in {cells}, all in sight of {targets}."),
            };
        };
        Prose {
            notation,
            because: say!("every place for {digit} in {house} is also in {second}"),
            lesson: say!("{needy} needs its {digit} in {cells}, all in {second}."),
        }
    }
}
