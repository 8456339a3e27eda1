//! Works through a batch on its own threads, no faster than the client reads the results.

use std::collections::HashMap;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use futures_util::{Stream, stream};
use pencilmark_engine::{Budget, Puzzle};
use tokio::runtime::Handle;
use tokio::sync::mpsc;

use super::items::Source;
use super::output::{Row, Writer};
use super::{Batch, Operation, Summary};
use crate::http::problem::Problem;
use crate::http::request::Options;
use crate::ordered;
use crate::pool::CancelOnDrop;

/// How many written results may wait for the client.
const BACKLOG: usize = 128;

/// Starts the batch. Dropping the stream cancels it; a batch that cannot finish ends the stream
/// with an error, so that no client takes a part for the whole.
pub fn start<Op: Operation>(batch: Batch<Op>) -> impl Stream<Item = io::Result<Vec<u8>>> {
    let (sender, receiver) = mpsc::channel(BACKLOG);
    let budget = Budget::unlimited();
    let cancel = CancelOnDrop(budget.clone());
    let run = Run {
        batch,
        budget,
        sender,
        runtime: Handle::current(),
    };
    let task = tokio::task::spawn_blocking(move || run.work_through());
    stream::try_unfold(
        (receiver, task, cancel),
        |(mut receiver, task, cancel)| async move {
            let mut pieces = Vec::new();
            if receiver.recv_many(&mut pieces, BACKLOG).await == 0 {
                return task.await?.map(|()| None);
            }
            Ok(Some((pieces.concat(), (receiver, task, cancel))))
        },
    )
}

struct Run<Op: Operation> {
    batch: Batch<Op>,
    budget: Budget,
    sender: mpsc::Sender<Vec<u8>>,
    runtime: Handle,
}

struct Done<'a, T> {
    index: usize,
    source: &'a Source,
    identity: Option<String>,
    outcome: Result<T, Problem>,
}

impl<Op: Operation> Run<Op> {
    fn work_through(&self) -> io::Result<()> {
        let Batch { items, options, .. } = &self.batch;
        let writer = Writer::<Op>::new(self.batch.format, &items.header, options);
        let mut summary = Summary::default();
        let mut first_with = HashMap::new();
        self.send(writer.opening()?)?;
        ordered::for_each(
            items.sources.iter().enumerate(),
            self.batch.app.batches.threads.min(items.sources.len()),
            |(index, source)| self.work_on(index, source),
            |done| {
                summary.total += 1;
                match &done.outcome {
                    Ok(output) => Op::tally(output, &mut summary),
                    Err(_) => summary.failed += 1,
                }
                let first = (done.identity).map(|key| *first_with.entry(key).or_insert(done.index));
                self.send(writer.row(&Row {
                    index: done.index,
                    source: done.source,
                    duplicate_of: first.filter(|&first| first != done.index),
                    outcome: &done.outcome,
                })?)
            },
        )?;
        self.send(writer.closing(&summary)?)
    }

    fn work_on<'a>(&self, index: usize, source: &'a Source) -> Done<'a, Op::Output> {
        let Batch { app, options, .. } = &self.batch;
        let fetched = source.fetch(app, self.batch.time_limit, &self.runtime);
        let cores = &app.batches.cores;
        let _core =
            (cores.try_acquire().ok()).or_else(|| self.runtime.block_on(cores.acquire()).ok());
        let budget = self.budget.share(self.batch.time_limit);
        let mut identity = None;
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            let read = source.read(
                index,
                &app.limits,
                options.importer(&app.limits),
                fetched,
                &budget,
            )?;
            identity = Op::FLAGS_DUPLICATES.then(|| identity_of(&read.puzzle));
            Ok(Op::run(read, options, &budget)?)
        }));
        Done {
            index,
            source,
            identity,
            outcome: outcome.unwrap_or_else(|_| Err(Problem::internal())),
        }
    }

    fn send(&self, piece: Vec<u8>) -> io::Result<()> {
        if piece.is_empty() {
            return Ok(());
        }
        let patience = self.batch.app.limits.stall_seconds;
        let sent = self.sender.try_send(piece).or_else(|refused| {
            let wait = self.sender.send_timeout(refused.into_inner(), patience);
            self.runtime.block_on(wait)
        });
        sent.map_err(|_| {
            self.budget.cancel();
            tracing::info!("a batch was abandoned: its client hung up or stopped reading");
            io::ErrorKind::BrokenPipe.into()
        })
    }
}

/// Equal for copies of one puzzle, and for a 9×9 classic's disguised copies too.
fn identity_of(puzzle: &Puzzle) -> String {
    puzzle.canonical().unwrap_or_else(|| puzzle.fingerprint())
}
