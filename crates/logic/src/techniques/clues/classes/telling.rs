//! A colouring as a picture and in words.

use std::rc::Rc;

use super::super::ties::Dominoes;
use super::class::{Class, Palette, Sort};
use super::painting::{Cause, Loss, Moves, Record};
use super::tally::Tally;
use crate::prose::several;
use crate::techniques::prelude::*;
use pencilmark_core::model::Primitive;

/// More clues than this are named by their kinds.
const MOST_CLUES_NAMED: usize = 2;

/// More cells than this are listed in forum style.
const MOST_CELLS_SPELT: usize = 5;

fn listed(words: &Words, cells: &CellSet) -> String {
    match cells.len() > MOST_CELLS_SPELT {
        true => words.packed(cells),
        false => words.cells(cells),
    }
}

/// Whether it is told as the one place for a digit, which leaves nothing more to say.
fn is_a_single(tally: &Tally, words: &Words) -> bool {
    let rest = words.missing(tally.house) - tally.digits;
    tally.takers.is_empty() && rest.len() == 1 && tally.digits.len() > 1
}

/// Green cells share a class, and purple cells have the only other one that green can have.
#[derive(Clone, Default)]
pub(super) struct Colours {
    pub green: CellSet,
    pub purple: CellSet,
}

impl Colours {
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.green.iter().chain(&self.purple)
    }

    fn contains(&self, cell: Cell) -> bool {
        self.green.contains(cell) || self.purple.contains(cell)
    }
}

/// What follows from one class for green, or from the board alone.
pub(super) struct Way {
    pub class: Option<Class>,
    pub record: Record,
    /// The moves that the step needs.
    pub shown: Moves,
}

impl Way {
    fn moves(&self) -> impl Iterator<Item = (usize, &Cause)> {
        let causes = self.record.moves.iter().map(|made| &made.cause);
        causes
            .enumerate()
            .filter(|(index, _)| self.shown >> index & 1 != 0)
    }

    fn losses(&self, by: usize) -> impl Iterator<Item = Loss> + Clone {
        self.record
            .losses
            .iter()
            .copied()
            .filter(move |loss| loss.by == by)
    }

    /// Whether the move only hands a class along a domino.
    fn is_handing_on(&self, index: usize) -> bool {
        self.record.counts >> index & 1 == 0
    }
}

pub(super) struct Colouring {
    pub palette: Palette,
    pub dominoes: Rc<Dominoes>,
    pub colours: Colours,
    pub ways: Vec<Way>,
}

impl Colouring {
    /// Whether the move is part of giving out the two colours.
    fn is_colouring(&self, way: &Way, index: usize) -> bool {
        way.record.moves[index].rests_on & way.record.counts == 0
            && way
                .losses(index)
                .all(|loss| self.colours.contains(loss.cell) && !loss.left.is_empty())
            && way.losses(index).next().is_some()
    }

