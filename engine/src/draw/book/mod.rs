//! Lays out the pages of a book, in points.

mod caption;
mod front;
mod labels;
mod layout;
mod pages;
mod paper;
mod puzzle;

use self::caption::Facts;
pub use self::labels::Labels;
use self::pages::Plan;
use self::paper::{Frame, INCH, Places};
pub use self::paper::{Paper, PerPage, TrimSize};
pub use self::puzzle::BookPuzzle;
use self::puzzle::Setter;
use super::picture::Picture;
use crate::grade::{Levels, Parameters, RateOptions};
use pencilmark_core::base::{Budget, Error};
use pencilmark_core::puzzle::{Puzzle, Under};

/// In inches.
const WIDEST_GUTTER: f32 = 1.0;

/// The design of a book.
///
/// No type is under 7 points and no line under half a point. A puzzle that would be too small for
/// that, or to write in, shares its page with fewer others.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Book {
    pub title: String,
    /// For the title page.
    pub subtitle: String,
    /// For the title page.
    pub author: String,
    pub size: TrimSize,
    /// What the binding adds to the inner margin, in inches.
    pub gutter: f32,
    /// The most puzzles on a page, unless a chapter has its own number.
    pub per_page: PerPage,
    pub first_number: u32,
    /// Whether a title page, the contents and how to play come first.
    pub has_front: bool,
    pub has_answers: bool,
    /// A template for the words above each puzzle, such as `{level}, {minutes} minutes`, in place
    /// of its level and time. An empty one hides them.
    pub caption: Option<String>,
    pub labels: Labels,
    /// They name each puzzle's level. Without them, its `meta.level` or its band does.
    pub levels: Option<Levels>,
    pub parameters: Option<Parameters>,
}

/// Puzzles that start on a new page.
#[derive(Clone, Copy, Debug)]
pub struct Chapter<'a> {
    /// It may be empty.
    pub title: &'a str,
    pub puzzles: &'a [BookPuzzle],
    pub per_page: Option<PerPage>,
}

impl Book {
    /// Without a front or a gutter.
    pub fn new(title: &str, paper: Paper, per_page: PerPage, has_answers: bool) -> Self {
        Self {
            title: super::style::wording(&title.into()).unwrap_or_default(),
            subtitle: String::new(),
            author: String::new(),
            size: paper.into(),
            gutter: 0.0,
            per_page,
            first_number: 1,
            has_front: false,
            has_answers,
            caption: None,
            labels: Labels::default(),
            levels: None,
            parameters: None,
        }
    }

    /// The error that this design would give, whatever the puzzles.
    pub fn validate(&self) -> Result<(), Error> {
        if !(0.0..=WIDEST_GUTTER).contains(&self.gutter) {
            let message = format!("the gutter must be from 0 to {WIDEST_GUTTER} inch");
            return Err(Error::format(message)).under("gutter");
        }
        if let Some(template) = &self.caption {
            Facts::default().fill(template, self).under("caption")?;
        }
        self.card_options().validate()
    }

    /// Does all the work on one puzzle that can fail or take long. It needs exactly one solution.
    /// Paper cannot lift fog, so a puzzle is printed and graded without it.
    pub fn prepare(&self, puzzle: Puzzle, budget: &Budget) -> Result<BookPuzzle, Error> {
        self.validate()?;
        let prepared = BookPuzzle::new(puzzle, self, budget)?;
        let setter = Setter {
            book: self,
            stated: Vec::new(),
            budget,
        };
        setter.layout(
            &prepared,
            self.frame(1).body(),
            Places::WHOLE_PAGE.type_size,
        )?;
        Ok(prepared)
    }

    /// The front, the puzzles' pages, then the answers', each drawn when it is asked for.
    pub fn pages<'a>(
        &'a self,
        puzzles: &'a [BookPuzzle],
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Picture, Error>> + Send {
        let all = Chapter {
            title: "",
            puzzles,
            per_page: None,
        };
        self.pages_in_chapters(&[all], budget)
    }

    /// The same, with the puzzles numbered on from chapter to chapter.
    pub fn pages_in_chapters<'a>(
        &'a self,
        chapters: &[Chapter<'a>],
        budget: &'a Budget,
    ) -> impl Iterator<Item = Result<Picture, Error>> + Send + use<'a> {
        let plan = (self.validate()).and_then(|()| Plan::new(self, chapters, budget));
        let failure = plan.as_ref().err().cloned().map(Err);
        failure
            .into_iter()
            .chain(plan.into_iter().flat_map(Plan::into_pictures))
    }

    fn frame(&self, page: usize) -> Frame {
        Frame::of_page(page, self.size, self.gutter * INCH)
    }

    fn card_options(&self) -> RateOptions {
        RateOptions {
            fields: Some(["band", "difficulty", "time"].map(String::from).into()),
            levels: self.levels.clone(),
            parameters: self.parameters,
            ..RateOptions::default()
        }
    }
}
