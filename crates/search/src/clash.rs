//! Narrows "no solution" down to a few cells and rules that cannot hold together.

use super::trials::{Clue, Trials};
use pencilmark_core::base::{Budget, Cell, Digits, Error};
use pencilmark_core::model::{Model, Primitive};
use pencilmark_core::puzzle::Puzzle;

/// The work that narrowing the cells may take, and again the rules: about 30 ms each.
const TOTAL_WORK: u64 = 20_000_000;
/// A message lists no more cells, or rules, than this.
const MOST_LISTED: usize = 12;

/// `work` is what it took to prove that the model has no solution.
pub(super) fn explain(model: &Model, puzzle: Option<&Puzzle>, work: u64, budget: &Budget) -> Error {
    if let Some(error) = repeated_digit(model) {
        return error;
    }
    let Some(puzzle) = puzzle else {
        return no_solution("no grid obeys its rules", Vec::new(), Vec::new());
    };
    let trials = || Trials::after(work, TOTAL_WORK, budget);
    let clues = Clue::all_of(puzzle).into_iter();
    let (givens, mut rules): (Vec<_>, Vec<_>) = clues.partition(|clue| clue.given().is_some());
    let givens = trials().shrink(puzzle, &rules, givens);
    if puzzle.plain_classic().is_none() {
        rules = trials().shrink(puzzle, &givens, rules);
    }
    let cells = (puzzle.board).names(givens.into_iter().filter_map(Clue::given));
    let rules = Vec::from_iter(rules.into_iter().filter_map(Clue::rule));
    let rule_names: Vec<String> = rules.iter().map(usize::to_string).collect();
    let rule_list = listing("rule", &rule_names);
    let cause = match (cells.is_empty(), rules.is_empty()) {
        (true, _) => format!("no grid obeys {rule_list}"),
        (false, true) => format!("no digit fits {}", listing("cell", &cells)),
        (false, false) => format!(
            "what stands in {} breaks {rule_list}",
            listing("cell", &cells)
        ),
    };
    no_solution(&cause, cells, rules)
}

fn no_solution(cause: &str, cells: Vec<String>, rules: Vec<usize>) -> Error {
    Error::no_solution(format!("the puzzle has no solution: {cause}"), cells, rules)
}

fn listing(noun: &str, names: &[String]) -> String {
    match names {
        [only] => format!("{noun} {only}"),
        [first @ .., last] if names.len() <= MOST_LISTED => {
            format!("{noun}s {} and {last}", first.join(", "))
        }
        _ => format!("{} {noun}s", names.len()),
    }
}

/// The commonest slip: one digit twice in a house or a cage.
fn repeated_digit(model: &Model) -> Option<Error> {
    let clash = |cells: &[Cell], rule: usize, place: &dyn Fn() -> String| {
        let mut holders = [None; Digits::MAX as usize + 1];
        let mut filled = cells.iter().filter(|&&cell| model.values[cell] != 0);
        let pair = filled.find_map(|&cell| {
            let earlier = holders[usize::from(model.values[cell])].replace(cell)?;
            Some([earlier, cell])
        })?;
        let names = model.topology.board.names(pair);
        let digit = model.digit_set.number(model.values[pair[0]]);
        let cause = format!("{} both hold {digit} in {}", names.join(" and "), place());
        Some(no_solution(&cause, names, vec![rule]))
    };
    let mut houses = model.topology.houses.iter();
    let constraints = model.constraints.iter();
    let mut groups = constraints.filter(|group| matches!(group.primitive, Primitive::Distinct));
    houses
        .find_map(|house| clash(&house.cells, house.rule, &|| house.name.clone()))
        .or_else(|| groups.find_map(|g| clash(&g.cells, g.rule, &|| format!("rule {}", g.rule))))
}
