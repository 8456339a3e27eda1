//! Which statements speak of which clue. Colours decide where there is a choice.

use crate::links::colour::{Colour, ColourName};
use crate::links::figure::Clue;
use crate::links::statement::{Demand, Statement, Subject};
use pencilmark_core::base::Digit;

/// For each clue, the indices of its statements.
pub fn of(clues: &[Clue], statements: &[Statement], digits: Digit) -> Vec<Vec<usize>> {
    let claims = |clue: &Clue| {
        let subject = clue.figure.subject();
        let is_about = |(_, statement): &(usize, &Statement)| {
            statement.subject == subject && statement.demand != Demand::AllGiven
        };
        let about: Vec<(usize, &Statement)> =
            statements.iter().enumerate().filter(is_about).collect();
        let is_only_colour = || {
            clues.iter().all(|other| {
                other.figure.subject() != subject || other.colour.resembles(clue.colour)
            })
        };
        let names = Vec::from_iter(about.iter().filter_map(|(_, statement)| statement.colour));
        let name = match names.first() {
            Some(first)
                if subject != Subject::Dot
                    && names.iter().all(|name| name == first)
                    && clue.typed.is_empty()
                    && is_only_colour() =>
            {
                Some(*first)
            }
            _ => nearest(&names, clue.colour),
        };
        let (coloured, plain): (Vec<_>, Vec<_>) = about
            .into_iter()
            .partition(|(_, statement)| statement.colour.is_some());
        let mut claims: Vec<(usize, &Statement)> = coloured
            .into_iter()
            .filter(|(_, statement)| statement.colour == name)
            .collect();
        match subject {
            Subject::Line => claims.extend(plain_for_line(clue, &claims, plain, digits)),
            Subject::Shading if !clue.typed.is_empty() => {
                claims.extend(plain);
                claims.retain(|(_, statement)| {
                    clue.typed.contains(&statement.demand)
                        || matches!(statement.demand, Demand::FullSet | Demand::Formula(_))
                });
            }
            _ => claims.extend(plain),
        }
        claims.into_iter().map(|(index, _)| index).collect()
    };
    let mut claims: Vec<Vec<usize>> = clues.iter().map(claims).collect();
    share_leftovers(&mut claims, clues, statements);
    claims
}

/// A rule of lines that found none of its own is a further rule of them all, if they look alike.
fn share_leftovers(claims: &mut [Vec<usize>], clues: &[Clue], statements: &[Statement]) {
    let lines =
        Vec::from_iter((0..clues.len()).filter(|&at| clues[at].figure.subject() == Subject::Line));
    let are_alike = lines
        .iter()
        .all(|&at| clues[at].colour.resembles(clues[lines[0]].colour));
    for (index, statement) in statements.iter().enumerate() {
        let is_general = (statement.subject, statement.colour) == (Subject::Line, None)
            && statement.demand.is_rule_of_its_own()
            && (are_alike || statement.rule.is_some());
        if is_general && !lines.iter().any(|&at| claims[at].contains(&index)) {
            lines.iter().for_each(|&at| claims[at].push(index));
        }
    }
}

fn nearest(names: &[ColourName], colour: Colour) -> Option<ColourName> {
    let fitting = names
        .iter()
        .filter_map(|&name| Some((name.distance(colour)?, name)));
    fitting
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// A statement about lines of no stated colour is for those that nothing else explains. If there
/// are several such rules, each takes the lines of its customary colour.
fn plain_for_line<'a>(
    clue: &Clue,
    coloured: &[(usize, &Statement)],
    mut plain: Vec<(usize, &'a Statement)>,
    digits: Digit,
) -> Vec<(usize, &'a Statement)> {
    let is_rule = Demand::is_rule_of_its_own;
    let is_either = |(_, statement): &(usize, &Statement)| statement.demand == Demand::Either;
    if plain.iter().any(is_either) || coloured.iter().any(is_either) {
        return plain;
    }
    let rules: Vec<Demand> = plain
        .iter()
        .map(|(_, statement)| statement.demand)
        .filter(|&demand| is_rule(demand))
        .collect();
    let known = coloured
        .iter()
        .map(|(_, statement)| statement.demand)
        .chain(clue.typed.iter().copied());
    let known: Vec<Demand> = known.filter(|&demand| is_rule(demand)).collect();
    let is_plain_palindrome = coloured.is_empty()
        && clue.typed == [Demand::PALINDROME]
        && !rules.contains(&Demand::PALINDROME);
    let chosen = if !known.is_empty() && !is_plain_palindrome {
        rules.iter().find(|rule| known.contains(rule)).copied()
    } else if rules.iter().all(|rule| Some(rule) == rules.first()) {
        return plain;
    } else {
        let distance = |rule: &Demand| {
            Some((
                ColourName::like(rule.line_colour(digits)).distance(clue.colour)?,
                *rule,
            ))
        };
        rules
            .iter()
            .filter_map(distance)
            .min_by_key(|&(distance, _)| distance)
            .map(|(_, rule)| rule)
    };
    // What else a sentence says of a line goes with its rule.
    let of_chosen = plain
        .iter()
        .filter(|(_, statement)| Some(statement.demand) == chosen);
    let sentences: Vec<Option<usize>> =
        of_chosen.map(|(_, statement)| statement.sentence).collect();
    plain.retain(|(_, statement)| {
        Some(statement.demand) == chosen
            || !is_rule(statement.demand) && sentences.contains(&statement.sentence)
    });
    plain
}
