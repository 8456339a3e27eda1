//! Covers a sentence with phrases of the vocabulary, leaving no word out.

use std::collections::VecDeque;
use std::ops::Range;

use super::pattern::{LONGEST_SENTENCE, Pattern, Places, Positions};
use super::vocabulary::{Phrase, Role, VOCABULARY};
use super::words::{Word, numbers};
use pencilmark_core::base::Digit;

const MOST_COVERINGS: usize = 40;
const MOST_IDLE_WORDS: u32 = 2;

/// A phrase of the vocabulary, and the words that it matches.
type Match = (&'static Role, Range<usize>);

/// How freely a sentence is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Manner {
    WordForWord,
    /// Phrases may pass over weak words.
    Loose,
    /// The same, with the parts of a formula in place of most demands.
    Composed,
}

/// A phrase of a sentence.
#[derive(Clone, Copy, Debug)]
pub struct Piece<'a> {
    pub role: &'static Role,
    pub words: &'a [Word],
}

impl Piece<'_> {
    pub fn has(&self, text: &str) -> bool {
        self.words.iter().any(|word| word.text == text)
    }

    pub fn numbers(&self) -> Vec<u32> {
        numbers(self.words)
    }
}

/// The first covering that `read` makes sense of. They are tried from the one with the fewest
/// phrases, and among those the earliest in the vocabulary.
pub fn read_covering<T>(
    words: &[Word],
    digits: Digit,
    manner: Manner,
    read: impl Fn(&[Piece]) -> Option<T>,
) -> Option<T> {
    if words.len() > LONGEST_SENTENCE {
        return None;
    }
    let weak = match manner {
        Manner::WordForWord => 0,
        Manner::Loose | Manner::Composed => weak_words(words, digits),
    };
    let places = places(words, digits, weak);
    let is_allowed = |phrase: &&Phrase| match (manner, &phrase.role) {
        (Manner::Composed, Role::Demand(key)) => ["distinct", "may_repeat"].contains(key),
        (Manner::Composed, role) => !matches!(role, Role::Rule(..)),
        (_, role) => !role.is_part_of_formula(),
    };
    let mut matches: Vec<Match> = Vec::new();
    for phrase in VOCABULARY.phrases.iter().filter(is_allowed) {
        let spans = spans(phrase, &places, weak);
        matches.extend(spans.into_iter().map(|span| (&phrase.role, span)));
    }
    matches.sort_by_key(|(_, span)| std::cmp::Reverse(span.start));
    // A long phrase may swallow the subject or the demand that the sentence needs, so each phrase
    // of a covering that fails is ruled out in turn.
    let mut waiting: VecDeque<Vec<Match>> = VecDeque::from([Vec::new()]);
    for _ in 0..MOST_COVERINGS {
        let ruled_out = waiting.pop_front()?;
        let allowed = matches.iter().filter(|found| !ruled_out.contains(found));
        let Some(covering) = shortest(allowed, words.len()) else {
            continue;
        };
        let piece = |(role, span): &Match| Piece {
            role,
            words: &words[span.clone()],
        };
        if let Some(reading) = read(&Vec::from_iter(covering.iter().map(piece))) {
            return Some(reading);
        }
        let suspects = covering
            .into_iter()
            .filter(|(role, _)| **role != Role::Filler);
        waiting.extend(suspects.map(|suspect| [ruled_out.as_slice(), &[suspect]].concat()));
    }
    None
}

/// The longest match from each word on of each phrase of a formula, whatever lies between them.
pub fn formula_pieces(words: &[Word], digits: Digit) -> Vec<Piece<'_>> {
    let places = places(words, digits, 0);
    let mut pieces = Vec::new();
    for phrase in &VOCABULARY.phrases {
        if phrase.role.is_part_of_formula() || phrase.role == Role::Adjacent {
            let longest = spans(phrase, &places, 0).into_iter().max_by_key(Range::len);
            pieces.extend(longest.map(|span| Piece {
                role: &phrase.role,
                words: &words[span],
            }));
        }
    }
    pieces
}

