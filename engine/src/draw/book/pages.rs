//! Deals a book's puzzles out to pages, and draws each page.

use super::front::{self, HOW_TO_PLAY, HowToPlay, Listing};
use super::layout::{for_press, shortened};
use super::paper::{Frame, GAP, Places};
use super::puzzle::{BookPuzzle, Setter};
use super::{Book, Chapter};
use crate::draw::colour::Colour;
use crate::draw::font::{Font, Text};
use crate::draw::path::{self, Bounds, point};
use crate::draw::picture::{Group, Picture};
use crate::draw::shape::{Shape, Stroke};
use pencilmark_core::base::{Budget, Error};

/// A book whose pages are settled but not drawn.
pub struct Plan<'a> {
    setter: Setter<'a>,
    pages: Vec<Page<'a>>,
    /// Whether its parts open with titles of their own, which the running head must not outshine.
    has_parts: bool,
}

struct Page<'a> {
    /// The title of its part of the book.
    part: &'a str,
    opens_part: bool,
    content: Content<'a>,
}

enum Content<'a> {
    Title,
    Blank,
    Contents(Vec<Listing>),
    /// Placed from the corner of the body.
    Text(Vec<Shape>),
    Boards(Boards<'a>),
}

struct Boards<'a> {
    side: Side,
    places: Places,
    first_number: usize,
    puzzles: Vec<&'a BookPuzzle>,
}

#[derive(Clone, Copy)]
enum Side {
    Puzzles,
    Answers,
}

