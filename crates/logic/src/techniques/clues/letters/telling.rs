//! Letters as a picture and in words.

use super::grid::{Cause, Letter, Move, Moves, Record};
use super::results::Ground;
use crate::prose::ClueNames;
use crate::techniques::prelude::*;

pub(super) struct Lettering {
    pub record: Record,
    pub grounds: Vec<Ground>,
    /// The moves that the step needs.
    pub shown: Moves,
}

impl Lettering {
    fn moves(&self) -> impl Iterator<Item = &Move> + Clone {
        let moves = self.record.moves.iter().enumerate();
        moves.filter_map(|(index, made)| (self.shown >> index & 1 != 0).then_some(made))
    }

    fn digits(&self, state: &State, letter: Letter) -> Digits {
        state.candidates(self.record.firsts[letter])
    }

    /// The letters that the step speaks of, in order.
    fn letters(&self, model: &Model) -> Vec<Letter> {
        let mut cells = Vec::new();
        let mut letters: Vec<Letter> = self.moves().map(|made| made.letter).collect();
        for made in self.moves() {
            if let Cause::SamePartner([known, _]) | Cause::OtherPartner([known, _]) = &made.cause {
                cells.push(known.from);
            }
        }
        for ground in &self.grounds {
            match ground {
                Ground::Equal(known) => letters.push(known.letter),
                Ground::NoPlace(letter, ..) | Ground::Breaks(letter, _) => letters.push(*letter),
                Ground::NoLetter(..) => {}
                Ground::Clues(clues) => {
                    cells.extend(
                        clues
                            .iter()
                            .flat_map(|&index| &model.constraints[index].cells),
                    );
                }
            }
        }
        letters.extend(
            cells
                .iter()
                .filter_map(|&cell| Some(self.record.letter_of(cell)?.letter)),
        );
        letters.sort_unstable();
        letters.dedup();
        letters
    }

    /// Adds what makes a cell with a letter the twin of the cell that got it.
    fn draw_lettered(&self, cell: Cell, pattern: &mut Pattern) {
        if let Some(known) = self.record.letter_of(cell) {
            pattern.add_twins(known.origin, cell);
        }
    }

    /// Adds why the cell is not the letter, given the moves.
    fn draw_barred(&self, letter: Letter, cell: Cell, state: &State, pattern: &mut Pattern) {
        let first = self.record.firsts[letter];
        if !state.options(cell).intersects(state.options(first)) {
            return;
        }
        if state.topology.sees(first, cell) {
            return pattern.add_sight(first, cell);
        }
        match self.record.barring(letter, cell).map(|made| &made.cause) {
            Some(Cause::Points(_, places)) => pattern.add_sights(places, &[cell]),
            Some(cause) => pattern.add_sights(cause.placed().as_slice(), &[cell]),
            None => self.draw_lettered(cell, pattern),
        }
    }

    fn draw_move(&self, made: &Move, state: &State, pattern: &mut Pattern) {
        let mut confine = |house: HouseId, places: &[Cell]| {
            pattern.add_cells(places.iter().copied());
            for &cell in state
                .house(house)
                .cells
                .iter()
                .filter(|cell| !places.contains(cell))
            {
                self.draw_barred(made.letter, cell, state, pattern);
            }
        };
        match &made.cause {
            Cause::OnlyPlace(house, cell) => confine(*house, &[*cell]),
            Cause::Points(house, places) => confine(*house, places),
            Cause::OnlyLetter(cell) => {
                pattern.add_cells([*cell]);
                for other in (0..self.record.firsts.len()).filter(|&other| other != made.letter) {
                    self.draw_barred(other, *cell, state, pattern);
                }
            }
            Cause::SamePartner(ties) | Cause::OtherPartner(ties) => {
                for tie in ties {
                    tie.draw(state, pattern);
                    self.draw_lettered(tie.from, pattern);
                }
                self.draw_lettered(ties[0].to, pattern);
            }
        }
    }

