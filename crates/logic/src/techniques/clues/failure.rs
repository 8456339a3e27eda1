//! The account of a supposed digit that goes wrong within a clue or two.

use super::crowd::Crowd;
use crate::fillings::Scene;
use crate::lists::grouped;
use crate::prose::ClueNames;
use crate::techniques::prelude::*;
use pencilmark_core::model::Primitive;

/// A clue limiting a cell because of a digit in another.
#[derive(Clone, Copy)]
pub(super) struct Effect {
    pub constraint: usize,
    /// An index into the decided cells.
    pub cause: usize,
    pub cell: Cell,
    pub left: Digits,
}

impl Effect {
    /// "7 or 8", or "not 2", to follow "is".
    fn limit(&self, words: &Words) -> String {
        let lost = words.candidates(self.cell) - self.left;
        match self.left.is_empty() || self.left.len() > lost.len() {
            true => say!("not {}", words.digits_or(lost)),
            false => words.digits_or(self.left),
        }
    }
}

/// Why a candidate is gone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    /// Its cell is decided otherwise.
    Taken(usize),
    /// It sees this decided cell.
    Sees(usize),
    Limited(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Dead {
    Cell(Cell),
    Digit(HouseId, Digit),
    Crowd(Crowd),
}

impl Dead {
    pub fn house(self) -> Option<HouseId> {
        match self {
            Self::Cell(_) => None,
            Self::Digit(house, _) | Self::Crowd(Crowd { house, .. }) => Some(house),
        }
    }

    pub fn candidates(self, state: &State) -> Vec<Candidate> {
        match self {
            Self::Cell(cell) => super::all_but(state, cell, Digits::NONE).collect(),
            Self::Crowd(crowd) => crowd.losses(state),
            Self::Digit(house, digit) => {
                Candidate::each(digit, &state.spots_in(house, digit)).collect()
            }
        }
    }
}

/// How a supposed digit goes wrong.
pub(super) struct Failure {
    pub digit: Digit,
    pub decided: Vec<Candidate>,
    pub effects: Vec<Effect>,
    pub rules: Vec<usize>,
    pub dead: Dead,
    pub gone: Vec<(Candidate, Cause)>,
}

impl Failure {
    pub fn draw(&self, state: &State, pattern: &mut Pattern) {
        if let Some(house) = self.dead.house() {
            pattern.add_house(house);
        }
        if let Dead::Crowd(crowd) = self.dead {
            pattern.add_cells(crowd.cells(state));
        }
        for effect in &self.effects {
            let constraint = &pattern.model.constraints[effect.constraint];
            pattern.add_rule(constraint.rule);
            pattern.add_cells(constraint.cells.iter().copied());
            let open = constraint
                .cells
                .iter()
                .copied()
                .filter(|&cell| state.value(cell).is_none());
            let open: Vec<Cell> = open.collect();
            match &constraint.primitive {
                Primitive::Pair(table)
                    if !table.doubles().contains(self.decided[effect.cause].digit) => {}
                Primitive::Run => {}
                _ => pattern.add_sights(&open, &open),
            }
        }
        for &(gone, cause) in &self.gone {
            pattern.add_cells([gone.cell]);
            pattern.add_digits([gone.digit, self.digit]);
            if let Cause::Sees(index) = cause {
                pattern.add_sight(self.decided[index].cell, gone.cell);
            }
        }
    }

    /// Adds the clues, house and cells that it rests on, unless they are there.
    pub fn add_to(&self, mut scene: Scene, words: &Words) -> Scene {
        for effect in &self.effects {
            if !scene.constraints().contains(&effect.constraint) {
                scene = scene.with_constraint(words.setting.model, effect.constraint);
            }
        }
        match self.dead {
            Dead::Digit(house, _) | Dead::Crowd(Crowd { house, .. })
                if !scene.houses().contains(&house) =>
            {
                scene.with_house(words, house)
            }
            Dead::Digit(..) | Dead::Crowd(_) => scene,
            Dead::Cell(cell) => scene.with_cells([cell]),
        }
    }

    /// "r1c1=5 bars 4 from box 2"
    pub fn notation(&self, words: &Words) -> String {
        let supposed = say!(
            "{}={}",
            words.cell(self.decided[0].cell),
            words.digit(self.digit)
        );
        match self.dead {
            Dead::Cell(cell) => say!("{supposed} empties {}", words.cell(cell)),
            Dead::Digit(house, digit) => {
                say!(
                    "{supposed} bars {} from {}",
                    words.digit(digit),
                    words.house(house)
                )
            }
            Dead::Crowd(crowd) => say!("{supposed} overfills {}", words.house(crowd.house)),
        }
    }

    /// "box 2 would have no place for 4"
    pub fn outcome(&self, words: &Words) -> String {
        match self.dead {
            Dead::Crowd(crowd) => say!("there would be {}", crowd.told(words)),
            Dead::Cell(cell) => say!("{} would have no digit left", words.cell(cell)),
            Dead::Digit(house, digit) => {
                say!(
                    "{} would have no place for {}",
                    words.house(house),
                    words.digit(digit)
                )
            }
        }
    }

    pub fn is_behind(&self, deduction: &Deduction) -> bool {
        deduction.eliminations.contains(&self.decided[0])
    }

    /// What follows "With 5 in r1c1,": "by the arrow, r1c2 is 7 or 8. That leaves no place for 4 in box 1."
    pub fn told(&self, names: &mut ClueNames, words: &Words) -> String {
        names.start_afresh();
        let constraint = |effect: &Effect| &words.setting.model.constraints[effect.constraint];
        let name = |effect: &Effect| words.constraint(constraint(effect));
        let mut clauses = Vec::new();
        for effects in self.effects.chunk_by(|a, b| name(a) == name(b)) {
            let clue = names.mention_part(constraint(&effects[0]));
            let limits = grouped(effects.iter().map(|it| (it.limit(words), it.cell)));
            let limits = (limits.into_iter()).map(|(limit, cells)| {
                let verb = plural(cells.len(), "is", "are");
                say!("{} {verb} {limit}", words.cells(cells))
            });
            clauses.push(say!("by {clue}, {}", join_and(limits)));
        }
        clauses.extend((0..self.decided.len()).filter_map(|index| self.sight(index, words)));
        let end = match self.dead {
            Dead::Crowd(crowd) => crowd.told(words),
            Dead::Cell(cell) => say!("nothing for {}", words.marked(cell)),
            Dead::Digit(house, digit) => say!(
                "no place for {} in {}",
                words.digit(digit),
                words.house(house)
            ),
        };
        match clauses.is_empty() {
            true => say!("that leaves {end}."),
            false => say!("{}. That leaves {end}.", clauses.join("; ")),
        }
    }

    /// The cells from which a decided digit goes by sight alone.
    fn sight(&self, index: usize, words: &Words) -> Option<String> {
        let held = self.decided[index];
        let is_unlimited = |cell: &Cell| {
            let mut on_it = self.effects.iter().filter(|effect| effect.cell == *cell);
            on_it.all(|effect| effect.left.contains(held.digit))
        };
        let seen = (self.gone.iter()).filter(|(_, cause)| *cause == Cause::Sees(index));
        let seen = Vec::from_iter(seen.map(|(gone, _)| gone.cell).filter(is_unlimited));
        let (digit, cell) = (words.digit(held.digit), words.cell(held.cell));
        (!seen.is_empty()).then(|| say!("the {digit} in {cell} sees {}", words.cells(seen)))
    }
}
