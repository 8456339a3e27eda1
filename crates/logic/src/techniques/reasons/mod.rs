//! Why a few clues and houses rule out a candidate, in moves that a player can check.
//!
//! A finder learns from a search that a candidate is in no filling of a scene. That is no reason
//! to give anyone, so the lesson finds one afresh: plain moves, and then for each candidate that
//! is left the shortest way from supposing it to something that is visibly wrong.

mod faults;
mod likeness;
mod moves;
mod search;
mod sketch;
mod telling;
mod totals;

use crate::fillings::Scene;
use crate::techniques::prelude::*;
use likeness::reads_alike;
use search::Line;
use sketch::{Marks, Sketch};
use telling::Teller;
pub(super) use totals::worked;

/// Cases that take more words are harder to follow than a short list of fillings.
const MOST_WORDS_OF_CASES: usize = 130;
const MOST_FILLINGS_LISTED: usize = 10;
const MOST_CELLS_LISTED: usize = 7;

pub(super) struct Reasons<'a> {
    words: &'a Words<'a>,
    scene: Scene,
    sketch: Sketch<'a>,
    marks: Marks,
    is_introduced: bool,
}

/// Some digits of one cell, and what comes of supposing that it holds one of them.
struct Refutation {
    cell: Cell,
    digits: Digits,
    line: Line,
    /// The line in a form that can be compared with others.
    text: String,
    /// Whether candidates have gone since, which may allow a shorter line.
    is_stale: bool,
    /// The candidates that it rules out too, with their cell or digit in place of its own.
    mirrors: Vec<Candidate>,
}

impl Refutation {
    fn candidates(&self) -> impl Iterator<Item = Candidate> + use<> {
        Candidate::all_in(self.cell, self.digits)
    }
}

impl<'a> Reasons<'a> {
    pub fn new(scene: &Scene, words: &'a Words<'a>) -> Self {
        Self {
            words,
            scene: scene.clone(),
            sketch: Sketch::new(scene, words.state, words.setting),
            marks: Marks::of(words),
            is_introduced: false,
        }
    }

    /// The lesson has already named the scene's clues and said what they demand.
    pub fn introduced(mut self) -> Self {
        self.is_introduced = true;
        self
    }

    /// The lesson has already accounted for these candidates.
    pub fn without(mut self, gone: &[Candidate]) -> Self {
        for gone in gone {
            self.marks.digits[gone.cell] -= Digits::only(gone.digit);
        }
        self
    }

    /// Whole sentences, which account for every one of `lost` that is still there.
    pub fn against(mut self, lost: &[Candidate]) -> String {
        let plain = self.sketch.plain_moves(&mut self.marks, lost);
        let refutations = self.in_turn(lost);
        let mut teller = Teller::new(self.words, &self.sketch, self.is_introduced);
        let mut sentences = Vec::from_iter(teller.statement(&plain));
        for alike in refutations
            .chunk_by(|a, b| a.text == b.text && a.mirrors.is_empty() && b.mirrors.is_empty())
        {
            let supposed: Vec<Candidate> = alike.iter().flat_map(Refutation::candidates).collect();
            sentences.push(teller.supposition(&supposed, &alike[0].line));
            if let mirrors @ [_, ..] = &alike[0].mirrors[..] {
                sentences.push(say!("The same goes for {}.", self.words.placings(mirrors)));
            }
        }
        let reasons = sentences.join(" ");
        let is_laborious = refutations.iter().any(|one| one.line.has_cases())
            && reasons.split(' ').count() > MOST_WORDS_OF_CASES;
        (is_laborious.then(|| self.listing()).flatten()).unwrap_or(reasons)
    }

    /// The scene's fillings, if they are few enough to go through.
    fn listing(&self) -> Option<String> {
        let (words, scene) = (self.words, &self.scene);
        (scene.houses().is_empty() && self.sketch.cells.len() <= MOST_CELLS_LISTED).then_some(())?;
        let position = Position::new(words.state, words.setting);
        let written = |mut filling: Vec<Candidate>| {
            filling.sort_unstable();
            Vec::from_iter(filling.iter().map(|held| words.digit(held.digit))).join("-")
        };
        let fillings = scene.fillings(&position).all(MOST_FILLINGS_LISTED)?;
        let mut fillings = Vec::from_iter(fillings.into_iter().map(written));
        fillings.sort_unstable();
        let constraints = &words.setting.model.constraints;
        let rules = scene.constraints().iter().map(|&at| constraints[at].rule);
        let sums = (!scene.equations().is_empty()).then(|| say!("that sum"));
        let rules = Some(words.rules(rules)).filter(|names| !names.is_empty());
        Some(say!(
            "Go through the ways to fill {} under {}. In that order they are {}, and none leaves room for what is removed.",
            words.each_cell(self.sketch.cells.iter().copied()),
            join_and(sums.into_iter().chain(rules)),
            join_and(fillings)
        ))
    }

