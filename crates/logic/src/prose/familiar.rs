//! What a reader knows from the earlier steps of a solve, and need not be told again.

use std::collections::HashMap;

use super::words::Words;
use crate::id::{TechniqueId, TechniqueSet};
use crate::pattern::{Addend, Pattern};

#[derive(Clone, Default)]
pub struct Familiar {
    techniques: TechniqueSet,
    /// Each with whether a clue's name is enough to recall it.
    demands: Vec<(Demand, bool)>,
    sums: Vec<Vec<Addend>>,
}

/// For a step that stands alone.
pub(super) static NOTHING: Familiar = Familiar {
    techniques: TechniqueSet::NONE,
    demands: Vec::new(),
    sums: Vec::new(),
};

/// What clues of one kind ask, but for their numbers.
#[derive(Clone, PartialEq, Eq)]
struct Demand(&'static str, String);

impl Demand {
    fn of(rule: usize, words: &Words) -> Self {
        let text = words.demand(rule).replace(char::is_numeric, "");
        Self(words.rule_kind(rule), text)
    }
}

impl Familiar {
    /// Takes in a step that was told as `lesson`.
    pub fn learn(
        &mut self,
        technique: TechniqueId,
        pattern: &Pattern,
        lesson: &str,
        words: &Words,
    ) {
        self.techniques = self.techniques.with(technique);
        for &rule in &pattern.rules {
            let demand = Demand::of(rule, words);
            let is_new = self.demands.iter().all(|(known, _)| *known != demand);
            if is_new && lesson.contains(&words.demand(rule)) {
                let is_recalled = names_tell_demands(demand.0, words);
                self.demands.push((demand, is_recalled));
            }
        }
        for sum in pattern.sums() {
            if !self.has_sum(sum) {
                self.sums.push(sum.to_vec());
            }
        }
    }

    pub(crate) fn has_technique(&self, technique: TechniqueId) -> bool {
        self.techniques.contains(technique)
    }

    pub(crate) fn has_demand(&self, rule: usize, words: &Words) -> bool {
        !self.demands.is_empty() && self.demands.contains(&(Demand::of(rule, words), true))
    }

    /// With these signs or the opposite.
    pub(crate) fn has_sum(&self, sum: &[Addend]) -> bool {
        let is_same = |known: &[Addend], sign: i64| {
            let mut pairs = known.iter().zip(sum);
            known.len() == sum.len()
                && pairs.all(|(a, b)| a.terms == b.terms && a.factor == sign * b.factor)
        };
        (self.sums.iter()).any(|known| is_same(known, 1) || is_same(known, -1))
    }
}

/// Whether no two clues of this kind go by one name and ask for different things.
fn names_tell_demands(kind: &str, words: &Words) -> bool {
    let mut by_noun = HashMap::new();
    let mut rules = (0..words.puzzle.rules.len()).filter(|&rule| words.rule_kind(rule) == kind);
    rules.all(|rule| {
        let (noun, demand) = (words.puzzle.rules[rule].noun(), words.demand(rule));
        *by_noun.entry(noun).or_insert_with(|| demand.clone()) == demand
    })
}
