//! Runs one item of a job.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Duration;

use pencilmark_engine::{Budget, Series, Spec};
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use tokio::runtime::Handle;

use super::plan::{BOOK, CALIBRATE, GENERATE, Input, Plan, RATE, REVIEW, stored};
use super::whole;
use crate::http::app::App;
use crate::http::batch::{Operation, Runner, Source, identity_of};
use crate::http::problem::{Code, Problem};
use crate::http::request::{LinkOptions, Options};
use crate::http::routes::calibrate::CalibrateOptions;
use crate::http::routes::rate::Rate;
use crate::http::routes::review::ReviewDraft;
use crate::jobs::{Item, Reason, Work};
use crate::pictures::book::BookOptions;
use crate::scheduler::Scheduler;
use crate::store::{Chunk, NewResult};

/// After so many copies of the job's other puzzles, the spec is taken to have no more.
const MAX_ROUNDS: u32 = 20;

/// An item lets waiting requests go first, but not for ever, or a busy service would finish no job.
const PAUSE: Duration = Duration::from_millis(10);
const MAX_PAUSES: usize = 25;

pub struct JobWork {
    pub app: App,
    pub runtime: Handle,
    pub scheduler: Scheduler,
}

/// A result, and what it shares with the copies of its puzzle.
type Outcome = Result<(Value, String), Problem>;

impl Work for JobWork {
    fn run(&self, item: &Item, round: u32, budget: &Budget) -> NewResult {
        for _ in (0..MAX_PAUSES).take_while(|_| self.app.pool.waiting() > 0) {
            std::thread::sleep(PAUSE);
        }
        self.app.metrics.job_items.inc();
        result_of(item, |plan, input| {
            let limit =
                Duration::try_from_secs_f64(plan.max_seconds).map_err(|_| Problem::internal())?;
            let runner = Runner {
                app: &self.app,
                runtime: &self.runtime,
                scheduler: &self.scheduler,
                threads: 1,
                budget,
                time_limit: limit,
            };
            match item.chunk.kind.as_str() {
                RATE => self.operate::<Rate>(item.index, plan, input, limit, budget),
                REVIEW => self.operate::<ReviewDraft>(item.index, plan, input, limit, budget),
                GENERATE => self.run_item(limit, budget, |budget| {
                    self.generate(item.index, plan, round, budget)
                }),
                BOOK => whole::make::<BookOptions>(input, &runner)
                    .map(|file| (whole::book_result(&file), String::new())),
                CALIBRATE => whole::make::<CalibrateOptions>(input, &runner)
                    .map(|calibration| (json!(calibration), String::new())),
                _ => Err(Problem::new(
                    Code::NotSupported,
                    "this release does not know the job's kind",
                )),
            }
        })
    }

    fn give_up(&self, item: &Item, reason: Reason) -> NewResult {
        let problem = match reason {
            Reason::KillsWorkers => Problem::new(
                Code::InternalError,
                "given up: every worker that took this item died",
            ),
            Reason::NoRoom(limit) => self.app.jobs.too_large(limit),
        };
        result_of(item, |_, _| Err(problem))
    }

    fn wants_distinct_puzzles(&self, chunk: &Chunk) -> bool {
        chunk.kind == GENERATE
    }
}

impl JobWork {
    /// `limit` counts only the time on a core.
    fn run_item(
        &self,
        limit: Duration,
        budget: &Budget,
        work: impl FnOnce(&Budget) -> Outcome,
    ) -> Outcome {
        let outcome = (self.scheduler).run(budget, |budget| work(&budget.share(limit)));
        outcome.ok_or_else(|| Problem::undecided(budget.elapsed()))?
    }

    fn operate<Op: Operation>(
        &self,
        index: i64,
        plan: &Plan,
        input: &Input,
        limit: Duration,
        budget: &Budget,
    ) -> Outcome {
        let mut request = plan.request.as_object().cloned().unwrap_or_default();
        let links = LinkOptions::take(&mut request)?;
        let mut options =
            Op::Options::deserialize(Value::Object(request)).map_err(|_| Problem::internal())?;
        options.note_time_limit(limit);
        let limits = &self.app.limits;
        let source = Source::Listed(
            input
                .puzzle
                .clone()
                .unwrap_or_else(|| RawValue::NULL.to_owned()),
        );
        let fetched = source.fetch(&self.app, limit, budget, &self.runtime);
        self.run_item(limit, budget, |budget| {
            let importer = links.guide(options.importer(limits));
            let read = source.read(index as usize, limits, importer, fetched, budget);
            let read = read.map_err(|problem| match input.line {
                Some(line) => problem.moved_to_line(line),
                None => problem.under("/request"),
            })?;
            let puzzle = read.puzzle.clone();
            let output = Op::run(read, &options, budget)
                .map_err(|bad| Problem::from(bad).explained(&puzzle, budget))?;
            Ok((json!(output), identity_of(&puzzle)))
        })
    }

    fn generate(&self, index: i64, plan: &Plan, round: u32, budget: &Budget) -> Outcome {
        if round >= MAX_ROUNDS {
            let detail = format!("{MAX_ROUNDS} puzzles in a row were copies of the job's others");
            return Err(Problem::new(Code::GenerationFailed, detail));
        }
        let spec = Spec::read(&plan.request, self.app.limits.for_puzzles())?;
        let draw = index as usize + round as usize * spec.results();
        let made = Series::propose(&spec, draw, budget)?;
        Ok((json!(made), format!("{:016x}", made.likeness())))
    }
}

/// The item as a batch would give it, but for `columns` and `duplicate_of`, which are added when it
/// is read.
fn result_of(item: &Item, work: impl FnOnce(&Plan, &Input) -> Outcome) -> NewResult {
    let mut shown = json!({"index": item.index, "ok": false});
    let outcome = catch_unwind(AssertUnwindSafe(|| {
        let plan: Plan = stored(&item.chunk.plan).map_err(|problem| json!(problem))?;
        let input: Input = stored(item.input.get()).map_err(|problem| json!(problem))?;
        if let Some(line) = input.line {
            shown["line"] = line.into();
        }
        match input.error {
            Some(error) => Err(error),
            None => work(&plan, &input).map_err(|problem| json!(problem)),
        }
    }));
    let identity = match outcome.unwrap_or_else(|_| Err(json!(Problem::internal()))) {
        Ok((result, identity)) => {
            shown["ok"] = true.into();
            shown["result"] = result;
            Some(identity)
        }
        Err(error) => {
            shown["error"] = error;
            None
        }
    };
    NewResult {
        input: item.input.get().to_owned(),
        item: shown.to_string(),
        is_ok: identity.is_some(),
        identity,
    }
}
