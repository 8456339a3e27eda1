//! How the digits on the board rule out the rivals of a single.

use super::singles::Single;
use crate::lists::grouped;
use crate::techniques::prelude::*;

impl Single {
    /// The candidates that would rival it on an empty board, but for the `excused`.
    fn rivals(self, excused: &[Candidate], state: &State) -> Vec<Candidate> {
        let placed = self.placement();
        let mut rivals: Vec<Candidate> = match self {
            Self::LastCell(..) => Vec::new(),
            Self::Hidden(house, _) => {
                let cells = state.house(house).cells.iter().copied();
                let empty = cells.filter(|&cell| state.value(cell).is_none());
                Candidate::each(placed.digit, empty).collect()
            }
            Self::Naked(_) => Candidate::all_in(placed.cell, state.topology.all_digits()).collect(),
        };
        rivals.retain(|rival| *rival != placed && !excused.contains(rival));
        rivals
    }

    /// Placed digits, each with the rivals that it sees; and the rivals that none sees.
    fn blockers(
        self,
        excused: &[Candidate],
        state: &State,
    ) -> (Vec<(Candidate, Vec<Cell>)>, Vec<Candidate>) {
        let (topology, mut rivals, mut blockers) =
            (state.topology, self.rivals(excused, state), Vec::new());
        let on_board = |cell| Some(Candidate::new(cell, state.value(cell)?));
        let placed: Vec<Candidate> = topology.cells.iter().filter_map(on_board).collect();
        let blocks = |by: Candidate, rival: &Candidate| {
            by.digit == rival.digit && topology.sees_directly(by.cell, rival.cell)
        };
        loop {
            let worth = |by: &&Candidate| {
                let blocked = rivals.iter().filter(|rival| blocks(**by, rival));
                let plain = blocked
                    .clone()
                    .filter(|rival| topology.shared_house(by.cell, rival.cell).is_some());
                (blocked.count(), plain.count())
            };
            let Some(&best) = placed
                .iter()
                .max_by_key(worth)
                .filter(|best| worth(best).0 > 0)
            else {
                return (blockers, rivals);
            };
            let blocked = rivals.extract_if(.., |rival| blocks(best, rival));
            blockers.push((best, blocked.map(|rival| rival.cell).collect()));
        }
    }

    /// Adds the placed digits that rule out its rivals, but for the `excused`.
    pub fn draw_blockers(self, excused: &[Candidate], state: &State, pattern: &mut Pattern) {
        let (blockers, _) = self.blockers(excused, state);
        pattern.add_cells(blockers.iter().map(|(blocker, _)| blocker.cell));
    }

    /// Adds those that do so from outside the rival's houses, where a player would not look.
    pub(super) fn draw_unusual_blockers(self, state: &State, pattern: &mut Pattern) {
        for (blocker, cells) in self.blockers(&[], state).0 {
            let mut houses = cells
                .iter()
                .map(|&cell| state.topology.shared_house(blocker.cell, cell));
            pattern.add_cells(houses.any(|house| house.is_none()).then_some(blocker.cell));
        }
    }

    /// Sentences that rule out its rivals, but for the `excused`.
    pub fn clearing(self, excused: &[Candidate], words: &Words) -> Vec<String> {
        let (blockers, rest) = self.blockers(excused, words);
        let mut sentences: Vec<String> = match self {
            Self::Naked(placed) => seen_from(placed.cell, &blockers, words),
            _ => blockers
                .iter()
                .map(|(by, cells)| ruled_out(*by, cells, words))
                .collect(),
        };
        if !rest.is_empty() {
            sentences.push(say!("We have already removed {}.", words.losses(&rest)));
        }
        sentences
    }
}

/// "The 1 in r5c3 rules out r2c3, and r3c2 by the anti-knight rule."
fn ruled_out(blocker: Candidate, cells: &[Cell], words: &Words) -> String {
    let sight = |&cell: &Cell| (words.unusual_sight(blocker.cell, cell), cell);
    let mut groups = grouped(cells.iter().map(sight));
    groups.sort();
    let told = groups.into_iter().map(|(sight, cells)| match sight {
        Some(sight) => say!("{} by {sight}", words.cells(cells)),
        None => words.cells(cells),
    });
    let told = told.reduce(|before, last| say!("{before}, and {last}"));
    let (digit, cell) = (words.digit(blocker.digit), words.cell(blocker.cell));
    say!(
        "The {digit} in {cell} rules out {}.",
        told.unwrap_or_default()
    )
}

/// "Row 4 already has 1 and 2."
fn seen_from(cell: Cell, blockers: &[(Candidate, Vec<Cell>)], words: &Words) -> Vec<String> {
    let mut unsaid: Digits = blockers.iter().map(|(blocker, _)| blocker.digit).collect();
    let mut sentences = Vec::new();
    for membership in words.topology.memberships(cell) {
        let seen = unsaid - words.missing(membership.house);
        if !seen.is_empty() {
            let house = capitalised(words.house(membership.house));
            sentences.push(say!("{house} already has {}.", words.digits(seen)));
            unsaid -= seen;
        }
    }
    for (blocker, _) in blockers.iter().filter(|(by, _)| unsaid.contains(by.digit)) {
        let (digit, rule) = (
            words.digit(blocker.digit),
            words.separator(cell, blocker.cell),
        );
        sentences.push(say!(
            "It sees the {digit} in {} by {rule}.",
            words.cell(blocker.cell)
        ));
    }
    sentences
}
