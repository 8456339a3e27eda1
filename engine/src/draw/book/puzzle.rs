//! One puzzle of a book: what is known of it, and how it and its answer are set.

use super::Book;
use super::caption::Facts;
use super::labels::Labels;
use super::layout::{Footprint, Layout, SMALLEST_TYPE, below, column_at};
use crate::draw::board::{self, Drawing, Filling};
use crate::draw::colour::Colour;
use crate::draw::font::{CAP_HEIGHT, Font, Text};
use crate::draw::legend::Entry;
use crate::draw::meta_text;
use crate::draw::path::{Bounds, point};
use crate::draw::shape::Shape;
use crate::grade::rate;
use pencilmark_core::base::{Budget, Digit, Error};
use pencilmark_core::model::Model;
use pencilmark_core::puzzle::{Look, Puzzle, Rule};
use pencilmark_search::unique_solution_with_hidden;

/// A pencil needs about 5.5 mm, and an answer is only read.
const SMALLEST_CELL: f32 = 16.0;
const SMALLEST_ANSWER_CELL: f32 = 12.0;

/// A puzzle's heading, against the type of its rules.
const HEADING_SCALE: f32 = 1.3;
const ANSWER_HEADING_SIZE: f32 = 8.0;

/// A puzzle that is graded, solved and known to fit a page of a book.
#[derive(Clone, Debug)]
pub struct BookPuzzle {
    puzzle: Puzzle,
    solution: Vec<Digit>,
    facts: Facts,
    /// The basic rule first.
    pub(super) rules: Vec<PrintedRule>,
    board: Footprint,
    answer: Footprint,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct PrintedRule {
    /// What holds for any puzzle with the rule.
    pub entry: Entry,
    /// What is added for this one, such as cells that no drawing shows.
    notes: String,
}

impl PrintedRule {
    fn split(mut entry: Entry, sentences: &[(String, String)]) -> Self {
        let general = (sentences.iter()).find(|(heading, _)| *heading == entry.heading);
        let notes = general.and_then(|(_, sentence)| entry.sentence.strip_prefix(sentence));
        let notes = notes.unwrap_or_default().to_owned();
        entry.sentence.truncate(entry.sentence.len() - notes.len());
        Self { entry, notes }
    }

    fn worded(&self, labels: &Labels) -> Entry {
        let mut entry = labels.entry(self.entry.clone());
        entry.sentence += &self.notes;
        entry
    }
}

impl BookPuzzle {
    pub(super) fn new(mut puzzle: Puzzle, book: &Book, budget: &Budget) -> Result<Self, Error> {
        let had_fog = puzzle.fog().is_some();
        (puzzle.rules).retain(|entry| !matches!(entry.rule, Rule::Fog(_)));
        let card = rate(&puzzle, &book.card_options(), budget)?;
        let description = puzzle.describe();
        let facts =
            Facts::new(&puzzle, &description, card).ok_or_else(|| Error::undecided(budget))?;
        let solution = unique_solution_with_hidden(&puzzle, &Model::new(&puzzle, budget)?, budget)?;
        let answer = board::print(&puzzle, Filling::Solution(&solution), 0.0, budget)?;
        let mut drawing = board::print(&puzzle, Filling::AsWritten, 0.0, budget)?;
        let note = "On a screen this puzzle starts under fog. Here all its clues show.";
        drawing
            .legend
            .extend(had_fog.then(|| Entry::needed("Fog", note)));
        let split = |entry| PrintedRule::split(entry, &description.rules);
        Ok(Self {
            board: Footprint::of(&drawing, SMALLEST_CELL),
            answer: Footprint::of(&answer, SMALLEST_ANSWER_CELL),
            rules: drawing.legend.into_iter().map(split).collect(),
            puzzle,
            solution,
            facts,
        })
    }

    pub(super) fn has_cages(&self) -> bool {
        (self.puzzle.rules()).any(|rule| matches!(rule.look(), Look::Cage(Some(_))))
    }
}

/// Sets the puzzles of one book.
pub(super) struct Setter<'a> {
    pub book: &'a Book,
    /// The rules that the front states for all the puzzles.
    pub stated: Vec<&'a Entry>,
    pub budget: &'a Budget,
}

