//! A chain as a step: its name, its Eureka notation and its argument, link by link.

use super::chain::{Chain, Ending, Verdict};
use super::graph::Strong;
use super::sight::{Weak, node_of, tell_targets};
use crate::techniques::prelude::*;

pub(crate) fn chain_step(chain: Chain, lost: Vec<Candidate>) -> Option<Deduction> {
    let start = &chain.nodes[0];
    match (chain.ending, start.cells.as_slice()) {
        (Ending::Returns, &[cell]) => {
            Some(Deduction::placing(Candidate::new(cell, start.digit), chain))
        }
        _ => Deduction::eliminating(lost, || chain),
    }
}

impl Finding for Chain {
    fn draw(&self, deduction: &Deduction, state: &State, pattern: &mut Pattern) {
        self.draw_with(&deduction.eliminations, state, pattern);
    }

    fn explain(&self, deduction: &Deduction, words: &Words) -> Prose {
        let mut sentences = argument(self, words);
        sentences.push(conclusion(self, words));
        for verdict in self.verdicts(words.setting.model, &deduction.eliminations) {
            if self.ending == Ending::Loop {
                sentences.push(say!("Here {}.", either(verdict.either, words)));
            }
            sentences.extend(consequences(&verdict, words));
        }
        Prose {
            notation: eureka(self, words),
            because: because(self, words),
            lesson: sentences.join(" "),
        }
    }

    fn narrower(&self) -> &'static [TechniqueId] {
        let is_one_digit = (self.nodes.iter()).all(|node| node.digit == self.nodes[0].digit);
        match (self.is_through_cells(), self.ending) {
            (true, Ending::Open) => &[TechniqueId::XyChain],
            (true, _) => &[TechniqueId::XyChain, TechniqueId::NiceLoop],
            (false, Ending::Loop | Ending::Returns) if !is_one_digit => &[TechniqueId::NiceLoop],
            (false, _) => &[],
        }
    }
}

/// "(5)r4c12"
pub(crate) fn node_notation(node: &Node, words: &Words) -> String {
    let cells = words.packed(node.cells.iter().copied());
    format!("({}){cells}", words.digit(node.digit))
}

fn eureka(chain: &Chain, words: &Words) -> String {
    let spell = |([from, to], reason): ([&Node; 2], Strong)| {
        let cells = match reason {
            Strong::TwoDigits => words.cell(from.cells[0]),
            Strong::AlmostLocked(house, positions) => {
                words.packed(words.cells_at(house, positions))
            }
            Strong::TwoPlaces(_) | Strong::TwoGroups(_) => {
                return [from, to]
                    .map(|node| node_notation(node, words))
                    .join(" = ");
            }
        };
        let (from, to) = (words.digit(from.digit), words.digit(to.digit));
        format!("({from}={to}){cells}")
    };
    let mut links: Vec<String> = chain.strong_links().map(spell).collect();
    if chain.ending == Ending::Loop {
        links.push("loop".to_string());
    }
    links.join(" - ")
}

fn because(chain: &Chain, words: &Words) -> String {
    let links = chain.nodes.len() - usize::from(chain.ending != Ending::Loop);
    let links = format!("{} {}", number(links), plural(links, "link", "links"));
    match chain.ending {
        Ending::Open => say!(
            "a chain of {links} shows that {}",
            either(chain.ends(), words)
        ),
        Ending::Returns => say!(
            "if {}, a chain of {links} leads back to the opposite",
            denial(&chain.nodes[0], words)
        ),
        Ending::Loop => say!(
            "a closed loop of {links} through {} makes one end of every link true",
            words.cells(chain.nodes.iter().flat_map(|node| node.cells.clone()))
        ),
    }
}

/// "r1c1 is 5", or "r1c1 or r1c2 is 5".
fn claim(node: &Node, words: &Words) -> String {
    let cells = words.cells_or(node.cells.iter().copied());
    say!("{cells} is {}", words.digit(node.digit))
}

/// [`claim`], with a lone cell's candidates.
fn marked_claim(node: &Node, words: &Words) -> String {
    match node.cells[..] {
        [cell] => say!("{} is {}", words.marked(cell), words.digit(node.digit)),
        _ => claim(node, words),
    }
}

fn denial(node: &Node, words: &Words) -> String {
    let digit = words.digit(node.digit);
    match node.cells[..] {
        [cell] => say!("{} is not {digit}", words.marked(cell)),
        _ => say!("{} are not {digit}", words.cells(node.cells.clone())),
    }
}

/// "r1c1 or r7c3 is 5", or "r1c1 is 5 or r7c3 is 2".
pub(crate) fn either([one, other]: [&Node; 2], words: &Words) -> String {
    if one.digit == other.digit {
        let cells = one.cells.iter().chain(&other.cells).copied();
        return claim(&Node::new(one.digit, cells), words);
    }
    if one.cells == other.cells && one.cells.len() == 1 {
        return say!("{} or {}", claim(one, words), words.digit(other.digit));
    }
    let comma = plural(one.cells.len() * other.cells.len(), "", ",");
    say!("{}{comma} or {}", claim(one, words), claim(other, words))
}

