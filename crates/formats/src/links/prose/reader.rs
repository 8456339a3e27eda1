//! Reads one sentence after another: word for word if it can, and else clause by clause, each by
//! its phrases or by its gist.

use super::meaning::demands;
use super::pattern::{LONGEST_SENTENCE, Places};
use super::phrases::{Manner, idle_words, places, read_covering};
use super::sentence::{self, Mention};
use super::vocabulary::{Phrase, Role, VOCABULARY};
use super::words::{self, Word};
use crate::links::statement::{Demand, Statement, Subject};
use pencilmark_core::base::Digit;

/// Each run of clauses may be tried, so the work grows with the square of this.
const MOST_CLAUSES: usize = 12;
/// The runs of clauses that are tried in a whole text.
const MOST_TRIES: usize = 400;

/// These count as demands that have been made, for the glosses that explain them.
const FOG: &str = "fog";
const ALL_GIVEN: &str = "all_given";

pub struct Reader {
    digits: Digit,
    /// Of every sentence, since a gist may be spread over several.
    text: Vec<Places>,
    pub statements: Vec<Statement>,
    /// Those of the demands so far.
    keys: Vec<&'static str>,
    /// What the last sentence was about.
    topic: Option<Mention>,
    tries: usize,
}

impl Phrase {
    /// Whether all its needs occur, and none of its bars.
    pub fn holds_in(&self, places: &Places) -> bool {
        self.needs.iter().all(|need| need.occurs(places))
            && !self.bars.iter().any(|bar| bar.occurs(places))
    }
}

impl Reader {
    pub fn new(sentences: &[Vec<Word>], digits: Digit, has_fog: bool) -> Self {
        Self {
            digits,
            text: sentences
                .iter()
                .map(|words| places(words, digits, 0))
                .collect(),
            statements: Vec::new(),
            keys: Vec::from_iter(has_fog.then_some(FOG)),
            topic: None,
            tries: 0,
        }
    }

    pub fn forget_topic(&mut self) {
        self.topic = None;
    }

    pub fn read_word_for_word(&mut self, words: &[Word]) -> bool {
        let heading = words.iter().take_while(|word| word.is_heading).count();
        if heading > 0 && heading == words.len() {
            self.forget_topic();
        }
        self.read_phrases(words, Manner::WordForWord)
            || heading > 0
                && self.or_undo(|reader| {
                    let (stated, rest) = (reader.statements.len(), &words[heading..]);
                    reader.forget_topic();
                    reader.read_phrases(rest, Manner::WordForWord)
                        && (reader.statements.len() > stated || rest.is_empty())
                })
    }

    pub fn read_loosely(&mut self, words: &[Word]) -> bool {
        if words.len() > LONGEST_SENTENCE {
            return false;
        }
        // What stands in parentheses may interrupt a phrase, so it is also tried after the rest.
        let (enclosed, mut reordered): (Vec<Word>, Vec<Word>) =
            words.iter().cloned().partition(|word| word.is_enclosed);
        reordered.extend(enclosed);
        self.or_undo(|reader| reader.read_clauses(words))
            || reordered != words && self.or_undo(|reader| reader.read_clauses(&reordered))
    }

    fn or_undo(&mut self, read: impl FnOnce(&mut Self) -> bool) -> bool {
        let (statements, keys, topic) =
            (self.statements.len(), self.keys.len(), self.topic.clone());
        let is_read = read(self);
        if !is_read {
            self.statements.truncate(statements);
            self.keys.truncate(keys);
            self.topic = topic;
        }
        is_read
    }

    /// Takes the longest run of clauses that can be read, again and again.
    fn read_clauses(&mut self, mut rest: &[Word]) -> bool {
        let starts_clause = |word: &Word| {
            word.follows_break || ["ie", "but", "EXAMPLE"].contains(&word.text.as_str())
        };
        if rest.iter().filter(|word| starts_clause(word)).count() > MOST_CLAUSES {
            return self.read_clause(rest);
        }
        while let Some(first) = rest.first() {
            let heading = rest.iter().take_while(|word| word.is_heading).count();
            if first.is_heading {
                self.forget_topic();
            }
            let mut ends = (1..=rest.len())
                .rev()
                .filter(|&end| rest.get(end).is_none_or(starts_clause));
            match ends.find(|&end| end >= heading && self.read_clause(&rest[..end])) {
                Some(end) => rest = &rest[end..],
                None if first.is_heading => rest = &rest[heading..],
                None => return false,
            }
        }
        true
    }

