//! A puzzle as its site holds it, in terms that all the sites share.

use std::mem::take;
use std::ops::RangeInclusive;

use serde_json::Value;

use super::colour::Colour;
use super::drawing::Drawing;
use super::figure::{Clue, Figure};
use super::statement::{Demand, Statement, Subject};
use pencilmark_core::base::{Board, Cell, Digit, DigitSet, Digits, Error, Unread};
use pencilmark_core::puzzle::{Fog, Limits, Numbering, Object, Puzzle, Rule, excerpt};

/// Together these bound the work of translating.
const MAX_SHAPES: usize = 3000;
const MAX_POINTS: usize = 30_000;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub format: &'static str,
    /// The board with its `meta`, and no rules yet.
    pub puzzle: Puzzle,
    /// Digits stay as they are written until the prose has said which there are.
    pub givens: Vec<String>,
    candidates: Vec<(Cell, Vec<String>)>,
    solution: Option<Vec<String>>,
    /// The first cell of each grid, if there are several.
    pub grids: Vec<Cell>,
    pub boxes: Vec<Vec<Cell>>,
    pub(super) clues: Vec<Clue>,
    pub(super) drawing: Drawing,
    /// Its typed rules over the whole board.
    pub(super) statements: Vec<Statement>,
    /// Those that no statement can make.
    pub rules: Vec<Rule>,
    pub fog: Option<Fog>,
    pub rules_text: String,
    /// Whether the format can state rules as data, so that a puzzle may be exact without prose.
    pub has_types: bool,
    /// Its data that has no translation, in words.
    pub untranslated: Vec<String>,
}

impl Source {
    pub fn new(
        format: &'static str,
        rows: usize,
        cols: usize,
        limits: Limits,
    ) -> Result<Self, Error> {
        limits.check_board(rows, cols)?;
        if rows.min(cols) < 2 {
            let message = format!("the board is {rows} × {cols}, too small to be a grid");
            return Err(Error::unread(message, Unread::default()));
        }
        let board = Board { rows, cols };
        Ok(Self {
            format,
            puzzle: Puzzle::blank(board, rows.max(cols).min(Digits::MAX.into()) as Digit),
            givens: vec![String::new(); board.area()],
            candidates: Vec::new(),
            grids: Vec::new(),
            boxes: Vec::new(),
            solution: None,
            clues: Vec::new(),
            drawing: Drawing::default(),
            statements: Vec::new(),
            rules: Vec::new(),
            fog: None,
            rules_text: String::new(),
            has_types: false,
            untranslated: Vec::new(),
        })
    }

    pub fn board(&self) -> Board {
        self.puzzle.board
    }

    pub fn report(&mut self, what: impl Into<String>) {
        self.untranslated.push(what.into());
    }

    /// Reports the members of `object` that hold something and are not `known`.
    pub fn report_unknown_keys(&mut self, object: &Value, known: &[&str]) {
        for (key, value) in object.as_object().into_iter().flat_map(Object::iter) {
            if !known.contains(&key.as_str()) && !is_blank(value) {
                self.report(format!("the key '{}'", excerpt(key)));
            }
        }
    }

    pub fn set_meta(&mut self, key: &str, text: &str) {
        if !text.trim().is_empty() {
            self.puzzle.meta.insert(key.to_owned(), text.trim().into());
        }
    }

    pub fn add_rules_text(&mut self, text: &str) {
        if !self.rules_text.is_empty() {
            self.rules_text.push('\n');
        }
        self.rules_text.push_str(text.trim());
    }

    pub(super) fn state(&mut self, subject: Subject, demand: Demand) {
        self.statements.push(Statement {
            subject,
            colour: None,
            demand,
            is_named: false,
            rule: None,
            sentence: None,
        });
    }

    pub(super) fn add_typed(&mut self, figure: Figure, colour: Colour, typed: &[Demand]) {
        let typed = typed.to_vec();
        self.clues.push(Clue {
            figure,
            colour,
            typed,
        });
    }

    /// Something that shows, of no kind that has a rule. `cells` may be empty.
    pub(super) fn add_picture(&mut self, noun: &'static str, cells: Vec<Cell>, colour: Colour) {
        self.add_typed(
            Figure::other(Subject::Picture, noun, cells, ""),
            colour,
            &[],
        );
    }

    pub fn give(&mut self, cell: Cell, text: &str) {
        self.givens[cell] = text.trim().to_owned();
    }

    pub fn restrict(&mut self, cell: Cell, marks: &[Value]) {
        if !marks.is_empty() {
            self.candidates
                .push((cell, marks.iter().map(text_of).collect()));
        }
    }

    /// Takes one entry per cell. Fillers such as `.` and `?` leave a cell unchecked.
    pub fn set_solution(&mut self, entries: &[String]) {
        if !entries.iter().all(|entry| is_filler(entry)) {
            self.solution = Some(entries.to_vec());
        }
    }