impl<'a> Plan<'a> {
    pub fn new(
        book: &'a Book,
        chapters: &[Chapter<'a>],
        budget: &'a Budget,
    ) -> Result<Self, Error> {
        let all = Vec::from_iter(chapters.iter().flat_map(|chapter| chapter.puzzles));
        let how_to_play = book
            .has_front
            .then(|| HowToPlay::new(book, &all, book.frame(1).body(), budget));
        let (stated, rules) = match how_to_play.transpose()? {
            Some(HowToPlay { shared, pages }) => (shared, pages),
            None => Default::default(),
        };
        let mut plan = Self {
            setter: Setter {
                book,
                stated,
                budget,
            },
            pages: Vec::new(),
            has_parts: book.has_front || chapters.iter().any(|chapter| !chapter.title.is_empty()),
        };
        let (mut listings, mut number) = (Vec::new(), book.first_number as usize);
        for chapter in chapters
            .iter()
            .filter(|chapter| !chapter.puzzles.is_empty())
        {
            let choices = Places::at_most(chapter.per_page.unwrap_or(book.per_page));
            let puzzles = Vec::from_iter(chapter.puzzles);
            let range = range(book, Side::Puzzles, number, puzzles.len());
            let title = shortened(chapter.title);
            listings.push(plan.listing(title, range));
            let pages = plan.deal(Side::Puzzles, &puzzles, number, choices)?;
            plan.pages.extend(part(title, pages));
            number += puzzles.len();
        }
        if book.has_answers {
            let title = book.labels.word("Answers");
            listings.push(plan.listing(title, String::new()));
            let pages = plan.deal(Side::Answers, &all, book.first_number as usize, Places::ALL)?;
            plan.pages
                .extend(part(if plan.has_parts { title } else { "" }, pages));
        }
        if book.has_front {
            plan.add_front(listings, rules);
        }
        Ok(plan)
    }

    /// For a part that starts on the next page.
    fn listing(&self, title: &str, range: String) -> Listing {
        let page = self.pages.len() + 1;
        match title {
            "" => Listing {
                title: range,
                range: String::new(),
                page,
            },
            _ => Listing {
                title: title.to_owned(),
                range,
                page,
            },
        }
    }

    /// Each page gets the places that take the most of the next puzzles legibly. A puzzle that is
    /// legible in none gets a whole page.
    fn deal(
        &self,
        side: Side,
        mut puzzles: &[&'a BookPuzzle],
        mut first_number: usize,
        choices: &[Places],
    ) -> Result<Vec<Content<'a>>, Error> {
        let (setter, mut pages) = (&self.setter, Vec::new());
        let body = setter.book.frame(1).body();
        while !puzzles.is_empty() {
            (setter.budget.check()).map_err(|_| Error::undecided(setter.budget))?;
            let (mut places, mut count) = (Places::WHOLE_PAGE, 0);
            for &choice in choices {
                let place = choice.place(body, 0);
                let fits = |puzzle: &&&BookPuzzle| match side {
                    Side::Puzzles => setter.fits(puzzle, place, choice.type_size),
                    Side::Answers => setter.answer_fits(puzzle, place),
                };
                let taken = puzzles.iter().take(choice.count()).take_while(fits).count();
                // The last page keeps its boards as small as those before it.
                if taken > count || (taken == count && taken < puzzles.len()) {
                    (places, count) = (choice, taken);
                }
            }
            let (taken, rest) = puzzles.split_at(count.max(1));
            pages.push(Content::Boards(Boards {
                side,
                places,
                first_number,
                puzzles: taken.to_vec(),
            }));
            (puzzles, first_number) = (rest, first_number + taken.len());
        }
        Ok(pages)
    }

    /// The contents and the first puzzles start on a right-hand page.
    fn add_front(&mut self, mut listings: Vec<Listing>, rules: Vec<Vec<Shape>>) {
        let book = self.setter.book;
        let per_page = front::listings_per_page(book.frame(1).body());
        let before_rules = 2 + (listings.len() + 1).div_ceil(per_page);
        let length = (before_rules + rules.len()).next_multiple_of(2);
        listings
            .iter_mut()
            .for_each(|listing| listing.page += length);
        let title = book.labels.word(HOW_TO_PLAY);
        let own = Listing {
            title: title.to_owned(),
            range: String::new(),
            page: before_rules + 1,
        };
        listings.insert(0, own);
        listings.retain(|listing| !listing.title.is_empty());
        let contents = (listings.chunks(per_page)).map(|some| Content::Contents(some.to_vec()));
        let mut pages = Vec::from_iter(part("", [Content::Title, Content::Blank]));
        pages.extend(part(book.labels.word("Contents"), contents));
        pages.resize_with(before_rules, Page::blank);
        pages.extend(part(title, rules.into_iter().map(Content::Text)));
        pages.resize_with(length, Page::blank);
        self.pages.splice(..0, pages);
    }

    pub fn into_pictures(mut self) -> impl Iterator<Item = Result<Picture, Error>> + Send {
        let pages = std::mem::take(&mut self.pages).into_iter().zip(1..);
        pages.map(move |(page, number)| self.draw(page, number))
    }

    fn draw(&self, page: Page, number: usize) -> Result<Picture, Error> {
        let book = self.setter.book;
        let frame = book.frame(number);
        let body = frame.body();
        let range = match &page.content {
            Content::Boards(boards) => {
                range(book, boards.side, boards.first_number, boards.puzzles.len())
            }
            _ => String::new(),
        };
        let furniture = match page.content {
            Content::Title | Content::Blank => Vec::new(),
            _ => self.furniture(&page, &range, number, frame),
        };
        let mut shapes = match page.content {
            Content::Title => front::title_page(book, body),
            Content::Blank => Vec::new(),
            Content::Contents(listings) => front::contents(&listings, body),
            Content::Text(shapes) => shapes
                .into_iter()
                .map(|shape| shape.placed(1.0, body.min))
                .collect(),
            Content::Boards(boards) => self.boards(&boards, body)?,
        };
        shapes.extend(furniture);
        shapes.retain(|shape| !matches!(shape, Shape::Text(text) if text.content.is_empty()));
        Ok(Picture {
            size: book.size.0,
            title: if range.is_empty() {
                page.part.to_owned()
            } else {
                range
            },
            description: String::new(),
            groups: vec![Group::part(
                "page",
                shapes.into_iter().map(for_press).collect(),
            )],
        })
    }

    fn boards(&self, boards: &Boards, body: Bounds) -> Result<Vec<Shape>, Error> {
        let (setter, places) = (&self.setter, boards.places);
        let mut shapes = Vec::new();
        for (index, puzzle) in boards.puzzles.iter().enumerate() {
            let (number, place) = (boards.first_number + index, places.place(body, index));
            shapes.extend(match boards.side {
                Side::Puzzles => setter.puzzle(puzzle, number, place, places.type_size)?,
                Side::Answers => setter.answer(puzzle, number, place)?,
            });
        }
        Ok(shapes)
    }

    /// The head and the page's number. A running head names the book on the left-hand page, and
    /// the part on the right-hand one.
    fn furniture(
        &self,
        page: &Page,
        range: &str,
        number: usize,
        Frame(frame): Frame,
    ) -> Vec<Shape> {
        let small = |text: &str| Text::new(text, Font::Regular, 8.5).coloured(Colour::SLATE);
        let (title, has_part) = (shortened(&self.setter.book.title), !page.part.is_empty());
        let (head, line_width) = match () {
            () if has_part && page.opens_part => (Text::new(page.part, Font::Bold, 19.0), 1.5),
            () if has_part && number % 2 == 1 => (small(page.part), 0.6),
            () if self.has_parts => (small(title), 0.6),
            () => (Text::new(title, Font::Bold, 13.0), 0.6),
        };
        let baseline = frame.min.y + 9.0;
        let range = small(range).cut_to(frame.size().x / 2.0);
        let range_left = frame.max.x - range.width();
        let room = range_left - frame.min.x - GAP;
        let narrowest = head.width() * (8.5 / head.size);
        let head = head.within(room.max(narrowest)).cut_to(room + 0.01);
        let rule = [frame.min.x, frame.max.x].map(|x| point(x, baseline + 7.0));
        let foot = point((frame.min.x + frame.max.x) / 2.0, frame.max.y + 4.0);
        vec![
            head.at(point(frame.min.x, baseline)).into(),
            range.at(point(range_left, baseline)).into(),
            Shape::stroked(
                path::polyline(&rule),
                Stroke::sharp(Colour::BLACK, line_width),
            ),
            small(&number.to_string()).centred(foot).into(),
        ]
    }
}

impl Page<'_> {
    fn blank() -> Self {
        Self {
            part: "",
            opens_part: false,
            content: Content::Blank,
        }
    }
}

fn part<'a>(
    title: &'a str,
    contents: impl IntoIterator<Item = Content<'a>>,
) -> impl Iterator<Item = Page<'a>> {
    let page = move |(index, content)| Page {
        part: title,
        opens_part: index == 0,
        content,
    };
    contents.into_iter().enumerate().map(page)
}

/// As in `Puzzles 5–8`.
fn range(book: &Book, side: Side, first: usize, count: usize) -> String {
    let [one, several] = match side {
        Side::Puzzles => ["Puzzle", "Puzzles"],
        Side::Answers => ["Answer", "Answers"],
    };
    let labels = &book.labels;
    match count {
        // Whoever renames or hides only the plural does not want the English singular.
        1 if labels.word(one) == one && labels.word(several) != several => {
            labels.before(several, &first.to_string())
        }
        1 => labels.before(one, &first.to_string()),
        _ => labels.before(several, &format!("{first}–{}", first + count - 1)),
    }
}
