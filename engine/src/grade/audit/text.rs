//! A step as its reader has it: only the cells, digits, houses and rules that its text names.

use std::collections::BTreeSet;

use crate::grade::steps::Presenter;
use pencilmark_core::base::{Board, Budget, Cell, CellSet, Digit, Digits};
use pencilmark_core::model::{House, HouseKind};
use pencilmark_core::puzzle::{Anchor, Puzzle};
use pencilmark_logic::{Origin, Pattern, State, Step, Words};
use pencilmark_proof::{Checker, Halt, ProofStep, Rulebook};

/// Words that speak of digits without listing them.
const STAND_INS: [&str; 6] = ["odd", "even", "low", "middle", "high", "letter"];

/// Why the step does not follow from its text, if it does not.
pub(super) fn fault(
    step: &Step,
    presenter: &Presenter,
    state: &State,
    rulebook: &Rulebook,
    solution: &[Digit],
) -> Option<String> {
    let lesson = step.explain(&presenter.words(state)).lesson;
    fault_of(&lesson, step, presenter, state, rulebook, solution)
}

fn fault_of(
    lesson: &str,
    step: &Step,
    presenter: &Presenter,
    state: &State,
    rulebook: &Rulebook,
    solution: &[Digit],
) -> Option<String> {
    let words = presenter.words(state);
    let text = format!("{}. {lesson}", step.opening(&words));
    let mut shown = ProofStep::from(presenter.step(0, step, state));
    let (code, mut named) = (
        std::mem::take(&mut shown.code),
        Named::in_text(&text, &words),
    );
    let drawn = step.pattern(words.setting, state);
    if lesson.contains("earlier equation") {
        named.add_origins(&drawn);
    }
    shown.pattern = presenter.pattern(&named.pattern(&drawn, words.puzzle));
    let (board, budget) = (named.board(&words), Budget::unlimited());
    let checker = Checker::new(&board, rulebook, solution, &budget).unwrap();
    match checker.replay(&shown).err()? {
        // Trial and error is a search of the whole grid, and says no more than that.
        _ if code == "TRL" => None,
        Halt::TooBig if step.technique.tests_cases() => None,
        halt => {
            let unnamed = drawn
                .rules
                .iter()
                .filter(|rule| !named.rules.contains(rule));
            let unnamed = words.rules(unnamed.copied());
            Some(format!(
                "{code} by its text: {halt:?} {text} Not named: {unnamed}"
            ))
        }
    }
}

struct Named {
    cells: CellSet,
    digits: Digits,
    houses: Vec<usize>,
    rules: BTreeSet<usize>,
}

impl Named {
    fn in_text(text: &str, words: &Words) -> Self {
        let tokens = tokens(text);
        let has = |name: &str| {
            let name = self::tokens(name);
            tokens.windows(name.len()).any(|run| run == name)
        };
        let (puzzle, topology) = (words.puzzle, words.topology);
        let cells = tokens
            .iter()
            .filter_map(|token| unpack(token, puzzle.board));
        let cells: CellSet = cells
            .flatten()
            .chain(stretches(text, puzzle.board))
            .collect();
        let is_shown = |&index: &usize| {
            let (own, name) = (puzzle.rules[index].rule.listed_cells(), words.rule(index));
            let kind = words.rule_kind(index);
            // "By the clone, r1c1 = r5c5" leaves no doubt which clone is meant.
            let shown = own.iter().filter(|&&cell| cells.contains(cell)).count();
            let is_placed = shown >= own.len().clamp(1, 2);
            let is_everywhere = puzzle.rules[index].rule.anchor() == Anchor::Everywhere;
            // "The cages at r1c1 and r2c5"
            let is_anchored = self::tokens(&name)
                .iter()
                .any(|token| unpack(token, puzzle.board).is_some() && has(token));
            has(name.trim_start_matches("the "))
                || has(kind) && (is_placed || is_everywhere || has("wherever"))
                || (has(&format!("{kind}s")) || has(&format!("each {kind}")))
                    && (is_anchored || is_placed)
                || has("chain of inequalities") && kind.starts_with("greater-than") && is_placed
        };
        let listed = listed_houses(&tokens);
        let clues = (0..puzzle.rules.len()).filter(|&index| !puzzle.rules[index].rule.is_basic());
        Self {
            rules: clues.filter(is_shown).collect(),
            houses: (0..topology.houses.len())
                .filter(|&id| {
                    has(words.house(id)) || listed.iter().any(|name| name == words.house(id))
                })
                .collect(),
            digits: digits(&tokens, puzzle.digits),
            cells,
        }
    }

