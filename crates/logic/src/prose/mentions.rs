//! Naming the clues of one lesson without saying anything twice.

use super::say;
use super::words::Words;
use pencilmark_core::model::{Constraint, Method};

pub(crate) struct ClueNames<'a> {
    words: &'a Words<'a>,
    /// All that the lesson may speak of.
    rules: Vec<usize>,
    mentioned: Vec<usize>,
    latest: Option<usize>,
}

impl<'a> ClueNames<'a> {
    pub fn new(words: &'a Words<'a>, rules: impl IntoIterator<Item = usize>) -> Self {
        Self {
            words,
            rules: rules.into_iter().collect(),
            mentioned: Vec::new(),
            latest: None,
        }
    }

    /// Takes it that the reader has met all the clues.
    pub fn known(mut self) -> Self {
        self.mentioned.clone_from(&self.rules);
        self
    }

    /// Starts an argument that does not go on from the one before.
    pub fn start_afresh(&mut self) {
        self.latest = None;
    }

    /// At first its full name, with its demand unless an earlier clue had the same. Later just
    /// "the arrow" if there is no other, and "that arrow" if it was the last to be named.
    pub fn mention(&mut self, rule: usize) -> String {
        let (words, kind) = (self.words, self.words.rule_kind(rule));
        if self.mentioned.contains(&rule) {
            let is_rival = |&other: &usize| other != rule && words.rule_kind(other) == kind;
            let is_latest = self.latest.replace(rule) == Some(rule);
            return match (self.rules.iter().any(is_rival), is_latest) {
                (false, _) => say!("the {kind}"),
                (true, true) => say!("that {kind}"),
                (true, false) => words.rule(rule),
            };
        }
        self.latest = Some(rule);
        let demand = words.demand(rule);
        let is_known = (self.mentioned.iter()).any(|&other| words.demand(other) == demand);
        self.mentioned.push(rule);
        match is_known {
            true => words.rule(rule),
            false => words.introduced(rule),
        }
    }

    /// [`Self::mention`], but a rule that covers the board also says where this part of it lies.
    pub fn mention_part(&mut self, constraint: &Constraint) -> String {
        let is_new = !self.mentioned.contains(&constraint.rule);
        let name = self.mention(constraint.rule);
        match (self.words.is_everywhere(constraint.rule), is_new) {
            (false, _) => name,
            (true, true) => self.words.quoted(constraint),
            (true, false) => self.words.constraint(constraint),
        }
    }
}

impl Words<'_> {
    pub(crate) fn method(&self, rule: usize) -> Option<Method> {
        let constraints = &self.setting.model.constraints;
        let first = constraints.get(constraints.partition_point(|part| part.rule < rule));
        first.map(|part| part.traits.method)
    }

    /// [`Self::quoted_rule`], but for a cage or an arrow, whose arithmetic shows its demand.
    pub fn introduced(&self, rule: usize) -> String {
        match self.method(rule) {
            Some(Method::Cage | Method::Arrow) => self.rule(rule),
            _ => self.quoted_rule(rule),
        }
    }
}

/// The plural of a clue's noun.
pub(crate) fn several(noun: &str) -> String {
    if let Some((head, rest)) = noun.split_once(" of ").filter(|_| noun.ends_with('s')) {
        return say!("{} of {rest}", several(head));
    }
    match noun.ends_with(['s', 'x', 'h']) {
        true => say!("{noun}es"),
        false => say!("{noun}s"),
    }
}
