//! A fresh draft: boxes, a solution, and clues that are true of it.

use super::{Halt, Workshop};
use crate::generate::clues::{Grain, Jigsaw, usual_count};
use crate::generate::draft::{Clue, Draft};
use crate::generate::probe::Probe;
use crate::generate::spec::{Amount, JigsawPlan};
use crate::generate::verdict::{Miss, Pull, Reason};
use pencilmark_core::base::{Cell, CellSet, Digit, Digits, Error};
use pencilmark_core::model::Model;
use pencilmark_logic::Band;

/// The work for a first solution. It grows with each round, so that hard rules are met in the end.
const GRID_WORK: u64 = 30_000_000;

/// The work for a solution under shapes drawn at random, where another shape is the quicker way.
const SHAPE_WORK: u64 = 3_000_000;

/// How often a large jigsaw may run out of trades, and how many more digits then move.
const TRADING_ROUNDS: usize = 100;
const STIRRED_DIGITS: usize = 5;

/// Of so many lines that fit, the one that rules out the most is kept, so that a solve can begin.
const CHOICES_WITHOUT_GIVENS: usize = 10;

/// How hard to try for a line that the solution has no place for.
#[derive(Clone, Copy)]
pub(super) struct Planting {
    shapes: usize,
    /// For the solution of each.
    pub work: u64,
}

impl Planting {
    const EAGER: Self = Self {
        shapes: 30,
        work: 300_000,
    };
    pub const BRIEF: Self = Self {
        shapes: 3,
        work: 100_000,
    };
}

