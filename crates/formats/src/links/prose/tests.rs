use super::vocabulary::VOCABULARY;
use super::*;

/// Each statement as "colour Subject Demand", or `None` if a sentence is unread.
fn said(text: &str) -> Option<Vec<String>> {
    let reading = read(text, 9, false, &|_| false);
    let spell = |statement: &Statement| {
        let colour = statement.colour.map_or("any", |colour| colour.word());
        format!("{colour} {:?} {:?}", statement.subject, statement.demand)
    };
    reading
        .unread
        .is_empty()
        .then(|| reading.statements.iter().map(spell).collect())
}

#[test]
fn every_word_of_a_pattern_can_occur() {
    for word in VOCABULARY.lexicon.words.keys() {
        let standard = VOCABULARY.spellings.get(word);
        assert!(standard.is_none(), "'{word}' is silent or respelt");
    }
}

#[test]
fn every_key_has_a_meaning() {
    for key in VOCABULARY
        .phrases
        .iter()
        .filter_map(|phrase| phrase.role.key())
    {
        assert!(meaning::demands(key, &[2], 9).is_some(), "{key}");
    }
}

#[test]
fn phrases_combine_in_any_order() {
    for (text, expected) in [
        (
            "Within each cage no numbers repeat.",
            &["any Cage Distinct"][..],
        ),
        (
            "Numbers never repeat inside cages, or on either diagonal.",
            &["any Cage Distinct", "any Diagonal Distinct"],
        ),
        (
            "On teal lines, neighbouring numbers are at least three apart.",
            &["teal Line DifferenceAtLeast(3)"],
        ),
        (
            "Across a red dot the ratio is 3:1; across an X the total is 11.",
            &["red Dot Ratio(3)", "any X Sum(11)"],
        ),
        (
            "Ropes: numbers on a brown line are consecutive, in some order.",
            &["brown Line Run"],
        ),
        (
            "Neighbouring numbers on a brown line are consecutive.",
            &["brown Line Difference(1)"],
        ),
        (
            "German whispers\nAdjoining cells on a red line differ by 6 or more",
            &["red Line DifferenceAtLeast(6)"],
        ),
        (
            "Odd/even: Digits in grey circles are odd.",
            &["grey Circle Odd"],
        ),
        (
            "+ Grey circles without lines represent odd digits.",
            &["grey Circle Odd"],
        ),
        (
            "First printed in my 2023 book. Some diagonals are marked outside of the grid. Little killer rules apply.",
            &["any Pointer Usual", "any Pointer Total"],
        ),
        (
            "Neighbouring digits on the green tinsel differ by 5 or more.",
            &["green Line DifferenceAtLeast(5)"],
        ),
        (
            "Looking in from an outside clue, the nearest digit is X, and the clue is the sum of the first X digits.",
            &["any Outside XSum"],
        ),
        (
            "1) Numbers on thermometers incraese, e.g. 1 4 7. 2) Have fun!",
            &["any Thermo Rising"],
        ),
    ] {
        assert_eq!(
            said(text).as_deref().unwrap_or_default(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn a_negative_keeps_its_scope() {
    assert_eq!(said("Not all of the dots are shown.").unwrap(), [""; 0]);
    assert_eq!(
        said("All of the black dots are shown.").unwrap(),
        ["black Dot AllGiven"]
    );
    assert_eq!(
        said("All Vs are shown, but not all Xs are shown.").unwrap(),
        ["any V AllGiven"]
    );
}

#[test]
fn a_sentence_that_says_more_is_unread() {
    for text in [
        "Digits on a thermometer do not increase from the bulb.",
        "Digits on a thermometer increase towards the bulb.",
        "Digits in a cage seldom or never sum to the clue.",
        "Digits in a cage sum to at least the clue.",
        "Digits in a cage sum to the clue, except in one cage.",
        "Cage totals do not repeat in a row.",
        "Digits on a purple line do not have to be consecutive.",
        "Digits on a white dot may be consecutive.",
        "In box 5: digits do not repeat in cages.",
        "Each digit appears in a cage.",
        "Clues outside the grid are the sum of the digits between the 2 and the 8.",
        "Each digit in a cage is my favourite digit.",
        "Lines do not cross boxes with a 5.",
        "One clue lies.",
    ] {
        assert_eq!(said(text), None, "{text}");
    }
}
