//! Adding to a draft until it solves under the cap, and taking away all that it can spare.

use super::{Halt, Workshop};
use crate::generate::draft::{Clue, Draft};
use crate::generate::probe::{Cap, Probe};
use crate::generate::spec::Amount;
use crate::generate::verdict::{Miss, Pull, Reason};
use pencilmark_core::base::CellSet;
use pencilmark_core::model::Model;

impl Workshop<'_> {
    /// With `keeps_enough`, givens stop going at the least that the spec allows. Otherwise the
    /// draft gets as hard as it can first, and later changes make up the number.
    pub(super) fn settle(&mut self, draft: &mut Draft, keeps_enough: bool) -> Result<(), Halt> {
        draft.is_eased = false;
        if self.spec.is_small_classic() {
            // Most drafts get by on searches alone, each a small part of the cost of a solve.
            self.carve(draft, Cap::Open, keeps_enough)?;
            if matches!(self.cap, Cap::Open) || self.has_excess(draft) || self.solves(draft)? {
                return Ok(());
            }
        }
        self.carve(draft, self.cap, keeps_enough)
    }

    fn carve(&mut self, draft: &mut Draft, cap: Cap, keeps_enough: bool) -> Result<(), Halt> {
        self.strengthen(draft, cap)?;
        self.remove_givens(draft, cap, keeps_enough, usize::MAX)?;
        if !self.spec.templates.is_empty() && !self.has_excess(draft) {
            self.replace_idle_clues(draft)?;
            self.remove_clues(draft, cap)?;
        }
        Ok(())
    }

    /// Removes up to `most` orbits, and leaves the rest untried.
    pub(super) fn thin(&mut self, draft: &mut Draft, most: usize) -> Result<(), Halt> {
        let before = draft.orbits.len();
        self.remove_givens(draft, self.cap, true, most)?;
        draft.is_eased &= before - draft.orbits.len() == most;
        self.replace_idle_clues(draft)
    }

    fn has_excess(&self, draft: &Draft) -> bool {
        self.spec.givens.excess(&draft.givens(self.spec)) > 0
    }

    fn probe<'p>(&'p self, model: &'p Model, draft: &'p Draft) -> Probe<'p> {
        let searches_first = self.spec.is_small_classic();
        Probe::new(model, &draft.solution, searches_first, self.budget)
    }

    fn solves(&self, draft: &Draft) -> Result<bool, Halt> {
        let model = self.model(draft)?;
        let probe = self.probe(&model, draft);
        Ok(probe.solves(&model.values, &[], self.cap)?)
    }

    /// Adds a given where the solve sticks, or failing that clues, until it goes through.
    fn strengthen(&mut self, draft: &mut Draft, cap: Cap) -> Result<(), Halt> {
        loop {
            let model = self.model(draft)?;
            if draft.orbits.len() < self.spec.givens.orbits.len() {
                let Some(open) = self.probe(&model, draft).open_cells(cap)? else {
                    return Ok(());
                };
                if self.add_given(draft, &open) {
                    continue;
                }
            }
            let Some(miss) = self.probe(&model, draft).obstacle(cap, !self.has_solved)? else {
                return Ok(());
            };
            if !self.add_any_clue(draft, &miss.focus) {
                return Err(miss.into());
            }
        }
    }

    fn add_any_clue(&mut self, draft: &mut Draft, focus: &CellSet) -> bool {
        let mut templates = Vec::from_iter(0..self.spec.templates.len());
        self.rng.shuffle(&mut templates);
        (templates.into_iter()).any(|template| self.add_clue(draft, template, focus))
    }

    /// Removes up to `most` orbits.
    fn remove_givens(
        &self,
        draft: &mut Draft,
        cap: Cap,
        keeps_enough: bool,
        most: usize,
    ) -> Result<(), Halt> {
        if draft.orbits.is_empty() {
            return Ok(());
        }
        let (plan, model) = (&self.spec.givens, self.model(draft)?);
        let probe = self.probe(&model, draft);
        let mut givens = model.values.clone();
        let shortfall = plan.shortfall(&givens);
        let mut kept = Vec::with_capacity(draft.orbits.len());
        for (tried, &orbit) in draft.orbits.iter().enumerate() {
            let cells = &plan.orbits[orbit];
            cells.iter().for_each(|&cell| givens[cell] = 0);
            let is_too_few = keeps_enough && plan.shortfall(&givens) > shortfall;
            if is_too_few || tried - kept.len() == most || !probe.solves(&givens, cells, cap)? {
                (cells.iter()).for_each(|&cell| givens[cell] = draft.solution[cell]);
                kept.push(orbit);
            }
        }
        drop(probe);
        draft.orbits = kept;
        Ok(())
    }

    /// Also makes up each template's number.
    fn replace_idle_clues(&mut self, draft: &mut Draft) -> Result<(), Halt> {
        let (templates, empty) = (&self.spec.templates, draft.empty_cells(self.spec));
        draft.clues.retain(|clue| !clue.is_idle(self.spec, &empty));
        let mut lacking = 0;
        for (index, template) in templates.iter().enumerate() {
            self.fill(draft, index, template.least(), &empty);
            lacking += template.least().saturating_sub(draft.count_of(index));
        }
        match lacking {
            0 => Ok(()),
            _ => Err(Miss::new(Reason::NoRoom, lacking, Pull::Either).into()),
        }
    }

    fn remove_clues(&self, draft: &mut Draft, cap: Cap) -> Result<(), Halt> {
        let mut index = 0;
        while index < draft.clues.len() {
            if self.is_spare(draft, &draft.clues[index]) {
                let clue = draft.clues.remove(index);
                let model = self.model(draft)?;
                if self.probe(&model, draft).solves(&model.values, &[], cap)? {
                    continue;
                }
                draft.clues.insert(index, clue);
            }
            index += 1;
        }
        Ok(())
    }

    /// Whether the spec lets the clue go.
    fn is_spare(&self, draft: &Draft, clue: &Clue) -> bool {
        let template = &self.spec.templates[clue.template];
        matches!(template.amount, Amount::Between(_) | Amount::Minimal)
            && draft.count_of(clue.template) >= template.least() + clue.rules.len()
    }
}