impl Workshop<'_> {
    pub fn begin(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        match &self.spec.jigsaw {
            Some(plan) => self.cut_jigsaw(draft, plan)?,
            None => self.fill_grid(draft)?,
        }
        let templates = 0..self.spec.templates.len();
        for template in templates.clone() {
            self.draw_required(draft, template)?;
        }
        for template in templates {
            let area = &self.spec.templates[template].area;
            self.fill(draft, template, self.usual_count(template), area);
        }
        self.rng.shuffle(&mut draft.clues);
        draft.orbits = (0..self.spec.givens.orbits.len()).collect();
        self.rng.shuffle(&mut draft.orbits);
        // The last givens of a large grid take long to carve, and most levels put them back.
        if self.spec.target.level.is_some()
            && self.spec.frame.digits > 12
            && !draft.orbits.is_empty()
        {
            draft.is_eased = true;
            return self.thin(draft, draft.orbits.len() / 2);
        }
        self.settle(draft, false)
    }

    fn fill_grid(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        let work = GRID_WORK.saturating_mul(self.round as u64 + 1);
        let mut outcome = self.solve_afresh(draft, work, |_| {})?;
        if outcome.is_impossible() && draft.boxes.is_empty() {
            let reason = "the locked rules and the fixed digits have no solution";
            return Err(Error::impossible(reason).into());
        }
        draft.solution = outcome.solutions.pop().ok_or_else(no_grid)?;
        Ok(())
    }

    /// Boxes cut at random are the more varied, but on a large grid they seldom have a solution
    /// that can be found. There, the boxes trade only cells that hold the same digit, and a few
    /// digits are placed anew whenever such trades run out.
    fn cut_jigsaw(&mut self, draft: &mut Draft, plan: &JigsawPlan) -> Result<(), Halt> {
        let digits = self.spec.frame.digits;
        let mut jigsaw = Jigsaw::new(digits, plan, self.rng);
        if digits <= 9 {
            jigsaw.trade(&[], self.rng, self.budget);
            draft.boxes = jigsaw.boxes();
            if !(jigsaw.is_allowed() && self.reroll(draft, SHAPE_WORK, |_| {})?) {
                return Err(no_grid().into());
            }
        } else {
            draft.boxes = jigsaw.boxes();
            self.fill_grid(draft)?;
            for _ in 0..TRADING_ROUNDS {
                jigsaw.trade(&draft.solution, self.rng, self.budget);
                draft.boxes = jigsaw.boxes();
                if jigsaw.is_done() {
                    break;
                }
                let cell = Cell::new(self.rng.below(draft.solution.len()));
                self.stir(draft, cell, STIRRED_DIGITS)?;
            }
        }
        match jigsaw.is_allowed() {
            true => Ok(()),
            false => Err(no_grid().into()),
        }
    }

    /// Changes the digit in `cell`, moving only that digit and up to `count` others.
    pub(super) fn stir(&mut self, draft: &mut Draft, cell: Cell, count: usize) -> Result<(), Halt> {
        let solution = draft.solution.clone();
        let highest = usize::from(self.spec.frame.digits);
        let mut moving = Digits::only(solution[cell]);
        for _ in 0..count {
            moving |= Digits::only(1 + self.rng.below(highest) as Digit);
        }
        self.reroll(draft, SHAPE_WORK, |start| {
            for (options, &digit) in start.iter_mut().zip(&solution) {
                if digit != 0 && !moving.contains(digit) {
                    *options &= Digits::only(digit);
                }
            }
            start[cell] -= Digits::only(solution[cell]);
        })?;
        Ok(())
    }

    fn draw_required(&mut self, draft: &mut Draft, index: usize) -> Result<(), Halt> {
        let template = &self.spec.templates[index];
        match template.amount {
            Amount::All => self.draw_all(draft, index),
            Amount::Tile => {
                let grain = match self.band {
                    Band::VeryEasy | Band::Easy => Grain::Fine,
                    Band::Medium | Band::Hard => Grain::Usual,
                    _ => Grain::Coarse,
                };
                self.tile(draft, index, grain);
            }
            _ => {
                let (least, area) = (template.least(), &template.area);
                let needed = Planting {
                    work: SHAPE_WORK * (1 + draft.solution.len() as u64 / 100),
                    ..Planting::EAGER
                };
                while self.plants(index)
                    && draft.count_of(index) < self.usual_count(index)
                    && self.plant(draft, index, area, Planting::EAGER)?
                {}
                self.fill(draft, index, least, area);
                while template.is_stroke()
                    && draft.count_of(index) < least
                    && self.plant(draft, index, area, needed)?
                {
                    self.fill(draft, index, least, area);
                }
            }
        }
        self.budget.check()?;
        if draft.count_of(index) < template.least() {
            return Err(Miss::new(Reason::NoRoom, 0, Pull::Either).into());
        }
        Ok(())
    }

    pub(super) fn draw_all(&mut self, draft: &mut Draft, template: usize) {
        draft.clues.retain(|clue| clue.template != template);
        let rules = self.pen(draft, template).every_edge_clue();
        let clue = |rule| Clue {
            template,
            rules: vec![rule],
        };
        draft.clues.extend(rules.into_iter().map(clue));
    }

    /// Whether the lines that a solution holds by chance are too few or too short.
    pub(super) fn plants(&self, index: usize) -> bool {
        let (spec, template) = (self.spec, &self.spec.templates[index]);
        let are_alone =
            spec.givens.orbits.is_empty() && spec.templates.iter().all(|t| t.is_stroke());
        template.is_stroke()
            && spec.frame.digits <= 9
            && (are_alone || !template.symmetry.is_none())
    }

    /// Draws a line first and finds a solution for it afterwards. Few grids hold a long
    /// thermometer or palindrome by chance.
    pub(super) fn plant(
        &mut self,
        draft: &mut Draft,
        template: usize,
        focus: &CellSet,
        Planting { shapes, work }: Planting,
    ) -> Result<bool, Halt> {
        let choices = if self.spec.givens.orbits.is_empty() {
            CHOICES_WITHOUT_GIVENS
        } else {
            1
        };
        let mut planted = Vec::new();
        for _ in 0..shapes {
            let Some(rules) = self.pen(draft, template).any_stroke(focus) else {
                break;
            };
            if !self.has_room(draft, template, rules.len()) {
                continue;
            }
            let mut next = draft.clone();
            next.clues.push(Clue { template, rules });
            if self.reroll(&mut next, work, |_| {})? {
                planted.push((
                    if choices > 1 {
                        self.openness(&next)?
                    } else {
                        0
                    },
                    next,
                ));
                if planted.len() == choices {
                    break;
                }
            }
        }
        let strongest = planted.into_iter().min_by_key(|&(openness, _)| openness);
        Ok(strongest.map(|(_, next)| *draft = next).is_some())
    }

    /// The candidates that the cheapest techniques leave, without the givens that could go.
    fn openness(&self, draft: &Draft) -> Result<usize, Halt> {
        let model = Model::new(&draft.rules_only(self.spec), self.budget)?;
        Ok(Probe::new(&model, &draft.solution, false, self.budget).openness()?)
    }

    /// How many clues a fresh draft gets, if they fit.
    fn usual_count(&self, index: usize) -> usize {
        let template = &self.spec.templates[index];
        match template.amount {
            Amount::Between(_) if !self.spec.givens.orbits.is_empty() => {
                2 * usual_count(template) / (1 + self.spec.templates.len())
            }
            _ => usize::MAX,
        }
    }
}

fn no_grid() -> Miss {
    Miss::new(Reason::NoGrid, 0, Pull::Either)
}