    fn told_moves<'a>(&'a self, way: &'a Way) -> impl Iterator<Item = (usize, &'a Cause)> {
        way.moves()
            .filter(|&(index, _)| !self.is_colouring(way, index))
    }

    fn wrong_way(&self) -> Option<&Way> {
        self.ways
            .iter()
            .find(|way| way.record.fails && way.class.is_some())
    }

    /// How many moves there are to tell once the colours are given out.
    pub fn length(&self) -> usize {
        self.ways
            .iter()
            .map(|way| self.told_moves(way).count())
            .sum()
    }

    /// The coloured cells that the step needs.
    fn used(&self, colour: &CellSet) -> CellSet {
        let shown = self
            .ways
            .iter()
            .flat_map(|way| way.moves().flat_map(|(by, _)| way.losses(by)));
        shown.map(|loss| loss.cell).collect::<CellSet>() & colour
    }

    /// "the whisper line from r1c1 to r1c5", or "the white dots and the whisper lines".
    fn clues<'a>(&self, words: &Words, causes: impl Iterator<Item = &'a Cause>) -> String {
        let rule = |cause: &Cause| match cause {
            Cause::Domino(domino, _) => Some(self.dominoes.0[*domino].rule(words.setting.model)),
            _ => None,
        };
        let mut rules: Vec<usize> = causes.filter_map(rule).collect();
        rules.sort_unstable();
        rules.dedup();
        if rules.len() <= MOST_CLUES_NAMED {
            return words.rules(rules);
        }
        rules.sort_by_key(|&rule| words.rule_kind(rule));
        let kinds = rules.chunk_by(|&a, &b| words.rule_kind(a) == words.rule_kind(b));
        join_and(kinds.map(|alike| match alike {
            [only] => words.rule(*only),
            _ => say!("the {}", several(words.rule_kind(alike[0]))),
        }))
    }

    /// "low", "not 5" or "1 or 2", to follow "is".
    fn outcome(&self, words: &Words, loss: Loss, is_look: bool) -> String {
        let classes = |digits| join_or(self.palette.meeting(digits).map(|class| class.name(words)));
        match self.palette.class_of(loss.left) {
            _ if is_look && loss.left.len() <= loss.lost.len() => words.digits_or(loss.left),
            _ if is_look => say!("not {}", words.digits_or(loss.lost)),
            Some(class) => class.name(words),
            None => say!("not {}", classes(loss.lost)),
        }
    }

    /// "r1c1 and r1c3 are low and r1c2 is high"
    fn outcomes(&self, words: &Words, way: &Way, losses: &[Loss]) -> String {
        if let Some(emptied) = losses.iter().find(|loss| loss.left.is_empty()) {
            let earlier = &losses[..losses.len() - 1];
            let end = say!("nothing is left for {}", words.cell(emptied.cell));
            return match earlier.is_empty() {
                true => end,
                false => say!("{}, and then {end}", self.outcomes(words, way, earlier)),
            };
        }
        let mut groups: Vec<(String, Vec<Cell>)> = Vec::new();
        for &loss in losses {
            let outcome = self.outcome(words, loss, way.record.looks >> loss.by & 1 != 0);
            match groups.iter_mut().find(|(other, _)| *other == outcome) {
                Some((_, cells)) => cells.push(loss.cell),
                None => groups.push((outcome, vec![loss.cell])),
            }
        }
        join_and(groups.into_iter().map(|(outcome, cells)| {
            let verb = plural(cells.len(), "is", "are");
            format!(
                "{} {verb} {outcome}",
                listed(words, &cells.iter().collect())
            )
        }))
    }

    /// "the low digits of row 1" or "the 1 and 2 of row 1"
    fn counted(&self, words: &Words, house: HouseId, digits: Digits) -> String {
        let is_whole = |class: &Class| {
            class.sort != Sort::Other
                && digits.len() > 1
                && class.digits & words.missing(house) == digits
        };
        let name = words.house(house);
        match self.palette.class_of(digits).filter(is_whole) {
            Some(class) => {
                say!(
                    "the {} {} digits that {name} lacks",
                    number(digits.len()),
                    class.name(words)
                )
            }
            None => say!("the {} of {name}", words.digits(digits)),
        }
    }

    fn tally(&self, words: &Words, tally: &Tally) -> String {
        let (house, is_short) = (tally.house, tally.spare().is_none());
        let rest = words.missing(house) - tally.digits;
        if tally.takers.is_empty() && rest.len() < tally.digits.len() {
            let places = tally
                .others(words)
                .filter(|&cell| words.value(cell).is_none());
            let counted = self.counted(words, house, rest);
            return match (places.clone().next(), is_short) {
                (None, _) => say!("there is no place for {counted}"),
                (_, true) => say!("there is only {} for {counted}", words.cells(places)),
                (_, false) => say!("{counted} can go only in {}", words.cells(places)),
            };
        }
        let sure = words
            .cells_at(house, tally.sure)
            .map(|cell| words.cell(cell));
        let dominoes = tally.takers.iter().map(|&(domino, least)| {
            let tie = &self.dominoes.0[domino];
            let kind = words.rule_kind(tie.rule(words.setting.model));
            let pair = words.packed([tie.from, tie.to]);
            say!("{} of {pair} (by the {kind})", plural(least, "one", "both"))
        });
        let takers: Vec<String> = sure.chain(dominoes).collect();
        let verb = match is_short {
            true => "would have to share",
            false => plural(takers.len(), "takes", "take"),
        };
        format!(
            "{} {verb} {}",
            join_and(takers),
            self.counted(words, house, tally.digits)
        )
    }

    /// A clause for each move, and one for each run of dominoes. `targets` are the step's.
    fn clauses(&self, words: &Words, way: &Way, targets: &[Candidate]) -> Vec<String> {
        let moves: Vec<(usize, &Cause)> = self.told_moves(way).collect();
        let runs = moves.chunk_by(|a, b| way.is_handing_on(a.0) && way.is_handing_on(b.0));
        let clause = |run: &[(usize, &Cause)]| {
            let losses = run.iter().flat_map(|&(by, _)| way.losses(by));
            let is_used = |loss: &Loss| self.is_used(words, way, *loss, targets);
            let losses: Vec<Loss> = losses.filter(is_used).collect();
            let outcomes = self.outcomes(words, way, &losses);
            let constraint = |index: usize| &words.setting.model.constraints[index];
            match run[0].1 {
                Cause::Start | Cause::Domino(..) => {
                    let clues = self.clues(words, run.iter().map(|&(_, cause)| cause));
                    say!("by {clues}, {outcomes}")
                }
                Cause::Tally(tally) if losses.is_empty() || is_a_single(tally, words) => {
                    self.tally(words, tally)
                }
                Cause::Tally(tally) => say!("{}, so {outcomes}", self.tally(words, tally)),
                Cause::Parity(index) => {
                    let name = words.constraint(constraint(*index));
                    say!("by the parity of {name}, {outcomes}")
                }
                Cause::Clue(index) if losses.is_empty() => {
                    say!("{} cannot be filled", words.constraint(constraint(*index)))
                }
                Cause::Clue(index) => {
                    say!("by {}, {outcomes}", words.constraint(constraint(*index)))
                }
            }
        };
        runs.map(clause).collect()
    }

    /// Whether the loss is a conclusion, or in a cell that a later move reads.
    fn is_used(&self, words: &Words, way: &Way, loss: Loss, targets: &[Candidate]) -> bool {
        let reads = |(index, cause): (usize, &Cause)| match cause {
            _ if index <= loss.by => false,
            _ if way
                .losses(index)
                .any(|end| end.cell == loss.cell && end.left.is_empty()) =>
            {
                true
            }
            Cause::Start => false,
            Cause::Domino(_, from) => *from == loss.cell,
            Cause::Tally(tally) => words
                .cells_at(tally.house, tally.covered)
                .any(|cell| cell == loss.cell),
            Cause::Parity(index) | Cause::Clue(index) => words.setting.model.constraints[*index]
                .cells
                .contains(&loss.cell),
        };
        let is_target = |lost: &Candidate| lost.cell == loss.cell && loss.lost.contains(lost.digit);
        loss.left.is_empty()
            || way.is_handing_on(loss.by)
            || targets.iter().any(is_target)
            || way.moves().any(reads)
    }

    fn explain_known(&self, words: &Words, way: &Way, deduction: &Deduction) -> Prose {
        let is_root = |index: usize| way.record.moves[index].rests_on.count_ones() == 1;
        let source = |(index, cause): (usize, &Cause)| match cause {
            Cause::Domino(_, from) if is_root(index) => Some(*from),
            _ => None,
        };
        let sources: CellSet = way.moves().filter_map(source).collect();
        let clues = self.clues(words, way.moves().map(|(_, cause)| cause));
        let outcomes = self.outcomes(words, way, &way.record.losses);
        Prose {
            notation: say!("colouring {}", words.packed(deduction.targets())),
            because: say!("by {clues}, {outcomes}"),
            lesson: say!(
                "Colour the cells {}, starting from {}. Each cell's class gives the next along {clues}, so {outcomes}.",
                join_or(self.palette.0.iter().map(|class| class.told(words))),
                match sources.len() > MOST_CELLS_SPELT {
                    true => words.packed(&sources),
                    false => words.all_marked(&sources),
                }
            ),
        }
    }

    /// "Along the whisper line…, colour r1c1 and r1c3 green and r1c2 purple: …"
    fn opening(&self, words: &Words) -> String {
        let [green, purple] = [&self.colours.green, &self.colours.purple].map(|all| self.used(all));
        let colouring = self.ways.iter().flat_map(|way| {
            way.moves()
                .filter(move |&(index, _)| self.is_colouring(way, index))
        });
        let clues = self.clues(words, colouring.map(|(_, cause)| cause));
        let classes = self
            .ways
            .iter()
            .filter_map(|way| Some(way.class?.told(words)));
        let classes: Vec<String> = classes.collect();
        match (green.len(), purple.is_empty()) {
            (1, true) if self.palette.0[0].sort == Sort::Other => say!(
                "{} is in one of these classes: {}.",
                listed(words, &green),
                classes.join("; ")
            ),
            (1, true) => say!("{} is {}.", listed(words, &green), join_or(classes)),
            (_, true) => say!(
                "By {clues}, {} are alike: all {}. Colour them green.",
                listed(words, &green),
                classes.join(", or all ")
            ),
            _ => say!(
                "By {clues}, colour {} green and {} purple: one colour is {}.",
                listed(words, &green),
                listed(words, &purple),
                classes.join(" and the other ")
            ),
        }
    }
}

