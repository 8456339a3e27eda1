//! The rules of one clue, from the statements that claim it.

use serde_json::json;

use super::clue_rules;
use super::compound::{all_of, compound};
use super::context::Context;
use super::lay::{lay, ties_drawings, uses};
use crate::links::figure::{Clue, Figure};
use crate::links::statement::{Demand, Statement, Subject};
use pencilmark_core::puzzle::{Connective, Rule, RuleEntry};

/// `None` unless all of the clue is explained.
pub fn rules_of(
    clue: &Clue,
    claimed: &[&Statement],
    takes_usual: bool,
    context: &Context,
) -> Option<Vec<RuleEntry>> {
    if clue.figure.subject() == Subject::Wall && context.has_chaos() {
        return lay(&json!({"type": "region_border"}), &[&clue.figure], context).ok();
    }
    let mut claimed = claimed.to_vec();
    let is_ambiguous = claimed
        .iter()
        .any(|statement| statement.demand == Demand::Either);
    claimed.retain(|statement| !matches!(statement.demand, Demand::Either | Demand::OneLies));
    if is_ambiguous {
        return alternatives(clue, &claimed, context);
    }
    let bounded = bounded_total(clue, &claimed, takes_usual);
    if let Some(bounded) = &bounded {
        claimed.retain(|statement| statement.demand != Demand::Total);
        claimed.push(bounded);
    }
    let (formulas, usual): (Vec<&Statement>, Vec<_>) = claimed
        .iter()
        .partition(|statement| statement.rule.is_some());
    let rules = match formulas.is_empty() {
        true => entries(by_demands(clue, &usual, takes_usual, context)?),
        false => with_formulas(clue, &formulas, usual, context)?,
    };
    context.checked(rules).ok()
}

/// A total may be written as a bound, such as "<10".
fn bounded_total(clue: &Clue, claimed: &[&Statement], takes_usual: bool) -> Option<Statement> {
    let subject = clue.figure.subject();
    let mut demands = claimed
        .iter()
        .map(|statement| &statement.demand)
        .chain(&clue.typed);
    let is_total =
        takes_usual || demands.any(|demand| matches!(demand, Demand::Total | Demand::Usual));
    let label = clue.figure.label().replace('≤', "<=").replace('≥', ">=");
    let (sign, bound) = label.split_at(label.find(|symbol: char| symbol.is_ascii_digit())?);
    let is_bound = ["<", "<=", ">", ">="].contains(&sign.trim()) && bound.parse::<u16>().is_ok();
    let holds = format!("sum(c) {sign} {bound}");
    (is_total && is_bound && matches!(subject, Subject::Cage | Subject::Pointer)).then(|| {
        Statement {
            subject,
            colour: None,
            demand: Demand::Total,
            rule: Some(
                json!({"type": "custom", "label": format!("total {label}"), "holds": holds}),
            ),
            is_named: false,
            sentence: None,
        }
    })
}

fn entries(rules: Vec<Rule>) -> Vec<RuleEntry> {
    rules.into_iter().map(RuleEntry::from).collect()
}

fn alternatives(clue: &Clue, claimed: &[&Statement], context: &Context) -> Option<Vec<RuleEntry>> {
    let drawn = Clue::drawn(clue.figure.clone(), clue.colour);
    let is_spelt_out = |name: &Statement| {
        (claimed.iter()).any(|other| !other.is_named && other.demand.is_like(name.demand))
    };
    let mut options = Vec::new();
    for statement in claimed
        .iter()
        .filter(|statement| statement.demand.is_rule_of_its_own())
    {
        if !statement.is_named || !is_spelt_out(statement) {
            let option = all_of(rules_of(&drawn, &[statement], false, context)?);
            options.extend((!options.contains(&option)).then_some(option));
        }
    }
    let either = (options.len() > 1).then(|| compound(Connective::AnyOf, options))?;
    context.checked(vec![either.into()]).ok()
}

/// A formula that reads the clue's number takes the place of its usual meaning.
fn with_formulas(
    clue: &Clue,
    formulas: &[&Statement],
    mut others: Vec<&Statement>,
    context: &Context,
) -> Option<Vec<RuleEntry>> {
    // An expression reads digits, so beside doublers it would not say what the sentence does.
    if context.has_values() {
        return None;
    }
    let is_cage = clue.figure.subject() == Subject::Cage;
    let (mut rules, mut rest) = (Vec::new(), clue.clone());
    for statement in formulas {
        let rule = statement.rule.as_ref()?;
        let is_unnumbered =
            is_cage && uses(rule, "n") && ["", "?"].contains(&&*clue.figure.label());
        if !is_unnumbered && !ties_drawings(rule) {
            rules.extend(lay(rule, &[&clue.figure], context).ok()?);
        }
        let takes_label = uses(rule, "n") || statement.demand == Demand::Total;
        if takes_label && !others.iter().any(|other| other.demand == Demand::Total) {
            rest.typed
                .retain(|demand| !matches!(demand, Demand::Total | Demand::Usual));
            others.retain(|other| other.demand != Demand::Usual);
            if let Figure::Cage { label, .. } = &mut rest.figure {
                label.clear();
            }
        }
    }
    if rest.typed == [Demand::PALINDROME] {
        rest.typed.clear();
    }
    let may_repeat = others.iter().any(|other| other.demand == Demand::MayRepeat);
    if is_cage && !may_repeat {
        rest.typed.push(Demand::Distinct);
    }
    let says_nothing = |other: &&Statement| {
        other.demand == Demand::MayRepeat
            || (other.subject, other.demand) == (Subject::Line, Demand::Usual)
    };
    if !rest.typed.is_empty() || !others.iter().all(says_nothing) {
        rules.extend(entries(by_demands(&rest, &others, false, context)?));
    }
    Some(rules)
}

/// The prose is what a solver goes by, so it comes first; the clue's type or usual meaning fills in
/// what it leaves unsaid.
fn by_demands(
    clue: &Clue,
    claimed: &[&Statement],
    takes_usual: bool,
    context: &Context,
) -> Option<Vec<Rule>> {
    let is_overruled = |name: &Statement| {
        let overrules = |other: &&Statement| !other.is_named && other.demand.is_like(name.demand);
        name.is_named
            && (claimed.iter().any(overrules)
                || clue.typed.iter().any(|typed| typed.is_like(name.demand)))
    };
    let stated = claimed
        .iter()
        .filter(|statement| !is_overruled(statement))
        .map(|statement| statement.demand);
    let (usual, mut demands): (Vec<Demand>, Vec<Demand>) =
        stated.partition(|&demand| demand == Demand::Usual);
    // A palindrome is the only plain line that f-puzzles can draw without a userscript.
    let is_restated = |typed: &Demand| demands.iter().any(|demand| demand.is_like(*typed));
    let is_whole = clue.typed.iter().all(is_restated) || clue.typed == [Demand::PALINDROME];
    if let Some(rules) = clue_rules::of(clue, &demands, context).filter(|_| is_whole) {
        return Some(rules);
    }
    let unsaid: Vec<Demand> = clue
        .typed
        .iter()
        .copied()
        .filter(|typed| !is_restated(typed))
        .collect();
    demands.extend(unsaid);
    if clue.typed.is_empty() && (takes_usual || !usual.is_empty()) {
        demands.push(Demand::Usual);
    }
    clue_rules::of(clue, &demands, context)
}
