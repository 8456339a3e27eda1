//! What a player thinks about as one thing: a clue, one of its totals, a derived total or a house.

use std::ops::Range;
use std::rc::Rc;

use super::arithmetic::Detail;
use super::total::Total;
use crate::derived::Basis;
use crate::fillings::{Clues, Equation, Scene};
use crate::position::Setting;
use crate::techniques::prelude::*;
use pencilmark_core::model::{Method, Primitive};

/// A sum of more cells is used only to fill its last cell.
const LARGEST_SUM: usize = 64;

pub(crate) enum Kind {
    /// Indices into the model's constraints, all of one rule.
    Clue(Range<usize>),
    Derived(Total),
    House(HouseId),
}

pub(crate) struct Subject {
    pub kind: Kind,
    pub scene: Scene,
}

impl Subject {
    pub fn clue(model: &Model, constraints: Range<usize>) -> Rc<Self> {
        let add = |scene: Scene, index| scene.with_constraint(model, index);
        Rc::new(Self {
            scene: constraints.clone().fold(Scene::default(), add),
            kind: Kind::Clue(constraints),
        })
    }

    pub fn derived(total: Total) -> Rc<Self> {
        Rc::new(Self {
            scene: Scene::default().with_equation(total.equation.clone()),
            kind: Kind::Derived(total),
        })
    }

    pub fn house(state: &State, house: HouseId) -> Rc<Self> {
        Rc::new(Self {
            scene: Scene::default().with_house(state, house),
            kind: Kind::House(house),
        })
    }

    pub fn open_cells(&self, state: &State) -> CellSet {
        let cells = self.scene.cells().iter();
        cells.filter(|&cell| state.value(cell).is_none()).collect()
    }

    pub fn open_count(&self, state: &State) -> usize {
        let cells = self.scene.cells().iter();
        cells.filter(|&cell| state.value(cell).is_none()).count()
    }

    pub fn premises(&self, state: &State) -> Premises {
        let read = Premises::cells(self.scene.cells());
        match &self.kind {
            Kind::Clue(_) => read,
            Kind::Derived(total) => read.and_digits_in(total.placed.iter().map(|&(cell, _)| cell)),
            Kind::House(house) => read.and_digits_in(&state.house(*house).set),
        }
    }

    pub fn rule(&self, model: &Model) -> Option<usize> {
        match &self.kind {
            Kind::Clue(range) => Some(model.constraints[range.start].rule),
            _ => None,
        }
    }

    pub fn is_house(&self) -> bool {
        matches!(self.kind, Kind::House(_))
    }

    pub fn derived_total(&self) -> Option<&Total> {
        match &self.kind {
            Kind::Derived(total) => Some(total),
            _ => None,
        }
    }

    /// Its total, if it has exactly one.
    pub fn total(&self, model: &Model, state: &State) -> Option<Total> {
        let Kind::Clue(constraints) = &self.kind else {
            return self.derived_total().cloned();
        };
        let is_sum =
            |&index: &usize| matches!(model.constraints[index].primitive, Primitive::Sum(_));
        let mut sums = constraints.clone().filter(is_sum);
        let only = sums.next().filter(|_| sums.next().is_none())?;
        Some(Total::new(model, state, vec![(Basis::Constraint(only), 1)]))
    }

    /// Adds what a derived total rests on. The scene draws the rest.
    pub fn draw_origin(&self, pattern: &mut Pattern) {
        if let Some(total) = self.derived_total() {
            total.draw(pattern);
        }
    }

    pub fn draw(&self, lost: &[Candidate], state: &State, pattern: &mut Pattern) {
        self.draw_origin(pattern);
        self.scene.draw(lost, state, pattern);
    }

    /// "the 15 cage at r1c1", "the sum r1c1 + r1c2 = 9" or "row 4"
    pub fn name(&self, words: &Words) -> String {
        let constraints = &words.setting.model.constraints;
        match &self.kind {
            Kind::Clue(range) if range.len() == 1 => piece_name(range.start, words),
            Kind::Clue(range) => words.rule(constraints[range.start].rule),
            Kind::Derived(total) => say!("the sum {}", words.equation(&total.equation)),
            Kind::House(house) => words.house(*house).to_owned(),
        }
    }

    /// The name, and for a derived total where it comes from.
    pub fn notation(&self, words: &Words) -> String {
        match self.derived_total() {
            Some(total) => total.formula(words),
            None => self.name(words),
        }
    }

