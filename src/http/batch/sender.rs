//! Where a batch's threads put its results, no faster than the client reads them.

use std::io;
use std::time::Duration;

use futures_util::{Stream, stream};
use pencilmark_engine::Budget;
use tokio::runtime::Handle;
use tokio::sync::mpsc;

use crate::http::app::{App, compute_on};
use crate::http::problem::Problem;
use crate::scheduler::CancelOnDrop;

/// How many pieces of output may wait for the client, and how large each may be.
const BACKLOG: usize = 128;
const MAX_PIECE_BYTES: usize = 64 << 10;

pub struct ResultSender {
    app: App,
    /// Spent once the client is gone.
    pub budget: Budget,
    channel: mpsc::Sender<Vec<u8>>,
    pub runtime: Handle,
}

/// Starts a batch. Dropping the stream cancels it; a batch that cannot finish ends the stream
/// with an error, so that no client takes a part for the whole.
pub fn start(
    app: App,
    run_all: impl FnOnce(&ResultSender) -> io::Result<()> + Send + 'static,
) -> impl Stream<Item = io::Result<Vec<u8>>> {
    let (channel, receiver) = mpsc::channel(BACKLOG);
    let budget = Budget::unlimited();
    let cancel = CancelOnDrop(budget.clone());
    let sender = ResultSender {
        app,
        budget,
        channel,
        runtime: Handle::current(),
    };
    let task = tokio::task::spawn_blocking(move || run_all(&sender));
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

impl ResultSender {
    /// Does the work of one item when a core is free, with `limit` for its time on one.
    pub fn run_item<T>(
        &self,
        limit: Duration,
        work: impl FnOnce(&Budget) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        compute_on(&self.app.batch_scheduler, &self.budget, |budget| {
            work(&budget.share(limit))
        })
    }

    pub fn send(&self, output: Vec<u8>) -> io::Result<()> {
        let mut pieces = output.chunks(MAX_PIECE_BYTES);
        pieces.try_for_each(|piece| self.send_piece(piece.into()))
    }

    fn send_piece(&self, piece: Vec<u8>) -> io::Result<()> {
        let timeout = self.app.limits.stall_seconds;
        let sent = self.channel.try_send(piece).or_else(|refused| {
            let wait = self.channel.send_timeout(refused.into_inner(), timeout);
            self.runtime.block_on(wait)
        });
        sent.map_err(|_| {
            self.budget.cancel();
            tracing::info!("a batch was abandoned: its client hung up or stopped reading");
            io::ErrorKind::BrokenPipe.into()
        })
    }
}
