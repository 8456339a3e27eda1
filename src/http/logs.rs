//! The log. Routine lines are written a few at a time, since a write costs a good part of a card.

use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::Duration;

use tokio::sync::Notify;
use tracing::{Level, Metadata};
use tracing_subscriber::fmt::MakeWriter;

use super::settings::{LogFormat, Settings};
use crate::sync::lock;

/// How long a routine line may wait, and so the most that `kill -9` takes with it.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// A pipe takes this much in one piece, so that the lines of processes which share one stay whole.
const PIECE_BYTES: usize = 4096;

static UNWRITTEN: Mutex<Vec<u8>> = Mutex::new(Vec::new());
static LINE_CAME: Notify = Notify::const_new();

pub fn start(settings: &Settings) {
    let logs = tracing_subscriber::fmt()
        .with_max_level(settings.log_level)
        .with_target(false)
        .with_writer(Log { is_urgent: true })
        // Reporting a failed write on the same closed stream would panic.
        .log_internal_errors(false);
    match settings.log_format {
        LogFormat::Text => logs.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => logs.json().flatten_event(true).init(),
    }
    std::panic::set_hook(Box::new(|panic| {
        tracing::error!(cause = panic.to_string(), "panicked");
    }));
}

pub async fn keep_flushed() {
    loop {
        LINE_CAME.notified().await;
        flush();
        tokio::time::sleep(LONGEST_WAIT).await;
    }
}

pub fn flush() {
    write_out(&mut lock(&UNWRITTEN));
}

fn write_out(lines: &mut Vec<u8>) {
    // There is nowhere left to report a failure of this write.
    drop(io::stderr().write_all(lines));
    lines.clear();
}

#[derive(Clone, Copy)]
struct Log {
    is_urgent: bool,
}

impl MakeWriter<'_> for Log {
    type Writer = Self;

    fn make_writer(&self) -> Self {
        *self
    }

    fn make_writer_for(&self, event: &Metadata) -> Self {
        let is_urgent = *event.level() <= Level::WARN;
        Self { is_urgent }
    }
}

impl Write for Log {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let mut lines = lock(&UNWRITTEN);
        if lines.len() + line.len() > PIECE_BYTES {
            write_out(&mut lines);
        }
        lines.extend_from_slice(line);
        if self.is_urgent {
            write_out(&mut lines);
        }
        LINE_CAME.notify_one();
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        flush();
        Ok(())
    }
}
