//! Starting, logging and stopping.

use std::io::{self, IsTerminal};

use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::oneshot;

use super::app::State;
use super::settings::{LogFormat, Settings};
use super::{middleware, routes};
use crate::ordered::STACK_BYTES;

/// Serves until SIGTERM or Ctrl-C, then lets the requests in flight finish.
pub fn serve(settings: &Settings) -> io::Result<()> {
    start_logging(settings);
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(settings.threads().div_ceil(2))
        // The semaphores of `State` keep the number in use below this.
        .max_blocking_threads(3 * settings.threads() + settings.limits.max_batches + 16)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    let outcome = runtime.block_on(listen(settings));
    runtime.shutdown_background();
    outcome
}

async fn listen(settings: &Settings) -> io::Result<()> {
    let router = middleware::wrap(routes::router(), settings).with_state(State::new(settings));
    let listener = TcpListener::bind(settings.listen).await.map_err(|error| {
        io::Error::other(format!("cannot listen on {}: {error}", settings.listen))
    })?;
    let mut stop = StopSignals::watch()?;
    let url = format!("http://{}", listener.local_addr()?);
    let version = env!("CARGO_PKG_VERSION");
    tracing::info!(%url, version, threads = settings.threads(), "listening");

    // Nagle's algorithm would hold a small answer back for far longer than it took to compute.
    let listener = listener.tap_io(|connection| drop(connection.set_nodelay(true)));
    let (drain, told_to_drain) = oneshot::channel::<()>();
    let server = axum::serve(listener, router.into_make_service())
        .with_graceful_shutdown(async { told_to_drain.await.unwrap_or_default() });
    let server = tokio::spawn(server.into_future());

    stop.next().await;
    tracing::info!("draining");
    drop(drain);
    tokio::select! {
        _ = server => tracing::info!("stopped"),
        () = tokio::time::sleep(settings.drain_seconds) => tracing::warn!("stopped with requests in flight"),
        () = stop.next() => tracing::warn!("stopped by a second signal"),
    }
    Ok(())
}

fn start_logging(settings: &Settings) {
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

#[cfg(unix)]
struct StopSignals([tokio::signal::unix::Signal; 2]);

#[cfg(unix)]
impl StopSignals {
    fn watch() -> io::Result<Self> {
        use tokio::signal::unix::{SignalKind, signal};
        Ok(Self([
            signal(SignalKind::terminate())?,
            signal(SignalKind::interrupt())?,
        ]))
    }

    async fn next(&mut self) {
        let [terminate, interrupt] = &mut self.0;
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    }
}

#[cfg(windows)]
struct StopSignals(tokio::signal::windows::CtrlC);

#[cfg(windows)]
impl StopSignals {
    fn watch() -> io::Result<Self> {
        tokio::signal::windows::ctrl_c().map(Self)
    }

    async fn next(&mut self) {
        self.0.recv().await;
    }
}
