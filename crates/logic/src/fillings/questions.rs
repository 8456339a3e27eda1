//! What the fillings of a scene allow, require and bar.

use std::cell::OnceCell;
use std::rc::Rc;

use super::Scene;
use super::backtracking::{Assumption, Backtracker, MOST_DEAD_ENDS, Outcome};
use super::combinations::{Combination, all_fillings, combinations};
use super::layout::{Variables, digits_in, each};
use super::support::unsupported;
use crate::bounds::clues::MOST_COMBINATIONS_COUNTED;
use crate::bounds::one_clue::FEW_COMBINATIONS;
use crate::candidate::Candidate;
use crate::memo::Footprint;
use crate::position::Position;
use pencilmark_core::base::{Cell, CellSet, Digit, Digits};

/// About one scene with one set of candidates.
#[derive(Default)]
struct Answers {
    lost: OnceCell<Vec<Candidate>>,
    required: OnceCell<Digits>,
    barred: OnceCell<Vec<Candidate>>,
    are_none: OnceCell<bool>,
    few_combinations: OnceCell<Option<Vec<Combination>>>,
    combinations: OnceCell<Option<Vec<Combination>>>,
}

impl Footprint for Answers {
    fn bytes(&self) -> usize {
        3 * size_of::<Self>()
    }
}

/// The fillings of a scene at one position. Each answer is worked out when it is first asked for.
pub(crate) struct Fillings<'a> {
    scene: &'a Scene,
    position: &'a Position<'a>,
    answers: Rc<Answers>,
}

impl Scene {
    pub fn fillings<'a>(&'a self, position: &'a Position<'a>) -> Fillings<'a> {
        let stamp = self.stamp(position);
        let answers = position.memo().recall(stamp, Answers::default);
        Fillings {
            scene: self,
            position,
            answers,
        }
    }
}

impl Fillings<'_> {
    /// The candidates of the scene's cells that are in no filling, in order.
    pub fn lost(&self) -> &[Candidate] {
        let lose = |search: &mut Backtracker| unsupported(search, self.position);
        self.answers.lost.get_or_init(|| self.ask(lose))
    }

    /// What `cell` holds in some filling.
    pub fn supports(&self, cell: Cell) -> Digits {
        let lost = self.lost().iter().filter(|lost| lost.cell == cell);
        self.position.options(cell) - lost.map(|lost| lost.digit).collect()
    }

    /// The digits that the scene's empty cells hold, somewhere, in every filling.
    pub fn required(&self) -> Digits {
        let held = |search: &mut Backtracker| {
            let mut known = search.witnesses();
            always_in(search.open, search, &mut known)
        };
        *self.answers.required.get_or_init(|| self.ask(held))
    }

    /// The candidates outside the scene that see their own digit in every filling.
    pub fn barred(&self) -> impl Iterator<Item = Candidate> + Clone {
        let bar = |search: &mut Backtracker| barred(self.position, search);
        let barred = self.answers.barred.get_or_init(|| self.ask(bar));
        let is_on_board =
            |lost: &Candidate| self.position.candidates(lost.cell).contains(lost.digit);
        barred.iter().copied().filter(is_on_board)
    }

    /// One filling for each collection of digits that the empty cells can hold, which is what a
    /// player lists. `None` if there are too many to list.
    pub fn combinations(&self) -> Option<&[Combination]> {
        match self.answers.few_combinations.get() {
            Some(Some(few)) => Some(few),
            _ => self.list(&self.answers.combinations, MOST_COMBINATIONS_COUNTED),
        }
    }

    /// Every filling of the empty cells, if they are at most `most`.
    pub fn all(&self, most: usize) -> Option<Vec<Combination>> {
        self.ask(|search| all_fillings(search, most))
    }

    /// How many combinations a player must weigh, if they are at most `most`.
    pub fn cases_within(&self, most: usize) -> Option<usize> {
        let listed = if most <= FEW_COMBINATIONS {
            self.list(&self.answers.few_combinations, FEW_COMBINATIONS)
        } else {
            self.combinations()
        };
        listed.map(<[_]>::len).filter(|&count| count <= most)
    }

    /// The digits of the empty cells in every filling, end to end, if there are at most `most`.
    pub fn every_one(&self, most: usize) -> Option<Vec<Digit>> {
        self.ask(|search| {
            let (open, size) = (search.open, search.layout.cells.len());
            let mut digits = Vec::new();
            for filling in search.list(most)?.chunks(size.max(1)) {
                digits.extend(each(open).filter_map(|variable| filling[variable].lowest()));
            }
            Some(digits)
        })
    }

    /// Whether the scene is shown to have no filling at all.
    pub fn are_none(&self) -> bool {
        *self.answers.are_none.get_or_init(|| {
            self.scene.layout(self.position).is_some_and(|layout| {
                let mut search =
                    Backtracker::new(&layout, self.position.setting.model, self.position);
                !search.start()
                    || matches!(
                        search.find(Assumption::Nothing, MOST_DEAD_ENDS),
                        Outcome::Impossible
                    )
            })
        })
    }

    fn list<'b>(
        &self,
        answer: &'b OnceCell<Option<Vec<Combination>>>,
        most: usize,
    ) -> Option<&'b [Combination]> {
        let list = || self.ask(|search| combinations(search, most));
        answer.get_or_init(list).as_deref()
    }

    /// A scene that is too large, or has no filling, yields nothing.
    fn ask<T: Default>(&self, question: impl FnOnce(&mut Backtracker) -> T) -> T {
        let position = self.position;
        let answer = || {
            let layout = self.scene.layout(position)?;
            let mut search = Backtracker::new(&layout, position.setting.model, position);
            search.start().then(|| question(&mut search))
        };
        if position.is_out_of_time() {
            return T::default();
        }
        answer().unwrap_or_default()
    }
}

