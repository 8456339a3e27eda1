//! Cuts a text into sentences, and a sentence into the vocabulary's words.

use unicode_normalization::UnicodeNormalization;

use super::vocabulary::VOCABULARY;
use crate::links::colour::ColourName;

/// The most words in a run that has a spelling of its own.
const LONGEST_RUN: usize = 4;

/// Shorter words are too near one another for a slip to be corrected.
const SHORTEST_MISSPELLING: usize = 6;

/// The most words in a heading.
const LONGEST_HEADING: usize = 5;

const HEADING_ENDS: [&str; 5] = [":", "] ", "- ", "– ", "— "];

/// Words that make a condition of what looks like a heading.
#[rustfmt::skip]
const CONDITIONS: [&str; 12] = [
    "not", "no", "if", "only", "except", "unless", "without", "row", "column", "box", "CELL",
    "EXAMPLE",
];

const ABBREVIATIONS: [&str; 9] = ["e.g", "i.e", "eg", "ie", "e", "i", "g", "resp", "ex"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Word {
    pub text: String,
    /// Whether punctuation stands before it.
    pub follows_break: bool,
    /// Whether it stands in parentheses.
    pub is_enclosed: bool,
    /// Whether it is part of a name for what follows, as in "Tentacles: digits differ by 5".
    pub is_heading: bool,
}

pub fn numbers(words: &[Word]) -> Vec<u32> {
    words
        .iter()
        .filter_map(|word| word.text.parse().ok())
        .collect()
}

pub fn colours(words: &[Word]) -> Vec<ColourName> {
    let mut found = Vec::new();
    let mut modifier = "";
    for word in words {
        let colour = ColourName::of(&word.text).map(|colour| colour.modified(modifier));
        found.extend(colour.filter(|colour| !found.contains(colour)));
        modifier = &word.text;
    }
    found
}

/// The sentences as they are written, less their list markers.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut start = 0;
    for (index, symbol) in text.char_indices() {
        let end = index + symbol.len_utf8();
        if ends_sentence(&text[start..index], symbol, &text[end..]) {
            found.push(without_marker(&text[start..end]));
            start = end;
        }
    }
    found.push(without_marker(&text[start..]));
    found.retain(|sentence| sentence.contains(char::is_alphanumeric));
    found
}

fn ends_sentence(before: &str, symbol: char, after: &str) -> bool {
    let starts = |test: fn(char) -> bool| after.starts_with(test);
    match symbol {
        // A line may be broken in the middle of a sentence.
        '\n' => {
            !starts(char::is_lowercase)
                || !before
                    .trim_end()
                    .ends_with(|last: char| last.is_alphanumeric() || last == ',')
        }
        ';' | '•' => true,
        '!' => starts(char::is_whitespace),
        // A question mark on its own is a clue's label.
        '?' => starts(char::is_whitespace) && !before.ends_with(' '),
        '.' => {
            let last_word = before.rsplit([' ', '(', '\n']).next().unwrap_or_default();
            let is_abbreviation = ABBREVIATIONS
                .iter()
                .any(|short| last_word.eq_ignore_ascii_case(short));
            !is_abbreviation
                && (starts(char::is_whitespace)
                    || starts(char::is_uppercase)
                    || after.starts_with(')'))
        }
        _ => false,
    }
}

fn without_marker(sentence: &str) -> &str {
    let is_bullet = |symbol: char| symbol.is_whitespace() || "-–—•*·)>+~●▪◦‣►→#".contains(symbol);
    let sentence = sentence
        .trim_start_matches(is_bullet)
        .trim_end_matches([' ', '\n', '\r', '•']);
    let is_counter = |marker: &str| {
        let is_number = marker.len() <= 2 && marker.parse::<u8>().is_ok();
        let is_letter =
            marker.len() == 1 && marker.starts_with(|first: char| first.is_ascii_alphabetic());
        is_number || is_letter || ["ii", "iii", "iv", "vi"].contains(&marker)
    };
    match sentence.trim_start_matches('(').split_once(')') {
        Some((marker, rest)) if is_counter(marker) => rest.trim_start(),
        _ if sentence.strip_suffix('.').is_some_and(is_counter) => "",
        _ => sentence,
    }
}

/// In standard spelling, and without the silent words.
pub fn words(sentence: &str) -> Vec<Word> {
    let cuts = HEADING_ENDS
        .iter()
        .filter_map(|end| sentence.split_once(end));
    let first = cuts.min_by_key(|(heading, _)| heading.len());
    let is_short = |heading: &str| heading.split_whitespace().count() <= LONGEST_HEADING;
    let heading = first.filter(|(heading, _)| is_short(heading));
    let heading = heading.map_or_else(Vec::new, |(heading, _)| standard_words(heading));
    let mut words = standard_words(sentence);
    if !heading
        .iter()
        .any(|word| CONDITIONS.contains(&word.text.as_str()))
    {
        (words.iter_mut().take(heading.len())).for_each(|word| word.is_heading = true);
    }
    words
}