    fn draw_ground(&self, ground: &Ground, state: &State, pattern: &mut Pattern) {
        let Record {
            firsts, lettered, ..
        } = &self.record;
        match ground {
            Ground::Equal(known) => self.draw_lettered(known.cell, pattern),
            Ground::NoPlace(letter, house, gone) => {
                pattern.add_house(*house);
                let cells = state.house(*house).cells.iter();
                for &cell in cells.filter(|&&cell| state.options(cell).intersects(*gone)) {
                    self.draw_barred(*letter, cell, state, pattern);
                }
            }
            Ground::NoLetter(cell, gone) => {
                let letters = 0..firsts.len();
                for letter in letters.filter(|&letter| self.digits(state, letter).intersects(*gone))
                {
                    self.draw_barred(letter, *cell, state, pattern);
                }
            }
            Ground::Breaks(_, failures) => {
                for known in lettered
                    .iter()
                    .filter(|known| known.rests_on & !self.shown == 0)
                {
                    self.draw_lettered(known.cell, pattern);
                }
                failures
                    .iter()
                    .for_each(|failure| failure.draw(state, pattern));
            }
            Ground::Clues(clues) => {
                for &index in clues {
                    let constraint = &pattern.model.constraints[index];
                    pattern.add_rule(constraint.rule);
                    pattern.add_cells(constraint.cells.iter().copied());
                    constraint
                        .cells
                        .iter()
                        .for_each(|&cell| self.draw_lettered(cell, pattern));
                }
            }
        }
    }

    fn told(&self, made: &Move, words: &Words, name: &impl Fn(Letter) -> char) -> String {
        let letter = name(made.letter);
        match &made.cause {
            Cause::OnlyPlace(house, cell) => {
                say!(
                    "In {}, {letter} can only be {}.",
                    words.house(*house),
                    words.cell(*cell)
                )
            }
            Cause::Points(house, places) => {
                let places = words.somewhere(places.iter().copied());
                say!("In {}, {letter} lies in {places}.", words.house(*house))
            }
            Cause::OnlyLetter(cell) => {
                say!("{} can be no letter but {letter}.", words.cell(*cell))
            }
            Cause::SamePartner([known, tie]) | Cause::OtherPartner([known, tie]) => {
                let from = self
                    .record
                    .letter_of(known.from)
                    .map_or(letter, |from| name(from.letter));
                let verb = if made.cause.placed().is_some() {
                    "is"
                } else {
                    "is not"
                };
                say!(
                    "{} joins {from} and {letter}, so by {}, {} {verb} {letter}.",
                    capitalised(&known.name(words)),
                    tie.name(words),
                    words.cell(tie.to)
                )
            }
        }
    }

    /// The last sentences of the lesson, and the same in a clause.
    fn result(
        &self,
        ground: &Ground,
        deduction: &Deduction,
        words: &Words,
        name: &impl Fn(Letter) -> char,
    ) -> [String; 2] {
        let first = |letter: Letter| self.record.firsts[letter];
        match ground {
            Ground::Equal(known) => {
                let cells = [first(known.letter), known.cell];
                let common = words.digits_or(words.options(cells[0]) & words.options(cells[1]));
                let marked = words.all_marked(cells);
                let end = say!("So {marked} hold the same digit, which can only be {common}.");
                [end, say!("{} are equal", words.cells(cells))]
            }
            Ground::NoPlace(letter, house, gone) => {
                let (house, gone) = (words.house(*house), words.digits_or(*gone));
                let cell = words.cell(first(*letter));
                let end = say!(
                    "No place left for {} in {house} can be {gone}.",
                    name(*letter)
                );
                [
                    end,
                    say!("the digit of {cell} has no place in {house} that can be {gone}"),
                ]
            }
            Ground::NoLetter(cell, gone) => {
                let (cell, gone) = (words.cell(*cell), words.digits_or(*gone));
                let end = say!("No letter left for {cell} can be {gone}.");
                [end, say!("{cell} equals no cell there that can be {gone}")]
            }
            Ground::Breaks(letter, failures) => {
                let rules = failures.iter().flat_map(|failure| &failure.rules);
                let mut clues = ClueNames::new(words, rules.copied());
                let supposed = failures.iter().map(|failure| {
                    let told = failure.told(&mut clues, words);
                    say!("If {} is {}, {told}", name(*letter), failure.digit)
                });
                let outcomes = failures.iter().map(|failure| {
                    say!(
                        "with {} in all its cells, {}",
                        failure.digit,
                        failure.outcome(words)
                    )
                });
                [
                    Vec::from_iter(supposed).join(" "),
                    Vec::from_iter(outcomes).join("; "),
                ]
            }
            Ground::Clues(clues) => {
                let constraints = clues
                    .iter()
                    .map(|&index| &words.setting.model.constraints[index]);
                let symbol = |&cell: &Cell| match (words.value(cell), self.record.letter_of(cell)) {
                    (None, Some(known)) => name(known.letter).to_string(),
                    _ => words.digit_list(words.options(cell)),
                };
                let readings = constraints.clone().map(|clue| {
                    let symbols: Vec<String> = clue.cells.iter().map(symbol).collect();
                    say!("{} reads {}", words.quoted(clue), symbols.join("-"))
                });
                let mut lost = deduction.eliminations.clone();
                lost.retain(|lost| self.record.firsts.contains(&lost.cell));
                let lost = words.placings(if lost.is_empty() {
                    &deduction.eliminations
                } else {
                    &lost
                });
                let names = words.rules(constraints.map(|clue| clue.rule));
                let end = say!(
                    "Now {}. With a different digit for each letter, that cannot have {lost}.",
                    join_and(readings)
                );
                [end, say!("the letters on {names} allow no {lost}")]
            }
        }
    }
}

