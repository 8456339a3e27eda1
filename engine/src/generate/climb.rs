//! The search: change a draft, keep the change unless it misses by more, and start afresh when
//! nothing has helped for a while.

use std::collections::{BTreeMap, HashSet};

use super::advice::advice;
use super::draft::Draft;
use super::gauge::Gauge;
use super::judge::{Judge, Pass};
use super::likeness::likeness;
use super::probe::Cap;
use super::result::Generated;
use super::spec::{Amount, Spec};
use super::verdict::{Miss, Pull, Reason};
use super::workshop::{Halt, Workshop};
use pencilmark_core::base::{Budget, Error};

/// After so many repeats, a small board has run out of puzzles.
const MOST_REPEATS: u64 = 300;

/// Changes in a row that may fail to help: the more, the cheaper one is beside a fresh start.
const STALL_LIMIT_FOR_HARD_KILLERS: usize = 25;
const USUAL_STALL_LIMIT: usize = 40;
const STALL_LIMIT_WITH_GAUGE: usize = 80;
const STALL_LIMIT_WITHOUT_GIVENS: usize = 80;
const STALL_LIMIT_FOR_SMALL_CLASSICS: usize = 300;

/// The result at `index`, unlike any whose likeness is `taken`.
pub(super) fn search(
    spec: &Spec,
    index: usize,
    taken: &HashSet<u64>,
    budget: &Budget,
) -> Result<Generated, Error> {
    let limited = spec.limits.time.map(|time| budget.share(time));
    let mut search = HillClimb {
        spec,
        taken,
        budget: limited.as_ref().unwrap_or(budget),
        attempts: 0,
        rejected: BTreeMap::new(),
        best: None,
        nearest: None,
        gauge: None,
        deferred_cap: None,
    };
    spec.check_before_search(search.budget)?;
    let mut rng = spec.rng(index);
    for round in 0.. {
        search.gauge = Gauge::new(spec, round);
        let mut workshop = Workshop::new(spec, round, &mut rng, search.budget);
        // Most such drafts miss in a way that costs far less to see than the cap does to try.
        let defers_cap = (search.gauge.is_some() && spec.is_bare_killer())
            || (spec.target.hunted().is_some() && spec.is_small_classic());
        search.deferred_cap = defers_cap.then(|| workshop.lift_cap());
        match search.climb(workshop) {
            Ok(()) if !search.is_over() => {}
            Err(Halt::Failed(error)) => return Err(error),
            _ => break,
        }
    }
    search.finish()
}

struct HillClimb<'a> {
    spec: &'a Spec,
    taken: &'a HashSet<u64>,
    budget: &'a Budget,
    attempts: u64,
    rejected: BTreeMap<&'static str, u64>,
    best: Option<(Draft, Pass)>,
    /// The miss that came nearest in any round.
    nearest: Option<Miss>,
    gauge: Option<Gauge>,
    /// The cap of this round, if the workshop leaves it to the judge.
    deferred_cap: Option<Cap>,
}

