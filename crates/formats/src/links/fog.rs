//! Fog, as the sites state it.

use serde_json::Value;

use super::prose::words;
use super::source::{Source, items, text_of};
use pencilmark_core::base::Cell;
use pencilmark_core::puzzle::{Puzzle, Step, Told, Trigger};

/// The cell in a row and a column of the site's own grid, from 0.
type CellAt<'a> = &'a dyn Fn(usize, usize) -> Option<Cell>;

/// The cells of a list such as `r1c1r1c2`, with `None` for what names no cell.
fn named_cells(names: &str, cell_at: CellAt) -> impl Iterator<Item = Option<Cell>> {
    let index = |figures: &str| {
        figures
            .trim_matches([',', ' '])
            .parse::<usize>()
            .ok()?
            .checked_sub(1)
    };
    names.split('r').skip(1).map(move |name| {
        let (row, col) = name.split_once('c')?;
        cell_at(index(row)?, index(col)?)
    })
}

/// What the sentences say of the hidden clues, as far as it is true of the puzzle.
pub(super) fn told(sentences: &[String], puzzle: &Puzzle) -> Told {
    let is_true = |told: Told| {
        let mut rules = puzzle.rules();
        rules.all(|rule| told.broken_by(rule, puzzle.geometry()).is_none())
    };
    let mut told = Told::default();
    for sentence in sentences {
        let words = Vec::from_iter(words(sentence).into_iter().map(|word| word.text));
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(&word.as_str()));
        let counted = words.array_windows().find(|[_, noun]| noun == "cell");
        let size = counted.and_then(|[number, _]| number.parse().ok());
        let mut claimed = told;
        if has(&["cage"]) {
            claimed.cage_size = size.or(told.cage_size);
        } else if has(&["line", "arrow"]) {
            claimed.line_size = size.filter(|_| has(&["line"])).or(told.line_size);
            claimed.orthogonal |= has(&["orthogonal"]) && has(&["move", "travel", "only"]);
        }
        if is_true(claimed) && !has(&["least", "most", "some"]) {
            told = claimed;
        }
    }
    told
}

impl Source {
    /// The puzzle has fog, in which these cells are lit. `None` stands for cells that cannot be read.
    pub fn light(&mut self, cells: Option<Vec<Cell>>) {
        match cells {
            Some(cells) => self.fog.get_or_insert_default().lit.extend(cells),
            None => self.report("fog with lights that cannot be read"),
        }
    }

    /// The same for lamps, which also light the cells around them.
    pub fn light_around(&mut self, lamps: Option<Vec<Cell>>) {
        let block = |&lamp: &Cell| {
            self.puzzle
                .geometry()
                .around(lamp, Step::King)
                .into_iter()
                .chain([lamp])
        };
        self.light(lamps.map(|lamps| lamps.iter().flat_map(block).collect()));
    }

    /// Takes a cage whose value makes it a light, and may name further cells. False for any other.
    pub fn take_light(&mut self, value: &Value, cells: Option<Vec<Cell>>, cell_at: CellAt) -> bool {
        let value = text_of(value).to_lowercase();
        match value.split_once(':').unwrap_or((value.trim(), "")) {
            ("foglight", names) => {
                self.light(cells);
                self.light(Some(named_cells(names, cell_at).flatten().collect()));
            }
            ("fow", "") => self.light_around(cells),
            _ => return false,
        }
        true
    }

    pub fn add_trigger(&mut self, when: Vec<Cell>, light: Vec<Cell>) {
        let triggers = &mut self.fog.get_or_insert_default().triggers;
        triggers.extend((!when.is_empty()).then_some(Trigger { when, light }));
    }

    /// Reads a `triggereffect`.
    pub fn read_triggers(&mut self, list: &Value, cell_at: CellAt) {
        let cells = |names: &Value| {
            Option::<Vec<Cell>>::from_iter(named_cells(&text_of(names).to_lowercase(), cell_at))
        };
        for entry in items(list) {
            let (trigger, effect) = (&entry["trigger"], &entry["effect"]);
            match cells(&trigger["cell"]).zip(cells(&effect["cells"])) {
                Some((when, light))
                    if trigger["type"] == "cellvalue" && effect["type"] == "foglight" =>
                {
                    self.add_trigger(when, light)
                }
                _ => self.report("a fog trigger that cannot be read"),
            }
        }
    }
}