/// One sentence for each strong link, with the weak link that leads to it.
fn argument(chain: &Chain, words: &Words) -> Vec<String> {
    let mut sentences = Vec::new();
    let mut last: Option<&Node> = None;
    for ([from, to], reason) in chain.strong_links() {
        let effect = strong_effect([from, to], reason, words);
        sentences.push(match last {
            None => say!("If {}, {effect}.", denial(from, words)),
            Some(last) => say!("Then {}, so {effect}.", weak_effect(last, from, words)),
        });
        last = Some(to);
    }
    sentences
}

fn weak_effect(cause: &Node, effect: &Node, words: &Words) -> String {
    let denial = denial(effect, words);
    match Weak::between(words.setting.model, cause, effect) {
        Some(Weak::Sight(sight)) => say!("{denial} (seen through {})", sight.name(words)),
        Some(Weak::Rule(constraint)) => say!("{denial}, by {}", words.quoted(constraint)),
        Some(Weak::SameCell) | None => {
            let (cell, digit) = (words.cell(effect.cells[0]), words.digit(effect.digit));
            say!("{cell} is not {digit}")
        }
    }
}

fn strong_effect([from, to]: [&Node; 2], reason: Strong, words: &Words) -> String {
    let digit = words.digit(to.digit);
    match reason {
        Strong::TwoDigits => say!("it is {digit}"),
        Strong::TwoPlaces(house) | Strong::TwoGroups(house) => say!(
            "{} (its only other {} in {})",
            marked_claim(to, words),
            plural(to.cells.len(), "place", "places"),
            words.house(house),
        ),
        Strong::AlmostLocked(house, positions) => {
            let cells = words.cells_at(house, positions);
            let digits: Digits = cells.clone().map(|cell| words.candidates(cell)).collect();
            say!(
                "{} in {} hold exactly {}, and {}",
                words.all_marked(cells),
                words.house(house),
                words.digits(digits.without(from.digit)),
                claim(to, words),
            )
        }
    }
}

fn conclusion(chain: &Chain, words: &Words) -> String {
    let [first, last] = chain.ends();
    match chain.ending {
        Ending::Open => say!("So {}.", either([first, last], words)),
        Ending::Returns => say!("That denies what was supposed, so {}.", claim(first, words)),
        Ending::Loop => say!(
            "Then {}, which closes the loop. Supposing the opposite reverses each of these \
             statements, so either way one end of every link is true.",
            weak_effect(last, first, words)
        ),
    }
}

fn consequences(verdict: &Verdict, words: &Words) -> Vec<String> {
    let [one, other] = verdict.either;
    let mut sentences = Vec::new();
    if !verdict.seeing.is_empty() {
        sentences.push(tell_targets(
            words,
            &verdict.seeing,
            &verdict.cells(),
            one.digit,
        ));
    }
    let is_within_cell = |lost: &Candidate| one.cells == [lost.cell] && other.cells == [lost.cell];
    let (within, others): (Vec<Candidate>, Vec<Candidate>) =
        verdict.others.iter().copied().partition(is_within_cell);
    if !within.is_empty() {
        let digits = words.digits_or(within.iter().map(|lost| lost.digit).collect());
        sentences.push(say!("It cannot be {digits}."));
    }
    sentences.extend(others.iter().map(|&lost| tell_clash(lost, verdict, words)));
    sentences
}

fn tell_clash(lost: Candidate, verdict: &Verdict, words: &Words) -> String {
    let (cell, digit) = (words.marked(lost.cell), words.digit(lost.digit));
    let reason = |node| Weak::between(words.setting.model, &node_of(lost), node);
    if let [Some(Weak::Rule(one)), Some(Weak::Rule(other))] = verdict.either.map(reason)
        && words.quoted(one) == words.quoted(other)
    {
        return say!(
            "Either way {cell} is not {digit}, by {}.",
            words.quoted(one)
        );
    }
    let [first, second] = verdict.either.map(|node| obstacle(lost, node, words));
    say!("Either way {cell} is not {digit}: {first}, or {second}.")
}

/// What keeps a candidate out if `node` is true.
fn obstacle(lost: Candidate, node: &Node, words: &Words) -> String {
    let digit = words.digit(node.digit);
    let cells = words.cells_or(node.cells.iter().copied());
    match Weak::between(words.setting.model, &node_of(lost), node) {
        Some(Weak::Sight(sight)) => {
            say!(
                "it sees the {digit} in {cells} through {}",
                sight.name(words)
            )
        }
        Some(Weak::Rule(constraint)) => {
            say!(
                "the {digit} in {cells} forbids it by {}",
                words.quoted(constraint)
            )
        }
        Some(Weak::SameCell) | None => say!("it is {digit}"),
    }
}