impl HillClimb<'_> {
    fn is_over(&self) -> bool {
        let repeats = [Reason::Isomorph, Reason::Excluded];
        let repeats = repeats
            .iter()
            .filter_map(|reason| self.rejected.get(reason.name()));
        (self.best.is_some() && !self.spec.seeks_best())
            || (self.spec.limits.attempts).is_some_and(|most| self.attempts >= most as u64)
            || repeats.sum::<u64>() >= MOST_REPEATS
            || self.budget.is_spent()
    }

    fn climb(&mut self, mut workshop: Workshop) -> Result<(), Halt> {
        let mut draft = Draft::default();
        let made = workshop.begin(&mut draft);
        let mut miss = self.assess(&draft, made)?;
        let mut stale = 0;
        while stale < self.stall_limit(&miss) && !self.is_over() {
            let mut next = draft.clone();
            let made = workshop.vary(&mut next, &miss);
            let next_miss = self.assess(&next, made)?;
            stale = if next_miss.rank() > miss.rank() {
                0
            } else {
                stale + 1
            };
            if next_miss.rank() >= miss.rank() {
                (draft, miss) = (next, next_miss);
            }
        }
        Ok(())
    }

    /// How many changes in a row may fail to help.
    fn stall_limit(&self, miss: &Miss) -> usize {
        let (spec, templates) = (self.spec, &self.spec.templates);
        // With every clue drawn and nothing given, a draft that solves has nothing to change.
        let is_set = !templates.is_empty() && templates.iter().all(|t| t.amount == Amount::All);
        match miss.reason {
            reason if reason < Reason::NotUnique => 0,
            _ if is_set && spec.givens.orbits.is_empty() && miss.reason > Reason::TooHard => 0,
            _ if self.gauge.as_ref().is_some_and(Gauge::leads) => STALL_LIMIT_WITH_GAUGE,
            _ if self.gauge.is_some() && spec.is_bare_killer() => STALL_LIMIT_FOR_HARD_KILLERS,
            _ if spec.is_small_classic() => STALL_LIMIT_FOR_SMALL_CLASSICS,
            _ if spec.givens.orbits.is_empty() => STALL_LIMIT_WITHOUT_GIVENS,
            _ => USUAL_STALL_LIMIT,
        }
    }

    /// Counts one attempt. A draft that meets the request is kept, and stands as a miss too.
    fn assess(&mut self, draft: &Draft, made: Result<(), Halt>) -> Result<Miss, Halt> {
        let miss = match made.and_then(|()| self.judge(draft)) {
            Ok(pass) => {
                let standing = pass.standing.clone();
                if self.best.replace((draft.clone(), pass)).is_some() {
                    self.reject(Reason::NotBest);
                }
                standing
            }
            // A draw that the clock cut short may look like a miss.
            Err(Halt::Missed(_)) if self.budget.is_spent() => return Err(Halt::OutOfTime),
            Err(Halt::Missed(miss)) => {
                self.reject(miss.reason);
                if (self.nearest.as_ref()).is_none_or(|nearest| miss.merit() > nearest.merit()) {
                    self.nearest = Some(miss.clone());
                }
                miss
            }
            Err(halt) => return Err(halt),
        };
        self.attempts += 1;
        Ok(miss)
    }

    fn judge(&mut self, draft: &Draft) -> Result<Pass, Halt> {
        let limited = self.spec.limits.grading.map(|time| self.budget.share(time));
        let judge = Judge::new(self.spec, draft, limited.as_ref().unwrap_or(self.budget));
        let best = self.best.as_ref().map(|(_, pass)| pass.standing.distance);
        let refuse = |reason| Err(Miss::new(reason, 0, Pull::Either).into());
        let is_copy = |pass: &Pass| {
            !self.taken.is_empty()
                && self
                    .taken
                    .contains(&likeness(&pass.puzzle, &draft.solution))
        };
        match judge.judge(best, self.gauge.as_mut(), self.deferred_cap) {
            Ok(pass) if is_copy(&pass) => refuse(Reason::Isomorph),
            Ok(pass) if self.spec.excluded.contains(&pass.puzzle) => refuse(Reason::Excluded),
            Err(Halt::OutOfTime) if !self.budget.is_spent() => refuse(Reason::SlowToGrade),
            verdict => verdict,
        }
    }

    fn reject(&mut self, reason: Reason) {
        *self.rejected.entry(reason.name()).or_default() += 1;
    }

    fn finish(self) -> Result<Generated, Error> {
        let (attempts, spent) = (self.attempts, self.budget.elapsed());
        if let Some((draft, pass)) = self.best {
            let effort = (attempts, self.rejected, spent);
            return Ok(Generated::new(self.spec, &draft, pass, effort));
        }
        let mut tally = Vec::from_iter(&self.rejected);
        tally.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        let tally = Vec::from_iter(tally.iter().map(|(name, count)| format!("{name} {count}")));
        let mut message = format!(
            "no puzzle met the request in {attempts} attempts and {:.3} s",
            spent.as_secs_f64()
        );
        if !tally.is_empty() {
            message += &format!(" (rejected: {})", tally.join(", "));
        }
        message += &format!(". {}", advice(self.spec, self.nearest.as_ref()));
        Err(Error::generation_failed(
            message,
            attempts,
            self.rejected,
            spent,
        ))
    }
}
