//! Works through a batch on its own threads.

use std::collections::HashMap;
use std::io;

use pencilmark_engine::Puzzle;

use super::items::Source;
use super::outlet::Outlet;
use super::output::{Row, Writer};
use super::{Batch, Operation, Summary};
use crate::http::problem::Problem;
use crate::http::request::Options;
use crate::ordered;

struct Done<'a, T> {
    index: usize,
    source: &'a Source,
    identity: Option<String>,
    outcome: Result<T, Problem>,
}

impl<Op: Operation> Batch<Op> {
    pub(super) fn work_through(&self, outlet: &Outlet) -> io::Result<()> {
        let Self { items, options, .. } = self;
        let writer = Writer::<Op>::new(self.format, &items.header, options);
        let mut summary = Summary::default();
        let mut first_with = HashMap::new();
        outlet.send(writer.opening()?)?;
        ordered::for_each(
            items.sources.iter().enumerate(),
            self.app.batches.threads.min(items.sources.len()),
            |(index, source)| self.work_on(index, source, outlet),
            |done| {
                summary.total += 1;
                match &done.outcome {
                    Ok(output) => Op::tally(output, &mut summary),
                    Err(_) => summary.failed += 1,
                }
                let first = (done.identity).map(|key| *first_with.entry(key).or_insert(done.index));
                outlet.send(writer.row(&Row {
                    index: done.index,
                    source: done.source,
                    duplicate_of: first.filter(|&first| first != done.index),
                    outcome: &done.outcome,
                })?)
            },
        )?;
        outlet.send(self.format.closing(&summary)?)
    }

    fn work_on<'a>(
        &self,
        index: usize,
        source: &'a Source,
        outlet: &Outlet,
    ) -> Done<'a, Op::Output> {
        let Self { app, options, .. } = self;
        let fetched = source.fetch(app, self.time_limit, &outlet.runtime);
        let mut identity = None;
        let outcome = outlet.on_a_core(self.time_limit, |budget| {
            let read = source.read(
                index,
                &app.limits,
                options.importer(&app.limits),
                fetched,
                budget,
            )?;
            identity = Op::FLAGS_DUPLICATES.then(|| identity_of(&read.puzzle));
            Ok(Op::run(read, options, budget)?)
        });
        Done {
            index,
            source,
            identity,
            outcome,
        }
    }
}

/// Equal for copies of one puzzle, and for a 9×9 classic's disguised copies too.
pub fn identity_of(puzzle: &Puzzle) -> String {
    puzzle.canonical().unwrap_or_else(|| puzzle.fingerprint())
}
