//! The words above a puzzle.

use super::Book;
use crate::draw::meta_text;
use crate::grade::Card;
use pencilmark_core::base::Error;
use pencilmark_core::puzzle::{Description, Puzzle};

const LONGEST_CAPTION: usize = 200;

/// What a caption may name.
#[derive(Clone, Debug, Default)]
pub struct Facts {
    title: String,
    type_name: String,
    variants: Vec<String>,
    digits: u8,
    givens: usize,
    band: &'static str,
    /// The publisher's own, or else the band.
    level: String,
    difficulty: f64,
    time: f64,
}

impl Facts {
    /// `None` if the card was cut short.
    pub fn new(puzzle: &Puzzle, description: &Description, card: Card) -> Option<Self> {
        let band = card.band?.name();
        let level = card.level.flatten().or_else(|| meta_text(puzzle, "level"));
        let variants = description.rules.iter().skip(1);
        Some(Self {
            title: meta_text(puzzle, "title").unwrap_or_default(),
            type_name: description.name.clone(),
            variants: variants.map(|(heading, _)| heading.clone()).collect(),
            digits: puzzle.digits,
            givens: puzzle.givens.iter().filter(|&&digit| digit != 0).count(),
            band,
            level: level.unwrap_or_else(|| band.to_owned()),
            difficulty: card.difficulty??,
            time: card.time??,
        })
    }

    /// Under the usual caption, the puzzle's type stands in for a title.
    pub fn title(&self, book: &Book) -> String {
        match &book.caption {
            None if self.title.is_empty() => book.labels.word(&self.type_name).to_owned(),
            Some(template) if template.contains("{title}") => String::new(),
            _ => self.title.clone(),
        }
    }

    pub fn caption(&self, book: &Book) -> String {
        if let Some(template) = &book.caption {
            return self.fill(template, book).unwrap_or_default();
        }
        let time = match book.labels.word("min") {
            "" => String::new(),
            unit => format!("{} {unit}", self.minutes()),
        };
        let parts = [book.labels.word(&self.level), &time];
        Vec::from_iter(parts.into_iter().filter(|part| !part.is_empty())).join(" · ")
    }

    fn minutes(&self) -> f64 {
        self.time.round().max(1.0)
    }

    /// Fails if the template names something that no puzzle has.
    pub fn fill(&self, template: &str, book: &Book) -> Result<String, Error> {
        if template.chars().count() > LONGEST_CAPTION {
            let message = format!("a caption may have at most {LONGEST_CAPTION} characters");
            return Err(Error::format(message));
        }
        let values = self.values(book);
        let (mut filled, mut rest) = (String::new(), template);
        while let Some((before, after)) = rest.split_once('{')
            && let Some((name, after)) = after.split_once('}')
        {
            let Some((_, value)) = values.iter().find(|(known, _)| *known == name) else {
                let known = values.map(|(name, _)| format!("{{{name}}}")).join(" ");
                return Err(Error::format(format!(
                    "a caption has no {{{name}}}; it has {known}"
                )));
            };
            filled.extend([before, value]);
            rest = after;
        }
        Ok(filled + rest)
    }

    fn values(&self, book: &Book) -> [(&'static str, String); 10] {
        let word = |text: &str| book.labels.word(text).to_owned();
        let variants = Vec::from_iter(self.variants.iter().map(|name| word(name)));
        [
            ("title", self.title.clone()),
            ("type", word(&self.type_name)),
            ("variants", variants.join(", ")),
            ("size", format!("{0}x{0}", self.digits)),
            ("givens", self.givens.to_string()),
            ("band", word(self.band)),
            ("level", word(&self.level)),
            ("difficulty", format!("{:.1}", self.difficulty)),
            ("time", format!("{:.1}", self.time)),
            ("minutes", self.minutes().to_string()),
        ]
    }
}