    /// An equation that an earlier step derived stands for all that it was derived from.
    fn add_origins(&mut self, drawn: &Pattern) {
        for addend in &drawn.addends {
            match addend.origin {
                Origin::House(house) => self.houses.push(house),
                Origin::Rule(rule) => self.rules.extend([rule]),
            }
        }
    }

    /// The named cells, and those of the named clues that are drawn in one place.
    fn cells_in_view(&self, puzzle: &Puzzle) -> CellSet {
        let rules = self.rules.iter().map(|&index| &puzzle.rules[index].rule);
        let drawn = rules.filter(|rule| rule.anchor() != Anchor::Everywhere);
        drawn
            .flat_map(|rule| rule.listed_cells())
            .chain(&self.cells)
            .collect()
    }

    /// The board with every other cell wiped. The rest of a named house shows its placed digits,
    /// and its marks for the named digits.
    fn board(&self, words: &Words) -> Puzzle {
        let (mut board, in_view) = (words.puzzle.clone(), self.cells_in_view(words.puzzle));
        board.givens.fill(0);
        board.placed.clear();
        board.candidates.clear();
        let unnamed = words.topology.all_digits() - self.digits;
        let houses = self.houses.iter().map(|&id| &words.topology.houses[id]);
        for cell in houses.flat_map(|house| &house.set).chain(&in_view) {
            let marks = match words.value(cell).is_some() || in_view.contains(cell) {
                true => words.options(cell),
                false => words.options(cell) | unnamed,
            };
            board.candidates.insert(cell, marks);
        }
        board
    }

    /// What it names, with those sums of `drawn` that need nothing else. That two cells in view
    /// share a row, a column or a box goes without saying.
    fn pattern<'a>(&self, drawn: &Pattern<'a>, puzzle: &Puzzle) -> Pattern<'a> {
        let mut pattern = Pattern::new(drawn.model);
        let houses = &drawn.model.topology.houses;
        let mut in_view = self.cells_in_view(puzzle);
        in_view.extend(self.houses.iter().flat_map(|&id| &houses[id].set));
        let is_plain =
            |house: &House| house.kind != HouseKind::Extra && (&house.set & &in_view).len() > 1;
        for id in (0..houses.len()).filter(|id| self.houses.contains(id) || is_plain(&houses[*id]))
        {
            pattern.add_house(id);
        }
        self.rules.iter().for_each(|&rule| pattern.add_rule(rule));
        pattern.add_cells(&self.cells);
        pattern.add_digits(self.digits);
        for sum in drawn.sums() {
            let is_named = |origin| match origin {
                Origin::House(id) => self.houses.contains(&id),
                Origin::Rule(rule) => self.rules.contains(&rule),
            };
            if sum.iter().all(|addend| is_named(addend.origin)) {
                pattern.addends.extend_from_slice(sum);
                pattern.end_sum();
            }
        }
        pattern
    }
}

