//! Totals and combinations in words.

use std::collections::BTreeSet;

use super::total::{Total, value_of};
use crate::derived::Basis;
use crate::fillings::{Combination, Equation};
use crate::prose::signed_sum;
use crate::techniques::prelude::*;

/// A short explanation counts the clues or placed cells when there are more than this.
const MOST_NAMED: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Detail {
    Brief,
    Full,
}

/// A known total in words, with the number that it brings to the calculation and how often.
struct Premise {
    clause: String,
    amount: i64,
    factor: i64,
}

impl Total {
    /// "box 1 totals 45 and five cages total 38, so r3c3 is 45 - 38 = 7"
    pub fn derivation(&self, words: &Words, detail: Detail) -> String {
        if self.is_kept(words) || self.is_familiar(words) {
            let equation = words.equation(&self.equation);
            return match self.houses().count() {
                1..=MOST_NAMED => say!(
                    "the earlier equation for {} now says {equation}",
                    words.houses(self.houses())
                ),
                _ => say!("an earlier equation now says {equation}"),
            };
        }
        let premises = self.premises(words, detail);
        let clauses: Vec<&str> = premises
            .iter()
            .map(|premise| premise.clause.as_str())
            .collect();
        let clauses = match clauses.split_last() {
            Some((last, rest))
                if !rest.is_empty() && clauses.iter().any(|clause| clause.contains(" and ")) =>
            {
                say!("{}, and {last}", rest.join(", "))
            }
            _ => join_and(clauses),
        };
        let Equation { terms, total } = &self.equation;
        let left = match terms.as_slice() {
            &[(cell, 1)] => say!("{} is", words.cell(cell)),
            _ => format!("{} =", words.expression(terms)),
        };
        let working = calculation(&premises).map_or(String::new(), |sum| format!("{sum} = "));
        say!("{clauses}, so {left} {working}{total}")
    }

    /// "r1c1 + r1c2 = 45 - 36 = 9", for notation.
    pub fn formula(&self, words: &Words) -> String {
        if self.is_kept(words) {
            return words.equation(&self.equation);
        }
        let working = calculation(&self.premises(words, Detail::Brief));
        let working = working.map_or(String::new(), |sum| format!("{sum} = "));
        let left = words.expression(&self.equation.terms);
        let formula = format!("{left} = {working}{}", self.equation.total);
        match self.houses().next() {
            Some(_) => format!("{}: {formula}", words.houses(self.houses())),
            None => formula,
        }
    }

    fn is_familiar(&self, words: &Words) -> bool {
        let mut pattern = Pattern::new(words.setting.model);
        self.draw(&mut pattern);
        words.familiar.has_sum(&pattern.addends)
    }

    fn premises(&self, words: &Words, detail: Detail) -> Vec<Premise> {
        let model = words.setting.model;
        let (mut groups, mut balances) = (Vec::<(bool, i64, Vec<Basis>)>::new(), Vec::new());
        for &(basis, factor) in &self.addends {
            let (equation, is_house) = (basis.equation(model), matches!(basis, Basis::House(_)));
            let mut alike = groups.iter_mut();
            match (
                basis,
                alike.find(|group| (group.0, group.1) == (is_house, factor)),
            ) {
                (Basis::Constraint(index), _) if !equation.is_plain() => {
                    balances.push((model.constraints[index].rule, equation, factor));
                }
                (_, Some(group)) => group.2.push(basis),
                (_, None) => groups.push((is_house, factor, vec![basis])),
            }
        }
        let stated = groups
            .iter()
            .map(|(_, factor, bases)| stated(bases, *factor, words, detail));
        let placed = [1, -1].map(|sign| placed(&self.placed, sign, words, detail));
        stated
            .chain(balanced(&balances, words))
            .chain(placed.into_iter().flatten())
            .collect()
    }
}

fn times(factor: i64) -> String {
    match factor.unsigned_abs() as usize {
        1 => String::new(),
        2 => say!(" (taken twice)"),
        count => say!(" (taken {} times)", number(count)),
    }
}