    /// A setter's own entries are the solution if they fill the grid; fewer are only notes.
    pub fn set_solution_from_entries(&mut self, entries: &[String]) {
        if self.solution.is_none() && entries.iter().all(|entry| digit_of(entry).is_some()) {
            self.set_solution(entries);
        }
    }

    /// False if there are too many, or too few to fill a row.
    pub fn set_digits(&mut self, range: RangeInclusive<Digit>) -> bool {
        let (numbers, board) = (Vec::from_iter(range), self.board());
        let fits = (board.rows.max(board.cols)..=Digits::MAX.into()).contains(&numbers.len())
            && numbers.iter().all(|&number| number <= DigitSet::LARGEST);
        if fits {
            let digits = DigitSet::of(&numbers);
            self.puzzle.digits = digits.count();
            self.puzzle.numbering = (!digits.is_plain()).then(|| Numbering::of(digits));
        }
        fits
    }

    /// Writes the givens and candidates into the puzzle, once its digits are known. Returns the
    /// solution, with 0 where the source does not say.
    pub fn enter_digits(&mut self) -> Option<Vec<Digit>> {
        let (board, digits) = (self.board(), self.puzzle.digit_set());
        let symbol = |text: &String| digits.symbol(digit_of(text)?);
        for (cell, text) in board.positions().zip(take(&mut self.givens)) {
            match symbol(&text).filter(|_| self.puzzle.exists(cell)) {
                Some(digit) => self.puzzle.givens[cell] = digit,
                None if text.is_empty() => {}
                None => {
                    let figure = Figure::other(Subject::Picture, "given", vec![cell], &text);
                    self.add_typed(figure, Colour::BLACK, &[]);
                }
            }
        }
        for (cell, marks) in take(&mut self.candidates) {
            match marks.iter().map(symbol).collect::<Option<Digits>>() {
                Some(digits) => drop(self.puzzle.candidates.insert(cell, digits)),
                None => self.add_picture("pencil mark", vec![cell], Colour::BLACK),
            }
        }
        let entries = self.solution.take()?;
        let read = |entry| symbol(entry).or(is_filler(entry).then_some(0));
        let solution = entries.iter().map(read).collect::<Option<Vec<Digit>>>();
        let solution = solution.filter(|digits| digits.len() == board.area());
        if solution.is_none() {
            self.report("a solution that does not fit the grid");
        }
        solution
    }

    /// Takes a box's number for each cell.
    pub fn set_boxes(&mut self, numbers: &[Option<u64>]) {
        let mut boxes = std::collections::BTreeMap::<u64, Vec<Cell>>::new();
        for (cell, number) in self.board().positions().zip(numbers) {
            if let Some(number) = number {
                boxes.entry(*number).or_default().push(cell);
            }
        }
        self.boxes = boxes.into_values().collect();
    }

    pub fn check_size(&self) -> Result<(), Error> {
        let Drawing { strokes, marks } = &self.drawing;
        let shapes = strokes.len() + marks.len() + self.clues.len() + self.statements.len();
        let points = strokes.iter().map(|stroke| stroke.points.len());
        let cells = self.clues.iter().map(|clue| clue.figure.cells().len());
        check_shapes(shapes, points.chain(cells).sum())
    }
}

/// A number, or a letter from A for 10.
pub(super) fn digit_of(text: &str) -> Option<Digit> {
    let radix = if text.len() == 1 { 36 } else { 10 };
    Digit::from_str_radix(text, radix).ok()
}

fn is_filler(entry: &str) -> bool {
    ["", " ", ".", "?", "0"].contains(&entry)
}

pub(super) fn check_shapes(shapes: usize, points: usize) -> Result<(), Error> {
    if shapes > MAX_SHAPES || points > MAX_POINTS {
        return Err(Error::too_large(format!(
            "the link draws more than the limit of {MAX_SHAPES} shapes or {MAX_POINTS} points"
        )));
    }
    Ok(())
}

/// The items of a list, less the empty objects that the shortened notation leaves in it.
pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> + Clone {
    let is_stray = |item: &Value| item.as_object().is_some_and(Object::is_empty);
    slice(list).iter().filter(move |item| !is_stray(item))
}

pub(super) fn slice(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// Sites write a clue as a string or as a number.
pub(super) fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Null => String::new(),
        other => other.to_string(),
    }
}

pub(super) fn number_of(value: &Value) -> Option<f64> {
    let number = value.as_f64().or_else(|| value.as_str()?.parse().ok());
    number.filter(|number| number.abs() < 1e6)
}

pub(super) fn colour_of(value: &Value) -> Option<Colour> {
    Colour::parse(&text_of(value))
}

/// Whether it is absent, false or empty.
pub(super) fn is_blank(value: &Value) -> bool {
    match value {
        Value::Null | Value::Bool(false) => true,
        Value::String(text) => text.is_empty() || text == "false",
        Value::Array(_) => items(value).next().is_none(),
        Value::Object(members) => members.is_empty(),
        Value::Number(number) => number.as_u64() == Some(0),
        Value::Bool(true) => false,
    }
}
