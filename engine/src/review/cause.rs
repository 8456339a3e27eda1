//! Says why some clues clash. It takes one of them, and shows what the others leave of its cells.

use std::cmp::Reverse;

use super::clues::cells_of;
use super::conflict::Inquiry;
use pencilmark_core::base::english::{join_and, join_or};
use pencilmark_core::base::{Cell, CellSet, Digits};
use pencilmark_core::puzzle::{Layout, Puzzle, Rule};
use pencilmark_logic::{Setting, State, Words};
use pencilmark_search::{Clue, Subset, Trials};

/// More rules, or givens, than this are counted and not named.
const MOST_NAMED: usize = 12;
/// More cells of one clue are not gone through one by one.
const MOST_CELLS: usize = 12;
/// For how many clues an argument is sought.
const MOST_SUSPECTS: usize = 4;
/// More possible totals than this are not listed.
const MOST_TOTALS: usize = 4;

/// A clause that starts with "the" or with a cell's name. `clash` is in order.
pub(super) fn cause(inquiry: &Inquiry, frame: &[Clue], clash: &[Clue], repairs: &[Clue]) -> String {
    let (puzzle, model) = (inquiry.puzzle, inquiry.model);
    let setting = Setting::without_solution(model, inquiry.budget);
    let state = State::at_start(model);
    let mut case = Case {
        puzzle,
        words: Words::new(puzzle, &setting, &state),
        frame,
        others: Vec::new(),
        trials: inquiry.trials(inquiry.budget),
    };
    // A repair is the likeliest slip, and a rule says more than a given if it has cells to show.
    let mut suspects = clash.to_vec();
    suspects.sort_by_cached_key(|&clue| {
        let has_cells = !cells_of(puzzle, clue).is_empty();
        Reverse((has_cells, repairs.contains(&clue), clue))
    });
    let Some(&likeliest) = suspects.first() else {
        return "the rows, columns and boxes cannot be filled, even without clues".to_owned();
    };
    let others_than = |suspect| Vec::from_iter(clash.iter().copied().filter(|&it| it != suspect));
    let argued = suspects.iter().take(MOST_SUSPECTS).find_map(|&suspect| {
        case.others = others_than(suspect);
        match suspect {
            Clue::Given(cell) => case.of_given(cell),
            Clue::Rule(index) => case.of_rule(index),
        }
    });
    argued.unwrap_or_else(|| {
        case.others = others_than(likeliest);
        case.without_argument(likeliest)
    })
}

/// One clue against the others, which can hold together.
struct Case<'a> {
    puzzle: &'a Puzzle,
    words: Words<'a>,
    frame: &'a [Clue],
    others: Vec<Clue>,
    trials: Trials<'a>,
}

