//! The rules in words, beside a board.

use super::colour::Colour;
use super::font::{CAP_HEIGHT, Font, Text, printable};
use super::path::{Point, point};
use super::rules::Gloss;
use super::shape::Shape;
use pencilmark_core::puzzle::Puzzle;

/// From one baseline to the next, in ems.
const LEADING: f32 = 1.32;

/// The size of a cell in a sample of a line, in ems.
const SAMPLE_SCALE: f32 = 2.6;

pub const SENTENCE_COLOUR: Colour = Colour::hex(0x202020);

/// One paragraph.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    pub heading: String,
    pub sentence: String,
    sample: Vec<Shape>,
    /// Whether the board alone does not tell it.
    pub is_needed: bool,
}

impl Entry {
    pub fn needed(heading: &str, sentence: &str) -> Self {
        Self {
            is_needed: true,
            ..Self::new(heading, sentence)
        }
    }

    pub fn new(heading: &str, sentence: &str) -> Self {
        Self {
            heading: heading.to_owned(),
            sentence: sentence.to_owned(),
            ..Self::default()
        }
    }
}

/// The basic rule, then each variant. One with several looks has an entry for each.
pub fn entries(puzzle: &Puzzle, glosses: &[Gloss]) -> Vec<Entry> {
    let headings = puzzle.headings();
    let mut entries = Vec::new();
    for (place, (heading, sentence)) in puzzle.describe().rules.into_iter().enumerate() {
        let is_here = |&index: &usize| {
            place > 0 && headings[index].is_some_and(|own| own.is_written(&heading))
        };
        let mut whole = Entry::new(&heading, &sentence);
        let mut looks = Vec::new();
        for index in (0..glosses.len()).filter(is_here) {
            let gloss = &glosses[index];
            whole.is_needed |= gloss.is_needed;
            if !gloss.sample.is_empty() {
                looks.push(index);
            }
            let is_named = headings[index].is_some_and(|own| own.is_placement);
            if let Some(note) = gloss.note.as_ref().filter(|_| !is_named) {
                whole.sentence.push_str(&format!(" {note}"));
            }
        }
        if looks.len() <= 1 {
            whole.sample = (looks.first()).map_or(Vec::new(), |&only| glosses[only].sample.clone());
            entries.push(whole);
            continue;
        }
        entries.extend(looks.into_iter().map(|index| Entry {
            heading: heading.clone(),
            sentence: puzzle.sentence_of(&puzzle.rules[index]),
            sample: glosses[index].sample.clone(),
            is_needed: whole.is_needed,
        }));
    }
    entries
}

/// Paragraphs set in a column whose top-left corner is at zero.
pub struct Column {
    pub shapes: Vec<Shape>,
    width: f32,
    size: f32,
    /// Where the next word goes.
    caret: Point,
}

impl Column {
    pub fn set(entries: &[Entry], width: f32, size: f32) -> Self {
        let mut column = Self {
            shapes: Vec::new(),
            width,
            size,
            caret: point(0.0, -size * (LEADING + 0.3 - CAP_HEIGHT)),
        };
        for entry in entries {
            column.caret = point(0.0, column.caret.y + size * (LEADING + 0.3));
            column.sample(&entry.sample);
            column.write(&entry.heading, Font::Bold, Colour::BLACK);
            column.caret.x += if entry.heading.is_empty() {
                0.0
            } else {
                size * 0.6
            };
            column.write(&entry.sentence, Font::Regular, SENTENCE_COLOUR);
        }
        column
    }

    /// Down to the last line's descenders.
    pub fn height(&self) -> f32 {
        (self.caret.y + self.size * 0.25).max(0.0)
    }

    fn sample(&mut self, shapes: &[Shape]) {
        if shapes.is_empty() {
            return;
        }
        let scale = self.size * SAMPLE_SCALE;
        let start = self.caret - point(0.0, self.size * CAP_HEIGHT / 2.0);
        let placed = shapes
            .iter()
            .map(|shape| shape.clone().placed(scale, start));
        self.shapes.extend(placed);
        self.caret.x += scale * 1.2 + self.size * 0.6;
    }

    fn write(&mut self, content: &str, font: Font, colour: Colour) {
        let content = printable(content);
        let mut rest = content.trim();
        while !rest.is_empty() {
            let (line, after) = rest.split_at(self.fitting(rest, font));
            if !line.is_empty() {
                let text = Text::new(line.trim_end(), font, self.size).at(self.caret);
                self.caret.x += text.width();
                self.shapes.push(text.coloured(colour).into());
            }
            rest = after.trim_start();
            if !rest.is_empty() {
                self.caret = point(0.0, self.caret.y + self.size * LEADING);
            }
        }
    }

    /// The length of the start of `text` that goes on this line: whole words, unless one word is
    /// longer than a line.
    fn fitting(&self, text: &str, font: Font) -> usize {
        let room = (self.width - self.caret.x) / self.size;
        let (mut end, mut word_end) = (0, 0);
        for glyph in font.glyphs(text) {
            if glyph.character == ' ' || starts_a_word(glyph.character) {
                word_end = end;
            }
            if glyph.character != ' '
                && glyph.offset + glyph.advance > room
                && (end > 0 || self.caret.x > 0.0)
            {
                let must_split = word_end == 0 && self.caret.x == 0.0;
                return if must_split { end } else { word_end };
            }
            end += glyph.character.len_utf8();
        }
        end
    }
}

/// Chinese and Japanese have no spaces, and break before any kana or ideograph.
fn starts_a_word(character: char) -> bool {
    ('\u{3041}'..='\u{9fff}').contains(&character)
}
