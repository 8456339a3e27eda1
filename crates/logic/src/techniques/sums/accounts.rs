//! The shortest full account of what one total rules out.
//!
//! There are three: list its fillings; list its combinations, and say why a digit that one of them
//! has misfits some cell; or list nothing, and say what goes wrong with each candidate.

use super::subject::Subject;
use super::total::value_of;
use crate::fillings::{Combination, Equation};
use crate::lists::grouped;
use crate::prose::equation_of;
use crate::techniques::prelude::*;
use crate::techniques::reasons::{Reasons, worked};

const MOST_LISTED: usize = 8;
/// The most fillings that are sorted into the combinations of a total with two sides.
const MOST_SORTED: usize = 400;
/// A list that is told in so many letters is not worth trying to better.
const SHORT_LIST: usize = 40;

/// The clause and the lesson.
pub(super) fn of(
    subject: &Subject,
    combinations: &[Combination],
    lost: &[Candidate],
    words: &Words,
) -> (String, String) {
    let whose = match subject.derived_total() {
        Some(_) => say!("{}it", subject.preamble(words)),
        None => subject.name(words),
    };
    let unmet = say!("{whose} cannot be met with {}", words.placings(lost));
    let reasons = || Reasons::new(&subject.scene, words);
    let mut accounts = Vec::new();
    if let Some(total) = subject.total(words.setting.model, words) {
        let position = Position::new(words.state, words.setting);
        let mut fillings = subject.scene.fillings(&position).all(MOST_SORTED);
        let mut equation = total.equation.clone();
        // An arrow reads best whole, with the digits that are already on it.
        if subject.derived_total().is_none() && !equation.is_plain() {
            equation.total += value_of(&total.placed, words);
            equation.terms.extend(&total.placed);
            let placed = (total.placed.iter())
                .filter_map(|&(cell, _)| Some(Candidate::new(cell, words.value(cell)?)));
            (fillings.iter_mut().flatten()).for_each(|filling| filling.extend(placed.clone()));
        }
        let equation = &equation;
        let opening = subject.demanding(equation, words);
        if let Some(listed) = (fillings.as_ref()).and_then(|all| listed(equation, all, false)) {
            let equation = words.equation(equation);
            accounts.push((
                say!("{whose} needs {equation}, which in that order can only be {listed}"),
                say!("{opening} In order, only {listed} fits."),
            ));
        }
        let combinations = fillings.or_else(|| equation.is_plain().then(|| combinations.to_vec()));
        if let Some(all) = combinations
            && let Some(listed) = listed(equation, &all, true)
        {
            let is_untouched = total.placed.is_empty() && subject.derived_total().is_none();
            let lesson = match is_untouched && equation.is_plain() {
                true => say!(
                    "{} can only be {listed}.",
                    capitalised(&subject.introduced(words))
                ),
                false => say!("{opening} Only {listed} fits."),
            };
            let (absent, misfits) = split(equation, &all, lost);
            let plain = (say!("{whose} can only be {listed}"), lesson);
            if !misfits.is_empty() {
                let rest = reasons().introduced().without(&absent).against(&misfits);
                accounts.push((unmet.clone(), format!("{} {rest}", plain.1)));
            } else if listed.len() <= SHORT_LIST {
                return plain;
            } else {
                accounts.push(plain);
            }
        }
    }
    let supposing = subject
        .derivation(words)
        .into_iter()
        .chain([reasons().against(lost)]);
    accounts.push((unmet, Vec::from_iter(supposing).join(" ")));
    let shortest = accounts.into_iter().min_by_key(|(_, lesson)| lesson.len());
    shortest.unwrap_or_default()
}

fn weight(equation: &Equation, cell: Cell) -> i64 {
    let term = equation.terms.iter().find(|term| term.0 == cell);
    term.map_or(0, |term| term.1)
}

/// "1+8 or 2+7", "1+3+4+1 = 9". With `in_any_order`, digits of one weight are sorted.
fn listed(equation: &Equation, fillings: &[Combination], in_any_order: bool) -> Option<String> {
    let mut terms: Vec<Vec<(Digit, i64)>> = Vec::new();
    for filling in fillings {
        let own = filling
            .iter()
            .map(|held| (held.digit, weight(equation, held.cell)));
        let mut own: Vec<(Digit, i64)> = own.filter(|term| term.1 != 0).collect();
        if in_any_order {
            own.sort_unstable();
        }
        terms.push(own);
    }
    terms.sort_unstable();
    terms.dedup();
    let is_one_sided = equation.terms.iter().all(|term| term.1 > 0);
    let written = |terms: &Vec<(Digit, i64)>| {
        let side = |side: &[(Cell, i64)]| {
            let sign = weight(equation, side[0].0).signum();
            let signed = terms.iter().map(|&(digit, weight)| (digit, sign * weight));
            worked(&signed.filter(|term| term.1 > 0).collect::<Vec<_>>())
        };
        match is_one_sided {
            true => worked(terms),
            false => equation_of(equation, side),
        }
    };
    (1..=MOST_LISTED)
        .contains(&terms.len())
        .then(|| join_or(terms.iter().map(written)))
}

/// The candidates whose digit no combination has at their cell's weight, and the others.
fn split(
    equation: &Equation,
    fillings: &[Combination],
    lost: &[Candidate],
) -> (Vec<Candidate>, Vec<Candidate>) {
    let held = fillings.iter().flatten();
    let by_weight = grouped(held.map(|held| (weight(equation, held.cell), held.digit)));
    lost.iter().partition(|lost| {
        let own = weight(equation, lost.cell);
        !(by_weight.iter()).any(|(weight, digits)| *weight == own && digits.contains(&lost.digit))
    })
}
