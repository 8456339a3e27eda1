//! What the service does by itself, for as long as it runs.

use std::time::Duration;

use tokio::time::sleep;

use super::app::App;
use crate::store::StoreError;

/// Also how long a revoked key may go on working.
const CHECK_INTERVAL: Duration = Duration::from_secs(1);
const SWEEP_INTERVAL: Duration = Duration::from_secs(60);

pub async fn check_database(app: &App) -> Result<(), StoreError> {
    app.store.check().await?;
    app.gate.keys.reload().await
}

pub async fn watch_database(app: App) {
    let mut last_fault = None;
    loop {
        sleep(CHECK_INTERVAL).await;
        let fault = check_database(&app)
            .await
            .err()
            .map(|error| error.to_string());
        match &fault {
            _ if fault == last_fault => {}
            Some(error) => tracing::warn!(error, "the database is away"),
            None => tracing::info!("the database is back"),
        }
        last_fault = fault;
    }
}

pub async fn sweep_database(app: App) {
    let keep_jobs_for = app.jobs.keep_jobs_seconds;
    loop {
        if app.store.is_up()
            && let Err(error) = app.store.sweep(keep_jobs_for).await
        {
            tracing::warn!(%error, "cannot delete what has expired");
        }
        sleep(keep_jobs_for.clamp(CHECK_INTERVAL, SWEEP_INTERVAL)).await;
    }
}
