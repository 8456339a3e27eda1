//! Chains through clues in words.

use super::chain::Chain;
use super::link::{Link, Source};
use super::statement::Statement;
use crate::lists::grouped;
use crate::prose::ClueNames;
use crate::techniques::prelude::*;

pub(super) fn chain(chain: &Chain, deduction: &Deduction, words: &Words) -> Prose {
    let sources: Vec<&Source> = chain.all_links().map(|link| &link.source).collect();
    let mut lesson = derivations(&sources, words);
    let mut teller = Teller::new(&sources, lesson.len(), words);
    let near = all_said(&chain.near.gives, words);
    let far = all_said(chain.far_end(), words);
    let start = chain.links[0].from.said(words);
    lesson.push(teller.fork(&chain.near.source, &near, &start));
    let links = chain.links.iter().enumerate();
    lesson.extend(links.map(|(index, link)| teller.onwards(link, index == 0)));
    let verdict = match near == far {
        true => say!("{near} whether or not {start}"),
        false => say!("either {near}, or {far}"),
    };
    lesson.push(match deduction.eliminations.len() {
        1 => say!("Either way, that candidate goes."),
        _ => say!("Either way, those candidates go."),
    });
    let steps = chain.links.iter().map(|link| link.from.notation(words));
    let steps = Vec::from_iter(steps.chain([all_noted(chain.far_end(), words)]));
    let names = grouped(sources.iter().map(|source| (name(source, words), ())));
    let names = join_and(names.iter().map(|(name, _)| name));
    Prose {
        notation: say!(
            "{} or {}",
            all_noted(&chain.near.gives, words),
            steps.join(" -> ")
        ),
        because: say!("by {names}, {verdict}"),
        lesson: lesson.join(" "),
    }
}

fn all_said(statements: &[Statement], words: &Words) -> String {
    join_and(statements.iter().map(|statement| statement.said(words)))
}

fn all_noted(statements: &[Statement], words: &Words) -> String {
    let notations: Vec<String> = statements.iter().map(|one| one.notation(words)).collect();
    notations.join(" & ")
}

/// Where the derived totals come from.
fn derivations(sources: &[&Source], words: &Words) -> Vec<String> {
    let derivation = |source: &&Source| match source {
        Source::Unit(unit) => Some((unit.subject.as_ref()?.derivation(words)?, ())),
        Source::House(..) => None,
    };
    let sentences = grouped(sources.iter().filter_map(derivation)).into_iter();
    sentences.map(|(sentence, _)| sentence).collect()
}

fn name(source: &Source, words: &Words) -> String {
    match source {
        Source::House(house, _) => words.house(*house).to_owned(),
        Source::Unit(unit) => match &unit.subject {
            Some(subject) => subject.name(words),
            None => words.all_marked(&unit.cells),
        },
    }
}

/// The rule of a source that goes by that rule's own name.
fn whole_rule(source: &Source, words: &Words) -> Option<usize> {
    let Source::Unit(unit) = source else {
        return None;
    };
    let rule = unit.subject.as_ref()?.rule(words.setting.model)?;
    (name(source, words) == words.rule(rule)).then_some(rule)
}

struct Teller<'a> {
    words: &'a Words<'a>,
    names: ClueNames<'a>,
    derived_totals: usize,
}

impl<'a> Teller<'a> {
    fn new(sources: &[&Source], derived_totals: usize, words: &'a Words<'a>) -> Self {
        let rules = sources.iter().filter_map(|it| whole_rule(it, words));
        Self {
            words,
            names: ClueNames::new(words, rules),
            derived_totals,
        }
    }

    fn mention(&mut self, source: &Source) -> String {
        match (source, whole_rule(source, self.words)) {
            (_, Some(rule)) => self.names.mention(rule),
            (Source::Unit(unit), _) if unit.is_derived() && self.derived_totals == 1 => {
                say!("that sum")
            }
            _ => name(source, self.words),
        }
    }

    /// The two cases.
    fn fork(&mut self, source: &Source, near: &str, start: &str) -> String {
        let name = self.mention(source);
        match source {
            Source::House(..) => say!("In {name}, either {near}, or {start}."),
            _ if source.is_clue() => say!("By {name}, either {near}, or {start}."),
            Source::Unit(_) => say!("Either {near}, or {start}."),
        }
    }

    /// "That takes 5 from r1c1, so by the 14 cage at r1c1, r1c1 and r1c2 hold 6 and 8."
    fn onwards(&mut self, link: &Link, is_first: bool) -> String {
        let (words, name) = (self.words, self.mention(&link.source));
        let claim = match (&link.source, &link.gives[..]) {
            (Source::House(_, digit), [given]) => {
                let places = words.somewhere(&given.cells());
                say!("the {} of {name} is in {places}", words.digit(*digit))
            }
            (source, [given]) if !source.is_clue() => {
                say!("{name} is {}", words.digits_or(given.digits()))
            }
            (_, gives) => say!("by {name}, {}", all_said(gives, words)),
        };
        let taken = words.losses(&link.taken(words));
        match (is_first, taken.is_empty()) {
            (true, true) => say!("In the second case, {claim}."),
            (true, false) => say!("The second takes {taken}, so {claim}."),
            (false, true) => say!("Then {claim}."),
            (false, false) => say!("That takes {taken}, so {claim}."),
        }
    }
}