/// Of no more words than a sentence may have.
pub fn places(words: &[Word], digits: Digit, weak: Positions) -> Places {
    let lexicon = &VOCABULARY.lexicon.words;
    let mut places = Places {
        words: vec![0; lexicon.len()],
        length: words.len().min(LONGEST_SENTENCE),
    };
    for (index, word) in words.iter().enumerate().take(places.length) {
        let number = word.text.parse::<u64>().ok();
        let (is_unknown, is_weak) = (is_unknown(word), weak >> index & 1 == 1);
        let classes = [
            (word.text.as_str(), true),
            ("ANY", true),
            ("SIZE", word.text == "2x2"),
            ("ENCLOSED", word.is_enclosed),
            ("NUMBER", number.is_some()),
            ("HIGHEST", number == Some(digits.into())),
            ("UNKNOWN", is_unknown),
            ("LOOSE", weak != 0),
            ("WEAK", is_weak),
            ("IDLE", is_weak && is_unknown),
        ];
        for (class, _) in classes.into_iter().filter(|(_, holds)| *holds) {
            if let Some(&word) = lexicon.get(class) {
                places.words[word] |= 1 << index;
            }
        }
    }
    places
}

fn is_unknown(word: &Word) -> bool {
    !VOCABULARY.lexicon.words.contains_key(word.text.as_str())
        && word.text.starts_with(char::is_alphabetic)
}

/// The unknown words, if they are so few that they are names or manners of speech.
pub fn idle_words(words: &[Word]) -> Positions {
    let unknown = words
        .iter()
        .enumerate()
        .filter(|(_, word)| is_unknown(word));
    let idle = unknown.fold(0, |all: Positions, (index, _)| all | 1 << index);
    if idle.count_ones() <= MOST_IDLE_WORDS {
        idle
    } else {
        0
    }
}

fn weak_words(words: &[Word], digits: Digit) -> Positions {
    let listed = &VOCABULARY.lexicon.parts["<weak>"];
    listed.ends(Positions::MAX, &places(words, digits, 0), 0) >> 1 | idle_words(words)
}

fn spans(phrase: &Phrase, places: &Places, weak: Positions) -> Vec<Range<usize>> {
    let occurs = |pattern: &Pattern| pattern.ends(Positions::MAX, places, weak) != 0;
    if !phrase.needs.iter().all(occurs) || !occurs(&phrase.pattern) {
        return Vec::new();
    }
    let mut spans = Vec::new();
    for start in 0..places.length {
        let ends = phrase
            .pattern
            .ends(1 << start, places, weak & !(1 << start));
        if ends == 0 {
            continue;
        }
        let soonest_end = |need: &Pattern| need.ends(Positions::MAX << start, places, weak);
        let soonest_ends = phrase
            .needs
            .iter()
            .map(|need| soonest_end(need).trailing_zeros() as usize);
        let soonest = soonest_ends.fold(start + 1, usize::max);
        spans.extend(
            (soonest..=places.length)
                .filter(|end| ends >> end & 1 == 1)
                .map(|end| start..end),
        );
    }
    spans
}

/// `matches` come by their start, the last first.
fn shortest<'a>(matches: impl Iterator<Item = &'a Match>, length: usize) -> Option<Vec<Match>> {
    // From each position: how many phrases cover the rest, and the first of them.
    let mut best: Vec<Option<(usize, &Match)>> = vec![None; length];
    for found @ (_, span) in matches {
        let rest = best
            .get(span.end)
            .map_or(Some(0), |rest| rest.map(|(count, _)| count));
        if let Some(rest) = rest
            && best[span.start].is_none_or(|(least, _)| rest + 1 < least)
        {
            best[span.start] = Some((rest + 1, found));
        }
    }
    let (mut covering, mut start) = (Vec::new(), 0);
    while let Some(&choice) = best.get(start) {
        let (_, found) = choice?;
        covering.push(found.clone());
        start = found.1.end;
    }
    Some(covering)
}
