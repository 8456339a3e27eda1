//! A book of puzzles as one PDF.

use clap::builder::BoolishValueParser;
use clap::{ArgAction, Args};
use pencilmark_engine::draw::{Book, BookPuzzle, Chapter, Labels, Paper, PerPage, TrimSize};
use pencilmark_engine::{Budget, Error, Levels, Parameters, Puzzle};
use serde::Deserialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::error::PictureError;
use super::pdf::Document;
use crate::args::{json_file, keyword};
use crate::catalogue::Row;

/// The file is held in memory until it is whole.
const MAX_BYTES: usize = 256 << 20;

/// A catalogue's columns that stand in for the keys of a puzzle's `meta`.
const PRINTED_COLUMNS: [&str; 3] = ["title", "level", "author"];

#[derive(Args, Deserialize, ToSchema)]
pub struct BookOptions {
    /// The most puzzles on a page: 1, 2, 4 (the default) or 6. Fewer, if they would be too small.
    #[arg(long, value_name = "N", value_parser = per_page)]
    #[schema(value_type = Option<u8>, minimum = 1, maximum = 6)]
    per_page: Option<PerPage>,

    /// The size of a page: `a4` (the default), `letter`, `a5`, `6x9`, or its own in inches.
    #[arg(long, value_parser = paper)]
    #[arg(help = "The size of a page: a4 (the default), letter, a5, or inches as in 6x9")]
    #[schema(value_type = Option<PageSize>)]
    paper: Option<PaperOption>,

    /// What the binding adds to the inner margin, in inches: from 0 (the default) to 1.
    #[arg(long, value_name = "INCHES")]
    gutter: Option<f32>,

    /// The book's title; "Sudoku" by default.
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// For the title page.
    #[arg(long, value_name = "TEXT")]
    subtitle: Option<String>,

    /// For the title page.
    #[arg(long, value_name = "TEXT")]
    author: Option<String>,

    /// Whether a title page, the contents and how to play come first.
    #[arg(long, action = ArgAction::SetTrue)]
    front: Option<bool>,

    /// Whether the solutions follow at the back, as they do by default.
    #[arg(long, value_name = "BOOL", action = ArgAction::Set)]
    #[arg(value_parser = BoolishValueParser::new())]
    answers: Option<bool>,

    /// The number of the first puzzle; 1 by default.
    #[arg(long, value_name = "N")]
    first_number: Option<u32>,

    /// The words above each puzzle, as in `{level}, about {minutes} minutes`. Null or an empty text
    /// hides them.
    #[arg(long, value_name = "TEMPLATE")]
    #[arg(help = "The words above each puzzle, as in '{level}, {minutes} min'; '' hides them")]
    caption: Option<String>,

    #[arg(long, value_name = "FILE", value_parser = json_file::<Labels>)]
    #[arg(help = "A JSON file of the words to print in place of ours")]
    labels: Option<Labels>,

    /// Your own levels, to print in place of the bands.
    #[arg(long, value_name = "FILE", value_parser = json_file::<Levels>)]
    #[arg(help = "A JSON file of your own levels, to print in place of the bands")]
    levels: Option<Levels>,

    /// The numbers behind the times and levels, as a calibration gives them.
    #[arg(skip)]
    parameters: Option<Parameters>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
struct PaperOption(TrimSize);

#[derive(Deserialize, ToSchema)]
#[serde(untagged, deny_unknown_fields)]
enum PageSize {
    Named(Paper),
    /// In inches, from 4 to 24.
    Inches {
        width: f32,
        height: f32,
    },
}

impl TryFrom<Value> for PaperOption {
    type Error = String;

    fn try_from(value: Value) -> Result<Self, String> {
        match PageSize::deserialize(value) {
            Ok(PageSize::Named(paper)) => Ok(Self(paper.into())),
            Ok(PageSize::Inches { width, height }) => Self::inches(width, height),
            Err(_) => Err("expected a4, letter, a5, 6x9, or {width, height} in inches".to_owned()),
        }
    }
}

impl PaperOption {
    fn inches(width: f32, height: f32) -> Result<Self, String> {
        let size = TrimSize::inches(width, height);
        size.map(Self).map_err(|error| error.to_string())
    }
}

fn paper(text: &str) -> Result<PaperOption, String> {
    let sides = text.split_once('x');
    match sides.map(|(width, height)| (width.parse(), height.parse())) {
        Some((Ok(width), Ok(height))) => PaperOption::inches(width, height),
        _ => (keyword::<Paper>(text).map(|paper| PaperOption(paper.into())))
            .map_err(|_| "expected a4, letter, a5, or inches as in 5.5x8.5".to_owned()),
    }
}

pub fn per_page(text: &str) -> Result<PerPage, &'static str> {
    PerPage::try_from(text.parse::<u64>().unwrap_or(0))
}

impl BookOptions {
    pub fn design(&self) -> Book {
        let mut book = Book::new(
            self.title.as_deref().unwrap_or("Sudoku"),
            Paper::default(),
            self.per_page.unwrap_or_default(),
            self.answers.unwrap_or(true),
        );
        book.size = self.paper.map_or(book.size, |PaperOption(size)| size);
        book.gutter = self.gutter.unwrap_or(book.gutter);
        book.subtitle = self.subtitle.clone().unwrap_or_default();
        book.author = self.author.clone().unwrap_or_default();
        book.has_front = self.front.unwrap_or(book.has_front);
        book.first_number = self.first_number.unwrap_or(book.first_number);
        book.caption = self.caption.clone();
        book.labels = self.labels.clone().unwrap_or_default();
        book.levels = self.levels.clone();
        book.parameters = self.parameters;
        book
    }
}

/// Prepares a puzzle with what its row in a catalogue says of it.
pub fn prepare(
    book: &Book,
    mut puzzle: Puzzle,
    row: &Row,
    budget: &Budget,
) -> Result<BookPuzzle, Error> {
    for name in PRINTED_COLUMNS {
        if let Some(value) = row.get(name) {
            puzzle.meta.insert(name.to_owned(), value.into());
        }
    }
    book.prepare(puzzle, budget)
}

/// A chapter whose puzzles are of the type `T`.
#[derive(Clone)]
pub struct Part<T> {
    pub title: String,
    pub per_page: Option<PerPage>,
    pub puzzles: T,
}

impl<T> Part<T> {
    /// The only chapter of a book that has none.
    pub fn untitled(puzzles: T) -> Self {
        Self {
            title: String::new(),
            per_page: None,
            puzzles,
        }
    }

    pub fn with<U>(self, puzzles: U) -> Part<U> {
        Part {
            title: self.title,
            per_page: self.per_page,
            puzzles,
        }
    }
}

pub fn print(
    book: &Book,
    parts: &[Part<Vec<BookPuzzle>>],
    budget: &Budget,
) -> Result<Vec<u8>, PictureError> {
    let chapters = Vec::from_iter(parts.iter().map(|part| Chapter {
        title: &part.title,
        puzzles: &part.puzzles,
        per_page: part.per_page,
    }));
    let mut document = Document::new(&book.title);
    for page in book.pages_in_chapters(&chapters, budget) {
        document.add_page(&page?)?;
        if document.size_so_far() > MAX_BYTES {
            let message = format!("the PDF is over the limit of {MAX_BYTES} bytes");
            return Err(PictureError::TooLarge(message));
        }
    }
    document.finish()
}
