//! Two cells with the same two candidates, which a box between them keeps from being alike.

use crate::techniques::prelude::*;

pub(crate) const CHUTE_REMOTE_PAIRS: Technique = Technique {
    code: "CRP",
    name: "Chute Remote Pairs",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: always,
    summary: "Two cells in one band of boxes have the same two candidates. They cannot both be \
              one of these, or the third box would have no place for it.",
    spot: "For two like pairs in one band or stack, check which of their digits is absent \
           from the cells of the third box that neither sees.",
    find,
    example: Example {
        grid: "...9736.4769418253.4.6527...18.463...7.8.15466.4.3.1..436...8..287164935195387462",
        rules: "",
        struck: "",
        finds: "r4c4,r6c2<>5",
    },
};

fn find(position: &Position) -> Option<Deduction> {
    let is_pair = |&cell: &Cell| position.candidates(cell).len() == 2;
    let pairs: Vec<Cell> = position.empty_cells().filter(is_pair).collect();
    pairs.iter().enumerate().find_map(|(index, &first)| {
        let digits = position.candidates(first);
        let is_twin = |&&other: &&Cell| {
            position.candidates(other) == digits && !position.topology.sees(first, other)
        };
        let mut twins = pairs[index + 1..].iter().filter(is_twin);
        twins.find_map(|&second| {
            let mut digits = digits.iter();
            digits.find_map(|digit| deduce(position, [first, second], digit))
        })
    })
}

fn deduce(state: &State, cells: [Cell; 2], digit: Digit) -> Option<Deduction> {
    let targets = state.spots_seeing(digit, cells);
    if targets.is_empty() {
        return None;
    }
    let other = state.candidates(cells[0]).without(digit).single()?;
    let lines_of = |cell| {
        let houses = state
            .topology
            .memberships(cell)
            .iter()
            .map(|membership| membership.house);
        houses.filter(|&house| state.house(house).is_line())
    };
    let pairs =
        lines_of(cells[0]).flat_map(|first| lines_of(cells[1]).map(move |second| [first, second]));
    let mut parallel =
        pairs.filter(|&[first, second]| state.house(first).kind == state.house(second).kind);
    let (lines, third_box) =
        parallel.find_map(|lines| Some((lines, box_within(state, cells, lines, other)?)))?;
    Deduction::eliminating(Candidate::each(digit, &targets), || ChutePair {
        cells,
        lines,
        third_box,
        digit,
        other,
    })
}

/// A box apart from both cells that can hold `digit` only on their two lines.
fn box_within(
    state: &State,
    cells: [Cell; 2],
    lines: [HouseId; 2],
    digit: Digit,
) -> Option<HouseId> {
    let on_lines = &state.house(lines[0]).set | &state.house(lines[1]).set;
    state.house_ids().find(|&id| {
        let house = state.house(id);
        house.kind == HouseKind::Box
            && state.places(id, digit) != 0
            && !cells.iter().any(|&cell| house.set.contains(cell))
            && state.spots_in(id, digit).is_subset(&on_lines)
    })
}

struct ChutePair {
    cells: [Cell; 2],
    lines: [HouseId; 2],
    third_box: HouseId,
    /// What one of the cells must be.
    digit: Digit,
    /// What they cannot both be.
    other: Digit,
}

impl Finding for ChutePair {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        for house in [self.third_box, self.lines[0], self.lines[1]] {
            pattern.add_house(house);
        }
        pattern.add_sights(&self.cells, &deduction.targets());
        pattern.add_cells(self.cells);
        pattern.add_cells(&state.spots_in(self.third_box, self.other));
        pattern.add_digits([self.digit, self.other]);
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let (digit, other) = (words.digit(self.digit), words.digit(self.other));
        let (cells, third_box) = (words.cells(self.cells), words.house(self.third_box));
        let targets = deduction.targets();
        let sees = plural(targets.len(), "sees", "see");
        let targets = words.cells(targets);
        Prose {
            notation: say!(
                "{} in {}, {other} in {third_box}",
                words.digit_list(words.candidates(self.cells[0])),
                words.packed(self.cells)
            ),
            because: say!(
                "{cells} cannot both be {other} without leaving {third_box} no place for it, so \
                 one of them is {digit}"
            ),
            lesson: say!(
                "In {third_box}, {other} fits only {}, all within {}. If {} were both {other}, \
                 they would take the {other} of both those lines and leave the box none. So at \
                 least one of them is {digit}, and {targets} {sees} both.",
                words.cells_or(&words.spots_in(self.third_box, self.other)),
                words.houses(self.lines),
                words.all_marked(self.cells)
            ),
        }
    }
}