impl Finding for Colouring {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        pattern.add_digits(deduction.eliminations.iter().map(|lost| lost.digit));
        for (_, cause) in self.ways.iter().flat_map(Way::moves) {
            match cause {
                Cause::Start => {}
                Cause::Domino(domino, _) => self.dominoes.0[*domino].draw(state, pattern),
                Cause::Tally(tally) => {
                    pattern.add_house(tally.house);
                    pattern.add_cells(state.cells_at(tally.house, tally.covered));
                    for &(domino, _) in &tally.takers {
                        self.dominoes.0[domino].draw(state, pattern);
                    }
                }
                Cause::Parity(index) | Cause::Clue(index) => {
                    let constraint = &pattern.model.constraints[*index];
                    pattern.add_rule(constraint.rule);
                    pattern.add_cells(constraint.cells.iter().copied());
                    let is_distinct =
                        matches!(constraint.primitive, Primitive::Distinct | Primitive::Run);
                    if matches!(cause, Cause::Clue(_)) && !is_distinct {
                        pattern.add_sights(&constraint.cells, &constraint.cells);
                    }
                }
            }
        }
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        if let [way] = &self.ways[..] {
            return self.explain_known(words, way, deduction);
        }
        let cells = self.used(&self.colours.cells().collect());
        let subject = match cells.len() {
            1 => words.cells(&cells),
            _ => "green".to_string(),
        };
        let name = |way: &Way| way.class.map(|class| class.name(words)).unwrap_or_default();
        let told = |way: &Way, targets: &[Candidate]| {
            let mut clauses = self.clauses(words, way, targets);
            if clauses.is_empty() {
                let lost = words.digits(targets.iter().map(|lost| lost.digit).collect());
                clauses.push(say!(
                    "that alone rules out {lost} in {}",
                    words.cells(deduction.targets())
                ));
            }
            say!(" If {subject} is {}, {}.", name(way), clauses.join("; "))
        };
        let mut lesson = self.opening(words);
        let packed = words.packed(&cells);
        let because = if let Some(wrong) = self.wrong_way() {
            lesson += &told(wrong, &[]);
            lesson += &say!(" So {subject} is not {}.", name(wrong));
            let green = self.used(&self.colours.green);
            let end = self.clauses(words, wrong, &[]).pop().unwrap_or_default();
            let verb = plural(green.len(), "is", "are");
            say!(
                "if {} {verb} {}, colouring shows that {end}",
                listed(words, &green),
                name(wrong)
            )
        } else {
            for way in &self.ways {
                lesson += &told(way, &deduction.eliminations);
            }
            lesson += &say!(" So the result holds either way.");
            let classes = join_and(self.ways.iter().map(name));
            say!("that follows whichever way round {packed} are coloured {classes}")
        };
        Prose {
            notation: say!("colouring {packed}"),
            because,
            lesson,
        }
    }

    fn cases(&self) -> usize {
        self.ways.len()
    }
}
