//! The patterns of the vocabulary, and how they match a sentence.

use std::collections::HashMap;

/// A set of positions between words: bit 0 is before the first word.
pub type Positions = u128;

pub const LONGEST_SENTENCE: usize = Positions::BITS as usize - 1;

#[derive(Clone, Debug)]
pub enum Pattern {
    /// An index into the lexicon.
    Word(usize),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    Optional(Box<Pattern>),
    /// Once or more.
    Repeated(Box<Pattern>),
}

/// Where a sentence has each word of the lexicon.
pub struct Places {
    /// By word: the positions just before it.
    pub words: Vec<Positions>,
    pub length: usize,
}

impl Pattern {
    /// Where a match can end if it starts at one of `starts`. It may pass over the words at `weak`.
    pub fn ends(&self, starts: Positions, places: &Places, weak: Positions) -> Positions {
        let ends = |part: &Self, starts| part.ends(starts, places, weak);
        match self {
            _ if starts == 0 => 0,
            Self::Word(word) => {
                // The carry runs from each start to the end of its run of weak words.
                let reached = starts | ((starts & weak).wrapping_add(weak) ^ weak);
                (reached & places.words[*word]) << 1
            }
            Self::Sequence(parts) => parts.iter().fold(starts, |at, part| ends(part, at)),
            Self::Choice(options) => options.iter().fold(0, |all, one| all | ends(one, starts)),
            Self::Optional(part) => starts | ends(part, starts),
            Self::Repeated(part) => {
                let (mut all, mut newest) = (0, starts);
                while newest != 0 {
                    newest = ends(part, newest) & !all;
                    all |= newest;
                }
                all
            }
        }
    }

    pub fn occurs(&self, places: &Places) -> bool {
        self.ends(Positions::MAX, places, 0) != 0
    }

    /// Whether it matches from the first word to the last.
    pub fn fills(&self, places: &Places) -> bool {
        self.ends(1, places, 0) >> places.length & 1 == 1
    }
}

/// The words and the named parts that patterns are made of.
#[derive(Default)]
pub struct Lexicon {
    pub words: HashMap<&'static str, usize>,
    pub parts: HashMap<&'static str, Pattern>,
}

impl Lexicon {
    /// `None` if the brackets do not balance or a part is not defined.
    pub fn compile(&mut self, text: &'static str) -> Option<Pattern> {
        let mut rest = text;
        let pattern = self.choice(&mut rest)?;
        rest.is_empty().then_some(pattern)
    }

    fn choice(&mut self, rest: &mut &'static str) -> Option<Pattern> {
        let mut options = vec![self.sequence(rest)?];
        while let Some(after) = rest.strip_prefix('|') {
            *rest = after;
            options.push(self.sequence(rest)?);
        }
        Some(combined(options, Pattern::Choice))
    }

    fn sequence(&mut self, rest: &mut &'static str) -> Option<Pattern> {
        let mut parts = Vec::new();
        loop {
            *rest = rest.trim_start();
            if rest.is_empty() || rest.starts_with([')', '|']) {
                return Some(combined(parts, Pattern::Sequence));
            }
            let atom = self.atom(rest)?;
            let suffix = rest.chars().next().filter(|symbol| "?*+".contains(*symbol));
            *rest = &rest[suffix.map_or(0, char::len_utf8)..];
            parts.push(match suffix {
                Some('?') => Pattern::Optional(Box::new(atom)),
                Some('+') => Pattern::Repeated(Box::new(atom)),
                Some(_) => Pattern::Optional(Box::new(Pattern::Repeated(Box::new(atom)))),
                None => atom,
            });
        }
    }

    fn atom(&mut self, rest: &mut &'static str) -> Option<Pattern> {
        if let Some(inner) = rest.strip_prefix('(') {
            *rest = inner;
            let pattern = self.choice(rest)?;
            *rest = rest.strip_prefix(')')?;
            return Some(pattern);
        }
        let length = rest
            .find([' ', '(', ')', '|', '?', '*', '+'])
            .unwrap_or(rest.len());
        let word;
        (word, *rest) = rest.split_at(length);
        if word.is_empty() || word.starts_with('<') {
            return self.parts.get(word).cloned();
        }
        let next = self.words.len();
        Some(Pattern::Word(*self.words.entry(word).or_insert(next)))
    }
}

fn combined(mut parts: Vec<Pattern>, combine: fn(Vec<Pattern>) -> Pattern) -> Pattern {
    match parts.len() {
        1 => parts.swap_remove(0),
        _ => combine(parts),
    }
}
