//! The log, on standard error.

use std::io::{self, IsTerminal};

use super::settings::{LogFormat, Settings};

pub fn start(settings: &Settings) {
    let logs = tracing_subscriber::fmt()
        .with_max_level(settings.log_level)
        .with_target(false)
        .with_writer(io::stderr)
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