impl Finding for Lettering {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        let Record { house, firsts, .. } = &self.record;
        let confining = self.moves().filter_map(|made| match made.cause {
            Cause::OnlyPlace(house, _) | Cause::Points(house, _) => Some(house),
            _ => None,
        });
        house
            .iter()
            .copied()
            .chain(confining)
            .for_each(|house| pattern.add_house(house));
        pattern.add_cells(
            self.letters(pattern.model)
                .iter()
                .map(|&letter| firsts[letter]),
        );
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
        for made in self.moves() {
            self.draw_move(made, state, pattern);
        }
        for cell in deduction.targets() {
            self.draw_lettered(cell, pattern);
        }
        for ground in &self.grounds {
            self.draw_ground(ground, state, pattern);
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let letters = self.letters(words.setting.model);
        let name = |letter: Letter| {
            let rank = letters.partition_point(|&other| other < letter);
            ('A'..='Z').chain('a'..='z').nth(rank).unwrap_or('?')
        };
        let first = |letter: Letter| self.record.firsts[letter];
        let named = letters
            .iter()
            .map(|&letter| say!("{} is {}", words.cell(first(letter)), name(letter)));
        let (opening, followed) = match self.record.house.map(|house| words.house(house)) {
            Some(house) => (
                say!(
                    "Name each digit of {house} by a letter: {}.",
                    join_and(named)
                ),
                say!("the digits of {house} as letters"),
            ),
            None => (
                say!("Call the digit of {} A.", words.marked(first(0))),
                say!("the digit of {}", words.cell(first(0))),
            ),
        };
        let mut lesson = vec![opening];
        if self.shown != 0 {
            lesson.push(say!("A letter cannot go where it sees itself, sees all its places in a house, or shares no candidate."));
        }
        lesson.extend(self.moves().map(|made| self.told(made, words, &name)));
        let mut clauses = Vec::new();
        for alike in self.grounds.chunk_by(are_alike) {
            let [end, clause] = self.result(&alike[0], deduction, words, &name);
            lesson.push(end);
            let others = alike[1..].iter().filter_map(|ground| match ground {
                Ground::NoPlace(letter, ..) => Some(name(*letter).to_string()),
                Ground::NoLetter(cell, _) => Some(words.cell(*cell)),
                _ => None,
            });
            let others = Some(join_and(others)).filter(|others| !others.is_empty());
            lesson.extend(others.as_ref().map(|it| say!("The same goes for {it}.")));
            let clause = match others {
                Some(others) => say!("{clause}, and likewise for {others}"),
                None => clause,
            };
            clauses.push(clause);
        }
        let clause = join_and(clauses);
        let equal = |&letter: &Letter| {
            let own = self.moves().filter(|made| made.letter == letter);
            let cells = [first(letter)]
                .into_iter()
                .chain(own.filter_map(|made| made.cause.placed()));
            Vec::from_iter(cells.map(|cell| words.cell(cell))).join("=")
        };
        Prose {
            notation: Vec::from_iter(letters.iter().map(equal)).join(", "),
            because: say!("following {followed} shows that {clause}"),
            lesson: lesson.join(" "),
        }
    }

    fn cases(&self) -> usize {
        let cases = |ground: &Ground| match ground {
            Ground::Breaks(_, failures) => failures.len(),
            Ground::Clues(clues) => clues.len(),
            _ => 0,
        };
        1 + self.grounds.iter().map(cases).sum::<usize>()
    }
}

/// Whether the second is the first over again, for another letter or another cell.
fn are_alike(first: &Ground, second: &Ground) -> bool {
    match (first, second) {
        (Ground::NoPlace(_, here, a), Ground::NoPlace(_, there, b)) => here == there && a == b,
        (Ground::NoLetter(_, a), Ground::NoLetter(_, b)) => a == b,
        _ => false,
    }
}