/// The equations with two sides, each with its rule and its factor.
fn balanced(balances: &[(usize, Equation, i64)], words: &Words) -> Option<Premise> {
    let rules: BTreeSet<usize> = balances.iter().map(|&(rule, ..)| rule).collect();
    let equations = (balances.iter()).map(|(_, one, factor)| words.equation(one) + &times(*factor));
    let amount: i64 = (balances.iter())
        .map(|(_, one, factor)| one.total * factor)
        .sum();
    let verb = plural(rules.len(), "gives", "give");
    (!balances.is_empty()).then(|| Premise {
        clause: say!("{} {verb} {}", words.rules(rules), join_and(equations)),
        amount: amount.abs(),
        factor: amount.signum(),
    })
}

/// The total of some houses, or of some clues.
fn stated(bases: &[Basis], factor: i64, words: &Words, detail: Detail) -> Premise {
    let model = words.setting.model;
    let (mut houses, mut clues) = (Vec::new(), Vec::new());
    for &basis in bases {
        match basis {
            Basis::House(house) => houses.push(house),
            Basis::Constraint(index) => clues.push(&model.constraints[index]),
        }
    }
    let names = match clues.first() {
        None => words.houses(houses),
        Some(first) if detail == Detail::Brief && clues.len() > MOST_NAMED => {
            let are_cages = clues
                .iter()
                .all(|clue| words.rule_kind(clue.rule) == "cage");
            let kind = if are_cages {
                words.rule_kind(first.rule)
            } else {
                "clue"
            };
            format!("{} {kind}s", number(clues.len()))
        }
        Some(_)
            if clues
                .iter()
                .all(|clue| words.rule_kind(clue.rule) == "cage") =>
        {
            words.rules(clues.iter().map(|clue| clue.rule))
        }
        Some(_) => join_and(clues.iter().map(|clue| words.constraint(clue))),
    };
    let amount = bases.iter().map(|basis| basis.equation(model).total).sum();
    let verb = plural(bases.len(), "totals", "total");
    Premise {
        clause: format!("{names} {verb} {amount}{}", times(factor)),
        amount,
        factor,
    }
}

/// The filled cells whose weight has this sign.
fn placed(terms: &[(Cell, i64)], sign: i64, words: &Words, detail: Detail) -> Option<Premise> {
    let signed = terms.iter().map(|&(cell, weight)| (cell, sign * weight));
    let terms: Vec<(Cell, i64)> = signed.filter(|&(_, weight)| weight > 0).collect();
    let amount = value_of(&terms, words);
    let are_plain = terms.iter().all(|&(_, weight)| weight == 1);
    let clause = match terms.len() {
        0 => return None,
        count if are_plain && count > MOST_NAMED && detail == Detail::Brief => {
            say!("{} placed digits total {amount}", number(count))
        }
        _ => say!("{} is {amount}", words.expression(&terms)),
    };
    Some(Premise {
        clause,
        amount,
        factor: -sign,
    })
}

/// "45 - 38", if there is anything to work out.
fn calculation(premises: &[Premise]) -> Option<String> {
    let counted = premises.iter().filter(|premise| premise.amount != 0);
    let items: Vec<(String, i64)> = counted.map(|p| (p.amount.to_string(), p.factor)).collect();
    (items.len() > 1).then(|| signed_sum(items))
}

/// "{1,2,6}"
pub(super) fn collection(combination: &Combination, words: &Words) -> String {
    let mut digits: Vec<Digit> = combination.iter().map(|placed| placed.digit).collect();
    digits.sort_unstable();
    let names: Vec<String> = digits.iter().map(|&digit| words.digit(digit)).collect();
    format!("{{{}}}", names.join(","))
}

/// The combinations as collections of digits, in rising order.
pub(super) fn collections(combinations: &[Combination], words: &Words) -> Vec<String> {
    let mut sorted = combinations.to_vec();
    for combination in &mut sorted {
        combination.sort_by_key(|placed| placed.digit);
    }
    sorted.sort_by_key(|all| all.iter().map(|placed| placed.digit).collect::<Vec<_>>());
    sorted
        .iter()
        .map(|combination| collection(combination, words))
        .collect()
}