    /// The shortest first, since each may use what the ones before it have ruled out.
    fn in_turn(&mut self, lost: &[Candidate]) -> Vec<Refutation> {
        let mut left = lost.to_vec();
        left.retain(|lost| self.marks.digits[lost.cell].contains(lost.digit));
        let in_cells = left.chunk_by(|a, b| a.cell == b.cell);
        let mut waiting: Vec<_> = in_cells.flat_map(|lost| self.in_one_cell(lost)).collect();
        let mut done = Vec::new();
        while let Some(shortest) = waiting.iter().min_by_key(|one| one.line.length()) {
            let text = shortest.text.clone();
            let mut alike: Vec<_> = waiting.extract_if(.., |one| one.text == text).collect();
            if alike.iter().any(|one| one.is_stale) {
                waiting.extend(alike.into_iter().map(|one| self.refreshed(one)));
                continue;
            }
            if let [only] = &mut alike[..] {
                let mirrors: Vec<_> = waiting
                    .extract_if(.., |other| self.are_alike(only, other))
                    .collect();
                for mirror in mirrors {
                    self.marks.digits[mirror.cell] -= mirror.digits;
                    only.mirrors.extend(mirror.candidates());
                }
            }
            for told in &alike {
                self.marks.digits[told.cell] -= told.digits;
            }
            done.extend(alike);
            for one in &mut waiting {
                one.is_stale = !one.line.facts.is_empty() || one.line.has_cases();
            }
        }
        done
    }

    fn refuted(&self, cell: Cell, digits: Digits, may_split: bool) -> Option<Refutation> {
        let line = self.sketch.refute(&self.marks, cell, digits, may_split)?;
        Some(Refutation {
            cell,
            digits,
            text: self.anonymous(&line),
            line,
            is_stale: false,
            mirrors: Vec::new(),
        })
    }

    /// The line with numbers for its clues, whose names have cells that no swap moves.
    fn anonymous(&self, line: &Line) -> String {
        let text = Teller::new(self.words, &self.sketch, true).line(line);
        let constraints = &self.words.setting.model.constraints;
        let rules = self
            .scene
            .constraints()
            .iter()
            .map(|&at| constraints[at].rule);
        rules.fold(text, |text, rule| {
            text.replace(&self.words.rule(rule), &format!("#{rule}x"))
        })
    }

    fn refreshed(&self, old: Refutation) -> Refutation {
        let new = self.refuted(old.cell, old.digits, old.digits.len() == 1);
        let new = new.filter(|new| new.line.length() <= old.line.length());
        new.unwrap_or(Refutation {
            is_stale: false,
            ..old
        })
    }

    /// Whether `other` is `one` over again, for another cell or another digit.
    fn are_alike(&self, one: &Refutation, other: &Refutation) -> bool {
        let words = self.words;
        let [first, second] = match (one.cell == other.cell, one.digits == other.digits) {
            (false, true) => [one.cell, other.cell].map(|cell| words.cell(cell)),
            (true, false) => [one.digits, other.digits].map(|digits| words.digit_list(digits)),
            _ => return false,
        };
        reads_alike(&one.text, &other.text, [&first, &second])
    }

    /// All the digits at once if that is shorter, as it is when they are all too high.
    fn in_one_cell(&self, lost: &[Candidate]) -> Vec<Refutation> {
        let cell = lost[0].cell;
        let refuted = |digits, may_split| self.refuted(cell, digits, may_split);
        let singly = |digits: Digits| {
            let each = digits.iter().map(Digits::only);
            each.filter_map(|digit| refuted(digit, true)).collect()
        };
        let at_once = |digits: Digits| -> Vec<Refutation> {
            match (digits.len() > 1).then(|| refuted(digits, false)).flatten() {
                Some(all) if all.line.length() <= 2 * digits.len() => vec![all],
                _ => singly(digits),
            }
        };
        let digits: Digits = lost.iter().map(|lost| lost.digit).collect();
        let kept = self.marks.digits[cell] - digits;
        let low = digits & Digits::up_to(kept.lowest().unwrap_or(0));
        let high = digits - low - Digits::up_to(kept.highest().unwrap_or(0));
        let bands = [low, high, digits - low - high].into_iter();
        bands.flat_map(at_once).collect()
    }
}
