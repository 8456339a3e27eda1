//! Candidates that lie in no complete layout of their digit.

use crate::techniques::prelude::*;

pub(crate) const PATTERN_OVERLAY: Technique = Technique {
    code: "POM",
    name: "Pattern Overlay",
    band: Band::Extreme,
    se: None,
    special_case_of: &[TechniqueId::TrialAndError],
    nature: Nature::Trial,
    applies: always,
    summary: "A candidate goes if it lies in no complete layout of its digit.",
    spot: "Take a digit with few candidates left, list every way to put it once in each house, and \
           see which cells none of them uses.",
    find,
    example: Example {
        grid: "271.658..493178652856.321.75.83.476.967581324..47.65.86.98472.5745213986.8265947.",
        rules: "",
        struck: "",
        finds: "r47c2,r6c18,r9c9<>1",
    },
};

/// Placements tried for one candidate, and for the whole board, before giving up.
const MOST_TRIES_EACH: usize = 500;
const MOST_TRIES: usize = 20_000;

fn find(position: &Position) -> Option<Deduction> {
    let mut digits: Vec<Digit> = position.topology.all_digits().iter().collect();
    digits.sort_by_key(|&digit| position.spots(digit).len());
    let mut tries_left = MOST_TRIES;
    digits.into_iter().find_map(|digit| {
        let mut in_a_layout = CellSet::new();
        let mut unused = Vec::new();
        for cell in position.spots(digit) {
            if tries_left == 0 || position.is_out_of_time() {
                break;
            }
            if in_a_layout.contains(cell) {
                continue;
            }
            let mut overlay = Overlay::through(position, Candidate::new(cell, digit));
            match overlay.complete() {
                Ending::Layout => in_a_layout.extend(overlay.placed),
                Ending::DeadEnd => unused.push(cell),
                Ending::GaveUp => {}
            }
            tries_left = tries_left.saturating_sub(overlay.tries);
        }
        let eliminations: Vec<Candidate> = Candidate::each(digit, unused).collect();
        Deduction::eliminating(eliminations.iter().copied(), || {
            let cases = eliminations.iter();
            let cases = cases.map(|&lost| Overlay::refuting(position, lost).dead_ends.len());
            NoLayout {
                digit,
                cases: cases.sum(),
            }
        })
    })
}

#[derive(PartialEq, Eq)]
enum Ending {
    Layout,
    DeadEnd,
    GaveUp,
}

/// A search for a layout of one digit, always in the house with the fewest places.
struct Overlay<'a> {
    state: &'a State<'a>,
    digit: Digit,
    placed: Vec<Cell>,
    free: CellSet,
    /// The houses that do not have the digit yet.
    lacking: Vec<HouseId>,
    tries: usize,
    /// Each house that was filled or found blocked, with the cells placed by then.
    visits: Vec<(HouseId, Vec<Cell>)>,
    /// Indices into `visits`.
    dead_ends: Vec<usize>,
}

impl<'a> Overlay<'a> {
    fn through(state: &'a State<'a>, Candidate { cell, digit }: Candidate) -> Self {
        let lacks = |&house: &HouseId| state.missing(house).contains(digit);
        let mut overlay = Self {
            state,
            digit,
            placed: Vec::new(),
            free: state.spots(digit).clone(),
            lacking: state.house_ids().filter(lacks).collect(),
            tries: 0,
            visits: Vec::new(),
            dead_ends: Vec::new(),
        };
        overlay.place(cell);
        overlay
    }

    /// The finished search for a candidate that is in no layout.
    fn refuting(state: &'a State<'a>, candidate: Candidate) -> Self {
        let mut overlay = Self::through(state, candidate);
        overlay.complete();
        overlay
    }

    fn place(&mut self, cell: Cell) {
        let state = self.state;
        self.tries += 1;
        self.placed.push(cell);
        self.free -= state.topology.peers(cell);
        (self.lacking).retain(|&house| !state.house(house).set.contains(cell));
    }