    fn read_clause(&mut self, words: &[Word]) -> bool {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return false;
        }
        self.read_phrases(words, Manner::WordForWord)
            || self.read_gist(words)
            || self.read_phrases(words, Manner::Loose)
            || self.read_phrases(words, Manner::Composed)
    }

    fn read_phrases(&mut self, words: &[Word], manner: Manner) -> bool {
        let read = read_covering(words, self.digits, manner, |pieces| {
            let keys: Vec<&str> = pieces.iter().filter_map(|piece| piece.role.key()).collect();
            // An aside needs its demand, in the same sentence or an earlier one.
            let is_made = |key: &&str| keys.contains(key) || self.keys.contains(key);
            let is_stray =
                |role: &Role| matches!(role, Role::Aside(wanted) if !wanted.iter().any(is_made));
            if pieces.iter().any(|piece| is_stray(piece.role)) {
                return None;
            }
            let read = sentence::read(pieces, self.topic.as_ref(), &self.statements, self.digits)?;
            Some((keys, read))
        });
        let Some((keys, (statements, topic))) = read else {
            return false;
        };
        let is_negative = |statement: &Statement| statement.demand == Demand::AllGiven;
        self.keys
            .extend(statements.iter().any(is_negative).then_some(ALL_GIVEN));
        self.statements.extend(statements);
        self.keys.extend(keys);
        self.topic = topic.or(self.topic.take());
        true
    }

    fn read_gist(&mut self, words: &[Word]) -> bool {
        let [places, with_idle] =
            [0, idle_words(words)].map(|idle| places(words, self.digits, idle));
        // Only a clause that has a rule's cue may have unknown words.
        let fits = |gist: &&Phrase| {
            let has_cue = || gist.needs.first().is_some_and(|cue| cue.occurs(&places));
            gist.pattern.fills(&places)
                || matches!(gist.role, Role::Gist(..))
                    && has_cue()
                    && gist.pattern.fills(&with_idle)
        };
        let mut fitting = VOCABULARY.gists.iter().filter(fits);
        fitting.any(|gist| match &gist.role {
            Role::Gloss(keys) => {
                gist.holds_in(&places)
                    && (keys.is_empty() || keys.iter().any(|key| self.keys.contains(key)))
            }
            &Role::Gist(subject, key) if self.is_meant(gist, key, &places) => {
                self.state(subject, key, words)
            }
            _ => false,
        })
    }

    /// A gist's first need is its cue, which each of its clauses has, unless it goes on from the
    /// one before. Its other needs may be met by any sentence that has the cue, or follows one.
    fn is_meant(&self, gist: &Phrase, key: &str, places: &Places) -> bool {
        let Some((cue, needs)) = gist.needs.split_first() else {
            return false;
        };
        let is_cued = |at: usize| {
            self.text[at.saturating_sub(1)..=at]
                .iter()
                .any(|text| cue.occurs(text))
        };
        let cued = || {
            (0..self.text.len())
                .filter(|&at| is_cued(at))
                .map(|at| &self.text[at])
        };
        let goes_on = self.keys.last() == Some(&key) && self.topic.is_some();
        (goes_on || cue.occurs(places))
            && !gist.bars.iter().any(|bar| bar.occurs(places))
            && (self.keys.contains(&key)
                || needs
                    .iter()
                    .all(|need| cued().any(|sentence| need.occurs(sentence))))
    }

    /// A rule that has been stated is stated again only of a colour.
    fn state(&mut self, subject: Subject, key: &'static str, words: &[Word]) -> bool {
        let is_new = !self.keys.contains(&key);
        let mut colours = words::colours(words);
        colours.retain(|name| subject == Subject::Dot || !name.colour().is_white());
        colours.truncate(usize::from(matches!(subject, Subject::Line | Subject::Dot)));
        let topic = self.topic.as_ref().filter(|topic| topic.subject == subject);
        let is_stated = is_new || !colours.is_empty() || subject == Subject::Houses;
        if let Some(topic) = topic.filter(|_| colours.is_empty()) {
            colours.clone_from(&topic.colours);
        }
        if subject.is_board_wide() {
            colours.clear();
        }
        let mention = Mention::elsewhere(subject, colours);
        match demands(key, &words::numbers(words), self.digits) {
            Some(demands) if is_stated => {
                let statements = |demand| mention.statements(demand, false);
                self.statements
                    .extend(demands.into_iter().flat_map(statements));
            }
            None if is_new => return false,
            _ => {}
        }
        self.keys.push(key);
        self.topic = Some(mention);
        true
    }
}