    /// What goes before a short explanation: for a derived total, how it is worked out.
    pub fn preamble(&self, words: &Words) -> String {
        let derivation = |total: &Total| format!("{}; ", total.derivation(words, Detail::Brief));
        self.derived_total().map_or(String::new(), derivation)
    }

    /// For a derived total, the sentence that works it out.
    pub fn derivation(&self, words: &Words) -> Option<String> {
        let derivation = self.derived_total()?.derivation(words, Detail::Full);
        Some(format!("{}.", capitalised(&derivation)))
    }

    /// Its name and demand; for a derived total, a name that follows [`Self::derivation`].
    pub fn introduced(&self, words: &Words) -> String {
        match &self.kind {
            Kind::Clue(range) => {
                let first = &words.setting.model.constraints[range.start];
                match range.len() == 1 && words.is_everywhere(first.rule) {
                    true => words.quoted(first),
                    false => words.introduced(first.rule),
                }
            }
            Kind::Derived(_) => say!("that sum"),
            Kind::House(_) => self.name(words),
        }
    }

    /// A sentence that says what it demands: for a clue, `equation`.
    pub fn demanding(&self, equation: &Equation, words: &Words) -> String {
        self.derivation(words).unwrap_or_else(|| {
            let name = capitalised(&self.introduced(words));
            say!("{name} needs {}.", words.equation(equation))
        })
    }
}

/// One constraint's name; for a link of a longer line, with its two cells.
fn piece_name(index: usize, words: &Words) -> String {
    let constraints = &words.setting.model.constraints;
    let (constraint, near) = (&constraints[index], index.saturating_sub(1)..);
    let name = words.constraint(constraint);
    let fellows = constraints[near]
        .iter()
        .take(3)
        .filter(|other| other.rule == constraint.rule);
    let is_link = matches!(constraint.primitive, Primitive::Pair(_)) && fellows.count() > 1;
    if is_link && name == words.rule(constraint.rule) {
        return say!(
            "{name} (at {})",
            words.cells(constraint.cells.iter().copied())
        );
    }
    name
}

/// A total that one constraint states.
pub(super) struct Stated {
    pub constraint: usize,
    pub rule: usize,
    pub method: Method,
    pub equation: Equation,
    /// Whether it is a sum, and not a link between two cells that implies one.
    pub is_sum: bool,
    /// The constraint, and for a cage also that its digits differ.
    pub subject: Rc<Subject>,
}

/// The subjects that the puzzle itself gives.
pub(super) struct Subjects {
    /// By clue.
    pub clues: Vec<Rc<Subject>>,
    pub totals: Vec<Stated>,
}

impl Subjects {
    pub fn of(setting: &Setting) -> Rc<Self> {
        setting.view(|setting| {
            let (model, clues) = (setting.model, Clues::of(setting));
            let subjects = clues
                .iter()
                .map(|(_, clue)| Subject::clue(model, clue.constraints.clone()));
            let indices = 0..model.constraints.len();
            Self {
                clues: subjects.collect(),
                totals: indices.filter_map(|index| stated(model, index)).collect(),
            }
        })
    }
}

fn stated(model: &Model, index: usize) -> Option<Stated> {
    let constraint = &model.constraints[index];
    if constraint.cells.len() > LARGEST_SUM {
        return None;
    }
    let equation = constraint.equation()?;
    let is_own_distinct = |&before: &usize| {
        let before = &model.constraints[before];
        before.rule == constraint.rule && matches!(before.primitive, Primitive::Distinct)
    };
    let first = index
        .checked_sub(1)
        .filter(is_own_distinct)
        .unwrap_or(index);
    Some(Stated {
        constraint: index,
        rule: constraint.rule,
        method: constraint.traits.method,
        equation,
        is_sum: matches!(constraint.primitive, Primitive::Sum(_)),
        subject: Subject::clue(model, first..index + 1),
    })
}

/// Whether some rule states a total.
pub(super) fn has_totals(model: &Model) -> bool {
    let mut constraints = model.constraints.iter();
    constraints.any(|part| matches!(part.primitive, Primitive::Sum(_)) || part.total().is_some())
}

/// Whether some rule says more than that cells differ.
pub(crate) fn has_clues(model: &Model) -> bool {
    !model.constraints.iter().all(|part| part.only_separates())
}

pub(super) fn has_sums(model: &Model, method: Method) -> bool {
    let is_sum = |primitive: &Primitive| matches!(primitive, Primitive::Sum(_));
    let mut constraints = model.constraints.iter();
    constraints.any(|part| part.traits.method == method && is_sum(&part.primitive))
}