    fn places(&self, house: HouseId) -> CellSet {
        &self.free & &self.state.house(house).set
    }

    fn complete(&mut self) -> Ending {
        let lacking = self.lacking.iter().copied();
        let Some(house) = lacking.min_by_key(|&house| self.places(house).len()) else {
            return Ending::Layout;
        };
        if self.tries >= MOST_TRIES_EACH {
            return Ending::GaveUp;
        }
        let places = self.places(house);
        if places.is_empty() {
            self.dead_ends.push(self.visits.len());
        }
        self.visits.push((house, self.placed.clone()));
        for cell in &places {
            let before = (self.free.clone(), self.lacking.clone());
            self.place(cell);
            let ending = self.complete();
            if ending != Ending::DeadEnd {
                return ending;
            }
            self.placed.pop();
            (self.free, self.lacking) = before;
        }
        Ending::DeadEnd
    }

    fn draw(&self, pattern: &mut Pattern) {
        for (house, _) in &self.visits {
            pattern.add_house(*house);
        }
        for (house, placed) in &self.visits {
            for place in &self.state.spots_in(*house, self.digit) {
                pattern.add_cells([place]);
                let mut placed = placed.iter();
                if let Some(&seen) = placed.find(|&&cell| self.state.topology.sees(cell, place)) {
                    pattern.add_sight(seen, place);
                }
            }
        }
    }

    fn tell(&self, words: &Words) -> String {
        /// More dead ends than this are counted, not listed.
        const MOST_LISTED: usize = 4;
        let (digit, start) = (words.digit(self.digit), words.cell(self.placed[0]));
        let dead_ends = self.dead_ends.iter().map(|&visit| &self.visits[visit]);
        if let [(house, _)] = self.visits[..] {
            return say!(
                "{start} sees every place for {digit} in {}.",
                words.house(house)
            );
        }
        let filled = self.visits.iter().enumerate();
        let filled = filled.filter(|(visit, _)| !self.dead_ends.contains(visit));
        let filled = words.houses(filled.map(|(_, (house, _))| *house));
        let opening = say!("With {digit} in {start}, go on through {filled}");
        if self.dead_ends.len() > MOST_LISTED {
            let blocked = words.houses(dead_ends.map(|(house, _)| *house));
            let ways = number(self.dead_ends.len());
            return say!(
                "{opening}: each of the {ways} ways leaves it no place in one of {blocked}."
            );
        }
        let ways = dead_ends.map(|(house, placed)| {
            let cells = words.cells(placed[1..].iter().copied());
            say!(
                "adding {cells} leaves it no place in {}",
                words.house(*house)
            )
        });
        let ways: Vec<String> = ways.collect();
        say!("{opening}: {}; there is no other way.", ways.join("; "))
    }
}

struct NoLayout {
    digit: Digit,
    cases: usize,
}

impl Finding for NoLayout {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_digits([self.digit]);
        pattern.add_cells(deduction.targets());
        for &lost in &deduction.eliminations {
            Overlay::refuting(state, lost).draw(pattern);
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let (digit, targets) = (words.digit(self.digit), deduction.targets());
        let mut lost = deduction.eliminations.clone();
        lost.sort_by_key(|lost| words.setting.orientation.cell(lost.cell));
        let attempts = lost
            .iter()
            .map(|&lost| Overlay::refuting(words, lost).tell(words));
        Prose {
            notation: say!(
                "no layout of {digit} through {}",
                words.packed(targets.clone())
            ),
            because: say!(
                "no way to put {digit} once in every house uses {}",
                words.cells_or(targets)
            ),
            lesson: say!(
                "Every house needs exactly one {digit}. {}",
                attempts.collect::<Vec<_>>().join(" ")
            ),
        }
    }

    fn cases(&self) -> usize {
        self.cases
    }
}
