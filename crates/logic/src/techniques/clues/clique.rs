//! Cells that all see each other without sharing a house, and have just as many digits.

use super::is_variant;
use super::wording::them;
use crate::bounds::small_puzzles::LARGEST_CLIQUE;
use crate::techniques::prelude::*;

pub(crate) const CLIQUE_HOUSE: Technique = Technique {
    code: "CLI",
    name: "Clique house (all-different cells)",
    band: Band::VeryHard,
    se: None,
    special_case_of: &[],
    nature: Nature::Pattern,
    applies: is_variant,
    summary: "Up to six cells that all see each other and have as many digits between them hold \
              each of those digits, as a house would.",
    spot: "Where a cage, a diagonal or a knight's move joins cells of different houses, look for \
           a few of them limited to the same digits.",
    find,
    example: Example {
        grid: "...... ...... ...... ...... ...... ......",
        rules: r#"{"type": "relation", "op": "different", "pairs": [["r1c1", "r3c4"], ["r1c2", "r3c4"]]}"#,
        struck: "r1c1#1456 r1c2#3456 r1c4#1256 r3c4#2356",
        finds: "r1c356<>2,3, r2c123<>2, r2456c4<>4, r3c2<>1",
    },
};

/// The search gives up after looking at so many sets of cells.
const MOST_TRIED: usize = 30_000;

fn find(position: &Position) -> Option<Deduction> {
    let mut search = CliqueSearch {
        state: position,
        cells: Vec::new(),
        tried: 0,
        best: None,
    };
    let is_small = |&cell: &Cell| (2..=LARGEST_CLIQUE).contains(&position.candidates(cell).len());
    search.extend(
        position.empty_cells().filter(is_small).collect(),
        Digits::NONE,
    );
    let (cells, lost) = search.best?;
    Deduction::eliminating(lost, || Clique(cells))
}

struct CliqueSearch<'a> {
    state: &'a State<'a>,
    cells: Vec<Cell>,
    tried: usize,
    /// The smallest clique so far that eliminates something, and what.
    best: Option<(Vec<Cell>, Vec<Candidate>)>,
}

impl CliqueSearch<'_> {
    fn largest_wanted(&self) -> usize {
        self.best
            .as_ref()
            .map_or(LARGEST_CLIQUE, |(cells, _)| cells.len() - 1)
    }

    /// Each of `eligible` sees all the cells so far, whose candidates are `digits`.
    fn extend(&mut self, mut eligible: CellSet, digits: Digits) {
        if self.lie_in_one_house(&eligible) {
            return;
        }
        while let Some(cell) = eligible.first().filter(|_| self.tried < MOST_TRIED) {
            eligible.remove(cell);
            let digits = digits | self.state.candidates(cell);
            if digits.len() > self.largest_wanted() {
                continue;
            }
            self.tried += 1;
            self.cells.push(cell);
            let onward = &eligible & self.state.topology.peers(cell);
            if digits.len() == self.cells.len() {
                self.weigh(digits);
            } else if self.cells.len() + onward.len() >= digits.len() {
                self.extend(onward, digits);
            }
            self.cells.pop();
        }
    }

    /// Whether one house holds the cells so far and all of `more`.
    fn lie_in_one_house(&self, more: &CellSet) -> bool {
        let memberships = self
            .cells
            .first()
            .map(|&cell| self.state.topology.memberships(cell));
        memberships.unwrap_or_default().iter().any(|membership| {
            let house = &self.state.house(membership.house).set;
            more.is_subset(house) && self.cells.iter().all(|&cell| house.contains(cell))
        })
    }

    fn weigh(&mut self, digits: Digits) {
        if self.lie_in_one_house(&CellSet::new()) {
            return;
        }
        let mut lost = Vec::new();
        for digit in digits {
            let places = places(self.state, &self.cells, digit);
            lost.extend(Candidate::each(
                digit,
                &self.state.spots_seeing(digit, places.iter().copied()),
            ));
            if let [only] = places[..] {
                lost.extend(super::all_but(self.state, only, Digits::only(digit)));
            }
        }
        if !lost.is_empty() {
            self.best = Some((self.cells.clone(), lost));
        }
    }
}

fn places(state: &State, cells: &[Cell], digit: Digit) -> Vec<Cell> {
    let cells = cells.iter().copied();
    cells
        .filter(|&cell| state.candidates(cell).contains(digit))
        .collect()
}

struct Clique(Vec<Cell>);

impl Clique {
    fn digits(&self, state: &State) -> Digits {
        self.0.iter().map(|&cell| state.candidates(cell)).collect()
    }
}

impl Finding for Clique {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_cells(self.0.iter().copied());
        pattern.add_digits(self.digits(state));
        pattern.add_sights(&self.0, &self.0);
        for lost in deduction
            .eliminations
            .iter()
            .filter(|lost| !self.0.contains(&lost.cell))
        {
            pattern.add_sights(&places(state, &self.0, lost.digit), &[lost.cell]);
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let cells = || self.0.iter().copied();
        let digits = self.digits(words);
        let mut separators: Vec<String> = Vec::new();
        for (index, cell) in cells().enumerate() {
            for why in cells()
                .skip(index + 1)
                .map(|other| words.separator(cell, other))
            {
                if !separators.contains(&why) {
                    separators.push(why);
                }
            }
        }
        let mut lesson = say!(
            "{} all differ, because of {}. They have just {} digits between them, so each of {} is \
             in one of them.",
            words.all_marked(cells()),
            join_and(separators),
            number(digits.len()),
            words.digits(digits)
        );
        for digit in digits {
            let places = places(words, &self.0, digit);
            let seeing = words.spots_seeing(digit, places.iter().copied());
            if let [only] = places[..] {
                lesson += &say!(" The {digit} can only be in {}.", words.cell(only));
            } else if !seeing.is_empty() {
                let verb = plural(seeing.len(), "sees", "each see");
                let (places, seeing) = (words.cells_or(places), words.cells(&seeing));
                lesson += &say!(" The {digit} is in {places}, and {seeing} {verb} all of those.");
            }
        }
        Prose {
            notation: say!("{} in {}", words.digit_list(digits), words.packed(cells())),
            because: say!(
                "{} all see each other and so hold {}, which leaves no room for {}",
                words.cells(cells()),
                words.digits(digits),
                them(deduction)
            ),
            lesson,
        }
    }
}
