//! All that a finder may look at.

use std::any::{Any, TypeId};
use std::cell::{OnceCell, RefCell};
use std::ops::Deref;
use std::rc::Rc;

use foldhash::HashMap;

use super::candidate::Candidate;
use super::deduction::Deduction;
use super::memo::Memo;
use super::orientation::Orientation;
use super::pattern::Pattern;
use super::propagator::{Network, Propagator};
use super::state::State;
use pencilmark_core::base::{Budget, Digit};
use pencilmark_core::model::{Implied, Model};

/// What stays the same throughout a solve.
pub struct Setting<'a> {
    pub model: &'a Model,
    pub orientation: Orientation,
    pub budget: &'a Budget,
    solution: Option<&'a [Digit]>,
    views: Views,
    network: OnceCell<Network>,
    memo: Memo,
}

impl<'a> Setting<'a> {
    /// The `solution` only spares finders from following assumptions that cannot fail.
    pub fn new(model: &'a Model, solution: &'a [Digit], budget: &'a Budget) -> Self {
        Self {
            solution: Some(solution),
            ..Self::without_solution(model, budget)
        }
    }

    /// Finders then follow every assumption, which is slower.
    pub fn without_solution(model: &'a Model, budget: &'a Budget) -> Self {
        Self {
            model,
            orientation: Orientation::default(),
            budget,
            solution: None,
            views: Views::default(),
            network: OnceCell::new(),
            memo: Memo::default(),
        }
    }

    /// A table that is worked out from the model alone. The first call for a type builds it, and
    /// later ones share it.
    pub fn view<T: Any>(&self, build: impl FnOnce(&Self) -> T) -> Rc<T> {
        self.views.get_or_build(|| build(self))
    }

    /// What the deduction rests on. `state` is the board just before it.
    pub fn pattern(&self, deduction: &Deduction, state: &State) -> Pattern<'a> {
        let mut pattern = Pattern::new(self.model);
        pattern.memo = Some(self.memo.clone());
        deduction.finding.draw(deduction, state, &mut pattern);
        pattern
    }

    /// What follows from the rules alone. Empty if time has run out, when no step is kept anyway.
    pub fn implied(&self) -> Rc<Implied> {
        self.view(|_| Implied::of(self.model, self.budget).unwrap_or_default())
    }
}

/// The board at one moment of a solve.
///
/// Easier moves may still be on offer: a hint can ask for one technique alone.
pub struct Position<'a> {
    pub state: &'a State<'a>,
    pub setting: &'a Setting<'a>,
    views: Views,
}

impl<'a> Position<'a> {
    pub fn new(state: &'a State<'a>, setting: &'a Setting<'a>) -> Self {
        Self {
            state,
            setting,
            views: Views::default(),
        }
    }

    /// Something that several finders read, such as the links: built once for this position.
    pub fn view<T: Any>(&self, build: impl FnOnce(&Self) -> T) -> Rc<T> {
        self.views.get_or_build(|| build(self))
    }

    /// A finder that can run long polls this, and gives up with any answer: it is discarded.
    pub fn is_out_of_time(&self) -> bool {
        self.setting.budget.is_spent()
    }

    #[inline]
    pub(crate) fn memo(&self) -> &'a Memo {
        &self.setting.memo
    }

    /// One that starts from this position, on the whole board.
    pub(crate) fn propagator(&self) -> Propagator<'a> {
        let Setting { model, network, .. } = self.setting;
        let network = network.get_or_init(|| Network::of_board(model));
        Propagator::of_board(model, network, self.state)
    }

    /// How many houses the deduction rests on.
    pub(crate) fn houses_in(&self, deduction: &Deduction) -> usize {
        self.setting.pattern(deduction, self).houses.len()
    }

    /// Whether the solution has this candidate, if the solution is known.
    pub(crate) fn is_in_solution(&self, candidate: Candidate) -> Option<bool> {
        Some(self.setting.solution?[candidate.cell] == candidate.digit)
    }

    /// Whether assuming this candidate may fail, and so is worth following.
    ///
    /// A finder that skips the others cannot contradict the solution, whatever its faults. So the
    /// tests of soundness withhold the solution.
    pub fn may_fail(&self, candidate: Candidate) -> bool {
        self.is_in_solution(candidate) != Some(true)
    }
}

impl<'a> Deref for Position<'a> {
    type Target = State<'a>;

    #[inline]
    fn deref(&self) -> &State<'a> {
        self.state
    }
}

/// At most one table of each type.
#[derive(Default)]
struct Views(RefCell<HashMap<TypeId, Rc<dyn Any>>>);

impl Views {
    fn get<T: Any>(&self) -> Option<Rc<T>> {
        let view = self.0.borrow().get(&TypeId::of::<T>()).cloned()?;
        view.downcast().ok()
    }

    fn get_or_build<T: Any>(&self, build: impl FnOnce() -> T) -> Rc<T> {
        self.get().unwrap_or_else(|| {
            let view = Rc::new(build());
            self.0.borrow_mut().insert(TypeId::of::<T>(), view.clone());
            view
        })
    }
}