impl Setter<'_> {
    pub fn fits(&self, puzzle: &BookPuzzle, place: Bounds, type_size: f32) -> bool {
        let layout = self.layout(puzzle, place, type_size);
        layout.is_ok_and(|layout| puzzle.board.is_legible_in(layout.board))
    }

    pub fn answer_fits(&self, puzzle: &BookPuzzle, place: Bounds) -> bool {
        puzzle.answer.is_legible_in(answer_board(puzzle, place))
    }

    pub fn layout(
        &self,
        puzzle: &BookPuzzle,
        place: Bounds,
        type_size: f32,
    ) -> Result<Layout, Error> {
        let room = below(place, type_size * HEADING_SCALE * 1.45);
        let layout = Layout::best(puzzle.board, &self.rules(puzzle), room, type_size);
        let holds_a_digit = |layout: &Layout| puzzle.board.cell_in(layout.board) >= SMALLEST_TYPE;
        layout.filter(holds_a_digit).ok_or_else(|| {
            Error::too_large("the puzzle and its rules do not fit a page; choose larger paper")
        })
    }

    /// The heading, the board and the rules.
    pub fn puzzle(
        &self,
        puzzle: &BookPuzzle,
        number: usize,
        place: Bounds,
        type_size: f32,
    ) -> Result<Vec<Shape>, Error> {
        let layout = self.layout(puzzle, place, type_size)?;
        let least_type = SMALLEST_TYPE / puzzle.board.cell_in(layout.board);
        let mut drawing =
            board::print(&puzzle.puzzle, Filling::AsWritten, least_type, self.budget)?;
        translate(&mut drawing, &self.book.labels);
        let span = match layout.column.shapes.is_empty() {
            true => layout.board,
            false => layout.board.union(layout.text),
        };
        let heading = Heading {
            number,
            title: puzzle.facts.title(self.book),
            caption: puzzle.facts.caption(self.book),
            size: type_size * HEADING_SCALE,
        };
        let mut shapes = heading.set(span, place);
        shapes.extend(puzzle.board.put(drawing, layout.board));
        shapes.extend(column_at(layout.column, layout.text.min));
        Ok(shapes)
    }

    pub fn answer(
        &self,
        puzzle: &BookPuzzle,
        number: usize,
        place: Bounds,
    ) -> Result<Vec<Shape>, Error> {
        let filling = Filling::Solution(&puzzle.solution);
        let drawing = board::print(&puzzle.puzzle, filling, 0.0, self.budget)?;
        let board = answer_board(puzzle, place);
        let heading = Heading {
            number,
            title: meta_text(&puzzle.puzzle, "title").unwrap_or_default(),
            caption: String::new(),
            size: ANSWER_HEADING_SIZE,
        };
        let mut shapes = heading.set(board, place);
        shapes.extend(puzzle.answer.put(drawing, board));
        Ok(shapes)
    }

    /// Everyone knows the basic rule of a single grid with boxes.
    fn rules(&self, one: &BookPuzzle) -> Vec<Entry> {
        let (puzzle, labels) = (&one.puzzle, &self.book.labels);
        let is_usual = puzzle.grids().len() == 1 && !puzzle.boxes().is_empty();
        let own = one.rules.iter().skip(is_usual.into()).filter(|rule| {
            rule.entry.is_needed || !rule.notes.is_empty() || !self.stated.contains(&&rule.entry)
        });
        let mut entries = Vec::from_iter(own.map(|rule| rule.worded(labels)));
        let author = meta_text(puzzle, "author");
        entries.extend(author.map(|author| Entry::new("", &labels.before("By", &author))));
        entries.retain(|entry| !(entry.heading.is_empty() && entry.sentence.is_empty()));
        entries
    }
}

fn answer_board(puzzle: &BookPuzzle, place: Bounds) -> Bounds {
    (puzzle.answer).fitted(below(place, ANSWER_HEADING_SIZE * 1.3))
}

/// The words on a board, such as those under outside clues. Digits and letter tags stay.
fn translate(drawing: &mut Drawing, labels: &Labels) {
    for shape in drawing
        .groups
        .iter_mut()
        .flat_map(|group| &mut group.shapes)
    {
        if let Shape::Text(text) = shape
            && text
                .content
                .chars()
                .filter(|symbol| symbol.is_alphabetic())
                .count()
                > 1
        {
            let Bounds { min, max } = text.bounds();
            let word = Text::new(labels.word(&text.content), text.font, text.size);
            *text = word.coloured(text.colour).centred((min + max) * 0.5);
        }
    }
}

/// One line: the number and the title, and the caption on the right.
struct Heading {
    number: usize,
    title: String,
    caption: String,
    size: f32,
}

impl Heading {
    /// Along the top of `place`, and as wide as `span` if that is enough.
    fn set(self, span: Bounds, place: Bounds) -> Vec<Shape> {
        let space = self.size * 0.6;
        let number = Text::new(&self.number.to_string(), Font::Bold, self.size);
        let title = Text::new(&self.title, Font::Regular, self.size);
        let caption = Text::new(&self.caption, Font::Regular, self.size * 0.82);
        let (title_width, caption_width) = (title.width(), caption.width());
        let wanted = number.width() + (title_width + caption_width) * 0.8 + 2.0 * space;
        let span = if wanted > span.size().x { place } else { span };
        let left = span.min.x + number.width() + space;
        let room = span.max.x - left - space;
        let share = room / (title_width + caption_width).max(1.0);
        // A long title gives way first, down to half of the line.
        let caption = fitted(
            caption,
            share,
            room - title_width.min(room / 2.0) * share.min(1.0),
        );
        let title = fitted(title, share, room - caption.width());
        let right = span.max.x - caption.width();
        let baseline = place.min.y + self.size * CAP_HEIGHT;
        let caption = caption.coloured(Colour::SLATE);
        [(number, span.min.x), (title, left), (caption, right)]
            .map(|(text, x)| text.at(point(x, baseline)).into())
            .into()
    }
}

/// Made somewhat smaller if `share` is under 1, and then cut to `width`.
fn fitted(mut text: Text, share: f32, width: f32) -> Text {
    text.size = (text.size * share.clamp(0.75, 1.0)).max(SMALLEST_TYPE);
    text.cut_to(width + 0.01)
}