fn tokens(text: &str) -> Vec<String> {
    let parts = text.split(|letter: char| !letter.is_alphanumeric());
    parts
        .filter(|part| !part.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// "box 1" and "box 3", from "boxes 1 and 3".
fn listed_houses(tokens: &[String]) -> Vec<String> {
    let mut names = Vec::new();
    for (plural, noun) in [("rows", "row"), ("columns", "column"), ("boxes", "box")] {
        for after in tokens.split(|token| token == plural).skip(1) {
            let list = after.iter().filter(|token| *token != "and");
            let numbers = list.map_while(|token| token.parse::<usize>().ok());
            names.extend(numbers.map(|number| format!("{noun} {number}")));
        }
    }
    names
}

/// The cells of each "r1c2–r1c5".
fn stretches(text: &str, board: Board) -> Vec<Cell> {
    let stretch = |word: &str| {
        let (first, last) = word.split_once('–')?;
        let (first, last) = (board.parse(first).ok()?, board.parse(last).ok()?);
        let is_in_line = move |cell: &Cell| match board.row(first) == board.row(last) {
            true => board.row(*cell) == board.row(first),
            false => board.col(*cell) == board.col(first),
        };
        let between = board
            .positions()
            .filter(move |cell| (first..=last).contains(cell));
        Some(between.filter(is_in_line))
    };
    let words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '–');
    words.filter_map(stretch).flatten().collect()
}

/// The cells of "r1c2" or "r12c345", on a board of up to nine rows and columns.
fn unpack(token: &str, board: Board) -> Option<Vec<Cell>> {
    let (rows, cols) = token.strip_prefix('r')?.split_once('c')?;
    let pairs = rows
        .chars()
        .flat_map(|row| cols.chars().map(move |col| (row, col)));
    pairs
        .map(|(row, col)| board.parse(&format!("r{row}c{col}")).ok())
        .collect()
}

/// Those that stand alone or in a range such as "2 to 5", but not in "row 4".
fn digits(tokens: &[String], highest: Digit) -> Digits {
    let digit = |token: &String| {
        token
            .parse()
            .ok()
            .filter(|digit| (1..=highest).contains(digit))
    };
    if tokens
        .iter()
        .any(|token| STAND_INS.contains(&token.as_str()))
    {
        return Digits::up_to(highest);
    }
    let is_a_name = |before: &str| ["row", "column", "box"].contains(&before);
    let alone = tokens.windows(2).filter(|run| !is_a_name(&run[0]));
    let ranges = tokens.windows(3).filter(|run| run[1] == "to");
    let ranges = ranges.filter_map(|run| Some(digit(&run[0])?..=digit(&run[2])?));
    alone
        .filter_map(|run| digit(&run[1]))
        .chain(ranges.flatten())
        .collect()
}

#[test]
fn a_lesson_that_leaves_something_out_is_refused() {
    use pencilmark_core::model::Model;
    use pencilmark_logic::{Setting, Solver, TechniqueSet};

    let mut givens = vec![0; 81];
    (givens[38], givens[51]) = (1, 2);
    let apart = |kind| serde_json::json!({"type": "neighbours", "kind": kind});
    let miracle = serde_json::json!({
        "format": "sudoku-puzzle", "format_version": 1,
        "board": {"rows": 9, "cols": 9}, "digits": 9, "givens": givens,
        "rules": [{"type": "box_grid", "origin": "r1c1", "box": [3, 3]},
                  apart("antiknight"), apart("antiking"), apart("nonconsecutive")],
    });
    let (puzzle, budget) = (crate::read_json(&miracle).unwrap(), Budget::unlimited());
    let model = Model::new(&puzzle, &budget).unwrap();
    let solution = pencilmark_search::unique_solution_of(&puzzle, &model, &budget).unwrap();
    let solver = Solver::new(Setting::without_solution(&model, &budget));
    let presenter = Presenter::new(&puzzle, &solver.setting, &[]);
    let rulebook = Rulebook::new(&puzzle, &budget).unwrap();
    let omissions = ["anti-knight", "anti-king", "non-consecutive", "box", "r4c"];
    let (mut state, mut unnoticed) = (solver.start(), omissions.to_vec());
    for step in solver.route(TechniqueSet::all()).steps {
        let lesson = step.explain(&presenter.words(&state)).lesson.to_lowercase();
        let fault =
            |lesson: &str| fault_of(lesson, &step, &presenter, &state, &rulebook, &solution);
        assert_eq!(fault(&lesson), None);
        unnoticed.retain(|omitted| fault(&lesson.replace(omitted, "")).is_none());
        step.deduction.apply(&mut state);
    }
    assert_eq!(unnoticed, [""; 0]);
}