impl Case<'_> {
    fn without_argument(&self, suspect: Clue) -> String {
        let clash = self.clash(match suspect {
            Clue::Given(cell) => self.givens(&[cell]),
            Clue::Rule(index) => self.words.quoted_rule(index),
        });
        match self.others.len() {
            0 | 1 => clash,
            _ => format!("{clash}: every grid that obeys those breaks it"),
        }
    }

    fn of_given(&mut self, cell: Cell) -> Option<String> {
        let name = self.words.cell(cell);
        if self.others.is_empty() {
            return Some(format!(
                "{name} can hold nothing, since its candidates leave it no digit"
            ));
        }
        let subset = self.set_up(&self.others.clone())?;
        if let Some(plain) = self
            .repeat(&subset, cell)
            .or_else(|| self.dead_end(&subset, cell))
        {
            return Some(plain);
        }
        let left = self.digits_left(&subset, &subset.start(&self.others), cell);
        let left = left - subset.model.start_candidates(cell);
        let says_more = (1..usize::from(self.puzzle.digits) - 1).contains(&left.len());
        let clash = self.clash(self.givens(&[cell]));
        says_more.then(|| {
            format!(
                "{clash}: {name} can then only be {}",
                self.words.digits_or(left)
            )
        })
    }

    /// The commonest slip: one digit in two cells that see each other.
    fn repeat(&self, subset: &Subset, cell: Cell) -> Option<String> {
        let (words, topology) = (&self.words, &subset.model.topology);
        let digit = words.value(cell)?;
        let mut givens = self.others.iter().filter_map(|clue| clue.given());
        let twin = givens.find(|&it| words.value(it) == Some(digit) && topology.sees(cell, it))?;
        let place = match topology
            .houses
            .iter()
            .find(|it| it.set.contains(cell) && it.set.contains(twin))
        {
            Some(house) => format!(" in {}", house.name),
            None => format!(", against {}", self.names(&self.other_rules())),
        };
        let (cells, digit) = (words.each_cell([cell, twin]), words.digit(digit));
        Some(format!("{cells} both hold {digit}{place}"))
    }

    /// A cell or a house where the givens leave no room at first sight.
    fn dead_end(&self, subset: &Subset, cell: Cell) -> Option<String> {
        let mut clues = [&self.others[..], &[Clue::Given(cell)]].concat();
        clues.sort_unstable();
        let (topology, mut left) = (&subset.model.topology, subset.start(&clues));
        for given in clues.iter().filter_map(|clue| clue.given()) {
            let digit = Digits::from_iter(self.words.value(given));
            (topology.direct_peers(given).iter()).for_each(|peer| left[peer] -= digit);
        }
        let empty = topology.cells.iter().find(|&cell| left[cell].is_empty());
        let lack = empty.map(|cell| format!("no digit for {}", self.words.cell(cell)));
        let lack = lack.or_else(|| {
            topology.houses.iter().find_map(|house| {
                let present: Digits = house.cells.iter().map(|&cell| left[cell]).collect();
                let digit = self
                    .words
                    .digit((topology.all_digits() - present).lowest()?);
                Some(format!("no place for {digit} in {}", house.name))
            })
        })?;
        Some(format!("{} leave {lack}", self.names(&clues)))
    }

    fn of_rule(&mut self, index: usize) -> Option<String> {
        let then = if self.others.is_empty() { "" } else { " then" };
        if let Some(totals) = self.totals_left(index) {
            let clash = self.clash(self.words.rule(index));
            return Some(format!("{clash}: its cells can{then} total {totals}"));
        }
        let reason = self.cells_left(index)?;
        Some(format!(
            "{}: {reason}",
            self.clash(self.words.quoted_rule(index))
        ))
    }

    /// "only 17", "no more than 7": what the clue could say in place of its total.
    fn totals_left(&mut self, index: usize) -> Option<String> {
        let mut changed = self.puzzle.clone();
        let stated = *total_of(&mut changed.rules[index].rule)?;
        let size = self.puzzle.rules[index].rule.listed_cells().len();
        if size > MOST_CELLS || self.puzzle.has_values() {
            return None;
        }
        let clues = [self.frame, &self.others, &[Clue::Rule(index)]].concat();
        let mut totals = Vec::new();
        for total in 0..=size as u32 * u32::from(self.puzzle.digit_set().highest()) {
            *total_of(&mut changed.rules[index].rule)? = total;
            if total != stated && self.trials.can_hold(&changed, &clues)? {
                totals.push(total);
            }
        }
        let (below, above) = totals.split_at(totals.partition_point(|&total| total < stated));
        Some(match (below.last(), above.first()) {
            (None, None) => return None,
            _ if totals.len() <= MOST_TOTALS => format!("only {}", join_or(&totals)),
            (Some(most), None) => format!("no more than {most}"),
            (None, Some(least)) => format!("no less than {least}"),
            (Some(lower), Some(higher)) => format!("{lower} or {higher}, but not {stated}"),
        })
    }

    /// The fewest of the rule's cells whose remaining digits leave no way to fill it.
    fn cells_left(&mut self, index: usize) -> Option<String> {
        let mut cells = Vec::from_iter(&CellSet::from_iter(cells_of(
            self.puzzle,
            Clue::Rule(index),
        )));
        if self.others.is_empty() || cells.len() > MOST_CELLS {
            return None;
        }
        let (alone, others) = (
            self.set_up(&[Clue::Rule(index)])?,
            self.set_up(&self.others.clone())?,
        );
        let (free, given) = (alone.start(&[]), others.start(&self.others));
        let mut left = free.clone();
        for &cell in &cells {
            left[cell] = self.digits_left(&others, &given, cell);
        }
        let mut is_stuck = |cells: &[Cell]| {
            let mut start = free.clone();
            cells.iter().for_each(|&cell| start[cell] &= left[cell]);
            self.trials.run(&alone, &start) == Some(false)
        };
        if left.contains(&Digits::NONE) || !is_stuck(&cells) {
            return None;
        }
        for at in (0..cells.len()).rev() {
            if is_stuck(&[&cells[..at], &cells[at + 1..]].concat()) {
                cells.remove(at);
            }
        }
        match cells[..] {
            [] => None,
            [cell] => {
                let needed = self.digits_left(&alone, &free, cell) - left[cell];
                let (name, needed) = (self.words.cell(cell), self.words.digits_or(needed));
                Some(format!("it needs {name} to be {needed}"))
            }
            _ => {
                let facts = join_and(cells.iter().map(|&cell| self.fact(cell, left[cell])));
                Some(format!("then {facts}, which leaves no way to fill it"))
            }
        }
    }

    /// "r1c1 is 2 or 3", or "r1c1 is not 9".
    fn fact(&self, cell: Cell, left: Digits) -> String {
        let (words, lost) = (&self.words, Digits::up_to(self.puzzle.digits) - left);
        match 2 * lost.len() < left.len() {
            true => format!("{} is not {}", words.cell(cell), words.digits_or(lost)),
            false => format!("{} is {}", words.cell(cell), words.digits_or(left)),
        }
    }

    fn set_up(&mut self, clues: &[Clue]) -> Option<Subset> {
        (self.trials).set_up(self.puzzle, &[self.frame, clues].concat())
    }

    /// The digits that are not shown to be impossible in `cell`.
    fn digits_left(&mut self, subset: &Subset, start: &[Digits], cell: Cell) -> Digits {
        let mut tried = start.to_vec();
        let is_left = |&digit: &_| {
            tried[cell] = Digits::only(digit);
            self.trials.run(subset, &tried) != Some(false)
        };
        start[cell].iter().filter(is_left).collect()
    }

    fn other_rules(&self) -> Vec<Clue> {
        let others = self.others.iter().copied();
        others.filter(|clue| clue.rule().is_some()).collect()
    }

    fn clash(&self, culprit: String) -> String {
        let verb = if culprit.starts_with("the candidates") {
            "clash"
        } else {
            "clashes"
        };
        match self.others.is_empty() {
            true => format!("{culprit} cannot be met"),
            false => format!("{culprit} {verb} with {}", self.names(&self.others)),
        }
    }

    fn names(&self, clues: &[Clue]) -> String {
        let rules = Vec::from_iter(clues.iter().filter_map(|clue| clue.rule()));
        let givens = Vec::from_iter(clues.iter().filter_map(|clue| clue.given()));
        let rules = match rules.len() {
            0 => None,
            1..=MOST_NAMED => Some(self.words.rules(rules)),
            count => Some(format!("{count} other clues")),
        };
        let givens = (!givens.is_empty()).then(|| self.givens(&givens));
        match (givens, rules) {
            (Some(givens), Some(rules)) if clues.len() > 2 => {
                format!("{givens}, together with {rules}")
            }
            (givens, rules) => join_and(givens.into_iter().chain(rules)),
        }
    }

    fn givens(&self, cells: &[Cell]) -> String {
        let words = &self.words;
        let places = match cells.len() {
            ..=MOST_NAMED => words.each_cell(cells.iter().copied()),
            count => return format!("{count} givens"),
        };
        let digits = Vec::from_iter(cells.iter().filter_map(|&cell| words.value(cell)));
        match digits[..] {
            [] => format!("the candidates of {places}"),
            _ if digits.len() < cells.len() => format!("the digits and candidates in {places}"),
            [digit] => format!("the {} in {places}", words.digit(digit)),
            _ => format!("the digits in {places}"),
        }
    }
}

fn total_of(rule: &mut Rule) -> Option<&mut u32> {
    match rule {
        Rule::Cage(cage) => cage.sum.as_mut(),
        Rule::Sum(clue) => Some(&mut clue.sum),
        Rule::Sandwich(clue) => Some(&mut clue.sum),
        Rule::XSum(clue) => Some(&mut clue.sum),
        _ => None,
    }
}