fn standard_words(sentence: &str) -> Vec<Word> {
    let written = written_words(sentence);
    let mut words = Vec::new();
    let mut follows_break = false;
    let mut rest = written.as_slice();
    while let Some(first) = rest.first() {
        let (length, standard) = respelt_run(rest).unwrap_or_else(|| (1, standard(&first.text)));
        follows_break |= first.follows_break;
        for text in standard.split_whitespace().map(str::to_owned) {
            words.push(Word {
                text,
                follows_break: std::mem::take(&mut follows_break),
                is_enclosed: first.is_enclosed,
                is_heading: false,
            });
        }
        rest = &rest[length..];
    }
    fold_examples(&mut words);
    words
}

/// An example with numbers or cells in it becomes one word. It ends with its parentheses, before a
/// new clause that starts with "and", or with the sentence.
fn fold_examples(words: &mut Vec<Word>) {
    let mut start = 0;
    while let Some(first) = words.get(start) {
        let continues = |word: &&Word| {
            word.is_enclosed >= first.is_enclosed && !(word.follows_break && word.text == "and")
        };
        let is_figure = |word: &Word| {
            word.text == "CELL" || word.text.starts_with(|first: char| first.is_ascii_digit())
        };
        if first.text == "example" {
            let end = start + words[start..].iter().take_while(continues).count();
            if words[start..end].iter().any(is_figure) {
                words[start].text = "EXAMPLE".to_owned();
                words.drain(start + 1..end);
            }
        }
        start += 1;
    }
}

fn written_words(sentence: &str) -> Vec<Word> {
    // Setters stress words with the bold and italic letters of mathematics.
    let text: String = sentence.replace(['’', '‘', '`', '´'], "'").nfkc().collect();
    let text = text
        .to_lowercase()
        .replace("n't", " not")
        .replace("(s)", "")
        .replace(" - ", ",")
        .replace('×', "x");
    let text = without_possessives(&text);
    let mut words: Vec<Word> = Vec::new();
    let (mut in_word, mut follows_break, mut is_enclosed) = (false, false, false);
    for symbol in text.chars() {
        let is_sign = "<>=+/&?%≠≤≥^".contains(symbol);
        match words.last_mut() {
            Some(word) if in_word && symbol.is_alphanumeric() => word.text.push(symbol),
            _ if is_sign || symbol.is_alphanumeric() => words.push(Word {
                text: symbol.into(),
                is_enclosed,
                follows_break: std::mem::take(&mut follows_break),
                is_heading: false,
            }),
            _ => follows_break |= ",:()–—".contains(symbol),
        }
        in_word = symbol.is_alphanumeric();
        is_enclosed = symbol == '(' || is_enclosed && symbol != ')';
    }
    words
}

fn without_possessives(text: &str) -> String {
    let mut pieces = text.split("'s");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_opening_quote = piece.starts_with(char::is_alphabetic);
        plain.extend([if is_opening_quote { "'s" } else { "" }, piece]);
    }
    plain
}

fn respelt_run(words: &[Word]) -> Option<(usize, &'static str)> {
    let mut run = words.first()?.text.clone();
    let mut longest = None;
    for (index, word) in words.iter().enumerate().take(LONGEST_RUN).skip(1) {
        run.extend([" ", &word.text]);
        let standard = VOCABULARY.spellings.get(run.as_str());
        longest = standard.map(|standard| (index + 1, *standard)).or(longest);
    }
    longest
}

fn standard(word: &str) -> &str {
    let singulars = [Some(word), word.strip_suffix('s'), word.strip_suffix("es")];
    let forms = singulars.into_iter().flatten();
    let plural_digit = word
        .strip_suffix('s')
        .filter(|digit| digit.parse::<u8>().is_ok());
    let known = forms
        .clone()
        .find_map(known)
        .or_else(|| word_class(word))
        .or(plural_digit);
    known
        .or_else(|| forms.clone().find_map(corrected))
        .unwrap_or(word)
}

fn known(word: &str) -> Option<&'static str> {
    let in_lexicon = || {
        VOCABULARY
            .lexicon
            .words
            .get_key_value(word)
            .map(|(word, _)| *word)
    };
    VOCABULARY.spellings.get(word).copied().or_else(in_lexicon)
}

/// Cell names and sizes are words of their own in the vocabulary.
fn word_class(word: &str) -> Option<&'static str> {
    let are_numbers =
        |(first, second): (&str, &str)| first.parse::<u8>().is_ok() && second.parse::<u8>().is_ok();
    if word
        .strip_prefix('r')
        .and_then(|rest| rest.split_once('c'))
        .is_some_and(are_numbers)
    {
        Some("CELL")
    } else {
        word.split_once('x')
            .is_some_and(are_numbers)
            .then_some("SIZE")
    }
}

/// The one known word that is a single slip away.
fn corrected(word: &str) -> Option<&'static str> {
    if word.len() < SHORTEST_MISSPELLING {
        return None;
    }
    let is_near = |known: &&&str| {
        known.len().abs_diff(word.len()) <= 1
            && known.as_bytes().first() == word.as_bytes().first()
            && strsim::osa_distance(known, word) == 1
    };
    let near = VOCABULARY
        .lexicon
        .words
        .keys()
        .chain(VOCABULARY.spellings.keys())
        .filter(is_near);
    let mut standards = near.filter_map(|near| known(near));
    let first = standards.next()?;
    standards.all(|other| other == first).then_some(first)
}