/// The digits that every filling has in one of the variables. `known` fillings, end to end,
/// spare searches.
fn always_in(variables: Variables, search: &mut Backtracker, known: &mut Vec<Digits>) -> Digits {
    let size = search.layout.cells.len();
    let mut held = digits_in(variables, search.domains());
    for filling in known.chunks(size.max(1)) {
        held &= digits_in(variables, filling);
    }
    for digit in held {
        if !held.contains(digit) {
            continue;
        }
        for variable in each(variables) {
            search.preferred[variable] = search.domains()[variable] - held;
        }
        let lack = Assumption::Lack(variables, Digits::only(digit));
        match search.find(lack, MOST_DEAD_ENDS) {
            Outcome::Found => {
                held &= digits_in(variables, &search.filling);
                known.extend(&search.filling[..size]);
            }
            Outcome::Impossible => {}
            Outcome::GaveUp => held -= Digits::only(digit),
        }
    }
    held
}

/// Whatever the candidates outside are, so that the answer can be remembered without them.
fn barred(position: &Position, search: &mut Backtracker) -> Vec<Candidate> {
    let (topology, layout, open) = (position.topology, search.layout, search.open);
    let mut known = search.witnesses();
    let anywhere = always_in(open, search, &mut known);
    if anywhere.is_empty() {
        return Vec::new();
    }
    let (mut once, mut twice) = (CellSet::new(), CellSet::new());
    for variable in each(open) {
        let peers = topology.peers(layout.cells[variable]);
        twice |= &(&once & peers);
        once |= peers;
    }
    twice -= &layout.cells.iter().collect();
    let mut by_seen = vec![(open, anywhere)];
    let mut barred = Vec::new();
    for cell in &twice {
        let seen = open & layout.select(|other| topology.sees(cell, other));
        let earlier = by_seen.iter().find(|(other, _)| *other == seen);
        let digits = earlier.map(|&(_, digits)| digits).unwrap_or_else(|| {
            let digits = always_in(seen, search, &mut known);
            by_seen.push((seen, digits));
            digits
        });
        barred.extend(digits.iter().map(|digit| Candidate::new(cell, digit)));
    }
    barred
}
