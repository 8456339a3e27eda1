//! Rules made of other rules, for clues that are ambiguous or lie.

use pencilmark_core::puzzle::{Compound, Connective, Rule, RuleEntry};

/// The rule for one liar grows with the square of their number.
const MOST_SUSPECTS: usize = 40;

pub fn compound(connective: Connective, members: Vec<RuleEntry>) -> Rule {
    Rule::Compound(Compound {
        connective,
        members,
    })
}

pub fn all_of(rules: Vec<RuleEntry>) -> RuleEntry {
    match <[RuleEntry; 1]>::try_from(rules) {
        Ok([only]) => only,
        Err(several) => compound(Connective::AllOf, several).into(),
    }
}

/// Just one of the clues breaks its rule.
pub fn one_lies(clues: &[RuleEntry]) -> Option<Rule> {
    let with_liar = |liar: usize| {
        let mut rules = clues.to_vec();
        rules[liar] = compound(Connective::Not, vec![clues[liar].clone()]).into();
        all_of(rules)
    };
    let cases = || (0..clues.len()).map(with_liar).collect();
    (2..=MOST_SUSPECTS)
        .contains(&clues.len())
        .then(|| compound(Connective::AnyOf, cases()))
}
