//! Each technique's example fires, is true and is explained.

use serde_json::{Value, json};

use super::samples::{any_solution, document};
use crate::position::Position;
use crate::technique::Example;
use crate::{Deduction, Nature, Setting, State, Step, TechniqueId, Words};
use pencilmark_core::base::{Budget, Digits};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{Puzzle, read_document, standard_box};

pub(super) fn puzzle_of(example: &Example) -> Puzzle {
    let symbols = example
        .grid
        .chars()
        .filter(|symbol| !symbol.is_whitespace());
    let givens: Vec<u32> = symbols.map(|s| s.to_digit(36).unwrap_or(0)).collect();
    let side = givens.len().isqrt();
    let mut rules: Vec<Value> = serde_json::from_str(&format!("[{}]", example.rules)).unwrap();
    let declared = Vec::from_iter(rules.extract_if(.., |rule| rule.get("type").is_none()));
    if !rules
        .iter()
        .any(|rule| rule["type"] == "grid" || rule["type"] == "chaos")
    {
        let shape = standard_box(side as u8).expect("the example needs a grid");
        let boxes = [shape.height, shape.width];
        rules.insert(
            0,
            json!({"type": "box_grid", "origin": "r1c1", "box": boxes}),
        );
    }
    let mut whole = document(side, side, json!(givens), json!([rules[0]])).to_object();
    whole.insert("rules".into(), rules.into());
    whole.extend(
        declared
            .iter()
            .flat_map(|keys| keys.as_object().unwrap().clone()),
    );
    read_document(&whole.into(), Default::default()).unwrap()
}

pub(super) fn model_of(example: &Example, puzzle: &Puzzle) -> Model {
    let mut model = Model::new(puzzle, &Budget::unlimited()).unwrap();
    for struck in example.struck.split_whitespace() {
        let (cell, digits) = struck.split_once('#').unwrap();
        let digits = digits
            .chars()
            .map(|digit| digit.to_digit(36).unwrap() as u8);
        match puzzle.board.parse(cell) {
            Ok(cell) => model.allowed[cell] -= digits.collect(),
            Err(_) => assert!(model.hidden.variables.named(cell).is_some(), "{cell}"),
        }
    }
    model
}

fn holds_in_every_solution(model: &Model, deduction: &Deduction) -> bool {
    let is_impossible = |cell, digits| {
        let mut denial = model.clone();
        denial.allowed[cell] &= digits;
        any_solution(&denial).is_none()
    };
    let all = model.topology.all_digits();
    let (mut placed, mut lost) = (deduction.placement.iter(), deduction.eliminations.iter());
    placed.all(|placed| is_impossible(placed.cell, all.without(placed.digit)))
        && lost.all(|lost| is_impossible(lost.cell, Digits::only(lost.digit)))
}

pub(super) fn play(id: TechniqueId, example: &Example) -> Result<(), String> {
    if example.grid.is_empty() {
        return Err("it has no example".into());
    }
    let puzzle = puzzle_of(example);
    let model = model_of(example, &puzzle);
    let (solution, is_unique) = any_solution(&model).ok_or("its example has no solution")?;
    if id.nature == Nature::Uniqueness && !is_unique {
        return Err("its example has several solutions".into());
    }
    if !(id.applies)(&model) {
        return Err("it does not apply to its example".into());
    }
    let budget = Budget::unlimited();
    let setting = Setting::new(&model, &solution, &budget);
    let mut state = State::at_start(&model);
    for (name, value) in id
        .example
        .struck
        .split_whitespace()
        .filter_map(|one| one.split_once('#'))
    {
        if let Some(variable) = model.hidden.variables.named(name) {
            let symbol = variable
                .symbols(|own| own.to_string() == value)
                .lowest()
                .unwrap();
            state.exclude(variable.parts().next().unwrap(), symbol);
        }
    }
    if id == TechniqueId::EarlierEquation {
        let earlier = (TechniqueId::LooseSums.find)(&Position::new(&state, &setting));
        let derived = earlier.and_then(|earlier| earlier.finding.derives());
        state.keep(derived.ok_or("no equation is derived")?);
    }
    let deduction = (id.find)(&Position::new(&state, &setting)).ok_or("it does not fire")?;
    let words = Words::new(&puzzle, &setting, &state);
    let found = words.result_notation(&deduction);
    if found != example.finds {
        let lesson = deduction.finding.explain(&deduction, &words).lesson;
        return Err(format!("it finds {found}, not {}. {lesson}", example.finds));
    }
    if !holds_in_every_solution(&model, &deduction) {
        return Err(format!("{found} is false in some solution"));
    }
    let step = Step {
        technique: id,
        deduction,
    };
    super::presentation_fault(&step, &words).map_or(Ok(()), Err)
}

#[test]
fn every_technique_fires_on_its_example() {
    let fault = |id: TechniqueId| Some(format!("{}: {}", id.code, play(id, &id.example).err()?));
    let faults: Vec<String> = TechniqueId::all().filter_map(fault).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_step_of_set_theory_leaves_its_equation_for_later_steps() {
    let example = &TechniqueId::SumSets.example;
    let model = model_of(example, &puzzle_of(example));
    let (solution, _) = any_solution(&model).unwrap();
    let budget = Budget::unlimited();
    let setting = Setting::new(&model, &solution, &budget);
    let find = |id: TechniqueId, state: &State| (id.find)(&Position::new(state, &setting));
    let mut state = State::at_start(&model);
    assert!(find(TechniqueId::EarlierEquation, &state).is_none());
    find(TechniqueId::SumSets, &state)
        .unwrap()
        .apply(&mut state);
    let [kept] = state.derived() else {
        panic!("one equation is kept");
    };
    assert_eq!(kept.equation.terms.len(), 4);
    assert_eq!(kept.equation.total.abs(), 22);
}

#[test]
fn easier_bands_are_tried_first() {
    assert!(TechniqueId::all().map(|id| id.band).is_sorted());
}

#[test]
fn a_band_tests_cases_last_and_none_below_expert_does() {
    let order = TechniqueId::all().map(|id| (id.band, id.tests_cases()));
    assert!(order.is_sorted());
    assert!(TechniqueId::all().all(|id| !id.tests_cases() || id.band >= crate::Band::Expert));
}

#[test]
fn codes_are_distinct_and_summaries_are_sentences() {
    for id in TechniqueId::all() {
        assert_eq!(TechniqueId::of(id.code), Some(id));
        assert!(id.summary.ends_with('.'), "{}", id.code);
        assert!(id.spot.ends_with('.'), "{}", id.code);
    }
}
